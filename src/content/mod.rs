//! TOML in; a checked [`Scenario`](crate::engine::Scenario) or located problems out.

mod board;
mod deck;
mod files;
pub mod json;
mod library;
mod map;
mod node;
mod problem;
mod reader;
mod rules;
mod source;
mod zones;

pub use files::Files;
pub use library::{Library, Shelf};
pub use problem::Problems;
pub use source::printable;

#[cfg(test)]
mod tests;
