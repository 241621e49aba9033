//! The dots that make up a hex. Each is counted from the first dot of its top tip.

use super::HexSize;
use crate::hex::Direction;
use crate::tui::pixels::Dot;

#[derive(Clone, Copy)]
pub struct Outline {
    /// How far the column that it shares with a neighbour is from its middle.
    half: i32,
    /// From one row of hexes to the next.
    pitch: i32,
    /// How far each row of a tip reaches to either hand. They interlock with those of the hexes above.
    slope: &'static [i32],
}

impl Outline {
    pub fn of(size: HexSize) -> Self {
        let slope: &[i32] = match (size.width, size.height) {
            (..=4, _) => &[0, 1],
            (6, 2) => &[0, 2],
            (6, _) => &[0, 1, 2],
            (8, _) => &[1, 2],
            _ => &[1, 3],
        };
        Self { half: i32::from(size.width / 2), pitch: 2 * i32::from(size.height), slope }
    }

    pub const fn height(self) -> i32 {
        self.pitch + self.slope.len() as i32
    }

    /// The first row of a column.
    fn top(self, x: i32) -> i32 {
        self.slope.iter().take_while(|&&reach| reach < x.abs()).count() as i32
    }

    fn column(self, x: i32) -> impl Iterator<Item = Dot> {
        (self.top(x)..self.height() - self.top(x)).map(move |y| (x, y))
    }

    pub fn contains(self, (x, y): Dot) -> bool {
        x.abs() < self.half && (self.top(x)..self.height() - self.top(x)).contains(&y)
    }

    /// All but the shared columns.
    pub fn inside(self) -> impl Iterator<Item = Dot> {
        (1 - self.half..self.half).flat_map(move |x| self.column(x))
    }

    /// The dots along a side, as it faces on the screen.
    pub fn side(self, side: Direction) -> Vec<Dot> {
        let hand = if matches!(side, Direction::Ne | Direction::E | Direction::Se) { 1 } else { -1 };
        let columns = (0..self.half).map(|x| hand * x);
        match side {
            Direction::W | Direction::E => self.column(hand * self.half).collect(),
            Direction::Nw | Direction::Ne => columns.map(|x| (x, self.top(x))).collect(),
            Direction::Sw | Direction::Se => columns.map(|x| (x, self.height() - 1 - self.top(x))).collect(),
        }
    }

    pub fn rim(self) -> impl Iterator<Item = Dot> {
        Direction::ALL.into_iter().flat_map(move |side| self.side(side))
    }
}
