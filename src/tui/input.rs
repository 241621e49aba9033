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
    /// The terminal may no longer show what was last drawn.
    Repaint,
}

impl Input {
    pub const WHEEL_UP: Self = Self::Scroll(-3);
    pub const WHEEL_DOWN: Self = Self::Scroll(3);

    /// A letter typed with Ctrl.
    pub const fn control(letter: char) -> Option<Self> {
        Some(match letter {
            'c' => Self::Interrupt,
            'z' => Self::Suspend,
            'l' => Self::Repaint,
            'j' => Self::Key(Key::Enter),
            'h' => Self::Key(Key::Backspace),
            _ => return None,
        })
    }

    /// With `hjkl` as arrows.
    pub const fn key(self) -> Option<Key> {
        if let Self::Key(key) = self { Some(key.or_arrow()) } else { None }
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
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            other => format!("{other:?}"),
        }
    }
}

/// The index `by` places on from this one, going round.
pub fn cycle(index: usize, by: i32, length: usize) -> usize {
    (index as i64 + i64::from(by)).rem_euclid(length.max(1) as i64) as usize
}
