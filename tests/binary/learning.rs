//! From the first run on: the tutorial, settings, replays and rematches.

use std::fs;

use super::pty::Terminal;
use super::terminal::ENTER;
use super::{Home, LARGE, SMALL};

/// A game of `duel` that the British win with their first shot.
const WON: &str = "play attack-centre\norder E7\ndone\ndone\ndice sabres sabres\nbattle E7 E4\n";

#[test]
fn the_first_run_offers_the_tutorial_and_following_its_prompts_completes_it() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "", SMALL);
    terminal.wait_for("▸ Learn to play").send(ENTER);
    let mut presses = 0;
    while !terminal.catch_up().shows("VICTORY") {
        let text = terminal.text();
        if let Some((key, _)) = text.split_once("Press ").and_then(|(_, rest)| rest.split_once(", or click"))
        {
            terminal.send(if key == "Space" { " " } else { key });
        }
        presses += 1;
        assert!(presses < 60, "{text}");
    }
    assert!(
        terminal.shows("ZULU VICTORY") && terminal.shows("That is all that you need."),
        "{}",
        terminal.text()
    );
    let events = home.events("saves/tutorial-1.jsonl");
    let taught = ["play", "order", "move", "battle", "convert", "retreat", "swap"];
    assert!(taught.iter().all(|kind| events.iter().any(|event| event["type"] == *kind)));
    terminal.send(ENTER).wait_for("▸ New game: The Defence of the Mission");
}

#[test]
fn settings_are_remembered_and_a_slip_in_their_file_is_named() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "", SMALL);
    terminal
        .wait_for("s settings")
        .send("s")
        .wait_for("Characters")
        .click_on("Characters")
        .wait_for("< ASCII >");
    assert!(terminal.send("qq").finish().success());
    assert!(
        Terminal::launch(home.path(), "play duel", SMALL).wait_for("Pass the keyboard").text().is_ascii()
    );

    home.write("settings.toml", "bell = true\nanimation = \"fsat\"\n");
    let ran = home.run("show duel");
    ran.assert_fails(1, "settings.toml:2:");
    ran.assert_fails(1, "did you mean `fast`?");
    assert!(home.read("settings.toml").contains("fsat"));
}

#[test]
fn the_settings_and_the_codes_that_the_first_release_wrote_are_still_read() {
    let home = Home::new();
    for file in ["settings.toml", "mission.jsonl", "mission.jsonl.guests"] {
        fs::copy(format!("{}/tests/fixtures/v1/{file}", env!("CARGO_MANIFEST_DIR")), home.path().join(file))
            .unwrap();
    }
    let mut terminal = Terminal::launch(home.path(), "", SMALL);
    terminal.wait_for("s settings").send("s").wait_for("Bell");
    assert!(
        ["< 256 >", "< colour-blind >", "< ASCII >", "< fast >", "< off >"]
            .iter()
            .all(|value| terminal.shows(value)),
        "{}",
        terminal.text()
    );
    let host = super::ssh::Host::start(home.path(), "mission.jsonl --listen 127.0.0.1:0");
    assert_eq!(host.invitation("spectators").code, "spectatorsspectators2222");
}

#[test]
fn a_replay_ends_on_the_report_and_can_be_taken_over_as_a_new_game() {
    let home = Home::new();
    home.feed("engine duel --save won.jsonl", WON).success();
    let before = home.read("won.jsonl");
    let mut terminal = Terminal::launch(home.path(), "replay won.jsonl", LARGE);
    terminal.wait_for("t take over").send(" ").wait_for("BRITISH VICTORY");
    terminal.send("\x1b[Dt").wait_for("Play on from here").send(ENTER).wait_for("1 ordered.");
    assert!(terminal.send("q").finish().success());
    assert_eq!(home.events("saves/duel-1.jsonl"), home.events("won.jsonl")[..3]);
    assert_eq!(home.read("won.jsonl"), before);

    Terminal::launch(home.path(), "", LARGE)
        .wait_for("r saved games")
        .send("r")
        .wait_for("▸ Duel")
        .send("w")
        .wait_for("t take over");
    home.run("replay boards/duel.toml").assert_fails(1, "is not an Assegai save");
}

#[test]
fn a_rematch_is_a_new_game_with_the_sides_changed() {
    let home = Home::new();
    home.feed("engine duel --player british=Ann --player zulu=Cal --save won.jsonl", WON).success();
    let mut terminal = Terminal::launch(home.path(), "resume won.jsonl", SMALL);
    terminal
        .wait_for("Well fought, Ann.")
        .click_on("r rematch")
        .wait_for("Pass the keyboard to")
        .wait_for("Cal (Patrol)")
        .wait_for("Round 1");
}
