//! A saved game as a row of positions, any of which can be looked at or played on from.

use std::path::Path;
use std::sync::Arc;

use super::autosave::{self, Autosave, SaveError};
use super::chronicle::{Chronicle, Followed};
use super::record::Record;
use super::{Command, Seats, Table};
use crate::engine::{Dice, Event, Journal};
use crate::players::chance::{Judge, Moment};
use crate::players::{Advice, percent};

pub struct Replay {
    chronicle: Chronicle,
    /// Never empty.
    stops: Vec<Stop>,
}

/// A position: a chapter, after so many of its entries.
#[derive(Clone, Copy)]
pub struct Stop {
    chapter: usize,
    entries: usize,
    pub round: u32,
}

impl Stop {
    /// Counting every turn from 0.
    pub const fn turn(self) -> usize {
        self.chapter
    }

    pub const fn opens_turn(self) -> bool {
        self.entries == 0
    }
}

impl Replay {
    /// It only reads, so it opens a game that is still being played.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        let mut chronicle = Chronicle::read(path, &autosave::read(path)?)?;
        let (mut stops, last) = (Vec::new(), chronicle.chapters.len() - 1);
        for (index, chapter) in chronicle.chapters.iter_mut().enumerate() {
            chapter.entries = without_undos(std::mem::take(&mut chapter.entries), |(entry, _)| &entry.action);
            // A turn's last entry leads to the next one's checkpoint, which is the stop for both.
            let within =
                (1..chapter.entries.len()).filter(|&done| !chapter.entries[done - 1].0.events.is_empty());
            let end = Some(chapter.entries.len()).filter(|&all| index == last && all > 0);
            let round = chapter.checkpoint.round();
            stops.extend([0].into_iter().chain(within).chain(end).map(|entries| Stop {
                chapter: index,
                entries,
                round,
            }));
        }
        chronicle.follow(0, 0)?;
        Ok(Self { chronicle, stops })
    }

    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// Its last turn may have had nothing to decide.
    pub fn is_finished(&self) -> bool {
        let last = self.chronicle.chapters.iter().rev().find_map(|chapter| chapter.entries.last());
        last.is_some_and(|(entry, _)| matches!(entry.events.last(), Some(Event::End(_))))
    }

    /// Where the rules no longer agree with the record, its events are shown all the same.
    pub fn table_at(&self, Stop { chapter, entries, .. }: Stop) -> Result<Table, SaveError> {
        let Followed { mut table, agreed, .. } = self.chronicle.follow(chapter, entries)?;
        let played = table.log.len();
        self.chronicle.chapters[chapter].entries[agreed..entries]
            .iter()
            .for_each(|(entry, _)| table.note(entry));
        table.unreplayed_events = table.log.len().saturating_sub(played);
        Ok(table)
    }

    /// What `veteran` would have done at a stop, set against what was done. It needs the hands, so the game must be over.
    pub fn second_opinion(&self, stop: Stop) -> Option<Advice> {
        let table =
            self.table_at(stop).ok().filter(|table| self.is_finished() && table.game.outcome().is_none())?;
        let (view, played) =
            (table.actor_view(), &self.chronicle.chapters[stop.chapter].entries[stop.entries..]);
        let mut game = view.imagine(&mut Dice::new(0));
        for (entry, _) in played.iter().take_while(|(entry, _)| !entry.events.iter().any(Event::is_chance)) {
            let Ok(Command::Act(action)) = Command::read(game.actor_view(), &entry.action) else { break };
            game.apply(action, &mut Journal::default()).ok()?;
        }
        let (mut advice, chance) = (
            Advice::considered(view),
            Judge::new(view.scenario()).chance(game.view(view.side()), Moment::Before),
        );
        let verdict = if advice.chance > chance + 0.01 {
            format!("left {}", percent(chance))
        } else {
            "was as good".into()
        };
        advice.reason = format!("{} What was played {verdict}.", advice.reason);
        Some(advice)
    }

    /// A new game in a new save, which holds all that led to the stop. The cards and dice to come are the same.
    pub fn take_over(&self, stop: Stop, seats: Seats, save: Autosave) -> Result<Table, SaveError> {
        let mut past = self.chronicle.clone();
        let shared = Arc::new(seats.clone());
        (past.setup.seats, past.setup.series) = (seats, None);
        past.chapters.truncate(stop.chapter + 1);
        past.chapters[stop.chapter].entries.iter_mut().for_each(|(_, seats)| seats.clone_from(&shared));
        let Followed { mut table, agreed, next } = past.follow(stop.chapter, stop.entries)?;
        past.chapters[stop.chapter].entries.truncate(agreed);

        table.begin_save(save);
        let chapters = past.chapters.into_iter().flat_map(|chapter| {
            let entries = chapter.entries.into_iter().map(|(entry, _)| Record::SavedLine(entry));
            std::iter::once(Record::Checkpoint(chapter.checkpoint)).chain(entries)
        });
        let next = next.map(|checkpoint| Record::Checkpoint(checkpoint.into()));
        table.write(past.opening.into_iter().map(Record::SavedLine).chain(chapters).chain(next));
        Ok(table)
    }
}

/// An undo takes back one action, with any dice queued since, and a swap with oneself as a whole.
pub(super) fn without_undos<T>(entries: impl IntoIterator<Item = T>, command: impl Fn(&T) -> &str) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for entry in entries {
        if command(&entry) == "undo" {
            while kept
                .pop()
                .is_some_and(|last| command(&last) == "accept" || command(&last).starts_with("dice"))
            {
            }
        } else {
            kept.push(entry);
        }
    }
    kept
}
