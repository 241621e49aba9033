//! The pieces. Side, kind, strength and leader never depend on colour alone.

use ratatui::layout::Rect;

use super::Picture;
use super::scene::Counter;
use crate::engine::{Badge, Id, Scenario, WingId};
use crate::tui::canvas::{Canvas, clipped, width};
use crate::tui::ink::{self, Ink};
use crate::tui::sheet::Span;

const STAR: char = '★';

impl Picture<'_> {
    pub(super) fn draw_counters(self, canvas: &mut Canvas) {
        let is_leader = |counter: &Counter| self.scenario.rules.units[counter.badge.kind].is_leader();
        for counter in &self.scene.counters {
            let mut companions = self.scene.counters.iter().filter(|other| other.hex == counter.hex);
            let is_led = companions.clone().any(is_leader);
            if !is_leader(counter) || companions.all(is_leader) {
                self.draw_counter(canvas, *counter, is_led);
            }
        }
    }

    fn draw_counter(self, canvas: &mut Canvas, counter: Counter, is_led: bool) {
        let body = self.geometry.body(counter.hex);
        let room = if body.width > 5 { body.width - 2 } else { body.width };
        let rows = match body.height {
            1 => vec![one_row(self.scenario, counter, is_led, room)],
            _ => two_rows(self.scenario, counter, is_led, room).into(),
        };
        let area = Rect::new(body.x + (body.width - room) / 2, body.y + (body.height - 1) / 2, room, 2);
        for (y, spans) in (area.y..).zip(rows) {
            spans.iter().fold(area.x, |x, (text, ink)| canvas.text(x, y, text, *ink));
        }
        if is_led && room == 3 && !self.scenario.rules.units[counter.badge.kind].is_leader() {
            let tip = self.geometry.bottom(counter.hex);
            canvas.glyph(tip.x, tip.y, STAR, body_ink(self.scenario, counter.badge.wing).lettered(ink::GOLD));
        }
    }
}

/// Without colour, the first side is in reverse and the second is not.
fn inked(scenario: &Scenario, wing: WingId, colour: ink::Colour) -> Ink {
    if scenario.side_of(wing).index() == 0 { Ink::chip(colour) } else { Ink::chip(colour).bold() }
}

fn body_ink(scenario: &Scenario, wing: WingId) -> Ink {
    let ink = inked(scenario, wing, scenario.rules.sides[scenario.side_of(wing)].colour);
    // Facings are pale, and would be lost on a pale counter.
    ink.lettered(ink::mix(
        ink::facing(scenario, wing),
        ink::BLACK,
        if ink.fg == ink::BLACK { 0.75 } else { 0.0 },
    ))
}

fn facing_ink(scenario: &Scenario, wing: WingId) -> Ink {
    inked(scenario, wing, ink::facing(scenario, wing))
}

fn padded(text: &str, room: u16) -> String {
    let text = clipped(text, room);
    format!("{text}{}", " ".repeat((room - width(text)).into()))
}

/// `IN6`. The second side's letters are in lower case.
fn one_row(
    scenario: &Scenario,
    Counter { badge, strength, .. }: Counter,
    is_led: bool,
    room: u16,
) -> Vec<Span> {
    let kind = &scenario.rules.units[badge.kind];
    let name = if kind.side.index() == 0 { kind.short().to_uppercase() } else { kind.short().to_lowercase() };
    let figure = match (kind.is_leader(), is_led && room > 3) {
        (true, _) => STAR.into(),
        (_, true) => format!("{strength}{STAR}"),
        _ => strength.to_string(),
    };
    vec![(padded(clipped(&name, 3), room - width(&figure)) + &figure, body_ink(scenario, badge.wing))]
}

/// The kind and any leader; then the wing's initial and the strength.
fn two_rows(
    scenario: &Scenario,
    Counter { badge, strength, .. }: Counter,
    is_led: bool,
    room: u16,
) -> [Vec<Span>; 2] {
    let (kind, ink) = (&scenario.rules.units[badge.kind], body_ink(scenario, badge.wing));
    let indent = if room > 5 { " " } else { "" };
    let name = padded(&format!("{indent}{}", kind.short()), room - 1);
    let star = (if is_led { STAR } else { ' ' }.into(), ink.lettered(ink::GOLD));
    let figures = match kind.strength {
        _ if kind.is_leader() => String::new(),
        full if u16::from(full) < room => "●".repeat(strength.into()) + &"○".repeat((full - strength).into()),
        full @ ..10 => format!("{strength}/{full}"),
        _ => strength.to_string(),
    };
    let figures = format!("{figures:>0$}", usize::from(room - 1));
    [
        vec![(name, ink), star],
        vec![(initial(scenario, badge.wing), facing_ink(scenario, badge.wing)), (figures, ink)],
    ]
}

/// A wing's first letter, or its number if an ally's name starts alike.
fn initial(scenario: &Scenario, wing: WingId) -> String {
    let first = |wing: WingId| clipped(&scenario.board.wings[wing].name, 1).to_owned();
    if first(wing).is_empty() || scenario.allies_of(wing).any(|ally| first(ally) == first(wing)) {
        let place = scenario.wings_of(scenario.side_of(wing)).take_while(|&other| other != wing).count();
        ((place + 1) % 10).to_string()
    } else {
        first(wing)
    }
}

/// Something from the board, for a key to it.
#[derive(Clone, Copy)]
pub enum Sample {
    Piece(Badge),
    Wing(WingId),
    Terrain(crate::engine::TerrainId),
}

pub fn sample(canvas: &Canvas, scenario: &Scenario, sample: Sample) -> Vec<Span> {
    match sample {
        Sample::Piece(badge) => {
            let strength = scenario.rules.units[badge.kind].strength;
            one_row(scenario, Counter { badge, hex: crate::hex::Hex::ORIGIN, strength }, false, 3)
        }
        Sample::Wing(wing) => vec![
            ("  ".into(), Ink::of_side(scenario, wing)),
            (initial(scenario, wing), facing_ink(scenario, wing)),
        ],
        Sample::Terrain(terrain) => {
            let terrain = &scenario.rules.terrain[terrain];
            let symbol = super::ground::symbol(canvas, terrain);
            let filled = Ink::new(ink::mix(terrain.colour, ink::BLACK, 0.6), terrain.colour);
            vec![(
                format!("{symbol} {symbol}"),
                if canvas.look.fills() { filled } else { Ink::on_paper(terrain.colour) },
            )]
        }
    }
}
