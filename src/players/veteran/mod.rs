//! The `veteran` player. It starts from what `regular` or the policy would do, and looks for what the evaluation likes better.

mod lines;
mod options;
mod search;

use std::collections::VecDeque;

use search::Search;

use super::chance::Judge;
use super::policy::Progress;
use super::{Evaluator, plans_whole_turns};
use crate::engine::{Action, Asked, Dice, View, WingId};

/// The work for one turn, in units that take about a microsecond. Nothing is timed, so a seed repeats.
const EFFORT: u64 = 400_000;

#[derive(Clone, Debug, Default)]
pub struct Veteran {
    /// What it has settled on, as far as the next roll.
    planned: VecDeque<Action>,
    progress: Progress,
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

    pub fn choose(&mut self, view: View, dice: &mut Dice) -> Option<Action> {
        if view.actions().contains(&Action::Accept) {
            return Some(Action::Accept);
        }
        if self.next(view).is_none() {
            self.planned = self.plan(view, dice).into();
        }
        self.planned.pop_front().or_else(|| Evaluator::new(view).best().map(|(action, _)| action))
    }

    fn plan(&mut self, view: View, dice: &mut Dice) -> Vec<Action> {
        let is_whole_turn = plans_whole_turns(view.scenario());
        if view.actions().len() < 2 || (is_whole_turn && !is_worth_searching(view)) {
            return Vec::new();
        }
        let turn = Some((view.round(), view.turn()));
        if self.spent.1 != turn {
            self.spent = (0, turn);
        }
        // On a board so large that the work runs out, the rest of the turn is `regular`'s.
        if self.spent.0 > 4 * EFFORT {
            return Vec::new();
        }
        let judge = Judge::new(view.scenario()).with_policy_for(view.side().into_iter().collect());
        let mut search = Search::new(view, &judge, dice);
        let plan = match view.asked() {
            Some(Asked::Card | Asked::CardUse | Asked::Orders | Asked::Moves) if is_whole_turn => {
                lines::best(&mut search, EFFORT)
            }
            _ if is_whole_turn || view.is_asked(Asked::Card) => options::best_of_all(&mut search, EFFORT / 8),
            _ => options::best_part(&mut search, EFFORT / 4, &mut self.progress),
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
