//! Walls and fences, drawn along the sides of their hexes.

use ratatui::layout::Position;

use super::Picture;
use super::geometry::Spot;
use crate::engine::Work;
use crate::engine::scenario::Look;
use crate::hex::Direction;
use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour, Ink};

impl Picture<'_> {
    pub(super) fn draw_works(self, canvas: &mut Canvas) {
        let timber = if canvas.look.fills() { ink::TIMBER } else { ink::WHITE };
        for work in self.scene.works.iter() {
            self.draw_work(canvas, work, timber);
        }
        for &work in &self.marks.planned {
            self.draw_work(canvas, work, ink::VIOLET);
        }
    }

    fn draw_work(self, canvas: &mut Canvas, work: Work, colour: Colour) {
        let look = self.scenario.rules.features[work.kind].look;
        let is_small = self.geometry.size.width == 4;
        for at in self.cells_along(work) {
            let mut ground = self.backdrop(canvas, at);
            let glyph = match (look, self.geometry.spot(at)) {
                (Look::Rails, _) => '+',
                _ if canvas.look.ascii || is_small && !canvas.look.fills() => '#',
                (_, Spot::Slope { .. }) if is_small => {
                    let is_top = matches!(work.side, Direction::Nw | Direction::Ne);
                    ground = self.fill(canvas, work.hex.step(work.side));
                    if is_top { '▄' } else { '▀' }
                }
                (_, Spot::Slope { rise, .. }) => {
                    if rise < 0.45 {
                        '▄'
                    } else if rise < 0.55 {
                        '■'
                    } else {
                        '▀'
                    }
                }
                // The wall takes the half of the cell that is its own hex's.
                _ => {
                    ground = self.fill(canvas, work.hex.step(work.side));
                    if work.side == Direction::W { '▐' } else { '▌' }
                }
            };
            canvas.glyph(at.x, at.y, glyph, Ink::new(colour, ground).bold());
        }
    }

    fn cells_along(self, Work { hex, side, .. }: Work) -> Vec<Position> {
        let (body, top, bottom) =
            (self.geometry.body(hex), self.geometry.top(hex), self.geometry.bottom(hex));
        let (west, east) = (body.x..top.x + 1, top.x..body.right());
        let (columns, rows) = match side {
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
