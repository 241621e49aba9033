//! The pieces on the board.

use std::ops::{Index, IndexMut};

use super::Badge;
use crate::engine::{KindId, Scenario, SideId, WingId};
use crate::hex::{Grid, Hex, HexMap};

/// Names one piece for as long as the turn lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(u16);

/// A unit or a leader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: KindId,
    pub wing: WingId,
    pub side: SideId,
    pub is_leader: bool,
    pub strength: u8,
    pub orders: Option<Orders>,
    /// It has used its move, by itself or with its unit.
    pub moved: bool,
    /// What its move has done to its battle.
    pub barred: Option<NoBattle>,
    pub battles_fought: u8,
    hex: Hex,
    /// The next piece in the same hex.
    below: Option<PieceId>,
}

impl Piece {
    pub fn new(scenario: &Scenario, Badge { kind, wing }: Badge, hex: Hex, strength: u8) -> Self {
        Self {
            kind,
            wing,
            side: scenario.side_of(wing),
            is_leader: scenario.rules.units[kind].is_leader(),
            strength,
            orders: None,
            moved: false,
            barred: None,
            battles_fought: 0,
            hex,
            below: None,
        }
    }

    pub fn hex(&self) -> Hex {
        self.hex
    }

    pub fn badge(&self) -> Badge {
        Badge { kind: self.kind, wing: self.wing }
    }

    /// Forgets its move and its battles, and keeps its orders.
    pub fn refresh(&mut self) {
        (self.moved, self.barred, self.battles_fought) = (false, None, 0);
    }
}

/// What a piece has been told that it may do this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orders {
    /// How far it may go and still battle.
    pub moves: u8,
    /// How far it may go at all.
    pub march: u8,
    pub battles: u8,
    pub extra_dice: u8,
    /// A leader who spent an order of his own does not follow the unit in his hex.
    pub by_himself: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoBattle {
    Marched,
    EnteredTerrain,
}

/// The pieces, found by id or by hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forces {
    /// A piece with no strength is off the board. It keeps its place so that ids hold.
    pieces: Vec<Piece>,
    top: HexMap<Option<PieceId>>,
}

impl Forces {
    pub fn new(grid: Grid) -> Self {
        Self { pieces: Vec::new(), top: HexMap::filled(grid, None) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        (0..).map(PieceId).zip(&self.pieces).filter(|(_, piece)| piece.strength > 0)
    }

    pub fn of(&self, side: SideId) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        self.iter().filter(move |(_, piece)| piece.side == side)
    }

    /// The pieces in a hex, oldest first. Off the board there are none.
    pub fn at(&self, hex: Hex) -> impl Iterator<Item = PieceId> {
        std::iter::successors(self.top.get(hex).copied().flatten(), |&id| self[id].below)
    }

    pub fn is_vacant(&self, hex: Hex) -> bool {
        self.at(hex).next().is_none()
    }

    pub fn unit_at(&self, hex: Hex) -> Option<PieceId> {
        self.at(hex).find(|&id| !self[id].is_leader)
    }

    pub fn leader_at(&self, hex: Hex) -> Option<PieceId> {
        self.at(hex).find(|&id| self[id].is_leader)
    }

    /// The unit in a hex, or else the leader who is there alone.
    pub fn foremost_at(&self, hex: Hex) -> Option<PieceId> {
        self.unit_at(hex).or_else(|| self.leader_at(hex))
    }

    /// The leader who is with a unit.
    pub fn leader_of(&self, unit: PieceId) -> Option<PieceId> {
        self.leader_at(self[unit].hex).filter(|&leader| leader != unit)
    }

    pub fn add(&mut self, piece: Piece) -> PieceId {
        let id = PieceId(self.pieces.len() as u16);
        self.pieces.push(piece);
        self.link(id);
        id
    }

    pub fn relocate(&mut self, id: PieceId, hex: Hex) {
        self.unlink(id);
        self[id].hex = hex;
        self.link(id);
    }

    pub fn remove(&mut self, id: PieceId) {
        self.unlink(id);
        self[id].strength = 0;
    }

    pub fn refresh(&mut self) {
        self.pieces.iter_mut().for_each(Piece::refresh);
    }

    /// Ends every order, and closes up the places of the pieces that have gone.
    pub fn stand_down(&mut self) {
        for piece in &mut self.pieces {
            piece.orders = None;
            piece.refresh();
        }
        if self.pieces.iter().any(|piece| piece.strength == 0) {
            let pieces = std::mem::take(&mut self.pieces);
            for piece in &pieces {
                self.top[piece.hex] = None;
            }
            for piece in pieces.into_iter().filter(|piece| piece.strength > 0) {
                self.add(piece);
            }
        }
    }

    /// Stacks are kept in order of id, so that equal positions are equal values.
    fn link(&mut self, id: PieceId) {
        let hex = self[id].hex;
        let above = self.at(hex).take_while(|&other| other < id).last();
        self[id].below = self.slot_under(hex, above).replace(id);
    }

    fn unlink(&mut self, id: PieceId) {
        let hex = self[id].hex;
        let above = self.at(hex).take_while(|&other| other != id).last();
        *self.slot_under(hex, above) = self[id].below.take();
    }

    fn slot_under(&mut self, hex: Hex, above: Option<PieceId>) -> &mut Option<PieceId> {
        match above {
            Some(above) => &mut self[above].below,
            None => &mut self.top[hex],
        }
    }
}

impl Index<PieceId> for Forces {
    type Output = Piece;

    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[usize::from(id.0)]
    }
}

impl IndexMut<PieceId> for Forces {
    fn index_mut(&mut self, id: PieceId) -> &mut Piece {
        &mut self.pieces[usize::from(id.0)]
    }
}
