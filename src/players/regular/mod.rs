//! The `regular` player. It weighs each legal action, from the view and the rules data alone, and
//! takes the best. The screen borrows its weights to put the likeliest choice first.

mod brigades;
mod cards;
mod figures;
mod siege;
mod units;

use std::cell::OnceCell;

use crate::engine::{Action, Dice, Game, Journal, View};
use crate::hex::{Hex, HexMap};

/// Weighs the actions of one decision. `Done` is worth 0, so anything less is better left undone.
pub struct Judge<'a> {
    view: View<'a>,
    threats: OnceCell<HexMap<u8>>,
    survey: siege::Survey,
    brigades: brigades::Survey,
    /// How many choices ahead of the real game this one is.
    depth: u8,
}

impl<'a> Judge<'a> {
    pub fn new(view: View<'a>) -> Self {
        Self {
            view,
            threats: OnceCell::new(),
            survey: siege::Survey::default(),
            brigades: brigades::Survey::default(),
            depth: 0,
        }
    }

    /// The first of the best, with its worth.
    pub fn best(&self) -> Option<(Action, f64)> {
        self.best_of(self.view.actions().iter().copied())
    }

    pub fn best_of(&self, actions: impl Iterator<Item = Action>) -> Option<(Action, f64)> {
        let weighed = actions.map(|action| (action, self.worth(action)));
        weighed.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    pub fn worth(&self, action: Action) -> f64 {
        let rules = &self.view.scenario().rules;
        match action {
            Action::Done | Action::Refuse => 0.0,
            _ if rules.has_brigades() => self.worth_to_brigades(action),
            Action::Swap { .. } => -1.0,
            Action::Order(piece) => self.urgency(piece),
            Action::Play(_) | Action::Section(_) => self.worth_of_orders(action),
            _ if rules.is_siege() => self.worth_in_siege(action),
            _ => match self.view.preview(action) {
                None if matches!(action, Action::Choose(_)) => self.worth_of_orders(action),
                preview if rules.has_figures() => self.worth_to_figures(action, preview.as_ref()),
                preview => self.worth_to_units(action, preview.as_ref()),
            },
        }
    }

    fn threat_at(&self, hex: Hex) -> f64 {
        self.threats.get_or_init(|| self.view.threats())[hex].into()
    }

    /// How far a hex is from the nearest enemy. With none on the board, it is a long way.
    pub fn gap(&self, hex: Hex) -> f64 {
        let enemies = self.view.forces().iter().filter(|(_, piece)| Some(piece.side) != self.view.side());
        enemies.map(|(_, piece)| hex.distance(piece.hex())).min().unwrap_or(99).into()
    }

    /// A game in which the action has been taken. Its unseen cards and its dice are not the real ones.
    fn supposing(&self, action: Action, journal: &mut Journal) -> Option<Game> {
        let mut game = self.view.imagine(&mut Dice::new(0));
        game.apply(action, journal).ok().map(|()| game)
    }
}
