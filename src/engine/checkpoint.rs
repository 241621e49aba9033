//! The start of a turn, as a save holds it.
//!
//! It has no pending steps and no orders, so a step can be reshaped without touching old saves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::state::{Badge, Echo, Forces, Piece, State, Turn, Work};
use super::{By, CardId, Dice, Game, Journal, KindId, Scenario, SideId, WingId};
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    round: u32,
    wing: WingId,
    pieces: Vec<SavedPiece>,
    works: Vec<Work>,
    wings: Vec<SavedWing>,
    pile: Vec<CardId>,
    discards: Vec<CardId>,
    flags_lost: Vec<(SideId, u16)>,
    fallen: Vec<Badge>,
    dice: Dice,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedPiece {
    kind: KindId,
    wing: WingId,
    hex: Hex,
    strength: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedWing {
    wing: WingId,
    hand: Vec<CardId>,
    last_played: Option<Echo>,
}

/// A checkpoint that no game on its board could have reached.
#[derive(Debug, thiserror::Error)]
pub enum Impossible {
    #[error("{0} is off the board")]
    OffBoard(Hex),
    #[error("the piece at {0} cannot be there, or cannot have that strength")]
    Piece(Hex),
    #[error("the cards are not those of the deck")]
    Cards,
}

impl Checkpoint {
    pub(super) fn of(state: &State) -> Self {
        let cards = &state.cards;
        let piece = |(_, piece): (_, &Piece)| SavedPiece {
            kind: piece.kind,
            wing: piece.wing,
            hex: piece.hex(),
            strength: piece.strength,
        };
        let wing = |(wing, &last_played)| SavedWing { wing, hand: cards.hands[wing].to_vec(), last_played };
        Self {
            round: state.turn.round,
            wing: state.turn.wing,
            pieces: state.forces.iter().map(piece).collect(),
            works: state.works.iter().collect(),
            wings: cards.last_played.iter().map(wing).collect(),
            pile: cards.pile.clone(),
            discards: cards.discards.clone(),
            flags_lost: state.flags_lost.iter().map(|(side, &lost)| (side, lost)).collect(),
            fallen: state.fallen.clone(),
            dice: state.dice.clone(),
        }
    }

    /// The game at its first decision after this checkpoint.
    pub fn restore(self, scenario: Arc<Scenario>, journal: &mut Journal) -> Result<Game, Impossible> {
        let grid = scenario.board.grid;
        let mut hexes =
            self.pieces.iter().map(|piece| piece.hex).chain(self.works.iter().map(|work| work.hex));
        if let Some(hex) = hexes.find(|&hex| !grid.contains(hex)) {
            return Err(Impossible::OffBoard(hex));
        }

        let mut state = State {
            forces: Forces::new(grid),
            works: self.works.into_iter().collect(),
            fallen: self.fallen,
            turn: Turn::new(self.round, self.wing),
            dice: self.dice,
            ..State::new(&scenario, 0)
        };
        for SavedPiece { kind, wing, hex, strength } in self.pieces {
            let piece = Piece::new(&scenario, Badge { kind, wing }, hex, strength);
            if !(1..=scenario.rules.units[kind].strength).contains(&strength)
                || !super::mechanics::stacking::has_room(&state.forces, &piece, hex)
            {
                return Err(Impossible::Piece(hex));
            }
            state.forces.add(piece);
        }
        for (side, lost) in self.flags_lost {
            state.flags_lost[side] = lost;
        }

        let cards = &mut state.cards;
        (cards.pile, cards.discards) = (self.pile, self.discards);
        cards.hands = By::each(&scenario.board.wings, |_| smallvec::SmallVec::new());
        for SavedWing { wing, hand, last_played } in self.wings {
            cards.hands[wing] = hand.into();
            cards.last_played[wing] = last_played;
        }
        if !cards.all().into_iter().eq(scenario.deck.copies()) {
            return Err(Impossible::Cards);
        }
        Ok(Game::from_turn(scenario, state, journal))
    }
}
