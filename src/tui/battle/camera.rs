//! Scrolling a large board to follow the action.

use ratatui::layout::Position;

use crate::hex::Hex;
use crate::tui::board::Geometry;
use crate::tui::layout::Zoom;

#[derive(Default)]
pub struct Camera {
    pub zoom: Zoom,
    scroll: Position,
    /// What it last turned to. Until that changes, only the cursor moves it.
    interest: Vec<Hex>,
}

impl Camera {
    pub fn toggle_zoom(&mut self) {
        *self = Self {
            zoom: if self.zoom == Zoom::Close { Zoom::Whole } else { Zoom::Close },
            ..Self::default()
        };
    }

    /// `interest` is what the action is about, the most important last.
    pub fn follow(&mut self, board: Geometry, interest: Vec<Hex>, cursor: Option<Hex>) -> Geometry {
        let mut board = board.scrolled(self.scroll.x.into(), self.scroll.y.into());
        if interest != self.interest {
            board = interest.iter().fold(board, |board, &hex| board.showing(hex, 3));
            self.interest = interest;
        }
        board = cursor.map_or(board, |hex| board.showing(hex, 1));
        self.scroll = board.scroll;
        board
    }
}
