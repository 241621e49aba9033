//! Reading the picture of a board.

use indexmap::IndexMap;

use super::node::Node;
use super::problem::Place;
use super::reader::Reader;
use crate::engine::TerrainId;
use crate::hex::{Grid, HexMap};

pub const OPEN: &str = ".";

pub type Legend = IndexMap<String, TerrainId>;

pub fn read(text: &str, legend: &Legend, node: &Node, reader: &Reader) -> Option<(Grid, HexMap<TerrainId>)> {
    let rows: Vec<Vec<&str>> = lines(text).map(|line| line.split_whitespace().collect()).collect();
    let length = |row: usize| rows.get(row).map_or(0, Vec::len);
    if rows.len() < 2 || length(0) < 3 || rows.len() > Grid::MOST_ROWS || length(0) > Grid::MOST_COLUMNS {
        let (columns, rows) = (Grid::MOST_COLUMNS, Grid::MOST_ROWS);
        let problem =
            node.problem(format!("a map has from 3 to {columns} columns, and from 2 to {rows} rows"));
        reader.report(problem.advising("write one symbol for each hex, with spaces between"));
        return None;
    }

    // The commonest length of the odd rows and of the even is taken as meant.
    let usual = |parity: usize| {
        let alike = || (parity..rows.len()).step_by(2).map(length);
        alike().rev().max_by_key(|&one| alike().filter(|&other| other == one).count()).unwrap_or(0)
    };
    let (long, short) = (usual(0), usual(1).clamp(usual(0).saturating_sub(1), usual(0)));
    let ragged: Vec<usize> = (0..rows.len()).filter(|&row| length(row) != [long, short][row % 2]).collect();
    // One row too few or too many puts all that follow out of step.
    let first_two = [length(0), length(1)];
    let slip = (0..rows.len()).find(|&row| length(row) != first_two[row % 2]);
    if let Some(row) = slip.filter(|&row| {
        row + 1 < rows.len() && (row..rows.len()).all(|row| length(row) == first_two[1 - row % 2])
    }) {
        let problem = place_of(node, row, None)
            .problem(format!("from row {} on, the long and short rows have changed places", row + 1));
        reader.report(problem.advising("a row is missing here, or is here twice"));
        return None;
    }
    for &row in &ragged {
        let message =
            format!("row {} has {} hexes, but should have {}", row + 1, length(row), [long, short][row % 2]);
        reader.report(place_of(node, row, None).problem(message).advising(
            "write one symbol for each hex, with spaces between; even rows may all be one shorter",
        ));
    }

    let grid = Grid::new(long, short, rows.len()).filter(|_| ragged.is_empty())?;
    let mut ground = HexMap::filled(grid, TerrainId::default());
    for hex in grid.hexes() {
        let (row, column) = (hex.row() as usize, hex.column() as usize);
        let symbol = rows[row][column];
        match legend.get(symbol) {
            Some(&terrain) => ground[hex] = terrain,
            None if symbol == OPEN => {}
            None => {
                let problem = place_of(node, row, Some(column))
                    .problem(format!("`{symbol}`, at {hex}, is not in the legend"));
                reader.report(
                    problem.advising(format!("under [legend], add a line such as \"{symbol}\" = \"woods\"")),
                );
            }
        }
    }
    Some((grid, ground))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Where a row, or one symbol of it, stands in the file.
fn place_of(node: &Node, row: usize, column: Option<usize>) -> Place {
    let whole = node.place.text();
    let line = lines(whole.trim_matches(['"', '\''])).nth(row);
    let part = line.and_then(|line| column.map_or(Some(line), |column| line.split_whitespace().nth(column)));
    let span = part.map_or(node.place.span.clone(), |part| {
        let start = node.place.span.start + (part.as_ptr().addr() - whole.as_ptr().addr());
        start..start + part.len()
    });
    Place { span, ..node.place.clone() }
}
