//! What a player means to do with a turn: how it opens, and in what spirit the rest is played.

use smallvec::SmallVec;

use super::Evaluator;
use super::regular::Field;
use crate::engine::{Action, View};

/// How `regular` leans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The weight of what the enemy could do.
    pub caution: f64,
    /// The weight of getting forward.
    pub dash: f64,
    /// It takes the likeliest plan without playing it through, as is good enough in a rollout.
    pub is_hasty: bool,
    /// How many brigades make for the enemy's headquarters, whether or not they have a start.
    pub raiders: usize,
}

impl Style {
    pub const EVEN: Self = Self::leaning(1.0, 1.0);
    pub const HASTY: Self = Self { is_hasty: true, ..Self::EVEN };
    pub const RASH: Self = Self::leaning(0.0, 3.0);
    pub const ALL: [Self; 4] =
        [Self::EVEN, Self::leaning(2.2, 0.5), Self::leaning(0.3, 1.5), Self::leaning(1.5, 3.0)];

    const fn leaning(caution: f64, dash: f64) -> Self {
        Self { caution, dash, is_hasty: false, raiders: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Scheme {
    /// What is left of it.
    pub opening: SmallVec<[Action; 4]>,
    pub style: Style,
}

impl Default for Scheme {
    fn default() -> Self {
        Self { opening: SmallVec::new(), style: Style::EVEN }
    }
}

impl Scheme {
    /// It plans afresh if its opening has been upset, as by an ally who refuses a swap.
    pub fn choose(&mut self, view: View) -> Option<Action> {
        if view.actions().contains(&Action::Accept) {
            return Some(Action::Accept);
        }
        let evaluator = Evaluator::with_style(view, self.style);
        if self.opening.first().is_none_or(|next| !view.actions().contains(next)) {
            let plan = evaluator.field().filter(|field| field.is_at_opening()).and_then(Field::best_plan);
            self.opening = plan.map(|plan| plan.opening).unwrap_or_default();
        }
        if self.opening.is_empty() {
            evaluator.best().map(|(action, _)| action)
        } else {
            Some(self.opening.remove(0))
        }
    }
}
