//! A position as the network reads it: some numbers for each piece, and some for the whole.

use std::ops::Range;

use super::blows::Fighter;
use super::ground::Ground;
use super::{Moment, holdings, pieces, sides};
use crate::engine::{IdSet, PieceId, SideId, View};
use crate::players::fact::Fact;

/// How many facts a topic has room for.
const ROOM: usize = 32;

/// What some facts about a piece concern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Kind,
    Condition,
    Blows,
    Danger,
    Goals,
    Company,
}

impl Topic {
    pub const PLACES: usize = ROOM * (Self::Company as usize + 1);
}

/// What some facts about the whole concern.
#[derive(Clone, Copy)]
pub enum Subject {
    OwnSide,
    EnemySide,
    Turn,
    Hands,
}

impl Subject {
    pub const PLACES: usize = ROOM * (Self::Hands as usize + 1);
}

#[derive(Clone)]
struct Entry {
    id: PieceId,
    is_own: bool,
    facts: Range<u32>,
}

#[derive(Clone, Default)]
pub struct Facts {
    /// Each piece's, and then those of the whole.
    all: Vec<Fact>,
    pieces: Vec<Entry>,
}

impl Facts {
    pub(super) fn of(view: View, ground: &Ground, moment: Moment, by_policy: IdSet<SideId>) -> Self {
        let queue = sides::Queue::of(view);
        let (fighters, standing) = (Fighter::all(view, &queue), view.standing());
        let (stakes, reserves) = (ground.stakes(view, &standing), view.reserves());
        let mut facts = Self {
            all: Vec::with_capacity(32 * fighters.len() + 96),
            pieces: Vec::with_capacity(fighters.len()),
        };
        for fighter in &fighters {
            let start = facts.all.len() as u32;
            pieces::describe(&mut facts, view, fighter, &fighters, (ground, &stakes, &reserves));
            let is_own = Some(fighter.piece.side) == view.side();
            facts.pieces.push(Entry { id: fighter.id, is_own, facts: start..facts.all.len() as u32 });
        }
        let holdings = holdings::describe(view, &fighters, &standing);
        sides::describe(&mut facts, view, &fighters, (&standing, &queue, &holdings), moment, by_policy);
        facts
    }

    pub(super) fn of_piece<const N: usize>(&mut self, topic: Topic, values: [f32; N]) {
        self.add(topic as usize * ROOM, values);
    }

    pub(super) fn of_whole<const N: usize>(&mut self, subject: Subject, values: [f32; N]) {
        self.add(subject as usize * ROOM, values);
    }

    fn add<const N: usize>(&mut self, first: usize, values: [f32; N]) {
        const { assert!(N <= ROOM) };
        self.all.extend(Fact::list(first, values));
    }

    /// Each with whether it is the viewer's.
    pub fn pieces(&self) -> impl Iterator<Item = (bool, &[Fact])> {
        self.pieces.iter().map(|entry| (entry.is_own, self.of_entry(entry)))
    }

    fn of_entry(&self, entry: &Entry) -> &[Fact] {
        &self.all[entry.facts.start as usize..entry.facts.end as usize]
    }

    pub fn whole(&self) -> &[Fact] {
        &self.all[self.pieces.last().map_or(0, |last| last.facts.end as usize)..]
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The same, but with one topic as it was in another position, for the pieces of one side.
    pub fn with_topic_of(&self, other: &Self, topic: Topic, of_own: bool) -> Self {
        let (mut mixed, is_of_topic) =
            (Self::default(), |fact: &&Fact| fact.place() / ROOM == topic as usize);
        for entry in &self.pieces {
            let start = mixed.all.len() as u32;
            let source = other.pieces.iter().find(|old| old.id == entry.id && entry.is_own == of_own);
            mixed.all.extend(self.of_entry(entry).iter().filter(|fact| !is_of_topic(fact)));
            mixed.all.extend(
                source.map_or(self.of_entry(entry), |old| other.of_entry(old)).iter().filter(is_of_topic),
            );
            mixed.pieces.push(Entry { facts: start..mixed.all.len() as u32, ..*entry });
        }
        mixed.all.extend(self.whole());
        mixed
    }
}
