//! The keys of effects that the known cards leave untried.

use crate::engine::prose::TextContext;
use crate::engine::tests::field::Field;

fn with(effects: &str) -> Field {
    Field::new().house_cards(&format!("[cards.new]\n{effects}"))
}

#[test]
fn orders_by_the_hand_count_the_card_that_is_played() {
    let mut fight = with("order = { units = 'hand' }").with("infantry", "A5 C5 E5").turn_of("garrison");
    fight.deal("garrison", "new rally").act("play new; order A5; order C5");
    assert_eq!((fight.under_orders().len(), fight.options("order").len()), (2, 0));
}

#[test]
fn each_unit_of_a_line_after_the_first_touches_one_that_is_ordered() {
    let mut fight =
        with("order = { units = 4, where = 'linked' }").with("infantry", "C5 D5 E5 G5").british_play("new");
    assert_eq!(fight.act("order C5").options("order"), ["D5"]);
    assert_eq!(fight.why_not("order E5").reason, "No unit that you have ordered touches the infantry at E5.");
    assert_eq!(fight.act("order D5").options("order"), ["E5"]);
}

#[test]
fn a_roll_of_flags_orders_nobody_and_only_a_wild_face_orders_a_leader() {
    let field = with("order = { units = { roll = 2 } }").with("infantry", "C5").with("leader", "E5");
    assert_eq!(field.clone().turn_of("garrison").dice("flag cavalry").play("new").to_act(), "horn");
    assert_eq!(field.clone().turn_of("garrison").dice("flag infantry").play("new").options("order"), ["C5"]);
    assert_eq!(
        field.turn_of("garrison").dice("flag sabres").play("new").options("order"),
        ["C5", "E5 leader"]
    );
}

#[test]
fn distance_and_dice_can_be_taken_away() {
    let mut fight = with("order = { units = 1, extra_move = -1, extra_dice = -2 }")
        .with("cavalry", "E5")
        .with("impi", "E4")
        .british_play("new");
    assert_eq!(fight.act("order E5").farthest("E5"), 2);
    assert_eq!(fight.end_moves().dice_for("E5", "E4"), 1);
}

#[test]
fn unhindered_units_still_keep_out_of_impassable_ground_and_do_not_battle_on_ending_in_woods() {
    let field = with("order = { units = 1, ignores_terrain = true }")
        .with("cavalry", "A5")
        .with("impi", "D5")
        .terrain("woods", "B5 C5")
        .terrain("rough", "A4");
    let mut fight = field.british_play("new");
    assert!(!fight.act("order A5").can("move A5 A4"));
    assert_eq!(fight.act("move A5 C5").to_act(), "horn");
}

#[test]
fn every_effect_that_is_about_pieces_can_be_kept_to_some_kinds() {
    let actions = |effects: &str, dice: &str| {
        let field = with(effects)
            .with("infantry", "E5")
            .with("cavalry", "G5")
            .with("impi", "E3")
            .with("rifles", "G3");
        let mut fight = field.edge("fence", "D5", "e").edge("fence", "H5", "e").turn_of("garrison");
        fight.weaken("E5", 1).weaken("G5", 1).dice(dice).play("new").actions().join("; ")
    };
    assert_eq!(actions("barrage = { dice = 1, kinds = 'rifles' }", ""), "target G3");
    assert_eq!(actions("withdraw = { kinds = 'impi' }", ""), "target E3; done");
    assert_eq!(actions("rally = { dice = 1, kinds = 'cavalry' }", "sabres"), "restore G5");
    assert_eq!(actions("demolish = { hexes = 1, kinds = 'cavalry' }", ""), "clear H5; done");
    assert!(
        actions("reinforce = { strength_percent = 50, kinds = 'cavalry' }", "sabres").starts_with("to A9")
    );
    let mut fight = with("snipe = { kinds = 'mounted-leader', dice = 'hand' }")
        .with("leader", "C3")
        .with("mounted-leader", "A3")
        .zulus_play("new");
    assert_eq!(fight.actions(), ["target A3 leader"]);
    assert_eq!(fight.dice("flag flag sabres").act("target A3 leader").at("A3"), "");
    let mut fight = with("revive = { kinds = 'mounted-leader' }")
        .with("leader", "E5")
        .with("impi", "E4")
        .with("infantry", "M9")
        .battling("E4");
    assert_eq!(fight.battle("E4 E5", "sabres flag flag flag").play("new").rolls(), [4]);
}

#[test]
fn the_fallback_replaces_only_the_effect_that_has_nobody() {
    let field =
        with("order = { units = 2, section = 'left' }\nscout = { look = 3 }\nif_none_order_one = true");
    assert_eq!(field.clone().with("infantry", "A5 K5").british_play("new").options("order"), ["A5"]);
    let mut fight = field.with("infantry", "G5 K5").turn_of("garrison");
    assert_eq!(
        fight.stack("rally sniper bombard").play("new").act("order K5; done").options("keep").len(),
        3
    );
}

#[test]
fn an_authors_text_stands_for_the_effects_that_it_was_written_for() {
    let fight =
        with("text = 'Onward.'\norder = { units = 1 }\nside.zulu.order = { units = 2 }").turn_of("chest");
    let scenario = fight.view().scenario();
    let texts = scenario
        .rules
        .sides
        .indices()
        .map(|side| TextContext::new(scenario, side).card(scenario.deck.cards.find("new").unwrap()));
    assert_eq!(texts.collect::<Vec<_>>(), ["Onward.", "Order 2 units."]);
}
