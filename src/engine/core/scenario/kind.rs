//! Kinds of piece, and their weapons.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::number::{self, within};
use crate::engine::core::{
    FaceId, IdSet, Modifier, Need, Roll, SideId, Sprite, TerrainId, TrackId, WeaponId, ZoneId, words,
};
use crate::engine::lists::SortKeys;

/// A kind of unit, leader, party or key figure.
#[derive(Debug, Deserialize, JsonSchema)]

pub struct Kind {
    pub name: String,
    /// By default the name with an s.
    plural: Option<String>,
    /// What a counter shows. The smallest has room for two letters.
    short: Option<String>,
    /// One figure, of which a piece shows as many as it has strength and room for. Up to 7 dots by 5 are shown. With none,
    /// it has a stock one that suits how it moves and fights.
    pub picture: Option<Sprite>,
    /// For smaller hexes, up to 5 dots by 3. By default the picture is thinned to fit.
    pub small_picture: Option<Sprite>,
    /// Whose it is. With both sides listed, each has its own, called `SIDE-ID`. A board or a card may still say just `ID`.
    #[schemars(with = "Vec<SideId>")]
    pub side: SideId,
    /// The face of the battle die that hits it. A leader has none.
    pub class: Option<FaceId>,
    /// For a party, the most figures that it can have.
    #[serde(default = "number::one", deserialize_with = "within::<1, 99, _>")]
    pub strength: u8,
    /// How far it may go and still battle.
    #[serde(default, rename = "move", deserialize_with = "number::hexes")]
    pub moves: u8,
    /// How far it may go if it does not battle.
    #[serde(default, deserialize_with = "number::hexes")]
    pub march: u8,
    /// A side has at most one, and never gets another.
    #[serde(default)]
    pub unique: bool,
    pub leads: Option<Leadership>,
    /// Its name is a person's, and takes no "the".
    #[serde(default)]
    pub proper: bool,
    /// What it fires, in a game of numbered dice.
    pub weapon: Option<WeaponId>,
    /// Inches for each pip, where it moves on the turn's dice.
    #[serde(default)]
    pub pace: u8,
    /// What a hex of each terrain costs it, where that is more than 1.
    #[serde(default)]
    pub slowed_by: IndexMap<TerrainId, u8>,
    /// It cannot enter these.
    #[serde(default)]
    pub barred_from: IdSet<ZoneId>,
    #[serde(default)]
    pub contact: Contact,
    pub haven: Option<Haven>,
    /// If it can end a move farther from its baseline, it must.
    #[serde(default)]
    pub presses_on: bool,
    /// The keys of its own sort, which are read apart.
    #[serde(skip)]
    #[schemars(!skip, flatten)]
    pub own: SortKeys,
}

impl Kind {
    pub fn is_leader(&self) -> bool {
        self.leads.is_some()
    }

    /// Of entering a hex.
    pub fn cost_of(&self, terrain: TerrainId) -> u8 {
        // There are too few to be worth hashing.
        self.slowed_by.iter().find(|&(&slow, _)| slow == terrain).map_or(1, |(_, &cost)| cost.max(1))
    }

    pub fn plural(&self) -> String {
        self.plural.clone().unwrap_or_else(|| format!("{}{}", self.name, if self.proper { "" } else { "s" }))
    }

    /// "2 impis". A name that is already plural is not counted by itself: "1 unit of rifles".
    pub fn units(&self, count: u32) -> String {
        match self.plural() {
            plural if plural == self.name => format!("{} of {plural}", words::count(count, "unit")),
            plural => words::count_as(count, &self.name, &plural),
        }
    }

    /// "the impi", or a person's name.
    pub fn the(&self) -> String {
        if self.proper { self.name.clone() } else { format!("the {}", self.name) }
    }

    pub fn short(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.name)
    }
}

/// What a leader gives the unit that he is with.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Leadership {
    /// More dice in battle.
    #[serde(default, deserialize_with = "number::dice")]
    pub dice: u8,
    /// The classes of unit that he can lead.
    #[serde(default)]
    pub classes: IdSet<FaceId>,
    pub aid: Option<Aid>,
}

/// What a brigadier can add to a test, at a risk to himself.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Aid {
    /// The most that he can add.
    #[serde(deserialize_with = "within::<1, 100, _>")]
    pub most: u8,
    /// He is killed if this comes to no more than his aid times `risk`.
    pub roll: Roll,
    /// The danger of each point of aid.
    pub risk: u8,
}

impl Aid {
    pub fn fatal(self, aid: u8) -> Need {
        Need::AtMost(i16::from(aid) * i16::from(self.risk))
    }
}

/// What coming next to an enemy does to a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Contact {
    #[default]
    Ignores,
    Stops,
    /// It may not, unless it is charging.
    Avoids,
}

/// Where a piece leaves the board in safety.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Haven {
    /// Where it is.
    pub zone: ZoneId,
    /// Its figures are added to this.
    pub track: Option<TrackId>,
}

/// What a figure or a unit fires on numbered dice.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Weapon {
    pub name: String,
    /// For each figure, or for a whole unit. Each die hits or misses by itself.
    pub roll: Roll,
    pub needs: Need,
    /// Their conditions are asked of the target.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// These are asked of whoever fires.
    #[serde(default)]
    pub own_modifiers: Vec<Modifier>,
    /// With none, there is no limit.
    pub range: Option<u8>,
    /// Beyond this, a shot is at `long-range`.
    pub close_range: Option<u8>,
    /// The markers that each hit gives within that range.
    #[serde(default = "number::one")]
    pub close_hits: u8,
    /// Only a charging party can use it.
    #[serde(default)]
    pub only_charging: bool,
    /// Where more is needed than the die has, its top number hits if a second roll makes this.
    pub long_shot: Option<Need>,
}
