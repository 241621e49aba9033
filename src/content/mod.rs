//! TOML in; a checked [`Scenario`](crate::engine::Scenario) or located problems out.

mod board;
pub mod campaign;
mod checked;
mod deck;
pub mod draft;
mod files;
pub mod json;
mod library;
mod map;
mod node;
mod pack;
mod plain;
mod problem;
mod reader;
mod rosters;
mod rules;
pub mod schema;
mod script;
mod serving;
mod source;
pub mod starter;
mod typing;
mod wing_decks;
mod zones;

pub use checked::{Checked, Origin};
pub use files::Files;
pub use library::{Library, Listing, Shelf};
pub use plain::read_plain;
pub use problem::{Problem, Problems};
pub use source::{one_line, printable};

#[cfg(test)]
mod tests;
