//! The exact chances of an attack.

use super::attack::Attack;
use super::pool::Pool;
use super::strike::Strike;
use crate::engine::core::{PieceId, Position};
use crate::engine::lists::Preview;

/// The four results exclude each other and sum to 1. A target that may turn hits into retreats is
/// taken to lose as little as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    pub destroyed: f64,
    /// It loses strength and survives.
    pub damaged: f64,
    /// It retreats without loss.
    pub driven_back: f64,
    pub unharmed: f64,
    pub expected_losses: f64,
}

impl Odds {
    fn of(position: Position, target: PieceId, dice: u8, ignored_flags: u8) -> Self {
        let share = |counts: fn(Strike) -> bool| {
            position.scenario.rules.chance(|face| counts(Strike::read(position, target, &[face], 0)))
        };
        let per_die = [
            share(|one| one.hits > 0),
            share(|one| one.turnable > 0),
            share(|one| one.flags > 0),
            share(|one| one == Strike::default()),
        ];

        let mut odds = Self::default();
        for (strike, chance) in strikes(dice, per_die) {
            let toll = Strike { flags: strike.flags.saturating_sub(ignored_flags), ..strike }
                .least_toll(position, target);
            odds.expected_losses += chance * f64::from(toll.losses);
            *match (toll.destroyed, toll.losses, toll.retreats) {
                (true, ..) => &mut odds.destroyed,
                (_, 1.., _) => &mut odds.damaged,
                (.., 1..) => &mut odds.driven_back,
                _ => &mut odds.unharmed,
            } += chance;
        }
        odds
    }
}

/// Each way that some dice can fall, with its chance. `per_die` is for a hit, a hit that may be turned, a flag and a miss.
pub fn strikes(dice: u8, per_die: [f64; 4]) -> Vec<(Strike, f64)> {
    let mut all = Vec::new();
    for hits in 0..=dice {
        for turnable in 0..=dice - hits {
            for flags in 0..=dice - hits - turnable {
                let chance = multinomial([hits, turnable, flags, dice - hits - turnable - flags], per_die);
                all.extend((chance > 0.0).then_some((Strike { hits, turnable, flags }, chance)));
            }
        }
    }
    all
}

fn multinomial(counts: [u8; 4], chances: [f64; 4]) -> f64 {
    let (mut product, mut rolled) = (1.0, 0.0);
    for (count, chance) in counts.into_iter().zip(chances) {
        for alike in 1..=count {
            rolled += 1.0;
            product *= chance * rolled / f64::from(alike);
        }
    }
    product
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub target: PieceId,
    pub pool: Pool,
    pub odds: Odds,
}

impl Forecast {
    pub(super) fn new(position: Position, target: PieceId, pool: Pool, ignored_flags: u8) -> Self {
        Self { odds: Odds::of(position, target, pool.dice(), ignored_flags), target, pool }
    }
}

impl Preview {
    pub(in crate::engine) fn of_attacks(
        position: Position,
        attacks: impl IntoIterator<Item = Attack>,
    ) -> Self {
        let forecast =
            |Attack { target, pool, ignored_flags, .. }| Forecast::new(position, target, pool, ignored_flags);
        Self::Attacks(attacks.into_iter().map(forecast).collect())
    }
}
