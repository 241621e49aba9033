//! What a screen can ask of a table, and which screens may.

use std::task::Poll;

use super::{Command, Table};
use crate::engine::{Action, IdSet, Refusal, WingId};
use crate::players::{AidOrder, StandingOrder};

#[derive(Debug)]
pub enum TableRequest {
    Command(Command),
    StandingOrder(WingId, StandingOrder),
    AidOrder(WingId, AidOrder),
    AcceptProposal,
    /// Ask no more such questions in this turn.
    Waive,
    /// One action and then another, which the screen has offered as one pick.
    Acts([Action; 2]),
    /// Let the computer take its next action.
    Proceed,
    /// Let it take the rest of its turn at once.
    Hurry,
}

impl Table {
    /// It is pending while a computer thinks, and must then be asked again.
    pub fn grant(&mut self, request: TableRequest) -> Poll<Result<(), Refusal>> {
        match request {
            TableRequest::Command(command) => self.command(&command)?,
            TableRequest::StandingOrder(wing, order) => self.set_standing_order(wing, order),
            TableRequest::AidOrder(wing, order) => self.set_aid_order(wing, order),
            TableRequest::AcceptProposal => self.accept_proposal(),
            TableRequest::Waive => self.waive(),
            TableRequest::Acts(actions) => self.act_twice(actions)?,
            TableRequest::Proceed | TableRequest::Hurry if self.computer_must_think() => {
                std::task::ready!(self.think())
            }
            TableRequest::Proceed => drop(self.let_computer_act()),
            TableRequest::Hurry => {
                let turn = |table: &Self| (table.view(None).round(), table.view(None).turn());
                let start = turn(self);
                while self.let_computer_act() && turn(self) == start && !self.computer_must_think() {
                    self.answer_unasked();
                }
            }
        }
        self.answer_unasked();
        Poll::Ready(Ok(()))
    }

    /// The second is taken only if it is the same wing's to take.
    fn act_twice(&mut self, [first, second]: [Action; 2]) -> Result<(), Refusal> {
        let wing = self.game.to_act();
        self.command(&Command::Act(first))?;
        if self.game.to_act() == wing { self.command(&Command::Act(second)) } else { Ok(()) }
    }

    /// Why somebody who holds only these wings may not ask for it.
    pub fn forbids(&self, wings: IdSet<WingId>, request: &TableRequest) -> Option<Refusal> {
        let holds = |wing: WingId| wings.contains(wing) && self.seats.holder(wing).is_person();
        let (is_allowed, reason) = match *request {
            TableRequest::Proceed => return None,
            TableRequest::Command(Command::Act(_) | Command::Undo)
            | TableRequest::AcceptProposal
            | TableRequest::Waive
            | TableRequest::Acts(_) => (self.game.to_act().is_some_and(holds), "It is not your turn."),
            TableRequest::StandingOrder(wing, _) | TableRequest::AidOrder(wing, _) => {
                (holds(wing), "That wing is not yours.")
            }
            TableRequest::Hurry => (!wings.is_empty(), "Only a player can hurry the computer."),
            TableRequest::Command(Command::Resign(_) | Command::AgreeDraw | Command::Dice(_)) => {
                (false, "No one player can do that.")
            }
        };
        (!is_allowed).then(|| Refusal::new(reason))
    }
}
