//! Files that are strange but legal play to an end, and those past a limit are refused by name.

use std::sync::Arc;

use crate::content::Files;
use crate::engine::{By, Scenario};
use crate::players::Level;
use crate::sim::Series;

fn load(board: &str, rules: &str, deck: &str) -> Result<Scenario, String> {
    let files = Files::inline(&format!("extends = '{board}'"), rules, deck);
    files.and_then(|files| files.own_scenario()).map_err(|problems| problems.summary())
}

#[test]
fn extreme_numbers_play_to_an_end() {
    let nine = format!("[{}]", "{ units = 'all', section = 'one' },".repeat(9));
    let sections = format!("cards.rally = {{ count = 9, rally = false, order = {nine} }}");
    let cornered = "steps.hunt.flees = 0
        steps.hunt.duel = { roll = '10d6', dies_on = 10, modifiers = [{ by = 100, side = 'zulu' }] }";
    let cases = [
        ("fugitives-drift", "steps.fugitives-enter.ammunition = '20d100'", ""),
        ("myers-drift", cornered, ""),
        ("myers-drift", "units.iviyo.strength = 10", ""),
        ("mission", "", &sections),
    ];
    for (board, rules, deck) in cases {
        let scenario = Arc::new(load(board, rules, deck).unwrap());
        let levels = By::each(&scenario.board.wings, |_| Level::Regular);
        let tally = Series { levels: &levels, games: 2, seed: 1, progress: &|| () }.play(&scenario);
        assert_eq!(tally.unfinished, 0, "{rules}{deck}");
    }
}

#[test]
fn what_could_not_be_played_is_refused_with_its_cause() {
    let long = format!("sequence = [{} 'victory']", "'move',".repeat(64));
    let duels = "cards.rally.fight.duel = { roll = '1d6', dies_on = 6 }";
    let cases = [
        ("mission", "units.impi.move = 21", "", "from 0 to 20"),
        ("mission", "", "cards.probe-left.order.march = 255", "from 0 to 20"),
        ("mission", &long, "", "the limit on a sequence is 64"),
        ("mission", "", duels, "for a game that has `figures_per_hex`"),
        ("myers-drift", "steps.go-again.needs = '1+'", "", "never have a turn"),
        ("myers-drift", "units.booth.leads = { dice = 1, classes = [] }", "", "key figure"),
        ("myers-drift", "steps.british-dice.dice = false", "", "expected a table"),
        (
            "myers-drift",
            "stages.the-escape.sequence.zulu = ['dash', 'all-in']",
            "",
            "no `throw` step before it",
        ),
        ("myers-drift", "steps.move-by-cards.step = 'fire-by-cards'", "", "only for a `march` or a `battle`"),
        ("fugitives-drift", "zones.ford.name = 'the ford'", "", "a zone on the map called `ford`"),
        ("fugitives-drift", "weapons.rifle.roll = '1x6'", "", "is not a roll"),
        ("fugitives-drift", "weapons.rifle.needs = '4'", "", "is not a number needed"),
    ];
    for (board, rules, deck, cause) in cases {
        let message = load(board, rules, deck).map(|_| ()).unwrap_err();
        assert!(message.contains(cause), "{rules}{deck}: {message}");
    }
}
