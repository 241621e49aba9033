//! Keeping a track up to date: with the turns that pass, the figures that are left, or the ground that is held.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{Clause, IdSet, KindId, Perform, Play, SideId, TextContext, TrackId, words};
use crate::engine::core::{Piece, ZoneId};
use crate::engine::lists::Event;

/// Changes a track.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Count {
    /// The one to change.
    track: TrackId,
    /// It goes up by one, if any of these holds.
    #[serde(default)]
    when: Vec<Clause>,
    /// It is set to the figures of these kinds that are on the board.
    #[serde(default)]
    units: IdSet<KindId>,
    /// Those in this zone are left out, once their enemy has set foot in it.
    unsafe_in: Option<ZoneId>,
    /// It is set to the worth of the zones that this side was last in.
    holdings: Option<SideId>,
}

impl Perform for Count {
    fn perform(&self, play: &mut Play) {
        if self.holdings.is_some() {
            seize(play);
        }
        let position = play.position();
        let change = if let Some(side) = self.holdings {
            let held = position.state.holders.iter().filter(|&&(_, holder)| holder == side);
            held.map(|&(zone, _)| i32::from(position.scenario.rules.zones[zone].worth)).sum::<i32>()
                - i32::from(position.state.tracks[self.track])
        } else if self.units.is_empty() {
            self.when.iter().any(|clause| clause.holds(position)).into()
        } else {
            let is_unsafe = |piece: &Piece| {
                self.unsafe_in.is_some_and(|zone| {
                    position.scenario.board.zones_at[piece.hex()].contains(zone)
                        && position.state.entered[position.scenario.rules.enemy_of(piece.side)].contains(zone)
                })
            };
            let counted = position
                .state
                .forces
                .iter()
                .filter(|(_, piece)| self.units.contains(piece.kind) && !is_unsafe(piece));
            counted.map(|(_, piece)| i32::from(piece.strength)).sum::<i32>()
                - i32::from(position.state.tracks[self.track])
        };
        if change != 0 {
            play.count(self.track, change);
        }
    }

    fn describe(&self, context: TextContext) -> String {
        let rules = &context.scenario.rules;
        let track = &rules.tracks[self.track].name;
        if let Some(side) = self.holdings {
            let zones = rules
                .zones
                .entries()
                .filter(|zone| zone.worth > 0)
                .map(|zone| format!("{} {}", zone.name, zone.worth));
            format!(
                "\"{track}\" counts what the {} side was last in: {}.",
                rules.sides[side].name,
                words::list(zones, "and")
            )
        } else if self.units.is_empty() {
            format!("Add 1 to \"{track}\" when {}.", Clause::describe_any(&self.when, context.scenario))
        } else {
            format!(
                "\"{track}\" counts the {} on the board{}.",
                words::list(self.units.iter().map(|kind| rules.units[kind].plural()), "and"),
                self.unsafe_in
                    .map(|zone| format!(
                        ", but none in {} once the enemy has been inside it",
                        rules.zones[zone].name
                    ))
                    .unwrap_or_default()
            )
        }
    }
}

/// Each zone that is worth something goes to whoever stands in it, if only one side does.
fn seize(play: &mut Play) {
    let scenario = play.scenario;
    for (zone, _) in scenario.rules.zones.iter().filter(|(_, zone)| zone.worth > 0) {
        let mut sides = scenario.board.zones[zone]
            .iter()
            .flat_map(|&hex| play.state.forces.at(hex))
            .map(|id| play.state.forces[id].side);
        let side = sides.next().filter(|&first| sides.all(|other| other == first));
        drop(sides);
        if let Some(side) = side.filter(|&side| !play.state.holders.contains(&(zone, side))) {
            play.state.holders.retain(|&(other, _)| other != zone);
            play.state.holders.push((zone, side));
            play.report(Event::Seize { zone, side });
        }
    }
}
