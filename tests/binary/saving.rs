//! Saves that are meddled with, and disks that are full.

use std::fs;
use std::os::unix::fs::MetadataExt;

use super::pty::Terminal;
use super::ssh::{Guest, Host};
use super::terminal::ENTER;
use super::{Home, SMALL};

/// A save of `duel`, and a `ulimit` that lets it grow by less than a turn.
fn nearly_full(home: &Home) -> String {
    home.run("engine duel --seed 1 --save game.jsonl").success();
    format!("ulimit -f {}", home.read("game.jsonl").len() / 512)
}

fn files(home: &Home) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(home.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_save_that_a_sync_tool_replaces_loses_no_play() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "play duel --save s.jsonl", SMALL);
    terminal.wait_for("Pass the keyboard").send(ENTER).wait_for("Play a card.");
    let (save, copy) = (home.path().join("s.jsonl"), home.path().join("t"));
    assert_eq!(save.metadata().unwrap().mode() & 0o777, 0o600);
    fs::copy(&save, &copy).and_then(|_| fs::rename(&copy, &save)).unwrap();
    assert!(terminal.send("1a").wait_for("1 ordered.").send("q").finish().success());
    Terminal::launch(home.path(), "resume s.jsonl", SMALL).wait_for("1 ordered.");
}

#[test]
fn leaving_a_game_that_is_not_saved_offers_another_place() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "play duel --save boards/duel.toml/s.jsonl", SMALL);
    terminal
        .wait_for("NOT SAVED")
        .send("\r1")
        .wait_for("Order 3")
        .send("q")
        .wait_for("This game is not saved");
    terminal.send("\x1b").wait_for("? help").send("\x03").wait_for("rescued-1.jsonl");
    assert!(
        terminal.send(ENTER).finish().success() && terminal.shows("The game is saved in"),
        "{}",
        terminal.text()
    );
    Terminal::launch(home.path(), "resume", SMALL).wait_for("Order 3");
}

#[test]
fn play_that_can_be_saved_nowhere_is_lost_only_on_a_yes_or_a_signal_and_with_status_1() {
    let ways: [fn(&mut Terminal) -> &mut Terminal; 2] = [
        |it| {
            it.send("q")
                .wait_for("Save it here")
                .send(ENTER)
                .wait_for("rescued-1.jsonl: File")
                .send("\t\t")
                .wait_for("lose all")
                .send("y")
        },
        |it| it.signal("TERM"),
    ];
    for leave in ways {
        let home = Home::new();
        let (limit, before) = (nearly_full(&home), home.read("game.jsonl"));
        let mut terminal =
            Terminal::shell(home.path(), &format!("{limit}; exec $A resume game.jsonl"), (200, 30));
        terminal.wait_for("Pass the keyboard").send("\r1").wait_for("NOT SAVED");
        assert!(
            leave(&mut terminal).finish().exit_code() == 1 && terminal.shows("the latest play is lost"),
            "{}",
            terminal.text()
        );
        assert_eq!(home.read("game.jsonl"), before);
        assert!(files(&home).iter().all(|name| !name.contains("rescued")));
    }
}

#[test]
fn a_headless_host_whose_save_fails_saves_elsewhere_when_it_is_stopped() {
    let home = Home::new();
    let mut host = Host::start(home.path(), "duel --listen 127.0.0.1:0 --save club/game.jsonl");
    let mut guest = Guest::join(host.invitation("patrol"), SMALL, "Ann");
    // The host may still be writing there.
    assert!((0..20).any(|_| fs::remove_dir_all(home.path().join("club")).is_ok()));
    fs::write(home.path().join("club"), "")
        .unwrap_or_else(|_| fs::create_dir(home.path().join("club/game.jsonl")).unwrap());
    guest.send("1").wait_for("NOT SAVED");
    assert!(
        host.wait_for("not being saved")
            .signal("TERM")
            .wait_for("rescued-1.jsonl")
            .process
            .wait()
            .unwrap()
            .success()
    );
    let again = Host::start(home.path(), "rescued-1");
    assert_eq!(again.seats, host.seats);
    assert_eq!(home.events("saves/rescued-1.jsonl").last().unwrap()["card"], "attack-centre");
}

#[test]
fn a_headless_host_that_can_save_nowhere_ends_with_status_1() {
    let home = Home::new();
    let limit = format!("ulimit -f {}", {
        nearly_full(&home);
        home.read("game.jsonl").len() / 512 + 3
    });
    let mut host = Host::start_after(&limit, home.path(), "game.jsonl --listen 127.0.0.1:0");
    let mut guest = Guest::join(host.invitation("patrol"), SMALL, "Ann");
    while !guest.shows("NOT SAVED") {
        guest.send("1u").catch_up();
    }
    assert_eq!(
        host.signal("TERM").wait_for("the latest play is lost").process.wait().unwrap().code(),
        Some(1)
    );
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_and_leaves_no_half_file() {
    for command in
        ["new rules mine.toml --from rorkes-drift", "engine duel --save game.jsonl </dev/null >/dev/null"]
    {
        let home = Home::new();
        let mut terminal =
            Terminal::shell(home.path(), &format!("ulimit -f 2; exec $A {command}"), (200, 30));
        assert!(
            terminal.finish().exit_code() == 1 && terminal.shows("File too large"),
            "{}",
            terminal.text()
        );
        assert_eq!(files(&home), ["boards"]);
    }
}

#[test]
fn a_copy_in_another_folder_still_finds_the_files_that_its_original_names() {
    let home = Home::new();
    home.write("mine/r.toml", "extends = 'battle-cry-zulu'");
    home.write("mine/d.toml", "extends = 'command'");
    home.write(
        "mine/b.toml",
        &super::DUEL.replace("\"battle-cry-zulu\"", "\"r.toml\"").replace("\"command\"", "\"d\""),
    );
    home.write("mine/c.toml", "extends = 'b'");
    for (from, copy) in [("b", "sub/x.toml"), ("c", "y.toml"), ("b", "mine/z.toml")] {
        home.run(&format!("new board {copy} --from mine/{from}.toml")).success();
        assert!(home.run(&format!("check {copy}")).out.contains(": ok"), "{}", home.read(copy));
    }
    assert!(
        home.read("sub/x.toml").contains("rules = \"../mine/r.toml\"")
            && home.read("mine/z.toml").contains("deck = \"d\"")
    );
}
