//! British fire, and what it does.

use super::{TERRACE, many, post, with_redoubt};

/// What the first party would roll at the last piece.
fn fire(step: &str, pieces: &str) -> String {
    let hexes: Vec<&str> = pieces.split(',').filter_map(|piece| piece.split(' ').next_back()).collect();
    let roof = if ["E6", "K6"].contains(&hexes[0]) { ".roof" } else { "" };
    post(pieces).firing(step).volley(&format!("{}{roof} {}", hexes[0], hexes[hexes.len() - 1]))
}

fn can_hit(british: &str, target: &str) -> bool {
    !fire("first-fire", &format!("{british}, charging {target}")).is_empty()
}

#[test]
fn each_man_rolls_a_die_and_causes_a_casualty_on_three_or_more() {
    for step in ["first-fire", "second-fire"] {
        let mut fight = post("soldier 4 H4, charging H1");
        let unit = fight.firing(step).throw("battle H4 H1", "1 2 3 6").piece("H1");
        assert_eq!((unit.casualties, unit.strength), (2, 54));
    }
}

#[test]
fn the_terrace_is_hit_on_five_or_more() {
    let mut fight = post(&format!("soldier 4 H7, {TERRACE}"));
    assert_eq!(fight.firing("first-fire").throw("battle H7 I10", "3 4 5 6").piece("I10").casualties, 2);
}

#[test]
fn neither_range_nor_bush_nor_orchard_makes_any_difference() {
    for far in ["A1", "Q1"] {
        assert_eq!(fire("first-fire", &format!("soldier 2 K6, charging {far}")), "2d6 3+");
    }
}

#[test]
fn a_party_fires_once_in_each_phase() {
    let mut fight = post("soldier H4, soldier I4, charging H1");
    assert_eq!(fight.firing("first-fire").throw("battle H4 H1", "1").options("battle"), ["I4 H1"]);
    assert_eq!(fight.finish("").step("second-fire", "").options("battle"), ["H4 H1", "I4 H1"]);
}

#[test]
fn a_casualty_removes_a_figure_on_a_one() {
    assert_eq!(
        post("charging H1").suffering("H1", 3).step("leader-hit", "1 1").step("toll", "1 2 1").here("H1"),
        "company 52 induna"
    );
}

#[test]
fn a_unit_with_casualties_rolls_once_for_its_induna_who_falls_on_twelve() {
    let mut fight = post("soldier H4, soldier I4, charging H1, charging J1");
    fight.firing("first-fire").throw("battle H4 H1; battle I4 H1", "6 | 6");
    assert_eq!(fight.fork().step("leader-hit", "5 6").step("toll", "2 2").here("H1"), "company 54 induna");
    assert_eq!(fight.step("leader-hit", "6 6").step("toll", "2 2").here("H1"), "company 53");
}

#[test]
fn an_induna_falls_before_his_unit_tests_its_morale() {
    let mut fight = post("soldier 2 H4, lying H1");
    assert_eq!(fight.begin("3 3").throw("battle H4 H1", "6 6 | 6 6 | 2 2 | 2 2").routs(), ["H1"]);
}

#[test]
fn units_standing_or_in_contact_are_targets_and_units_lying_down_are_not() {
    let mut fight = post("soldier H4, lying G1, charging I1, at-wall H3 I3, over I4");
    assert_eq!(fight.firing("first-fire").options("battle H4"), ["H3", "I1", "I4"]);
}

#[test]
fn a_unit_lying_in_the_yard_is_a_target() {
    assert_eq!(fire("first-fire", "soldier 2 H7, lying H5"), "2d6 3+");
    assert_eq!(fire("first-fire", "soldier 2 H6, lying H5"), "2d6 3+");
}

#[test]
fn one_hit_kills_a_climber() {
    let mut fight = post("soldier H6, climber F6");
    fight.firing("first-fire");
    assert_eq!(fight.fork().throw("battle H6 F6", "2").here("F6"), "climber 1");
    assert_eq!(fight.throw("battle H6 F6", "3").here("F6"), "");
}

#[test]
fn men_at_a_wall_fire_within_45_degrees_of_the_way_it_faces() {
    assert_eq!(
        ["E1", "F1", "K1", "L1", "H9"].map(|at| can_hit("soldier H4", at)),
        [false, true, true, false, false]
    );
}

#[test]
fn men_in_a_room_fire_within_45_degrees_of_their_loopholes() {
    assert_eq!(["C9", "D9", "F9", "G9"].map(|at| can_hit("soldier E7", at)), [false, true, true, false]);
}

#[test]
fn men_at_a_wall_can_turn_on_an_enemy_inside() {
    assert!(can_hit("soldier H4", "H6"));
}

#[test]
fn men_on_a_roof_fire_all_round() {
    assert_eq!(["E1", "H6", "E9", "A6"].map(|at| can_hit("soldier E6", at)), [true; 4]);
}

#[test]
fn men_in_the_open_yard_fire_all_round_but_only_at_those_inside() {
    assert_eq!(
        ["H4", "F5", "I7", "H1", "H9"].map(|at| can_hit("soldier H6", at)),
        [true, true, true, false, false]
    );
    let mut fight = post("soldier H6, soldier H4, charging H1");
    assert!(fight.firing("first-fire").why_not("battle H6 H1").reason.contains("only men at a wall"));
}

#[test]
fn they_can_be_made_to_fire_over_the_walls() {
    let mut fight = super::post_under("walls_block_fire = false", "soldier H6, charging H1");
    assert_eq!(fight.firing("first-fire").options("battle"), ["H6 H1"]);
}

#[test]
fn buildings_block_fire() {
    assert_eq!(["A6", "O6"].map(|at| can_hit("soldier H6", at)), [false; 2]);
}

#[test]
fn friends_block_fire_from_the_yard_but_not_from_a_roof() {
    assert!(can_hit("soldier H6", "J6"));
    assert!(!can_hit("soldier H6, soldier I6", "J6"));
    assert!(can_hit("soldier K6, soldier L4", "M2"));
}

#[test]
fn men_in_the_redoubt_fire_all_round_and_over_their_friends() {
    let mut fight = with_redoubt("soldier L4, charging M2, charging A5, charging Q5");
    assert_eq!(fight.firing("first-fire").options("battle L5"), ["A5", "M2", "Q5"]);
}

#[test]
fn a_patient_and_his_bearer_do_not_fire() {
    let mut fight = post("patient H6, soldier 3 H6, over H4");
    fight.redeploy("pick H6.1; take 1; to I6", "1 1");
    assert_eq!(fight.firing("second-fire").options("battle"), ["H6 H4"]);
}

#[test]
fn a_bearer_who_is_given_nobody_to_carry_fires_again() {
    let mut fight = post("patient H6, soldier H6, over H4");
    fight.redeploy("pick H6.1; to I6", "1 1").pass().redeploy("done", "");
    assert_eq!(fight.firing("second-fire").options("battle"), ["I6.2 H4"]);
}

#[test]
fn a_digger_does_not_fire() {
    let mut fight = post("soldier 3 E7, charging E9");
    assert_eq!(fight.redeploy("pick E7; dig e", "").firing("second-fire").options("battle"), ["E7.1 E9"]);
    assert_eq!(fight.volley("E7.1 E9"), "2d6 3+");
}

#[test]
fn builders_do_not_fire() {
    let mut fight = post("soldier 6 K4, charging L2");
    assert_eq!(fight.redeploy("raise store-redoubt", "").firing("second-fire").options("battle"), ["K4 L2"]);
}

#[test]
fn a_pistol_fires_once_in_first_fire_and_twice_in_second_and_bourne_has_a_rifle() {
    for (leader, second) in [("chard", "2d6 3+"), ("bromhead", "2d6 3+"), ("bourne", "1d6 3+")] {
        let pieces = format!("soldier 1 {leader} H4, charging H1");
        assert_eq!([fire("first-fire", &pieces), fire("second-fire", &pieces)], ["1d6 3+", second]);
    }
}

#[test]
fn a_leader_and_six_men_fire_a_volley_of_three_dice_for_two() {
    assert_eq!(fire("second-fire", "soldier 7 chard H6, over H4"), "9d6 3+, 2d6 3+");
    assert_eq!(fire("second-fire", "soldier 6 chard H6, over H4"), "5d6 3+, 2d6 3+");
}

#[test]
fn the_men_of_one_adjoining_hex_join_a_volley_and_an_odd_man_rolls_one_die() {
    let volley = |others| fire("second-fire", &format!("soldier 4 chard H6, {others}, over H4"));
    assert_eq!(volley("soldier 4 I6"), "10d6 3+, 2d6 3+");
    assert_eq!(volley("soldier 4 I6, soldier 2 G6"), "10d6 3+, 2d6 3+");
    assert_eq!(volley("soldier 4 J7"), "3d6 3+, 2d6 3+");
}

#[test]
fn men_who_join_a_volley_have_fired() {
    let mut fight = post("soldier 4 chard H6, soldier 3 I6, soldier G5, over H4");
    assert_eq!(fight.firing("second-fire").throw("battle H6 H4", &many(11, 3)).options("battle"), ["G5 H4"]);
}

#[test]
fn there_is_no_volley_in_first_fire_or_without_a_leader_or_at_an_enemy_outside() {
    assert_eq!(fire("first-fire", "soldier 7 chard H6, over H4"), "6d6 3+, 1d6 3+");
    assert_eq!(fire("second-fire", "soldier 6 H6, over H4"), "6d6 3+");
    assert_eq!(fire("second-fire", "soldier 7 chard H4, charging H1"), "6d6 3+, 2d6 3+");
}
