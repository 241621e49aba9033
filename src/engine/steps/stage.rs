//! The passing of time: counting turns, going on to the next stage, and re-forming for it.

use serde::Deserialize;

use super::Perform;
use super::clause::Clause;
use crate::engine::prose::{self, Reader};
use crate::engine::state::PieceId;
use crate::engine::{Event, Id, IdSet, KindId, Play, StageId, TrackId, ZoneId};

#[derive(Debug, Deserialize)]
pub struct Count {
    track: TrackId,
    /// It goes up by one, if any of these holds.
    #[serde(default)]
    when: Vec<Clause>,
    /// It is set to the figures of these kinds that are on the board.
    #[serde(default)]
    units: IdSet<KindId>,
}

impl Perform for Count {
    fn perform(&self, play: &mut Play) {
        let position = play.position();
        let change = if self.units.is_empty() {
            self.when.iter().any(|clause| clause.holds(position)).into()
        } else {
            let counted = position.state.forces.iter().filter(|(_, piece)| self.units.contains(piece.kind));
            counted.map(|(_, piece)| i32::from(piece.strength)).sum::<i32>()
                - i32::from(position.state.tracks[self.track])
        };
        if change != 0 {
            play.count(self.track, change);
        }
    }

    fn describe(&self, reader: Reader) -> String {
        let rules = &reader.scenario.rules;
        let track = &rules.tracks[self.track].name;
        if self.units.is_empty() {
            format!("Add 1 to \"{track}\" when {}.", Clause::describe_any(&self.when, reader.scenario))
        } else {
            format!(
                "\"{track}\" counts the {} on the board.",
                prose::list(self.units.iter().map(|kind| rules.units[kind].plural()), "and")
            )
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct NextStage {
    when: Vec<Clause>,
}

impl Perform for NextStage {
    /// The turn ends there and then, with the new stage's opening steps.
    fn perform(&self, play: &mut Play) {
        let (stages, stage) =
            (&play.scenario.rules.stages, StageId::from_index(play.state.turn.stage.index() + 1));
        if stage.index() < stages.len() && self.when.iter().any(|clause| clause.holds(play.position())) {
            play.state.turn.next_stage = Some(stage);
            play.report(Event::Stage { stage });
            play.state.agenda.clear();
            play.schedule(&stages[stage].opening);
        }
    }

    fn describe(&self, reader: Reader) -> String {
        format!("The next stage begins when {}.", Clause::describe_any(&self.when, reader.scenario))
    }
}

/// Pieces of some kinds become another kind, or with none named leave the game.
#[derive(Debug, Deserialize)]
pub struct Reform {
    units: IdSet<KindId>,
    into: Option<KindId>,
    /// One figure of each becomes this.
    key: Option<KindId>,
    /// They first gather into the one that is farthest from this zone.
    gather_away_from: Option<ZoneId>,
}

impl Perform for Reform {
    fn perform(&self, play: &mut Play) {
        let pieces = play.state.forces.iter().filter(|(_, piece)| self.units.contains(piece.kind));
        let mut pieces: Vec<PieceId> = pieces.map(|(id, _)| id).collect();
        if let Some(zone) = self.gather_away_from {
            pieces.sort_by_key(|&id| {
                std::cmp::Reverse(play.scenario.board.distance_to(zone, play.state.forces[id].hex()))
            });
        }
        for (place, &id) in pieces.iter().enumerate() {
            if place > 0
                && self.gather_away_from.is_some()
                && self.into.is_some()
                && play.absorb(pieces[0], id)
            {
                continue;
            }
            let piece = &mut play.state.forces[id];
            let (was, hex) = (piece.badge(), piece.hex());
            match self.into {
                Some(kind) => {
                    (piece.kind, piece.party.key) = (kind, self.key.or(piece.party.key));
                    piece.strength = piece.strength.min(play.scenario.rules.units[kind].strength);
                }
                None => play.state.forces.remove(id),
            }
            play.report(Event::Reform { piece: was, hex, into: self.into });
        }
        for id in pieces {
            let piece = &mut play.state.forces[id];
            piece.party.mustered = piece.strength;
        }
    }

    fn describe(&self, reader: Reader) -> String {
        let rules = &reader.scenario.rules;
        let who =
            prose::capital(&prose::list(self.units.iter().map(|kind| rules.units[kind].plural()), "and"));
        let gather = self
            .gather_away_from
            .map(|zone| format!(", gathered at the one farthest from {}", rules.zones[zone].name));
        match self.into {
            Some(kind) => format!("{who}: now {}{}.", rules.units[kind].plural(), gather.unwrap_or_default()),
            None => format!("{who}: out of the game."),
        }
    }
}
