//! Where a piece can go, what going there does to its battle, and taking it there.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::contact::{self, Rings};
use super::sort::SortRules;
use super::stacking::{has_room, has_room_for};
use crate::engine::core::Unsaved;
use crate::engine::core::state::party::is_default;
use crate::engine::core::{
    Badge, Contact, Entering, Kind, NoBattle, Orders, Piece, PieceId, Play, Position, State,
};
use crate::engine::lists::Event;
use crate::hex::{Entry, Hex, Path, Reach};

/// Why a hex cannot be entered, or a move cannot go on through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Ground,
    Occupied,
    Ring,
    NextToEnemy,
}

/// What it costs to enter a hex, and what ends the move there.
type Terms = (u8, Option<Bar>);

/// What those in a hex do to a move into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Open,
    Halts,
    Barred,
}

/// A piece that is about to move. It need not be on the board yet.
pub struct Mover<'a> {
    position: Position<'a>,
    piece: &'a Piece,
    kind: &'a Kind,
    sort: &'static dyn SortRules,
    rings: Rings,
    is_walled: bool,
    /// No ground that it can enter stops it or slows it.
    ignores_terrain: bool,
    /// In a vacant hex nothing but the ground can hinder it. Most moves are so, and are listed the quicker.
    is_plain: bool,
}

impl<'a> Mover<'a> {
    pub fn new(position: Position<'a>, piece: &'a Piece) -> Self {
        let (sort, kind) = (position.scenario.sort(), &position.scenario.rules.units[piece.kind]);
        let rings = sort.rings(position);
        let is_plain = !sort.hinders_in_vacant_hexes()
            && rings.is_empty()
            && kind.contact == Contact::Ignores
            && kind.slowed_by.is_empty();
        let ignores_terrain = piece.orders.is_some_and(|orders| orders.ignores_terrain);
        Self {
            position,
            piece,
            kind,
            sort,
            rings,
            is_walled: position.scenario.has_barriers(),
            ignores_terrain,
            is_plain,
        }
    }

    /// With orders other than those that the piece has.
    pub fn under(self, orders: Orders) -> Self {
        Self { ignores_terrain: orders.ignores_terrain, ..self }
    }

    pub fn opens(&self, from: Hex, to: Hex) -> bool {
        !self.is_walled || self.sort.opens(self.position, self.piece.kind, from, to)
    }

    pub fn reach(&self, from: Hex, allowance: u8) -> Reach {
        let grid = self.position.scenario.board.grid;
        Reach::across(grid, from, allowance, |from, to| self.opens(from, to), |hex| self.entry(hex).ok())
    }

    /// The terms on which it may enter a hex of the board.
    pub fn entry(&self, hex: Hex) -> Result<Entry, Bar> {
        self.terms(hex).map(|(cost, stop)| Entry { cost, stops: stop.is_some() })
    }

    /// Why a move cannot go on through a hex, to follow "the way".
    pub fn hindrance(&self, hex: Hex) -> String {
        match self.terms(hex).map_or_else(Some, |(_, stop)| stop) {
            Some(Bar::Ring) => format!("meets the ring at {hex}"),
            Some(Bar::NextToEnemy) => format!("passes next to the enemy, at {hex}"),
            _ => format!("is barred by {}", self.position.name_of_hex(hex)),
        }
    }

    #[expect(
        clippy::inline_always,
        reason = "the search asks it of every hex, and `inline` alone is passed over"
    )]
    #[inline(always)]
    fn terms(&self, hex: Hex) -> Result<Terms, Bar> {
        let Self { position: Position { scenario, state }, kind, .. } = *self;
        let (entering, zones) = (scenario.terrain(hex).entering, scenario.board.zones_at[hex]);
        if entering == Entering::Impassable || zones.meets(kind.barred_from) {
            return Err(Bar::Ground);
        }
        let is_end = (entering != Entering::Free && !self.ignores_terrain)
            || kind.haven.is_some_and(|haven| zones.contains(haven.zone));
        let stop = is_end.then_some(Bar::Ground);
        if self.is_plain && state.forces.is_vacant(hex) {
            Ok((1, stop))
        } else {
            self.hindered_terms(hex, stop)
        }
    }

    /// `stop` is what the ground does to a move there. It is kept out of line so that the search can take in `terms`.
    #[inline(never)]
    fn hindered_terms(&self, hex: Hex, stop: Option<Bar>) -> Result<Terms, Bar> {
        let Self { position, piece, kind, .. } = *self;
        let scenario = position.scenario;
        let cost = if self.ignores_terrain { 1 } else { kind.cost_of(scenario.board.ground[hex]) };
        let halts = match self.sort.passage(position, piece, hex) {
            Passage::Barred => return Err(Bar::Occupied),
            passage => passage == Passage::Halts,
        };
        let mut rings = self.rings.iter().filter(|ring| ring.contains(hex));
        if rings.clone().any(|ring| ring.side != piece.side) {
            return Err(Bar::Ring);
        }
        let enemies = || contact::enemies_beside(position, piece.side, hex);
        let meets = match kind.contact {
            Contact::Ignores => false,
            Contact::Avoids if !piece.charging && enemies().next().is_some() => return Err(Bar::NextToEnemy),
            Contact::Stops | Contact::Avoids => enemies().any(|enemy| !self.sort.is_hidden(position, enemy)),
        };
        let joins = rings.any(|ring| ring.takes_in.contains(piece.kind));
        let stops = [(joins, Bar::Ring), (halts, Bar::Occupied), (meets, Bar::NextToEnemy)];
        Ok((cost, stops.into_iter().find_map(|(is_so, bar)| is_so.then_some(bar)).or(stop)))
    }
}

pub fn reach(position: Position, id: PieceId, allowance: u8) -> Reach {
    let mover = Mover::new(position, position.piece(id));
    mover.reach(position.piece(id).hex(), allowance)
}

/// The way to one hex, and its length, searching only the hexes that could lie on it.
/// Most moves go straight, so the shorter search is tried first.
pub fn path(position: Position, id: PieceId, allowance: u8, to: Hex) -> Option<(Path, u8)> {
    let (grid, from) = (position.scenario.board.grid, position.piece(id).hex());
    let mover = Mover::new(position, position.piece(id));
    let straight = from.distance(to).min(allowance.into()) as u8;
    [straight, allowance].into_iter().find_map(|most| {
        let is_on_the_way = |hex: Hex| from.distance(hex) + hex.distance(to) <= most.into();
        let opens = |last, hex| is_on_the_way(hex) && mover.opens(last, hex);
        Reach::across(grid, from, most, opens, |hex| mover.entry(hex).ok()).path_to(to)
    })
}

pub type Ends = SmallVec<[(Hex, u8); 40]>;

/// Where so many of a piece's figures may end a move, with the length of each.
pub fn ends(position: Position, id: PieceId, figures: u8, reach: &Reach) -> Ends {
    let piece = position.piece(id);
    let may_end = |&(to, length): &(Hex, u8)| {
        // A leader cannot be brought to another.
        (position.state.forces.is_vacant(to) && position.scenario.terrain(to).holds.is_none())
            || (has_room_for(position, piece, figures, to) && follower(position, id, length).is_none())
    };
    let mut ends = Ends::new();
    // `collect` calls the filter out of line for each hex, which shows in a profile.
    reach.iter().filter(may_end).for_each(|end| ends.push(end));
    if must_press_on(position, id, &ends) {
        ends.retain(|(to, _)| gains_ground(position, id, *to));
    }
    ends
}

/// Whether a piece is bound to gain ground, and can.
pub fn must_press_on(position: Position, id: PieceId, ends: &Ends) -> bool {
    position.kind(id).presses_on && ends.iter().any(|&(to, _)| gains_ground(position, id, to))
}

fn gains_ground(position: Position, id: PieceId, to: Hex) -> bool {
    let (board, piece) = (&position.scenario.board, position.piece(id));
    board.depth(to, piece.side) > board.depth(piece.hex(), piece.side)
}

/// The leader who goes with a unit on a move of this length.
pub fn follower(position: Position, unit: PieceId, length: u8) -> Option<PieceId> {
    position.state.forces.leader_of(unit).filter(|&id| {
        let (leader, kind) = (position.piece(id), position.kind(id));
        let has_own_order = leader.orders.is_some_and(|orders| orders.by_himself);
        !leader.moved && !has_own_order && length <= kind.moves.max(kind.march)
    })
}

/// What a move would cost a piece that may go `moves` and still battle.
pub fn bars_battle(position: Position, moves: u8, to: Hex, length: u8) -> Option<NoBattle> {
    if length > moves {
        Some(NoBattle::Marched)
    } else {
        (position.scenario.terrain(to).entering == Entering::StopWithoutBattle)
            .then_some(NoBattle::EnteredTerrain)
    }
}

/// The state as it would be after a move, for looking ahead.
pub fn supposing(position: Position, id: PieceId, to: Hex, length: u8) -> State {
    let mut state = position.state.clone();
    for traveller in std::iter::once(id).chain(follower(position, id, length)) {
        state.forces.relocate(traveller, to);
    }
    state
}

/// Takes a piece along a path, and its leader too if he goes with it. At its haven it leaves the board.
pub fn travel(
    play: &mut Play,
    id: PieceId,
    leader: Option<PieceId>,
    path: Path,
    event: fn(Journey) -> Event,
) {
    let Some(&to) = path.last() else { return };
    let (scenario, piece) = (play.scenario, &play.state.forces[id]);
    let (badge, side, from, strength) = (piece.badge(), piece.side, piece.hex(), piece.strength);
    scenario.sort().set_off(play, id);
    for traveller in std::iter::once(id).chain(leader) {
        play.state.forces.relocate(traveller, to);
    }
    let with = leader.map(|leader| play.state.forces[leader].badge());
    play.report(event(Journey {
        piece: badge,
        with,
        strength,
        others: 0,
        other_ids: Unsaved::default(),
        from,
        to,
        path: path.clone(),
    }));
    for hex in path {
        play.enter_zones(side, hex);
    }

    play.reach_haven(id, leader);
}

/// The path of a party that runs straight away from a hex, as far as it is able.
pub fn flight(position: Position, id: PieceId, enemy: Hex, hexes: u8) -> Path {
    let (scenario, piece) = (position.scenario, position.piece(id));
    let (mut path, mut here) = (Path::new(), piece.hex());
    while path.len() < hexes.into() && !scenario.is_haven(piece.kind, here) {
        let is_open = |&hex: &Hex| {
            scenario.admits(piece.kind, hex)
                && position.opens(piece.kind, here, hex)
                && has_room(position, piece, hex)
                && hex.distance(enemy) > here.distance(enemy)
        };
        let Some(next) =
            here.neighbours().into_iter().filter(is_open).max_by_key(|&hex| hex.squared_distance(enemy))
        else {
            break;
        };
        here = next;
        path.push(next);
    }
    path
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    pub piece: Badge,
    /// The leader who went with it.
    pub with: Option<Badge>,
    pub strength: u8,
    /// How many more units of its kind went with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub others: u8,
    #[serde(skip)]
    pub other_ids: Unsaved<Vec<PieceId>>,
    pub from: Hex,
    pub to: Hex,
    pub path: Path,
}
