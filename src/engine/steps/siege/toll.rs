//! What a phase's casualties cost a unit: perhaps its leader, and some of its figures.

use serde::Deserialize;

use crate::engine::mechanics::casualties::Casualties;
use crate::engine::mechanics::throw;
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::Test;
use crate::engine::state::Figures;
use crate::engine::steps::Perform;
use crate::engine::{Event, Play, Purpose};

#[derive(Debug, Deserialize)]
pub struct Toll {
    /// Once for each unit. A pass kills its key figure.
    leader: Test,
    /// Once for each casualty. A pass removes a figure.
    figure: Test,
}

impl Perform for Toll {
    fn perform(&self, play: &mut Play) {
        for id in play.position().pieces_that(|_, piece| piece.casualties > 0) {
            let piece = &play.state.forces[id];
            let (all, casualties) = (piece.figures(), piece.casualties);
            play.report(Event::Toll { piece: piece.badge(), hex: piece.hex(), casualties });
            let key = all.key && throw::passes(play, id, Purpose::Leader, &self.leader);
            let removed = throw::hits(play, id, None, Purpose::Toll, &self.figure, casualties);
            let killed =
                Figures { plain: removed.min(all.plain), key: key || (all.key && removed > all.plain) };
            Casualties::killing(killed).take(play, id, Purpose::Toll);
        }
    }

    fn describe(&self, reader: Reader) -> String {
        let [leader, figure] = [&self.leader, &self.figure].map(|test| prose::test(reader.scenario, test));
        format!(
            "A unit with casualties loses its leader on {leader}. Each casualty removes a figure on {figure}."
        )
    }
}
