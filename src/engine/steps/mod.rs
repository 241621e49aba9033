//! The steps that rule sets and cards are made of.
//!
//! A [`Step`] is what a file lists, with its numbers. Performing it may raise a [`Decision`], which
//! waits on the agenda until a wing answers. Each file holds one mechanic: its step and its decisions.

mod again;
mod arrive;
mod battle;
mod brigade;
mod build;
mod by_cards;
mod charge;
mod clause;
mod count;
mod dash;
mod demolish;
mod draw;
mod enter;
mod escape;
mod fight;
mod going;
mod harass;
mod hunt;
mod march;

mod movement;
mod order;
mod play_card;
mod rally;
mod repeat;
mod retreat;
mod ring;
mod siege;
mod snipe;
mod split;
mod stage;
mod test;
mod throw;
mod victory;

mod withdraw;

use enum_dispatch::enum_dispatch;
use schemars::JsonSchema;
use serde::Deserialize;

use self::again::Again;
use self::arrive::{Mustering, Placing, Reinforce, Revive};
use self::battle::Battle;
use self::brigade::{
    Aiding, Approach, CardMelee, Committing, Directing, Exploitation, Exposure, Leading, Manoeuvring,
    Obeying, Round,
};
use self::build::{Build, Building, PickingBuilder};
use self::by_cards::{Activation, ByCards};
use self::charge::Charge;
pub use self::clause::Clause;
use self::count::Count;
use self::dash::{Dash, Dashing};
use self::demolish::Demolish;
use self::draw::{Draw, ForgoDraw};
use self::enter::Enter;
use self::escape::Emerging;
use self::fight::Fight;
use self::going::Going;
pub use self::going::best_dice;
use self::harass::Harass;
use self::hunt::{Chase, Fleeing, Hunt};
use self::march::{March, Marching};
use self::movement::{Dividing, Move, Moving};
use self::order::{ChoosingSection, Order, Ordering};
use self::play_card::{Answering, Choosing, PlayCard, Playing};
use self::rally::{Rally, Rallying};
use self::repeat::{Repeat, Repeating};
use self::retreat::{Converting, Retreating};
use self::ring::KeepRings;
use self::siege::{Assault, Clash, Closing, Detailing, Labour, Posting, Redeploy, Regroup, Sending, Storm};
use self::snipe::Snipe;
use self::split::{Aiming, Sharing};
pub use self::stage::{NextStage, Reform};
use self::test::Test;
use self::test::Verdict;
use self::throw::Throw;
use self::victory::Victory;

use self::withdraw::{Withdraw, Withdrawing};
use super::event::Purpose;
use super::mechanics::attack::Attack;
use super::prose::Reader;
use super::scenario::{Roll, Rules};
use super::state::{PieceId, Task};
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

    /// Whether a party that is given the initiative could do anything in this step.
    fn has_use_for(&self, _position: Position, _piece: PieceId) -> bool {
        false
    }

    /// Whether each wing takes it for itself, where wings share a turn.
    fn is_by_wing(&self) -> bool {
        false
    }

    /// Whether it begins a phase, in which casualties and routs are counted afresh.
    fn opens_phase(&self) -> bool {
        false
    }

    /// The die that it uses, which an earlier step must have thrown.
    fn die(&self) -> Option<Purpose> {
        None
    }
}

/// The variant's name, in kebab case, is the step's name in a file.
#[enum_dispatch(Perform)]
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    PlayCard,
    Draw,
    Order,
    Move,
    March,
    Enter,
    Battle,
    Harass,
    Fight,
    Test,
    Again,
    Count,
    Victory,
    // A chase.
    Throw,
    Dash,
    Hunt,
    ByCards,
    Charge,
    // A siege.
    Redeploy,
    Assault,
    Storm,
    Labour,
    Clash,
    // Brigades.
    Approach,
    CardMelee,
    // The effects of cards.
    ForgoDraw,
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
    /// No card may have these as effects. They would break the turn that it is played in.
    pub const OF_THE_TURN: [&str; 6] = ["play-card", "draw", "again", "count", "victory", "by-cards"];

    /// The key that a rule set must have for it to mean anything, if this one lacks it.
    pub fn lacks(&self, rules: &Rules) -> Option<&'static str> {
        match self {
            Self::Approach(_) | Self::CardMelee(_) => (!rules.has_brigades()).then_some("units_per_hex"),
            Self::Harass(_) if rules.has_brigades() => None,
            Self::Enter(_)
            | Self::Fight(_)
            | Self::Hunt(_)
            | Self::Charge(_)
            | Self::Redeploy(_)
            | Self::Assault(_)
            | Self::Harass(_)
            | Self::Storm(_)
            | Self::Labour(_)
            | Self::Clash(_) => (!rules.has_figures()).then_some("figures_per_hex"),
            _ => None,
        }
    }

    /// Whether it would give another turn on all but one in a hundred rolls of the dice that the steps before it throw.
    pub fn always_goes_again<'a>(&self, mut earlier: impl Iterator<Item = &'a Self>) -> bool {
        let Self::Again(Again { needs: Some(needs) }) = self else { return false };
        let is_certain = |roll: &Roll| roll.chance(|total| !needs.is_met(total)) < 0.01;
        earlier.any(
            |step| matches!(step, Self::Throw(throw) if throw.dice.get(&Purpose::Go).is_some_and(is_certain)),
        )
    }

    /// The die that it uses, if none of the steps before it throws that die.
    pub fn lacks_die<'a>(&self, mut earlier: impl Iterator<Item = &'a Self>) -> Option<Purpose> {
        self.die().filter(|die| {
            !earlier.any(|step| matches!(step, Self::Throw(throw) if throw.dice.contains_key(die)))
        })
    }
}

/// How far a piece goes on an ordinary move, or on average where it moves by dice.
pub fn stride(position: Position, id: PieceId) -> u8 {
    let Position { scenario, state } = position;
    let (stage, kind) = (&scenario.rules.stages[state.turn.stage], position.kind(id));
    let steps = stage.steps().filter(|step| stage.is_shared() || stage.sequence[kind.side].contains(step));
    let by_step = |step| match &scenario.steps[step] {
        Step::Throw(throw) => {
            Some(dash::allowance(position, id, throw.dice.get(&Purpose::Movement)?.mean().ceil() as u16))
        }
        Step::ByCards(ByCards { step }) if let Step::March(march) = &scenario.steps[*step] => {
            Some(march.stride(position, id))
        }
        Step::March(march) => Some(march.stride(position, id)),
        _ => None,
    };
    steps.filter_map(by_step).fold(kind.moves.max(kind.march), u8::max)
}

/// The chance that a piece breaks in this phase, with each number of further casualties up to `most`.
pub fn breaking(position: Position, id: PieceId, most: u8) -> Option<Vec<f64>> {
    position
        .scenario
        .steps
        .entries()
        .find_map(|step| if let Step::Test(test) = step { test.breaking(position, id, most) } else { None })
}

/// The chance that a piece is pinned, if so many more men fire at it. `None` if this fire cannot pin it.
pub fn pinning(position: Position, id: PieceId, men: u8) -> Option<f64> {
    let next = position
        .state
        .agenda
        .iter()
        .rev()
        .find_map(|task| if let Task::Step(step) = task { Some(*step) } else { None })?;
    let Step::Harass(harass) = &position.scenario.steps[next] else { return None };
    harass.pinning(position.piece(id), men)
}

/// The chance that a unit passes a test of its morale, unaided, with so many more markers.
pub fn morale(position: Position, id: PieceId, markers: u8) -> Option<f64> {
    position
        .scenario
        .steps
        .entries()
        .find_map(|step| if let Step::Test(test) = step { test.morale(position, id, markers) } else { None })
}

#[enum_dispatch]
pub trait Sequel {
    fn run(self, play: &mut Play);
}

#[enum_dispatch(Sequel)]
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    Attack,
    Chase,
    Activation,
    Regroup,
    Verdict,
    Obeying,
    Exploitation,
    Round,
    KeepRings,
    NextStage,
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

    /// Wipes out whatever it holds of the cards of any wing whose hand is not known.
    fn forget_secrets(&mut self, _is_known: &dyn Fn(WingId) -> bool) {}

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
    Battle,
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
    Dividing,
    Going,
    Fight,
    Emerging,
    Dashing,
    Hunt,
    Fleeing,
    Activation,
    Marching,
    Posting,
    Detailing,
    Sending,
    Assault,
    Closing,
    Aiding,
    Directing,
    Manoeuvring,
    Exposure,
    CardMelee,
    Leading,
    Committing,
}
