//! The procedure that runs the Zulus.

use std::collections::BTreeSet;

use super::post;
use crate::engine::tests::field::hex;
use crate::engine::tests::fight::Fight;
use crate::engine::{Dice, Stance};
use crate::players::Level;

/// All that it might do, as its dice fall.
fn choices(fight: &Fight) -> Vec<String> {
    let choice = |seed| fight.view().write(Level::Solo.choose(fight.view(), &mut Dice::new(seed)).unwrap());
    (0..32).map(choice).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Where it sends the unit that has been picked, if that does not hang on its dice.
fn goal(fight: &Fight) -> String {
    let [choice] = &choices(fight)[..] else { panic!("it might do any of {:?}", choices(fight)) };
    choice.trim_start_matches("to ").into()
}

#[test]
fn a_unit_charges_the_nearest_stretch_though_a_farther_one_is_undefended() {
    let goals = choices(post("soldier 6 G4, soldier 6 H4, charging H1").moving("H1"));
    assert!(goals.iter().all(|goal| ["to G3", "to H3", "to I3"].contains(&goal.as_str())), "{goals:?}");
}

#[test]
fn among_the_nearest_stretches_it_takes_the_weakest() {
    assert_eq!(goal(post("soldier 2 H4, soldier I4, charging H1").moving("H1")), "G3");
}

#[test]
fn among_stretches_that_are_as_near_and_as_weak_the_dice_decide() {
    assert_eq!(choices(post("soldier 2 H4, charging H1").moving("H1")), ["to G3", "to H3", "to I3"]);
}

#[test]
fn it_passes_over_a_stretch_that_is_taken() {
    assert_eq!(goal(post("soldier F5, at-wall G3 H3, charging H1").moving("H1")), "F4");
}

#[test]
fn with_no_stretch_free_it_queues_close_behind() {
    let mut fight =
        post("soldier H4, at-wall D4 E4, at-wall F4 G3, at-wall H3 I3, at-wall J3 K3, charging H1");
    assert!(["G2", "H2"].contains(&goal(fight.moving("H1")).as_str()));
}

#[test]
fn a_unit_at_a_defended_wall_goes_over() {
    let mut fight = post("soldier 4 H4, at-wall H3 I3");
    let to = goal(fight.moving("H3"));
    assert_eq!(fight.act(&format!("to {to}")).stance(&to), Stance::Over);
}

#[test]
fn inside_it_makes_for_the_nearest_british_though_others_are_weaker() {
    for (unit, from) in [("over H5", "H5"), ("at-wall I3 J3", "I3")] {
        let to = goal(post(&format!("soldier 6 I7, soldier D5, {unit}")).moving(from));
        assert_eq!(hex(&to).distance(hex("I7")), 1, "from {from} to {to}");
    }
}

#[test]
fn a_climber_makes_for_the_nearest_british() {
    assert_eq!(goal(post("soldier 6 G7, soldier K4, climber E6").moving_climbers("1")), "F6");
}

#[test]
fn it_moves_every_unit_that_has_stood_up() {
    let mut fight = post("soldier H6, charging H1, charging H9, charging B6");
    fight.step("assault", "");
    while fight.next_turn().is_empty() {
        let choice = choices(&fight).remove(0);
        fight.act(&choice);
    }
    let stances: Vec<Stance> =
        fight.view().forces().iter().filter_map(|(_, piece)| piece.party.stance).collect();
    assert_eq!(stances, [Stance::AtWall; 3]);
}

#[test]
fn it_passes_over_the_nearest_stretch_if_that_is_empty_and_a_farther_one_leads_to_the_british() {
    assert_eq!(goal(post("soldier F7, charging K9").moving("K9")), "I8");
}

#[test]
fn regular_keeps_a_unit_clear_of_a_friend_whose_rout_would_carry_it_off() {
    let goal = |friend: &str| {
        let mut fight = post(&format!("soldier 3 I4, soldier 2 L4, {friend}, charging K1"));
        let action = Level::Regular.choose(fight.moving("K1").view(), &mut Dice::new(0));
        action.unwrap().hex().unwrap()
    };
    assert!(goal("lying C2").distance(hex("I4")) == 1);
    assert!(goal("at-wall F4 G3, at-wall H2 I2").distance(hex("L4")) == 1);
}
