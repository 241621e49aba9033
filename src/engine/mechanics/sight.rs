//! Who can see whom.

use super::walls;
use crate::engine::Position;
use crate::engine::scenario::{Role, Storey};
use crate::hex::Hex;

/// A hex that blocks the sight between two others, if it is blocked.
pub fn blocker(position: Position, from: Hex, to: Hex) -> Option<Hex> {
    let Position { scenario, state } = position;
    let both_high = scenario.terrain(from).high && scenario.terrain(to).high;
    let rules = &scenario.rules;
    let side = state.forces.at(from).next().map(|looker| state.forces[looker].side);
    let sees_past_friends = rules.sees_past_friends || walls::overlooks(position, from);
    let hides = |other| {
        if Some(state.forces[other].side) == side { !sees_past_friends } else { !rules.sees_past_enemies }
    };
    // A building does not hide its own roof.
    let underfoot = [from, to].map(|hex| {
        (scenario.storey(hex) == Storey::Roof).then(|| scenario.zone_at(hex, Role::Building)).flatten()
    });
    scenario.board.lines.between(from, to).blocker(|hex| {
        scenario.board.grid.contains(hex)
            && !underfoot.iter().flatten().any(|&building| scenario.board.zones_at[hex].contains(building))
            && {
                let terrain = scenario.terrain(hex);
                position.fit_at(hex).any(hides) || (terrain.blocks_sight && !(terrain.high && both_high))
            }
    })
}
