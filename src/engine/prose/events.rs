//! Events as the lines of a log.

use super::{Reader, brigades, capital, chances, count, count_as, list, outcome, siege, sum};
use crate::engine::event::{Cause, Purpose};
use crate::engine::scenario::Meaning;
use crate::engine::state::{Badge, Echo, Formation};
use crate::engine::{CardId, Event, FaceId, Journey, Scenario, SideId, WingId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Left out of the log.
    Silent,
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
    pub dice: Vec<(String, Effect)>,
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
        _ if let Some(weight) =
            siege::weight(scenario, event).or_else(|| brigades::weight(scenario, event)) =>
        {
            weight
        }
        Event::Turn { wing, .. } => Weight::Heading(wing),
        Event::End(_) => Weight::Detail,
        Event::Hit { left: 0, .. } | Event::Stage { .. } | Event::Rout { .. } => Weight::Grave,
        Event::Casualties { left, key, .. } if left == 0 || key.is_some() => Weight::Grave,
        Event::Enter { zone, .. } if !scenario.rules.zones[zone].shown => Weight::Silent,
        // Others join up only when a stage begins, and that is the news.
        Event::Join { piece, .. } if !scenario.rules.units[piece.kind].joins_ring => Weight::Detail,
        Event::Convert { hits: 0, .. } => Weight::Silent,
        Event::Throw(ref throw) if is_minor(throw.purpose) => Weight::Detail,
        Event::Track { .. } | Event::Card { .. } | Event::Enter { .. } | Event::Reform { .. } => {
            Weight::Detail
        }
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
        Event::Throw(throw) => {
            Some(chances::modifiers(&throw.modifiers)).filter(|working| !working.is_empty())
        }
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
    let dice = match event {
        Event::Throw(throw) => chances::effects(throw),
        _ => event
            .dice()
            .into_iter()
            .flatten()
            .map(|&face| (rules.faces[face].short.clone(), effect(face)))
            .collect(),
    };
    Entry {
        text: brigades::text(scenario, event).unwrap_or_else(|| text(scenario, event)),
        weight,
        working,
        dice,
    }
}

/// What came of it is told by another event.
fn is_minor(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Duel | Purpose::Entry | Purpose::Arrivals | Purpose::Ammunition | Purpose::Go)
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
    let went = |&Journey { piece, from, to, strength, .. }: &Journey, verb: &str| {
        format!("{} {from} {verb} {to}.", party(scenario, piece, strength))
    };

    match *event {
        Event::Turn { round, .. } if let Some(clock) = scenario.rules.clock => {
            format!("{}, round {round}", clock.time(round))
        }
        Event::Turn { round, wing, stage }
            if scenario.rules.wings_share_turn && !scenario.rules.stages[stage].is_shared() =>
        {
            format!("{}, round {round}", scenario.rules.sides[scenario.side_of(wing)].name)
        }
        Event::Turn { stage, round, .. } if scenario.rules.stages[stage].is_shared() => {
            format!("{}, round {round}", scenario.rules.stages[stage].name)
        }
        Event::Turn { round, wing, .. } => format!("{}, round {round}", name(wing)),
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
                0 => format!("{} {hex}{cornered} destroyed.", who(piece)),
                _ => format!("{} {hex}{cornered} loses {hits}; {left} left.", who(piece)),
            }
        }
        Event::Retreat(ref journey) => went(journey, "back to"),
        Event::Withdraw(ref journey) => went(journey, "sent back to"),
        Event::Flag { side, lost } => format!("{} flags lost: {lost}.", scenario.rules.sides[side].name),
        Event::Roll { purpose, .. } => match purpose {
            Purpose::Snipe => "A shot at a leader:",
            Purpose::Revive => "Only a flesh wound?",
            Purpose::Rally => "Rolls to rally:",
            _ => "Rolls for reinforcements:",
        }
        .into(),
        Event::Restore { piece, hex, strength } => format!("{} {hex} rallies to {strength}.", who(piece)),
        Event::Arrive { piece, hex, strength, key } => {
            let key = key
                .map(|key| format!(", {} among them", scenario.rules.units[key].the()))
                .unwrap_or_default();
            format!("New at {hex}: {}{key}.", party(scenario, piece, strength))
        }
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
        _ => of_figures(scenario, event),
    }
}

/// "Impi", or "4 warriors".
fn party(scenario: &Scenario, piece: Badge, strength: u8) -> String {
    let kind = &scenario.rules.units[piece.kind];
    if kind.splits { count_as(strength, &kind.name, &kind.plural()) } else { capital(&kind.name) }
}

/// The events that only parties of figures give.
fn of_figures(scenario: &Scenario, event: &Event) -> String {
    let rules = &scenario.rules;
    let who = |badge: Badge| capital(&rules.units[badge.kind].name);
    match *event {
        Event::Throw(ref throw) => chances::throw(scenario, throw),
        Event::Casualties { piece, hex, killed, wounded, key, left, by } => {
            let tolls =
                [(killed, "killed"), (wounded, "wounded")].into_iter().filter(|(figures, _)| *figures > 0);
            let tolls = list(tolls.map(|(figures, fate)| format!("{figures} {fate}")), "and");
            let key =
                key.map(|key| format!(" {} is down.", capital(&rules.units[key].the()))).unwrap_or_default();
            let kind = &rules.units[piece.kind];
            let how = match by {
                Purpose::Duel | Purpose::Melee => " hand to hand",
                Purpose::Kindling => " in the fire",
                _ => "",
            };
            let tolls = match (left, kind.strength) {
                (0, 1) => format!("killed{how}"),
                (0, _) => format!("{tolls}{how}, and none left"),
                _ => format!("{tolls}{how}"),
            };
            format!("{} {hex}: {tolls}.{key}", capital(&kind.called(2)))
        }
        Event::Abandon { hex, wounded, .. } => format!("{wounded} wounded left to die at {hex}."),
        Event::Perish { zone, .. } => {
            format!("A man fails to escape, and dies in {}.", rules.zones[zone].name)
        }
        Event::Leave { zone, figures: 1, piece, .. } => {
            format!("{} reaches {}.", who(piece), rules.zones[zone].name)
        }
        Event::Leave { zone, figures, .. } => format!("{figures} reach {}.", rules.zones[zone].name),
        Event::Enter { side, zone } => {
            format!("{} troops are in {}.", rules.sides[side].name, rules.zones[zone].name)
        }
        Event::Join { piece, from, into, strength, .. } => {
            format!("{} {from} joins {}: now {strength}.", who(piece), rules.units[into.kind].the())
        }
        Event::Search { piece, hex, found } => format!("{} {hex} searches, and finds {found}.", who(piece)),
        Event::Gait { piece, hex, charging: true, .. } => format!("{} {hex} charges.", who(piece)),
        Event::Gait { piece, hex, formation: Formation::Square, .. } => {
            format!("{} {hex} is in square.", who(piece))
        }
        Event::Gait { piece, hex, .. } => format!("{} {hex} sets off.", who(piece)),
        Event::Nerve { piece, hex, nerve } => format!("{} {hex} is {}.", who(piece), nerve.name()),
        Event::Rout { piece, hex } => format!("{} {hex} routs.", who(piece)),
        Event::Reform { piece, hex, into: Some(kind) } => {
            format!("{} {hex} forms {}.", who(piece), rules.units[kind].the())
        }
        Event::Reform { piece, .. } => format!("{} leaves the field.", who(piece)),
        Event::Track { track, value } => format!("{}: {value}.", rules.tracks[track].name),
        Event::Card { card, purpose } => {
            format!(
                "{}: {}.",
                capital(&purpose.name()),
                Reader::new(scenario, SideId::default()).card_name(card)
            )
        }
        Event::GoAgain { wing } => format!("{} will go again.", scenario.board.wings[wing].name),
        Event::Stage { stage } => format!("{} begins.", rules.stages[stage].name),
        _ => siege::text(scenario, event),
    }
}
