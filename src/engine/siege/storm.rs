//! Each unit that is up against a building tries a door, the roof and a fire.

use schemars::JsonSchema;
use serde::Deserialize;

use super::state::{Blaze, Ruin};
use super::{burn, front, post};
use crate::engine::core::Storey;
use crate::engine::core::scenario::number;
use crate::engine::core::scenario::number::within;
use crate::engine::core::{
    Badge, Barrier, KindId, Need, Perform, Piece, PieceId, Play, Purpose, Role, Roll, Stance, Test,
    TextContext, ZoneId,
};
use crate::engine::core::{Position, SideId};
use crate::engine::lists::Event;
use crate::engine::shared::chances;
use crate::engine::shared::throw::{self, Throw};
use crate::engine::shared::walls::Touch;
use crate::hex::Hex;

/// Units at a building try a door, the roof and a fire.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Storm {
    door: Door,
    roof: Roof,
    fire: Test,
}

/// Battering at a door.
#[derive(Debug, Deserialize, JsonSchema)]
struct Door {
    damage: Roll,
    /// Taken off, if a fit man is behind it.
    braced: Roll,
    /// Once it is open and nobody fit is behind it, so many go in each turn, as climbers do.
    #[serde(default, deserialize_with = "number::dice")]
    admits: u8,
}

/// Climbing to a roof.
#[derive(Debug, Deserialize, JsonSchema)]
struct Roof {
    /// One die for so many of the front rank.
    #[serde(deserialize_with = "within::<1, 99, _>")]
    figures: u8,
    test: Test,
    /// What is needed instead if nobody is on it.
    if_empty: Need,
    /// The kind that a man becomes when he gets up.
    climber: KindId,
    /// From an empty roof he breaks through into a room, if anybody is in one.
    #[serde(default)]
    drops_in: bool,
}

/// The rooms of a building that a side has anybody in.
fn occupied(position: Position<'_>, building: ZoneId, side: SideId) -> impl Iterator<Item = Hex> {
    let rooms = position.scenario.board.zones[building]
        .iter()
        .copied()
        .filter(move |&hex| position.scenario.storey(hex) == Storey::Room);
    rooms.filter(move |&room| position.state.forces.at(room).any(|id| position.piece(id).side == side))
}

impl Storm {
    /// It goes on with whichever door is nearest to giving way.
    fn batter(&self, play: &mut Play, id: PieceId) {
        let (position, piece) = (play.position(), &play.state.forces[id]);
        let sides = piece.hexes().flat_map(|hex| hex.neighbours().map(|room| (hex, room)));
        let doors = sides.filter_map(|(hex, room)| Some((position.state.works.between(hex, room)?, room)));
        let doors = doors.filter(|&(work, room)| {
            position.feature(work).barrier == Some(Barrier::Door) && !post::is_ruined(position, room)
        });
        let Some((door, room)) = doors.min_by_key(|(door, _)| std::cmp::Reverse(door.damage)) else { return };
        let holder = position.fit_at(room).find(|&other| position.piece(other).side != piece.side);
        let blows = Throw::by(play, id, Purpose::Battering, self.door.damage).at(room).report(play).total();
        let braced = holder.map_or(0, |holder| {
            Throw::by(play, holder, Purpose::Bracing, self.door.braced).report(play).total()
        });
        if post::damage(play, door, blows.saturating_sub(braced)) {
            play.state.turn.siege_mut().breached.push([door.hex, door.beyond()]);
        }
    }

    /// Men go in by one open doorway, of a building that still has somebody in it.
    fn break_in(&self, play: &mut Play, id: PieceId, building: ZoneId) {
        let (position, piece) = (play.position(), &play.state.forces[id]);
        let (rooms, enemy) = (&play.scenario.board.zones[building], play.scenario.rules.enemy_of(piece.side));

        let is_open = |&(from, room): &(Hex, Hex)| {
            rooms.contains(&room)
                && position.touch(from, room) == Some(Touch::Gap)
                && position.state.forces.is_vacant(room)
                && !post::is_ruined(position, room)
        };
        let doorway = piece.hexes().flat_map(|hex| hex.neighbours().map(|room| (hex, room))).find(is_open);
        if let Some((_, room)) = doorway.filter(|_| occupied(position, building, enemy).next().is_some()) {
            (0..self.door.admits).for_each(|_| self.send_one(play, id, room, false));
        }
    }

    /// One man leaves his unit, unless he is its last. `has_moved` is whether that is all his move.
    fn send_one(&self, play: &mut Play, id: PieceId, to: Hex, has_moved: bool) {
        let piece = &mut play.state.forces[id];
        if piece.strength > 1 {
            piece.strength -= 1;
            let event =
                Event::Climb { piece: piece.badge(), hex: piece.hex(), roof: to, left: piece.strength };
            let mut climber = Piece::new(play.scenario, Badge::new(self.roof.climber, piece.wing), to, 1);
            climber.moved = has_moved;
            play.report(event);
            play.arrive(climber);
        }
    }

    fn climb(&self, play: &mut Play, id: PieceId, building: ZoneId, roof: Hex) {
        let (position, piece) = (play.position(), &play.state.forces[id]);
        let enemy = play.scenario.rules.enemy_of(piece.side);
        let is_held = position.men_at(roof, enemy) > 0;
        let room = occupied(position, building, enemy)
            .min_by_key(|&room| position.men_at(room, enemy))
            .filter(|_| self.roof.drops_in && !is_held);
        let test = Test {
            needs: if is_held { self.roof.test.needs } else { self.roof.if_empty },
            ..self.roof.test.clone()
        };
        let dice = front::rank(position, id) / self.roof.figures;
        for _ in 0..throw::hits(play, id, Some(roof), Purpose::Climbing, &test, dice) {
            self.send_one(play, id, room.unwrap_or(roof), is_held || room.is_some());
        }
    }

    fn kindle(&self, play: &mut Play, id: PieceId, building: ZoneId) {
        let was = play.state.own.siege.blaze(building);
        if was.burning.is_none()
            && was.ruin != Ruin::Gutted
            && throw::passes(play, id, Purpose::Kindling, &self.fire)
        {
            burn::report(play, Blaze { burning: Some(0), ..was });
        }
    }
}

impl Perform for Storm {
    fn perform(&self, play: &mut Play) {
        let scenario = play.scenario;
        for id in play
            .position()
            .pieces_that(|_, piece| matches!(piece.party.stance, Some(Stance::AtWall | Stance::Over)))
        {
            let mut beside = play.state.forces[id].hexes().flat_map(Hex::neighbours);
            let Some(building) = beside.find_map(|hex| scenario.zone_at(hex, Role::Building)) else {
                continue;
            };
            self.break_in(play, id, building);
            self.batter(play, id);
            if let Some(roof) =
                scenario.roof_of(building).filter(|&roof| !post::is_ruined(play.position(), roof))
            {
                self.climb(play, id, building, roof);
            }
            self.kindle(play, id, building);
        }
    }

    fn describe(&self, context: TextContext) -> String {
        let Self { door, roof, fire } = self;
        let drop =
            if roof.drops_in { " From an empty one he drops into a room where anybody is." } else { "" };
        let entry = if door.admits > 0 {
            format!(" If a broken door is unguarded, {} go in, to hunt through the building.", door.admits)
        } else {
            String::new()
        };
        format!(
            "A unit at a building does {} damage to one door, less {} if a fit man is behind it.{entry} For each \
             {} of its front rank, one climbs to the roof on {}, or {} if it is empty.{drop} It starts a fire on \
             {}.",
            door.damage,
            door.braced,
            roof.figures,
            chances::test(context.scenario, &roof.test),
            roof.if_empty,
            chances::test(context.scenario, fire)
        )
    }
}
