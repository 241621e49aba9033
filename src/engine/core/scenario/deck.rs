//! The cards, and how each side reads them.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{By, CardId, Fate, Id, IdSet, Reaction, Roster, SideId, StepId, WingId};

#[derive(Debug, Default)]
pub struct Deck {
    pub name: String,
    /// Those of the common deck, and then any that only a wing's own deck has.
    pub cards: Roster<CardId, Card>,
    pub of_wings: Vec<WingDeck>,
}

/// A deck that some wings of one side have to themselves.
#[derive(Debug)]
pub struct WingDeck {
    pub name: String,
    pub wings: IdSet<WingId>,
    /// Every copy of every card, sorted.
    pub copies: Vec<CardId>,
}

/// The common deck, or one of the wings' own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PileId(usize);

impl PileId {
    pub const COMMON: Self = Self(0);
}

impl Id for PileId {
    fn from_index(index: usize) -> Self {
        Self(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

impl Deck {
    /// Parts the id of a card from that of its deck, where two decks of a side give one id to different cards.
    pub const AT: char = '@';

    pub fn piles(&self) -> impl Iterator<Item = PileId> + use<> {
        (0..=self.of_wings.len()).map(PileId)
    }

    /// Where a wing draws and discards.
    pub fn pile_of(&self, wing: WingId) -> PileId {
        PileId(self.of_wings.iter().position(|own| own.wings.contains(wing)).map_or(0, |place| place + 1))
    }

    fn own(&self, pile: PileId) -> Option<&WingDeck> {
        self.of_wings.get(pile.0.checked_sub(1)?)
    }

    pub fn name_of(&self, pile: PileId) -> &str {
        self.own(pile).map_or(&self.name, |own| &own.name)
    }

    /// Sorted.
    pub fn copies_in(&self, pile: PileId) -> Vec<CardId> {
        self.own(pile).map_or_else(|| self.copies().collect(), |own| own.copies.clone())
    }

    pub fn copies_of(&self, card: CardId, pile: PileId) -> usize {
        self.own(pile).map_or(self.cards[card].count.into(), |own| {
            own.copies.iter().filter(|&&copy| copy == card).count()
        })
    }

    /// The card that an id means to a wing.
    pub fn as_held_by(&self, wing: WingId, card: CardId) -> CardId {
        let is_namesake =
            |own: &CardId| self.cards.id(*own).split(Self::AT).next() == Some(self.cards.id(card));
        self.own(self.pile_of(wing))
            .and_then(|own| own.copies.iter().copied().find(is_namesake))
            .unwrap_or(card)
    }

    /// Whether any deck has a copy of a card.
    pub fn has(&self, card: CardId) -> bool {
        self.cards[card].count > 0 || self.of_wings.iter().any(|own| own.copies.contains(&card))
    }

    /// Every copy of every card of the common deck, in file order.
    pub fn copies(&self) -> impl Iterator<Item = CardId> {
        self.cards.iter().flat_map(|(id, card)| std::iter::repeat_n(id, card.count.into()))
    }

    pub fn reading(&self, card: CardId, side: SideId) -> &Reading {
        &self.cards[card].readings[side]
    }
}

#[derive(Clone, Debug)]
pub struct Card {
    /// In the common deck.
    pub count: u8,
    pub readings: By<SideId, Reading>,
    pub turned: Option<Turned>,
    pub melee: Option<MeleeCard>,
}

/// What a card does in a melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeleeCard {
    Number(u8),
    Fire,
}

/// What a card means when it is turned from the pile, and not played from a hand.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Turned {
    /// One of this side's parties acts next.
    pub acts: SideId,
    /// What becomes of a man whose hit it is turned for.
    pub hit: Fate,
    /// That man is the leader.
    #[serde(default)]
    pub strikes_leader: bool,
}

/// What a card is to one side.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub name: String,
    pub flavour: String,
    /// Its author's words, in place of those made from its effects.
    pub text: Option<String>,
    /// The player picks one, and its effects follow in order. Most cards have only one.
    pub alternatives: Vec<Vec<StepId>>,
    /// What takes the place of an effect that has nobody to act on.
    pub fallback: Option<StepId>,
    pub reaction: Option<Reaction>,
}
