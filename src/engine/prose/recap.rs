//! One turn in two or three sentences, for whoever was not watching.

use indexmap::IndexMap;

use super::narrate;
use crate::engine::core::words::{capital, count, count_as, list, sentences};
use crate::engine::core::{Badge, KindId, Purpose, Scenario, SideId, TextContext, WingId};
use crate::engine::lists::Event;
use crate::hex::Hex;

/// What became of one piece that was attacked.
struct Victim {
    badge: Badge,
    /// Where it now is, or where it fell.
    hex: Hex,
    lost: u32,
    is_destroyed: bool,
}

/// `who` had the turn, and `events` are all of it but its opening.
pub fn recap(scenario: &Scenario, wing: WingId, who: &str, events: &[Event]) -> String {
    let side = scenario.side_of(wing);
    let fighting = if scenario.sort().counts_men() {
        casualties(scenario, events)
    } else {
        attacks(scenario, side, events)
    };
    let is_news = |event: &&Event| {
        matches!(
            event,
            Event::Objective { .. }
                | Event::Seize { .. }
                | Event::Stage { .. }
                | Event::React { .. }
                | Event::Exit { .. }
                | Event::Leave { .. }
                | Event::Build { .. }
                | Event::Withdraw(_)
        )
    };
    let news = events.iter().rfind(is_news).map(|event| narrate(scenario, event).text);
    sentences([Some(doings(scenario, side, who, events)), fighting, news])
}

/// "Chest played Probe Left, and moved 2 impis."
fn doings(scenario: &Scenario, side: SideId, who: &str, events: &[Event]) -> String {
    let (mut card, mut moved, mut arrived) =
        (None, IndexMap::<KindId, u32>::new(), IndexMap::<KindId, u32>::new());
    // A kind whose parties split is named for one man, and any other for the whole body.
    let size = |piece: Badge, strength: u8| {
        if scenario.rules.units[piece.kind].figure().splits { strength.into() } else { 1 }
    };
    for event in events {
        match *event {
            Event::Play { card: played, .. } => card = Some(played),
            Event::Move(ref journey) => {
                *moved.entry(journey.piece.kind).or_default() +=
                    size(journey.piece, journey.strength) + u32::from(journey.others)
            }
            Event::Arrive { piece, strength, .. } => {
                *arrived.entry(piece.kind).or_default() += size(piece, strength)
            }
            _ => {}
        }
    }
    let pieces = |verb: &str, counts: IndexMap<KindId, u32>| {
        let kinds = counts.iter().map(|(&kind, &number)| so_many(scenario, kind, number));
        let all = if counts.len() > 2 && !scenario.sort().counts_men() {
            count(counts.values().sum::<u32>(), "unit")
        } else {
            list(kinds, "and")
        };
        (!counts.is_empty()).then(|| format!("{verb} {all}"))
    };
    let card = card.map(|card| format!("played {}", TextContext::new(scenario, side).card_name(card)));
    match list([card, pieces("brought on", arrived), pieces("moved", moved)].into_iter().flatten(), "and") {
        deeds if deeds.is_empty() => format!("{who} moved nobody."),
        deeds => format!("{who} {deeds}."),
    }
}

fn so_many(scenario: &Scenario, kind: KindId, number: u32) -> String {
    let kind = &scenario.rules.units[kind];
    if kind.proper || kind.unique { kind.the() } else { kind.units(number) }
}

/// "Two attacks destroyed the impi at K4 and drove back the rifles at L3."
fn attacks(scenario: &Scenario, side: SideId, events: &[Event]) -> Option<String> {
    let is_attack = |event: &&Event| match **event {
        Event::Battle { piece, .. } => scenario.side_of(piece.wing) == side,
        Event::Throw(ref throw) => throw.purpose == Purpose::Fire,
        Event::Melee { .. } | Event::Roll { at: Some(_), .. } => true,
        _ => false,
    };
    let (attacks, victims) = (events.iter().filter(is_attack).count() as u32, victims(events));
    let name =
        |victim: &&Victim| format!("{} at {}", scenario.rules.units[victim.badge.kind].the(), victim.hex);
    let told = |verb: &str, those: Vec<&Victim>| match those[..] {
        [] => None,
        [_] | [_, _] => Some(format!("{verb} {}", list(those.iter().map(name), "and"))),
        _ => Some(format!("{verb} {} units", those.len())),
    };
    let (own, enemy): (Vec<&Victim>, Vec<&Victim>) =
        victims.iter().partition(|victim| scenario.side_of(victim.badge.wing) == side);
    let those = |wanted: fn(&Victim) -> bool| enemy.iter().copied().filter(|victim| wanted(victim)).collect();
    let results = [
        told("destroyed", those(|victim| victim.is_destroyed)),
        told("weakened", those(|victim| !victim.is_destroyed && victim.lost > 0)),
        told("drove back", those(|victim| !victim.is_destroyed && victim.lost == 0)),
    ];
    let results = Some(list(results.into_iter().flatten(), "and")).filter(|results| !results.is_empty());
    let cost = told(", at the cost of", own.into_iter().filter(|victim| victim.is_destroyed).collect())
        .unwrap_or_default();
    let subject = match attacks {
        0 if results.is_none() => return None,
        0 => "It".into(),
        1 => "One attack".into(),
        2..=6 => format!("{} attacks", ["Two", "Three", "Four", "Five", "Six"][attacks as usize - 2]),
        _ => format!("In all, {attacks} attacks"),
    };
    Some(format!("{subject} {}{cost}.", results.unwrap_or_else(|| "did no harm".into())))
}

fn victims(events: &[Event]) -> Vec<Victim> {
    let mut victims: Vec<Victim> = Vec::new();
    for event in events {
        let (badge, from, to, lost, is_destroyed) = match *event {
            Event::Hit { piece, hex, hits, left, .. } => (piece, hex, hex, hits, left == 0),
            Event::Rout { piece, hex } => (piece, hex, hex, 0, true),
            Event::Retreat(ref journey) => (journey.piece, journey.from, journey.to, 0, false),
            _ => continue,
        };
        let earlier = victims
            .iter()
            .position(|victim| (victim.badge, victim.hex, victim.is_destroyed) == (badge, from, false));
        let lost = u32::from(lost) + earlier.map_or(0, |place| victims.remove(place).lost);
        victims.push(Victim { badge, hex: to, lost, is_destroyed });
    }
    victims
}

/// "The Zulu side lost 5 men."
fn casualties(scenario: &Scenario, events: &[Event]) -> Option<String> {
    let mut lost = IndexMap::<SideId, u32>::new();
    for (piece, men) in events.iter().filter_map(Event::losses) {
        *lost.entry(scenario.side_of(piece.wing)).or_default() += u32::from(men);
    }
    lost.retain(|_, men| *men > 0);
    let sides = lost.iter().map(|(&side, &men)| {
        format!("the {} side lost {}", scenario.rules.sides[side].name, count_as(men, "man", "men"))
    });
    (!lost.is_empty()).then(|| capital(&list(sides, "and")) + ".")
}
