//! What is laid over the board: lights, labels and the cursor.

use std::collections::HashMap;

use ratatui_core::layout::{Position, Rect};

use super::Picture;
use super::scene::Counter;
use crate::engine::{Badge, BandId, SideId, Work, prose};
use crate::hex::{Hex, HexMap};
use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour, Ink, Palette};
use crate::tui::pixels;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// It can be chosen.
    Choice,
    /// It can be moved to, at the cost of the battle.
    March,
    Target,
    /// The piece that is acting, or is asked about.
    Subject,
    /// It is why something was refused.
    Culprit,
    /// The enemy could roll this many dice against it.
    Threat(u8),
}

impl Light {
    pub const fn colour(self) -> Colour {
        match self {
            Self::Choice => ink::GOLD,
            Self::March => ink::SKY,
            Self::Target | Self::Threat(_) => ink::FLAME,
            Self::Subject => ink::WHITE,
            Self::Culprit => ink::VIOLET,
        }
    }
}

/// Where in its hex a label goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The middle if that is empty, or else the top tip.
    Main,
    /// The bottom tip, which is the leader's.
    Leader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Glyph(char),
    /// So many could be rolled from there.
    Dice(u8),
}

/// From 0 to 9. Raised, a number after a letter does not read as the name of a hex.
pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub hex: Hex,
    pub slot: Slot,
    pub glyph: char,
    /// What follows it.
    pub sign: Option<Sign>,
    pub light: Light,
}

/// A line from the middle of one hex to that of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub from: Hex,
    pub to: Hex,
    pub kind: StrokeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeKind {
    /// A step of a move.
    Trail,
    Attack,
    /// A shot that cannot be made.
    Blocked,
}

/// What is in motion at this moment.
pub enum Stir {
    /// These are `share` of the way from one hex to the next, and are not in the scene.
    Slide {
        counters: Vec<Counter>,
        from: Hex,
        to: Hex,
        share: f32,
    },
    /// So many beats into a volley or a charge.
    Blow {
        from: Hex,
        to: Hex,
        beat: usize,
    },
    Fall {
        hex: Hex,
        badge: Badge,
    },
}

/// Where a piece has lately been destroyed.
pub const FALLEN: char = '†';

#[derive(Default)]
pub struct Marks {
    pub strokes: Vec<Stroke>,
    pub stir: Option<Stir>,
    /// The pieces that have lately been destroyed, each where it stood.
    pub fallen: Vec<(Hex, Badge)>,
    pub lights: HashMap<Hex, Light>,
    pub labels: Vec<Label>,
    /// Works that a choice would build.
    pub planned: Vec<Work>,
    pub cursor: Option<Hex>,
    /// Whose left and right the sections are named for, if not the side whose turn it is.
    pub facing: Option<SideId>,
    /// The band that each hex is shaded as.
    pub shades: Option<HexMap<BandId>>,
}

impl Marks {
    /// Lights a hex, and marks it with a glyph for those who cannot see the light.
    pub fn flag(&mut self, hex: Hex, glyph: char, light: Light) {
        self.lights.insert(hex, light);
        self.labels.push(Label { hex, slot: Slot::Main, glyph, sign: None, light });
    }

    pub(super) fn tint(&self, hex: Hex, palette: Palette) -> Option<(Colour, f32)> {
        match self.lights.get(&hex) {
            Some(Light::Threat(dice)) => {
                let danger =
                    if palette == Palette::ColourBlind { Colour(90, 50, 200) } else { Colour(200, 50, 30) };
                Some((danger, (0.08 * f32::from(*dice)).min(0.6)))
            }
            Some(light @ (Light::Choice | Light::March)) => Some((light.colour(), 0.6)),
            Some(light) => Some((light.colour(), 0.75)),
            None => (self.cursor == Some(hex)).then_some((ink::WHITE, 0.3)),
        }
    }
}

impl Picture<'_> {
    /// The cell that a label takes.
    pub fn label_at(self, label: Label) -> Position {
        let (top, body) = (self.geometry.top(label.hex), self.geometry.body(label.hex));
        match label.slot {
            _ if self.geometry.is_tiny() => body.as_position(),
            Slot::Leader => self.geometry.bottom(label.hex),
            Slot::Main if self.scene.counters.iter().any(|counter| counter.hex == label.hex) => top,
            Slot::Main => Position { y: body.y + (body.height - 1) / 2, ..top },
        }
    }

    pub(super) fn draw_marks(self, canvas: &mut Canvas) {
        let subjects = self.marks.lights.iter().filter(|(_, light)| **light == Light::Subject);
        if let [(hex, _)] = subjects.collect::<Vec<_>>()[..]
            && !(self.has_rims() && canvas.look.fills())
        {
            self.draw_brackets(canvas, *hex, ['›', '‹']);
        }
        if let Some(cursor) = self.marks.cursor {
            self.draw_brackets(canvas, cursor, ['[', ']']);
        }
        for &label in &self.marks.labels {
            let at = self.label_at(label);
            let plain = |canvas: &Canvas, at| {
                if canvas.look.fills() {
                    Ink::new(ink::BLACK, self.backdrop(canvas, at)).bold()
                } else {
                    Ink::on_paper(label.light.colour()).bold()
                }
            };
            // Only a key to press is drawn as a chip.
            let is_key = label.glyph.is_ascii_alphabetic();
            let ink = match label.light {
                _ if !is_key => plain(canvas, at),
                light => Ink::chip(ink::mix(
                    light.colour(),
                    ink::WHITE,
                    if canvas.look.fills() { 0.55 } else { 0.0 },
                )),
            };
            canvas.glyph(at.x, at.y, label.glyph, ink);
            if let Some(sign) = label.sign {
                self.draw_sign_after(canvas, label, sign, plain(canvas, Position { x: at.x + 1, ..at }));
            }
        }
    }

    fn draw_sign_after(self, canvas: &mut Canvas, label: Label, sign: Sign, ink: Ink) {
        let (at, body) = (self.label_at(label), self.geometry.body(label.hex));
        match sign {
            Sign::Dice(dice) if body.width > 5 && (body.y..body.bottom() - 1).contains(&at.y) => {
                canvas.centred(Rect { y: at.y + 1, ..body }, &prose::count_as(dice, "die", "dice"), ink);
            }
            Sign::Dice(dice) => canvas.glyph(at.x + 1, at.y, RAISED_DIGITS[usize::from(dice.min(9))], ink),
            Sign::Glyph(glyph) if label.light == Light::Target => canvas.glyph(at.x + 1, at.y, glyph, ink),
            Sign::Glyph(glyph) => {
                canvas.glyph(at.x + 1, at.y, glyph, Ink::new(ink::mix(ink.fg, ink.bg, 0.45), ink.bg))
            }
        }
    }

    /// Strokes and the fallen, where the board is lettered. The counters go on top.
    pub(super) fn draw_traces(self, canvas: &mut Canvas) {
        if self.scale(canvas).is_some() || self.geometry.is_tiny() {
            return;
        }
        let strokes = self.marks.strokes.iter().flat_map(|&Stroke { from, to, kind }| {
            let [from, to] = [from, to]
                .map(|hex| self.geometry.body(hex))
                .map(|body| (i32::from(body.x + body.width / 2), i32::from(body.y + (body.height - 1) / 2)));
            let (glyph, colour) = match kind {
                StrokeKind::Trail => ('·', ink::TIMBER),
                StrokeKind::Attack => ('•', Colour(200, 30, 20)),
                StrokeKind::Blocked => ('•', Colour(130, 30, 170)),
            };
            pixels::line(from, to)
                .step_by(2)
                .map(move |(x, y)| (Position::new(x as u16, y as u16), glyph, colour))
        });
        let fallen = self.marks.fallen.iter().map(|&(hex, _)| {
            (Position { y: self.geometry.body(hex).y, ..self.geometry.top(hex) }, FALLEN, Colour(150, 20, 20))
        });
        for (at, glyph, colour) in strokes.chain(fallen) {
            let ink = if canvas.look.fills() {
                Ink::new(colour, self.backdrop(canvas, at))
            } else {
                Ink::on_paper(ink::FLAME)
            };
            canvas.glyph(at.x, at.y, glyph, ink.bold());
        }
    }

    fn draw_brackets(self, canvas: &mut Canvas, hex: Hex, brackets: [char; 2]) {
        if self.geometry.is_tiny() {
            let at = self.geometry.top(hex);
            return canvas.glyph(at.x + 1, at.y, brackets[1], Ink::LABEL);
        }
        let body = self.geometry.body(hex);
        let ink = if canvas.look.fills() {
            Ink::new(ink::BLACK, self.fill(canvas, hex)).bold()
        } else {
            Ink::STRONG
        };
        // Inside the hex where there is room, so that no wall is hidden.
        let inset = u16::from(body.width > 5);
        // Beside a label, they leave the figures clear.
        for y in if self.scale(canvas).is_some() { body.bottom() - 1 } else { body.y }..body.bottom() {
            canvas.glyph(body.x - 1 + inset, y, brackets[0], ink);
            canvas.glyph(body.right() - inset, y, brackets[1], ink);
        }
    }
}

/// Where the proposal sends somebody.
pub const PLANNED: char = '○';
