//! From the first stage to the second, and the end of the game.

use super::{drift, emptied, retreat, second_stage};

const BOOTH: &str = "survivors 10 booth P9";

#[test]
fn the_first_stage_goes_on_while_a_man_is_in_the_camp_or_on_the_run() {
    assert_eq!(drift(BOOTH).british().begin("6 2 6").stage(), "the-escape");
    assert_eq!(emptied(&format!("{BOOTH}, refugee 1 H3")).british().begin("6 1 6").stage(), "the-escape");
}

#[test]
fn the_second_stage_begins_when_the_last_refugee_joins_booth_or_dies() {
    let mut fight = emptied(&format!("{BOOTH}, refugee 1 K9")).british();
    assert_eq!(fight.begin("6 2 1").act("to M9").stage(), "the-retreat");
    assert_eq!(fight.here("P9"), "detachment 11 booth");
    let mut fight = emptied(&format!("{BOOTH}, refugee 1 H3, hunters 4 F3")).zulus();
    assert_eq!(fight.begin("1 2 6").throw("to G3", "1 6").stage(), "the-retreat");
}

#[test]
fn harward_does_not_hold_up_the_second_stage_and_leaves_the_game() {
    let mut fight = emptied(&format!("{BOOTH}, harward 1 H3")).british();
    fight.begin("6 1 6");
    assert_eq!(
        (fight.stage(), fight.here("H3").as_str(), fight.track("in-the-farm")),
        ("the-retreat", "", 0)
    );
}

#[test]
fn the_hunters_gather_four_hexes_behind_booth_and_each_iviyo_has_a_leader() {
    let zulus = "hunters 4 Z3, hunters 3 H3, hunters 4 K15, plunderers 20 C9";
    let mut fight = emptied(&format!("{BOOTH}, {zulus}")).british();
    fight.begin("6 2 6");
    assert_eq!(super::iviyos_from(&fight, "P9"), [(11, 4)]);
    assert_eq!(fight.here("C9"), "iviyo 20 induna");
    assert_eq!(["C9", "P9"].map(|at| fight.piece(at).party.mustered), [20, 10]);
}

#[test]
fn ten_british_rolls_after_the_camp_empties_stragglers_go_on_as_lone_riflemen() {
    let mut fight =
        drift(&format!("{BOOTH}, refugee 1 H3, plunderers 20 C9")).track("in-the-camp", 1).british();
    fight.begin("1 2 6").act("to E9").finish("");
    for _ in 0..10 {
        assert_eq!(fight.begin("1 2 6").stage(), "the-escape");
        fight.begin("1 2 6").finish("");
    }
    assert_eq!((fight.stage(), fight.here("H3").as_str()), ("the-retreat", "detachment 1"));
    assert_eq!(fight.step("fire-by-cards", "").volley("H3 C9"), "1d20 7-");
}

#[test]
fn with_booth_in_the_farm_the_refugees_are_played_out_and_there_is_no_second_stage() {
    let mut fight = emptied("survivors 12 booth AG9, refugee 1 AJ3, plunderers 20 C9").british();
    assert_eq!((fight.begin("6 1 1").track("in-the-farm"), fight.grade()), (12, ""));
    assert_eq!(fight.begin("6 5 6").act("to AJ8").grade(), "minor-british");
    assert_eq!(fight.stage(), "the-escape");
}

#[test]
fn with_booth_in_the_farm_a_straggler_does_not_count_when_time_runs_out() {
    let mut fight = emptied("refugee 1 H3").track("in-the-farm", 12).track("stalling", 14).british();
    assert_eq!(fight.begin("6 1 6").grade(), "minor-zulu");
}

#[test]
fn the_five_grades_begin_at_none_one_nine_thirteen_and_fifteen() {
    for saved in 0..=29 {
        let expected = match saved {
            0 => ("brilliant-zulu", "zulu"),
            1..=8 => ("major-zulu", "zulu"),
            9..=12 => ("minor-zulu", "zulu"),
            13 | 14 => ("minor-british", "british"),
            _ => ("major-british", "british"),
        };
        let mut fight = retreat(drift("iviyo 20 induna C9").track("in-the-farm", saved));
        fight.step("victory", "");
        assert_eq!((fight.grade(), fight.winner().unwrap()), expected, "{saved} saved");
    }
}

#[test]
fn booth_and_the_wounded_who_are_carried_in_count() {
    let mut fight = second_stage("detachment 10 booth AH9, iviyo 20 induna C9");
    fight.piece("AH9").party.wounded = 3;
    fight.stack("two-of-hearts").begin("").throw("choose 2", "3 3").throw("to AJ9", "").finish("");
    assert_eq!((fight.track("in-the-farm"), fight.grade()), (13, "minor-british"));
}

#[test]
fn when_both_iviyos_are_gone_every_living_briton_counts() {
    let mut fight = retreat(drift("detachment 9 booth P9, detachment 1 H3").track("in-the-farm", 2));
    fight.piece("P9").party.wounded = 3;
    assert_eq!(fight.step("victory", "").game.outcome().unwrap().score, Some(15));
}

#[test]
fn after_twenty_turns_of_the_second_stage_only_men_in_the_farm_count() {
    let mut fight = emptied(&format!("{BOOTH}, plunderers 20 C9")).track("in-the-farm", 1).british();
    fight.pass().pass().begin("6 2 6");
    for _ in 1..20 {
        assert_eq!(fight.step("victory", "").grade(), "");
        fight.pass();
    }
    assert_eq!(fight.step("victory", "").grade(), "major-zulu");
}

#[test]
fn a_turn_of_the_second_stage_is_moves_fire_charge_melee_and_morale() {
    let mut fight = second_stage("detachment 2 booth P9, iviyo 3 induna S9");
    fight.stack("two-of-clubs two-of-hearts two-of-spades").begin("");
    fight.throw("choose 2", "1 1 1 1").act("to Q9").throw("battle P9 Q9", "7 8");
    // The spears miss; nobody straggles; they close; both Britons lose their duels, and run, and rally.
    fight.throw("battle Q9 P9", "4 4 | 6 | 5 | 5 6 | 5 6 | 2 2 | 4");
    assert_eq!([fight.here("N9"), fight.here("Q9")], ["detachment 2 booth", "iviyo 2 induna"]);
    assert_eq!((fight.next_turn(), fight.cards_turned()), ("british", 3));
}

#[test]
fn an_epilogue_does_not_dismiss_a_man_who_is_dead() {
    let epilogue = |is_dead: bool| {
        let mut fight = emptied("survivors 10 booth AG9, hunters 1 N9, harward 1 C3").british();
        let harward = fight.piece("C3").badge();
        fight.game.state.fallen.extend(is_dead.then_some(harward));
        fight.begin("6 1 6").view().epilogue().unwrap().to_owned()
    };
    assert!(epilogue(false).contains("turned out of the army"));
    assert!(epilogue(true).contains("Harward lies on the veld"));
}
