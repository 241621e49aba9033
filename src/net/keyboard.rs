//! A guest's bytes as keys and clicks.

use ratatui::layout::Position;
use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::tui::{Input, Key};

/// No key or click is longer, in bytes. A sequence that never ends must not swallow what follows.
const LONGEST: usize = 32;
const ESCAPE: u8 = 0x1b;

#[derive(Default)]
pub struct Keyboard {
    parser: Parser,
    /// What has been read since the last whole event.
    unfinished: Vec<u8>,
}

impl Keyboard {
    /// An escape at the end of a packet is the Esc key.
    pub fn read(&mut self, packet: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (index, &byte) in packet.iter().enumerate() {
            // These begin a terminal's answer to a question, and none is ever asked.
            let is_answer = self.unfinished.last() == Some(&ESCAPE) && matches!(byte, b']' | b'P');
            let starts_afresh = byte == ESCAPE && !self.unfinished.is_empty();
            if is_answer || starts_afresh || self.unfinished.len() == LONGEST {
                inputs.extend(
                    (starts_afresh && self.unfinished == [ESCAPE]).then_some(Input::Key(Key::Escape)),
                );
                *self = Self::default();
            }
            self.unfinished.push(byte);
            self.parser.parse(&[byte], index + 1 < packet.len());
            if let Some(event) = self.parser.pop() {
                self.unfinished.clear();
                inputs.extend(translate(&event));
            }
        }
        inputs
    }
}

fn translate(event: &Event) -> Option<Input> {
    Some(match *event {
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers == Modifiers::CONTROL => match key.code {
            KeyCode::Char(letter) => Input::control(letter)?,
            _ => return None,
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
            _ => return None,
        }),
        Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
            (MouseEventKind::Down(MouseButton::Left), at) => Input::Click(at),
            (MouseEventKind::Down(MouseButton::Right), _) => Input::Key(Key::Escape),
            (MouseEventKind::Moved, at) => Input::Point(at),
            (MouseEventKind::ScrollUp, _) => Input::WHEEL_UP,
            (MouseEventKind::ScrollDown, _) => Input::WHEEL_DOWN,
            _ => return None,
        },
        _ => return None,
    })
}
