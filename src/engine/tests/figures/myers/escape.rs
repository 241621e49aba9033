//! The British turn in the first stage.

use super::{drift, emptied};

const PERIMETER: [&str; 12] = ["A10", "A8", "A9", "B11", "B7", "C11", "C7", "D10", "D11", "D7", "D8", "E9"];

#[test]
fn on_one_to_three_a_figure_escapes_and_on_four_to_six_one_dies() {
    for die in 1..=6 {
        let mut fight = drift("").british();
        fight.begin(&format!("{die} 1 6"));
        assert_eq!((fight.can("to E9"), fight.track("in-the-camp")), (die <= 3, 19), "a {die}");
    }
}

#[test]
fn harward_is_the_first_out_however_many_have_died_and_soldiers_follow() {
    let mut fight = drift("").british();
    fight.begin("4 1 1").begin("1 1 1").act("to E9").begin("1 1 1").act("to D8");
    assert_eq!([fight.here("E9"), fight.here("D8")], ["harward 1", "refugee 1"]);
}

#[test]
fn harward_alone_in_the_camp_escapes_on_any_roll_but_a_soldier_does_not() {
    let mut fight = drift("survivors 10 booth P9").track("in-the-camp", 1).british();
    assert_eq!(fight.begin("6 2 6").act("to E9").here("E9"), "harward 1");
    let mut fight = drift("refugee 1 P9").track("in-the-camp", 2).british();
    assert_eq!(fight.begin("1 1 1").act("to E9").begin("6 1 6").next_turn(), "zulu");
}

#[test]
fn the_camp_is_empty_after_twenty_rolls_extra_moves_included() {
    let mut fight = drift("refugee 1 P9").british();
    fight.begin("1 1 1").act("to E9");
    for left in (0..19).rev() {
        assert_eq!(fight.begin("6 1 1").track("in-the-camp"), left);
    }
    assert_eq!(fight.begin("1 1 6").next_turn(), "zulu");
}

#[test]
fn an_escapee_appears_anywhere_on_the_perimeter_that_is_not_next_to_a_zulu() {
    assert_eq!(drift("plunderers 20 C9").british().begin("1 1 6").options("to"), PERIMETER);
    let clear: Vec<&str> = PERIMETER.into_iter().filter(|&at| at != "E9").collect();
    assert_eq!(drift("hunters 4 F9").british().begin("1 1 6").options("to"), clear);
}

#[test]
fn with_the_whole_perimeter_watched_he_appears_on_the_nearest_legal_hex() {
    // Between them these groups watch all of the perimeter, and most of the hexes just beyond it.
    let groups = ["A8", "C7", "D8", "D10", "C11", "A10"].map(|at| format!("hunters 1 {at}")).join(", ");
    let mut fight = drift(&groups).british();
    assert_eq!(fight.begin("1 1 6").options("to"), ["A12", "A6", "D12", "D6", "F9"]);
}

#[test]
fn an_escapee_may_use_the_same_rolls_move() {
    assert_eq!(drift("").british().begin("1 2 6").act("to E9").reach("E9"), 3);
}

#[test]
fn a_refugee_moves_as_many_hexes_as_the_die_shows() {
    for die in 2..=6 {
        assert_eq!(drift("refugee 1 P9").british().begin(&format!("6 {die} 6")).reach("P9"), die);
    }
}

#[test]
fn harward_moves_half_as_many_again_rounded_up() {
    for (die, hexes) in [(2, 3), (3, 5), (4, 6), (5, 8), (6, 9)] {
        let mut fight = drift("harward 1 P9").british();
        assert_eq!(fight.begin(&format!("6 {die} 6")).reach("P9"), hexes);
    }
}

#[test]
fn one_figure_moves_on_a_roll() {
    let mut fight = drift("refugee 1 P9, refugee 1 P3, harward 1 P15, survivors 10 booth Y9").british();
    assert_eq!(fight.begin("6 3 6").options("pick"), ["P15", "P3", "P9"]);
    assert_eq!(fight.act("pick P9; to Q9").next_turn(), "zulu");
}

#[test]
fn a_move_need_not_be_used_or_used_in_full() {
    let mut fight = drift("refugee 1 P9").british();
    assert!(fight.begin("6 5 6").can("to Q9"));
    assert_eq!(fight.act("done").here("P9"), "refugee 1");
}

#[test]
fn brush_costs_a_refugee_or_harward_double() {
    for (kind, die) in [("refugee", 3), ("harward", 2)] {
        let mut fight = drift(&format!("{kind} 1 P9")).terrain('w', "Q9").british();
        assert!(fight.begin(&format!("6 {die} 6")).can("to R9") && !fight.can("to S9") && fight.can("to M9"));
    }
}

#[test]
fn a_man_may_not_enter_a_hex_next_to_a_zulu() {
    let mut fight = drift("refugee 1 P9, hunters 4 R8").british();
    assert!(fight.begin("6 4 6").can("to Q9") && !fight.can("to R9") && !fight.can("to T9"));
}

#[test]
fn a_man_already_next_to_a_zulu_may_move_away_but_not_round_him() {
    let mut fight = drift("refugee 1 P9, hunters 4 Q9").british();
    assert!(fight.begin("6 2 6").can("to N9") && !fight.can("to P8"));
}

#[test]
fn nobody_goes_back_into_the_camp_or_into_the_river() {
    let mut fight = drift("refugee 1 E9").terrain('~', "F9").british();
    assert!(fight.begin("6 2 6").can("to D8") && !fight.can("to D9") && !fight.can("to F9"));
}

#[test]
fn every_six_is_harwards_in_full_toward_the_far_edge() {
    let mut fight = drift("harward 1 P9, refugee 1 P3").british();
    fight.begin("6 6 6");
    assert!(fight.can("to Y9") && !fight.can("to X9") && !fight.can("to G9") && !fight.can("done"));
    assert_eq!(fight.act("to Y9").next_turn(), "zulu");
}

#[test]
fn harward_leaves_by_the_far_edge_without_scoring_and_sixes_are_then_free() {
    let mut fight = drift("harward 1 AI3, refugee 1 P9").british();
    fight.begin("6 6 1").act("to AL3");
    assert_eq!((fight.here("AL3").as_str(), fight.track("in-the-farm")), ("", 0));
    assert_eq!(fight.begin("6 6 6").reach("P9"), 6);
}

#[test]
fn harward_neither_joins_booth_nor_enters_the_farm() {
    let mut fight = drift("harward 1 P9, survivors 10 booth T9").british();
    fight.begin("6 2 6").act("to S9");
    assert_eq!([fight.here("S9"), fight.here("T9")], ["harward 1", "survivors 10 booth"]);
    let mut fight = drift("harward 1 AH9").british();
    assert!(fight.begin("6 2 6").can("to AI9") && !fight.can("to AJ9"));
}

#[test]
fn on_a_one_booth_goes_three_hexes_straight_for_the_farm_through_brush_and_nobody_else_moves() {
    let mut fight = drift("survivors 10 booth P9, refugee 1 H3").terrain('w', "Q9 R9 S9").british();
    assert_eq!(fight.begin("6 1 6").here("S9"), "survivors 10 booth");
    assert_eq!(fight.next_turn(), "zulu");
}

#[test]
fn booth_moves_on_no_other_roll() {
    for die in 2..=6 {
        let mut fight = drift("survivors 10 booth P9").british();
        assert_eq!(fight.begin(&format!("6 {die} 6")).here("P9"), "survivors 10 booth");
        assert_eq!(fight.next_turn(), "zulu");
    }
}

#[test]
fn zulus_overtaken_by_the_ring_go_to_the_nearest_hex_outside_it() {
    let mut fight = drift("survivors 10 booth P9, hunters 4 V9").british();
    fight.begin("6 1 6");
    assert_eq!(["V8", "W9", "V10"].map(|at| fight.here(at)).concat(), "hunters 4");
}

#[test]
fn entering_the_ring_ends_a_refugees_move_and_he_joins_booth() {
    let mut fight = drift("survivors 10 booth T9, refugee 1 O9").british();
    assert_eq!(fight.begin("6 3 6").why_not("to R9").reason, "The way to R9 meets the ring at Q9.");
    assert_eq!(fight.fork().act("to P9").here("T9"), "survivors 10 booth");
    fight.act("to Q9");
    assert_eq!([fight.here("Q9"), fight.here("T9")], ["", "survivors 11 booth"]);
}

#[test]
fn a_refugee_whom_the_ring_overtakes_joins_booth() {
    let mut fight = drift("survivors 10 booth P9, refugee 1 V9").british();
    assert_eq!(fight.begin("6 1 6").here("S9"), "survivors 11 booth");
}

#[test]
fn a_refugee_who_reaches_the_farm_is_safe_and_counts() {
    let mut fight = drift("refugee 1 AH9").british();
    fight.begin("6 2 6").act("to AJ9");
    assert_eq!((fight.here("AJ9").as_str(), fight.track("in-the-farm")), ("", 1));
}

#[test]
fn a_go_die_of_one_to_three_gives_either_side_another_turn() {
    for die in 1..=6 {
        let (ground, again) = (emptied("refugee 1 P9"), die <= 3);
        assert_eq!(ground.clone().british().begin(&format!("6 1 {die}")).next_turn() == "british", again);
        assert_eq!(ground.zulus().begin(&format!("1 2 {die}")).next_turn() == "zulu", again);
    }
}
