//! Scrolling a large board to follow the action.

use ratatui_core::layout::Position;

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

    /// `interest` is what the action is about, the most important last. With `is_centred`, the first is put in the middle.
    pub fn follow(
        &mut self,
        board: Geometry,
        interest: Vec<Hex>,
        is_centred: bool,
        cursor: Option<Hex>,
    ) -> Geometry {
        let mut board = board.scrolled(self.scroll.x.into(), self.scroll.y.into());
        if interest != self.interest || (is_centred && cursor.is_none()) {
            let border = |place| {
                if place == 0 && is_centred {
                    u16::from(u8::MAX)
                } else if is_centred {
                    1
                } else {
                    3
                }
            };
            board = interest
                .iter()
                .enumerate()
                .fold(board, |board, (place, &hex)| board.showing(hex, border(place)));
            self.interest = interest;
        }
        board = cursor.map_or(board, |hex| board.showing(hex, 1));
        self.scroll = board.scroll;
        board
    }
}
