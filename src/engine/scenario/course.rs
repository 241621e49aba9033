//! The course of a game: its stages, what is counted, and how it is judged.

use serde::Deserialize;

use crate::engine::{By, SideId, StepId};

#[derive(Debug, Deserialize)]
pub struct Stage {
    #[serde(default)]
    pub name: String,
    /// Performed once, when an earlier stage gives way to this one.
    #[serde(default)]
    pub opening: Vec<StepId>,
    /// A wing's turn. A side with no steps has no turn of its own, and acts within the other's.
    pub sequence: By<SideId, Vec<StepId>>,
}

impl Stage {
    pub fn is_shared(&self) -> bool {
        self.sequence.iter().any(|(_, steps)| steps.is_empty())
    }

    pub fn steps(&self) -> impl Iterator<Item = StepId> {
        self.sequence.iter().flat_map(|(_, steps)| steps).chain(&self.opening).copied()
    }
}

/// A number that the game keeps, such as the figures still to arrive.
#[derive(Debug, Deserialize)]
pub struct Track {
    pub name: String,
    #[serde(default)]
    pub start: u16,
}

/// An area that the rules speak of. Each board says where it is.
#[derive(Debug, Deserialize)]
pub struct Zone {
    pub name: String,
    /// It is named along the foot of the board.
    #[serde(default)]
    pub shown: bool,
}

/// A grade of victory.
#[derive(Debug, Deserialize)]
pub struct Grade {
    pub name: String,
    /// The least score that earns it.
    pub from: u16,
    pub winner: Option<SideId>,
    #[serde(default)]
    pub epilogue: String,
}
