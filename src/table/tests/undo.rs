use super::{Moment, after};
use crate::table::{Command, Table};
use crate::tests::fixture::{self, COMPUTER, IDLE_TURN, THEN_A_HIT, TO_MOVES, person};

#[track_caller]
fn assert_nothing_to_undo(table: &mut Table) {
    let before = Moment::of(table);
    assert!(!table.can_undo());
    assert_eq!(table.command(&Command::Undo).unwrap_err().reason, "There is nothing that can be undone.");
    before.assert_is(table);
}

#[test]
fn undo_goes_back_one_action_at_a_time_to_the_start_of_the_turn() {
    let (mut table, mut moments) = (fixture::table(), Vec::new());
    for line in format!("{TO_MOVES}; move E7 E6; move G7 G6; done").split(';') {
        moments.push(Moment::of(&table));
        table.run(line);
    }
    for moment in moments.iter().rev() {
        moment.assert_is(table.run("undo"));
    }
    assert_nothing_to_undo(&mut table);
}

#[test]
fn a_refused_action_is_not_a_step_to_undo() {
    let mut table = fixture::table();
    table.run(TO_MOVES).run("move E7 E6");
    let too_far = Command::read(table.actor_view(), "move G7 A1").unwrap();
    assert!(table.command(&too_far).is_err());
    after(TO_MOVES).assert_is(table.run("undo"));
}

#[test]
fn a_battle_cannot_be_undone_even_if_every_die_misses() {
    let mut table = fixture::table();
    table.run(TO_MOVES).run("done; dice cavalry cavalry; battle E7 E4");
    assert_eq!(table.actor(), "garrison");
    assert_nothing_to_undo(&mut table);
}

#[test]
fn a_roll_for_a_card_cannot_be_undone() {
    let board = fixture::BOARD.replace("\"rally\"", "\"call-for-reinforcements\"");
    let mut table = Table::new(fixture::setup_of(&board), 1, None);
    table.run("dice infantry; play call-for-reinforcements");
    assert_eq!(table.actor(), "garrison");
    assert_nothing_to_undo(&mut table);
}

#[test]
fn a_draw_cannot_be_undone_even_if_the_same_person_has_the_next_turn() {
    let mut wings: Vec<&str> = fixture::BOARD.split("[[wings]]").collect();
    wings.swap(2, 3);
    let mut table = Table::new(fixture::setup_of(&wings.join("[[wings]]")), 1, None);
    assert_eq!(table.run(IDLE_TURN).actor(), "column");
    assert_nothing_to_undo(&mut table);
}

#[test]
fn neither_an_offer_to_another_person_nor_their_answer_can_be_undone() {
    for answer in ["accept", "refuse"] {
        let mut table = Table::new(fixture::setup().seating("column", &person("Ben")), 1, None);
        assert_eq!(table.run("swap rally bombard").actor(), "column");
        assert_nothing_to_undo(&mut table);
        assert_eq!(table.run(answer).actor(), "garrison");
        assert_nothing_to_undo(&mut table);
    }
}

#[test]
fn an_offer_to_a_computer_cannot_be_undone() {
    let mut table = Table::new(fixture::setup().seating("column", &COMPUTER), 1, None);
    assert!(table.run("swap rally bombard").computer_is_to_act());
    assert_nothing_to_undo(&mut table);
}

#[test]
fn a_swap_with_oneself_is_made_unasked_and_undone_as_a_whole() {
    let mut table = fixture::table();
    let start = Moment::of(&table);
    assert_eq!(table.run("swap rally bombard").actor(), "garrison");
    assert_eq!(table.hand("garrison"), ["attack-centre", "bombard", "probe-left"]);
    assert_eq!(table.hand("column"), ["skirmish-right", "rally", "leadership"]);
    start.assert_is(table.run("undo"));
}

#[test]
fn a_defender_may_think_again_until_the_attacker_must_act() {
    let mut table = fixture::table();
    let asked = Moment::of(table.run(TO_MOVES).run(THEN_A_HIT));
    asked.assert_is(table.run("convert 1; undo"));
    assert_eq!(table.run("convert 1; retreat E3").actor(), "garrison");
    assert_nothing_to_undo(&mut table);
}
