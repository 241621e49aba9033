//! Saves that a release wrote. They are never written again: a later format must go on opening them.

use std::fs;
use std::path::Path;

use crate::players::Level;
use crate::table::{Holder, Replay, Table};

/// Each with its round, the wing that is to act, and the strength on the board.
const VERSION_1: [(&str, u32, &str, u32); 5] = [
    ("mission", 4, "column", 91),
    ("fugitives-drift", 4, "fugitives", 11),
    ("myers-drift", 5, "convoy", 47),
    ("rorkes-drift", 3, "bromhead", 749),
    ("combat-zones", 3, "british-left", 486),
];

#[test]
fn a_save_of_each_game_in_format_1_resumes_whole_and_is_played_to_its_end() {
    for (board, round, wing, strength) in VERSION_1 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.jsonl");
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/v1/{board}.jsonl")),
            &path,
        )
        .unwrap();
        let (mut table, notice) = Table::resume(&path).unwrap();
        let on_board =
            table.view(None).forces().iter().map(|(_, piece)| u32::from(piece.strength)).sum::<u32>();
        assert_eq!(
            (notice, table.view(None).round(), table.actor(), on_board),
            (None, round, wing, strength),
            "{board}"
        );

        let mut seats = table.seats().clone();
        table
            .scenario()
            .board
            .wings
            .indices()
            .for_each(|wing| seats.wings[wing].holder = Holder::Computer(Level::Regular));
        table.reseat(seats);
        while table.let_computer_act() {}
        assert!(table.view(None).outcome().is_some(), "{board}");

        let replay = Replay::open(&path).unwrap();
        assert_eq!(replay.table_at(replay.stops()[0]).unwrap().view(None).round(), 1);
        assert!(replay.table_at(*replay.stops().last().unwrap()).unwrap().logs() == table.logs(), "{board}");
    }
}

#[test]
fn a_match_and_a_campaign_in_format_2_go_on_from_where_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str| {
        let path = folder.path().join(name);
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2").join(name), &path).unwrap();
        let (table, notice) = Table::resume(&path).unwrap();
        assert_eq!(notice, None);
        table
    };
    let mut second = open("match.jsonl");
    assert_eq!(second.series().unwrap().title(), "Match, game 2");
    assert_eq!(second.run("resign zulu").match_result().unwrap(), "The match goes to Ben, 14 to 0.");

    let series = open("campaign.jsonl").run("resign british").go_back_to_war().unwrap();
    let war = series.war().unwrap();
    assert_eq!((war.score("zulu"), war.score("british"), war.past().len()), (5, 0, 2));
    assert_eq!(series.battle(war.clone()).unwrap().unwrap().scenario.board.name, "Ulundi");
}
