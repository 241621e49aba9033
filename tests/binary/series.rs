//! Matches, campaigns and slow games, with the program killed along the way.

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use super::pty::Terminal;
use super::ssh::{Guest, Host, Invitation};
use super::terminal::ENTER;
use super::{Home, LARGE, SMALL};

/// A key that follows a change of screen too closely is taken for a slip.
fn after_a_pause<'a>(terminal: &'a mut Terminal, key: &str) -> &'a mut Terminal {
    std::thread::sleep(Duration::from_millis(800));
    terminal.send(key)
}

fn resign(terminal: &mut Terminal) {
    terminal.wait_for("m menu").send("m").wait_for("Resign for");
    std::thread::sleep(Duration::from_millis(800));
    terminal.click_on("Resign for").wait_for("Yes: the");
    after_a_pause(terminal, "j");
    after_a_pause(terminal, ENTER).wait_for("VICTORY");
}

fn kill(mut terminal: Terminal) {
    terminal.signal("KILL").wait();
}

#[test]
fn a_match_survives_being_killed_between_its_games_and_in_the_second() {
    let home = Home::new();
    let mut terminal = Terminal::launch(
        home.path(),
        "play duel --match --open-hands --player british=Ann --player zulu=Ben",
        LARGE,
    );
    resign(&mut terminal);
    kill(terminal);

    let mut terminal = Terminal::launch(home.path(), "resume", LARGE);
    after_a_pause(terminal.wait_for("r go on"), "r").wait_for("The second game");
    kill(terminal);

    let mut terminal = Terminal::launch(home.path(), "resume duel-1", LARGE);
    resign(terminal.wait_for("Match, game 2"));
    terminal.wait_for("The match is drawn");
}

#[test]
fn a_campaign_survives_being_killed_in_a_battle_between_two_and_before_its_verdict() {
    let home = Home::new();
    home.write(
        "campaigns/short.toml",
        "name = 'Short'\nverdicts.zulu = 'It stands.'\n[battles.duel]\nwon.zulu.story = 'They ran.'\n\
         choices.british = [{ name = 'Wait' }, { name = 'Dare', points = 1 }]\n[battles.again]\nboard = 'duel'\npoints = 2",
    );
    assert!(home.run("list").success().contains("short  Short (yours)"));
    let launch = || Terminal::launch(home.path(), "campaign short --computer zulu=regular", LARGE);

    let mut terminal = launch();
    terminal.wait_for("Next: Duel").send(ENTER).wait_for("1 point more, if you win here");
    after_a_pause(&mut terminal, ENTER).wait_for("? help");
    kill(terminal);

    let mut terminal = launch();
    resign(&mut terminal);
    kill(terminal);

    let mut terminal = launch();
    terminal.wait_for("They ran.").wait_for("Zulu +1").send(ENTER);
    resign(&mut terminal);
    kill(terminal);

    launch().wait_for("It stands.").wait_for("Zulu 3");
}

#[test]
fn a_game_in_which_nobody_acted_leaves_no_file() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "play duel", SMALL);
    terminal.wait_for("Round 1");
    kill(terminal);
    assert!(!home.path().join("saves").exists());
}

#[test]
fn a_save_is_named_deleted_and_brought_back_another_day() {
    let home = Home::new();
    home.feed("engine duel --save saves/duel-1.jsonl --player british=Ann", "").success();
    let list = || {
        let mut terminal = Terminal::launch(home.path(), "", SMALL);
        terminal.wait_for("r saved games").send("r").wait_for("Saved games: 1 of 1");
        terminal
    };
    let mut terminal = list();
    terminal.wait_for("Ann (Patrol) to play").send("n").wait_for("Name:").send("Tue").wait_for("Tue_");
    after_a_pause(&mut terminal, ENTER).wait_for("Tue · Duel").send("d").wait_for("Deleted.");
    assert!(!home.path().join("saves/duel-1.jsonl").exists());

    after_a_pause(list().wait_for("u bring it back").send("u").wait_for("d delete"), ENTER)
        .wait_for("Round 1");
}

fn notifier(home: &Home, script: &str) {
    home.write("tell", &format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(home.path().join("tell"), PermissionsExt::from_mode(0o700)).unwrap();
}

#[test]
fn two_guests_who_never_meet_finish_a_match_across_restarts_and_are_each_told_of_every_turn_once() {
    let home = Home::new();
    home.write("told", "");
    notifier(
        &home,
        "env >> environment; echo \"$ASSEGAI_PLAYER|$ASSEGAI_WING|$ASSEGAI_BATTLE|$ASSEGAI_MESSAGE\" >> told",
    );
    let options = "--notify ./tell --listen 127.0.0.1:0";
    let players = "--player british=Ann --player zulu=Ben";
    let mut host =
        Host::start(home.path(), &format!("duel --match --seed 1 --save game.jsonl {players} {options}"));
    let codes = ["patrol", "warband"].map(|seat| host.invitation(seat).code);

    let mut visits = 0;
    let last_screen = loop {
        for _ in 0..2000 {
            if home.read("told").lines().count() > visits {
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let told = home.read("told");
        assert_eq!(told.lines().count(), visits + 1, "{told}");
        if visits % 4 == 3 {
            host.signal("KILL").process.wait().unwrap();
            host = Host::start(home.path(), &format!("game.jsonl {options}"));
        }
        // Each keeps their code when the sides are changed.
        let code = codes[usize::from(told.lines().last().unwrap().starts_with("Ben|"))].clone();
        let mut guest = Guest::connect(Invitation { code, ..host.invitation("spectators") }, LARGE);
        guest.catch_up();
        if guest.shows("At the table") || guest.shows("Welcome back") {
            guest.send(ENTER);
        }
        assert!(guest.wait_for("p hint").shows("Match"), "{}", guest.text());
        while guest.catch_up().shows("p hint") {
            guest.send("pp");
        }
        visits += 1;
        if guest.shows("The match ") {
            break guest.text();
        }
        host.said = host.said.replace("has left", "");
        drop(guest);
        host.wait_for("has left");
    };
    let told = home.read("told");
    assert!(
        visits > 4 && told.lines().count() == visits && told.contains("(Match, game 2)."),
        "{told}{last_screen}"
    );
    assert!(
        told.starts_with(
            "Ann|patrol|Duel|Ann, it is your turn as Patrol in round 1 of Duel (Match, game 1).\n"
        ),
        "{told}"
    );
    assert!(codes.iter().all(|code| !home.read("environment").contains(code)));
}

#[test]
fn a_notifier_that_is_slow_failing_or_missing_holds_nobody_up() {
    for (script, program, warning) in [
        ("sleep 5", "./tell", ""),
        ("exit 3", "./tell", "exit status: 3"),
        ("", "./none", "did not tell Ann"),
    ] {
        let home = Home::new();
        notifier(&home, script);
        let mut host = Host::start(
            home.path(),
            &format!("duel --player british=Ann --notify {program} --listen 127.0.0.1:0"),
        );
        host.wait_for("Round 1: it is the turn of Ann (Patrol).").wait_for(warning);
        Guest::connect(host.invitation("patrol"), SMALL)
            .wait_for("At the table")
            .send(ENTER)
            .wait_for("Play a card.");
    }
}
