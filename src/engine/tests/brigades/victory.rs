//! The headquarters and the towns. U7, V7, W7 and X7 are worth 2, 3, 4 and 3.

use super::{Fight, Plain, battle};

/// Nobody does anything for so many turns, and the game must last that long.
pub fn at_nightfall(plain: &Plain, turns: u32) -> Fight {
    let mut fight = plain.start();
    for _ in 0..2 * turns {
        fight.begin("").finish("");
    }
    fight
}

#[test]
fn entering_the_enemys_headquarters_wins_at_once_and_entering_ones_own_does_nothing() {
    let mut fight = battle("line X13, line X1", "line Y3").start();
    assert_eq!(fight.fork().pass().begin("").throw("pick Y3; to Z1", "60").winner(), Some("british"));
    assert_eq!(fight.begin("").throw("pick X1; to Z1", "70").winner(), None);
    assert_eq!(fight.fork().throw("pick X13; to Z13", "61").winner(), None);
    assert_eq!(fight.throw("pick X13; to Z13", "60").winner(), Some("french"));
}

#[test]
fn a_headquarters_falls_to_the_winner_of_a_melee_for_it() {
    let mut fight = battle("line Y13", "line Z13").start();
    fight.step("melee", "").attack_with("Y13 Z13", "five", "one");
    assert_eq!(fight.throw("play five", "1 1").winner(), Some("french"));
}

#[test]
fn after_nine_turns_the_towns_decide_and_the_defender_who_starts_with_all_wins_a_tie() {
    for (french, points, winner) in [
        ("line L7", 0, "british"),
        ("line U7, line W7", 6, "british"),
        ("line V7, line X7", 6, "british"),
        ("line V7, line W7", 7, "french"),
    ] {
        let fight = at_nightfall(&battle(french, "line A7"), 9);
        assert_eq!((fight.track("ground"), fight.winner()), (points, Some(winner)), "{french}");
    }
}

#[test]
fn a_town_changes_hands_at_the_end_of_a_half_turn_and_stays_with_whoever_held_it_last() {
    let mut fight = battle("column T7, line L1", "column U11").start();
    assert_eq!(fight.begin("").throw("pick T7; to U7", "80").track("ground"), 0);
    assert_eq!(fight.finish("").track("ground"), 2);
    fight.pass().begin("").throw("pick U7; to U5", "").finish("");
    fight.begin("").throw("pick U11; to U9", "80");
    fight.begin("").throw("pick U5; to U3", "").finish("");
    assert_eq!(fight.track("ground"), 2);
    assert_eq!(fight.begin("").throw("pick U9; to U7", "80").track("ground"), 0);
}
