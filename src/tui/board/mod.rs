//! The picture of the board.
//!
//! Between two rows of hexes runs one row of cells that they share, holding the tips and the
//! slanting sides. Between two neighbours in a row runs one shared column.

mod brigades;
mod counters;
mod figures;
mod geometry;
mod ground;
mod landscape;
mod margins;
mod marks;
mod miniatures;
mod objectives;
mod outline;
mod scene;
mod siege;
mod sketch;
mod sort;
mod units;
mod works;

pub use counters::{STAR, Sample, key_to_pieces, sample};
pub use geometry::{Geometry, HexSize};
pub use marks::{FALLEN, Label, Light, Marks, PLANNED, RAISED_DIGITS, Sign, Slot, Stir, Stroke, StrokeKind};
pub use objectives::{ARRIVAL, EXIT, HELD, OPEN};
pub use scene::Scene;
pub use sketch::Sketch;
pub use sort::{BEAT, Room, SortScreen};
pub use works::glyph_of;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Margin, Rect};

use super::art::Scale;
use super::canvas::Canvas;
use super::ink::{self, Colour};
use super::pixels::Pixels;
use crate::engine::Scenario;
use crate::engine::scenario::{Band, Role};
use crate::hex::Hex;

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub scenario: &'a Scenario,
    pub scene: &'a Scene,
    pub marks: &'a Marks,
    pub geometry: Geometry,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fire {
    Burning,
    Burnt,
}

impl<'a> Picture<'a> {
    pub fn draw(self, canvas: &mut Canvas) {
        // A little more is drawn than is shown, so that a counter at the window's edge is cut and not lost.
        let (visible, size) = (self.geometry.visible(), self.geometry.size);
        let mut buffer = Buffer::empty(
            visible.outer(Margin::new(size.width, size.height)).intersection(self.geometry.area),
        );
        let hexes = &mut Canvas::new(&mut buffer, canvas.look);
        hexes.dress(self.scenario);
        if hexes.look.fills() && !self.geometry.is_tiny() {
            self.paint(hexes);
        }
        self.draw_ground(hexes);
        if !self.geometry.is_tiny() {
            self.draw_works(hexes);
        }
        self.draw_traces(hexes);
        self.draw_objectives(hexes);
        if self.scale(hexes).is_some() {
            self.draw_labels(hexes)
        } else {
            self.draw_counters(hexes)
        }
        self.draw_marks(hexes);
        hide_cut_numbers(&mut buffer, visible);
        canvas.paste(&buffer, visible, self.geometry.window.as_position());
        self.draw_margins(canvas);
    }

    /// How large its figures and scenery are. `None` if it is lettered.
    pub fn scale(self, canvas: &Canvas) -> Option<Scale> {
        self.geometry.size.scale().filter(|_| canvas.look.fills())
    }

    const fn has_rims(self) -> bool {
        self.geometry.size.width > 6
    }

    /// All that is in dots. The lettering goes on top.
    fn paint(self, canvas: &mut Canvas) {
        let pixels = &mut Pixels::new(canvas.area(), ink::PAPER);
        self.paint_ground(canvas, pixels);
        self.paint_rims(pixels);
        if let Some(scale) = self.scale(canvas) {
            self.paint_strokes(pixels);
            self.paint_figures(canvas, pixels, scale);
        }
        self.paint_works(pixels);
        pixels.show(canvas);
    }

    fn band_at(self, hex: Hex) -> Option<&'a Band> {
        Some(&self.scenario.rules.bands[self.marks.shades.as_ref()?[hex]])
    }

    /// The colour that a hex is filled with. Off the board, and where nothing is filled, it is paper.
    fn fill(self, canvas: &Canvas, hex: Hex) -> Colour {
        if !canvas.look.fills() || !self.scenario.board.grid.contains(hex) {
            return ink::PAPER;
        }
        let mut colour = self.scenario.terrain(hex).colour;
        match self.fire_at(hex) {
            Some(Fire::Burning) => colour = ink::mix(colour, Colour(235, 90, 20), 0.75),
            Some(Fire::Burnt) => colour = Colour(58, 52, 50),
            None if self
                .scenario
                .zone_at(hex, Role::Area)
                .is_some_and(|area| self.scene.siege.given_up.contains(area)) =>
            {
                colour = ink::mix(colour, ink::BLACK, 0.22)
            }
            None => {}
        }
        if let Some(shade) = self.band_at(hex).and_then(|band| band.colour) {
            colour = ink::mix(colour, shade, 0.5);
        }
        if self.is_at_stake(hex) {
            colour = ink::mix(colour, objectives::PURPLE, 0.13);
        }
        if self.is_ringed(hex) {
            colour = ink::mix(colour, Colour(255, 225, 215), 0.4);
        }
        if let Some((tint, share)) = self.marks.tint(hex, canvas.look.palette) {
            colour = ink::mix(colour, tint, if self.scale(canvas).is_some() { 0.7 * share } else { share });
        }
        // No two neighbours get the same of these three shades.
        ink::mix(
            colour,
            ink::BLACK,
            if is_shaded(canvas) { 0.055 * f32::from(hex.across().rem_euclid(3)) } else { 0.0 },
        )
    }
}

/// Half of a number would read as another.
fn hide_cut_numbers(buffer: &mut Buffer, visible: Rect) {
    let edges = [[visible.x, visible.x.saturating_sub(1)], [visible.right() - 1, visible.right()]];
    for ([inside, outside], y) in
        edges.into_iter().flat_map(|edge| (visible.y..visible.bottom()).map(move |y| (edge, y)))
    {
        let is_digit = |x| {
            buffer
                .cell((x, y))
                .is_some_and(|cell| cell.symbol().starts_with(|letter: char| letter.is_ascii_digit()))
        };
        if is_digit(inside) && is_digit(outside) {
            buffer[(inside, y)].set_char(' ');
        }
    }
}

/// In full colour hexes are told apart by shade. Of 256 colours the next darker is too far off for that, so they have lines.
fn is_shaded(canvas: &Canvas) -> bool {
    canvas.look.depth == ink::Depth::Full
}
