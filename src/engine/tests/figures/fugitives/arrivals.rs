//! The table, and who comes onto it.

use super::{flight, trail};
use crate::engine::tests::field::hex;
use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::Ground;
use crate::engine::tests::parties::{assert_close, built_in};

const EVERY_BAND: &str = "soldier 1 E5, soldier 1 H5, soldier 1 K5, soldier 1 N5, soldier 1 Q5";

fn zulus_on_the_table(fight: &Fight) -> u16 {
    let zulus = fight.game.state.forces.of(fight.game.scenario.rules.sides.find("zulu").unwrap());
    zulus.map(|(_, piece)| u16::from(piece.strength)).sum()
}

/// With no band likely to run out.
fn gauntlet(parties: &str) -> Ground {
    let tracks = [
        "warriors-to-come",
        "band-2-reserve",
        "band-3-reserve",
        "band-4-reserve",
        "band-5-reserve",
        "band-6-reserve",
    ];
    tracks.into_iter().fold(trail(parties), |ground, track| ground.track(track, 99))
}

#[test]
fn the_table_is_six_bands_of_three_columns_and_then_the_river() {
    let scenario = built_in("fugitives-drift");
    let zone = |id: &str| &scenario.board.zones[scenario.rules.zones.find(id).unwrap()];
    assert_eq!((scenario.board.grid.columns(), scenario.board.grid.rows()), (19, 9));
    for at in scenario.board.grid.hexes() {
        let is_last = !scenario.board.grid.contains(at.step(crate::hex::Direction::E));
        assert_eq!(zone("far-bank").contains(&at), is_last, "{at}");
        assert_eq!(scenario.terrain(at).name == "river", is_last, "{at}");
        assert!(is_last || zone(&format!("band-{}", at.column() / 3 + 1)).contains(&at), "{at}");
    }
    assert!(scenario.board.pieces.is_empty());
}

#[test]
fn the_british_go_first_and_the_sides_then_alternate() {
    let mut fight = flight("soldier 1 A5").british();
    assert_eq!(fight.next_turn(), "british");
    assert_eq!(fight.begin("").act("move A5 B5").next_turn(), "zulu");
    assert_eq!(fight.begin("").next_turn(), "british");
}

#[test]
fn one_die_brings_the_british_to_the_middle_of_the_west_edge_and_another_gives_their_ammunition() {
    let mut fight = trail("").british();
    fight.begin("4 | 2");
    assert_eq!((fight.here("A5").as_str(), fight.track("fugitives-to-come")), ("soldier 4", 20));
    assert_eq!(fight.piece("A5").party.ammunition, Some(2));
}

#[test]
fn british_arrivals_may_move_and_fire_at_once() {
    let mut fight = trail("warrior 1 D5").british();
    assert_eq!(fight.begin("4 | 2").act("move A5 B5").volley("B5 D5"), "4d6 4+");
}

#[test]
fn no_more_british_come_than_are_left_of_the_twenty_four() {
    let mut fight = trail("").track("fugitives-to-come", 2).british();
    assert_eq!(fight.begin("6 | 1").here("A5"), "soldier 2 nco");
    assert_eq!(fight.act("move A5 C5").pass().begin("").here("A5"), "");
}

#[test]
fn the_eighth_is_an_nco_the_sixteenth_an_officer_and_the_last_an_nco() {
    for nth in 1..=24 {
        let key = match nth {
            8 | 24 => " nco",
            16 => " officer",
            _ => "",
        };
        let mut fight = trail("").track("fugitives-to-come", 25 - nth).british();
        assert_eq!(fight.begin("1 | 1").here("A5"), format!("soldier 1{key}"), "figure {nth}");
    }
}

#[test]
fn a_key_figure_is_one_of_the_number_rolled() {
    let mut fight = trail("").track("fugitives-to-come", 19).british();
    assert_eq!(fight.begin("5 | 1").here("A5"), "soldier 5 nco");
}

#[test]
fn british_who_find_their_hex_held_come_on_beside_it() {
    let mut fight = trail("warrior 1 A5").british();
    fight.begin("3 | 1");
    assert_eq!(fight.here("A4") + &fight.here("A6"), "soldier 3");
}

#[test]
fn no_zulu_is_rolled_for_while_the_british_are_in_the_first_band() {
    assert_eq!(zulus_on_the_table(trail("soldier 1 C5").zulus().begin("")), 0);
}

#[test]
fn bands_two_to_six_admit_on_six_five_four_three_and_two() {
    for (column, least) in [("D", 6), ("G", 5), ("J", 4), ("M", 3), ("P", 2)] {
        let mut fight = gauntlet(&format!("soldier 1 {column}5")).zulus();
        fight.begin(&format!("{least} 3 | {}", least - 1));
        assert_eq!(fight.here(&format!("{column}1")), "warrior 3");
        assert_eq!(zulus_on_the_table(&fight), 3);
    }
}

#[test]
fn each_long_edge_is_diced_for_separately() {
    let mut fight = gauntlet("soldier 1 E5").zulus();
    fight.begin("6 2 | 6 5");
    assert_eq!([fight.here("D1"), fight.here("D9")], ["warrior 2", "warrior 5"]);
}

#[test]
fn a_band_opens_when_a_briton_enters_it_and_stays_open_when_he_has_left() {
    let mut fight = gauntlet("soldier 1 C5").track("fugitives-to-come", 0).british();
    fight.begin("").act("move C5 E5").begin("5 | 5");
    fight.begin("").act("move E5 G5").begin("6 1 | 1 | 1 | 5 2");
    assert_eq!([fight.here("D1"), fight.here("G9")], ["warrior 1", "warrior 2"]);
}

#[test]
fn zulus_do_not_open_a_band_for_themselves() {
    assert_eq!(zulus_on_the_table(trail("soldier 1 A5, warrior 1 Q5").zulus().begin("")), 1);
}

#[test]
fn with_every_band_open_seventeen_and_a_half_zulus_come_on_average() {
    let (start, mut total) = (gauntlet(EVERY_BAND).zulus(), 0);
    for gate in 0..10 {
        for entry in 1..=6 {
            for number in 1..=6 {
                let mut fight = start.fork();
                // Every other gate fails on a 1. If this one fails too, its number is never thrown.
                let mut dice = vec![1; 11];
                dice[gate] = entry;
                dice[gate + 1] = if entry >= 6 - gate as u8 / 2 { number } else { 1 };
                fight.game.queue_dice(&dice.into_iter().map(crate::engine::Die::Number).collect::<Vec<_>>());
                fight.act("section left");
                total += zulus_on_the_table(&fight);
            }
        }
    }
    assert_close(f64::from(total) / 36.0, 17.5);
}

#[test]
fn zulu_arrivals_may_act_at_once_and_may_move_into_the_first_band() {
    let mut fight = gauntlet("soldier 1 E5").zulus();
    assert_eq!(fight.begin("6 2 | 1").act("move D1 B1").here("B1"), "warrior 2");
}

#[test]
fn zulus_who_find_their_hex_full_or_held_take_the_nearest_on_that_edge_in_an_open_band() {
    for blocker in ["warrior 4 D1", "soldier 1 D1"] {
        let mut fight = gauntlet(&format!("soldier 1 E5, soldier 1 H5, {blocker}")).zulus();
        assert_eq!(fight.begin("6 3 | 1 | 1 | 1").here("G1"), "warrior 3");
        let mut fight = gauntlet(&format!("soldier 1 E5, {blocker}")).zulus();
        assert_eq!(fight.begin("6 3 | 1").here("G1"), "");
        assert_eq!(fight.track("band-2-reserve"), 99);
    }
}

#[test]
fn the_last_of_the_zulus_ends_the_rolling() {
    assert_eq!(trail("").british().track("warriors-to-come"), 44);
    let mut fight = trail(EVERY_BAND).track("warriors-to-come", 2).zulus();
    assert_eq!(fight.begin("6 5").here("D1"), "warrior 2");
}

#[test]
fn dead_zulus_do_not_return() {
    let mut fight = flight("soldier 1 A5, warrior 1 D5").british();
    fight.begin("").act("move A5 B5").throw("battle B5 D5", "6");
    assert_eq!((fight.here("D5").as_str(), fight.track("warriors-to-come")), ("", 0));
}

#[test]
fn only_the_first_party_of_six_zulus_has_a_leader() {
    let mut fight = gauntlet("soldier 1 E5, soldier 1 H5").zulus();
    fight.begin("6 5 | 6 6 | 6 6 | 1");
    assert_eq!(["D1", "D9", "G1"].map(|at| fight.here(at)), ["warrior 5", "warrior 6 induna", "warrior 6"]);
}

#[test]
fn the_donga_thorn_and_boulders_are_cover_and_the_trail_is_not() {
    let scenario = built_in("fugitives-drift");
    assert_eq!(["H1", "K1", "C1", "A5"].map(|at| scenario.terrain(hex(at)).cover), [1, 1, 1, 0]);
}

#[test]
fn a_band_admits_no_more_than_its_own_share_and_takes_nothing_from_another() {
    let mut fight = trail("soldier 1 E5").track("band-2-reserve", 4).zulus();
    assert_eq!(fight.begin("6 5").here("D1"), "warrior 4");
    assert_eq!(
        ["band-2-reserve", "band-6-reserve", "warriors-to-come"].map(|id| fight.track(id)),
        [0, 11, 40]
    );
}

#[test]
fn from_the_third_round_two_parties_follow_from_the_west_until_the_third_band_is_reached() {
    let in_round_three = |soldier| {
        let mut fight = trail(soldier).track("warriors-to-come", 0).track("fugitives-to-come", 0).zulus();
        assert_eq!(zulus_on_the_table(fight.begin("").pass().begin("")), 0);
        fight.pass();
        fight
    };
    assert_eq!(in_round_three("soldier 1 F5").begin("2 | 3").here("A5"), "warrior 2, warrior 3");
    assert_eq!(zulus_on_the_table(in_round_three("soldier 1 G5").begin("")), 0);
}

#[test]
fn anybody_can_read_where_more_may_come_on_and_how_likely_that_is() {
    let fight = trail("soldier 1 E5").zulus();
    let reserves = fight.view().reserves();
    let at = |name| reserves.iter().find(|reserve| reserve.hex == hex(name)).unwrap();
    for (name, figures, chance) in [("D1", 3.0, 1.0 / 6.0), ("D9", 3.0, 1.0 / 6.0), ("P1", 5.5, 0.0)] {
        assert_close(at(name).figures, figures);
        assert_close(at(name).chance, chance);
    }
}
