//! One hex, its name, and the six ways out of it.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A pointy-topped hex in axial coordinates. Even-numbered rows sit half a hex to the right.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(description = "A column letter and a row number, such as `\"E5\"`. `A1` is at the top left.")]
pub struct Hex {
    // The row comes first so that hexes sort in reading order.
    r: i16,
    q: i16,
}

impl Hex {
    pub const ORIGIN: Self = Self { r: 0, q: 0 };

    /// Counts from 0 at the top left.
    pub const fn at(column: i16, row: i16) -> Self {
        Self { r: row, q: column - row.div_euclid(2) }
    }

    #[inline]
    pub const fn column(self) -> i16 {
        self.q + self.r.div_euclid(2)
    }

    #[inline]
    pub const fn row(self) -> i16 {
        self.r
    }

    /// How far east of column A the centre lies, in half hexes.
    pub const fn across(self) -> i16 {
        2 * self.q + self.r
    }

    #[inline]
    pub fn distance(self, other: Self) -> u16 {
        let Self { r, q } = other - self;
        q.unsigned_abs().max(r.unsigned_abs()).max((q + r).unsigned_abs())
    }

    /// The square of the straight-line distance, in half hexes. It orders hexes that `distance` ties.
    pub fn squared_distance(self, other: Self) -> i32 {
        let offset = other - self;
        i32::from(offset.across()).pow(2) + 3 * i32::from(offset.r).pow(2)
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let (q, r) = match direction {
            Direction::Nw => (0, -1),
            Direction::Ne => (1, -1),
            Direction::E => (1, 0),
            Direction::Se => (0, 1),
            Direction::Sw => (-1, 1),
            Direction::W => (-1, 0),
        };
        self + Self { r, q }
    }

    /// The side by which a neighbour is reached.
    #[inline]
    pub fn side_toward(self, neighbour: Self) -> Option<Direction> {
        let Self { r, q } = neighbour - self;
        Some(match (q, r) {
            (0, -1) => Direction::Nw,
            (1, -1) => Direction::Ne,
            (1, 0) => Direction::E,
            (0, 1) => Direction::Se,
            (-1, 1) => Direction::Sw,
            (-1, 0) => Direction::W,
            _ => return None,
        })
    }

    /// Whether, looking from here at `ahead`, a hex lies within 45 degrees to either side.
    pub fn has_in_arc(self, ahead: Self, hex: Self) -> bool {
        let (one, other) = (ahead - self, hex - self);
        let dot =
            i64::from(one.across()) * i64::from(other.across()) + 3 * i64::from(one.r) * i64::from(other.r);
        dot > 0
            && 2 * dot * dot
                >= i64::from(self.squared_distance(ahead)) * i64::from(self.squared_distance(hex))
    }

    #[inline]
    pub fn neighbours(self) -> [Self; 6] {
        use Direction::{E, Ne, Nw, Se, Sw, W};
        // Spelt out, since `map` is not always inlined and every search comes through here.
        [self.step(Nw), self.step(Ne), self.step(E), self.step(Se), self.step(Sw), self.step(W)]
    }
}

impl Add for Hex {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { r: self.r + other.r, q: self.q + other.q }
    }
}

impl Sub for Hex {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { r: self.r - other.r, q: self.q - other.q }
    }
}

/// A to Z, then AA, AB and so on.
pub fn column_name(column: i16) -> String {
    let letter = |n: i16| char::from(b'A' + n.rem_euclid(26) as u8);
    if column < 26 {
        letter(column).to_string()
    } else {
        [letter(column / 26 - 1), letter(column)].iter().collect()
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column()), self.r + 1)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a hex: write a column letter and a row number, such as E5")]
pub struct NotAHex(String);

impl FromStr for Hex {
    type Err = NotAHex;

    fn from_str(text: &str) -> Result<Self, NotAHex> {
        let name = text.trim().to_ascii_uppercase();
        let letters = name.bytes().take_while(u8::is_ascii_uppercase).count();
        let (column, row) = name.split_at(letters);
        match row.parse::<u8>() {
            Ok(number @ 1..) if (1..=2).contains(&letters) && !row.starts_with('+') => {
                let column = column.bytes().fold(0, |sum, b| sum * 26 + i16::from(b - b'A' + 1));
                Ok(Self::at(column - 1, i16::from(number) - 1))
            }
            _ => Err(NotAHex(text.to_owned())),
        }
    }
}

impl TryFrom<String> for Hex {
    type Error = NotAHex;

    fn try_from(text: String) -> Result<Self, NotAHex> {
        text.parse()
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

/// A side of a hex, and the way across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Nw,
    Ne,
    E,
    Se,
    Sw,
    W,
}

impl Direction {
    /// Clockwise.
    pub const ALL: [Self; 6] = [Self::Nw, Self::Ne, Self::E, Self::Se, Self::Sw, Self::W];

    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 6]
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    /// With east and west swapped.
    pub const fn mirrored(self) -> Self {
        Self::ALL[(7 - self as usize) % 6]
    }

    pub const fn id(self) -> &'static str {
        ["nw", "ne", "e", "se", "sw", "w"][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["north-west", "north-east", "east", "south-east", "south-west", "west"][self as usize]
    }
}
