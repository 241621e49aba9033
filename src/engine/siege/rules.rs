//! Where the shared rules differ in a siege. In all else its pieces are figures.

use smallvec::SmallVec;

use super::{front, post, volley};
use crate::engine::core::{
    Condition, Kind, KindId, Piece, PieceId, Play, Position, Purpose, Role, Scenario, Stance, State, Storey,
};
use crate::engine::figures::rules::FigureSort;
use crate::engine::shared::battle::Battle;
use crate::engine::shared::contact::Rings;
use crate::engine::shared::movement::Passage;
use crate::engine::shared::shot::{Fire, NoShot, Volley};
use crate::engine::shared::sight::{self, Vantage};
use crate::engine::shared::sort::SortRules;
use crate::engine::shared::test_step::Upshot;
use crate::engine::shared::walls::Touch;
use crate::hex::{Hex, HexMap};

pub struct SiegeSort;

impl SortRules for SiegeSort {
    fn has_room(&self, position: Position, _: &Piece, figures: u8, hex: Hex) -> bool {
        figures <= post::room(position, hex)
    }

    fn passage(&self, position: Position, piece: &Piece, hex: Hex) -> Passage {
        let forces = &position.state.forces;
        match FigureSort.passage(position, piece, hex) {
            _ if forces.holder_of(hex).is_some_and(|holder| forces[holder].side != piece.side) => {
                Passage::Barred
            }
            Passage::Open if position.scenario.storey(hex) == Storey::Roof => Passage::Halts,
            passage => passage,
        }
    }

    fn hinders_in_vacant_hexes(&self) -> bool {
        true
    }

    fn opens(&self, position: Position, kind: KindId, from: Hex, to: Hex) -> bool {
        post::opens(position, kind, from, to)
    }

    fn touch(&self, position: Position, from: Hex, to: Hex) -> Option<Touch> {
        post::touch(position, from, to)
    }

    /// A building does not hide its own roof.
    fn blocker(&self, position: Position, from: Hex, to: Hex) -> Option<Hex> {
        let scenario = position.scenario;
        let roofs = [from, to].into_iter().filter(|&hex| scenario.storey(hex) == Storey::Roof);
        let clear = roofs.filter_map(|roof| scenario.zone_at(roof, Role::Building)).collect();
        sight::blocker_from(
            position,
            from,
            to,
            Vantage { over_friends: post::overlooks(position, from), clear },
        )
    }

    fn bears(&self, position: Position, from: Hex, to: Hex) -> Result<(), NoShot> {
        post::bears(position, from, to)
    }

    fn volley(
        &self,
        position: Position,
        id: PieceId,
        at: Hex,
        terms: Volley,
    ) -> Option<(SmallVec<[PieceId; 2]>, u8)> {
        volley::muster(position, id, at, terms)
    }

    fn meets(&self, position: Position, id: PieceId, condition: Condition) -> bool {
        let is_beside = |&gap: &Hex| position.piece(id).hexes().any(|hex| hex.distance(gap) <= 1);
        condition == Condition::BesideRout && position.state.turn.siege().routed.iter().any(is_beside)
    }

    fn befall(&self, play: &mut Play, id: PieceId, upshot: Upshot, times: u8) {
        match upshot {
            Upshot::Charges => play.set_stance(id, Stance::Charging, None),
            Upshot::LiesDown => play.set_stance(id, Stance::Lying, None),
            Upshot::Routs => front::flee(play, id),
            Upshot::Shoots => front::shoot(play, id, times),
            _ => FigureSort.befall(play, id, upshot, times),
        }
    }

    fn add_threat(&self, scenario: &Scenario, state: &mut State, id: PieceId, threats: &mut HexMap<u8>) {
        if scenario.rules.units[state.forces[id].kind].siege().front_rank.is_some() {
            front::add_threat(Position { scenario, state }, id, threats);
        } else {
            FigureSort.add_threat(scenario, state, id, threats);
        }
    }

    fn rings(&self, position: Position) -> Rings {
        FigureSort.rings(position)
    }

    fn is_hidden(&self, position: Position, id: PieceId) -> bool {
        FigureSort.is_hidden(position, id)
    }

    fn is_fit(&self, kind: &Kind) -> bool {
        FigureSort.is_fit(kind)
    }

    fn begin_moves(&self, play: &mut Play) {
        FigureSort.begin_moves(play);
    }

    fn set_off(&self, play: &mut Play, id: PieceId) {
        FigureSort.set_off(play, id);
    }

    fn battle_step(&self, scenario: &Scenario, battle: Battle) -> String {
        FigureSort.battle_step(scenario, battle)
    }

    fn firers(&self, position: Position, id: PieceId) -> u8 {
        FigureSort.firers(position, id)
    }

    fn defers_losses(&self, kind: &Kind) -> bool {
        kind.figure().tallies_hits
    }

    fn take_fire(&self, play: &mut Play, fire: &Fire, hits: usize, battle: Battle) {
        FigureSort.take_fire(play, fire, hits, battle);
    }

    fn wound(&self, play: &mut Play, id: PieceId, hits: u8, by: Purpose) {
        FigureSort.wound(play, id, hits, by);
    }
}
