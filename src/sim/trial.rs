//! Games that are played in the background, one after another, for as long as somebody wants their tally.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{Series, TRIAL_GAMES, Tally};
use crate::engine::{By, Scenario};
use crate::players::Level;

/// Enough to put a share within about 3 points.
const GAMES: u64 = 1000;

/// It takes one core, and stops when it is dropped.
pub struct Trial {
    games: Option<Receiver<Tally>>,
    tally: Tally,
}

impl Trial {
    /// Between `regular` players, and always on the same seeds, so that a change in the tally is the board's doing.
    pub fn start(scenario: Arc<Scenario>) -> Self {
        let ((sender, games), tally) = (mpsc::channel(), Tally::new(&scenario));
        let play = move || {
            let levels = By::each(&scenario.board.wings, |_| Level::Regular);
            let (series, mut has_ended) =
                (Series { levels: &levels, games: GAMES, seed: 0, progress: &|| () }, false);
            for seed in 0..GAMES {
                let mut one = Tally::new(&scenario);
                series.play_out(&scenario, seed, &mut one);
                has_ended |= !one.has_no_end();
                if sender.send(one).is_err() || (!has_ended && seed + 1 == TRIAL_GAMES) {
                    break;
                }
            }
        };
        Self { games: thread::Builder::new().spawn(play).ok().map(|_| games), tally }
    }

    pub const fn is_running(&self) -> bool {
        self.games.is_some()
    }

    /// Of all the games that have ended so far.
    pub fn tally(&mut self) -> &Tally {
        while let Some(games) = &self.games {
            match games.try_recv() {
                Ok(one) => self.tally = self.tally.clone().plus(one),
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => self.games = None,
            }
        }
        &self.tally
    }
}
