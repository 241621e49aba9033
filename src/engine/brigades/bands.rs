//! The bands: zones that lie round the enemy, and move with it.

use smallvec::SmallVec;

use crate::engine::core::{BandId, PieceId, Position, Rules, SideId};
use crate::hex::{Hex, HexMap};

/// Where a side's enemies are, their headquarters among them.
fn enemies(position: Position<'_>, side: SideId) -> impl Iterator<Item = Hex> {
    let Position { scenario, state } = position;
    let enemy = scenario.rules.enemy_of(side);
    let headquarters = scenario.rules.zones.iter().filter(move |(_, zone)| zone.headquarters == Some(enemy));
    state
        .forces
        .of(enemy)
        .map(|(_, piece)| piece.hex())
        .chain(headquarters.flat_map(|(id, _)| scenario.board.zones[id].iter().copied()))
}

/// The band that each hex lies in, for one side.
pub struct Bands<'a> {
    position: Position<'a>,
    enemies: SmallVec<[Hex; 64]>,
}

impl<'a> Bands<'a> {
    pub fn of(position: Position<'a>, side: SideId) -> Self {
        let mut last = None;
        let enemies = enemies(position, side).filter(|&hex| last.replace(hex) != Some(hex)).collect();
        Self { position, enemies }
    }

    /// How far the nearest enemy is.
    pub fn gap(&self, hex: Hex) -> u16 {
        self.enemies.iter().map(|enemy| enemy.distance(hex)).min().unwrap_or(u16::MAX)
    }

    pub fn at(&self, hex: Hex) -> BandId {
        self.position.scenario.rules.band_at(self.gap(hex))
    }

    /// That of the unit which is nearest the enemy, in the brigade that this one belongs to.
    pub fn of_brigade(&self, id: PieceId) -> BandId {
        let units = self.position.state.forces.units_of(self.position.piece(id).brigade);
        units.map(|(_, unit)| self.at(unit.hex())).min().unwrap_or_default()
    }

    pub fn everywhere(&self) -> HexMap<BandId> {
        let grid = self.position.scenario.board.grid;
        let mut bands = HexMap::filled(grid, BandId::default());
        grid.hexes().for_each(|hex| bands[hex] = self.at(hex));
        bands
    }
}

impl Rules {
    /// The band that lies so far from the enemy.
    pub fn band_at(&self, gap: u16) -> BandId {
        let mut bands = self.bands.iter();
        bands
            .find(|(_, band)| band.within.is_none_or(|within| gap <= within.into()))
            .map(|(id, _)| id)
            .unwrap_or_default()
    }
}
