//! The course of a game: its stages, what is counted, and how it is judged.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{By, Clause, Colour, FeatureId, IdSet, KindId, Need, SideId, StepId, ZoneId};
use indexmap::IndexMap;

/// A part of a game, with a turn of its own.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Stage {
    #[serde(default)]
    pub name: String,
    /// It follows the stage before it, at the end of a turn in which any of these holds.
    #[serde(default)]
    pub begins: Vec<Clause>,
    /// Made in order, as it begins.
    #[serde(default)]
    pub reforms: Vec<Reform>,
    /// A wing's turn. A side with no steps has no turn of its own, and acts within the other's.
    #[schemars(with = "Sequence")]
    pub sequence: By<SideId, Vec<StepId>>,
}

impl Stage {
    pub fn is_shared(&self) -> bool {
        self.sequence.iter().any(|(_, steps)| steps.is_empty())
    }

    pub fn steps(&self) -> impl Iterator<Item = StepId> {
        self.sequence.iter().flat_map(|(_, steps)| steps).copied()
    }
}

/// A number that the game keeps, such as the figures still to arrive.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Track {
    pub name: String,
    /// Its value when the game begins.
    #[serde(default)]
    pub start: u16,
}

/// An area that the rules speak of. Each board says where it is.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Zone {
    pub name: String,
    /// It is named along the foot of the board.
    #[serde(default)]
    pub shown: bool,
    #[serde(default)]
    pub role: Role,
    pub site: Option<Site>,
    /// Points, to whoever was last in it.
    #[serde(default)]
    pub worth: u16,
    /// At the start.
    pub held_by: Option<SideId>,
    /// This side is beaten the moment that an enemy enters it.
    pub headquarters: Option<SideId>,
}

/// A zone that is not marked on the ground: all that lies so near to the enemy.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Band {
    pub name: String,
    /// In hexes. The last has no limit.
    pub within: Option<u8>,
    /// To enter it, or to do anything in it but fall back.
    pub entry: Option<Need>,
    /// A unit can recover here.
    #[serde(default)]
    pub restful: bool,
    /// What it is shaded with.
    pub colour: Option<Colour>,
}

/// What a zone is to a siege.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    #[default]
    None,
    /// Part of the post, within which the defenders move freely. The last is the one held longest.
    Area,
    /// A stretch of wall. Men can be posted to it, and are missed when they leave.
    Line,
    /// Anywhere else that men can be posted to.
    Place,
    Building,
}

/// A redoubt that can be raised in a zone of one hex.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Site {
    /// Its walls.
    pub feature: FeatureId,
    /// So many must work on it for so many turns.
    pub men: u8,
    /// How long it takes.
    pub turns: u8,
    /// Men, from the turn in which it is begun.
    pub holds: u8,
}

/// The time of day.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Clock {
    /// From 0 to 23.
    first_hour: u8,
    /// In each round.
    minutes: u16,
}

impl Clock {
    /// "16:30".
    pub fn time(self, round: u32) -> String {
        let minutes =
            60 * u64::from(self.first_hour) + u64::from(self.minutes) * u64::from(round.saturating_sub(1));
        format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
    }
}

/// A grade of victory.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Grade {
    pub name: String,
    /// The least score that earns it. With none, only a clause that names it does.
    pub from: Option<u16>,
    /// With none, it is a draw.
    pub winner: Option<SideId>,
    /// Shown when the game ends on it.
    #[serde(default)]
    pub epilogue: String,
    /// Shown in its place if a named man is dead. The first that applies is taken.
    #[serde(default)]
    pub if_dead: IndexMap<KindId, String>,
}

/// The steps of a turn: one list, or one for each side.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes a file")]
pub enum Sequence {
    Both(Vec<StepId>),
    BySide(IndexMap<String, Vec<StepId>>),
}

/// Pieces of some kinds become another kind, or with none named leave the game.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Reform {
    /// The kinds that change.
    pub units: IdSet<KindId>,
    /// What they become.
    pub into: Option<KindId>,
    /// One figure of each becomes this.
    pub key: Option<KindId>,
    /// They first gather into the one that is farthest from this zone.
    pub gather_away_from: Option<ZoneId>,
    pub trails: Option<Trail>,
}

/// Once gathered, they are put behind an enemy: on the side of him that is away from that zone.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Trail {
    /// The largest piece of this kind.
    pub unit: KindId,
    /// How far behind.
    pub hexes: u8,
}
