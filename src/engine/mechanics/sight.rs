//! Who can see whom.

use crate::engine::Position;
use crate::hex::Hex;

/// A hex that blocks the sight between two others, if it is blocked.
pub fn blocker(position: Position, from: Hex, to: Hex) -> Option<Hex> {
    let Position { scenario, state } = position;
    let both_high = scenario.terrain(from).high && scenario.terrain(to).high;
    let looker = state.forces.at(from).next().filter(|_| scenario.rules.sees_past_friends);
    let sees_past = looker.map(|looker| state.forces[looker].side);
    scenario.board.lines.between(from, to).blocker(|hex| {
        scenario.board.grid.contains(hex) && {
            let terrain = scenario.terrain(hex);
            state.forces.at(hex).any(|other| Some(state.forces[other].side) != sees_past)
                || (terrain.blocks_sight && !(terrain.high && both_high))
        }
    })
}
