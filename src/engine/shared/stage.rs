//! Going on to the next stage of a game, and re-forming for it.

use super::leaving::Departure;
use super::movement;
use super::stacking::has_room;
use crate::engine::core::Position;
use crate::engine::core::{Id, PieceId, Play, Reform, Sequel, TextContext, words};
use crate::engine::lists::Event;
use crate::hex::Hex;
use smallvec::smallvec;

/// The last thing in each turn.
#[derive(Clone, Debug, PartialEq)]
pub struct EndOfTurn;

impl Sequel for EndOfTurn {
    fn run(self, play: &mut Play) {
        play.check_limit();
        let Some((stage, next)) = play.scenario.rules.stages.iter().nth(play.state.turn.stage.index() + 1)
        else {
            return;
        };
        if next.begins.iter().any(|clause| clause.holds(play.position())) {
            play.state.turn.next_stage = Some(stage);
            play.report(Event::Stage { stage });
            next.reforms.iter().for_each(|reform| reform.carry_out(play));
        }
    }
}

impl Reform {
    pub fn carry_out(&self, play: &mut Play) {
        let pieces = play.state.forces.iter().filter(|(_, piece)| self.units.contains(piece.kind));
        let mut pieces: Vec<PieceId> = pieces.map(|(id, _)| id).collect();
        if let Some(zone) = self.gather_away_from {
            pieces.sort_by_key(|&id| {
                std::cmp::Reverse(play.scenario.board.distance_to(zone, play.state.forces[id].hex()))
            });
        }
        for (place, &id) in pieces.iter().enumerate() {
            if place > 0
                && self.gather_away_from.is_some()
                && self.into.is_some()
                && play.absorb(pieces[0], id)
            {
                continue;
            }
            let Some(kind) = self.into else {
                play.leave(id, Departure::Dismissed);
                continue;
            };
            let piece = &mut play.state.forces[id];
            let (was, hex) = (piece.badge(), piece.hex());
            (piece.kind, piece.party.key) = (kind, self.key.or(piece.party.key));
            piece.strength = piece.strength.min(play.scenario.rules.units[kind].strength);
            play.report(Event::Reform { piece: was, hex, into: self.into });
        }
        if let Some((id, to)) =
            pieces.first().and_then(|&id| Some((id, self.place_behind(play.position(), id)?)))
        {
            movement::travel(play, id, None, smallvec![to], Event::Move);
        }
        for id in pieces {
            let piece = &mut play.state.forces[id];
            piece.party.mustered = piece.strength;
        }
    }

    /// `None` if the piece stays where it is.
    fn place_behind(&self, position: Position, id: PieceId) -> Option<Hex> {
        let (scenario, piece) = (position.scenario, position.piece(id));
        let (trail, zone) = self.trails.zip(self.gather_away_from).filter(|_| piece.strength > 0)?;
        let quarry = position
            .state
            .forces
            .iter()
            .filter(|(_, other)| other.kind == trail.unit)
            .max_by_key(|(_, other)| other.strength)?
            .1
            .hex();
        let free = scenario
            .board
            .grid
            .hexes()
            .filter(|&hex| scenario.admits(piece.kind, hex) && has_room(position, piece, hex));
        free.min_by_key(|&hex| {
            (
                hex.distance(quarry).abs_diff(trail.hexes.into()),
                std::cmp::Reverse(scenario.board.distance_to(zone, hex)),
                hex.squared_distance(quarry),
            )
        })
    }

    pub fn describe(&self, context: TextContext) -> String {
        let rules = &context.scenario.rules;
        let who =
            words::capital(&words::list(self.units.iter().map(|kind| rules.units[kind].plural()), "and"));
        let gather = self.gather_away_from.map(|zone| match self.trails {
            Some(trail) => {
                format!(", gathered {} behind {}", words::hexes(trail.hexes), rules.units[trail.unit].the())
            }
            None => format!(", gathered at the one farthest from {}", rules.zones[zone].name),
        });
        match self.into {
            Some(kind) => format!("{who}: now {}{}.", rules.units[kind].plural(), gather.unwrap_or_default()),
            None => format!("{who}: out of the game."),
        }
    }
}
