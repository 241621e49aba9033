use std::collections::HashSet;

use super::{LARGE, PLAIN, SMALL, Sitting, blank};
use crate::engine::Event;
use crate::table::{Autosave, Table};
use crate::tests::fixture::{self, THEN_A_HIT, TO_MOVES};
use crate::tui::{BattleScreen, Input, Key, Request};

/// Three units, each with where it goes and whom it attacks from there. They are taken against the order in
/// which the screen offers them, which costs the most.
const PLAN: [[&str; 3]; 3] = [["G7", "G6", "G4"], ["E7", "E6", "E4"], ["I7", "I6", "H4"]];

/// Every die will miss, so that the enemy has nothing to answer.
fn ready_for_the_plan(size: super::Size) -> Sitting {
    let mut sitting = Sitting::begun(size);
    sitting.run(&format!("dice {}", "cavalry ".repeat(15)));
    sitting
}

#[track_caller]
fn assert_the_plan_was_carried_out(sitting: &Sitting) {
    let deeds = sitting.table.log(0, None).filter_map(|event| match event {
        Event::Move(journey) => Some(format!("{} {}", journey.from, journey.to)),
        Event::Battle { from, to, .. } => Some(format!("{from} {to}")),
        _ => None,
    });
    assert_eq!(deeds.collect::<Vec<_>>(), ["G7 G6", "E7 E6", "I7 I6", "G6 G4", "E6 E4", "I6 H4"]);
    assert_eq!(sitting.table.actor(), "chest");
    assert!(sitting.presses <= 18, "it took {}", sitting.presses);
}

#[test]
fn a_card_three_moves_and_three_battles_take_at_most_18_keys() {
    for size in [SMALL, LARGE] {
        let mut sitting = ready_for_the_plan(size);
        sitting.keys("1");
        let orders = PLAN.map(|[from, ..]| (format!("order {from}"), from));
        let moves = PLAN.map(|[from, to, _]| (format!("move {from} {to}"), to));
        let battles = PLAN.map(|[_, from, to]| (format!("battle {from} {to}"), to));
        for (line, hex) in [orders, moves, battles].concat() {
            let action = sitting.settle().table.actor_view().read(&line).unwrap();
            while sitting.screen.key_for(action).is_none() && sitting.presses <= 18 {
                sitting.press(Key::Tab);
            }
            let key = sitting.screen.key_for(action).unwrap();
            assert!(sitting.spine(hex).contains(key), "`{key}` is not on {hex}:\n{}", sitting.text());
            sitting.press(Key::Char(key));
        }
        assert_the_plan_was_carried_out(&sitting);
    }
}

#[test]
fn a_card_three_moves_and_three_battles_take_at_most_18_clicks() {
    for size in [SMALL, LARGE] {
        let mut sitting = ready_for_the_plan(size);
        sitting.click_on("Attack Centre");
        let (orders, moves) = (PLAN.map(|[from, ..]| from), PLAN.map(|[from, to, _]| [from, to]));
        let battles = PLAN.map(|[_, from, to]| [from, to]);
        for hex in [&orders[..], &moves.concat(), &battles.concat()].concat() {
            sitting.click_hex(hex);
        }
        assert_the_plan_was_carried_out(&sitting);
    }
}

#[test]
fn no_label_is_a_digit_an_arrow_a_commands_key_or_used_twice() {
    let (labels, commands) = BattleScreen::alphabets();
    assert_eq!(labels.chars().collect::<HashSet<_>>().len(), labels.len());
    for label in labels.chars() {
        let key = Key::Char(label);
        assert!(
            label.is_ascii_alphabetic() && key.command() == key && !commands.contains(&key) && label != 'y',
            "{label}"
        );
    }
}

#[test]
fn the_arrows_and_enter_reach_a_card_and_a_hex() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.press(Key::Down).press(Key::Enter).run("order E7; done");
    sitting.send(Input::Point(sitting.middle("E7")));
    sitting.press(Key::Left).keys("j").assert_shows("D8, open ground").press(Key::Enter);
    assert_eq!(sitting.table.strength_at("D8"), 6);
}

#[test]
fn pointing_at_a_card_marks_the_units_that_it_can_order() {
    let mut sitting = Sitting::begun(LARGE);
    let marked =
        |sitting: &Sitting| ["E7", "G7", "I7", "B8"].map(|hex| sitting.spine(hex).contains(['•', '!']));
    assert_eq!(marked(&sitting), [false; 4]);
    assert_eq!(marked(sitting.press(Key::Tab)), [true, true, true, false]);
}

#[test]
fn a_refused_shot_says_why_and_lights_the_hex_in_the_way() {
    for size in [SMALL, LARGE] {
        let mut sitting = Sitting::begun(size);
        sitting.run(TO_MOVES).run("done").click_hex("I7");
        let body = sitting.screen.geometry().unwrap().body("J7".parse().unwrap());
        let (unlit, events) = (sitting.frame[body.as_position()].bg, sitting.table.log_len());
        assert!(!sitting.spine("J7").contains('×'));

        sitting.click_hex("K7").assert_shows("woods at J7");
        assert_ne!(sitting.frame[body.as_position()].bg, unlit);
        sitting.look = PLAIN;
        assert!(sitting.draw().spine("J7").contains('×'), "{}", sitting.text());
        assert_eq!(sitting.table.log_len(), events);
    }
}

#[test]
fn the_unit_nearest_the_enemy_is_taken_up_first_then_the_next_and_the_same_one_after_undo() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).assert_shows("Infantry at I7").keys("a").settle().assert_shows("Infantry at E7");
    sitting.keys("u").assert_shows("Infantry at I7");
}

#[test]
fn a_card_that_would_do_nothing_is_marked_and_asks_once() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.assert_shows("(no use now)").keys("3").assert_shows("That card would do nothing.");
    assert_eq!(sitting.table.actor(), "garrison");
    assert_eq!(sitting.keys("3y").table.actor(), "chest");
}

#[test]
fn a_key_that_skips_the_dice_does_not_answer_the_other_players_question() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).keys(" ").run("dice infantry cavalry; battle E7 E4").assert_shows("Enter skip");
    sitting.keys("s").assert_shows("1 hit into retreats.");
    assert_eq!(sitting.table.strength_at("E4"), 2);
    assert_eq!(sitting.keys("s").table.strength_at("E4"), 0, "the same key now takes the retreat");
}

#[test]
fn giving_up_a_battle_asks_once() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).keys("  ").assert_shows("You can still battle.");
    assert_eq!(sitting.table.actor(), "garrison");
    assert_eq!(sitting.keys("y").table.actor(), "chest");
}

#[test]
fn the_fewest_losses_are_proposed_for_a_hit() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).run(THEN_A_HIT).settle().assert_shows("a▸Back to");
}

#[test]
fn a_standing_order_from_the_menu_answers_the_question_that_is_waiting() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).run(THEN_A_HIT).keys("m").click_on("as I say each time");
    sitting.assert_shows("to lose least").press(Key::Escape).settle().assert_shows("retreats to.");
}

#[test]
fn resigning_and_a_draw_are_each_confirmed_first() {
    for (offer, consent, verdict) in [
        ("Resign for the British side", "Yes: the British side resigns", "ZULU VICTORY"),
        ("Offer a draw", "The Zulu side agrees to a draw", "A DRAW"),
    ] {
        let mut sitting = Sitting::begun(SMALL);
        sitting.keys("m").click_on(offer).press(Key::Enter).assert_shows("Play a card.");
        sitting.keys("m").click_on(offer).click_on(consent).assert_shows(verdict);
        assert!(matches!(sitting.send(Input::Key(Key::Enter)), Some(Request::Title)));
    }
}

#[test]
fn a_double_click_in_the_menu_with_no_frame_between_does_no_harm() {
    let mut sitting = Sitting::begun(SMALL);
    let click = Input::Click(super::find(&sitting.keys("m").frame, "Resign"));
    sitting.screen.handle(click, &sitting.table);
    sitting.send(click);
    sitting.assert_shows("Yes: the British side resigns");
}

#[test]
fn a_failing_save_is_shown_until_it_works_again() {
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("saves");
    std::fs::write(&obstacle, "").unwrap();
    let save = Autosave::create(&obstacle.join("game.jsonl")).unwrap();
    let mut sitting = Sitting::at(Table::new(fixture::setup(), 1, Some(save)), SMALL);
    sitting.press(Key::Enter).keys("1").assert_shows("NOT SAVED").assert_shows("Cannot save:");
    std::fs::remove_file(obstacle).unwrap();
    sitting.keys("a").assert_shows("1 ordered.").assert_lacks("NOT SAVED").assert_lacks("Cannot save:");
}

#[test]
fn nothing_is_played_in_a_window_that_is_too_small() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.frame = blank((40, 10));
    assert_eq!(sitting.draw().keys("1a ").table.log_len(), 1);
    assert!(matches!(sitting.send(Input::Key(Key::Char('q'))), Some(Request::Quit)));
}
