//! Where the shared rules differ by the sort of piece. Each sort answers in its own `rules.rs`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::battle::{Battle, Firing};
use super::contact::Rings;
use super::movement::Passage;
use super::moves::Moving;
use super::shot::{Drill, Fire, NoShot, Volley};
use super::sight::{self, Vantage};
use super::test_step::Upshot;
use super::walls::{self, Touch};
use super::{stacking, throw};
use crate::engine::core::{
    Cause, Condition, Kind, KindId, Piece, PieceId, Play, Position, Purpose, Scenario, SortUpkeep,
    SortWording, State, Test,
};
use crate::hex::{Hex, HexMap};

/// What a sort of piece has to say in moving, seeing, firing and taking tests.
pub trait SortRules: SortUpkeep + SortWording {
    /// Whether so many of a piece's figures could stand in a hex with whatever friends are there.
    fn has_room(&self, position: Position, piece: &Piece, _figures: u8, hex: Hex) -> bool {
        stacking::is_leader_with_unit(&position.state.forces, piece, hex)
    }

    /// What those in a hex do to a move into it.
    fn passage(&self, position: Position, piece: &Piece, hex: Hex) -> Passage {
        match position.state.forces.is_vacant(hex) {
            true => Passage::Open,
            false if stacking::has_room(position, piece, hex) => Passage::Halts,
            false => Passage::Barred,
        }
    }

    /// Whether `passage` can be anything but open where nobody stands.
    fn hinders_in_vacant_hexes(&self) -> bool {
        false
    }

    /// Whether a kind of piece can walk from a hex to its neighbour.
    fn opens(&self, position: Position, kind: KindId, from: Hex, to: Hex) -> bool {
        walls::lets_through(position, kind, from, to)
    }

    /// `None` if two neighbours cannot come to blows.
    fn touch(&self, position: Position, from: Hex, to: Hex) -> Option<Touch> {
        Touch::across(walls::barrier(position, from, to))
    }

    fn rings(&self, _position: Position) -> Rings {
        Rings::new()
    }

    /// It is on the board for all to see, but cannot be caught.
    fn is_hidden(&self, _position: Position, _id: PieceId) -> bool {
        false
    }

    /// Whether a kind can fight, and stands up in the line of sight.
    fn is_fit(&self, _kind: &Kind) -> bool {
        true
    }

    fn begin_moves(&self, play: &mut Play) {
        play.ask(Moving);
    }

    /// A piece is about to leave its hex.
    fn set_off(&self, _play: &mut Play, _id: PieceId) {}

    /// A hex that blocks the sight between two others, if it is blocked.
    fn blocker(&self, position: Position, from: Hex, to: Hex) -> Option<Hex> {
        sight::blocker_from(position, from, to, Vantage::default())
    }

    fn begin_battle(&self, play: &mut Play, battle: Battle) {
        play.ask(Firing::new(battle));
    }

    /// What the `battle` step does.
    fn battle_step(&self, scenario: &Scenario, battle: Battle) -> String;

    /// Whether a piece has anything to attack with.
    fn is_armed(&self, position: Position, id: PieceId) -> bool {
        position.kind(id).weapon.is_some() && position.piece(id).party.ammunition != Some(0)
    }

    /// The farthest that a kind can strike, in hexes.
    fn range(&self, scenario: &Scenario, kind: &Kind) -> u16 {
        kind.weapon.map_or(1, |weapon| scenario.rules.weapons[weapon].range.map_or(u16::MAX, u16::from))
    }

    /// The dice of a piece's best attack from where it stands.
    fn best_dice(&self, position: Position, id: PieceId) -> Option<u8> {
        Fire::all(position, id, Drill::default()).map(|(_, fire)| fire.dice()).max()
    }

    /// Whether fire from one hex can be brought to bear on another.
    fn bears(&self, _position: Position, _from: Hex, _to: Hex) -> Result<(), NoShot> {
        Ok(())
    }

    /// Leaves only those of the enemy in a hex whom fire can fall on.
    fn keep_exposed(&self, _position: Position, _enemies: &mut SmallVec<[PieceId; 4]>) {}

    /// How many of a piece's weapons fire.
    fn firers(&self, _position: Position, _id: PieceId) -> u8 {
        1
    }

    /// The parties that would join a leader's in a volley, and the dice of all their men.
    fn volley(
        &self,
        _position: Position,
        _id: PieceId,
        _at: Hex,
        _terms: Volley,
    ) -> Option<(SmallVec<[PieceId; 2]>, u8)> {
        None
    }

    /// Whether hits on a kind of piece are only counted, until the phase is over.
    fn defers_losses(&self, _: &Kind) -> bool {
        false
    }

    fn take_fire(&self, play: &mut Play, fire: &Fire, hits: usize, _battle: Battle) {
        self.wound(play, fire.targets[0], hits.min(u8::MAX.into()) as u8, Purpose::Fire);
    }

    /// Takes strength off a piece.
    fn wound(&self, play: &mut Play, id: PieceId, hits: u8, _by: Purpose) {
        play.hit(id, hits, Cause::Dice);
    }

    /// Whether a condition holds that only this sort can tell.
    fn meets(&self, _position: Position, _id: PieceId, _condition: Condition) -> bool {
        false
    }

    /// Rolls one piece's test, and leaves the result in the turn's `rolled`.
    fn roll_test(&self, play: &mut Play, id: PieceId, purpose: Purpose, test: Arc<Test>) {
        throw::roll_aided(play, id, purpose, &test, 0);
    }

    /// Carries out an upshot of a test that only this sort has.
    fn befall(&self, play: &mut Play, id: PieceId, upshot: Upshot, times: u8);

    /// What an upshot does, where this sort has its own words for it.
    fn upshot(&self, _upshot: Upshot) -> Option<&'static str> {
        None
    }

    /// Adds what a piece could do next, hex by hex. The state is a copy.
    fn add_threat(&self, scenario: &Scenario, state: &mut State, id: PieceId, threats: &mut HexMap<u8>);
}
