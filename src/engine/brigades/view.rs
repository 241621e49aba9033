//! What a player can see of brigades.

use super::bands::Bands;
use super::melee;
use super::state::Melee;
use crate::engine::core::{BandId, PieceId, SideId, View};
use crate::hex::{Hex, HexMap};

impl View<'_> {
    /// The melee of cards that is under way.
    pub fn melee(self) -> Option<Melee> {
        self.position().state.turn.brigades().melee
    }

    /// The cards that a unit and then its enemy would hold, were it to attack a hex from where it stands.
    pub fn hands(self, id: PieceId, at: Hex) -> Option<[u8; 2]> {
        melee::foresee(self.position(), &[id], self.piece(id).hex(), at)
    }

    /// The band that each hex lies in, for a side.
    pub fn bands(self, side: SideId) -> HexMap<BandId> {
        Bands::of(self.position(), side).everywhere()
    }
}
