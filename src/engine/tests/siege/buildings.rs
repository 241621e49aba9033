//! Doors, escape holes, roofs and fires. At a building a unit rolls for a door, then to climb, then to burn.

use super::{post, two};
use crate::engine::siege::state::{Blaze, Ruin};
use crate::engine::tests::field::hex;
use crate::engine::tests::fight::Fight;

const AT_HOOKS_DOOR: &str = "at-wall C6 C7";
/// There is no door here.
const BEHIND_THE_STORE: &str = "at-wall J8 K8";

fn store(fight: &Fight) -> Blaze {
    fight.view().siege().blaze(fight.game.scenario.rules.zones.find("store-building").unwrap())
}

fn store_alight(british: &str) -> Fight {
    let mut fight = post(&format!("{BEHIND_THE_STORE}, {british}"));
    fight.step("storm", "1 1 1 1 1 | 5 5");
    fight
}

#[test]
fn only_a_unit_in_contact_with_a_building_tries_it() {
    post("at-wall H3 I3, charging E9, lying L9").step("storm", "");
}

#[test]
fn a_unit_inside_the_walls_tries_a_building_too() {
    assert_eq!(post("over E5").battering("1 2 3").between("D6", "E5"), "door 6");
}

#[test]
fn a_door_keeps_its_damage_from_turn_to_turn_and_breaks_at_25() {
    let mut fight = post(AT_HOOKS_DOOR);
    fight.battering("6 6 6").pass();
    assert_eq!(fight.fork().battering("2 2 2").between("D6", "C6"), "door 24");
    assert_eq!(fight.battering("2 2 3").between("D6", "C6"), "doorway");
}

#[test]
fn the_men_in_a_room_take_one_die_off_the_damage_but_never_mend_the_door() {
    let mut fight = post(&format!("soldier 3 D6, {AT_HOOKS_DOOR}"));
    assert_eq!(fight.battering("3 3 3 | 4").between("D6", "C6"), "door 5");
    assert_eq!(fight.battering("1 1 1 | 6").between("D6", "C6"), "door 5");
}

#[test]
fn neither_a_patient_nor_a_man_in_the_next_room_braces_a_door() {
    let mut fight = post(&format!("patient D6, soldier D7, {AT_HOOKS_DOOR}"));
    assert_eq!(fight.battering("3 3 3").between("D6", "C6"), "door 9");
}

#[test]
fn a_unit_at_two_doors_tries_one_and_keeps_to_it() {
    let mut fight = post("at-wall E8 F8");
    fight.battering("1 1 1").pass().battering("1 1 1");
    assert_eq!([fight.between("E7", "E8"), fight.between("F7", "F8")], ["door 6", "door"]);
}

#[test]
fn from_the_turn_after_a_door_breaks_two_zulus_a_turn_fight_duels_through_it() {
    let mut fight = post(&format!("soldier 3 D6, {AT_HOOKS_DOOR}"));
    fight.battering("6 6 6 | 1").battering("6 6 6 | 1").step("clash", "").step("fight", "");
    let unit = fight.pass().step("clash", "").step("fight", "2 1 | 1 2 | 2 1").piece("C6");
    assert_eq!((unit.strength, unit.casualties), (52, 2));
    assert_eq!(fight.here("D6"), "soldier 2");
}

#[test]
fn a_patient_alone_is_safe_until_the_turn_after_his_door_breaks() {
    let mut fight = post(&format!("patient D6, {AT_HOOKS_DOOR}"));
    fight.battering("6 6 6").battering("6 6 6").step("clash", "").step("fight", "");
    assert_eq!(fight.here("D6"), "patient 1");
    assert_eq!(fight.pass().step("fight", "").here("D6"), "");
}

#[test]
fn a_wall_is_dug_through_when_two_dice_a_turn_add_up_to_twelve() {
    let mut fight = post("soldier F7");
    fight.redeploy("pick F7; dig ne", "");
    assert_eq!(fight.fork().step("labour", &two(12)).between("F7", "F6"), "hole");
    assert_eq!(fight.step("labour", &two(11)).between("F7", "F6"), "masonry 11");
    assert_eq!(fight.pass().step("labour", &two(2)).between("F7", "F6"), "hole");
}

#[test]
fn each_wall_has_one_roll_however_many_dig_at_it() {
    let mut fight = post("soldier E7, soldier 2 F7");
    fight.redeploy("pick E7; dig e; pick F7; dig w; pick F7.1; dig ne", "").step("labour", "1 2 | 3 4");
    assert_eq!([fight.between("E7", "F7"), fight.between("F7", "F6")], ["masonry 3", "masonry 7"]);
}

#[test]
fn men_dig_to_the_yard_or_another_room_and_have_no_way_out_until_they_are_through() {
    let mut fight = post("patient F7, soldier F7");
    assert_eq!(fight.step("redeploy", "").options("pick"), ["F7.2"]);
    assert_eq!(fight.act("pick F7.2").actions(), ["dig ne", "dig e", "dig w"]);
    fight.act("dig ne; done").step("labour", "6 6").pass();
    assert_eq!(fight.redeploy("pick F7.1; to F6", "1 1").here("F6"), "patient 1, soldier 1");
}

#[test]
fn a_zulu_climbs_to_a_held_roof_on_six_and_to_an_empty_one_on_five() {
    let mut fight = post(&format!("soldier K6, {BEHIND_THE_STORE}"));
    assert_eq!(fight.step("storm", "4 5 6 1 1 | 1 1").here("K6"), "soldier 1, climber 1");
    let mut fight = post(BEHIND_THE_STORE);
    assert_eq!(fight.step("storm", "4 5 6 1 1 | 1 1").here("K6"), "climber 1, climber 1");
    assert_eq!(fight.here("J8"), "company 52 induna");
}

#[test]
fn a_unit_has_one_climbing_die_for_each_six_of_its_front_rank() {
    for (strength, dice) in [(54, "1 1 1 1 1"), (30, "1 1 1 1 1"), (29, "1 1 1 1"), (6, "1"), (5, "")] {
        post(BEHIND_THE_STORE).weaken("J8", strength).step("storm", &format!("{dice} | 1 1"));
    }
}

#[test]
fn a_climber_on_an_empty_roof_drops_inside_and_moves_one_die_of_inches() {
    let mut fight = post(BEHIND_THE_STORE);
    fight.step("storm", "6 1 1 1 1 | 1 1");
    for inches in ["1", "5"] {
        assert_eq!(fight.fork().moving_climbers(inches).options("to"), ["J6", "K5", "L5"]);
    }
    assert_eq!(fight.moving_climbers("6").reach("K6"), 2);
}

#[test]
fn a_unit_starts_a_fire_on_ten() {
    assert!(store(post(BEHIND_THE_STORE).step("storm", "1 1 1 1 1 | 4 5")).burning.is_none());
    assert!(store(&store_alight("soldier H6")).burning.is_some());
}

#[test]
fn a_building_that_is_burning_is_not_lit_again() {
    store_alight("soldier H6").step("storm", "1 1 1 1 1");
}

#[test]
fn a_fire_is_put_out_on_four_from_the_roof_and_otherwise_on_six() {
    for (british, least) in [("soldier 5 K6", 4), ("soldier 5 L7", 6), ("soldier 5 E6", 6)] {
        assert!(store(store_alight(british).step("labour", &(least - 1).to_string())).burning.is_some());
        assert!(store(store_alight(british).step("labour", &least.to_string())).burning.is_none());
    }
}

#[test]
fn a_fire_takes_the_roof_in_the_next_turn_and_the_building_with_all_in_it_after_three() {
    let mut fight = store_alight("soldier 3 L7, patient K7, soldier L5");
    for ruin in [Ruin::None, Ruin::Roofless, Ruin::Roofless] {
        assert_eq!(store(fight.step("labour", "1").pass()).ruin, ruin);
    }
    assert_eq!(fight.fork().step("labour", "6").here("L7"), "soldier 3");
    assert_eq!(store(fight.step("labour", "1")).ruin, Ruin::Gutted);
    assert_eq!(["L7", "K7", "L5"].map(|at| fight.here(at)), ["", "", "soldier 1"]);
    assert!(!fight.pass().step("storm", "").step("redeploy", "").act("pick L5").can("to L6"));
}

#[test]
fn men_who_jump_down_to_a_crowded_yard_share_out_the_room() {
    let mut fight = store_alight("soldier 5 K6, soldier 3 K5, soldier 3 L5, soldier 3 J6");
    fight.step("labour", "1").pass().step("labour", "1");
    let british = fight.view().scenario().rules.sides.find("british").unwrap();
    let men = ["K5", "L5", "J6"].map(|at| fight.view().men_at(hex(at), british));
    assert!(men.iter().all(|&men| men <= 6) && men.iter().sum::<u8>() == 14, "{men:?}");
}

#[test]
fn men_jump_down_from_a_roof_that_is_lost_and_nobody_climbs_it_again() {
    let mut fight = store_alight("soldier 5 K6");
    assert_eq!(fight.step("labour", "1").pass().step("labour", "1").here("K5"), "soldier 5");
    assert!(!fight.pass().step("storm", "").step("redeploy", "").act("pick K5; take 1").can("to K6.roof"));
}

#[test]
fn from_an_empty_roof_a_climber_drops_into_a_room_that_has_somebody_in_it() {
    let mut fight = post(&format!("{BEHIND_THE_STORE}, patient M7"));
    assert_eq!(fight.step("storm", "6 1 1 1 1 | 1 1").here("M7"), "patient 1, climber 1");
}

#[test]
fn two_men_a_turn_go_in_by_a_broken_door_that_nobody_holds() {
    let mut fight = post(&format!("{AT_HOOKS_DOOR}, patient F7"));
    fight.battering("6 6 6").pass().battering("6 6 6").pass();
    assert_eq!((fight.between("C6", "D6").as_str(), fight.here("D6").as_str()), ("doorway", ""));
    assert_eq!(fight.step("storm", "1 1 1 1 1 | 1 1").here("D6"), "climber 1, climber 1");
}
