//! Divisions that are held by one player, and by several.

use super::{Plain, battle};

fn shared(french: &str, british: &str) -> Plain {
    battle(french, british).with_a_player_for_each_division()
}

#[test]
fn one_players_divisions_move_and_fire_as_one() {
    let mut fight = battle("line C7 | line B6", "column A7").start();
    assert_eq!(fight.begin("").options("pick"), ["B6", "C7"]);
    assert_eq!(fight.act("done").options("battle"), ["B6 A7", "C7 A7"]);
    assert_eq!(fight.act("done").next_turn(), "british");
}

#[test]
fn different_players_each_take_their_own_part_of_a_step_before_the_next_step_begins() {
    let mut fight = shared("line line*1 C7 | line line*1 B6", "line A7").start();
    fight.begin("").begin("");
    for (wing, verb, options, answer) in [
        ("french", "pick", vec!["C7.1"], "done"),
        ("french-second", "pick", vec!["B6.1"], "done"),
        ("french", "target", vec!["C7.1", "C7.2"], "target C7.1"),
        ("french-second", "target", vec!["B6.1", "B6.2"], "target B6.1"),
        ("french", "battle", vec!["C7.1 A7", "C7.2 A7"], "done"),
        ("french-second", "battle", vec!["B6.1 A7", "B6.2 A7"], "done"),
    ] {
        assert_eq!(fight.to_act(), wing);
        assert_eq!(fight.options(verb), options);
        fight.throw(answer, "");
    }
    assert_eq!(fight.next_turn(), "british");
}

#[test]
fn a_unit_recovers_one_marker_however_many_play_its_side() {
    let mut fight = shared("line*3 L7 | line*3 N7", "line A7").start();
    fight.step("recover", "");
    assert_eq!([fight.units_in("L7"), fight.units_in("N7")], ["line*2", "line*2"]);
}

#[test]
fn each_player_fights_and_follows_up_his_own_melees_and_one_player_does_so_for_all_his_divisions() {
    let plain = battle("line C3 | line K7", "line C11 | line guns brigadier J7");
    for (plain, attacker, defender) in [
        (plain.clone(), "french", "british"),
        (plain.with_a_player_for_each_division(), "french-second", "british-second"),
    ] {
        let mut fight = plain.start();
        assert_eq!(fight.step("melee", "").to_act(), attacker);
        assert_eq!(fight.act("battle K7 J7").to_act(), defender);
        fight.act("pick J7");
        assert_eq!([attacker, defender].map(|wing| fight.hand(wing).len()), [3, 3]);
        assert_eq!(fight.deal(attacker, "fire").deal(defender, "one two").to_act(), attacker);
        assert_eq!(fight.act("play fire").to_act(), defender);
        assert_eq!(fight.act("play one").to_act(), defender);
        assert_eq!(fight.throw("aid 0", "75").step("exploit", "80").to_act(), defender);
        assert_eq!(fight.options("pick"), ["J7.1"]);
    }
}
