//! Swapping a card with an ally, playing one, and choosing among its alternatives.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::SmallVec;

use crate::engine::core::{
    Action, CardId, Decide, Perform, Play, PlayedCard, Position, Reading, Refusal, StepId, TextContext,
    WingId, words,
};
use crate::engine::lists::Event;

/// The wing plays a card from its hand.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct PlayCard {
    /// How many swaps a wing may offer before it plays.
    #[serde(default)]
    swaps: u8,
}

impl Perform for PlayCard {
    fn perform(&self, play: &mut Play) {
        play.ask(Playing { swaps: self.swaps });
    }

    fn describe(&self, _: TextContext) -> String {
        let play = "Play a card and give its orders. Any card may be played, even to no effect.";
        match self.swaps {
            0 => play.into(),
            swaps => {
                format!("You may offer an allied wing {}, card for card. {play}", words::count(swaps, "swap"))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Playing {
    swaps: u8,
}

/// The cards of a hand, without the second copy of any.
pub fn distinct(hand: &[CardId]) -> impl Iterator<Item = CardId> {
    hand.iter().enumerate().filter(|(place, card)| !hand[..*place].contains(card)).map(|(_, &card)| card)
}

fn place_in_hand(position: Position, wing: WingId, card: CardId) -> Option<usize> {
    position.state.cards.hands[wing].iter().position(|&held| held == card)
}

impl Decide for Playing {
    fn prompt(&self, _: Position) -> String {
        "Play a card.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let (wing, hands) = (position.wing(), &position.state.cards.hands);
        actions.extend(distinct(&hands[wing]).map(Action::Play));
        for with in position.scenario.partners_of(wing).filter(|_| self.swaps > 0) {
            for mine in distinct(&hands[wing]) {
                let theirs = distinct(&hands[with]).filter(|&theirs| theirs != mine);
                actions.extend(theirs.map(|theirs| Action::Swap { mine, theirs, with }));
            }
        }
    }

    fn apply(self, play: &mut Play, action: Action) {
        let wing = play.wing();
        let place = |wing, card| place_in_hand(play.position(), wing, card);
        if let Action::Play(card) = action
            && let Some(place) = place(wing, card)
        {
            play.state.cards.hands[wing].remove(place);
            play.state.put_away_card(play.scenario);
            (play.state.turn.card, play.state.turn.repeating) = (Some(card), None);
            play.report(Event::Play { wing, card });
            carry_out(play, PlayedCard { card, mirrored: false });
        } else if let Action::Swap { mine, theirs, with } = action
            && let (Some(given), Some(taken)) = (place(wing, mine), place(with, theirs))
        {
            play.report(Event::Offer { wing, with, cards: Some([mine, theirs]) });
            play.ask(Self { swaps: self.swaps - 1 });
            play.ask(Answering { with, given, taken });
        }
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let reason = match action {
            Action::Play(_) => "That card is not in your hand.",
            Action::Swap { .. } if self.swaps == 0 => "You have no swap left this turn.",
            Action::Swap { with, .. }
                if !position.scenario.allies_of(position.wing()).any(|ally| ally == with) =>
            {
                "You can swap only with an allied wing."
            }
            Action::Swap { with, .. }
                if !position.scenario.partners_of(position.wing()).any(|ally| ally == with) =>
            {
                "You can swap only with a wing that draws from your deck."
            }
            Action::Swap { .. } => "A swap is a card of yours for a different card of your ally's.",
            _ => return None,
        };
        Some(Refusal::new(reason))
    }
}

/// An ally's answer to a swap. It holds places in the hands, so it stays sound if they are dealt afresh.
#[derive(Clone, Debug, PartialEq)]
pub struct Answering {
    with: WingId,
    given: usize,
    taken: usize,
}

impl Answering {
    fn cards(&self, position: Position) -> [CardId; 2] {
        let hands = &position.state.cards.hands;
        [hands[position.wing()][self.given], hands[self.with][self.taken]]
    }
}

impl Decide for Answering {
    fn prompt(&self, position: Position) -> String {
        let scenario = position.scenario;
        let [given, taken] =
            self.cards(position).map(|card| &scenario.deck.reading(card, position.side()).name);
        format!("{} offers {given} for your {taken}.", scenario.board.wings[position.wing()].name)
    }

    fn actions(&self, _: Position, actions: &mut Vec<Action>) {
        actions.extend([Action::Accept, Action::Refuse]);
    }

    fn apply(self, play: &mut Play, action: Action) {
        if action == Action::Refuse {
            return play.report(Event::Refuse { wing: self.with });
        }
        let (wing, [given, taken]) = (play.wing(), self.cards(play.position()));
        play.state.cards.hands[wing][self.given] = taken;
        play.state.cards.hands[self.with][self.taken] = given;
        play.report(Event::Swap { wing, with: self.with, cards: Some([given, taken]) });
    }

    fn decider(&self, _: Position) -> WingId {
        self.with
    }

    fn forget_secrets(&mut self, is_known: &dyn Fn(WingId) -> bool) {
        if !is_known(self.with) {
            (self.given, self.taken) = (0, 0);
        }
    }
}

/// Sets a card's effects going, in the reading of the side whose turn it is.
pub fn carry_out(play: &mut Play, card: PlayedCard) {
    let wing = play.wing();
    play.state.cards.last_played[wing] = Some(card);
    let reading = play.scenario.deck.reading(card.card, play.position().side());
    match reading.alternatives.len() {
        1 => play.schedule(&effects(play.position(), reading, 0)),
        _ => play.ask(Choosing { card }),
    }
}

/// Those of one alternative, as things stand. If the first that is about pieces has none, any fallback takes its place.
pub fn effects(position: Position, reading: &Reading, alternative: usize) -> SmallVec<[StepId; 4]> {
    let mut effects = SmallVec::from_slice(&reading.alternatives[alternative]);
    if let Some(fallback) = reading.fallback
        && let Some((subjects, effect)) = effects
            .iter_mut()
            .find_map(|effect| Some((position.scenario.steps[*effect].subjects(position)?, effect)))
        && subjects.is_empty()
    {
        *effect = fallback;
    }
    effects
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choosing {
    card: PlayedCard,
}

impl Choosing {
    fn alternatives<'a>(&self, position: Position<'a>) -> &'a [Vec<StepId>] {
        &position.scenario.deck.reading(self.card.card, position.side()).alternatives
    }
}

impl Decide for Choosing {
    fn prompt(&self, position: Position) -> String {
        format!("Choose how to use {}.", position.scenario.deck.reading(self.card.card, position.side()).name)
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for (number, effects) in (1..=u8::MAX).zip(self.alternatives(position)) {
            if effects.iter().all(|&effect| position.scenario.steps[effect].is_offered(position)) {
                actions.push(Action::Choose(number));
            }
        }
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Choose(alternative) = action else { return };
        play.report(Event::Choose { wing: play.wing(), card: self.card, alternative });
        let reading = play.scenario.deck.reading(self.card.card, play.position().side());
        play.schedule(&effects(play.position(), reading, usize::from(alternative) - 1));
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Action::Choose(number) = action else { return None };
        let context =
            TextContext { scenario: position.scenario, side: position.side(), mirrored: self.card.mirrored };
        Some(context.effects(&self.alternatives(position)[usize::from(number) - 1]))
    }
}
