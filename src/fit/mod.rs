//! Fitting the evaluation by self-play, and checking how well it foretells.

mod boards;
mod calibration;
mod descent;
mod invention;
mod self_play;

use std::collections::VecDeque;

pub use boards::Boards;
pub use calibration::Calibration;
use descent::Descent;
use rayon::prelude::*;
use self_play::{Played, Players};

use crate::engine::{Dice, Sort};
use crate::players::chance::Network;

/// How many games are played between one lesson and the next.
const BATCH: usize = 32;
/// The oldest games are forgotten once so many facts are held. It comes to about a gigabyte.
const MOST_FACTS: usize = 250_000_000;

/// How long one sort's weights are fitted for, in batches.
#[derive(Clone, Copy)]
pub struct Course {
    /// Of games between `regular` players, to begin with.
    pub regular: usize,
    /// Of games in which `veteran` plays with the weights as they then are.
    pub veteran: usize,
    /// How many old games are gone over with each batch.
    pub revision: usize,
}

impl Course {
    pub fn of(sort: Sort) -> Self {
        let (regular, veteran, revision) = match sort {
            Sort::Units => (3200, 0, 96),
            Sort::Figures => (400, 400, 72),
            Sort::Siege => (400, 0, 64),
            Sort::Brigades => (900, 0, 72),
        };
        Self { regular, veteran, revision }
    }

    pub const fn batches(self) -> usize {
        self.regular + self.veteran
    }
}

/// The same boards and course give the same weights, on any number of cores. `progress` is called after each batch.
pub fn fit(boards: &Boards, course: Course, progress: &dyn Fn()) -> Network {
    let mut dice = Dice::new(1879);
    let (mut descent, mut games, mut held) = (Descent::new(&mut dice), VecDeque::<Played>::new(), 0);
    for batch in 0..course.batches() {
        let players = if batch < course.regular { Players::Regular } else { Players::Veteran };
        let seeds: Vec<u64> = (0..BATCH).map(|_| dice.seed()).collect();
        let play = |seed| {
            let mut dice = Dice::new(seed);
            Played::between(players, &boards.pick(&mut dice), descent.network(), &mut dice)
        };
        let new: Vec<Played> =
            seeds.into_par_iter().with_max_len(1).filter_map(play).flatten_iter().collect();
        let count = new.len().max(BATCH);
        for game in new {
            held += game.size();
            games.push_back(game);
        }
        while held > MOST_FACTS
            && let Some(oldest) = games.pop_front()
        {
            held -= oldest.size();
        }
        // Revision keeps to the later games, since the play in them is better.
        let recent = if players == Players::Veteran {
            games.len().min(count * (batch + 40 - course.regular))
        } else {
            games.len()
        };
        let old = (0..course.revision.min(4 * games.len())).map(|_| games.len() - 1 - dice.below(recent));
        let chosen: Vec<usize> = old.chain(games.len().saturating_sub(count)..games.len()).collect();
        let mut lessons: Vec<_> =
            chosen.par_iter().flat_map_iter(|&game| games[game].lessons(descent.network())).collect();
        dice.shuffle(&mut lessons);
        descent.learn(&lessons, batch as f32 / course.batches() as f32);
        progress();
    }
    descent.finish()
}

#[cfg(test)]
mod tests;
