//! Going again: the second moves and battles that a card has called for.

use serde::Deserialize;

use super::Perform;
use crate::engine::Play;
use crate::engine::prose::Reader;

#[derive(Debug, Deserialize)]
pub struct Again {}

impl Perform for Again {
    fn perform(&self, play: &mut Play) {
        let steps = std::mem::take(&mut play.state.turn.again);
        if !steps.is_empty() {
            play.state.forces.refresh();
            play.schedule(&steps);
        }
    }

    fn describe(&self, _: Reader) -> String {
        "If the card gives second moves or battles, make them now. Terrain applies to each move by itself."
            .into()
    }
}
