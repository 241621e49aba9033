//! What the enemy could do next, hex by hex.

use super::{attack, front, movement, shot, sight};
use crate::engine::state::{PieceId, State};
use crate::engine::{Position, Scenario, SideId, steps};
use crate::hex::{Hex, HexMap};

/// Where units fight, the most dice that one enemy could roll at each hex on an ordinary order.
/// Where figures do, how many could come next to it on an average move. Where brigades do, how many units could fire on it.
pub fn against(scenario: &Scenario, mut state: State, side: Option<SideId>) -> HexMap<u8> {
    state.forces.stand_down();
    let enemies: Vec<PieceId> =
        state.forces.iter().filter(|(_, piece)| Some(piece.side) != side).map(|(id, _)| id).collect();
    let mut threats = HexMap::filled(scenario.board.grid, 0);
    for id in enemies {
        if scenario.rules.units[state.forces[id].kind].front_rank.is_some() {
            add_front_rank(Position { scenario, state: &state }, id, &mut threats);
        } else if scenario.rules.has_brigades() {
            add_unit(Position { scenario, state: &state }, id, &mut threats);
        } else if scenario.rules.has_figures() {
            state.forces[id].charging = true;
            add_figures(Position { scenario, state: &state }, id, &mut threats);
        } else {
            add_dice(Position { scenario, state: &state }, id, &mut threats);
        }
    }
    threats
}

fn add_dice(position: Position, id: PieceId, threats: &mut HexMap<u8>) {
    let (piece, moves) = (position.piece(id), position.kind(id).moves);
    let ends = movement::ends(position, id, piece.strength, &movement::reach(position, id, moves));
    let stands =
        ends.into_iter().filter(|&(to, length)| movement::bars_battle(position, moves, to, length).is_none());
    for (stand, length) in stands.chain([(piece.hex(), 0)]) {
        let state = &movement::supposing(position, id, stand, length);
        for hex in position.scenario.board.grid.hexes() {
            if let Ok((pool, _)) = attack::dice_against(Position { state, ..position }, id, hex) {
                threats[hex] = pool.dice().max(threats[hex]);
            }
        }
    }
}

fn add_figures(position: Position, id: PieceId, threats: &mut HexMap<u8>) {
    let (piece, stride) = (position.piece(id), steps::stride(position, id));
    let reach = movement::reach(position, id, stride);
    let stands = reach.iter().map(|(hex, _)| hex).chain((stride > 0).then_some(piece.hex()));
    let mut beside: Vec<Hex> =
        stands.flat_map(Hex::neighbours).filter(|&hex| position.scenario.board.grid.contains(hex)).collect();
    beside.sort_unstable();
    beside.dedup();
    for hex in beside {
        threats[hex] = threats[hex].saturating_add(piece.strength);
    }
}

/// A unit at a wall threatens what it touches, and any other what lies ahead of it.
fn add_front_rank(position: Position, id: PieceId, threats: &mut HexMap<u8>) {
    let piece = position.piece(id);
    let hexes = if front::is_in_contact(position, id) || position.scenario.is_inside(piece.hex()) {
        let mut beside: Vec<Hex> =
            piece.hexes().flat_map(Hex::neighbours).filter(|&hex| position.scenario.is_inside(hex)).collect();
        beside.sort_unstable();
        beside.dedup();
        beside
    } else {
        front::ahead(position, id)
    };
    let share = front::rank(position, id).div_ceil(hexes.len().clamp(1, u8::MAX.into()) as u8);
    for hex in hexes {
        threats[hex] = threats[hex].saturating_add(share);
    }
}

fn add_unit(position: Position, id: PieceId, threats: &mut HexMap<u8>) {
    let hexes = position.scenario.board.grid.hexes().take(
        if shot::is_loaded(position.piece(id)) && position.kind(id).weapon.is_some() {
            usize::MAX
        } else {
            0
        },
    );
    for hex in hexes.filter(|&hex| covers(position, id, hex)) {
        threats[hex] = threats[hex].saturating_add(1);
    }
}

/// Whether a piece, as it stands, has a hex in range and sight.
fn covers(position: Position, id: PieceId, hex: Hex) -> bool {
    let (piece, weapon) =
        (position.piece(id), position.kind(id).weapon.map(|weapon| &position.scenario.rules.weapons[weapon]));
    weapon.is_some_and(|weapon| weapon.range.is_none_or(|range| piece.hex().distance(hex) <= range.into()))
        && shot::is_loaded(piece)
        && sight::blocker(position, piece.hex(), hex).is_none()
}

pub fn is_under_fire(position: Position, side: SideId, hex: Hex) -> bool {
    position.state.forces.iter().any(|(id, piece)| piece.side != side && covers(position, id, hex))
}
