//! Who may share a hex.

use crate::engine::state::{Forces, Piece};
use crate::engine::{Position, SideId};
use crate::hex::Hex;

/// Where units fight, the only stack is one leader with one friendly unit. Where figures do,
/// friends share a hex up to the rule set's limit.
pub fn has_room(position: Position, piece: &Piece, hex: Hex) -> bool {
    has_room_for(position, piece, piece.strength, hex)
}

/// For just so many of a piece's figures.
pub fn has_room_for(position: Position, piece: &Piece, figures: u8, hex: Hex) -> bool {
    let forces = &position.state.forces;
    let mut others = forces.at(hex).map(|other| &forces[other]);
    is_clear_of_enemies(forces, piece.side, hex)
        && match position.scenario.rules.figures_per_hex {
            Some(limit) => {
                others.map(|other| u32::from(other.strength)).sum::<u32>() + u32::from(figures)
                    <= limit.into()
            }
            None => others.all(|other| other.is_leader != piece.is_leader),
        }
}

pub fn is_clear_of_enemies(forces: &Forces, side: SideId, hex: Hex) -> bool {
    forces.at(hex).all(|other| forces[other].side == side)
}
