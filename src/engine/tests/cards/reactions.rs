//! Cards that are played in the enemy's turn.

use super::known_cards::with_first_strike;
use crate::engine::tests::field::Field;
use crate::engine::tests::fight::Fight;
use crate::engine::{Event, Preview};

fn attacked(field: Field, hand: &str) -> Fight {
    let mut fight = field.with("infantry", "E5").with("impi", "E4 A1").battling("E4");
    fight.deal("garrison", hand).act("battle E4 E5");
    fight
}

fn is_foiled(fight: &Fight) -> bool {
    fight.journal.events.iter().any(|event| matches!(event, Event::Foil { .. }))
}

#[test]
fn a_wing_is_asked_whether_or_not_it_holds_the_card() {
    let mut fight = attacked(with_first_strike(), "rally");
    assert_eq!((fight.to_act(), fight.actions()), ("garrison", vec!["done".into()]));
    assert_eq!(fight.why_not("react first-strike").reason, "That card is not in your hand.");
    assert_eq!(fight.why_not("react rally").reason, "That card is no answer to this attack.");
    assert_eq!(fight.dice("infantry cavalry cavalry cavalry").act("done").at("E5"), "infantry 5");
}

#[test]
fn nobody_is_asked_if_no_card_of_the_deck_could_answer() {
    let mut fight = with_first_strike()
        .with("infantry", "E5")
        .with("rifles", "E3")
        .with("impi", "H5")
        .with("leader", "I5")
        .battling("E3 H5");
    fight.deal("garrison", "first-strike").battle("E3 E5", "cavalry cavalry");
    fight.battle("H5 I5", "cavalry cavalry cavalry cavalry");
    let none = "[cards.ambush]\ncount = 0\nreact = 'attacked'\nstrike_first = true";
    let mut fight = Field::new().house_cards(none).with("infantry", "E5").with("impi", "E4").battling("E4");
    assert_eq!(fight.battle("E4 E5", "infantry cavalry cavalry cavalry").at("E5"), "infantry 5");
}

#[test]
fn an_attacker_who_is_killed_does_not_roll() {
    let mut fight = attacked(with_first_strike(), "first-strike");
    fight.dice("sabres sabres cavalry cavalry").act("react first-strike");
    assert_eq!((fight.rolls(), fight.flags_lost("zulu"), is_foiled(&fight)), (vec![4], 1, true));
}

#[test]
fn an_attacker_who_turns_a_hit_is_driven_off_and_one_who_takes_it_rolls() {
    let mut fight = attacked(with_first_strike(), "first-strike");
    fight.dice("infantry cavalry cavalry cavalry").act("react first-strike");
    let mut stands = fight.fork();
    assert_eq!(fight.to_act(), "chest");
    assert!(is_foiled(fight.act("convert 1; retreat E3")) && fight.rolls() == [4]);
    assert_eq!(stands.dice("sabres cavalry cavalry cavalry").act("convert 0").at("E5"), "infantry 5");
}

#[test]
fn a_first_strike_can_win_the_game() {
    let mut fight = attacked(with_first_strike().defeated_at(1, 1), "first-strike");
    assert_eq!(
        fight.dice("sabres sabres cavalry cavalry").act("react first-strike").winner(),
        Some("british")
    );
}

#[test]
fn both_targets_of_a_split_answer_before_any_roll_and_either_can_end_it() {
    let mut fight = with_first_strike()
        .with("gatling", "E5")
        .with("impi", "D5")
        .with_in("horn", "impi", "F5")
        .battling("E5");
    fight
        .deal("chest", "first-strike")
        .deal("horn", "first-strike")
        .act("split E5; target D5; target F5; take 2");
    assert_eq!(fight.to_act(), "chest");
    let mut late = fight.fork();
    fight.dice("artillery artillery cavalry cavalry").act("react first-strike");
    assert_eq!((fight.rolls(), is_foiled(&fight), fight.hand("horn")), (vec![4], true, vec!["first-strike"]));
    assert_eq!(late.act("done").to_act(), "horn");
    assert_eq!(late.dice(&"cavalry ".repeat(9)).act("react first-strike").rolls(), [4, 2, 3]);
}

#[test]
fn a_first_strike_may_have_more_dice_and_be_for_some_kinds() {
    let card = |kind| {
        format!("[cards.lance]\nreact = 'attacked'\nstrike_first = {{ extra_dice = 2, kinds = '{kind}' }}")
    };
    let fight = attacked(Field::new().house_cards(&card("infantry")), "lance");
    let Preview::Attacks(rolls) = fight.preview("react lance") else { panic!() };
    assert_eq!(rolls.iter().map(|roll| roll.pool.dice()).collect::<Vec<_>>(), [6, 4]);
    let mut fight =
        Field::new().house_cards(&card("cavalry")).with("infantry", "E5").with("impi", "E4").battling("E4");
    assert_eq!(fight.battle("E4 E5", "flag cavalry cavalry cavalry").rolls(), [4]);
}

#[test]
fn an_answer_that_lasts_counts_in_the_attack_that_it_answers() {
    let card = |dice| {
        format!(
            "[cards.duck]\nreact = 'attacked'\nlasting = {{ on = 'defender', dice_against = {dice}, ignores_flags = 1 }}"
        )
    };
    let mut fight = attacked(Field::new().house_cards(&card(-2)), "duck");
    assert_eq!(fight.dice("flag infantry").act("react duck").at("E5"), "infantry 5");
    assert_eq!(fight.rolls(), [2]);
    assert!(is_foiled(attacked(Field::new().house_cards(&card(-4)), "duck").act("react duck")));
}

#[test]
fn in_its_owners_turn_it_does_only_its_other_effects() {
    assert_eq!(with_first_strike().british_play("first-strike").to_act(), "horn");
    let card = "[cards.either]\nreact = 'attacked'\nlasting = { on = 'enemy', extra_dice = -1 }\norder = { units = 1 }";
    let fight = Field::new().house_cards(card).british_play("either");
    assert_eq!((fight.options("order"), fight.view().in_force().len()), (vec!["M9".into()], 0));
}

#[test]
fn a_reaction_is_not_the_card_that_a_counter_attack_repeats() {
    let mut fight = attacked(with_first_strike(), "first-strike");
    fight
        .last_played("garrison", "probe-left")
        .dice("sabres sabres cavalry cavalry")
        .act("react first-strike");
    fight.skip_to("chest").play("counter-attack");
    assert_eq!(fight.view().prompt(), "Order 2 units on the right.");
}
