//! The replay screen.

use std::time::Duration;

use ratatui_core::layout::Position;

use super::{FULL, SMALL, blank, text_of};
use crate::table::{Autosave, Replay, Table};
use crate::tests::fixture;
use crate::tui::{Input, Key, Pace, ReplayScreen, Request};

/// Two rounds are begun, and in the first a unit moves.
fn replay(ending: &str) -> ReplayScreen {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut table = Table::new(fixture::setup(), 1, Some(Autosave::create(&path).unwrap()));
    table.run("play attack-centre; order E7; done; move E7 E5; play probe-centre; done; play skirmish-right; play assault-left");
    while table.view(None).round() == 1 {
        table.run("done");
    }
    table.run(ending);
    ReplayScreen::new(Replay::open(&path).unwrap()).unwrap()
}

fn shown(screen: &mut ReplayScreen) -> String {
    let mut frame = blank(SMALL);
    screen.draw(&mut frame, FULL);
    text_of(&frame)
}

fn press(screen: &mut ReplayScreen, keys: &[Key]) -> (Option<Request>, String) {
    let request = keys.iter().fold(None, |_, &key| {
        shown(screen);
        screen.handle(Input::Key(key))
    });
    (request, shown(screen))
}

#[test]
fn it_steps_on_and_back_by_action_and_by_turn() {
    let screen = &mut replay("resign");
    let start = shown(screen);
    assert!(press(screen, &[Key::Right]).1.contains("Attack Centre"));
    assert_eq!(press(screen, &[Key::Left, Key::Left]).1, start);
    assert!(press(screen, &[Key::Down]).1.contains("Round 1 · Chest"));
    assert_eq!(screen.table().strength_at("E5"), 6);
    assert_eq!(press(screen, &[Key::Up]).1, start);
}

#[test]
fn it_jumps_to_a_typed_round_to_either_end_and_to_a_click_on_the_slider() {
    let screen = &mut replay("resign");
    assert!(press(screen, &[Key::Char('2'), Key::Enter]).1.contains("Round 2 · Garrison"));
    assert!(press(screen, &[Key::Char('s')]).1.contains("Round 1 · Garrison"));
    let mut frame = blank(SMALL);
    screen.draw(&mut frame, FULL);

    let row = SMALL.1 - 2;
    let last = (0..SMALL.0).rfind(|&x| frame[(x, row)].symbol() == "─").unwrap();
    screen.handle(Input::Click(Position::new(last, row)));
    assert!(shown(screen).contains("ZULU VICTORY"));
    assert!(press(screen, &[Key::Char('t')]).0.is_none(), "a finished game cannot be taken over");
    assert!(matches!(press(screen, &[Key::Left, Key::Char('t')]).0, Some(Request::TakeOver)));
}

#[test]
fn it_plays_by_itself_to_the_end_at_any_pace_and_then_rests() {
    let time = |pace| {
        let (screen, mut time) = (&mut replay("resign"), Duration::ZERO);
        screen.set_pace(pace);
        assert_eq!(screen.wake_in(), None);
        press(screen, &[Key::Char(' ')]);
        while let Some(wait) = screen.wake_in() {
            screen.tick(wait);
            time += wait;
        }
        assert!(shown(screen).contains("ZULU VICTORY"));
        time
    };
    assert!([Pace::Off, Pace::Fast, Pace::Normal, Pace::Slow].map(time).is_sorted_by(|one, next| one < next));
}

#[test]
fn hands_are_shown_only_if_the_game_is_over() {
    assert!(shown(&mut replay("resign")).contains("Rally"));
    assert!(!shown(&mut replay("play probe-left")).contains("Rally"));
}

#[test]
fn the_veterans_move_is_shown_only_if_the_game_is_over() {
    let mut screen = replay("resign zulu");
    screen.study(0);
    let text = shown(&mut screen);
    assert!(text.contains("The veteran's move") && text.contains("Play "), "{text}");
    assert!(!press(&mut screen, &[Key::Right]).1.contains("The veteran's move"));
    assert!(!press(&mut replay("dice flag"), &[Key::Char('p')]).1.contains("The veteran's move"));
}
