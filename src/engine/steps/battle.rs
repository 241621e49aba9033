//! Battling with the ordered units, one attack at a time.

use serde::Deserialize;

use super::split::Aiming;
use super::{Decide, Perform, Sequel, retreat};
use crate::engine::mechanics::attack::Attack;
use crate::engine::mechanics::strike::Strike;
use crate::engine::prose::{self, Reader};
use crate::engine::state::{NoBattle, Piece, PieceId};
use crate::engine::{Action, Event, Play, Position, Preview, Refusal};

#[derive(Debug, Deserialize)]
pub struct Battle {}

impl Perform for Battle {
    fn perform(&self, play: &mut Play) {
        play.ask(Battling);
    }

    fn describe(&self, _: Reader) -> String {
        "Battle with them, one at a time, against any enemy in range and sight. Roll the dice for the range, \
         plus bonuses, less the target's best cover. Losses do not reduce dice. Each unit or leader \
         destroyed is a flag lost."
            .into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Battling;

pub fn may_battle(piece: &Piece) -> bool {
    piece.barred.is_none() && piece.orders.is_some_and(|orders| piece.battles_fought < orders.battles)
}

impl Sequel for Attack {
    fn run(self, play: &mut Play) {
        let Attack { attacker, target, pool, ignored_flags } = self;
        let dice = play.state.dice.roll(&play.scenario.rules, pool.dice());
        let strike = Strike::read(play.position(), target, &dice, ignored_flags);
        let [piece, victim] = [attacker, target].map(|id| &play.state.forces[id]);
        let (from, to) = (piece.hex(), victim.hex());
        play.report(Event::Battle { piece: piece.badge(), from, target: victim.badge(), to, pool, dice });
        retreat::suffer(play, target, strike);
    }
}

/// Why a piece may not attack at all.
pub fn why_no_battle(position: Position, id: PieceId) -> Option<Refusal> {
    let (piece, name) = (position.piece(id), prose::capital(&position.name(id)));
    Some(Refusal::new(match (piece.orders, piece.barred) {
        (None, _) => format!("{name} has no order."),
        (Some(orders), _) if orders.battles == 0 => format!("{name} may not battle on this order."),
        (_, Some(NoBattle::Marched)) => format!("{name} moved too far to battle."),
        (_, Some(NoBattle::EnteredTerrain)) => {
            format!("{name} cannot battle on entering {}.", position.scenario.terrain(piece.hex()).name)
        }
        _ if may_battle(piece) => return None,
        _ => format!("{name} has already battled."),
    }))
}

impl Decide for Battling {
    fn prompt(&self, _: Position) -> String {
        "Battle with your ordered units.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for (id, _) in position.state.forces.iter().filter(|(_, piece)| may_battle(piece)) {
            let targets = Attack::all(position, id).map(|attack| position.piece(attack.target).hex());
            actions.extend(targets.map(|hex| Action::Battle(id, hex)));
            if position.kind(id).splits_fire && Aiming::new(id).is_possible(position) {
                actions.push(Action::Split(id));
            }
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some(id) = action.actor() else { return };
        play.state.forces[id].battles_fought += 1;
        play.ask(self);
        match action.hex().map(|at| Attack::aim(play.position(), id, at)) {
            Some(Ok(attack)) => attack.run(play),
            Some(Err(_)) => {}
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
        let (kind, name) = (position.kind(id), prose::capital(&position.name(id)));
        if kind.dice.is_empty() {
            return Some(Refusal::new(format!("{name} does not battle.")));
        }
        why_no_battle(position, id).or_else(|| match action.hex() {
            Some(at) => Some(Attack::aim(position, id, at).err()?.explain(position, id, at)),
            None if kind.splits_fire => Some(Refusal::new("No two targets can each be given a die.")),
            None => Some(Refusal::new(format!("{name} cannot split its fire."))),
        })
    }
}
