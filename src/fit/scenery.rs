//! Inventing a board from a built-in one: the same armies and goals, with the scenery in other places.

use std::fmt::Write;

use serde::Deserialize;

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
        let letter = |terrain: TerrainId| char::from(b'a' + terrain.index() as u8);
        let mut text = format!("extends = '{id}'\nmap = '''");
        for hex in grid.hexes() {
            text.extend([if hex.column() == 0 { '\n' } else { ' ' }, letter(ground[hex])]);
        }
        text += "\n'''\n";
        for kind in terrain.indices() {
            let _ = writeln!(text, "legend.{} = '{}'", letter(kind), terrain.id(kind));
        }
        Some(text)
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
