//! Weighing the moves of those who hunt.

use std::ops::RangeInclusive;

use super::{Evaluator, TOGETHER};
use crate::engine::{Piece, PieceId};
use crate::hex::Hex;

/// What a hex nearer to the quarry is worth to each figure.
const CLOSER: f64 = 0.02;
/// What each hex ahead of him is worth, up to so many. A hunter who is behind may never catch up.
const AHEAD: f64 = 0.01;
const LEAD: f64 = 2.0;
const TRAILING: f64 = 0.1;
/// What each figure of the quarry adds, and his being about to get away.
const NUMBERS: f64 = 0.007;
const FOREMOST: f64 = 0.11;
/// What being within a move of him is worth; being next to him; and being there on the side that he wants to go.
const REACH: f64 = 0.022;
const CATCH: f64 = 0.13;
const CUTTING_OFF: f64 = 0.066;
/// What each other party in the hex costs, since one volley takes them all.
const CROWD: f64 = 0.05;
/// The distances from the enemy at which a party opens out.
const OPENING_OUT: RangeInclusive<f64> = 2.0..=6.0;
const COVER: f64 = 0.0015;
/// What each loaded rifle with an easy shot costs, up to so many.
const EXPOSED: f64 = 0.005;
const MOST_RIFLES: f64 = 5.0;
/// Being in the patch that he hides in, where a double finds him.
const SHARED_COVER: f64 = 0.05;
/// How far from where the quarry comes out a hunter waits, what each hex off that costs, and what waiting does.
const LURK: f64 = 3.0;
const ASTRAY: f64 = 0.03;
const IDLE: f64 = 0.5;

impl Evaluator<'_> {
    /// What a hex promises to each figure of a hunter: a fight now, or a good place to wait for one.
    pub(super) fn place_to_hunt(&self, id: PieceId, hex: Hex) -> f64 {
        let (view, terrain) = (self.view, self.view.scenario().terrain(hex));
        let quarry = view.forces().iter().filter(|(_, piece)| Some(piece.side) != view.side());
        let has_shot = |(_, piece): &(PieceId, &Piece)| {
            piece.party.ammunition.is_some()
                && piece.is_loaded()
                && piece.hex().distance(hex) <= 3
                && view.sees(piece.hex(), hex)
        };
        let rifles: f64 = quarry.clone().filter(has_shot).map(|(_, piece)| f64::from(piece.strength)).sum();
        let best = quarry.map(|(id, _)| self.promise(id, hex)).reduce(f64::max).unwrap_or(0.0);
        let friends = view.forces().at(hex).filter(|&other| other != id).count() as f64;
        best - CROWD * friends + COVER * f64::from(terrain.cover) - EXPOSED * rifles.min(MOST_RIFLES)
    }

    /// A volley kills only those in one hex, so a party that is coming under the rifles opens out.
    pub(super) fn should_spread(&self, id: PieceId) -> bool {
        let piece = self.view.piece(id);
        !self.is_running(id) && piece.strength > TOGETHER && OPENING_OUT.contains(&self.gap(piece.hex()))
    }

    fn promise(&self, quarry: PieceId, hex: Hex) -> f64 {
        let (view, scenario, piece) = (self.view, self.view.scenario(), self.view.piece(quarry));
        let distance = f64::from(hex.distance(piece.hex()));
        // A ring cannot be attacked, but whoever is still to escape will make for it.
        if self.rings().any(|ring| ring.keeper == quarry) {
            let from_source = scenario.sources().map(|zone| scenario.board.distance_to(zone, hex)).min();
            return -IDLE - 0.01 * distance - ASTRAY * (f64::from(from_source.unwrap_or(0)) - LURK).abs();
        }
        let lead = self.to_safety(quarry, piece.hex()) - self.to_safety(quarry, hex);
        let prize = self.prize(quarry) - 1.0
            + NUMBERS * f64::from(piece.strength.min(6))
            + FOREMOST / (1.0 + 0.2 * self.to_safety(quarry, piece.hex()));
        if distance <= 1.0 && !view.is_hidden(quarry) {
            return prize + CATCH + if lead > 0.0 { CUTTING_OFF } else { 0.0 };
        }
        let shares_cover = view.is_hidden(quarry) && distance <= 2.0 && scenario.terrain(hex).conceals;
        prize - CLOSER * self.style.dash * distance
            + AHEAD * lead.clamp(0.0, LEAD)
            + TRAILING * lead.min(0.0)
            + if distance <= 3.0 && lead >= 0.0 { REACH } else { 0.0 }
            + if shares_cover { SHARED_COVER } else { 0.0 }
    }
}
