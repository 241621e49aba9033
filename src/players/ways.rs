//! How far it is to walk, round rough ground and walls.

use std::collections::VecDeque;

use crate::engine::{KindId, View};
use crate::hex::Grid;
use crate::hex::{Hex, HexMap};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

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

/// What the cheapest way costs from each hex to any of some goals. `cost` is that of a step outward from them, if it can
/// be made.
pub fn cheapest(
    grid: Grid,
    goals: impl Iterator<Item = Hex>,
    cost: impl Fn(Hex, Hex) -> Option<u16>,
) -> HexMap<u16> {
    let mut costs = HexMap::filled(grid, u16::MAX);
    let mut frontier: BinaryHeap<_> = goals.map(|hex| Reverse((0, hex))).collect();
    while let Some(Reverse((so_far, hex))) = frontier.pop() {
        if so_far < costs[hex] {
            costs[hex] = so_far;
            let onward = hex.neighbours().into_iter().filter(|&next| costs.get(next) == Some(&u16::MAX));
            frontier.extend(
                onward.filter_map(|next| Some(Reverse((so_far.saturating_add(cost(hex, next)?), next)))),
            );
        }
    }
    costs
}
