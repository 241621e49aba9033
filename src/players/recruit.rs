//! The `recruit` player, who makes a beginner's mistakes. He rushes in with no thought for what the enemy can do, shoots
//! at the nearest, gives no ground unless he would die, and forgets a swap, or in a large army some of his men.

use super::{Evaluator, StandingOrder, Style};
use crate::engine::{Action, Asked, PieceId, Sort, View};

/// He overlooks his ally's cards in one round of so many.
const SWAPS: usize = 3;
/// Where every piece may act, he forgets one of so many in each round.
const PARTIES: usize = 4;
const DEFENDERS: usize = 30;
const BATTALIONS: usize = 5;

pub fn choose(view: View) -> Option<Action> {
    let evaluator = Evaluator::with_style(view, Style::RASH);
    let noticed = view.actions().iter().copied().filter(|&action| !is_overlooked(view, action));
    let (usual, _) = evaluator.best_of(noticed).or_else(|| evaluator.best())?;
    Some(blunder(view, &evaluator, usual).filter(|action| view.actions().contains(action)).unwrap_or(usual))
}

/// What he does in place of the usual thing, if he has a habit for this decision.
fn blunder(view: View, evaluator: &Evaluator, usual: Action) -> Option<Action> {
    let range = |action: &Action| Some(view.piece(action.actor()?).hex().distance(action.hex()?));
    // He runs at the nearest man, be he a decoy or safe in a ring.
    if matches!(usual, Action::To(_)) && view.rings().any(|ring| Some(ring.side) != view.side()) {
        return view
            .actions()
            .iter()
            .copied()
            .min_by_key(|action| action.hex().map_or(u16::MAX, |to| evaluator.gap(to) as u16));
    }
    match (view.asked()?, usual) {
        (Asked::Swap, _) => Some(Action::Accept),
        (Asked::HitsTurned, _) => StandingOrder::OnlyToSurvive.answer(view),
        (Asked::Aid, _) => Some(Action::Aid(0)),
        (Asked::Attacks, Action::Battle(id, _)) => {
            let is_own = |action: &Action| matches!(*action, Action::Battle(own, _) if own == id);
            view.actions().iter().copied().filter(is_own).min_by_key(range)
        }
        _ => None,
    }
}

fn is_overlooked(view: View, action: Action) -> bool {
    let is_forgotten = |id: PieceId, one_in: usize| {
        let place = view.forces().of(view.piece(id).side).take_while(|&(other, _)| other != id).count();
        (place + view.round() as usize).is_multiple_of(one_in)
    };
    match action {
        Action::Swap { .. } => (view.round() as usize).is_multiple_of(SWAPS),
        Action::Move(id, _) | Action::Pick(id) | Action::Battle(id, _) => match view.scenario().rules.sort {
            Sort::Units => false,
            Sort::Figures => is_forgotten(id, PARTIES),
            Sort::Siege => is_forgotten(id, DEFENDERS),
            Sort::Brigades => is_forgotten(id, BATTALIONS),
        },
        _ => false,
    }
}
