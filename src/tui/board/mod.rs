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

pub use counters::{SQUARE, STACK, STAR, Sample, UNSTEADY, sample};
pub use geometry::{Geometry, HexSize};
pub use ground::RING;
pub use marks::{Label, Light, Marks, Slot};
pub use scene::Scene;

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;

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
        // A little more is drawn than is shown, so that a counter at the window's edge is cut and not lost.
        let (visible, size) = (self.geometry.visible(), self.geometry.size);
        let mut buffer = Buffer::empty(
            visible.outer(Margin::new(size.width, size.height)).intersection(self.geometry.area),
        );
        let hexes = &mut Canvas::new(&mut buffer, canvas.look);
        self.draw_ground(hexes);
        if !self.geometry.is_tiny() {
            self.draw_works(hexes);
        }
        self.draw_counters(hexes);
        self.draw_marks(hexes);
        canvas.paste(&buffer, visible, self.geometry.window.as_position());
        self.draw_margins(canvas);
    }

    /// Whether a hex is inside some piece's ring.
    fn is_ringed(self, hex: Hex) -> bool {
        let units = &self.scenario.rules.units;
        self.scenario.rules.has_figures()
            && self.scene.counters.iter().any(|counter| {
                units[counter.badge.kind].ring.is_some_and(|ring| counter.hex.distance(hex) <= ring.into())
            })
    }

    /// The colour that a hex is filled with. Off the board, and where nothing is filled, it is paper.
    fn fill(self, canvas: &Canvas, hex: Hex) -> Colour {
        if !canvas.look.fills() || !self.scenario.board.grid.contains(hex) {
            return ink::PAPER;
        }
        let mut colour = self.scenario.terrain(hex).colour;
        if self.is_ringed(hex) {
            colour = ink::mix(colour, Colour(255, 225, 215), 0.4);
        }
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
        canvas.look.depth == ink::Depth::Full && canvas.look.fills() && self.geometry.size.width != 4
    }
}
