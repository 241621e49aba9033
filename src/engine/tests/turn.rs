//! The course of one wing's turn.

use super::field::Field;
use crate::engine::Event;
use crate::engine::scenario::PileId;

fn two_against_two() -> Field {
    Field::new().with("infantry", "E6 G6").with("impi", "E4 G4")
}

#[test]
fn a_turn_is_a_card_then_orders_then_moves_then_battles_then_a_draw() {
    let mut fight = two_against_two().turn_of("garrison");
    let verbs = |actions: Vec<String>| {
        let mut verbs: Vec<&str> = actions.iter().map(|line| line.split(' ').next().unwrap()).collect();
        verbs.dedup();
        verbs.join(" ")
    };
    assert_eq!(verbs(fight.actions()), "play swap");
    assert_eq!(verbs(fight.play("probe-centre").actions()), "order done");
    assert_eq!(verbs(fight.act("order E6").actions()), "order done");
    assert_eq!(verbs(fight.act("order G6").actions()), "move done");
    assert_eq!(verbs(fight.act("move E6 E5").actions()), "move done");
    assert_eq!(verbs(fight.act("done").actions()), "battle done");
    assert_eq!(fight.hand("garrison").len(), 2);
    fight.act("done");
    assert_eq!((fight.hand("garrison").len(), fight.to_act()), (3, "horn"));
}

#[test]
fn only_ordered_units_move_and_battle() {
    let mut fight = two_against_two().ordered("E6");
    assert_eq!((fight.farthest("E6"), fight.farthest("G6")), (2, 0));
    fight.end_moves();
    assert_eq!((fight.dice_for("E6", "E4"), fight.dice_for("G6", "G4")), (3, 0));
}

#[test]
fn orders_lapse_at_the_end_of_the_turn() {
    let mut fight = two_against_two().battling("E6");
    assert_eq!(fight.under_orders(), ["E6"]);
    assert!(fight.act("done").under_orders().is_empty());
}

#[test]
fn each_target_is_chosen_after_the_battle_before_it() {
    let mut fight = Field::new().with("infantry", "E5 F4").with("impi", "F5 G5").battling("E5 F4");
    assert!(!fight.can("battle E5 G5"));
    fight.battle("F4 F5", "sabres sabres cavalry cavalry");
    assert_eq!(fight.options("battle"), ["E5 G5"]);
}

#[test]
fn a_card_may_be_played_to_no_effect() {
    let mut fight = two_against_two().turn_of("garrison");
    fight.deal("garrison", "attack-left hit-and-run bombard");
    assert_eq!(fight.options("play"), ["attack-left", "bombard", "hit-and-run"]);
    fight.act("play attack-left");
    assert_eq!((fight.hand("garrison").len(), fight.to_act()), (3, "horn"));
}

#[test]
fn orders_need_not_be_used() {
    let mut fight = two_against_two().british_play("attack-centre");
    assert_eq!(fight.act("done").to_act(), "horn");
}

#[test]
fn both_sides_draw_from_the_top_of_one_deck() {
    let mut fight = Field::new().turn_of("chest");
    let deck = &fight.game.scenario.deck;
    let top = ["rally", "sniper"].map(|card| deck.cards.find(card).unwrap());
    fight.game.state.cards.piles[PileId::COMMON].to_draw.extend(top);
    fight.play("probe-centre").play("probe-centre");
    assert_eq!((fight.hand("chest")[2], fight.hand("garrison")[2]), ("sniper", "rally"));
}

#[test]
fn the_discards_are_reshuffled_when_the_deck_runs_out() {
    // Nobody is in the centre, so each turn is one card played and one drawn.
    let mut fight = Field::new().turn_of("chest");
    let reshuffles =
        |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Reshuffle { .. })).count();
    for _ in 0..48 {
        fight.play("probe-centre");
    }
    assert_eq!((fight.view().pile_size(), reshuffles(&fight.journal.events)), (0, 0));
    fight.play("probe-centre");
    assert_eq!((fight.view().pile_size(), reshuffles(&fight.journal.events)), (48, 1));
    assert_eq!(fight.hand("chest").len(), 3);
    assert!(fight.game.state.cards.piles[PileId::COMMON].discards.is_empty());
}

#[test]
fn a_reshuffle_mixes_the_cards_and_loses_none() {
    let mut fight = Field::new().turn_of("chest");
    let cards = &mut fight.game.state.cards;
    cards.piles[PileId::COMMON].discards = std::mem::take(&mut cards.piles[PileId::COMMON].to_draw);
    fight.deal("chest", "probe-centre");
    let before = fight.game.state.cards.clone();
    fight.act("play probe-centre");
    assert_eq!(
        fight.game.state.cards.all(&fight.game.scenario, PileId::COMMON),
        before.all(&fight.game.scenario, PileId::COMMON)
    );
    assert_eq!(fight.view().pile_size(), 48);
    assert_ne!(fight.game.state.cards.piles[PileId::COMMON].to_draw, before.piles[PileId::COMMON].discards);
}

#[test]
fn imagined_games_meet_the_same_luck_in_a_step_whatever_they_rolled_before_it() {
    use crate::engine::{Dice, Id, StepId};

    let luck = |mut dice: Dice, earlier_rolls: usize| {
        dice.begin_step(StepId::from_index(0));
        for _ in 0..earlier_rolls {
            dice.seed();
        }
        [(); 2].map(|()| {
            dice.begin_step(StepId::from_index(1));
            dice.seed()
        })
    };
    let [first, second] = luck(Dice::by_step(7), 1);
    assert_eq!(luck(Dice::by_step(7), 5), [first, second]);
    assert_ne!(first, second);
    assert_ne!(luck(Dice::by_step(8), 1), [first, second]);
    assert_ne!(luck(Dice::new(7), 1), luck(Dice::new(7), 5));
}
