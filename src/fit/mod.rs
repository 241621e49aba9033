//! Fitting the evaluation and the policy by self-play, and checking how well the evaluation foretells.

mod boards;
mod calibration;
mod descent;
mod invention;
mod practice;
mod record;
mod scenery;
mod self_play;

use std::collections::VecDeque;

pub use boards::Boards;
pub use calibration::Calibration;
use descent::Descent;
use practice::Practice;
use rayon::prelude::*;
use record::Played;
use self_play::{Players, Seating};

use crate::engine::{Dice, Sort};
use crate::players::chance::Network;
use crate::players::policy::Policy;

/// The oldest games are forgotten once so many facts are held. It comes to about a gigabyte.
const MOST_FACTS: usize = 250_000_000;
/// While the policy learns, revision keeps to the games of so many batches, since its play is changing.
const RECENT: usize = 60;

/// How long one sort's weights are fitted for.
#[derive(Clone, Copy)]
pub struct Course {
    /// Games between `regular` players, to begin with.
    pub regular: Term,
    /// Games in which the policy plays, and learns too.
    pub practice: Term,
    pub seating: Seating,
}

#[derive(Clone, Copy, Default)]
pub struct Term {
    pub batches: usize,
    /// How many games are played between one lesson and the next.
    pub games: usize,
    /// How many old games are gone over with each batch.
    pub revision: usize,
}

impl Course {
    pub fn of(sort: Sort) -> Self {
        let term = |batches, games, revision| Term { batches, games, revision };
        let (regular, practice) = match sort {
            Sort::Units => (term(3200, 32, 96), Term::default()),
            Sort::Figures => (term(150, 32, 72), term(1800, 96, 48)),
            Sort::Siege => (term(80, 32, 96), term(2400, 16, 24)),
            Sort::Brigades => (term(120, 32, 96), term(1300, 16, 24)),
        };
        let seating = if sort == Sort::Figures { Seating::Known } else { Seating::Secret };
        Self { regular, practice, seating }
    }

    pub const fn batches(self) -> usize {
        self.regular.batches + self.practice.batches
    }
}

/// The same boards and course give the same weights, on any number of cores. `progress` is called after each batch.
pub fn fit(boards: &Boards, course: Course, progress: &dyn Fn()) -> (Network, Policy) {
    let mut dice = Dice::new(1879);
    let (mut descent, mut practice) = (Descent::new(&mut dice), Practice::default());
    let (mut games, mut held) = (VecDeque::<Played>::new(), 0);
    for batch in 0..course.batches() {
        let practised = batch.checked_sub(course.regular.batches);
        let (term, players) = match practised {
            None => (course.regular, Players::Regular),
            Some(_) => (course.practice, Players::Learning(practice.policy(), course.seating)),
        };
        let seeds: Vec<u64> = (0..term.games).map(|_| dice.seed()).collect();
        let play = |seed| {
            let mut dice = Dice::new(seed);
            players.play(&boards.pick(&mut dice), descent.network(), &mut dice)
        };
        let mut new: Vec<Played> =
            seeds.into_par_iter().with_max_len(1).filter_map(play).flatten_iter().collect();
        if let Some(done) = practised {
            let choices = new.iter_mut().flat_map(|game| std::mem::take(&mut game.choices)).collect();
            practice.learn(choices, done as f32 / term.batches as f32, &mut dice);
        }
        let count = new.len().max(term.games);
        for game in new {
            held += game.size();
            games.push_back(game);
        }
        while (held > MOST_FACTS || (practised > Some(RECENT) && games.len() > RECENT * count))
            && let Some(oldest) = games.pop_front()
        {
            held -= oldest.size();
        }
        let old = (0..term.revision.min(4 * games.len())).map(|_| games.len() - 1 - dice.below(games.len()));
        let chosen: Vec<usize> = old.chain(games.len().saturating_sub(count)..games.len()).collect();
        let mut lessons: Vec<_> =
            chosen.par_iter().flat_map_iter(|&game| games[game].lessons(descent.network())).collect();
        dice.shuffle(&mut lessons);
        let gone = batch as f32 / course.batches() as f32;
        // The policy learns from small changes in the chance, so the evaluation is then moved more gently.
        descent.learn(&lessons, if practised.is_some() { 0.7 + 0.3 * gone } else { gone });
        progress();
    }
    (descent.finish(), practice.finish())
}

#[cfg(test)]
mod tests;
