//! What a player can see of a siege.

use super::state::Siege;
use super::{front, post};
use crate::engine::core::{Piece, SideId};
use crate::engine::core::{PieceId, Task, View};
use crate::engine::lists::{Harass, Step};
use crate::hex::Hex;

impl<'a> View<'a> {
    pub fn siege(self) -> &'a Siege {
        &self.position().state.own.siege
    }

    /// The chance that a piece is pinned, if so many more men fire at it. `None` if this fire cannot pin it.
    pub fn pinning(self, id: PieceId, men: u8) -> Option<f64> {
        let mut agenda = self.position().state.agenda.iter().rev();
        let next = agenda.find_map(|task| if let Task::Step(step) = task { Some(*step) } else { None })?;
        let Step::Harass(Harass::Snipers(snipers)) = &self.scenario().steps[next] else { return None };
        snipers.pinning(self.piece(id), men)
    }

    /// How many of a side's men could fire on a hex.
    pub fn rifles_on(self, hex: Hex, side: SideId) -> u16 {
        let position = self.position();
        let bears = |&(id, piece): &(PieceId, &Piece)| {
            piece.is_loaded()
                && position.kind(id).weapon.is_some()
                && post::bears(position, piece.hex(), hex).is_ok()
                && position.blocker(piece.hex(), hex).is_none()
        };
        self.forces().of(side).filter(bears).map(|(_, piece)| u16::from(piece.strength)).sum()
    }

    /// How many more figures a hex will take.
    pub fn room(self, hex: Hex) -> u8 {
        post::room(self.position(), hex)
    }

    /// The hexes of the post that a unit faces.
    pub fn ahead(self, id: PieceId) -> Vec<Hex> {
        front::ahead(self.position(), id)
    }
}
