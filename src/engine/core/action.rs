//! What a player can decide.

use super::{CardId, KindId, PieceId, Section, WingId, ZoneId};
use crate::hex::{Direction, Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Swap {
        mine: CardId,
        theirs: CardId,
        with: WingId,
    },
    Accept,
    Refuse,
    Play(CardId),
    /// Plays a card in the enemy's turn.
    React(CardId),
    /// Draws this one, of the cards that have been looked at.
    Keep(CardId),
    /// One of a card's alternatives, from 1.
    Choose(u8),
    Section(Section),
    Order(PieceId),
    Move(PieceId, Hex),
    /// Moves off the board.
    Exit(PieceId),
    Battle(PieceId, Hex),
    /// Begins an attack that is shared between two targets.
    Split(PieceId),
    Target(PieceId),
    /// How many of something, such as the dice for the first of two targets.
    Take(u8),
    /// How many figures, with the key figure among them.
    TakeLed(u8),
    Search(PieceId),
    /// How many hits to turn into retreats.
    Convert(u8),
    Retreat(Hex),
    /// The piece that the next action is about.
    Pick(PieceId),
    /// On this side and the next one clockwise.
    Build(Direction),
    Clear(Hex),
    Restore(PieceId),
    /// The kind of piece that is to arrive.
    Bring(KindId),
    To(Hex),
    /// The piece that was picked does not move after all.
    Stay,
    /// What a brigadier adds to a roll.
    Aid(u8),
    /// Deploys, or forms column.
    Form,
    /// To a named stretch of wall or other place, spread along it.
    Post(ZoneId),
    /// One man, through this side of his room.
    Dig(Direction),
    /// Sets men to work on a redoubt.
    Raise(ZoneId),
    GiveUp(ZoneId),
    /// Takes back the order to give up an area.
    Hold(ZoneId),
    Done,
}

impl Action {
    /// The piece that acts, where a player would point at it first and then say what it does.
    pub fn actor(self) -> Option<PieceId> {
        match self {
            Self::Move(piece, _) | Self::Battle(piece, _) | Self::Split(piece) | Self::Exit(piece) => {
                Some(piece)
            }
            _ => None,
        }
    }

    /// The piece that is chosen.
    pub fn chosen(self) -> Option<PieceId> {
        match self {
            Self::Order(piece)
            | Self::Search(piece)
            | Self::Target(piece)
            | Self::Pick(piece)
            | Self::Restore(piece) => Some(piece),
            _ => None,
        }
    }

    /// The card that is played or kept.
    pub fn card(self) -> Option<CardId> {
        if let Self::Play(card) | Self::React(card) | Self::Keep(card) = self { Some(card) } else { None }
    }

    /// The hex that is chosen.
    pub fn hex(self) -> Option<Hex> {
        match self {
            Self::Move(_, hex)
            | Self::Battle(_, hex)
            | Self::Retreat(hex)
            | Self::Clear(hex)
            | Self::To(hex) => Some(hex),
            _ => None,
        }
    }

    /// The same action, about another hex or the piece there: what a player means by pointing
    /// somewhere that is not on offer.
    pub fn aimed_at(self, hex: Hex, piece: Option<PieceId>) -> Option<Self> {
        match self {
            Self::Move(mover, _) => Some(Self::Move(mover, hex)),
            Self::Battle(attacker, _) => Some(Self::Battle(attacker, hex)),
            Self::Retreat(_) => Some(Self::Retreat(hex)),
            Self::Clear(_) => Some(Self::Clear(hex)),
            Self::To(_) => Some(Self::To(hex)),
            Self::Order(_) => piece.map(Self::Order),
            Self::Target(_) => piece.map(Self::Target),
            Self::Search(_) => piece.map(Self::Search),
            Self::Pick(_) => piece.map(Self::Pick),
            Self::Restore(_) => piece.map(Self::Restore),
            _ => None,
        }
    }

    /// The same action by another piece.
    pub fn done_by(self, piece: PieceId) -> Option<Self> {
        match self {
            Self::Move(_, hex) => Some(Self::Move(piece, hex)),
            Self::Battle(_, hex) => Some(Self::Battle(piece, hex)),
            _ => None,
        }
    }
}

/// Why an action is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub reason: String,
    /// The hex that is in the way.
    pub culprit: Option<Hex>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), culprit: None }
    }

    pub fn blaming(self, hex: Hex) -> Self {
        Self { culprit: Some(hex), ..self }
    }
}
