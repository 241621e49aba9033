//! What a step is handed: a state with its scenario, to read or to change.

use super::event::{Cause, Purpose};
use super::scenario::{Feature, Kind, Turned};
use super::state::{Ending, Nerve, Outcome, Piece, PieceId, Stance, State, Task, Work};
use super::steps::{Decision, Pending};
use super::{CardId, Event, Faces, Scenario, SideId, StepId, TrackId, WingId};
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
        let (kind, piece) = (self.kind(id), self.piece(id));
        let who = if kind.splits && piece.strength > 1 {
            format!("the party of {}", piece.strength)
        } else if let Some(brigade) = piece.brigade {
            self.scenario.board.brigades[brigade].clone()
        } else {
            kind.the()
        };
        format!("{who} at {}", piece.hex())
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

    /// The parties in a hex that can fight.
    pub fn fit_at(self, hex: Hex) -> impl Iterator<Item = PieceId> {
        self.state.forces.at(hex).filter(move |&id| !self.kind(id).helpless)
    }

    /// How many of a side's figures in a hex can fight.
    pub fn men_at(self, hex: Hex, side: SideId) -> u8 {
        let own = self.fit_at(hex).map(|id| self.piece(id)).filter(|piece| piece.side == side);
        own.fold(0, |men, piece| men.saturating_add(piece.strength))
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
        self.report(Event::Roll { wing: self.wing(), purpose, dice: dice.clone() });
        dice
    }

    pub fn arrive(&mut self, piece: Piece) {
        if self.state.forces.is_full() {
            return;
        }
        let (badge, side, hex, strength, key) =
            (piece.badge(), piece.side, piece.hex(), piece.strength, piece.party.key);
        self.state.forces.add(piece);
        key.into_iter().chain([badge.kind]).for_each(|kind| self.state.appeared.insert(kind));
        self.report(Event::Arrive { piece: badge, hex, strength, key });
        self.enter_zones(side, hex);
    }

    pub fn enter_zones(&mut self, side: SideId, hex: Hex) {
        for zone in self.scenario.board.zones_at[hex].without(self.state.entered[side]).iter() {
            self.state.entered[side].insert(zone);
            self.report(Event::Enter { side, zone });
        }
    }

    /// One party joins another, if that has room for it. Returns whether it had.
    pub fn absorb(&mut self, into: PieceId, id: PieceId) -> bool {
        let [whole, part] = [into, id].map(|id| &self.state.forces[id]);
        let strength = whole.strength + part.strength;
        let has_room = strength <= self.position().kind(into).strength;
        if has_room {
            let event = Event::Join {
                piece: part.badge(),
                from: part.hex(),
                into: whole.badge(),
                to: whole.hex(),
                strength,
            };
            self.state.forces.merge(into, id);
            self.report(event);
        }
        has_room
    }

    pub fn set_nerve(&mut self, id: PieceId, nerve: Nerve) {
        let piece = &mut self.state.forces[id];
        piece.party.nerve = nerve;
        let event = Event::Nerve { piece: piece.badge(), hex: piece.hex(), nerve };
        self.report(event);
    }

    pub fn set_stance(&mut self, id: PieceId, stance: Stance, flank: Option<Hex>) {
        let piece = &mut self.state.forces[id];
        if (piece.party.stance.replace(stance), std::mem::replace(&mut piece.party.flank, flank))
            != (Some(stance), flank)
        {
            let event = Event::Stance { piece: piece.badge(), hex: piece.hex(), stance, flank };
            self.report(event);
        }
    }

    pub fn count(&mut self, track: TrackId, by: i32) {
        let value = (i32::from(self.state.tracks[track]) + by).clamp(0, u16::MAX.into()) as u16;
        self.state.tracks[track] = value;
        self.report(Event::Track { track, value });
    }

    pub fn take_top_card(&mut self) -> Option<CardId> {
        let (card, reshuffled) = self.state.cards.take_top(&mut self.state.dice)?;
        if reshuffled {
            self.report(Event::Reshuffle { cards: self.state.cards.pile.len() as u16 + 1 });
        }
        Some(card)
    }

    /// Turns the top card face up onto the discards, and gives its meaning.
    pub fn turn_card(&mut self, purpose: Purpose) -> Option<Turned> {
        let card = self.take_top_card()?;
        self.state.cards.discards.push(card);
        self.report(Event::Card { card, purpose });
        self.scenario.deck.cards[card].turned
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
        self.end(Outcome::new(Some(self.scenario.rules.enemy_of(side)), by));
    }

    pub fn end(&mut self, outcome: Outcome) {
        if self.state.outcome.is_none() {
            self.state.outcome = Some(outcome);
            self.report(Event::End(outcome));
        }
    }
}
