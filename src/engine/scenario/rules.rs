//! A rule set: sides, unit kinds, terrain, the die and the sequence of play.

use serde::Deserialize;

use super::number::{self, one, within};
use crate::engine::{FaceId, FeatureId, IdSet, KindId, Roster, SideId, StepId, TerrainId};

#[derive(Debug, Deserialize)]
pub struct Rules {
    pub name: String,
    /// One wing's turn.
    pub sequence: Vec<StepId>,
    pub sides: Roster<SideId, Side>,
    pub faces: Roster<FaceId, Face>,
    pub units: Roster<KindId, Kind>,
    /// The first is open ground.
    pub terrain: Roster<TerrainId, Terrain>,
    #[serde(default)]
    pub features: Roster<FeatureId, Feature>,
}

impl Rules {
    /// A rule set has exactly two sides.
    pub fn enemy_of(&self, side: SideId) -> SideId {
        self.sides.indices().find(|&other| other != side).unwrap_or(side)
    }

    /// The sides of the battle die. A face that the die shows twice is here twice.
    pub fn die(&self) -> impl Iterator<Item = FaceId> {
        self.faces.iter().flat_map(|(id, face)| std::iter::repeat_n(id, face.count.into()))
    }

    /// Whether a face stands for this kind of piece: it is the kind's class, or it is wild.
    pub fn matches(&self, face: FaceId, kind: KindId) -> bool {
        self.is_wild(face) || self.units[kind].class == Some(face)
    }

    pub fn is_wild(&self, face: FaceId) -> bool {
        self.faces[face].means == Meaning::Any
    }
}

#[derive(Debug, Deserialize)]
pub struct Side {
    pub name: String,
    pub colour: Colour,
    /// Hits by these faces may be taken as retreats.
    #[serde(default)]
    pub turns_hits: IdSet<FaceId>,
}

#[derive(Debug, Deserialize)]
pub struct Face {
    pub name: String,
    /// What a rolled die shows on screen.
    pub short: String,
    /// How many sides of the die show it.
    #[serde(default = "one", deserialize_with = "within::<1, 20, _>")]
    pub count: u8,
    #[serde(default)]
    pub means: Meaning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    /// The units of this class.
    #[default]
    Class,
    /// Any piece at all.
    Any,
    Retreat,
}

/// A kind of unit, or of leader.
#[derive(Debug, Deserialize)]
pub struct Kind {
    pub name: String,
    plural: Option<String>,
    /// What a counter shows. The smallest has room for two letters.
    short: Option<String>,
    pub side: SideId,
    pub class: Option<FaceId>,
    #[serde(deserialize_with = "within::<1, 99, _>")]
    pub strength: u8,
    /// How far it may go and still battle.
    #[serde(rename = "move")]
    pub moves: u8,
    /// How far it may go if it does not battle.
    #[serde(default)]
    pub march: u8,
    /// At range 1, 2 and so on.
    #[serde(default, deserialize_with = "number::dice_by_range")]
    pub dice: Vec<u8>,
    #[serde(default)]
    pub splits_fire: bool,
    /// A side has at most one, and never gets another.
    #[serde(default)]
    pub unique: bool,
    pub leads: Option<Leadership>,
}

impl Kind {
    pub fn is_leader(&self) -> bool {
        self.leads.is_some()
    }

    pub fn plural(&self) -> String {
        self.plural.clone().unwrap_or_else(|| format!("{}s", self.name))
    }

    pub fn short(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.name)
    }

    pub fn dice_at(&self, range: u16) -> Option<u8> {
        self.dice.get(usize::from(range).checked_sub(1)?).copied()
    }
}

/// What a leader gives the unit that he is with.
#[derive(Debug, Deserialize)]
pub struct Leadership {
    #[serde(deserialize_with = "number::dice")]
    pub dice: u8,
    pub classes: IdSet<FaceId>,
}

#[derive(Debug, Deserialize)]
pub struct Terrain {
    pub name: String,
    pub colour: Colour,
    pub symbol: Option<char>,
    pub ascii: Option<char>,
    #[serde(default)]
    pub entering: Entering,
    #[serde(default, deserialize_with = "number::dice")]
    pub cover: u8,
    #[serde(default)]
    pub ignores_flags: u8,
    #[serde(default)]
    pub blocks_sight: bool,
    /// High ground neither covers nor blocks between two pieces that are both on it.
    #[serde(default)]
    pub high: bool,
    /// Dice lost by attacks made from here.
    #[serde(default, deserialize_with = "number::dice")]
    pub hampers: u8,
    #[serde(default)]
    pub no_building: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entering {
    #[default]
    Free,
    Stop,
    StopWithoutBattle,
    Impassable,
}

/// Something built along a side of a hex.
#[derive(Debug, Deserialize)]
pub struct Feature {
    pub name: String,
    pub look: Look,
    #[serde(default, deserialize_with = "number::dice")]
    pub cover: u8,
    #[serde(default)]
    pub ignores_flags: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    Wall,
    Fence,
}

/// Red, green and blue. In a file it is `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub u8, pub u8, pub u8);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(|rgb| Self((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8))
            .ok_or_else(|| format!("`{text}` is not a colour: write six hex digits, such as \"#b3202a\""))
    }
}
