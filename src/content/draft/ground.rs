//! Writing a board's map, its legend and its walls.

use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::document::{self, push_table, read, retain_tables, says, section, set, strike, tables, values};
use super::edit::hex_of;
use super::forces;
use crate::content::map::OPEN;
use crate::content::node::Node;
use crate::content::zones::Block;
use crate::engine::{FeatureId, Scenario, TerrainId};
use crate::hex::{Direction, Grid, Hex};

fn map(file: &DocumentMut) -> Option<&str> {
    read(file.as_table(), "map")?.as_str()
}

/// Between the same quotes, where the old map was written with no escapes.
fn write_map(file: &mut DocumentMut, new: &str) -> Option<()> {
    let written = read(file.as_table(), "map")?.as_value()?.clone().decorated("", "").to_string();
    let alike = written
        .replacen(map(file)?, new, 1)
        .parse::<Value>()
        .ok()
        .filter(|value| value.as_str() == Some(new));
    set(file.as_table_mut(), "map", alike.unwrap_or_else(|| new.into()));
    Some(())
}

/// The first symbols that are not in the legend are its initial, and then any letter or digit.
fn symbol_for(file: &mut DocumentMut, merged: &Node, id: &str) -> Option<String> {
    let legend = merged.get("legend").map_or(&[][..], Node::fields);
    if let Some(known) =
        legend.iter().find(|field| field.node.text().is_some_and(|text| document::is_same_word(text, id)))
    {
        return Some(known.key.clone());
    }
    let letters =
        id.chars().filter(char::is_ascii_alphanumeric).chain('a'..='z').chain('A'..='Z').chain('0'..='9');
    let symbol = letters.map(String::from).find(|symbol| legend.iter().all(|field| field.key != *symbol))?;
    document::add(section(file, "legend")?, &symbol, id.into());
    Some(symbol)
}

/// Takes out of the legend the symbols that were on one map, and are not on the one that the file now has.
fn prune_legend(file: &mut DocumentMut, old: &str) -> Option<()> {
    let new: std::collections::HashSet<String> = map(file)?.split_whitespace().map(String::from).collect();
    if let Some(legend) = document::get(file.as_table_mut(), "legend").and_then(Item::as_table_like_mut) {
        old.split_whitespace()
            .filter(|symbol| !new.contains(*symbol))
            .for_each(|symbol| drop(legend.remove(symbol)));
    }
    Some(())
}

pub fn paint(
    file: &mut DocumentMut,
    merged: &Node,
    scenario: &Scenario,
    hex: Hex,
    terrain: TerrainId,
) -> Option<()> {
    let old = map(file)?.to_owned();
    let rows = old.lines().filter(|line| !line.trim().is_empty());
    let was = rows.map(str::split_whitespace).nth(hex.row() as usize)?.nth(hex.column() as usize)?;
    let is_known = was == OPEN || merged.near("legend").fields().iter().any(|field| field.key == was);
    if is_known && scenario.board.ground[hex] == terrain {
        return None;
    }
    let is_open = terrain == TerrainId::default()
        && merged.near("legend").fields().iter().all(|field| field.key != OPEN);
    let symbol =
        if is_open { OPEN.into() } else { symbol_for(file, merged, scenario.rules.terrain.id(terrain))? };
    let start = was.as_ptr().addr() - old.as_ptr().addr();
    write_map(file, &[&old[..start], &symbol, &old[start + was.len()..]].concat())?;
    prune_legend(file, &old)
}

pub fn resize(file: &mut DocumentMut, scenario: &Scenario, columns: i16, rows: i16) -> Option<()> {
    let (was, old) = (scenario.board.grid, map(file)?.to_owned());
    let grid = Grid::new(
        columns as usize,
        (columns - (was.row_length(0) - was.row_length(1))) as usize,
        rows as usize,
    )?;
    let mut lines = old.lines().filter(|line| !line.trim().is_empty());
    let mut new = String::new();
    for row in 0..rows {
        let line = lines.next().unwrap_or(if row % 2 == 0 { "" } else { " " });
        let symbols =
            line.split_whitespace().chain(std::iter::repeat(OPEN)).take(grid.row_length(row) as usize);
        new.extend([
            &line[..line.len() - line.trim_start().len()],
            &symbols.collect::<Vec<_>>().join(" "),
            "\n",
        ]);
    }
    write_map(file, &new)?;
    prune_legend(file, &old);

    let is_off = |value: &Value| hex_of(value).is_some_and(|hex| !grid.contains(hex));
    forces::lift_all(file, &|_, hex| !grid.contains(hex));
    for list in ["objectives", "exits"] {
        retain_tables(file, list, |_, entry| !strike(entry, "hexes", is_off));
    }
    for list in ["edges", "places"] {
        retain_tables(file, list, |_, entry| !values(entry, "hex").iter().any(is_off));
    }
    Some(())
}

fn is_side(value: &Value, side: Direction) -> bool {
    value.as_str().is_some_and(|text| document::is_same_word(text, side.id()))
}

/// Whether an entry of `edges` lists some sides of one hex, and nothing more.
fn is_plain(edge: &dyn TableLike, hex: Hex) -> bool {
    says(edge, "hex", &hex.to_string())
        && !values(edge, "sides").is_empty()
        && values(edge, "around").is_empty()
}

fn covers(edge: &dyn TableLike, (hex, side): (Hex, Direction)) -> bool {
    let blocks: Vec<Block> = values(edge, "around")
        .iter()
        .filter_map(|value| value.as_str()?.to_owned().try_into().ok())
        .collect();
    let is_within =
        |hex: Hex| says(edge, "hex", &hex.to_string()) || blocks.iter().any(|block| block.contains(hex));
    let sides = values(edge, "sides");
    is_within(hex)
        && !is_within(hex.step(side))
        && (sides.is_empty() || sides.iter().any(|value| is_side(value, side)))
}

/// An entry for a whole ring is left as it is, and a later one makes the difference.
pub fn wall(
    file: &mut DocumentMut,
    scenario: &Scenario,
    (hex, side): (Hex, Direction),
    feature: Option<FeatureId>,
) {
    if scenario.board.works.on(hex, side) == feature {
        return;
    }
    retain_tables(file, "edges", |_, edge| {
        !(is_plain(edge, hex) && strike(edge, "sides", |value| is_side(value, side)))
    });
    let (mut edges, id) =
        (tables(file.as_table_mut(), "edges"), feature.map(|feature| scenario.rules.features.id(feature)));
    let last = edges.iter().rposition(|edge| covers(&**edge, (hex, side)));
    let is_kind = |edge: &dyn TableLike| {
        id.map_or(read(edge, "kind").is_some_and(Item::is_bool), |id| says(edge, "kind", id))
    };
    if last.map_or(id.is_none(), |last| is_kind(&*edges[last])) {
        return;
    }
    let shadow = edges.iter().rposition(|edge| covers(&**edge, (hex.step(side), side.opposite()))).max(last);
    let mut later = edges.iter_mut().skip(shadow.map_or(0, |place| place + 1));
    if let Some(edge) = later.find(|edge| is_plain(&***edge, hex) && is_kind(&***edge)) {
        if let Some(sides) = document::list(&mut **edge, "sides") {
            sides.push(side.id());
        }
    } else {
        let kind = id.map_or(Value::from(false), Value::from);
        let fields =
            [("kind", kind), ("hex", hex.to_string().into()), ("sides", Value::from_iter([side.id()]))];
        push_table(file, "edges", fields.into_iter().collect());
    }
}
