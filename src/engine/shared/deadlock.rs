//! Telling, before it is played, that a game cannot end.

use std::fmt;

use super::sight;
use crate::engine::core::{KindId, Position, Scenario, SideId, Stage, State};
use crate::engine::lists::Step;
use crate::hex::{Hex, HexMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deadlock {
    NoOrders,
    NeverMeet,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoOrders => "no card orders a unit",
            Self::NeverMeet => "the two sides can never meet",
        })
    }
}

impl Deadlock {
    /// `None` if the game may end.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let position = Position { scenario, state: &State::new(scenario, 0) };
        let is_decided_elsewhere = |step: &Step| match step {
            Step::Victory(victory) => victory.has_clauses(),
            _ => matches!(step, Step::Enter(_) | Step::Test(_)),
        };
        let steps =
            || scenario.rules.stages.entries().flat_map(Stage::steps).map(|step| &scenario.steps[step]);
        if steps().any(is_decided_elsewhere) || scenario.board.limit.is_some() {
            None
        } else if !scenario.gives_orders() {
            Some(Self::NoOrders)
        } else {
            (!scenario.rules.sides.indices().any(|side| can_win(position, side))).then_some(Self::NeverMeet)
        }
    }
}

impl Scenario {
    /// Whether any step of a turn, or any card in the deck, lets a piece move or attack.
    pub fn gives_orders(&self) -> bool {
        let cards = self.deck.cards.iter().filter(|&(id, _)| self.deck.has(id)).map(|(_, card)| card);
        let effects = cards
            .flat_map(|card| card.readings.iter())
            .flat_map(|(_, reading)| reading.alternatives.iter().flatten().chain(&reading.fallback).copied());
        let mut steps = self.rules.stages.entries().flat_map(Stage::steps).chain(effects);
        steps.any(|step| {
            matches!(
                self.steps[step],
                Step::Order(_)
                    | Step::Barrage(_)
                    | Step::ByCards(_)
                    | Step::Dash(_)
                    | Step::Approach(_)
                    | Step::Assault(_)
            )
        })
    }
}

/// Everywhere that the pieces of a kind could get to, were nobody in their way.
fn ground_of(position: Position, kind: KindId) -> Vec<Hex> {
    let (scenario, grid) = (position.scenario, position.scenario.board.grid);
    let (terms, mut reached) = (&scenario.rules.units[kind], HexMap::filled(grid, false));
    let mut frontier: Vec<Hex> =
        scenario.board.all_pieces().filter(|piece| piece.kind == kind).map(|piece| piece.hex).collect();
    while let Some(hex) = frontier.pop() {
        if !std::mem::replace(&mut reached[hex], true) && terms.moves.max(terms.march).max(terms.pace) > 0 {
            frontier.extend(
                hex.neighbours()
                    .into_iter()
                    .filter(|&next| scenario.admits(kind, next) && position.opens(kind, hex, next)),
            );
        }
    }
    grid.hexes().filter(|&hex| reached[hex]).collect()
}

/// Whether a side could ever strike at the enemy, or reach ground that ends the game.
fn can_win(position: Position, side: SideId) -> bool {
    let (scenario, rules) = (position.scenario, &position.scenario.rules);
    let kinds = |side| rules.units.iter().filter(move |(_, kind)| kind.side == side).map(|(id, _)| id);
    let mut targets: Vec<Hex> =
        kinds(rules.enemy_of(side)).flat_map(|kind| ground_of(position, kind)).collect();
    targets.sort_unstable();
    targets.dedup();
    let has_limit = scenario.board.armies[rules.enemy_of(side)].defeated_at.is_some();
    kinds(side).any(|kind| {
        let range = scenario.sort().range(scenario, &rules.units[kind]);
        let strikes = |from: Hex, at: Hex| match from.distance(at) {
            gap if gap > range => false,
            1 => position.touch(from, at).is_some(),
            _ => !sight::is_walled_off(scenario, from, at),
        };
        let is_goal = |hex| {
            scenario.is_haven(kind, hex)
                || scenario.is_enemy_headquarters(side, hex)
                || scenario.board.exit_at(hex, side).is_some()
                || scenario.board.objectives.entries().any(|goal| {
                    goal.is_open_to(side) && goal.hexes.contains(&hex) && (goal.wins || has_limit)
                })
        };
        ground_of(position, kind)
            .into_iter()
            .any(|from| is_goal(from) || targets.iter().any(|&at| strikes(from, at)))
    })
}
