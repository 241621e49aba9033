//! Everything about a battle that never changes, with its names resolved to indices.

mod board;
mod deck;
pub mod number;
mod rules;
mod section;

pub use board::{Army, Board, Placement, Wing};
pub use deck::{Card, Deck, Reading};
pub use rules::{Colour, Entering, Kind, Look, Meaning, Rules, Terrain};
pub use section::{Section, Sections};

use super::steps::Step;
use super::{List, Roster, SideId, StepId, WingId};
use crate::hex::Hex;

/// A rule set, a deck and a board that have been checked against each other.
#[derive(Debug)]
pub struct Scenario {
    pub rules: Rules,
    pub deck: Deck,
    pub board: Board,
    /// The steps that the rules name, then the effects of the cards.
    pub steps: Roster<StepId, Step>,
}

impl Scenario {
    pub fn side_of(&self, wing: WingId) -> SideId {
        self.board.wings[wing].side
    }

    /// A side's wings, in turn order.
    pub fn wings_of(&self, side: SideId) -> impl Iterator<Item = WingId> + Clone {
        self.board.wings.indices().filter(move |&wing| self.side_of(wing) == side)
    }

    /// The other wings of a wing's side.
    pub fn allies_of(&self, wing: WingId) -> impl Iterator<Item = WingId> + Clone {
        self.wings_of(self.side_of(wing)).filter(move |&other| other != wing)
    }

    /// The hex must be on the board.
    pub fn terrain(&self, hex: Hex) -> &Terrain {
        &self.rules.terrain[self.board.ground[hex]]
    }

    pub fn is_passable(&self, hex: Hex) -> bool {
        self.board.grid.contains(hex) && self.terrain(hex).entering != Entering::Impassable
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
        }
    }
}
