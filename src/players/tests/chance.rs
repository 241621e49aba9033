//! The evaluation, and the advice that comes of it.

use crate::engine::{Dice, Sort};
use crate::players::Advice;
use crate::players::chance::{Judge, Moment, Network};
use crate::table::Table;
use crate::tests::fixture::{self, BOARD};

fn table(board: &str) -> Table {
    Table::new(fixture::setup_of(board), 1, None)
}

fn chance(table: &Table) -> f32 {
    Judge::new(table.scenario()).chance(table.actor_view(), Moment::Before)
}

#[test]
fn every_sort_has_weights() {
    for sort in Sort::ALL {
        assert!(
            Network::fitted(sort).weights().iter().filter(|&&weight| weight != 0.0).count() > 1000,
            "{sort:?}"
        );
    }
}

#[test]
fn it_sees_strength_flags_and_the_clock() {
    let even = BOARD
        .replace("[\"E4\", \"G4\", \"H4\"]", "['C4', 'D4', 'E4', 'F4', 'G4', 'H4', 'I4']")
        .replacen("defeated_at = 3", "defeated_at = 5", 1);
    let weaker = even.replace(
        "[\"E7\", \"G7\", \"I7\"]",
        "[{ hex = 'E7', strength = 1 }, 'G7', { hex = 'I7', strength = 1 }]",
    );
    let nearer = even.replace("defeated_at = 5", "defeated_at = 2");
    let late = format!("limit = {{ rounds = 1, winner = 'zulu' }}\n{even}");
    let [even, weaker, nearer, late] = [even, weaker, nearer, late].map(|board| chance(&table(&board)));
    assert!(
        weaker < even - 0.1 && nearer > even + 0.1 && late < even - 0.1,
        "{even} {weaker} {nearer} {late}"
    );
}

#[test]
fn it_owes_nothing_to_what_is_hidden() {
    let table = Table::new(fixture::built_in("mission"), 4, None);
    let twin = table.with_game(table.actor_view().imagine(&mut Dice::new(1)));
    assert_eq!(chance(&twin).to_bits(), chance(&table).to_bits());
}

#[test]
fn the_slope_is_that_of_the_loss() {
    let table = Table::new(fixture::built_in("mission"), 1, None);
    let (facts, network) = (
        Judge::new(table.scenario()).facts(table.actor_view(), Moment::Before),
        Network::fitted(Sort::Units),
    );
    let mut slope = Network::default();
    network.add_slope(&facts, 1.0, &mut slope);
    let steep = slope.weights().iter().enumerate().filter(|(_, slope)| slope.abs() > 0.02).step_by(7);
    let errors: Vec<f32> = steep
        .map(|(place, &slope)| {
            let [less, more] = [-0.001, 0.001].map(|step| {
                let mut moved = network.clone();
                moved.weights_mut()[place] += step;
                -moved.chance(&facts).ln()
            });
            ((more - less) / 0.002 / slope - 1.0).abs()
        })
        .collect();
    // A few steps cross a corner of the function.
    assert!(
        errors.len() > 20 && errors.iter().filter(|&&error| error > 0.05).count() * 10 < errors.len(),
        "{errors:?}"
    );
}

#[test]
fn a_hint_says_why() {
    let reason = |table: &Table| Advice::hint(table.actor_view()).reason;
    let attack = reason(table(&BOARD.replace("\"E4\"", "'E6'")).run(fixture::TO_MOVES).run("done"));
    assert!(
        attack.starts_with("It puts ")
            && attack.contains("dice on the impi at E6, for about a ")
            && attack.ends_with("chance of winning."),
        "{attack}"
    );
    let won =
        format!("objectives = [{{ name = 'Goal', hexes = 'F7', side = 'british', wins = true }}]\n{BOARD}");
    assert_eq!(reason(&table(&won)), "It wins.");
}

#[test]
fn it_sees_who_is_likely_to_hold_the_towns_and_who_is_near_a_headquarters() {
    let french = |french: &str, british: &str| {
        chance(&table(&format!(
            "extends = 'combat-zones'
[[wings]]\nid = 'f'\nside = 'french'\nbrigades.foot = {{ name = 'Foot', units.french-battalion = {french} }}
[[wings]]\nid = 'b'\nside = 'british'\nbrigades.guards = {{ name = 'Guards', units.british-battalion = {british} }}"
        )))
    };
    let towns = "['G10', 'M11', 'P10']";
    let (at_home, raiding) = ("['J15', 'J15', 'J15', 'I15', 'I15']", "['J15', 'J15', 'J15', 'J2', 'J2']");
    let [in_towns, far_off, raided] =
        [french(towns, at_home), french("['G2', 'M2', 'P2']", at_home), french(towns, raiding)];
    assert!(in_towns > far_off + 0.1 && in_towns > raided + 0.1, "{in_towns} {far_off} {raided}");
}
