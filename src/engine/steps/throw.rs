//! Throwing a turn's dice together, for later steps to use.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Perform;
use crate::engine::Play;
use crate::engine::event::Purpose;
use crate::engine::mechanics::throw;
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::Roll;

/// Throws the dice that later steps of the turn use.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Throw {
    /// Each roll, by what it is for: `escape`, `movement` or `go`.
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
