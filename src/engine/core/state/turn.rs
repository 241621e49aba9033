//! One wing's turn. Nothing here outlasts it.

use smallvec::SmallVec;

use crate::engine::core::{CardId, Need, Pips, PlayedCard, Purpose, Scenario, StageId, StepId, WingId};
use crate::engine::lists::SortTurn;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub stage: StageId,
    /// The round that the stage began with.
    pub stage_began: u32,
    /// From 1. In a round each wing has a turn.
    pub round: u32,
    pub wing: WingId,
    /// Another wing, while the cards have given it the initiative within this turn.
    pub acting: WingId,
    /// The step that was last begun.
    pub step: StepId,
    pub card: Option<CardId>,
    /// It has put something in force.
    pub card_lasts: bool,
    /// The enemy's card that this turn's card repeats.
    pub repeating: Option<PlayedCard>,
    /// The steps that the card has called for a second time.
    pub again: SmallVec<[StepId; 4]>,
    pub forgoes_draw: bool,
    /// How many cards the draw is chosen from, if it is chosen.
    pub looks_at: u8,
    /// Dice that have been thrown for later steps, and not yet used.
    pub thrown: Vec<(Purpose, Pips)>,
    pub goes_again: bool,
    pub next_stage: Option<StageId>,
    /// The latest test that a leader could have aided.
    pub rolled: Rolled,
    pub own: SortTurn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rolled {
    pub total: u16,
    /// All its modifiers.
    pub by: i8,
}

impl Rolled {
    pub fn meets(self, need: Need) -> bool {
        need.eased(self.by).is_met(self.total)
    }
}

impl Turn {
    /// The first turn of a stage.
    pub fn opening(scenario: &Scenario, stage: StageId, round: u32) -> Self {
        Self { stage, stage_began: round, ..Self::default() }
            .given_to(round, takers(scenario, stage).next().unwrap_or_default())
    }

    /// A fresh turn in the same stage.
    pub fn given_to(&self, round: u32, wing: WingId) -> Self {
        Self {
            stage: self.stage,
            stage_began: self.stage_began,
            round,
            wing,
            acting: wing,
            ..Self::default()
        }
    }

    pub fn successor(&self, scenario: &Scenario) -> Self {
        let (takers, next_round) = (|| takers(scenario, self.stage), self.round.saturating_add(1));
        match (self.next_stage, takers().find(|&wing| wing > self.wing)) {
            (Some(stage), _) => Self::opening(scenario, stage, next_round),
            _ if self.goes_again => self.given_to(self.round, self.wing),
            (_, Some(wing)) => self.given_to(self.round, wing),
            (_, None) => self.given_to(next_round, takers().next().unwrap_or_default()),
        }
    }

    pub fn thrown(&self, purpose: Purpose) -> Option<&[u8]> {
        self.thrown.iter().find(|(thrown, _)| *thrown == purpose).map(|(_, dice)| &dice[..])
    }

    pub fn spend(&mut self, purpose: Purpose) -> Option<Pips> {
        let place = self.thrown.iter().position(|(thrown, _)| *thrown == purpose)?;
        Some(self.thrown.remove(place).1)
    }
}

/// The wings that have a turn in a stage. A turn that wings share goes by the first of them.
fn takers(scenario: &Scenario, stage: StageId) -> impl Iterator<Item = WingId> {
    let sequence = &scenario.rules.stages[stage].sequence;
    scenario.board.wings.indices().filter(move |&wing| {
        let side = scenario.side_of(wing);
        !sequence[side].is_empty()
            && (!scenario.rules.wings_share_turn || scenario.wings_of(side).next() == Some(wing))
    })
}
