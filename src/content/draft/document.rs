//! Changing a TOML file as its author wrote it: in any letter case, and with tables and lists in any of their forms.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

use crate::content::files::GOALS;
use crate::content::node::{self, Node};
use crate::content::problem::Problem;
use crate::content::typing::british;

pub fn parse(text: &str) -> Result<DocumentMut, Problem> {
    text.parse().map_err(|error: toml_edit::TomlError| {
        Problem::new(format!("this is not valid TOML: {}", error.message()))
    })
}

pub fn is_same_word(written: &str, id: &str) -> bool {
    british(&written.trim().to_lowercase()) == british(&id.to_lowercase())
}

fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(written, _)| written).find(|written| is_same_word(written, key)).map(String::from)
}

pub fn read<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key)?)
}

/// Whether a key has this id or number.
pub fn says(table: &dyn TableLike, key: &str, word: &str) -> bool {
    read(table, key).is_some_and(|item| {
        item.as_str().is_some_and(|text| is_same_word(text, word))
            || item.as_integer().is_some_and(|number| number.to_string() == word)
    })
}

pub fn get<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    let written = spelling(table, key)?;
    table.get_mut(&written)
}

/// A value that is replaced keeps the spaces and comments round it.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(Item::Value(old)) = get(table, key) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        remove(table, key);
        add(table, key, value.into());
    }
}

/// Under a key that is new, in exactly this spelling.
pub fn add(table: &mut dyn TableLike, key: &str, item: Item) {
    table.insert(key, item);
    respace(table);
}

pub fn remove(table: &mut dyn TableLike, key: &str) -> Option<Item> {
    let old = table.remove(&spelling(table, key)?);
    respace(table);
    old
}

/// In braces, a space follows the last value and no other.
fn respace(table: &mut dyn TableLike) {
    for decor in table.iter_mut().filter_map(|(_, item)| item.as_value_mut()).map(Value::decor_mut) {
        if matches!(decor.suffix().and_then(|suffix| suffix.as_str()), Some("" | " ")) {
            let prefix = decor.prefix().cloned();
            decor.clear();
            if let Some(prefix) = prefix {
                decor.set_prefix(prefix);
            }
        }
    }
}

/// The table under a key. If there is none, one is begun in braces.
pub fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    if !read(parent, key).is_some_and(Item::is_table_like) {
        set(parent, key, InlineTable::new());
    }
    get(parent, key)?.as_table_like_mut()
}

/// The same at the top of a file, where a new one has a heading.
pub fn section<'a>(file: &'a mut DocumentMut, key: &str) -> Option<&'a mut dyn TableLike> {
    if !read(file.as_table(), key).is_some_and(Item::is_table_like) {
        remove(file.as_table_mut(), key);
        file.insert(key, Table::new().into());
    }
    table(file.as_table_mut(), key)
}

/// Those of a list of tables, which may be a list of one with no brackets.
pub fn tables<'a>(parent: &'a mut dyn TableLike, key: &str) -> Vec<&'a mut dyn TableLike> {
    match get(parent, key) {
        Some(Item::ArrayOfTables(all)) => all.iter_mut().map(|table| table as &mut dyn TableLike).collect(),
        Some(Item::Value(Value::Array(all))) => all
            .iter_mut()
            .filter_map(|value| Some(value.as_inline_table_mut()? as &mut dyn TableLike))
            .collect(),
        one => one.and_then(Item::as_table_like_mut).into_iter().collect(),
    }
}

/// The list under a key, with brackets. If there is none, one is begun.
pub fn list<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Array> {
    if !read(table, key).is_some_and(Item::is_array) {
        let items: Array = values(table, key).into_iter().collect();
        set(table, key, items);
    }
    get(table, key)?.as_array_mut()
}

/// Copies of the items of a list, with no spaces or comments round them.
pub fn values(table: &dyn TableLike, key: &str) -> Vec<Value> {
    let mut values = match read(table, key).and_then(|item| item.clone().into_value().ok()) {
        Some(Value::Array(all)) => all.into_iter().collect(),
        one => Vec::from_iter(one),
    };
    for value in &mut values {
        value.decor_mut().clear();
    }
    values
}

/// Takes some items out of a list, which is left as it is if there are none. Returns whether that has emptied it.
pub fn strike(table: &mut dyn TableLike, key: &str, is_gone: impl Fn(&Value) -> bool) -> bool {
    let Some(list) = values(table, key).iter().any(&is_gone).then(|| list(table, key)).flatten() else {
        return false;
    };
    let opening = list.get(0).map(|first| first.decor().prefix().cloned().unwrap_or_default());
    let is_first_gone = list.get(0).is_some_and(&is_gone);
    list.retain(|value| !is_gone(value));
    if let Some((first, opening)) = list.get_mut(0).zip(opening).filter(|_| is_first_gone) {
        first.decor_mut().set_prefix(opening);
    }
    list.is_empty()
}

/// Adds to a list of tables at the top of a file, in the form that the list has.
pub fn push_table(file: &mut DocumentMut, key: &str, entry: InlineTable) {
    match get(file.as_table_mut(), key) {
        Some(Item::ArrayOfTables(all)) => all.push(entry.into_table()),
        Some(_) => list(file.as_table_mut(), key).into_iter().for_each(|list| list.push(entry.clone())),
        None => drop(file.insert(key, ArrayOfTables::from_iter([entry.into_table()]).into())),
    }
}

/// Keeps those of a list of tables that `change` returns true for.
pub fn retain_tables(
    file: &mut DocumentMut,
    key: &str,
    mut change: impl FnMut(usize, &mut dyn TableLike) -> bool,
) {
    let kept: Vec<bool> = tables(file.as_table_mut(), key)
        .into_iter()
        .enumerate()
        .map(|(place, table)| change(place, table))
        .collect();
    if !kept.contains(&false) {
        return;
    }
    let (mut keeps, extends) = (kept.iter().copied(), read(file.as_table(), "extends").is_some());
    match get(file.as_table_mut(), key).filter(|_| kept.contains(&true)) {
        Some(Item::ArrayOfTables(all)) => all.retain(|_| keeps.next().unwrap_or(true)),
        Some(Item::Value(Value::Array(all))) => all.retain(|_| keeps.next().unwrap_or(true)),
        // With no list of its own, a file would have its parent's again.
        _ if extends => set(file.as_table_mut(), key, Array::new()),
        _ => drop(remove(file.as_table_mut(), key)),
    }
}

/// Copies in a map or a list that is inherited, so that it can be changed; and with it whatever would then be lost.
pub fn inherit(file: &mut DocumentMut, merged: &Node, key: &str) {
    let Some(node) = merged.get(key).filter(|_| read(file.as_table(), key).is_none()) else { return };
    match value_of(node) {
        Value::Array(all) if !all.is_empty() => all
            .iter()
            .filter_map(Value::as_inline_table)
            .for_each(|entry| push_table(file, key, entry.clone())),
        other => set(file.as_table_mut(), key, other),
    }
    let lost = GOALS
        .into_iter()
        .filter(|_| matches!(key, "map" | "wings"))
        .chain((key == "map").then_some("places"));
    lost.for_each(|key| inherit(file, merged, key));
    // A limit may be partly its own, and partly inherited.
    if let Some(limit) = merged.get("limit").filter(|limit| matches!(key, "map" | "wings") && !limit.is_off())
        && let Some(own) = section(file, "limit")
    {
        for field in limit.fields().iter().filter(|field| read(own, &field.key).is_none()).collect::<Vec<_>>()
        {
            set(own, &field.key, value_of(&field.node));
        }
    }
}

fn value_of(node: &Node) -> Value {
    match &node.value {
        node::Value::Nothing => false.into(),
        node::Value::Bool(yes) => (*yes).into(),
        node::Value::Integer(number) => (*number as i64).into(),
        node::Value::Text(text) => text.into(),
        node::Value::List(items) => items.iter().map(value_of).collect::<Array>().into(),
        node::Value::Table(fields) => {
            fields.iter().map(|field| (&field.key, value_of(&field.node))).collect::<InlineTable>().into()
        }
    }
}

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.filter_map(|token| text.get(token.span().start()..token.span().end()))
}

/// A comment outlives what it was about: it is put back on a line of its own, where the change begins.
pub fn with_comments_of(old: &str, mut new: String) -> String {
    let mut lost: Vec<&str> = comments(old).collect();
    for kept in comments(&new) {
        if let Some(place) = lost.iter().position(|comment| *comment == kept) {
            lost.remove(place);
        }
    }
    let change = old.bytes().zip(new.bytes()).take_while(|(one, other)| one == other).count();
    let ends = toml_parser::Source::new(&new)
        .lex()
        .filter(|token| token.kind() == TokenKind::Newline)
        .map(|token| token.span().end());
    let line = ends.take_while(|&end| end <= change).last().unwrap_or(0);
    new.insert_str(line, &lost.iter().flat_map(|comment| [comment, "\n"]).collect::<String>());
    new
}
