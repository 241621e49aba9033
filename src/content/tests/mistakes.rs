//! Each mistake must be told by its file, its line, what is wrong and, where there is one, the cure.

use super::Home;
use crate::tests::fixture::BOARD;

/// The mistake is on the last line that holds `culprit`. Returns what is amiss with the report.
fn fault(text: &str, culprit: &str, message: &str, advice: &str) -> Option<String> {
    let home = Home::new();
    let problems = home.problems(&home.write("mine.toml", text));
    let line = text[..text.rfind(culprit).unwrap()].matches('\n').count() + 1;
    let (summary, report) = (problems.summary(), problems.to_string());
    let is_right = summary.starts_with(&format!("mine.toml, line {line}: {message}"))
        && report.contains(&format!("mine.toml:{line}:"))
        && report.contains(text.lines().nth(line - 1).unwrap())
        && (advice.is_empty() || report.contains(&format!("help: {advice}")));
    (!is_right).then(|| format!("wanted line {line}, \"{message}\" and \"{advice}\", but got:\n{report}\n"))
}

/// Each case is some text of a sound board, what it is changed to, the message and the advice.
#[track_caller]
fn assert_board(cases: &[[&str; 4]]) {
    let check =
        |&[old, new, message, advice]: &[&str; 4]| fault(&BOARD.replacen(old, new, 1), new, message, advice);
    let faults: Vec<String> = cases.iter().filter_map(check).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each case is a file's text, with the mistake in its last line, the message and the advice.
#[track_caller]
fn assert_extending(parent: &str, cases: &[[&str; 3]]) {
    let check = |&[text, message, advice]: &[&str; 3]| {
        fault(&format!("extends = '{parent}'\n\n{text}\n"), text.lines().last().unwrap(), message, advice)
    };
    let faults: Vec<String> = cases.iter().filter_map(check).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_misspelt_word_in_a_board_gets_a_suggestion() {
    assert_board(&[
        ["briefing", "breifing", "`breifing` is not a key here", "did you mean `briefing`?"],
        ["\"command\"", "\"comand\"", "there is no deck called `comand`", "did you mean `command`?"],
        ["cry-zulu", "cry-zlu", "there is no rule set called", "did you mean `battle-cry-zulu`?"],
        ["\"woods\"", "\"wods\"", "there is no terrain called `wods`", "did you mean `woods`?"],
        ["\"fieldworks\"", "\"fieldwork\"", "there is no feature called", "did you mean `fieldworks`?"],
        ["cavalry =", "calvary =", "there is no unit called `calvary`", "did you mean `cavalry`?"],
        ["\"probe-centre\"", "\"probe-cnetre\"", "there is no card called", "did you mean `probe-centre`?"],
        ["\"north\"", "\"top\"", "`top` is not known here", "it can be one of: north, south"],
        ["\"nw\"", "\"northwest\"", "`northwest` is not known here", "it can be one of: "],
    ]);
}

#[test]
fn a_mistake_in_the_map_is_placed_on_its_own_row() {
    assert_board(&[
        [". h . .", ". h .  ", "row 3 has 12 hexes, but should have 13", "write one symbol for each hex"],
        [". w .", ". w Q", "`Q`, at K7, is not in the legend", "under [legend], add a line such as \"Q\""],
    ]);
}

#[test]
fn a_board_that_could_not_be_set_up_says_why() {
    assert_board(&[
        ["\"B8\"", "\"M8\"", "M8 is off the map", "A1 is at the top left, and that row ends at L8"],
        ["\"B8\"", "\"E4\"", "E4 is already held by the impi", "choose another hex"],
        ["cavalry =", "rifles  =", "`rifles` is a unit of the other side", ""],
        ["[\"C9\"]", "[\"C9\", \"D9\"]", "a side has only one Gatling", ""],
        ["hex = \"G7\"", "hex = \"G17\"", "G17 is off the map", ""],
        ["id = \"horn\"", "id = \"chest\"", "two wings are called `chest`", ""],
        ["id = \"horn\"", "id = \"left horn\"", "an id must be one word", ""],
        [
            "defeated_at = 3",
            "defeated_at = 30",
            "`defeated_at` must be from 1 to 5",
            "each piece is one flag",
        ],
        ["\"bombard\"", "\"sniper\"", "the deck \"Command deck\" has only 1 of this card", ""],
    ]);
}

#[test]
fn a_value_of_the_wrong_sort_says_what_was_expected() {
    assert_board(&[
        ["hand = 3", "hand = three", "this is not valid TOML", ""],
        ["\"An exercise.\"", "\"An exercise.", "this is not valid TOML", ""],
        ["\"Drill Ground\"", "' '", "a name cannot be empty", ""],
        ["hand = 3", "hand = 2.5", "this must be a whole number", ""],
        ["hand = 3", "hand = 12", "12 is out of range: this must be from 0 to 9", ""],
        ["\"Drill Ground\"", "1879", "expected text in quotes, but found the number 1879", ""],
    ]);
}

#[test]
fn a_missing_key_is_placed_at_the_heading_that_lacks_it() {
    let text = BOARD.replace("baseline = \"south\"\n", "");
    assert_eq!(fault(&text, "[sides.british]", "`baseline` is missing here", ""), None);
}

#[test]
fn the_usual_mistakes_in_a_deck_are_placed_and_explained() {
    assert_extending(
        "command",
        &[
            ["[cards.rally]\ncuont = 2", "`cuont` is not a key here", "did you mean `count`?"],
            ["[cards.rally]\ncount = -1", "expected a whole number from 0 to 255", ""],
            ["cards.raly.count = 2", "the card `raly` has no effect", "did you mean `rally`?"],
            ["[cards.fresh]\nordr = { units = 1 }", "`ordr` is not known here", "did you mean `order`?"],
            ["[cards.fresh]\norder = { unit = 1 }", "`unit` is not a key here", "did you mean `units`?"],
            ["[cards.fresh]\norder = { section = 'left' }", "`units` is missing here", ""],
            [
                "[cards.fresh]\norder = { units = 1, kinds = ['impis'] }",
                "there is no unit",
                "did you mean `impi`?",
            ],
            [
                "[cards.fresh]\norder = { units = 1, section = 'lfet' }",
                "`lfet` is not known here",
                "did you mean `left`?",
            ],
            [
                "cards.rally.side.zulus.name = 'Regroup'",
                "there is no side called `zulus`",
                "did you mean `zulu`?",
            ],
            ["[cards.fresh]\nvictory = true", "`victory` is a step of the turn", ""],
        ],
    );
}

#[test]
fn the_usual_mistakes_in_a_rule_set_are_placed_and_explained() {
    assert_extending(
        "battle-cry-zulu",
        &[
            ["[units.impi]\nstrenght = 3", "`strenght` is not a key here", "did you mean `strength`?"],
            ["[units.impi]\nclass = 'infantery'", "there is no die face called", "did you mean `infantry`?"],
            ["[units.impi]\ndice = [40]", "40 is out of range: this must be from 1 to 20", ""],
            ["[terrain.woods]\nentering = 'stpo'", "`stpo` is not known here", "did you mean `stop`?"],
            ["[terrain.woods]\nblocks_sight = 'yes'", "expected `true` or `false`", ""],
            [
                "sequence = ['play-card', 'batle', 'draw', 'victory']",
                "`batle` is not",
                "did you mean `battle`?",
            ],
            [
                "sequence = ['play-card', 'move', 'draw']",
                "the sequence has no `victory` step",
                "add \"victory\" at its end",
            ],
            ["sequence = ['play-card', 'move', 'victory']", "a sequence with cards has one `play-card`", ""],
        ],
    );
}

#[test]
fn a_misspelt_parent_gets_a_suggestion() {
    let text = "name = 'Mine'\nextends = 'comand'\ncards.rally.count = 2";
    assert_eq!(fault(text, "comand", "there is no deck called `comand`", "did you mean `command`?"), None);
}

#[test]
fn one_reading_reports_several_mistakes() {
    let home = Home::new();
    let text =
        BOARD.replace("briefing", "breifing").replace("woods", "wods").replace("\"rally\"", "\"raly\"");
    assert_eq!(home.problems(&home.write("mine.toml", text)).len(), 3);
}

#[test]
fn mistakes_in_the_keys_the_map_and_the_units_are_reported_together() {
    let home = Home::new();
    let text = BOARD.replace("briefing", "breifing").replace(". w .", ". w Q").replace("B8", "M8");
    assert_eq!(home.problems(&home.write("mine.toml", text)).len(), 3);
}

#[test]
fn a_line_in_the_wrong_place_is_told_where_it_goes() {
    let stray = "[cards.ambush]\nrepeat = true\n[cards.ambsh.side.zulu]";
    assert_extending(
        "command",
        &[
            ["[cards.fresh]\nunits = 2", "`units` is not a key here", "it goes inside an order"],
            [
                "[cards.fresh]\ndescription = 'Go'",
                "`description` is not a key here",
                "a card's text is made from its effects",
            ],
            ["[cards.fresh.zulu]", "`zulu` is not a key here", "a side's reading goes under"],
            [stray, "the card `ambsh` has no effect of its own", "did you mean `ambush`?"],
            ["[cards.a]\nrepeat = true\n[cards.a]", "this is not valid TOML", "it is already above"],
            ["[cards.night attack]", "this is not valid TOML", "a heading ends with ]"],
        ],
    );
    assert_extending(
        "mission",
        &[["[sides.zulu]\ndeck = 'command'", "`deck` is not a key", "it goes at the top"]],
    );
}

#[test]
fn a_map_that_is_left_open_or_has_lost_a_row_is_blamed_there() {
    let open = BOARD.replace(".\n\"\"\"", ".");
    assert_eq!(fault(&open, "map =", "this is not valid TOML", "close this text"), None);
    let short = BOARD.replace(" . . . . . . . . . . . .\n. . . . . . . . . w", ". . . . . . . . . w");
    assert_eq!(fault(&short, ". w", "from row 6 on, the long and short", "a row is missing here"), None);
}

#[test]
fn a_file_that_notepad_has_renamed_is_pointed_out() {
    let home = Home::new();
    let path = home.write("mine.toml.txt", BOARD);
    assert!(home.problems(path.trim_end_matches(".txt")).to_string().contains("mine.toml.txt`?"));
}

#[test]
fn a_unit_on_rough_ground_is_refused() {
    let text = BOARD.replace("\"woods\"", "\"rough\"").replace("\"K7\"", "\"J7\"");
    assert_eq!(fault(&text, "J7", "J7 is rough, where nothing can stand", "choose another hex"), None);
}

#[test]
fn a_deck_too_small_for_the_hands_is_refused() {
    let home = Home::new();
    home.write("decks/thin.toml", "name = 'Thin'\ncards.all = { count = 11, order.units = 1 }");
    let problems = home.problems(&home.write("mine.toml", "extends = 'mission'\ndeck = 'thin'")).to_string();
    assert!(problems.contains("the hands need 12 cards, but the deck \"Thin\" has only 11"), "{problems}");
    assert!(problems.contains("help: make the hands smaller"), "{problems}");
}

#[test]
fn a_file_that_is_no_use_at_all_is_named() {
    let home = Home::new();
    let cases: [(&[u8], &str); 3] = [
        (b"# Nothing yet.\n", "mine.toml is empty"),
        (b"name = 'Mine'", "mine.toml is a board, a deck or a rule set"),
        (b"\nname = 'Caf\xe9'", "mine.toml: it is not UTF-8 text"),
    ];
    for (bytes, ending) in cases {
        let summary = home.problems(&home.write("mine.toml", bytes)).summary();
        assert!(summary.ends_with(ending), "{summary}");
    }
}

#[test]
fn a_missing_brace_is_blamed_on_its_own_line() {
    let home = Home::new();
    let deck = "extends = 'command'\n[cards.x]\norder = { units = 2\n\n[cards.y] # }\norder = { units = 1 }";
    assert_eq!(
        home.problems(&home.write("mine.toml", deck)).summary(),
        "mine.toml, line 3: a } is missing: this { is never closed"
    );
}

#[test]
fn a_card_that_answers_or_lasts_must_make_sense() {
    assert_extending(
        "command",
        &[
            [
                "[cards.new]\nstrike_first = true",
                "only a card that answers an attack can strike first",
                "add: react =",
            ],
            [
                "[cards.new]\norder = { units = 1 }\nreact = 'attacked'",
                "this card does nothing when it answers",
                "add `strike_first",
            ],
            [
                "[cards.new]\nstrike_first = true\nreact = 'atacked'",
                "`atacked` is not known here",
                "did you mean `attacked`?",
            ],
            [
                "[cards.new]\nlasting = { on = 'defender', ignores_flags = 1 }",
                "only a card that answers an attack has a defender",
                "",
            ],
            ["[cards.new]\nlasting = { on = 'enemy' }", "nothing lasts here", "give it `extra_dice`"],
            [
                "[cards.new]\norder = { units = 1, move = 1, extra_move = 1 }",
                "`extra_move` changes a distance",
                "keep one",
            ],
            ["[cards.new]\norder = { units = 1, extra_dice = -21 }", "-21 is out of range", ""],
            [
                "[cards.new]\norder = { units = { roll = 'hnad' } }",
                "`hnad` is not known here",
                "did you mean `hand`?",
            ],
            ["[cards.new]\nscout = { look = 1 }", "1 is out of range", ""],
        ],
    );
}
