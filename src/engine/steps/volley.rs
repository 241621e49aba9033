//! Fire by parties of figures.

use serde::Deserialize;

use super::battle::{may_battle, why_no_battle};
use super::{Decide, Perform};
use crate::engine::event::Purpose;
use crate::engine::mechanics::casualties::Casualties;
use crate::engine::mechanics::modifiers::Modifiers;
use crate::engine::mechanics::shot::{Drill, Fire, Ranks, Shot, is_loaded};
use crate::engine::mechanics::throw::Throw;
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::{Need, Roll};
use crate::engine::state::{Fate, Figures, PieceId};
use crate::engine::{Action, IdSet, Play, Position, Preview, Refusal, WeaponId};
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Volley {
    /// A card is turned for each hit, to say whom it strikes and how badly.
    #[serde(default)]
    hits_by_card: bool,
    /// These weapons fire twice.
    #[serde(default)]
    twice: IdSet<WeaponId>,
    in_ranks: Option<Ranks>,
}

impl Perform for Volley {
    fn perform(&self, play: &mut Play) {
        // A turn may have two phases of fire.
        for id in play.position().command().map(|(id, _)| id).collect::<Vec<_>>() {
            play.state.forces[id].battles_fought = 0;
        }
        play.ask(self.clone());
    }

    fn describe(&self, reader: Reader) -> String {
        let rules = &reader.scenario.rules;
        let facts = [
Some("Fire with each party at one hex in range and sight.".into()),
Some(match rules.units.entries().any(|kind| kind.tallies_hits) {
_ if self.hits_by_card => "Turn a card for each hit.",
true => "Each hit on a unit is a casualty, and kills a man who is alone.",
false => "Each hit removes a figure, a key figure last.",
}.into()),
(!self.twice.is_empty()).then(|| format!("A {} fires twice.", prose::list(self.twice.iter().map(|weapon| rules.weapons[weapon].name.clone()), "or"))),
self.in_ranks.map(|ranks| format!("A leader with {} or more men, in his hex and one next to it, fires a volley at an enemy inside the walls: {} for each two men.", ranks.fewest_men, prose::dice(ranks.dice_for_two))),
];
        facts.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }

    fn has_use_for(&self, position: Position, id: PieceId) -> bool {
        is_loaded(position.piece(id)) && Fire::all(position, id, self.drill()).next().is_some()
    }

    fn is_by_wing(&self) -> bool {
        true
    }

    fn opens_phase(&self) -> bool {
        true
    }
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

impl Volley {
    fn drill(&self) -> Drill {
        Drill { twice: self.twice, ranks: self.in_ranks }
    }

    fn fire(&self, play: &mut Play, id: PieceId, at: Hex, fire: Fire) {
        for &party in fire.joined.iter().chain([&id]) {
            let piece = &mut play.state.forces[party];
            piece.battles_fought += 1;

            // Ammunition is counted in turns of fire.
            if piece.battles_fought == 1 {
                piece.party.ammunition = piece.party.ammunition.map(|turns| turns - 1);
            }
        }
        let hits: usize = fire.shots.into_iter().map(|shot| hits(play, id, at, shot)).sum();
        if play.position().kind(fire.targets[0]).tallies_hits {
            let target = &mut play.state.forces[fire.targets[0]];
            target.casualties = target.casualties.saturating_add(hits.min(u8::MAX.into()) as u8);
            target.fired_on = target.fired_on.saturating_add(fire.men);
            return;
        }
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
        for (id, _) in position.command().filter(|(_, piece)| may_battle(piece) && is_loaded(piece)) {
            actions.extend(Fire::all(position, id, self.drill()).map(|(at, _)| Action::Battle(id, at)));
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        if let Action::Battle(id, at) = action
            && let Ok(fire) = Fire::aim(play.position(), id, at, self.drill())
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
        Fire::aim(position, id, at, self.drill()).ok().map(Preview::Fire)
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Battle(id, at) = action else { return None };
        if position.piece(id).party.ammunition == Some(0) {
            return Some(Refusal::new(format!("{} has no ammunition.", prose::capital(&position.name(id)))));
        }
        if let Some(duty) = position.piece(id).party.duty {
            return Some(Refusal::new(format!(
                "{} is {}, and cannot fire.",
                prose::capital(&position.name(id)),
                duty.name()
            )));
        }
        why_no_battle(position, id)
            .or_else(|| Some(Fire::aim(position, id, at, self.drill()).err()?.explain(position, id, at)))
    }
}
