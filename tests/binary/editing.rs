//! Making a deck or a board: `new`, `show`, the title screen, and the guide.

use super::Home;
use super::pty::Terminal;
use super::terminal::ENTER;

const SIZE: (u16, u16) = (100, 30);
const CARD: &str = "extends = 'command'\nname = 'Mine'\n[cards.ambush]\norder = { units = 2 }\n";

/// Each `toml` block is added to the file that its first line names, and each `sh` block is run.
#[test]
fn the_guide_works_as_written() {
    let (home, mut printed) = (Home::new(), String::new());
    for block in include_str!("../../docs/guide.md").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "toml" {
            let name = text.lines().next().unwrap().strip_prefix("# ").unwrap();
            home.write(name, &(home.read(name) + text));
            home.run(&format!("check {name}")).success();
            continue;
        }
        for command in text.lines().map(|line| line.strip_prefix("assegai ").unwrap()) {
            if command.starts_with("play") {
                Terminal::launch(home.path(), command, SIZE).wait_for("Round 1");
            } else {
                printed += &home.run(&command.replace("500", "12")).success();
            }
        }
    }
    for words in [
        "British  Order 2 units in the centre. +1 die in battle.",
        "Zulu     Out of the Grass: Order 3 impis to move up to 1 and battle.",
        "Impi x6: C2 D2 E2 G2 H2 I2",
        "Changed\n\nRally x2",
        "laager.toml: ok, the board \"Laager\"",
    ] {
        assert!(printed.contains(words), "{words}:\n{printed}");
    }
}

#[test]
fn a_new_file_links_to_its_schema_and_overwrites_nothing() {
    let home = Home::new();
    home.run("new deck cards/mine.toml").success();
    assert!(home.read("cards/mine.toml").starts_with("#:schema ./assegai-deck.schema.json\n"));
    assert_eq!(home.read("cards/assegai-deck.schema.json"), home.run("schema deck").success());

    home.write("cards/mine.toml", "precious");
    let again = home.run("new deck cards/mine.toml");
    assert_eq!((again.status, home.read("cards/mine.toml").as_str()), (1, "precious"));
    assert!(again.err.contains("already exists"), "{again:?}");
}

#[test]
fn a_copy_of_the_wrong_sort_of_file_is_refused_and_nothing_is_written() {
    let home = Home::new();
    let ran = home.run("new deck mine.toml --from boards/duel.toml");
    assert!(ran.err.contains("is a board, not a deck"), "{ran:?}");
    assert!(!home.path().join("mine.toml").exists());
}

#[test]
fn every_built_in_file_can_be_shown_as_plain_text() {
    let home = Home::new();
    for (folder, id) in [("boards", "mission"), ("decks", "command"), ("rules", "battle-cry-zulu")] {
        assert!(!home.run(&format!("show {id}")).success().contains('\x1b'));
        for file in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let output = home.command("show").arg(file.unwrap().path()).output().unwrap();
            assert!(output.status.success() && output.stdout.len() > 60, "{output:?}");
        }
    }
}

#[test]
fn names_in_any_script_keep_their_columns() {
    let home = Home::new();
    let cards = "cards.a = { name = '待ち伏せ', repeat = true }\ncards.b = { name = 'Заса\u{301}да', order.units = 1 }";
    home.write("mine.toml", &format!("name = 'Mine'\n{cards}"));
    let shown = home.run("show mine.toml").success();
    let headings = shown.lines().filter(|line| line.contains(" x1"));
    assert_eq!(headings.map(unicode_width::UnicodeWidthStr::width).collect::<Vec<_>>(), [80, 80]);
}

#[test]
fn watching_follows_each_save_through_a_mistake_and_back() {
    let home = Home::new();
    home.write("mine.toml", CARD);
    let mut terminal = Terminal::launch(home.path(), "show mine.toml --watch", SIZE);
    terminal.wait_for("Order 2 units.");
    home.write("mine.toml", &CARD.replace("units", "untis"));
    terminal.wait_for("did you mean `units`?");
    home.write("mine.toml", &CARD.replace('2', "7"));
    terminal.wait_for("Order 7 units.");
}

#[test]
fn the_title_screen_lists_a_players_files_broken_or_not_and_browses_their_cards() {
    let home = Home::new();
    home.write("decks/mine.toml", CARD);
    home.write("decks/torn.toml", "extends = 'comand'");
    let mut terminal = Terminal::launch(home.path(), "", SIZE);
    terminal.wait_for("New game: Duel");
    for _ in 0..6 {
        terminal.press("k");
    }
    terminal.wait_for("torn.toml, line 1: there is no deck called `comand`");
    terminal.press("k");
    terminal.wait_for("▸ Your deck: Mine");
    terminal.press(ENTER);
    terminal.wait_for("Ambush x1");

    let mut terminal = Terminal::launch(home.path(), "", SIZE);
    terminal.wait_for("New game");
    terminal.press("c");
    terminal.wait_for("Command deck: 60 cards");
    terminal.press("\t");
    terminal.wait_for("Command deck, with guns");
}
