//! What a side can know of the cards, and work out about one that it holds.

use std::collections::BTreeSet;

use crate::engine::core::{
    Action, Asked, CardId, Dice, Game, InForce, Journal, Orders, Perform, PieceId, Purpose, View, WingId,
};
use crate::engine::lists::{Event, Preview, Step};
use crate::hex::Hex;

impl<'a> View<'a> {
    /// The lasting effects, which both sides see.
    pub fn in_force(self) -> &'a [InForce] {
        &self.game.state.cards.in_force
    }

    pub fn in_force_on(self, id: PieceId) -> impl Iterator<Item = &'a InForce> {
        self.position().in_force_on(id)
    }

    /// The pieces that a lasting effect is on.
    pub fn bearers(self, effect: &InForce) -> impl Iterator<Item = PieceId> {
        self.forces().iter().map(|(id, _)| id).filter(move |&id| effect.is_on(self.position(), id))
    }

    /// The cards of a wing's deck that this side has not seen: those in the pile, and in the enemy's hands. Sorted.
    pub fn unseen(self, wing: WingId) -> Vec<CardId> {
        let (scenario, cards) = (self.scenario(), &self.game.state.cards);
        let pile = scenario.deck.pile_of(wing);
        let held = cards.hands.iter().chain(cards.looked_at.as_ref().map(|(wing, cards)| (*wing, cards)));
        let hidden = held.filter(|&(wing, _)| scenario.deck.pile_of(wing) == pile && !self.is_own(wing));
        let mut unseen: Vec<CardId> =
            hidden.flat_map(|(_, cards)| cards).chain(&cards.piles[pile].to_draw).copied().collect();
        unseen.sort_unstable();
        unseen
    }

    /// Of the pile that a wing draws from. They lie face up.
    pub fn discards(self, wing: WingId) -> &'a [CardId] {
        &self.game.state.cards.piles[self.scenario().deck.pile_of(wing)].discards
    }

    /// An imagined game in which the wing whose turn it is begins a turn now, with a card first in its hand.
    pub fn trial_of(self, card: CardId) -> Game {
        let Game { scenario, mut state, .. } = self.imagine(&mut Dice::new(0));
        state.forces.stand_down();
        state.agenda.clear();
        state.cards.in_force.iter_mut().for_each(|effect| effect.pieces.clear());
        state.turn = state.turn.given_to(self.round(), self.turn());
        state.cards.looked_at = None;
        state.cards.hands[self.turn()].insert(0, card);
        Game::from_turn(scenario, state, &mut Journal::default())
    }

    /// What a card could act on if it were played now, however its choices were made.
    pub fn reach_of(self, card: CardId) -> CardReach {
        let mut reach = CardReach::default();
        if self.is_asked(Asked::Card) {
            let mut game = self.imagine(&mut Dice::new(0));
            game.state.cards.hands[self.turn()][0] = card;
            game.advance(&mut Journal::default());
            reach.gather(&game, Action::Play(card), 3);
            // Playing the card through does not find whom these would act on.
            let reading = self.scenario().deck.reading(card, self.position().side());
            let steps = reading.alternatives.iter().flatten().map(|&effect| &self.scenario().steps[effect]);
            let untried = steps.filter(|step| {
                matches!(step, Step::Lasting(_)) || matches!(step, Step::Order(order) if order.is_rolled())
            });
            reach.hexes.extend(
                untried
                    .filter_map(|step| step.subjects(self.position()))
                    .flatten()
                    .map(|id| self.piece(id).hex()),
            );
        }
        reach.hexes.sort();
        reach.hexes.dedup();
        reach
    }
}

#[derive(Clone, Debug, Default)]
pub struct CardReach {
    pub hexes: Vec<Hex>,
    /// The pieces that it could order, each with the orders that it would have.
    pub ordered: Vec<(PieceId, Orders)>,
    /// It may bring something on, as a die decides.
    pub is_gamble: bool,
    /// The most of them that it could give orders in.
    pub orders: usize,
}

impl CardReach {
    /// Those that have been given, and those that could be next.
    fn note_orders(&mut self, view: View) {
        self.ordered.extend(view.forces().iter().filter_map(|(id, piece)| Some((id, piece.orders?))));
        for &action in view.actions() {
            if let (Action::Order(id), Some(Preview::Orders(orders))) =
                (action, view.is_asked(Asked::Orders).then(|| view.preview(action)).flatten())
            {
                self.ordered.push((id, orders));
            }
        }
    }

    /// Follows an action through so many of the choices that come after it, as far as the first die.
    fn gather(&mut self, game: &Game, action: Action, choices: u8) {
        let (mut game, mut journal) = (game.clone(), Journal::default());
        if game.apply(action, &mut journal).is_err() {
            return;
        }
        self.hexes.extend(ordered(&journal));
        self.is_gamble |= journal
            .events
            .iter()
            .any(|event| matches!(event, Event::Roll { purpose: Purpose::Reinforce | Purpose::Revive, .. }));
        if !journal.events.iter().any(Event::blocks_undo) {
            self.note_orders(game.actor_view());
            for &next in game.actions() {
                match next {
                    Action::Choose(_) | Action::Section(_) if choices > 0 => {
                        self.gather(&game, next, choices - 1)
                    }
                    Action::Clear(hex) => self.hexes.push(hex),
                    _ => self.hexes.extend(next.chosen().map(|piece| game.state.forces[piece].hex())),
                }
            }
            // A unit comes before a leader, who would spend an order in its hex.
            let order = |game: &Game| {
                let pieces = game
                    .actions()
                    .iter()
                    .filter_map(|action| action.chosen().filter(|&id| *action == Action::Order(id)));
                pieces.min_by_key(|&id| game.state.forces[id].is_leader).map(Action::Order)
            };
            while order(&game).is_some_and(|order| game.apply(order, &mut journal).is_ok()) {}
        }
        self.orders = self.orders.max(ordered(&journal).collect::<BTreeSet<_>>().len());
    }
}

fn ordered(journal: &Journal) -> impl Iterator<Item = Hex> {
    let known = journal.events.iter().take_while(|event| !event.blocks_undo());
    known.filter_map(|event| if let Event::Order { hex, .. } = event { Some(*hex) } else { None })
}
