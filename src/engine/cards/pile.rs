//! Taking cards from the pile.

use crate::engine::core::{CardId, Play, Purpose, Scenario, Turned, WingId};
use crate::engine::lists::{Event, Step};

impl Play<'_> {
    pub fn take_top_card(&mut self, wing: WingId) -> Option<CardId> {
        let pile = self.state.cards.pile_of(self.scenario, wing);
        let (card, reshuffled) = pile.take_top(&mut self.state.dice)?;
        if reshuffled {
            let cards = pile.to_draw.len() as u16 + 1;
            self.report(Event::Reshuffle { cards });
        }
        Some(card)
    }

    pub fn add_to_hand(&mut self, wing: WingId, card: Option<CardId>) {
        self.state.cards.hands[wing].extend(card);
        self.events.extend(card.map(|_| Event::Draw { wing, card }));
    }

    /// Turns the top card face up onto the discards, and gives its meaning.
    pub fn turn_card(&mut self, purpose: Purpose) -> Option<Turned> {
        let card = self.take_top_card(self.wing())?;
        self.discard(Some(card));
        self.report(Event::Card { card, purpose });
        self.scenario.deck.cards[card].turned
    }
}

impl Scenario {
    /// Whether the wings hold cards.
    pub fn has_hands(&self) -> bool {
        self.board.wings.entries().any(|wing| wing.hand > 0)
    }

    /// Whether anybody ever holds a card, if only for a melee.
    pub fn deals_cards(&self) -> bool {
        self.has_hands() || self.steps.entries().any(|step| matches!(step, Step::CardMelee(_)))
    }

    /// Whether any card gives its orders by section.
    pub fn has_sections(&self) -> bool {
        self.steps.entries().any(|step| matches!(step, Step::Order(order) if order.names_sections()))
    }
}
