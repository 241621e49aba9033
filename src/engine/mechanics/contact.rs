//! Who is next to whom, who is hidden, and where the rings are.

use smallvec::SmallVec;

use super::walls;
use crate::engine::state::{Piece, PieceId};
use crate::engine::{Position, SideId};
use crate::hex::Hex;

/// The pieces of a side's enemy that stand next to a hex, with nothing solid between.
pub fn enemies_beside(position: Position<'_>, side: SideId, hex: Hex) -> impl Iterator<Item = PieceId> {
    let beside = hex.neighbours().into_iter().flat_map(move |next| position.state.forces.at(next));
    beside.filter(move |&id| {
        position.piece(id).side != side && walls::touch(position, hex, position.piece(id).hex()).is_some()
    })
}

/// It is on the board for all to see, but cannot be caught.
pub fn is_hidden(position: Position, id: PieceId) -> bool {
    position.kind(id).hides && position.scenario.terrain(position.piece(id).hex()).conceals
}

/// The ground round a piece that its enemies cannot enter.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub keeper: PieceId,
    pub side: SideId,
    pub centre: Hex,
    pub radius: u8,
}

impl Ring {
    pub fn contains(self, hex: Hex) -> bool {
        self.centre.distance(hex) <= self.radius.into()
    }
}

pub fn rings(position: Position) -> SmallVec<[Ring; 2]> {
    let ring = |(keeper, piece): (PieceId, &Piece)| {
        Some(Ring { keeper, side: piece.side, centre: piece.hex(), radius: position.kind(keeper).ring? })
    };
    position.state.forces.iter().filter_map(ring).collect()
}
