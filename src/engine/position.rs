//! What a step is handed: a state with its scenario, to read or to change.

use super::event::{Cause, Journey, Purpose};
use super::scenario::Kind;
use super::state::{Badge, Ending, Outcome, Piece, PieceId, State, Task};
use super::steps::Decision;
use super::{Event, Faces, Scenario, SideId, StepId, WingId};
use crate::hex::{Hex, Path};

/// A state, to read.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub scenario: &'a Scenario,
    pub state: &'a State,
}

impl<'a> Position<'a> {
    /// The wing whose turn it is.
    pub fn wing(self) -> WingId {
        self.state.turn.wing
    }

    /// The side whose turn it is.
    pub fn side(self) -> SideId {
        self.scenario.side_of(self.wing())
    }

    pub fn piece(self, id: PieceId) -> &'a Piece {
        &self.state.forces[id]
    }

    pub fn kind(self, id: PieceId) -> &'a Kind {
        &self.scenario.rules.units[self.piece(id).kind]
    }

    /// "the infantry at D6".
    pub fn name(self, id: PieceId) -> String {
        format!("the {} at {}", self.kind(id).name, self.piece(id).hex())
    }

    /// The piece in a hex, or else its terrain: "the woods at D6".
    pub fn name_of_hex(self, hex: Hex) -> String {
        match self.state.forces.foremost_at(hex) {
            Some(piece) => self.name(piece),
            None => format!("the {} at {hex}", self.scenario.terrain(hex).name),
        }
    }

    /// The pieces that this turn's card can call on: the wing's own, or with none left its allies'.
    pub fn command(self) -> impl Iterator<Item = (PieceId, &'a Piece)> + Clone {
        let (wing, forces) = (self.wing(), &self.state.forces);
        let has_own = forces.iter().any(|(_, piece)| piece.wing == wing);
        forces.of(self.side()).filter(move |(_, piece)| piece.wing == wing || !has_own)
    }

    /// The pieces of the side whose turn it is not.
    pub fn enemies(self) -> impl Iterator<Item = (PieceId, &'a Piece)> + Clone {
        self.state.forces.of(self.scenario.rules.enemy_of(self.side()))
    }
}

/// A state, to change, with the events that the changes give.
pub struct Play<'a> {
    pub scenario: &'a Scenario,
    pub state: &'a mut State,
    pub events: &'a mut Vec<Event>,
}

impl Play<'_> {
    pub fn position(&self) -> Position<'_> {
        Position { scenario: self.scenario, state: self.state }
    }

    pub fn wing(&self) -> WingId {
        self.state.turn.wing
    }

    pub fn report(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Puts a decision ahead of all that is pending.
    pub fn ask(&mut self, decision: impl Into<Decision>) {
        self.state.agenda.push(Task::Decision(decision.into()));
    }

    /// Puts steps ahead of all that is pending, to run in the order given.
    pub fn schedule(&mut self, steps: &[StepId]) {
        self.state.agenda.extend(steps.iter().rev().map(|&step| Task::Step(step)));
    }

    pub fn roll(&mut self, purpose: Purpose, count: u8) -> Faces {
        let dice = self.state.dice.roll(&self.scenario.rules, count);
        self.report(Event::Roll { wing: self.wing(), purpose, dice: dice.clone() });
        dice
    }

    /// Takes a piece along a path, and its leader too if he goes with it.
    pub fn travel(&mut self, id: PieceId, leader: Option<PieceId>, path: Path) -> Journey {
        let forces = &mut self.state.forces;
        let from = forces[id].hex();
        let to = path.last().copied().unwrap_or(from);
        for traveller in std::iter::once(id).chain(leader) {
            forces.relocate(traveller, to);
        }
        Journey { piece: forces[id].badge(), with: leader.map(|id| forces[id].badge()), from, to, path }
    }

    pub fn arrive(&mut self, piece: Badge, hex: Hex, strength: u8) {
        self.state.forces.add(Piece::new(self.scenario, piece, hex, strength));
        self.report(Event::Arrive { piece, hex, strength });
    }

    /// Takes hits off a piece. A piece destroyed is a flag lost, which may end the game on the spot.
    pub fn hit(&mut self, id: PieceId, hits: u8, cause: Cause) {
        let piece = &mut self.state.forces[id];
        let hits = hits.min(piece.strength);
        if hits == 0 {
            return;
        }
        piece.strength -= hits;
        let (badge, hex, side, left) = (piece.badge(), piece.hex(), piece.side, piece.strength);
        self.report(Event::Hit { piece: badge, hex, hits, left, cause });
        if left == 0 {
            self.state.forces.remove(id);
            self.state.fallen.push(badge);
            self.set_flags_lost(side, self.state.flags_lost[side].saturating_add(1));
        }
    }

    pub fn set_flags_lost(&mut self, side: SideId, lost: u16) {
        self.state.flags_lost[side] = lost;
        self.report(Event::Flag { side, lost });
        if self.scenario.board.armies[side].defeated_at.is_some_and(|limit| lost >= limit) {
            self.defeat(side, Ending::Flags);
        }
    }

    pub fn defeat(&mut self, side: SideId, by: Ending) {
        self.end(Outcome { winner: Some(self.scenario.rules.enemy_of(side)), by });
    }

    pub fn end(&mut self, outcome: Outcome) {
        if self.state.outcome.is_none() {
            self.state.outcome = Some(outcome);
            self.report(Event::End(outcome));
        }
    }
}
