//! Attacking with the ordered units, one at a time.

use super::attack::Attack;
use super::split::Aiming;
use super::strike::Strike;
use super::{hits, reacting};
use crate::engine::core::{Action, Decide, Play, Position, Refusal, Sequel, words};
use crate::engine::lists::{Event, Preview};
use crate::engine::shared::battle;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attacking;

impl Decide for Attacking {
    fn prompt(&self, _: Position) -> String {
        "Battle with your ordered units.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for id in battle::attackers(position) {
            actions.extend(
                Attack::all(position, id)
                    .map(|attack| Action::Battle(id, position.piece(attack.target).hex())),
            );
            let splits = position.kind(id).unit().splits_fire && Aiming::new(id).is_possible(position);
            actions.extend(splits.then_some(Action::Split(id)));
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some(id) = action.actor() else { return };
        play.ask(self);
        play.state.forces[id].battles_fought += 1;
        match action.hex() {
            Some(at) => reacting::declare(play, Attack::aim(play.position(), id, at)),
            None => play.ask(Aiming::new(id)),
        }
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "End battles".into())
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Battle(id, at) = action else { return None };
        Some(Preview::of_attacks(position, Attack::aim(position, id, at)))
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let (Action::Battle(id, _) | Action::Split(id)) = action else { return None };
        let (kind, name) = (position.kind(id), words::capital(&position.name(id)));
        if kind.unit().dice.is_empty() {
            return Some(battle::does_not_battle(position, id));
        }
        battle::why_no_battle(position, id).or_else(|| match action.hex() {
            Some(at) => Some(Attack::aim(position, id, at).err()?.explain(position, id, at)),
            None if kind.unit().splits_fire => Some(Refusal::new("No two targets can each be given a die.")),
            None => Some(Refusal::new(format!("{name} cannot split its fire."))),
        })
    }
}

impl Sequel for Attack {
    fn run(self, play: &mut Play) {
        let Attack { attacker, target, pool, ignored_flags } = self;
        let dice = play.state.dice.roll(&play.scenario.rules, pool.dice());
        let strike = Strike::read(play.position(), target, &dice, ignored_flags);
        let [piece, victim] = [attacker, target].map(|id| &play.state.forces[id]);
        let (from, to) = (piece.hex(), victim.hex());
        play.report(Event::Battle { piece: piece.badge(), from, target: victim.badge(), to, pool, dice });
        hits::suffer(play, target, strike);
    }
}
