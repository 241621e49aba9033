use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::Save;
use crate::table::{Saves, Table};
use crate::tests::fixture::{self, IDLE_TURN, TO_MOVES};

/// The folder that a save is in.
fn around(save: &Save) -> Saves {
    Saves::new(save.path.parent().unwrap().into())
}

fn new_game(saves: &Saves, board: &str) -> PathBuf {
    Table::new(fixture::setup(), 1, Some(saves.create(board))).save_path().unwrap().into()
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_str().unwrap().into()
}

fn listed(saves: &Saves) -> Vec<String> {
    saves.latest().map(|save| name(&save.path)).collect()
}

fn summary(save: &Save) -> (String, Option<u64>, bool) {
    let summary = around(save).latest().next().unwrap();
    let game = summary.game.as_ref();
    (summary.title.clone(), game.map(|game| game.round.into()), game.is_some_and(|game| game.is_over))
}

#[test]
fn each_new_game_takes_the_first_free_number() {
    let place = Save::new();
    let names = ["drill", "drill", "other", "drill"].map(|board| name(&new_game(&around(&place), board)));
    assert_eq!(names, ["drill-1.jsonl", "drill-2.jsonl", "other-1.jsonl", "drill-3.jsonl"]);
}

#[test]
fn the_latest_comes_first_and_other_files_are_left_out() {
    let place = Save::new();
    let saves = around(&place);
    assert!(listed(&saves).is_empty());
    for hour in [2, 3, 1] {
        let file = File::options().write(true).open(new_game(&saves, "drill")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_hours(hour)).unwrap();
    }
    place.write("");
    fs::write(place.path.with_file_name("notes.txt"), "not a save").unwrap();
    assert_eq!(listed(&saves), ["drill-2.jsonl", "drill-1.jsonl", "drill-3.jsonl"]);
}

#[test]
fn a_summary_gives_the_battle_the_round_and_whether_it_is_over() {
    let round = format!("{IDLE_TURN}; play probe-centre; done; play skirmish-right; play assault-left; done");
    let (save, _) = Save::of(&round);
    assert_eq!(summary(&save), ("Drill Ground".into(), Some(2), false));
    save.resume().run("resign");
    assert_eq!(summary(&save), ("Drill Ground".into(), Some(2), true));
}

#[test]
fn a_summary_passes_over_a_torn_last_line() {
    let (save, _) = Save::of(TO_MOVES);
    save.write([save.text().as_bytes(), b"{\"checkpoint\":{\"round\":1,\"wing\":\"\xc3"].concat());
    assert_eq!(summary(&save), ("Drill Ground".into(), Some(1), false));
}

#[test]
fn a_game_that_has_gone_back_from_its_end_is_not_over() {
    let (save, _) = Save::of(&format!("{TO_MOVES}; resign"));
    save.edit("order I7", "order A1");
    Table::resume(&save.path).unwrap().0.sync();
    assert_eq!(summary(&save), ("Drill Ground".into(), Some(1), false));
}

#[test]
fn a_damaged_save_is_listed_by_its_file() {
    let save = Save::new();
    save.write("rubbish\n");
    assert_eq!(summary(&save), ("game.jsonl".into(), None, false));
    save.write("{\"title\":\"a\\u001b[2J\"}\n");
    assert_eq!(summary(&save).0, "game.jsonl");
}

#[test]
fn a_save_is_found_by_its_path_or_by_its_name_with_or_without_the_extension() {
    let (save, _) = Save::of(TO_MOVES);
    for name in [Path::new("game"), Path::new("game.jsonl"), &save.path] {
        assert_eq!(around(&save).find(name), save.path);
    }
    assert_eq!(around(&save).find(Path::new("lost")), Path::new("lost"));
}

#[test]
fn a_save_kept_elsewhere_is_listed_once_and_only_while_it_exists() {
    let (place, (elsewhere, _)) = (Save::new(), Save::of(TO_MOVES));
    let saves = around(&place);
    saves.remember(&elsewhere.path);
    saves.remember(&elsewhere.path);
    assert_eq!(listed(&saves), ["game.jsonl"]);

    saves.remember(&new_game(&saves, "drill"));
    drop(elsewhere);
    assert_eq!(listed(&saves), ["drill-1.jsonl"]);
}

#[test]
fn a_summary_has_the_players_the_score_and_whose_turn_it_is() {
    let save = Save::new();
    save.begin(
        fixture::setup()
            .seating("garrison column", &fixture::person("Ann"))
            .seating("chest horn", &fixture::COMPUTER),
    );
    let game = around(&save).latest().next().unwrap().game.unwrap();
    assert_eq!(
        [game.players, game.score, game.turn],
        ["Ann v Computer", "British 0, Zulu 0", "Ann (Garrison) to play"]
    );
}

#[test]
fn a_name_is_kept_in_the_save_which_keeps_its_date_and_its_game() {
    let (save, moment) = Save::of(fixture::TO_MOVES);
    let latest = || around(&save).latest().next().unwrap();
    let played = latest().modified;
    Saves::name(&save.path, "Tuesday\x1b[2J").unwrap();
    assert_eq!((latest().label(), latest().modified), ("Tuesday\u{fffd}[2J", played));
    moment.assert_is(&crate::table::Table::resume(&save.path).unwrap().0);
}

#[test]
fn a_deleted_save_comes_back_whole_and_never_over_another() {
    let (save, _) = Save::of(fixture::TO_MOVES);
    let (paths, before) = ([save.path.clone()], std::fs::read(&save.path).unwrap());
    let counts = || (around(&save).latest().count(), around(&save).deleted().count());
    let open = crate::table::Table::resume(&save.path).unwrap();
    assert!(Saves::delete(&paths).unwrap_err().to_string().contains("open in another game"));
    drop(open);
    Saves::delete(&paths).unwrap();
    assert_eq!(counts(), (0, 1));

    std::fs::write(&save.path, "other").unwrap();
    assert!(Saves::restore(&paths).unwrap_err().to_string().contains("is in the way"));
    std::fs::remove_file(&save.path).unwrap();
    Saves::restore(&paths).unwrap();
    assert_eq!((counts(), std::fs::read(&save.path).unwrap()), ((1, 0), before));

    Saves::delete(&paths).and_then(|()| Saves::erase(&paths)).unwrap();
    assert_eq!(counts(), (0, 0));
}

#[test]
fn there_is_no_file_until_a_person_has_acted() {
    let save = Save::new();
    let setup = fixture::setup().seating("garrison", &fixture::COMPUTER);
    let mut table = crate::table::Table::new(setup, 1, Some(around(&save).create_when_played("drill")));
    while table.let_computer_act() {}
    table.sync();
    assert!(table.save_path().is_none() && !save.path.parent().unwrap().exists());

    table.act_at_random(&mut crate::engine::Dice::new(1));
    let (path, moment) = (table.save_path().unwrap().to_owned(), super::Moment::of(&table));
    drop(table);
    moment.assert_is(&crate::table::Table::resume(&path).unwrap().0);
}
