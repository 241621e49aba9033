//! The first choice of a move: which party, or an order to the whole post.

use super::detailing::Detailing;
use super::redoubt::{draft, raise};
use super::{Redeploy, bearers};
use crate::engine::core::{
    Action, Decide, IdSet, PieceId, Play, Position, Refusal, Role, Storey, ZoneId, words,
};
use crate::engine::lists::Event;

#[derive(Clone, Debug, PartialEq)]
pub struct Posting {
    pub terms: Redeploy,
    /// The areas that have been given up or taken back in this phase.
    pub declared: IdSet<ZoneId>,
}

impl Decide for Posting {
    fn prompt(&self, _: Position) -> String {
        "Move your men.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let Position { scenario, state } = position;
        let command: Vec<PieceId> = position.command().map(|(id, _)| id).collect();
        let is_own = |id| command.binary_search(&id).is_ok();
        let pieces = state
            .forces
            .of(position.side())
            .filter(|&(id, piece)| !piece.moved && (position.kind(id).figure().helpless || is_own(id)));
        let can_go = |&piece: &PieceId| Detailing { terms: self.terms.clone(), piece }.is_possible(position);
        actions.extend(pieces.map(|(id, _)| id).filter(can_go).map(Action::Pick));
        actions.extend(
            scenario.rules.zones.indices().filter(|&zone| draft(position, zone).is_some()).map(Action::Raise),
        );
        let areas = scenario.rules.zones_that_are(Role::Area);
        let last = areas.clone().last().filter(|_| position.command().next().is_some());
        for zone in areas.filter(|&zone| Some(zone) < last && !self.declared.contains(zone)) {
            actions.push(if state.own.siege.given_up.contains(zone) {
                Action::Hold(zone)
            } else {
                Action::GiveUp(zone)
            });
        }
        actions.push(Action::Done);
    }

    fn apply(mut self, play: &mut Play, action: Action) {
        let terms = self.terms.clone();
        if let Action::GiveUp(zone) | Action::Hold(zone) = action {
            self.declared.insert(zone);
        }
        play.ask(self);
        match action {
            Action::Pick(piece) => {
                let (detailing, mut actions) = (Detailing { terms, piece }, Vec::new());
                detailing.actions(play.position(), &mut actions);
                match actions[..] {
                    [only @ (Action::Take(_) | Action::TakeLed(_))] => detailing.apply(play, only),
                    _ => play.ask(detailing),
                }
            }
            Action::Raise(zone) => raise(play, zone),
            Action::GiveUp(zone) => {
                play.state.own.siege.given_up.insert(zone);
                play.report(Event::GiveUp { zone });
            }
            Action::Hold(zone) => {
                play.state.own.siege.given_up.remove(zone);
                play.report(Event::Hold { zone });
            }
            _ => {}
        }
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        match action {
            Action::Done => Some("End moves".into()),
            Action::Pick(id) if position.kind(id).figure().helpless => {
                Some(format!("Carry {}", position.name(id)))
            }
            _ => None,
        }
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let id = match action {
            Action::Pick(id) => id,
            Action::Raise(_) => {
                return Some(Refusal::new(
                    "There can be one redoubt, on its own site, and it takes enough idle men in that area.",
                ));
            }
            _ => return None,
        };
        let (piece, is_helpless) = (position.piece(id), position.kind(id).figure().helpless);
        let reason = match bearers(position, id) {
            _ if piece.side != position.side() => "is not yours to move",
            _ if piece.moved => "has already moved",
            None if is_helpless => "needs a man of yours with him who has not moved",
            _ if !is_helpless && !position.command().any(|(own, _)| own == id) => "is not yours to move",
            _ if position.scenario.storey(piece.hex()) == Storey::Room => {
                "has no way out until a wall is dug through"
            }
            _ => "has nowhere to go",
        };
        Some(Refusal::new(format!("{} {reason}.", words::capital(&position.name(id)))))
    }
}
