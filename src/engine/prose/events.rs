//! Events as the lines of a log.

use super::{Reader, capital, count, outcome, sum};
use crate::engine::event::{Cause, Purpose};
use crate::engine::scenario::Meaning;
use crate::engine::state::{Badge, Echo};
use crate::engine::{CardId, Event, FaceId, Journey, Scenario, WingId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Left out of a recap.
    Detail,
    Plain,
    /// A piece destroyed, or the game decided.
    Grave,
    /// It opens a wing's turn.
    Heading(WingId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub text: String,
    pub weight: Weight,
    /// How the number of dice came about, where anything modified it.
    pub working: Option<String>,
    /// The dice rolled, to be shown as faces.
    pub dice: Vec<(FaceId, Effect)>,
}

/// What one die did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Hit,
    Retreat,
    Miss,
    /// It is for the player to spend.
    Open,
}

pub fn narrate(scenario: &Scenario, event: &Event) -> Entry {
    let weight = match *event {
        Event::Turn { wing, .. } => Weight::Heading(wing),
        Event::Hit { left: 0, .. } | Event::End(_) => Weight::Grave,
        Event::Order { .. }
        | Event::Offer { .. }
        | Event::Draw { .. }
        | Event::Section { .. }
        | Event::Choose { .. }
        | Event::Convert { .. }
        | Event::Flag { .. } => Weight::Detail,
        _ => Weight::Plain,
    };
    let working = match event {
        Event::Battle { pool, .. } if pool.terms().len() > 1 => Some(sum(scenario, pool)),
        _ => None,
    };
    let rules = &scenario.rules;
    let effect = |face: FaceId| match event {
        Event::Battle { target, .. } if rules.matches(face, target.kind) => Effect::Hit,
        Event::Battle { .. } if rules.faces[face].means == Meaning::Retreat => Effect::Retreat,
        Event::Roll { purpose: Purpose::Snipe | Purpose::Revive, .. } if rules.is_wild(face) => Effect::Hit,
        Event::Roll { purpose: Purpose::Rally | Purpose::Reinforce, .. } => Effect::Open,
        _ => Effect::Miss,
    };
    let dice = event.dice().into_iter().flatten().map(|&face| (face, effect(face))).collect();
    Entry { text: text(scenario, event), weight, working, dice }
}

fn text(scenario: &Scenario, event: &Event) -> String {
    let name = |wing: WingId| &scenario.board.wings[wing].name;
    let reader = |wing: WingId| Reader::new(scenario, scenario.side_of(wing));
    let kind = |badge: Badge| &scenario.rules.units[badge.kind].name;
    let who = |badge: Badge| capital(kind(badge));
    let traded = |wing: WingId, cards: Option<[CardId; 2]>| match cards {
        Some([mine, theirs]) => {
            format!("{} for {}", reader(wing).card_name(mine), reader(wing).card_name(theirs))
        }
        None => "a card".into(),
    };
    let went = |Journey { piece, from, to, .. }: &Journey, verb: &str| {
        format!("{} {from} {verb} {to}.", who(*piece))
    };

    match *event {
        Event::Turn { round, wing } => format!("{}, round {round}", name(wing)),
        Event::Offer { wing, with, cards } => format!("Offers {} {}.", name(with), traded(wing, cards)),
        Event::Swap { wing, with, cards } => format!("Swaps {} with {}.", traded(wing, cards), name(with)),
        Event::Refuse { wing } => format!("{} refuses a swap.", name(wing)),
        Event::Play { wing, card } => format!("Plays {}.", reader(wing).card_name(card)),
        Event::Choose { wing, card: Echo { card, mirrored }, alternative } => {
            let alternatives = &scenario.deck.reading(card, scenario.side_of(wing)).alternatives;
            let effects = alternatives.get(usize::from(alternative).wrapping_sub(1));
            format!(
                "Chooses: {}",
                Reader { mirrored, ..reader(wing) }.effects(effects.map_or(&[], Vec::as_slice))
            )
        }
        Event::Repeat { wing, card } => format!("Repeats {}.", reader(wing).card_name(card.card)),
        Event::Section { section, .. } => format!("Chooses the {}.", section.name()),
        Event::Order { piece, hex } => format!("Orders {} {hex}.", kind(piece)),
        Event::Move(ref journey) => went(journey, "to"),
        Event::Battle { piece, from, target, to, .. } => {
            format!("{} {from} attacks {} {to}:", who(piece), kind(target))
        }
        Event::Convert { piece, hex, hits } => format!("{} {hex} turns {}.", who(piece), count(hits, "hit")),
        Event::Hit { piece, hex, hits, left, cause } => {
            let cornered = if cause == Cause::Cornered { ", with no retreat," } else { "" };
            match left {
                0 => format!("{} {hex}{cornered} is destroyed.", who(piece)),
                _ => format!("{} {hex}{cornered} loses {hits}; {left} left.", who(piece)),
            }
        }
        Event::Retreat(ref journey) => went(journey, "retreats to"),
        Event::Withdraw(ref journey) => went(journey, "is sent back to"),
        Event::Flag { side, lost } => format!("{} flags lost: {lost}.", scenario.rules.sides[side].name),
        Event::Roll { purpose, .. } => match purpose {
            Purpose::Snipe => "A shot at a leader:",
            Purpose::Revive => "Only a flesh wound?",
            Purpose::Rally => "Rolls to rally:",
            Purpose::Reinforce => "Rolls for reinforcements:",
        }
        .into(),
        Event::Restore { piece, hex, strength } => format!("{} {hex} rallies to {strength}.", who(piece)),
        Event::Arrive { piece, hex, .. } => format!("{} arrives at {hex}.", who(piece)),
        Event::Build { piece, hex, feature, .. } => {
            format!("{} {hex} builds {}.", who(piece), scenario.rules.features[feature].name)
        }
        Event::Clear { hex, .. } => format!("Tears down the works at {hex}."),
        Event::Reshuffle { .. } => "The deck is reshuffled.".into(),
        Event::Draw { wing, card } => {
            format!("Draws {}.", card.map_or("a card", |card| reader(wing).card_name(card)))
        }
        Event::ForgoDraw { .. } => "Draws no card.".into(),
        Event::End(result) => outcome(scenario, result),
    }
}
