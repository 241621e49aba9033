//! The rules of the loaded scenario, for looking up in play.

use super::{Reader, capital, count_as, dice, list};
use crate::engine::scenario::{Barrier, Contact, Entering, Feature, Kind, Meaning, Storey, Terrain};
use crate::engine::steps::Clause;
use crate::engine::{GradeId, IdSet, Scenario, SideId, Step, ZoneId};

pub struct Chapter {
    pub title: String,
    /// Each is a term and what it means.
    pub entries: Vec<(String, String)>,
}

pub fn reference(scenario: &Scenario) -> Vec<Chapter> {
    let rules = &scenario.rules;
    let chapter = |title: &str, entries| Chapter { title: title.into(), entries };
    let units = rules.units.iter().map(|(_, kind)| {
        (
            capital(&kind.name),
            if rules.has_battle_dice() { unit(scenario, kind) } else { party(scenario, kind) },
        )
    });
    // Where figures fight, ground that has no effect of its own may still be somebody's haven.
    let matters = |terrain| !rules.has_figures() || terrain_effects(scenario, terrain).is_some();
    let terrain = rules.terrain.iter().filter(|(_, terrain)| matters(terrain)).map(|(_, terrain)| {
        (capital(&terrain.name), terrain_effects(scenario, terrain).unwrap_or_else(|| "No effect.".into()))
    });
    let features =
        rules.features.entries().map(|feature| (capital(&feature.name), self::feature(scenario, feature)));
    let mut chapters = vec![
        chapter("Turn", turn(scenario)),
        chapter("Battle", if rules.has_battle_dice() { battle(scenario) } else { weapons(scenario) }),
        chapter("Units", units.collect()),
        chapter("Terrain", terrain.chain(features).collect()),
    ];
    let counted =
        scenario.score_track().map(|track| rules.tracks[track].name.to_lowercase()).unwrap_or_default();
    let grades = rules.grades.entries().filter_map(|grade| {
        let from = grade.from?;
        let next = rules.grades.entries().filter_map(|other| other.from).filter(|&other| other > from).min();
        let range = match next.map(|next| next - 1) {
            Some(last) if last == from => last.to_string(),
            Some(last) => format!("{from} to {last}"),
            None => format!("{from} or more"),
        };
        Some((format!("{range} {counted}"), grade.name.clone()))
    });
    let grades = [("To win".into(), aims(scenario))]
        .into_iter()
        .filter(|_| rules.wings_share_turn)
        .chain(outright(scenario).map(|(grade, how)| (capital(&how), rules.grades[grade].name.clone())))
        .chain(grades);
    chapters.extend((rules.grades.len() > 0).then(|| chapter("Victory", grades.collect())));
    for (side, army) in rules.sides.iter().filter(|_| scenario.deals_cards()) {
        let reader = Reader::new(scenario, side);
        let cards = scenario.deck.cards.iter().filter(|(_, card)| card.count > 0);
        let cards =
            cards.map(|(id, card)| (format!("{} ({})", reader.card_name(id), card.count), reader.card(id)));
        let cards: Vec<_> = cards.collect();
        match chapters.last_mut().filter(|last| last.entries == cards) {
            Some(same) => same.title = "Cards".into(),
            None => chapters.push(chapter(&format!("{} cards", army.name), cards)),
        }
    }
    chapters
}

fn turn(scenario: &Scenario) -> Vec<(String, String)> {
    let rules = &scenario.rules;
    let mut entries = vec![("Rules".into(), rules.name.clone())];
    for stage in rules.stages.entries() {
        entries.extend((!stage.name.is_empty()).then(|| ("Stage".into(), stage.name.to_uppercase())));
        let first = Reader::new(scenario, SideId::default());
        entries.extend(
            (!stage.begins.is_empty()).then(|| {
                ("Begins".into(), format!("When {}.", Clause::describe_any(&stage.begins, scenario)))
            }),
        );
        entries.extend(stage.reforms.iter().map(|reform| ("First".into(), reform.describe(first))));
        let mut sequences: Vec<_> = stage.sequence.iter().filter(|(_, steps)| !steps.is_empty()).collect();
        sequences.dedup_by_key(|(_, steps)| *steps);
        for &(side, steps) in &sequences {
            entries.extend(
                (sequences.len() > 1)
                    .then(|| (rules.sides[side].name.clone(), "take a turn like this.".into())),
            );
            entries.extend(
                (1..).zip(steps).map(|(number, &step)| {
                    (format!("{number}."), Reader::new(scenario, side).effects(&[step]))
                }),
            );
        }
    }
    entries
}

fn outright(scenario: &Scenario) -> impl Iterator<Item = (GradeId, String)> {
    let victories = scenario
        .steps
        .entries()
        .filter_map(|step| if let Step::Victory(victory) = step { Some(victory) } else { None });
    victories.flat_map(|victory| victory.outright(scenario))
}

fn feature(scenario: &Scenario, feature: &Feature) -> String {
    let rules = &scenario.rules;
    let Some(barrier) = feature.barrier else {
        let flags = ignoring(feature.ignores_flags).unwrap_or_default();
        return format!("Attacks into its own hex across that side lose {}. {flags}", dice(feature.cover));
    };
    let through = list(feature.lets_through.iter().map(|kind| rules.units[kind].plural()), "and");
    let facts = [
        Some(
            match barrier {
                Barrier::Wall => "It is fought across, and a unit can climb it.",
                Barrier::Solid => "Nobody fights across it. It can be dug through from a room.",
                Barrier::Door => "Nobody fights through it. A unit can batter it.",
                Barrier::Gap => "Single men fight through it.",
            }
            .into(),
        ),
        (!through.is_empty()).then(|| format!("It does not hinder {through}.")),
        feature.breaks.map(|breaks| format!("It gives way at {} damage.", breaks.at)),
        feature
            .commands
            .then(|| "Those in it fire all round and over their friends, and are never pushed out.".into()),
    ];
    facts.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

/// How the battle is won.
pub fn aims(scenario: &Scenario) -> String {
    let rules = &scenario.rules;
    if let Some(track) = scenario.score_track() {
        let wins = |side: SideId| format!("The {} side wins", rules.sides[side].name);
        let sudden = outright(scenario)
            .filter_map(|(grade, how)| Some(format!("{} if {how}.", wins(rules.grades[grade].winner?))));
        let scored = rules.winning_score().map(|(side, least)| match (least, scenario.last_round()) {
            (0, Some(last)) => format!("{} by lasting {last} rounds.", wins(side)),
            (_, Some(last)) if rules.has_brigades() => format!("{} by holding ground worth {least} after {last} rounds. Each objective flies its worth, and its holder's initial.", wins(side)),
            _ => format!("{} with {least} {}.", wins(side), rules.tracks[track].name.to_lowercase()),
        });
        let headquarters = rules
            .zones
            .entries()
            .any(|zone| zone.headquarters.is_some())
            .then(|| "Entering the enemy's headquarters wins at once.".into());
        return scored.into_iter().chain(sudden).chain(headquarters).collect::<Vec<_>>().join(" ");
    }
    let aims = rules.sides.iter().map(|(id, side)| {
        let toll = scenario.board.armies[rules.enemy_of(id)]
            .defeated_at
            .map_or("every".into(), |flags| flags.to_string());
        format!("the {} side needs {toll}", side.name)
    });
    format!("Each unit or leader destroyed is a flag. To win, {}.", list(aims, "and"))
}

fn weapons(scenario: &Scenario) -> Vec<(String, String)> {
    let rules = &scenario.rules;
    let blockers = match (rules.sees_past_friends, rules.sees_past_enemies) {
        (true, true) => "Only buildings",
        (true, false) => "Enemies",
        (false, true) => "Friends",
        (false, false) => "Pieces",
    };
    let facts = [
        Some(("Sight", format!("It runs centre to centre. {blockers} and some terrain block it."))),
        Some(("Melee", "Hand-to-hand fights are set out, step by step, on the Turn page.".into())),
scenario.steps.entries().find_map(|step| match step {
Step::Battle(battle) => Some(("Morale", Reader::new(scenario, SideId::default()).effects(&[battle.morale?]))),
_ => None,
}),
        Some(("Modifiers", "A plus helps whoever rolls. For a shot, they describe the target.".into())),
        rules.is_siege().then(|| ("Arc", "Men at a wall or loophole fire within 45 degrees of the way that it faces, and at a wall also on an enemy inside. From the yard, a roof or a redoubt they fire all round. A unit that is lying down is no target.".into())),
rules.massed_at.map(|least| ("Massed", format!("A party of {least} or more."))),
        (rules.square_fires_percent < 100)
            .then(|| ("Square", format!("{}% of it can fire.", rules.square_fires_percent))),
    ];
    let weapons = rules
        .weapons
        .entries()
        .map(|weapon| (capital(&weapon.name), super::chances::weapon(scenario, weapon)));
    weapons.chain(facts.into_iter().flatten().map(|(term, text)| (term.into(), text))).collect()
}

fn party(scenario: &Scenario, kind: &Kind) -> String {
    let rules = &scenario.rules;
    let zones = |zones: IdSet<ZoneId>| list(zones.iter().map(|zone| rules.zones[zone].name.clone()), "or");
    let slowed = kind
        .slowed_by
        .iter()
        .map(|(&terrain, cost)| format!("A hex of {} costs {cost}.", rules.terrain[terrain].name));
    let facts = [
        (kind.march > 0 && rules.has_figures()).then(|| format!("Moves {}, or {} and fires.", kind.march, kind.moves)),
(rules.has_brigades() && !kind.is_leader()).then(|| match &kind.formations[..] {
[column, deployed, ..] => format!("{} markers remove it. Far from the enemy it moves {} ({column}) or {} ({deployed}); only the second fires.", kind.strength, kind.march, kind.moves),
_ => format!("{} markers remove it. Far from the enemy it moves {}.", kind.strength, kind.moves),
}),
kind.leads.as_ref().and_then(|leads| leads.aid).map(|aid| format!("Adds up to {} to a roll to obey or for morale. He is killed if {} is at most {} times that.", aid.most, aid.roll, aid.risk)),
        (kind.pace > 0).then(|| {
            format!(
                "Moves {} for each pip, at {} to a hex.",
                count_as(kind.pace, "inch", "inches"),
                rules.inches_per_hex
            )
        }),
        kind.weapon.map(|weapon| format!("{}.", capital(&rules.weapons[weapon].name))),
        (kind.contact == Contact::Stops).then(|| "Stops next to the enemy.".into()),
        (kind.contact == Contact::Avoids).then(|| "Keeps clear of the enemy.".into()),
        kind.presses_on.then(|| "Must gain ground if it can.".into()),
        kind.haven.map(|haven| format!("Leaves the board at {}.", rules.zones[haven.zone].name)),
        (!kind.barred_from.is_empty()).then(|| format!("Cannot enter {}.", zones(kind.barred_from))),
        kind.ring.map(|ring| format!("No enemy may come within {ring}, and any who is there is pushed out.")),
        kind.joins_ring.then(|| "Joins a ring on reaching it.".into()),
        kind.hides.then(|| "Can hide.".into()),
        kind.front_rank.map(|rank| format!("Has a front rank of {rank}, and takes up two hexes at a wall.")),
        kind.tallies_hits.then(|| "A hit is a casualty, which may remove a figure.".into()),
        kind.helpless.then(|| "Must be carried, and dies if attacked alone.".into()),
        kind.risk.as_ref().map(|risk| {
            format!("For each man lost in his hex, he is that loss on {}.", super::test(scenario, risk))
        }),
        kind.carriers
            .map(|carriers| format!("Each wounded man needs {carriers} to carry him, who cannot fire.")),
    ];
    let side = format!("{}.", rules.sides[kind.side].name);
    std::iter::once(side).chain(facts.into_iter().flatten()).chain(slowed).collect::<Vec<_>>().join(" ")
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
        ("Dice", "In the log, a die that hit is in capitals, and one that missed is in lower case."),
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
pub fn terrain_effects(scenario: &Scenario, terrain: &Terrain) -> Option<String> {
    let unless = |text: &str| if terrain.high { format!(", {text}.") } else { ".".into() };
    let facts = [
        match terrain.entering {
            Entering::Free => None,
            Entering::Stop => Some("Stop on entering.".into()),
            Entering::StopWithoutBattle => Some("Stop on entering, and do not battle.".into()),
            Entering::Impassable => Some("Impassable.".into()),
        },
        (terrain.cover > 0).then(|| {
            if scenario.rules.has_battle_dice() {
                format!("Attackers lose {}{}", dice(terrain.cover), unless("unless they are high too"))
            } else {
                "Cover.".into()
            }
        }),
        terrain.holds.map(|holds| format!("Holds {holds}.")),
        (terrain.storey == Storey::Roof).then(|| "Fires all round, over friends.".into()),
        terrain.fortified.then(|| "More cards for its defenders.".into()),
        terrain.conceals.then(|| "A man can hide here.".into()),
        ignoring(terrain.ignores_flags),
        (terrain.hampers > 0).then(|| format!("Attacks from it lose {}.", dice(terrain.hampers))),
        terrain.blocks_sight.then(|| format!("Blocks sight{}", unless("but not between heights"))),
        terrain.no_building.then(|| "Nothing can be built here.".into()),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    (!facts.is_empty()).then(|| facts.join(" "))
}
