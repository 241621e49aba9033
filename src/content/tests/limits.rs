//! A great deal is allowed, and more is refused by name.

use std::sync::Arc;

use super::Home;
use crate::engine::By;
use crate::hex::Grid;
use crate::players::Level;
use crate::sim::Series;

/// An open plain, with so many units of each side along its edges.
fn plain(columns: usize, rows: usize, units: usize) -> String {
    let map = format!("{}\n", ". ".repeat(columns)).repeat(rows);
    let hexes: Vec<String> = Grid::new(columns.min(64), columns.min(64), rows.min(48))
        .unwrap()
        .hexes()
        .map(|hex| hex.to_string())
        .collect();
    format!(
        "extends = 'mission'\nedges = []\nmap = \"\"\"\n{map}\"\"\"
        [[wings]]\nid = 'zulu'\nside = 'zulu'\nhand = 4\nunits.impi = {:?}
        [[wings]]\nid = 'british'\nside = 'british'\nhand = 4\nunits.infantry = {:?}",
        &hexes[..units],
        &hexes[hexes.len() - units..],
    )
}

#[test]
fn a_board_with_ten_times_the_hexes_and_pieces_of_the_mission_plays() {
    let home = Home::new();
    let (mission, large) =
        (home.load("mission", None), home.load(&home.write("large.toml", plain(64, 18, 170)), None));
    assert!(large.board.grid.hexes().count() >= 10 * mission.board.grid.hexes().count());
    assert!(large.board.pieces.len() >= 10 * mission.board.pieces.len());
    let levels = By::each(&large.board.wings, |_| Level::Greedy);
    let tally = Series { levels: &levels, games: 1, seed: 1, progress: &|| () }.play(&Arc::new(large));
    assert_eq!(tally.unfinished, 0);
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let home = Home::new();
    for link in 0..16 {
        home.write(&format!("link-{link}.toml"), format!("extends = 'link-{}'\ncards = {{}}", link + 1));
    }
    home.write("link-16.toml", "extends = 'command'");
    let cards = (0..8)
        .map(|card| format!("cards.c{card} = {{ count = 255, repeat = true }}\n"))
        .collect::<Vec<_>>()
        .concat();
    let cases = [
        (format!("extends = 'command'\n#{}", "x".repeat(1 << 20)), "the limit of 1 MiB"),
        (plain(65, 9, 9), "from 3 to 64 columns"),
        (plain(13, 49, 9), "from 2 to 48 rows"),
        (plain(64, 48, 501), "the limit on pieces is 1000"),
        (format!("extends = 'command'\n{cards}"), "the limit on a deck is 2000 cards"),
        ("extends = 'command'\ncards.rally.rally.dice = 21".into(), "from 0 to 20"),
        ("extends = 'link-0'\ncards = {}".into(), "the limit on a chain of `extends` is 16"),
    ];
    for (text, limit) in cases {
        let summary = home.problems(&home.write("mine.toml", text)).summary();
        assert!(summary.contains(limit), "{limit}: {summary}");
    }
}
