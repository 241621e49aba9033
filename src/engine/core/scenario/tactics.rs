//! The parts of a card that reach beyond its own turn: what lasts, and what answers an attack.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::number;
use crate::engine::core::{IdSet, KindId};

/// Attacks, by how far they go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AttackRange {
    #[default]
    Any,
    /// On the next hex.
    Close,
    /// On any hex but the next.
    Ranged,
}

impl AttackRange {
    pub const fn includes(self, range: u16) -> bool {
        match self {
            Self::Any => true,
            Self::Close => range == 1,
            Self::Ranged => range > 1,
        }
    }
}

/// The card stays on the table, and in force, until its wing's next turn begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Lasting {
    pub on: Bearers,
    /// With none named, any kind.
    #[serde(default)]
    pub kinds: IdSet<KindId>,
    /// Added to their attacks. It may be less than 0, as may the next two.
    #[serde(default, deserialize_with = "number::change")]
    pub extra_dice: i8,
    /// Added to attacks on them, whatever their cover.
    #[serde(default, deserialize_with = "number::change")]
    pub dice_against: i8,
    /// Added to how far they may go.
    #[serde(default, deserialize_with = "number::change")]
    pub extra_move: i8,
    /// In each attack on them, besides any that the ground lets them ignore.
    #[serde(default, deserialize_with = "number::dice")]
    pub ignores_flags: u8,
    /// Those that its dice and flags count in.
    #[serde(default)]
    pub attacks: AttackRange,
}

/// Whom a lasting card is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Bearers {
    /// Those that the card has ordered.
    Ordered,
    /// All the wing's pieces.
    Own,
    /// All the other side's.
    Enemy,
    /// With `react`: the piece that is attacked.
    Defender,
    /// With `react`: the unit that attacks it.
    Attacker,
}

/// What a card does when it is played in the enemy's turn.
#[derive(Clone, Debug)]
pub struct Reaction {
    pub against: AttackRange,
    pub strike_first: Option<StrikeFirst>,
    pub lasting: Vec<Lasting>,
}

/// With `react`: the unit that is attacked rolls first. If it destroys its attacker or drives him off, there is no attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct StrikeFirst {
    /// Those that may. With none named, any kind.
    #[serde(default)]
    pub kinds: IdSet<KindId>,
    /// Added to its roll. It may be less than 0.
    #[serde(default, deserialize_with = "number::change")]
    pub extra_dice: i8,
}
