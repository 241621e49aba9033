//! Moving in the second stage. The British choose between square and open order, and the Zulus
//! between advancing and charging.

use super::{drift, retreat, second_stage};
use crate::engine::core::Nerve;
use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::{assert_close, every_roll, written};
use crate::engine::{Formation, Preview};

const BOOTH: &str = "detachment 10 booth P9";

fn moving(mut fight: Fight, cards: &str, dice: &str) -> Fight {
    fight.stack(cards).step("move-by-cards", dice);
    fight
}

#[test]
fn a_red_card_moves_a_british_unit_and_a_black_one_a_zulu() {
    for (suit, side) in
        [("hearts", "british"), ("diamonds", "british"), ("clubs", "zulu"), ("spades", "zulu")]
    {
        let fight = second_stage(&format!("{BOOTH}, iviyo 20 induna H9"));
        assert_eq!(moving(fight, &format!("five-of-{suit}"), "").to_act(), side);
    }
}

#[test]
fn each_unit_moves_once_and_no_card_is_turned_when_only_one_side_has_any_left() {
    let fight = second_stage(&format!("{BOOTH}, iviyo 20 induna H9, iviyo 20 induna H7"));
    let mut fight = moving(fight, "two-of-clubs two-of-hearts", "");
    assert_eq!(fight.options("pick"), ["H7", "H9"]);
    fight.throw("pick H7; choose 1; done", "1 1 1").throw("choose 1; done", "1");
    assert_eq!(fight.throw("choose 1; to I9", "1 1 1").here("I9"), "iviyo 20 induna");
    assert_eq!((fight.next_turn(), fight.cards_turned()), ("british", 2));
}

#[test]
fn the_british_move_one_die_in_square_and_two_in_open_order_halved_and_rounded_up() {
    let mut fight = moving(second_stage(BOOTH), "", "");
    assert_eq!(fight.fork().throw("choose 2", "3 6").reach("P9"), 5);
    assert_eq!(fight.throw("choose 1", "3").reach("P9"), 2);
    assert_eq!(fight.piece("P9").party.formation, Formation::Square);
}

#[test]
fn open_order_drops_its_higher_die_in_brush_and_a_square_and_the_zulus_do_not() {
    let mut fight = moving(retreat(drift(BOOTH).terrain('w', "P9")), "", "");
    assert_eq!(fight.fork().throw("choose 2", "3 6").reach("P9"), 2);
    assert_eq!(fight.throw("choose 1", "6").reach("P9"), 3);
    let fight = retreat(drift("iviyo 20 induna P9").terrain('w', "P9"));
    assert_eq!(moving(fight, "", "3 6 4").reach("P9"), 7);
}

#[test]
fn a_square_needs_four_men() {
    assert_eq!(moving(second_stage("detachment 4 booth P9"), "", "").options("choose"), ["1", "2"]);
    assert_eq!(moving(second_stage("detachment 3 booth P9"), "", "3 3").reach("P9"), 3);
}

#[test]
fn a_charge_adds_a_die_and_alone_may_end_next_to_the_enemy() {
    let mut fight = moving(second_stage(&format!("{BOOTH}, iviyo 20 induna K9")), "two-of-clubs", "");
    let mut advance = fight.fork();
    assert!(advance.throw("choose 1", "6 6 6").can("to N9") && !advance.can("to O9"));
    assert!(fight.throw("choose 2", "2 2 2 1").can("to O9"));
    assert_eq!(fight.reach("K9"), 4);
}

#[test]
fn the_british_may_not_move_next_to_the_enemy() {
    let mut fight = moving(second_stage(&format!("{BOOTH}, iviyo 20 induna S9")), "two-of-hearts", "");
    assert_eq!(fight.options("choose"), ["1", "2"]);
    assert!(fight.throw("choose 2", "6 6").can("to Q9") && !fight.can("to R9"));
}

#[test]
fn a_charge_needs_an_enemy_that_its_best_roll_could_reach() {
    let zulus_at =
        |at, dice| moving(second_stage(&format!("{BOOTH}, iviyo 20 induna {at}")), "two-of-clubs", dice);
    assert!(zulus_at("C9", "").can("choose 2"));
    assert_eq!(zulus_at("B9", "2 2 2").reach("B9"), 3);
}

#[test]
fn a_unit_that_a_charge_has_reached_cannot_move() {
    let mut fight = moving(second_stage(&format!("{BOOTH}, iviyo 20 induna K9")), "two-of-clubs", "");
    fight.throw("choose 2", "2 2 2 2");
    assert!(fight.fork().act("to N9").can("choose 1"));
    assert_eq!(fight.act("to O9").next_turn(), "british");
}

#[test]
fn with_no_leader_the_british_need_five_or_less_to_move_and_the_zulus_four() {
    for (unit, most, dice) in [("detachment 3 P9", 5, "3 3"), ("iviyo 20 P9", 4, "2 2 2")] {
        assert_eq!(moving(second_stage(unit), "", &format!("{most} | {dice}")).reach("P9"), 3);
        assert_eq!(moving(second_stage(unit), "", &format!("{}", most + 1)).next_turn(), "british");
    }
}

#[test]
fn a_shaken_or_pinned_unit_does_not_move() {
    for nerve in [Nerve::Shaken, Nerve::Pinned] {
        let mut fight = second_stage(BOOTH);
        fight.piece("P9").party.nerve = nerve;
        assert_eq!(moving(fight, "", "").next_turn(), "british");
    }
}

#[test]
fn zulus_still_cannot_enter_the_farm() {
    let fight = moving(second_stage("iviyo 20 induna AH9"), "", "6 6 6");
    assert!(fight.can("to AI9") && !fight.can("to AJ9"));
}

#[test]
fn wounded_beyond_the_number_of_fit_men_are_left_when_the_unit_moves() {
    let mut fight = second_stage("detachment 3 booth P9");
    fight.piece("P9").party.wounded = 5;
    let mut fight = moving(fight, "", "3 3");
    assert_eq!(fight.fork().act("done").piece("P9").party.wounded, 5);
    assert_eq!(fight.act("to Q9").piece("Q9").party.wounded, 3);
}

#[test]
fn the_previewed_average_move_matches_every_fall_of_the_dice() {
    for ground in ['.', 'w'] {
        let fight = moving(retreat(drift(BOOTH).terrain(ground, "P9")), "", "");
        for (line, dice) in [("choose 1", 1), ("choose 2", 2)] {
            let Preview::Gait { hexes, .. } = fight.preview(line) else { panic!() };
            let rolls = every_roll(dice, 6);
            let total: u16 =
                rolls.iter().map(|roll| fight.fork().throw(line, &written(roll)).reach("P9")).sum();
            assert_close(hexes, f64::from(total) / rolls.len() as f64);
        }
    }
}
