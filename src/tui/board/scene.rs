//! What the board shows. It can lag behind the game while events are played out.

use crate::engine::{Badge, By, Event, Journey, SideId, View, WingId, Work, Works};
use crate::hex::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub badge: Badge,
    pub hex: Hex,
    pub strength: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub counters: Vec<Counter>,
    pub works: Works,
    pub round: u32,
    pub turn: WingId,
    pub flags_lost: By<SideId, u16>,
}

impl Scene {
    pub fn of(view: View) -> Self {
        let pieces = view.forces().iter();
        Self {
            counters: pieces
                .map(|(_, piece)| Counter {
                    badge: piece.badge(),
                    hex: piece.hex(),
                    strength: piece.strength,
                })
                .collect(),
            works: view.works().clone(),
            round: view.round(),
            turn: view.turn(),
            flags_lost: By::each(&view.scenario().rules.sides, |side| view.flags_lost(side)),
        }
    }

    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Turn { round, wing } => (self.round, self.turn) = (round, wing),
            Event::Move(ref journey) | Event::Retreat(ref journey) | Event::Withdraw(ref journey) => {
                self.carry(journey, journey.to);
            }
            Event::Hit { piece, hex, left: strength, .. } | Event::Restore { piece, hex, strength } => {
                self.find(piece, hex).into_iter().for_each(|counter| counter.strength = strength);
                self.counters.retain(|counter| counter.strength > 0);
            }
            Event::Arrive { piece, hex, strength } => {
                self.counters.push(Counter { badge: piece, hex, strength })
            }
            Event::Flag { side, lost } => self.flags_lost[side] = lost,
            Event::Build { hex, feature, sides, .. } => {
                for side in sides {
                    self.works.build(Work { hex, side, kind: feature });
                }
            }
            Event::Clear { hex, .. } => self.works.clear(hex),
            _ => {}
        }
    }

    /// Takes a journey's travellers from its start to a hex.
    pub fn carry(&mut self, journey: &Journey, to: Hex) {
        for badge in std::iter::once(journey.piece).chain(journey.with) {
            self.find(badge, journey.from).into_iter().for_each(|counter| counter.hex = to);
        }
    }

    fn find(&mut self, badge: Badge, hex: Hex) -> Option<&mut Counter> {
        self.counters.iter_mut().find(|counter| counter.badge == badge && counter.hex == hex)
    }
}
