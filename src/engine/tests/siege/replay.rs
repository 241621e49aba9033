//! The incidents of the author's own game.

use super::{TERRACE, killing, many, post};
use crate::engine::Stance::{AtWall, Charging, Lying, Over};

#[test]
fn turn_1_four_of_five_men_fall_and_the_unit_passes_its_morale_and_can_go_over_next_turn() {
    let mut fight = post("soldier 5 F5, at-wall E4 F4");
    fight.step("clash", &format!("{} | 1 2 3 4 5", killing(4))).step("morale", "2 2");
    assert_eq!(fight.here("F5"), "soldier 1");
    assert_eq!(fight.pass().step("stand", "").moving("E4").act("to F5").stance("F5"), Over);
}

#[test]
fn turn_2_the_back_wall_pins_the_terrace() {
    let mut fight = post(&format!("soldier 6 H7, soldier 6 I7, {TERRACE}"));
    fight.firing("second-fire").throw("battle H7 I10; battle I7 I10", &many(12, 1));
    fight.step("terrace-fire", &format!("4 5 | 6 6 6 {} | 5 6 1 | 4 5", many(16, 1)));
    assert!(fight.view().fallen().is_empty());
}

#[test]
fn turn_2_hook_takes_five_off_seventeen_and_by_turn_5_his_door_is_two_short_of_breaking() {
    let mut fight = post("soldier 2 D6, patient D6, at-wall C6 C7");
    assert_eq!(fight.battering("6 6 5 | 5").between("D6", "C6"), "door 12");
    assert_eq!(fight.pass().battering("4 4 5 | 2").between("D6", "C6"), "door 23");
}

#[test]
fn turn_3_one_rout_carries_off_three_more_units() {
    let mut fight = post("at-wall L3 M3, at-wall J3 K3, at-wall H3 I3, at-wall F4 G3");
    assert_eq!(fight.routing("F4").step("panic", "4 4 | 4 4 | 4 4").routs(), ["F4", "H3", "J3", "L3"]);
}

#[test]
fn turn_6_a_rout_takes_a_second_unit_along_and_a_third_pushes_through_to_the_wall() {
    let mut fight = post("at-wall D4 E4, charging D3, charging F3");
    assert_eq!(fight.routing("D4").step("panic", "3 4 | 4 5").routs(), ["D4", "D3"]);
    assert_eq!(fight.step("step-up", "").act("pick F3; to E4").stance("E4"), AtWall);
}

#[test]
fn turn_6_one_unit_batters_the_storehouse_door_and_starts_a_fire_which_is_put_out_at_once() {
    let mut fight = post("soldier 5 K6, soldier 3 L7, at-wall K8 L8");
    fight.step("storm", "3 3 3 | 2 | 1 1 1 1 1 | 5 6").step("labour", "4").pass().step("labour", "");
    assert_eq!(fight.between("L7", "L8"), "door 7");
}

#[test]
fn turn_8_six_men_leave_the_store_front_to_build_and_two_of_the_three_units_opposite_charge() {
    let mut fight = post("soldier 6 K4, lying J1, lying L1, lying N1, lying C2, lying L9");
    fight.redeploy("pick K4; take 6; to L5; raise store-redoubt", "").step("assault", "5 | 3 3 | 2 3 | 4 4");
    assert_eq!(["J1", "L1", "N1"].map(|at| fight.stance(at)), [Charging, Lying, Charging]);
}

#[test]
fn turn_8_a_man_on_the_hospital_roof_turns_in_time_and_wins_by_his_extra_one() {
    let mut fight = post("soldier 4 E6, at-wall E8 F8");
    assert_eq!(fight.step("storm", "1 1 1 | 6 2 3 1 1 | 1 1").here("E6"), "soldier 4, climber 1");
    assert_eq!(fight.moving_climbers("").step("fight", "3 | 4 4").here("E6"), "soldier 4");
}

#[test]
fn turn_10_two_zulus_climb_the_empty_roof_leap_down_and_kill_a_patient() {
    let mut fight = post("patient G6, at-wall E8 F8");
    fight
        .step("storm", "1 1 1 | 5 5 4 1 1 | 1 1")
        .moving_climbers("3 | 3")
        .act("to F6; to F6")
        .step("fight", "");
    assert_eq!([fight.here("F6"), fight.here("G6")], ["climber 1, climber 1", ""]);
}

#[test]
fn turn_11_a_zulu_wins_by_surprise_at_the_back_wall_and_pushes_on_without_it() {
    let mut fight = post("soldier 4 G7, at-wall C7 C8");
    fight
        .step("storm", "1 1 1 | 5 1 1 1 1 | 1 1")
        .moving_climbers("3")
        .act("to F6")
        .step("fight", "4 | 4 2 | 4 2");
    assert_eq!([fight.here("G7"), fight.here("F6")], ["soldier 3", ""]);
}

#[test]
fn turn_14_the_short_line_leaves_no_room_for_a_third_unit() {
    let mut fight =
        post("soldier 6 J4, soldier 6 K5, soldier 6 J6, at-wall I4 J5, at-wall I6 J7, charging H6");
    fight.moving("H6");
    assert_eq!(
        ["I4", "J5", "I6", "J7", "I5"].map(|at| fight.can(&format!("to {at}"))),
        [false, false, false, false, true]
    );
}

#[test]
fn turn_15_two_climbers_tie_and_break_through_to_other_men_and_one_of_them_wins() {
    let mut fight = post("soldier 5 K6, at-wall J8 K8");
    fight.step("storm", "6 6 1 1 1 | 1 1").moving_climbers("");
    assert_eq!(
        fight.step("fight", "1 | 3 4 | 6 1 || 1 | 3 4 | 1 6 | 3 4").here("K6"),
        "soldier 4, climber 1"
    );
}

#[test]
fn turn_16_the_leading_unit_takes_fifteen_casualties_rolls_twelve_and_closes_to_melee() {
    let mut fight = post("soldier 6 J4, soldier 6 K5, soldier 3 J6, at-wall J5 I6");
    fight.firing("second-fire").throw("battle J4 J5; battle K5 J5; battle J6 J5", &many(15, 4));
    assert_eq!(fight.fork().step("morale", "5 6").routs(), ["J5"]);
    fight.step("morale", "6 6").step("clash", &format!("{} | {}", killing(0), many(15, 1)));
    assert_eq!(fight.stance("J5"), AtWall);
}
