//! Games at a terminal.

use serde_json::Value as Json;
use vt100::{Color, MouseProtocolMode};

use super::pty::Terminal;
use super::terminal::ENTER;
use super::{Home, LARGE, SMALL};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const HAND_OVER: &str = "Pass the keyboard to";

/// A game at its first hand-over.
fn launch(home: &Home, arguments: &str, size: (u16, u16)) -> Terminal {
    let mut terminal = Terminal::launch(home.path(), arguments, size);
    terminal.wait_for(HAND_OVER);
    terminal
}

#[track_caller]
fn play_until(terminal: &mut Terminal, words: &str) {
    for _ in 0..20_000 {
        if terminal.shows(words) {
            return;
        }
        let key = terminal.likeliest_key().unwrap_or_else(|| panic!("it is over:\n{}", terminal.text()));
        terminal.press(key);
    }
    panic!("\"{words}\" never came:\n{}", terminal.text());
}

#[test]
fn two_people_play_the_mission_to_its_end_screen() {
    let home = Home::new();
    let mut terminal = launch(&home, "play mission --seed 1", SMALL);
    play_until(&mut terminal, "Enter title screen");

    let end = home.events("saves/mission-1.jsonl").pop().unwrap();
    assert_eq!((&end["type"], &end["by"]), (&"end".into(), &"flags".into()));
    let headline = format!("{} VICTORY", end["winner"].as_str().unwrap().to_uppercase());
    assert!(terminal.shows(&headline) && terminal.shows("British losses"), "{}", terminal.text());

    terminal.send(ENTER).wait_for("New game:");
    assert!(!terminal.shows("Continue:"));
    assert!(terminal.send("q").finish().success());
}

#[test]
fn four_people_set_up_a_game_and_play_a_round_with_a_swap() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "", LARGE);
    terminal.wait_for("New game:");
    assert!((0..100).any(|_| {
        terminal.press(DOWN);
        terminal.shows("▸ New game: The Defence of the Mission")
    }));
    terminal.send(ENTER).wait_for("Start the battle");
    terminal.send(DOWN).send(RIGHT).send(RIGHT).wait_for("‹ 4 ›");
    for name in ["Ann", "Ben", "Cal", "Dee"] {
        terminal.send(DOWN).send(name).wait_for(&format!("{name}_"));
    }
    terminal.send(ENTER).send(ENTER).wait_for(HAND_OVER).wait_for("Ann (Chest)");
    terminal
        .send(ENTER)
        .wait_for("Let go, and pass the keyboard.")
        .catch_up()
        .send(ENTER)
        .wait_for("Play a card.");

    terminal.send("x11").wait_for("Chest offers").wait_for("Cal (Horn)");
    // The deal is not seeded, so it is read from the save.
    let save = "saves/mission-1.jsonl";
    let hands = || {
        let text = home.read(save);
        let line: Json =
            serde_json::from_str(text.lines().rfind(|line| line.contains("\"checkpoint\"")).unwrap())
                .unwrap();
        [0, 2].map(|wing| line["checkpoint"]["wings"][wing]["hand"].as_array().unwrap().clone())
    };
    let [chest, horn] = hands();

    // A twin is not offered, so the first of the rest has the first key.
    let taken = horn.iter().position(|card| *card != chest[0]).unwrap();

    terminal.send("a").wait_for("Play a card.");

    for next in
        ["Round 1 · Ben (Garrison)", "Round 1 · Cal (Horn)", "Round 1 · Dee (Column)", "Round 2 · Ann"]
    {
        play_until(&mut terminal, next);
        assert!(terminal.shows(HAND_OVER), "{}", terminal.text());
    }
    let events = home.events(save);
    let of_type = |kind: &'static str| events.iter().filter(move |event| event["type"] == kind);
    let swaps: Vec<&Json> = of_type("swap").map(|swap| &swap["cards"]).collect();
    assert_eq!(swaps, [&Json::from([chest[0].clone(), horn[taken].clone()])]);
    assert!(of_type("play").map(|play| &play["wing"]).eq(["chest", "garrison", "horn", "column"]));
}

#[test]
fn killed_in_the_middle_of_a_turn_a_game_resumes_at_its_last_action() {
    let home = Home::new();
    let mut terminal = launch(&home, "play duel --seed 1", SMALL);
    play_until(&mut terminal, "Move your ordered units.");
    let before_the_move = terminal.text();
    terminal.press("a");
    let after_the_move = terminal.text();
    assert!(after_the_move.contains("Infantry E7 to"));
    assert!(!terminal.signal("KILL").finish().success());

    let mut terminal = Terminal::launch(home.path(), "resume", SMALL);
    terminal.frame();
    assert_eq!(terminal.text(), after_the_move);
    terminal.press("u");
    assert_eq!(terminal.text(), before_the_move);
}

#[test]
fn a_game_that_is_open_cannot_be_resumed_until_it_is_left() {
    let home = Home::new();
    let mut first = launch(&home, "play duel --player british=Ann --save club/game.jsonl", SMALL);
    let mut second = Terminal::launch(home.path(), "", LARGE);
    second.wait_for("▸ Continue: Duel").send(ENTER).wait_for("another game");
    assert!(first.send("q").finish().success());
    second.send(ENTER).wait_for("Ann (Patrol)");
}

#[test]
fn the_terminal_is_handed_back_however_the_game_is_left() {
    let ways: [fn(&mut Terminal) -> &mut Terminal; 4] =
        [|it| it.send("q"), |it| it.send("\x03"), |it| it.signal("TERM"), |it| it.signal("INT")];
    let taken = |terminal: &Terminal| {
        let screen = terminal.screen();
        let has_mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
        [screen.alternate_screen(), has_mouse, screen.bracketed_paste(), !terminal.has_its_first_modes()]
    };
    for leave in ways {
        let home = Home::new();
        let mut terminal = launch(&home, "play duel --save game.jsonl", SMALL);
        assert_eq!(taken(&terminal), [true; 4]);
        assert!(leave(&mut terminal).finish().success());
        assert_eq!((taken(&terminal), terminal.screen().hide_cursor()), ([false; 4], false));
        assert!(terminal.shows("Continue it with: assegai resume"), "{}", terminal.text());
    }
}

#[test]
fn the_screen_follows_the_size_of_the_window_and_hears_the_mouse() {
    let home = Home::new();
    let mut terminal = launch(&home, "play duel", SMALL);
    terminal.resize((60, 20)).wait_for("It is 60x20");
    terminal.resize(LARGE).wait_for("Enter show my cards");
    terminal.send(&format!("\x1b[<0;3;{}M", LARGE.1)).wait_for("Play a card.");
}

#[test]
fn colours_and_glyphs_follow_the_environment_and_the_options() {
    let home = Home::new();
    let corner = |options: &str, variables: &[(&str, &str)]| {
        let mut terminal =
            Terminal::launch_with(home.path(), &format!("play duel {options}"), SMALL, variables);
        assert_eq!(terminal.wait_for(HAND_OVER).text().is_ascii(), options == "--ascii");
        terminal.screen().cell(0, 0).unwrap().bgcolor()
    };
    assert!(matches!(corner("", &[("COLORTERM", "truecolor")]), Color::Rgb(..)));
    assert!(matches!(corner("", &[("TERM", "xterm-256color")]), Color::Idx(16..)));
    assert!(matches!(corner("--ascii", &[("TERM", "xterm")]), Color::Idx(..8)));
    assert_eq!(corner("", &[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), Color::Default);
    assert!(matches!(corner("--colours 256", &[("NO_COLOR", "1")]), Color::Idx(16..)));
}
