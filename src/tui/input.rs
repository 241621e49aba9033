//! What a player does, apart from any terminal library.

use ratatui::layout::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Click(Position),
    /// The mouse has moved here.
    Point(Position),
    /// Lines down, or if negative up.
    Scroll(i32),
    Interrupt,
    Suspend,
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
}

impl Key {
    /// `hjkl` as arrows.
    pub const fn or_arrow(self) -> Self {
        match self {
            Self::Char('h') => Self::Left,
            Self::Char('j') => Self::Down,
            Self::Char('k') => Self::Up,
            Self::Char('l') => Self::Right,
            _ => self,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(letter) => letter.into(),
            Self::Escape => "Esc".into(),
            other => format!("{other:?}"),
        }
    }
}

/// The index `by` places on from this one, going round.
pub fn cycle(index: usize, by: i32, length: usize) -> usize {
    (index as i64 + i64::from(by)).rem_euclid(length.max(1) as i64) as usize
}
