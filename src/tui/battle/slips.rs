//! Keeping a key that is held, doubled or pressed once too often from costing a player a secret or a turn.

use std::time::Duration;

use super::choices::Choice;
use super::{BattleScreen, Stage};
use crate::engine::Asked;
use crate::engine::{Action, Piece, View, WingId, prose};
use crate::players::plans_whole_turns;
use crate::table::{Command, Table, TableRequest};
use crate::tui::{Input, Motion, Press, Question, Request};

/// How long a hand-over stands before the key that led to it can pass it.
const HAND_OVER_WAIT: Duration = Duration::from_millis(1200);
/// Between the end of a playback and another person's decision, so that a late key to skip it decides nothing.
pub const CHANGE_OF_HANDS: Duration = Duration::from_millis(300);

const TOO_SOON: &str = "That was one press too many. Wait a moment, then press again.";

/// Presses of one key in quick succession, begun at a decision.
#[derive(Clone, Copy)]
pub struct Run {
    input: Input,
    turn: (u32, WingId),
    decider: WingId,
    has_acted: bool,
}

impl BattleScreen {
    /// Called before a key or a click is acted on. A repeat carries on the run that it belongs to, if there is one.
    pub(super) fn note_press(&mut self, press: Press, table: &Table) {
        let view = table.view(None);
        let (input, turn, decider) = (press.input, (view.round(), view.turn()), view.to_act());
        self.run = if press.is_repeat() {
            self.run.filter(|run| run.input.is_same_as(input) && run.turn == turn)
        } else {
            decider
                .filter(|_| {
                    self.is_to_act(table) && (!self.needs_hand_over(table) || self.may_decline(table))
                })
                .map(|decider| Run { input, turn, decider, has_acted: false })
        };
    }

    pub(super) fn pass_hand_over(&mut self, press: Press, table: &Table) {
        if press.is_repeat() || (press.since_same.is_some() && self.hand_over_age < HAND_OVER_WAIT) {
            return self.tell("Let go, and pass the keyboard. Enter will work in a moment.".into());
        }
        self.revealed = table.actor_view().side();
        self.renew_choices(table);
    }

    /// Lets a request through, or holds it back with a notice or a question.
    pub(super) fn vet(&mut self, request: Request, press: Press, table: &Table) -> Option<Request> {
        let is_own = |run: &Run| {
            table
                .view(None)
                .to_act()
                .is_some_and(|wing| table.seats().same_person(table.scenario(), run.decider, wing))
        };
        let run = self.run.filter(is_own);
        let (is_stray, has_acted) =
            (press.is_repeat() && run.is_none(), run.is_some_and(|run| run.has_acted));
        match request {
            Request::Table(TableRequest::Command(Command::Act(action))) if !is_stray => {
                if let Some(doubt) = self.doubt(action, press, has_acted, table) {
                    self.question = Some(Question::new(doubt, action));
                    return None;
                }
            }
            Request::Table(TableRequest::Acts(_) | TableRequest::Waive) if !is_stray => {}
            Request::Table(TableRequest::AcceptProposal) if !is_stray && !has_acted => {}
            Request::Table(
                TableRequest::Command(Command::Act(_))
                | TableRequest::AcceptProposal
                | TableRequest::Acts(_)
                | TableRequest::Waive,
            )
            | Request::Title
            | Request::Propose(Motion::Rematch)
                if press.is_repeat() =>
            {
                self.tell(TOO_SOON.into());
                return None;
            }
            _ => return Some(request),
        }
        self.run.iter_mut().for_each(|run| run.has_acted = true);
        Some(request)
    }

    /// What to ask before an action, where it is likelier a slip than a plan.
    fn doubt(&self, action: Action, press: Press, has_acted: bool, table: &Table) -> Option<String> {
        let view = Some(self.view(table))
            .filter(|_| table.lesson().is_none() && self.stage(table) == Stage::Deciding)?;
        let choices = &self.choices.all;
        match action {
            Action::Done if view.is_asked(Asked::Reaction) && choices.is_empty() => None,
            Action::Done => {
                let waste =
                    self.waste(view).or_else(|| has_acted.then(|| "That was a second press.".into()))?;
                Some(format!("{waste} Go on anyway?"))
            }
            Action::Play(_) => {
                let is_dead =
                    choices.iter().any(|choice| choice.action() == Some(action) && choice.is_dead());
                (is_dead && !choices.iter().all(Choice::is_dead))
                    .then(|| "That card would do nothing. Play it anyway?".into())
            }
            Action::Move(_, to) | Action::To(to) => {
                let piece = action.actor().or(view.subject())?;
                let is_likeliest = choices.first().and_then(Choice::action) == Some(action);
                let may_be_blind = match press.input {
                    Input::Click(_) => press.is_repeat(),
                    _ => is_likeliest || press.since_same.is_some(),
                };
                (may_be_blind && view.gives_up_cover(piece, to)).then(|| {
                    format!("That gives up the cover at {}. Move to {to} anyway?", view.piece(piece).hex())
                })
            }
            _ => None,
        }
    }

    /// What `Done` would throw away.
    fn waste(&self, view: View) -> Option<String> {
        let plan = self.choices.proposal.as_ref().filter(|_| !plans_whole_turns(view.scenario()));
        match (view.asked()?, plan) {
            (_, Some(plan)) if plan.iter().all(|planned| planned.action == Action::Done) => None,
            (Asked::Attacks, _) => Some("You can still battle.".into()),
            (Asked::Orders, _) => Some("You have orders left to give.".into()),
            (_, Some(_)) => Some("The plan has more to do.".into()),
            (Asked::Moves, None) => {
                let has_own_order =
                    |piece: &Piece| piece.orders.is_some_and(|orders| orders.by_himself || !piece.is_leader);
                let is_idle = |&&id: &&_| {
                    has_own_order(view.piece(id)) && !view.piece(id).moved && view.best_dice(id) == 0
                };
                let idle = self.choices.actors.iter().filter(is_idle).count() as u32;
                (idle > 0).then(|| {
                    format!(
                        "{} no target, and could still move.",
                        prose::count_as(idle, "ordered unit has", "ordered units have")
                    )
                })
            }
            _ => None,
        }
    }
}
