//! What the board shows. It can lag behind the game while events are played out.

use std::sync::Arc;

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
    pub holders: Vec<(ZoneId, SideId)>,
    pub stage: StageId,
    pub round: u32,
    pub turn: WingId,
    pub flags_lost: By<SideId, u16>,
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
            holders: view.holders().to_vec(),
            stage: view.stage(),
            round: view.round(),
            turn: view.turn(),
            flags_lost: By::each(&rules.sides, |side| view.flags_lost(side)),
            tracks: By::each(&rules.tracks, |track| view.track(track)),
            entered: view.entered(SideId::default()),
        }
    }

    /// The board as it is set up.
    pub fn opening(scenario: &Arc<Scenario>) -> Self {
        Self::of(Game::new(scenario.clone(), 0, &mut Journal::default()).view(None))
    }

    pub fn apply(&mut self, scenario: &Scenario, event: &Event) {
        match *event {
            Event::Turn { round, wing, .. } => (self.round, self.turn) = (round, wing),
            Event::Stage { stage } => self.stage = stage,
            Event::Move(ref journey) | Event::Retreat(ref journey) | Event::Withdraw(ref journey) => {
                self.carry(journey, journey.to)
            }
            Event::Hit { piece, hex, hits, left, .. } => {
                self.set_strength(piece, hex, left.saturating_add(hits), left)
            }
            Event::Restore { piece, hex, strength } => {
                self.set_strength(piece, hex, strength.saturating_sub(1), strength)
            }
            Event::Casualties { piece, hex, killed, wounded, left, .. } => {
                self.set_strength(piece, hex, left.saturating_add(killed).saturating_add(wounded), left);
            }
            Event::Leave { piece, hex, .. } | Event::Rout { piece, hex } => {
                self.set_strength(piece, hex, 0, 0)
            }
            Event::Join { piece, from, into, to, strength } => {
                self.set_strength(piece, from, 0, 0);
                self.set_strength(into, to, 0, strength);
            }
            Event::Arrive { piece, hex, strength, key } => {
                self.counters.push(Counter {
                    badge: piece,
                    hex,
                    strength,
                    party: Party { key, ..Party::default() },
                });
            }
            Event::Flag { side, lost } => self.flags_lost[side] = lost,
            Event::Track { track, value } => self.tracks[track] = value,
            Event::Enter { side, zone } if side.index() == 0 => self.entered.insert(zone),
            Event::Build { hex, feature, sides, .. } => {
                for side in sides {
                    self.works.build(Work::new(hex, side, feature));
                }
            }
            Event::Clear { hex, .. } => self.works.clear(hex),
            Event::Stance { piece, hex, stance, flank } => {
                if let Some(counter) = self.find(piece, hex, 0) {
                    (counter.party.stance, counter.party.flank) = (Some(stance), flank);
                }
            }
            Event::Climb { piece, hex, left, .. } => self.set_strength(piece, hex, 0, left),
            Event::Form { piece, hex, units, formation } => {
                let alike = self.counters.iter_mut().filter(|counter| {
                    (counter.badge, counter.hex) == (piece, hex) && counter.party.formation != formation
                });
                alike.take(units.into()).for_each(|counter| counter.party.formation = formation);
            }
            Event::Seize { zone, side } => {
                self.holders.retain(|&(held, _)| held != zone);
                self.holders.push((zone, side));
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

    /// Takes a journey's travellers from its start to a hex. They may be part of a party.
    pub fn carry(&mut self, journey: &Journey, to: Hex) {
        if let Some(leader) = journey.with.and_then(|badge| self.find(badge, journey.from, 1)) {
            leader.hex = to;
        }
        if journey.piece.brigade.is_some() {
            for _ in 0..=journey.others {
                if let Some(unit) = self.find(journey.piece, journey.from, journey.strength) {
                    unit.hex = to;
                }
            }
            return;
        }
        match self.find(journey.piece, journey.from, journey.strength) {
            Some(whole) if whole.strength > journey.strength => {
                whole.strength -= journey.strength;
                let part = Counter { hex: to, strength: journey.strength, party: Party::default(), ..*whole };
                self.counters.push(part);
            }
            Some(whole) => (whole.hex, whole.party.flank) = (to, None),
            None => {}
        }
    }

    fn set_strength(&mut self, badge: Badge, hex: Hex, was: u8, strength: u8) {
        if let Some(counter) = self.find(badge, hex, was) {
            counter.strength = strength;
        }
        self.counters.retain(|counter| counter.strength > 0);
    }

    /// In a stack, the one of this strength, or failing that the strongest. Parties of allied wings may have merged unseen.
    fn find(&mut self, badge: Badge, hex: Hex, strength: u8) -> Option<&mut Counter> {
        let stack =
            self.counters.iter_mut().filter(|counter| counter.badge.kind == badge.kind && counter.hex == hex);
        stack.max_by_key(|counter| (counter.badge == badge, counter.strength == strength, counter.strength))
    }
}
