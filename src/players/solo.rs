//! The attackers of a siege, run by the rules' own procedure.

use super::{Evaluator, Style};
use crate::engine::{Action, Dice, Preview, View};

/// How much worse than the best place an empty stretch can be, and still be on the way to the defenders.
const ASTRAY: f64 = 0.55;

/// A unit in the open charges the nearest free stretch ahead; among equals the weakest, and then as the dice
/// say. At the wall and inside it, common sense is the same as `regular`'s: on, and to the nearest defenders.
pub fn choose(view: View, dice: &mut Dice) -> Option<Action> {
    let evaluator = Evaluator::new(view);
    let from = view.subject().filter(|&id| evaluator.is_in_the_open(id)).map(|id| view.piece(id).hex());
    // In the open it gives no thought to the rifles, or to its neighbours.
    let evaluator = if from.is_some() { Evaluator::with_style(view, Style::RASH) } else { evaluator };
    let usual = evaluator.best();
    let leads_on = |action| usual.is_some_and(|(_, best)| evaluator.worth(action) >= best - ASTRAY);
    let charge = |&action: &Action| match view.preview(action)? {
        Preview::Closing { flank: Some(_), defenders, .. } if defenders > 0 || leads_on(action) => {
            Some(((from?.distance(action.hex()?), defenders), action))
        }
        _ => None,
    };
    let mut charges: Vec<_> = view.actions().iter().filter(|_| from.is_some()).filter_map(charge).collect();
    let best = charges.iter().map(|&(terms, _)| terms).min();
    charges.retain(|&(terms, _)| Some(terms) == best);
    charges.get(dice.below(charges.len())).map(|&(_, action)| action).or(usual.map(|(action, _)| action))
}
