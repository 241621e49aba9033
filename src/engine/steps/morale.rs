//! Tests of nerve: recovering it, and losing it for good.

use serde::Deserialize;

use super::Perform;
use crate::engine::event::Purpose;
use crate::engine::mechanics::{casualties, throw};
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::Test;
use crate::engine::state::{Nerve, Piece, PieceId};
use crate::engine::{Event, Play};

fn parties(play: &Play, wanted: impl Fn(&Piece) -> bool) -> Vec<PieceId> {
    play.state.forces.iter().filter(|(_, piece)| wanted(piece)).map(|(id, _)| id).collect()
}

#[derive(Debug, Deserialize)]
pub struct Steady {
    test: Test,
}

impl Perform for Steady {
    fn perform(&self, play: &mut Play) {
        for id in parties(play, |piece| piece.party.nerve != Nerve::Steady) {
            if throw::passes(play, id, Purpose::Rally, &self.test) {
                play.set_nerve(id, Nerve::Steady);
            }
        }
    }

    fn describe(&self, reader: Reader) -> String {
        format!(
            "A shaken or pinned party neither moves nor fires until it rallies: {}.",
            prose::test(reader.scenario, &self.test)
        )
    }
}

#[derive(Debug, Deserialize)]
pub struct Rout {
    /// Of the strength that it began the stage with.
    under_percent: u8,
    test: Test,
}

impl Perform for Rout {
    fn perform(&self, play: &mut Play) {
        let is_weak = |piece: &Piece| {
            100 * u16::from(piece.strength) < u16::from(self.under_percent) * u16::from(piece.party.mustered)
        };
        for id in parties(play, is_weak) {
            if !throw::passes(play, id, Purpose::Morale, &self.test) {
                casualties::abandon_wounded(play, id, 0);
                let piece = &play.state.forces[id];
                play.report(Event::Rout { piece: piece.badge(), hex: piece.hex() });
                play.state.forces.remove(id);
            }
        }
    }

    fn describe(&self, reader: Reader) -> String {
        let test = prose::test(reader.scenario, &self.test);
        format!(
            "A party under {}% of its strength routs and is removed, unless it passes: {test}.",
            self.under_percent
        )
    }
}
