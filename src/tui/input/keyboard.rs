//! A terminal's bytes as keys, clicks and pastes, at home or over ssh.
//!
//! Bytes may arrive in any pieces. This finds where each sequence ends, so that no part of one passes for a key, and
//! `termina` says what the whole one means.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use ratatui_core::layout::Position;
use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use super::{Input, Key, Press, Typed};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// In bytes. No key or click is longer.
const LONGEST_SEQUENCE: usize = 32;
/// In bytes. It is more than any text box holds.
const LONGEST_PASTE: usize = 8192;

/// An ESC with nothing after it for this long is the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(150);
/// A paste or a terminal's answer that never ends must not swallow the keyboard.
const END_WAIT: Duration = Duration::from_secs(5);

/// Some terminals do not mark a paste. Nobody types this many different letters at one instant.
const BURST_LETTERS: usize = 6;
/// Text that follows such a paste this closely is the rest of it.
const BURST_WAIT: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Text,
    Escape,
    /// The ESC has been taken for the key, but its sequence may yet follow.
    LateEscape,
    /// After `ESC [`, until a final byte.
    Control,
    /// So many more bytes end the sequence, whatever they are.
    Counted(u8),
    /// A terminal's answer to a question, though none is ever asked.
    Answer,
    Paste,
}

#[derive(Default)]
pub struct Keyboard {
    state: State,
    /// The text, sequence or paste so far.
    unfinished: Vec<u8>,
    /// When bytes last came.
    heard: Option<Instant>,
    /// When an unmarked paste last came.
    burst: Option<Instant>,
    /// The last key or click.
    last: Option<(Input, Instant)>,
    typed: Vec<Typed>,
}

impl Keyboard {
    /// When to [read](Self::read) no bytes, if none have come by then.
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Escape => Some(self.heard? + ESCAPE_WAIT),
            State::Answer | State::Paste => Some(self.heard? + END_WAIT),
            _ => None,
        }
    }

    pub fn read(&mut self, bytes: &[u8], now: Instant) -> Vec<Typed> {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.stop_waiting(now);
        }
        for (place, &byte) in bytes.iter().enumerate() {
            self.heard = Some(now);
            self.take(byte, place == 0, now);
        }
        if self.state == State::Text {
            self.end_text(now);
        }
        std::mem::take(&mut self.typed)
    }

    fn stop_waiting(&mut self, now: Instant) {
        match self.state {
            State::Escape => {
                self.press(Input::Key(Key::Escape), now);
                self.enter(State::LateEscape, &[]);
            }
            State::Paste => self.end_paste(),
            _ => self.enter(State::Text, &[]),
        }
    }

    /// `is_first` says that it came apart from the byte before it.
    fn take(&mut self, byte: u8, is_first: bool, now: Instant) {
        match (self.state, byte) {
            (State::Paste, _) => self.add_to_paste(byte),
            (_, ESCAPE) => {
                match self.state {
                    State::Text => self.end_text(now),
                    State::Escape => self.press(Input::Key(Key::Escape), now),
                    _ => {}
                }
                self.enter(State::Escape, &[ESCAPE]);
            }
            (State::Text, _) => self.unfinished.push(byte),
            (State::Escape | State::LateEscape, b'[') => self.enter(State::Control, &[ESCAPE, byte]),
            (State::Escape, b'O') => self.enter(State::Counted(1), &[ESCAPE, byte]),
            (State::Escape, b']' | b'P') => self.enter(State::Answer, &[]),
            (State::Escape, b'\\') | (State::Answer, BELL) => self.enter(State::Text, &[]),
            (State::Escape, _) if is_first => {
                self.press(Input::Key(Key::Escape), now);
                self.enter(State::Text, &[byte]);
            }
            // A key with Alt.
            (State::Escape, _) => {
                self.press(Input::Key(Key::Other), now);
                self.enter(State::Text, &[]);
            }
            // Enter and Ctrl-C are never part of a sequence, and so always end one.
            (State::LateEscape, _) | (_, ..b' ') => self.enter(State::Text, &[byte]),
            (State::Answer, _) => {}
            (State::Control | State::Counted(_), _) => self.add_to_sequence(byte, now),
        }
    }

    fn enter(&mut self, state: State, bytes: &[u8]) {
        (self.state, self.unfinished) = (state, bytes.into());
    }

    fn add_to_sequence(&mut self, byte: u8, now: Instant) {
        if self.unfinished.len() < LONGEST_SEQUENCE {
            self.unfinished.push(byte);
        }
        match (self.state, &self.unfinished[..]) {
            (State::Counted(left @ 2..), _) => self.state = State::Counted(left - 1),
            // An old terminal's mouse, and the Linux console's function keys.
            (State::Control, b"\x1b[M") => self.state = State::Counted(3),
            (State::Control, b"\x1b[[") => self.state = State::Counted(1),
            (State::Control, PASTE_START) => self.enter(State::Paste, &[]),
            (State::Control, _) if byte < b'@' => {}
            (_, sequence) => {
                if let Some(input) = meaning(sequence) {
                    self.press(input, now);
                }
                self.enter(State::Text, &[]);
            }
        }
    }

    fn add_to_paste(&mut self, byte: u8) {
        if self.unfinished.len() == LONGEST_PASTE {
            self.unfinished.remove(LONGEST_PASTE - PASTE_END.len());
        }
        self.unfinished.push(byte);
        if self.unfinished.ends_with(PASTE_END) {
            self.unfinished.truncate(self.unfinished.len() - PASTE_END.len());
            self.end_paste();
        }
    }

    fn end_paste(&mut self) {
        self.typed.push(Typed::Paste(String::from_utf8_lossy(&self.unfinished).into()));
        self.enter(State::Text, &[]);
    }

    /// The first bytes of a letter wait for its last.
    fn end_text(&mut self, now: Instant) {
        let bytes = std::mem::take(&mut self.unfinished);
        let text: String = bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
        self.unfinished.extend(bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid()));

        let letters: BTreeSet<char> = text.chars().filter(|letter| !letter.is_control()).collect();
        let goes_on = !text.is_empty() && self.burst.is_some_and(|then| now < then + BURST_WAIT);
        if goes_on || letters.len() >= BURST_LETTERS {
            self.burst = Some(now);
            return self.typed.push(Typed::Paste(text));
        }
        for input in text.chars().filter_map(|letter| meaning(letter.to_string().as_bytes())) {
            self.press(input, now);
        }
    }

    fn press(&mut self, input: Input, now: Instant) {
        let same = self.last.filter(|(last, _)| last.is_same_as(input));
        if matches!(input, Input::Key(_) | Input::Click(_)) {
            self.last = Some((input, now));
        }
        self.typed.push(Typed::Press(Press { input, since_same: same.map(|(_, then)| now - then) }));
    }
}

/// Of one whole letter or sequence.
fn meaning(bytes: &[u8]) -> Option<Input> {
    let mut parser = Parser::default();
    parser.parse(bytes, false);
    Some(match parser.pop()? {
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers == Modifiers::CONTROL => match key.code {
            KeyCode::Char('c') => Input::Interrupt,
            KeyCode::Char('z') => Input::Suspend,
            KeyCode::Char('l') => Input::Repaint,
            KeyCode::Char('j') => Input::Key(Key::Enter),
            KeyCode::Char('h') => Input::Key(Key::Backspace),
            _ => Input::Key(Key::Other),
        },
        Event::Key(key) => Input::Key(match key.code {
            KeyCode::Char(letter) => Key::Char(letter),
            KeyCode::Enter => Key::Enter,
            KeyCode::Escape => Key::Escape,
            KeyCode::Tab => Key::Tab,
            KeyCode::BackTab => Key::BackTab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::Delete => Key::Delete,
            _ => Key::Other,
        }),
        Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
            (MouseEventKind::Down(MouseButton::Left), at) => Input::Click(at),
            (MouseEventKind::Down(MouseButton::Right), _) => Input::Key(Key::Escape),
            (MouseEventKind::Moved, at) => Input::Point(at),
            (MouseEventKind::Drag(MouseButton::Left), at) => Input::Drag(at),
            (MouseEventKind::ScrollUp, _) => Input::WHEEL_UP,
            (MouseEventKind::ScrollDown, _) => Input::WHEEL_DOWN,
            _ => return None,
        },
        _ => return None,
    })
}
