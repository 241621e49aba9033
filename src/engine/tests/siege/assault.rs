//! Zulu movement: to the wall, along it and over it.

use super::{TERRACE, post};
use crate::engine::Stance::{AtWall, Charging, Over};
use crate::engine::tests::field::hex;
use crate::engine::tests::fight::Fight;

/// Where in the post the unit that has been picked may go.
fn ways_in(fight: &Fight) -> Vec<String> {
    fight.options("to").into_iter().filter(|to| fight.game.scenario.is_inside(hex(to))).collect()
}

#[test]
fn only_units_on_their_feet_move_and_the_riflemen_never_do() {
    let mut fight = post(&format!("lying G1, charging J1, at-wall H3 I3, {TERRACE}"));
    assert_eq!(fight.step("assault", "").options("pick"), ["H3", "J1"]);
}

#[test]
fn a_charge_reaches_the_wall_in_one_turn_and_takes_up_two_hexes_of_it() {
    let mut fight = post("charging H1");
    assert_eq!(ways_in(fight.moving("H1")), [""; 0]);
    let party = fight.act("to G3").piece("G3").party;
    assert_eq!((party.stance, party.flank), (Some(AtWall), Some(hex("H3"))));
}

#[test]
fn a_charge_must_be_at_a_wall_within_45_degrees_ahead() {
    let mut fight = post("charging H1");
    fight.moving("H1");
    assert_eq!(
        ["C4", "E4", "K3", "L3", "H8"].map(|at| fight.can(&format!("to {at}"))),
        [false, true, true, false, false]
    );
}

#[test]
fn a_move_in_any_other_direction_takes_the_turn_and_a_charge_can_follow_it() {
    let mut fight = post("charging H1");
    assert_eq!(fight.moving("H1").act("to H9").stance("H9"), Charging);
    assert!(!fight.step("assault", "").can("pick H9"));
    assert_eq!(fight.pass().moving("H9").act("to H8").stance("H8"), AtWall);
}

#[test]
fn a_unit_that_finds_only_one_free_hex_of_wall_queues_behind() {
    assert!(post("at-wall G3 H3, at-wall K3 L3, charging I1").moving("I1").can("to I3"));
    let mut fight = post("at-wall G3 H3, at-wall J3 K3, charging I1");
    assert!(!fight.moving("I1").can("to I3") && !fight.can("to H3"));
    assert_eq!(fight.act("to I2").stance("I2"), Charging);
}

#[test]
fn a_unit_at_the_wall_may_slide_to_a_free_stretch_alongside_and_starts_its_crossing_again() {
    let mut fight = post("soldier 4 J4, at-wall H3 I3");
    assert!(!fight.moving("H3").can("to K3"));
    assert_eq!(fight.act("to J3").stance("J3"), AtWall);
    assert!(!fight.step("assault", "").can("pick J3"));
    assert_eq!(fight.pass().moving("J3").act("to J4").stance("J4"), Over);
}

#[test]
fn a_unit_cannot_slide_into_another() {
    assert!(!post("at-wall H3 I3, at-wall J3 K3").moving("H3").can("to J3"));
}

#[test]
fn a_defended_wall_takes_a_turn_to_reach_and_one_to_get_over_and_the_unit_is_free_in_the_third() {
    let mut fight = post("soldier H4, charging H1");
    assert_eq!(ways_in(fight.moving("H1").act("to H3").pass().moving("H3")), ["G4", "H4", "I4"]);
    assert_eq!(fight.act("to H4").stance("H4"), Over);
    assert!(fight.pass().moving("H4").can("to D5"));
}

#[test]
fn a_unit_is_free_of_an_undefended_wall_in_the_second_turn() {
    assert!(post("soldier H6, charging H1").moving("H1").act("to H3").pass().moving("H3").can("to D5"));
}

#[test]
fn a_wall_is_defended_by_whoever_is_behind_it_after_british_movement() {
    assert!(
        post("soldier H4, at-wall H3 I3")
            .redeploy("pick H4; to H6", "")
            .step("assault", "6")
            .act("pick H3")
            .can("to D5")
    );
    assert!(!post("soldier H6, at-wall H3 I3").redeploy("pick H6; to H4", "").moving("H3").can("to D5"));
}

#[test]
fn a_patient_defends_no_wall_and_dies_if_a_unit_comes_over_him() {
    let mut fight = post("patient H4, at-wall H3 I3");
    assert!(fight.moving("H3").can("to D5"));
    assert_eq!(fight.act("to H4").here("H4"), "company 54 induna");
}

#[test]
fn a_unit_that_goes_over_pushes_the_defenders_back_a_hex_with_their_leader_and_patients() {
    let mut fight = post("soldier 4 bourne H4, patient H4, soldier 6 I5, at-wall H3 I3");
    assert_eq!(fight.moving("H3").act("to H4").here("H5"), "soldier 4 bourne, patient 1");
}

#[test]
fn a_unit_whose_defenders_have_no_room_to_give_stays_at_the_wall() {
    let crowded = |men| {
        post(&format!(
            "soldier 2 H4, soldier {men} H5, soldier 6 I5, soldier 6 G4, soldier 6 I4, at-wall H3 I3"
        ))
    };
    assert!(crowded(4).moving("H3").can("to H4"));
    let mut fight = crowded(5);
    assert!(!fight.moving("H3").can("to H4"));
    assert_eq!(fight.act("stay").stance("H3"), AtWall);
}

#[test]
fn the_biscuit_boxes_and_the_kraals_inner_wall_are_crossed_like_any_other() {
    for (from, wall, behind, beyond) in [("H6", "J5", "K5", "L5"), ("M4", "N5", "M5", "L5")] {
        let mut fight = post(&format!("soldier 4 {behind}, over {from}"));
        assert!(!fight.moving(from).can(&format!("to {beyond}")));
        fight.act(&format!("to {wall}")).pass().moving(wall).act(&format!("to {behind}"));
        assert_eq!(fight.stance(behind), Over);
    }
}

#[test]
fn a_building_cannot_be_crossed() {
    assert_eq!(ways_in(post("at-wall D8 E8").moving("D8")), [""; 0]);
}

#[test]
fn a_unit_in_the_yard_can_go_back_over_the_outer_wall_but_not_over_masonry() {
    let mut fight = post("soldier 1 F7, charging G7");
    fight.moving("G7");
    assert_eq!(["F8", "G8", "F7", "F9"].map(|at| fight.can(&format!("to {at}"))), [true, true, false, false]);
    assert_eq!(fight.act("to F8").stance("F8"), AtWall);
}
