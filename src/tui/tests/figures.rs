//! The screen for games fought by figures: proposals, stacks, scrolling and zoom.

use super::{LARGE, SMALL, Sitting};
use crate::content::Files;
use crate::engine::{Event, Id};
use crate::hex::Hex;
use crate::table::{Setup, Table};
use crate::tests::fixture;
use crate::tui::Key;

fn sit_at(board: &str, seed: u64) -> Sitting {
    let mut sitting = Sitting::at(Table::new(fixture::built_in(board), seed, None), SMALL);
    sitting.screen.skip();
    sitting.draw();
    sitting
}

/// On the ground of Fugitives' Drift, with nobody still to come.
fn with_parties(soldiers: &str, warriors: &str) -> Sitting {
    let board = format!(
        "extends = 'fugitives-drift'
        wings = [{{ id = 'fugitives', side = 'british', units.soldier = [{soldiers}] }},
                 {{ id = 'pursuers', side = 'zulu', units.warrior = [{warriors}] }}]"
    );
    Sitting::new(
        Setup::new(Files::inline(&board, "tracks.fugitives-to-come.start = 0", "").unwrap()).unwrap(),
        SMALL,
    )
}

fn stack() -> Sitting {
    with_parties("{ hex = 'C5', strength = 4, key = 'nco' }, { hex = 'C5', strength = 2 }", "")
}

fn strengths_at(sitting: &Sitting, hex: &str) -> Vec<u8> {
    let forces = sitting.table.view(None).forces();
    forces.at(hex.parse().unwrap()).map(|id| forces[id].strength).collect()
}

fn is_in_view(sitting: &Sitting, hex: Hex) -> bool {
    let board = sitting.screen.geometry().unwrap();
    board.on_screen(board.body(hex).as_position()).is_some()
}

#[test]
fn accepting_the_proposals_a_turn_of_fugitives_drift_takes_at_most_six_keys() {
    for seed in 0..6 {
        let mut sitting = sit_at("fugitives-drift", seed);
        let turn = |sitting: &Sitting| (sitting.table.view(None).round(), sitting.table.view(None).turn());
        while sitting.table.game().outcome().is_none() {
            let (start, before) = (turn(&sitting), sitting.presses);
            while turn(&sitting) == start && sitting.table.game().outcome().is_none() {
                sitting.settle().assert_shows("p accept plan").keys("p");
                assert!(sitting.presses - before <= 6, "seed {seed}:\n{}", sitting.text());
            }
        }
        sitting.settle().assert_shows("VICTORY").assert_scene_is_current();
    }
}

#[test]
fn every_game_of_figures_can_be_played_to_its_end_by_the_keys_that_are_hinted() {
    for board in ["myers-drift", "fugitives-drift-cards"] {
        let mut sitting = sit_at(board, 2);
        while sitting.settle().table.game().outcome().is_none() {
            match sitting.text() {
                text if text.contains("p accept plan") => sitting.keys("p"),
                text if text.contains("show my cards") => sitting.press(Key::Enter),
                _ => sitting.assert_shows("1-").keys("1"),
            };
            assert!(sitting.presses < 2000, "{board}:\n{}", sitting.text());
        }
        sitting.assert_shows("VICTORY");
    }
}

#[test]
fn the_moves_that_are_proposed_are_the_moves_that_are_made() {
    let mut sitting = sit_at("fugitives-drift", 1);
    while sitting.settle().table.view(None).round() < 5 {
        sitting.keys("p");
    }
    let (shown, start) = (sitting.text(), sitting.table.log_len());
    sitting.keys("p");
    let events = sitting.table.log(start, None).take_while(|event| !event.blocks_undo());
    let moves: Vec<String> = events
        .filter_map(|event| {
            if let Event::Move(journey) = event {
                Some(format!("{} → {}", journey.from, journey.to))
            } else {
                None
            }
        })
        .collect();
    assert!(moves.len() >= 3, "{moves:?}");
    assert_eq!(shown.matches(" → ").count() - shown.matches("river → ").count(), moves.len(), "{shown}");
    assert!(moves.iter().all(|line| shown.contains(line)), "{moves:?}\n{shown}");
}

#[test]
fn a_stack_shows_its_total_and_the_panel_lists_its_parties() {
    let mut sitting = stack();
    sitting.assert_shows("4+2").click_hex("C5");
    sitting.assert_shows("4 soldiers, led by").assert_shows("2 soldiers");
    sitting.assert_shows("NCO, at C5").click_hex("C5").assert_shows("2 soldiers, at C5");
}

#[test]
fn part_of_a_party_is_moved_by_hand_and_the_plan_is_made_again_for_the_rest() {
    let mut sitting = stack();
    sitting.click_hex("C5").click_on("Move some of them").click_on("The NCO and 2").click_hex("D6").settle();
    assert_eq!((strengths_at(&sitting, "D6"), strengths_at(&sitting, "C5")), (vec![3], vec![1, 2]));
    assert_eq!(sitting.text().matches("C5 → ").count(), 2);
    sitting.keys("p");
    assert_eq!(strengths_at(&sitting, "C5"), [0_u8; 0]);
}

#[test]
fn escape_backs_out_of_dividing_a_party() {
    let mut sitting = stack();
    sitting.click_hex("C5").click_on("Move some of them").click_on("2 figures").assert_shows("up to 2 hexes");
    sitting.press(Key::Escape).press(Key::Escape).assert_shows("Move your parties.");
    assert_eq!(strengths_at(&sitting, "C5"), [4, 2]);
}

#[test]
fn a_large_board_scrolls_after_the_cursor() {
    let mut sitting = stack();
    let (west, east) = ("A5".parse().unwrap(), "S5".parse().unwrap());
    assert!(is_in_view(&sitting, west) && !is_in_view(&sitting, east));
    sitting.keys(&"l".repeat(20)).assert_shows("S5, river");
    assert!(is_in_view(&sitting, east) && !is_in_view(&sitting, west));
    sitting.click_hex("N3").assert_shows("N3, boulders");
}

#[test]
fn whoever_must_move_is_brought_into_view() {
    let mut sitting = sit_at("myers-drift", 3);
    let mut seen = 0;
    while sitting.settle().table.view(None).stage().index() == 0 && sitting.table.game().outcome().is_none() {
        let view = sitting.table.actor_view();
        if let Some(piece) = view.subject() {
            assert!(is_in_view(&sitting, view.piece(piece).hex()), "{}", sitting.text());
            seen += 1;
        }
        sitting.keys("ay");
    }
    assert!(seen > 10);
}

#[test]
fn zooming_out_shows_the_whole_of_every_board_in_the_smallest_window() {
    for board in ["fugitives-drift", "myers-drift"] {
        let mut sitting = sit_at(board, 1);
        let grid = sitting.table.scenario().board.grid;
        assert!(!grid.hexes().all(|hex| is_in_view(&sitting, hex)));
        sitting.keys("z");
        assert!(grid.hexes().all(|hex| is_in_view(&sitting, hex)));
        sitting.keys("z").assert_shows("Accept this plan");
    }
}

#[test]
fn numbered_dice_are_shown_with_what_they_needed() {
    let mut sitting = with_parties("{ hex = 'C5', strength = 2 }", "{ hex = 'F5', strength = 3 }");
    sitting
        .run("move C5 D5")
        .settle()
        .press(Key::Tab)
        .assert_shows("2 dice")
        .assert_shows("4+")
        .assert_shows("75%");
    sitting.run("dice 4 3; battle D5 F5").settle().keys("v").assert_shows("on 4+: [4](3)");
}

#[test]
fn a_party_shows_its_ammunition_and_a_band_what_it_needs() {
    let mut sitting = sit_at("fugitives-drift", 1);
    let (_, party) = sitting.table.view(None).forces().iter().next().unwrap();
    let label = format!(
        "{}{}",
        party.strength,
        crate::tui::board::RAISED_DIGITS[usize::from(party.party.ammunition.unwrap())]
    );
    sitting.assert_shows(&label).assert_shows("6+").assert_shows("5+");
}

#[test]
fn a_game_that_opens_with_dice_waits_for_a_key_and_then_shows_them() {
    let mut sitting = Sitting::new(fixture::built_in("myers-drift"), SMALL);
    sitting
        .settle()
        .assert_shows("Enter begin")
        .assert_shows("In the camp 20")
        .assert_shows("26 to the farm");
    sitting.press(Key::Enter).settle().assert_shows(" move ").assert_shows(" go").assert_lacks("Enter begin");
}

#[test]
fn a_count_that_brings_on_a_stage_shows_its_end_and_goes_once_the_stage_has_begun() {
    let files = Files::inline("extends = 'myers-drift'", "tracks.stalling.start = 4", "").unwrap();
    let mut sitting = Sitting::new(Setup::new(files).unwrap(), LARGE);
    sitting.settle().assert_shows("Throws to dawn 4 of 10");

    let files = Files::inline("extends = 'myers-drift'", "tracks.stalling.start = 10", "").unwrap();
    let mut sitting = Sitting::new(Setup::new(files).unwrap(), LARGE);
    sitting.press(Key::Enter).settle();
    for _ in 0..4 {
        sitting.keys("p").settle();
    }
    sitting.assert_shows("· The retreat").assert_lacks("Throws to dawn");
}

#[test]
fn a_step_is_taught_in_the_round_that_it_is_first_met_and_the_help_opens_on_the_primer() {
    let mut sitting = sit_at("fugitives-drift", 1);
    sitting
        .assert_shows("Go two hexes")
        .keys("?")
        .assert_shows("The British come on from the west")
        .keys("?");
    sitting.keys("p").settle().assert_lacks("Go two hexes");
}
