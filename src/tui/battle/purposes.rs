//! A plan for many brigades, told by what each is for; and what became of it.

use indexmap::{IndexMap, IndexSet};

use crate::engine::{Badge, Event, Purpose, Scenario, View, prose};
use crate::players::{Intention, Mission, Task};

/// "Take Valmont: Marchal, Lenoir". Any charge comes first.
pub fn of(view: View, plan: &[Intention]) -> Vec<String> {
    let scenario = view.scenario();
    let mut brigades: IndexMap<String, IndexSet<String>> = IndexMap::new();
    let (charges, rest): (Vec<_>, Vec<_>) = plan.iter().partition(|intention| intention.is_asked);
    for intention in charges.into_iter().chain(rest) {
        if let Some((mission, piece)) = intention.mission.zip(intention.piece) {
            let purpose =
                if intention.is_asked { "Charge, if you say so".into() } else { purpose(scenario, mission) };
            brigades.entry(purpose).or_default().insert(prose::whose(scenario, piece));
        }
    }
    brigades
        .into_iter()
        .map(|(purpose, names)| format!("{purpose}: {}", Vec::from_iter(names).join(", ")))
        .collect()
}

fn purpose(scenario: &Scenario, Mission { task, hex, .. }: Mission) -> String {
    let mut zones = scenario.board.zones_at[hex].iter().map(|zone| &scenario.rules.zones[zone]);
    let place = zones.find(|zone| zone.worth > 0).map_or_else(|| hex.to_string(), |zone| zone.name.clone());
    match task {
        Task::Guard => "Guard our headquarters".into(),
        Task::Raid => "Make for their headquarters".into(),
        Task::Take => format!("Take {place}"),
        Task::Hold => format!("Hold {place}"),
    }
}

/// A plan that has been accepted, and how long the log was then.
pub struct Accepted {
    pub plan: Vec<Intention>,
    pub at: usize,
}

impl Accepted {
    /// Who would not obey, and who was sent elsewhere for that. `None` if all went as planned.
    pub fn changes(&self, scenario: &Scenario, since: impl Iterator<Item = Event>) -> Option<String> {
        let side =
            scenario.side_of(self.plan.iter().find(|intention| intention.mission.is_some())?.piece?.wing);
        let (mut balked, mut diverted) = (IndexSet::new(), IndexSet::new());
        let name = |piece: Badge| prose::whose(scenario, piece);
        let is_move =
            |event: &Event| !matches!(event, Event::Turn { .. } | Event::Melee { .. } | Event::Hit { .. });
        for event in since.take_while(is_move) {
            match event {
                Event::Throw(throw) if throw.purpose == Purpose::Advance && !throw.passes() => {
                    balked.extend(throw.piece.map(name))
                }
                Event::Move(journey)
                    if scenario.side_of(journey.piece.wing) == side
                        && !scenario.rules.units[journey.piece.kind].is_leader() =>
                {
                    let is_planned = |intention: &Intention| {
                        (intention.from, intention.to) == (Some(journey.from), Some(journey.to))
                    };
                    diverted.extend((!self.plan.iter().any(is_planned)).then(|| name(journey.piece)));
                }
                _ => {}
            }
        }
        diverted.retain(|name| !balked.contains(name));
        let told = [(balked, "would not obey"), (diverted, "went elsewhere than planned")];
        let told = told.into_iter().filter(|(names, _)| !names.is_empty());
        told.map(|(names, deed)| format!("{} {deed}.", prose::list(names, "and")))
            .reduce(|one, other| format!("{one} {other}"))
    }
}
