//! Who may share a hex.

use crate::engine::state::{Forces, Piece};
use crate::hex::Hex;

/// The only stack is one leader with one friendly unit.
pub fn has_room(forces: &Forces, piece: &Piece, hex: Hex) -> bool {
    forces.at(hex).all(|other| forces[other].side == piece.side && forces[other].is_leader != piece.is_leader)
}
