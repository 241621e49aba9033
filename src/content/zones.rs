//! Reading where a board's zones lie.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::node::Node;
use super::reader::Reader;
use crate::engine::scenario::Rules;
use crate::engine::{By, IdSet, ZoneId};
use crate::hex::{Grid, Hex, HexMap};

/// One hex, or with `"A1:C9"` every hex from one corner to the other.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Block(Hex, Hex);

impl TryFrom<String> for Block {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (from, to) = text.split_once(':').unwrap_or((&text, &text));
        from.parse().and_then(|from| Ok(Self(from, to.parse()?))).map_err(|error| error.to_string())
    }
}

impl Block {
    pub fn contains(&self, hex: Hex) -> bool {
        let between =
            |of: fn(Hex) -> i16| (of(self.0).min(of(self.1))..=of(self.0).max(of(self.1))).contains(&of(hex));
        between(Hex::column) && between(Hex::row)
    }
}

pub struct Zones {
    pub hexes: By<ZoneId, Vec<Hex>>,
    pub at: HexMap<IdSet<ZoneId>>,
    pub distances: By<ZoneId, HexMap<u16>>,
}

pub fn read(
    blocks: &IndexMap<ZoneId, Vec<Block>>,
    grid: Grid,
    rules: &Rules,
    root: &Node,
    reader: &Reader,
) -> Zones {
    let hexes = By::each(&rules.zones, |zone| {
        let hexes: Vec<Hex> = grid
            .hexes()
            .filter(|&hex| blocks.get(&zone).into_iter().flatten().any(|block| block.contains(hex)))
            .collect();
        let id = rules.zones.id(zone);
        reader.require(!hexes.is_empty(), root.near("zones").near(id), || {
            format!("the rules need a zone on the map called `{id}`: under [zones], write a line such as {id} = \"A1:C9\"")
        });
        hexes
    });
    let mut at = HexMap::filled(grid, IdSet::default());
    for (zone, hexes) in hexes.iter() {
        for &hex in hexes {
            at[hex].insert(zone);
        }
    }
    Zones { distances: By::each(&rules.zones, |zone| HexMap::distances(grid, &hexes[zone])), hexes, at }
}
