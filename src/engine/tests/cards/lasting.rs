//! Cards that stay on the table.

use crate::engine::prose;
use crate::engine::scenario::PileId;
use crate::engine::tests::field::Field;
use crate::engine::tests::fight::Fight;

fn with(terms: &str) -> Field {
    Field::new().house_cards(&format!("[cards.omen]\norder = {{ units = 1 }}\nlasting = {{ {terms} }}"))
}

/// The garrison plays the card and orders E5. Then the horn orders all that it has.
fn enemy_turn(field: Field) -> Fight {
    let mut fight = field
        .with("infantry", "E5 I5")
        .with_in("horn", "impi", "E4 I4")
        .with_in("horn", "rifles", "G5")
        .british_play("omen");
    fight.act("order E5").end_turn().play("all-out-offensive").act("choose 1").order("E4 I4 G5");
    fight
}

fn reasons(fight: &Fight, line: &str) -> Vec<String> {
    let rows = prose::forecast(fight.view(), &fight.preview(line))
        .into_iter()
        .filter(|row| row.rank == prose::Rank::Reason);
    rows.map(|row| format!("{} {}", row.name, row.value).trim().to_owned()).collect()
}

#[test]
fn it_is_among_the_reasons_for_a_roll_and_only_on_those_that_it_ordered() {
    let mut fight = enemy_turn(with("on = 'ordered', dice_against = -1, ignores_flags = 1"));
    fight.end_moves();
    assert_eq!(reasons(&fight, "battle E4 E5"), ["range 1 4", "Omen -1", "Omen: ignores 1 retreat"]);
    assert_eq!(reasons(&fight, "battle I4 I5"), ["range 1 4"]);
    assert_eq!(fight.battle("E4 E5", "flag cavalry cavalry").at("E5"), "infantry 6");
}

#[test]
fn it_can_be_on_some_of_the_enemy_and_in_some_attacks() {
    let dice = |terms| {
        let mut fight = enemy_turn(with(terms));
        [fight.end_moves().dice_for("E4", "E5"), fight.dice_for("G5", "E5")]
    };
    assert_eq!(dice("on = 'enemy', extra_dice = -1"), [3, 1]);
    assert_eq!(dice("on = 'enemy', extra_dice = -2, attacks = 'ranged'"), [4, 0]);
    assert_eq!(dice("on = 'enemy', extra_dice = -1, kinds = 'impi'"), [3, 2]);
    assert_eq!(dice("on = 'own', dice_against = 1, attacks = 'close'"), [5, 2]);
}

#[test]
fn it_changes_moves_that_are_ordered_before_it_and_after() {
    assert_eq!(enemy_turn(with("on = 'enemy', extra_move = -1")).farthest("E4"), 1);
    assert_eq!(
        with("on = 'own', extra_move = 2")
            .with("infantry", "E5")
            .british_play("omen")
            .act("order E5")
            .farthest("E5"),
        4
    );
}

#[test]
fn it_lies_on_the_table_until_its_wings_next_turn() {
    let mut fight = enemy_turn(with("on = 'enemy', extra_dice = -1"));
    let omen = fight.game.scenario.deck.cards.find("omen").unwrap();
    let is_discarded = |fight: &Fight| fight.game.state.cards.piles[PileId::COMMON].discards.contains(&omen);
    for wing in ["column", "chest"] {
        assert_eq!(fight.end_turn().to_act(), wing);
        assert_eq!((fight.game.view(None).in_force().len(), is_discarded(&fight)), (1, false));
        fight.play("skirmish-left");
    }
    assert_eq!(fight.end_turn().to_act(), "garrison");
    assert_eq!((fight.view().in_force().len(), is_discarded(&fight)), (0, true));
}

#[test]
fn a_counter_attack_that_repeats_it_lasts_for_the_other_side() {
    let mut fight = with("on = 'enemy', extra_dice = -1").turn_of("chest");
    fight.last_played("garrison", "omen").play("counter-attack").end_turn();
    let view = fight.view();
    assert_eq!(
        prose::in_force(view, &view.in_force()[0]),
        "British units roll 1 die fewer, until the next turn of Chest."
    );
    assert_eq!(view.scenario().deck.cards.id(fight.game.state.cards.on_table[0].1), "counter-attack");
}

#[test]
fn a_unit_that_is_held_in_place_stays_so() {
    let card = "[cards.omen]\norder = { units = 1, move = 0 }\nlasting = { on = 'own', extra_move = 2 }";
    assert_eq!(Field::new().house_cards(card).british_play("omen").act("order M9").to_act(), "horn");
}
