//! The screens. They draw a view and offer its legal actions, and know no rule.
//!
//! A screen is a value: [`Input`] and elapsed time go in, a buffer and [`Request`]s come out. Size
//! and colour depth are parameters. Nothing here touches the terminal, the environment or a file.

pub mod art;
mod battle;
mod board;
mod campaign;
mod canvas;
mod company;
pub mod console;
mod editor;
mod exhibit;
mod field;
mod hints;
mod hotspots;
mod ink;
mod input;
mod layout;
mod lobby;
mod painter;
mod pixels;
mod preferences;
mod question;
mod replay;
mod rescue;
mod saves;
mod settings;
mod setup;
mod sheet;
mod title;
mod viewer;

use std::path::PathBuf;

pub use battle::BattleScreen;
pub use campaign::CampaignScreen;
pub use canvas::Canvas;
pub use company::{Audience, Company, LONGEST_REMARK, Motion, Remark, Speaker};
pub use editor::{EditorRequest, EditorScreen, Entrance};
pub use exhibit::{Page, heading};
#[cfg(test)]
pub use ink::Palette;
pub use ink::{Depth, Look, lettering_on};
pub use input::{Input, Key, Keyboard, Press, Typed, cycle};
pub use lobby::{Lobby, LobbyRequest, LobbyScreen, LobbySeat, Network, Occupant};
pub use question::Question;
pub use rescue::{Rescue, RescueForm};
pub use saves::{ListedSave, SavesRequest, SavesScreen};

pub use preferences::Preferences;
pub use replay::ReplayScreen;
pub use settings::{Pace, Settings};
pub use setup::SetupScreen;
pub use title::{Offer, SavedGame, TitleEntry, TitleScreen};
pub use viewer::{ViewerScreen, Visit};

use crate::content::Shelf;
use crate::table::{Setup, TableRequest};

/// What a screen asks of whoever runs it.
#[derive(Debug)]
pub enum Request {
    Table(TableRequest),
    SetUp(Box<Offer>),
    Start(Box<Setup>),
    Host(Box<Setup>),
    Resume(PathBuf),
    /// A new one, by what the library knows it by.
    Campaign(String),
    /// The list of them all.
    SavedGames,
    Saves(SavesRequest),
    /// From the start, or at a turn with the computer's opinion of it.
    Replay(PathBuf, Option<usize>),
    /// Play on from where a replay stands.
    TakeOver,
    /// Resign, agree a draw or play again: at once at one keyboard, or once the others agree.
    Propose(Motion),
    Say(Audience, String),
    OpenLobby,
    Lobby(LobbyRequest),
    /// To the clipboard.
    Copy(String),
    /// In place of the screen, to be selected with the mouse.
    ShowPlain(String),
    /// A file, by its shelf and what the library knows it by.
    View(Shelf, String),
    /// A board in the editor, by what the library knows it by; or else a new one.
    Edit(Option<String>),
    Editor(EditorRequest),
    BrowseCards,
    /// So many along, in the card browser.
    OtherDeck(i32),
    Settings,
    Title,
    Quit,
}

#[cfg(test)]
pub mod tests;
