use std::fs;

use super::{Moment, Save};
use crate::table::{Autosave, SaveError, Table};
use crate::tests::fixture::{self, IDLE_TURN, TO_MOVES};

/// A game that cannot be saved, since a file stands where its folder should be.
fn obstructed(save: &Save) -> Table {
    fs::write(save.path.parent().unwrap(), "in the way").unwrap();
    save.begin(fixture::setup())
}

fn clear_the_way(save: &Save) {
    fs::remove_file(save.path.parent().unwrap()).unwrap();
}

#[test]
fn each_action_is_in_the_file_as_soon_as_it_is_taken() {
    let save = Save::new();
    let mut table = save.begin(fixture::setup());
    for line in TO_MOVES.split("; ").chain(["undo"]) {
        table.run(line);
        assert!(save.text().lines().last().unwrap().starts_with(&format!("{{\"action\":\"{line}\"")));
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_is_deleted_during_play_is_written_again_whole() {
    let save = Save::new();
    let mut table = save.begin(fixture::setup());
    let before = save.text();
    fs::remove_file(&save.path).unwrap();
    table.run("play attack-centre");
    assert!(save.text().strip_prefix(&before).unwrap().starts_with("{\"action\":\"play attack-centre\""));
}

#[test]
fn a_new_game_never_overwrites_a_save() {
    let (save, _) = Save::of(TO_MOVES);
    let before = save.text();
    let message = Autosave::create(&save.path).unwrap_err().to_string();
    assert!(
        message.contains("game.jsonl already exists, and a new game never overwrites a save"),
        "{message}"
    );
    assert_eq!(save.text(), before);
}

#[test]
fn a_new_game_does_not_take_a_file_that_another_has_claimed_and_not_yet_written() {
    let save = Save::new();
    let _first = Autosave::create(&save.path).unwrap();
    assert!(matches!(Autosave::create(&save.path), Err(SaveError::Exists(_))));
}

#[test]
fn a_failing_save_is_reported_and_catches_up_with_the_next_action() {
    let save = Save::new();
    let mut table = obstructed(&save);
    assert!(table.save_trouble().is_some());
    table.run(IDLE_TURN).sync();
    assert_eq!(table.actor(), "chest");
    assert!(table.save_trouble().is_some());

    clear_the_way(&save);
    assert!(table.run("play probe-centre").save_trouble().is_none());
    drop(table);
    assert_eq!(save.text(), Save::of(&format!("{IDLE_TURN}; play probe-centre")).0.text());
}

#[test]
fn a_failing_save_catches_up_on_the_way_out_with_no_further_action() {
    let save = Save::new();
    let mut table = obstructed(&save);
    let moment = Moment::of(table.run(TO_MOVES));
    clear_the_way(&save);
    table.sync();
    assert!(table.save_trouble().is_none());
    drop(table);
    moment.assert_is(&save.resume());
}

#[test]
fn catching_up_never_overwrites_a_save_that_has_appeared_meanwhile() {
    let save = Save::new();
    let mut table = obstructed(&save);
    clear_the_way(&save);
    save.write("another game\n");
    table.run(TO_MOVES).sync();
    assert!(table.save_trouble().is_some());
    assert_eq!(save.text(), "another game\n");
}
