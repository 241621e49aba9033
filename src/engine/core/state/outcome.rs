//! How a game ended.

use serde::{Deserialize, Serialize};

use super::party::is_default;
use crate::engine::core::{GradeId, SideId};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<SideId>,
    pub by: Ending,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grade: Option<GradeId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: Option<u16>,
}

impl Outcome {
    pub const fn new(winner: Option<SideId>, by: Ending) -> Self {
        Self { winner, by, grade: None, score: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Flags,
    Score,
    Annihilation,
    /// A side has left the field, and not all of it was lost.
    Withdrawal,
    /// The last round has been played.
    Time,
    Headquarters,
    /// An objective that wins has been taken.
    Objective,
    Resignation,
    Agreement,
    /// Round after round went by with nothing for anyone to decide.
    Stalemate,
}

impl Ending {
    /// "on flags".
    pub const fn how(self) -> &'static str {
        match self {
            Self::Flags => "on flags",
            Self::Score => "on the score",
            Self::Annihilation => "to the last piece",
            Self::Withdrawal => "by a withdrawal",
            Self::Time => "on time",
            Self::Headquarters => "at headquarters",
            Self::Objective => "by an objective",
            Self::Resignation => "by resignation",
            Self::Agreement => "by agreement",
            Self::Stalemate => "by stalemate",
        }
    }
}
