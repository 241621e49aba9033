//! The engine knows no id: a game is the same whatever its files call things.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::{Table, Value};

use super::parties::rewritten;
use crate::content::Files;
use crate::engine::{Dice, Event, Game, Journal, List, Scenario};
use crate::players::Level;
use crate::table::Setup;
use crate::tests::fixture;

/// The tables whose keys are ids.
const ROSTERS: &str = "sides side sequence units faces terrain features cards steps stages tracks zones \
                       weapons grades bands brigades gaits slowed_by reached if_dead";
/// The keys whose text is no id, though it may be spelt like one.
const WORDS: &str = "name plural short does rules deck extends for look barrier storey role";

fn is_among(words: &str, key: &str) -> bool {
    words.split(' ').any(|word| word == key)
}

/// It keeps neither the meaning of an id nor its place in the alphabet.
fn alias(id: &str) -> String {
    let hash =
        id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("id-{hash:x}")
}

/// A value as inline TOML, in the order that it was read.
fn renamed(key: &str, value: &Value, ids: &BTreeSet<&str>) -> String {
    match value {
        Value::String(text) if ids.contains(text.as_str()) && !is_among(WORDS, key) => {
            format!("{:?}", alias(text))
        }
        Value::String(text) => serde_json::to_string(text).unwrap(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| renamed(key, item, ids)).collect::<Vec<_>>().join(", "))
        }
        Value::Table(table) => format!("{{ {} }}", fields(key, table, ids).join(", ")),
        other => other.to_string(),
    }
}

fn fields(parent: &str, table: &Table, ids: &BTreeSet<&str>) -> Vec<String> {
    let field = |(key, value): (&String, &Value)| {
        let name = if is_among(ROSTERS, parent) { alias(key) } else { key.clone() };
        format!("{name:?} = {}", renamed(key, value, ids))
    };
    table.iter().map(field).collect()
}

fn with_aliases(files: &Files, original: &Scenario) -> Scenario {
    let ids: BTreeSet<&str> = List::ALL.iter().copied().flat_map(|list| original.ids(list)).collect();
    rewritten(files, |shelf, _, text| {
        let mut file: Table = text.parse().unwrap();
        if shelf == "rules" && !file.contains_key("extends") {
            let steps = file.entry("steps").or_insert(Table::new().into()).as_table_mut().unwrap();
            for id in original.ids(List::Steps).into_iter().filter(|id| !id.is_empty()) {
                let step = steps.entry(id).or_insert(Table::new().into()).as_table_mut().unwrap();
                step.entry("does").or_insert(id.into());
            }
        }
        fields("", &file, &ids).join("\n")
    })
}

fn events(scenario: &Arc<Scenario>, level: Level, seed: u64) -> Vec<Event> {
    let (mut journal, mut rng) = (Journal::default(), Dice::new(seed));
    let mut game = Game::new(scenario.clone(), seed, &mut journal);
    while game.outcome().is_none() {
        let action = level.choose(game.actor_view(), &mut rng).unwrap();
        game.apply(action, &mut journal).unwrap();
    }
    journal.events
}

fn every_board_is_the_same_under_aliases(level: Level) {
    for Setup { files, scenario: original, .. } in fixture::every_battle() {
        let aliased = Arc::new(with_aliases(&files, &original));
        // No file names a card's effects, or the stage of a game that has only one. Objectives have only names.
        for list in List::ALL
            .iter()
            .copied()
            .filter(|list| !matches!(list, List::Stages) || original.rules.stages.len() > 1)
            .filter(|&list| list != List::Objectives)
        {
            let expected = original.ids(list).into_iter().filter(|id| !id.is_empty()).map(alias);
            let found = aliased.ids(list).into_iter().filter(|id| !id.is_empty());
            assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{}", files.id());
        }
        for seed in 1..=3 {
            let is_same = events(&original, level, seed) == events(&aliased, level, seed);
            assert!(is_same, "{} differs from seed {seed}", files.id());
        }
    }
}

#[test]
fn the_random_player_has_the_same_game_with_every_id_renamed() {
    every_board_is_the_same_under_aliases(Level::Random);
}

#[test]
fn the_regular_player_has_the_same_game_with_every_id_renamed() {
    every_board_is_the_same_under_aliases(Level::Regular);
}
