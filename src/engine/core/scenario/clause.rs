//! A state of affairs that a step waits for.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{GradeId, IdSet, KindId, Position, Scenario, TrackId, words};

/// It holds when everything that it names does.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Clause {
    /// These tracks are at 0.
    #[serde(default)]
    empty: Vec<TrackId>,
    /// These tracks are at least this high.
    #[serde(default)]
    reached: IndexMap<TrackId, u16>,
    /// No piece of these kinds is on the board.
    #[serde(default)]
    gone: IdSet<KindId>,
    /// This is the last turn of this round of the stage, or later.
    pub after_round: Option<u32>,
    /// If the game ends on this clause, whoever is still on the board scores as if he had reached his haven.
    #[serde(default)]
    pub survivors_score: bool,
    /// If the game ends on this clause, this is its grade, whatever the score.
    pub grade: Option<GradeId>,
}

impl Clause {
    /// How high it asks a track to be.
    pub fn least_of(&self, track: TrackId) -> Option<u16> {
        self.reached.get(&track).copied()
    }

    pub fn holds(&self, position: Position) -> bool {
        let state = position.state;
        self.empty.iter().all(|&track| state.tracks[track] == 0)
            && self.reached.iter().all(|(&track, &least)| state.tracks[track] >= least)
            && state.forces.iter().all(|(_, piece)| !self.gone.contains(piece.kind))
            && self.after_round.is_none_or(|last| {
                state.turn.successor(position.scenario).round.saturating_sub(state.turn.stage_began) >= last
            })
    }

    /// "this, or that".
    pub fn describe_any(clauses: &[Self], scenario: &Scenario) -> String {
        clauses.iter().map(|clause| clause.describe(scenario)).collect::<Vec<_>>().join("; or when ")
    }

    pub fn describe(&self, scenario: &Scenario) -> String {
        let rules = &scenario.rules;
        let levels = self
            .empty
            .iter()
            .map(|&track| (track, 0))
            .chain(self.reached.iter().map(|(&track, &least)| (track, least)));
        let tracks = levels.map(|(track, level)| format!("\"{}\" is {level}", rules.tracks[track].name));
        let kinds = words::list(self.gone.iter().map(|kind| rules.units[kind].name.clone()), "or");
        let gone = (!kinds.is_empty()).then(|| format!("no {kinds} is on the board"));
        let text = words::list(
            tracks.chain(gone).chain(self.after_round.map(|last| {
                format!("round {last}{} is over", if rules.stages.len() > 1 { " of this stage" } else { "" })
            })),
            "and",
        );
        if self.survivors_score { text + ", and then every survivor scores" } else { text }
    }
}
