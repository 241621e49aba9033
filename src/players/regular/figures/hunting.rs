//! Weighing the moves of those who hunt.

use std::ops::RangeInclusive;

use super::Evaluator;
use crate::engine::{Piece, PieceId, Ring};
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
/// Being in the patch that he hides in, where a double finds him, and being there with another throw to come.
const SHARED_COVER: f64 = 0.05;
const SEARCHING: f64 = 0.14;
/// A man is caught by a move that ends next to him, so it is worth less to be there already.
const STALE: f64 = 0.12;
/// What each hex that he still has to go to a ring takes from him, up to so many. He can be caught later.
const DISTANT: f64 = 0.014;
const FARTHEST: f64 = 10.0;
/// How far from where the quarry comes out a hunter waits, what each hex off that costs, and what waiting does.
const LURK: f64 = 2.4;
const ASTRAY: f64 = 0.02;
const IDLE: f64 = 0.28;
/// What it is worth to be on the way from there to a ring, and what a friend costs who covers the same ground. Both fade so with each hex.
const WAYLAYING: f64 = 0.12;
const BUNCHED: f64 = 0.13;
const FADING: f64 = 0.6;

/// What is so of an enemy wherever his hunter goes.
#[derive(Clone, Copy)]
pub struct Quarry {
    id: PieceId,
    /// How far he has to go.
    way: f64,
    /// The nearest hex of his haven.
    way_out: Option<Hex>,
    /// What makes him better than another.
    appeal: f64,
    keeps_ring: bool,
    is_hidden: bool,
}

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
        let all = self.quarries.get_or_init(|| quarry.map(|(id, _)| self.quarry(id)).collect());
        let best = all.iter().map(|&quarry| self.promise(id, quarry, hex)).reduce(f64::max).unwrap_or(0.0);
        let friends = view.forces().at(hex).filter(|&other| other != id).count() as f64;
        best + self.rings().next().map_or(0.0, |ring| self.cordon(id, hex, ring)) - CROWD * friends
            + COVER * f64::from(terrain.cover)
            - EXPOSED * rifles.min(MOST_RIFLES)
    }

    /// Men who come out one by one and make for a ring are stopped by hunters who are spread across their way.
    fn cordon(&self, id: PieceId, hex: Hex, ring: Ring) -> f64 {
        let (view, board) = (self.view, &self.view.scenario().board);
        let friends = view.forces().of(view.piece(id).side).filter(|&(other, _)| other != id);
        let bunched: f64 = friends.map(|(_, friend)| FADING.powi(friend.hex().distance(hex).into())).sum();
        let detour = |source| {
            (board.distance_to(source, hex) + hex.distance(ring.centre))
                .saturating_sub(board.distance_to(source, ring.centre))
        };
        let least = view.sources().map(detour).min();
        least.map_or(0.0, |hexes| WAYLAYING * FADING.powi(hexes.into())) - BUNCHED * bunched
    }

    /// A volley kills only those in one hex, so a party that is coming under the rifles opens out.
    pub(super) fn should_spread(&self, id: PieceId) -> bool {
        let piece = self.view.piece(id);
        !self.is_running(id) && piece.strength > 1 && OPENING_OUT.contains(&self.gap(piece.hex()))
    }

    fn promise(&self, hunter: PieceId, quarry: Quarry, hex: Hex) -> f64 {
        let (scenario, piece) = (self.view.scenario(), self.view.piece(quarry.id));
        let distance = f64::from(hex.distance(piece.hex()));
        // A ring cannot be attacked, but whoever is still to escape will make for it.
        if quarry.keeps_ring {
            let from_source = scenario.sources().map(|zone| scenario.board.distance_to(zone, hex)).min();
            return -IDLE - 0.01 * distance - ASTRAY * (f64::from(from_source.unwrap_or(0)) - LURK).abs();
        }
        let (lead, appeal) = (quarry.way - self.to_safety(quarry.id, hex), quarry.appeal);
        let has_ring = self.rings().next().is_some();
        if distance <= 1.0 && !quarry.is_hidden {
            let is_stale = has_ring && hex == self.view.piece(hunter).hex();
            return appeal + CATCH - if is_stale { STALE } else { 0.0 }
                + if lead > 0.0 { CUTTING_OFF } else { 0.0 }
                - SURPLUS * self.beset(piece, hunter);
        }
        let search = match quarry.is_hidden && distance <= 2.0 && scenario.terrain(hex).conceals {
            true if self.view.goes_again() => SHARED_COVER + SEARCHING,
            true => SHARED_COVER,
            false => 0.0,
        };
        let race = AHEAD * lead.clamp(0.0, LEAD) + TRAILING * lead.min(0.0)
            - OUTRUN * quarry.way_out.map_or(0.0, |out| outrun(piece.hex(), hex, out));
        let keeps_pace = scenario.rules.units[piece.kind].march > 0;
        appeal - CLOSER * self.style.dash * distance + race * if keeps_pace { 1.0 } else { FITFUL } + search
            - if has_ring { DISTANT * quarry.way.min(FARTHEST) } else { 0.0 }
    }

    fn quarry(&self, id: PieceId) -> Quarry {
        let (scenario, piece) = (self.view.scenario(), self.view.piece(id));
        let (way, haven) = (self.to_safety(id, piece.hex()), scenario.rules.units[piece.kind].haven);
        let ways_out = haven.iter().flat_map(|haven| &scenario.board.zones[haven.zone]);
        Quarry {
            id,
            way,
            way_out: ways_out.copied().min_by_key(|out| out.squared_distance(piece.hex())),
            appeal: self.prize(id) - 1.0
                + NUMBERS * f64::from(piece.strength.min(6))
                + FOREMOST / (1.0 + 0.2 * way)
                + if piece.party.ammunition == Some(0) { UNARMED } else { 0.0 }
                - if piece.strength == 1 && piece.party.key.is_some() { HARD } else { 0.0 },
            keeps_ring: self.rings().any(|ring| ring.keeper == id),
            is_hidden: self.view.is_hidden(id),
        }
    }

    /// From 0 to 1: whether a quarry has enough hunters beside him, without this one.
    fn beset(&self, quarry: &Piece, hunter: PieceId) -> f64 {
        let (view, forces) = (self.view, self.view.forces());
        let beside = quarry.hex().neighbours().into_iter().flat_map(|hex| forces.at(hex));
        let others = beside.filter(|&id| id != hunter && forces[id].side != quarry.side);
        let figures: f64 = others.map(|id| f64::from(forces[id].strength)).sum();
        (figures / ENOUGH / f64::from(view.men_at(quarry.hex(), quarry.side).max(1))).min(1.0)
    }
}

/// From 0 to 1: whether a quarry would be at his way out before a hunter was next to it.
fn outrun(quarry: Hex, hunter: Hex, way_out: Hex) -> f64 {
    let in_hand = f64::from(quarry.distance(way_out)) + 1.0 - f64::from(hunter.distance(way_out));
    1.0 - (in_hand / IN_HAND).clamp(0.0, 1.0)
}
