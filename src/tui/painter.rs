//! Turning frames into the bytes that update a terminal.
//!
//! crossterm would do this, but it reads `NO_COLOR` for itself and writes even the 16 plain colours
//! as 256-colour codes. Here the frame alone decides.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::canvas::width;

/// Remembers the last frame, and sends only what differs.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
}

impl Painter {
    /// Empty if nothing has changed.
    pub fn paint(&mut self, frame: Buffer) -> String {
        let mut out = String::new();
        if self.shown.area != frame.area {
            out += "\x1b[0m\x1b[2J";
            self.shown = Buffer::empty(frame.area);
        }
        let (mut cursor, mut pen) = (None, None);
        for (x, y, cell) in self.shown.diff(&frame) {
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
        out
    }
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
