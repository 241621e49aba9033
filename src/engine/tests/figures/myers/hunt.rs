//! The Zulu turn in the first stage.

use super::drift;
use crate::engine::Preview;
use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::{Ground, assert_close, every_roll, written};

/// The group at N9 moves to O9, next to the man at P9, and these dice follow.
fn caught(ground: Ground, dice: &str) -> Fight {
    let mut fight = ground.zulus();
    fight.begin("1 2 6").throw("to O9", dice);
    fight
}

fn duel(zulus: u8, dice: &str) -> Fight {
    caught(drift(&format!("refugee 1 P9, hunters {zulus} N9")), dice)
}

fn both(fight: &Fight) -> [String; 2] {
    [fight.here("P9"), fight.here("O9")]
}

#[test]
fn a_group_moves_half_its_two_dice_rounded_up() {
    for (dice, hexes) in [("1 1", 1), ("1 2", 2), ("3 4", 4), ("6 4", 5), ("6 6", 6)] {
        assert_eq!(drift("hunters 4 P9").zulus().begin(&format!("{dice} 6")).reach("P9"), hexes);
    }
}

#[test]
fn brush_does_not_slow_zulus() {
    assert!(drift("hunters 4 P9").terrain('w', "Q9 R9").zulus().begin("1 2 6").can("to R9"));
}

#[test]
fn one_group_moves_on_a_roll_and_never_the_iviyo_in_the_camp() {
    let mut fight = drift("hunters 4 P9, hunters 4 P3, plunderers 20 C9").zulus();
    assert_eq!(fight.begin("1 2 6").actions(), ["pick P9", "pick P3", "done"]);
    assert_eq!(fight.act("pick P9; to Q9").next_turn(), "british");
}

#[test]
fn a_recap_counts_a_group_as_one_whatever_its_size() {
    let mut fight = drift("hunters 4 P9").zulus();
    fight.begin("1 2 6");
    let (wing, before) = (fight.view().turn(), fight.journal.events.len());
    fight.act("to Q9");
    let events = &fight.journal.events[before..];
    let recap = crate::engine::prose::recap(&fight.game.scenario, wing, "Mbilini", events);
    assert_eq!(recap, "Mbilini moved 1 hunting group.");
}

#[test]
fn groups_neither_split_nor_merge() {
    let mut fight = drift("hunters 2 P9, hunters 2 Q9").zulus();
    assert!(fight.begin("1 2 6").act("pick P9").options("take").is_empty());
    assert_eq!(fight.act("to Q9").pass().pass().here("Q9"), "hunters 2, hunters 2");
}

#[test]
fn zulus_enter_neither_the_farm_nor_the_ring() {
    let mut fight = drift("hunters 4 AH9").zulus();
    assert!(fight.begin("6 5 6").can("to AI9") && !fight.can("to AJ9"));
    let mut fight = drift("hunters 4 N9, survivors 10 booth T9").zulus();
    assert!(fight.begin("6 5 6").can("to P9") && !fight.can("to Q9"));
}

#[test]
fn a_move_ends_next_to_a_man_in_the_open_but_not_one_in_brush() {
    let ground = drift("hunters 4 N9, refugee 1 O8");
    assert!(!ground.clone().zulus().begin("3 2 6").can("to Q9"));
    assert!(ground.terrain('w', "O8").zulus().begin("3 2 6").can("to Q9"));
}

#[test]
fn two_against_one_is_a_tie_and_is_rolled_again_by_the_same_zulu() {
    assert_eq!(both(&duel(1, "2 1 | 2 2")), ["", "hunters 1"]);
}

#[test]
fn on_three_against_one_the_zulu_dies() {
    assert_eq!(both(&duel(1, "3 1")), ["refugee 1", ""]);
}

#[test]
fn a_zulu_who_loses_dies_by_his_natural_die() {
    assert_eq!(both(&duel(1, "4 2")), ["refugee 1", ""]);
}

#[test]
fn on_five_against_three_the_zulu_steps_back() {
    assert_eq!(both(&duel(1, "5 3")), ["refugee 1", "hunters 1"]);
}

#[test]
fn on_two_against_two_the_briton_dies() {
    assert_eq!(both(&duel(4, "2 2")), ["", "hunters 4"]);
}

#[test]
fn on_three_against_three_the_briton_flees_one_hex_of_his_own_choice_and_the_fight_ends() {
    let mut fight = duel(4, "3 3");
    assert_eq!(fight.to_act(), "british");
    assert_eq!(fight.options("retreat"), ["P10", "P8", "Q9"]);
    assert_eq!(fight.throw("retreat Q9", "").here("Q9"), "refugee 1");
    assert_eq!(fight.next_turn(), "british");
}

#[test]
fn each_zulu_of_a_group_fights_once_and_then_the_man_is_free() {
    assert_eq!(both(&duel(4, "6 1 | 6 3 | 6 2 | 6 4")), ["refugee 1", "hunters 2"]);
}

#[test]
fn a_man_flees_into_brush_as_readily_but_never_next_to_another_zulu() {
    let mut fight = drift("refugee 1 P9, hunters 4 N9, hunters 4 Q8").terrain('w', "P10").zulus();
    assert_eq!(fight.begin("1 2 6").throw("pick N9; to O9", "3 3").here("P10"), "refugee 1");
}

#[test]
fn a_man_with_nowhere_to_flee_fights_on() {
    let ground = drift("refugee 1 P9, hunters 1 N9").terrain('~', "P8 Q9 P10");
    assert_eq!(both(&caught(ground, "3 3 | 4 6 | 6 1")), ["refugee 1", ""]);
}

#[test]
fn a_man_who_flees_into_the_ring_joins_booth() {
    let mut fight = caught(drift("refugee 1 P9, hunters 4 N9, survivors 10 booth T9"), "3 3");
    assert_eq!(fight.act("retreat Q9").here("T9"), "survivors 11 booth");
}

#[test]
fn harward_can_be_caught_like_anyone() {
    assert_eq!(both(&caught(drift("harward 1 P9, hunters 4 N9"), "2 2")), ["", "hunters 4"]);
}

#[test]
fn a_group_catches_one_man_in_a_move() {
    let mut fight = caught(drift("refugee 1 P9, refugee 1 O8, hunters 4 N9"), "");
    assert_eq!(fight.options("target"), ["O8", "P9"]);
    assert_eq!(fight.throw("target P9", "1 6").here("O8"), "refugee 1");
    assert_eq!(fight.next_turn(), "british");
}

#[test]
fn a_group_that_does_not_move_catches_nobody() {
    assert_eq!(drift("refugee 1 P9, hunters 4 O9").zulus().begin("1 2 6").finish("").next_turn(), "british");
}

#[test]
fn a_man_in_brush_cannot_be_caught() {
    for kind in ["refugee", "harward"] {
        let ground = drift(&format!("{kind} 1 P9, hunters 4 N9")).terrain('w', "P9 O9");
        assert_eq!(caught(ground, "").next_turn(), "british");
    }
}

fn patch(parties: &str) -> Fight {
    drift(parties).terrain('w', "N9 O9 P9 Q9 T9").zulus()
}

#[test]
fn a_search_takes_a_double_and_a_group_already_in_the_same_patch() {
    let can_search = |at: &str, dice| {
        patch(&format!("refugee 1 Q9, hunters 4 {at}")).begin(dice).can(&format!("search {at}"))
    };
    assert!(can_search("N9", "1 1 6") && can_search("N9", "5 5 6"));
    assert!(!can_search("N9", "4 5 5") && !can_search("R9", "5 5 6") && !can_search("T9", "5 5 6"));
}

#[test]
fn a_search_finds_everyone_in_the_patch_to_fight_alone_and_takes_the_place_of_the_move() {
    let mut fight = patch("refugee 1 P9, refugee 1 Q9, refugee 1 T9, hunters 4 N9");
    fight.begin("2 2 6").throw("search N9", "1 6 | 6 1 | 1 6");
    assert_eq!(["P9", "Q9", "T9", "N9"].map(|at| fight.here(at)), ["", "", "refugee 1", "hunters 3"]);
    assert_eq!(fight.next_turn(), "british");
}

#[test]
fn a_double_may_be_used_to_move_instead() {
    assert_eq!(patch("refugee 1 Q9, hunters 4 N9").begin("2 2 6").act("done").reach("N9"), 2);
}

#[test]
fn the_previewed_odds_of_a_catch_match_every_fall_of_the_dice() {
    let start = caught(drift("refugee 1 P9, refugee 1 O8, hunters 1 N9"), "");
    let Preview::Duels { odds, .. } = start.preview("target P9") else { panic!() };
    let decisive: Vec<_> = every_roll(2, 6).into_iter().filter(|roll| roll[0] != roll[1] + 1).collect();
    let wins = decisive.iter().filter(|roll| {
        let mut fight = start.fork();
        fight.throw("target P9", &written(roll));
        fight.here("P9").is_empty() || fight.can("retreat Q9")
    });
    assert_eq!((wins.count(), decisive.len()), (21, 31));
    assert_close(odds.win, 21.0 / 31.0);
    assert_close(odds.lose, 10.0 / 31.0);
}
