//! Fire by parties of figures.

use serde::Deserialize;

use super::battle::{may_battle, why_no_battle};
use super::{Decide, Perform};
use crate::engine::event::Purpose;
use crate::engine::mechanics::casualties::Casualties;
use crate::engine::mechanics::modifiers::Modifiers;
use crate::engine::mechanics::shot::{Fire, Shot};
use crate::engine::mechanics::throw::Throw;
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::{Need, Roll};
use crate::engine::state::{Fate, Figures, Nerve, PieceId};
use crate::engine::{Action, Play, Position, Preview, Refusal};
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Volley {
    /// A card is turned for each hit, to say whom it strikes and how badly.
    #[serde(default)]
    hits_by_card: bool,
}

impl Perform for Volley {
    fn perform(&self, play: &mut Play) {
        play.ask(self.clone());
    }

    fn describe(&self, _: Reader) -> String {
        let hit = if self.hits_by_card {
            "Turn a card for each hit."
        } else {
            "Each hit removes a figure, a key figure last."
        };
        format!("Fire with each party at one hex in range and sight. {hit}")
    }

    fn has_use_for(&self, position: Position, id: PieceId) -> bool {
        is_loaded(position, id) && Fire::all(position, id).next().is_some()
    }
}

fn is_loaded(position: Position, id: PieceId) -> bool {
    let party = position.piece(id).party;
    party.ammunition != Some(0) && party.nerve == Nerve::Steady
}

fn hits(play: &mut Play, id: PieceId, at: Hex, shot: Shot) -> usize {
    let mut throw = |count: usize, needs: Need, modifiers| {
        let throw = Throw::by(play, id, Purpose::Fire, Roll { count: count as u8, ..shot.roll });
        let throw = Throw { to: Some(at), needs: Some(needs), modifiers, ..throw }.report(play);
        throw.dice.iter().filter(|&&die| needs.is_met(die.into())).count()
    };
    match (throw(shot.roll.count.into(), shot.needs, shot.modifiers), shot.confirm) {
        (hits @ 1.., Some(confirm)) => throw(hits, confirm, Modifiers::default()),
        (hits, _) => hits,
    }
}

impl Volley {
    fn fire(&self, play: &mut Play, id: PieceId, at: Hex, fire: Fire) {
        let piece = &mut play.state.forces[id];
        piece.battles_fought += 1;
        // Ammunition is counted in turns of fire.
        if piece.battles_fought == 1 {
            piece.party.ammunition = piece.party.ammunition.map(|turns| turns - 1);
        }
        let hits: usize = fire.shots.into_iter().map(|shot| hits(play, id, at, shot)).sum();

        let mut losses: Vec<(PieceId, Casualties)> =
            fire.targets.iter().map(|&target| (target, Casualties::default())).collect();
        for _ in 0..hits.min(fire.exposed.into()) {
            let card = if self.hits_by_card { play.turn_card(Purpose::Wound) } else { None };
            let fit = |(target, lost): &(PieceId, Casualties)| {
                play.state.forces[*target].figures().without(lost.all())
            };
            let seeks_key = card.is_some_and(|card| card.strikes_leader);
            let is_sought = |party: &&mut _| if seeks_key { fit(party).key } else { fit(party).plain > 0 };
            let struck = losses
                .iter_mut()
                .filter(|party| fit(party).count() > 0)
                .min_by_key(|party| !is_sought(party));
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
}

impl Decide for Volley {
    fn prompt(&self, _: Position) -> String {
        "Choose targets, and fire.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for (id, _) in
            position.state.forces.iter().filter(|&(id, piece)| may_battle(piece) && is_loaded(position, id))
        {
            actions.extend(Fire::all(position, id).map(|(at, _)| Action::Battle(id, at)));
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        if let Action::Battle(id, at) = action
            && let Ok(fire) = Fire::aim(play.position(), id, at)
        {
            self.fire(play, id, at, fire);
            play.ask(self);
        }
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "Cease fire".into())
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Battle(id, at) = action else { return None };
        Fire::aim(position, id, at).ok().map(Preview::Fire)
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Battle(id, at) = action else { return None };
        if position.piece(id).party.ammunition == Some(0) {
            return Some(Refusal::new(format!("{} has no ammunition.", prose::capital(&position.name(id)))));
        }
        why_no_battle(position, id)
            .or_else(|| Some(Fire::aim(position, id, at).err()?.explain(position, id, at)))
    }
}
