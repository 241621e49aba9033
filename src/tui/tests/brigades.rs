//! Zone to Zone at the keyboard: secret cards, proposals, and standing orders for aid.

use super::{LARGE, SMALL, Sitting, Size};
use crate::content::Files;
use crate::engine::prose::TextContext;
use crate::engine::scenario::Measure;
use crate::engine::{Action, Dice, Event, Purpose, SideId, View};
use crate::players::{AidOrder, Level};
use crate::table::{Holder, Setup, Table};
use crate::tests::fixture;
use crate::tui::Key;

const HAND_OVER: &str = "Pass the keyboard to";

/// No two cards are alike, so a name on the screen can come from only one hand.
const SIX_CARDS: &str = "[cards]
    one.count = 1
    two.count = 1
    three.count = 1
    four.count = 1
    five.count = 1
    fire.count = 0
    six = { name = 'Last Reserve', number = 6 }";

/// A battalion and its brigadier on each side, with the British at J7.
fn skirmish(french: &str, rules: &str) -> Setup {
    let wings = [("french", french), ("british", "J7")].map(|(side, at)| {
        format!(
            "[[wings]]\nid = '{side}'\nside = '{side}'\n[wings.brigades.{side}]\nname = 'Brigade'
            units = {{ {side}-battalion = '{at}', {side}-brigadier = '{at}' }}\n"
        )
    });
    let board = format!("extends = 'combat-zones'\n{}", wings.concat());
    Setup::new(Files::inline(&board, rules, SIX_CARDS).unwrap()).unwrap()
}

/// The cards have been dealt, and nobody has picked them up.
fn melee(seed: u64, size: Size) -> Sitting {
    let mut sitting = Sitting::at(Table::new(skirmish("J6", ""), seed, None), size);
    sitting.run("done; done").settle().assert_shows(HAND_OVER);
    sitting
}

impl Sitting {
    /// By its key, which is its number.
    fn play_held(&mut self, place: usize) -> &mut Self {
        let key = self.screen.key_for(self.table.actor_view().actions()[place]).unwrap();
        self.press(Key::Char(key))
    }
}

/// All that a view tells of the cards, and all that can be dreamt up from it.
fn knowledge(view: View) -> impl PartialEq + std::fmt::Debug {
    let hands: Vec<_> =
        view.scenario().board.wings.indices().map(|wing| (view.hand(wing), view.hand_size(wing))).collect();
    let imagined = view.imagine(&mut Dice::new(0)).state().clone();
    (view.prompt(), view.actions(), hands, view.pile_size(), view.card_in_play(), imagined)
}

#[test]
fn the_attackers_choice_of_card_makes_no_difference_to_anyone_else_until_it_is_revealed() {
    for size in [SMALL, LARGE] {
        let [mut one, mut other] = [0, 2].map(|card| {
            let mut sitting = melee(1, size);
            sitting.press(Key::Enter).play_held(card).assert_shows(HAND_OVER);
            sitting
        });
        assert_ne!(one.table.game().state(), other.table.game().state());

        let onlookers = [Some(one.table.side("british")), None];
        let log = |sitting: &Sitting, side| sitting.table.log(0, side).collect::<Vec<_>>();
        for side in onlookers {
            assert_eq!(knowledge(one.table.view(side)), knowledge(other.table.view(side)));
            assert_eq!(log(&one, side), log(&other, side));
        }
        for level in [Level::Regular, Level::Random] {
            let choice =
                |sitting: &Sitting| level.choose(sitting.table.actor_view(), &mut Dice::new(1)).unwrap();
            assert_eq!(choice(&one), choice(&other));
        }
        assert_eq!(one.frame, other.frame);
        for key in [Key::Char('v'), Key::Char('v'), Key::Enter, Key::Char('v'), Key::Char('v'), Key::Tab] {
            assert_eq!(one.press(key).frame, other.press(key).frame, "{key:?}");
        }

        assert_ne!(one.play_held(0).settle().text(), other.play_held(0).settle().text());
        for side in onlookers {
            assert_ne!(log(&one, side), log(&other, side));
        }
    }
}

/// The names of the cards that a side still holds.
fn held(table: &Table, side: SideId) -> Vec<String> {
    let (scenario, view) = (table.scenario(), table.view(Some(side)));
    let cards = scenario.wings_of(side).flat_map(|wing| view.hand(wing).unwrap());
    cards.map(|&card| TextContext::new(scenario, side).card_name(card).to_owned()).collect()
}

/// No card but those of whoever has the keyboard is in any frame until the screen rests, or in the log.
#[track_caller]
fn assert_shows_only_to(sitting: &mut Sitting, holder: Option<SideId>) {
    let others = sitting.table.scenario().rules.sides.indices().filter(|&side| Some(side) != holder);
    let secrets: Vec<String> = others.flat_map(|side| held(&sitting.table, side)).collect();
    let hides = |sitting: &mut Sitting| {
        for name in &secrets {
            sitting.draw().assert_lacks(name);
        }
    };
    hides(sitting);
    while sitting.wake() {
        hides(sitting);
    }
    hides(sitting.keys("v"));
    sitting.keys("v");
}

#[test]
fn at_one_keyboard_no_card_of_the_other_side_is_ever_drawn() {
    for (seed, size) in [(1, SMALL), (2, LARGE)] {
        let mut sitting = melee(seed, size);
        // The third card of each hand is played unasked.
        for wing in ["french", "british", "french", "british"] {
            assert_shows_only_to(sitting.assert_shows(HAND_OVER), None);
            let side = sitting.table.side(wing);
            assert_shows_only_to(sitting.press(Key::Enter), Some(side));
            for name in held(&sitting.table, side) {
                sitting.assert_shows(&name);
            }
            assert_shows_only_to(sitting.play_held(0), None);
        }
        assert_eq!(sitting.table.view(None).melee(), None);
    }
}

/// By the proposals where there are any. Returns the keys pressed, and whether a melee was fought.
fn play_half_turn(sitting: &mut Sitting) -> (usize, bool) {
    let (start, is_end) =
        (sitting.table.log_len(), |event: &Event| matches!(event, Event::Turn { .. } | Event::End(_)));
    sitting.presses = 0;
    while !sitting.settle().table.log(start, None).any(|event| is_end(&event)) {
        match sitting.text() {
            text if text.contains("p accept plan") => sitting.keys("p"),
            text if !text.contains(HAND_OVER) && sitting.table.actor_view().needs_cards() => {
                sitting.play_held(0)
            }

            _ => sitting.press(Key::Enter),
        };
        assert!(sitting.presses < 500, "it is stuck:\n{}", sitting.text());
    }
    let mut events = sitting.table.log(start, None).take_while(|event| !is_end(event));
    (sitting.presses, events.any(|event| matches!(event, Event::Prevail { .. })))
}

#[test]
fn accepting_the_proposals_a_half_turn_without_a_melee_takes_at_most_eight_keys() {
    let computer = Holder::Computer(Level::Regular);
    for board in ["combat-zones", "combat-zones-assault"] {
        for computers_side in [None, Some("french"), Some("british")] {
            let mut setup = fixture::built_in(board);
            let side = computers_side.and_then(|side| setup.scenario.rules.sides.find(side));
            for wing in side.into_iter().flat_map(|side| setup.scenario.wings_of(side)) {
                setup.seats.wings[wing].holder = computer.clone();
            }
            let mut sitting = Sitting::new(setup, SMALL);
            while sitting.settle().table.view(None).outcome().is_none() {
                let (keys, has_melee) = play_half_turn(&mut sitting);
                assert!(has_melee || keys <= 8, "{board}, {keys} keys:\n{}", sitting.text());
            }
            sitting.assert_shows("VICTORY").assert_scene_is_current();
        }
    }
}

/// What came of the latest roll that a brigadier could aid.
fn aid(table: &Table) -> &'static str {
    if table.actor_view().actions().contains(&Action::Aid(0)) {
        return "asked";
    }
    let test = table.log(0, None).rev().find_map(|event| match event {
        Event::Throw(throw) if matches!(throw.purpose, Purpose::Advance | Purpose::Morale) => Some(throw),
        _ => None,
    });
    if test.unwrap().modifiers.iter().any(|modifier| modifier.per == Some(Measure::Aid)) {
        "given"
    } else {
        "none"
    }
}

#[test]
fn each_standing_order_for_aid_does_what_its_name_says() {
    // At no risk, a brigadier who is left to evaluator will always help.
    let no_risk = "units.french-brigadier.leads.aid.risk = 0\nunits.british-brigadier.leads.aid.risk = 0";
    for (order, for_an_order, for_morale) in [
        (AidOrder::AskForOrders, "asked", "given"),
        (AidOrder::AskAlways, "asked", "asked"),
        (AidOrder::AsAdvised, "given", "given"),
        (AidOrder::Never, "none", "none"),
    ] {
        let after = |wing, lines| {
            let mut table = Table::new(skirmish("J5", no_risk), 1, None);
            table.set_aid_order(table.wing(wing), order);
            aid(table.run(lines))
        };
        assert_eq!(after("french", "pick J5; to J6"), for_an_order, "{order:?}");
        assert_eq!(after("british", "done; dice 1; battle J5 J7"), for_morale, "{order:?}");
    }
}

#[test]
fn the_menu_goes_round_the_standing_orders_for_aid_for_one_player_at_a_time() {
    let mut sitting = Sitting::new(skirmish("J5", ""), SMALL);
    sitting.keys("m").press(Key::Down);
    for order in [AidOrder::AskAlways, AidOrder::AsAdvised, AidOrder::Never, AidOrder::AskForOrders] {
        let table = &sitting.press(Key::Enter).assert_shows(order.name()).table;
        let orders = ["french", "british"].map(|wing| table.seats().wings[table.wing(wing)].aid);
        assert_eq!(orders, [order, AidOrder::AskForOrders]);
    }
}

#[test]
fn the_key_of_a_melee_card_is_its_number() {
    let mut sitting = melee(1, SMALL);
    let view = sitting.press(Key::Enter).table.actor_view();
    let numbers: Vec<_> = view
        .actions()
        .iter()
        .map(|&action| (action, view.scenario().deck.cards[action.card().unwrap()].melee))
        .collect();
    for (action, card) in numbers {
        let key = sitting.screen.key_for(action).and_then(|key| key.to_digit(10));
        assert_eq!(key.map(|key| crate::engine::scenario::MeleeCard::Number(key as u8)), card);
    }
}

#[test]
fn a_plan_is_told_by_its_purposes_with_the_zones_already_shaded() {
    let mut sitting = Sitting::new(fixture::built_in("combat-zones"), LARGE);
    sitting.settle().assert_shows("Take Valmont: ").assert_shows("Melee 60%").assert_lacks(" → ");
}
