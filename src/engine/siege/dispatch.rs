//! One turn of a siege in a few sentences, as the defenders' commander would hear them.

use indexmap::IndexMap;

use super::rules::SiegeSort;
use super::state::Redoubt;
use super::wording::{damage_taken, place_of};
use crate::engine::core::Kind;
use crate::engine::core::SortWording;
use crate::engine::core::Storey;
use crate::engine::core::words::{capital, count, count_as};
use crate::engine::core::{Barrier, KindId, Purpose, Scenario, Stance};
use crate::engine::lists::Event;

/// `None` if nobody is besieged.
pub fn dispatch(scenario: &Scenario, events: &[Event]) -> Option<String> {
    let besiegers = scenario.rules.units.entries().find(|kind| kind.siege().front_rank.is_some())?;
    let mut sentences = vec![attackers(besiegers, events), defenders(scenario, events)];
    sentences.extend(helpless(scenario, events));
    sentences.extend(news(scenario, events));
    sentences.dedup();
    Some(sentences.join(" "))
}

fn attackers(kind: &Kind, events: &[Event]) -> String {
    let [mut rose, mut broke, mut hits, mut fell] = [0_u32; 4];
    for event in events {
        match *event {
            Event::Throw(ref throw) if throw.purpose == Purpose::Rising => rose += u32::from(throw.passes()),
            Event::Break { .. } => broke += 1,
            Event::Toll { casualties, .. } => hits += u32::from(casualties),
            Event::Casualties { killed, by: Purpose::Toll, .. } => fell += u32::from(killed),
            _ => {}
        }
    }
    if rose + broke + hits == 0 {
        return "Nobody rose to charge.".into();
    }
    format!(
        "{} rose to charge. {} cost them {}, and drove {broke} off.",
        count_as(rose, &kind.name, &kind.plural()),
        count(hits, "hit"),
        count(fell, "figure")
    )
}

fn defenders(scenario: &Scenario, events: &[Event]) -> String {
    let mut places = IndexMap::<String, u32>::new();
    for event in events {
        if let Event::Casualties { piece, hex, killed, .. } = *event
            && scenario.rules.is_defender(piece.kind)
        {
            *places.entry(place_of(scenario, hex)).or_default() += u32::from(killed);
        }
    }
    let lost: u32 = places.values().sum();
    match places.iter().rev().max_by_key(|(_, men)| **men) {
        None => "The defenders lost nobody.".into(),
        Some((place, _)) if places.len() == 1 => format!("{} fell at {place}.", count_as(lost, "man", "men")),
        Some((place, _)) => format!("{lost} men fell, most at {place}."),
    }
}

fn helpless(scenario: &Scenario, events: &[Event]) -> impl Iterator<Item = String> {
    let (units, mut dead) = (&scenario.rules.units, IndexMap::<(KindId, String), u32>::new());
    for event in events {
        if let Event::Casualties { piece, hex, killed, .. } = *event
            && units[piece.kind].figure().helpless
        {
            *dead.entry((piece.kind, place_of(scenario, hex))).or_default() += u32::from(killed);
        }
    }
    dead.into_iter().map(|((kind, place), killed)| match killed {
        1 => format!("A {} is killed in {place}.", units[kind].name),
        _ => format!("{killed} {} are killed in {place}.", units[kind].plural()),
    })
}

/// The worst comes first, since a small screen may not have room for it all.
fn news(scenario: &Scenario, events: &[Event]) -> Vec<String> {
    let rules = &scenario.rules;
    let tell = |event: &Event| match *event {
        Event::Casualties { piece, key: Some(key), .. } if rules.is_defender(piece.kind) => {
            Some((0, format!("{} is dead.", capital(&rules.units[key].the()))))
        }
        Event::Stance { hex, stance: Stance::Over, .. } => {
            Some((1, format!("They are over the wall at {}.", place_of(scenario, hex))))
        }
        Event::Blaze { .. } => Some((2, SiegeSort.event(scenario, event)?)),
        Event::Damage { work, was: None } if rules.features[work.kind].barrier == Some(Barrier::Door) => {
            Some((4, format!("The door of {} has taken {}.", work.hex, damage_taken(scenario, work))))
        }
        Event::Damage { was: Some(was), .. } => Some((
            if rules.features[was].barrier == Some(Barrier::Door) { 4 } else { 5 },
            SiegeSort.event(scenario, event)?,
        )),
        Event::Redoubt(Redoubt { turns_left: 0, .. }) => Some((6, SiegeSort.event(scenario, event)?)),
        _ => None,
    };
    let climbers = [(Storey::Room, "broke into a building"), (Storey::Roof, "got onto a roof")]
        .into_iter()
        .filter_map(|(storey, deed)| {
            let men = events
                .iter()
                .filter(
                    |event| matches!(event, Event::Climb { roof, .. } if scenario.storey(*roof) == storey),
                )
                .count() as u32;
            (men > 0).then(|| (3, format!("{} {deed}.", count_as(men, "man", "men"))))
        });
    let mut news: Vec<(u8, String)> = events.iter().filter_map(tell).chain(climbers).collect();
    news.sort_by_key(|&(rank, _)| rank);
    news.into_iter().map(|(_, sentence)| sentence).collect()
}
