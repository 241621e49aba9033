//! Computer players, and the judgement that the screen borrows from them. They see only a [`View`].

mod plan;
mod regular;
mod standing;

pub use plan::{Intention, plan};
pub use regular::Judge;
use serde::{Deserialize, Serialize};
pub use standing::StandingOrder;

use crate::engine::{Action, Dice, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Any legal action, each as likely as the next.
    Random,
    /// The action that looks best, with no search.
    Regular,
}

impl Level {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Random];

    pub const fn id(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Regular => "regular",
        }
    }

    /// `dice` are the player's own, never the game's. `None` if it is not this side's to act.
    pub fn choose(self, view: View, dice: &mut Dice) -> Option<Action> {
        let actions = view.actions();
        match self {
            Self::Random => actions.get(dice.below(actions.len())).copied(),
            Self::Regular => Judge::new(view).best().map(|(action, _)| action),
        }
    }
}

#[cfg(test)]
mod tests;
