//! The screens. They draw a view and offer its legal actions, and know no rule.
//!
//! A screen is a value: [`Input`] and elapsed time go in, a buffer and [`Request`]s come out. Size
//! and colour depth are parameters. Nothing here touches the terminal, the environment or a file.

mod banner;
mod battle;
mod board;
mod canvas;
mod exhibit;
mod hints;
mod ink;
mod input;
mod layout;
mod painter;
mod setup;
mod sheet;
mod title;
mod viewer;

use std::path::PathBuf;

pub use battle::BattleScreen;
pub use exhibit::{Page, heading};
pub use ink::{Depth, Look};
pub use input::cycle;
pub use input::{Input, Key};
pub use painter::Painter;
pub use setup::SetupScreen;
pub use title::{Entry, Offer, TitleScreen};
pub use viewer::{ViewerScreen, Visit};

use crate::content::Shelf;
use crate::engine::{Refusal, WingId};
use crate::players::{AidOrder, StandingOrder};
use crate::table::{Command, Setup, Table};

/// What a screen asks of whoever runs it.
#[derive(Debug)]
pub enum Request {
    Table(TableRequest),
    SetUp(Box<Offer>),
    Start(Box<Setup>),
    Resume(PathBuf),
    /// A file, by its shelf and what the library knows it by.
    View(Shelf, String),
    BrowseCards,
    /// So many along, in the card browser.
    OtherDeck(i32),
    Title,
    Quit,
}

#[derive(Debug)]
pub enum TableRequest {
    Command(Command),
    StandingOrder(WingId, StandingOrder),
    AidOrder(WingId, AidOrder),
    AcceptProposal,
    /// Let the computer take its next action.
    Proceed,
    /// Let it take the rest of its turn at once.
    Hurry,
}

impl TableRequest {
    pub fn carry_out(self, table: &mut Table) -> Result<(), Refusal> {
        match self {
            Self::Command(command) => table.command(&command)?,
            Self::StandingOrder(wing, order) => table.set_standing_order(wing, order),
            Self::AidOrder(wing, order) => table.set_aid_order(wing, order),
            Self::AcceptProposal => table.accept_proposal(),
            Self::Proceed => drop(table.let_computer_act()),
            Self::Hurry => {
                let turn = |table: &Table| (table.view(None).round(), table.view(None).turn());
                let start = turn(table);
                while table.let_computer_act() && turn(table) == start && !table.computer_must_think() {
                    table.answer_unasked();
                }
            }
        }
        table.answer_unasked();
        Ok(())
    }
}

#[cfg(test)]
mod tests;
