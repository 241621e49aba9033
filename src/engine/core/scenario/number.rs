//! Bounds and defaults for the numbers in files.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// The most dice that any one entry of a file may give or take away.
pub const MOST_DICE: u8 = 20;

/// In hexes. A roll that would go farther goes this far.
pub const LONGEST_MOVE: u8 = 20;
/// On the board at once. Past this, nobody arrives and no party divides.
pub const MOST_PIECES: usize = 1000;

fn check<const LEAST: u8, const MOST: u8, E: Error>(number: u8) -> Result<u8, E> {
    if (LEAST..=MOST).contains(&number) {
        Ok(number)
    } else {
        Err(E::custom(format!("{number} is out of range: this must be from {LEAST} to {MOST}")))
    }
}

pub fn within<'de, const LEAST: u8, const MOST: u8, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    check::<LEAST, MOST, _>(u8::deserialize(from)?)
}

pub fn dice<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within::<0, MOST_DICE, _>(from)
}

/// So many more, or fewer.
pub fn change<'de, D: Deserializer<'de>>(from: D) -> Result<i8, D::Error> {
    match i8::deserialize(from)? {
        change if change.unsigned_abs() <= MOST_DICE => Ok(change),
        change => Err(D::Error::custom(format!(
            "{change} is out of range: this must be from -{MOST_DICE} to {MOST_DICE}"
        ))),
    }
}

pub fn hexes<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within::<0, LONGEST_MOVE, _>(from)
}

pub fn some_hexes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    hexes(from).map(Some)
}

pub fn dice_by_range<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    Vec::<u8>::deserialize(from)?.into_iter().map(check::<1, MOST_DICE, _>).collect()
}

pub const fn one() -> u8 {
    1
}

pub const fn all() -> u8 {
    100
}
