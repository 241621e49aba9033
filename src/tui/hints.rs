//! The bar that lists the keys that work now. Each hint is also a button.

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, width};
use super::hotspots::Hotspots;
use super::ink::{GOLD, Ink, RAISED, TEXT};
use super::input::Key;

pub struct Hint {
    keys: String,
    does: String,
    /// What a click on it presses.
    key: Option<Key>,
}

impl Hint {
    pub fn new(key: Key, does: impl Into<String>) -> Self {
        Self { keys: key.name(), does: does.into(), key: Some(key) }
    }

    /// For several keys at once.
    pub fn group(keys: impl Into<String>, does: &str) -> Self {
        Self { keys: keys.into(), does: does.into(), key: None }
    }

    fn width(&self) -> u16 {
        width(&self.keys) + width(&self.does) + 3
    }
}

/// Draws the bottom row. The last two hints are always kept; those before give way from the end.
pub fn draw<T: Copy>(
    canvas: &mut Canvas,
    mut hints: Vec<Hint>,
    spots: &mut Hotspots<T>,
    press: fn(Key) -> T,
) {
    let area = canvas.area();
    let bar = Rect { y: area.bottom().saturating_sub(1), height: 1, ..area };
    while hints.len() > 2 && hints.iter().map(Hint::width).sum::<u16>() > bar.width + 1 {
        hints.remove(hints.len() - 3);
    }
    canvas.fill(bar, Ink::new(TEXT, RAISED));
    let mut x = bar.x + 1;
    for hint in hints {
        let after = canvas.text(x, bar.y, &hint.keys, Ink::new(GOLD, RAISED).bold());
        canvas.text(after + 1, bar.y, &hint.does, Ink::new(TEXT, RAISED));
        hint.key.into_iter().for_each(|key| spots.add(Rect::new(x, bar.y, hint.width() - 2, 1), press(key)));
        x += hint.width();
    }
}
