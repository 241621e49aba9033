//! Turning frames into the bytes that update a terminal.
//!
//! crossterm would do this, but it reads `NO_COLOR` for itself and writes even the 16 plain colours
//! as 256-colour codes. Here the frame alone decides.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::canvas::{is_wide, width};
use super::ink::Depth;

/// Remembers the last frame, and sends only what differs.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
}

impl Painter {
    /// Empty if nothing has changed. Otherwise it is one synchronised update, so that a terminal which
    /// knows of those never shows half a frame.
    pub fn paint(&mut self, frame: Buffer) -> String {
        let mut out = String::new();
        if self.shown.area != frame.area {
            out += "\x1b[0m\x1b[2J";
            self.shown = Buffer::empty(frame.area);
        }
        let (mut cursor, mut pen) = (None, None);
        for Position { x, y } in frame.area.positions() {
            // What a wide letter has left behind it is not to be relied on.
            let is_covered = |buffer: &Buffer| x > frame.area.x && is_wide(&buffer[(x - 1, y)]);
            let cell = &frame[(x, y)];
            if is_covered(&frame) || (*cell == self.shown[(x, y)] && !is_covered(&self.shown)) {
                continue;
            }
            if cursor != Some((x, y)) {
                let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
            }
            if pen.replace(cell.style()) != Some(cell.style()) {
                set_pen(&mut out, cell);
            }
            out += cell.symbol();
            cursor = Some((x + width(cell.symbol()), y));
        }
        self.shown = frame;
        if out.is_empty() { out } else { format!("\x1b[?2026h{out}\x1b[?2026l") }
    }
}

/// A frame as lines to print. With no colours it is plain text.
pub fn lines(frame: &Buffer, depth: Depth) -> String {
    let mut out = String::new();
    for row in frame.area.rows() {
        let mut pen = None;
        for at in row.positions().filter(|at| at.x == row.x || !is_wide(&frame[(at.x - 1, at.y)])) {
            if depth != Depth::None && pen.replace(frame[at].style()) != Some(frame[at].style()) {
                set_pen(&mut out, &frame[at]);
            }
            out += frame[at].symbol();
        }
        if depth == Depth::None {
            out.truncate(out.trim_end_matches(' ').len());
        } else {
            out += "\x1b[0m";
        }
        out.push('\n');
    }
    out
}

fn set_pen(out: &mut String, cell: &Cell) {
    *out += "\x1b[0";
    for (modifier, code) in [(Modifier::BOLD, ";1"), (Modifier::DIM, ";2"), (Modifier::REVERSED, ";7")] {
        if cell.modifier.contains(modifier) {
            *out += code;
        }
    }
    for (colour, base) in [(cell.fg, 30), (cell.bg, 40)] {
        let _ = match colour {
            Color::Rgb(red, green, blue) => write!(out, ";{};2;{red};{green};{blue}", base + 8),
            Color::Indexed(index @ 0..8) => write!(out, ";{}", base + index),
            Color::Indexed(index @ 8..16) => write!(out, ";{}", base + 52 + index),
            Color::Indexed(index) => write!(out, ";{};5;{index}", base + 8),
            _ => Ok(()),
        };
    }
    out.push('m');
}
