//! Centre-to-centre lines, in exact integer arithmetic.
//!
//! A line along a hex side or through a corner is ambiguous, so every line is traced twice:
//! shifted a hair to its left, and a hair to its right.

use std::sync::OnceLock;

use super::{Direction, Grid, Hex};

/// The corner at which each side starts, clockwise. With x in half hexes and y in thirds of a row,
/// centres and corners all fall on whole numbers.
const CORNERS: [(i32, i32); 6] = [(-1, -1), (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1)];

#[derive(Debug)]
struct Trace {
    /// The hexes between the two ends, relative to the start.
    between: Box<[Hex]>,
    /// The side by which the line enters its last hex.
    entry: Direction,
}

impl Trace {
    fn new(end: Hex, shift: i32) -> Self {
        let point = |hex: Hex| (i32::from(hex.across()), 3 * i32::from(hex.row()));
        let (dx, dy) = point(end);
        let is_right = |hex: Hex, corner: Direction| {
            let ((x, y), (cx, cy)) = (point(hex), CORNERS[corner as usize]);
            2 * (dx * (y + cy) - dy * (x + cx)) + shift > 0
        };
        // The line leaves by the one side that runs, clockwise, from its left to its right.
        let exit = |hex: Hex| {
            Direction::ALL.into_iter().find(|&side| !is_right(hex, side) && is_right(hex, side.clockwise()))
        };

        let (mut hex, mut between, mut entry) = (Hex::ORIGIN, Vec::new(), Direction::Nw);
        while let Some(side) = exit(hex) {
            (hex, entry) = (hex.step(side), side.opposite());
            if hex == end {
                break;
            }
            between.push(hex);
        }
        Self { between: between.into(), entry }
    }
}

/// Every line of a grid. A line depends only on the offset between its ends, and is traced once.
#[derive(Debug)]
pub struct Lines {
    grid: Grid,
    traces: Vec<OnceLock<[Trace; 2]>>,
}

impl Lines {
    pub fn new(grid: Grid) -> Self {
        let offsets = 2 * grid.rows() as usize * Self::stride(grid);
        Self { grid, traces: (0..offsets).map(|_| OnceLock::new()).collect() }
    }

    fn stride(grid: Grid) -> usize {
        2 * grid.columns() as usize + 1
    }

    /// Both hexes must be on the grid.
    pub fn between(&self, from: Hex, to: Hex) -> SightLine<'_> {
        let offset = to - from;
        let row = (offset.row() + self.grid.rows()) as usize;
        let column = (offset.column() + self.grid.columns()) as usize;
        let traces = self.traces[row * Self::stride(self.grid) + column]
            .get_or_init(|| [1, -1].map(|shift| Trace::new(offset, shift)));
        SightLine { from, traces }
    }
}

/// The line from one hex to another.
#[derive(Clone, Copy)]
pub struct SightLine<'a> {
    from: Hex,
    traces: &'a [Trace; 2],
}

impl SightLine<'_> {
    /// A hex that blocks the line, if both its shifts are blocked. `blocks` may be asked about
    /// hexes off the grid.
    pub fn blocker(self, blocks: impl Fn(Hex) -> bool) -> Option<Hex> {
        let first =
            |trace: &Trace| trace.between.iter().map(|&offset| self.from + offset).find(|&hex| blocks(hex));
        first(&self.traces[0]).and_then(|_| first(&self.traces[1]))
    }

    /// The side by which the line enters its last hex, twice; or the two sides of a corner.
    pub fn entries(self) -> [Direction; 2] {
        [self.traces[0].entry, self.traces[1].entry]
    }
}
