//! Where each card is.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::engine::core::{By, CardId, Dice, Lasting, PieceId, PileId, Scenario, WingId};

pub type Hand = SmallVec<[CardId; 8]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cards {
    pub piles: By<PileId, Pile>,
    pub hands: By<WingId, Hand>,
    pub last_played: By<WingId, Option<PlayedCard>>,
    /// Off the top of its pile, for a wing to keep one of.
    pub looked_at: Option<(WingId, Hand)>,
    /// Lasting cards, which are not discarded until their wings' next turns.
    pub on_table: Vec<(WingId, CardId)>,
    pub in_force: Vec<InForce>,
}

/// One lasting effect of a card that has been played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InForce {
    pub wing: WingId,
    /// The card whose effect it is, which the one on the table may only have repeated.
    pub card: CardId,
    pub terms: Lasting,
    /// Those that it is on, unless it is on a whole wing or side.
    pub pieces: Vec<PieceId>,
}

/// A card as it was carried out, which is what a counter-attack repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedCard {
    pub card: CardId,
    /// Its left and right were swapped.
    pub mirrored: bool,
}

/// The cards of one deck that nobody holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pile {
    /// The last card is the top one.
    pub to_draw: Vec<CardId>,
    pub discards: Vec<CardId>,
}

impl Cards {
    pub fn dealt(scenario: &Scenario, dice: &mut Dice) -> Self {
        let (wings, deck) = (&scenario.board.wings, &scenario.deck);
        let mut hands = By::each(wings, |wing| Hand::from_slice(&wings[wing].starts_with));
        let deal = |pile| {
            let mut to_draw = deck.copies_in(pile);
            let script = scenario.board.script.iter().filter(|_| pile == PileId::COMMON);
            let draws = script.flat_map(|script| &script.draws).copied();
            for card in scenario.wings_at(pile).flat_map(|wing| &hands[wing]).copied().chain(draws.clone()) {
                if let Some(place) = to_draw.iter().position(|&other| other == card) {
                    to_draw.remove(place);
                }
            }
            dice.shuffle(&mut to_draw);
            for wing in scenario.wings_at(pile) {
                let short = usize::from(wings[wing].hand).saturating_sub(hands[wing].len());
                hands[wing].extend(std::iter::from_fn(|| to_draw.pop()).take(short));
            }
            to_draw.extend(draws.rev());
            Pile { to_draw, discards: Vec::new() }
        };
        Self {
            piles: deck.piles().map(deal).collect(),
            hands,
            last_played: By::each(wings, |_| None),
            looked_at: None,
            on_table: Vec::new(),
            in_force: Vec::new(),
        }
    }

    /// Every card of one deck but the one in play, sorted.
    pub fn all(&self, scenario: &Scenario, pile: PileId) -> Vec<CardId> {
        let (held, Pile { to_draw, discards }) =
            (scenario.wings_at(pile).flat_map(|wing| &self.hands[wing]), &self.piles[pile]);
        let is_there = |wing: &WingId| scenario.deck.pile_of(*wing) == pile;
        let looked_at = self.looked_at.iter().filter(|(wing, _)| is_there(wing)).flat_map(|(_, cards)| cards);
        let on_table = self.on_table.iter().filter(|(wing, _)| is_there(wing)).map(|(_, card)| card);
        let mut all: Vec<CardId> =
            held.chain(to_draw).chain(discards).chain(looked_at).chain(on_table).copied().collect();
        all.sort_unstable();
        all
    }

    pub fn pile_of(&mut self, scenario: &Scenario, wing: WingId) -> &mut Pile {
        &mut self.piles[scenario.deck.pile_of(wing)]
    }

    /// Discards a card that a wing has played. One that lasts goes on the table, if that leaves a card to draw.
    pub fn put_away(&mut self, scenario: &Scenario, wing: WingId, card: CardId, lasts: bool) {
        let pile = self.pile_of(scenario, wing);
        if lasts && pile.to_draw.len() + pile.discards.len() > 0 {
            self.on_table.push((wing, card));
        } else {
            pile.discards.push(card);
        }
    }

    /// Deals afresh every pile, and the cards of the wings that are hidden.
    pub fn redeal(&mut self, scenario: &Scenario, is_hidden: impl Fn(WingId) -> bool, dice: &mut Dice) {
        for pile in scenario.deck.piles() {
            let to_draw = &mut self.piles[pile].to_draw;
            let held =
                self.hands.iter_mut().chain(self.looked_at.as_mut().map(|(wing, cards)| (*wing, cards)));
            let hidden = held.filter(|&(wing, _)| scenario.deck.pile_of(wing) == pile && is_hidden(wing));
            let hidden: SmallVec<[&mut Hand; 4]> = hidden.map(|(_, cards)| cards).collect();
            to_draw.extend(hidden.iter().flat_map(|cards| cards.iter()));
            // Sorted first, so that the new deal owes nothing to the old one.
            to_draw.sort_unstable();
            dice.shuffle(to_draw);
            for cards in hidden {
                *cards = to_draw.drain(to_draw.len() - cards.len()..).collect();
            }
        }
    }
}

impl Pile {
    /// The top card, and whether the discards had to be reshuffled for it.
    pub fn take_top(&mut self, dice: &mut Dice) -> Option<(CardId, bool)> {
        let has_run_out = self.to_draw.is_empty();
        if has_run_out {
            std::mem::swap(&mut self.to_draw, &mut self.discards);
            dice.shuffle(&mut self.to_draw);
        }
        Some((self.to_draw.pop()?, has_run_out))
    }

    /// Shuffles the discards back in.
    pub fn gather(&mut self, dice: &mut Dice) {
        self.to_draw.append(&mut self.discards);
        // Sorted first, so that the new order owes nothing to the old one.
        self.to_draw.sort_unstable();
        dice.shuffle(&mut self.to_draw);
    }
}
