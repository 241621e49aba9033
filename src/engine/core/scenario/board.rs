//! A battlefield and the forces that start on it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{
    Arrival, BrigadeId, By, CardId, Date, Exit, Formation, IdSet, KindId, Limit, Need, Objective,
    ObjectiveId, Place, Roster, Rules, Script, Sections, SideId, TerrainId, WingId, Works, ZoneId,
};
use crate::hex::{Direction, Grid, Hex, HexMap, Lines};

#[derive(Debug)]
pub struct Board {
    pub name: String,
    pub briefing: String,
    pub minutes: Option<u16>,
    pub date: Option<Date>,
    pub is_featured: bool,
    pub script: Option<Script>,
    pub grid: Grid,
    pub lines: Lines,
    pub ground: HexMap<TerrainId>,
    /// How many hexes of a long row lie in each flank section.
    pub flank: u8,
    pub zones: By<ZoneId, Vec<Hex>>,
    pub zones_at: HexMap<IdSet<ZoneId>>,
    /// How far each hex is from each zone.
    pub zone_distances: By<ZoneId, HexMap<u16>>,
    pub works: Works,
    pub armies: By<SideId, Army>,
    /// In turn order.
    pub wings: Roster<WingId, Wing>,
    /// Their names.
    pub brigades: Roster<BrigadeId, String>,
    pub pieces: Vec<Placement>,
    /// The id of each is its name, in lower case.
    pub objectives: Roster<ObjectiveId, Objective>,
    pub exits: Vec<Exit>,
    pub arrivals: Vec<Arrival>,
    pub limit: Option<Limit>,
    pub places: Vec<Place>,
}

impl Board {
    /// One hex with nobody on it, so that a deck can be read without a battle.
    pub fn blank(rules: &Rules) -> Self {
        let grid = Grid::ONE_HEX;
        Self {
            name: String::new(),
            briefing: String::new(),
            minutes: None,
            date: None,
            is_featured: false,
            script: None,
            grid,
            lines: Lines::new(grid),
            ground: HexMap::filled(grid, TerrainId::default()),
            flank: 1,
            zones: By::each(&rules.zones, |_| Vec::new()),
            zones_at: HexMap::filled(grid, IdSet::default()),
            zone_distances: By::each(&rules.zones, |_| HexMap::filled(grid, 0)),
            works: Works::default(),
            armies: By::each(&rules.sides, |_| Army { baseline: Baseline::North, defeated_at: None }),
            wings: std::iter::empty().collect(),
            brigades: std::iter::empty().collect(),
            pieces: Vec::new(),
            objectives: Roster::default(),
            exits: Vec::new(),
            arrivals: Vec::new(),
            limit: None,
            places: Vec::new(),
        }
    }

    /// The pieces that start on it, and then those that come later.
    pub fn all_pieces(&self) -> impl Iterator<Item = &Placement> {
        self.pieces.iter().chain(self.arrivals.iter().flat_map(|arrival| &arrival.pieces))
    }

    pub fn exit_at(&self, hex: Hex, side: SideId) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.side == side && exit.hexes.contains(&hex))
    }

    pub fn distance_to(&self, zone: ZoneId, hex: Hex) -> u16 {
        self.zone_distances[zone][hex]
    }

    /// The sections lie across the line between the two baselines.
    pub fn ruler(&self) -> Ruler {
        let flank = i16::from(self.flank);
        if self.armies.iter().any(|(_, army)| matches!(army.baseline, Baseline::West | Baseline::East)) {
            Ruler::Rows([flank, self.grid.rows() - flank])
        } else {
            Ruler::Columns([2 * flank - 1, self.grid.span() - 1 - 2 * flank])
        }
    }

    /// Left and right are the side's own.
    pub fn sections(&self, hex: Hex, side: SideId) -> Sections {
        let [first, centre, last] = match (self.ruler(), hex.across(), hex.row()) {
            (Ruler::Columns([west, east]), x, _) => [x <= west, (west..=east).contains(&x), east <= x],
            (Ruler::Rows([north, south]), _, y) => [y < north, (north..south).contains(&y), south <= y],
        };
        Sections::of(match self.armies[side].baseline {
            Baseline::South | Baseline::West => [first, centre, last],
            Baseline::North | Baseline::East => [last, centre, first],
        })
    }

    /// How far a hex lies from a side's baseline: in rows, or from east or west in half hexes.
    pub fn depth(&self, hex: Hex, side: SideId) -> i16 {
        match self.armies[side].baseline {
            Baseline::North => hex.row(),
            Baseline::South => self.grid.rows() - 1 - hex.row(),
            Baseline::West => hex.across(),
            Baseline::East => self.grid.span() - 2 - hex.across(),
        }
    }

    pub fn baseline(&self, side: SideId) -> impl Iterator<Item = Hex> {
        self.grid.hexes().filter(move |&hex| self.depth(hex, side) == 0)
    }
}

/// Where the two section lines run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruler {
    /// In half hexes east of the centre of column A.
    Columns([i16; 2]),
    /// Above these rows, counting from 0.
    Rows([i16; 2]),
}

/// What a board says of one side.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Army {
    /// The edge that it retreats toward. The two sides' are opposite.
    pub baseline: Baseline,
    /// The flags that it can lose. With no limit it fights to the last piece.
    pub defeated_at: Option<u16>,
}

/// An edge of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Baseline {
    North,
    South,
    West,
    East,
}

impl Baseline {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn name(self) -> &'static str {
        ["north", "south", "west", "east"][self as usize]
    }
    /// The ways that a retreat may step.
    pub const fn homeward(self) -> &'static [Direction] {
        match self {
            Self::North => &[Direction::Nw, Direction::Ne],
            Self::South => &[Direction::Sw, Direction::Se],
            Self::West => &[Direction::W],
            Self::East => &[Direction::E],
        }
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::West => Self::East,
            Self::East => Self::West,
        }
    }
}

#[derive(Debug)]
pub struct Wing {
    pub name: String,
    pub side: SideId,
    pub hand: u8,
    pub starts_with: Vec<CardId>,
    /// What its commander needs, to follow up a victory.
    pub grade: Option<Need>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub kind: KindId,
    pub wing: WingId,
    pub hex: Hex,
    pub strength: u8,
    pub key: Option<KindId>,
    pub brigade: Option<BrigadeId>,
    pub formation: Formation,
}
