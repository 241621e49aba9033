//! A campaign: battles in order, what each result is worth, and what carries over.

mod carry;
mod checks;

use std::sync::Arc;

pub use carry::CarryOver;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::{Chain, Files};
use super::library::{Library, Shelf};
use super::node::Node;
use super::problem::{Problem, Problems};
use super::reader::Reader;
use crate::engine::Scenario;

/// A campaign knows a side by its id, since each rule set lists the sides in an order of its own.
pub type BySide<T> = IndexMap<String, T>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Plan {
    pub name: String,
    /// The story before the first battle.
    #[serde(default)]
    pub briefing: String,
    /// A picture of the country, one symbol to a square dot: `:` the land fought over, `.` other land, `^` high ground and `~` water.
    #[serde(default)]
    pub map: String,
    /// Names to draw on the map.
    #[serde(default)]
    pub landmarks: Vec<Landmark>,
    /// By id, in the order that they are fought.
    pub battles: IndexMap<String, Engagement>,
    /// What is said at the end, under the id of the side that has won, or under `drawn`.
    #[serde(default)]
    pub verdicts: BySide<String>,
    /// What is said after any verdict.
    #[serde(default)]
    pub epilogue: String,
}

/// A name on a campaign's map.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Landmark {
    pub name: String,
    pub at: Point,
}

/// A dot of a campaign's map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Point {
    /// Across.
    pub x: u8,
    /// Down.
    pub y: u8,
}

/// One battle of a campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Engagement {
    /// The id or path of its board. By default, its own id.
    pub board: Option<String>,
    pub at: Option<Point>,
    /// What is told before it.
    #[serde(default)]
    pub story: String,
    /// What a victory in it is worth.
    #[serde(default = "one")]
    pub points: u8,
    /// Under a side's id, what it chooses between beforehand.
    #[serde(default)]
    pub choices: BySide<Vec<Decision>>,
    /// Under a side's id, what follows if it wins. After a draw, nothing does.
    #[serde(default)]
    pub won: BySide<Aftermath>,
}

const fn one() -> u8 {
    1
}

/// One thing that a side may choose before a battle.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Decision {
    pub name: String,
    /// A sentence about it. Its effects are put into words for you.
    #[serde(default)]
    pub story: String,
    /// So many more, if the side then wins this battle.
    #[serde(default)]
    pub points: u8,
    /// What it changes, in this battle or a later one.
    #[serde(default)]
    pub carry: Vec<CarryOver>,
}

/// What follows from one side's victory.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Aftermath {
    /// What is told of it.
    #[serde(default)]
    pub story: String,
    /// The id of a later battle to go on to. By default, the next.
    pub next: Option<String>,
    /// What it changes in later battles.
    #[serde(default)]
    pub carry: Vec<CarryOver>,
}

impl Plan {
    /// The key of the verdict on a campaign that nobody has won.
    pub const DRAWN: &str = "drawn";

    /// A battle's place in the order.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.battles.keys().position(|own| own.to_lowercase() == id.trim().to_lowercase())
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.map.lines().map(str::trim).filter(|row| !row.is_empty())
    }

    fn read(root: &Node) -> Result<Self, Problems> {
        let reader = Reader::default();
        reader.require_name(root);
        let plan = reader.read::<Self>(root).inspect(|plan| checks::order(plan, root, &reader));
        reader.verdict(plan)
    }
}

/// A save keeps it whole with every board, so that it goes on as it began.
#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Campaign {
    file: Chain,
    /// One for each battle.
    boards: Vec<Files>,
    #[serde(skip)]
    pub plan: Plan,
}

#[derive(Deserialize)]
struct Stored {
    file: Chain,
    boards: Vec<Files>,
}

impl TryFrom<Stored> for Campaign {
    type Error = String;

    fn try_from(Stored { file, boards }: Stored) -> Result<Self, String> {
        let plan = file.merged().and_then(|root| Plan::read(&root)).map_err(|problems| problems.summary())?;
        if plan.battles.len() == boards.len() {
            Ok(Self { file, boards, plan })
        } else {
            Err("a battle of the campaign has no board".into())
        }
    }
}

impl Campaign {
    pub fn id(&self) -> String {
        self.file.id()
    }

    /// Its sides are the campaign's.
    pub fn first_battle(&self) -> Result<Arc<Scenario>, Problems> {
        self.boards[0].scenario()
    }

    /// Each battle with nothing carried over. There is at least one.
    pub fn scenarios(&self) -> Result<Vec<Arc<Scenario>>, Problems> {
        self.boards.iter().map(Files::scenario).collect()
    }

    /// A battle with all that carries over to it. What cannot be added to the rest, such as a card for a hand that is full, is left out.
    pub fn battle<'a>(&self, index: usize, carried: impl IntoIterator<Item = &'a CarryOver>) -> Files {
        carried
            .into_iter()
            .fold(self.boards[index].clone(), |files, carry| files.carrying(carry).unwrap_or(files))
    }
}

impl Library {
    /// By id or path.
    pub fn campaign(&self, reference: &str) -> Result<Campaign, Problems> {
        let file = self.chain(Shelf::Campaigns, self.find(Shelf::Campaigns, reference, None)?)?;
        let root = file.merged()?;
        let plan = Plan::read(&root)?;
        let boards =
            root.near("battles").fields().iter().zip(plan.battles.values()).map(|(field, battle)| {
                let name =
                    if battle.board.is_some() { field.node.near("board").clone() } else { field.key_node() };
                self.files_of(self.follow(Shelf::Boards, &name)?, None)
            });
        let campaign = Campaign { boards: boards.collect::<Result<_, _>>()?, file, plan };
        let problems: Vec<Problem> = checks::against_boards(&campaign, &campaign.scenarios()?, &root);
        Problems::check(problems).map(|()| campaign)
    }
}
