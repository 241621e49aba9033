//! Where the shared rules differ for parties of figures.

use super::casualties::{self, Casualties};
use super::dividing::MovingParties;
use super::{crowding, fire, march, ring};
use crate::engine::core::{Figures, Kind, Piece, PieceId, Play, Position, Purpose, Scenario, State};
use crate::engine::lists::Event;
use crate::engine::shared::battle::Battle;
use crate::engine::shared::contact::Rings;
use crate::engine::shared::leaving::Departure;
use crate::engine::shared::movement::{self, Passage};
use crate::engine::shared::shot::Fire;
use crate::engine::shared::sort::SortRules;
use crate::engine::shared::stacking;
use crate::engine::shared::test_step::Upshot;
use crate::hex::{Hex, HexMap};

pub struct FigureSort;

impl SortRules for FigureSort {
    fn has_room(&self, position: Position, _: &Piece, figures: u8, hex: Hex) -> bool {
        figures <= crowding::room(position, hex, None)
    }

    /// Figures pass through their friends, however crowded.
    fn passage(&self, position: Position, piece: &Piece, hex: Hex) -> Passage {
        if stacking::is_clear_of_enemies(&position.state.forces, piece.side, hex) {
            Passage::Open
        } else {
            Passage::Barred
        }
    }

    fn rings(&self, position: Position) -> Rings {
        ring::rings(position)
    }

    fn is_hidden(&self, position: Position, id: PieceId) -> bool {
        position.kind(id).figure().hides && position.scenario.terrain(position.piece(id).hex()).conceals
    }

    fn is_fit(&self, kind: &Kind) -> bool {
        !kind.figure().helpless
    }

    fn begin_moves(&self, play: &mut Play) {
        play.ask(MovingParties);
    }

    /// Wounded with nobody to carry them stay behind.
    fn set_off(&self, play: &mut Play, id: PieceId) {
        let carried = play
            .position()
            .kind(id)
            .figure()
            .carriers
            .and_then(|carriers| play.state.forces[id].strength.checked_div(carriers));
        casualties::abandon_wounded(play, id, carried.unwrap_or(u8::MAX));
    }

    fn battle_step(&self, scenario: &Scenario, battle: Battle) -> String {
        let hit = match scenario.rules.units.entries().any(|kind| kind.figure().tallies_hits) {
            _ if battle.hits_by_card => "Turn a card for each hit.",
            true => "Each hit on a unit is a casualty, and kills a man who is alone.",
            false => "Each hit removes a figure, a key figure last.",
        };
        battle.describe_fire(scenario, hit)
    }

    fn firers(&self, position: Position, id: PieceId) -> u8 {
        fire::firers(position, id)
    }

    fn take_fire(&self, play: &mut Play, fire: &Fire, hits: usize, battle: Battle) {
        fire::suffer(play, fire, hits, battle.hits_by_card);
    }

    /// The key figure falls last.
    fn wound(&self, play: &mut Play, id: PieceId, hits: u8, by: Purpose) {
        let all = play.state.forces[id].figures();
        Casualties::killing(Figures { plain: hits.min(all.plain), key: all.key && hits > all.plain })
            .take(play, id, by);
    }

    fn befall(&self, play: &mut Play, id: PieceId, upshot: Upshot, _: u8) {
        match upshot {
            Upshot::LosesLeader => {
                Casualties::killing(Figures { plain: 0, ..play.state.forces[id].figures() }).take(
                    play,
                    id,
                    Purpose::Toll,
                )
            }
            Upshot::FallsBack => {
                let piece = &play.state.forces[id];
                let enemies = play
                    .state
                    .forces
                    .of(play.scenario.rules.enemy_of(piece.side))
                    .map(|(_, enemy)| enemy.hex());
                if let Some(nearest) = enemies.min_by_key(|hex| hex.distance(piece.hex())) {
                    movement::travel(
                        play,
                        id,
                        None,
                        movement::flight(play.position(), id, nearest, 1),
                        Event::Retreat,
                    );
                }
            }
            Upshot::Disbands => {
                casualties::abandon_wounded(play, id, 0);
                play.leave(id, Departure::Routed);
            }
            _ => {}
        }
    }

    /// How many could come next to each hex, on an average move.
    fn add_threat(&self, scenario: &Scenario, state: &mut State, id: PieceId, threats: &mut HexMap<u8>) {
        state.forces[id].charging = true;
        let position = Position { scenario, state };
        let (piece, stride) = (position.piece(id), march::stride(position, id));
        let reach = movement::reach(position, id, stride);
        let stands = reach.iter().map(|(hex, _)| hex).chain((stride > 0).then_some(piece.hex()));
        let mut is_counted = HexMap::filled(scenario.board.grid, false);
        for hex in stands.flat_map(Hex::neighbours).filter(|&hex| scenario.board.grid.contains(hex)) {
            if !std::mem::replace(&mut is_counted[hex], true) {
                threats[hex] = threats[hex].saturating_add(piece.strength);
            }
        }
    }
}
