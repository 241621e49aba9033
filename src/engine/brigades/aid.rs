//! A test that a brigadier may lend his aid to, at a risk to himself.

use std::sync::Arc;

use crate::engine::core::{
    Action, Aid, Cause, Decide, PieceId, Play, Position, Purpose, Refusal, Test, WingId, captions, words,
};
use crate::engine::lists::Preview;
use crate::engine::shared::modifiers::Modifiers;
use crate::engine::shared::throw::{self, Throw};

#[derive(Clone, Debug, PartialEq)]
pub struct Aiding {
    pub unit: PieceId,
    pub purpose: Purpose,
    pub test: Arc<Test>,
}

impl Aiding {
    /// The result is left in the turn's `rolled`, for a sequel to read.
    pub fn begin(self, play: &mut Play) {
        match self.brigadier(play.position()) {
            Some(_) => play.ask(self),
            None => self.apply(play, Action::Aid(0)),
        }
    }

    fn brigadier(&self, position: Position) -> Option<(PieceId, Aid)> {
        let leader = position.state.forces.brigadier_of(self.unit)?;
        Some((leader, position.kind(leader).leads.as_ref()?.aid?))
    }
}

impl Decide for Aiding {
    fn prompt(&self, position: Position) -> String {
        let (piece, test) =
            (position.piece(self.unit), if self.purpose == Purpose::Morale { "morale" } else { "to obey" });
        format!(
            "{} {}, {test}: does the brigadier add his aid, at a risk?",
            words::capital(&captions::whose(position.scenario, piece.badge())),
            piece.hex()
        )
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend((0..=self.brigadier(position).map_or(0, |(_, terms)| terms.most)).map(Action::Aid));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Aid(aid) = action else { return };
        throw::roll_aided(play, self.unit, self.purpose, &self.test, aid);
        if let Some((leader, terms)) = self.brigadier(play.position()).filter(|_| aid > 0)
            && Throw::by(play, leader, Purpose::Leader, terms.roll)
                .needing(terms.fatal(aid))
                .report(play)
                .passes()
        {
            play.hit(leader, u8::MAX, Cause::Dice);
        }
    }

    fn decider(&self, position: Position) -> WingId {
        position.state.commanders[position.piece(self.unit).wing]
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.unit)
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let (Action::Aid(aid), Preview::Aid { chance, risk, .. }) = (action, self.preview(position, action)?)
        else {
            return None;
        };
        let [chance, risk] = [chance, risk].map(words::percent);
        Some(if aid == 0 { format!("No aid: {chance}") } else { format!("+{aid}: {chance}, he dies {risk}") })
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        self.previews(position, &[action]).pop()?
    }

    fn previews(&self, position: Position, actions: &[Action]) -> Vec<Option<Preview>> {
        let (unaided, terms) =
            (Modifiers::of(position, self.unit, &self.test.modifiers, &[]), self.brigadier(position));
        let preview = |&action: &Action| {
            let Action::Aid(aid) = action else { return None };
            let modifiers = unaided.clone().aided(aid);
            Some(Preview::Aid {
                purpose: self.purpose,
                needs: self.test.needs,
                chance: self.test.roll.chance_of(self.test.need(modifiers.total())),
                risk: terms.map_or(0.0, |(_, terms)| terms.roll.chance_of(terms.fatal(aid))),
                modifiers,
            })
        };
        actions.iter().map(preview).collect()
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let (_, terms) = self.brigadier(position).filter(|_| matches!(action, Action::Aid(_)))?;
        Some(Refusal::new(format!("He can give at most {}.", terms.most)))
    }
}
