//! The men of a siege, drawn one by one where there is room, so that the post shows under them.

use ratatui::layout::{Position, Rect};

use super::scene::Counter;
use super::{FLAMES, Fire, Picture, STAR};
use crate::engine::Scenario;
use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour, Ink};

pub const MAN: char = '●';
pub const AT_WORK: char = '¤';
pub const HELPLESS: char = '+';
/// An attacker who is by himself.
pub const INTRUDER: char = '×';

/// A glyph for each figure in a hex, the plainest first.
fn figures(scenario: &Scenario, there: &[&Counter]) -> Vec<char> {
    let mut figures = Vec::new();
    for Counter { badge, strength, party, .. } in there {
        let kind = &scenario.rules.units[badge.kind];
        let glyph = match party.duty {
            _ if scenario.rules.besieges(kind.side) => INTRUDER,
            _ if kind.helpless => HELPLESS,
            Some(_) => AT_WORK,
            None => MAN,
        };
        figures.extend(
            std::iter::repeat_n(glyph, strength.saturating_sub(party.key.is_some().into()).into())
                .chain(party.key.map(|_| STAR)),
        );
    }
    figures.sort_by_key(|figure| {
        [MAN, AT_WORK, STAR, HELPLESS, INTRUDER].iter().position(|other| other == figure)
    });
    figures
}

impl Picture<'_> {
    pub(super) fn draw_figures(self, canvas: &mut Canvas, there: &[&Counter]) {
        let (hex, rules) = (there[0].hex, &self.scenario.rules);
        let (body, figures) = (self.geometry.body(hex), figures(self.scenario, there));
        let colour = |is_attacker: bool| {
            rules
                .sides
                .iter()
                .find(|&(side, _)| rules.besieges(side) == is_attacker)
                .map_or(ink::BLACK, |(_, side)| side.colour)
        };
        let ink = |glyph: char| match glyph {
            INTRUDER => Ink::chip(colour(true)),
            HELPLESS => Ink::chip(Colour(225, 238, 250)),
            STAR => Ink::chip(colour(false)).lettered(ink::GOLD),
            _ => Ink::chip(colour(false)),
        };
        if body.height > 1 && figures.len() <= usize::from(2 * body.width) {
            let (front, rear) =
                figures.split_at(if figures.len() > 3 { figures.len().div_ceil(2) } else { figures.len() });
            for (y, rank) in (body.y + (body.height - 1) / 2..).zip([front, rear]) {
                for (x, &glyph) in (body.x + (body.width - front.len() as u16) / 2..).zip(rank) {
                    canvas.glyph(x, y, glyph, ink(glyph));
                }
            }
        } else {
            // The fit men as a number, and then the most telling of the rest.
            let men = figures.iter().filter(|figure| ![HELPLESS, INTRUDER].contains(figure)).count();
            let number = if men > 0 { men } else { figures.len() }.to_string();
            let sign = figures.last().copied().filter(|&sign| sign != MAN);
            let Rect { x, y, width, .. } = body;
            let start = x + width.saturating_sub(number.len() as u16 + u16::from(sign.is_some())) / 2;
            let after = canvas.text(start, y, &number, ink(if men > 0 { MAN } else { figures[0] }));
            sign.into_iter()
                .filter(|_| after < body.right())
                .for_each(|sign| canvas.glyph(after, y, sign, ink(sign)));
        }
        if self.fire_at(hex) == Some(Fire::Burning) && !self.geometry.is_tiny() {
            let Position { x, y } = self.geometry.top(hex);
            canvas.glyph(x, y, FLAMES, Ink::chip(ink::FLAME));
        }
    }
}
