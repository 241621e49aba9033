//! A shot at an enemy leader, even one who is with a unit.

use schemars::JsonSchema;
use serde::Deserialize;

use super::handful::Handful;
use crate::engine::core::{
    Action, Cause, Decide, IdSet, KindId, Perform, PieceId, Play, Position, Purpose, Refusal, TextContext,
};
use crate::engine::lists::Preview;

/// Dice are rolled at one enemy leader.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Snipe {
    /// By default 1.
    #[serde(default = "Handful::one")]
    dice: Handful,
    /// The leaders who can be shot at. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
}

impl Perform for Snipe {
    fn perform(&self, play: &mut Play) {
        play.ask(self.clone());
    }

    fn describe(&self, context: TextContext) -> String {
        format!(
            "Roll {} at an enemy {} in sight: he dies on {}.",
            self.dice,
            context.leader(self.kinds, context.scenario.rules.enemy_of(context.side)),
            context.wild_faces()
        )
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        let units = position.command().filter(|(_, piece)| !piece.is_leader);
        let is_seen = |hex| units.clone().any(|(_, unit)| position.blocker(unit.hex(), hex).is_none());
        let leaders =
            position.enemies().filter(|(_, piece)| piece.is_leader && self.kinds.allows(piece.kind));
        Some(leaders.filter(|(_, leader)| is_seen(leader.hex())).map(|(id, _)| id).collect())
    }
}

impl Decide for Snipe {
    fn prompt(&self, _: Position) -> String {
        "Choose a leader to shoot at.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.subjects(position).into_iter().flatten().map(Action::Target));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Target(leader) = action else { return };
        let dice = play.roll(Purpose::Snipe, self.dice.count(play.position()));
        let hits = dice.iter().filter(|&&face| play.scenario.rules.is_wild(face)).count();
        play.hit(leader, hits as u8, Cause::Dice);
    }

    fn preview(&self, position: Position, _: Action) -> Option<Preview> {
        let miss = position.scenario.rules.chance(|face| !position.scenario.rules.is_wild(face));
        Some(Preview::Chance(1.0 - miss.powi(self.dice.count(position).into())))
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        let reason = "The target must be an enemy leader in sight of one of your units.";
        matches!(action, Action::Target(_)).then(|| Refusal::new(reason))
    }
}
