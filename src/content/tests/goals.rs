//! A board's objectives, exits, arrivals and limit, and decks for its wings.

use super::Home;
use crate::content::Library;
use crate::engine::{Dice, Game, Journal, Scenario, prose};

const THREE_WINGS: &str = "extends = 'mission'
[sides.zulu]
defeated_at = false
[sides.british]
defeated_at = false
[[wings]]
id = 'one'
side = 'british'
hand = 2
deck = 'mine'
units.infantry = 'E9'
[[wings]]
id = 'zulus'
side = 'zulu'
hand = 2
units.impi = 'B1'
[[wings]]
id = 'two'
side = 'british'
hand = 2
units.infantry = 'G9'
";

fn game(board: &str) -> Game {
    let home = Home::new();
    home.write("mine.toml", "name = 'Mine'\ncards.rally = { count = 5, order.units = 1 }");
    let files = Library::new(None).files(&home.write("battle.toml", board), None).unwrap();
    Game::new(files.scenario().unwrap(), 1, &mut Journal::default())
}

fn act(game: &mut Game, lines: &str) {
    for line in lines.split(';') {
        game.apply(game.actor_view().read(line).unwrap(), &mut Journal::default()).unwrap();
    }
}

fn piles(game: &Game) -> Vec<[usize; 2]> {
    game.state().cards.piles.iter().map(|(_, pile)| [pile.to_draw.len(), pile.discards.len()]).collect()
}

#[test]
fn a_wing_draws_and_discards_in_its_own_deck_and_swaps_with_no_other() {
    let mut game = game(THREE_WINGS);
    let common = game.scenario().deck.copies().count() - 4;
    assert_eq!(piles(&game), [[common, 0], [3, 0]]);
    assert_eq!(game.actions().len(), 1);
    // Its `rally` gives an order, and its ally's still rolls dice.
    act(&mut game, "play rally; done");
    assert_eq!(piles(&game), [[common, 0], [2, 1]]);
}

#[test]
fn wings_of_a_side_that_name_one_deck_share_it_and_an_enemy_has_another_copy() {
    let game = game(&THREE_WINGS.replace("hand = 2\nunits", "hand = 2\ndeck = 'mine'\nunits"));
    assert_eq!(piles(&game)[1..], [[1, 0], [3, 0]]);
    assert_eq!(game.actor_view().write(game.actions()[0]), "play rally");
}

#[test]
fn an_imagined_game_deals_each_hidden_hand_from_its_own_deck() {
    let game = game(THREE_WINGS);
    let (scenario, zulu) = (game.scenario(), game.scenario().rules.sides.find("zulu"));
    let twin = game.view(zulu).imagine(&mut Dice::new(5));
    for pile in scenario.deck.piles() {
        assert_eq!(twin.state().cards.all(scenario, pile), scenario.deck.copies_in(pile));
    }
}

#[test]
fn a_side_whose_pieces_are_all_to_come_is_not_beaten() {
    let mut game = game(
        &(THREE_WINGS.replace("units.impi = 'B1'\n", "")
            + "[[arrivals]]\nwing = 'zulus'\nround = 2\nunits.impi = 'B1'"),
    );
    act(&mut game, "play rally; done");
    assert_eq!((game.outcome(), game.view(None).awaited().count()), (None, 1));
}

fn load(board: &str) -> Result<Scenario, String> {
    let home = Home::new();
    let files = Library::new(None).files(&home.write("battle.toml", board), None);
    files.and_then(|files| files.own_scenario()).map_err(|problems| problems.to_string())
}

#[test]
fn goals_are_inherited_unless_the_map_or_the_wings_are_replaced() {
    let goals = |own: &str| {
        let board = load(&format!(
            "extends = 'gingindlovu'\nsides = {{ zulu.defeated_at = 1, british.defeated_at = 1 }}\n{own}"
        ))
        .unwrap()
        .board;
        (board.objectives.len(), board.arrivals.len(), board.limit.is_some())
    };
    assert_eq!(goals(""), (2, 1, true));
    assert_eq!(goals("objectives = []\nlimit = false"), (0, 1, false));
    assert_eq!(goals(&format!("map = '''\n{}'''", ". . . . . . . . . . . . .\n".repeat(9))), (0, 0, false));
    let wings = "wings = [{ id = 'z', side = 'zulu', hand = 3, units.impi = 'A1' }, { id = 'b', side = 'british', hand = 3, units.infantry = 'A9' }]";
    assert_eq!(goals(wings), (0, 0, false));
}

#[test]
fn what_wins_is_told_in_full_and_in_brief() {
    let scenario =
        load("extends = 'hlobane'\nobjectives = [{ name = 'The knoll', hexes = 'H5', kept = true }]")
            .unwrap();
    let aims = prose::aims(&scenario);
    for part in [
        "The knoll (H5) is 1 flag for either side, once taken.",
        "from B4 B5 B6 wins 2 flags.",
        "The Zulu side wins by lasting 12 rounds.",
        "Round 5 brings 3 pieces",
    ] {
        assert!(aims.contains(part), "{aims}");
    }
    assert_eq!(
        prose::what_wins(&scenario),
        "Flags to win: British 10, Zulu 4. A unit destroyed is 1, the knoll 1, an escape 2. Zulu wins after round 12."
    );
}

#[test]
fn a_mistake_in_a_goal_is_named() {
    for (own, cause) in [
        ("objectives = [{ name = 'X', hexes = 'Z9' }]", "Z9 is off the map"),
        ("objectives = [{ name = 'X', hexes = 'A1' }]", "A1 is rough, where nothing can stand"),
        ("objectives = [{ name = 'X', hexes = ['B2', 'b2'] }]", "B2 is named twice"),
        ("objectives = [{ name = 'X', hexes = 'B2', needs = 2 }]", "more hexes than the 1 that it has"),
        (
            "objectives = [{ name = 'X', hexes = 'B2' }, { name = 'x', hexes = 'B3' }]",
            "two objectives are called",
        ),
        ("exits = [{ side = 'zulu', hexes = [] }]", "name from 1 to 64 hexes"),
        ("arrivals = [{ wing = 'hron', round = 2, units.impi = 'B1' }]", "did you mean `horn`?"),
        ("arrivals = [{ wing = 'horn', round = 2, units.infantry = 'B1' }]", "a unit of the other side"),
        ("arrivals = [{ wing = 'column', round = 2, units.gatling = 'B9' }]", "only one Gatling"),
        ("places = [{ name = 'X', hex = 'Z9' }]", "Z9 is off the map"),
    ] {
        let problems = load(&format!("extends = 'mission'\n{own}")).unwrap_err();
        assert!(problems.contains(cause), "{own}: {problems}");
    }
}
