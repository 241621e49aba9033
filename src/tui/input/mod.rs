//! What a player does, apart from any terminal library.

mod keyboard;

use std::time::Duration;

pub use keyboard::Keyboard;
use ratatui_core::layout::Position;

/// Longer than a held key takes to begin repeating, as systems are usually set.
const REPEAT: Duration = Duration::from_millis(700);

/// What comes from a terminal. A paste is not an [`Input`], so no screen can take it for keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    Press(Press),
    Paste(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub input: Input,
    /// If the last key or click was the same, how long ago that was.
    pub since_same: Option<Duration>,
}

impl Press {
    /// Whether it may come from a key that is held, or a key or a click that was doubled.
    pub fn is_repeat(self) -> bool {
        self.since_same.is_some_and(|gap| gap < REPEAT)
    }
}

impl From<Input> for Press {
    fn from(input: Input) -> Self {
        Self { input, since_same: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Click(Position),
    /// The mouse has moved here.
    Point(Position),
    /// It has moved here with its button down.
    Drag(Position),
    /// Lines down, or if negative up.
    Scroll(i32),
    Interrupt,
    Suspend,
    /// The terminal may no longer show what was last drawn.
    Repaint,
}

impl Input {
    pub const WHEEL_UP: Self = Self::Scroll(-3);
    pub const WHEEL_DOWN: Self = Self::Scroll(3);

    /// As a [command](Key::command).
    pub const fn key(self) -> Option<Key> {
        if let Self::Key(key) = self { Some(key.command()) } else { None }
    }

    /// Any click is the same as another, since a hand moves between the two of a double click.
    pub fn is_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Key(one), Self::Key(other)) => one.caseless() == other.caseless(),
            _ => matches!((self, other), (Self::Click(_), Self::Click(_))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Enter,
    Escape,
    Tab,
    BackTab,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Delete,
    /// One that no screen has a use for.
    Other,
}

impl Key {
    pub const fn caseless(self) -> Self {
        if let Self::Char(letter) = self { Self::Char(letter.to_ascii_lowercase()) } else { self }
    }

    /// What it means outside a text box: letter case does not matter, and `hjkl` are arrows.
    pub const fn command(self) -> Self {
        match self.caseless() {
            Self::Char('h') => Self::Left,
            Self::Char('j') => Self::Down,
            Self::Char('k') => Self::Up,
            Self::Char('l') => Self::Right,
            other => other,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(letter) => letter.into(),
            Self::Escape => "Esc".into(),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::Other => "That key".into(),
            other => format!("{other:?}"),
        }
    }
}

/// The index `by` places on from this one, going round.
pub fn cycle(index: usize, by: i32, length: usize) -> usize {
    (index as i64 + i64::from(by)).rem_euclid(length.max(1) as i64) as usize
}
