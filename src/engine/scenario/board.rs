//! A battlefield and the forces that start on it.

use serde::Deserialize;

use super::{Section, Sections};
use crate::engine::state::Works;
use crate::engine::{By, CardId, KindId, Roster, SideId, TerrainId, WingId};
use crate::hex::{Direction, Grid, Hex, HexMap, Lines};

#[derive(Debug)]
pub struct Board {
    pub name: String,
    pub briefing: String,
    pub grid: Grid,
    pub lines: Lines,
    pub ground: HexMap<TerrainId>,
    /// How many hexes of a long row lie in each flank section.
    pub flank: u8,
    pub works: Works,
    pub armies: By<SideId, Army>,
    /// In turn order.
    pub wings: Roster<WingId, Wing>,
    pub pieces: Vec<Placement>,
}

impl Board {
    /// Where the two section lines run, in half hexes east of the centre of column A.
    pub fn section_lines(&self) -> [i16; 2] {
        let west = 2 * i16::from(self.flank) - 1;
        [west, self.grid.span() - 2 - west]
    }

    /// Left and right are the side's own.
    pub fn sections(&self, hex: Hex, side: SideId) -> Sections {
        let ([west, east], x) = (self.section_lines(), hex.across());
        let from_south: Sections = Section::ALL
            .into_iter()
            .zip([x <= west, (west..=east).contains(&x), east <= x])
            .filter_map(|(section, inside)| inside.then_some(section))
            .collect();
        match self.armies[side].baseline {
            Baseline::South => from_south,
            Baseline::North => from_south.mirrored(),
        }
    }

    /// How many rows a hex lies from a side's baseline.
    pub fn depth(&self, hex: Hex, side: SideId) -> i16 {
        match self.armies[side].baseline {
            Baseline::North => hex.row(),
            Baseline::South => self.grid.rows() - 1 - hex.row(),
        }
    }

    pub fn baseline(&self, side: SideId) -> impl Iterator<Item = Hex> {
        self.grid.hexes().filter(move |&hex| self.depth(hex, side) == 0)
    }
}

/// What a board says of one side.
#[derive(Clone, Debug, Deserialize)]
pub struct Army {
    pub baseline: Baseline,
    /// The flags that it can lose. With no limit it fights to the last piece.
    pub defeated_at: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Baseline {
    North,
    South,
}

impl Baseline {
    /// The two ways that a retreat may step.
    pub const fn homeward(self) -> [Direction; 2] {
        match self {
            Self::North => [Direction::Nw, Direction::Ne],
            Self::South => [Direction::Sw, Direction::Se],
        }
    }
}

#[derive(Debug)]
pub struct Wing {
    pub name: String,
    pub side: SideId,
    pub hand: u8,
    pub starts_with: Vec<CardId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub kind: KindId,
    pub wing: WingId,
    pub hex: Hex,
}
