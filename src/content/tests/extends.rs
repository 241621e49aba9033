use super::{Home, copies};
use crate::content::Shelf;
use crate::engine::Scenario;
use crate::engine::scenario::Kind;
use crate::tests::fixture;

fn unit<'a>(scenario: &'a Scenario, id: &str) -> &'a Kind {
    &scenario.rules.units[scenario.rules.units.find(id).unwrap()]
}

fn with_rules(rules: &str) -> Scenario {
    let home = Home::new();
    home.write("rules/house.toml", format!("extends = 'battle-cry-zulu'\n{rules}"));
    home.load(&home.write("mine.toml", "extends = 'drill'\nrules = 'house'"), None)
}

#[test]
fn tables_merge_key_by_key_at_any_depth() {
    let scenario = with_rules("[units.infantry]\nstrength = 4");
    let infantry = unit(&scenario, "infantry");
    assert_eq!((infantry.strength, infantry.moves, &infantry.unit().dice[..]), (4, 1, &[4, 3, 2, 1][..]));
    assert_eq!(unit(&scenario, "impi").strength, 2);
}

#[test]
fn an_array_is_replaced_whole() {
    assert_eq!(unit(&with_rules("[units.infantry]\ndice = [5, 2]"), "infantry").unit().dice, [5, 2]);

    let home = Home::new();
    let edges = "extends = 'drill'\n[[edges]]\nkind = 'fence'\nhex = 'B2'\nsides = ['e']";
    let board = home.load(&home.write("mine.toml", edges), None).board;
    assert_eq!(board.works.iter().map(|work| work.hex.to_string()).collect::<Vec<_>>(), ["B2"]);
    assert_eq!(board.wings.len(), 4);
}

#[test]
fn entries_keep_the_order_of_their_files_with_new_ones_last() {
    let plain = fixture::setup().scenario;
    let scenario = with_rules("[terrain.bog]\nname = 'bog'\ncolour = '#334422'\n[terrain.woods]\ncover = 2");
    assert!(scenario.rules.terrain.ids().eq(plain.rules.terrain.ids().chain(["bog"])));
}

#[test]
fn in_a_chain_the_newest_file_has_the_last_word() {
    let home = Home::new();
    home.write(
        "club/base.toml",
        "extends = 'command'\nname = 'Base'\ncards.rally.count = 5\ncards.sniper.count = 6",
    );
    let path = home.write("club/top.toml", "extends = 'base'\ncards.rally.count = 7");
    let scenario = home.load("drill", Some(&path));
    assert_eq!(["rally", "sniper", "bombard"].map(|card| copies(&scenario, card)), [7, 6, 2]);
    assert_eq!(scenario.deck.name, "Base");
    assert_eq!(home.library().shelf_of(&path).unwrap(), Shelf::Decks);
}

#[test]
fn a_file_that_extends_its_own_id_extends_the_built_in_and_takes_its_place() {
    let home = Home::new();
    let path = home.write("decks/command.toml", "extends = 'command'\ncards.rally.count = 9");
    let scenario = home.load("drill", None);
    assert_eq!((copies(&scenario, "rally"), copies(&scenario, "bombard")), (9, 2));

    let listed = home.library().list(Shelf::Decks).into_iter().filter(|deck| deck.id == "command");
    assert_eq!(listed.map(|deck| deck.reference()).collect::<Vec<_>>(), [path]);
}

#[test]
fn a_loop_is_reported_where_it_closes() {
    let home = Home::new();
    let path = home.write("one.toml", "extends = 'two'\ncards.rally.count = 1");
    home.write("two.toml", "name = 'Two'\nextends = 'one'");
    assert_eq!(
        home.problems(&path).summary(),
        "two.toml, line 2: `extends` goes round in a loop, back to one.toml"
    );
}

#[test]
fn a_file_that_extends_itself_with_no_built_in_behind_it_is_a_loop() {
    let home = Home::new();
    let path = home.write("decks/solo.toml", "extends = 'solo'\ncards.rally.count = 1");
    assert_eq!(
        home.problems(&path).summary(),
        "solo.toml, line 1: `extends` goes round in a loop, back to solo.toml"
    );
}

#[test]
fn a_deck_cannot_extend_a_board() {
    let home = Home::new();
    let path = home.write("boards/deck.toml", "extends = 'drill'\ncards.rally.count = 1");
    assert!(home.problems(&path).summary().ends_with("drill.toml is a board, not a deck"));
}

#[test]
fn a_mistake_is_blamed_on_the_file_of_the_chain_that_holds_it() {
    let home = Home::new();
    home.write("base.toml", "extends = 'command'\n\n[cards.rally]\ncount = 'lots'");
    let path = home.write("top.toml", "extends = 'base'\n[cards.rally]\nname = 'Form Up'");
    assert!(home.problems(&path).summary().starts_with("base.toml, line 4: expected a whole number"));

    let mended = home.write("top.toml", "extends = 'base'\n[cards.rally]\ncount = 2");
    assert_eq!(copies(&home.load("drill", Some(&mended)), "rally"), 2);
}

#[test]
fn a_neighbouring_board_is_not_taken_for_the_rule_set_that_shares_its_id() {
    let home = Home::new();
    home.write("elsewhere/myers-drift.toml", "extends = 'myers-drift'\nbriefing = 'Mine.'");
    let board = home.write("elsewhere/other.toml", "extends = 'myers-drift'\nrules = 'myers-drift'");
    let scenario = home.load(&board, None);
    assert_eq!((scenario.board.briefing.as_str(), scenario.rules.name.as_str()), ("Mine.", "Myer's Drift"));
}

#[test]
fn stages_replace_an_inherited_sequence() {
    for line in ["", "sequence = false", "sequence = []"] {
        let scenario = with_rules(&format!(
            "{line}\n[stages.one]\nsequence = ['play-card', 'move', 'battle', 'draw', 'victory']"
        ));
        assert_eq!(scenario.rules.stages.ids().collect::<Vec<_>>(), ["one"]);
    }
}

#[test]
fn a_file_that_stands_in_for_a_built_in_one_is_named_and_never_compared_with_itself() {
    let home = Home::new();
    assert_eq!(home.library().files("mission", None).unwrap().stand_ins(), [""; 0]);
    let path = home.write("decks/command.toml", "extends = 'command'\ncards.sniper.count = 9");
    let files = home.library().files("mission", Some(&path)).unwrap();
    assert_eq!(files.stand_ins(), [format!("The deck is your {path}, and not the built-in one.")]);
    let (_, other) = home.library().against(&files, "command", None).unwrap();
    assert_eq!((copies(&other.own_scenario().unwrap(), "sniper"), other.stand_ins().len()), (1, 0));
}

#[test]
fn a_board_with_the_id_of_its_rules_finds_the_players_own() {
    let home = Home::new();
    home.write("rules/myers-drift.toml", "extends = 'myers-drift'\nmassed_at = 7");
    let board = home
        .write("boards/myers-drift.toml", "extends = 'myers-drift'\nrules = 'myers-drift'\nbriefing = ''");
    assert_eq!(serde_json::json!(home.load(&board, None).rules.massed_at), 7);
}
