//! The Flight to Fugitives' Drift, and its crossover with command cards.

mod arrivals;
mod cards;
mod combat;
mod fire;
mod house_rules;
mod movement;
mod victory;

use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::Ground;

/// The game as it starts, with everybody still to come.
fn trail(parties: &str) -> Ground {
    Ground::new("fugitives-drift", parties)
}

/// With nobody still to come.
fn flight(parties: &str) -> Ground {
    trail(parties)
        .track("fugitives-to-come", 0)
        .track("warriors-to-come", 0)
        .house_rule("steps.pursuit.first_round = 99")
}

/// The waiting turn, taken to its fire with nobody moved.
fn firing(mut fight: Fight) -> Fight {
    fight.begin("").act("done");
    fight
}
