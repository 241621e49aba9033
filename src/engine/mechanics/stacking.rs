//! Who may share a hex.

use crate::engine::state::{Figures, Forces, Piece, PieceId};
use crate::engine::{KindId, Position, SideId};
use crate::hex::Hex;

/// Where units fight, the only stack is one leader with one friendly unit. Where figures do,
/// friends share a hex up to the rule set's limit.
pub fn has_room(position: Position, piece: &Piece, hex: Hex) -> bool {
    has_room_for(position, piece, piece.strength, hex)
}

/// For just so many of a piece's figures.
pub fn has_room_for(position: Position, piece: &Piece, figures: u8, hex: Hex) -> bool {
    let forces = &position.state.forces;
    is_clear_of_enemies(forces, piece.side, hex)
        && if position.scenario.rules.has_figures() {
            figures <= room(position, hex)
        } else {
            forces.at(hex).all(|other| forces[other].is_leader != piece.is_leader)
        }
}

/// Whether a whole party could stand in a hex, with no enemy or enemy's front there.
pub fn takes(position: Position, id: PieceId, hex: Hex) -> bool {
    let (forces, piece) = (&position.state.forces, position.piece(id));
    forces.holder_of(hex).is_none_or(|holder| forces[holder].side == piece.side)
        && bulk(position, id, piece.figures(), hex) <= room(position, hex)
}

/// How many more figures a hex will take.
pub fn room(position: Position, hex: Hex) -> u8 {
    let Position { scenario, state } = position;
    let redoubt = state.siege.redoubt.filter(|redoubt| scenario.board.zones_at[hex].contains(redoubt.site));
    let site = redoubt.and_then(|redoubt| scenario.rules.zones[redoubt.site].site);
    let limit =
        scenario.terrain(hex).holds.or(site.map(|site| site.holds)).or(scenario.rules.figures_per_hex);
    state.forces.at(hex).fold(limit.unwrap_or(0), |room, id| {
        room.saturating_sub(bulk(position, id, position.piece(id).figures(), hex))
    })
}

/// The room that some of a party would take in a hex.
pub fn bulk(position: Position, id: PieceId, figures: Figures, hex: Hex) -> u8 {
    let (scenario, piece) = (position.scenario, position.piece(id));
    let counts =
        |kind: KindId| !scenario.rules.units[kind].takes_no_room || scenario.terrain(hex).holds.is_some();
    figures.plain * u8::from(counts(piece.kind))
        + u8::from(figures.key && piece.party.key.is_some_and(counts))
}

pub fn is_clear_of_enemies(forces: &Forces, side: SideId, hex: Hex) -> bool {
    forces.at(hex).all(|other| forces[other].side == side)
}
