//! British movement, and what the Zulus make of it.

use super::{post, two};
use crate::engine::Stance;
use crate::engine::Stance::{Charging, Lying};
use crate::engine::tests::fight::Fight;

/// With some men picked, and their goal still to name.
fn sending(pieces: &str, lines: &str) -> Fight {
    let mut fight = post(pieces);
    fight.step("redeploy", "").act(lines);
    fight
}

#[test]
fn a_unit_that_first_fire_has_routed_does_not_roll_again_for_a_thinned_line() {
    let mut fight = post("soldier 4 H4, charging H1");
    fight.routing("H1").redeploy("pick H4; take 4; to H6", "").step("assault", "1");
    assert_eq!(fight.stance("H1"), Stance::Lying);
}

#[test]
fn men_go_anywhere_in_their_own_zone_without_a_roll() {
    assert_eq!(post("soldier 4 G4").redeploy("pick G4; take 4; to J7", "").here("J7"), "soldier 4");
}

#[test]
fn parties_split_and_merge_freely() {
    let mut fight = post("soldier 4 bourne G4, soldier 3 H4");
    fight.redeploy("pick G4; take 2 leader; to H4", "");
    assert_eq!([fight.here("G4"), fight.here("H4")], ["soldier 2", "soldier 5 bourne"]);
}

#[test]
fn a_man_moves_once_in_a_turn() {
    assert_eq!(sending("soldier 4 G4", "pick G4; take 1; to H4").options("pick"), ["G4"]);
}

#[test]
fn a_hex_holds_six_men_besides_leaders_and_patients() {
    let pieces = "soldier 4 bourne G4, soldier 5 chard H4, patient H4";
    assert!(sending(pieces, "pick G4; take 3 leader").can("to H4"));
    assert!(!sending(pieces, "pick G4; take 3").can("to H4"));
}

#[test]
fn a_room_holds_two_men_besides_leaders_and_patients() {
    let pieces = "soldier 3 bromhead F6, soldier 1 D6, patient D6";
    assert!(sending(pieces, "pick F6; take 2 leader").can("to D6"));
    assert!(!sending(pieces, "pick F6; take 2").can("to D6"));
}

#[test]
fn men_climb_to_the_roof_of_their_zone_for_nothing_but_it_holds_only_five_figures() {
    let pieces = "soldier 4 bromhead D5, soldier 3 E6";
    assert_eq!(sending(pieces, "pick D5; take 2").throw("to E6.roof", "").finish("").here("E6"), "soldier 5");
    for three in ["take 3", "take 3 leader"] {
        assert!(!sending(pieces, "pick D5").act(three).can("to E6.roof"));
    }
}

#[test]
fn beyond_the_boundary_men_go_two_dice_of_inches_to_the_nearest_hex_and_at_least_one() {
    for (inches, end) in [(2, "H5"), (5, "H5"), (6, "I5"), (9, "I5"), (10, "J5")] {
        assert_eq!(
            post("soldier 4 D5").redeploy("pick D5; take 4; to J5", &two(inches)).here(end),
            "soldier 4"
        );
    }
}

#[test]
fn a_party_rolls_once_however_it_spreads_along_a_wall() {
    let mut fight = post("soldier 6 G5");
    fight.redeploy("pick G5; take 6; post centre-front", "6 6");
    assert_eq!(["G4", "H4", "I4"].map(|at| fight.here(at)), ["soldier 2"; 3]);
}

#[test]
fn men_sent_to_a_wall_fill_its_thinnest_hexes() {
    let mut fight = post("soldier 4 H6, soldier 3 G4, soldier 2 H4");
    fight.redeploy("pick H6; take 4; post centre-front", "");
    assert_eq!(["G4", "H4", "I4"].map(|at| fight.here(at)), ["soldier 3"; 3]);
}

#[test]
fn men_whose_roll_ends_in_a_full_hex_step_aside_or_else_stop_short() {
    for (full, end) in [("soldier 6 I5", "H4"), ("soldier 6 I5, soldier 6 H4, soldier 6 H6", "H5")] {
        let mut fight = post(&format!("soldier G5, {full}"));
        assert_eq!(fight.redeploy("pick G5; to J5", &two(8)).here(end), "soldier 1");
    }
}

#[test]
fn nobody_crosses_two_boundaries_in_a_turn() {
    let mut fight = post("patient G5, soldier 2 G5");
    assert_eq!(fight.redeploy("pick G5.1; take 2; to M5", "6 6 6 6").here("J5"), "patient 1, soldier 2");
}

#[test]
fn the_inner_walls_do_not_hinder_the_british() {
    assert_eq!(post("soldier J5").redeploy("pick J5; to K5", "1 1").here("K5"), "soldier 1");
    assert_eq!(post("soldier K5").redeploy("pick K5; to N5", "").here("N5"), "soldier 1");
}

#[test]
fn the_british_cannot_leave_the_post_by_a_wall_or_a_door() {
    let fight = sending("soldier 2 D6", "pick D6; take 1");
    assert_eq!(["to E5", "to C6", "to E4"].map(|line| fight.can(line)), [true, false, false]);
}

#[test]
fn the_british_cannot_pass_through_a_zulu_unit() {
    let fight = sending("soldier G7, at-wall I4 J5, at-wall I6 J7", "pick G7");
    assert_eq!(["to I5", "to J5", "to K5"].map(|line| fight.can(line)), [true, false, false]);
}

#[test]
fn even_within_a_zone_a_patient_goes_two_dice_with_one_bearer_and_four_with_two() {
    for (bearers, dice, end) in
        [(1, "2 3", "H7"), (1, "3 3", "I7"), (2, "2 2 2 3", "I7"), (2, "2 2 3 3", "J7")]
    {
        let mut fight = post("patient G7, soldier 3 G7");
        fight.redeploy(&format!("pick G7.1; take {bearers}; to J7"), dice);
        assert_eq!(fight.here(end), format!("patient 1, soldier {bearers}"));
    }
}

#[test]
fn a_patient_has_one_bearer_or_two_and_is_not_carried_to_a_roof() {
    let mut fight = sending("patient E5, soldier 3 E5", "pick E5.1");
    assert_eq!(fight.options("take"), ["1", "2"]);
    assert!(fight.act("take 2").can("to F5") && !fight.can("to E6.roof"));
}

#[test]
fn a_patient_cannot_move_alone_or_with_a_man_who_has_moved() {
    assert_eq!(sending("patient H6, soldier G6, soldier I6", "pick G6; to H6").options("pick"), ["I6"]);
}

#[test]
fn if_more_men_leave_a_line_than_one_die_the_units_lying_opposite_roll_again_to_stand() {
    let mut fight = post("soldier 6 H4, lying H1, charging I1, lying H9");
    fight.redeploy("pick H4; take 4; post centre-back", "");
    for (dice, stance) in [("4", Lying), ("3 | 2 3", Lying), ("3 | 3 3", Charging)] {
        assert_eq!(fight.fork().step("assault", dice).stance("H1"), stance);
    }
}

#[test]
fn all_who_leave_one_line_are_added_up_and_each_line_has_its_own_die() {
    let mut fight = post("soldier G4, soldier H4, soldier 2 H7, lying H1, lying H9");
    fight
        .redeploy("pick G4; to H6; pick H4; to H6; pick H7; take 2; to H6", "")
        .step("assault", "1 | 2 | 6 6");
    assert_eq!([fight.stance("H1"), fight.stance("H9")], [Charging, Lying]);
}

#[test]
fn moving_along_a_line_or_coming_off_a_roof_thins_nothing() {
    let mut fight = post("soldier 4 G4, soldier 4 E6, lying H1, lying E2");
    fight.redeploy("pick G4; take 4; to I4; pick E6.roof; take 4; to F5", "").step("assault", "");
}

#[test]
fn the_british_move_then_the_zulus_roll_again_and_then_they_move() {
    let mut fight = post("soldier 4 H4, lying H1");
    fight.begin("1 1").act("pick H4; take 4; to H6").throw("done", "1 | 6 6");
    assert_eq!(fight.act("pick H1; to H3").here("H3"), "company 54 induna");
}

#[test]
fn giving_up_an_area_binds_nobody() {
    assert!(sending("soldier H5", "abandon hospital; pick H5").can("to G5"));
}
