//! The pieces on the board.

use std::ops::{Index, IndexMut};

use super::Unsaved;
use super::party::{Formation, Nerve};
use crate::engine::core::scenario::number::LONGEST_MOVE;
use crate::engine::core::{
    AttackRange, Badge, BrigadeId, Figures, KindId, MOST_PIECES, Party, Scenario, SideId, WingId,
};
use crate::hex::{Grid, Hex, HexMap};
use serde::{Deserialize, Serialize};

/// Names one piece for as long as it is in play. A later piece has a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PieceId(u16);

impl PieceId {
    pub const fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// A unit, a leader, or a party of figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: KindId,
    pub wing: WingId,
    pub side: SideId,
    pub brigade: Option<BrigadeId>,
    pub is_leader: bool,
    pub strength: u8,
    pub orders: Option<Orders>,
    /// It has used its move, by itself or with its unit.
    pub moved: bool,
    /// What its move has done to its battle.
    pub barred: Option<NoBattle>,
    pub battles_fought: u8,
    pub party: Party,
    pub charging: bool,
    /// Those who fight no more this turn.
    pub resting: Figures,
    /// The duels that its foremost figure has fought this turn.
    pub bouts: u8,

    /// In this phase.
    pub casualties: u8,
    /// How many men have fired at it in this phase.
    pub fired_on: u8,
    id: PieceId,
    hex: Hex,
    /// The next piece in the same hex.
    below: Option<PieceId>,
}

impl Piece {
    pub fn new(
        scenario: &Scenario,
        Badge { kind, wing, brigade, .. }: Badge,
        hex: Hex,
        strength: u8,
    ) -> Self {
        Self {
            kind,
            wing,
            side: scenario.side_of(wing),
            brigade,
            is_leader: scenario.rules.units[kind].is_leader(),
            strength,
            orders: None,
            moved: false,
            barred: None,
            battles_fought: 0,
            party: Party::default(),
            charging: false,
            resting: Figures::default(),
            bouts: 0,

            casualties: 0,
            fired_on: 0,
            id: PieceId::default(),
            hex,
            below: None,
        }
    }

    pub fn hex(&self) -> Hex {
        self.hex
    }

    /// Its own hex, and at a wall its second.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + Clone + use<> {
        std::iter::once(self.hex).chain(self.party.flank)
    }

    /// Whether it has its hands free, its nerve and something to fire.
    pub fn is_loaded(&self) -> bool {
        let party = self.party;
        party.ammunition != Some(0)
            && party.nerve == Nerve::Steady
            && party.duty.is_none()
            && party.formation != Formation::Column
    }

    /// Whether it fights as one body of attackers, and not man by man.
    pub fn is_body(&self) -> bool {
        self.party.stance.is_some()
    }

    pub fn badge(&self) -> Badge {
        Badge { kind: self.kind, wing: self.wing, brigade: self.brigade, id: Unsaved(Some(self.id)) }
    }

    pub fn figures(&self) -> Figures {
        let key = self.party.key.is_some() && self.strength > 0;
        Figures { plain: self.strength - u8::from(key), key }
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
    pub extra_dice: i8,
    pub attacks: AttackRange,
    pub ignores_terrain: bool,
    /// A leader who spent an order of his own does not follow the unit in his hex.
    pub by_himself: bool,
    pub again: Repeats,
}

/// The parts of an order that are carried out a second time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeats {
    pub moves: bool,
    pub battles: bool,
}

impl Orders {
    /// To battle once, from where it stands.
    pub const STAND: Self = Self {
        moves: 0,
        march: 0,
        battles: 1,
        extra_dice: 0,
        attacks: AttackRange::Any,
        ignores_terrain: false,
        by_himself: false,
        again: Repeats { moves: false, battles: false },
    };

    /// With so many more hexes, or fewer. A piece that is held in place stays so.
    pub fn lengthened(self, by: i8) -> Self {
        let change =
            |hexes: u8| if self.march == 0 { 0 } else { hexes.saturating_add_signed(by).min(LONGEST_MOVE) };
        Self { moves: change(self.moves), march: change(self.march), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoBattle {
    Marched,
    EnteredTerrain,
}

/// The pieces, found by id or by hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forces {
    /// In order of id. One with no strength has left the board in this turn, and can still be looked up.
    pieces: Vec<Piece>,
    /// For each id, the place of its piece.
    places: Vec<u16>,
    top: HexMap<Option<PieceId>>,
}

impl Forces {
    pub fn new(grid: Grid) -> Self {
        Self { pieces: Vec::new(), places: Vec::new(), top: HexMap::filled(grid, None) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        self.pieces.iter().filter(|piece| piece.strength > 0).map(|piece| (piece.id, piece))
    }

    pub fn of(&self, side: SideId) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        self.iter().filter(move |(_, piece)| piece.side == side)
    }

    /// A brigade's units, without its leader.
    pub fn units_of(&self, brigade: Option<BrigadeId>) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        self.iter().filter(move |(_, piece)| piece.brigade == brigade && !piece.is_leader)
    }

    /// The leader of a unit's brigade, wherever he is.
    pub fn brigadier_of(&self, unit: PieceId) -> Option<PieceId> {
        let brigade = self[unit].brigade?;
        self.iter().find(|(_, piece)| piece.is_leader && piece.brigade == Some(brigade)).map(|(id, _)| id)
    }

    /// The pieces in a hex, oldest first. Off the board there are none.
    #[inline]
    pub fn at(&self, hex: Hex) -> impl Iterator<Item = PieceId> {
        std::iter::successors(self.top.get(hex).copied().flatten(), |&id| self[id].below)
    }

    #[inline]
    pub fn is_vacant(&self, hex: Hex) -> bool {
        self.top.get(hex).is_none_or(Option::is_none)
    }

    /// The unit in a hex, or the one whose front stretches into it.
    pub fn holder_of(&self, hex: Hex) -> Option<PieceId> {
        let stretches = |next| self.at(next).find(|&id| self[id].party.flank == Some(hex));
        self.foremost_at(hex).or_else(|| hex.neighbours().into_iter().find_map(stretches))
    }

    #[inline]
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

    pub fn is_full(&self) -> bool {
        self.pieces.len() >= MOST_PIECES || self.places.len() > usize::from(u16::MAX) - MOST_PIECES
    }

    pub fn next_id(&self) -> PieceId {
        self.pieces.last().map(|last| last.id.next()).unwrap_or_default()
    }

    pub fn add(&mut self, piece: Piece) -> PieceId {
        self.add_as(self.next_id(), piece)
    }

    /// The id is no lower than the next.
    pub fn add_as(&mut self, id: PieceId, mut piece: Piece) -> PieceId {
        piece.id = id;
        self.places.resize(id.0.into(), 0);
        self.places.push(self.pieces.len() as u16);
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

    /// Makes part of a party a piece of its own. The whole stays the piece that it is.
    pub fn detach(&mut self, id: PieceId, part: Figures) -> PieceId {
        let whole = &mut self[id];
        if part == whole.figures() {
            return id;
        }
        whole.strength -= part.count();
        let party = Party { key: whole.party.key.take_if(|_| part.key), wounded: 0, ..whole.party };
        let piece = Piece { strength: part.count(), party, ..whole.clone() };
        self.add(piece)
    }

    pub fn merge(&mut self, into: PieceId, id: PieceId) {
        let Piece { strength, party, .. } = self[id];
        self.remove(id);
        let whole = &mut self[into];
        whole.strength += strength;
        whole.party.key = whole.party.key.or(party.key);
        whole.party.wounded = whole.party.wounded.saturating_add(party.wounded);
    }

    /// The turn of these wings has come round, so their last turn's moves no longer count.
    pub fn forget_moves(&mut self, is_up: impl Fn(WingId) -> bool) {
        for piece in self.pieces.iter_mut().filter(|piece| is_up(piece.wing)) {
            piece.party.has_moved = false;
        }
    }

    /// Casualties are counted afresh; and with `reloads`, so is who has fired.
    pub fn open_phase(&mut self, reloads: bool) {
        for piece in &mut self.pieces {
            (piece.casualties, piece.fired_on) = (0, 0);
            piece.battles_fought *= u8::from(!reloads);
        }
    }

    /// Each piece keeps only that part of its orders which it may carry out a second time.
    pub fn begin_second_round(&mut self) {
        for piece in &mut self.pieces {
            piece.refresh();
            if let Some(orders) = &mut piece.orders {
                orders.march *= u8::from(orders.again.moves);
                orders.battles *= u8::from(orders.again.battles);
            }
        }
    }

    /// Ends every order, and closes up the places of the pieces that have gone.
    pub fn stand_down(&mut self) {
        self.open_phase(false);
        let mut has_gaps = false;
        for piece in &mut self.pieces {
            has_gaps |= piece.strength == 0;
            (piece.orders, piece.charging, piece.resting, piece.bouts) = (None, false, Figures::default(), 0);
            piece.refresh();
        }
        if has_gaps {
            self.pieces.retain(|piece| piece.strength > 0);
            self.places.clear();
            for (place, piece) in (0..).zip(&self.pieces) {
                self.places.resize(piece.id.0.into(), 0);
                self.places.push(place);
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

    #[inline]
    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[usize::from(self.places[usize::from(id.0)])]
    }
}

impl IndexMut<PieceId> for Forces {
    #[inline]
    fn index_mut(&mut self, id: PieceId) -> &mut Piece {
        &mut self.pieces[usize::from(self.places[usize::from(id.0)])]
    }
}
