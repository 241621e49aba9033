//! Walls and fences in letters, along the sides of their hexes. Where they are painted, only doors and holes are lettered.

use ratatui_core::layout::Position;

use super::Picture;
use super::geometry::Part;
use crate::engine::Work;
use crate::engine::scenario::Look;
use crate::hex::Direction;
use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour, Ink};

pub const BATTERED: char = '╳';
pub const DUG: char = '%';

const DEAL: Colour = Colour(176, 104, 34);

/// What stands for a feature where it is not drawn as a solid line.
pub const fn glyph_of(look: Look) -> char {
    match look {
        Look::Wall => '#',
        Look::Rails => '+',
        Look::Boxes => '■',
        Look::Masonry => '█',
        Look::Door => 'Π',
        Look::Gap => ':',
    }
}

impl Picture<'_> {
    pub(super) fn draw_works(self, canvas: &mut Canvas) {
        let look = |work: &Work| self.scenario.rules.features[work.kind].look;
        let mut works: Vec<Work> = self.scene.works.iter().collect();
        // Sides share their corners, and an opening must not be drawn over.
        works.sort_by_key(|work| matches!(look(work), Look::Door | Look::Gap));
        let planned = self.marks.planned.iter().map(|&work| (work, ink::VIOLET));
        for (work, colour) in works.into_iter().map(|work| (work, ink::WHITE)).chain(planned) {
            if !canvas.look.fills() {
                self.draw_work(canvas, work, colour);
            }
            if matches!(look(&work), Look::Door | Look::Gap) || work.damage > 0 {
                self.draw_opening(canvas, work, look(&work));
            }
        }
    }

    /// A door, a hole, or a wall that is being dug, is one cell in the middle of its side.
    fn draw_opening(self, canvas: &mut Canvas, work: Work, look: Look) {
        let cells = self.cells_along(work);
        let is_west = matches!(self.geometry.facing(work.side), Direction::Nw | Direction::Sw);
        let Some(at) = cells.get((cells.len() - usize::from(is_west)) / 2) else { return };
        let (glyph, colour) = match look {
            Look::Door if work.damage == 0 => (glyph_of(look), DEAL),
            Look::Door => (BATTERED, ink::FLAME),
            Look::Gap => (glyph_of(look), ink::TEXT),
            _ => (DUG, ink::FAINT),
        };
        canvas.glyph(at.x, at.y, glyph, Ink::chip(colour));
    }

    fn draw_work(self, canvas: &mut Canvas, work: Work, colour: Colour) {
        let look = self.scenario.rules.features[work.kind].look;
        let is_small = self.geometry.size.width == 4;
        for at in self.cells_along(work) {
            let glyph = match (look, self.geometry.part(at)) {
                (Look::Rails | Look::Boxes, _) => glyph_of(look),
                _ if canvas.look.ascii || is_small => '#',
                (_, Part::Slope { rise: ..0.45, .. }) => '▄',
                (_, Part::Slope { rise: ..0.55, .. }) => '■',
                (_, Part::Slope { .. }) => '▀',
                // The wall takes the half of the cell that is its own hex's.
                _ if self.geometry.facing(work.side) == Direction::W => '▐',
                _ => '▌',
            };
            canvas.glyph(at.x, at.y, glyph, Ink::on_paper(colour).bold());
        }
    }

    fn cells_along(self, Work { hex, side, .. }: Work) -> Vec<Position> {
        let (body, top, bottom) =
            (self.geometry.body(hex), self.geometry.top(hex), self.geometry.bottom(hex));
        let (west, east) = (body.x..top.x + 1, top.x..body.right());
        let (columns, rows) = match self.geometry.facing(side) {
            Direction::Nw => (west, top.y..top.y + 1),
            Direction::Ne => (east, top.y..top.y + 1),
            Direction::Sw => (west, bottom.y..bottom.y + 1),
            Direction::Se => (east, bottom.y..bottom.y + 1),
            Direction::W => (body.x - 1..body.x, body.y..body.bottom()),
            Direction::E => (body.right()..body.right() + 1, body.y..body.bottom()),
        };
        rows.flat_map(|y| columns.clone().map(move |x| Position::new(x, y))).collect()
    }
}
