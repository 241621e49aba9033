//! Playback, and the computer's turns.

use std::time::Duration;

use super::gallery::{Exhibit, gallery};
use super::{SMALL, Sitting};
use crate::content::Library;
use crate::engine::Dice;
use crate::table::{Setup, Table};
use crate::tests::fixture::{self, COMPUTER, IDLE_TURN, THEN_A_HIT, TO_MOVES};
use crate::tui::{BattleScreen, Key};

#[test]
fn nothing_wakes_or_changes_an_idle_screen() {
    for (name, exhibit) in gallery(&fixture::setup()) {
        let Exhibit::Battle(mut sitting) = exhibit else { continue };
        assert_eq!(sitting.screen.wake_in(&sitting.table).is_some(), name == "playback", "{name}");
        let before = sitting.frame.clone();
        (0..2).for_each(|_| sitting.tick(Duration::from_hours(1)));
        assert_eq!(sitting.draw().frame != before, name == "playback", "{name}");
        assert_eq!(sitting.screen.wake_in(&sitting.table), None, "{name}");
    }
}

#[test]
fn dice_come_to_rest_one_at_a_time_before_the_question_is_asked() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).run(THEN_A_HIT).assert_lacks("[INF]");
    while !sitting.draw().text().contains("[INF]") {
        assert!(sitting.wake());
    }
    sitting.assert_lacks("[cav]").wake();
    sitting.draw().assert_shows("[INF] [cav]").assert_lacks("into retreats");
    sitting.settle().assert_shows("into retreats");
}

#[test]
fn a_key_skips_the_playback_and_still_acts_but_enter_only_skips() {
    let moves_after = |key| {
        let mut sitting = Sitting::begun(SMALL);
        sitting.run(TO_MOVES).run("move E7 E6").assert_shows("Enter skip");
        let events = sitting.table.log_len();
        sitting.press(key).table.log_len() - events
    };
    assert_eq!((moves_after(Key::Char('a')), moves_after(Key::Enter)), (1, 0));
}

#[test]
fn undo_during_a_move_puts_the_counter_back_at_once() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run(TO_MOVES).run("move E7 E5").keys("u").assert_lacks("Enter skip");
    assert_eq!(sitting.table.strength_at("E7"), 6);
    sitting.assert_scene_is_current();
}

#[test]
fn the_computer_plays_by_itself_but_waits_while_a_page_is_open() {
    let mut sitting = Sitting::new(fixture::setup().seating("chest horn", &COMPUTER), SMALL);
    let events = sitting.run(IDLE_TURN).keys("?").table.log_len();
    assert_eq!(sitting.settle().table.log_len(), events);
    assert!(!sitting.press(Key::Escape).settle().table.computer_is_to_act());
    assert!(sitting.table.log_len() > events);
}

#[test]
fn the_notice_of_a_resume_outlasts_the_computers_turn_and_goes_with_a_key() {
    let mut sitting = Sitting::new(fixture::setup().seating("garrison column", &COMPUTER), SMALL);
    sitting.screen = BattleScreen::new(&sitting.table, Some("Gone back 2 actions.".into()));
    sitting.settle().assert_shows("Gone back 2 actions.").press(Key::Down).assert_lacks("Gone back");
}

#[test]
fn after_every_action_of_whole_games_the_scene_played_back_is_that_of_the_game() {
    let mission = Setup::new(Library::new(None).files("mission", None).unwrap()).unwrap();
    for (seed, setup) in (0..).zip([vec![fixture::setup(); 6], vec![mission; 2]].concat()) {
        let (mut sitting, mut rng) = (Sitting::at(Table::new(setup, seed, None), SMALL), Dice::new(seed));
        while sitting.table.game().outcome().is_none() {
            if sitting.table.can_undo() && rng.below(10) == 0 {
                sitting.table.run("undo");
            } else {
                sitting.table.act_at_random(&mut rng);
            }
            sitting.screen.refresh(&sitting.table, None);
            while sitting.wake() {}
            sitting.assert_scene_is_current();
        }
    }
}
