//! A brigade's units in one hex, and the objectives that brigades fight for.

use super::counters::{body_ink, cased};
use super::scene::Counter;
use super::{Picture, STAR};
use crate::engine::Formation;
use crate::tui::canvas::{Canvas, clipped, width};
use crate::tui::ink::{self, Ink};

pub const COLUMN: char = '║';
pub const LINE: char = '═';
/// The markers on the worst hurt of the units.
pub const MARKERS: [char; 10] = [' ', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

impl Picture<'_> {
    /// The kind, how many units and their markers; and below, the formation and the brigadier.
    pub(super) fn draw_brigade(self, canvas: &mut Canvas, there: &[&Counter]) {
        let kind = |counter: &Counter| &self.scenario.rules.units[counter.badge.kind];
        let units = there.iter().copied().filter(|counter| !kind(counter).is_leader());
        let Some(top) = units.clone().min_by_key(|counter| counter.badge.kind) else { return };
        let (body, ink) = (self.geometry.body(top.hex), body_ink(self.scenario, top.badge.wing));
        let markers = units
            .clone()
            .map(|counter| kind(counter).strength.saturating_sub(counter.strength))
            .max()
            .unwrap_or(0);
        let room = body.width.min(7);
        let name = cased(self.scenario, top.badge.wing, kind(top).short());
        let name = clipped(&name, room.saturating_sub(2).max(1));
        let (x, y) = (body.x + (body.width - room) / 2, body.y + (body.height - 1) / 2);
        let text = format!(
            "{name}{}{}",
            " ".repeat(room.saturating_sub(2).saturating_sub(width(name)).into()),
            units.clone().count().min(9)
        );
        let after = canvas.text(x, y, &text, ink);
        if room > 2 {
            canvas.glyph(after, y, MARKERS[usize::from(markers.min(9))], ink.lettered(ink::GOLD));
        }
        let formation = kind(top)
            .formation(top.party.formation)
            .map(|_| if top.party.formation == Formation::Column { COLUMN } else { LINE });
        let signs: String =
            formation.into_iter().chain((units.count() < there.len()).then_some(STAR)).collect();
        let tip = self.geometry.bottom(top.hex);
        match body.height {
            _ if self.geometry.is_tiny() => {}
            1 => drop(canvas.text(
                tip.x - u16::from(room > 3 && width(&signs) > 1),
                tip.y,
                clipped(&signs, if room > 3 { 2 } else { 1 }),
                ink,
            )),
            _ => drop(canvas.text(x, y + 1, &format!("{signs:^0$}", usize::from(room)), ink)),
        }
    }

    /// Each objective flies its points in its holder's colour, and a headquarters its own.
    pub(super) fn draw_objectives(self, canvas: &mut Canvas) {
        let scenario = self.scenario;
        for (id, zone) in scenario.rules.zones.iter().filter(|_| !self.geometry.is_tiny()) {
            let holder = self
                .scene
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
            let side = cased(scenario, wing, &scenario.rules.sides[scenario.side_of(wing)].name);
            let text = if zone.headquarters.is_some() {
                cased(scenario, wing, "HQ")
            } else {
                format!("{}{}", zone.worth, clipped(&side, 1))
            };
            let tip = self.geometry.top(hex);
            canvas.text(
                tip.x - 1,
                tip.y,
                &text,
                Ink::chip(ink::mix(Ink::of_side(scenario, wing).bg, ink::WHITE, 0.6)),
            );
        }
    }
}
