//! A ring takes in the friends who reach it, and pushes the enemy out.

use smallvec::smallvec;

use super::Sequel;
use crate::engine::mechanics::stacking::has_room;
use crate::engine::mechanics::{contact, movement};

use crate::engine::state::PieceId;
use crate::engine::{Event, Play};

/// It follows whatever may have brought a piece inside a ring, or a ring round a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct KeepRings;

impl Sequel for KeepRings {
    fn run(self, play: &mut Play) {
        keep(play);
    }
}

fn keep(play: &mut Play) {
    let scenario = play.scenario;
    for ring in contact::rings(play.position()) {
        let inside =
            play.state.forces.iter().filter(|&(id, piece)| id != ring.keeper && ring.contains(piece.hex()));
        for id in inside.map(|(id, _)| id).collect::<Vec<PieceId>>() {
            let (position, piece) = (play.position(), &play.state.forces[id]);
            if piece.side != ring.side {
                let outside = scenario.board.grid.hexes().filter(|&hex| {
                    !ring.contains(hex) && scenario.admits(piece.kind, hex) && has_room(position, piece, hex)
                });
                if let Some(hex) =
                    outside.min_by_key(|hex| (hex.distance(piece.hex()), hex.squared_distance(piece.hex())))
                {
                    movement::travel(play, id, None, smallvec![hex], Event::Retreat);
                }
            } else if position.kind(id).joins_ring && position.piece(ring.keeper).strength > 0 {
                play.absorb(ring.keeper, id);
            }
        }
    }
}
