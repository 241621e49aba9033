//! A handful of dice, and the reason for each die in it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::engine::core::{CardId, FeatureId, SideId, TerrainId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Range(u16),
    Leader,
    Card,
    /// The ground that the attacker stands in.
    Hampered(TerrainId),
    /// The dice that go to the other target.
    Shared,
    Terrain(TerrainId),
    Feature(FeatureId),
    /// A card on the table, as its side reads it.
    Lasting {
        card: CardId,
        side: SideId,
    },
    /// The same, where it changes no dice and lets the target ignore flags.
    Steadied {
        card: CardId,
        side: SideId,
        flags: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub reason: Reason,
    pub dice: i8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool(SmallVec<[Term; 4]>);

impl Pool {
    pub fn plus(self, reason: Reason, dice: u8) -> Self {
        self.with(reason, dice as i8)
    }

    pub fn less(self, reason: Reason, dice: u8) -> Self {
        self.with(reason, -(dice as i8))
    }

    pub fn with(mut self, reason: Reason, dice: i8) -> Self {
        if dice != 0 || matches!(reason, Reason::Steadied { flags: 1.., .. }) {
            self.0.push(Term { reason, dice });
        }
        self
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn dice(&self) -> u8 {
        self.0.iter().map(|term| i32::from(term.dice)).sum::<i32>().clamp(0, u8::MAX.into()) as u8
    }
}
