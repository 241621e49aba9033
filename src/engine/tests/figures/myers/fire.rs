//! Fire in the second stage, and the cards that say what a hit does.

use super::{drift, retreat, second_stage};
use crate::engine::Formation;
use crate::engine::core::Nerve;
use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::assert_fire_is_foretold;

fn firing(mut fight: Fight, cards: &str) -> Fight {
    fight.stack(cards).step("fire-by-cards", "");
    fight
}

/// What one rifle at H9 needs against a unit at P9.
fn need(zulus: u8, ground: char, charging: bool) -> String {
    let mut fight = retreat(drift(&format!("detachment 1 H9, iviyo {zulus} P9")).terrain(ground, "P9"));
    fight.piece("P9").charging = charging;
    firing(fight, "").volley("H9 P9")
}

/// Two chargers at Q9 are about to throw at Booth and five men, with these cards to come.
fn spears(formation: Formation, cards: &str) -> Fight {
    let mut fight = second_stage("detachment 6 booth P9, iviyo 2 induna Q9");
    fight.piece("P9").party.formation = formation;
    fight.piece("Q9").charging = true;
    firing(fight, &format!("two-of-clubs {cards}"))
}

#[test]
fn rifles_reach_twelve_hexes() {
    let fight = firing(second_stage("detachment 1 P9, iviyo 5 D9, iviyo 5 AG9"), "");
    assert_eq!(fight.options("battle"), ["P9 D9"]);
}

#[test]
fn a_rifle_needs_five_or_less_in_the_open_and_four_in_brush() {
    assert_eq!(
        [need(11, '.', false), need(11, 'w', false), need(20, 'w', false)],
        ["1d20 5-", "1d20 4-", "1d20 4-"]
    );
}

#[test]
fn a_rifle_needs_seven_or_less_against_twelve_or_more_or_against_a_charge() {
    assert_eq!(
        [need(12, '.', false), need(3, '.', true), need(20, '.', true), need(20, 'w', true)],
        ["1d20 7-"; 4]
    );
}

#[test]
fn any_hit_removes_a_zulu_and_a_card_is_turned_for_each() {
    let fight = second_stage("detachment 4 booth H9, iviyo 11 induna P9");
    let mut fight = firing(fight, "two-of-hearts two-of-spades");
    assert_eq!(fight.throw("battle H9 P9", "1 5 6 20").here("P9"), "iviyo 9 induna");
    assert_eq!((fight.piece("P9").party.wounded, fight.cards_turned()), (0, 2));
}

#[test]
fn an_ace_strikes_the_zulu_leader_and_a_second_an_ordinary_warrior() {
    let mut fight = firing(second_stage("detachment 2 H9, iviyo 11 induna P9"), "ace-of-clubs ace-of-spades");
    assert_eq!(fight.throw("battle H9 P9", "1 1").here("P9"), "iviyo 9");
}

#[test]
fn carriers_do_not_fire_and_a_square_brings_three_quarters_of_the_rest_to_bear_rounded_up() {
    let dice = |formation, wounded| {
        let mut fight = second_stage("detachment 10 booth H9, iviyo 11 P9");
        (fight.piece("H9").party.formation, fight.piece("H9").party.wounded) = (formation, wounded);
        firing(fight, "").volley("H9 P9")
    };
    assert_eq!([0, 3, 10].map(|wounded| dice(Formation::OpenOrder, wounded)), ["10d20 5-", "7d20 5-", ""]);
    assert_eq!([0, 3].map(|wounded| dice(Formation::Square, wounded)), ["8d20 5-", "6d20 5-"]);
}

#[test]
fn a_shaken_or_pinned_unit_does_not_fire() {
    for nerve in [Nerve::Shaken, Nerve::Pinned] {
        let mut fight = second_stage("detachment 10 booth H9, iviyo 11 P9");
        fight.piece("H9").party.nerve = nerve;
        assert_eq!(firing(fight, "").next_turn(), "british");
    }
}

#[test]
fn the_farm_blocks_sight_and_brush_does_not() {
    let sees = |ground| {
        firing(retreat(drift("detachment 1 H9, iviyo 5 P9").terrain(ground, "K9")), "").can("battle H9 P9")
    };
    assert!(sees('w') && !sees('f'));
}

#[test]
fn spears_hit_on_three_whatever_the_formation() {
    assert_eq!(spears(Formation::Square, "").volley("Q9 P9"), "2d20 3-");
    assert_eq!(spears(Formation::OpenOrder, "").volley("Q9 P9"), "2d20 3-");
}

#[test]
fn only_chargers_who_have_reached_the_enemy_throw_spears() {
    for (at, charging) in [("Q9", false), ("R9", true)] {
        let mut fight = second_stage(&format!("detachment 6 booth P9, iviyo 2 induna {at}"));
        fight.piece(at).charging = charging;
        let mut fight = firing(fight, "two-of-clubs");
        assert_eq!(fight.to_act(), "british");
        assert_eq!(fight.act("done").next_turn(), "british");
    }
}

#[test]
fn a_heart_kills_a_briton_and_any_other_suit_wounds_him() {
    for (suit, wounded) in [("hearts", 0), ("diamonds", 1), ("clubs", 1), ("spades", 1)] {
        let mut fight = spears(Formation::OpenOrder, &format!("king-of-{suit}"));
        assert_eq!(fight.throw("battle Q9 P9", "3 4").here("P9"), "detachment 5 booth");
        assert_eq!(fight.piece("P9").party.wounded, wounded);
    }
}

#[test]
fn an_ace_strikes_booth_and_its_suit_says_whether_he_lives() {
    for (suit, wounded) in [("hearts", 0), ("spades", 1)] {
        let mut fight = spears(Formation::OpenOrder, &format!("ace-of-{suit}"));
        assert_eq!(fight.throw("battle Q9 P9", "3 4").here("P9"), "detachment 5");
        assert_eq!(fight.piece("P9").party.wounded, wounded);
    }
}

#[test]
fn hits_fall_on_fit_men_and_not_on_the_wounded() {
    let mut fight = spears(Formation::OpenOrder, "two-of-spades two-of-hearts");
    assert_eq!(fight.throw("battle Q9 P9", "1 1").here("P9"), "detachment 4 booth");
    assert_eq!(fight.piece("P9").party.wounded, 1);
}

#[test]
fn units_in_one_hex_that_are_equally_easy_to_hit_for_different_reasons_share_the_fire() {
    let mut fight = second_stage("detachment 3 H9, iviyo 1 P9, iviyo 12 P9");
    fight.piece("P9").charging = true;
    let mut fight = firing(fight, "two-of-hearts three-of-hearts four-of-hearts");
    assert_eq!(fight.throw("battle H9 P9", "7 7 7").here("P9"), "iviyo 10");
}

#[test]
fn the_previewed_odds_of_rifles_and_spears_match_every_fall_of_the_dice() {
    for zulus in [1, 11, 20] {
        let fight = firing(second_stage(&format!("detachment 2 H9, iviyo {zulus} P9")), "");
        assert_fire_is_foretold(&fight, "H9", "P9", 2, 20);
    }
    assert_fire_is_foretold(&spears(Formation::Square, ""), "Q9", "P9", 2, 20);
}

#[test]
fn men_in_the_farm_neither_fire_nor_are_attacked() {
    let mut fight = second_stage("detachment 3 booth AH9, iviyo 20 induna AJ3");
    fight.stack("two-of-hearts").step("move-by-cards", "3 3").throw("to AJ9", "").finish("");
    assert_eq!((fight.here("AJ9").as_str(), fight.track("in-the-farm")), ("", 3));
    assert_eq!(firing(fight, "").next_turn(), "british");
}
