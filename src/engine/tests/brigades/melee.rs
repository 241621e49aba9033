//! The melee of cards. The French attack from K7, and the British defend J7.
//!
//! A last card is played unasked, and the British d10 is thrown first.

use super::{Fight, Plain, battle};
use crate::engine::Preview;
use crate::engine::tests::parties::{every_roll, written};
use crate::hex::Hex;

fn even() -> Plain {
    battle("line K7", "line J7")
}

/// The hands that are dealt, the French first, which the preview must foretell.
fn hands(plain: &Plain) -> [u8; 2] {
    let mut fight = plain.start();
    let foretold = fight.step("melee", "").preview("battle K7 J7");
    fight.act("battle K7 J7");
    let dealt = ["french", "british"].map(|wing| fight.hand(wing).len() as u8);
    assert_eq!(foretold, Preview::Hands(dealt));
    dealt
}

fn won(plain: &Plain, hexes: &str) -> Fight {
    let mut fight = plain.start();
    fight.step("melee", "").attack_with(hexes, "five", "one").throw("play five", "1 1");
    fight
}

/// Counting from 1, as their names do.
fn rows(hexes: &[Hex]) -> Vec<i16> {
    hexes.iter().map(|hex| hex.row() + 1).collect()
}

#[test]
fn each_side_has_three_cards_and_two_more_for_a_friend_in_the_next_hex() {
    for (french, british, cards) in [
        ("line K7", "line J7", [3, 3]),
        ("line brigadier K7", "line brigadier J7", [3, 3]),
        ("line line K7", "line J7", [3, 3]),
        ("line K7, guns L7", "line J7 | horse I7", [5, 5]),
        ("line line line K7 + line L7", "line J7", [5, 3]),
        ("line K7 + line M7", "line J7 + line H7", [3, 3]),
    ] {
        assert_eq!(hands(&battle(french, british)), cards, "{french} against {british}");
    }
}

#[test]
fn being_uphill_is_two_more_cards_for_either_side() {
    for (hills, cards) in [("K7", [5, 3]), ("J7", [3, 5]), ("J7 K7", [3, 3])] {
        assert_eq!(hands(&even().terrain('h', hills)), cards, "{hills}");
    }
}

#[test]
fn works_or_a_town_are_two_more_cards_for_a_defender_only_and_woods_are_none() {
    for (symbol, cards) in [('E', [3, 5]), ('T', [3, 5]), ('w', [3, 3])] {
        assert_eq!(hands(&even().terrain(symbol, "J7 K7")), cards, "{symbol}");
    }
}

#[test]
fn advantages_add_up() {
    assert_eq!(
        hands(&battle("line K7 + line L7", "line J7 + line I7").terrain('h', "K7").terrain('T', "J7")),
        [7, 7]
    );
}

#[test]
fn the_preview_of_a_move_to_contact_gives_the_hands_and_for_guns_none() {
    let cards = |french, from, order| match battle(french, "line J7")
        .terrain('h', "K7")
        .ordering(from)
        .preview(order)
    {
        Preview::Manoeuvre { cards, .. } => cards,
        other => panic!("{other:?}"),
    };
    assert_eq!(cards("line L7", "L7", "to K7"), Some([5, 3]));
    assert_eq!(cards("line L7, line K8", "L7", "to K7"), Some([7, 3]));
    assert_eq!(cards("line L7", "L7", "to K6"), None);
    assert_eq!(cards("limber K7", "K7", "form"), None);
}

#[test]
fn each_hex_in_contact_must_attack_once_but_guns_never_do() {
    let mut fight = battle("line K7, guns J6, horse I7, line M7", "line J7").start();
    assert_eq!(fight.step("melee", "").actions(), ["battle K7 J7", "battle I7 J7"]);

    // The winner is next to another enemy once it has taken the ground.
    assert_eq!(won(&battle("line line K7", "line J7, line I7"), "K7 J7").next_turn(), "french");
}

#[test]
fn each_side_chooses_its_lead_unit_and_only_that_takes_markers() {
    let mut fight = battle("line line*1 K7", "line*2 guns J7").start();
    assert_eq!(fight.step("melee", "").act("battle K7.2 J7").to_act(), "british");
    fight.act("pick J7.2").deal("french", "fire one two").deal("british", "fire one two");
    fight.throw("play fire; play fire", "1 | 1");
    assert_eq!([fight.units_in("K7"), fight.units_in("J7")], ["line line*2", "line*2 guns*1"]);
}

#[test]
fn the_higher_total_of_number_and_d10_wins_a_round_and_a_tie_goes_to_nobody() {
    for (dice, winner) in [("7 5", "french"), ("8 5", "nobody"), ("9 5", "british")] {
        assert_eq!(even().melee("four", "one").throw("play four", dice).round_winners(), [winner]);
    }
}

#[test]
fn the_british_d10_comes_first_when_the_british_attack_too() {
    let mut fight = even().start();
    fight.pass().step("melee", "").attack_with("J7 K7", "one", "one").throw("play one", "10 1");
    assert_eq!(fight.round_winners(), ["british"]);
}

#[test]
fn equal_cards_with_a_d10_each_win_forty_five_and_tie_ten_in_a_hundred() {
    let fight = even().melee("three", "three");
    let share = |winner| {
        let is_so =
            |roll: &&Vec<u8>| fight.fork().throw("play three", &written(roll)).round_winners() == [winner];
        every_roll(2, 10).iter().filter(is_so).count()
    };
    assert_eq!(["french", "nobody", "british"].map(share), [45, 10, 45]);
}

#[test]
fn more_rounds_win_the_melee_and_the_defender_wins_a_tie() {
    for (dice, victor) in [
        ("1 2 | 1 2 | 10 1", "french"),
        ("1 2 | 1 1 | 1 1", "french"),
        ("1 10 | 2 1 | 2 1", "british"),
        ("1 2 | 2 1 | 1 1", "british"),
        ("1 1 | 1 1 | 1 1", "british"),
    ] {
        let mut fight = even().melee("one one one", "one one one");
        assert_eq!(
            fight.throw("play one; play one; play one; play one", dice).melee_victor(),
            victor,
            "{dice}"
        );
    }
}

#[test]
fn play_goes_on_to_the_end_of_the_longer_hand_and_an_unopposed_number_wins_its_round() {
    let mut fight = even().melee("one one one", "five");
    assert_eq!(fight.throw("play one", "1 1").round_winners(), ["british", "french", "french"]);
    assert_eq!(fight.melee_victor(), "french");

    let mut fight = even().melee("five", "one one");
    assert_eq!(fight.throw("play five; play one", "1 1").round_winners(), ["french", "british"]);
}

#[test]
fn fire_gives_a_marker_and_a_test_and_a_number_that_stands_it_wins_the_round() {
    let mut fight = even().melee("fire one two", "one one two");
    assert_eq!(fight.throw("play fire; play one", "55").round_winners(), ["british"]);
    assert_eq!([fight.units_in("K7"), fight.units_in("J7")], ["line", "line*1"]);
    assert_eq!(fight.options("play"), ["one", "two"]);
}

#[test]
fn failing_the_test_loses_the_melee_at_once_whatever_rounds_were_won() {
    let mut fight = even().melee("one fire two", "five five five");
    assert_eq!(fight.throw("play one; play five; play fire; play five", "1 1 | 56").melee_victor(), "french");

    let mut fight = even().melee("five five five", "one fire two");
    assert_eq!(
        fight.throw("play five; play one; play five; play fire", "1 1 | 56").melee_victor(),
        "british"
    );
}

#[test]
fn with_fire_against_fire_both_test_and_if_both_fail_the_attacker_loses() {
    for (dice, victor) in [("55 55", ""), ("55 56", "french"), ("56 55", "british"), ("56 56", "british")] {
        let mut fight = even().melee("fire one two", "fire one two");
        assert_eq!(fight.throw("play fire; play fire", dice).melee_victor(), victor, "{dice}");
    }
    assert_eq!(even().melee("fire", "fire").throw("play fire", "1 1").round_winners(), ["nobody"]);
}

#[test]
fn an_unopposed_fire_card_shoots_but_wins_no_round() {
    let mut fight = even().melee("one fire", "one");
    assert_eq!(fight.fork().throw("play one", "1 1 | 56").melee_victor(), "french");
    assert_eq!(fight.throw("play one", "1 1 | 55").round_winners(), ["nobody", "nobody"]);
    assert_eq!((fight.melee_victor(), fight.units_in("J7")), ("british", "line*1".into()));
}

#[test]
fn a_brigadier_can_aid_the_test_that_fire_brings() {
    let mut fight = battle("line K7", "line brigadier J7").melee("fire", "one");
    assert_eq!(fight.throw("play fire", "").to_act(), "british");
    assert_eq!(fight.fork().throw("aid 10", "85 | 21").melee_victor(), "british");
    assert_eq!(fight.throw("aid 10", "86 | 21").melee_victor(), "french");
}

#[test]
fn a_lead_unit_that_fire_removes_loses_the_melee() {
    let mut fight = battle("line K7", "line*5 line*5 J7").melee("fire", "five five");
    assert_eq!(fight.throw("play fire; play five", "").units_in("J7"), "line");
    assert_eq!(rows(&fight.hexes_of("british")), [11]);
}

#[test]
fn every_unit_in_the_losing_hex_retreats_four_hexes_and_the_winner_takes_the_ground_but_for_its_guns() {
    let fight = won(&battle("line line guns brigadier K7", "line line brigadier J7 + line H7"), "K7 J7");
    assert_eq!(rows(&fight.hexes_of("british")), [11, 11, 11, 7]);
    assert_eq!([fight.units_in("J7"), fight.units_in("K7")], ["line line brigadier", "guns"]);
}

#[test]
fn a_beaten_attacker_retreats_toward_his_own_edge_and_the_defender_stays_put() {
    let mut fight = battle("line guns K7", "line J7").melee("one", "five");
    let french = fight.throw("play one", "1 1").hexes_of("french");
    assert_eq!(rows(&french), [3, 3]);
    assert_eq!([fight.units_in(&french[0].to_string()), fight.units_in("J7")], ["line limber", "line"]);
}

#[test]
fn a_retreat_that_would_leave_the_table_destroys_the_whole_hex() {
    assert_eq!(rows(&won(&battle("line K9", "line line J9"), "K9 J9").hexes_of("british")), [13, 13]);
    assert_eq!(won(&battle("line K10", "line line brigadier J10"), "K10 J10").hexes_of("british"), []);
}

#[test]
fn a_retreat_goes_round_the_enemy_if_it_can_and_is_destroyed_if_it_cannot() {
    assert_eq!(rows(&won(&battle("line K7, guns I8", "line J7"), "K7 J7").hexes_of("british")), [11]);
    assert_eq!(won(&battle("line K7, guns I8 + guns J8", "line J7"), "K7 J7").hexes_of("british"), []);
}

#[test]
fn a_retreat_passes_through_friends_and_goes_on_if_they_leave_it_no_room() {
    let british = "line J7, line H11 + line I11 + line J11 + line K11 + line L11";
    assert_eq!(rows(&won(&battle("line K7", british), "K7 J7").hexes_of("british"))[0], 12);
}

#[test]
fn being_deployed_against_a_column_is_two_more_cards() {
    assert_eq!(hands(&battle("line K7", "column J7")), [5, 3]);
    assert_eq!(hands(&battle("column K7", "line J7")), [3, 5]);
    assert_eq!(hands(&battle("column K7", "column J7")), [3, 3]);
}

#[test]
fn a_garrison_need_not_attack_but_any_other_unit_must() {
    let plain = battle("line K7", "line J7");
    assert!(!plain.start().step("melee", "").can("done"));
    assert_eq!(plain.terrain('T', "K7").start().step("melee", "").actions(), ["battle K7 J7", "done"]);
}
