//! Events as the lines of a log.

use crate::engine::core::{FaceId, Meaning, Purpose, Scenario, Weight};
use crate::engine::lists::{Event, Sort};
use crate::engine::shared::chances::{self, Effect};
use crate::engine::units::wording::sum;
use crate::engine::{cards, shared, victory};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub text: String,
    pub weight: Weight,
    /// How the number of dice came about, where anything modified it.
    pub working: Option<String>,
    /// The dice rolled, to be shown as faces.
    pub dice: Vec<(String, Effect)>,
}

pub fn narrate(scenario: &Scenario, event: &Event) -> LogEntry {
    let weight = match *event {
        _ if let Some(weight) = scenario.sort().weight(scenario, event) => weight,
        Event::Turn { wing, .. } => Weight::Heading(wing),
        Event::End(_) => Weight::Detail,
        Event::Hit { left: 0, .. } | Event::Stage { .. } | Event::Rout { .. } | Event::Objective { .. } => {
            Weight::Grave
        }
        Event::Casualties { left, key, .. } if left == 0 || key.is_some() => Weight::Grave,
        Event::Enter { zone, .. } if !scenario.rules.zones[zone].shown => Weight::Silent,
        // Others join up only when a stage begins, and that is the news.
        Event::Join { piece, .. } if !scenario.rules.units[piece.kind].figure().joins_ring => Weight::Detail,
        Event::Convert { hits: 0, .. } | Event::Declare { .. } => Weight::Silent,
        Event::Throw(ref throw) if is_minor(throw.purpose) => Weight::Detail,
        Event::Track { .. } | Event::Card { .. } | Event::Enter { .. } | Event::Reform { .. } => {
            Weight::Detail
        }
        Event::Order { .. }
        | Event::Offer { .. }
        | Event::Draw { .. }
        | Event::Look { .. }
        | Event::Lapse { .. }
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
        _ if event.victim().is_some_and(|victim| rules.matches(face, victim.piece.kind)) => Effect::Hit,
        _ if event.victim().is_some() && rules.faces[face].means == Meaning::Retreat => Effect::Retreat,
        Event::Roll { purpose: Purpose::Snipe | Purpose::Revive, .. } if rules.is_wild(face) => Effect::Hit,
        Event::Roll { purpose: Purpose::Rally | Purpose::Reinforce | Purpose::Orders, .. } => Effect::Open,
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
    LogEntry { text: text(scenario, event).unwrap_or_default(), weight, working, dice }
}

/// What came of it is told by another event.
fn is_minor(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Duel | Purpose::Entry | Purpose::Arrivals | Purpose::Ammunition | Purpose::Go)
}

/// The game's own sort of piece has the first word, and the other sorts the last.
fn text(scenario: &Scenario, event: &Event) -> Option<String> {
    scenario
        .sort()
        .event(scenario, event)
        .or_else(|| cards::wording::event(scenario, event))
        .or_else(|| shared::wording::event(scenario, event))
        .or_else(|| victory::wording::event(scenario, event))
        .or_else(|| Sort::ALL.into_iter().find_map(|sort| sort.rules().event(scenario, event)))
}
