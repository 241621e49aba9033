//! The steps that rule sets and cards are made of.
//!
//! A [`Step`] is what a file lists, with its numbers. Performing it may raise a [`Decision`], which
//! waits on the agenda until a wing answers. Each file holds one mechanic: its step and its decisions.

mod again;
mod arrive;
mod battle;
mod build;
mod demolish;
mod draw;
mod movement;
mod order;
mod play_card;
mod rally;
mod repeat;
mod retreat;
mod snipe;
mod split;
mod victory;
mod withdraw;

pub use battle::roll_attack;
use enum_dispatch::enum_dispatch;
use serde::Deserialize;

use self::again::Again;
use self::arrive::{Mustering, Placing, Reinforce, Revive};
use self::battle::{Battle, Battling};
use self::build::{Build, Building, PickingBuilder};
use self::demolish::Demolish;
use self::draw::{Draw, ForgoDraw};
use self::movement::{Move, Moving};
use self::order::{ChoosingSection, Order, Ordering};
use self::play_card::{Answering, Choosing, PlayCard, Playing};
use self::rally::{Rally, Rallying};
use self::repeat::{Repeat, Repeating};
use self::retreat::{Converting, Retreating};
use self::snipe::Snipe;
use self::split::{Aiming, Sharing};
use self::victory::Victory;
use self::withdraw::{Withdraw, Withdrawing};
use super::prose::Reader;
use super::state::PieceId;
use super::{Action, Play, Position, Preview, Refusal, WingId};

#[enum_dispatch]
pub trait Perform {
    fn perform(&self, play: &mut Play);

    /// What it does, in a sentence or two. Card texts and the rules reference are made of these.
    fn describe(&self, reader: Reader) -> String;

    /// Whether an alternative that holds this effect may be chosen now.
    fn is_offered(&self, _position: Position) -> bool {
        true
    }
}

/// The variant's name, in kebab case, is the step's name in a file.
#[enum_dispatch(Perform)]
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    PlayCard,
    Order,
    Move,
    Battle,
    Again,
    Draw,
    ForgoDraw,
    Victory,
    Build,
    Demolish,
    Snipe,
    Revive,
    Rally,
    Repeat,
    Reinforce,
    Withdraw,
}

impl Step {
    /// Whether a card may have it as an effect. The others would break the turn that it is played in.
    pub fn suits_a_card(&self) -> bool {
        !matches!(self, Self::PlayCard(_) | Self::Draw(_) | Self::Again(_) | Self::Victory(_))
    }
}

#[enum_dispatch]
pub trait Decide {
    fn prompt(&self, position: Position) -> String;

    /// Lists the legal actions. With none, or only `Done`, the decision is dropped unasked.
    fn actions(&self, position: Position, actions: &mut Vec<Action>);

    /// Carries out a listed action other than `Done`, which just ends the decision. The decision is
    /// off the agenda by now, and asks itself again if there is more to decide.
    fn apply(self, play: &mut Play, action: Action);

    fn decider(&self, position: Position) -> WingId {
        position.wing()
    }

    /// The piece that it is about.
    fn subject(&self) -> Option<PieceId> {
        None
    }

    fn needs_cards(&self) -> bool {
        false
    }

    /// Wipes out whatever the enemy of its decider may not know.
    fn forget_secrets(&mut self) {}

    /// Words for a listed action, where this decision knows better than the general ones.
    fn caption(&self, _position: Position, _action: Action) -> Option<String> {
        None
    }

    fn preview(&self, _position: Position, _action: Action) -> Option<Preview> {
        None
    }

    /// The particular reason why an action is not listed.
    fn why_not(&self, _position: Position, _action: Action) -> Option<Refusal> {
        None
    }
}

#[enum_dispatch(Decide)]
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Playing,
    Answering,
    Choosing,
    Repeating,
    ChoosingSection,
    Ordering,
    Moving,
    Battling,
    Aiming,
    Sharing,
    Converting,
    Retreating,
    PickingBuilder,
    Building,
    Demolish,
    Snipe,
    Rallying,
    Mustering,
    Placing,
    Withdraw,
    Withdrawing,
}
