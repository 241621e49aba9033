//! Computer players, and the judgement that the screen borrows from them. They see only a [`View`].

mod plan;
mod regular;
mod solo;
mod standing;

pub use plan::{Intention, plan};
pub use regular::Judge;
use serde::{Deserialize, Serialize};
pub use standing::{AidOrder, StandingOrder};

use crate::engine::{Action, Dice, Scenario, View, WingId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Any legal action, each as likely as the next.
    Random,
    /// The action that looks best, with no search.
    Regular,
    /// The procedure that a rule set has for one of its sides.
    Solo,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Solo, Self::Regular, Self::Random];

    pub fn suits(self, scenario: &Scenario, wing: WingId) -> bool {
        self != Self::Solo || scenario.rules.sides[scenario.side_of(wing)].solo
    }

    pub const fn id(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Regular => "regular",
            Self::Solo => "solo",
        }
    }

    /// `dice` are the player's own, never the game's. `None` if it is not this side's to act.
    pub fn choose(self, view: View, dice: &mut Dice) -> Option<Action> {
        let actions = view.actions();
        match self {
            Self::Random => actions.get(dice.below(actions.len())).copied(),
            Self::Regular => Judge::new(view).best().map(|(action, _)| action),
            Self::Solo => solo::choose(view, dice),
        }
    }
}

#[cfg(test)]
mod tests;
