//! Who can see whom.

use super::walls;
use crate::engine::scenario::{Role, Storey};
use crate::engine::{Position, Scenario};
use crate::hex::Hex;

/// A hex that blocks the sight between two others, if it is blocked.
pub fn blocker(position: Position, from: Hex, to: Hex) -> Option<Hex> {
    let Position { scenario, state } = position;

    let rules = &scenario.rules;
    if rules.has_battle_dice() && !rules.sees_past_friends && !rules.sees_past_enemies {
        let blocks = |hex| {
            scenario.board.grid.contains(hex)
                && (!state.forces.is_vacant(hex) || is_screen(scenario, hex, [from, to]))
        };
        return scenario.board.lines.between(from, to).blocker(blocks);
    }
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
            && (position.fit_at(hex).any(hides) || is_screen(scenario, hex, [from, to]))
    })
}

/// As [`blocker`], were the board empty.
pub fn ground_blocker(scenario: &Scenario, from: Hex, to: Hex) -> Option<Hex> {
    scenario
        .board
        .lines
        .between(from, to)
        .blocker(|hex| scenario.board.grid.contains(hex) && is_screen(scenario, hex, [from, to]))
}

fn is_screen(scenario: &Scenario, hex: Hex, ends: [Hex; 2]) -> bool {
    let terrain = scenario.terrain(hex);
    terrain.blocks_sight && !(terrain.high && ends.iter().all(|&end| scenario.terrain(end).high))
}
