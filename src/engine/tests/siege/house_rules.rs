//! Our own numbers and rulings, changed by the keys that the manual gives.

use super::{TERRACE, many, post_under};
use crate::engine::Stance;

#[test]
fn a_front_rank_of_twelve_has_twelve_dice_in_melee_and_two_to_climb() {
    let mut fight = post_under("units.company.front_rank = 12", "soldier J7, at-wall J8 K8");
    fight.step("storm", "1 1 | 1 1").step("clash", &format!("{} | 1", many(12, 1)));
}

#[test]
fn the_terrace_can_be_made_to_test_its_morale_and_fires_no_more_if_it_fails() {
    let mut fight = post_under("steps.morale.units = ['company', 'riflemen']", TERRACE);
    assert_eq!(
        fight.routing("I10").pass().step("stand", "").step("terrace-fire", "").stance("I10"),
        Stance::Lying
    );
}

#[test]
fn the_men_that_a_hex_holds_come_from_the_data() {
    let mut fight = post_under("figures_per_hex = 8", "soldier 2 G4, soldier 6 H4");
    assert_eq!(fight.redeploy("pick G4; take 2; to H4", "").here("H4"), "soldier 8");
}

#[test]
fn men_can_be_let_fire_past_their_friends() {
    let mut fight = post_under("sees_past_friends = true", "soldier H6, soldier I6, over J6");
    assert!(fight.firing("first-fire").can("battle H6 J6"));
}

#[test]
fn the_duels_that_a_zulu_fights_in_a_turn_come_from_the_data() {
    let mut fight = post_under("steps.fight.bouts = 1", "soldier 3 H6, climber H5");
    assert_eq!(fight.step("fight", "1 2").here("H6"), "soldier 2");
}

#[test]
fn how_soon_a_building_burns_out_comes_from_the_data() {
    let mut fight = post_under("steps.labour.fire.gutted_after = 0", "soldier K7, at-wall J8 K8");
    assert_eq!(fight.step("storm", "1 1 1 1 1 | 5 5").step("labour", "1").here("K7"), "");
}

#[test]
fn the_men_that_a_redoubt_holds_come_from_the_data() {
    let mut fight = post_under("zones.store-redoubt.site.holds = 7", "soldier 5 L5, soldier 3 K4");
    fight.step("redeploy", "").act("raise store-redoubt; pick K4");
    assert!(fight.fork().act("take 2").can("to L5") && !fight.act("take 3").can("to L5"));
}
