//! Asking before something that is likelier a slip than a plan.
//!
//! Only `y` says yes, and `y` does nothing else on any screen. So the key that raised a question can never answer it.

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, fitted};
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::Ink;
use super::input::{Input, Key, Press};

/// `T` is what a yes would do.
pub struct Question<T> {
    text: String,
    deed: T,
    spots: Hotspots<Key>,
}

impl<T> Question<T> {
    pub fn new(text: impl Into<String>, deed: T) -> Self {
        Self { text: text.into(), deed, spots: Hotspots::default() }
    }

    /// Takes the question away if it is answered, and returns the deed if the answer is yes.
    pub fn answer(asked: &mut Option<Self>, press: Press) -> Option<T> {
        let key = match press.input {
            Input::Click(_) if !press.is_repeat() => asked.as_ref()?.spots.under(press.input)?,
            input => input.key()?,
        };
        let question = asked.take_if(|_| matches!(key, Key::Char('y' | 'n') | Key::Escape))?;
        (key == Key::Char('y')).then_some(question.deed)
    }

    /// In place of the prompt and the hints.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        draw_notice(canvas, &self.text);
        self.spots.clear();
        let hints = vec![Hint::new(Key::Char('y'), "yes"), Hint::new(Key::Char('n'), "no")];
        hints::draw(canvas, hints, &mut self.spots, |key| key);
    }
}

/// In place of the prompt.
pub fn draw_notice(canvas: &mut Canvas, text: &str) {
    let area = canvas.area();
    let row = Rect { y: area.bottom().saturating_sub(2), height: 1, ..area };
    canvas.fill(row, Ink::TEXT);
    canvas.text(row.x + 1, row.y, &fitted(text, row.width.saturating_sub(2)), Ink::ALARM);
}
