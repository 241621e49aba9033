//! Who is next to whom, and who can fight whom.

use smallvec::SmallVec;

use super::stacking::is_clear_of_enemies;
use super::walls::Touch;
use crate::engine::core::{IdSet, KindId, PieceId, Position, SideId, Stance};
use crate::hex::Hex;

/// The pieces of a side's enemy that stand next to a hex, with nothing solid between.
pub fn enemies_beside(position: Position<'_>, side: SideId, hex: Hex) -> impl Iterator<Item = PieceId> {
    let forces = &position.state.forces;
    let beside =
        hex.neighbours().into_iter().filter(|&next| !forces.is_vacant(next)).flat_map(|next| forces.at(next));
    beside.filter(move |&id| {
        position.piece(id).side != side && position.touch(hex, position.piece(id).hex()).is_some()
    })
}

/// The ground round a piece that its enemies cannot enter.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub keeper: PieceId,
    pub side: SideId,
    pub centre: Hex,
    pub radius: u8,
    /// The kinds that join its keeper on entering it.
    pub takes_in: IdSet<KindId>,
}

pub type Rings = SmallVec<[Ring; 2]>;

impl Ring {
    pub fn contains(self, hex: Hex) -> bool {
        self.centre.distance(hex) <= self.radius.into()
    }
}

/// The hexes where the enemy stands within a piece's reach, and what lies between.
pub fn touched(position: Position, id: PieceId) -> SmallVec<[(Hex, Touch); 6]> {
    let piece = position.piece(id);
    let forces = &position.state.forces;
    let has_enemy = |hex| !is_clear_of_enemies(forces, piece.side, hex);
    // A unit that has found no frontage is queuing, and not at the wall.
    let has_closed = !matches!(piece.party.stance, Some(Stance::Lying | Stance::Charging));
    let mut touched = SmallVec::new();
    touched.extend(has_enemy(piece.hex()).then_some((piece.hex(), Touch::Open)));
    for from in piece.hexes() {
        for hex in from.neighbours().into_iter().filter(|&hex| has_enemy(hex)) {
            let touch = position.touch(from, hex).filter(|&touch| has_closed || touch == Touch::Open);
            touched.extend(touch.map(|touch| (hex, touch)).filter(|found| !touched.contains(found)));
        }
    }
    touched
}

pub fn is_in_contact(position: Position, id: PieceId) -> bool {
    matches!(position.piece(id).party.stance, Some(Stance::AtWall | Stance::Over))
        || !touched(position, id).is_empty()
}

/// Whether a unit gives no target. Inside the walls there is nowhere to hide.
pub fn lies_low(position: Position, id: PieceId) -> bool {
    let piece = position.piece(id);
    piece.party.stance == Some(Stance::Lying)
        && !position.scenario.is_inside(piece.hex())
        && !is_in_contact(position, id)
}

impl<'a> Position<'a> {
    pub fn is_hidden(self, id: PieceId) -> bool {
        self.scenario.sort().is_hidden(self, id)
    }

    /// The parties in a hex that can fight.
    pub fn fit_at(self, hex: Hex) -> impl Iterator<Item = PieceId> + use<'a> {
        self.state.forces.at(hex).filter(move |&id| self.scenario.sort().is_fit(self.kind(id)))
    }

    /// How many of a side's figures in a hex can fight.
    pub fn men_at(self, hex: Hex, side: SideId) -> u8 {
        let own = self.fit_at(hex).map(|id| self.piece(id)).filter(|piece| piece.side == side);
        own.fold(0, |men, piece| men.saturating_add(piece.strength))
    }
}
