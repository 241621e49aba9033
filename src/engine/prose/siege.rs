//! A siege in words: its events, its walls, and the dispatch that ends each turn.

use indexmap::IndexMap;

use super::{Weight, capital, count, count_as, list};
use crate::engine::scenario::{Barrier, Role, Storey};
use crate::engine::state::{Badge, Blaze, Redoubt, Ruin, Stance, Work};
use crate::engine::{Event, KindId, Purpose, Scenario, View};
use crate::hex::{Direction, Hex};

/// So many dice are thrown that only what comes of them is news.
pub(super) fn weight(scenario: &Scenario, event: &Event) -> Option<Weight> {
    Some(match *event {
        _ if !scenario.rules.is_siege() => return None,
        Event::Stance { stance: Stance::Lying | Stance::Charging, .. }
        | Event::Arrive { .. }
        | Event::Gait { .. }
        | Event::Track { .. }
        | Event::Enter { .. } => Weight::Silent,
        Event::Blaze { now, was }
            if now.ruin == was.ruin && now.burning.is_some() == was.burning.is_some() =>
        {
            Weight::Detail
        }
        Event::Stance { stance: Stance::Over, .. }
        | Event::Blaze { .. }
        | Event::Damage { was: Some(_), .. } => Weight::Grave,

        Event::Throw(_) | Event::Casualties { by: Purpose::Toll, key: None, .. } => Weight::Detail,
        Event::Move(_) | Event::Retreat(_) => Weight::Detail,
        _ => return None,
    })
}

pub(super) fn text(scenario: &Scenario, event: &Event) -> String {
    let rules = &scenario.rules;
    let who = |badge: Badge, hex: Hex| format!("{} {hex}", capital(&rules.units[badge.kind].name));
    match *event {
        Event::Stance { piece, hex, stance, .. } => {
            match facing(scenario, hex).filter(|_| stance == Stance::AtWall) {
                Some(place) => format!("{} reaches {place}.", who(piece, hex)),
                None => format!("{} is {}.", who(piece, hex), stance.name()),
            }
        }
        Event::Toll { piece, hex, casualties } => {
            format!("{}: {}.", who(piece, hex), count_as(casualties, "casualty", "casualties"))
        }
        Event::Break { piece, hex } => format!("{} breaks.", who(piece, hex)),
        Event::Climb { roof, .. } => format!("A man climbs {}.", place(scenario, roof)),
        Event::Dig { hex, side, .. } => format!("A man at {hex} starts digging {}.", side.name()),
        Event::Thinned { zone } => format!("The enemy sees men leave {}.", rules.zones[zone].name),
        Event::Damage { work, was: Some(was) } => match rules.features[was].barrier {
            Some(Barrier::Door) => format!("The door of {} gives way.", work.hex),
            _ => format!("A hole is through from {} to {}.", work.hex, work.beyond()),
        },
        Event::Damage { work, was: None } => {
            format!("{} {}: {}.", capital(&rules.features[work.kind].name), work.hex, damage(scenario, work))
        }
        Event::Blaze { now, was } => blaze(scenario, now, was),
        Event::Redoubt(Redoubt { site, turns_left: 0 }) => {
            format!("{} is finished.", capital(&rules.zones[site].name))
        }
        Event::Redoubt(Redoubt { site, turns_left }) => {
            format!("{} needs {} of work.", capital(&rules.zones[site].name), count(turns_left, "turn"))
        }
        Event::GiveUp { zone } => format!("The order goes round to give up {}.", rules.zones[zone].name),
        Event::Hold { zone } => format!("The order goes round to hold {}.", rules.zones[zone].name),
        _ => String::new(),
    }
}

fn blaze(scenario: &Scenario, now: Blaze, was: Blaze) -> String {
    let building = &scenario.rules.zones[now.building].name;
    capital(&match (now.ruin, now.burning, was.burning) {
        (Ruin::Gutted, ..) => format!("{building} has burnt out."),
        (Ruin::Roofless, ..) if was.ruin == Ruin::None => format!("the roof of {building} falls in."),
        (_, None, _) => format!("the fire in {building} is put out."),
        (_, _, None) => format!("{building} is set alight."),
        _ => format!("{building} burns on."),
    })
}

fn place(scenario: &Scenario, hex: Hex) -> String {
    scenario.place_name(hex).map_or_else(|| hex.to_string(), String::from)
}

/// What a unit at a wall is up against.
fn facing(scenario: &Scenario, hex: Hex) -> Option<&str> {
    hex.neighbours()
        .into_iter()
        .filter(|_| !scenario.is_inside(hex))
        .find_map(|next| scenario.place_name(next))
}

/// "12 of 25".
fn damage(scenario: &Scenario, work: Work) -> String {
    format!("{} of {}", work.damage, scenario.rules.features[work.kind].breaks.map_or(0, |breaks| breaks.at))
}

/// What stands on a hex's sides, a line for each sort, and any fire.
pub fn works(view: View, hex: Hex) -> Vec<String> {
    let scenario = view.scenario();
    let on = |side: Direction| {
        let is_own = |work: &Work| work.hex == hex || scenario.rules.features[work.kind].barrier.is_some();
        view.works().between(hex, hex.step(side)).filter(is_own)
    };
    let lines = scenario.rules.features.iter().filter_map(|(id, feature)| {
        let side = |side: Direction| {
            let work = on(side).filter(|work| work.kind == id)?;
            Some(
                side.id().to_uppercase()
                    + &if work.damage > 0 { format!(" ({})", damage(scenario, work)) } else { String::new() },
            )
        };
        let sides: Vec<String> = Direction::ALL.into_iter().filter_map(side).collect();
        let cover =
            if feature.barrier.is_none() { format!(": cover {}", feature.cover) } else { String::new() };
        (!sides.is_empty()).then(|| format!("{} {}{cover}.", capital(&feature.name), sides.join(" ")))
    });
    let blaze = scenario.zone_at(hex, Role::Building).map(|building| view.siege().blaze(building));
    let fire = blaze.and_then(|blaze| match (blaze.burning, blaze.ruin) {
        (Some(_), _) => Some("On fire."),
        (_, Ruin::Gutted) => Some("Burnt out."),
        (_, Ruin::Roofless) => (scenario.storey(hex) == Storey::Roof).then_some("Fallen in."),
        (_, Ruin::None) => None,
    });
    lines.chain(fire.map(String::from)).collect()
}

/// One turn's events in a few sentences, as the defenders' commander would hear them.
pub fn dispatch(scenario: &Scenario, events: &[Event]) -> String {
    let rules = &scenario.rules;
    let is_body = |badge: Badge| rules.units[badge.kind].front_rank.is_some();
    let (mut rose, mut broke, mut casualties, mut lost, mut climbed) = (0_u32, 0_u32, 0_u32, 0_u32, 0_u32);
    let (mut worst, mut news): (Vec<String>, Vec<String>) = Default::default();
    let mut helpless = IndexMap::<(KindId, String), u32>::new();
    for event in events {
        match *event {
            Event::Throw(ref throw) if throw.purpose == Purpose::Rising => rose += u32::from(throw.passes()),
            Event::Break { .. } => broke += 1,
            Event::Toll { casualties: more, .. } => casualties += u32::from(more),
            Event::Climb { .. } => climbed += 1,
            Event::Casualties { piece, hex, killed, .. } if rules.units[piece.kind].helpless => {
                *helpless.entry((piece.kind, place(scenario, hex))).or_default() += u32::from(killed);
            }
            Event::Casualties { piece, hex, killed, key, .. } if rules.is_defender(piece.kind) => {
                lost += u32::from(killed);
                worst.extend(std::iter::repeat_n(place(scenario, hex), killed.into()));
                news.extend(key.map(|key| format!("{} is dead.", capital(&rules.units[key].the()))));
            }
            Event::Stance { piece, hex, stance: Stance::Over, .. } if is_body(piece) => {
                news.push(format!("They are over the wall at {}.", place(scenario, hex)))
            }
            Event::Damage { work, was: None } if rules.features[work.kind].barrier == Some(Barrier::Door) => {
                news.push(format!("The door of {} has taken {}.", work.hex, damage(scenario, work)));
            }
            Event::Blaze { .. }
            | Event::Damage { was: Some(_), .. }
            | Event::Redoubt(Redoubt { turns_left: 0, .. }) => news.push(text(scenario, event)),
            _ => {}
        }
    }
    let (one, many) = rules
        .units
        .entries()
        .find(|kind| kind.front_rank.is_some())
        .map(|kind| (kind.name.clone(), kind.plural()))
        .unwrap_or_default();
    let most = worst.iter().rev().max_by_key(|&one| worst.iter().filter(|&other| other == one).count());
    let lines = [
        Some(if rose + broke == 0 {
            "Nobody rose to charge.".into()
        } else {
            let tally = [
                (rose > 0).then(|| format!("{} charged", count_as(rose, &one, &many))),
                Some(format!("{broke} broke")),
            ];
            format!(
                "{}, with {}.",
                list(tally.into_iter().flatten(), "and"),
                count_as(casualties, "casualty", "casualties")
            )
        }),
        Some(match most {
            None => "The defenders lost nobody.".into(),
            Some(place) if worst.iter().all(|other| other == place) => {
                format!("{} fell at {place}.", count_as(lost, "man", "men"))
            }
            Some(place) => format!("{lost} men fell, most at {place}."),
        }),
        (climbed > 0).then(|| format!("{} got onto a roof.", count_as(climbed, "man", "men"))),
    ];
    let helpless = helpless.into_iter().map(|((kind, place), killed)| match killed {
        1 => format!("A {} is killed in {place}.", rules.units[kind].name),
        _ => format!("{killed} {} are killed in {place}.", rules.units[kind].plural()),
    });
    news.dedup();
    lines.into_iter().flatten().chain(helpless).chain(news).collect::<Vec<_>>().join(" ")
}
