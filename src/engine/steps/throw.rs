//! Throwing a turn's dice together, for later steps to use.

use indexmap::IndexMap;
use serde::Deserialize;

use super::Perform;
use crate::engine::Play;
use crate::engine::event::Purpose;
use crate::engine::mechanics::throw;
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::Roll;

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
