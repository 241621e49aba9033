//! Assegai: a hex-and-card wargame of the Zulu War, for the terminal.
//!
//! The library is the `assegai` command, and exports only its entry point.

// Each layer imports only from those before it in `docs/architecture.md`.
mod cli;
mod content;
mod engine;
mod hex;
mod players;
mod sim;
mod table;
mod tui;

pub use cli::run;

#[cfg(test)]
mod tests;
