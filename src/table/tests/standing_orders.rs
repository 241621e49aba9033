use super::{Moment, Save};
use crate::players::StandingOrder;
use crate::table::{Command, Table};
use crate::tests::fixture::{self, THEN_A_HIT, TO_MOVES, person};

/// Two dice hit the impi at E4, which has a strength of 2.
const THEN_TWO_HITS: &str = "done; dice infantry infantry; battle E7 E4";

fn table_with(order: StandingOrder) -> Table {
    let mut table = fixture::table();
    table.set_standing_order(table.wing("chest"), order);
    table.run(TO_MOVES);
    table
}

#[test]
fn with_no_standing_order_the_owner_is_asked() {
    let mut table = table_with(StandingOrder::Ask);
    assert_eq!(table.run(THEN_TWO_HITS).actor(), "chest");
    assert_eq!(table.lines(), ["convert 0", "convert 1", "convert 2"]);
}

#[test]
fn fewest_losses_turns_every_hit_and_still_asks_where_to_retreat() {
    let mut table = table_with(StandingOrder::FewestLosses);
    assert_eq!(table.run(THEN_TWO_HITS).run("retreat E2").strength_at("E2"), 2);
}

#[test]
fn only_to_survive_stands_and_takes_a_hit_that_will_not_kill() {
    let mut table = table_with(StandingOrder::OnlyToSurvive);
    assert_eq!(table.run(THEN_A_HIT).actor(), "garrison");
    assert_eq!(table.strength_at("E4"), 1);
}

#[test]
fn only_to_survive_turns_the_one_hit_that_would_kill() {
    let mut table = table_with(StandingOrder::OnlyToSurvive);
    assert_eq!(table.run(THEN_TWO_HITS).run("retreat E3").strength_at("E3"), 1);
}

#[test]
fn an_answer_that_a_standing_order_would_give_again_is_not_offered_for_undo() {
    let mut table = table_with(StandingOrder::FewestLosses);
    assert_eq!(table.run(THEN_A_HIT).actor(), "chest");
    assert!(!table.can_undo());
    assert!(table.command(&Command::Undo).is_err());
}

#[test]
fn a_standing_order_holds_for_all_of_one_persons_wings_and_no_others() {
    let orders = |mut table: Table| {
        table.set_standing_order(table.wing("horn"), StandingOrder::FewestLosses);
        ["garrison", "chest", "column", "horn"]
            .map(|wing| table.seats().wings[table.wing(wing)].standing_order == StandingOrder::FewestLosses)
    };
    assert_eq!(orders(fixture::table()), [false, true, false, true]);
    let apart = fixture::setup().seating("horn", &person("Dee"));
    assert_eq!(orders(Table::new(apart, 1, None)), [false, false, false, true]);
}

#[test]
fn a_standing_order_is_saved_and_leaves_an_earlier_undo_standing() {
    let save = Save::new();
    let mut table = save.begin(fixture::setup());
    table.run(TO_MOVES).run(THEN_A_HIT).run("convert 1; undo");
    table.set_standing_order(table.wing("chest"), StandingOrder::OnlyToSurvive);
    table.answer_unasked();
    assert_eq!(table.strength_at("E4"), 1);
    let moment = Moment::of(&table);
    drop(table);
    moment.assert_is(&save.resume());
}

#[test]
fn declining_to_answer_attacks_lasts_for_one_turn() {
    let mut table = crate::table::Table::new(fixture::tactics("ambush"), 1, None);
    let misses = format!("dice{}", " cavalry".repeat(4));
    table.run(&misses).run("play stand-fast; order I7; done; battle I7 I6").waive();
    table.answer_unasked();
    table.run("play probe-centre; done; play skirmish-right; play assault-left; done");
    while table.actor() != "garrison" {
        table.run("done");
    }
    assert_eq!(table.run("play scouts; order I7; done; battle I7 I6").actor(), "horn");
}

#[test]
fn an_absent_player_with_a_standing_order_is_not_asked_where_to_retreat() {
    for (order, actor) in [(StandingOrder::FewestLosses, "garrison"), (StandingOrder::Ask, "chest")] {
        let mut table = table_with(order);
        table.set_away([table.wing("chest")].into_iter().collect());
        assert_eq!(table.run(THEN_TWO_HITS).actor(), actor);
    }
}

#[test]
fn nor_is_one_who_leaves_while_being_asked() {
    let mut table = table_with(StandingOrder::FewestLosses);
    assert_eq!(table.run(THEN_TWO_HITS).actor(), "chest");
    table.set_away([table.wing("chest")].into_iter().collect());
    assert_eq!((table.actor(), table.strength_at("E4")), ("garrison", 0));
}
