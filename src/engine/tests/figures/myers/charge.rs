//! Charges, melees and morale. The British are at P9, and the Zulus charge them from Q9.

use super::second_stage;
use crate::engine::Formation;
use crate::engine::core::Nerve;
use crate::engine::tests::fight::Fight;

fn charged(british: &str, zulus: &str) -> Fight {
    let mut fight = second_stage(&format!("detachment {british} P9, iviyo {zulus} Q9"));
    fight.piece("Q9").charging = true;
    fight
}

#[test]
fn a_die_of_chargers_straggle_and_miss_the_melee_but_on_a_six_none_do() {
    for (die, fighting) in [(1, 7), (5, 3), (6, 8)] {
        let mut fight = charged("20 booth", "8 induna");
        fight.piece("P9").party.formation = Formation::Square;
        fight.step("charge", &format!("{die} | 1"));
        fight.step("melee", &format!("{} 2 2", "6 5 | ".repeat(fighting)));
        assert_eq!(fight.here("S9"), "iviyo 8 induna");
    }
}

#[test]
fn a_charge_in_which_everybody_straggles_comes_to_nothing() {
    assert_eq!(charged("5", "3").step("charge", "4").step("melee", "").here("Q9"), "iviyo 3");
}

#[test]
fn a_charge_closes_on_five_or_less_or_three_with_no_leader_or_else_falls_back_three_hexes_pinned() {
    for (zulus, most) in [("10 induna", 5), ("10", 3)] {
        let mut fight = charged("5 booth", zulus);
        assert!(fight.fork().step("charge", &format!("6 | {most}")).piece("Q9").charging);
        fight.step("charge", &format!("6 | {}", most + 1)).step("melee", "");
        assert_eq!(fight.piece("T9").party.nerve, Nerve::Pinned);
    }
}

#[test]
fn the_british_stand_with_booth_without_a_roll_and_on_four_or_less_without_him() {
    assert_eq!(charged("5 booth", "10 induna").step("charge", "6 | 1").here("P9"), "detachment 5 booth");
    assert_eq!(charged("5", "10 induna").step("charge", "6 | 1 | 4").here("P9"), "detachment 5");
}

#[test]
fn british_who_do_not_stand_run_two_dice_straight_away_shaken_and_leave_their_wounded() {
    let mut fight = charged("5", "10 induna");
    (fight.piece("P9").party.wounded, fight.piece("P9").party.formation) = (2, Formation::Square);
    let party = fight.step("charge", "6 | 1 | 5 | 4 5").step("melee", "").piece("K9").party;
    assert_eq!((party.nerve, party.wounded, party.formation), (Nerve::Shaken, 0, Formation::OpenOrder));
}

#[test]
fn a_charge_that_fell_short_tests_nothing_and_fights_nobody() {
    let mut fight = second_stage("detachment 5 P9, iviyo 10 R9");
    fight.piece("R9").charging = true;
    assert_eq!(fight.step("charge", "").step("melee", "").here("R9"), "iviyo 10");
}

#[test]
fn a_leader_adds_one_a_charger_two_and_a_man_in_square_five_and_ties_are_rolled_again() {
    let cases = [
        ("1", Formation::OpenOrder, "1", "5 3"),
        ("1", Formation::Square, "1", "2 5"),
        ("1 booth", Formation::OpenOrder, "1", "4 3"),
        ("1 booth", Formation::Square, "1", "1 5"),
        ("1", Formation::OpenOrder, "1 induna", "6 3"),
    ];
    for (british, formation, zulus, tie) in cases {
        let mut fight = charged(british, zulus);
        fight.piece("P9").party.formation = formation;
        assert_eq!(fight.step("melee", &format!("{tie} | 6 1")).here("Q9"), "");
    }
}

#[test]
fn a_british_loser_dies_on_three_is_wounded_on_four_and_otherwise_only_leaves_the_fight() {
    for (die, fit, wounded) in [(3, 1, 0), (4, 1, 1), (5, 2, 0)] {
        let mut fight = charged("2", "1");
        let piece = fight.step("melee", &format!("{die} 6 | 6 1")).piece("P9");
        assert_eq!((piece.strength, piece.party.wounded), (fit, wounded));
    }
}

#[test]
fn a_zulu_loser_is_removed_on_four_or_less_and_the_beaten_unit_runs_two_dice_shaken() {
    let mut fight = charged("3", "3");
    fight.piece("P9").party.formation = Formation::Square;
    assert_eq!(fight.step("melee", "6 3 | 6 4 | 6 5 | 4 3").here("U9"), "iviyo 1");
    assert_eq!(fight.piece("U9").party.nerve, Nerve::Shaken);
}

#[test]
fn winners_pair_off_again_until_one_side_has_nobody() {
    let mut fight = charged("2", "2");
    assert_eq!(fight.step("melee", "6 3 | 5 6 | 5 6 | 2 2").here("N9"), "detachment 2");
    assert_eq!(fight.piece("Q9").party.nerve, Nerve::Steady);
}

#[test]
fn a_second_charge_is_fought_only_if_the_british_are_still_there() {
    let mut fight = second_stage("detachment 1 P9, iviyo 1 Q9, iviyo 1 P8");
    (fight.piece("Q9").charging, fight.piece("P8").charging) = (true, true);
    assert_eq!(fight.fork().step("melee", "6 1 | 6 1").here("P8"), "");
    assert_eq!(fight.step("melee", "5 6 | 4 4").here("P8"), "iviyo 1");
}

#[test]
fn british_who_run_into_the_farm_are_safe_and_the_edge_of_the_board_stops_a_run() {
    let mut fight = second_stage("detachment 5 AH9, iviyo 1 AG9, detachment 1 P3");
    fight.piece("AG9").charging = true;
    assert_eq!(fight.step("charge", "6 | 1 | 6 | 6 6").track("in-the-farm"), 5);

    let mut fight = second_stage("detachment 5 B5, iviyo 1 C5");
    fight.piece("C5").charging = true;
    fight.step("charge", "6 | 1 | 6 | 6 6");
    let british = fight.game.state.forces.iter().find(|(_, piece)| piece.strength == 5).unwrap().1;
    assert_eq!((british.hex().column(), british.party.nerve), (0, Nerve::Shaken));
}

#[test]
fn beaten_british_lose_their_wounded_old_and_new() {
    let mut fight = charged("2", "2");
    fight.piece("P9").party.wounded = 1;
    let piece = fight.step("melee", "4 6 | 5 6 | 2 2").piece("N9");
    assert_eq!((piece.strength, piece.party.wounded), (1, 0));
}

#[test]
fn the_british_rally_on_five_and_the_zulus_on_four_and_on_one_less_with_no_leader() {
    for (unit, most) in
        [("detachment 5 booth", 5), ("detachment 5", 4), ("iviyo 5 induna", 4), ("iviyo 5", 3)]
    {
        for nerve in [Nerve::Shaken, Nerve::Pinned] {
            let mut fight = second_stage(&format!("{unit} P9"));
            fight.piece("P9").party.nerve = nerve;
            assert_eq!(fight.step("steady", &format!("{}", most + 1)).piece("P9").party.nerve, nerve);
            assert_eq!(fight.step("steady", &format!("{most}")).piece("P9").party.nerve, Nerve::Steady);
        }
    }
}

#[test]
fn a_unit_at_half_strength_does_not_test_its_morale() {
    let mut fight = second_stage("iviyo 10 P9");
    fight.piece("P9").party.mustered = 20;
    assert_eq!(fight.step("rout", "").here("P9"), "iviyo 10");
}

#[test]
fn under_half_strength_the_british_rout_above_ten_or_nine_and_the_zulus_above_nine_or_seven() {
    for (unit, most) in
        [("detachment 9 booth", 10), ("detachment 9", 9), ("iviyo 9 induna", 9), ("iviyo 9", 7)]
    {
        let mut fight = second_stage(&format!("{unit} P9"));
        fight.piece("P9").party.mustered = 20;
        assert_eq!(fight.step("rout", &format!("5 {}", most - 5)).here("P9"), unit);
        assert_eq!(fight.step("rout", &format!("5 {}", most - 4)).here("P9"), "");
    }
}

#[test]
fn the_wounded_die_with_the_last_fit_man() {
    let mut fight = second_stage("detachment 1 P9, iviyo 1 Q9");
    (fight.piece("Q9").charging, fight.piece("P9").party.wounded) = (true, 1);
    assert_eq!(fight.step("melee", "2 6").step("victory", "").grade(), "brilliant-zulu");
}

#[test]
fn a_leader_is_the_last_to_pair_off() {
    let mut fight = charged("2 booth", "1");
    assert_eq!(fight.step("melee", "1 6 | 6 1").here("P9"), "detachment 1 booth");
}
