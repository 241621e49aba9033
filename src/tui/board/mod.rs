//! The picture of the board.
//!
//! Between two rows of hexes runs one row of cells that they share, holding the tips and the
//! slanting sides. Between two neighbours in a row runs one shared column.

mod counters;
mod geometry;
mod ground;
mod margins;
mod marks;
mod scene;
mod works;

pub use counters::{Sample, sample};
pub use geometry::{Geometry, HexSize};
pub use marks::{Label, Light, Marks, Slot};
pub use scene::Scene;

use super::canvas::Canvas;
use super::ink::{self, Colour};
use crate::engine::Scenario;
use crate::hex::Hex;

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub scenario: &'a Scenario,
    pub scene: &'a Scene,
    pub marks: &'a Marks,
    pub geometry: Geometry,
}

impl Picture<'_> {
    pub fn draw(self, canvas: &mut Canvas) {
        self.draw_ground(canvas);
        self.draw_margins(canvas);
        self.draw_works(canvas);
        self.draw_counters(canvas);
        self.draw_marks(canvas);
    }

    /// The colour that a hex is filled with. Off the board, and where nothing is filled, it is paper.
    fn fill(self, canvas: &Canvas, hex: Hex) -> Colour {
        if !canvas.look.fills() || !self.scenario.board.grid.contains(hex) {
            return ink::PAPER;
        }
        let mut colour = self.scenario.terrain(hex).colour;
        if let Some((tint, share)) = self.marks.tint(hex) {
            colour = ink::mix(colour, tint, share);
        }
        if self.is_shaded(canvas) {
            // No two neighbours get the same of these three shades.
            colour = ink::mix(colour, ink::BLACK, 0.055 * f32::from(hex.across().rem_euclid(3)));
        }
        colour
    }

    /// Large hexes in full colour are told apart by shade, and all others by lines.
    fn is_shaded(self, canvas: &Canvas) -> bool {
        canvas.look.depth == ink::Depth::Full && canvas.look.fills() && self.geometry.size.width > 4
    }
}
