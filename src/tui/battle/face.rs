//! The face of a card: its name, a diagram of its orders, and its text.

use ratatui_core::layout::{Margin, Rect};

use crate::engine::prose::{Emblem, TextContext};
use crate::engine::scenario::Section;
use crate::engine::{CardId, KindId, Scenario, WingId};
use crate::tui::art::{self, Paints, Scale};
use crate::tui::canvas::{Canvas, fitted};
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{self, Colour, Ink};
use crate::tui::pixels::Pixels;
use crate::tui::sheet::{Sheet, Span};

const PARCHMENT: Colour = Colour(243, 237, 206);
const SEPIA: Colour = Colour(52, 38, 26);
/// The rows of a diagram with figures in it.
const DIAGRAM: u16 = 3;

/// How much a card stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Pointed,
    Ready,
    /// It cannot be chosen now, or would do nothing.
    Idle,
}

pub struct Face<'a> {
    pub scenario: &'a Scenario,
    pub wing: WingId,
    pub card: CardId,
    pub key: Option<char>,
    pub standing: Standing,
    /// For its foot, in place of its flavour.
    pub note: Option<String>,
}

/// The boxes of a diagram, from the left. One that is empty is a section that the card does not reach.
fn boxes(emblem: Option<Emblem>) -> (Vec<String>, Option<KindId>) {
    match emblem {
        Some(Emblem::Sections { sections, count, kind }) => (
            Section::ALL
                .map(|section| if sections.contains(section) { count.clone() } else { String::new() })
                .into(),
            kind,
        ),
        Some(Emblem::Field { words, kind }) => (vec![words], kind),
        Some(Emblem::Other(words)) => (vec![words], None),
        None => (Vec::new(), None),
    }
}

/// A diagram of sections in three cells, for a list of cards: `·2·`.
pub fn small_diagram(scenario: &Scenario, wing: WingId, card: CardId) -> Option<Span> {
    let (boxes, _) = boxes(TextContext::new(scenario, scenario.side_of(wing)).emblem(card));
    let sign = |count: &String| match count.chars().next() {
        None => '·',
        Some(digit) if count.len() == 1 => digit,
        Some(_) => '■',
    };
    (boxes.len() > 1).then(|| (boxes.iter().map(sign).collect(), Ink::of_side(scenario, wing)))
}

impl Face<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let context = TextContext::new(self.scenario, self.scenario.side_of(self.wing));
        let (pen, faint) = self.draw_card(canvas, area, context.card_name(self.card));
        let inside = if canvas.look.fills() {
            Rect { y: area.y + 1, height: area.height - 1, ..area.inner(Margin::new(1, 0)) }
        } else {
            area.inner(Margin::new(2, 1))
        };
        let (mut text, mut foot) = (Sheet::<()>::new(inside.width), Sheet::new(inside.width));
        text.text(&context.card(self.card), pen);
        foot.text(
            self.note.as_ref().unwrap_or(&self.scenario.deck.reading(self.card, context.side).flavour),
            faint,
        );
        // The text comes first, then the diagram and the note, and last the flavour.
        let spare = inside
            .height
            .saturating_sub(text.len() as u16 + if self.note.is_some() { foot.len() as u16 } else { 0 });
        let rows = if spare > DIAGRAM && canvas.look.fills() { DIAGRAM + 1 } else { spare.min(1) };
        self.draw_diagram(canvas, Rect { height: rows, ..inside }, context.emblem(self.card), pen);
        let words = Rect { y: inside.y + rows, height: inside.height - rows, ..inside };
        if let Some(spare) = usize::from(words.height).checked_sub(text.len() + foot.len()) {
            (0..spare).for_each(|_| text.line(Vec::new()));
            text.append(foot);
        }
        text.draw(canvas, words, &mut Hotspots::default());
        if self.standing == Standing::Pointed {
            canvas.point(area.as_position());
        }
    }

    /// The blank card, with its key and name. Returns the inks to write on it with, the stronger first.
    fn draw_card(&self, canvas: &mut Canvas, area: Rect, name: &str) -> (Ink, Ink) {
        let is_pointed = self.standing == Standing::Pointed;
        let (title, inks) = if canvas.look.fills() {
            let paper = if self.standing == Standing::Idle {
                ink::mix(PARCHMENT, ink::PAPER, 0.38)
            } else {
                PARCHMENT
            };
            let title = if is_pointed { Ink::LABEL } else { Ink::of_side(self.scenario, self.wing) };
            canvas.fill(area, Ink::new(SEPIA, paper));
            canvas.fill(Rect { height: 1, ..area }, title);
            (title, (Ink::new(SEPIA, paper), Ink::new(ink::mix(SEPIA, paper, 0.32), paper)))
        } else {
            let pen = if self.standing == Standing::Idle { Ink::FAINT } else { Ink::TEXT };
            canvas.frame(area, if is_pointed { Ink::HEADING } else { pen }, is_pointed);
            (if is_pointed { Ink::HEADING } else { pen.bold() }, (pen, Ink::FAINT))
        };
        let start = area.x + u16::from(!canvas.look.fills());
        let x = self.key.map_or(start, |key| canvas.text(start, area.y, &format!(" {key} "), Ink::LABEL));
        canvas.text(x, area.y, &format!(" {} ", fitted(name, area.right().saturating_sub(x + 3))), title);
        inks
    }

    fn draw_diagram(&self, canvas: &mut Canvas, area: Rect, emblem: Option<Emblem>, pen: Ink) {
        let has_figures = !matches!(emblem, Some(Emblem::Other(_))) && area.height > DIAGRAM;
        let (boxes, kind) = boxes(emblem);
        let (side, step) =
            (Ink::of_side(self.scenario, self.wing), (area.width + 1) / boxes.len().max(1) as u16);
        for (place, words) in (0..).zip(&boxes).filter(|_| area.height > 0) {
            let cell = Rect { x: area.x + place * step, width: step.saturating_sub(1), ..area };
            let ground = if words.is_empty() {
                ink::mix(pen.bg, SEPIA, 0.12)
            } else {
                ink::mix(pen.bg, Colour(176, 150, 84), 0.6)
            };
            if area.height > DIAGRAM {
                let mut pixels = Pixels::new(cell, ground);
                (i32::from(cell.left())..cell.right().into())
                    .for_each(|x| pixels.set((x, 2 * i32::from(cell.y)), pen.bg));
                if has_figures && !words.is_empty() {
                    self.paint_figures(canvas, &mut pixels, cell, kind, words);
                }
                pixels.show(canvas);
            }
            let row = Rect {
                y: cell.bottom() - 1 - u16::from(!has_figures && area.height > DIAGRAM),
                height: 1,
                ..cell
            };
            let ink = match (words.is_empty(), canvas.look.fills()) {
                (false, _) => side,
                (true, true) => Ink::new(ground, ground),
                (true, false) => Ink::FAINT,
            };
            canvas.fill(row, ink);
            canvas.centred(row, if words.is_empty() && !canvas.look.fills() { "-" } else { words }, ink);
        }
    }

    /// As many figures as it orders, or has room for.
    fn paint_figures(
        &self,
        canvas: &Canvas,
        pixels: &mut Pixels,
        cell: Rect,
        kind: Option<KindId>,
        words: &str,
    ) {
        let (units, side) = (&self.scenario.rules.units, self.scenario.side_of(self.wing));
        let kind = kind.map(|kind| &units[kind]).or_else(|| units.entries().find(|kind| kind.side == side));
        let Some(figure) = kind.and_then(|kind| art::figure(self.scenario, kind, Scale::Large)) else {
            return;
        };
        let (figure, room) = (figure.within(cell.width.into(), 5), i32::from(cell.width));
        let step = figure.width() + 1;
        let count =
            words.split(' ').find_map(|word| word.parse().ok()).unwrap_or(8).min(((room + 1) / step).max(1));
        let (left, top) = (
            i32::from(cell.x) + (room + 1 - count * step) / 2,
            2 * i32::from(cell.bottom() - 1) - figure.height(),
        );
        for place in 0..count {
            Paints::of_wing(canvas, self.scenario, self.wing).stamp(
                pixels,
                &figure,
                (left + place * step, top),
            );
        }
    }
}

/// A card face down.
pub fn draw_back(canvas: &mut Canvas, area: Rect, colour: Colour) {
    let inside = area.inner(Margin::new(2, 1));
    if !canvas.look.fills() {
        canvas.frame(area, Ink::FAINT, false);
        return inside.positions().for_each(|at| {
            canvas.glyph(
                at.x,
                at.y,
                if (at.x - area.x + at.y).is_multiple_of(2) { '╱' } else { '╲' },
                Ink::FAINT,
            )
        });
    }
    let colour = canvas.dyed(colour);
    let mut pixels = Pixels::new(area, ink::mix(PARCHMENT, colour, 0.45));
    let (left, top, width, height) =
        (i32::from(area.x), 2 * i32::from(area.y), i32::from(area.width), 2 * i32::from(area.height));
    for (x, y) in (1..width - 1).flat_map(|x| (1..height - 1).map(move |y| (x, y))) {
        // One lozenge within another.
        let is_lozenge = i32::midpoint((2 * x + 1 - width).abs(), (2 * y + 1 - height).abs()) % 6 == 3;
        pixels.set((left + x, top + y), ink::mix(colour, PARCHMENT, if is_lozenge { 0.25 } else { 0.0 }));
    }
    pixels.show(canvas);
}
