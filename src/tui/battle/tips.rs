//! The few lines that teach a step, in the round in which a side first has to decide in it.

use crate::engine::{SideId, StepId, View};

#[derive(Default)]
pub struct Tips {
    /// Each with its round.
    first_met: Vec<((SideId, StepId), u32)>,
}

impl Tips {
    pub fn meet(&mut self, view: View) {
        if let Some(side) = view.side().filter(|_| self.round_of(view).is_none()) {
            self.first_met.push(((side, view.step()), view.round()));
        }
    }

    pub fn due<'a>(&self, view: View<'a>) -> Option<&'a str> {
        let (_, tip) = view.scenario().rules.tips.iter().find(|(step, _)| *step == view.step())?;
        (self.round_of(view)? == view.round()).then_some(tip)
    }

    fn round_of(&self, view: View) -> Option<u32> {
        let now = (view.side()?, view.step());
        self.first_met.iter().find(|(met, _)| *met == now).map(|&(_, round)| round)
    }
}
