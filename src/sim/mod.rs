//! Many games between computer players, in parallel.

mod statistics;
mod tally;
mod trial;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
pub use statistics::{Difference, Histogram, wilson};
use tally::Held;
pub use tally::{Tally, prizes};
pub use trial::Trial;

use crate::engine::{By, Dice, Event, Game, Journal, Scenario, WingId};
use crate::players::{Level, Player};

/// A game that has not ended after this many actions is unfinished.
pub const MOST_ACTIONS: u64 = 100_000;

/// So is one in which nobody has been hurt for this many rounds.
const MOST_QUIET_ROUNDS: u32 = 500;
/// If none of the first so many games ends, no more are played.
const TRIAL_GAMES: u64 = 6;

/// Which games are played, and by whom. Each has a seed of its own and all that is kept of it is whole numbers,
/// so nothing depends on how the work is shared out.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub levels: &'a By<WingId, Level>,
    pub games: u64,
    pub seed: u64,
    /// Called as each game ends.
    pub progress: &'a (dyn Fn() + Sync),
}

/// Two scenarios with the same sides, on the same seeds.
pub struct Comparison {
    pub tallies: [Tally; 2],
    /// The first less the second, game by game: in wins for the first side, and in rounds.
    pub wins: Difference,
    pub rounds: Difference,
}

impl Comparison {
    fn plus(self, other: Self) -> Self {
        let ([one, two], [more, further]) = (self.tallies, other.tallies);
        Self {
            tallies: [one.plus(more), two.plus(further)],
            wins: self.wins.plus(other.wins),
            rounds: self.rounds.plus(other.rounds),
        }
    }
}

impl Series<'_> {
    pub fn play(self, scenario: &Arc<Scenario>) -> Tally {
        let trial = self.play_some(scenario, 0..TRIAL_GAMES);
        if trial.has_no_end() { trial } else { trial.plus(self.play_some(scenario, TRIAL_GAMES..self.games)) }
    }

    /// `levels` are those of the second scenario's wings.
    pub fn compare(self, scenarios: [&Arc<Scenario>; 2], levels: &By<WingId, Level>) -> Comparison {
        let trial = self.compare_some(scenarios, levels, 0..TRIAL_GAMES);
        if trial.tallies.iter().any(Tally::has_no_end) {
            trial
        } else {
            trial.plus(self.compare_some(scenarios, levels, TRIAL_GAMES..self.games))
        }
    }

    fn play_some(self, scenario: &Arc<Scenario>, games: Range<u64>) -> Tally {
        let each = self.seeds(games).fold(
            || Tally::new(scenario),
            |mut tally, seed| {
                self.play_out(scenario, seed, &mut tally);
                tally
            },
        );
        each.reduce(|| Tally::new(scenario), Tally::plus)
    }

    fn compare_some(
        self,
        scenarios: [&Arc<Scenario>; 2],
        levels: &By<WingId, Level>,
        games: Range<u64>,
    ) -> Comparison {
        let series = [self, Series { levels, ..self }];
        let empty = || Comparison {
            tallies: scenarios.map(|scenario| Tally::new(scenario)),
            wins: Difference::default(),
            rounds: Difference::default(),
        };
        let each = self.seeds(games).fold(empty, |mut all, seed| {
            let [one, other] =
                [0, 1].map(|which| series[which].play_out(scenarios[which], seed, &mut all.tallies[which]));
            let has_won = |game: &Game| {
                game.outcome()
                    .is_some_and(|outcome| outcome.winner == game.scenario().rules.sides.indices().next())
            };
            all.wins.add(i64::from(has_won(&one)) - i64::from(has_won(&other)));
            if one.outcome().and(other.outcome()).is_some() {
                all.rounds.add(i64::from(one.view(None).round()) - i64::from(other.view(None).round()));
            }
            all
        });
        each.reduce(empty, Comparison::plus)
    }

    fn seeds(self, games: Range<u64>) -> impl ParallelIterator<Item = u64> {
        let first = Dice::new(self.seed).seed();
        (games.start..games.end.min(self.games)).into_par_iter().map(move |game| first.wrapping_add(game))
    }

    fn play_out(self, scenario: &Arc<Scenario>, seed: u64, tally: &mut Tally) -> Game {
        let (mut journal, mut rng, levels) = (Journal::default(), Dice::new(seed), self.levels);
        let mut game = Game::shared(
            scenario.clone(),
            rng.seed(),
            |one, other| levels[one] == levels[other],
            &mut journal,
        );
        let (mut players, mut actions, mut in_play) =
            (By::each(&scenario.board.wings, |_| Player::default()), 0, [None; 2]);
        let (mut last_hurt, mut held) = (0, Held::at_start(game.view(None)));
        while actions < MOST_ACTIONS
            && game.view(None).round() < last_hurt + MOST_QUIET_ROUNDS
            && let Some(wing) = game.to_act()
            && let Some(action) = players[wing].choose(levels[wing], game.actor_view(), &mut rng)
            && game.apply(action, &mut journal).is_ok()
        {
            if journal.events.iter().any(|event| event.losses().is_some()) {
                last_hurt = game.view(None).round();
            }
            if journal
                .events
                .iter()
                .any(|event| matches!(event, Event::Objective { .. } | Event::Seize { .. }))
            {
                held.note(game.view(None));
            }
            journal.events.drain(..).for_each(|event| tally.watch(scenario, &event, &mut in_play));
            actions += 1;
        }
        tally.close(game.view(None), actions, &held);
        (self.progress)();
        game
    }
}

#[cfg(test)]
mod tests;
