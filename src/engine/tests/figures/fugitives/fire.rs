//! Shooting and ammunition.

use super::{firing, flight};
use crate::engine::tests::parties::{Ground, assert_fire_is_foretold};

const LONG_SHOT: &str = "weapons.musket.long_shot = '4+'";

fn british_need(ground: Ground, hexes: &str) -> String {
    firing(ground.british()).volley(hexes)
}

#[test]
fn rifles_roll_a_die_each_and_hit_on_four_within_two_hexes() {
    let mut fight = firing(flight("soldier 6 E5, warrior 6 G5").british());
    assert_eq!(fight.throw("battle E5 G5", "1 2 3 4 5 6").here("G5"), "warrior 3");
}

#[test]
fn beyond_two_hexes_rifles_hit_on_five_at_any_range() {
    for at in ["D5", "R5"] {
        let mut fight = firing(flight(&format!("soldier 6 A5, warrior 6 {at}")).british());
        assert_eq!(fight.throw(&format!("battle A5 {at}"), "1 2 3 4 5 6").here(at), "warrior 4");
    }
}

#[test]
fn zulus_hit_on_six_at_any_range() {
    for at in ["C5", "R5"] {
        let mut fight = firing(flight(&format!("soldier 6 A5, warrior 6 induna {at}")).zulus());
        assert_eq!(fight.throw(&format!("battle {at} A5"), "1 2 3 4 5 6").here("A5"), "soldier 5");
    }
}

#[test]
fn an_officer_has_two_pistol_dice_at_one_hex_and_no_rifle() {
    let ground = flight("soldier 3 officer E5, warrior 1 F5, warrior 1 C5");
    assert_eq!(british_need(ground.clone(), "E5 F5"), "2d6 4+, 2d6 4+");
    assert_eq!(british_need(ground, "E5 C5"), "2d6 4+");
    let ground = flight("soldier 1 officer E5, warrior 1 F5, warrior 1 C5").terrain('r', "F5");
    assert_eq!(british_need(ground.clone(), "E5 F5"), "2d6 5+");
    assert_eq!(british_need(ground, "E5 C5"), "");
}

#[test]
fn an_nco_fires_a_rifle_like_his_men() {
    assert_eq!(british_need(flight("soldier 3 nco E5, warrior 1 G5"), "E5 G5"), "3d6 4+");
}

#[test]
fn cover_takes_one_from_the_dice_at_either_range() {
    for symbol in ['w', 'r', 'd'] {
        let ground = flight("soldier 1 E5, warrior 1 G5, warrior 1 A5").terrain(symbol, "G5 A5");
        assert_eq!(["E5 G5", "E5 A5"].map(|hexes| british_need(ground.clone(), hexes)), ["1d6 5+", "1d6 6+"]);
    }
}

#[test]
fn a_target_that_moved_in_its_own_last_turn_takes_one_from_the_dice() {
    let mut fight = flight("soldier 1 E5, warrior 1 H5").zulus();
    fight.begin("").act("move H5 G5");
    assert_eq!(firing(fight.fork()).volley("E5 G5"), "1d6 5+");
    fight.pass().begin("").finish("");
    assert_eq!(firing(fight).volley("E5 G5"), "1d6 4+");
}

#[test]
fn cover_and_moving_together_still_take_only_one() {
    let mut fight = flight("soldier 1 E5, warrior 1 H5").terrain('r', "G5").zulus();
    fight.begin("").act("move H5 G5");
    assert_eq!(firing(fight).volley("E5 G5"), "1d6 5+");
}

#[test]
fn zulus_cannot_hit_a_target_that_moved_or_is_in_cover() {
    let mut fight =
        flight("soldier 1 E5, soldier 1 K1, soldier 1 K9, warrior 2 K5").terrain('r', "K1").british();
    fight.begin("").act("move E5 G5").finish("");
    assert_eq!(firing(fight).options("battle K5"), ["K9"]);
}

#[test]
fn with_the_long_shot_option_each_six_hits_on_a_further_four() {
    let ground = flight("soldier 6 E5, warrior 4 K5").terrain('r', "E5").house_rule(LONG_SHOT);
    let mut fight = firing(ground.zulus());
    assert_eq!(fight.fork().throw("battle K5 E5", "5 5 5 5").here("E5"), "soldier 6");
    assert_eq!(fight.throw("battle K5 E5", "6 6 6 5 | 3 4 6").here("E5"), "soldier 4");
}

#[test]
fn the_long_shot_option_leaves_an_ordinary_six_alone() {
    let mut fight = firing(flight("soldier 6 E5, warrior 1 K5").house_rule(LONG_SHOT).zulus());
    assert_eq!(fight.throw("battle K5 E5", "6").here("E5"), "soldier 5");
}

#[test]
fn a_party_in_contact_may_fire_even_at_someone_else() {
    let fight = firing(flight("soldier 1 E5, warrior 1 F5, warrior 1 A5").british());
    assert_eq!(fight.options("battle E5"), ["A5", "F5"]);
}

#[test]
fn enemies_and_thorn_block_sight_but_friends_boulders_and_the_donga_do_not() {
    let sees = |more: &str, symbol| {
        let ground = flight(&format!("soldier 1 E5, warrior 1 K5, warrior 1 A5{more}")).terrain(symbol, "H5");
        !british_need(ground, "E5 K5").is_empty()
    };
    assert!(!sees(", warrior 1 H5", '.') && !sees("", 'w'));
    assert!(sees(", soldier 6 H5", '.') && sees("", 'r') && sees("", 'd'));
}

#[test]
fn a_party_fires_once_in_a_turn() {
    let mut fight = firing(flight("soldier 1 E5, soldier 1 A1, warrior 6 G5").british());
    assert_eq!(fight.throw("battle E5 G5", "1").options("battle"), ["A1 G5"]);
}

#[test]
fn a_turn_of_fire_spends_one_ammunition_and_holding_fire_none() {
    let mut fight = flight("soldier 2 E5, warrior 6 G5").british();
    fight.piece("E5").party.ammunition = Some(2);
    fight.begin("").finish("").pass();
    for left in [1, 0] {
        fight.begin("").act("done").throw("battle E5 G5", "1 1").pass();
        assert_eq!(fight.piece("E5").party.ammunition, Some(left));
    }
    assert_eq!(fight.begin("").act("done").next_turn(), "zulu");
}

#[test]
fn a_pistols_two_shots_spend_one_ammunition() {
    let mut fight = flight("soldier 1 officer E5, warrior 2 F5").british();
    fight.piece("E5").party.ammunition = Some(2);
    assert_eq!(fight.begin("").act("done").throw("battle E5 F5", "4 4").here("F5"), "");
    assert_eq!(fight.piece("E5").party.ammunition, Some(1));
}

#[test]
fn a_key_figure_is_the_last_in_his_hex_to_be_hit() {
    let mut fight = firing(flight("soldier 4 E5, warrior 2 induna G5, warrior 2 G5").british());
    assert_eq!(fight.fork().throw("battle E5 G5", "6 6 6 1").here("G5"), "warrior 1 induna");
    assert_eq!(fight.throw("battle E5 G5", "6 6 6 6").here("G5"), "");
}

#[test]
fn fire_at_a_stack_falls_only_on_the_parties_easiest_to_hit() {
    let mut fight = flight("soldier 4 E5, warrior 3 G5, warrior 2 G5").british();
    fight.piece("G5").party.has_moved = true;
    let mut fight = firing(fight);
    assert_eq!(fight.volley("E5 G5"), "4d6 4+");
    assert_eq!(fight.throw("battle E5 G5", "6 6 6 6").here("G5"), "warrior 3");
}

#[test]
fn the_previewed_odds_of_rifles_match_every_fall_of_the_dice() {
    for (target, at) in [("warrior 6 G5", "G5"), ("warrior 2 K5", "K5"), ("warrior 1 G5, warrior 1 G5", "G5")]
    {
        let fight = firing(flight(&format!("soldier 3 E5, {target}")).british());
        assert_fire_is_foretold(&fight, "E5", at, 3, 6);
    }
}

#[test]
fn the_previewed_odds_of_a_rifle_and_a_pistol_match_every_fall_of_the_dice() {
    // The second party keeps the turn from going on to its duels.
    let fight = firing(flight("soldier 2 officer E5, soldier 1 A1, warrior 6 F5, warrior 1 K1").british());
    assert_fire_is_foretold(&fight, "E5", "F5", 3, 6);
}

#[test]
fn the_previewed_odds_of_a_long_shot_match_every_fall_of_the_dice() {
    let ground = flight("soldier 6 E5, warrior 2 K5").terrain('r', "E5").house_rule(LONG_SHOT);
    assert_fire_is_foretold(&firing(ground.zulus()), "K5", "E5", 4, 6);
}
