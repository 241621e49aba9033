//! The rules of the loaded scenario, for looking up in play.

use super::{Reader, capital, count_as, dice, list};
use crate::engine::scenario::{Entering, Kind, Meaning, Terrain};
use crate::engine::{Scenario, SideId};

pub struct Chapter {
    pub title: String,
    /// Each is a term and what it means.
    pub entries: Vec<(String, String)>,
}

pub fn reference(scenario: &Scenario) -> Vec<Chapter> {
    let rules = &scenario.rules;
    let chapter = |title: &str, entries| Chapter { title: title.into(), entries };
    let reader = Reader::new(scenario, SideId::default());
    let turn =
        (1..).zip(&rules.sequence).map(|(number, &step)| (format!("{number}."), reader.effects(&[step])));
    let units = rules.units.iter().map(|(_, kind)| (capital(&kind.name), unit(scenario, kind)));
    let terrain = rules.terrain.iter().map(|(_, terrain)| {
        (capital(&terrain.name), terrain_effects(terrain).unwrap_or_else(|| "No effect.".into()))
    });
    let features = rules.features.iter().map(|(_, feature)| {
        let (cover, flags) = (feature.cover, ignoring(feature.ignores_flags).unwrap_or_default());
        (
            capital(&feature.name),
            format!("Cover {cover} for its own hex, against attacks across that side. {flags}"),
        )
    });

    let mut chapters = vec![
        chapter("Turn", std::iter::once(("Rules".into(), rules.name.clone())).chain(turn).collect()),
        chapter("Battle", battle(scenario)),
        chapter("Units", units.collect()),
        chapter("Terrain", terrain.chain(features).collect()),
    ];
    for (side, army) in rules.sides.iter() {
        let reader = Reader::new(scenario, side);
        let cards = scenario.deck.cards.iter().filter(|(_, card)| card.count > 0);
        let cards =
            cards.map(|(id, card)| (format!("{} ({})", reader.card_name(id), card.count), reader.card(id)));
        chapters.push(chapter(&format!("{} cards", army.name), cards.collect()));
    }
    chapters
}

/// How the battle is won, in a paragraph or so.
pub fn aims(scenario: &Scenario) -> Vec<String> {
    let aims = scenario.rules.sides.iter().map(|(id, side)| {
        let enemy = scenario.rules.enemy_of(id);
        let toll = scenario.board.armies[enemy].defeated_at.map_or("all".into(), |flags| flags.to_string());
        format!("To win, the {} side must destroy {toll} enemy pieces.", side.name)
    });
    vec![aims.collect::<Vec<_>>().join(" ").replacen(". To win, the", ". The", 1)]
}

fn battle(scenario: &Scenario) -> Vec<(String, String)> {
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
        let text = format!("After the roll, their owner may take any hits by the {faces} face as retreats.");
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
            "Each step goes toward the side's baseline, to a vacant hex if there is one, or else through \
                     a friend. A retreat that ends on a friend runs on. Each step that cannot be made is a hit.",
        ),
        (
            "Odds",
            "They are exact. They suppose that a target which may turn hits will lose as little as it can.",
        ),
    ];
    entries.extend(general.map(|(term, text)| (term.into(), text.into())));
    entries
}

fn unit(scenario: &Scenario, kind: &Kind) -> String {
    let rules = &scenario.rules;
    let mut facts = vec![format!("{}. Strength {}.", rules.sides[kind.side].name, kind.strength)];
    facts.push(match (kind.moves, kind.march) {
        (moves, march) if kind.dice.is_empty() => format!("Moves {}.", moves.max(march)),
        (0, march) => format!("Moves {march}, or battles."),
        (moves, march) if march > moves => format!("Moves {moves} and battles, or moves {march}."),
        (moves, _) => format!("Moves {moves} and battles."),
    });
    if !kind.dice.is_empty() {
        facts.push(format!(
            "Dice by range: {}.",
            kind.dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
        ));
    }
    if kind.splits_fire {
        facts.push("May share the dice for the farther of two targets between them.".into());
    }
    if kind.unique {
        facts.push("Never replaced.".into());
    }
    if let Some(leads) = &kind.leads {
        let classes = list(leads.classes.iter().map(|class| rules.faces[class].name.clone()), "or");
        facts.push(format!("Adds {} to {classes}. Can be attacked only when alone.", dice(leads.dice)));
    }
    facts.join(" ")
}

fn ignoring(flags: u8) -> Option<String> {
    (flags > 0).then(|| format!("Ignore {}.", count_as(flags, "retreat", "retreats")))
}

/// `None` if it has none.
pub fn terrain_effects(terrain: &Terrain) -> Option<String> {
    let unless = |text: &str| if terrain.high { format!(", {text}.") } else { ".".into() };
    let facts = [
        match terrain.entering {
            Entering::Free => None,
            Entering::Stop => Some("Stop on entering.".into()),
            Entering::StopWithoutBattle => Some("Stop on entering, and do not battle.".into()),
            Entering::Impassable => Some("Impassable.".into()),
        },
        (terrain.cover > 0).then(|| format!("Cover {}{}", terrain.cover, unless("but not from high ground"))),
        ignoring(terrain.ignores_flags),
        (terrain.hampers > 0).then(|| format!("Attacks from it lose {}.", dice(terrain.hampers))),
        terrain.blocks_sight.then(|| format!("Blocks sight{}", unless("but not between heights"))),
        terrain.no_building.then(|| "No building.".into()),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    (!facts.is_empty()).then(|| facts.join(" "))
}
