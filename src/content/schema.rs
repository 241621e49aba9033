//! JSON Schemas of the four sorts of file, made from the types that they are read into.
//!
//! The types here add the keys that loading takes out before it reads the rest.

#![expect(dead_code, reason = "these types only describe files")]

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value as Json, json};

use super::board::BoardFile;
use super::campaign::Plan;
use super::deck::{CardKeys, CardTerms, CardWords};
use super::library::Shelf;
use super::rosters::DROPPABLE;
use crate::engine::Step;
use crate::engine::scenario::{Rules, Sequence};
use schemars::schema_for;

/// A battle: its map, its armies and how it is won.
#[derive(JsonSchema)]
struct Board {
    /// The id or path of a board to start from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    extends: String,
    /// The id or path of its rule set.
    rules: String,
    /// The id or path of its deck. A game with no cards needs none.
    deck: Option<String>,
    /// The files within a pack, as `assegai pack` writes them: under `boards`, `decks` or `rules`, and then an id.
    #[serde(default)]
    packed: Packed,
    #[serde(flatten)]
    rest: BoardFile,
}

#[derive(Default)]
struct Packed;

impl JsonSchema for Packed {
    fn schema_name() -> Cow<'static, str> {
        "Packed".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "title": "tables" })
    }
}

/// The cards, and how each side reads them.
#[derive(JsonSchema)]
struct Deck {
    name: String,
    /// The id or path of a deck to start from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    extends: String,
    /// The rule set that `check` and `show` read it with. By default, any that it suits.
    rules: Option<String>,
    cards: IndexMap<String, Card>,
}

/// One card. Its effects are carried out in the order written, and its text on screen is made from them.
#[derive(JsonSchema)]
struct Card {
    #[serde(flatten)]
    own: CardKeys,
    /// How a side reads it, where that differs.
    side: Option<IndexMap<String, Reading>>,

    #[serde(flatten)]
    common: Reading,
}

/// What a card is to one side. Any effect here replaces all of the card's own.
#[derive(JsonSchema)]
struct Reading {
    #[serde(flatten)]
    words: CardWords,
    #[serde(flatten)]
    terms: CardTerms,
    /// The player picks one. Any effects outside them follow.
    choice: Option<Vec<Effects>>,
    #[serde(flatten)]
    effects: Effects,
}

/// Battles that are fought one after another, for one score.
#[derive(JsonSchema)]
struct Campaign {
    /// The id or path of a campaign to start from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    extends: String,
    #[serde(flatten)]
    rest: Plan,
}

/// How a game is played.
#[derive(JsonSchema)]
struct RuleSet {
    /// The id or path of a rule set to start from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    extends: String,
    /// A game of several parts has `stages` instead.
    sequence: Option<Sequence>,
    /// The numbers of each step, under its name.
    #[serde(default)]
    steps: NamedSteps,
    #[serde(flatten)]
    rest: Rules,
}

/// Each mechanic's name, and a reference to the schema of its numbers.
pub(super) fn mechanics(generator: &mut SchemaGenerator) -> Map<String, Json> {
    let step = Step::json_schema(generator);
    let variants = step.get("oneOf").and_then(Json::as_array).into_iter().flatten();
    variants
        .filter_map(|variant| variant["properties"].as_object())
        .flatten()
        .map(|(name, numbers)| (name.clone(), numbers.clone()))
        .collect()
}

/// For a table whose every key may be left out.
pub(super) fn table_or_switch<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [generator.subschema_for::<T>(), { "type": "boolean" }] })
}

/// The keys of a card that are effects, and those that are not.
pub(super) fn card_keys() -> [Vec<String>; 2] {
    let keys =
        |schema: Schema| schema.get("properties").and_then(Json::as_object).cloned().unwrap_or_default();
    let effects = keys(schema_for!(Effects));
    keys(schema_for!(Card)).into_iter().map(|(key, _)| key).partition(|key| effects.contains_key(key)).into()
}

fn definition_name(reference: &Json) -> &str {
    reference["$ref"].as_str().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

struct Effects;

impl JsonSchema for Effects {
    fn schema_name() -> Cow<'static, str> {
        "Effects".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mechanics =
            mechanics(generator).into_iter().filter(|(name, _)| !Step::OF_THE_TURN.contains(&name.as_str()));
        let effect = |(name, numbers): (String, Json)| {
            // `true` stands for a table with nothing in it, and `false` takes the effect away.
            let needs_numbers = generator.definitions()[definition_name(&numbers)].get("required").is_some();
            let switch = if needs_numbers { json!({ "const": false }) } else { json!({ "type": "boolean" }) };
            (name.replace('-', "_"), json!({ "anyOf": [{ "type": "array", "items": numbers }, switch] }))
        };
        let effects: Map<String, Json> = mechanics.map(effect).collect();
        json_schema!({ "type": "object", "description": "One choice of a card: any effects.", "properties": effects })
    }
}

#[derive(Default)]
struct NamedSteps;

impl JsonSchema for NamedSteps {
    fn schema_name() -> Cow<'static, str> {
        "NamedSteps".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mechanics = mechanics(generator);
        let does = json!({ "description": "Its mechanic, where that is not its name.", "enum": mechanics.keys().collect::<Vec<_>>() });
        let by =
            json!({ "description": "The side that takes it, whichever has the turn.", "type": "string" });
        let tip = json!({ "description": "A few lines for a player who first has to decide in it.", "type": "string" });
        for numbers in mechanics.values() {
            if let Some(step) = generator.definitions_mut().get_mut(definition_name(numbers)) {
                step["properties"]["does"] = does.clone();
                step["properties"]["by"] = by.clone();
                step["properties"]["tip"] = tip.clone();
            }
        }
        let any = json!({ "anyOf": mechanics.values().collect::<Vec<_>>() });
        json_schema!({ "type": "object", "properties": mechanics, "additionalProperties": any })
    }
}

/// As the types have it.
pub(super) fn strict(shelf: Shelf) -> Schema {
    let generator = SchemaSettings::draft07().into_generator();
    match shelf {
        Shelf::Boards => generator.into_root_schema_for::<Board>(),
        Shelf::Decks => generator.into_root_schema_for::<Deck>(),
        Shelf::Rules => generator.into_root_schema_for::<RuleSet>(),
        Shelf::Campaigns => generator.into_root_schema_for::<Campaign>(),
    }
}

/// For an editor, in JSON.
pub fn text(shelf: Shelf) -> String {
    let mut schema = strict(shelf);
    as_files_are_written(&mut schema);
    format!("{:#}\n", schema.as_value())
}

/// Any key may be inherited, a list of one needs no brackets, and `false` takes away what is optional.
fn as_files_are_written(root: &mut Schema) {
    RecursiveTransform(|schema: &mut Schema| {
        schema.remove("required");
        schema.remove("format");
        let is_table =
            schema.get("properties").is_some() || schema.get("type").is_some_and(|sort| sort == "object");
        if is_table && schema.get("additionalProperties").is_none() {
            schema.insert("additionalProperties".into(), false.into());
        }
    })
    .transform(root);
    widen(root);
    for key in DROPPABLE {
        if let Some(entry) = root.pointer_mut(&format!("/properties/{key}/additionalProperties")) {
            *entry = json!({ "anyOf": [entry.take(), { "const": false }] });
        }
    }
}

/// From the inside out, since it nests what it is given.
fn widen(schema: &mut Schema) {
    schemars::transform::transform_subschemas(&mut widen, schema);
    let mut sorts = match schema.get("type") {
        Some(Json::Array(sorts)) => sorts.clone(),
        sort => sort.into_iter().cloned().collect(),
    };
    let is_optional = sorts.extract_if(.., |sort| *sort == "null").count() > 0;
    let item = schema.remove("items");
    if !is_optional && item.is_none() {
        return;
    }
    schema.remove("type");
    if let Some(Json::Array(words)) = schema.get_mut("enum") {
        words.iter_mut().filter(|word| word.is_null()).for_each(|word| *word = false.into());
    }
    let own = match &item {
        Some(item) => Some(json!({ "type": sorts, "items": item })),
        None => (!sorts.is_empty()).then(|| json!({ "type": sorts })),
    };
    let forms = own.into_iter().chain(item).chain(is_optional.then(|| json!({ "const": false })));
    schema.insert("anyOf".into(), forms.collect());
}

/// The type that a schema refers to, through any list or table.
pub(super) fn referent(schema: &Json) -> Option<&str> {
    let inner = [&schema["allOf"][0], &schema["anyOf"][0], &schema["items"], &schema["additionalProperties"]];
    let own = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next());
    own.or_else(|| inner.into_iter().filter(|inner| inner.is_object()).find_map(referent))
}
