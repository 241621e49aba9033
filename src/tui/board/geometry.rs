//! Where each hex falls. Positions are on the whole picture, of which the screen may show a part.

use ratatui_core::layout::{Position, Rect};

use crate::hex::{Direction, Grid, Hex};
use crate::tui::art::Scale;
use crate::tui::pixels::Dot;

/// The row numbers' columns, and the column letters' row.
const MARGIN: (u16, u16) = (2, 1);

/// From one hex to the next, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexSize {
    pub width: u16,
    pub height: u16,
}

impl HexSize {
    /// From the smallest.
    pub const ALL: [Self; 5] =
        [Self::new(4, 2), Self::new(6, 2), Self::new(6, 3), Self::new(8, 3), Self::new(10, 4)];
    /// Two cells with no outline, for seeing the whole of a large board.
    pub const TINY: Self = Self::new(2, 1);

    const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// How large the pictures in it are. `None` if it has room only for letters.
    pub const fn scale(self) -> Option<Scale> {
        match self.height {
            ..3 => None,
            3 => Some(Scale::Small),
            _ => Some(Scale::Large),
        }
    }

    /// The cells that a board takes, with its margins and the ruler under it.
    pub fn extent(self, grid: Grid) -> (u16, u16) {
        let outline = u16::from(self != Self::TINY);
        (
            MARGIN.0 + grid.span() as u16 * self.width / 2 + outline,
            MARGIN.1 + grid.rows() as u16 * self.height + outline + 1,
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub size: HexSize,
    /// All the hexes, without the margins.
    pub area: Rect,
    /// Where on the screen they are shown. It starts where `area` does, and may be smaller.
    pub window: Rect,
    /// How much of the picture lies beyond the window's left and top.
    pub scroll: Position,
    /// North is at the bottom, for a player whose baseline it is.
    pub is_turned: bool,
    grid: Grid,
}

/// What one cell of the board is part of. Either hex may be off the board.
#[derive(Clone, Copy)]
pub enum Part {
    Inside(Hex),
    Between {
        left: Hex,
        right: Hex,
    },
    /// On the shared row. `rise` is how much of the cell belongs to the lower hex, from 0 to 1.
    Slope {
        upper: Hex,
        lower: Hex,
        rise: f32,
        rising: bool,
    },
}

impl Part {
    /// The two hexes that share a cell, if two do.
    pub const fn sharers(self) -> Option<[Hex; 2]> {
        match self {
            Self::Inside(_) => None,
            Self::Between { left: one, right: other } | Self::Slope { upper: one, lower: other, .. } => {
                Some([one, other])
            }
        }
    }
}

impl Geometry {
    /// `room` is for the board with its margins.
    pub fn new(grid: Grid, size: HexSize, room: Rect) -> Self {
        let inner = |(width, height): (u16, u16)| {
            Rect::new(room.x + MARGIN.0, room.y + MARGIN.1, width - MARGIN.0, height - MARGIN.1 - 1)
        };
        Self {
            size,
            grid,
            area: inner(size.extent(grid)),
            window: inner((room.width, room.height)),
            scroll: Position::ORIGIN,
            is_turned: false,
        }
    }

    pub fn is_tiny(self) -> bool {
        self.size == HexSize::TINY
    }

    pub fn scrolls(self) -> bool {
        self.area != self.window
    }

    /// The part of the picture that is in the window.
    pub fn visible(self) -> Rect {
        Rect { x: self.window.x + self.scroll.x, y: self.window.y + self.scroll.y, ..self.window }
    }

    pub fn on_screen(self, at: Position) -> Option<Position> {
        self.visible().contains(at).then(|| Position::new(at.x - self.scroll.x, at.y - self.scroll.y))
    }

    /// Scrolled to here, or as near as the board allows.
    pub fn scrolled(self, x: i32, y: i32) -> Self {
        let within = |wanted: i32, all: u16, shown: u16| wanted.clamp(0, (all - shown).into()) as u16;
        Self {
            scroll: Position::new(
                within(x, self.area.width, self.window.width),
                within(y, self.area.height, self.window.height),
            ),
            ..self
        }
    }

    /// Scrolled no more than it takes to show a hex with a border of others round it.
    pub fn showing(self, hex: Hex, border: u16) -> Self {
        let body = self.body(hex);
        let axis = |now: u16, start: u16, length: u16, shown: u16, step: u16| {
            let border = (border * step + 1).min(shown.saturating_sub(length) / 2);
            let (start, border) = (i32::from(start), i32::from(border));
            i32::from(now).min(start - border).max(start + i32::from(length) + border - i32::from(shown))
        };
        self.scrolled(
            axis(self.scroll.x, body.x - self.area.x, body.width, self.window.width, self.size.width),
            axis(self.scroll.y, body.y - self.area.y, body.height, self.window.height, self.size.height),
        )
    }

    /// The column of the centre of whatever lies this many half hexes east of column A.
    pub fn column(self, across: i16) -> u16 {
        self.area.x + (self.turned(across, 0).0 + 1).max(0) as u16 * self.size.width / 2
    }

    /// From half hexes east and rows south to half hexes right and rows down, or back again.
    fn turned(self, across: i16, row: i16) -> (i16, i16) {
        if self.is_turned {
            (self.grid.span() - 2 - across, self.grid.rows() - 1 - row)
        } else {
            (across, row)
        }
    }

    /// Which way a side of a hex faces on the screen, where north is up.
    pub const fn facing(self, side: Direction) -> Direction {
        if self.is_turned { side.opposite() } else { side }
    }

    /// The first dot of a hex's top tip.
    pub fn tip(self, hex: Hex) -> Dot {
        (self.top(hex).x.into(), 2 * i32::from(self.top(hex).y))
    }

    pub fn middle(self, hex: Hex) -> Dot {
        (self.tip(hex).0, self.tip(hex).1 + i32::from(self.size.height))
    }

    /// The cell in a hex's top tip.
    pub fn top(self, hex: Hex) -> Position {
        Position::new(
            self.column(hex.across()),
            self.area.y + self.turned(0, hex.row()).1 as u16 * self.size.height,
        )
    }

    pub fn bottom(self, hex: Hex) -> Position {
        Position { y: self.top(hex).y + self.size.height, ..self.top(hex) }
    }

    /// The cells that a hex shares with no other.
    pub fn body(self, hex: Hex) -> Rect {
        let top = self.top(hex);
        if self.is_tiny() {
            Rect::new(top.x - 1, top.y, 2, 1)
        } else {
            Rect::new(top.x + 1 - self.size.width / 2, top.y + 1, self.size.width - 1, self.size.height - 1)
        }
    }

    pub fn part(self, at: Position) -> Part {
        let (width, height) = (self.size.width as i16, self.size.height as i16);
        let (x, y) = (at.x as i16 - self.area.x as i16, at.y as i16 - self.area.y as i16);
        let in_row = |down: i16, x: i16| {
            let row = self.turned(0, down).1;
            let indent = self.turned(row, 0).0.rem_euclid(2);
            let x = x - indent * width / 2;
            let across = self.turned(2 * x.div_euclid(width) + indent, 0).0;
            (Hex::at(across.div_euclid(2), row), x.rem_euclid(width))
        };
        let down = y.div_euclid(height);
        let (hex, offset) = in_row(down, x);
        if self.is_tiny() {
            Part::Inside(hex)
        } else if y % height == 0 {
            let rise = 1.0 - f32::from((2 * offset - width).abs()) / f32::from(width);
            Part::Slope { upper: in_row(down - 1, x).0, lower: hex, rise, rising: 2 * offset < width }
        } else if offset == 0 {
            Part::Between { left: in_row(down, x - 1).0, right: hex }
        } else {
            Part::Inside(hex)
        }
    }

    /// The hex that a cell of the picture is most part of.
    pub fn hex_of(self, at: Position) -> Option<Hex> {
        let hex = match self.part(at) {
            Part::Inside(hex) | Part::Between { right: hex, .. } => hex,
            Part::Slope { upper, lower, rise, .. } => {
                if rise < 0.5 {
                    upper
                } else {
                    lower
                }
            }
        };
        self.grid.contains(hex).then_some(hex)
    }

    /// The hex that the mouse is on.
    pub fn hex_at(self, mouse: Position) -> Option<Hex> {
        self.window
            .contains(mouse)
            .then(|| self.hex_of(Position::new(mouse.x + self.scroll.x, mouse.y + self.scroll.y)))?
    }
}
