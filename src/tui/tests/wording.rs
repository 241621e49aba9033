//! What the screen says is whole, true, and from the player's side.

use super::{LARGE, SMALL, Sitting, find};
use crate::players::Level;
use crate::table::{Holder, Table};
use crate::tests::fixture::{self, BOARD, COMPUTER, IDLE_TURN, TO_MOVES};
use crate::tui::Key;

#[test]
fn a_long_enemy_turn_is_told_in_any_window() {
    let setup = fixture::built_in("mission").seating("chest horn", &Holder::Computer(Level::Regular));
    let mut sitting = Sitting::at(Table::new(setup, 3, None), (120, 35));
    let lines = "play assault-right; move B3 A4; move C3 C4; move D3 D4; move B2 B3; move C2 C3";
    sitting.run(lines).settle().assert_shows("Since your turn");
    for height in [24, 26, 30, 35] {
        sitting.frame = super::blank((120, height));
        sitting.draw().assert_shows("Chest played Assault Right");
    }
}

#[test]
fn the_ruler_names_the_players_own_left_and_right_during_the_computers_turn() {
    let mut sitting = Sitting::new(fixture::setup().seating("chest horn", &COMPUTER), LARGE);
    sitting
        .run(IDLE_TURN)
        .assert_shows("Round 1 · Computer")
        .assert_shows("British left")
        .assert_lacks("Zulu right");
}

#[test]
fn each_end_of_a_retreat_that_cannot_be_paid_in_full_shows_its_cost() {
    let board = BOARD.replace("\"E4\"", "\"E2\"").replace("\"E7\"", "\"E4\"");
    let mut sitting = Sitting::new(fixture::setup_of(&board), LARGE);
    sitting.run("play attack-centre; order E4; done; done; dice flag flag cavalry; battle E4 E2").settle();
    sitting.assert_shows("To E1, open ground: lose 1").assert_shows("To F1, open ground: lose 1");
}

#[test]
fn a_question_whose_answers_all_come_to_the_same_is_not_asked() {
    let board = BOARD.replace("\"E4\"", "\"E1\"").replace("\"E7\"", "\"E4\"");
    let mut sitting = Sitting::new(fixture::setup_of(&board), SMALL);
    sitting.run("play attack-centre; order E4; done; done; dice infantry cavalry; battle E4 E1").settle();
    assert_eq!(
        sitting.assert_lacks("into retreats").assert_shows("Pass the keyboard").table.strength_at("E1"),
        1
    );
}

#[test]
fn a_click_on_a_hex_chooses_its_section() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(IDLE_TURN).press(Key::Enter).run("play forced-march").assert_shows("Choose a section.");
    sitting.click_hex("D2").assert_shows("between two sections");
    assert!(sitting.click_hex("G2").table.lines().contains(&"move G4 G5".into()));
}

#[test]
fn a_card_says_how_many_it_can_order_and_not_how_many_it_could_choose_among() {
    let mut sitting = Sitting::begun(LARGE);
    sitting.assert_shows("Can order 3;").run(IDLE_TURN).press(Key::Enter).assert_shows("Can order 2");

    let (setup, card) = (fixture::built_in("isandlwana"), "fire-and-hold-position");
    let table = Table::new(setup, 2, None);
    let reach = table.actor_view().reach_of(table.scenario().deck.cards.find(card).unwrap());
    assert!((1..reach.hexes.len()).contains(&reach.orders), "{reach:?}");
}

#[test]
fn the_tutorial_shows_the_allys_whole_hand_at_the_smallest_size() {
    let mut sitting =
        Sitting::new(crate::table::Setup::new(fixture::built_in("tutorial").files).unwrap(), SMALL);
    let (text, holds) = (sitting.settle().text(), find(&sitting.frame, "Horn holds"));
    let panel: Vec<String> =
        text.lines().skip(holds.y.into()).map(|line| line.chars().skip(holds.x.into()).collect()).collect();
    assert!(panel.join(" ").contains("Probe Left, Attack Left, Skirmish Centre"), "{text}");
}

#[test]
fn the_help_lists_each_key_once() {
    let text = Sitting::begun(LARGE).keys("?").text();
    assert_eq!(text.matches("│ p  ").count(), 1, "{text}");
}

#[test]
fn the_report_counts_hits_that_were_turned_and_one_unit_of_rifles() {
    let mut sitting = Sitting::new(fixture::setup_of(&BOARD.replace("\"L2\"", "\"I5\"")), SMALL);
    sitting
        .run(TO_MOVES)
        .run("done; dice sabres sabres sabres; battle I7 I5; dice infantry cavalry; battle E7 E4; convert 1");
    sitting
        .run("resign zulu")
        .settle()
        .assert_shows("1 unit of rifles, from 2 hits; 1 more turned into retreats");
    sitting.assert_shows("overkill").assert_shows("British hits: 4 in 5 dice");
}
