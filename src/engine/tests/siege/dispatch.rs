//! The few sentences that sum up a turn.

use super::{killing, post};
use crate::engine::prose;
use crate::engine::tests::fight::Fight;

fn dispatch(fight: &Fight) -> String {
    prose::dispatch(&fight.game.scenario, &fight.journal.events).unwrap()
}

/// What it says of a turn in which no unit rose or broke.
fn of_a_lull(fight: &Fight) -> String {
    dispatch(fight).strip_prefix("Nobody rose to charge. ").unwrap().into()
}

#[test]
fn a_quiet_turn_is_reported_as_one() {
    assert_eq!(
        dispatch(post("lying H1").step("stand", "1 1")),
        "Nobody rose to charge. The defenders lost nobody."
    );
}

#[test]
fn it_counts_the_units_that_charged_and_broke_and_their_casualties() {
    let mut fight = post("lying G1, lying H1, lying J1");
    fight
        .step("stand", "3 3 | 3 3 | 1 1")
        .suffering("H1", 3)
        .step("leader-hit", "1 1")
        .step("toll", "1 2 2")
        .step("morale", "1 2");
    assert_eq!(
        dispatch(&fight),
        "2 companies rose to charge. 3 hits cost them 1 figure, and drove 1 off. The defenders lost nobody."
    );
}

#[test]
fn it_says_how_many_men_fell_and_where_most_did() {
    let mut fight = post("soldier 2 H4, soldier 2 H7, lying H9, at-wall H3 I3");
    assert_eq!(of_a_lull(fight.step("potshots", "6 6")), "1 man fell at the back wall.");
    assert_eq!(
        of_a_lull(fight.step("clash", &format!("{} | 1 1", killing(2)))),
        "3 men fell, most at the centre front."
    );
}

#[test]
fn it_names_a_leader_who_has_fallen() {
    let mut fight = post("soldier 1 chard K4, lying L1");
    assert_eq!(of_a_lull(fight.step("potshots", "6 6")), "1 man fell at the store front. Chard is dead.");
}

#[test]
fn it_counts_the_patients_who_are_killed() {
    for (patients, news) in [(1, "A patient is"), (2, "2 patients are")] {
        let mut fight = post(&format!("{} over G6", "patient H6,".repeat(patients)));
        assert_eq!(
            of_a_lull(fight.step("clash", "")),
            format!("The defenders lost nobody. {news} killed in the centre.")
        );
    }
}

#[test]
fn it_tells_of_a_wall_that_is_crossed() {
    let mut fight = post("soldier H4, at-wall H3 I3");
    assert!(
        dispatch(fight.moving("H3").act("to H4")).ends_with("They are over the wall at the centre front.")
    );
}

#[test]
fn it_tells_of_climbers_doors_and_fires() {
    let mut fight = post("at-wall C6 C7");
    assert_eq!(
        of_a_lull(fight.step("storm", "6 6 5 | 5 5 1 1 1 | 5 5").step("labour", "6")),
        "The defenders lost nobody. The hospital is set alight. The fire in the hospital is put out. \
 2 men got onto a roof. The door of D6 has taken 17 of 25."
    );
    assert!(dispatch(fight.battering("3 3 3")).ends_with("The door of D6 gives way."));
}

#[test]
fn it_tells_of_work_that_is_finished() {
    let mut fight = post("soldier F7, soldier 5 K4");
    fight.redeploy("pick F7; dig ne; raise store-redoubt", "").step("labour", "6 6");
    assert!(dispatch(&fight).ends_with("A hole is through from F7 to F6. The store redoubt is finished."));
}
