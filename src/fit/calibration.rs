//! How often a side goes on to win, from the positions that the evaluation puts in each tenth.

use std::sync::Arc;

use rayon::prelude::*;

use super::record::Played;
use super::self_play::Players;
use crate::engine::{Dice, Scenario};
use crate::players::chance::Network;

/// For each tenth from 0 to 1, to the nearest: the positions, the sum of their chances, and of their results.
#[derive(Clone, Default)]
pub struct Calibration {
    tenths: [[f64; 3]; 11],
    squared_error: f64,
}

impl Calibration {
    /// From games between `regular` players, on seeds that no fitting uses.
    pub fn of(scenario: &Arc<Scenario>, games: u64) -> Self {
        let network = Network::fitted(scenario.rules.sort);
        let play = |seed| Players::Plain.play(scenario, network, &mut Dice::new(seed));
        let judge = |game: Played| {
            game.positions.iter().map(|facts| (network.chance(facts), game.result)).collect::<Vec<_>>()
        };
        let mut all = Self::default();
        for (chance, result) in (0..games)
            .into_par_iter()
            .filter_map(play)
            .flatten_iter()
            .flat_map_iter(judge)
            .collect::<Vec<_>>()
        {
            let [positions, chances, results] = &mut all.tenths[(chance * 10.0).round() as usize];
            (*positions, *chances, *results) =
                (*positions + 1.0, *chances + f64::from(chance), *results + f64::from(result));
            all.squared_error += f64::from(chance - result).powi(2);
        }
        all
    }

    #[must_use]
    pub fn plus(mut self, other: &Self) -> Self {
        for (sum, more) in self.tenths.as_flattened_mut().iter_mut().zip(other.tenths.as_flattened()) {
            *sum += more;
        }
        Self { squared_error: self.squared_error + other.squared_error, ..self }
    }

    /// The share won from each tenth. `None` where there was no such position.
    pub fn shares(&self) -> [Option<f64>; 11] {
        self.tenths.map(|[positions, _, results]| (positions > 0.0).then(|| results / positions))
    }

    /// The Brier score. Knowing nothing scores 0.25.
    pub fn error(&self) -> f64 {
        self.squared_error / self.tenths.iter().map(|tenth| tenth[0]).sum::<f64>().max(1.0)
    }
}
