//! What the enemy could do next, hex by hex.

use crate::engine::core::{PieceId, Position, Scenario, SideId, State};
use crate::hex::{Hex, HexMap};

/// What the figure for a hex counts is for each sort to say.
pub fn against(scenario: &Scenario, mut state: State, side: Option<SideId>) -> HexMap<u8> {
    state.forces.stand_down();
    let enemies: Vec<PieceId> =
        state.forces.iter().filter(|(_, piece)| Some(piece.side) != side).map(|(id, _)| id).collect();
    let mut threats = HexMap::filled(scenario.board.grid, 0);
    for id in enemies {
        scenario.sort().add_threat(scenario, &mut state, id, &mut threats);
    }
    threats
}

/// Whether a piece that can fire has a hex in range and sight.
pub fn covers(position: Position, id: PieceId, hex: Hex) -> bool {
    let (piece, weapon) =
        (position.piece(id), position.kind(id).weapon.map(|weapon| &position.scenario.rules.weapons[weapon]));
    weapon.is_some_and(|weapon| weapon.range.is_none_or(|range| piece.hex().distance(hex) <= range.into()))
        && position.blocker(piece.hex(), hex).is_none()
}

/// A side's enemies that could fire. Those of a stack that are alike see alike, so one stands for them.
pub fn able_to_fire(position: Position<'_>, side: SideId) -> impl Iterator<Item = PieceId> {
    let mut last = None;
    let able = position.state.forces.iter().filter(move |&(id, piece)| {
        piece.side != side
            && piece.is_loaded()
            && position.kind(id).weapon.is_some()
            && last.replace((piece.hex(), piece.kind)) != Some((piece.hex(), piece.kind))
    });
    able.map(|(id, _)| id)
}

pub fn is_under_fire(position: Position, side: SideId, hex: Hex) -> bool {
    able_to_fire(position, side).any(|id| covers(position, id, hex))
}
