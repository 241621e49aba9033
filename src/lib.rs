//! Assegai: a hex-and-card wargame of the Zulu War, for the terminal.
//!
//! The library is the `assegai` command, which is [`run`], and a [`Game`] for bots to play. Here a bot that always
//! takes the first action holds the Zulus, against the computer's advice:
//!
//! ```
//! let mut game = assegai::Game::new("mission", 1)?;
//! while let Some(side) = game.side() {
//!     let action = if side == "zulu" { game.actions().into_iter().next() } else { game.advice() };
//!     game.act(&action.expect("there is always an action until the end"))?;
//! }
//! assert_eq!(game.winner(), Some("british"));
//! assert!(game.pieces().any(|piece| piece.kind == "infantry"));
//! # Ok::<(), assegai::Error>(())
//! ```

// Each layer imports only from those before it in `docs/architecture.md`.
mod bot;
mod cli;
mod content;
mod disk;
mod engine;
mod fit;
mod hex;
mod net;
mod players;
mod print;
mod sim;
mod table;
mod tui;

pub use bot::{Error, Game, Piece};
pub use cli::run;

#[cfg(test)]
mod tests;
