//! A board in one file, with all of its own that it needs.

use super::{Home, copies};
use crate::content::Shelf;

/// A board on a parent, with two rule sets, a deck that stands in for a built-in one, and a wing with its own.
fn packed() -> String {
    let home = Home::new();
    home.write(
        "rules/house.toml",
        "# Weaker.\nextends = 'battle-cry-zulu'\n[units.infantry]\nstrength = 4 # was 6\n",
    );
    home.write("far/rules.toml", "#:schema x\nextends = 'house'\nunits.impi.strength = 3");
    home.write("decks/command.toml", "extends = 'command'\ncards.sniper.count = 7");
    home.write("far/horn.toml", "extends = 'command'\nname = 'Horn'\nrules = 'rules'");
    home.write(
        "far/base.toml",
        crate::tests::fixture::BOARD.replace("id = \"horn\"", "id = \"horn\"\ndeck = 'horn'"),
    );
    let board = home
        .write("mine.toml", "# My battle.\nname = 'Mine'\nextends = 'far/base.toml'\nrules = 'far/rules'");
    home.library().files(&board, None).unwrap().packed().unwrap()
}

#[test]
fn a_pack_plays_as_its_files_did_and_keeps_their_comments() {
    let (text, home) = (packed(), Home::new());
    assert!(
        ["# My battle.", "# Weaker.", "strength = 4 # was 6"].iter().all(|words| text.contains(words))
            && !text.contains("far/"),
        "{text}"
    );
    // None of these is its own, so none is read.
    for decoy in ["rules/battle-cry-zulu.toml", "decks/sections.toml", "house.toml", "command.toml"] {
        home.write(decoy, "not TOML");
    }
    let path = home.write("pack.toml", &text);
    let scenario = home.load(&path, None);
    let strength = |kind| scenario.rules.units[scenario.rules.units.find(kind).unwrap()].strength;
    assert_eq!(
        (scenario.board.name.as_str(), strength("infantry"), strength("impi"), copies(&scenario, "sniper")),
        ("Mine", 4, 3, 7)
    );
    assert_eq!(scenario.deck.of_wings[0].name, "Horn");
    assert_eq!(home.library().shelf_of(&path).unwrap(), Shelf::Boards);

    let again = home.library().files(&path, None).unwrap().packed().unwrap();
    assert_eq!(copies(&home.load(&home.write("again.toml", again), None), "sniper"), 7);
}

#[test]
fn a_pack_cannot_name_a_file_outside_itself() {
    let home = Home::new();
    let outside = home.write("rules/outside.toml", "extends = 'battle-cry-zulu'");
    for reference in ["outside", outside.as_str()] {
        let path = home.write("pack.toml", format!("extends = 'mission'\nrules = '{reference}'\n[packed]"));
        assert!(
            home.library()
                .files(&path, None)
                .unwrap_err()
                .to_string()
                .contains("it was looked for in this pack")
        );
    }
}

#[test]
fn a_mistake_in_a_pack_is_shown_at_its_own_line() {
    let (text, home) = (packed().replace("strength = 4", "strenght = 4"), Home::new());
    let line = text.lines().position(|line| line.contains("strenght")).unwrap() + 1;
    let problems =
        home.library().files(&home.write("pack.toml", text), None).unwrap().scenario().unwrap_err();
    assert!(problems.summary().starts_with(&format!("pack.toml, line {line}:")), "{problems}");
}

#[test]
fn a_missing_file_is_called_missing_with_where_it_was_looked_for() {
    let home = Home::new();
    let error = home
        .library()
        .files(&home.write("mine.toml", "extends = 'mission'\nrules = 'lost'"), None)
        .unwrap_err()
        .to_string();
    let [beside, own] = ["lost.toml", "rules"].map(|name| home.0.path().join(name).display().to_string());
    assert!(
        error.contains(&format!("the file is missing: it was looked for at {beside}, in {own} and among")),
        "{error}"
    );
}
