//! What is legal, but surely unmeant.

use super::Home;
use crate::content::{Library, Shelf};
use crate::engine::SideId;
use crate::engine::prose::TextContext;
use crate::tests::fixture::BOARD;

fn warnings(text: &str) -> Vec<String> {
    let home = Home::new();
    let report = home.library().check_any(&home.write("mine.toml", text), None).unwrap().warnings.to_string();
    report.lines().filter_map(|line| line.strip_prefix("warning: ")).map(String::from).collect()
}

#[test]
fn no_built_in_file_has_a_warning() {
    let library = Library::new(None);
    for shelf in Shelf::ALL {
        for listing in library.list(shelf) {
            assert_eq!(library.check(shelf, &listing.id, None).unwrap().warnings.to_string(), "");
        }
    }
}

#[test]
fn a_card_that_no_side_on_the_board_can_use() {
    let unarmed = BOARD.replace(", gatling = [\"C9\"]", "");
    assert_eq!(warnings(&unarmed), [""; 0]);
    assert_eq!(
        warnings(&unarmed.replace(", rifles = [\"L2\"]", "")),
        ["no side on this board has the units to use `bombard`"]
    );
}

#[test]
fn a_card_that_one_side_can_never_use_unless_it_is_taken_out() {
    let deck = "extends = 'command'\n[cards.charge]\norder = { units = 2, kinds = 'cavalry' }";
    assert_eq!(warnings(deck), ["the Zulu side can never use `charge`"]);
    assert_eq!(warnings(&format!("{deck}\ncount = 0")), [""; 0]);
}

#[test]
fn dice_for_a_battle_that_is_forbidden() {
    let deck = "extends = 'command'\ncards.probe-left.order = { battles = 0, extra_dice = 1 }";
    assert_eq!(warnings(deck), ["`probe-left` gives `extra_dice` to units that may not battle"]);
}

#[test]
fn a_symbol_that_is_not_drawn_and_a_wing_with_no_units() {
    let text = BOARD.replace("[legend]", "[legend]\nW = 'water'")
        + "[[wings]]\nid = 'spare'\nside = 'zulu'\nhand = 1";
    assert_eq!(warnings(&text), ["`W` is nowhere on the map", "the wing `spare` has no units"]);
}

#[test]
fn a_choice_of_one() {
    let deck = "extends = 'command'\ncards.mine = { repeat = true, choice = [{ rally.dice = 2 }] }";
    assert_eq!(warnings(deck), ["`mine` has only one choice, so it does that and all its other effects"]);
}

#[test]
fn a_heading_with_the_id_of_another_card() {
    let warning = ["`sniper` is the id of an inherited card, so this changes that card"];
    let deck = |cards: &str| warnings(&format!("extends = 'command'\n{cards}"));
    assert_eq!(deck("[cards.sniper]\nname = 'Ambush'\norder.units = 2"), warning);
    assert_eq!(deck("[cards.ambush]\norder.units = 2\n[cards.sniper.side.zulu]\norder.units = 3"), warning);
    for meant in
        ["count = 0", "name = 'Marksman'", "name = 'Sniper'\norder.units = 1", "side.zulu.order.units = 3"]
    {
        assert_eq!(deck(&format!("[cards.sniper]\n{meant}")), [""; 0]);
    }
}

const ZULU_WAR: &str = "extends = 'battle-cry-zulu'\n";

#[test]
fn a_key_of_another_sort_of_piece() {
    assert_eq!(
        warnings(&format!("{ZULU_WAR}units.impi.hides = true")),
        ["`hides` does nothing in a game of units"]
    );
    assert_eq!(
        warnings("extends = 'combat-zones'\nterrain.woods.hampers = 1"),
        ["`hampers` does nothing in a game of brigades"]
    );
    assert_eq!(
        warnings("extends = 'rorkes-drift'\nunits.soldier.dice = [3]\nsteps.morale.failing = 'routs'"),
        ["`dice` does nothing in a siege"]
    );
}

#[test]
fn an_effect_that_can_do_nothing_is_left_off_the_card() {
    let cards = [
        ("battle = true", "`battle` does nothing here, since no unit has an order yet", "No effect."),
        (
            "order.units = 1\ntest = { for = 'rally', passing = 'shoots' }",
            "`shoots` does nothing in a game of units",
            "Order 1 unit. Each unit of yours passes.",
        ),
    ];
    for (effects, warning, text) in cards {
        let (home, deck) = (Home::new(), format!("extends = 'command'\n[cards.mine]\n{effects}"));
        assert_eq!(warnings(&deck)[0], warning);
        let scenario = home.load("drill", Some(&home.write("mine.toml", deck)));
        assert_eq!(
            TextContext::new(&scenario, SideId::default()).card(scenario.deck.cards.find("mine").unwrap()),
            text
        );
    }
}

#[test]
fn a_distance_with_a_plus() {
    let deck = "extends = 'command'\ncards.rush.order = { units = 2, move = +1 }";
    assert_eq!(warnings(deck), ["this replaces how far a unit goes, and does not add to it"]);
}

#[test]
fn a_fighting_unit_with_no_class() {
    let rules = format!("{ZULU_WAR}units.impi.class = false");
    assert_eq!(warnings(&rules), ["`impi` has no `class`, so only a wild face can hit it"]);
}

#[test]
fn a_card_that_waits_for_a_step_that_the_turn_lacks_says_nothing_of_it() {
    let home = Home::new();
    home.write(
        "rules/short.toml",
        format!("{ZULU_WAR}sequence = ['play-card', 'move', 'battle', 'draw', 'victory']"),
    );
    let checked = home
        .library()
        .check_any(&home.write("mine.toml", BOARD.replace("battle-cry-zulu", "short")), None)
        .unwrap();
    assert!(checked.warnings.to_string().contains("`hit-and-run` needs the `again` step"));
    let card = checked.scenario.deck.cards.find("hit-and-run").unwrap();
    assert!(!TextContext::new(&checked.scenario, SideId::default()).card(card).contains("again"));
}

#[test]
fn edges_that_replace_the_inherited_ones() {
    let board = "extends = 'mission'\nedges = [{ kind = 'fence', hex = 'H8' }]";
    assert!(warnings(board)[0].starts_with("this list replaces the inherited `edges`"));
    assert_eq!(warnings("extends = 'mission'\nedges = []"), [""; 0]);
}

#[test]
fn a_ridge_that_can_be_shot_past_only_along_the_edge_of_the_board() {
    let board = "name = 'Ridge'\nrules = 'battle-cry-zulu'\ndeck = 'command'\nlegend.r = 'rough'
map = '''\n. . .\n. . .\nr r r\n. . .\n. . .\n'''
sides = { zulu.baseline = 'north', british.baseline = 'south' }
wings = [{ id = 'z', side = 'zulu', hand = 3, units.impi = ['A1'] },
{ id = 'b', side = 'british', hand = 3, units.infantry = ['A5'] }]";
    assert!(warnings(board).iter().any(|warning| warning.starts_with("the two sides can never meet")));
}

#[test]
fn a_game_that_cannot_end() {
    let deck = "name = 'Idle'\nrules = 'battle-cry-zulu'\ncards.x = { count = 20, rally.dice = 1 }";
    assert_eq!(warnings(deck), ["no card orders a unit, so a game can never end"]);
    let rows: Vec<&str> = BOARD.lines().collect();
    let ridge = rows.iter().rposition(|row| row.starts_with(". . . . . . . . . w")).unwrap() - 2;
    let parted = |ground: &str| {
        let mut rows = rows.clone();
        rows[ridge] = ground;
        rows.join("\n")
            .replace("[legend]", "[legend]\nr = 'rough'")
            .replace("impi = [\"K7\"]", "impi = [\"K1\"]")
    };
    assert_eq!(
        warnings(&parted("r r r r r r r r r r r r r")),
        ["the two sides can never meet, so a game can never end"]
    );
    assert_eq!(warnings(&parted("r r r r r r r r r r r r .")), [""; 0]);
}

#[test]
fn a_deck_whose_orders_never_lead_to_a_fight() {
    let deck = |terms: &str| {
        warnings(&format!("name = 'Mine'\ncards.only = {{ count = 20, order = {{ units = 2, {terms} }} }}"))
    };
    assert_eq!(
        deck("where = 'next-to-enemy'"),
        ["no card lets a unit close with the enemy, so a game may never end"]
    );
    assert_eq!(deck("battles = 0"), ["no card lets a unit battle, so a game may never end"]);
    assert_eq!(deck("where = 'linked'"), [""; 0]);
}

#[test]
fn every_recipe_in_the_manual_is_sound() {
    let blocks: Vec<&str> = include_str!("../../../docs/recipes.md").split("```toml").skip(1).collect();
    assert!(blocks.len() > 10);
    for block in blocks {
        assert_eq!(
            warnings(&format!("extends = 'command'\n{}", block.split("```").next().unwrap())),
            [""; 0]
        );
    }
}
