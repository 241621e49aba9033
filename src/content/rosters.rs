//! Fitting inherited lists to another war: entries that are dropped, and kinds that both sides field.

use super::node::{Field, Node, Value};
use crate::engine::scenario::Rules;
use crate::engine::{KindId, SideId};

/// The tables in which `ID = false` drops an entry.
pub const DROPPABLE: [&str; 7] = ["sides", "units", "cards", "terrain", "features", "faces", "weapons"];

fn id_in(node: &Node) -> Option<String> {
    node.text().map(|id| id.trim().to_lowercase())
}

/// A side takes its own kinds with it.
pub fn drop_unwanted(root: &mut Node) {
    let sides = root.get("sides").into_iter().flat_map(Node::fields);
    let gone: Vec<String> = sides.filter(|side| side.node.is_off()).map(|side| side.key.clone()).collect();
    if let Some(kinds) = root.get_mut("units") {
        kinds.retain_fields(|kind| {
            kind.node.get("side").and_then(id_in).is_none_or(|side| !gone.contains(&side))
        });
    }
    for key in DROPPABLE {
        root.get_mut(key).into_iter().for_each(|table| table.retain_fields(|field| !field.node.is_off()));
    }
}

/// The id of one side's own, of a kind that both field.
pub fn full_name(side: &str, kind: &str) -> String {
    format!("{side}-{kind}")
}

/// The kind that a side means by an id, which may be the short one of a kind that both field.
pub fn kind_called(rules: &Rules, side: SideId, id: &str) -> Option<KindId> {
    rules.units.find(id).or_else(|| rules.units.find(&full_name(rules.sides.id(side), id)))
}

/// A kind that lists its sides becomes one kind for each.
pub fn part_shared_kinds(rules: &mut Node) {
    let Some(Node { value: Value::Table(kinds), .. }) = rules.get_mut("units") else { return };
    let part = |kind: Field| {
        let sides = kind.node.near("side").items().to_vec();
        let own = |side: &Node| {
            let mut own = kind.clone();
            if sides.len() > 1 {
                own.key = full_name(&id_in(side).unwrap_or_default(), &kind.key);
            }
            own.node.take("side");
            own.node.insert("side", side.clone());
            own
        };
        if sides.is_empty() { vec![kind.clone()] } else { sides.iter().take(2).map(own).collect() }
    };
    *kinds = kinds.drain(..).flat_map(part).collect();
}

/// In a list of kinds, one that both sides field means both.
pub fn spell_out_kinds(list: &Node, sides: &[String], kinds: &[String]) -> Node {
    let each = |item: &Node| {
        let shared = id_in(item).filter(|id| !kinds.contains(id));
        let names = shared
            .iter()
            .flat_map(|id| sides.iter().map(|side| full_name(side, id)))
            .filter(|name| kinds.contains(name));
        let own: Vec<Node> =
            names.map(|name| Node { value: Value::Text(name), place: item.place.clone() }).collect();
        if own.is_empty() { vec![item.clone()] } else { own }
    };
    Node { value: Value::List(list.one_or_many().iter().flat_map(each).collect()), place: list.place.clone() }
}

/// Among a wing's units, it means that wing's side's.
pub fn name_kinds_in_full(board: &mut Node, rules: &Rules) {
    fn rename(owner: &mut Node, side: &str, rules: &Rules) {
        for Field { key, .. } in owner.get_mut("units").into_iter().flat_map(Node::fields_mut) {
            if rules.units.find(key).is_none() && rules.units.find(&full_name(side, key)).is_some() {
                *key = full_name(side, key);
            }
        }
        owner
            .get_mut("brigades")
            .into_iter()
            .flat_map(Node::nodes_mut)
            .for_each(|brigade| rename(brigade, side, rules));
    }
    let mut sides = Vec::new();
    for wing in board.get_mut("wings").into_iter().flat_map(Node::one_or_many_mut) {
        let side = id_in(wing.near("side")).unwrap_or_default();
        rename(wing, &side, rules);
        sides.push((id_in(wing.near("id")), side));
    }
    for arrival in board.get_mut("arrivals").into_iter().flat_map(Node::one_or_many_mut) {
        if let Some((_, side)) = sides.iter().find(|(wing, _)| *wing == id_in(arrival.near("wing"))) {
            rename(arrival, side, rules);
        }
    }
}
