//! Where an ordered piece can go, and what going there does to its battle.

use super::stacking::has_room;
use crate::engine::Position;
use crate::engine::scenario::Entering;
use crate::engine::state::{NoBattle, PieceId, State};
use crate::hex::{Entry, Hex, Reach};

pub fn reach(position: Position, id: PieceId, allowance: u8) -> Reach {
    let Position { scenario, state } = position;
    let piece = position.piece(id);
    Reach::new(scenario.board.grid, piece.hex(), allowance, |hex| {
        let entering = scenario.terrain(hex).entering;
        let stops = entering != Entering::Free || !state.forces.is_vacant(hex);
        (entering != Entering::Impassable && has_room(&state.forces, piece, hex))
            .then_some(Entry { cost: 1, stops })
    })
}

/// The leader who goes with a unit on a move of this length.
pub fn follower(position: Position, unit: PieceId, length: u8) -> Option<PieceId> {
    position.state.forces.leader_of(unit).filter(|&id| {
        let (leader, kind) = (position.piece(id), position.kind(id));
        let has_own_order = leader.orders.is_some_and(|orders| orders.by_himself);
        !leader.moved && !has_own_order && length <= kind.moves.max(kind.march)
    })
}

/// Whether a move may end in a hex that is within reach: a leader cannot be brought to another.
pub fn can_end(position: Position, id: PieceId, to: Hex, length: u8) -> bool {
    position.state.forces.is_vacant(to) || follower(position, id, length).is_none()
}

/// What a move would cost a piece that may go `moves` and still battle.
pub fn bars_battle(position: Position, moves: u8, to: Hex, length: u8) -> Option<NoBattle> {
    if length > moves {
        Some(NoBattle::Marched)
    } else {
        (position.scenario.terrain(to).entering == Entering::StopWithoutBattle)
            .then_some(NoBattle::EnteredTerrain)
    }
}

/// The state as it would be after a move, for looking ahead.
pub fn supposing(position: Position, id: PieceId, to: Hex, length: u8) -> State {
    let mut state = position.state.clone();
    for traveller in std::iter::once(id).chain(follower(position, id, length)) {
        state.forces.relocate(traveller, to);
    }
    state
}
