//! The boards that the evaluation is fitted on, and those that are kept back to test it.

use std::fmt::Write;
use std::sync::Arc;

use crate::content::{Library, Problems, Shelf};
use crate::engine::{Deadlock, Dice, Scenario, Sort};

/// Each with another deck, or with its own. A deck that is named is held out, and the board itself is not.
const HELD_OUT: [(&str, Option<&str>); 3] =
    [("gingindlovu", None), ("fugitives-drift-cards", None), ("mission", Some("tactics"))];
/// So that the weights for command cards learn the game, and not a few maps.
const INVENTED: usize = 1500;
const COLUMNS: usize = 13;
const ROWS: usize = 9;

pub struct Boards {
    pub shipped: Vec<(String, Arc<Scenario>)>,
    pub held_out: Vec<(String, Arc<Scenario>)>,
    invented: Vec<Arc<Scenario>>,
}

impl Boards {
    pub fn of(sort: Sort) -> Result<Self, Problems> {
        let library = Library::new(None);
        let mut boards = Self { shipped: Vec::new(), held_out: Vec::new(), invented: Vec::new() };
        for id in library.list(Shelf::Boards).into_iter().map(|listing| listing.id) {
            let scenario = library.files(&id, None)?.scenario()?;
            if scenario.rules.sort == sort
                && scenario.board.script.is_none()
                && !HELD_OUT.contains(&(&id, None))
            {
                boards.shipped.push((id, scenario));
            }
        }
        for (id, deck) in HELD_OUT {
            let scenario = library.files(id, deck)?.scenario()?;
            let name = deck.map_or(id.into(), |deck| format!("{id} with {deck}"));
            boards.held_out.extend((scenario.rules.sort == sort).then_some((name, scenario)));
        }
        Ok(boards)
    }

    /// With invented ones, where they are of command cards.
    #[must_use]
    pub fn with_invented(mut self) -> Self {
        if self.shipped.iter().any(|(_, scenario)| scenario.rules.sort == Sort::Units) {
            let (library, mut dice) = (Library::new(None), Dice::new(1));
            let all =
                std::iter::repeat_with(|| library.files_of_text(&invent(&mut dice)).ok()?.scenario().ok());
            self.invented =
                all.take(INVENTED).flatten().filter(|scenario| Deadlock::of(scenario).is_none()).collect();
        }
        self
    }

    /// As often an invented one as not.
    pub fn pick(&self, dice: &mut Dice) -> Arc<Scenario> {
        match self.invented.get(dice.below(2 * self.invented.len())) {
            Some(invented) => invented.clone(),
            None => self.shipped[dice.below(self.shipped.len())].1.clone(),
        }
    }
}

fn between(dice: &mut Dice, least: usize, most: usize) -> usize {
    least + dice.below(most - least + 1)
}

fn name((column, row): (usize, usize)) -> String {
    format!("'{}{}'", char::from(b'A' + column as u8), row + 1)
}

fn list(hexes: &[(usize, usize)]) -> String {
    format!("[{}]", hexes.iter().copied().map(name).collect::<Vec<_>>().join(", "))
}

/// A board file: some ground, two armies that are about even, and perhaps something to fight for.
pub fn invent(dice: &mut Dice) -> String {
    let density = between(dice, 4, 30);
    let mut ground = |_| if dice.below(100) < density { b"wwhhhfobr~~"[dice.below(11)].into() } else { '.' };
    let map: Vec<Vec<char>> =
        (0..ROWS).map(|row| (0..COLUMNS - row % 2).map(&mut ground).collect()).collect();
    let mut text = format!(
        "name = 'Invented'\nrules = 'battle-cry-zulu'\ndeck = 'command'\nmap = \'\'\'\n{}\n\'\'\'
legend = {{ w = 'woods', h = 'hill', f = 'field', o = 'orchard', b = 'building', r = 'rough', '~' = 'water' \
         }}\n",
        map.iter()
            .map(|row| row.iter().flat_map(|&hex| [hex, ' ']).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n")
    );
    let open = |dice: &mut Dice, rows: std::ops::Range<usize>| {
        let mut hexes: Vec<(usize, usize)> = rows
            .flat_map(|row| (0..COLUMNS - row % 2).map(move |column| (column, row)))
            .filter(|&(column, row)| map[row][column] != 'r')
            .collect();
        dice.shuffle(&mut hexes);
        hexes
    };
    let (british, wings) = (between(dice, 4, 11), between(dice, 1, 3).min(2));
    let zulus = british * between(dice, 15, 22) / 10;
    let flags = [british * between(dice, 45, 75) / 100, zulus * between(dice, 35, 55) / 100]
        .map(|flags| flags.max(2));
    let _ = writeln!(
        text,
        "sides = {{ british = {{ baseline = 'south', defeated_at = {} }}, zulu = {{ baseline = 'north', \
         defeated_at = {} }} }}",
        flags[0], flags[1]
    );
    let (front, depth) = (between(dice, 4, 6), between(dice, 2, 3));
    let mut armies =
        [(open(dice, 0..depth), zulus), (open(dice, front..ROWS), british)].map(|(mut hexes, units)| {
            hexes.truncate(units);
            hexes.sort_unstable();
            hexes
        });
    for &hex in armies[1].iter().take(dice.below(3) * between(dice, 0, 2)) {
        let _ = writeln!(
            text,
            "[[edges]]\nkind = '{}'\nhex = {}\nsides = ['w', 'nw', 'ne', 'e']",
            ["fieldworks", "fieldworks", "fence"][dice.below(3)],
            name(hex)
        );
    }
    text += &invent_goals(dice, open);
    let first = dice.below(2);
    if dice.below(2) == 0 {
        armies[1].reverse();
    }
    for wing in 0..wings {
        for side in [first, 1 - first] {
            let hexes = armies[side].chunks(armies[side].len().div_ceil(wings)).nth(wing).unwrap_or_default();
            text += &invent_wing(dice, ["zulu", "british"][side], (wing, wings), hexes);
        }
    }
    text
}

fn invent_goals(
    dice: &mut Dice,
    open: impl Fn(&mut Dice, std::ops::Range<usize>) -> Vec<(usize, usize)>,
) -> String {
    let mut text = String::new();
    for (number, hex) in open(dice, 3..8).into_iter().take(dice.below(4).saturating_sub(1)).enumerate() {
        let terms = [
            "flags = 1",
            "flags = 2",
            "side = 'zulu'\nflags = 2",
            "side = 'zulu'\nwins = true",
            "flags = 1\nkept = true",
        ][dice.below(5)];
        let _ = writeln!(text, "[[objectives]]\nname = 'Goal {number}'\nhexes = {}\n{terms}", name(hex));
    }
    if dice.below(8) == 0 {
        let (side, row) = [("british", 0), ("zulu", ROWS - 1)][dice.below(2)];
        let _ = writeln!(
            text,
            "[[exits]]\nside = '{side}'\nhexes = {}",
            list(&open(dice, row..row + 1).into_iter().take(2).collect::<Vec<_>>())
        );
    }
    if dice.below(4) == 0 {
        let _ = writeln!(
            text,
            "[limit]\nrounds = {}\n{}",
            between(dice, 6, 14),
            ["", "winner = 'zulu'", "winner = 'british'"][dice.below(3)]
        );
    }
    text
}

fn invent_wing(
    dice: &mut Dice,
    side: &str,
    (wing, wings): (usize, usize),
    hexes: &[(usize, usize)],
) -> String {
    let kinds: &[&str] = if side == "zulu" {
        &["impi", "impi", "impi", "impi", "impi", "rifles"]
    } else {
        &["infantry", "infantry", "infantry", "cavalry"]
    };
    let mut units: Vec<(&str, (usize, usize))> =
        hexes.iter().map(|&hex| (kinds[dice.below(kinds.len())], hex)).collect();
    if side == "british"
        && let [first, .., last] = &mut units[..]
    {
        let leader = (if first.0 == "cavalry" { "mounted-leader" } else { "leader" }, first.1);
        last.0 = if wing == 0 && dice.below(2) == 0 { "gatling" } else { last.0 };
        units.extend((dice.below(4) > 0).then_some(leader));
    }
    units.sort_unstable();
    let hand = between(dice, 3, if wings == 1 { 5 } else { 3 + usize::from(wing == 0) });
    let mut text = format!("[[wings]]\nid = '{side}-{wing}'\nside = '{side}'\nhand = {hand}\n");
    for alike in units.chunk_by(|one, other| one.0 == other.0) {
        let _ = writeln!(
            text,
            "units.{} = {}",
            alike[0].0,
            list(&alike.iter().map(|unit| unit.1).collect::<Vec<_>>())
        );
    }
    text
}
