//! Where each hex falls on the screen.

use ratatui::layout::{Position, Rect};

use crate::hex::{Grid, Hex};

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

    const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The cells that a board takes, with its margins and the ruler of sections under it.
    pub fn extent(self, grid: Grid) -> (u16, u16) {
        (MARGIN.0 + grid.span() as u16 * self.width / 2 + 1, MARGIN.1 + grid.rows() as u16 * self.height + 2)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub size: HexSize,
    /// The hexes alone, without the margins.
    pub area: Rect,
    grid: Grid,
}

/// What one cell of the board is part of. Either hex may be off the board.
#[derive(Clone, Copy)]
pub enum Spot {
    Inside(Hex),
    Between {
        west: Hex,
        east: Hex,
    },
    /// On the shared row. `rise` is how much of the cell belongs to the lower hex, from 0 to 1.
    Slope {
        upper: Hex,
        lower: Hex,
        rise: f32,
        rising: bool,
    },
}

impl Geometry {
    pub fn new(grid: Grid, size: HexSize, x: u16, y: u16) -> Self {
        let (width, height) = size.extent(grid);
        Self {
            size,
            grid,
            area: Rect::new(x + MARGIN.0, y + MARGIN.1, width - MARGIN.0, height - MARGIN.1 - 1),
        }
    }

    /// The column of the centre of whatever lies this many half hexes east of column A.
    pub fn column(self, across: i16) -> u16 {
        self.area.x + (across + 1) as u16 * self.size.width / 2
    }

    /// The cell in a hex's top tip.
    pub fn top(self, hex: Hex) -> Position {
        Position::new(self.column(hex.across()), self.area.y + hex.row() as u16 * self.size.height)
    }

    pub fn bottom(self, hex: Hex) -> Position {
        Position { y: self.top(hex).y + self.size.height, ..self.top(hex) }
    }

    /// The cells that a hex shares with no other.
    pub fn body(self, hex: Hex) -> Rect {
        let top = self.top(hex);
        Rect::new(top.x + 1 - self.size.width / 2, top.y + 1, self.size.width - 1, self.size.height - 1)
    }

    pub fn spot(self, at: Position) -> Spot {
        let (width, height) = (self.size.width as i16, self.size.height as i16);
        let (x, y) = (at.x as i16 - self.area.x as i16, at.y as i16 - self.area.y as i16);
        let in_row = |row: i16| {
            let x = x - row.rem_euclid(2) * width / 2;
            (Hex::at(x.div_euclid(width), row), x.rem_euclid(width))
        };
        let (hex, offset) = in_row(y.div_euclid(height));
        if y % height == 0 {
            let rise = 1.0 - f32::from((2 * offset - width).abs()) / f32::from(width);
            Spot::Slope { upper: in_row(hex.row() - 1).0, lower: hex, rise, rising: 2 * offset < width }
        } else if offset == 0 {
            Spot::Between { west: Hex::at(hex.column() - 1, hex.row()), east: hex }
        } else {
            Spot::Inside(hex)
        }
    }

    /// The hex that the mouse is on.
    pub fn hex_at(self, at: Position) -> Option<Hex> {
        let hex = match self.area.contains(at).then(|| self.spot(at))? {
            Spot::Inside(hex) | Spot::Between { east: hex, .. } => hex,
            Spot::Slope { upper, lower, rise, .. } => {
                if rise < 0.5 {
                    upper
                } else {
                    lower
                }
            }
        };
        self.grid.contains(hex).then_some(hex)
    }
}
