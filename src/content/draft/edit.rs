//! The changes that can be made to a board.

use toml_edit::{DocumentMut, InlineTable, TableLike, Value};

use super::document::{self, get, push_table, retain_tables, says, section, set, strike, table, tables};
use super::{forces, ground};
use crate::content::node::Node;
use crate::engine::scenario::Baseline;
use crate::engine::{BrigadeId, FeatureId, Id, KindId, Scenario, SideId, TerrainId, WingId};
use crate::hex::{Direction, Hex};

/// Whom a piece belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    pub wing: WingId,
    pub brigade: Option<BrigadeId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Paint(Hex, TerrainId),
    /// With no feature, those sides are cleared.
    Wall(Hex, Vec<Direction>, Option<FeatureId>),
    /// With no round, it is there from the start. It takes the place of any piece that it could not stand with.
    Place {
        hex: Hex,
        kind: KindId,
        strength: u8,
        command: Command,
        round: Option<u32>,
    },
    /// Takes away all that start in a hex, or that arrive there in a round.
    Lift(Hex, Option<u32>),
    NewObjective(Hex),
    /// Adds a hex to an objective, or takes it out. An objective goes with its last hex.
    ToggleObjective(usize, Hex),
    Objective(usize, Term),
    ToggleExit(SideId, Hex),
    /// At the right and the bottom. What no longer fits is taken away.
    Resize {
        columns: i16,
        rows: i16,
    },
    Name(String),
    Briefing(String),
    DefeatedAt(SideId, Option<u16>),
    /// The first side's. The other's is opposite.
    Baseline(Baseline),
    LastRound(Option<u32>),
    WinnerOnTime(Option<SideId>),
    Hand(WingId, u8),
    WingName(WingId, String),
    NewWing(SideId),
}

/// One of an objective's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Name(String),
    Side(Option<SideId>),
    Flags(u8),
    Needs(u8),
    Kept(bool),
    Wins(bool),
}

impl Edit {
    /// The map and the lists that it may change, which a file must have of its own.
    pub(super) const fn keys(&self) -> &'static [&'static str] {
        match self {
            Self::Paint(..) => &["map"],
            Self::Wall(..) => &["edges"],
            Self::Place { round: Some(_), .. } | Self::Lift(_, Some(_)) => &["arrivals"],
            Self::Place { .. } | Self::Lift(..) | Self::Hand(..) | Self::WingName(..) | Self::NewWing(_) => {
                &["wings"]
            }
            Self::NewObjective(_) | Self::ToggleObjective(..) | Self::Objective(..) => &["objectives"],
            Self::ToggleExit(..) => &["exits"],
            Self::Resize { .. } => &["map", "wings", "edges"],
            _ => &[],
        }
    }

    /// `merged` and `scenario` are the board as it is.
    pub(super) fn apply(&self, file: &mut DocumentMut, merged: &Node, scenario: &Scenario) -> Option<()> {
        let sides = &scenario.rules.sides;
        match *self {
            Self::Paint(hex, terrain) => ground::paint(file, merged, scenario, hex, terrain)?,
            Self::Wall(hex, ref sides, feature) => {
                for &side in sides {
                    ground::wall(file, scenario, (hex, side), feature);
                }
            }
            Self::Resize { columns, rows } => ground::resize(file, scenario, columns, rows)?,
            Self::Place { hex, kind, strength, command, round } => {
                forces::make_room(file, scenario, (hex, round), kind, command);
                forces::place(file, scenario, (hex, round), (kind, strength), command)?
            }
            Self::Lift(hex, round) => forces::lift(file, round, &|_, at| at == hex),
            Self::NewWing(side) => forces::new_wing(file, scenario, side),
            Self::Hand(wing, cards) => set(entry(file, "wings", wing.index())?, "hand", i64::from(cards)),
            Self::WingName(wing, ref name) => set(entry(file, "wings", wing.index())?, "name", name),
            Self::NewObjective(hex) => new_objective(file, scenario, hex),
            Self::ToggleObjective(place, hex) => {
                retain_tables(file, "objectives", |other, own| other != place || toggle(own, hex))
            }
            Self::Objective(place, ref term) => term.apply(entry(file, "objectives", place)?, scenario),
            Self::ToggleExit(side, hex) => toggle_exit(file, sides.id(side), hex),
            Self::Name(ref name) => set(file.as_table_mut(), "name", name),
            Self::Briefing(ref text) => set(file.as_table_mut(), "briefing", text),
            Self::DefeatedAt(side, flags) => set(
                table(section(file, "sides")?, sides.id(side))?,
                "defeated_at",
                or_off(flags.map(i64::from)),
            ),
            Self::Baseline(first) => {
                for (side, baseline) in sides.ids().zip([first, first.opposite()]) {
                    set(table(section(file, "sides")?, side)?, "baseline", baseline.name());
                }
            }
            Self::LastRound(Some(round)) => set(section(file, "limit")?, "rounds", i64::from(round)),
            Self::LastRound(None) if get(file.as_table_mut(), "extends").is_some() => {
                set(file.as_table_mut(), "limit", false)
            }
            Self::LastRound(None) => drop(document::remove(file.as_table_mut(), "limit")),
            Self::WinnerOnTime(side) => {
                set(section(file, "limit")?, "winner", or_off(side.map(|side| sides.id(side))))
            }
        }
        Some(())
    }
}

impl Term {
    /// What is so by default is not written.
    fn apply(&self, objective: &mut dyn TableLike, scenario: &Scenario) {
        let (key, value): (_, Option<Value>) = match *self {
            Self::Name(ref name) => ("name", Some(name.into())),
            Self::Side(side) => ("side", side.map(|side| scenario.rules.sides.id(side).into())),
            Self::Flags(flags) => ("flags", Some(i64::from(flags).into())),
            Self::Needs(hexes) => ("needs", (hexes != 1).then(|| i64::from(hexes).into())),
            Self::Kept(is_on) => ("kept", is_on.then(|| true.into())),
            Self::Wins(is_on) => ("wins", is_on.then(|| true.into())),
        };
        match value {
            Some(value) => set(objective, key, value),
            None => drop(document::remove(objective, key)),
        }
    }
}

/// `false` stands for nothing, and is not inherited over.
fn or_off(value: Option<impl Into<Value>>) -> Value {
    value.map_or(false.into(), Into::into)
}

fn entry<'a>(file: &'a mut DocumentMut, list: &str, place: usize) -> Option<&'a mut dyn TableLike> {
    tables(file.as_table_mut(), list).into_iter().nth(place)
}

/// Of a hex's name, or of a table that has one.
pub(super) fn hex_of(value: &Value) -> Option<Hex> {
    let name = value.as_inline_table().map_or(value.as_str(), |table| document::read(table, "hex")?.as_str());
    name?.parse().ok()
}

fn has(entry: &dyn TableLike, hex: Hex) -> bool {
    document::values(entry, "hexes").iter().any(|value| hex_of(value) == Some(hex))
}

/// Returns whether it has any hex left.
fn toggle(entry: &mut dyn TableLike, hex: Hex) -> bool {
    if has(entry, hex) {
        return !strike(entry, "hexes", |value| hex_of(value) == Some(hex));
    }
    if let Some(hexes) = document::list(entry, "hexes") {
        hexes.push(hex.to_string());
    }
    true
}

fn with_hex(key: &str, value: &str, hex: Hex) -> InlineTable {
    [(key, Value::from(value)), ("hexes", Value::from_iter([hex.to_string()]))].into_iter().collect()
}

fn new_objective(file: &mut DocumentMut, scenario: &Scenario, hex: Hex) {
    let objectives = &scenario.board.objectives;
    let name = (1..=objectives.len() + 1)
        .map(|number| format!("Objective {number}"))
        .find(|name| objectives.find(name).is_none());
    push_table(file, "objectives", with_hex("name", &name.unwrap_or_default(), hex));
}

fn toggle_exit(file: &mut DocumentMut, side: &str, hex: Hex) {
    let exits = tables(file.as_table_mut(), "exits");
    let own = || exits.iter().enumerate().filter(|(_, exit)| says(&***exit, "side", side));
    match own().find(|(_, exit)| has(&***exit, hex)).or(own().next()).map(|(place, _)| place) {
        Some(place) => retain_tables(file, "exits", |other, exit| other != place || toggle(exit, hex)),
        None => push_table(file, "exits", with_hex("side", side, hex)),
    }
}
