//! What is still to happen in a turn: steps, the decisions that they raise, and what follows those.

use enum_dispatch::enum_dispatch;

use super::SideId;
use super::{Action, PieceId, Play, Position, Purpose, Refusal, StepId, TextContext, WingId};
use crate::engine::lists::{Decision, Pending, Preview};

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Step(StepId),
    /// One wing's part of a step, where wings share a turn.
    Part(StepId, WingId),
    Decision(Decision),
    /// The rest of a step, which needs no decision but must wait for one.
    Pending(Pending),
}

/// What a file lists, with its numbers.
#[enum_dispatch]
pub trait Perform {
    fn perform(&self, play: &mut Play);

    /// What it does, in a sentence or two. Card texts and the rules reference are made of these.
    fn describe(&self, context: TextContext) -> String;

    /// Whether an alternative that holds this effect may be chosen now.
    fn is_offered(&self, _position: Position) -> bool {
        true
    }

    /// The pieces that it could act on now. `None` if it is not about pieces.
    fn subjects(&self, _position: Position) -> Option<Vec<PieceId>> {
        None
    }

    /// Whether a party that is given the initiative could do anything in this step.
    fn has_use_for(&self, _position: Position, _piece: PieceId) -> bool {
        false
    }

    /// Whether it has pieces of a side still to bring on.
    fn brings_on(&self, _position: Position, _side: SideId) -> bool {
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

/// The rest of a step, which waits on the agenda behind a decision.
#[enum_dispatch]
pub trait Sequel {
    fn run(self, play: &mut Play);
}

/// A question that waits on the agenda until a wing answers it.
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

    /// Whether it is asked even if `Done` is the only answer, because skipping it would give away a hand.
    fn is_always_asked(&self) -> bool {
        false
    }

    /// The piece that it is about.
    fn subject(&self) -> Option<PieceId> {
        None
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

    /// Of each of some actions, where much of the work is the same for them all.
    fn previews(&self, position: Position, actions: &[Action]) -> Vec<Option<Preview>> {
        actions.iter().map(|&action| self.preview(position, action)).collect()
    }

    /// The particular reason why an action is not listed.
    fn why_not(&self, _position: Position, _action: Action) -> Option<Refusal> {
        None
    }
}

/// What a decision is about, for screens and computer players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// Which card to play, or to offer an ally.
    Card,
    /// Whether to accept an ally's offer.
    Swap,
    /// Which of a card's alternatives, or which section.
    CardUse,
    /// Whether to play a card in answer to an attack.
    Reaction,
    /// Which to keep, of the cards that have been looked at.
    Draw,
    Orders,
    /// Which piece moves next, and where to.
    Moves,
    /// Where one piece goes, or is put.
    Destination,
    /// What a stack of a brigade does.
    Manoeuvre,
    /// Who attacks whom.
    Attacks,
    /// How many hits to take as retreats.
    HitsTurned,
    Retreat,
    /// How much a brigadier adds to a roll.
    Aid,
    MeleeCard,
    /// Anything else: a piece, a number or an entry of a list.
    Choice,
}

impl Asked {
    /// Whether whoever answers has to see their cards.
    pub const fn needs_cards(self) -> bool {
        matches!(self, Self::Card | Self::Swap | Self::Reaction | Self::Draw | Self::MeleeCard)
    }
}
