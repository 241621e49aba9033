//! Switching off our restrictions, and changing the numbers, in the data alone.

use super::{drift, emptied, retreat};
use crate::engine::tests::parties::{assert_close, every_roll};
use crate::engine::{Formation, Preview};

#[test]
fn with_nothing_to_count_the_first_stage_has_no_limit_of_fifteen_rolls() {
    let ground = emptied("survivors 10 booth P9, refugee 1 H3").house_rule("steps.count-stalling.when = []");
    let mut fight = ground.british();
    for _ in 0..20 {
        assert_eq!(fight.begin("6 2 1").finish("").stage(), "the-escape");
    }
}

#[test]
fn without_its_clause_the_second_stage_has_no_limit_of_twenty_turns() {
    let rule = "steps.victory.when = [{ gone = 'detachment' }, { gone = 'iviyo', survivors_score = true }]";
    let mut fight = retreat(drift("detachment 5 P9, iviyo 5 C9").house_rule(rule));
    for _ in 0..25 {
        assert_eq!(fight.step("victory", "").grade(), "");
        fight.pass();
    }
}

#[test]
fn massing_and_the_least_square_can_be_switched_off() {
    let ground = drift("detachment 2 booth H9, iviyo 20 P9")
        .house_rule("massed_at = 99")
        .house_rule("steps.march.gaits.in-square.fewest_figures = 0");
    let mut fight = retreat(ground);
    assert_eq!(fight.fork().step("fire-by-cards", "").volley("H9 P9"), "2d20 5-");
    assert_eq!(fight.stack("two-of-hearts").step("move-by-cards", "").options("choose"), ["1", "2"]);
}

#[test]
fn what_the_escape_movement_and_go_dice_need_comes_from_the_data() {
    let ground = drift("")
        .house_rule("steps.camp.escape.needs = '5-'")
        .house_rule("steps.go-again.needs = '6+'")
        .house_rule("steps.refugee-runs.needs = '4+'");
    assert_eq!(ground.british().begin("5 3 6").act("to E9").next_turn(), "british");
}

#[test]
fn the_scale_the_pace_and_the_cost_of_brush_come_from_the_data() {
    let reach = |rule| drift("refugee 1 P9").house_rule(rule).british().begin("6 3 6").reach("P9");
    assert_eq!([reach("inches_per_hex = 1"), reach("units.refugee.pace = 5")], [6, 8]);
    let ground = drift("refugee 1 P9").terrain('w', "Q9").house_rule("units.refugee.slowed_by.brush = 4");
    assert!(!ground.british().begin("6 3 6").can("to Q9"));
}

#[test]
fn booths_roll_his_move_and_his_ring_come_from_the_data() {
    let ground = drift("survivors 10 booth P9, hunters 4 W9")
        .house_rule("steps.booth-marches.claim = { on = 4, hexes = 5 }")
        .house_rule("units.survivors.ring = 2");
    let mut fight = ground.british();
    fight.begin("6 4 6");
    assert_eq!(fight.here("U9"), "survivors 10 booth");
    assert_eq!(["W8", "X9", "W10"].map(|at| fight.here(at)).concat(), "hunters 4");
}

#[test]
fn harwards_roll_comes_from_the_data() {
    let mut fight = drift("harward 1 P9").house_rule("steps.harward-bolts.claim.on = 2").british();
    assert!(fight.begin("6 2 6").can("to S9") && !fight.can("done"));
}

#[test]
fn the_die_that_kills_a_loser_comes_from_the_data() {
    let mut fight = drift("refugee 1 P9, hunters 4 N9").house_rule("steps.hunt.duel.dies_on = 3").zulus();
    assert_eq!(fight.begin("1 2 6").throw("to O9", "3 3").here("P9"), "");
}

#[test]
fn the_limit_on_rolls_and_the_grades_come_from_the_data() {
    let ground = emptied("refugee 1 H3").track("in-the-farm", 2).edit("stalling = 10", "stalling = 1");
    assert_eq!(
        ground.house_rule("grades.minor-zulu.from = 2").british().begin("6 1 6").grade(),
        "minor-zulu"
    );
}

#[test]
fn a_gaits_dice_and_the_fire_of_a_square_come_from_the_data() {
    let ground = drift("detachment 8 booth H9, iviyo 5 V9")
        .house_rule("square_fires_percent = 75")
        .house_rule("weapons.rifle = { range = 14, needs = '9-' }")
        .house_rule("steps.march.gaits.in-square.roll = '1d12'");
    let mut fight = retreat(ground);
    assert_eq!(
        fight.fork().stack("two-of-hearts").step("move-by-cards", "").throw("choose 1", "12").reach("H9"),
        6
    );
    fight.piece("H9").party.formation = Formation::Square;
    assert_eq!(fight.step("fire-by-cards", "").volley("H9 V9"), "6d20 9-");
}

#[test]
fn the_numbers_of_a_charge_and_a_rout_come_from_the_data() {
    let ground = drift("detachment 5 booth P9, iviyo 15 induna Q9")
        .house_rule("steps.charge = { stragglers = '1d8', falls_back = 5, close.needs = '1-' }")
        .house_rule("steps.rout = { under_percent = 80, test.needs = '3-' }");
    let mut fight = retreat(ground);
    (fight.piece("Q9").charging, fight.piece("Q9").party.mustered) = (true, 20);
    assert_eq!(fight.step("charge", "8 | 2").here("V9"), "iviyo 15 induna");
    assert_eq!(fight.step("rout", "1 2").here("V9"), "");
}

#[test]
fn how_far_a_beaten_man_flees_comes_from_the_data() {
    let mut fight = drift("refugee 1 P9, hunters 4 N9").house_rule("steps.hunt.flees = 2").zulus();
    fight.begin("1 2 6").throw("to O9", "3 3").act("retreat Q9; retreat R9");
    assert_eq!(fight.here("R9"), "refugee 1");
}

#[test]
fn the_carriers_that_a_wounded_man_needs_come_from_the_data() {
    let mut fight = retreat(drift("detachment 6 H9, iviyo 5 P9").house_rule("units.detachment.carriers = 2"));
    fight.piece("H9").party.wounded = 2;
    assert_eq!(fight.step("fire-by-cards", "").volley("H9 P9"), "2d20 5-");
}

#[test]
fn the_roll_on_which_nobody_straggles_comes_from_the_data() {
    let mut fight =
        retreat(drift("detachment 5 booth P9, iviyo 9 Q9").house_rule("steps.charge.no_stragglers_on = 2"));
    fight.piece("Q9").charging = true;
    for (die, stragglers) in [(2, 0), (6, 6)] {
        assert_eq!(fight.fork().step("charge", &format!("{die} | 1")).piece("Q9").resting.plain, stragglers);
    }
}

#[test]
fn hunters_who_would_overfill_the_gathered_unit_form_another_where_they_stand() {
    let ground =
        emptied("survivors 10 booth X9, hunters 4 H3, hunters 4 K3").house_rule("units.iviyo.strength = 6");
    let mut fight = ground.british();
    fight.begin("6 2 6");
    assert_eq!(super::iviyos_from(&fight, "X9"), [(4, 4), (4, 16)]);
    assert_eq!(fight.here("K3"), "iviyo 4 induna");
}

#[test]
fn how_many_leave_the_camp_on_one_roll_comes_from_the_data() {
    let ground = || drift("").house_rule("steps.camp.escape.figures = 2").british();
    let mut fight = ground();
    fight.begin("1 1 6").act("to E9; to D8");
    assert_eq!([fight.here("E9"), fight.here("D8")], ["harward 1", "refugee 1"]);
    assert_eq!(ground().begin("6 1 6").track("in-the-camp"), 18);
}

#[test]
fn how_many_dice_brush_costs_comes_from_the_data_and_is_previewed() {
    let ground = drift("detachment 5 booth P9")
        .terrain('w', "P9")
        .house_rule("steps.march.gaits.in-open-order.drops_in_cover = 2")
        .house_rule("steps.march.gaits.in-open-order.roll = '3d6'");
    let mut fight = retreat(ground);
    fight.step("move-by-cards", "");
    let Preview::Gait { hexes, .. } = fight.preview("choose 2") else { panic!("no gait is previewed") };
    let lowest =
        every_roll(3, 6).into_iter().map(|dice| f64::from(dice.into_iter().min().unwrap().div_ceil(2)));
    assert_close(hexes, lowest.sum::<f64>() / 216.0);
    assert!(fight.throw("choose 2", "6 3 5").view().prompt().contains("up to 2 hexes"));
}
