//! `regular` with cards that answer, last and choose.

use crate::content::Files;
use crate::engine::{By, Dice};
use crate::players::{Evaluator, Level};
use crate::sim::Series;
use crate::table::{Setup, Table};
use crate::tests::fixture::{self, BOARD, TO_MOVES};

fn choice(table: &Table) -> String {
    let view = table.actor_view();
    view.write(Level::Regular.choose(view, &mut Dice::new(0)).unwrap())
}

fn table(board: &str, cards: &str) -> Table {
    Table::new(Files::inline(board, "", cards).and_then(Setup::new).unwrap(), 1, None)
}

#[test]
fn it_springs_an_ambush_and_does_not_spend_one_on_an_order() {
    let mut table = Table::new(fixture::tactics("ambush"), 1, None);
    assert_eq!(choice(table.run(TO_MOVES).run("done; battle I7 I6")), "react ambush");
    let cards = "[cards.ambush]\nreact = 'attacked'\nstrike_first = true\norder = { units = 1 }\n[cards.one]\norder = { units = 1 }";
    let table = self::table(&BOARD.replace("attack-centre", "ambush").replace("probe-left", "one"), cards);
    let worth = |line| Evaluator::new(table.actor_view()).worth(table.actor_view().read(line).unwrap());
    assert!(worth("play ambush") < worth("play one"));
}

#[test]
fn it_thinks_less_of_an_attack_the_likelier_an_ambush_is() {
    let worth = |count: u8| {
        let cards =
            format!("[cards.ambush]\ncount = {count}\nreact = 'attacked-from-next-hex'\nstrike_first = true");
        let mut table = table(&BOARD.replace("K7", "I6"), &cards);
        let view = table.run(TO_MOVES).run("done").actor_view();
        ["battle I7 I6", "battle E7 E4"].map(|line| Evaluator::new(view).worth(view.read(line).unwrap()))
    };
    let [none, few, many] = [0, 2, 30].map(worth);
    assert!(
        none[0] > few[0] && few[0] > many[0] && none[1].total_cmp(&many[1]).is_eq(),
        "{none:?} {few:?} {many:?}"
    );
}

#[test]
fn it_plays_a_lasting_card_only_when_it_will_spare_a_blow() {
    let cards = "[cards.rally]\nrally = false\nlasting = { on = 'enemy', extra_dice = -3, kinds = 'impi' }";
    let worth = |board: &str| {
        let table = table(board, cards);
        Evaluator::new(table.actor_view()).worth(table.actor_view().read("play rally").unwrap())
    };
    let far = BOARD.replace("[\"E4\", \"G4\", \"H4\"]", "['E1']").replace("K7", "K1");
    assert!(worth(BOARD) > 0.2 && worth(&far) == 0.0, "{} {}", worth(BOARD), worth(&far));
}

#[test]
fn it_plays_every_new_card_of_the_tactics_deck() {
    let scenario = fixture::with_deck("mission", "tactics").scenario;
    let last_of_command = scenario.deck.cards.find("short-of-supplies").unwrap();
    let tally = Series {
        levels: &By::each(&scenario.board.wings, |_| Level::Regular),
        games: 40,
        seed: 1,
        progress: &|| (),
    }
    .play(&scenario);
    assert_eq!(
        (
            tally.unfinished,
            scenario.deck.copies().find(|&card| card > last_of_command && tally.cards[card].played == 0)
        ),
        (0, None)
    );
}
