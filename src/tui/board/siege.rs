//! The men of a siege, drawn one by one where there is room, so that the post shows under them.

use ratatui_core::layout::{Position, Rect};

use super::counters::{Stack, stance_sign};
use super::ground::FLAMES;
use super::scene::Counter;
use super::works::{BATTERED, DUG};
use super::{BEAT, Fire, PLANNED, Picture, Room, STAR, Scene, SortScreen};
use crate::engine::scenario::{Role, Storey};
use crate::engine::{Event, Purpose, Ruin, Scenario, Stance};
use crate::hex::Hex;
use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour, Ink};

const MAN: char = '●';
const AT_WORK: char = '¤';
const HELPLESS: char = '+';
/// An attacker who is by himself.
const INTRUDER: char = '×';

pub const SCREEN: SortScreen = SortScreen {
    draw: |picture, canvas, there| {
        if there.iter().any(|counter| picture.scenario.rules.units[counter.badge.kind].figure().tallies_hits)
        {
            picture.draw_together(canvas, there);
        } else {
            picture.draw_figures(canvas, there);
        }
    },
    stack,
    tally,
    has_counter: |kind| kind.figure().tallies_hits,
    marks: &[
        stance(Stance::Lying),
        stance(Stance::Charging),
        stance(Stance::AtWall),
        stance(Stance::Over),
        (MAN, "a defender"),
        (AT_WORK, "a man at work"),
        (HELPLESS, "one of the helpless"),
        (INTRUDER, "a lone attacker"),
        (FLAMES, "on fire"),
        (BATTERED, "a damaged door"),
        (DUG, "being dug through"),
        (PLANNED, "a planned move"),
    ],
    keyed: &["number=men", "_=lying", "»=charging", "#=at a wall", "+=sick", "★=leader"],
    // A siege throws a hundred handfuls a turn, and only what comes of them is worth waiting for.
    beats: |event| match event {
        Event::Throw(throw) => {
            Some((matches!(throw.purpose, Purpose::Fire | Purpose::Melee | Purpose::Duel).into(), BEAT))
        }
        Event::Move(journey) | Event::Retreat(journey) => Some((journey.path.len(), BEAT / 2)),
        _ => None,
    },
    ..super::figures::SCREEN
};

const fn stance(stance: Stance) -> (char, &'static str) {
    (stance_sign(stance), stance.name())
}

/// The fit defenders stand for a hex that has any, and whoever else is there is a sign.
fn stack(scenario: &Scenario, there: &[&Counter]) -> Option<Stack> {
    let is_fit = |counter: &&Counter| {
        scenario.rules.is_defender(counter.badge.kind)
            && !scenario.rules.units[counter.badge.kind].figure().helpless
    };
    let fit: Vec<&Counter> = there.iter().copied().filter(is_fit).collect();
    if fit.is_empty() {
        return Stack::summed(scenario, there);
    }
    let sign = figures(scenario, there).last().copied().filter(|&sign| sign != MAN);
    Stack::summed(scenario, &fit).map(|stack| Stack { signs: [None, sign], ..stack })
}

/// Each side's fit men.
fn tally(scenario: &Scenario, scene: &Scene, _: Room) -> Vec<String> {
    let rules = &scenario.rules;
    let men = |side| {
        let is_fit = |counter: &&Counter| {
            let kind = &rules.units[counter.badge.kind];
            kind.side == side && !kind.figure().helpless
        };
        scene.counters.iter().filter(is_fit).map(|counter| u32::from(counter.strength)).sum::<u32>()
    };
    rules.sides.iter().map(|(id, side)| format!("{} {}", side.name, men(id))).collect()
}

/// A glyph for each figure in a hex, the plainest first.
fn figures(scenario: &Scenario, there: &[&Counter]) -> Vec<char> {
    let mut figures = Vec::new();
    for Counter { badge, strength, party, .. } in there {
        let kind = &scenario.rules.units[badge.kind];
        let glyph = match party.duty {
            _ if scenario.rules.besieges(kind.side) => INTRUDER,
            _ if kind.figure().helpless => HELPLESS,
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
    pub(super) fn fire_at(self, hex: Hex) -> Option<Fire> {
        let blaze = self.scene.siege.blaze(self.scenario.zone_at(hex, Role::Building)?);
        let is_roof = self.scenario.storey(hex) == Storey::Roof;
        match (blaze.burning, blaze.ruin) {
            (Some(_), ruin) if is_roof || ruin > Ruin::None => Some(Fire::Burning),
            (_, Ruin::Gutted) => Some(Fire::Burnt),
            (_, Ruin::Roofless) if is_roof => Some(Fire::Burnt),
            _ => None,
        }
    }

    fn draw_figures(self, canvas: &mut Canvas, there: &[&Counter]) {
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
