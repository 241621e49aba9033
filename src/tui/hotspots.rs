//! The parts of the last frame that answer to the mouse.

use ratatui_core::layout::Rect;

use super::input::{Input, Key};

pub struct Hotspots<T> {
    spots: Vec<(Rect, T)>,
    /// The left arrow of each value that can be turned.
    backs: Vec<Rect>,
}

impl<T: Copy> Hotspots<T> {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn add(&mut self, area: Rect, spot: T) {
        self.spots.push((area, spot));
    }

    pub fn add_back(&mut self, area: Rect) {
        self.backs.push(area);
    }

    /// What the mouse is on, if the input is the mouse's. What was drawn last is on top.
    pub fn under(&self, input: Input) -> Option<T> {
        let (Input::Click(at) | Input::Point(at)) = input else { return None };
        self.spots.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, spot)| spot)
    }

    /// The key that a click on a value stands for.
    pub fn turning(&self, input: Input) -> Key {
        match input {
            Input::Click(at) if self.backs.iter().any(|back| back.contains(at)) => Key::Left,
            _ => Key::Right,
        }
    }
}

impl<T> Default for Hotspots<T> {
    fn default() -> Self {
        Self { spots: Vec::new(), backs: Vec::new() }
    }
}
