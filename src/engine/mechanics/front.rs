//! A body of attackers at a walled post: what it faces, the frontage that it takes, and whom it touches.

use smallvec::{SmallVec, smallvec};

use super::movement;
use super::walls::{self, Touch};
use crate::engine::scenario::{Role, Storey};
use crate::engine::state::{PieceId, Stance};
use crate::engine::{Event, Play, Position};
use crate::hex::Hex;

/// Whether a unit could stand in a hex.
pub fn is_free(position: Position, id: PieceId, hex: Hex) -> bool {
    position.scenario.admits(position.piece(id).kind, hex)
        && position.scenario.storey(hex) == Storey::Ground
        && position.state.forces.holder_of(hex).is_none_or(|holder| holder == id)
}

/// The hexes of the post that lie behind a wall or a building's side, seen from this one.
pub fn behind_walls(position: Position<'_>, hex: Hex) -> impl Iterator<Item = Hex> {
    let is_behind =
        move |&next: &Hex| position.scenario.is_inside(next) && walls::barrier(position, hex, next).is_some();
    hex.neighbours().into_iter().filter(is_behind)
}

/// The second hex of a free stretch of wall that begins at this one.
pub fn flank(position: Position, id: PieceId, hex: Hex) -> Option<Hex> {
    let is_at_wall = |hex| behind_walls(position, hex).next().is_some() && is_free(position, id, hex);
    let from = position.piece(id).hex();
    let along = hex
        .neighbours()
        .into_iter()
        .filter(|&next| is_at_wall(next) && walls::barrier(position, hex, next).is_none());
    is_at_wall(hex).then(|| along.min_by_key(|next| next.squared_distance(from)))?
}

/// The hexes of the post that lie ahead of a unit: within 45 degrees of the nearest, with none of the rest before them.
pub fn ahead(position: Position, id: PieceId) -> Vec<Hex> {
    let (scenario, from) = (position.scenario, position.piece(id).hex());
    let post =
        scenario.rules.zones_that_are(Role::Area).flat_map(|area| &scenario.board.zones[area]).copied();
    let least = post.clone().map(|hex| hex.squared_distance(from)).min();
    // Between two that are equally near, it faces squarely.
    let facing = post
        .clone()
        .filter(|hex| Some(hex.squared_distance(from)) == least)
        .fold(from, |sum, hex| sum + (hex - from));
    let is_open = |hex| {
        scenario.board.lines.between(from, hex).blocker(|between| scenario.is_inside(between)).is_none()
    };
    post.filter(|&hex| from.has_in_arc(facing, hex) && is_open(hex)).collect()
}

/// The hexes where the enemy stands within a piece's reach, and what lies between.
pub fn touched(position: Position, id: PieceId) -> SmallVec<[(Hex, Touch); 6]> {
    let piece = position.piece(id);
    let has_enemy = |hex| position.state.forces.at(hex).any(|other| position.piece(other).side != piece.side);
    // A unit that has found no frontage is queuing, and not at the wall.
    let has_closed = !matches!(piece.party.stance, Some(Stance::Lying | Stance::Charging));
    let mut touched = SmallVec::new();
    touched.extend(has_enemy(piece.hex()).then_some((piece.hex(), Touch::Open)));
    for from in piece.hexes() {
        for hex in from.neighbours().into_iter().filter(|&hex| has_enemy(hex)) {
            let touch = walls::touch(position, from, hex).filter(|&touch| has_closed || touch == Touch::Open);
            touched.extend(touch.map(|touch| (hex, touch)).filter(|found| !touched.contains(found)));
        }
    }
    touched
}

pub fn is_in_contact(position: Position, id: PieceId) -> bool {
    matches!(position.piece(id).party.stance, Some(Stance::AtWall | Stance::Over))
        || !touched(position, id).is_empty()
}

/// Whether a unit gives no target.
pub fn lies_low(position: Position, id: PieceId) -> bool {
    position.piece(id).party.stance == Some(Stance::Lying) && !is_in_contact(position, id)
}

/// How many of its figures are in the fight.
pub fn rank(position: Position, id: PieceId) -> u8 {
    position.kind(id).front_rank.unwrap_or(0).min(position.piece(id).strength)
}

/// A unit routs to where it began, or as near as there is room, and lies down.
pub fn flee(play: &mut Play, id: PieceId) {
    let (position, piece) = (play.position(), &play.state.forces[id]);
    let (scenario, home) = (position.scenario, piece.party.home.unwrap_or(piece.hex()));
    let is_clear = |&hex: &Hex| {
        is_free(position, id, hex) && !scenario.is_inside(hex) && behind_walls(position, hex).next().is_none()
    };
    let nearest =
        || scenario.board.grid.hexes().filter(is_clear).min_by_key(|hex| hex.squared_distance(home));
    let to = Some(home).filter(is_clear).or_else(nearest).filter(|&to| to != piece.hex());
    let (event, left) = (Event::Break { piece: piece.badge(), hex: piece.hex() }, piece.hexes());
    play.state.turn.routed.extend(left);
    play.report(event);
    play.set_stance(id, Stance::Lying, None);
    // It has had its charge for this turn.
    play.state.forces[id].moved = true;
    if let Some(to) = to {
        movement::travel(play, id, None, smallvec![to], Event::Retreat);
    }
}
