//! A column of wrapped text, built first and drawn after, so that it can be measured and scrolled.

use std::ops::Range;

use ratatui_core::layout::{Position, Rect};

use super::canvas::{Canvas, clipped, fitted, width};
use super::hotspots::Hotspots;
use super::ink::Ink;

pub type Span = (String, Ink);

struct Line<T> {
    spans: Vec<Span>,
    spot: Option<T>,
    /// What a click on one span means, by its place among them.
    buttons: Vec<(usize, T)>,
}

/// `T` is what a click on a line means.
pub struct Sheet<T> {
    width: u16,
    lines: Vec<Line<T>>,
}

impl<T: Copy> Sheet<T> {
    pub fn new(width: u16) -> Self {
        Self { width, lines: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn line(&mut self, spans: Vec<Span>) {
        self.lines.push(Line { spans, spot: None, buttons: Vec::new() });
    }

    /// A blank line, unless it would be the first or follow another.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.spans.is_empty()) {
            self.line(Vec::new());
        }
    }

    pub fn text(&mut self, text: &str, ink: Ink) {
        self.hanging(Vec::new(), text, ink);
    }

    pub fn indented(&mut self, indent: usize, text: &str, ink: Ink) {
        self.hanging(vec![(" ".repeat(indent), Ink::TEXT)], text, ink);
    }

    /// As many whole paragraphs as fit in so many lines. Of a long first one, as many whole sentences.
    pub fn paragraphs(&mut self, indent: usize, text: &str, ink: Ink, room: usize) {
        let (start, mut kept) = (self.len(), self.len());
        for paragraph in text.split("\n\n") {
            self.indented(indent, paragraph, ink);
            kept = if self.len() <= start + room { self.len() } else { kept };
            self.gap();
        }
        self.lines.truncate(kept);
        if let Some(opening) =
            sentences(text, self.width.saturating_sub(indent as u16), room).filter(|_| kept == start)
        {
            self.indented(indent, opening, ink);
        }
    }

    /// As many whole sentences as fit in so many lines, or at least the start of the first.
    pub fn excerpt(&mut self, text: &str, ink: Ink, room: usize) {
        self.text(sentences(text, self.width, room).unwrap_or(text), ink);
    }

    /// Text that wraps clear of what leads it.
    pub fn hanging(&mut self, mut lead: Vec<Span>, text: &str, ink: Ink) {
        let indent: u16 = lead.iter().map(|(text, _)| width(text)).sum();
        for part in textwrap::wrap(text, usize::from(self.width.saturating_sub(indent).max(1))) {
            let mut spans = std::mem::replace(&mut lead, vec![(" ".repeat(indent.into()), Ink::TEXT)]);
            spans.push((part.into(), ink));
            self.line(spans);
        }
    }

    /// Centred lines on a block of colour.
    pub fn banner(&mut self, text: &str, ink: Ink) {
        for part in textwrap::wrap(text, usize::from(self.width.max(1))) {
            let spare = usize::from(self.width.saturating_sub(width(&part)));
            self.line(vec![(
                format!("{}{part}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2)),
                ink,
            )]);
        }
    }

    /// One line, with a value at its right.
    pub fn row(&mut self, mut spans: Vec<Span>, (name, ink): Span, value: Span) {
        let taken = spans.iter().chain([&value]).map(|(text, _)| width(text)).sum::<u16>();
        let room = self.width.saturating_sub(taken);
        let name = fitted(&name, room.saturating_sub(1));
        let padding = " ".repeat((room - width(&name)).into());
        spans.extend([(name, ink), (padding, Ink::TEXT), value]);
        self.line(spans);
    }

    /// Spans with a space between, over as many lines as they need.
    pub fn flow(&mut self, indent: usize, spans: impl IntoIterator<Item = Span>) {
        let mut used = u16::MAX;
        for span in spans {
            if used.saturating_add(width(&span.0)) > self.width {
                self.line(vec![(" ".repeat(indent), Ink::TEXT)]);
                used = indent as u16;
            }
            used = used.saturating_add(width(&span.0) + 1);
            if let Some(line) = self.lines.last_mut() {
                line.spans.extend([span, (" ".into(), Ink::TEXT)]);
            }
        }
    }

    /// Beside the last button, if there is room for it there.
    pub fn button(&mut self, span: Span, spot: T) {
        let used = |line: &Line<T>| line.spans.iter().map(|(text, _)| width(text)).sum::<u16>();
        if self
            .lines
            .last()
            .is_none_or(|line| line.buttons.is_empty() || used(line) + width(&span.0) > self.width)
        {
            self.line(Vec::new());
        }
        if let Some(line) = self.lines.last_mut() {
            line.buttons.push((line.spans.len(), spot));
            line.spans.extend([span, (" ".into(), Ink::TEXT)]);
        }
    }

    /// Signs with their meanings, in columns.
    pub fn samples(&mut self, samples: impl Iterator<Item = (Vec<Span>, String)>) {
        const NAME: u16 = 20;
        let cells = samples.map(|(mut spans, name)| {
            spans.push((
                format!(" {name}{}", " ".repeat(NAME.saturating_sub(width(&name)).into())),
                Ink::TEXT,
            ));
            spans
        });
        let cells: Vec<Vec<Span>> = cells.collect();
        cells.chunks((self.width / (NAME + 4)).max(1).into()).for_each(|row| self.line(row.concat()));
    }

    /// Makes whatever `write` adds answer to the mouse, and returns its lines.
    pub fn spot(&mut self, spot: T, write: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.len();
        write(self);
        self.lines[start..].iter_mut().for_each(|line| line.spot = Some(spot));
        start..self.len()
    }

    pub fn append(&mut self, other: Self) {
        self.lines.extend(other.lines);
    }

    /// Keeps only some of the lines.
    pub fn cut(mut self, lines: Range<usize>) -> Self {
        self.lines.truncate(lines.end);
        self.lines.drain(..lines.start.min(self.lines.len()));
        self
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, spots: &mut Hotspots<T>) {
        self.draw_from(0, canvas, area, spots);
    }

    pub fn draw_from(&self, first: usize, canvas: &mut Canvas, area: Rect, spots: &mut Hotspots<T>) {
        for (row, line) in area.rows().zip(self.lines.iter().skip(first)) {
            let mut x = row.x;
            for (place, (text, ink)) in line.spans.iter().enumerate() {
                if text.starts_with('‹') {
                    spots.add_back(Rect::new(x.saturating_sub(1), row.y, 3, 1));
                }
                let start = x;
                x = canvas.text(start, row.y, clipped(text, row.right().saturating_sub(start)), *ink);
                for &(_, spot) in line.buttons.iter().filter(|(own, _)| *own == place) {
                    spots.add(Rect { x: start, width: x - start, ..row }, spot);
                }
                if text.starts_with('▸') {
                    canvas.point(Position::new(start, row.y));
                }
            }
            line.spot.into_iter().for_each(|spot| spots.add(row, spot));
        }
    }
}

/// The longest run of whole sentences from the start that fits.
fn sentences(text: &str, width: u16, room: usize) -> Option<&str> {
    let ends = text
        .match_indices(['.', '!', '?'])
        .map(|(at, _)| at + 1)
        .filter(|&end| text[end..].starts_with(char::is_whitespace));
    let openings = ends.chain([text.len()]).map(|end| &text[..end]);
    openings.take_while(|opening| textwrap::wrap(opening, usize::from(width.max(1))).len() <= room).last()
}

/// What leads a row of a menu, and the row's ink.
pub const fn menu_mark(is_pointed: bool) -> (&'static str, Ink) {
    if is_pointed { ("▸ ", Ink::HEADING) } else { ("  ", Ink::TEXT) }
}
