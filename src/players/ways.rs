//! How far it is to walk, round rough ground and walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::scenario::{Kind, Rules};
use crate::engine::{KindId, ObjectiveId, View};
use crate::hex::{Grid, Hex, HexMap};

/// What a move of a few dice comes to, in pips.
const PIPS: u16 = 4;

/// About how far a kind of piece goes in a turn.
pub fn stride(rules: &Rules, kind: &Kind) -> u16 {
    match kind.moves.max(kind.march) {
        0 => (u16::from(kind.pace.max(1)) * PIPS / u16::from(rules.inches_per_hex.max(1))).max(1),
        hexes => hexes.into(),
    }
}

/// How many steps each hex is from the nearest of some others, for one kind of piece.
pub struct Ways(HexMap<u16>);

impl Ways {
    pub fn to(view: View, kind: KindId, goals: impl Iterator<Item = Hex>) -> Self {
        let (scenario, is_walled) = (view.scenario(), view.scenario().has_barriers());
        let is_open = |hex, next| scenario.admits(kind, next) && (!is_walled || view.opens(kind, next, hex));
        Self(HexMap::walks(scenario.board.grid, goals, is_open))
    }

    pub fn to_objective(view: View, kind: KindId, objective: ObjectiveId) -> Self {
        let scenario = view.scenario();
        if scenario.has_barriers() {
            Self::to(view, kind, scenario.board.objectives[objective].hexes.iter().copied())
        } else {
            Self(scenario.steps_to(objective, kind).clone())
        }
    }

    /// `None` if there is no way.
    pub fn from(&self, hex: Hex) -> Option<u16> {
        Some(self.0[hex]).filter(|&steps| steps < u16::MAX)
    }
}

/// What the cheapest way costs from each hex to any of some goals. `cost` is that of a step outward from them, if it can
/// be made. It is never less than 1.
pub fn cheapest(
    grid: Grid,
    goals: impl Iterator<Item = Hex>,
    cost: impl Fn(Hex, Hex) -> Option<u16>,
) -> HexMap<u16> {
    let mut costs = HexMap::filled(grid, u16::MAX);
    let mut frontier: BinaryHeap<_> = goals
        .filter_map(|hex| (std::mem::take(&mut costs[hex]) > 0).then_some(Reverse((0_u16, hex))))
        .collect();
    while let Some(Reverse((so_far, hex))) = frontier.pop() {
        for next in hex.neighbours() {
            if costs.get(next).is_some_and(|&known| known > so_far.saturating_add(1))
                && let Some(total) = cost(hex, next).map(|step| so_far.saturating_add(step))
                && total < costs[next]
            {
                costs[next] = total;
                frontier.push(Reverse((total, next)));
            }
        }
    }
    costs
}
