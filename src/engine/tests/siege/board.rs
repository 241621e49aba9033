//! The set-up, the turn and the end.

use super::{killing, post};
use crate::engine::scenario::{Placement, Role};
use crate::engine::tests::field::hex;
use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::built_in;

/// The strengths of the pieces of a kind that the board sets out.
fn set_out(kind: &str, wanted: impl Fn(&Placement) -> bool) -> Vec<u8> {
    let scenario = built_in("rorkes-drift");
    let pieces = scenario.board.pieces.iter().filter(|piece| scenario.rules.units.id(piece.kind) == kind);
    pieces.filter(|piece| wanted(piece)).map(|piece| piece.strength).collect()
}

fn figures_in(zone: &str, kind: &str) -> u8 {
    let scenario = built_in("rorkes-drift");
    let hexes = &scenario.board.zones[scenario.rules.zones.find(zone).unwrap()];
    set_out(kind, |piece| hexes.contains(&piece.hex)).iter().sum()
}

fn in_turn(turn: u32, pieces: &str) -> Fight {
    let mut fight = post(pieces);
    for _ in 1..turn {
        fight.pass();
    }
    fight
}

#[test]
fn there_are_685_zulus_in_seven_units_of_54_six_of_48_and_19_riflemen_each_with_an_induna() {
    let led = |kind| set_out(kind, |piece| piece.key.is_some());
    assert_eq!(led("company"), [[54; 7].as_slice(), &[48; 6]].concat());
    assert_eq!(led("riflemen"), [19]);
    let scenario = built_in("rorkes-drift");
    let zulus =
        scenario.board.pieces.iter().filter(|piece| scenario.rules.besieges(scenario.side_of(piece.wing)));
    assert_eq!(zulus.map(|piece| u16::from(piece.strength)).sum::<u16>(), 685);
}

#[test]
fn seven_units_lie_north_one_west_three_south_and_two_east() {
    let (north_west, south_east) = (hex("C3"), hex("N8"));
    let quarters: [&dyn Fn(&Placement) -> bool; 4] = [
        &|piece| piece.hex.row() < north_west.row(),
        &|piece| piece.hex.column() < north_west.column(),
        &|piece| piece.hex.row() > south_east.row(),
        &|piece| piece.hex.column() > south_east.column(),
    ];
    assert_eq!(quarters.map(|quarter| set_out("company", quarter).len()), [7, 1, 3, 2]);
}

#[test]
fn there_are_95_british_in_three_zones_and_five_patients_in_the_hospital() {
    assert_eq!(set_out("soldier", |_| true).iter().sum::<u8>(), 95);
    assert_eq!(["hospital", "centre", "storehouse"].map(|zone| figures_in(zone, "soldier")), [28, 34, 33]);
    assert_eq!(figures_in("hospital-building", "patient"), 5);
}

#[test]
fn the_roofs_the_rooms_and_the_kraal_have_their_share() {
    assert_eq!(["hospital-roof", "store-roof", "kraal"].map(|zone| figures_in(zone, "soldier")), [4, 5, 10]);
    assert_eq!(
        ["hospital-building", "store-building"].map(|zone| figures_in(zone, "soldier")),
        [4 + 6, 5 + 3]
    );
}

#[test]
fn bromhead_has_the_hospital_bourne_the_centre_and_chard_the_storehouse() {
    let scenario = built_in("rorkes-drift");
    let rules = &scenario.rules;
    let post = |piece: &Placement| {
        Some((rules.units.id(piece.key?), rules.zones.id(scenario.zone_at(piece.hex, Role::Area)?)))
    };
    let posts: Vec<_> = scenario.board.pieces.iter().filter_map(post).collect();
    assert_eq!(posts, [("bromhead", "hospital"), ("bourne", "centre"), ("chard", "storehouse")]);
}

#[test]
fn hooks_room_has_an_outer_door_and_one_to_the_yard_and_the_other_rooms_open_only_outward() {
    let fight = post("");
    let doors = |room: &str| {
        let beyond = hex(room)
            .neighbours()
            .into_iter()
            .filter(|next| fight.between(room, &next.to_string()) == "door");
        beyond
            .map(|next| if fight.game.scenario.is_inside(next) { "yard" } else { "out" })
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(["D6", "D7", "E7", "F7"].map(doors), ["yard out", "out", "out", "out"]);
}

#[test]
fn the_post_is_walled_all_round() {
    let fight = post("");
    let scenario = &fight.game.scenario;
    for inside in scenario.board.grid.hexes().filter(|&hex| scenario.is_inside(hex)) {
        for outside in inside.neighbours().into_iter().filter(|&hex| !scenario.is_inside(hex)) {
            assert_ne!(fight.between(&inside.to_string(), &outside.to_string()), "", "{inside} to {outside}");
        }
    }
}

#[test]
fn the_first_turn_is_at_four_and_each_is_half_an_hour() {
    let clock = built_in("rorkes-drift").rules.clock.unwrap();
    assert_eq!([1, 13, 16].map(|turn| clock.time(turn)), ["16:00", "22:00", "23:30"]);
}

#[test]
fn a_turn_runs_from_standing_up_through_movement_and_two_fires_to_the_buildings() {
    let mut fight = post("soldier K7, lying L9");
    fight.begin("3 3").throw("battle K7 L9", "1").act("done; pick L9; to K8");
    let [second_fire, toll] = ["6", "1 1 | 1"];
    let [door, roof, fire, dousing, climber] = ["1 2 3", "6 1 1 1 1", "5 5", "6", "3 | 1 1"];
    fight.throw("battle K7 K8", &[second_fire, toll, door, roof, fire, dousing, climber].join(" | "));
    assert_eq!(fight.view().round(), 2);
}

#[test]
fn after_the_melee_come_its_toll_its_morale_test_and_the_test_for_seeing_a_rout() {
    let mut fight = post("soldier 2 H4, at-wall H3 I3, lying I2");
    fight.begin("3 3").act("done; done; done");
    assert_eq!(
        fight.throw("done", &format!("{} | 3 3 | 1 1 | 2 2 | 1 1 | 4 4", killing(0))).routs(),
        ["H3", "I2"]
    );
}

#[test]
fn the_zulus_win_in_any_turn_that_leaves_no_fit_briton() {
    for turn in [1, 16] {
        assert_eq!(in_turn(turn, "patient L5, lying H1").step("victory", "").winner(), Some("zulu"));
    }
}

#[test]
fn the_british_win_if_one_fit_man_is_left_after_the_sixteenth_turn() {
    assert_eq!(in_turn(15, "soldier 1 chard L5").step("victory", "").winner(), None);
    assert_eq!(in_turn(16, "soldier 1 chard L5").step("victory", "").winner(), Some("british"));
}

#[test]
fn the_british_victory_is_major_if_four_patients_live() {
    for (patients, grade) in [(0, "minor-british"), (3, "minor-british"), (4, "major-british")] {
        let mut fight = in_turn(16, &format!("{} soldier L5", "patient L5,".repeat(patients)));
        assert_eq!(fight.step("count-patients", "").step("victory", "").grade(), grade);
    }
}

#[test]
fn a_patient_who_is_left_in_the_hospital_is_not_safe() {
    let mut fight = post("patient F7, patient F6, soldier L5, at-wall C6 C7");
    assert_eq!(fight.step("count-patients", "").track("patients"), 2);
    fight.step("storm", "1 1 1 | 6 1 1 1 1 | 1 1");
    assert_eq!(fight.step("count-patients", "").track("patients"), 1);
}
