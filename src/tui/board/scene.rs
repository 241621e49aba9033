//! What the board shows. It can lag behind the game while events are played out.

use std::sync::Arc;

use crate::engine::Standing;
use crate::engine::scenario::Placement;
use crate::engine::{
    Badge, By, Event, Game, Id, IdSet, Journal, Journey, Party, Scenario, SideId, Siege, StageId, TrackId,
    View, WingId, Work, Works, ZoneId,
};
use crate::hex::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub badge: Badge,
    pub hex: Hex,
    pub strength: u8,
    pub party: Party,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub counters: Vec<Counter>,
    pub works: Works,
    pub siege: Siege,
    pub standing: Standing,
    pub stage: StageId,
    pub round: u32,
    pub turn: WingId,

    pub tracks: By<TrackId, u16>,
    /// The zones that the first side has set foot in, which are those that its progress opens.
    pub entered: IdSet<ZoneId>,
}

impl Scene {
    pub fn of(view: View) -> Self {
        let (rules, pieces) = (&view.scenario().rules, view.forces().iter().map(|(_, piece)| piece));
        Self {
            counters: pieces
                .map(|piece| Counter {
                    badge: piece.badge(),
                    hex: piece.hex(),
                    strength: piece.strength,
                    party: piece.party,
                })
                .collect(),
            works: view.works().clone(),
            siege: view.siege().clone(),
            standing: view.standing(),
            stage: view.stage(),
            round: view.round(),
            turn: view.turn(),

            tracks: By::each(&rules.tracks, |track| view.track(track)),
            entered: view.entered(SideId::default()),
        }
    }

    /// Before any dice have been thrown.
    pub fn set_up(scenario: &Scenario) -> Self {
        let counter = |placed: &Placement| Counter {
            badge: Badge { brigade: placed.brigade, ..Badge::new(placed.kind, placed.wing) },
            hex: placed.hex,
            strength: placed.strength,
            party: Party { key: placed.key, formation: placed.formation, ..Party::default() },
        };
        Self {
            counters: scenario.board.pieces.iter().map(counter).collect(),
            round: 1,
            turn: WingId::default(),
            tracks: By::each(&scenario.rules.tracks, |track| scenario.rules.tracks[track].start),
            works: scenario.board.works.clone(),
            siege: Siege::default(),
            standing: Standing::at_start(scenario),
            stage: StageId::default(),
            entered: IdSet::default(),
        }
    }

    /// The board at the first decision of a game.
    pub fn opening(scenario: &Arc<Scenario>) -> Self {
        Self::of(Game::new(scenario.clone(), 0, &mut Journal::default()).view(None))
    }

    pub fn apply(&mut self, scenario: &Scenario, event: &Event) {
        self.standing.follow(event);
        match *event {
            Event::Turn { round, wing, .. } => (self.round, self.turn) = (round, wing),
            Event::Stage { stage } => self.stage = stage,
            Event::Move(ref journey) | Event::Retreat(ref journey) | Event::Withdraw(ref journey) => {
                self.carry(journey, journey.to)
            }
            Event::Hit { piece, hex, left, .. }
            | Event::Casualties { piece, hex, left, .. }
            | Event::Climb { piece, hex, left, .. }
            | Event::Restore { piece, hex, strength: left } => self.set_strength(piece, hex, left),
            Event::Leave { piece, hex, .. } | Event::Exit { piece, hex } | Event::Rout { piece, hex } => {
                self.set_strength(piece, hex, 0)
            }
            Event::Join { piece, from, into, to, strength } => {
                self.set_strength(piece, from, 0);
                self.set_strength(into, to, strength);
            }
            Event::Arrive { piece, hex, strength, key } => {
                self.counters.push(Counter {
                    badge: piece,
                    hex,
                    strength,
                    party: Party { key, ..Party::default() },
                });
            }

            Event::Track { track, value } => self.tracks[track] = value,
            Event::Enter { side, zone } if side.index() == 0 => self.entered.insert(zone),
            Event::Build { hex, feature, sides, .. } => {
                for side in sides {
                    self.works.build(Work::new(hex, side, feature));
                }
            }
            Event::Clear { hex, .. } => self.works.clear(hex),
            Event::Stance { piece, hex, stance, flank } => {
                if let Some(counter) = self.find(piece, hex) {
                    (counter.party.stance, counter.party.flank) = (Some(stance), flank);
                }
            }

            Event::Form { piece, hex, units, formation } => {
                let alike = self.counters.iter_mut().filter(|counter| {
                    (counter.badge, counter.hex) == (piece, hex) && counter.party.formation != formation
                });
                alike.take(units.into()).for_each(|counter| counter.party.formation = formation);
            }

            Event::Damage { work, .. } => self.works.build(work),
            Event::Blaze { now, .. } => self.siege.set_blaze(now),
            Event::Redoubt(redoubt) => {
                self.siege.redoubt = Some(redoubt);
                self.works.raise(scenario, redoubt);
            }
            Event::GiveUp { zone } => self.siege.given_up.insert(zone),
            Event::Hold { zone } => self.siege.given_up.remove(zone),
            _ => {}
        }
    }

    /// Takes a journey's travellers off the board, to be shown on their way.
    pub fn lift(&mut self, journey: &Journey) -> Vec<Counter> {
        const NOWHERE: Hex = Hex::at(-1, -1);
        self.carry(journey, NOWHERE);
        self.counters.extract_if(.., |counter| counter.hex == NOWHERE).collect()
    }

    /// Takes a journey's travellers from its start to a hex. They may be part of a party.
    fn carry(&mut self, journey: &Journey, to: Hex) {
        if let Some(leader) = journey.with.and_then(|badge| self.find(badge, journey.from)) {
            leader.hex = to;
        }
        let is_with_it =
            |counter: &&mut Counter| counter.badge.id.0.is_some_and(|id| journey.other_ids.0.contains(&id));
        self.counters.iter_mut().filter(is_with_it).for_each(|other| other.hex = to);
        match self.find(journey.piece, journey.from) {
            Some(whole) if whole.strength > journey.strength => {
                whole.strength -= journey.strength;
                self.counters.push(Counter {
                    badge: journey.piece,
                    hex: to,
                    strength: journey.strength,
                    party: Party::default(),
                });
            }
            Some(whole) => (whole.hex, whole.party.flank) = (to, None),
            None => {}
        }
    }

    fn set_strength(&mut self, badge: Badge, hex: Hex, strength: u8) {
        if let Some(counter) = self.find(badge, hex) {
            counter.strength = strength;
        }
        self.counters.retain(|counter| counter.strength > 0);
    }

    /// By its id. Part of a party has a new one, and is found in the largest party of its kind in the hex.
    fn find(&mut self, badge: Badge, hex: Hex) -> Option<&mut Counter> {
        let stack =
            self.counters.iter_mut().filter(|counter| counter.badge.kind == badge.kind && counter.hex == hex);
        stack.max_by_key(|counter| (counter.badge.id.0 == badge.id.0, counter.strength))
    }
}
