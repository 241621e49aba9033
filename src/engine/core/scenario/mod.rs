//! Everything about a battle that never changes, with its names resolved to indices.

pub mod board;
pub mod chance;
pub mod clause;
pub mod course;
pub mod date;
pub mod deck;
pub mod goal;
pub mod kind;
pub mod number;
pub mod rules;
pub mod script;
pub mod section;
pub mod sprite;
pub mod tactics;

use std::sync::OnceLock;

use super::{
    Board, By, CardId, Deck, Entering, IdSet, KindId, List, ObjectiveId, PileId, Reaction, Role, Roster,
    Rules, SideId, StepId, Storey, Terrain, WingId, ZoneId,
};
use crate::engine::lists::Step;
use crate::hex::{Hex, HexMap};

/// A rule set, a deck and a board that have been checked against each other.
#[derive(Debug)]
pub struct Scenario {
    pub rules: Rules,
    pub deck: Deck,
    pub board: Board,
    /// The steps that the rules name, then the effects of the cards.
    pub steps: Roster<StepId, Step>,
    /// Every move asks this, so it is worked out once.
    pub(in crate::engine) is_walled: OnceLock<bool>,
    /// And so is the way to each objective.
    ways: By<ObjectiveId, By<KindId, OnceLock<HexMap<u16>>>>,
    /// The zones that make up a post.
    areas: IdSet<ZoneId>,
}

impl Scenario {
    pub fn new(rules: Rules, deck: Deck, board: Board, steps: Roster<StepId, Step>) -> Self {
        let ways = By::each(&board.objectives, |_| By::each(&rules.units, |_| OnceLock::new()));
        let areas = rules.zones_that_are(Role::Area).collect();
        Self { rules, deck, board, steps, is_walled: OnceLock::new(), ways, areas }
    }

    /// How far a kind of piece has to walk to an objective from each hex, were there no barriers.
    pub fn steps_to(&self, objective: ObjectiveId, kind: KindId) -> &HexMap<u16> {
        let hexes = self.board.objectives[objective].hexes.iter().copied();
        self.ways[objective][kind]
            .get_or_init(|| HexMap::walks(self.board.grid, hexes, |_, next| self.admits(kind, next)))
    }

    pub fn side_of(&self, wing: WingId) -> SideId {
        self.board.wings[wing].side
    }

    /// A side's wings, in turn order.
    pub fn wings_of(&self, side: SideId) -> impl Iterator<Item = WingId> + Clone {
        self.board.wings.indices().filter(move |&wing| self.side_of(wing) == side)
    }

    /// The enemy wing with the same place in its side's order, or its last.
    pub fn opposite(&self, wing: WingId) -> WingId {
        let side = self.side_of(wing);
        let place = self.wings_of(side).take_while(|&other| other != wing).count();
        self.wings_of(self.rules.enemy_of(side)).take(place + 1).last().unwrap_or(wing)
    }

    /// The other wings of a wing's side.
    pub fn allies_of(&self, wing: WingId) -> impl Iterator<Item = WingId> + Clone {
        self.wings_of(self.side_of(wing)).filter(move |&other| other != wing)
    }

    /// The wings that draw from a pile.
    pub fn wings_at(&self, pile: PileId) -> impl Iterator<Item = WingId> {
        self.board.wings.indices().filter(move |&wing| self.deck.pile_of(wing) == pile)
    }

    /// The allies that a wing may swap cards with: those that draw where it does.
    pub fn partners_of(&self, wing: WingId) -> impl Iterator<Item = WingId> {
        self.allies_of(wing).filter(move |&ally| self.deck.pile_of(ally) == self.deck.pile_of(wing))
    }

    /// The cards of a wing's deck that can be played in the enemy's turn.
    pub fn reactions_of(&self, wing: WingId) -> impl Iterator<Item = (CardId, &Reaction)> {
        let (deck, side) = (&self.deck, self.side_of(wing));
        let all = deck
            .cards
            .iter()
            .filter_map(move |(id, card)| Some((id, card.readings[side].reaction.as_ref()?)));
        all.filter(move |&(card, _)| deck.copies_of(card, deck.pile_of(wing)) > 0)
    }

    /// The hex must be on the board.
    #[inline]
    pub fn terrain(&self, hex: Hex) -> &Terrain {
        &self.rules.terrain[self.board.ground[hex]]
    }

    pub fn is_passable(&self, hex: Hex) -> bool {
        self.board.grid.contains(hex) && self.terrain(hex).entering != Entering::Impassable
    }

    /// The first zone with this role that a hex lies in. Off the board there is none.
    pub fn zone_at(&self, hex: Hex, role: Role) -> Option<ZoneId> {
        self.board.zones_at.get(hex)?.iter().find(|&zone| self.rules.zones[zone].role == role)
    }

    /// Whether a hex is within the walls of the post.
    pub fn is_inside(&self, hex: Hex) -> bool {
        self.board.zones_at.get(hex).is_some_and(|zones| zones.meets(self.areas))
    }

    pub fn storey(&self, hex: Hex) -> Storey {
        self.board.ground.get(hex).map_or(Storey::Ground, |&ground| self.rules.terrain[ground].storey)
    }

    pub fn roof_of(&self, building: ZoneId) -> Option<Hex> {
        self.board.zones[building].iter().copied().find(|&hex| self.storey(hex) == Storey::Roof)
    }

    /// The nearest thing to a name that a hex has: "the kraal".
    pub fn place_name(&self, hex: Hex) -> Option<&str> {
        let zone = [Role::Place, Role::Line, Role::Building, Role::Area]
            .into_iter()
            .find_map(|role| self.zone_at(hex, role));
        let place =
            || self.board.places.iter().find(|place| place.hex == hex).map(|place| place.name.as_str());
        zone.map(|zone| self.rules.zones[zone].name.as_str()).or_else(place)
    }

    /// Whether the ground itself lets a kind of piece in.
    pub fn admits(&self, kind: KindId, hex: Hex) -> bool {
        self.is_passable(hex) && !self.board.zones_at[hex].meets(self.rules.units[kind].barred_from)
    }

    /// Whether a piece of this kind leaves the board on entering a hex.
    pub fn is_haven(&self, kind: KindId, hex: Hex) -> bool {
        self.rules.units[kind].haven.is_some_and(|haven| self.board.zones_at[hex].contains(haven.zone))
    }

    /// Whether the ground itself ends a move that enters a hex.
    pub fn ends_move(&self, kind: KindId, hex: Hex) -> bool {
        self.terrain(hex).entering != Entering::Free || self.is_haven(kind, hex)
    }

    /// The ids of one list, in order.
    pub fn ids(&self, list: List) -> Vec<&str> {
        match list {
            List::Sides => self.rules.sides.ids().collect(),
            List::Wings => self.board.wings.ids().collect(),
            List::Kinds => self.rules.units.ids().collect(),
            List::Faces => self.rules.faces.ids().collect(),
            List::Terrain => self.rules.terrain.ids().collect(),
            List::Features => self.rules.features.ids().collect(),
            List::Cards => self.deck.cards.ids().collect(),
            List::Steps => self.steps.ids().collect(),
            List::Stages => self.rules.stages.ids().collect(),
            List::Tracks => self.rules.tracks.ids().collect(),
            List::Zones => self.rules.zones.ids().collect(),
            List::Weapons => self.rules.weapons.ids().collect(),
            List::Grades => self.rules.grades.ids().collect(),
            List::Bands => self.rules.bands.ids().collect(),
            List::Brigades => self.board.brigades.ids().collect(),
            List::Objectives => self.board.objectives.ids().collect(),
        }
    }
}
