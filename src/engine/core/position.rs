//! What a step is handed: a state with its scenario, to read or to change.

use super::{
    Arrival, CardId, Ending, Faces, Feature, Kind, Outcome, Piece, PieceId, Purpose, Scenario, SideId, State,
    StepId, Task, TrackId, WingId, Work,
};
use crate::engine::lists::{Decision, Event, Pending};
use crate::hex::Hex;

/// A state, to read.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub scenario: &'a Scenario,
    pub state: &'a State,
}

impl<'a> Position<'a> {
    /// The wing whose turn it is, or that has the initiative within it.
    #[expect(clippy::misnamed_getters, reason = "to a step, the wing that is acting is the wing")]
    pub fn wing(self) -> WingId {
        self.state.turn.acting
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
        format!("{} at {}", self.scenario.sort().name(self, id), self.piece(id).hex())
    }

    /// The piece in a hex, or else its terrain: "the woods at D6".
    pub fn name_of_hex(self, hex: Hex) -> String {
        match self.state.forces.foremost_at(hex) {
            Some(piece) => self.name(piece),
            None => format!("the {} at {hex}", self.scenario.terrain(hex).name),
        }
    }

    /// The pieces that the acting wing decides for. With none of its own left, a wing that has a turn to itself calls on its allies'.
    pub fn command(self) -> impl Iterator<Item = (PieceId, &'a Piece)> + Clone {
        let (wing, forces) = (self.wing(), &self.state.forces);
        let is_own = move |piece: &Piece| self.state.commanders[piece.wing] == wing;
        let has_own = self.scenario.rules.wings_share_turn || forces.iter().any(|(_, piece)| is_own(piece));
        forces.of(self.side()).filter(move |(_, piece)| is_own(piece) || !has_own)
    }

    /// The board's arrivals that have not yet come, each with its place in the list.
    pub fn awaited(self) -> impl Iterator<Item = (usize, &'a Arrival)> {
        self.scenario
            .board
            .arrivals
            .iter()
            .enumerate()
            .filter(move |(place, _)| !self.state.arrived.contains(place))
    }

    pub fn feature(self, work: Work) -> &'a Feature {
        &self.scenario.rules.features[work.kind]
    }

    /// The pieces that a step is to go through, taken before it changes any.
    pub fn pieces_that(self, wanted: impl Fn(PieceId, &Piece) -> bool) -> Vec<PieceId> {
        self.state.forces.iter().filter(|&(id, piece)| wanted(id, piece)).map(|(id, _)| id).collect()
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
        self.position().wing()
    }

    pub fn report(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Puts a decision ahead of all that is pending.
    pub fn ask(&mut self, decision: impl Into<Decision>) {
        self.state.agenda.push(Task::Decision(decision.into()));
    }

    /// Puts the rest of a step ahead of all that is pending.
    pub fn follow_with(&mut self, sequel: impl Into<Pending>) {
        self.state.agenda.push(Task::Pending(sequel.into()));
    }

    /// Puts steps ahead of all that is pending, to run in the order given.
    pub fn schedule(&mut self, steps: &[StepId]) {
        self.state.agenda.extend(steps.iter().rev().map(|&step| Task::Step(step)));
    }

    pub fn roll(&mut self, purpose: Purpose, count: u8) -> Faces {
        let dice = self.state.dice.roll(&self.scenario.rules, count);
        self.report(Event::Roll { wing: self.wing(), purpose, dice: dice.clone(), at: None });
        dice
    }

    /// Onto the pile of the wing that is acting.
    pub fn discard(&mut self, card: Option<CardId>) {
        self.state.cards.pile_of(self.scenario, self.state.turn.acting).discards.extend(card);
    }

    pub fn count(&mut self, track: TrackId, by: i32) {
        let value = (i32::from(self.state.tracks[track]) + by).clamp(0, u16::MAX.into()) as u16;
        self.state.tracks[track] = value;
        self.report(Event::Track { track, value });
    }

    pub fn defeat(&mut self, side: SideId, by: Ending) {
        self.end(Outcome::new(Some(self.scenario.rules.enemy_of(side)), by));
    }

    pub fn end(&mut self, outcome: Outcome) {
        if self.state.outcome.is_none() {
            self.state.outcome = Some(outcome);
            self.report(Event::End(outcome));
        }
    }
}
