//! Many games between computer players, in parallel.

use std::sync::Arc;

use rayon::prelude::*;

use crate::engine::{By, Dice, Game, Journal, Scenario, SideId, WingId};
use crate::players::Level;

/// A game that has not ended after this many actions is unfinished.
pub const MOST_ACTIONS: u64 = 100_000;

/// The sum of some games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: By<SideId, u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub actions: u64,
    pub rounds: u64,
}

impl Tally {
    fn empty(scenario: &Scenario) -> Self {
        Self {
            games: 0,
            wins: By::each(&scenario.rules.sides, |_| 0),
            draws: 0,
            unfinished: 0,
            actions: 0,
            rounds: 0,
        }
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins.iter().map(|(side, wins)| wins + other.wins[side]).collect(),
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            actions: self.actions + other.actions,
            rounds: self.rounds + other.rounds,
        }
    }
}

/// Each game has a seed of its own, so the tally does not depend on how the work is shared out.
pub fn simulate(scenario: &Arc<Scenario>, levels: &By<WingId, Level>, games: u64, seed: u64) -> Tally {
    let first = Dice::new(seed).seed();
    (0..games)
        .into_par_iter()
        .map(|game| play_out(scenario, levels, first.wrapping_add(game)))
        .reduce(|| Tally::empty(scenario), |sum, tally| sum.plus(&tally))
}

fn play_out(scenario: &Arc<Scenario>, levels: &By<WingId, Level>, seed: u64) -> Tally {
    let (mut journal, mut whim) = (Journal::default(), Dice::new(seed));
    let mut game =
        Game::shared(scenario.clone(), whim.seed(), |one, other| levels[one] == levels[other], &mut journal);
    let mut tally = Tally { games: 1, ..Tally::empty(scenario) };
    while tally.actions < MOST_ACTIONS
        && let Some(wing) = game.to_act()
        && let Some(action) = levels[wing].choose(game.actor_view(), &mut whim)
        && game.apply(action, &mut journal).is_ok()
    {
        journal.events.clear();
        tally.actions += 1;
    }
    tally.rounds = game.view(None).round().into();
    match game.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) => tally.wins[winner] = 1,
        Some(None) => tally.draws = 1,
        None => tally.unfinished = 1,
    }
    tally
}
