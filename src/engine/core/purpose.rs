//! Why dice are rolled, and why a piece is hit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a roll outside battle, or a card turned, is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Snipe,
    Revive,
    Rally,
    Reinforce,
    Orders,
    Barrage,
    Entry,
    Arrivals,
    Ammunition,
    Escape,
    Movement,
    Go,
    Fire,
    Duel,
    Initiative,
    Wound,
    /// Whether a party moves at all.
    Obedience,
    Stragglers,
    Closing,
    Standing,
    Flight,
    Morale,
    /// Whether a unit gets up to charge.
    Rising,
    /// On seeing a rout.
    Panic,
    /// Whether a casualty removes a figure.
    Toll,
    /// Whether the key figure is hit.
    Leader,
    Pinning,
    Potshot,
    /// Where a hit falls.
    Location,
    Thinning,
    Melee,
    /// Whether a man who is taken from behind turns in time.
    Turning,
    Digging,
    Battering,
    Bracing,
    Climbing,
    Kindling,
    Dousing,
    /// Whether a brigade does as it is told, so near the enemy.
    Advance,
    Exploitation,
}

impl Purpose {
    /// Whether each die succeeds or fails by itself, and they are not added up.
    pub const fn is_die_by_die(self) -> bool {
        matches!(self, Self::Fire | Self::Melee | Self::Toll | Self::Climbing)
    }

    pub fn name(self) -> String {
        if self == Self::Go { "Go".into() } else { format!("{self:?}").to_lowercase() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Dice,
    /// Fire that needs no roll.
    Continuous,
    /// A retreat that could not be paid.
    Cornered,
}
