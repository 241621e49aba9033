//! Drawing a card, and the effects that change the draw.

use schemars::JsonSchema;
use serde::Deserialize;

use super::play_card::distinct;
use crate::engine::core::scenario::number::within;
use crate::engine::core::{Action, Decide, Hand, Perform, Play, Position, Refusal, TextContext};
use crate::engine::lists::Event;

/// The wing draws a card.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Draw {}

impl Perform for Draw {
    fn perform(&self, play: &mut Play) {
        let wing = play.wing();
        play.state.put_away_card(play.scenario);
        if play.state.turn.forgoes_draw {
            return play.report(Event::ForgoDraw { wing });
        }
        let count = std::mem::take(&mut play.state.turn.looks_at).max(1);
        let cards: Hand = (0..count).map_while(|_| play.take_top_card(wing)).collect();
        if cards.len() > 1 {
            play.report(Event::Look { wing, cards: cards.len() as u8 });
            play.state.cards.looked_at = Some((wing, cards));
            play.ask(Keeping);
        } else {
            play.add_to_hand(wing, cards.first().copied());
        }
    }

    fn describe(&self, context: TextContext) -> String {
        let from = if context.scenario.deck.of_wings.is_empty() {
            "Both sides draw from one deck"
        } else {
            "A wing with a deck of its own draws from that"
        };
        format!("Draw a card. {from}, and the discards are reshuffled when it runs out.")
    }
}

/// The wing draws no card this turn.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForgoDraw {}

impl Perform for ForgoDraw {
    fn perform(&self, play: &mut Play) {
        play.state.turn.forgoes_draw = self.is_offered(play.position());
    }

    fn describe(&self, _: TextContext) -> String {
        "Draw no card: your hand is one smaller for good.".into()
    }

    /// A wing always keeps a card to play.
    fn is_offered(&self, position: Position) -> bool {
        !position.state.cards.hands[position.wing()].is_empty()
    }
}

/// The draw at the end of the turn is the player's choice. The cards that are not kept go under the pile, unseen.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Scout {
    /// How many to choose from.
    #[serde(deserialize_with = "within::<2, 9, _>")]
    pub look: u8,
}

impl Perform for Scout {
    fn perform(&self, play: &mut Play) {
        play.state.turn.looks_at = self.look.max(play.state.turn.looks_at);
    }

    fn describe(&self, _: TextContext) -> String {
        format!("When you draw, look at {} cards and keep 1.", self.look)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Keeping;

impl Decide for Keeping {
    fn prompt(&self, _: Position) -> String {
        "Keep one of these cards.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(
            position.state.cards.looked_at.iter().flat_map(|(_, cards)| distinct(cards)).map(Action::Keep),
        );
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some((wing, mut cards)) = play.state.cards.looked_at.take() else { return };
        let kept =
            cards.iter().position(|&card| action == Action::Keep(card)).map(|place| cards.remove(place));
        play.state.cards.pile_of(play.scenario, wing).to_draw.splice(..0, cards);
        play.add_to_hand(wing, kept);
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        matches!(action, Action::Keep(_))
            .then(|| Refusal::new("That is not one of the cards that you have looked at."))
    }
}

/// The discards are shuffled back into the pile.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Reshuffle {}

impl Perform for Reshuffle {
    fn perform(&self, play: &mut Play) {
        let pile = play.state.cards.pile_of(play.scenario, play.state.turn.acting);
        pile.gather(&mut play.state.dice);
        let cards = pile.to_draw.len() as u16;
        play.report(Event::Reshuffle { cards });
    }

    fn describe(&self, _: TextContext) -> String {
        "Shuffle the discards back into the deck.".into()
    }
}
