//! Moving parties, dividing them, and stacks.

use super::{flight, trail};

#[test]
fn either_side_moves_two_hexes() {
    assert_eq!(flight("soldier 3 E5").british().begin("").farthest("E5"), 2);
    assert_eq!(flight("soldier 1 A5, warrior 3 K5").zulus().begin("").farthest("K5"), 2);
}

#[test]
fn the_british_may_move_one_hex_and_fire_but_not_two() {
    let mut fight = flight("soldier 3 E5, warrior 1 K5").british();
    fight.begin("");
    assert_eq!(fight.fork().act("move E5 F5").volley("F5 K5"), "3d6 5+");
    assert_eq!(fight.act("move E5 G5").next_turn(), "zulu");
}

#[test]
fn zulus_move_or_fire_but_never_both() {
    let mut fight = flight("soldier 3 E5, warrior 2 K5").zulus();
    fight.begin("");
    assert_eq!(fight.fork().act("done").volley("K5 E5"), "2d6 6+");
    assert_eq!(fight.act("move K5 J5").next_turn(), "british");
}

#[test]
fn no_terrain_slows_a_move() {
    for symbol in ['w', 'r', 'd', 't'] {
        assert!(flight("soldier 1 E5").terrain(symbol, "F5 G5").british().begin("").can("move E5 G5"));
    }
}

#[test]
fn nobody_moves_onto_or_through_an_enemy() {
    let mut fight =
        flight("soldier 1 E5, warrior 1 F5").house_rule("units.soldier.contact = 'ignores'").british();
    fight.begin("");
    assert!(!fight.can("move E5 F5") && !fight.can("move E5 G5") && fight.can("move E5 F4"));
}

#[test]
fn coming_next_to_an_enemy_ends_a_move() {
    let mut fight = flight("soldier 1 E5, warrior 1 F4").british();
    assert!(fight.begin("").can("move E5 F5") && !fight.can("move E5 G5"));
    assert_eq!(fight.why_not("move E5 G5").reason, "The way to G5 passes next to the enemy, at F5.");
    let mut fight = flight("warrior 1 E5, soldier 1 F4").zulus();
    assert!(fight.begin("").can("move E5 F5") && !fight.can("move E5 G5"));
}

#[test]
fn a_party_may_move_out_of_contact() {
    assert!(flight("soldier 1 E5, warrior 1 D5").british().begin("").can("move E5 G5"));
}

#[test]
fn figures_pass_through_a_full_hex_of_friends_but_cannot_stop_there() {
    let mut fight = flight("soldier 1 E5, soldier 6 F5").british();
    assert!(fight.begin("").can("move E5 G5") && !fight.can("move E5 F5"));
}

#[test]
fn a_hex_holds_six_figures() {
    let mut fight = flight("soldier 2 E5, soldier 4 F5, soldier 5 E4").british();
    assert!(fight.begin("").can("move E5 F5") && !fight.can("move E5 E4"));
}

#[test]
fn under_a_house_rule_a_british_party_that_can_end_farther_east_must() {
    let mut fight = flight("soldier 1 E5").house_rule("units.soldier.presses_on = true").british();
    fight.begin("");
    assert_eq!(fight.options("move E5"), ["E4", "E6", "F3", "F4", "F5", "F6", "F7", "G5"]);
    assert!(fight.why_not("done").reason.contains("must"));
}

#[test]
fn a_british_party_with_no_way_east_may_stay_or_go_back() {
    let mut fight = flight("soldier 1 E5, warrior 1 E4, warrior 1 F5, warrior 1 E6").british();
    assert!(fight.begin("").can("done") && fight.can("move E5 C5"));
}

#[test]
fn zulus_may_go_any_way_or_stay_but_not_into_the_river() {
    let mut fight = flight("soldier 1 A5, warrior 1 R5").zulus();
    assert!(fight.begin("").can("done") && fight.can("move R5 P5") && fight.can("move R5 R3"));
    assert!(!fight.can("move R5 S5") && !fight.can("move R5 R4"));
}

#[test]
fn a_party_moves_only_once_in_a_turn() {
    let mut fight = flight("soldier 1 E5, soldier 1 A1").british();
    assert_eq!(fight.begin("").act("move E5 F5").farthest("F5"), 0);
}

#[test]
fn part_of_a_party_goes_by_pick_take_and_to_and_the_rest_may_move_or_stand() {
    let mut fight = flight("soldier 5 E5").british();
    assert_eq!(fight.begin("").act("pick E5").options("take"), ["1", "2", "3", "4", "5"]);
    fight.act("take 2; to G5");
    assert_eq!([fight.here("E5"), fight.here("G5")], ["soldier 3", "soldier 2"]);
    assert!(fight.can("move E5 F5") && fight.can("done"));
}

#[test]
fn the_key_figure_goes_with_a_part_only_if_he_is_named() {
    let mut fight = flight("soldier 3 nco E5").british();
    fight.begin("").act("pick E5");
    assert_eq!(fight.options("take"), ["1", "1 leader", "2", "2 leader", "3 leader"]);
    assert_eq!(fight.fork().act("take 2; to G5").here("E5"), "soldier 1 nco");
    fight.act("take 2 leader; to G5");
    assert_eq!([fight.here("E5"), fight.here("G5")], ["soldier 1", "soldier 2 nco"]);
}

#[test]
fn a_part_may_go_where_the_whole_has_no_room() {
    let mut fight = flight("soldier 4 E5, soldier 4 F5").british();
    assert!(!fight.begin("").can("move E5 F5"));
    assert!(fight.fork().act("pick E5; take 2").can("to F5"));
    assert!(!fight.act("pick E5; take 3").can("to F5"));
}

#[test]
fn both_parts_keep_the_partys_count_of_ammunition() {
    let mut fight = flight("soldier 4 E5").british();
    fight.piece("E5").party.ammunition = Some(3);
    fight.begin("").act("pick E5; take 1; to G5");
    assert_eq!(["E5", "G5"].map(|at| fight.piece(at).party.ammunition), [Some(3); 2]);
}

#[test]
fn the_parties_of_a_stack_are_named_by_number() {
    let mut fight = flight("soldier 1 E5, soldier 2 E5").british();
    assert!(fight.begin("").can("move E5.1 F5") && fight.can("move E5.2 F5"));
    assert!(fight.why_not("move E5.3 F5").reason.contains("E5.3"));
    assert_eq!(fight.act("move E5.2 G5").here("G5"), "soldier 2");
    assert!(fight.can("move E5 F5"));
}

#[test]
fn like_parties_in_a_hex_merge_when_the_turn_ends() {
    let mut fight = flight("soldier 2 E5, soldier 3 nco E4, soldier 1 A1").british();
    assert_eq!(fight.begin("").act("move E5 F5; move E4 F5").here("F5"), "soldier 2, soldier 3 nco");
    assert_eq!(fight.act("move A1 B1").here("F5"), "soldier 5 nco");
}

#[test]
fn parties_with_different_ammunition_keep_their_own_counts() {
    let mut fight = flight("soldier 2 E5, soldier 3 E4, warrior 6 K5").british();
    fight.piece("E5").party.ammunition = Some(1);
    fight.piece("E4").party.ammunition = Some(4);
    fight.begin("").act("move E5 F5; move E4 F5").throw("battle F5.2 K5", "1 1 1").finish("").pass();
    assert_eq!([1, 2].map(|nth| fight.nth_piece("F5", nth).party.ammunition), [Some(1), Some(3)]);
}

#[test]
fn two_parties_with_key_figures_do_not_merge() {
    let mut fight = flight("soldier 2 nco E5, soldier 2 officer E5").british();
    assert_eq!(fight.pass().pass().here("E5"), "soldier 2 nco, soldier 2 officer");
}

#[test]
fn those_who_moved_stay_apart_from_those_who_stood_until_their_next_turn() {
    let mut fight = flight("soldier 2 E5, soldier 3 F5").british();
    assert_eq!(fight.begin("").act("move E5 F5; done").here("F5"), "soldier 2, soldier 3");
    assert_eq!(fight.pass().here("F5"), "soldier 5");
}

#[test]
fn with_a_great_many_parties_the_last_are_offered_by_pick_so_that_the_list_stays_short() {
    let hexes =
        (3..8).flat_map(|row| "DEFGHIJKLMN".chars().map(move |column| format!("warrior 1 {column}{row}")));
    let mut fight = trail(&hexes.collect::<Vec<_>>().join(", ")).zulus();
    fight.begin("");
    assert!(fight.actions().len() < 500 && fight.can("move D3 D1") && fight.options("move N7").is_empty());
    assert_eq!(fight.act("pick N7; take 1; to P7").here("P7"), "warrior 1");
}
