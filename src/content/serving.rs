//! Which sorts of piece each key serves. One that means nothing in a game draws a warning, and is left out of it.

use std::sync::LazyLock;

use serde_json::Value as Json;

use super::library::Shelf;
use super::node::{Field, Node, Value};
use super::problem::Place;
use super::reader::Reader;
use super::schema;
use crate::engine::Sort::{self, Brigades, Figures, Siege, Units};
use crate::engine::prose;

const MEN: &[Sort] = &[Figures, Siege];
const NUMBERED: &[Sort] = &[Figures, Siege, Brigades];

/// A type of the schemas, some of its keys or words, and the sorts that they serve. Any other serves them all.
const SERVED: &[(&str, &str, &[Sort])] = &[
    ("RuleSet", "weapons", NUMBERED),
    ("RuleSet", "bands", &[Brigades]),
    ("RuleSet", "walls_block_fire", &[Siege]),
    ("RuleSet", "square_fires_percent", MEN),
    ("Side", "turns_hits", &[Units]),
    ("Kind", "dice splits_fire", &[Units]),
    ("Kind", "weapon", NUMBERED),
    ("Kind", "leads", &[Units, Brigades]),
    ("Kind", "presses_on", &[Units, Figures, Siege]),
    ("Kind", "splits hides ring joins_ring carriers tallies_hits helpless takes_no_room risk", MEN),
    ("Kind", "front_rank", &[Siege]),
    ("Kind", "formations", &[Brigades]),
    ("Leadership", "dice classes", &[Units]),
    ("Leadership", "aid", &[Brigades]),
    ("Terrain", "ignores_flags hampers", &[Units]),
    ("Terrain", "conceals counts holds", MEN),
    ("Terrain", "storey", &[Siege]),
    ("Terrain", "fortified", &[Brigades]),
    ("Feature", "cover ignores_flags", &[Units]),
    ("Feature", "breaks commands", &[Siege]),
    ("Zone", "role site", &[Siege]),
    ("Reform", "key", MEN),
    ("Army", "defeated_at", &[Units, Brigades]),
    ("Board", "objectives exits arrivals limit", &[Units]),
    ("Wing", "deck", &[Units]),
    ("Wing", "grade", &[Brigades]),
    ("Battle", "twice morale", NUMBERED),
    ("Battle", "hits_by_card", MEN),
    ("Battle", "in_ranks", &[Siege]),
    ("Card", "react strike_first", &[Units]),
    ("Order", "extra_dice attacks ignores_terrain", &[Units]),
    ("Order", "led", &[Units, Brigades]),
    ("Harass", "snipers", MEN),
    ("Fight", "through_a_gap", &[Siege]),
    ("Upshot", "rallies", MEN),
    ("Upshot", "charges lies-down routs shoots", &[Siege]),
    ("Condition", "in-square key-figure surprise unsteady hit", MEN),
    ("Condition", "long-range", NUMBERED),
    ("Condition", "lying beside-rout on-roof", &[Siege]),
    ("Condition", "resting", &[Brigades]),
    ("Measure", "casualty", MEN),
    ("Measure", "hex-from-leader aid", &[Brigades]),
    (STEP, "barrage lasting", &[Units]),
    (STEP, "enter fight hunt charge", MEN),
    (STEP, "harass", NUMBERED),
    (STEP, "redeploy assault storm labour clash", &[Siege]),
    (STEP, "approach card-melee", &[Brigades]),
    (STEP, "snipe revive", &[Units, Brigades]),
];

/// As [`SERVED`], for the keys that are read only by certain steps.
const READ_BY: &[(&str, &str, &[&str])] = &[
    ("Kind", "pace", &["dash"]),
    ("Kind", "move march", &["move", "approach"]),
    ("Kind", "presses_on", &["move", "dash"]),
    ("Order", "move march extra_move", &["move"]),
    ("RuleSet", "inches_per_hex rounds_to_nearest", &["dash", "march", "redeploy", "charge", "fight"]),
    ("Zone", "worth held_by", &["count"]),
    (STEP, "repeat forgo-draw scout reshuffle", &["play-card"]),
];

/// Stands in the table for the names of steps and effects.
pub const STEP: &str = "Step";

fn look_up<T: Copy>(table: &[(&str, &str, T)], type_name: &str, key: &str) -> Option<T> {
    let entry =
        table.iter().find(|(name, keys, _)| *name == type_name && keys.split(' ').any(|own| own == key));
    entry.map(|&(.., found)| found)
}

/// `None` if it serves every sort.
pub fn served(type_name: &str, key: &str) -> Option<&'static [Sort]> {
    look_up(SERVED, type_name, key)
}

/// "a `move` or `approach` step". `None` if it needs none.
pub fn step_for(type_name: &str, key: &str) -> Option<String> {
    let steps = look_up(READ_BY, type_name, key)?.iter().map(|step| format!("`{step}`"));
    Some(format!("a {} step", prose::list(steps, "or")))
}

/// "figures or a siege".
pub fn names(sorts: &[Sort]) -> String {
    let name = |&sort: &Sort| ["units", "figures", "a siege", "brigades"][sort as usize].to_owned();
    prose::list(sorts.iter().map(name), "or")
}

fn game_of(sorts: &[Sort]) -> String {
    if sorts == [Siege] { names(sorts) } else { format!("a game of {}", names(sorts)) }
}

/// Whether a key or word serves this game. If not, it warns.
pub fn serves(type_name: &str, key: &str, place: &Place, sort: Sort, reader: &Reader) -> bool {
    // It is not left out, since a card may have that step.
    if look_up(READ_BY, type_name, key)
        .is_some_and(|steps| !steps.iter().any(|step| reader.mechanics.iter().any(|own| own == step)))
    {
        let step = step_for(type_name, key).unwrap_or_default();
        reader.warn(place.problem(format!("`{key}` does nothing without {step}")).advising("take it out"));
    }
    let Some(sorts) = served(type_name, key).filter(|sorts| !sorts.contains(&sort)) else { return true };
    let problem = place.problem(format!("`{key}` does nothing in {}", game_of(&[sort])));
    reader.warn(problem.advising(format!("it is for {}: take it out", game_of(sorts))));
    false
}

/// Takes out of a whole file the keys that do not serve a sort. Returns whether there were any.
pub fn prune(root: &mut Node, shelf: Shelf, sort: Sort, reader: &Reader) -> bool {
    let schema = &SCHEMAS[shelf as usize];
    Pruner { types: &schema["definitions"], sort, reader }.table(
        root,
        schema["title"].as_str().unwrap_or_default(),
        schema,
    )
}

/// The same for the numbers of one step.
pub fn prune_step(numbers: &mut Node, mechanic: &str, sort: Sort, reader: &Reader) -> bool {
    let types = &SCHEMAS[Shelf::Rules as usize]["definitions"];
    let steps = &SCHEMAS[Shelf::Rules as usize]["properties"]["steps"]["properties"];
    Pruner { types, sort, reader }.value(numbers, &steps[mechanic]) == Found::Pruned
}

static SCHEMAS: LazyLock<[Json; 4]> = LazyLock::new(|| {
    Shelf::ALL.map(|shelf| {
        if matches!(shelf, Shelf::Decks | Shelf::Campaigns) {
            Json::Null
        } else {
            schema::strict(shelf).to_value()
        }
    })
});

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Nothing,
    Pruned,
    /// The value is an upshot that cannot befall, so its key must go.
    Idle,
}

struct Pruner<'a> {
    types: &'a Json,
    sort: Sort,
    reader: &'a Reader,
}

impl Pruner<'_> {
    fn table(&self, node: &mut Node, name: &str, schema: &Json) -> bool {
        let Value::Table(fields) = &mut node.value else { return false };
        let mut has_pruned = false;
        fields.retain_mut(|Field { key, key_place, node }| {
            let found = match node.is_off() || serves(name, key, key_place, self.sort, self.reader) {
                // Steps are pruned as they are read, when their mechanic is known.
                true if key == "steps" => Found::Nothing,
                true => self.value(node, &schema["properties"][key.as_str()]),
                false => Found::Idle,
            };
            has_pruned |= found != Found::Nothing;
            found != Found::Idle
        });
        has_pruned
    }

    fn value(&self, node: &mut Node, schema: &Json) -> Found {
        let Some(name) = schema::referent(schema) else { return Found::Nothing };
        let each: Vec<&mut Node> = if schema["additionalProperties"].is_object() {
            node.nodes_mut().flat_map(Node::one_or_many_mut).collect()
        } else {
            node.one_or_many_mut().iter_mut().collect()
        };
        let found = each.into_iter().map(|node| match node.text().map(|word| word.trim().to_lowercase()) {
            // A condition that cannot hold stays, since without it the rest would hold always.
            Some(word) if !serves(name, &word, &node.place, self.sort, self.reader) && name == "Upshot" => {
                Found::Idle
            }
            _ if self.table(node, name, &self.types[name]) => Found::Pruned,
            _ => Found::Nothing,
        });
        found.max().unwrap_or(Found::Nothing)
    }
}
