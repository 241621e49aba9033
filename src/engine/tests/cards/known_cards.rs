//! Fifteen cards from this family of games, each written in our vocabulary and played.

use crate::engine::prose::TextContext;
use crate::engine::scenario::PileId;
use crate::engine::tests::field::Field;

const CARDS: &str = include_str!("known_cards.toml");

pub fn with_first_strike() -> Field {
    Field::new().house_cards(CARDS)
}

/// With no First Strike in the deck, so that no attack waits for an answer.
fn field() -> Field {
    Field::new().house_cards(&CARDS.replace("strike_first", "count = 0\nstrike_first"))
}

#[test]
fn first_strike_rolls_before_the_attacker_and_is_replaced_at_once() {
    let mut fight = with_first_strike().with("infantry", "E5").with("impi", "E4").battling("E4");
    fight.deal("garrison", "first-strike rally sniper").act("battle E4 E5");
    assert_eq!(
        (fight.to_act(), fight.actions()),
        ("garrison", vec!["react first-strike".into(), "done".into()])
    );
    fight.dice("sabres cavalry cavalry cavalry infantry infantry cavalry cavalry").act("react first-strike");
    assert_eq!(
        (fight.at("E4"), fight.at("E5"), fight.rolls()),
        ("impi 1".into(), "infantry 4".into(), vec![4, 4])
    );
    assert_eq!((fight.hand("garrison").len(), &fight.hand("garrison")[..2]), (3, &["rally", "sniper"][..]));
}

#[test]
fn counter_attack_repeats_one_of_the_new_cards() {
    let mut fight = field().with("infantry", "E5").with("impi", "E4").turn_of("garrison");
    fight
        .last_played("chest", "close-assault")
        .play("answer-in-kind")
        .battle("E5 E4", "sabres sabres flag flag flag");
    assert_eq!(fight.at("E4"), "");
}

#[test]
fn scout_orders_one_unit_and_chooses_the_draw() {
    let mut fight = field().with("infantry", "G5 H5").turn_of("garrison");
    fight.stack("rally sniper").play("scout").act("order G5; done");
    assert_eq!(fight.options("keep"), ["rally", "sniper"]);
    fight.act("keep sniper");
    assert_eq!(
        (fight.hand("garrison").len(), fight.hand("garrison")[2], fight.to_act()),
        (3, "sniper", "horn")
    );
    let bottom = fight.game.state.cards.piles[PileId::COMMON].to_draw[0];
    assert_eq!(fight.game.scenario.deck.cards.id(bottom), "rally");
}

#[test]
fn line_command_orders_a_whole_chain_of_foot() {
    let mut fight =
        field().with("infantry", "C5 D5 E5 G5").with("cavalry", "F5").british_play("line-command");
    fight.act("order C5");
    assert_eq!(
        (fight.under_orders(), fight.farthest("E5")),
        (["C5", "D5", "E5"].map(String::from).into(), 1)
    );
}

#[test]
fn darken_the_sky_fires_twice_and_only_at_range() {
    let mut fight = field().with("infantry", "E5").with("impi", "D5 G5").british_play("darken-the-sky");
    assert_eq!(fight.options("battle E5"), ["G5"]);
    assert_eq!(
        fight.why_not("battle E5 D5").reason,
        "This order allows only fire at range, and not on the next hex."
    );
    fight.battle("E5 G5", "sabres cavalry cavalry").battle("E5 G5", "sabres cavalry cavalry");
    assert_eq!((fight.at("G5").as_str(), fight.to_act()), ("", "horn"));
}

#[test]
fn barrage_needs_no_sight_and_takes_no_notice_of_cover() {
    let field =
        field().with("infantry", "E9").with("impi", "E3 A1").terrain("building", "E3").terrain("woods", "E5");
    let mut fight = field.british_play("barrage");
    fight.dice("sabres infantry cavalry cavalry").act("target E3");
    assert_eq!(
        (fight.rolls(), fight.to_act(), fight.options("convert")),
        (vec![4], "chest", vec!["0".into(), "1".into()])
    );
    fight.act("convert 0");
    assert_eq!(fight.flags_lost("zulu"), 1);
}

#[test]
fn dig_in_is_for_infantry_and_with_none_orders_one_unit() {
    let mut fight = field().with("infantry", "E5").with("cavalry", "G5").british_play("dig-in");
    assert_eq!(fight.options("pick"), ["E5"]);
    fight.act("pick E5; build nw ne");
    assert_eq!(fight.works("E5"), "nw fieldworks, ne fieldworks");
    let mut fight = field().with("cavalry", "G5 H5").british_play("dig-in");
    assert_eq!(fight.act("order G5").under_orders(), ["G5"]);
    assert_eq!((fight.options("order").len(), fight.farthest("G5")), (0, 3));
}

#[test]
fn behind_enemy_lines_passes_through_woods_strikes_and_moves_on() {
    let field = field().with("infantry", "A5").with("impi", "E5 A1").terrain("woods", "B5 C5");
    let mut fight = field.british_play("behind-enemy-lines");
    fight
        .act("order A5; move A5 D5")
        .battle("D5 E5", "sabres sabres cavalry cavalry cavalry")
        .act("move D5 G5");
    assert_eq!(fight.at("G5"), "infantry 6");
}

#[test]
fn their_finest_hour_rolls_the_hand_for_orders_and_reshuffles() {
    let field = field().with("infantry", "C5 D5 E5").with("cavalry", "G5").with("impi", "E4 A1");
    let mut fight = field.turn_of("garrison");
    fight.game.state.cards.piles[PileId::COMMON].discards.push(crate::engine::CardId::default());
    fight.dice("infantry flag sabres").play("finest-hour").act("order E5");
    assert_eq!(
        fight.options("order"),
        ["C5", "D5", "G5"],
        "the sabres are kept while the infantry face will do"
    );
    fight.act("order G5").end_moves();
    assert_eq!((fight.under_orders().len(), fight.dice_for("E5", "E4")), (2, 5));
    assert!(fight.game.state.cards.piles[PileId::COMMON].discards.is_empty());
}

#[test]
fn medics_roll_the_hand_for_one_unit_which_may_then_move() {
    let mut fight = field().with("infantry", "E5 G5 I5").turn_of("garrison");
    fight.weaken("E5", 2).weaken("G5", 2).play("medics");
    assert_eq!(fight.options("restore"), ["E5", "G5"]);
    let mut unlucky = fight.fork();
    fight.dice("infantry sabres cavalry").act("restore E5");
    assert_eq!(
        (fight.at("E5"), fight.at("G5"), fight.farthest("E5")),
        ("infantry 4".into(), "infantry 2".into(), 2)
    );
    assert_eq!(unlucky.dice("flag cavalry cavalry").act("restore E5").to_act(), "horn");
}

#[test]
fn close_assault_orders_those_in_contact_to_fight_there() {
    let fight = field().with("infantry", "E5 J5").with("impi", "E4 G5").british_play("close-assault");
    assert_eq!(
        (fight.under_orders(), fight.actions()),
        (vec!["E5".into()], vec!["battle E5 E4".into(), "done".into()])
    );
    assert_eq!(fight.dice_for("E5", "E4"), 5);
}

#[test]
fn firefight_orders_those_out_of_contact() {
    let mut fight = field().with("infantry", "E5 I5").with("impi", "E4 G5").british_play("firefight");
    assert_eq!(fight.why_not("order E5").reason, "An enemy is next to the infantry at E5.");
    assert_eq!(fight.act("order I5").dice_for("I5", "G5"), 4);
}

#[test]
fn infantry_assault_adds_a_hex_to_both_distances() {
    let mut fight = field().with("infantry", "G7").with("impi", "G3").british_play("infantry-assault");
    assert_eq!(fight.act("section centre").farthest("G7"), 3);
    assert_eq!(fight.fork().act("move G7 G5").dice_for("G5", "G3"), 3);
    assert_eq!(fight.act("move G7 F4").to_act(), "horn");
}

#[test]
fn call_for_reinforcements_brings_the_class_that_is_rolled() {
    let mut fight = field().turn_of("garrison");
    assert_eq!(fight.dice("cavalry").play("fresh-troops").act("to C9").at("C9"), "cavalry 3");
}

#[test]
fn short_of_supplies_sends_a_unit_home() {
    let mut fight = field().with("impi", "G6").british_play("no-supplies");
    assert_eq!(fight.act("target G6; retreat G1").at("G1"), "impi 2");
}

#[test]
fn they_read_as_printed_cards_do() {
    let fight = field().turn_of("garrison");
    let scenario = fight.view().scenario();
    let context = TextContext::new(scenario, fight.view().side().unwrap());
    let own =
        scenario.deck.cards.iter().skip_while(|&(card, _)| scenario.deck.cards.id(card) != "first-strike");
    let texts: Vec<String> =
        own.map(|(card, _)| format!("{}: {}", context.card_name(card), context.card(card))).collect();
    expect_test::expect![[r"
        First Strike: Play when attacked from the next hex, and draw a card. Your unit strikes first. An attacker who falls or retreats does not roll.
        Answer In Kind: Repeat an enemy wing's last card, on the same ground.
        Scout: Order 1 unit in the centre. When you draw, look at 2 cards and keep 1.
        Line Command: Order all infantry in one unbroken line to move up to 1 and battle.
        Darken The Sky: Order all infantry to fire at range twice without moving. If you have none, order 1 unit.
        Barrage: Roll 4 dice at any enemy unit, seen or not. Cover does not count.
        Dig In: Up to 4 infantry each build fieldworks on two adjoining sides. If you have none, order 1 unit.
        Behind Enemy Lines: Order 1 infantry to move up to 3 and battle. Terrain does not stop it. +1 die in battle. After battle, move again. If you have none, order 1 unit.
        Finest Hour: Roll 1 die for each card you hold (counting this one). Order 1 unit of each class shown (sabres: any). +1 die in battle. Shuffle the discards back into the deck.
        Medics: Choose 1 weakened unit, and roll 1 die for each card you hold (counting this one). Each of its class, or sabres, restores 1 strength. If any does, it may move and battle.
        Close Assault: Order every unit next to the enemy to fight hand to hand without moving. +1 die in battle.
        Firefight: Order 4 units not next to the enemy to battle without moving. +1 die in battle.
        Infantry Assault: Order all infantry in one section. They may move 1 hex farther. If you have none, order 1 unit.
        Fresh Troops: Roll 1 die. A unit of that class (sabres: any) may arrive on your baseline at full strength.
        No Supplies: Send any one unit, of either side, back to its own baseline.
    "]].assert_eq(&(texts.join("\n") + "\n"));
}
