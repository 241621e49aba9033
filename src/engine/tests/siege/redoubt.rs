//! Building the redoubt, and holding it.

use super::{killing, post, with_redoubt};
use crate::engine::Stance::AtWall;

#[test]
fn five_men_raise_the_redoubt_before_the_storehouse_in_one_turn() {
    let mut fight = post("soldier 6 K4");
    assert_eq!(fight.redeploy("raise store-redoubt", "").between("L5", "K5"), "");
    fight.step("labour", "");
    assert_eq!(["K5", "K4", "L4", "M5"].map(|at| fight.between("L5", at)), ["redoubt"; 4]);
    assert_eq!([fight.here("K4"), fight.here("L5")], ["soldier 1", "soldier 5"]);
}

#[test]
fn ten_men_raise_it_between_the_buildings_in_three() {
    let mut fight = post("soldier 5 H4, soldier 5 H7");
    fight.redeploy("raise yard-redoubt", "");
    for wall in ["", "", "redoubt"] {
        assert_eq!(fight.step("labour", "").pass().between("I5", "H5"), wall);
    }
}

#[test]
fn it_is_not_begun_with_a_man_too_few_in_its_zone() {
    assert_eq!(
        post("soldier 4 K4, soldier 5 H4, soldier 4 H7").step("redeploy", "").options("raise"),
        [""; 0]
    );
}

#[test]
fn the_work_waits_while_a_builder_is_missing() {
    let mut fight = post("soldier 5 H4, soldier 5 H7");
    fight.redeploy("raise yard-redoubt", "").step("labour", "").pass().step("labour", "").pass();
    assert_eq!(fight.redeploy("pick I5; take 1; to H4", "").step("labour", "").between("I5", "H5"), "");
    assert_eq!(
        fight.pass().redeploy("raise yard-redoubt", "").step("labour", "").between("I5", "H5"),
        "redoubt"
    );
}

#[test]
fn there_is_only_one_redoubt() {
    let mut fight = post("soldier 5 K4, soldier 5 L4, soldier 5 H4, soldier 5 H7");
    assert_eq!(fight.step("redeploy", "").options("raise"), ["store-redoubt", "yard-redoubt"]);
    assert_eq!(fight.act("raise store-redoubt").options("raise"), [""; 0]);
    assert_eq!(fight.finish("").step("labour", "").pass().step("redeploy", "").options("raise"), [""; 0]);
}

#[test]
fn it_holds_six_men_and_the_patients() {
    let mut fight = with_redoubt("patient L5, patient L5, soldier 2 K4");

    fight.step("redeploy", "").act("pick K4");
    assert!(fight.fork().act("take 1").can("to L5"));
    assert!(!fight.act("take 2").can("to L5"));
}

#[test]
fn builders_are_not_sent_to_a_site_that_would_then_hold_eleven() {
    let mut fight = post("patient H5, soldier H5, soldier 5 H4, soldier 5 H7");
    assert!(fight.step("redeploy", "").can("raise yard-redoubt"));
    assert!(!fight.throw("pick H5.1; to I5", "1 1").can("raise yard-redoubt"));
}

#[test]
fn it_opens_no_way_through_the_storehouse_wall() {
    let mut fight = with_redoubt("over M5");
    assert!(!fight.step("redeploy", "").act("pick L5; take 1").can("to L6"));
}

#[test]
fn it_is_a_defended_wall_whose_men_are_not_pushed_out() {
    let mut fight = with_redoubt("over J4");
    assert_eq!(fight.moving("J4").act("to K4").stance("K4"), AtWall);
    assert_eq!(fight.step("clash", &format!("{} | 1 1 1 1 1", killing(1))).here("L5"), "soldier 4");
    assert!(!fight.pass().moving("K4").can("to L5"));
}
