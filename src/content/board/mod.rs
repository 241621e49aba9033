//! Reading a board, against its rule set and deck.

mod checks;
mod file;
mod goals;

use checks::Checker;
pub use checks::MOST_WINGS;
pub use file::BoardFile;
use file::{EdgeFile, WingFile, spell_out_pieces};

use super::library::Shelf;
use super::node::Node;

use super::reader::Reader;
use super::rules::Steps;
use super::serving;
use super::{map, rosters, zones};
use crate::engine::scenario::{Baseline, Board, Deck, Rules, Wing};
use crate::engine::{Id, List, WingId, Work, Works, prose};
use crate::hex::{Direction, Grid, Hex, Lines};

/// With no `deck`, which has mistakes of its own, the hands are not checked. Mistakes are left with the reader, and a board that has any
/// is fit only to be drawn.
pub fn read(
    mut root: Node,
    rules: &Rules,
    deck: Option<&Deck>,
    steps: &Steps,
    reader: &mut Reader,
) -> Option<Board> {
    let wings = root.get("wings").map_or(&[][..], Node::one_or_many).iter();
    reader.learn(
        List::Wings,
        wings.map(|wing| wing.near("id").text().unwrap_or_default().trim().to_lowercase()).collect(),
    );
    let reader = &*reader;
    spell_out_pieces(&mut root);
    rosters::name_kinds_in_full(&mut root, rules);
    serving::prune(&mut root, Shelf::Boards, rules.sort, reader);
    reader.require_name(&root);
    root.take("rules");
    root.take("deck");
    let mut file = reader.read::<BoardFile>(&root)?;
    for (index, wing) in file.wings.iter_mut().enumerate().filter(|(_, wing)| wing.deck.is_some()) {
        for card in &mut wing.starts_with {
            *card = deck.map_or(*card, |deck| deck.as_held_by(WingId::from_index(index), *card));
        }
    }
    let checker = Checker { file: &file, root: &root, rules, reader };
    let map = map::read(&file.map, &file.legend, root.near("map"), reader);
    if reader.has_guessed() {
        return None;
    }
    checker.sides();
    checker.wings();
    if let Some(deck) = deck {
        checker.hands(deck, steps);
    }
    let (grid, ground) = map?;

    let wing = |wing: &WingFile| {
        let name = wing.name.clone().unwrap_or_else(|| prose::capital(&wing.id));
        (
            wing.id.to_lowercase(),
            Wing {
                name,
                side: wing.side,
                hand: wing.hand,
                starts_with: wing.starts_with.clone(),
                grade: wing.grade,
            },
        )
    };
    let zones = zones::read(&file.zones, grid, rules, &root, reader);
    let breadth = if file.sides.values().any(|army| matches!(army.baseline, Baseline::West | Baseline::East))
    {
        grid.rows()
    } else {
        grid.columns()
    };
    let mut board = Board {
        zones: zones.hexes,
        zones_at: zones.at,
        zone_distances: zones.distances,
        name: file.name.clone(),
        briefing: file.briefing.trim().into(),
        minutes: file.minutes,
        date: file.date,
        is_featured: file.featured,
        script: file.script.clone(),
        grid,
        lines: Lines::new(grid),
        ground,
        flank: file.flank.unwrap_or(((breadth * 4 + 6) / 13) as u8),
        works: works(&file.edges, grid, rules),
        armies: rules.sides.indices().filter_map(|side| file.sides.get(&side).cloned()).collect(),
        wings: file.wings.iter().map(wing).collect(),
        brigades: file
            .wings
            .iter()
            .flat_map(|wing| &wing.brigades)
            .map(|(id, brigade)| (id.clone(), brigade.name.clone()))
            .collect(),
        pieces: Vec::new(),
        objectives: file
            .objectives
            .iter()
            .map(|objective| (goals::id_of(objective), objective.clone()))
            .collect(),
        exits: file.exits.clone(),
        arrivals: Vec::new(),
        limit: file.limit,
        places: file.places.clone(),
    };
    checker.ground(&board, breadth);
    checker.goals(&board);
    board.pieces = checker.pieces(&board);
    board.arrivals = checker.arrivals(&board);
    for leader in board
        .pieces
        .iter()
        .filter(|piece| rules.units_per_hex.is_some() && rules.units[piece.kind].is_leader())
    {
        let is_with_unit =
            board.pieces.iter().any(|unit| unit.hex == leader.hex && !rules.units[unit.kind].is_leader());
        reader.require(is_with_unit, root.near("wings"), || {
            format!("the leader at {} must start with a unit of his brigade", leader.hex)
        });
    }
    (file.sides.len() == rules.sides.len() && (1..=MOST_WINGS).contains(&file.wings.len())).then_some(board)
}

/// A later entry replaces an earlier one. One barrier parts two hexes, so it also replaces what is on its far side.
fn works(edges: &[EdgeFile], grid: Grid, rules: &Rules) -> Works {
    let mut works = Works::default();
    for edge in edges {
        let is_within =
            |hex: Hex| edge.hex == Some(hex) || edge.around.iter().any(|block| block.contains(hex));
        for hex in grid.hexes().filter(|&hex| is_within(hex)) {
            let is_named = |side: &Direction| edge.sides.is_empty() || edge.sides.contains(side);
            for side in Direction::ALL.into_iter().filter(is_named).filter(|&side| !is_within(hex.step(side)))
            {
                if edge.kind.is_some_and(|kind| rules.features[kind].barrier.is_some()) {
                    works.remove(hex.step(side), side.opposite());
                }
                match edge.kind {
                    Some(kind) => works.build(Work::new(hex, side, kind)),
                    None => works.remove(hex, side),
                }
            }
        }
    }
    works
}
