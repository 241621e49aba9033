//! Falling back, and paying for it when there is no room.

use crate::engine::tests::field::{Field, hex};
use crate::engine::tests::fight::Fight;
use crate::engine::units::retreat;
use crate::engine::{Dice, Game, Journal};
use crate::hex::Direction;
use crate::tests::fixture;

/// An impi to the west of a British piece rolls this many flags at it, and nothing else that counts.
fn flagged(field: Field, at: &str, flags: usize) -> Fight {
    let from = hex(at).step(Direction::W).to_string();
    let mut fight = field.with("impi", &from).battling(&from);
    fight.battle(&format!("{from} {at}"), &("flag ".repeat(flags) + &"artillery ".repeat(4 - flags)));
    fight
}

fn infantry(at: &str) -> Field {
    Field::new().with("infantry", at)
}

fn friends(field: Field, at: &str) -> Field {
    field.with_in("column", "cavalry", at)
}

#[test]
fn each_flag_is_one_step_toward_the_baseline_and_the_owner_chooses() {
    let mut fight = flagged(infantry("E5"), "E5", 1);
    assert_eq!(
        (fight.to_act(), fight.actions()),
        ("garrison", vec!["retreat D6".into(), "retreat E6".into()])
    );
    fight.act("retreat D6");
    assert_eq!(["E5", "D6"].map(|hex| fight.at(hex)), ["", "infantry 6"]);
    assert_eq!(flagged(infantry("E5"), "E5", 2).options("retreat"), ["D7", "E7", "F7"]);
}

#[test]
fn zulus_retreat_toward_their_own_baseline_even_past_the_attacker() {
    let mut fight = Field::new().with("impi", "E5").with("infantry", "E3").battling("E3");
    assert_eq!(fight.battle("E3 E5", "flag cavalry cavalry").options("retreat"), ["D4", "E4"]);
}

#[test]
fn hits_come_off_before_the_retreat() {
    let mut fight = infantry("E5").with("impi", "E4").battling("E4");
    assert_eq!(fight.battle("E4 E5", "flag infantry sabres cavalry").at("E5"), "infantry 4");
    assert_eq!(fight.act("retreat E6").at("E6"), "infantry 4");
}

#[test]
fn terrain_does_not_stop_a_retreat() {
    for kind in ["woods", "building", "water"] {
        let fight = flagged(infantry("E5").terrain(kind, "D6 E6"), "E5", 2);
        assert_eq!(fight.options("retreat"), ["D7", "E7", "F7"], "{kind}");
    }
}

#[test]
fn a_retreat_cannot_enter_rough_ground_or_an_enemy() {
    assert_eq!(flagged(infantry("E5").terrain("rough", "D6"), "E5", 1).at("E6"), "infantry 6");
    assert_eq!(flagged(infantry("E5").with("impi", "E6"), "E5", 1).at("D6"), "infantry 6");
}

#[test]
fn a_unit_that_is_cut_off_takes_a_hit_for_each_retreat() {
    let field = infantry("E5").terrain("rough", "D6").with("impi", "E6");
    assert_eq!(flagged(field, "E5", 3).at("E5"), "infantry 3");
}

#[test]
fn a_lone_enemy_leader_blocks_a_retreat() {
    let mut fight =
        Field::new().with("impi", "E5").with("leader", "D4 E4").with("infantry", "I5").battling("I5");
    assert_eq!(fight.battle("I5 E5", "flag").at("E5"), "impi 1");
}

#[test]
fn a_step_must_go_to_a_vacant_hex_if_there_is_one() {
    assert_eq!(flagged(friends(infantry("E5"), "D6"), "E5", 1).at("E6"), "infantry 6");
    assert_eq!(flagged(friends(infantry("E5"), "D6"), "E5", 2).options("retreat"), ["E7", "F7"]);
}

#[test]
fn a_vacant_hex_must_be_taken_even_when_it_is_a_dead_end() {
    let field = friends(infantry("E5"), "D6").terrain("rough", "E7 F7");
    assert_eq!(flagged(field, "E5", 2).at("E6"), "infantry 5");
}

#[test]
fn a_step_through_a_friend_pays_a_retreat() {
    let mut fight = flagged(friends(infantry("E5"), "D6 E6"), "E5", 2);
    assert_eq!(fight.options("retreat"), ["D7", "E7", "F7"]);
    fight.act("retreat E7");
    assert_eq!(["D6", "E6", "E7"].map(|hex| fight.at(hex)), ["cavalry 3", "cavalry 3", "infantry 6"]);
}

#[test]
fn a_retreat_that_would_end_on_a_friend_runs_on_to_the_next_vacant_hex() {
    let fight = flagged(friends(infantry("E5"), "D6 E6 D7 E7 F7"), "E5", 1);
    assert_eq!(fight.options("retreat"), ["C8", "D8", "E8", "F8"]);
}

#[test]
fn each_retreat_past_the_board_edge_is_a_hit() {
    let mut fight = flagged(infantry("E8"), "E8", 3);
    assert_eq!(fight.options("retreat"), ["E9", "F9"]);
    assert_eq!(fight.act("retreat F9").at("F9"), "infantry 4");
}

#[test]
fn an_impi_with_no_room_to_retreat_takes_the_hit() {
    let mut fight = infantry("E2").with("impi", "E1").battling("E2");
    assert_eq!(fight.battle("E2 E1", "flag cavalry cavalry cavalry").at("E1"), "impi 1");
    assert!(fight.options("convert").is_empty(), "the hit cannot be turned");
}

#[test]
fn the_side_of_the_board_leaves_one_way_back() {
    assert_eq!(flagged(infantry("M5"), "M5", 1).at("L6"), "infantry 6");
}

#[test]
fn a_unit_that_cannot_get_past_its_friends_stays_where_it_began() {
    assert_eq!(flagged(friends(infantry("E8"), "E9 F9"), "E8", 2).at("E8"), "infantry 4");
}

#[test]
fn a_unit_that_cannot_get_past_its_friends_stops_in_the_last_vacant_hex() {
    let field = friends(infantry("E7"), "E9 F9").terrain("rough", "D8");
    assert_eq!(flagged(field, "E7", 2).at("E8"), "infantry 5");
}

#[test]
fn the_owner_chooses_only_among_the_ends_that_cost_least() {
    let fight = flagged(infantry("E5").terrain("rough", "D7 E7"), "E5", 2);
    assert_eq!(["D6", "F7"].map(|hex| fight.at(hex)), ["", "infantry 6"]);
}

#[test]
fn unpaid_retreats_can_destroy_a_unit() {
    let fight = flagged(Field::new().with("cavalry", "E9").with("leader", "E9"), "E9", 4);
    assert_eq!((fight.at("E9").as_str(), fight.flags_lost("british")), ("leader 1", 1));
}

#[test]
fn a_lone_leaders_hex_is_vacant_for_a_unit_with_no_leader() {
    let field = friends(infantry("E5"), "D6").with("leader", "E6");
    assert_eq!(flagged(field, "E5", 1).at("E6"), "infantry 6, leader 1");
    assert_eq!(flagged(infantry("E5").with("leader", "E6"), "E5", 1).options("retreat"), ["D6", "E6"]);
}

#[test]
fn a_lone_leaders_hex_is_not_vacant_for_a_unit_with_a_leader() {
    let field = infantry("E5").with("leader", "E5 E6");
    assert_eq!(flagged(field.clone(), "E5", 1).at("D6"), "infantry 6, leader 1");
    assert_eq!(flagged(field.terrain("rough", "D6"), "E5", 1).options("retreat"), ["E7", "F7"]);
}

#[test]
fn a_lone_leader_retreats_through_friendly_units_and_does_not_end_on_one() {
    let fight = flagged(infantry("D6 E6").with("leader", "E5"), "E5", 1);
    assert_eq!(fight.options("retreat"), ["D7", "E7", "F7"]);
}

#[test]
fn a_lone_leader_with_no_room_to_retreat_is_lost() {
    let fight = flagged(Field::new().with("leader", "E9"), "E9", 1);
    assert_eq!((fight.at("E9").as_str(), fight.flags_lost("british")), ("", 1));
}

#[test]
fn the_room_to_retreat_is_what_the_best_retreat_would_pay() {
    for board in ["mission", "isandlwana", "hlobane", "kambula"] {
        let (journal, mut dice) = (&mut Journal::default(), Dice::new(1));
        let mut game = Game::new(fixture::built_in(board).scenario, 1, journal);
        for _ in 0..400 {
            let position = game.actor_view().position();
            for (id, _) in position.state.forces.iter() {
                assert_eq!(retreat::room(position, id, 5), 5 - retreat::best(position, id, 5)[0].unpaid);
            }
            let Some(&action) = game.actions().get(dice.below(game.actions().len())) else { break };
            game.apply(action, journal).unwrap();
        }
    }
}
