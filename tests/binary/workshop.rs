//! A designer's commands: `edit`, `pack`, `print`, and what `sim` compares.

use serde_json::Value as Json;

use super::pty::Terminal;
use super::{DUEL, Home, SMALL};

#[test]
fn the_editor_tries_a_board_plays_it_and_comes_back_with_its_work() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "edit duel", SMALL);
    terminal.wait_for(" rounds").send(" ").wait_for("not saved").send("p").wait_for("A trial game");
    terminal.send("q").wait_for("not saved").send("s").wait_for("Saved in");
    assert!(terminal.send("q").finish().success() && !home.path().join("saves").exists());
    assert!(home.read("boards/duel.toml").contains("w = \"woods\""));
}

#[test]
fn a_change_outside_is_loaded_or_else_asked_about_and_never_written_over_unasked() {
    let home = Home::new();
    let mut terminal = Terminal::launch(home.path(), "edit boards/duel.toml", SMALL);
    terminal.wait_for("duel.toml");
    home.write("boards/duel.toml", &format!("# one\n{DUEL}"));
    terminal.wait_for("has been loaded again").send(" ").wait_for("not saved");
    home.write("boards/duel.toml", &format!("# two\n{DUEL}"));
    terminal.wait_for("Load it?").send("n").wait_for("woods").send("s").wait_for("Write over that change?");
    assert!(home.read("boards/duel.toml").starts_with("# two"));
    terminal.signal("TERM").finish();
    assert!(
        home.read("boards/duel-unsaved.toml").starts_with("# one")
            && home.read("boards/duel-unsaved.toml").contains("woods")
    );
}

#[test]
fn a_pack_plays_from_an_empty_folder_and_its_save_needs_no_file() {
    let (home, elsewhere) = (Home::new(), Home::new());
    home.run(concat!("pack ", env!("CARGO_MANIFEST_DIR"), "/examples/hastings/hastings.toml out.toml"))
        .success();
    home.run("pack duel out.toml").assert_fails(1, "already exists");
    elsewhere.write("pack.toml", &home.read("out.toml"));
    assert!(elsewhere.run("engine pack.toml --save game.jsonl").success().contains("norman-spearmen"));
    std::fs::remove_file(elsewhere.path().join("pack.toml")).unwrap();
    Terminal::launch(elsewhere.path(), "replay game.jsonl", SMALL).wait_for("William");
}

#[test]
fn print_replaces_its_own_page_and_no_other_file() {
    let home = Home::new();
    home.run("print command page.html").success();
    home.run("print duel page.html").success();
    assert!(home.read("page.html").contains("<title>Duel</title>"));
    home.run("print duel boards/duel.toml").assert_fails(1, "already exists");
    home.run("print battle-cry-zulu other.html").assert_fails(1, "no cards or map");
}

#[test]
fn sim_compares_boards_and_rule_sets_and_says_how_games_were_won() {
    let home = Home::new();
    home.write("tough.toml", "name = 'Tough'\nextends = 'battle-cry-zulu'\nunits.impi.strength = 12");
    let report = |options: &str| -> Json {
        serde_json::from_str(&home.run(&format!("sim {options} --games 20 --seed 1 --json")).success())
            .unwrap()
    };
    let (rules, boards) = (report("duel --against tough.toml"), report("mission --against duel"));
    assert_eq!(rules["against"]["wins"], report("duel --rules tough.toml")["wins"]);
    assert!(
        rules["difference"]["wins"]["change"].as_f64() > Some(0.3)
            && boards["against"]["wins"] == rules["wins"]
    );
    assert_eq!(
        boards["endings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ending| ending["games"].as_u64().unwrap())
            .sum::<u64>(),
        20
    );
    let held = boards["objectives"].as_object().unwrap().values().map(|sides| &sides["zulu"]);
    assert!(
        held.clone().all(|held| held["ever"].as_u64() >= held["at_end"].as_u64())
            && held.clone().any(|held| held["at_end"] != 0)
    );
    home.run("sim duel --against combat-zones").assert_fails(1, "other sides");
    assert!(home.run("sim mission --games 9").success().contains("Objectives held"));
}
