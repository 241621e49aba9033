//! The cards, and how each side reads them.

use crate::engine::{By, CardId, Roster, SideId, StepId};

#[derive(Debug)]
pub struct Deck {
    pub name: String,
    pub cards: Roster<CardId, Card>,
}

impl Deck {
    /// Every copy of every card, in file order.
    pub fn copies(&self) -> impl Iterator<Item = CardId> {
        self.cards.iter().flat_map(|(id, card)| std::iter::repeat_n(id, card.count.into()))
    }

    pub fn reading(&self, card: CardId, side: SideId) -> &Reading {
        &self.cards[card].readings[side]
    }
}

#[derive(Debug)]
pub struct Card {
    pub count: u8,
    pub readings: By<SideId, Reading>,
}

/// What a card is to one side.
#[derive(Clone, Debug)]
pub struct Reading {
    pub name: String,
    pub flavour: String,
    /// The player picks one, and its effects follow in order. Most cards have only one.
    pub alternatives: Vec<Vec<StepId>>,
}
