//! The `veteran` player. It starts from what `regular` would do, and looks for what the evaluation likes better.

mod lines;
mod options;
mod search;

use std::collections::VecDeque;

pub use options::ranked;
use search::Search;
pub use search::{Phase, is_follow_up};

use super::chance::Network;
use super::{Evaluator, plans_whole_turns};
use crate::engine::{Action, Asked, Dice, PieceId, View, WingId};

/// The work for one turn, in units that take about a microsecond. Nothing is timed, so a seed repeats.
#[derive(Clone, Copy, Debug)]
pub struct Effort(pub u64);

impl Effort {
    pub const FULL: Self = Self(400_000);
    /// For self-play.
    pub const QUICK: Self = Self(8_000);
}

#[derive(Clone, Debug, Default)]
pub struct Veteran {
    /// What it has settled on, as far as the next roll.
    planned: VecDeque<Action>,
    /// The pieces that it has decided to leave as they are in this phase.
    passed: Vec<PieceId>,
    phase: Option<Phase>,
    /// The work done in a turn, and which.
    spent: (u64, Option<(u32, WingId)>),
}

impl Veteran {
    pub fn must_think(&self, view: View) -> bool {
        self.next(view).is_none() && is_worth_searching(view)
    }

    fn next(&self, view: View) -> Option<Action> {
        self.planned
            .front()
            .copied()
            .filter(|next| view.actions().contains(next) && self.spent.1 == Some((view.round(), view.turn())))
    }

    pub fn choose(
        &mut self,
        view: View,
        network: &Network,
        effort: Effort,
        dice: &mut Dice,
    ) -> Option<Action> {
        if view.actions().contains(&Action::Accept) {
            return Some(Action::Accept);
        }
        if self.next(view).is_none() {
            self.planned = if is_worth_searching(view) {
                self.plan(view, network, effort, dice).into()
            } else {
                VecDeque::new()
            };
        }
        self.planned.pop_front().or_else(|| Evaluator::new(view).best().map(|(action, _)| action))
    }

    fn plan(
        &mut self,
        view: View,
        network: &Network,
        Effort(effort): Effort,
        dice: &mut Dice,
    ) -> Vec<Action> {
        let turn = Some((view.round(), view.turn()));
        if self.spent.1 != turn {
            self.spent = (0, turn);
        }
        if self.phase.replace(Phase::of(view)) != Some(Phase::of(view)) {
            self.passed.clear();
        }
        // On a board so large that the work runs out, the rest of the turn is `regular`'s.
        if self.spent.0 > 4 * effort {
            return Vec::new();
        }
        let mut search = Search::new(view, network, dice);
        let is_line =
            matches!(view.asked(), Some(Asked::Card | Asked::CardUse | Asked::Orders | Asked::Moves));
        let plan = match plans_whole_turns(view.scenario()) {
            true if is_line => lines::best(&mut search, effort),
            true => options::best_of_all(&mut search, effort / 8),
            false => options::best_for_a_piece(&mut search, effort, &mut self.passed),
        };
        self.spent.0 += search.work();
        plan
    }
}

/// The evaluation sees neither the cards of a melee nor one that has just been drawn.
fn is_worth_searching(view: View) -> bool {
    view.actions().len() > 1
        && view.melee().is_none()
        && !matches!(view.asked(), Some(Asked::Swap | Asked::Draw | Asked::Aid))
}
