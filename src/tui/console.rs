//! One player's terminal, at home or over ssh: its modes, its settings, and what lies over any screen that is on it.

use data_encoding::BASE64;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use super::input::{Input, Press, Typed};
use super::layout::SMALLEST;
use super::painter::Painter;
use super::preferences::Preferences;
use super::question::draw_notice;
use crate::content::printable;

/// The other screen, no wrapping, the mouse, marked pastes, and no cursor.
pub const TAKE_OVER: &str = "\x1b[?1049h\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?25l";
pub const HAND_BACK: &str = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h";
/// A blank screen, with the mouse and the wrapping of lines left to the terminal.
const ENTER_PLAIN: &str = "\x1b[0m\x1b[2J\x1b[H\x1b[?1003l\x1b[?1000l\x1b[?7h";
const LEAVE_PLAIN: &str = "\x1b[?7l\x1b[?1000h\x1b[?1003h";

/// Why a terminal of this type will not do, if it will not.
pub fn unfit(term: &str) -> Option<&'static str> {
    (term == "dumb").then_some(
        "the game needs a terminal that can move its cursor, and TERM is `dumb`; use another, such as xterm",
    )
}

/// Within a limit, whatever a terminal has claimed. One that does not know its size says 0.
pub fn window((columns, rows): (u32, u32), largest: (u16, u16)) -> Rect {
    let within =
        |claimed: u32, usual, most: u16| if claimed == 0 { usual } else { claimed.min(most.into()) as u16 };
    Rect::new(0, 0, within(columns, SMALLEST.0, largest.0), within(rows, SMALLEST.1, largest.1))
}

pub struct Console {
    pub preferences: Preferences,
    painter: Painter,
    /// The last frame, as the screen drew it.
    drawn: Buffer,
    /// What to say of the last key or paste, for as long as the screen has not changed since.
    if_idle: Option<String>,
    /// Shown in place of the screen, for the terminal to select and copy.
    plain: Option<Plain>,
    /// Control codes that are no part of a frame.
    asides: String,
}

struct Plain {
    text: String,
    is_sent: bool,
}

impl Console {
    pub fn new(preferences: Preferences) -> Self {
        Self {
            preferences,
            painter: Painter::default(),
            drawn: Buffer::default(),
            if_idle: None,
            plain: None,
            asides: String::new(),
        }
    }

    /// Returns what is left for the screen. Whatever then changes nothing is told so, in the next frame.
    pub fn receive(&mut self, typed: Typed) -> Option<Typed> {
        match &typed {
            Typed::Press(Press { input: Input::Repaint, .. }) => {
                self.repaint();
                return None;
            }
            // Ctrl-C too, since it may be meant to copy.
            Typed::Press(Press { input: Input::Key(_) | Input::Interrupt, .. }) if self.plain.is_some() => {
                self.plain = None;
                self.asides += LEAVE_PLAIN;
                self.repaint();
                return None;
            }
            _ if self.plain.is_some() => return None,
            Typed::Paste(_) => {
                self.if_idle =
                    Some("Nothing was pasted: that needs an open text box, with room for all of it.".into())
            }
            // Whatever the screen has just said of the same key still holds.
            Typed::Press(Press { input: Input::Key(key), since_same: None }) => {
                self.if_idle = Some(printable(&format!(
                    "{} does nothing here. Use the keys below, the arrows, or the mouse.",
                    key.name()
                )));
            }
            Typed::Press(_) => {}
        }
        Some(typed)
    }

    /// The terminal may no longer show what it was last sent.
    pub fn repaint(&mut self) {
        (self.painter, self.if_idle) = (Painter::default(), None);
        self.plain.iter_mut().for_each(|plain| plain.is_sent = false);
    }

    pub fn ring(&mut self) {
        self.asides.extend(self.preferences.now.bell.then_some('\x07'));
    }

    /// To the clipboard, in terminals that allow it (OSC 52).
    pub fn copy(&mut self, text: &str) {
        self.asides.extend(["\x1b]52;c;", &BASE64.encode(text.as_bytes()), "\x07"]);
    }

    /// Until the next key.
    pub fn show_plain(&mut self, text: &str) {
        self.plain = Some(Plain { text: printable(text).replace('\n', "\r\n"), is_sent: false });
    }

    /// The bytes that bring the terminal up to date with what a screen has drawn.
    pub fn paint(&mut self, mut frame: Buffer) -> String {
        let asides = std::mem::take(&mut self.asides);
        if let Some(Plain { text, is_sent }) = &mut self.plain {
            let is_due = !std::mem::replace(is_sent, true);
            return if is_due {
                format!("{asides}\x1b[?2026h{ENTER_PLAIN}{text}\x1b[?2026l")
            } else {
                asides
            };
        }
        self.preferences.draw(&mut frame);
        if frame != self.drawn {
            (self.drawn, self.if_idle) = (frame.clone(), None);
        }
        if let Some(notice) = &self.if_idle {
            draw_notice(&mut Canvas::over(&mut frame, self.preferences.look()), notice);
        }
        asides + &self.painter.paint(frame)
    }
}
