//! The engine's types as JSON, with ids where the engine has indices.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::node::{Field, Node, Value};
use super::problem::{Place, Problems};
use super::reader::Reader;
use super::source::printable;
use crate::engine::{Event, List, Scenario};

const ROLL: &str = "roll";
const THROW: &str = "throw";

/// Translates for one scenario.
pub struct Codec(Reader);

impl Codec {
    pub fn new(scenario: &Scenario) -> Self {
        Self(Reader::for_scenario(scenario))
    }

    pub fn write(&self, value: &impl Serialize) -> Json {
        let mut json = serde_json::to_value(value).unwrap_or_default();
        self.name(&mut json);
        json
    }

    pub fn read<T: DeserializeOwned>(&self, json: Json) -> Result<T, Problems> {
        self.0.verdict(self.0.read(&node(json, &Place::default())))
    }

    /// `{"type": "move", "from": …}`.
    pub fn write_event(&self, event: &Event) -> Json {
        let mut flat = Map::new();
        if let Json::Object(tagged) = self.write(event)
            && let Some((kind, Json::Object(fields))) = tagged.into_iter().next()
        {
            // Programs see one sort of roll, whatever is on its dice.
            flat.insert("type".into(), if kind == THROW { ROLL } else { &kind }.into());
            flat.extend(fields);
        }
        flat.into()
    }

    pub fn read_event(&self, mut json: Json) -> Result<Event, Problems> {
        let kind = json.as_object_mut().and_then(|fields| fields.shift_remove("type"));
        let kind = kind.as_ref().and_then(Json::as_str).unwrap_or_default();
        let kind = if kind == ROLL && json["dice"][0].is_number() { THROW } else { kind };
        self.read(Map::from_iter([(kind.to_owned(), json)]).into())
    }

    /// Replaces each tagged index with its id.
    fn name(&self, json: &mut Json) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(|item| self.name(item)),
            Json::Object(fields) => {
                let id = fields
                    .iter()
                    .next()
                    .and_then(|(tag, index)| self.0.ids(List::tagged(tag)?).get(index.as_u64()? as usize));
                match id {
                    Some(id) => *json = id.as_str().into(),
                    None => fields.values_mut().for_each(|value| self.name(value)),
                }
            }
            _ => {}
        }
    }
}

/// All share one empty place, since a save has a great many.
fn node(json: Json, place: &Place) -> Node {
    let field =
        |(key, json): (String, Json)| Field { key, key_place: place.clone(), node: node(json, place) };
    let value = match json {
        Json::Null => Value::Nothing,
        Json::Bool(yes) => Value::Bool(yes),
        Json::Number(number) => number.as_i128().map_or(Value::Nothing, Value::Integer),
        Json::String(text) => Value::Text(printable(&text)),
        Json::Array(items) => Value::List(items.into_iter().map(|item| node(item, place)).collect()),
        Json::Object(fields) => Value::Table(fields.into_iter().map(field).collect()),
    };
    Node { value, place: place.clone() }
}
