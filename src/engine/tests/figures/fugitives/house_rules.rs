//! Switching off our restrictions, and changing the numbers, in the data alone.

use super::{firing, flight, trail};

#[test]
fn without_presses_on_the_british_may_stay_or_go_back() {
    let mut fight = flight("soldier 1 E5").house_rule("units.soldier.presses_on = false").british();
    assert!(fight.begin("").can("done") && fight.can("move E5 C5"));
}

#[test]
fn a_larger_pool_lifts_the_limit_on_zulus() {
    let mut fight = trail("soldier 1 E5")
        .house_rule("tracks.warriors-to-come.start = 9999")
        .house_rule("tracks.band-2-reserve.start = 99")
        .zulus();
    assert_eq!(fight.begin("6 5 | 1").track("warriors-to-come"), 9994);
}

#[test]
fn without_its_clause_there_is_no_limit_of_thirty_turns() {
    let rule = "steps.victory.when = [{ empty = 'fugitives-to-come', gone = 'soldier' }]";
    let mut fight = flight("soldier 6 E5").house_rule(rule).british();
    for _ in 0..40 {
        assert_eq!(fight.pass().begin("").grade(), "");
    }
}

#[test]
fn friends_can_be_made_to_block_sight() {
    let ground = flight("soldier 1 E5, soldier 1 F5, warrior 1 G5").house_rule("sees_past_friends = false");
    assert_eq!(firing(ground.british()).options("battle"), ["F5 G5"]);
}

#[test]
fn an_enemy_can_be_made_to_hide_nobody() {
    let ground = || flight("soldier 1 E5, warrior 1 F5, warrior 1 G5");
    assert_eq!(firing(ground().british()).options("battle"), ["E5 F5"]);
    let open = ground().house_rule("sees_past_enemies = true");
    assert_eq!(firing(open.british()).options("battle"), ["E5 F5", "E5 G5"]);
}

#[test]
fn key_figures_can_be_left_out() {
    let ground =
        trail("").track("fugitives-to-come", 17).house_rule("steps.fugitives-enter.key_figures = []");
    assert_eq!(ground.british().begin("1 | 1").here("A5"), "soldier 1");
}

#[test]
fn the_dice_for_arrivals_and_ammunition_come_from_the_data() {
    let ground = trail("").house_rule("steps.fugitives-enter = { figures = '2d3', ammunition = '1d10' }");
    let mut fight = ground.british();
    assert_eq!(fight.begin("2 3 | 9").here("A5"), "soldier 5");
    assert_eq!(fight.piece("A5").party.ammunition, Some(9));
}

#[test]
fn a_bands_entry_roll_comes_from_the_data() {
    let ground =
        trail("soldier 1 E5").edit("roll = \"1d6\", needs = \"6+\"", "roll = \"2d6\", needs = \"4-\"");
    assert_eq!(ground.zulus().begin("2 2 1 | 2 3").track("warriors-to-come"), 43);
}

#[test]
fn the_moves_come_from_the_data() {
    let mut fight =
        flight("soldier 1 E5, warrior 1 R5").house_rule("units.soldier = { move = 3, march = 4 }").british();
    assert_eq!(fight.begin("").farthest("E5"), 4);
    assert_eq!(fight.act("move E5 H5").volley("H5 R5"), "1d6 5+");
}

#[test]
fn the_limit_on_a_hex_comes_from_the_data() {
    let mut fight = flight("soldier 4 E5, soldier 4 F5").house_rule("figures_per_hex = 8").british();
    assert!(fight.begin("").can("move E5 F5"));
}

#[test]
fn a_weapons_dice_ranges_and_modifiers_come_from_the_data() {
    let ground = flight("soldier 2 E5, warrior 1 I5, warrior 1 E1, warrior 1 A4, warrior 1 J9")
        .house_rule("weapons.rifle = { roll = '2d10', needs = '3+', close_range = 3, range = 5 }")
        .edit("by = -1, when = \"long-range\"", "by = -4, when = \"long-range\"");
    let fight = firing(ground.british());
    assert_eq!(["E5 I5", "E5 J9"].map(|hexes| fight.volley(hexes)), ["4d10 7+", ""]);
    let ground = flight("soldier 2 E5, warrior 1 I5").house_rule("weapons.rifle.close_range = 4");
    assert_eq!(firing(ground.british()).volley("E5 I5"), "2d6 4+");
}

#[test]
fn the_dice_and_bonuses_of_a_duel_come_from_the_data() {
    let ground = flight("soldier 1 E5, warrior 1 F5")
        .house_rule("steps.fight.duel = { roll = '1d10', dies_on = 10 }")
        .edit("by = 1, side = \"british\"", "by = 9, side = \"british\"");
    assert_eq!(ground.british().begin("").finish("2 10").here("F5"), "");
}

#[test]
fn the_last_turn_and_the_grades_come_from_the_data() {
    let ground = flight("soldier 1 E5").track("saved", 2).edit("after_round = 30", "after_round = 1");
    assert_eq!(ground.house_rule("grades.minor-zulu.from = 2").zulus().begin("").grade(), "minor-zulu");
}
