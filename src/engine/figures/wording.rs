//! Parties of figures in words.

use super::rules::FigureSort;
use crate::engine::core::words::{capital, count_as, list};
use crate::engine::core::{
    Action, Badge, Definition, Formation, Kind, Nerve, PieceId, Position, Purpose, Scenario, SortWording,
};
use crate::engine::lists::Event;
use crate::engine::shared::chances;
use crate::engine::shared::wording::{kind_entry, weapons};

impl SortWording for FigureSort {
    fn nouns(&self) -> (&'static str, &'static str) {
        ("party", "parties")
    }

    fn name(&self, position: Position, id: PieceId) -> String {
        match (position.kind(id), position.piece(id).strength) {
            (kind, strength @ 2..) if kind.figure().splits => format!("the party of {strength}"),
            (kind, _) => kind.the(),
        }
    }

    fn counted(&self, scenario: &Scenario, badge: Badge, strength: u8) -> String {
        let kind = &scenario.rules.units[badge.kind];
        if kind.figure().splits {
            count_as(strength, &kind.name, &kind.plural())
        } else {
            capital(&scenario.sort().title(scenario, badge))
        }
    }

    fn piece(&self, position: Position, id: PieceId) -> String {
        let (piece, kind) = (position.piece(id), position.kind(id));
        let party = piece.party;
        let facts = [
            Some(match kind.strength {
                1 => capital(&kind.name),
                _ if kind.figure().splits => format!("{} {}", piece.strength, kind.called(piece.strength)),
                _ => format!(
                    "{}, {} strong",
                    self.counted(position.scenario, piece.badge(), 1),
                    piece.strength
                ),
            }),
            party.key.map(|key| format!("led by {}", position.scenario.rules.units[key].the())),
            (party.wounded > 0).then(|| format!("and {} wounded", party.wounded)),
            party.ammunition.map(|turns| format!("ammunition {turns}")),
            (party.formation == Formation::Square).then(|| "in square".into()),
            (party.nerve != Nerve::Steady).then(|| party.nerve.name().into()),
            piece.charging.then(|| "charging".into()),
            party.stance.map(|stance| stance.name().into()),
            (party.stance.is_some() && party.key.is_none()).then(|| "no leader".into()),
            party.duty.map(|duty| duty.name().into()),
            (piece.casualties > 0).then(|| count_as(piece.casualties, "casualty", "casualties")),
            position.is_hidden(id).then(|| "hidden".into()),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn counts_men(&self) -> bool {
        true
    }

    fn losses(&self, lost: &[(&Kind, u32)]) -> String {
        let men = count_as(lost.iter().map(|(_, count)| count).sum::<u32>(), "man", "men");
        let named = lost.iter().filter(|(kind, _)| kind.proper && kind.strength == 1);
        match list(named.map(|(kind, _)| kind.name.clone()), "and") {
            named if named.is_empty() => men,
            named => format!("{men}, {named} among them"),
        }
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Action::Battle(_, hex) = action else { return None };
        let there = || position.state.forces.at(hex);
        let figures: u32 = there().map(|id| u32::from(position.piece(id).strength)).sum();
        let top = there().find(|&id| position.piece(id).side != position.side())?;
        Some(format!(
            "{} {hex}",
            called(position.scenario, position.piece(top).badge(), figures.min(2) as u8)
        ))
    }

    fn event(&self, scenario: &Scenario, event: &Event) -> Option<String> {
        let rules = &scenario.rules;
        let who = |badge: Badge| capital(&rules.units[badge.kind].name);
        Some(match *event {
            Event::Casualties { piece, hex, killed, wounded, key, left, by } => {
                let tolls = [(killed, "killed"), (wounded, "wounded")]
                    .into_iter()
                    .filter(|(figures, _)| *figures > 0);
                let tolls = list(tolls.map(|(figures, fate)| format!("{figures} {fate}")), "and");
                let key = key
                    .map(|key| format!(" {} is down.", capital(&rules.units[key].the())))
                    .unwrap_or_default();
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
                format!("{} {hex}: {tolls}.{key}", called(scenario, piece, 2))
            }
            Event::Abandon { hex, wounded, .. } => format!("{wounded} wounded left to die at {hex}."),
            Event::Perish { zone, .. } => {
                format!("A man fails to escape, and dies in {}.", rules.zones[zone].name)
            }
            Event::Search { piece, hex, found } => {
                format!("{} {hex} searches, and finds {found}.", who(piece))
            }
            Event::Gait { piece, hex, charging: true, .. } => format!("{} {hex} charges.", who(piece)),
            Event::Gait { piece, hex, formation: Formation::Square, .. } => {
                format!("{} {hex} is in square.", who(piece))
            }
            Event::Gait { piece, hex, .. } => format!("{} {hex} sets off.", who(piece)),
            _ => return None,
        })
    }

    fn kind(&self, scenario: &Scenario, kind: &Kind) -> String {
        entry_with(scenario, kind, None)
    }

    fn battle_page(&self, scenario: &Scenario) -> Vec<Definition> {
        weapons(scenario, "figure", None)
    }

    fn move_step(&self, scenario: &Scenario) -> String {
        let limit = scenario.rules.figures_per_hex.unwrap_or_default();
        format!(
            "Move your parties, whole or in part, and never through an enemy. A hex holds {limit} figures."
        )
    }
}

/// "Soldiers", or the one name of a piece that never divides.
fn called(scenario: &Scenario, badge: Badge, figures: u8) -> String {
    let kind = &scenario.rules.units[badge.kind];
    capital(&if kind.figure().splits { kind.called(figures) } else { scenario.sort().title(scenario, badge) })
}

/// A kind's entry on the Units page, with what a siege adds to it.
pub fn entry_with(scenario: &Scenario, kind: &Kind, more: Option<String>) -> String {
    let moves = (kind.march > 0).then(|| format!("Moves {}, or {} and fires.", kind.march, kind.moves));
    let own = [
        kind.figure()
            .ring
            .map(|ring| format!("No enemy may come within {ring}, and any who is there is pushed out.")),
        kind.figure().joins_ring.then(|| "Joins a ring on reaching it.".into()),
        kind.figure().hides.then(|| "Can hide.".into()),
        more,
        kind.figure().tallies_hits.then(|| "A hit is a casualty, which may remove a figure.".into()),
        kind.figure().helpless.then(|| "Must be carried, and dies if attacked alone.".into()),
        kind.figure().risk.as_ref().map(|risk| {
            format!("For each man lost in his hex, he is that loss on {}.", chances::test(scenario, risk))
        }),
        kind.figure()
            .carriers
            .map(|carriers| format!("Each wounded man needs {carriers} to carry him, who cannot fire.")),
    ];
    kind_entry(scenario, kind, moves.unwrap_or_default(), own)
}
