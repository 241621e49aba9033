//! Turning a phase into questions. Where all the pieces may act they are taken one at a time, and leaving one alone is an answer.

use super::question::{Heading, Matter, Pacing, Question};
use super::survey::Survey;
use crate::engine::{Action, PieceId, Sort, View};
use crate::players::chance::Ground;
use crate::players::{Evaluator, Phase};

/// How far a player has got with a phase.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    phase: Option<Phase>,
    /// Nothing more is to be done about the ground.
    is_ground_settled: bool,
    /// The pieces that are to be left as they are.
    passed: Vec<PieceId>,
}

impl Progress {
    /// Puts questions until one is answered with an action. `None` if it is not this side's to act.
    pub fn next(
        &mut self,
        view: View,
        ground: &Ground,
        mut answer: impl FnMut(Question) -> Option<Action>,
    ) -> Option<Action> {
        if self.phase != Some(Phase::of(view)) {
            *self = Self { phase: Some(Phase::of(view)), ..Self::default() };
        }
        if let [] | [_] = view.actions() {
            return view.actions().first().copied();
        }
        let (evaluator, heading) = (Evaluator::new(view), Heading::of(view));
        if is_routine(view, heading) {
            return evaluator.best().map(|(action, _)| action);
        }
        let survey = Survey::new(view, ground, &evaluator);
        if !is_piece_by_piece(view, heading) {
            return answer(Question::whole(&survey));
        }
        let is_open = |action: &Action| piece_of(*action).is_none_or(|id| !self.passed.contains(&id));
        let mut left = evaluator.ranked(view.actions().iter().copied().filter(is_open));
        let part = |left: &[(Action, f64)], heading, piece| {
            let own = left.iter().filter(|&&(action, _)| action == Action::Done || piece_of(action) == piece);
            let answers = own.map(|&(action, worth)| ((action != Action::Done).then_some(action), worth));
            Question::new(&survey, heading, piece, answers)
        };
        if !self.is_ground_settled
            && left.iter().filter(|(action, _)| piece_of(*action).is_none()).count() > 1
        {
            if let Some(action) = answer(part(&left, Heading { matter: Matter::Ground, ..heading }, None)) {
                return Some(action);
            }
            self.is_ground_settled = true;
        }
        while let Some(piece) = left.iter().find_map(|&(action, _)| piece_of(action)) {
            if let Some(action) = answer(part(&left, heading, Some(piece))) {
                return Some(action);
            }
            self.passed.push(piece);
            left.retain(|&(action, _)| piece_of(action) != Some(piece));
        }
        Some(Action::Done)
    }
}

fn piece_of(action: Action) -> Option<PieceId> {
    action.actor().or(action.chosen().filter(|&id| action == Action::Pick(id)))
}

/// `regular` works out a garrison's fire exactly. And where each piece is asked what it does, and may stay, it matters
/// little which is asked first.
fn is_routine(view: View, heading: Heading) -> bool {
    let rules = &view.scenario().rules;
    match (rules.sort, heading.matter) {
        (Sort::Siege, Matter::Attack) => true,
        (Sort::Siege, Matter::Piece) => view.side().is_some_and(|side| rules.besieges(side)),
        (Sort::Brigades, Matter::Piece) => view.melee().is_none(),
        _ => false,
    }
}

fn is_piece_by_piece(view: View, heading: Heading) -> bool {
    matches!(heading.pacing, Pacing::Together | Pacing::ByOrders)
        && matches!(heading.matter, Matter::Piece | Matter::Attack)
        && view.scenario().rules.sort != Sort::Brigades
        && view.subject().is_none()
        && view.actions().contains(&Action::Done)
}
