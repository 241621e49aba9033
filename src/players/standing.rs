//! A player's standing answer to "how many hits will you take as retreats?"

use serde::{Deserialize, Serialize};

use crate::engine::{Action, Preview, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StandingOrder {
    #[default]
    Ask,
    FewestLosses,
    /// Give as little ground as will keep the unit alive.
    OnlyToSurvive,
}

impl StandingOrder {
    pub const fn next(self) -> Self {
        match self {
            Self::Ask => Self::FewestLosses,
            Self::FewestLosses => Self::OnlyToSurvive,
            Self::OnlyToSurvive => Self::Ask,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Ask => "as I say each time",
            Self::FewestLosses => "to lose least",
            Self::OnlyToSurvive => "only to survive",
        }
    }

    /// `None` if the player is to be asked, or the question is another one.
    pub fn answer(self, view: View) -> Option<Action> {
        let tolls = view.actions().iter().filter_map(|&action| match action {
            Action::Convert(_) => match view.preview(action)? {
                Preview::Toll(toll) => Some((action, toll)),
                _ => None,
            },
            _ => None,
        });
        // The actions turn ever more hits, and the first of equals is taken.
        let best = match self {
            // If the unit is lost whatever he says, there is nothing to ask.
            Self::Ask => tolls.clone().next().filter(|_| tolls.clone().all(|(_, toll)| toll.destroyed)),
            Self::FewestLosses => tolls.min_by_key(|(_, toll)| toll.losses),
            Self::OnlyToSurvive => tolls.min_by_key(|(_, toll)| toll.destroyed),
        };
        best.map(|(action, _)| action)
    }
}
