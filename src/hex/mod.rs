//! Hex geometry: coordinates, distance, sight lines and paths. It knows no game.

mod coord;
mod grid;
mod line;
mod reach;

pub use coord::{Direction, Hex, column_name};
pub use grid::{Grid, HexMap};
pub use line::Lines;
pub use reach::{Entry, Path, Reach};

#[cfg(test)]
mod tests;
