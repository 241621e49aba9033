//! A board as it is written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::map::Legend;
use crate::content::node::Node;
use crate::content::zones::Block;
use crate::engine::scenario::Date;
use crate::engine::scenario::number::within;
use crate::engine::scenario::{Army, Exit, Limit, Need, Objective, Place, Script};
use crate::engine::{CardId, FeatureId, KindId, SideId, WingId, ZoneId};
use crate::hex::{Direction, Hex};

#[derive(Deserialize, JsonSchema)]
pub struct BoardFile {
    pub name: String,
    /// Shown on the title screen. Its first paragraph should say what each side must do.
    #[serde(default)]
    pub briefing: String,
    /// How long a game is likely to take, for the title screen.
    pub minutes: Option<u16>,
    /// When it was fought, such as `"1879-01-22"`, or with the hour `"1879-01-22 16:00"`. The title screen lists battles in that order.
    pub date: Option<Date>,
    /// Puts it at the head of the title screen's battles.
    #[serde(default)]
    pub featured: bool,
    /// One symbol a hex, with spaces between. `.` is open ground. Even rows sit half a hex to the right, and may be one shorter.
    pub map: String,
    /// How many hexes wide each flank section is. By default 4 in every 13.
    pub flank: Option<u8>,
    /// The terrain that each symbol of the map stands for.
    #[serde(default)]
    pub legend: Legend,
    #[serde(default)]
    pub edges: Vec<EdgeFile>,
    /// Where each of the rule set's zones lies.
    #[serde(default)]
    pub zones: IndexMap<ZoneId, Vec<Block>>,
    pub sides: IndexMap<SideId, Army>,
    /// In turn order.
    pub wings: Vec<WingFile>,
    /// Ground that gives flags, or wins outright.
    #[serde(default)]
    pub objectives: Vec<Objective>,
    /// Where units may leave the board, and what that scores.
    #[serde(default)]
    pub exits: Vec<Exit>,
    /// Pieces that come on later.
    #[serde(default)]
    pub arrivals: Vec<ArrivalFile>,
    pub limit: Option<Limit>,
    /// Names to draw on the map.
    #[serde(default)]
    pub places: Vec<Place>,
    /// Makes it a tutorial.
    pub script: Option<Script>,
}

/// A wall or a fence along the sides of hexes.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Edge")]
pub struct EdgeFile {
    /// What it is. With `false`, it makes a gap in what is listed above it.
    #[serde(deserialize_with = "Option::deserialize")]
    pub kind: Option<FeatureId>,
    /// The hex that it covers.
    pub hex: Option<Hex>,
    /// With none named, all six.
    #[serde(default)]
    pub sides: Vec<Direction>,
    /// In place of `hex`: every side that leads out of these hexes.
    #[serde(default)]
    pub around: Vec<Block>,
}

/// One command, which one person can hold.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Wing")]
pub struct WingFile {
    /// One word, as in `--player ID=NAME`.
    pub id: String,
    pub name: Option<String>,
    /// Whose it is.
    pub side: SideId,
    /// How many cards it holds.
    #[serde(default, deserialize_with = "within::<0, 9, _>")]
    pub hand: u8,
    /// A deck of its own, to draw from and discard to. Wings of a side that name the same one share it.
    pub deck: Option<String>,
    /// Cards that it is sure to be dealt.
    #[serde(default)]
    pub starts_with: Vec<CardId>,
    /// Where its pieces start, by kind.
    #[serde(default)]
    pub units: Muster,
    /// In place of `units`, where the rules have `units_per_hex`.
    #[serde(default)]
    pub brigades: IndexMap<String, BrigadeFile>,
    /// What its commander needs to follow up a victory.
    pub grade: Option<Need>,
}

/// They come on as their wing's turn opens, each at the nearest free hex if its own is taken.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Arrival")]
pub struct ArrivalFile {
    /// Whose they are.
    pub wing: WingId,
    /// When they come.
    pub round: std::num::NonZeroU32,
    /// Where they come on, by kind.
    pub units: Muster,
}

/// Units that share a leader and their orders.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Brigade")]
pub struct BrigadeFile {
    pub name: String,
    /// Its units start in column, or limbered.
    #[serde(default)]
    pub in_column: bool,
    /// Where its pieces start, by kind.
    pub units: Muster,
}

pub type Muster = IndexMap<KindId, Vec<PieceFile>>;

impl WingFile {
    /// Its own units, and then each brigade's.
    pub fn musters(&self) -> impl Iterator<Item = (Option<(&String, &BrigadeFile)>, &Muster)> {
        std::iter::once((None, &self.units))
            .chain(self.brigades.iter().map(|brigade| (Some(brigade), &brigade.1.units)))
    }
}

/// A piece at full strength may be written as just its hex.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Piece", extend("type" = ["object", "string"]))]
pub struct PieceFile {
    pub hex: Hex,
    /// By default its kind's.
    pub strength: Option<u8>,
    /// One of its figures is of this kind.
    pub key: Option<KindId>,
}

pub fn spell_out_pieces(owner: &mut Node) {
    let lists = owner.get_mut("units").into_iter().flat_map(Node::nodes_mut);
    for piece in lists.flat_map(Node::one_or_many_mut).filter(|piece| piece.fields().is_empty()) {
        *piece = piece.clone().under("hex");
    }
    for list in ["wings", "arrivals"] {
        owner.get_mut(list).into_iter().flat_map(Node::one_or_many_mut).for_each(spell_out_pieces);
    }
    owner.get_mut("brigades").into_iter().flat_map(Node::nodes_mut).for_each(spell_out_pieces);
}
