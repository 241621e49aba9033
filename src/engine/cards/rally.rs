//! Restoring strength to weakened units.

use schemars::JsonSchema;
use serde::Deserialize;

use super::handful::Handful;
use super::order::{self, terms::Order};
use crate::engine::core::{
    Action, Decide, Faces, IdSet, KindId, Orders, Perform, PieceId, Play, Position, Purpose, Refusal,
    TextContext, words,
};
use crate::engine::lists::Event;

/// Dice are rolled to restore losses.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Rally {
    dice: Handful,
    /// Those that can be restored. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
    /// They are all for one unit, which is chosen before the roll.
    #[serde(default)]
    one_unit: bool,
    /// A unit that is restored may move as well as battle.
    #[serde(default)]
    may_move: bool,
}

impl Rally {
    fn weakened(self, position: Position) -> impl Iterator<Item = PieceId> {
        let units =
            position.command().filter(move |(_, piece)| !piece.is_leader && self.kinds.allows(piece.kind));
        units.filter(move |&(id, piece)| piece.strength < position.kind(id).strength).map(|(id, _)| id)
    }

    fn roll(self, play: &mut Play, only: Option<PieceId>) {
        let dice = play.roll(Purpose::Rally, self.dice.count(play.position()));
        Rallying { rally: self, dice, only }.go_on(play);
    }
}

impl Perform for Rally {
    fn perform(&self, play: &mut Play) {
        if self.one_unit { play.ask(PickingPatient(*self)) } else { self.roll(play, None) }
    }

    fn describe(&self, context: TextContext) -> String {
        let (dice, wild, unit) = (self.dice, context.wild_faces(), context.unit(self.kinds, context.side));
        let may = if self.may_move { "may move and battle" } else { "may battle but not move" };
        if self.one_unit {
            format!(
                "Choose 1 weakened {unit}, and roll {dice}. Each of its class, or {wild}, restores 1 \
                 strength. If any does, it {may}."
            )
        } else if self.kinds.is_empty() {
            format!(
                "Roll {dice}. Each restores 1 strength to a unit of its class ({wild}: any), which {may}."
            )
        } else {
            format!(
                "Roll {dice}. Each restores 1 strength to 1 {unit} of its class ({wild}: any), which {may}."
            )
        }
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        Some(self.weakened(position).collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PickingPatient(Rally);

impl Decide for PickingPatient {
    fn prompt(&self, _: Position) -> String {
        "Choose the unit to roll for.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.0.weakened(position).map(Action::Restore));
    }

    fn apply(self, play: &mut Play, action: Action) {
        self.0.roll(play, action.chosen());
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        matches!(action, Action::Restore(_))
            .then(|| Refusal::new("That is not a weakened unit that this card can restore."))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rallying {
    rally: Rally,
    /// Those not yet spent.
    dice: Faces,
    only: Option<PieceId>,
}

impl Rallying {
    fn die_for(&self, position: Position, id: PieceId) -> Option<usize> {
        position.scenario.rules.die_for(&self.dice, position.piece(id).kind)
    }

    /// With only one unit to restore, there is nothing to ask.
    fn go_on(self, play: &mut Play) {
        match self.only {
            None => play.ask(self),
            Some(id) if self.rally.weakened(play.position()).any(|other| other == id) => {
                self.apply(play, Action::Restore(id))
            }
            Some(_) => {}
        }
    }
}

impl Decide for Rallying {
    fn prompt(&self, position: Position) -> String {
        format!("Restore a unit. Left: {}.", words::faces(position.scenario, &self.dice))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(
            self.rally
                .weakened(position)
                .filter(|&id| self.die_for(position, id).is_some())
                .map(Action::Restore),
        );
    }

    fn apply(mut self, play: &mut Play, action: Action) {
        let Action::Restore(id) = action else { return };
        let Some(die) = self.die_for(play.position(), id) else { return };
        self.dice.remove(die);
        let piece = &mut play.state.forces[id];
        piece.strength += 1;
        let is_ordered = piece.orders.is_some();
        let event = Event::Restore { piece: piece.badge(), hex: piece.hex(), strength: piece.strength };
        play.report(event);
        if !is_ordered {
            let orders = if self.rally.may_move {
                Order::one_unit().orders_for(play.position(), id)
            } else {
                Orders::STAND
            };
            order::give(play, id, orders);
        }
        self.go_on(play);
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        let reason = "A die restores only a weakened unit of yours, of the class that it shows.";
        matches!(action, Action::Restore(_)).then(|| Refusal::new(reason))
    }
}
