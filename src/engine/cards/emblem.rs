//! What a card's diagram shows, which is made from its effects as its text is.

use crate::engine::core::{CardId, KindId, MeleeCard, Sections, TextContext};
use crate::engine::lists::Step;

/// One of a card's effects at a glance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Emblem {
    /// So many, such as "2" or "all", in each of some sections. `kind` is the first that it names.
    Sections { sections: Sections, count: String, kind: Option<KindId> },
    /// The same, across the whole field: "any 4", or "all in one section".
    Field { words: String, kind: Option<KindId> },
    /// Anything but an order.
    Other(String),
}

impl TextContext<'_> {
    /// Of its reaction, or else of its first effect.
    pub fn emblem(self, card: CardId) -> Option<Emblem> {
        let (terms, reading) = (&self.scenario.deck.cards[card], self.scenario.deck.reading(card, self.side));
        let other = |words: &str| Some(Emblem::Other(words.into()));
        match terms.melee {
            Some(MeleeCard::Number(number)) => return other(&number.to_string()),
            Some(MeleeCard::Fire) => return other("fire"),
            None if reading.reaction.is_some() => return other("when attacked"),
            None => {}
        }
        other(match &self.scenario.steps[*reading.alternatives.first()?.first()?] {
            Step::Order(order) => return Some(order.emblem(self)),
            Step::Build(_) => "build",
            Step::Demolish(_) => "tear down",
            Step::Snipe(_) => "one shot",
            Step::Barrage(_) => "barrage",
            Step::Rally(_) | Step::Revive(_) => "recover",
            Step::Reinforce(_) => "fresh troops",
            Step::Repeat(_) => "their card",
            Step::Withdraw(_) => "send back",
            Step::Scout(_) => "scout",
            Step::Lasting(_) => "lasts",
            _ => return None,
        })
    }
}
