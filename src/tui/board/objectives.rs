//! The ground that is fought for, the ways on and off the board, and the names of places.

use ratatui_core::layout::{Position, Rect};

use super::Picture;
use super::counters::cased;
use crate::engine::scenario::Arrival;
use crate::engine::{Scenario, SideId};
use crate::hex::Hex;
use crate::tui::canvas::{Canvas, clipped, width};
use crate::tui::ink::{self, Colour, Ink};

/// An objective that nobody scores, and one that somebody does. No piece has such a shape.
pub const OPEN: char = '◇';
pub const HELD: char = '◆';
/// An exit is an arrow toward its edge. This one stands for them all.
pub const EXIT: char = '↓';
pub const ARRIVAL: char = '+';

/// No terrain, counter or light has this colour.
pub const PURPLE: Colour = Colour(104, 44, 150);
const SIGN: Ink = Ink::new(ink::WHITE, PURPLE).bold();

fn initial(scenario: &Scenario, side: SideId) -> &str {
    clipped(&scenario.rules.sides[side].name, 1)
}

impl Picture<'_> {
    pub(super) fn is_at_stake(self, hex: Hex) -> bool {
        self.scenario.board.objectives.entries().any(|objective| objective.hexes.contains(&hex))
            || self.scenario.board.exits.iter().any(|exit| exit.hexes.contains(&hex))
    }

    pub(super) fn draw_objectives(self, canvas: &mut Canvas) {
        let (scenario, board) = (self.scenario, &self.scenario.board);
        if self.geometry.is_tiny() {
            return;
        }
        self.draw_names(canvas);
        self.draw_zones(canvas);
        for (id, objective) in board.objectives.iter() {
            let holder = self.scene.standing.held[id];
            for &hex in objective.hexes.iter().filter(|&&hex| board.grid.contains(hex)) {
                self.draw_sign(
                    canvas,
                    hex,
                    if holder.is_some() { HELD } else { OPEN },
                    holder.map_or("", |side| initial(scenario, side)),
                    if holder.is_none() && canvas.look.fills() && self.scale(canvas).is_none() {
                        Ink::new(PURPLE, self.fill(canvas, hex)).bold()
                    } else {
                        SIGN
                    },
                );
            }
        }
        for (exit, &hex) in board.exits.iter().flat_map(|exit| {
            exit.hexes.iter().filter(|&&hex| board.grid.contains(hex)).map(move |hex| (exit, hex))
        }) {
            let (column, row) = (hex.column(), hex.row());
            let gaps = [board.grid.rows() - 1 - row, row, column, board.grid.row_length(row) - 1 - column];
            let edges = gaps.into_iter().zip(if self.geometry.is_turned {
                ['↑', EXIT, '→', '←']
            } else {
                [EXIT, '↑', '←', '→']
            });
            self.draw_sign(
                canvas,
                hex,
                edges.min_by_key(|&(gap, _)| gap).map_or(EXIT, |(_, arrow)| arrow),
                initial(scenario, exit.side),
                SIGN,
            );
        }
        let mut awaited: Vec<_> = self.awaited().collect();
        // Where two share a hex, the sooner is drawn last.
        awaited.sort_by_key(|arrival| std::cmp::Reverse(arrival.round));
        for (arrival, piece) in
            awaited.into_iter().flat_map(|arrival| arrival.pieces.iter().map(move |piece| (arrival, piece)))
        {
            let (body, text) = (self.geometry.body(piece.hex), format!("{ARRIVAL}{}", arrival.round));
            let ground = self.fill(canvas, piece.hex);
            let row = Rect { y: body.y + (body.height - 1) / 2, height: 1, ..body };
            let ink = Ink::new(PURPLE, ground).bold();
            canvas.fill(row, ink);
            canvas.centred(row, clipped(&text, body.width), ink);
        }
    }

    fn awaited(&self) -> impl Iterator<Item = &Arrival> {
        let now = (self.scene.round, self.scene.turn);
        self.scenario.board.arrivals.iter().filter(move |arrival| (arrival.round, arrival.wing) > now)
    }

    /// The tip of a hex that no piece covers. Figures reach up into the top one.
    fn free_tip(self, canvas: &Canvas, hex: Hex) -> Position {
        if self.scale(canvas).is_some() { self.geometry.bottom(hex) } else { self.geometry.top(hex) }
    }

    /// A small hex has no room for the side.
    fn draw_sign(self, canvas: &mut Canvas, hex: Hex, sign: char, side: &str, ink: Ink) {
        let tip = self.free_tip(canvas, hex);
        canvas.text(
            tip.x,
            tip.y,
            &format!("{sign}{}", if self.geometry.size.width > 4 { side } else { "" }),
            ink,
        );
    }

    /// A name is drawn whole or not at all.
    fn draw_names(self, canvas: &mut Canvas) {
        let area = self.geometry.area;
        for place in
            self.scenario.board.places.iter().filter(|place| {
                width(&place.name) <= area.width && self.scenario.board.grid.contains(place.hex)
            })
        {
            let (body, length) = (self.geometry.body(place.hex), width(&place.name));
            let left =
                (body.x + body.width / 2).saturating_sub(length / 2).clamp(area.x, area.right() - length);
            let y = body.y + (body.height - 1) / 2;
            let covers = |hex: Hex| {
                let other = self.geometry.body(hex);
                hex.row() == place.hex.row() && other.x <= left + length && left <= other.right()
            };
            let awaited = self.awaited().flat_map(|arrival| &arrival.pieces).map(|piece| piece.hex);
            let marked =
                self.marks.labels.iter().map(|label| label.hex).chain(self.marks.cursor).chain(awaited);
            if !self.scene.counters.iter().map(|counter| counter.hex).chain(marked).any(covers) {
                let ground = self.fill(canvas, place.hex);
                let pen = if ink::lightness(ground) < 110 { ink::TEXT } else { ink::TIMBER };
                canvas.text(left, y, &place.name, Ink::new(pen, ground));
            }
        }
    }

    /// Each zone that is worth something shows its points and its holder, and a headquarters says so.
    fn draw_zones(self, canvas: &mut Canvas) {
        let scenario = self.scenario;
        for (id, zone) in scenario.rules.zones.iter() {
            let holder = self
                .scene
                .standing
                .holders
                .iter()
                .find(|(held, _)| *held == id)
                .map(|&(_, side)| side)
                .or(zone.headquarters);
            let (Some(wing), Some(&hex)) =
                (holder.and_then(|side| scenario.wings_of(side).next()), scenario.board.zones[id].first())
            else {
                continue;
            };
            let text = match zone.headquarters {
                Some(_) => cased(scenario, wing, "HQ"),
                None => format!(
                    "{}{}",
                    zone.worth,
                    cased(scenario, wing, initial(scenario, scenario.side_of(wing)))
                ),
            };
            let tip = self.free_tip(canvas, hex);
            // In a lettered hex, the key that picks a piece takes the tip.
            let is_taken =
                self.scale(canvas).is_none() && self.marks.labels.iter().any(|label| label.hex == hex);
            let sign = format!("{HELD}{text}");
            canvas.text(
                tip.x.saturating_sub(1 + u16::from(is_taken)),
                tip.y,
                if is_taken { clipped(&sign, 2) } else { &sign },
                SIGN,
            );
        }
    }
}
