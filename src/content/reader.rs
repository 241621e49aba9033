//! Reads the engine's own types out of nodes, turning ids into indices on the way.
//!
//! It carries on past an unknown key, an unknown id or a value of the wrong type, so that one
//! reading finds as many problems as it can. What it returns is sound only if it found none.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use serde::forward_to_deserialize_any;

use super::node::{Field, Node, Value};
use super::problem::{Problem, Problems};
use super::rosters;
use super::typing::british;
use crate::engine::{Id, KindId, List, Scenario};

/// A line added at the end of a file falls under its last heading, and these are the likeliest to be added.
pub const GOES_AT_TOP: &str = "it goes at the top of the file, above the first [heading]";
const TOP_KEYS: [&str; 5] = ["extends", "rules", "deck", "briefing", "map"];

#[derive(Default)]
pub struct Reader {
    ids: Vec<(List, Vec<String>)>,
    /// Those of the rule set's steps.
    pub mechanics: Vec<String>,
    problems: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
    has_guessed: Cell<bool>,
    /// The keys that have been read apart from the rest of a table, with its place, to suggest for a slip.
    taken: RefCell<Vec<(Range<usize>, Keys)>>,
}

type Keys = &'static [&'static str];

impl Reader {
    pub fn for_scenario(scenario: &Scenario) -> Self {
        let ids = |&list: &List| (list, scenario.ids(list).into_iter().map(String::from).collect());
        Self { ids: List::ALL.iter().map(ids).collect(), ..Self::default() }
    }

    /// It knows the same ids, and has found nothing wrong yet.
    pub fn afresh(self) -> Self {
        Self { ids: self.ids, mechanics: self.mechanics, warnings: self.warnings, ..Self::default() }
    }

    pub fn knows(&self, list: List) -> bool {
        self.ids.iter().any(|(known, _)| *known == list)
    }

    pub fn learn(&mut self, list: List, ids: Vec<String>) {
        self.ids.retain(|(known, _)| *known != list);
        self.ids.push((list, ids));
    }

    pub fn ids(&self, list: List) -> &[String] {
        self.ids.iter().find(|(known, _)| *known == list).map_or(&[], |(_, ids)| ids)
    }

    pub fn report(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    /// Of what is legal, but surely unmeant.
    pub fn warn(&self, problem: Problem) {
        self.warnings.borrow_mut().push(problem);
    }

    pub fn take_problems(&self) -> Vec<Problem> {
        self.problems.take()
    }

    pub fn into_warnings(self) -> Vec<Problem> {
        self.warnings.into_inner()
    }

    /// Reports a problem at a node, unless something holds.
    pub fn require(&self, holds: bool, node: &Node, message: impl FnOnce() -> String) {
        if !holds {
            self.report(node.problem(message()));
        }
    }

    /// As [`require`](Self::require), where the remedy is not plain from the message.
    pub fn insist(&self, holds: bool, node: &Node, message: impl FnOnce() -> String, advice: &str) {
        if !holds {
            self.report(node.problem(message()).advising(advice));
        }
    }

    /// Whether what has been read holds a stand-in for a bad id or number, so that checks on it would mislead.
    pub fn has_guessed(&self) -> bool {
        self.has_guessed.get()
    }

    pub fn require_name(&self, root: &Node) {
        let is_blank = root.near("name").text().is_some_and(|name| name.trim().is_empty());
        self.require(!is_blank, root.near("name"), || "a name cannot be empty, since menus show it".into());
    }

    /// An id is one word, since actions are written with it.
    pub fn require_id(&self, id: &Node) {
        let is_word = id.text().is_some_and(|text| !text.is_empty() && !text.contains(char::is_whitespace));
        self.require(is_word, id, || "an id must be one word, with hyphens in place of spaces".into());
    }

    /// `None` comes with a problem reported.
    pub fn read<T: DeserializeOwned>(&self, node: &Node) -> Option<T> {
        T::deserialize(At { node, reader: self })
            .map_err(|problem| self.report(problem.or_at(&node.place)))
            .ok()
    }

    /// Takes a struct's keys out of a table and reads them, leaving any others.
    pub fn take<T: DeserializeOwned>(&self, node: &mut Node) -> Option<T> {
        let place = node.place.clone();
        T::deserialize(Part { node, reader: self }).map_err(|problem| self.report(problem.or_at(&place))).ok()
    }

    /// The value, if there is one and nothing has been found wrong so far.
    pub fn verdict<T>(&self, value: Option<T>) -> Result<T, Problems> {
        Problems::check(self.problems.take())?;
        value.ok_or_else(|| Problem::new("the file could not be read").into())
    }
}

#[derive(Clone, Copy)]
struct At<'a> {
    node: &'a Node,
    reader: &'a Reader,
}

impl<'a> At<'a> {
    fn child(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    fn seed<'de, T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Problem> {
        seed.deserialize(self).map_err(|problem| problem.or_at(&self.node.place))
    }

    fn mismatch(self, wanted: &str) -> Problem {
        let found = match &self.node.value {
            Value::Nothing => "nothing".into(),
            Value::Bool(yes) => format!("`{yes}`"),
            Value::Integer(number) => format!("the number {number}"),
            Value::Text(text) => format!("the text \"{}\"", text.chars().take(40).collect::<String>()),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        self.node.problem(format!("expected {wanted}, but found {found}"))
    }

    /// A number in quotes is taken as the number.
    fn integer(self, least: i128, most: i128) -> i128 {
        let number = match &self.node.value {
            Value::Integer(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| (least..=most).contains(number)).unwrap_or_else(|| {
            self.reader.has_guessed.set(true);
            self.reader.report(self.mismatch(&format!("a whole number from {least} to {most}")));
            1
        })
    }

    fn index_in(self, list: List) -> usize {
        // The file that lists them could not be parsed, and has been blamed for that.
        if !self.reader.knows(list) {
            return 0;
        }
        let (noun, ids) = (list.noun(), self.reader.ids(list));
        // A save names thousands of ids, each exactly as it is known.
        if let Some(index) = self.node.text().and_then(|id| ids.iter().position(|known| known == id)) {
            return index;
        }
        let found = match self.node.text().map(|id| id.trim().to_lowercase()) {
            Some(id) => ids.iter().position(|known| british(known) == british(&id)).ok_or_else(|| {
                let problem =
                    self.node.problem(format!("there is no {noun} called `{id}`")).suggesting(&id, ids);
                if matches!(list, List::Kinds | List::Terrain | List::Features) {
                    problem.or_else(
                        "if it is your own, name its rule set at the top of this file: rules = \"...\"",
                    )
                } else {
                    problem
                }
            }),
            None => Err(self.mismatch(&format!("the id of a {noun}, in quotes"))),
        };
        // Open ground stands in for any terrain, and nothing is wrong for being on it.
        self.reader.has_guessed.update(|has| has || (found.is_err() && list != List::Terrain));
        found.map_err(|problem| self.reader.report(problem)).unwrap_or(0)
    }

    /// With `keys`, any other is reported and left out. It is not generic, since hundreds of types are read through it.
    fn table(self, keys: Option<&[&str]>) -> Result<Fields<'a>, Problem> {
        // `true` switches on a step that has no numbers.
        if !matches!(self.node.value, Value::Table(_) | Value::Bool(true)) {
            return Err(self.mismatch("a table, in { } or under a [heading]"));
        }
        let is_known = |Field { key, key_place, .. }: &&Field| {
            let Some(keys) = keys.filter(|keys| !keys.contains(&key.as_str())) else { return true };
            let problem = key_place.problem(format!("`{key}` is not a key here"));
            self.reader.report(if TOP_KEYS.contains(&key.as_str()) {
                problem.advising(GOES_AT_TOP)
            } else {
                let taken = self.reader.taken.borrow();
                let own = taken
                    .iter()
                    .filter(|(span, _)| *span == self.node.place.span)
                    .flat_map(|(_, keys)| *keys);
                problem.suggesting(key, &keys.iter().chain(own).collect::<Vec<_>>())
            });
            false
        };
        let fields: Vec<&Field> = self.node.fields().iter().filter(is_known).collect();
        Ok(Fields { at: self, rest: fields.into_iter(), value: self.node })
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            visitor.$visit(self.integer(<$type>::MIN.into(), <$type>::MAX.into()) as $type)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for At<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.node.value {
            Value::Nothing => visitor.visit_unit(),
            Value::Bool(yes) => visitor.visit_bool(*yes),
            Value::Integer(number) => match u64::try_from(*number) {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_i128(*number),
            },
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    integers! {
        deserialize_i8 visit_i8 i8;
        deserialize_u8 visit_u8 u8;
        deserialize_u16 visit_u16 u16;
        deserialize_u32 visit_u32 u32;
        deserialize_u64 visit_u64 u64;
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if !matches!(self.node.value, Value::Bool(_)) {
            self.reader.report(self.mismatch("`true` or `false`"));
        }
        visitor.visit_bool(matches!(self.node.value, Value::Bool(true)))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_str(self.node.text().ok_or_else(|| self.mismatch("text in quotes"))?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        // `false` takes away what a file has inherited.
        if matches!(self.node.value, Value::Nothing | Value::Bool(false)) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match List::tagged(name) {
            Some(list) => visitor.visit_u64(self.index_in(list) as u64),
            None if name == KindId::SET => {
                let (sides, kinds) = (self.reader.ids(List::Sides), self.reader.ids(List::Kinds));
                visitor.visit_newtype_struct(At {
                    node: &rosters::spell_out_kinds(self.node, sides, kinds),
                    reader: self.reader,
                })
            }
            None => visitor.visit_newtype_struct(self),
        }
    }

    /// A list of one may be written without its brackets.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_seq(Items { at: self, rest: self.node.one_or_many().iter() })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_map(self.table(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &[&str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_map(self.table(Some(keys))?)
    }

    /// A word, or a table whose one key is the word.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let (word, place, content) = match (self.node.text(), self.node.fields()) {
            (Some(word), _) => (word.trim().to_lowercase(), &self.node.place, self.node),
            (_, [only]) => (only.key.clone(), &only.key_place, &only.node),
            _ => return Err(self.mismatch(&format!("one of {}", words.join(", ")))),
        };
        if !words.contains(&word.as_str()) {
            return Err(<Problem as de::Error>::unknown_variant(&word, words).or_at(place));
        }
        visitor.visit_enum(Variant { word: &word, at: self.child(content) })
    }

    forward_to_deserialize_any! {
        i16 i32 i64 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct ignored_any
    }
}

/// Those keys of a table that one struct has.
struct Part<'a> {
    node: &'a mut Node,
    reader: &'a Reader,
}

impl<'de> de::Deserializer<'de> for Part<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        At { node: self.node, reader: self.reader }.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: Keys,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.reader.taken.borrow_mut().push((self.node.place.span.clone(), keys));
        At { node: &self.node.take_all(keys), reader: self.reader }.deserialize_struct(name, keys, visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Items<'a> {
    at: At<'a>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Problem;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Problem> {
        self.rest.next().map(|item| self.at.child(item).seed(seed)).transpose()
    }
}

struct Fields<'a> {
    at: At<'a>,
    rest: std::vec::IntoIter<&'a Field>,
    value: &'a Node,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Problem> {
        let Some(field) = self.rest.next() else { return Ok(None) };
        self.value = &field.node;
        self.at.child(&field.key_node()).seed(seed).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Problem> {
        self.at.child(self.value).seed(seed)
    }
}

struct Variant<'a> {
    word: &'a str,
    at: At<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Problem;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Problem> {
        Ok((seed.deserialize(StrDeserializer::<Problem>::new(self.word))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Problem;

    fn unit_variant(self) -> Result<(), Problem> {
        self.at.node.text().map(|_| ()).ok_or_else(|| self.at.mismatch("a word in quotes"))
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Problem> {
        self.at.seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Problem> {
        de::Deserializer::deserialize_seq(self.at, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        de::Deserializer::deserialize_struct(self.at, "", keys, visitor)
    }
}
