//! Rolling a party's fire, and what its hits do to each sort of target.

use super::brigade;
use super::casualties::Casualties;
use super::modifiers::Modifiers;
use super::shot::{Fire, Shot};
use super::throw::Throw;
use crate::engine::Play;
use crate::engine::event::{Cause, Purpose};
use crate::engine::scenario::{Need, Roll};
use crate::engine::state::{Fate, Figures, PieceId};
use crate::hex::Hex;

/// Returns whether anything hit. With `hits_by_card`, a card is turned for each figure that is hit.
pub fn deliver(play: &mut Play, id: PieceId, at: Hex, fire: &Fire, hits_by_card: bool) -> bool {
    for &party in fire.joined.iter().chain([&id]) {
        let piece = &mut play.state.forces[party];
        piece.battles_fought += 1;
        // Ammunition is counted in turns of fire.
        if piece.battles_fought == 1 {
            piece.party.ammunition = piece.party.ammunition.map(|turns| turns - 1);
        }
    }
    let hits: usize =
        fire.shots.iter().map(|shot| usize::from(shot.markers) * hits(play, id, at, shot.clone())).sum();
    let (target, few) = (fire.targets[0], hits.min(u8::MAX.into()) as u8);
    if play.scenario.rules.has_brigades() {
        brigade::mark(play, target, few, Cause::Dice);
    } else if play.position().kind(target).tallies_hits {
        let target = &mut play.state.forces[target];
        target.casualties = target.casualties.saturating_add(few);
        target.fired_on = target.fired_on.saturating_add(fire.men);
    } else {
        fell(play, fire, hits, hits_by_card);
    }
    hits > 0
}

fn hits(play: &mut Play, id: PieceId, at: Hex, shot: Shot) -> usize {
    let mut throw = |count: usize, needs: Need, modifiers| {
        let throw = Throw::by(play, id, Purpose::Fire, Roll { count: count as u8, ..shot.roll });
        usize::from(Throw { modifiers, ..throw }.at(at).needing(needs).report(play).hits())
    };
    match (throw(shot.roll.count.into(), shot.needs, shot.modifiers), shot.confirm) {
        (hits @ 1.., Some(confirm)) => throw(hits, confirm, Modifiers::default()),
        (hits, _) => hits,
    }
}

fn fell(play: &mut Play, fire: &Fire, hits: usize, hits_by_card: bool) {
    let mut losses: Vec<(PieceId, Casualties)> =
        fire.targets.iter().map(|&target| (target, Casualties::default())).collect();
    for _ in 0..hits.min(fire.exposed.into()) {
        let card = if hits_by_card { play.turn_card(Purpose::Wound) } else { None };
        let fit =
            |(target, lost): &(PieceId, Casualties)| play.state.forces[*target].figures().without(lost.all());
        let seeks_key = card.is_some_and(|card| card.strikes_leader);
        let is_sought = |party: &&mut _| if seeks_key { fit(party).key } else { fit(party).plain > 0 };
        let struck =
            losses.iter_mut().filter(|party| fit(party).count() > 0).min_by_key(|party| !is_sought(party));
        if let Some(party) = struck {
            let key = Some(Figures { plain: 0, key: true }).filter(|_| seeks_key && fit(party).key);
            party.1.add(
                key.or(fit(party).one()).unwrap_or_default(),
                card.map_or(Fate::Killed, |card| card.hit),
            );
        }
    }
    for (target, casualties) in losses {
        casualties.take(play, target, Purpose::Fire);
    }
}
