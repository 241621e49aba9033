//! Standing orders: answers given once, to questions that would come up again and again.

use serde::{Deserialize, Serialize};

use super::Evaluator;
use crate::engine::Asked;
use crate::engine::{Action, Preview, Purpose, View};

/// The answer to a question whose answers all come to the same thing. A hand of cards is shown even so.
pub fn only_answer(view: View) -> Option<Action> {
    let (&first, rest) = view.actions().split_first().filter(|_| !view.needs_cards())?;
    let is_alike =
        |&other: &Action| matches!(other, Action::Convert(_)) && view.preview(other) == view.preview(first);
    rest.iter().all(is_alike).then_some(first)
}

/// A sort of question in the enemy's turn, which a player may leave unasked for the rest of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiver {
    /// No card is played.
    Reactions,
    /// Hits are turned, and retreats made, as `regular` would.
    Retreats,
}

impl Waiver {
    /// The one that would cover the question now.
    pub fn of(view: View) -> Option<Self> {
        match view.asked()? {
            Asked::Reaction => Some(Self::Reactions),
            Asked::HitsTurned | Asked::Retreat if view.to_act() != Some(view.turn()) => Some(Self::Retreats),
            _ => None,
        }
    }

    pub fn answer(self, view: View) -> Option<Action> {
        match self {
            Self::Reactions => Some(Action::Done),
            Self::Retreats => Evaluator::new(view).best().map(|(action, _)| action),
        }
    }
}

/// A player's standing answer to "how many hits will you take as retreats?"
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

    /// For a player who is not there to be asked. Any order but to ask also covers where a unit retreats to in the enemy's turn.
    pub fn answer_unattended(self, view: View) -> Option<Action> {
        Waiver::of(view).filter(|&waiver| waiver == Waiver::Retreats && self != Self::Ask)?.answer(view)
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
            // If there is at most one way for the unit to live, there is nothing to ask.
            Self::Ask => tolls
                .clone()
                .min_by_key(|(_, toll)| toll.destroyed)
                .filter(|(_, best)| tolls.clone().all(|(_, toll)| toll.destroyed || toll == *best)),
            Self::FewestLosses => tolls.min_by_key(|(_, toll)| toll.losses),
            Self::OnlyToSurvive => tolls.min_by_key(|(_, toll)| toll.destroyed),
        };
        best.map(|(action, _)| action)
    }
}

/// A player's standing answer to "how much aid does the brigadier give?"
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AidOrder {
    /// Ask when the player has just ordered a brigade in. For morale, do as `regular` would.
    #[default]
    AskForOrders,
    AskAlways,
    AsAdvised,
    Never,
}

impl AidOrder {
    pub const fn next(self) -> Self {
        match self {
            Self::AskForOrders => Self::AskAlways,
            Self::AskAlways => Self::AsAdvised,
            Self::AsAdvised => Self::Never,
            Self::Never => Self::AskForOrders,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::AskForOrders => "ask, but not for morale",
            Self::AskAlways => "ask at every roll",
            Self::AsAdvised => "as he thinks best",
            Self::Never => "never",
        }
    }

    /// `None` if the player is to be asked, or the question is another one.
    pub fn answer(self, view: View) -> Option<Action> {
        let none = Some(Action::Aid(0)).filter(|_| view.is_asked(Asked::Aid))?;
        let Preview::Aid { purpose, .. } = view.preview(none)? else { return None };
        match self {
            Self::Never => Some(none),
            Self::AskAlways => None,
            Self::AskForOrders if purpose != Purpose::Morale => None,
            Self::AskForOrders | Self::AsAdvised => Evaluator::new(view).best().map(|(action, _)| action),
        }
    }
}
