//! The `recruit` player, who makes a beginner's mistakes. He rushes in with no thought for what the enemy can do, shoots
//! at the nearest, gives no ground unless he would die, and forgets a swap, or in a large army some of his men.

use super::{Evaluator, StandingOrder, Style, plans_whole_turns};
use crate::engine::{Action, Asked, PieceId, View};

/// He overlooks his ally's cards in one round of so many, and where every piece may act, one piece of so many.
const OVERLOOKED: usize = 3;

pub fn choose(view: View) -> Option<Action> {
    let evaluator = Evaluator::with_style(view, Style::RASH);
    let noticed = || view.actions().iter().copied().filter(|&action| !is_overlooked(view, action));
    let usual = evaluator.best_of(noticed()).or_else(|| evaluator.best()).map(|(action, _)| action);
    let range = |action: &Action| Some(view.piece(action.actor()?).hex().distance(action.hex()?));
    match (view.asked()?, usual?) {
        (Asked::Swap, _) => Some(Action::Accept),
        (Asked::HitsTurned, _) => StandingOrder::OnlyToSurvive.answer(view),
        (Asked::Aid, _) => Some(Action::Aid(0)),
        (Asked::Attacks, Action::Battle(id, _)) => noticed()
            .filter(|action| matches!(*action, Action::Battle(own, _) if own == id))
            .min_by_key(range),
        _ => usual,
    }
}

fn is_overlooked(view: View, action: Action) -> bool {
    let is_forgotten = |id: PieceId| {
        let place = view.forces().of(view.piece(id).side).take_while(|&(other, _)| other != id).count();
        (place + view.round() as usize).is_multiple_of(OVERLOOKED)
    };
    match action {
        Action::Swap { .. } => (view.round() as usize).is_multiple_of(OVERLOOKED),
        Action::Move(id, _) | Action::Pick(id) | Action::Battle(id, _) => {
            !plans_whole_turns(view.scenario()) && is_forgotten(id)
        }
        _ => false,
    }
}
