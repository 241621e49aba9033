//! The start of a turn, as a save holds it.
//!
//! It has no pending steps and no orders, so a step can be reshaped without touching old saves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::PieceId;
use super::state::party::is_default;
use super::{
    Badge, BrigadeId, By, CardId, Dice, Forces, Game, IdSet, InForce, Journal, KindId, ObjectiveId, Party,
    Piece, Pile, PileId, PlayedCard, Position, Scenario, SideId, StageId, State, TrackId, Turn, WingId, Work,
    ZoneId,
};
use crate::engine::lists::SortState;
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    stage: StageId,
    stage_began: u32,
    round: u32,
    wing: WingId,
    pieces: Vec<SavedPiece>,
    works: Vec<Work>,
    wings: Vec<SavedWing>,
    pile: Vec<CardId>,
    discards: Vec<CardId>,
    /// Those of the wings' own decks.
    #[serde(default, skip_serializing_if = "is_default")]
    piles: Vec<Pile>,
    #[serde(default, skip_serializing_if = "is_default")]
    on_table: Vec<(WingId, CardId)>,
    #[serde(default, skip_serializing_if = "is_default")]
    in_force: Vec<InForce>,
    #[serde(default, skip_serializing_if = "is_default")]
    held: Vec<(ObjectiveId, SideId)>,
    #[serde(default, skip_serializing_if = "is_default")]
    arrived: Vec<usize>,
    flags_lost: Vec<(SideId, u16)>,
    fallen: Vec<Badge>,
    #[serde(default, skip_serializing_if = "is_default")]
    escaped: IdSet<SideId>,
    tracks: Vec<(TrackId, u16)>,
    entered: Vec<(SideId, IdSet<ZoneId>)>,
    appeared: IdSet<KindId>,
    #[serde(default, skip_serializing_if = "is_default")]
    holders: Vec<(ZoneId, SideId)>,
    #[serde(default, skip_serializing_if = "is_default")]
    siege: SortState,
    /// The wings that another decides for, each with that other.
    #[serde(default, skip_serializing_if = "is_default")]
    commanders: Vec<(WingId, WingId)>,
    dice: Dice,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedPiece {
    /// By default, the next after the piece before.
    #[serde(default, skip_serializing_if = "is_default")]
    id: Option<PieceId>,
    kind: KindId,
    wing: WingId,
    #[serde(default, skip_serializing_if = "is_default")]
    brigade: Option<BrigadeId>,
    hex: Hex,
    strength: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    party: Party,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedWing {
    wing: WingId,
    hand: Vec<CardId>,
    last_played: Option<PlayedCard>,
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
    #[error("a wing is under the command of one that cannot command it")]
    Command,
}

impl Checkpoint {
    pub(in crate::engine) fn of(state: &State) -> Self {
        let cards = &state.cards;
        let mut next = PieceId::default();
        let piece = |(id, piece): (PieceId, &Piece)| SavedPiece {
            id: Some(id).filter(|&id| id != std::mem::replace(&mut next, id.next())),
            kind: piece.kind,
            wing: piece.wing,
            brigade: piece.brigade,
            hex: piece.hex(),
            strength: piece.strength,
            party: piece.party,
        };
        let wing = |(wing, &last_played)| SavedWing { wing, hand: cards.hands[wing].to_vec(), last_played };
        Self {
            stage: state.turn.stage,
            stage_began: state.turn.stage_began,
            round: state.turn.round,
            wing: state.turn.wing,
            pieces: state.forces.iter().map(piece).collect(),
            works: state.works.iter().collect(),
            wings: cards.last_played.iter().map(wing).collect(),
            pile: cards.piles[PileId::COMMON].to_draw.clone(),
            discards: cards.piles[PileId::COMMON].discards.clone(),
            piles: cards.piles.iter().skip(1).map(|(_, pile)| pile.clone()).collect(),
            on_table: cards.on_table.clone(),
            in_force: cards.in_force.clone(),
            held: state.held.iter().filter_map(|(objective, &side)| Some((objective, side?))).collect(),
            arrived: state.arrived.clone(),
            flags_lost: state.flags_lost.iter().map(|(side, &lost)| (side, lost)).collect(),
            fallen: state.fallen.clone(),
            escaped: state.escaped,
            tracks: state.tracks.iter().map(|(track, &value)| (track, value)).collect(),
            entered: state.entered.iter().map(|(side, &zones)| (side, zones)).collect(),
            appeared: state.appeared,
            holders: state.holders.clone(),
            siege: state.own.clone(),
            commanders: state
                .commanders
                .iter()
                .map(|(wing, &by)| (wing, by))
                .filter(|(wing, by)| wing != by)
                .collect(),
            dice: state.dice.clone(),
        }
    }

    pub const fn round(&self) -> u32 {
        self.round
    }

    /// The game at its first decision after this checkpoint.
    pub fn restore(self, scenario: Arc<Scenario>, journal: &mut Journal) -> Result<Game, Impossible> {
        let grid = scenario.board.grid;
        let mut hexes = self
            .pieces
            .iter()
            .flat_map(|piece| [Some(piece.hex), piece.party.flank, piece.party.home])
            .flatten()
            .chain(self.works.iter().map(|work| work.hex));
        if let Some(hex) = hexes.find(|&hex| !grid.contains(hex)) {
            return Err(Impossible::OffBoard(hex));
        }

        let mut state = State {
            forces: Forces::new(grid),
            works: self.works.into_iter().collect(),
            fallen: self.fallen,
            escaped: self.escaped,
            arrived: self.arrived,
            appeared: self.appeared,
            holders: self.holders,
            own: self.siege,
            commanders: scenario.board.wings.indices().collect(),
            turn: Turn::opening(&scenario, self.stage, self.stage_began).given_to(self.round, self.wing),
            dice: self.dice,
            ..State::new(&scenario, 0)
        };
        for SavedPiece { id, kind, wing, brigade, hex, strength, party } in self.pieces {
            let mut piece = Piece::new(&scenario, Badge { brigade, ..Badge::new(kind, wing) }, hex, strength);
            piece.party = party;
            let fits = scenario.sort().could_stand(Position { scenario: &scenario, state: &state }, &piece);
            let id = id.unwrap_or(state.forces.next_id());
            if state.forces.is_full()
                || id < state.forces.next_id()
                || !(fits && (1..=scenario.rules.units[kind].strength).contains(&strength))
            {
                return Err(Impossible::Piece(hex));
            }
            state.forces.add_as(id, piece);
        }
        for (wing, by) in self.commanders {
            if scenario.side_of(wing) != scenario.side_of(by) || by > wing || state.commanders[by] != by {
                return Err(Impossible::Command);
            }
            state.commanders[wing] = by;
        }
        for (track, value) in self.tracks {
            state.tracks[track] = value;
        }
        for (side, zones) in self.entered {
            state.entered[side] = zones;
        }
        for (side, lost) in self.flags_lost {
            state.flags_lost[side] = lost;
        }

        for (objective, side) in self.held {
            state.held[objective] = Some(side);
        }
        let is_in_play = |id: &PieceId| state.forces.iter().any(|(other, _)| other == *id);
        if self.piles.len() != scenario.deck.of_wings.len()
            || !self.in_force.iter().flat_map(|effect| &effect.pieces).all(is_in_play)
        {
            return Err(Impossible::Cards);
        }
        let cards = &mut state.cards;
        cards.piles =
            [Pile { to_draw: self.pile, discards: self.discards }].into_iter().chain(self.piles).collect();
        (cards.on_table, cards.in_force) = (self.on_table, self.in_force);
        cards.hands = By::each(&scenario.board.wings, |_| smallvec::SmallVec::new());
        for SavedWing { wing, hand, last_played } in self.wings {
            cards.hands[wing] = hand.into();
            cards.last_played[wing] = last_played;
        }
        if scenario.deck.piles().any(|pile| cards.all(&scenario, pile) != scenario.deck.copies_in(pile)) {
            return Err(Impossible::Cards);
        }
        Ok(Game::from_turn(scenario, state, journal))
    }
}
