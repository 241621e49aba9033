//! The crossover, where a card says which parties act and how far they go.

use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::{Ground, built_in};

fn crossover(parties: &str) -> Ground {
    Ground::new("fugitives-drift-cards", parties).track("fugitives-to-come", 0).track("warriors-to-come", 0)
}

fn played(mut fight: Fight, card: &str) -> Fight {
    fight.begin("").play(card);
    fight
}

/// A side with a party in every row of column H, having played a card.
fn column(side: &str, card: &str) -> Fight {
    let (own, enemy) = if side == "british" { ("soldier", "warrior") } else { ("warrior", "soldier") };
    let parties: Vec<String> = (1..=9).map(|row| format!("{own} 1 H{row}")).collect();
    let ground = crossover(&format!("{}, {enemy} 1 Q5", parties.join(", ")));
    played(if side == "british" { ground.british() } else { ground.zulus() }, card)
}

fn rows_ordered(fight: &Fight) -> String {
    fight.under_orders().iter().map(|at| &at[1..]).collect()
}

/// Orders the first party on offer for as long as there is one, and gives the rows.
fn order_all(mut fight: Fight) -> String {
    while let Some(at) = fight.options("order").first() {
        fight.act(&format!("order {at}"));
    }
    rows_ordered(&fight)
}

#[test]
fn the_deck_has_twenty_four_cards_of_eight_kinds() {
    let deck = built_in("fugitives-drift-cards").deck;
    let counts: Vec<_> =
        deck.cards.iter().map(|(id, card)| format!("{} {}", card.count, deck.cards.id(id))).collect();
    assert_eq!(
        counts.join(", "),
        "2 keep-left, 4 down-the-trail, 2 keep-right, 5 press-on, 3 spread-out, 3 run-for-it, \
         2 fighting-retreat, 3 all-together"
    );
}

#[test]
fn the_sections_are_rows_one_to_three_four_to_six_and_seven_to_nine_as_each_side_faces() {
    let rows =
        |side| ["keep-left", "down-the-trail", "keep-right"].map(|card| rows_ordered(&column(side, card)));
    assert_eq!(rows("british"), ["123", "456", "789"]);
    assert_eq!(rows("zulu"), ["789", "456", "123"]);
}

#[test]
fn keep_left_and_keep_right_order_two_more_parties_and_down_the_trail_one() {
    let rows = ["keep-left", "down-the-trail", "keep-right"].map(|card| order_all(column("british", card)));
    assert_eq!(rows, ["12345", "1456", "12789"]);
}

#[test]
fn press_on_orders_four_spread_out_two_in_each_section_and_all_together_everyone() {
    for side in ["british", "zulu"] {
        let rows = ["press-on", "spread-out", "all-together"].map(|card| order_all(column(side, card)));
        assert_eq!(rows, ["1234", "124578", "123456789"]);
    }
}

#[test]
fn run_for_it_takes_three_parties_of_either_side_three_hexes() {
    for side in ["british", "zulu"] {
        assert_eq!(order_all(column(side, "run-for-it")), "123");
        assert_eq!(column(side, "run-for-it").order("H5").farthest("H5"), 3);
    }
}

#[test]
fn run_for_it_still_allows_fire_only_after_one_hex() {
    let mut fight = column("british", "run-for-it");
    fight.order("H5");
    assert_eq!(fight.fork().act("move H5 I5").volley("I5 Q5"), "1d6 5+");
    assert_eq!(fight.act("move H5 J5").next_turn(), "zulu");
}

#[test]
fn fighting_retreat_lets_three_british_parties_go_two_hexes_and_fire() {
    assert_eq!(order_all(column("british", "fighting-retreat")), "123");
    let mut fight = column("british", "fighting-retreat");
    assert_eq!(fight.order("H5").farthest("H5"), 2);
    assert_eq!(fight.act("move H5 J5").volley("J5 Q5"), "1d6 5+");
}

#[test]
fn horns_close_takes_two_zulu_parties_on_each_flank_three_hexes() {
    assert_eq!(order_all(column("zulu", "fighting-retreat")), "1278");
    let mut fight = column("zulu", "fighting-retreat");
    assert_eq!(fight.order("H1").farthest("H1"), 3);
    assert_eq!(fight.act("move H1 I1").next_turn(), "british");
}

#[test]
fn a_party_with_no_order_neither_moves_nor_fires() {
    let mut fight = column("british", "press-on");
    assert_eq!(fight.order("H5").farthest("H4"), 0);

    assert_eq!(fight.act("move H5 I5").options("battle"), ["I5 Q5"]);
}

#[test]
fn fire_is_unchanged_and_nobody_retreats() {
    let mut fight = played(crossover("soldier 6 D5, warrior 6 G5").british(), "all-together");
    assert_eq!(fight.act("move D5 E5").throw("battle E5 G5", "1 2 3 4 5 6").here("G5"), "warrior 3");
}

#[test]
fn parties_in_contact_fight_the_same_duels_without_an_order() {
    let mut fight = played(crossover("soldier 3 E5, warrior 3 F5").british(), "press-on");
    fight.finish("3 3 | 3 4 | 3 5");
    assert_eq!([fight.here("E5"), fight.here("F5")], ["soldier 2", "warrior 2"]);
}

#[test]
fn arrivals_come_before_the_card_and_may_be_ordered_by_it() {
    let mut fight = crossover("").track("fugitives-to-come", 24).british();
    assert_eq!(fight.begin("3 | 1").play("press-on").options("order"), ["A5"]);
}

#[test]
fn the_british_hold_four_cards_and_the_zulus_three_and_each_draws_after_playing() {
    let mut fight = played(crossover("soldier 1 E5").british(), "press-on");
    assert_eq!(fight.hand("british").len(), 3);
    fight.finish("");
    assert_eq!(["british", "zulu"].map(|wing| fight.hand(wing).len()), [4, 3]);
}
