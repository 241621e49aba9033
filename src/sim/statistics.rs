//! Counts, and how far they can be trusted.

use std::collections::BTreeMap;

/// How many standard errors a 95% interval reaches.
const Z: f64 = 1.96;

/// The 95% interval for a share, by Wilson's method, which holds good near none and all.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    let trials = trials.max(1) as f64;
    let (share, spread) = (successes as f64 / trials, Z * Z / trials);
    let reach = Z * (share * (1.0 - share) / trials + spread / (4.0 * trials)).sqrt();
    [-reach, reach].map(|reach| ((share + spread / 2.0 + reach) / (1.0 + spread)).clamp(0.0, 1.0))
}

/// How many games gave each value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, value: u32, games: u64) {
        *self.0.entry(value).or_default() += games;
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> + Clone {
        self.0.iter().map(|(&value, &games)| (value, games))
    }

    fn games(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> f64 {
        self.iter().map(|(value, games)| f64::from(value) * games as f64).sum::<f64>()
            / self.games().max(1) as f64
    }

    /// The least value that this share of the games do not exceed.
    pub fn percentile(&self, percent: u64) -> u32 {
        let (wanted, mut seen) = ((self.games() * percent).div_ceil(100), 0);
        let is_reached = |&(_, games): &(u32, u64)| {
            seen += games;
            seen >= wanted
        };
        self.iter().find(is_reached).map_or(0, |(value, _)| value)
    }
}

/// Differences between pairs of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    pairs: i64,
    sum: i64,
    squares: i64,
}

impl Difference {
    pub fn add(&mut self, difference: i64) {
        *self = self.plus(Self { pairs: 1, sum: difference, squares: difference * difference });
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            pairs: self.pairs + other.pairs,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.pairs.max(1) as f64
    }

    /// Half the width of the mean's 95% interval. The spread is taken about no change, which for wins is
    /// the usual test of matched pairs, and keeps a handful of games from ever looking certain.
    pub fn margin(self) -> f64 {
        Z * (self.squares as f64).sqrt() / self.pairs.max(1) as f64
    }

    pub fn is_more_than_noise(self) -> bool {
        self.mean().abs() > self.margin()
    }
}
