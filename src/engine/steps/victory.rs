//! Checking whether a side is beaten.

use serde::Deserialize;

use super::Perform;
use crate::engine::Play;
use crate::engine::prose::Reader;
use crate::engine::state::Ending;

/// A flag limit ends the game the moment it is reached, and does not wait for this step.
#[derive(Debug, Deserialize)]
pub struct Victory {}

impl Perform for Victory {
    fn perform(&self, play: &mut Play) {
        for side in play.scenario.rules.sides.indices() {
            if play.state.forces.of(side).next().is_none() {
                play.defeat(side, Ending::Annihilation);
            }
        }
    }

    fn describe(&self, _: Reader) -> String {
        "A side is defeated the moment it reaches its limit of flags lost, or when it has no piece left."
            .into()
    }
}
