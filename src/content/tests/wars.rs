//! Another war: sides, kinds and cards that are dropped, and kinds that both sides field.

use std::fs;

use super::Home;
use crate::content::Library;
use crate::engine::By;
use crate::players::Level;
use crate::sim::Series;

const HASTINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/hastings/");

#[test]
fn hastings_takes_under_eighty_lines_has_nothing_zulu_left_and_either_side_can_win() {
    let lines = ["rules-1066.toml", "deck-1066.toml"]
        .map(|name| fs::read_to_string(format!("{HASTINGS}{name}")).unwrap().lines().count());
    assert!(lines[0] + lines[1] < 80, "{lines:?}");
    let checked = Library::new(None).check_any(&format!("{HASTINGS}hastings.toml"), None).unwrap();
    let (scenario, rules) = (&checked.scenario, &checked.scenario.rules);
    assert!(
        checked.warnings.is_empty() && rules.sides.ids().eq(["norman", "english"]),
        "{}",
        checked.warnings
    );
    assert!(rules.units.ids().eq([
        "norman-spearmen",
        "english-spearmen",
        "norman-lord",
        "english-lord",
        "huscarls",
        "knights",
        "archers"
    ]));
    assert!(scenario.deck.cards.find("counter-attack").is_none());
    let levels = By::each(&scenario.board.wings, |_| Level::Regular);
    let tally = Series { levels: &levels, games: 20, seed: 1, progress: &|| () }.play(scenario);
    assert!(tally.wins.iter().all(|(_, &wins)| wins > 0), "{:?}", tally.wins);
}

#[test]
fn a_kind_that_both_sides_field_is_each_wings_own_and_both_on_a_card() {
    let home = Home::new();
    home.write(
        "rules/shared.toml",
        "extends = 'battle-cry-zulu'\nunits.cavalry.side = ['british', 'zulu']\nunits.gatling = false",
    );
    home.write(
        "decks/ride.toml",
        "name = 'Ride'\ncards.ride = { count = 9, order = { units = 1, kinds = 'cavalry' } }",
    );
    let board = "extends = 'drill'\nrules = 'shared'\ndeck = 'ride'
        wings = [{ id = 'a', side = 'zulu', hand = 1, units.cavalry = 'B2' }, { id = 'b', side = 'british', hand = 1, units.cavalry = 'B8' }]
        arrivals = { wing = 'a', round = 2, units.cavalry = 'C2' }
        sides = { zulu.defeated_at = 1, british.defeated_at = 1 }";
    let checked = home.library().check_any(&home.write("mine.toml", board), None).unwrap();
    let units = &checked.scenario.rules.units;
    assert!(checked.scenario.board.all_pieces().map(|piece| units.id(piece.kind)).eq([
        "zulu-cavalry",
        "british-cavalry",
        "zulu-cavalry"
    ]));
    let deck = home.library().with_rules(Some("shared")).check_any("ride", None).unwrap();
    assert!(
        units.find("gatling").is_none() && checked.warnings.is_empty() && deck.warnings.is_empty(),
        "{}",
        deck.warnings
    );
}
