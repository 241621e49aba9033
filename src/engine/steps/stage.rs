//! Going on to the next stage of a game, and re-forming for it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Sequel;
use crate::engine::prose::{self, Reader};
use crate::engine::state::PieceId;
use crate::engine::{Event, Id, IdSet, KindId, Play, StageId, ZoneId};

/// The last thing in each turn of any stage but the last.
#[derive(Clone, Debug, PartialEq)]
pub struct NextStage;

impl Sequel for NextStage {
    fn run(self, play: &mut Play) {
        let stage = StageId::from_index(play.state.turn.stage.index() + 1);
        let next = &play.scenario.rules.stages[stage];
        if next.begins.iter().any(|clause| clause.holds(play.position())) {
            play.state.turn.next_stage = Some(stage);
            play.report(Event::Stage { stage });
            next.reforms.iter().for_each(|reform| reform.carry_out(play));
        }
    }
}

/// Pieces of some kinds become another kind, or with none named leave the game.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Reform {
    /// The kinds that change.
    units: IdSet<KindId>,
    /// What they become.
    into: Option<KindId>,
    /// One figure of each becomes this.
    key: Option<KindId>,
    /// They first gather into the one that is farthest from this zone.
    gather_away_from: Option<ZoneId>,
}

impl Reform {
    pub(in crate::engine) fn carry_out(&self, play: &mut Play) {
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

    pub fn describe(&self, reader: Reader) -> String {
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
