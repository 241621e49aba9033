//! A battle that opens as it is told to, with words for each step: a tutorial.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{CardId, FaceId, SideId};

/// Set dice, set cards and set moves, which make a battle a lesson. When the steps run out, play is free.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Script {
    /// The side that the player holds. The computer holds the other.
    pub pupil: SideId,
    /// The first faces to come up, in order.
    #[serde(default)]
    pub dice: Vec<FaceId>,
    /// The first cards to be drawn, in order.
    #[serde(default)]
    pub draws: Vec<CardId>,
    /// Every decision of both sides, in order.
    pub steps: Vec<Cue>,
    /// What is said once the steps have won or lost the battle.
    #[serde(default)]
    pub epilogue: String,
}

/// One decision of a script.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Cue {
    /// The action, as the line protocol writes it.
    #[serde(rename = "do")]
    pub action: String,
    /// A heading, which stands until the next.
    pub topic: Option<String>,
    /// What the player is told, which stands until the next. The screen adds the key to press.
    pub say: Option<String>,
    /// Makes the step a problem: the screen gives no key, and answers a wrong choice with these words. After that it gives the key.
    pub hint: Option<String>,
}

impl Cue {
    /// Orders that stand together in a script may be given in any order.
    pub fn is_order(&self) -> bool {
        self.action.starts_with("order ")
    }
}
