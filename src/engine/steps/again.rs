//! Going again: the second moves and battles that a card has called for, and the die that gives another turn.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Perform;
use crate::engine::mechanics::throw::total;
use crate::engine::prose::Reader;
use crate::engine::scenario::Need;
use crate::engine::{Event, Play, Purpose};

/// Takes the steps that a card calls for a second time, or gives another turn on the Go die.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Again {
    /// On the Go die, for another turn.
    pub(super) needs: Option<Need>,
}

impl Perform for Again {
    fn perform(&self, play: &mut Play) {
        let steps = std::mem::take(&mut play.state.turn.again);
        if !steps.is_empty() {
            play.state.forces.refresh();
            play.schedule(&steps);
        }
        if self.needs.is_some_and(|need| {
            play.state.turn.spend(Purpose::Go).is_some_and(|dice| need.is_met(total(&dice)))
        }) {
            play.state.turn.goes_again = true;
            play.report(Event::GoAgain { wing: play.wing() });
        }
    }

    fn describe(&self, _: Reader) -> String {
        match self.needs {
Some(need) => format!("On a Go die of {need}, you will have another turn at once."),
None => "If the card gives second moves or battles, make them now. Terrain applies to each move by itself.".into(),
}
    }

    fn die(&self) -> Option<Purpose> {
        self.needs.map(|_| Purpose::Go)
    }
}
