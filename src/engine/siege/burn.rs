//! A burning building: putting it out, or losing it.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::smallvec;

use super::post;
use super::state::{Blaze, Ruin};
use crate::engine::core::{Figures, Need, Play, Purpose, Role, Roll, Storey, words};
use crate::engine::figures::casualties;
use crate::engine::lists::Event;
use crate::engine::shared::movement;
use crate::engine::shared::throw::Throw;
use crate::hex::Hex;

/// A fire in a building.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Burn {
    roll: Roll,
    /// To put it out.
    needs: Need,
    from_the_roof: Need,
    /// In turns after the one that it was lit in. With none, it is never lost.
    roof_lost_after: Option<u8>,
    /// As that, for the whole building.
    gutted_after: Option<u8>,
}

pub fn report(play: &mut Play, now: Blaze) {
    let was = play.state.own.siege.blaze(now.building);
    play.state.own.siege.set_blaze(now);
    play.report(Event::Blaze { now, was });
}

impl Burn {
    pub fn go_on(&self, play: &mut Play) {
        let scenario = play.scenario;
        for building in scenario.rules.zones_that_are(Role::Building) {
            let (blaze, roof) = (play.state.own.siege.blaze(building), scenario.roof_of(building));
            let Some(turns) = blaze.burning else { continue };
            let is_manned = roof.is_some_and(|roof| play.position().men_at(roof, play.position().side()) > 0);
            let throw = Throw::new(play, Purpose::Dousing, self.roll).needing(if is_manned {
                self.from_the_roof
            } else {
                self.needs
            });
            let is_past = |limit: Option<u8>| limit.is_some_and(|limit| turns >= limit);
            if (Throw { to: roof, ..throw }).report(play).passes() {
                report(play, Blaze { burning: None, ..blaze });
            } else if is_past(self.gutted_after) {
                report(play, Blaze { building, burning: None, ruin: Ruin::Gutted });
                for id in play
                    .position()
                    .pieces_that(|_, piece| scenario.board.zones_at[piece.hex()].contains(building))
                {
                    casualties::destroy(play, id, Purpose::Kindling);
                }
            } else {
                let ruin = if is_past(self.roof_lost_after) { Ruin::Roofless } else { blaze.ruin };
                report(play, Blaze { building, burning: Some(turns.saturating_add(1)), ruin });
                roof.into_iter().filter(|_| ruin == Ruin::Roofless).for_each(|roof| jump(play, roof));
            }
        }
    }

    pub fn describe(&self) -> String {
        let after = |what: &str, turns: Option<u8>| {
            turns
                .map(|turns| format!(" If it still burns {} later, {what}.", words::count(turns, "turn")))
                .unwrap_or_default()
        };
        format!(
            "A fire is put out on {} on {}, or {} if men are on the roof.{}{}",
            self.needs,
            self.roll,
            self.from_the_roof,
            after("the roof is lost", self.roof_lost_after),
            after("so is the building, with all in it", self.gutted_after)
        )
    }
}

/// Whoever is on a falling roof gets down to the nearest places in the yard, or dies if there is none.
fn jump(play: &mut Play, roof: Hex) {
    while let Some(&id) = play.position().pieces_that(|_, piece| piece.hex() == roof).first() {
        let (position, scenario) = (play.position(), play.scenario);
        let is_open = |&hex: &Hex| {
            scenario.is_inside(hex)
                && scenario.storey(hex) == Storey::Ground
                && position
                    .state
                    .forces
                    .holder_of(hex)
                    .is_none_or(|holder| position.piece(holder).side == position.piece(id).side)
                && (post::takes(position, id, hex)
                    || (post::room(position, hex) > 0 && !position.state.forces.is_full()))
        };
        match scenario.board.grid.hexes().filter(is_open).min_by_key(|hex| hex.squared_distance(roof)) {
            Some(to) if post::takes(position, id, to) => {
                movement::travel(play, id, None, smallvec![to], Event::Retreat)
            }
            Some(to) => {
                let plain = post::room(position, to).min(position.piece(id).figures().plain);
                let part = play.state.forces.detach(id, Figures { plain, key: false });
                movement::travel(play, part, None, smallvec![to], Event::Retreat)
            }
            None => casualties::destroy(play, id, Purpose::Kindling),
        }
    }
}
