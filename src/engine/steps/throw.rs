//! Throwing a turn's dice together, for later steps to use; and the die that gives another turn.

use indexmap::IndexMap;
use serde::Deserialize;

use super::Perform;
use crate::engine::event::Purpose;
use crate::engine::mechanics::throw::{self, total};
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::{Need, Roll};
use crate::engine::{Event, Play};

#[derive(Debug, Deserialize)]
pub struct Throw {
    pub(super) dice: IndexMap<Purpose, Roll>,
}

impl Perform for Throw {
    fn perform(&self, play: &mut Play) {
        for (&purpose, &roll) in &self.dice {
            let dice = throw::Throw::new(play, purpose, roll).report(play).dice;
            play.state.turn.thrown.push((purpose, dice));
        }
    }

    fn describe(&self, _: Reader) -> String {
        format!(
            "Throw together: {}.",
            prose::list(
                self.dice.iter().map(|(purpose, roll)| format!("{roll} for {}", purpose.name())),
                "and"
            )
        )
    }
}

#[derive(Debug, Deserialize)]
pub struct GoAgain {
    pub(super) needs: Need,
}

impl Perform for GoAgain {
    fn perform(&self, play: &mut Play) {
        if play.state.turn.spend(Purpose::Go).is_some_and(|dice| self.needs.is_met(total(&dice))) {
            play.state.turn.goes_again = true;
            play.report(Event::GoAgain { wing: play.wing() });
        }
    }

    fn describe(&self, _: Reader) -> String {
        format!("On a Go die of {}, you will have another turn at once.", self.needs)
    }

    fn die(&self) -> Option<Purpose> {
        Some(Purpose::Go)
    }
}
