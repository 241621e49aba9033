//! Close combat. In each duel the British die is written first.

use super::flight;
use crate::engine::Preview;
use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::{assert_close, every_roll, written};

/// Of the 36 falls of one duel between E5 and F5: British wins, ties and Zulu wins.
fn tally(start: &Fight) -> [u8; 3] {
    let mut tally = [0; 3];
    for roll in every_roll(2, 6) {
        let mut fight = start.fork();
        fight.begin("").finish(&written(&roll));
        tally[1 + usize::from(fight.here("E5").is_empty()) - usize::from(fight.here("F5").is_empty())] += 1;
    }
    tally
}

#[test]
fn a_soldier_at_plus_one_wins_twenty_one_ties_five_and_loses_ten_whoever_attacks() {
    let ground = flight("soldier 1 E5, warrior 1 F5");
    assert_eq!(tally(&ground.clone().british()), [21, 5, 10]);
    assert_eq!(tally(&ground.zulus()), [21, 5, 10]);
}

#[test]
fn a_key_figure_of_either_side_adds_one_more() {
    assert_eq!(tally(&flight("soldier 1 nco E5, warrior 1 F5").british()), [26, 4, 6]);
    assert_eq!(tally(&flight("soldier 1 officer E5, warrior 1 F5").zulus()), [26, 4, 6]);
    assert_eq!(tally(&flight("soldier 1 E5, warrior 1 induna F5").zulus()), [15, 6, 15]);
}

#[test]
fn cover_is_no_help_in_a_duel() {
    assert_eq!(tally(&flight("soldier 1 E5, warrior 1 F5").terrain('w', "F5").british()), [21, 5, 10]);
}

#[test]
fn figures_two_hexes_apart_do_not_fight() {
    assert_eq!(flight("soldier 1 E5, warrior 1 G5").british().begin("").finish("").next_turn(), "zulu");
}

#[test]
fn duels_come_after_moving_and_firing() {
    let mut fight = flight("soldier 2 D5, warrior 2 F5").british();
    fight.begin("").throw("move D5 E5", "").throw("battle E5 F5", "4 1 | 6 1");
    assert_eq!([fight.here("E5"), fight.here("F5")], ["soldier 2", ""]);
}

#[test]
fn each_figure_of_the_side_whose_turn_it_is_fights_one_duel() {
    let mut fight = flight("soldier 2 E5, warrior 5 F5").british();
    assert_eq!(fight.begin("").finish("6 1 | 6 1").here("F5"), "warrior 3");
}

#[test]
fn a_defender_who_wins_faces_the_next_attacker() {
    let mut fight = flight("soldier 1 E5, warrior 3 F5").zulus();
    fight.begin("").finish("6 1 | 6 1 | 1 6");
    assert_eq!([fight.here("E5"), fight.here("F5")], ["", "warrior 1"]);
}

#[test]
fn after_a_tie_those_two_stay_put_and_fight_no_more_that_turn() {
    let mut fight = flight("soldier 1 E5, warrior 3 F5, warrior 3 D5").zulus();
    assert_eq!(fight.begin("").finish("3 4").next_turn(), "british");
    assert_eq!([fight.here("E5"), fight.here("F5")], ["soldier 1", "warrior 3"]);
    fight.pass().begin("").finish("1 6");
    assert_eq!(fight.here("E5"), "");
}

#[test]
fn a_key_figure_fights_last_and_his_bonus_is_his_alone() {
    let mut fight = flight("soldier 2 nco E5, warrior 2 F5").british();
    fight.begin("").finish("2 4 | 3 4");
    assert_eq!([fight.here("E5"), fight.here("F5")], ["soldier 1 nco", "warrior 1"]);
}

#[test]
fn a_key_figure_defends_only_when_his_men_have_fallen() {
    let mut fight = flight("soldier 3 officer E5, warrior 2 F5").zulus();
    assert_eq!(fight.begin("").finish("1 6 | 1 6").here("E5"), "soldier 1 officer");
}

#[test]
fn a_party_between_two_enemies_must_choose_and_its_spare_figures_then_fight_the_other() {
    let mut fight = flight("soldier 3 E5, warrior 1 F5, warrior 4 D5").british();
    assert_eq!(fight.begin("").finish("").actions().len(), 2);
    fight.throw("battle E5 F5", "6 1 | 6 1 | 6 1");
    assert_eq!([fight.here("F5"), fight.here("D5")], ["", "warrior 2"]);
}

#[test]
fn the_previewed_odds_of_a_duel_match_every_fall_of_the_dice() {
    for pair in
        ["soldier 1 E5, warrior 1 F5", "soldier 1 nco E5, warrior 1 F5", "soldier 1 E5, warrior 1 induna F5"]
    {
        let mut fight = flight(&format!("{pair}, warrior 1 D5")).british();
        let Preview::Duels { odds, .. } = fight.begin("").finish("").preview("battle E5 F5") else {
            panic!()
        };
        for (foretold, counted) in
            [odds.win, odds.tie, odds.lose].into_iter().zip(tally(&flight(pair).british()))
        {
            assert_close(foretold, f64::from(counted) / 36.0);
        }
    }
}
