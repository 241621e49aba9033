//! Inventing a board from a built-in one: the same armies and goals, with the scenery in other places.

use serde::Deserialize;

use super::invention::{Map, map_text};
use crate::engine::{Dice, Id, Scenario, TerrainId};
use crate::hex::{Hex, HexMap};

/// The most hexes that one patch can have.
const LARGEST: usize = 8;

#[derive(Deserialize)]
pub struct Scenery {
    /// How many are made from each built-in one.
    pub boards: usize,
    /// The terrain that may lie anywhere.
    ground: Vec<String>,
}

impl Scenery {
    /// The text of a file that extends a board. `None` if that has no such scenery.
    pub fn moved(&self, id: &str, scenario: &Scenario, dice: &mut Dice) -> Option<String> {
        let (terrain, grid) = (&scenario.rules.terrain, scenario.board.grid);
        let kinds: Vec<TerrainId> = self.ground.iter().filter_map(|name| terrain.find(name)).collect();
        let ground = scatter(&scenario.board.ground, &kinds, dice)?;
        let row = |row| {
            (0..grid.row_length(row)).map(|column| Some(ground[Hex::at(column, row)].index())).collect()
        };
        let map: Map = (0..grid.rows()).map(row).collect();
        Some(format!("extends = '{id}'\n{}", map_text(&map, terrain.ids())))
    }
}

/// Lifts some kinds of terrain, and lays from a quarter to twice as much in patches on the open ground.
fn scatter(ground: &HexMap<TerrainId>, kinds: &[TerrainId], dice: &mut Dice) -> Option<HexMap<TerrainId>> {
    let (mut ground, open) = (ground.clone(), TerrainId::default());
    let free: Vec<Hex> = ground
        .iter()
        .filter(|&(_, kind)| *kind == open || kinds.contains(kind))
        .map(|(hex, _)| hex)
        .collect();
    let lifted: Vec<TerrainId> =
        free.iter().map(|&hex| std::mem::take(&mut ground[hex])).filter(|&kind| kind != open).collect();
    lifted.first()?;
    let (hexes, patch) = (lifted.len() * (25 + dice.below(176)) / 100, 1 + dice.below(LARGEST));
    for _ in 0..hexes.div_ceil(patch) {
        let (mut hex, kind) = (free[dice.below(free.len())], lifted[dice.below(lifted.len())]);
        for _ in 0..patch {
            ground[hex] = kind;
            let next: Vec<Hex> =
                hex.neighbours().into_iter().filter(|&it| ground.get(it) == Some(&open)).collect();
            hex = next.get(dice.below(next.len())).copied().unwrap_or(hex);
        }
    }
    Some(ground)
}
