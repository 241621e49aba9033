//! Turning frames into the bytes that update a terminal.
//!
//! crossterm would do this, but it reads `NO_COLOR` for itself and writes even the 16 plain colours
//! as 256-colour codes. Here the frame alone decides.

use std::fmt::Write;

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Position;
use ratatui_core::style::{Color, Modifier};

use super::canvas::{POINTER, is_wide, width};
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
        let (mut cursor, mut pen) = (None, Pen::default());
        for Position { x, y } in frame.area.positions() {
            // What a wide letter has left behind it is not to be relied on.
            let is_covered = |buffer: &Buffer| x > frame.area.x && is_wide(&buffer[(x - 1, y)]);
            let cell = &frame[(x, y)];
            if is_covered(&frame) || (*cell == self.shown[(x, y)] && !is_covered(&self.shown)) {
                continue;
            }
            let _ = match cursor {
                Some((column, row)) if (column, row) == (x, y) => Ok(()),
                Some((_, row)) if row == y => write!(out, "\x1b[{}G", x + 1),
                _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
            };
            pen.write(&mut out, cell);
            cursor = Some((x + width(cell.symbol()), y));
        }
        let pointer = frame.area.positions().find(|&at| frame[at].modifier.contains(POINTER));
        let pointer =
            pointer.map(|at| format!("\x1b[{};{}H\x1b[?25h", at.y + 1, at.x + 1)).unwrap_or_default();
        self.shown = frame;
        if out.is_empty() { out } else { format!("\x1b[?2026h\x1b[?25l{out}{pointer}\x1b[?2026l") }
    }
}

/// A frame as lines to print. With no colours it is plain text.
pub fn lines(frame: &Buffer, depth: Depth) -> String {
    let mut out = String::new();
    for row in frame.area.rows() {
        let mut pen = Pen::default();
        for at in row.positions().filter(|at| at.x == row.x || !is_wide(&frame[(at.x - 1, at.y)])) {
            if depth == Depth::None { out += frame[at].symbol() } else { pen.write(&mut out, &frame[at]) }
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

/// The style that the terminal was last given: the emphasis, then the foreground and the background.
#[derive(Default)]
struct Pen(Option<(Modifier, [Color; 2])>);

impl Pen {
    /// A cell, after as little of its style as has changed.
    fn write(&mut self, out: &mut String, cell: &Cell) {
        let (emphasis, mut colours) = (cell.modifier - POINTER, [cell.fg, cell.bg]);
        let mut codes: Vec<String> = Vec::new();
        let old = match self.0 {
            Some((old, colours)) if old == emphasis => colours,
            _ => {
                let all = [
                    (Modifier::empty(), "0"),
                    (Modifier::BOLD, "1"),
                    (Modifier::DIM, "2"),
                    (Modifier::REVERSED, "7"),
                ];
                codes.extend(
                    all.into_iter()
                        .filter(|&(modifier, _)| emphasis.contains(modifier))
                        .map(|(_, code)| code.into()),
                );
                [Color::Reset; 2]
            }
        };
        // A blank shows no foreground.
        if cell.symbol() == " " && old[0] != Color::Reset {
            colours[0] = old[0];
        }
        let changed = colours.into_iter().zip(old).zip([30, 40]).filter(|((new, old), _)| new != old);
        codes.extend(changed.map(|((colour, _), base)| match colour {
            Color::Rgb(red, green, blue) => format!("{};2;{red};{green};{blue}", base + 8),
            Color::Indexed(index @ 0..8) => (base + index).to_string(),
            Color::Indexed(index @ 8..16) => (base + 52 + index).to_string(),
            Color::Indexed(index) => format!("{};5;{index}", base + 8),
            _ => (base + 9).to_string(),
        }));
        if !codes.is_empty() {
            out.extend(["\x1b[", &codes.join(";"), "m"]);
        }
        *out += cell.symbol();
        self.0 = Some((emphasis, colours));
    }
}
