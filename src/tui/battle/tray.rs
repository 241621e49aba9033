//! The dice of this turn's latest roll, as faces.

use ratatui_core::layout::Rect;

use super::turn_dice::TurnDie;
use super::{BattleScreen, Stage};
use crate::engine::prose::{self, Effect};
use crate::engine::{Event, FaceId, Scenario};
use crate::table::Table;
use crate::tui::art::{self, Paints};
use crate::tui::canvas::{Canvas, fitted};
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{self, Colour, Ink};
use crate::tui::pixels::Pixels;
use crate::tui::sheet::Sheet;

/// What was rolled for, the dice, and what each came to.
pub const HEIGHT: u16 = 1 + DIE_HEIGHT + 1;
const DIE_HEIGHT: u16 = 4;
const IVORY: Colour = Colour(246, 240, 222);
/// For each number, which of the nine places on a die have a pip, row by row.
const PIPS: [u16; 6] = [0o020, 0o401, 0o421, 0o505, 0o525, 0o555];

pub fn die_ink(effect: Effect) -> Ink {
    match effect {
        Effect::Hit => Ink::chip(ink::FLAME),
        Effect::Retreat => Ink::chip(ink::SKY),
        Effect::Open => Ink::chip(ink::TEXT),
        Effect::Miss => Ink::new(ink::FAINT, ink::RAISED),
    }
}

pub struct Roll {
    text: String,
    dice: Vec<Die>,
}

struct Die {
    /// Its face in letters, or its number.
    short: String,
    picture: Option<Picture>,
    /// `None` while it tumbles.
    effect: Option<Effect>,
    colour: Colour,
    /// What it is for, where that is not to hit.
    meaning: Option<&'static str>,
    /// How many dots it is off the table.
    bounce: i32,
}

#[derive(Clone, Copy)]
enum Picture {
    Face(FaceId),
    Pips(u16),
}

impl Picture {
    fn pips(number: u8) -> Option<Self> {
        PIPS.get(usize::from(number).checked_sub(1)?).copied().map(Self::Pips)
    }
}

impl BattleScreen {
    /// It gives way to the cards, when they must be looked at.
    pub(super) fn latest_roll(&self, table: &Table) -> Option<Roll> {
        if (self.view(table).needs_cards() && self.stage(table) != Stage::Watching) || self.peeked.is_some() {
            return None;
        }
        let mut this_turn = table
            .log(0, None)
            .take(self.playback.shown())
            .rev()
            .take_while(|event| !matches!(event, Event::Turn { .. }));
        let event = this_turn.find(|event| event.dice().is_some() || matches!(event, Event::Throw(_)))?;
        if matches!(&event, Event::Throw(throw) if throw.piece.is_none())
            && let dice @ [_, ..] = &self.turn_dice(table)[..]
        {
            return Some(Roll {
                text: "This turn's dice".into(),
                dice: dice.iter().map(Die::of_turn).collect(),
            });
        }
        let (rules, entry) = (&table.scenario().rules, prose::narrate(table.scenario(), &event));
        let die = |(place, (short, effect)): (usize, (String, Effect))| {
            if place >= self.playback.dice_shown() {
                let turns = self.playback.tumble()? + 2 * place;
                let face = rules.die().nth(5 * turns % rules.die().count().max(1))?;
                return Some(Die {
                    short: rules.faces[face].short.clone(),
                    picture: Some(Picture::Face(face)),
                    effect: None,
                    colour: IVORY,
                    meaning: None,
                    bounce: (self.playback.tumble()? + place) as i32 % 2,
                });
            }
            let picture = match &event {
                Event::Throw(throw) if throw.sides == 6 => short.parse().ok().and_then(Picture::pips),
                _ => event.dice().map(|faces| Picture::Face(faces[place])),
            };
            Some(Die { short, picture, effect: Some(effect), colour: IVORY, meaning: None, bounce: 0 })
        };
        Some(Roll { text: entry.text, dice: entry.dice.into_iter().enumerate().filter_map(die).collect() })
    }
}

impl Roll {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scenario: &Scenario) {
        canvas.text(area.x, area.y, &fitted(&self.text, area.width), Ink::STRONG);
        let step = (area.width + 1) / (self.dice.len() as u16).max(1);
        // A great handful is shown as small dice.
        if step < 6 {
            let mut sheet = Sheet::<()>::new(area.width);
            sheet.flow(
                0,
                self.dice.iter().filter_map(|die| Some(super::log::small_die(&die.short, die.effect?))),
            );
            return sheet.draw(
                canvas,
                Rect { y: area.y + 2, height: area.height - 2, ..area },
                &mut Hotspots::default(),
            );
        }
        let step = step.min(11);
        for (place, die) in (0..).zip(&self.dice) {
            // An odd width has a middle for the picture.
            let widest = if matches!(die.picture, Some(Picture::Face(_))) { 9 } else { 7 };
            let cell = Rect::new(area.x + place * step, area.y + 1, (step - 2).min(widest) | 1, DIE_HEIGHT);
            die.draw(canvas, cell, scenario);
            let (meaning, colour) = match die.effect {
                Some(Effect::Hit) => ("hit", ink::FLAME),
                Some(Effect::Retreat) => (if cell.width < 7 { "back" } else { "retreat" }, ink::SKY),
                Some(Effect::Miss) => ("miss", ink::FAINT),
                Some(Effect::Open) | None => (die.meaning.unwrap_or_default(), die.colour),
            };
            canvas.centred(
                Rect { y: cell.bottom(), width: cell.width.max(step - 1).min(9), ..cell },
                meaning,
                Ink::on_paper(colour).bold(),
            );
        }
    }
}

impl Die {
    fn of_turn(&TurnDie { pips, colour, meaning }: &TurnDie) -> Self {
        Self {
            short: pips.to_string(),
            picture: Picture::pips(pips),
            effect: Some(Effect::Open),
            colour,
            meaning: Some(meaning),
            bounce: 0,
        }
    }
    fn draw(&self, canvas: &mut Canvas, cell: Rect, scenario: &Scenario) {
        let middle = Rect { y: cell.y + (cell.height - 1) / 2, ..cell };
        if !canvas.look.fills() {
            canvas.frame(cell, Ink::TEXT, self.effect == Some(Effect::Hit));
            return canvas.centred(middle, &self.short, self.effect.map_or(Ink::FAINT, die_ink));
        }
        let ivory = if self.effect == Some(Effect::Miss) {
            ink::mix(self.colour, ink::PAPER, 0.42)
        } else {
            self.colour
        };
        let (mut pixels, left, top) =
            (Pixels::new(cell, ink::PAPER), i32::from(cell.x), 2 * i32::from(cell.y) + 1 - self.bounce);
        let (width, height) = (i32::from(cell.width), 2 * i32::from(cell.height) - 1);
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            if !([0, width - 1].contains(&x) && [0, height - 1].contains(&y)) {
                pixels.set((left + x, top + y), ivory);
            }
        }
        let face =
            if let Some(Picture::Face(face)) = self.picture { art::face(scenario, face) } else { None };
        if let Some(face) = face.as_ref().map(|face| face.within(width, height - 1)) {
            let corner = (left + (width - face.width()) / 2, top + (height - face.height() + 1) / 2);
            Paints::of_ground(scenario.rules.sides.entries().next().map_or(ink::FLAME, |side| side.colour))
                .stamp(&mut pixels, &face, corner);
        } else if let Some(Picture::Pips(pips)) = self.picture {
            for place in (0..9).filter(|place| pips >> place & 1 == 1) {
                pixels.set(
                    (left + width / 2 + (place % 3 - 1) * (width / 3).min(2), top + 1 + place / 3 * 2),
                    ink::BLACK,
                );
            }
        }
        pixels.show(canvas);
        if face.is_none() && !matches!(self.picture, Some(Picture::Pips(_))) {
            canvas.centred(
                Rect { y: middle.y + 1, ..middle },
                &self.short,
                Ink::new(ink::BLACK, ivory).bold(),
            );
        }
    }
}
