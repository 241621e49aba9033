//! What the rooms, roofs, redoubts and doors of a post do to moving, fighting and firing.

use smallvec::SmallVec;

use super::state::{Redoubt, Ruin};
use crate::engine::core::{KindId, PieceId, Play, Position, Role, Scenario, Storey, Work, Works};
use crate::engine::figures::crowding;
use crate::engine::lists::Event;
use crate::engine::shared::shot::NoShot;
use crate::engine::shared::walls::{self, Touch};
use crate::hex::{Direction, Hex};

/// A roof is reached from the yard.
pub fn opens(position: Position, kind: KindId, from: Hex, to: Hex) -> bool {
    let scenario = position.scenario;
    match [scenario.storey(from), scenario.storey(to)] {
        _ if is_ruined(position, to) => false,
        [Storey::Roof, Storey::Ground] | [Storey::Ground, Storey::Roof] => {
            scenario.is_inside(from)
                && scenario.is_inside(to)
                && !scenario.rules.units[kind].figure().helpless
        }
        [Storey::Roof, _] | [_, Storey::Roof] => false,
        _ => walls::lets_through(position, kind, from, to),
    }
}

/// Nobody reaches a roof, and a door that has only just given way still parts two hexes.
pub fn touch(position: Position, from: Hex, to: Hex) -> Option<Touch> {
    let is_on_roof = [from, to].iter().any(|&hex| position.scenario.storey(hex) == Storey::Roof);
    let is_fresh =
        || position.state.turn.siege().breached.iter().any(|pair| pair.contains(&from) && pair.contains(&to));
    Touch::across(walls::barrier(position, from, to))
        .filter(|&touch| !(is_on_roof || touch == Touch::Gap && is_fresh()))
}

/// Whether fire has taken a roof or a room.
pub fn is_ruined(position: Position, hex: Hex) -> bool {
    let least = match position.scenario.storey(hex) {
        Storey::Ground => return false,
        Storey::Roof => Ruin::Roofless,
        Storey::Room => Ruin::Gutted,
    };
    let building = position.scenario.zone_at(hex, Role::Building);
    building.is_some_and(|building| position.state.own.siege.blaze(building).ruin >= least)
}

pub fn is_redoubt(position: Position, hex: Hex) -> bool {
    position.state.works.of(hex).iter().any(|&wall| position.feature(wall).commands)
}

/// Whether those in a hex fire all round, and over their friends.
pub fn overlooks(position: Position, hex: Hex) -> bool {
    position.scenario.storey(hex) == Storey::Roof || is_redoubt(position, hex)
}

/// Men at a wall or a loophole fire within 45 degrees of the way that it faces. At a wall they can
/// also turn on an enemy who is inside the post, who may be all that those in the yard can see.
pub fn bears(position: Position, from: Hex, to: Hex) -> Result<(), NoShot> {
    let Position { scenario, state } = position;
    let is_room = scenario.storey(from) == Storey::Room;
    if !is_room && scenario.is_inside(to) {
        return Ok(());
    }
    let faces_out = |&&wall: &&Work| {
        position.feature(wall).barrier.is_some() && scenario.storey(wall.beyond()) == Storey::Ground
    };
    let facings: SmallVec<[Direction; 6]> =
        state.works.of(from).iter().filter(faces_out).map(|wall| wall.side).collect();
    // A wall that zigzags along a row of hexes faces squarely north or south.
    let ahead = |side: Direction| {
        let twin = side.mirrored();
        if facings.contains(&twin) && twin != side.opposite() {
            from.step(side).step(twin)
        } else {
            from.step(side)
        }
    };
    let is_in_the_open = !is_room && facings.is_empty();
    let is_walled_in = || scenario.rules.walls_block_fire && scenario.is_inside(from);
    let bears = (is_in_the_open && !is_walled_in())
        || facings.iter().any(|&side| from.has_in_arc(ahead(side), to))
        || overlooks(position, from);
    bears.then_some(()).ok_or(if is_in_the_open { NoShot::BehindWall } else { NoShot::OutOfArc })
}

/// Adds to a work's damage. Returns whether it gave way.
pub fn damage(play: &mut Play, work: Work, points: u16) -> bool {
    let Some(breaks) = play.position().feature(work).breaks else { return false };
    let damage = points.saturating_add(work.damage.into()).min(breaks.at.into()) as u8;
    let was = (damage == breaks.at).then_some(work.kind);
    let work =
        if was.is_some() { Work::new(work.hex, work.side, breaks.into) } else { Work { damage, ..work } };
    play.state.works.build(work);
    play.report(Event::Damage { work, was });
    was.is_some()
}

impl Works {
    /// Walls a redoubt on every side that has no wall yet, once it is finished.
    pub fn raise(&mut self, scenario: &Scenario, redoubt: Redoubt) {
        let site = scenario.rules.zones[redoubt.site].site.filter(|_| redoubt.turns_left == 0);
        if let Some((site, &hex)) = site.zip(scenario.board.zones[redoubt.site].first()) {
            for side in Direction::ALL {
                if self.between(hex, hex.step(side)).is_none() {
                    self.build(Work::new(hex, side, site.feature));
                }
            }
        }
    }
}

/// How many more figures a hex will take. A redoubt has a limit of its own.
pub fn room(position: Position, hex: Hex) -> u8 {
    let Position { scenario, state } = position;
    let redoubt =
        state.own.siege.redoubt.filter(|redoubt| scenario.board.zones_at[hex].contains(redoubt.site));
    let site = redoubt.and_then(|redoubt| scenario.rules.zones[redoubt.site].site);
    crowding::room(position, hex, site.map(|site| site.holds))
}

/// Whether a whole party could stand in a hex, with no enemy or enemy's front there.
pub fn takes(position: Position, id: PieceId, hex: Hex) -> bool {
    let (forces, piece) = (&position.state.forces, position.piece(id));
    forces.holder_of(hex).is_none_or(|holder| forces[holder].side == piece.side)
        && crowding::bulk(position, id, piece.figures(), hex) <= room(position, hex)
}
