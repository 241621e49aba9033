//! One wing's turn. Nothing here outlasts it.

use smallvec::SmallVec;

use super::{Echo, PieceId};
use crate::engine::event::Purpose;
use crate::engine::mechanics::throw::Pips;
use crate::engine::scenario::Need;
use crate::engine::{BandId, BrigadeId, CardId, Scenario, StageId, StepId, WingId, ZoneId};
use crate::hex::Hex;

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
    /// The enemy's card that this turn's card repeats.
    pub repeating: Option<Echo>,
    /// The steps that the card has called for a second time.
    pub again: SmallVec<[StepId; 4]>,
    pub forgoes_draw: bool,
    /// Dice that have been thrown for later steps, and not yet used.
    pub thrown: Vec<(Purpose, Pips)>,
    pub goes_again: bool,
    pub next_stage: Option<StageId>,
    /// Where units have routed from in this phase.
    pub routed: Vec<Hex>,
    /// For the length of one duel, the piece that has the advantage of surprise.
    pub surprising: Option<PieceId>,
    /// The line that each man who has left one was on.
    pub thinned: Vec<ZoneId>,
    /// The two hexes that each door broken in this turn stood between.
    pub breached: Vec<[Hex; 2]>,
    /// The latest test that a brigadier could have aided.
    pub rolled: Rolled,
    /// Each brigade that has acted: the band that it was then in, and its one roll if it has made it.
    pub entries: Vec<(Option<BrigadeId>, BandId, Option<Rolled>)>,
    pub melee: Option<Melee>,
    /// The wing of each melee's winner, until it has been followed up.
    pub victors: Vec<WingId>,
    pub exploited: Vec<Option<BrigadeId>>,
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

/// A melee of cards that is under way. Each pair is the attacker's, then the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Melee {
    pub leads: [PieceId; 2],
    pub rounds_won: [u8; 2],
    pub has_broken: [bool; 2],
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
