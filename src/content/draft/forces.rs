//! Writing pieces into a board's wings and arrivals, and taking them out.

use toml_edit::{DocumentMut, InlineTable, TableLike, Value};

use super::document::{self, get, push_table, retain_tables, says, strike, table, tables};
use super::edit::{Command, hex_of};
use crate::content::rosters::{full_name, kind_called};
use crate::engine::{Id, KindId, Scenario, SideId};
use crate::hex::Hex;

/// A hex, and the round in which a piece comes there, if it is not there from the start.
type Berth = (Hex, Option<u32>);

/// Which pieces are to go, by the key that they are listed under and their hex.
type Gone<'a> = &'a dyn Fn(&str, Hex) -> bool;

/// Returns whether the wing, brigade or arrival has any piece left.
fn thin(owner: &mut dyn TableLike, is_gone: Gone) -> bool {
    if let Some(brigades) = get(owner, "brigades").and_then(|item| item.as_table_like_mut()) {
        brigades
            .iter_mut()
            .filter_map(|(_, item)| item.as_table_like_mut())
            .for_each(|brigade| _ = thin(brigade, is_gone));
    }
    let Some(units) = get(owner, "units").and_then(|item| item.as_table_like_mut()) else { return false };
    for kind in units.iter().map(|(kind, _)| kind.to_owned()).collect::<Vec<_>>() {
        if strike(units, &kind, |piece| hex_of(piece).is_some_and(|hex| is_gone(&kind, hex))) {
            document::remove(units, &kind);
        }
    }
    !units.is_empty()
}

pub fn lift(file: &mut DocumentMut, round: Option<u32>, is_gone: Gone) {
    match round {
        Some(round) => retain_tables(file, "arrivals", |_, own| {
            !says(own, "round", &round.to_string()) || thin(own, is_gone)
        }),
        None => tables(file.as_table_mut(), "wings").into_iter().for_each(|wing| _ = thin(wing, is_gone)),
    }
}

/// In any round.
pub fn lift_all(file: &mut DocumentMut, is_gone: Gone) {
    lift(file, None, is_gone);
    retain_tables(file, "arrivals", |_, arrival| thin(arrival, is_gone));
}

/// A unit and a leader of one side can share a hex, and so can the units of a brigade.
pub fn make_room(
    file: &mut DocumentMut,
    scenario: &Scenario,
    (hex, round): Berth,
    kind: KindId,
    command: Command,
) {
    let (board, units) = (&scenario.board, &scenario.rules.units);
    if command.brigade.is_some()
        && board.pieces.iter().any(|piece| (piece.hex, piece.brigade) == (hex, command.brigade))
    {
        return;
    }
    let is_mate = |key: &str| {
        let other = kind_called(&scenario.rules, units[kind].side, key).map(|other| &units[other]);
        command.brigade.is_none()
            && other.is_some_and(|other| {
                other.side == units[kind].side && other.is_leader() != units[kind].is_leader()
            })
    };
    let is_enemys = round.is_none()
        && board.pieces.iter().any(|piece| piece.hex == hex && units[piece.kind].side != units[kind].side);
    lift(file, round, &|key, at| at == hex && (is_enemys || !is_mate(key)));
}

pub fn place(
    file: &mut DocumentMut,
    scenario: &Scenario,
    (hex, round): Berth,
    (kind, strength): (KindId, u8),
    command: Command,
) -> Option<()> {
    let (rules, board) = (&scenario.rules, &scenario.board);
    let owner = match (round, command.brigade) {
        (Some(round), _) => arrival(file, board.wings.id(command.wing), round)?,
        (None, brigade) => {
            let wing = tables(file.as_table_mut(), "wings").into_iter().nth(command.wing.index())?;
            match brigade {
                Some(brigade) => table(table(wing, "brigades")?, board.brigades.id(brigade))?,
                None => wing,
            }
        }
    };
    let (units, id) = (table(owner, "units")?, rules.units.id(kind));
    // A kind that both sides field goes by its short name, unless the file has it in full.
    let short = id.strip_prefix(&full_name(rules.sides.id(rules.units[kind].side), ""));
    let key = short
        .filter(|short| rules.units.find(short).is_none() && document::read(units, id).is_none())
        .unwrap_or(id);
    let weakened = [("hex", Value::from(hex.to_string())), ("strength", i64::from(strength).into())];
    let piece = if strength == rules.units[kind].strength {
        hex.to_string().into()
    } else {
        Value::from_iter(weakened)
    };
    document::list(units, key)?.push(piece);
    Some(())
}

fn arrival<'a>(file: &'a mut DocumentMut, wing: &str, round: u32) -> Option<&'a mut dyn TableLike> {
    let is_it = |arrival: &&mut dyn TableLike| {
        says(&**arrival, "wing", wing) && says(&**arrival, "round", &round.to_string())
    };
    if !tables(file.as_table_mut(), "arrivals").iter().any(is_it) {
        push_table(
            file,
            "arrivals",
            [("wing", Value::from(wing)), ("round", i64::from(round).into())].into_iter().collect(),
        );
    }
    tables(file.as_table_mut(), "arrivals").into_iter().find(is_it)
}

/// It has the hand of its side's first wing, and the last turn in the round.
pub fn new_wing(file: &mut DocumentMut, scenario: &Scenario, side: SideId) {
    let (wings, id) = (&scenario.board.wings, scenario.rules.sides.id(side));
    let name =
        (2..=wings.len() + 2).map(|number| format!("{id}-{number}")).find(|name| wings.find(name).is_none());
    let hand = scenario.wings_of(side).next().map_or(0, |wing| wings[wing].hand);
    let fields = [
        ("id", Value::from(name.unwrap_or_default())),
        ("side", id.into()),
        ("hand", i64::from(hand).into()),
    ];
    push_table(file, "wings", fields.into_iter().collect::<InlineTable>());
}
