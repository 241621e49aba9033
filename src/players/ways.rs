//! How far it is to walk, round rough ground and walls.

use std::collections::VecDeque;

use crate::engine::{KindId, View};
use crate::hex::{Hex, HexMap};

/// How many steps each hex is from the nearest of some others, for one kind of piece.
pub struct Ways(HexMap<u16>);

impl Ways {
    pub fn to(view: View, kind: KindId, goals: impl Iterator<Item = Hex>) -> Self {
        let scenario = view.scenario();
        let (mut steps, is_walled) = (HexMap::filled(scenario.board.grid, u16::MAX), scenario.has_barriers());
        let mut frontier: VecDeque<Hex> = goals.collect();
        for &hex in &frontier {
            steps[hex] = 0;
        }
        while let Some(hex) = frontier.pop_front() {
            for next in hex.neighbours() {
                if steps.get(next) == Some(&u16::MAX)
                    && scenario.admits(kind, next)
                    && (!is_walled || view.opens(kind, next, hex))
                {
                    steps[next] = steps[hex] + 1;
                    frontier.push_back(next);
                }
            }
        }
        Self(steps)
    }

    /// `None` if there is no way.
    pub fn from(&self, hex: Hex) -> Option<u16> {
        Some(self.0[hex]).filter(|&steps| steps < u16::MAX)
    }
}
