//! The outline of a board, and a value for each of its hexes.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::Hex;

/// Rows of hexes. The even-numbered rows are as long as the others, or one shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: i16,
    even_columns: i16,
    rows: i16,
}

impl Grid {
    pub const MOST_COLUMNS: usize = 64;
    pub const MOST_ROWS: usize = 48;
    pub const ONE_HEX: Self = Self { columns: 1, even_columns: 1, rows: 1 };

    /// Returns `None` for a shape that is empty, ragged or past the limits.
    pub fn new(columns: usize, even_columns: usize, rows: usize) -> Option<Self> {
        let fits = (1..=Self::MOST_COLUMNS).contains(&columns)
            && (1..=Self::MOST_ROWS).contains(&rows)
            && (columns - 1..=columns).contains(&even_columns);
        fits.then_some(Self { columns: columns as i16, even_columns: even_columns as i16, rows: rows as i16 })
    }

    pub const fn columns(self) -> i16 {
        self.columns
    }

    pub const fn rows(self) -> i16 {
        self.rows
    }

    /// The width in half hexes.
    pub fn span(self) -> i16 {
        (2 * self.columns).max(2 * self.even_columns + 1)
    }

    #[inline]
    pub const fn row_length(self, row: i16) -> i16 {
        if row % 2 == 0 { self.columns } else { self.even_columns }
    }

    #[inline]
    pub fn contains(self, hex: Hex) -> bool {
        // A negative number wraps round to a great one, so one comparison does for both ends.
        ((hex.row() as u16) < self.rows as u16) & ((hex.column() as u16) < self.row_length(hex.row()) as u16)
    }

    /// Every hex, in reading order.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.rows).flat_map(move |row| (0..self.row_length(row)).map(move |column| Hex::at(column, row)))
    }

    #[inline]
    pub(super) fn index(self, hex: Hex) -> usize {
        (hex.row() * self.columns + hex.column()) as usize
    }
}

/// A value for each hex of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexMap<T> {
    grid: Grid,
    values: Vec<T>,
}

impl<T: Clone> HexMap<T> {
    pub fn filled(grid: Grid, value: T) -> Self {
        Self { grid, values: vec![value; (grid.columns * grid.rows) as usize] }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hex, &T)> {
        self.grid.hexes().map(|hex| (hex, &self[hex]))
    }

    /// `None` off the board.
    #[inline]
    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.grid.contains(hex).then(|| &self[hex])
    }
}

impl<T> Index<Hex> for HexMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.values[self.grid.index(hex)]
    }
}

impl<T> IndexMut<Hex> for HexMap<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.values[self.grid.index(hex)]
    }
}

impl HexMap<u16> {
    /// How many steps each hex is from the nearest of these.
    pub fn distances(grid: Grid, from: &[Hex]) -> Self {
        Self::walks(grid, from.iter().copied(), |_, _| true)
    }

    /// The same, by those steps outward that are open. With no way to it, a hex has `u16::MAX`.
    pub fn walks(grid: Grid, from: impl Iterator<Item = Hex>, is_open: impl Fn(Hex, Hex) -> bool) -> Self {
        let mut steps = Self::filled(grid, u16::MAX);
        let mut frontier = VecDeque::with_capacity(steps.values.len());
        frontier.extend(from.filter(|&hex| grid.contains(hex)).inspect(|&hex| steps[hex] = 0));
        while let Some(hex) = frontier.pop_front() {
            for next in hex.neighbours() {
                if steps.get(next) == Some(&u16::MAX) && is_open(hex, next) {
                    steps[next] = steps[hex] + 1;
                    frontier.push_back(next);
                }
            }
        }
        steps
    }
}
