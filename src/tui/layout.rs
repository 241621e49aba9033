//! Sharing the screen between the board, the panel and the hand.

use ratatui::layout::Rect;

use super::board::{Geometry, HexSize};
use super::canvas::{Canvas, Hotspots};
use super::ink::Ink;
use super::sheet::Sheet;
use super::{Input, Key, Request};
use crate::hex::Grid;

/// No screen is drawn in less.
pub const SMALLEST: (u16, u16) = (80, 24);
const NARROWEST_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 44;
/// The header, the prompt and the hints.
const BARS: u16 = 3;
const CARD_HEIGHT: u16 = 7;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub header: Rect,
    pub board: Geometry,
    pub panel: Rect,
    /// Room for the hand under the board. Without it, the hand goes in the panel.
    pub strip: Option<Rect>,
    pub prompt: Rect,
}

impl Layout {
    /// With the largest hex that fits, or else the size that the smallest would need.
    pub fn new(area: Rect, grid: Grid) -> Result<Self, (u16, u16)> {
        let needs = |size: HexSize| {
            let (width, height) = size.extent(grid);
            ((width + 1 + NARROWEST_PANEL).max(SMALLEST.0), (height + BARS).max(SMALLEST.1))
        };
        let fits = |&size: &HexSize| needs(size).0 <= area.width && needs(size).1 <= area.height;
        let size = HexSize::ALL.into_iter().rev().find(fits).ok_or_else(|| needs(HexSize::ALL[0]))?;

        let (width, height) = size.extent(grid);
        let panel_width = (area.width - width - 1).min(WIDEST_PANEL);
        let spare = area.height - BARS - height;
        let strip_height = if spare >= CARD_HEIGHT { spare.min(CARD_HEIGHT + 2) } else { 0 };
        let x = area.x + (area.width - width - 1 - panel_width) / 2;
        let y = area.y + 1 + (spare - strip_height) / 2;
        let panel_y = if strip_height > 0 { y } else { area.y + 1 };
        let panel_height = if strip_height > 0 { height + strip_height } else { area.height - BARS };
        Ok(Self {
            header: Rect { height: 1, ..area },
            board: Geometry::new(grid, size, x, y),
            panel: Rect::new(x + width + 1, panel_y, panel_width, panel_height),
            strip: (strip_height > 0).then(|| Rect::new(x + 2, y + height, width - 2, strip_height)),
            prompt: Rect::new(area.x, area.bottom() - 2, area.width, 1),
        })
    }
}

/// In the middle of an area, and no larger than it.
pub fn centre(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Nothing is chosen blind.
pub fn handle_too_small(input: Input) -> Option<Request> {
    (input == Input::Key(Key::Char('q'))).then_some(Request::Quit)
}

pub fn draw_too_small(canvas: &mut Canvas, (width, height): (u16, u16)) {
    let area = canvas.area();
    let mut sheet = Sheet::<()>::new(area.width.min(40));
    sheet.text("The window is too small.", Ink::HEADING);
    let text = format!(
        "It is {}x{}, and this needs {width}x{height}. Enlarge it, or press q to quit.",
        area.width, area.height
    );
    sheet.text(&text, Ink::TEXT);
    sheet.draw(canvas, centre(area, sheet.width(), sheet.len() as u16), &mut Hotspots::default());
}
