//! Units and battle dice in words.

use super::pool::{Pool, Reason};
use super::rules::UnitSort;
use crate::engine::core::words::dice;
use crate::engine::core::words::{capital, count, list};
use crate::engine::core::{
    Badge, Definition, Kind, Meaning, PieceId, Position, Scenario, SortWording, Terrain,
};
use crate::engine::lists::Event;
use crate::engine::shared::wording::kind_entry;

impl SortWording for UnitSort {
    fn piece(&self, position: Position, id: PieceId) -> String {
        let (piece, kind) = (position.piece(id), position.kind(id));
        let strength =
            if piece.is_leader { String::new() } else { format!(", {}/{}", piece.strength, kind.strength) };
        format!("{} {}{strength}", position.scenario.board.wings[piece.wing].name, kind.name)
    }

    fn event(&self, scenario: &Scenario, event: &Event) -> Option<String> {
        let kind = |badge: Badge| &scenario.rules.units[badge.kind].name;
        Some(match *event {
            Event::Battle { piece, from, target, to, .. } => {
                format!("{} {from} attacks {} {to}:", capital(kind(piece)), kind(target))
            }
            Event::Declare { piece, from, target, to } => {
                format!("{} {from} is about to attack {} {to}.", capital(kind(piece)), kind(target))
            }
            Event::Foil { hex, .. } => format!("The attack from {hex} comes to nothing."),
            Event::Convert { piece, hex, hits } => {
                format!("{} {hex} turns {}.", capital(kind(piece)), count(hits, "hit"))
            }
            _ => return None,
        })
    }

    fn cover(&self, terrain: &Terrain) -> String {
        format!(
            "Attackers lose {}{}.",
            dice(terrain.cover),
            if terrain.high { ", unless they are high too" } else { "" }
        )
    }

    fn kind(&self, scenario: &Scenario, kind: &Kind) -> String {
        let moves = match (kind.moves, kind.march) {
            (moves, march) if kind.unit().dice.is_empty() => format!("Moves {}.", moves.max(march)),
            (0, march) => format!("Moves {march}, or battles."),
            (moves, march) if march > moves => format!("Moves {moves} and battles, or moves {march}."),
            (moves, _) => format!("Moves {moves} and battles."),
        };
        let by_range: Vec<String> = kind.unit().dice.iter().map(u8::to_string).collect();
        let own = [
            (!by_range.is_empty()).then(|| format!("Dice by range: {}.", by_range.join(" "))),
            kind.unit()
                .splits_fire
                .then(|| "May share the dice for the farther of two targets between them.".into()),
            kind.unique.then(|| "Never replaced.".into()),
            kind.leads.as_ref().map(|leads| {
                let classes =
                    list(leads.classes.iter().map(|class| scenario.rules.faces[class].name.clone()), "or");
                format!("Adds {} to {classes}. Can be attacked only when alone.", dice(leads.dice))
            }),
        ];
        kind_entry(scenario, kind, format!("Strength {}. {moves}", kind.strength), own)
    }

    fn battle_page(&self, scenario: &Scenario) -> Vec<Definition> {
        let rules = &scenario.rules;
        let mut entries = Vec::new();
        for (id, face) in rules.faces.iter() {
            let hit =
                rules.units.iter().filter(|(_, kind)| kind.class == Some(id)).map(|(_, kind)| kind.plural());
            let effect = match (face.means, list(hit, "and")) {
                (Meaning::Any, _) => "A hit on anyone, even a leader who is alone.".into(),
                (Meaning::Retreat, _) => "The target retreats one hex.".into(),
                (Meaning::Class, hit) if hit.is_empty() => "A miss.".into(),
                (Meaning::Class, hit) => format!("A hit on {hit}."),
            };
            let chance = format!("{} in {}", face.count, rules.die().count());
            entries.push((format!("[{}] {}", face.short, face.name), format!("{chance}. {effect}")));
        }
        for (_, side) in rules.sides.iter().filter(|(_, side)| !side.turns_hits.is_empty()) {
            let faces = list(side.turns_hits.iter().map(|face| rules.faces[face].name.clone()), "or");
            let text =
                format!("After the roll, their owner may take any hits by the {faces} face as retreats.");
            entries.push((format!("{} units", side.name), text));
        }
        let general = [
            (
                "Sight",
                "It runs centre to centre, and any piece or blocking terrain between blocks it. A line \
                 along a hex side is blocked only if it is blocked on both sides.",
            ),
            (
                "Retreat",
                "Each step goes toward the side's baseline, to a vacant hex if there is one, or else \
                 through a friend. A retreat that ends on a friend runs on. Each step that cannot be made \
                 is a hit.",
            ),
            ("Dice", "In the log, a die that hit is in capitals, and one that missed is in lower case."),
            (
                "Odds",
                "They are exact. They suppose that a target which may turn hits will lose as little as it \
                 can.",
            ),
        ];
        entries.extend(general.map(|(term, text)| (term.into(), text.into())));
        entries
    }
}

pub fn reason(scenario: &Scenario, reason: Reason) -> String {
    let rules = &scenario.rules;
    match reason {
        Reason::Range(range) => format!("range {range}"),
        Reason::Leader => "leader".into(),
        Reason::Card => "card".into(),
        Reason::Hampered(terrain) => format!("from {}", rules.terrain[terrain].name),
        Reason::Shared => "other target".into(),
        Reason::Terrain(terrain) => rules.terrain[terrain].name.clone(),
        Reason::Feature(feature) => rules.features[feature].name.clone(),
        Reason::Lasting { card, side } => scenario.deck.reading(card, side).name.clone(),
        Reason::Steadied { card, side, flags } => {
            format!("{}: ignores {}", scenario.deck.reading(card, side).name, count(flags, "retreat"))
        }
    }
}

/// "4 dice at range 1, +1 leader, -2 fieldworks".
pub fn sum(scenario: &Scenario, pool: &Pool) -> String {
    let terms = pool.terms().iter().map(|term| match term.reason {
        Reason::Range(range) => format!("{} at range {range}", dice(term.dice.unsigned_abs())),
        other if term.dice == 0 => reason(scenario, other),
        other => format!("{:+} {}", term.dice, reason(scenario, other)),
    });
    terms.collect::<Vec<_>>().join(", ")
}
