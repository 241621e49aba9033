//! The column letters, the row numbers and the ruler of sections.

use ratatui::layout::Rect;

use super::Picture;
use crate::engine::prose;
use crate::hex::{Hex, column_name};
use crate::tui::canvas::{Canvas, width};
use crate::tui::ink::Ink;

impl Picture<'_> {
    pub(super) fn draw_margins(self, canvas: &mut Canvas) {
        let (board, area, cursor) = (&self.scenario.board, self.geometry.area, self.marks.cursor);
        let ink = |is_pointed: bool| if is_pointed { Ink::STRONG } else { Ink::FAINT };
        for column in 0..board.grid.columns() {
            let x = self.geometry.top(Hex::at(column, 0)).x;
            canvas.text(
                x,
                area.y - 1,
                &column_name(column),
                ink(cursor.is_some_and(|hex| hex.column() == column)),
            );
        }
        for row in 0..board.grid.rows() {
            let y = self.geometry.body(Hex::at(0, row)).y;
            canvas.text(
                area.x - 2,
                y,
                &format!("{:>2}", row + 1),
                ink(cursor.is_some_and(|hex| hex.row() == row)),
            );
        }

        // Left and right are those of the side whose turn it is.
        let side = self.scenario.side_of(self.scene.turn);
        let [west, east] = board.section_lines();
        let posts = [area.x, self.geometry.column(west), self.geometry.column(east), area.right() - 1];
        let samples = [0, (west + 1) / 2, board.grid.columns() - 1];
        let y = area.bottom();
        canvas.text(area.x, y, &"─".repeat(area.width.into()), Ink::FAINT);
        for (ends, column) in posts.windows(2).zip(samples) {
            let span = Rect::new(ends[0] + 1, y, ends[1].saturating_sub(ends[0] + 1), 1);
            let name =
                board.sections(Hex::at(column, 0), side).iter().next().map_or("", |section| section.name());
            let full = format!(" {} {name} ", self.scenario.rules.sides[side].name);
            let text = if width(&full) <= span.width { full } else { format!(" {} ", prose::capital(name)) };
            canvas.centred(span, &text, Ink::TEXT);
        }
        for (x, post) in posts.into_iter().zip(['╰', '┴', '┴', '╯']) {
            canvas.glyph(x, y, post, Ink::FAINT);
        }
    }
}
