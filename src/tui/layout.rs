//! Sharing the screen between the board, the panel and the hand.

use ratatui_core::layout::Rect;

use super::board::{Geometry, HexSize};
use super::canvas::Canvas;
use super::hotspots::Hotspots;
use super::ink::Ink;
use super::sheet::Sheet;
use super::{Input, Key, Request};
use crate::hex::Grid;

/// No screen is drawn in less.
pub const SMALLEST: (u16, u16) = (80, 24);
const NARROWEST_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 41;
/// From this width up, a board that would fit only in letters is shown in pictures, and scrolls.
const ROOMY: u16 = 160;
/// The header, the prompt and the hints.
const BARS: u16 = 3;
const CARD_HEIGHT: u16 = 7;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub header: Rect,
    pub board: Geometry,
    /// It has no width if the whole board has taken its place.
    pub panel: Rect,
    /// Room for the hand under the board. Without it, the hand goes in the panel.
    pub strip: Option<Rect>,
    pub prompt: Rect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// With the panel, and hexes large enough to play on. A large board scrolls.
    #[default]
    Close,
    /// All of the board, even if the panel must go.
    Whole,
    /// All of the board that can be shown beside the panel.
    Preview,
}

impl Layout {
    /// With the largest hex that fits. `None` if the window is too small for any screen.
    pub fn new(area: Rect, grid: Grid, zoom: Zoom) -> Option<Self> {
        if is_too_small(area) {
            return None;
        }
        // The panel's width follows the window's alone, so that it never shrinks as the window grows.
        let panel_width = (NARROWEST_PANEL + (area.width - SMALLEST.0) / 4).min(WIDEST_PANEL);
        let beside = panel_width + 1 + u16::from(panel_width > NARROWEST_PANEL + 4);
        let room = (area.width - if zoom == Zoom::Whole { 0 } else { beside }, area.height - BARS);
        let fits = |size: &HexSize| size.extent(grid).0 <= room.0 && size.extent(grid).1 <= room.1;
        let sizes = HexSize::ALL.into_iter().filter(|size| {
            zoom != Zoom::Close || area.width < ROOMY || area.height < ROOMY / 4 || size.scale().is_some()
        });
        let smallest = sizes.clone().next().filter(|_| zoom == Zoom::Close).unwrap_or(HexSize::TINY);
        let size = sizes.rev().find(fits).unwrap_or(smallest);
        let (width, height) = (size.extent(grid).0.min(room.0), size.extent(grid).1.min(room.1));
        let beside = if width + beside <= area.width { beside } else { 0 };
        let spare = room.1 - height;
        let strip_height = if spare >= CARD_HEIGHT && width >= 40 { spare.min(CARD_HEIGHT + 2) } else { 0 };
        let (x, y) = (area.x + (area.width - width - beside) / 2, area.y + 1 + (spare - strip_height) / 2);
        Some(Self {
            header: Rect { height: 1, ..area },
            board: Geometry::new(grid, size, Rect::new(x, y, width, height)),
            panel: Rect::new(x + width + 1, area.y + 1, panel_width.min(beside), room.1),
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

pub const fn is_too_small(area: Rect) -> bool {
    area.width < SMALLEST.0 || area.height < SMALLEST.1
}

/// Nothing is chosen blind.
pub fn handle_too_small(input: Input) -> Option<Request> {
    (input.key() == Some(Key::Char('q'))).then_some(Request::Quit)
}

pub fn draw_too_small(canvas: &mut Canvas) {
    let (area, (width, height)) = (canvas.area(), SMALLEST);
    let mut sheet = Sheet::<()>::new(area.width.min(40));
    sheet.text("The window is too small.", Ink::HEADING);
    let text = format!(
        "It is {}x{}, and this needs {width}x{height}. Enlarge it, or press q to quit.",
        area.width, area.height
    );
    sheet.text(&text, Ink::TEXT);
    sheet.draw(canvas, centre(area, sheet.width(), sheet.len() as u16), &mut Hotspots::default());
}
