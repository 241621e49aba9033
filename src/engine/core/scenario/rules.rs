//! A rule set: sides, unit kinds, terrain, the die and the sequence of play.

use schemars::JsonSchema;
use serde::Deserialize;

use super::number::{self, within};
use crate::engine::core::{
    Band, BandId, Clock, FaceId, FeatureId, Grade, GradeId, IdSet, Kind, KindId, Role, Roster, SideId,
    Sprite, Stage, StageId, StepId, TerrainId, Track, TrackId, Weapon, WeaponId, Zone, ZoneId,
};
use crate::engine::lists::Sort;

#[derive(Debug, Deserialize, JsonSchema)]
#[expect(clippy::struct_excessive_bools, reason = "independent switches, as a file gives them")]
pub struct Rules {
    pub name: String,
    /// The game as one player would explain it to another. It is the first page of the help.
    #[serde(default)]
    pub primer: String,
    /// What a player is told when he first has to decide in a step. In a file each step has its own `tip`.
    #[serde(skip)]
    pub tips: Vec<(StepId, String)>,
    /// In the order played. Most games have one.
    pub stages: Roster<StageId, Stage>,
    /// There are exactly two.
    pub sides: Roster<SideId, Side>,
    /// The battle die.
    #[serde(default)]
    pub faces: Roster<FaceId, Face>,
    /// The kinds of piece.
    pub units: Roster<KindId, Kind>,
    /// The first is open ground.
    pub terrain: Roster<TerrainId, Terrain>,
    /// What can be built along the side of a hex.
    #[serde(default)]
    pub features: Roster<FeatureId, Feature>,
    /// For games of numbered dice.
    #[serde(default)]
    pub weapons: Roster<WeaponId, Weapon>,
    #[serde(default)]
    pub tracks: Roster<TrackId, Track>,
    #[serde(default)]
    pub zones: Roster<ZoneId, Zone>,
    /// From the best result for the side that scores.
    #[serde(default)]
    pub grades: Roster<GradeId, Grade>,
    /// From the nearest to the enemy outward.
    #[serde(default)]
    pub bands: Roster<BandId, Band>,
    /// With this, a piece is a party of single figures. Without it, a piece is a unit or a leader.
    pub figures_per_hex: Option<u8>,
    /// With this, units belong to brigades, and so many of one can share a hex.
    pub units_per_hex: Option<u8>,
    /// Friends do not block sight.
    #[serde(default)]
    pub sees_past_friends: bool,
    /// Enemies do not block sight.
    #[serde(default)]
    pub sees_past_enemies: bool,
    /// Those in the open yard cannot fire at anybody outside the post.
    #[serde(default)]
    pub walls_block_fire: bool,
    /// A turn is a whole side's, and within it the wings take each step one after another.
    #[serde(default)]
    pub wings_share_turn: bool,
    /// The steps that are one side's, whichever has the turn. In a file each says so itself, with `by`.
    #[serde(skip)]
    pub performers: Vec<(StepId, SideId)>,
    /// It follows from `figures_per_hex`, `units_per_hex` and the zones.
    #[serde(skip)]
    pub sort: Sort,
    pub clock: Option<Clock>,
    /// Inches go to the nearest hex, and at least one. Without this they are rounded up.
    #[serde(default)]
    pub rounds_to_nearest: bool,
    /// For distances that are rolled in inches.
    #[serde(default = "number::one", deserialize_with = "within::<1, 100, _>")]
    pub inches_per_hex: u8,
    /// A party of this many figures is massed.
    pub massed_at: Option<u8>,
    /// How much of a square can fire at one target.
    #[serde(default = "number::all", deserialize_with = "within::<0, 100, _>")]
    pub square_fires_percent: u8,
}

impl Rules {
    pub fn zones_that_are(&self, role: Role) -> impl Iterator<Item = ZoneId> + Clone {
        self.zones.iter().filter(move |(_, zone)| zone.role == role).map(|(id, _)| id)
    }

    pub fn has_headquarters(&self) -> bool {
        self.zones.entries().any(|zone| zone.headquarters.is_some())
    }

    pub fn hexes(&self, inches: u32) -> u8 {
        let hex = u32::from(self.inches_per_hex);
        let hexes =
            if self.rounds_to_nearest { ((inches + hex / 2) / hex).max(1) } else { inches.div_ceil(hex) };
        hexes.min(number::LONGEST_MOVE.into()) as u8
    }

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

    /// Which of some dice to spend on a kind of piece. A wild one is kept while another will do.
    pub fn die_for(&self, dice: &[FaceId], kind: KindId) -> Option<usize> {
        (0..dice.len())
            .filter(|&die| self.matches(dice[die], kind))
            .min_by_key(|&die| self.is_wild(dice[die]))
    }

    /// The chance that one battle die shows a face that is wanted.
    pub fn chance(&self, wanted: impl Fn(FaceId) -> bool) -> f64 {
        self.die().filter(|&face| wanted(face)).count() as f64 / self.die().count() as f64
    }

    pub fn is_wild(&self, face: FaceId) -> bool {
        self.faces[face].means == Meaning::Any
    }
}

/// One of the two armies.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Side {
    pub name: String,
    pub colour: Colour,
    /// Hits by these faces may be taken as retreats.
    #[serde(default)]
    pub turns_hits: IdSet<FaceId>,
    /// The rules have a procedure that plays it, and do so unless somebody takes it over.
    #[serde(default)]
    pub solo: bool,
}

/// A face of the battle die.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Face {
    pub name: String,
    /// What a rolled die shows on screen.
    pub short: String,
    /// Up to 7 dots by 6 are shown. With none, it has a stock one that suits what it means.
    pub picture: Option<Sprite>,
    /// How many sides of the die show it.
    #[serde(default = "number::one", deserialize_with = "within::<1, 20, _>")]
    pub count: u8,
    #[serde(default)]
    pub means: Meaning,
}

/// What a face does to the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    /// The units of this class.
    #[default]
    Class,
    /// Any piece at all.
    Any,
    Retreat,
}

/// The ground of a hex.
#[derive(Debug, Deserialize, JsonSchema)]
#[expect(clippy::struct_excessive_bools, reason = "independent switches, as a file gives them")]
pub struct Terrain {
    pub name: String,
    pub colour: Colour,
    /// One character, drawn in its hexes.
    pub symbol: Option<char>,
    /// Drawn in its place under `--ascii`.
    pub ascii: Option<char>,
    /// Drawn in hexes that have room. With none, it has a stock one that suits its symbol or its rules.
    pub picture: Option<Sprite>,
    /// For smaller hexes, up to 5 dots by 6. By default the picture is thinned to fit.
    pub small_picture: Option<Sprite>,
    #[serde(default)]
    pub entering: Entering,
    /// The dice that an attacker loses. The greatest cover applies.
    #[serde(default, deserialize_with = "number::dice")]
    pub cover: u8,
    /// The flags that a unit here can ignore in each attack.
    #[serde(default)]
    pub ignores_flags: u8,
    /// Nobody sees through it.
    #[serde(default)]
    pub blocks_sight: bool,
    /// High ground neither covers nor blocks between two pieces that are both on it.
    #[serde(default)]
    pub high: bool,
    /// Dice lost by attacks made from here.
    #[serde(default, deserialize_with = "number::dice")]
    pub hampers: u8,
    /// No feature can be built here.
    #[serde(default)]
    pub no_building: bool,
    /// A kind that hides cannot be caught here, only searched for.
    #[serde(default)]
    pub conceals: bool,
    #[serde(default)]
    pub storey: Storey,
    /// Its defenders have more cards in a melee.
    #[serde(default)]
    pub fortified: bool,
    /// The figures that a hex holds, where that is not the rule set's limit.
    pub holds: Option<u8>,
    /// Whom `holds` counts.
    #[serde(default)]
    pub counts: Counted,
}

/// Who counts toward the figures that a hex holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Counted {
    /// Even those who take no room elsewhere, such as leaders and patients.
    #[default]
    Everyone,
    /// Only those who take room anywhere.
    AsUsual,
}

/// A roof has a hex of its own within its building, so that it can be seen and pointed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Storey {
    #[default]
    Ground,
    Room,
    Roof,
}

/// What entering a terrain does to a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Entering {
    #[default]
    Free,
    Stop,
    StopWithoutBattle,
    Impassable,
}

/// Something built along a side of a hex.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Feature {
    pub name: String,
    pub look: Look,
    /// The dice that an attacker loses across it.
    #[serde(default, deserialize_with = "number::dice")]
    pub cover: u8,
    /// The flags that a unit behind it can ignore in each attack.
    #[serde(default)]
    pub ignores_flags: u8,
    pub barrier: Option<Barrier>,
    /// These kinds walk through its barrier.
    #[serde(default)]
    pub lets_through: IdSet<KindId>,
    pub breaks: Option<Breaking>,
    /// Those within it fire all round and over their friends, and are never pushed out.
    #[serde(default)]
    pub commands: bool,
}

/// How a feature parts the hexes on either side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Barrier {
    /// It is fought across, and can be climbed.
    Wall,
    /// It can be dug through from within.
    Solid,
    /// It can be battered down from without.
    Door,
    /// Single men can fight through it.
    Gap,
}

/// How a feature gives way.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Breaking {
    /// Points of damage.
    pub at: u8,
    /// What is left.
    pub into: FeatureId,
}

/// How a feature is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    Wall,
    Rails,
    Boxes,
    Masonry,
    Door,
    Gap,
}

/// Red, green and blue. In a file it is `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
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
