//! A parsed file in which every key and value remembers where it was written.

use std::sync::Arc;

use indexmap::IndexMap;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::pack::PACKED;
use super::problem::{Place, Problem, Problems};
use super::source::{Part, Source, one_line, printable};
use super::typing::{self, british};

const MOST_SYNTAX_ERRORS: usize = 200;

/// The one table whose keys are symbols and not ids, so that their case matters.
const SYMBOLS: &str = "legend";

/// The only texts that may run to several lines.
const PROSE: [&str; 5] = ["map", "briefing", "primer", "epilogue", "say"];

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Value {
    Nothing,
    Bool(bool),
    Integer(i128),
    Text(String),
    List(Vec<Node>),
    /// In file order.
    Table(Vec<Field>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: String,
    pub key_place: Place,
    pub node: Node,
}

impl Field {
    pub fn key_node(&self) -> Node {
        Node { value: Value::Text(self.key.clone()), place: self.key_place.clone() }
    }
}

impl Node {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        let place = |span| Place { source: source.clone(), span };
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        let mut errors: Vec<(Place, &str)> =
            errors.iter().map(|error| (place(error.span().unwrap_or_default()), error.message())).collect();
        errors.sort_by_key(|(place, _)| place.span.start);
        errors.truncate(MOST_SYNTAX_ERRORS);
        errors.dedup_by_key(|(place, _)| place.line());
        // After the first, a syntax error may be only its echo, unless it has a cause of its own.
        let explain = |(index, (place, message)): (usize, &(Place, &str))| {
            let plain = || typing::syntax_error(place, message);
            typing::cause_at(place).or_else(|| (index == 0).then(plain))
        };
        Problems::check(errors.iter().enumerate().filter_map(explain).collect())?;
        if table.get_ref().is_empty() {
            return Err(Problem::new(format!("{} is empty", source.label()))
                .advising("`assegai new` writes a file to start from")
                .into());
        }
        let mut problems = Vec::new();
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        let node = Self::from_toml(source, "", root, &mut problems);
        Problems::check(problems)?;
        let Some(Part { folder, id }) = &source.part else { return Ok(node) };
        let part = node.get(PACKED).and_then(|packed| packed.get(folder)?.get(id));
        Ok(part.ok_or_else(|| node.problem(format!("`{id}` is missing from this pack")))?.clone())
    }

    fn from_toml(
        source: &Arc<Source>,
        key: &str,
        toml: Spanned<DeValue>,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let place = Place { source: source.clone(), span: toml.span() };
        let value = match toml.into_inner() {
            DeValue::Boolean(yes) => Value::Bool(yes),
            DeValue::String(text) if PROSE.contains(&key) => Value::Text(printable(&text)),
            DeValue::String(text) => Value::Text(one_line(&text)),
            DeValue::Integer(number) => {
                Value::Integer(i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX))
            }
            DeValue::Float(_) | DeValue::Datetime(_) => {
                problems.push(place.problem("this must be a whole number, or text in quotes"));
                Value::Nothing
            }
            DeValue::Array(items) => Value::List(
                items.into_iter().map(|item| Self::from_toml(source, key, item, problems)).collect(),
            ),
            DeValue::Table(table) => {
                let field = |(name, item): (Spanned<DeString>, _)| {
                    let key_place = Place { source: source.clone(), span: name.span() };
                    let name = printable(name.get_ref());
                    let name = if key == SYMBOLS { name } else { typing::key(&name) };
                    Field { node: Self::from_toml(source, &name, item, problems), key: name, key_place }
                };
                let mut fields: Vec<Field> = table.into_iter().map(field).collect();
                fields.sort_by_key(|field| field.key_place.span.start);
                Value::Table(unite(fields, problems))
            }
        };
        Self { value, place }
    }

    /// A value with no file behind it.
    pub fn placeless(value: Value) -> Self {
        Self { value, place: Place::default() }
    }

    /// Lays a file over the one that it extends: tables merge by key, and all else is replaced.
    pub fn overlay(&mut self, newer: Self) {
        match (&mut self.value, newer.value) {
            (Value::Table(fields), Value::Table(newer_fields)) => {
                for newer in newer_fields {
                    match fields.iter_mut().find(|field| british(&field.key) == british(&newer.key)) {
                        Some(field) => field.node.overlay(newer.node),
                        None => fields.push(newer),
                    }
                }
            }
            (value, newer) => *value = newer,
        }
        self.place = newer.place;
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Bool(own), Value::Bool(other)) => own == other,
            (Value::Integer(own), Value::Integer(other)) => own == other,
            (Value::Text(own), Value::Text(other)) => own == other,
            (Value::List(own), Value::List(others)) => {
                own.len() == others.len()
                    && own.iter().zip(others).all(|(own, other)| own.says_the_same_as(other))
            }
            (Value::Table(own), Value::Table(others)) => {
                own.len() == others.len()
                    && own
                        .iter()
                        .zip(others)
                        .all(|(own, other)| own.key == other.key && own.node.says_the_same_as(&other.node))
            }
            _ => false,
        }
    }

    /// Empty unless it is a table.
    pub fn fields(&self) -> &[Field] {
        if let Value::Table(fields) = &self.value { fields } else { &[] }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Whether it is `false`, which takes away what is inherited.
    pub const fn is_off(&self) -> bool {
        matches!(self.value, Value::Bool(false))
    }

    pub fn retain_fields(&mut self, keep: impl FnMut(&Field) -> bool) {
        if let Value::Table(fields) = &mut self.value {
            fields.retain(keep);
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|field| british(&field.key) == british(key)).map(|field| &field.node)
    }

    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        Some(fields.remove(fields.iter().position(|field| field.key == key)?).node)
    }

    /// A table of those of these keys that it has.
    pub fn take_all(&mut self, keys: &[&str]) -> Self {
        let fields = match &mut self.value {
            Value::Table(fields) => {
                fields.extract_if(.., |field| keys.contains(&field.key.as_str())).collect()
            }
            _ => Vec::new(),
        };
        Self { value: Value::Table(fields), place: self.place.clone() }
    }

    pub fn insert(&mut self, key: &str, node: Self) {
        if let Value::Table(fields) = &mut self.value {
            fields.push(Field { key: key.into(), key_place: node.place.clone(), node });
        }
    }

    /// A table with this as its one value.
    pub fn under(self, key: &str) -> Self {
        let mut table = Self { value: Value::Table(Vec::new()), place: self.place.clone() };
        table.insert(key, self);
        table
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        fields.iter_mut().find(|field| field.key == key).map(|field| &mut field.node)
    }

    /// The items of a list. Anything else is a list of one.
    pub fn one_or_many(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn one_or_many_mut(&mut self) -> &mut [Self] {
        match self {
            Self { value: Value::List(items), .. } => items,
            one => std::slice::from_mut(one),
        }
    }

    pub fn fields_mut(&mut self) -> &mut [Field] {
        if let Value::Table(fields) = &mut self.value { fields } else { &mut [] }
    }

    /// The values of a table.
    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.fields_mut().iter_mut().map(|field| &mut field.node)
    }

    /// The keys of the table under a key.
    pub fn keys_of(&self, key: &str) -> Vec<String> {
        self.get(key).map_or(&[][..], Self::fields).iter().map(|field| field.key.clone()).collect()
    }

    /// The value under a key, or failing that this one: the nearest place for a message.
    pub fn near(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
    }

    /// As [`near`](Self::near), for an item of a list.
    pub fn near_item(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(self)
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.place.problem(message)
    }
}

/// To TOML, `[Sides.zulu]` and `[sides.british]` are in two tables. Here they are in one.
fn unite(fields: Vec<Field>, problems: &mut Vec<Problem>) -> Vec<Field> {
    let mut united: IndexMap<String, Field> = IndexMap::new();
    for field in fields {
        let Some(first) = united.get_mut(british(&field.key).as_ref()) else {
            united.insert(british(&field.key).into(), field);
            continue;
        };
        if let (Value::Table(own), Value::Table(more)) = (&mut first.node.value, field.node.value) {
            *own = unite(own.drain(..).chain(more).collect(), problems);
        } else {
            let message = format!("`{}` is here twice, in different letter case or spelling", field.key);
            problems
                .push(field.key_place.problem(message).advising("write it once, or the same way each time"));
        }
    }
    united.into_values().collect()
}
