//! Weighing the moves of those who hunt.

use std::ops::RangeInclusive;

use super::Evaluator;
use crate::engine::{Piece, PieceId};
use crate::hex::Hex;

/// What a hex nearer to the quarry is worth to each figure.
const CLOSER: f64 = 0.009;
/// What each hex ahead of him is worth, up to so many. A hunter who is behind may never catch up.
const AHEAD: f64 = 0.02;
const LEAD: f64 = 1.2;
const TRAILING: f64 = 0.11;
/// What it costs to have lost the race to his way out, and the hexes in hand that make that race safe.
const OUTRUN: f64 = 0.17;
const IN_HAND: f64 = 2.6;
/// How much of all that counts against a quarry who goes only as the dice let him.
const FITFUL: f64 = 0.3;
/// What it takes from a quarry to be a key figure by himself, who wins most duels; and what having no ammunition adds.
const HARD: f64 = 0.04;
const UNARMED: f64 = 0.03;
/// What it costs to join a fight that has so many for each of the quarry already.
const SURPLUS: f64 = 0.023;
const ENOUGH: f64 = 2.0;
/// What each figure of the quarry adds, and his being about to get away.
const NUMBERS: f64 = 0.012;
const FOREMOST: f64 = 0.1;
/// What being next to him is worth, and being there on the side that he wants to go.
const CATCH: f64 = 0.18;
const CUTTING_OFF: f64 = 0.06;
/// What each other party in the hex costs, since one volley takes them all.
const CROWD: f64 = 0.09;
/// The distances from the enemy at which a party opens out.
const OPENING_OUT: RangeInclusive<f64> = 2.0..=6.0;
const COVER: f64 = 0.001;
/// What each loaded rifle with an easy shot costs, up to so many.
const EXPOSED: f64 = 0.002;
const MOST_RIFLES: f64 = 6.0;
/// Being in the patch that he hides in, where a double finds him.
const SHARED_COVER: f64 = 0.05;
/// How far from where the quarry comes out a hunter waits, what each hex off that costs, and what waiting does.
const LURK: f64 = 2.4;
const ASTRAY: f64 = 0.02;
const IDLE: f64 = 0.28;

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
        let best = quarry.map(|(quarry, _)| self.promise(id, quarry, hex)).reduce(f64::max).unwrap_or(0.0);
        let friends = view.forces().at(hex).filter(|&other| other != id).count() as f64;
        best - CROWD * friends + COVER * f64::from(terrain.cover) - EXPOSED * rifles.min(MOST_RIFLES)
    }

    /// A volley kills only those in one hex, so a party that is coming under the rifles opens out.
    pub(super) fn should_spread(&self, id: PieceId) -> bool {
        let piece = self.view.piece(id);
        !self.is_running(id) && piece.strength > 1 && OPENING_OUT.contains(&self.gap(piece.hex()))
    }

    fn promise(&self, hunter: PieceId, quarry: PieceId, hex: Hex) -> f64 {
        let (view, scenario, piece) = (self.view, self.view.scenario(), self.view.piece(quarry));
        let distance = f64::from(hex.distance(piece.hex()));
        // A ring cannot be attacked, but whoever is still to escape will make for it.
        if self.rings().any(|ring| ring.keeper == quarry) {
            let from_source = scenario.sources().map(|zone| scenario.board.distance_to(zone, hex)).min();
            return -IDLE - 0.01 * distance - ASTRAY * (f64::from(from_source.unwrap_or(0)) - LURK).abs();
        }
        let way = self.to_safety(quarry, piece.hex());
        let (lead, appeal) = (way - self.to_safety(quarry, hex), self.appeal(quarry, way));
        if distance <= 1.0 && !view.is_hidden(quarry) {
            return appeal + CATCH + if lead > 0.0 { CUTTING_OFF } else { 0.0 }
                - SURPLUS * self.beset(piece, hunter);
        }
        let shares_cover = view.is_hidden(quarry) && distance <= 2.0 && scenario.terrain(hex).conceals;
        let race =
            AHEAD * lead.clamp(0.0, LEAD) + TRAILING * lead.min(0.0) - OUTRUN * self.outrun(piece, hex);
        let keeps_pace = scenario.rules.units[piece.kind].march > 0;
        appeal - CLOSER * self.style.dash * distance
            + race * if keeps_pace { 1.0 } else { FITFUL }
            + if shares_cover { SHARED_COVER } else { 0.0 }
    }

    /// What makes one quarry better than another, wherever the hunter is. `way` is how far he has to go.
    fn appeal(&self, quarry: PieceId, way: f64) -> f64 {
        let piece = self.view.piece(quarry);
        self.prize(quarry) - 1.0
            + NUMBERS * f64::from(piece.strength.min(6))
            + FOREMOST / (1.0 + 0.2 * way)
            + if piece.party.ammunition == Some(0) { UNARMED } else { 0.0 }
            - if piece.strength == 1 && piece.party.key.is_some() { HARD } else { 0.0 }
    }

    /// From 0 to 1: whether a quarry has enough hunters beside him, without this one.
    fn beset(&self, quarry: &Piece, hunter: PieceId) -> f64 {
        let (view, forces) = (self.view, self.view.forces());
        let beside = quarry.hex().neighbours().into_iter().flat_map(|hex| forces.at(hex));
        let others = beside.filter(|&id| id != hunter && forces[id].side != quarry.side);
        let figures: f64 = others.map(|id| f64::from(forces[id].strength)).sum();
        (figures / ENOUGH / f64::from(view.men_at(quarry.hex(), quarry.side).max(1))).min(1.0)
    }

    /// From 0 to 1: whether a quarry would be at his nearest way out before a hunter from this hex was next to it.
    fn outrun(&self, quarry: &Piece, hex: Hex) -> f64 {
        let scenario = self.view.scenario();
        let ways_out = scenario.rules.units[quarry.kind]
            .haven
            .iter()
            .flat_map(|haven| &scenario.board.zones[haven.zone]);
        ways_out.min_by_key(|out| out.squared_distance(quarry.hex())).map_or(0.0, |&out| {
            let in_hand = f64::from(quarry.hex().distance(out)) + 1.0 - f64::from(hex.distance(out));
            1.0 - (in_hand / IN_HAND).clamp(0.0, 1.0)
        })
    }
}
