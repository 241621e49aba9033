//! Computer players, and the judgement that the screen borrows from them. They see only a [`View`].

mod advice;
pub mod chance;
mod fact;
mod greedy;
mod phase;
mod plan;
pub mod policy;
mod recruit;
mod regular;
mod scheme;
mod solo;
mod standing_orders;
mod veteran;
mod ways;
mod weights;

pub use advice::{Advice, percent};
pub use phase::{Phase, is_follow_up};
pub use plan::{Intention, counsel, is_asked, plan, proposed};
pub use regular::{Evaluator, Mission, Task, plans_whole_turns};
pub use scheme::{Scheme, Style};
use serde::{Deserialize, Serialize};
pub use standing_orders::{AidOrder, StandingOrder, Waiver, only_answer};
use veteran::Veteran;

use crate::engine::{Action, Dice, Scenario, View, WingId};

/// The share of a piece's worth that goes with its last hit. The rest is spread over its strength.
const LAST_HIT: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Any legal action, each as likely as the next.
    Random,
    /// The most orders, the nearest enemy and the best shot, with no thought for what follows.
    Greedy,
    /// A beginner, with a beginner's faults.
    Recruit,
    /// The plan that looks best.
    Regular,
    /// Searches for the turn that leaves it the best chance of winning.
    Veteran,
    /// The procedure that a rule set has for one of its sides.
    Solo,
}

impl Level {
    pub const ALL: [Self; 6] =
        [Self::Solo, Self::Regular, Self::Veteran, Self::Recruit, Self::Greedy, Self::Random];

    pub fn suits(self, scenario: &Scenario, wing: WingId) -> bool {
        self != Self::Solo || scenario.rules.sides[scenario.side_of(wing)].solo
    }

    /// For a wing of another side or battle. `regular` and a solo procedure stand in for each other.
    pub fn fitted_to(self, scenario: &Scenario, wing: WingId) -> Self {
        match self {
            Self::Solo | Self::Regular if Self::Solo.suits(scenario, wing) => Self::Solo,
            Self::Solo => Self::Regular,
            other => other,
        }
    }

    pub const fn id(self) -> &'static str {
        ["random", "greedy", "recruit", "regular", "veteran", "solo"][self as usize]
    }

    /// As a player that has not seen the game before.
    #[cfg(test)]
    pub fn choose(self, view: View, dice: &mut Dice) -> Option<Action> {
        Player::default().choose(self, view, dice)
    }
}

/// What a computer remembers from one decision to the next: what it means to do with the turn.
#[derive(Clone, Debug, Default)]
pub struct Player {
    scheme: Scheme,
    /// The round and the turn that the scheme is for.
    turn: Option<(u32, WingId)>,
    veteran: Veteran,
}

impl Player {
    /// Whether its next choice may take long enough to be noticed.
    pub fn must_think(&self, level: Level, view: View) -> bool {
        level == Level::Veteran && self.veteran.must_think(view)
    }

    /// `dice` are the player's own, never the game's. `None` if it is not this side's to act.
    pub fn choose(&mut self, level: Level, view: View, dice: &mut Dice) -> Option<Action> {
        let (actions, turn) = (view.actions(), Some((view.round(), view.turn())));
        match level {
            Level::Random => actions.get(dice.below(actions.len())).copied(),
            Level::Greedy => greedy::choose(view),
            Level::Recruit => recruit::choose(view),
            Level::Solo => solo::choose(view, dice),
            Level::Regular => {
                if std::mem::replace(&mut self.turn, turn) != turn {
                    self.scheme = Scheme::default();
                }
                self.scheme.choose(view)
            }
            Level::Veteran => self.veteran.choose(view, dice),
        }
    }
}

#[cfg(test)]
mod tests;
