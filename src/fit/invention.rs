//! Inventing a board of command cards: some ground, two armies that are about even, and perhaps something to fight for.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use serde::Deserialize;

use crate::engine::Dice;
use crate::hex::Hex;

const COLUMNS: usize = 13;
const ROWS: usize = 9;

/// What the boards are made from.
#[derive(Deserialize)]
pub struct Parts {
    pub boards: usize,
    rules: String,
    deck: String,
    ground: Vec<String>,
    impassable: String,
    works: Vec<String>,
    attackers: Army,
    defenders: Army,
}

#[derive(Deserialize)]
struct Army {
    side: String,
    units: Vec<String>,
    gun: Option<String>,
    /// By the kind of unit that he goes with.
    #[serde(default)]
    leaders: BTreeMap<String, String>,
}

/// A column and a row.
type Place = (usize, usize);

/// Each hex's place in the list of ground. With none it is open.
pub type Map = Vec<Vec<Option<usize>>>;

fn between(dice: &mut Dice, least: usize, most: usize) -> usize {
    least + dice.below(most - least + 1)
}

fn name((column, row): Place) -> String {
    format!("'{}'", Hex::at(column as i16, row as i16))
}

fn list(hexes: impl Iterator<Item = Place>) -> String {
    format!("[{}]", hexes.map(name).collect::<Vec<_>>().join(", "))
}

/// A board file's `map` and `legend`.
pub fn map_text<'a>(map: &Map, ground: impl Iterator<Item = &'a str>) -> String {
    let letter = |place: usize| char::from(b'a' + place as u8);
    let row = |row: &Vec<Option<usize>>| row.iter().flat_map(|hex| [hex.map_or('.', letter), ' ']).collect();
    let rows: Vec<String> = map.iter().map(row).collect();
    let mut text = format!("map = '''\n{}\n'''\n", rows.join("\n"));
    for (place, terrain) in ground.enumerate() {
        let _ = writeln!(text, "legend.{} = '{terrain}'", letter(place));
    }
    text
}

impl Parts {
    /// The text of its file.
    pub fn invent(&self, dice: &mut Dice) -> String {
        let density = between(dice, 4, 30);
        let mut ground = |_| (dice.below(100) < density).then(|| dice.below(self.ground.len()));
        let map: Map = (0..ROWS).map(|row| (0..COLUMNS - row % 2).map(&mut ground).collect()).collect();
        let mut text = format!("name = 'Invented'\nrules = '{}'\ndeck = '{}'\n", self.rules, self.deck);
        text += &map_text(&map, self.ground.iter().map(String::as_str));

        let (fewer, wings) = (between(dice, 4, 11), between(dice, 1, 3).min(2));
        let more = fewer * between(dice, 15, 22) / 10;
        for (army, baseline, units, (least, most)) in
            [(&self.defenders, "south", fewer, (45, 75)), (&self.attackers, "north", more, (35, 55))]
        {
            let flags = (units * between(dice, least, most) / 100).max(2);
            let _ =
                writeln!(text, "sides.{} = {{ baseline = '{baseline}', defeated_at = {flags} }}", army.side);
        }

        let (front, depth) = (between(dice, 4, 6), between(dice, 2, 3));
        let mut places = [(0..depth, more), (front..ROWS, fewer)].map(|(rows, units)| {
            let mut hexes = self.open(dice, &map, rows);
            hexes.truncate(units);
            hexes.sort_unstable();
            hexes
        });
        for &hex in places[1].iter().take(dice.below(3) * between(dice, 0, 2)) {
            let kind = &self.works[dice.below(self.works.len())];
            let _ = writeln!(
                text,
                "[[edges]]\nkind = '{kind}'\nhex = {}\nsides = ['w', 'nw', 'ne', 'e']",
                name(hex)
            );
        }
        text += &self.goals(dice, &map);

        let first = dice.below(2);
        if dice.below(2) == 0 {
            places[1].reverse();
        }
        for wing in 0..wings {
            for side in [first, 1 - first] {
                let hexes =
                    places[side].chunks(places[side].len().div_ceil(wings)).nth(wing).unwrap_or_default();
                text += &[&self.attackers, &self.defenders][side].wing(dice, (wing, wings), hexes);
            }
        }
        text
    }

    /// The hexes of some rows that a unit can stand in, shuffled.
    fn open(&self, dice: &mut Dice, map: &Map, rows: Range<usize>) -> Vec<Place> {
        let mut hexes: Vec<Place> = rows
            .flat_map(|row| (0..map[row].len()).map(move |column| (column, row)))
            .filter(|&(column, row)| {
                map[row][column].is_none_or(|ground| self.ground[ground] != self.impassable)
            })
            .collect();
        dice.shuffle(&mut hexes);
        hexes
    }

    fn goals(&self, dice: &mut Dice, map: &Map) -> String {
        let (mut text, attackers, defenders) = (String::new(), &self.attackers.side, &self.defenders.side);
        for (number, hex) in
            self.open(dice, map, 3..8).into_iter().take(dice.below(4).saturating_sub(1)).enumerate()
        {
            let terms = match dice.below(5) {
                0 => "flags = 1".into(),
                1 => "flags = 2".into(),
                2 => format!("side = '{attackers}'\nflags = 2"),
                3 => format!("side = '{attackers}'\nwins = true"),
                _ => "flags = 1\nkept = true".into(),
            };
            let _ = writeln!(text, "[[objectives]]\nname = 'Goal {number}'\nhexes = {}\n{terms}", name(hex));
        }
        if dice.below(8) == 0 {
            let (side, row) = [(defenders, 0), (attackers, ROWS - 1)][dice.below(2)];
            let hexes = list(self.open(dice, map, row..row + 1).into_iter().take(2));
            let _ = writeln!(text, "[[exits]]\nside = '{side}'\nhexes = {hexes}");
        }
        if dice.below(4) == 0 {
            let _ = writeln!(text, "[limit]\nrounds = {}", between(dice, 6, 14));
            if let Some(winner) = [None, Some(attackers), Some(defenders)][dice.below(3)] {
                let _ = writeln!(text, "winner = '{winner}'");
            }
        }
        text
    }
}

impl Army {
    fn wing(&self, dice: &mut Dice, (wing, wings): (usize, usize), hexes: &[Place]) -> String {
        let mut units: Vec<(&String, Place)> =
            hexes.iter().map(|&hex| (&self.units[dice.below(self.units.len())], hex)).collect();
        if let [first, .., last] = &mut units[..]
            && let Some(leader) = self.leaders.get(first.0).map(|leader| (leader, first.1))
        {
            last.0 = self.gun.as_ref().filter(|_| wing == 0 && dice.below(2) == 0).unwrap_or(last.0);
            units.extend((dice.below(4) > 0).then_some(leader));
        }
        units.sort_unstable();
        let (side, hand) =
            (&self.side, between(dice, 3, if wings == 1 { 5 } else { 3 + usize::from(wing == 0) }));
        let mut text = format!("[[wings]]\nid = '{side}-{wing}'\nside = '{side}'\nhand = {hand}\n");
        for alike in units.chunk_by(|one, other| one.0 == other.0) {
            let _ = writeln!(text, "units.{} = {}", alike[0].0, list(alike.iter().map(|unit| unit.1)));
        }
        text
    }
}
