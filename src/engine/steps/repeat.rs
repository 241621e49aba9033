//! Repeating an enemy's last card.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::SmallVec;

use super::play_card::carry_out;
use super::{Decide, Perform};
use crate::engine::prose::Reader;
use crate::engine::state::Echo;
use crate::engine::{Action, Event, Id, Play, Position, WingId};

/// Repeats the last card of an enemy wing, on the same ground.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Repeat {}

/// The enemy wings' last cards as this side would repeat them, the latest first.
fn echoes(position: Position) -> SmallVec<[Echo; 2]> {
    let Position { scenario, state } = position;
    let wings = scenario.board.wings.len();
    let mut echoes = SmallVec::new();
    for ago in 1..wings {
        let wing = WingId::from_index((position.wing().index() + wings - ago) % wings);
        if scenario.side_of(wing) != position.side()
            && let Some(last) = state.cards.last_played[wing]
        {
            // The sides face each other, so the same ground has the other name.
            let echo = Echo { mirrored: !last.mirrored, ..last };
            if !echoes.contains(&echo) {
                echoes.push(echo);
            }
        }
    }
    echoes
}

fn repeat(play: &mut Play, card: Echo) {
    play.state.turn.repeating = Some(card);
    play.report(Event::Repeat { wing: play.wing(), card });
    carry_out(play, card);
}

impl Perform for Repeat {
    fn perform(&self, play: &mut Play) {
        // A card that repeats only in this side's reading must not call itself up for ever.
        if play.state.turn.repeating.is_some() {
            return;
        }
        let wing = play.wing();
        play.state.cards.last_played[wing] = None;
        match echoes(play.position())[..] {
            [only] => repeat(play, only),
            _ => play.ask(Repeating),
        }
    }

    fn describe(&self, _: Reader) -> String {
        "Repeat an enemy wing's last card, on the same ground.".into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeating;

fn chosen(position: Position, action: Action) -> Option<Echo> {
    let Action::Choose(number) = action else { return None };
    echoes(position).get(usize::from(number) - 1).copied()
}

impl Decide for Repeating {
    fn prompt(&self, _: Position) -> String {
        "Choose the enemy card to repeat.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend((1..=echoes(position).len() as u8).map(Action::Choose));
    }

    fn apply(self, play: &mut Play, action: Action) {
        if let Some(card) = chosen(play.position(), action) {
            repeat(play, card);
        }
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Echo { card, mirrored } = chosen(position, action)?;
        let reader = Reader { scenario: position.scenario, side: position.side(), mirrored };
        Some(format!("{}: {}", position.scenario.deck.reading(card, reader.side).name, reader.card(card)))
    }
}
