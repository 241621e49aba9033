//! Everything about a battle that changes.

mod cards;
mod forces;
mod works;

pub use cards::{Cards, Echo};
pub use forces::{Forces, NoBattle, Orders, Piece, PieceId};
pub use works::{Work, Works};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::mechanics::attack::Attack;
use super::steps::Decision;
use super::{By, CardId, Dice, KindId, Scenario, SideId, StepId, WingId};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub forces: Forces,
    pub works: Works,
    pub cards: Cards,
    pub flags_lost: By<SideId, u16>,
    /// Every piece destroyed so far, and not brought back.
    pub fallen: Vec<Badge>,
    pub turn: Turn,
    /// What is still to happen this turn. The last entry comes next.
    pub agenda: Vec<Task>,
    pub dice: Dice,
    pub outcome: Option<Outcome>,
}

impl State {
    /// The board as set up, with the hands dealt.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut forces = Forces::new(scenario.board.grid);
        for placed in &scenario.board.pieces {
            let badge = Badge { kind: placed.kind, wing: placed.wing };
            forces.add(Piece::new(scenario, badge, placed.hex, scenario.rules.units[placed.kind].strength));
        }
        Self {
            forces,
            works: scenario.board.works.clone(),
            cards: Cards::dealt(scenario, &mut dice),
            flags_lost: By::each(&scenario.rules.sides, |_| 0),
            fallen: Vec::new(),
            turn: Turn::new(1, WingId::default()),
            agenda: Vec::new(),
            dice,
            outcome: None,
        }
    }
}

/// What a piece is and whose it is: enough to name it after it has left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge {
    pub kind: KindId,
    pub wing: WingId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Step(StepId),
    Decision(Decision),
    /// An attack that has been declared and waits to be rolled.
    Attack(Attack),
}

/// One wing's turn. Nothing here outlasts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// From 1. In a round each wing has a turn.
    pub round: u32,
    pub wing: WingId,
    pub card: Option<CardId>,
    /// The enemy's card that this turn's card repeats.
    pub repeating: Option<Echo>,
    /// The steps that the card has called for a second time.
    pub again: SmallVec<[StepId; 4]>,
    pub forgoes_draw: bool,
}

impl Turn {
    pub fn new(round: u32, wing: WingId) -> Self {
        Self { round, wing, card: None, repeating: None, again: SmallVec::new(), forgoes_draw: false }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<SideId>,
    pub by: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Flags,
    Annihilation,
    Resignation,
    Agreement,
    /// Round after round went by with nothing for anyone to decide.
    Stalemate,
}
