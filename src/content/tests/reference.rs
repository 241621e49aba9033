//! The manual's reference of keys is made from the schemas. `UPDATE_EXPECT=1 cargo test` writes it again.

use std::collections::HashSet;
use std::fmt::Write;

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value as Json};

use crate::content::schema::referent;
use crate::content::serving;
use crate::content::{Shelf, schema};
use crate::engine::Step;

const OPENING: &str = "# Reference of keys

Every key of the four [sorts of file](files.md). A key in **bold** is needed, unless the file inherits it. Any other is
by default off, 0 or empty, unless its line says otherwise. It serves every [sort of piece](files.md#rule-sets),
unless its line names some: in any other game `check` warns of it, and it is left out.

[Deck](#deck) · [Board](#board) · [Rule set](#ruleset) · [Campaign](#campaign) · [Effects and steps](#effects-and-steps)
";

const STEPS: &str = "
## Effects and steps

A rule set lists steps in its `sequence`, and a card has them as effects, with `_` for `-`. One with no keys is written
`repeat = true`.

| Name | On a card | Does |
|---|---|---|
";

struct Manual {
    types: Map<String, Json>,
    mechanics: Map<String, Json>,
    written: HashSet<String>,
    text: String,
}

fn description(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn only_for(name: &str, key: &str) -> String {
    let sorts = serving::served(name, key).map(|sorts| format!(" *Only for {}.*", serving::names(sorts)));
    sorts.into_iter().chain(serving::step_for(name, key).map(|step| format!(" *Needs {step}.*"))).collect()
}

fn value(schema: &Json) -> String {
    let sort = schema["type"].as_str().or(schema["type"][0].as_str());
    match (sort, schema["title"].as_str(), referent(schema)) {
        (Some("array"), ..) => format!("list of {}", value(&schema["items"])),
        (Some("object"), ..) if schema["properties"].is_object() => "[steps](#effects-and-steps)".into(),
        (Some("object"), ..) => format!("table of {}", value(&schema["additionalProperties"])),
        (_, _, Some(name)) => format!("[{name}](#{})", name.to_lowercase()),
        (_, Some(title), _) => title.into(),
        (Some("integer"), ..) => "number".into(),
        (Some("boolean"), ..) => "`true`".into(),
        (Some("string"), ..) => "text".into(),
        _ => "as follows".into(),
    }
}

impl Manual {
    fn add(&mut self, level: &str, name: &str, schema: &Json) {
        let about = description(schema);
        assert!(!about.is_empty(), "{name} needs a doc comment");
        write!(self.text, "\n{level} {name}\n\n{about}\n").unwrap();
        let is_effect = |key: &str| {
            ["Card", "Reading", "Effects"].contains(&name)
                && !Step::OF_THE_TURN.contains(&key)
                && self.mechanics.contains_key(&key.replace('_', "-"))
        };
        let all = schema["properties"].as_object().into_iter().flatten();
        let keys: Vec<(&String, &Json)> = all.clone().filter(|(key, _)| !is_effect(key)).collect();
        if keys.len() < all.count() {
            self.text += "It can have any of the [effects](#effects-and-steps).\n";
        }
        if !keys.is_empty() {
            self.text += "\n| Key | Value | Meaning |\n|---|---|---|\n";
        }
        for &(key, terms) in &keys {
            let mut meaning = description(terms);
            assert!(
                !meaning.is_empty() || key == "name" || referent(terms).is_some(),
                "{name}.{key} needs a doc comment"
            );
            meaning += &only_for(name, key);
            if let Some(default @ 1..) = terms["default"].as_u64() {
                write!(meaning, " By default {default}.").unwrap();
            }
            let is_needed =
                schema["required"].as_array().is_some_and(|keys| keys.contains(&key.as_str().into()))
                    && key != "stages";
            let bold = if is_needed { "**" } else { "" };
            writeln!(self.text, "| {bold}`{key}`{bold} | {} | {} |", value(terms), meaning.trim()).unwrap();
        }
        self.add_words(name, schema);
        for name in
            keys.into_iter().filter(|(key, _)| *key != "steps").filter_map(|(_, terms)| referent(terms))
        {
            self.add_once(name);
        }
    }

    fn add_words(&mut self, name: &str, schema: &Json) {
        let groups = schema["oneOf"].as_array().into_iter().flatten().chain([schema]);
        let words = groups.filter_map(|group| {
            let words = group["enum"].as_array().into_iter().flatten().chain(group.get("const"));
            let words: Vec<String> = words
                .map(|word| word.as_str().unwrap())
                .map(|word| {
                    format!(
                        "`{word}`{}",
                        serving::served(name, word)
                            .map(|sorts| format!(" ({})", serving::names(sorts)))
                            .unwrap_or_default()
                    )
                })
                .collect();
            let about = group.get("const").map(|_| format!(": {}", description(group))).unwrap_or_default();
            (!words.is_empty()).then(|| format!("- {}{about}\n", words.join(", ")))
        });
        let words: String = words.collect();
        if !words.is_empty() {
            write!(self.text, "\n{words}").unwrap();
        }
    }

    fn add_once(&mut self, name: &str) {
        if self.written.insert(name.into()) {
            self.add("###", name, &self.types[name].clone());
        }
    }
}

#[test]
fn the_reference_is_that_of_the_types() {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mechanics = schema::mechanics(&mut generator);
    let roots = [Shelf::Decks, Shelf::Boards, Shelf::Rules, Shelf::Campaigns]
        .map(|shelf| schema::strict(shelf).to_value());
    let mut types: Map<String, Json> =
        roots.iter().flat_map(|root| root["definitions"].as_object().unwrap().clone()).collect();
    types.extend(generator.take_definitions(true));
    let mut manual =
        Manual { types, mechanics: mechanics.clone(), written: HashSet::new(), text: OPENING.into() };
    for root in &roots {
        manual.add("##", root["title"].as_str().unwrap(), root);
    }
    manual.text += STEPS;
    for (name, numbers) in &mechanics {
        let on_a_card = if Step::OF_THE_TURN.contains(&name.as_str()) { "No" } else { "Yes" };
        let sort = referent(numbers).unwrap();
        let does = description(&manual.types[sort]) + &only_for(serving::STEP, name);
        let has_keys = manual.types[sort]["properties"].is_object();
        let name =
            if has_keys { format!("[`{name}`](#{})", sort.to_lowercase()) } else { format!("`{name}`") };
        writeln!(manual.text, "| {name} | {on_a_card} | {does} |").unwrap();
    }
    for sort in mechanics.values().filter_map(referent) {
        if manual.types[sort]["properties"].is_object() {
            manual.add_once(sort);
        }
    }
    expect_test::expect_file!["../../../docs/reference.md"].assert_eq(&manual.text);
}
