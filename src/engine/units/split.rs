//! Sharing one unit's dice between two targets: the first, the second, then how many to each.

use smallvec::SmallVec;

use super::attack::Attack;
use super::reacting;
use crate::engine::core::{Action, Decide, PieceId, Play, Position, Refusal};
use crate::engine::lists::Preview;

#[derive(Clone, Debug, PartialEq)]
pub struct Aiming {
    attacker: PieceId,
    first: Option<PieceId>,
}

impl Aiming {
    pub fn new(attacker: PieceId) -> Self {
        Self { attacker, first: None }
    }

    pub fn is_possible(&self, position: Position) -> bool {
        !self.targets(position).is_empty()
    }

    /// Only targets with which the split can be completed.
    fn targets(&self, position: Position) -> SmallVec<[PieceId; 8]> {
        let in_sight: SmallVec<[PieceId; 8]> =
            Attack::all(position, self.attacker).map(|attack| attack.target).collect();
        let pair = |first: PieceId, second: PieceId| {
            let sharing = Sharing { attacker: self.attacker, targets: [first, second] };
            first != second && sharing.shares(position).next().is_some()
        };
        let completes = |&target: &PieceId| match self.first {
            Some(first) => pair(first, target),
            None => in_sight.iter().any(|&second| pair(target, second)),
        };
        in_sight.iter().copied().filter(completes).collect()
    }
}

impl Decide for Aiming {
    fn prompt(&self, position: Position) -> String {
        let which = if self.first.is_some() { "second" } else { "first" };
        format!("Choose the {which} of two targets for {}.", position.name(self.attacker))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.targets(position).into_iter().map(Action::Target));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Target(target) = action else { return };
        match self.first {
            Some(first) => play.ask(Sharing { attacker: self.attacker, targets: [first, target] }),
            None => play.ask(Self { first: Some(target), ..self }),
        }
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.attacker)
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Target(target) = action else { return None };
        let at = position.piece(target).hex();
        Some(match Attack::aim(position, self.attacker, at) {
            Err(fault) => fault.explain(position, self.attacker, at),
            Ok(_) => {
                Refusal::new("A split needs two different targets, each left with a die after its cover.")
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sharing {
    attacker: PieceId,
    targets: [PieceId; 2],
}

impl Sharing {
    /// The numbers of dice that the first target may be given.
    fn shares(&self, position: Position) -> impl Iterator<Item = u8> {
        let most = Attack::shared_dice(position, self.attacker, self.targets).map_or(0, |pool| pool.dice());
        (1..most).filter(move |&first| self.attacks(position, Action::Take(first)).is_some())
    }

    fn attacks(&self, position: Position, action: Action) -> Option<[Attack; 2]> {
        let Action::Take(first) = action else { return None };
        Attack::split(position, self.attacker, self.targets, first)
    }
}

impl Decide for Sharing {
    fn prompt(&self, position: Position) -> String {
        format!("Share the dice: how many go to {}?", position.name(self.targets[0]))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.shares(position).map(Action::Take));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let attacks = self.attacks(play.position(), action);
        reacting::declare(play, attacks.into_iter().flatten());
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.attacker)
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Action::Take(first) = action else { return None };
        let second = Attack::shared_dice(position, self.attacker, self.targets)?.dice() - first;
        let [one, other] = self.targets.map(|target| position.piece(target).hex());
        Some(format!("{first} to {one} and {second} to {other}, before cover"))
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        Some(Preview::of_attacks(position, self.attacks(position, action)?))
    }
}
