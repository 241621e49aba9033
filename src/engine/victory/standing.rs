//! How near each side is to winning. Screens, `show` and the computer all read this.

use super::ending::Victory;
use crate::engine::core::Turn;
use crate::engine::core::{
    By, ObjectiveId, Position, Rules, Scenario, SideId, StageId, TrackId, View, ZoneId,
};
use crate::engine::lists::Event;
use crate::engine::lists::Step;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub flags: By<SideId, Flags>,
    /// Where the game is judged by a track.
    pub score: Option<Score>,
    /// The round after which the game ends, if there is one.
    pub last_round: Option<u32>,
    /// Who was last in each zone that is worth something.
    pub holders: Vec<(ZoneId, SideId)>,
    /// Who holds each of the board's objectives.
    pub held: By<ObjectiveId, Option<SideId>>,
}

/// One side's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags {
    pub lost: u16,
    /// With none, it fights to the last piece.
    pub limit: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub track: TrackId,
    pub value: u16,
    /// The side that a high score favours, and the least that wins for it.
    pub goal: Option<(SideId, u16)>,
}

impl Standing {
    pub fn of(Position { scenario, state }: Position) -> Self {
        let flags =
            |side| Flags { lost: state.flags_lost[side], limit: scenario.board.armies[side].defeated_at };
        let score = |track| Score { track, value: state.tracks[track], goal: scenario.rules.winning_score() };
        Self {
            flags: By::each(&scenario.rules.sides, flags),
            score: scenario.score_track().map(score),
            last_round: last_round(scenario, &state.turn),
            holders: state.holders.clone(),
            held: state.held.clone(),
        }
    }

    /// The side that has lost fewer flags, if either has.
    pub fn leader(&self) -> Option<SideId> {
        let (side, fewest) = self.flags.iter().min_by_key(|(_, flags)| flags.lost)?;
        self.flags.iter().any(|(_, flags)| flags.lost > fewest.lost).then_some(side)
    }

    /// Who would win, were the last round to end now.
    pub fn winner_on_time(&self, scenario: &Scenario) -> Option<SideId> {
        if let Some(limit) = scenario.board.limit {
            return limit.winner.or(self.leader());
        }
        let Score { value, goal, .. } = self.score.filter(|_| self.last_round.is_some())?;
        goal.map(|(side, least)| if value >= least { side } else { scenario.rules.enemy_of(side) })
    }

    /// Keeps it up to date from the events alone, as a screen does while it plays them out.
    pub fn follow(&mut self, event: &Event) {
        match (event, &mut self.score) {
            (&Event::Flag { side, lost }, _) => self.flags[side].lost = lost,
            (&Event::Track { track, value }, Some(score)) if score.track == track => score.value = value,
            (&Event::Objective { objective, side }, _) => self.held[objective] = side,
            (&Event::Seize { zone, side }, _) => {
                self.holders.retain(|&(held, _)| held != zone);
                self.holders.push((zone, side));
            }
            _ => {}
        }
    }

    /// As the battle begins. It needs no cards to be dealt, so it serves for a board that is unfinished.
    pub fn at_start(scenario: &Scenario) -> Self {
        let rules = &scenario.rules;
        Self {
            flags: By::each(&rules.sides, |side| Flags {
                lost: 0,
                limit: scenario.board.armies[side].defeated_at,
            }),
            score: scenario.score_track().map(|track| Score {
                track,
                value: rules.tracks[track].start,
                goal: rules.winning_score(),
            }),
            last_round: last_round(scenario, &Turn::opening(scenario, StageId::default(), 1)),
            holders: rules.zones.iter().filter_map(|(id, zone)| Some((id, zone.held_by?))).collect(),
            held: By::each(&scenario.board.objectives, |_| None),
        }
    }
}

impl View<'_> {
    pub fn standing(self) -> Standing {
        Standing::of(self.position())
    }
}

impl Scenario {
    pub(super) fn victories(&self) -> impl Iterator<Item = &Victory> {
        self.steps
            .entries()
            .filter_map(|step| if let Step::Victory(victory) = step { Some(victory) } else { None })
    }

    pub(super) fn score_track(&self) -> Option<TrackId> {
        self.victories().find_map(|victory| victory.score)
    }
}

impl Rules {
    pub fn winning_score(&self) -> Option<(SideId, u16)> {
        let side = self.grades.entries().max_by_key(|grade| grade.from)?.winner?;
        Some((
            side,
            self.grades
                .entries()
                .filter(|grade| grade.winner == Some(side))
                .filter_map(|grade| grade.from)
                .min()?,
        ))
    }
}

/// Rounds are counted from the start of the stage.
fn last_round(scenario: &Scenario, turn: &Turn) -> Option<u32> {
    let limits = scenario.rules.stages[turn.stage].steps().filter_map(|step| {
        if let Step::Victory(victory) = &scenario.steps[step] { victory.last_round() } else { None }
    });
    let of_rules = limits.map(|rounds| turn.stage_began.saturating_add(rounds).saturating_sub(1));
    of_rules.chain(scenario.board.limit.map(|limit| limit.rounds.get())).min()
}
