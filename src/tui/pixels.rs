//! A picture in half blocks: two dots to a cell, one above the other.

use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use super::ink::{self, Colour};

/// A column of cells, and a row of dots. Rows of dots count double those of cells.
pub type Dot = (i32, i32);

pub struct Pixels {
    area: Rect,
    colours: Vec<Colour>,
}

impl Pixels {
    pub fn new(area: Rect, colour: Colour) -> Self {
        Self { area, colours: vec![colour; 2 * area.area() as usize] }
    }

    /// Whatever falls outside the picture is dropped.
    fn at(&mut self, (x, y): Dot) -> Option<&mut Colour> {
        let x = usize::try_from(x - i32::from(self.area.x)).ok().filter(|&x| x < self.area.width.into())?;
        let y = usize::try_from(y - 2 * i32::from(self.area.y)).ok()?;
        self.colours.get_mut(y * usize::from(self.area.width) + x)
    }

    pub fn set(&mut self, dot: Dot, colour: Colour) {
        self.at(dot).into_iter().for_each(|old| *old = colour);
    }

    /// `share` of the way from what is there to a colour.
    pub fn blend(&mut self, dot: Dot, colour: Colour, share: f32) {
        self.at(dot).into_iter().for_each(|old| *old = ink::mix(*old, colour, share));
    }

    pub fn show(&self, canvas: &mut Canvas) {
        let width = usize::from(self.area.width).max(1);
        for (y, rows) in (self.area.y..).zip(self.colours.chunks(2 * width)) {
            for (x, (&upper, &lower)) in (self.area.x..).zip(rows.iter().zip(&rows[width..])) {
                canvas.dots(x, y, [upper, lower]);
            }
        }
    }
}

/// `share` of the way from one dot to another.
pub fn between(from: Dot, to: Dot, share: f32) -> Dot {
    let part = |from: i32, to: i32| from + ((to - from) as f32 * share).round() as i32;
    (part(from.0, to.0), part(from.1, to.1))
}

/// From one dot to another, with both.
pub fn line(from: Dot, to: Dot) -> impl Iterator<Item = Dot> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    (0..=steps).map(move |step| between(from, to, step as f32 / steps as f32))
}
