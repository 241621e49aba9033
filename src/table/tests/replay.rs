//! Replays, taking over from one, and changing sides.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::players::Level;
use crate::table::{Autosave, Holder, Replay, Seats, Table};
use crate::tests::fixture::{self, COMPUTER, TO_MOVES, person};

fn saved(lines: &str) -> (TempDir, PathBuf, Table) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut table = Table::new(fixture::setup(), 1, Some(Autosave::create(&path).unwrap()));
    table.run(lines);
    (folder, path, table)
}

fn tables(path: &Path) -> Vec<Table> {
    let replay = Replay::open(path).unwrap();
    replay.stops().iter().map(|&stop| replay.table_at(stop).unwrap()).collect()
}

const SHOT: &str = "done; dice sabres cavalry; battle E7 E4";

#[test]
fn a_game_that_is_still_open_can_be_replayed_and_is_not_changed() {
    let (_folder, path, table) = saved(TO_MOVES);
    let before = fs::read(&path).unwrap();
    let tables = tables(&path);
    assert_eq!(tables.iter().map(Table::log_len).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    assert!(tables[4].game().state() == table.game().state());
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn what_was_undone_is_left_out() {
    let (_folder, path, table) = saved("swap rally bombard; undo; play attack-centre; undo");
    assert_eq!(tables(&path).len(), 1);
    drop(table);
    let (_folder, path, table) =
        saved(&format!("{TO_MOVES}; move E7 E6; dice flag; undo; done; undo; move E7 D6"));
    let tables = tables(&path);
    assert!(tables.iter().all(|table| table.strength_at("E6") == 0));
    assert!(tables.last().unwrap().game().state() == table.game().state());
}

#[test]
fn where_the_rules_disagree_the_record_is_shown_and_the_next_turn_is_whole() {
    let (_folder, path, mut table) = saved(&format!("{TO_MOVES}; {SHOT}; done"));
    table.run("play probe-centre");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("\"action\":\"order G7\"", "\"action\":\"order A1\"")).unwrap();

    let tables = tables(&path);
    let adrift: Vec<usize> = tables.iter().map(|table| table.unreplayed_events().len()).collect();
    assert_eq!(adrift, [0, 0, 0, 1, 2, 4, 0, 0]);
    let last = tables.last().unwrap();
    assert!(last.game().state() == table.game().state() && last.logs() == table.logs());
}

#[test]
fn taking_over_makes_a_whole_save_of_its_own_with_the_new_seats() {
    let (folder, path, _table) =
        saved(&format!("{TO_MOVES}; {SHOT}; done; play probe-centre; order G4; order H4"));
    let (before, replay) = (fs::read(&path).unwrap(), Replay::open(&path).unwrap());
    let seats = fixture::setup().seating("garrison column", &COMPUTER).seats;
    let (stop, branch) = (replay.stops()[replay.stops().len() - 2], folder.path().join("branch.jsonl"));
    let mut table = replay.take_over(stop, seats.clone(), Autosave::create(&branch).unwrap()).unwrap();
    assert!(table.game().state() == replay.table_at(stop).unwrap().game().state());

    let (game, log) = (table.run("undo; order E4").game().clone(), table.logs());
    drop(table);
    let (resumed, notice) = Table::resume(&branch).unwrap();
    assert!(resumed.game().state() == game.state() && resumed.logs() == log && notice.is_none());
    assert_eq!((resumed.seats(), tables(&branch)[0].log_len()), (&seats, 1));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn an_undo_is_still_good_after_its_wing_has_gone_to_the_computer() {
    let (_folder, path, mut table) = saved(&format!("{TO_MOVES}; move E7 E6; undo; move E7 D6"));
    table.reseat(fixture::setup().seating("garrison", &COMPUTER).seats);
    drop(table);
    let (resumed, notice) = Table::resume(&path).unwrap();
    assert_eq!((resumed.strength_at("D6"), notice, resumed.computer_is_to_act()), (6, None, true));
}

fn holders(seats: &Seats) -> Vec<Holder> {
    seats.wings.iter().map(|(_, seat)| seat.holder.clone()).collect()
}

#[test]
fn in_a_rematch_each_player_has_the_wing_across_from_their_own() {
    let setup = fixture::setup()
        .seating("garrison", &person("Ann"))
        .seating("column", &COMPUTER)
        .seating("chest horn", &person("Cal"));
    assert_eq!(
        holders(&setup.seats.with_sides_changed(&setup.scenario)),
        [person("Cal"), person("Ann"), person("Cal"), COMPUTER]
    );
}

#[test]
fn a_solo_procedure_gives_way_to_regular_in_a_rematch_and_comes_back_in_the_next() {
    let mut setup = fixture::built_in("rorkes-drift");
    setup.seats = Seats::usual(&setup.scenario);
    let changed = Table::new(setup.clone(), 1, None).rematch();
    assert!(holders(&changed.seats).contains(&Holder::Computer(Level::Regular)));
    assert!(!holders(&changed.seats).contains(&Holder::Computer(Level::Solo)));
    assert_eq!(Table::new(changed, 1, None).rematch().seats, setup.seats);
}
