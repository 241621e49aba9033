//! Drawing into a buffer. Whatever falls outside it is dropped, so no size can cause a panic.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::ink::{self, Colour, Depth, Ink, Look};
use crate::engine::Scenario;

/// Marks the cell that the terminal's cursor goes to. It is never sent as a style.
pub const POINTER: Modifier = Modifier::SLOW_BLINK;

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: Look,
    dyes: Vec<(Colour, Colour)>,
}

impl<'a> Canvas<'a> {
    /// Starts from blank paper.
    pub fn new(buffer: &'a mut Buffer, look: Look) -> Self {
        let mut canvas = Self::over(buffer, look);
        canvas.fill(canvas.area(), Ink::TEXT);
        canvas
    }

    /// Adds to what has been drawn.
    pub fn over(buffer: &'a mut Buffer, look: Look) -> Self {
        Self { buffer, look, dyes: Vec::new() }
    }

    /// From here on, a battle's sides are drawn as the palette has them.
    pub fn dress(&mut self, scenario: &Scenario) {
        self.dyes = self.look.palette.dyes(scenario);
    }

    pub fn dyed(&self, colour: Colour) -> Colour {
        Ink::on_paper(colour).dyed(&self.dyes).fg
    }

    /// Two dots of a picture, the upper first. The look must be one that fills.
    pub fn dots(&mut self, x: u16, y: u16, dots: [Colour; 2]) {
        let [upper, lower] = dots.map(|colour @ Colour(red, green, blue)| match self.look.depth {
            Depth::Full => Color::Rgb(red, green, blue),
            _ => Color::Indexed(ink::of_256(colour)),
        });
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(if upper == lower { ' ' } else { '▄' }).set_fg(lower).set_bg(upper).modifier =
                Modifier::empty();
        }
    }

    /// The terminal's cursor goes here, for magnifiers and screen readers to follow.
    pub fn point(&mut self, at: Position) {
        self.buffer.content.iter_mut().for_each(|cell| cell.modifier.remove(POINTER));
        self.buffer.cell_mut(at).into_iter().for_each(|cell| cell.modifier.insert(POINTER));
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn glyph(&mut self, x: u16, y: u16, glyph: char, ink: Ink) {
        self.fill(Rect::new(x, y, 1, 1), ink);
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(if self.look.ascii { in_ascii(glyph) } else { glyph });
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, x: u16, y: u16, text: &str, ink: Ink) -> u16 {
        let area = self.area();
        if !area.contains(Position::new(x, y)) {
            return x;
        }
        let ascii: String;
        let text = if self.look.ascii {
            ascii = text.chars().map(in_ascii).collect();
            &ascii
        } else {
            text
        };
        self.fill(Rect::new(x, y, width(text), 1), ink);
        self.buffer
            .set_stringn(x, y, text, (area.right() - x).into(), ink.dyed(&self.dyes).style(self.look.depth))
            .0
    }

    /// In the top row of an area.
    pub fn centred(&mut self, area: Rect, text: &str, ink: Ink) {
        let text = fitted(text, area.width);
        self.text(area.x + (area.width - width(&text)) / 2, area.y, &text, ink);
    }

    pub fn fill(&mut self, area: Rect, ink: Ink) {
        let (area, style) = (area.intersection(self.area()), ink.dyed(&self.dyes).style(self.look.depth));
        for y in area.top()..area.bottom() {
            self.part_before(area.left(), y);
            self.part_before(area.right(), y);
        }
        for at in area.positions() {
            self.buffer[at].reset();
            self.buffer[at].set_style(style);
        }
    }

    /// Half a wide letter cannot be shown, so one that lies across the start of this cell becomes two blanks.
    fn part_before(&mut self, x: u16, y: u16) {
        if x > self.area().left() && x < self.area().right() && is_wide(&self.buffer[(x - 1, y)]) {
            self.buffer[(x, y)] = self.buffer[(x - 1, y)].set_char(' ').clone();
        }
    }

    /// Copies part of another buffer to here.
    pub fn paste(&mut self, from: &Buffer, part: Rect, to: Position) {
        for at in part.intersection(from.area).positions() {
            if let Some(cell) = self.buffer.cell_mut((to.x + at.x - part.x, to.y + at.y - part.y)) {
                cell.clone_from(&from[at]);
                // Half a wide letter cannot be shown.
                if (at.x + 1 == part.right() && is_wide(cell))
                    || (at.x == part.x && at.x > from.area.x && is_wide(&from[(at.x - 1, at.y)]))
                {
                    *cell = from[(at.x - u16::from(!is_wide(cell)), at.y)].clone();
                    cell.set_char(' ');
                }
            }
        }
    }

    /// Clears an area and draws a line round it. A heavy frame stands out without colour.
    pub fn frame(&mut self, area: Rect, ink: Ink, heavy: bool) {
        self.fill(area, Ink::TEXT);
        if area.width < 2 || area.height < 2 {
            return;
        }
        let glyphs: Vec<char> = if heavy { "╔╗╚╝═║" } else { "╭╮╰╯─│" }.chars().collect();
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for Position { x, y } in area.positions() {
            let glyph = match (x == area.x || x == right, y == area.y || y == bottom) {
                (true, true) => glyphs[usize::from(x == right) + 2 * usize::from(y == bottom)],
                (false, true) => glyphs[4],
                (true, false) => glyphs[5],
                (false, false) => continue,
            };
            self.glyph(x, y, glyph, ink);
        }
    }
}

/// In columns.
pub fn width(text: &str) -> u16 {
    // Far wider than any screen, and small enough to be added to without a thought.
    text.width().min(2000) as u16
}

/// Whether it covers the next cell too.
pub fn is_wide(cell: &Cell) -> bool {
    cell.symbol().len() > 1 && width(cell.symbol()) > 1
}

/// As much of the start of a text as fits.
pub fn clipped(text: &str, room: u16) -> &str {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    &text[..ends.take_while(|&end| width(&text[..end]) <= room).last().unwrap_or(0)]
}

/// Cut short with an ellipsis if it does not fit.
pub fn fitted(text: &str, room: u16) -> String {
    match room {
        _ if width(text) <= room => text.into(),
        0 => String::new(),
        _ => format!("{}…", clipped(text, room - 1)),
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        '─' | '–' | '—' | '·' => '-',
        '═' => '=',
        '±' => '~',
        '│' | '║' => '|',
        '┊' => ':',
        '╭' | '╮' | '╰' | '╯' | '┴' => '+',
        '▁'..='▃' => '_',
        '╔' | '╗' | '╚' | '╝' | '▀' | '▄'..='█' => '#',
        '╱' => '/',
        '╲' => '\\',
        '★' => '*',
        '◇' => '$',
        '◆' => '@',
        '⚑' => 'F',
        '†' => '+',
        '▪' => '=',
        '¹' => '1',
        '²' => '2',
        '³' => '3',
        '⁰' | '⁴'..='⁹' => char::from(b'0' + (u32::from(glyph) - u32::from('⁰')) as u8),
        'Π' => '[',
        '╳' => '/',
        '»' => '>',
        '▼' => 'V',
        '¤' => '%',
        '■' => '=',
        '•' => '^',
        '≡' => '=',
        '□' => '#',
        '╌' => '-',
        '◦' => '.',
        '●' => 'o',
        '×' => 'X',
        '○' | '…' => '.',
        '‹' | '←' => '<',
        '›' | '▸' | '→' => '>',
        '↑' => '^',
        '↓' => 'v',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => '?',
    }
}
