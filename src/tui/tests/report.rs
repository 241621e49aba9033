//! The end screen.

use super::{LARGE, SMALL, Sitting};
use crate::players::Level;
use crate::table::{Autosave, Holder, Table};
use crate::tests::fixture::{self, TO_MOVES, person};
use crate::tui::{Input, Key, Motion, Request};

/// The British roll two dice that should give one hit, and get two.
fn ended(size: (u16, u16)) -> Sitting {
    let mut sitting = Sitting::new(fixture::setup().seating("garrison column", &person("Ann")), size);
    sitting.run(TO_MOVES).run("done; dice sabres sabres; battle E7 E4; resign zulu").settle();
    sitting
}

#[test]
fn it_has_the_result_a_chart_the_luck_of_the_dice_and_the_seed() {
    for size in [SMALL, LARGE] {
        let mut sitting = ended(size);
        sitting
            .assert_shows("BRITISH VICTORY in round 1")
            .assert_shows("Well fought, Ann.")
            .assert_shows("Seed 1");
        sitting.assert_shows("1 impi, from 2 hits").assert_shows("British chance, turn by turn");
        if size == LARGE {
            sitting.assert_shows("   2 ████").assert_shows("▼");
        }
        sitting
            .assert_shows("2 in 2 dice,")
            .assert_shows("1.0")
            .assert_shows("lucky")
            .assert_lacks("Zulu hits");
    }
}

#[test]
fn where_it_covers_the_board_a_key_puts_it_aside() {
    ended(SMALL)
        .assert_lacks("INF")
        .keys("b")
        .assert_lacks("Seed 1")
        .assert_shows("b report")
        .keys("b")
        .assert_shows("Seed 1");
    ended(LARGE).assert_lacks("b board");
}

#[test]
fn it_offers_a_rematch() {
    let request = ended(SMALL).assert_shows("r rematch").send(Input::Key(Key::Char('r')));
    assert!(matches!(request, Some(Request::Propose(Motion::Rematch))));
}

#[test]
fn a_key_opens_the_replay_at_a_turn_that_mattered() {
    let folder = tempfile::tempdir().unwrap();
    let save = Autosave::create(&folder.path().join("game.jsonl")).unwrap();
    let mut table = Table::new(
        fixture::setup().seating("garrison column chest horn", &Holder::Computer(Level::Regular)),
        1,
        Some(save),
    );
    while table.let_computer_act() {}
    let turn = table.review().unwrap().turning_points[1].turn;
    let mut sitting = Sitting::at(table, SMALL);
    sitting.settle().assert_shows("chance, turn by turn").assert_shows("Seed 1");
    assert!(
        matches!(sitting.send(Input::Key(Key::Char('2'))), Some(Request::Replay(_, Some(at))) if at == turn)
    );
}
