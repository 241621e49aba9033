//! Where the shared rules differ for brigades.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use super::aid::Aiding;
use super::bands::Bands;
use super::brigade;
use crate::engine::core::{Cause, Condition, PieceId, Play, Position, Purpose, Scenario, State, Test};
use crate::engine::shared::battle::Battle;
use crate::engine::shared::leaving::Departure;
use crate::engine::shared::sort::SortRules;
use crate::engine::shared::test_step::Upshot;
use crate::engine::shared::threat;
use crate::hex::HexMap;

pub struct BrigadeSort;

impl SortRules for BrigadeSort {
    fn battle_step(&self, scenario: &Scenario, battle: Battle) -> String {
        battle.describe_fire(scenario, "A hit is a marker on the freshest unit there.")
    }

    /// The freshest unit of a brigade is in front, and takes what is aimed at its hex.
    fn keep_exposed(&self, position: Position, enemies: &mut SmallVec<[PieceId; 4]>) {
        let units = enemies.iter().copied().filter(|&id| !position.piece(id).is_leader);
        *enemies = units.min_by_key(|&id| Reverse(position.piece(id).strength)).into_iter().collect();
    }

    fn wound(&self, play: &mut Play, id: PieceId, hits: u8, _: Purpose) {
        brigade::mark(play, id, hits, Cause::Dice);
    }

    fn meets(&self, position: Position, id: PieceId, condition: Condition) -> bool {
        let band = || Bands::of(position, position.piece(id).side).at(position.piece(id).hex());
        condition == Condition::Resting && position.scenario.rules.bands[band()].restful
    }

    fn roll_test(&self, play: &mut Play, unit: PieceId, purpose: Purpose, test: Arc<Test>) {
        Aiding { unit, purpose, test }.begin(play);
    }

    fn befall(&self, play: &mut Play, id: PieceId, upshot: Upshot, _: u8) {
        match upshot {
            Upshot::FallsBack => brigade::fall_back(play, id),
            Upshot::Disbands => {
                play.leave(id, Departure::Routed);
                brigade::rejoin(play, id);
            }
            Upshot::LosesLeader if let Some(leader) = play.state.forces.leader_of(id) => {
                play.hit(leader, u8::MAX, Cause::Dice)
            }
            _ => {}
        }
    }

    fn upshot(&self, upshot: Upshot) -> Option<&'static str> {
        match upshot {
            Upshot::FallsBack => Some("falls back one zone"),
            Upshot::LosesFigure => Some("takes a marker"),
            Upshot::Recovers => Some("sheds a marker"),
            _ => None,
        }
    }

    /// How many units could fire on each hex.
    fn add_threat(&self, scenario: &Scenario, state: &mut State, id: PieceId, threats: &mut HexMap<u8>) {
        let position = Position { scenario, state };
        for hex in scenario
            .board
            .grid
            .hexes()
            .filter(|&hex| position.piece(id).is_loaded() && threat::covers(position, id, hex))
        {
            threats[hex] = threats[hex].saturating_add(1);
        }
    }
}
