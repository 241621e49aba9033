//! A save as it is read: its turns, each a checkpoint and what was done after it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use super::autosave::SaveError;
use super::record::{FORMAT, Header, Record, SavedLine, VERSION};
use super::seats::SavedSeats;
use super::{Command, PastTurn, Seats, Setup, Table};
use crate::content::json::Codec;
use crate::engine::{Checkpoint, Journal};

#[derive(Clone)]
pub struct Chronicle {
    path: PathBuf,
    /// With the seats as they were at the end.
    pub setup: Setup,
    pub seed: u64,
    pub name: Option<String>,
    /// What happened before anybody had a choice.
    pub opening: Vec<SavedLine>,
    /// Never empty.
    pub chapters: Vec<Chapter>,
}

/// One turn.
#[derive(Clone)]
pub struct Chapter {
    line: usize,
    pub checkpoint: Box<Checkpoint>,
    /// Each with the seats of its time, since what can be undone depends on who held what.
    pub entries: Vec<(SavedLine, Arc<Seats>)>,
}

/// A table that has followed a record as far as the rules agree with it.
pub struct Followed {
    pub table: Table,
    pub agreed: usize,
    /// The start of the next turn, if the last entry began one.
    pub next: Option<Checkpoint>,
}

impl Chronicle {
    /// Without the turns before the last, which is enough to tell how the game stands.
    pub fn read_last_turn(path: &Path, bytes: &[u8]) -> Result<Self, SaveError> {
        let lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
        let opens_turn = |line: &&[u8]| line.starts_with(br#"{"checkpoint""#);
        let is_play = |line: &&[u8]| opens_turn(line) || line.starts_with(br#"{"action""#);
        let (earlier, last) = lines.split_at(lines.iter().rposition(opens_turn).unwrap_or(0));
        let kept: Vec<&[u8]> = earlier.iter().filter(|line| !is_play(line)).chain(last).copied().collect();
        Self::read(path, &kept.join(&b'\n'))
    }

    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, SaveError> {
        let damaged = |line: usize, cause: String| SaveError::Damaged { path: path.into(), line, cause };
        let mut lines =
            (1..).zip(bytes.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.trim_ascii().is_empty());

        let header = read_header(path, lines.next().map(|(_, line)| line).unwrap_or_default())?;
        let scenario = header.files.scenario().map_err(|problems| damaged(1, problems.summary()))?;
        let codec = Codec::new(&scenario);
        let restore = |line, seats: SavedSeats| {
            seats.restore(&scenario).map(Arc::new).ok_or_else(|| damaged(line, "a wing has no seat".into()))
        };
        let mut seats =
            restore(1, codec.read(header.seats).map_err(|problems| damaged(1, problems.summary()))?)?;

        let (mut opening, mut chapters) = (Vec::new(), Vec::<Chapter>::new());
        let (mut series, mut name) = (None, None);
        for (line, text) in lines {
            match (Record::read(&codec, text).map_err(|cause| damaged(line, cause))?, chapters.last_mut()) {
                (Record::Checkpoint(checkpoint), _) => {
                    chapters.push(Chapter { line, checkpoint, entries: Vec::new() })
                }
                (Record::SavedLine(entry), Some(chapter)) => chapter.entries.push((entry, seats.clone())),
                (Record::SavedLine(entry), None) => opening.push(entry),
                (Record::Seats(next), _) => seats = restore(line, next)?,
                (Record::Rewind(kept), Some(chapter)) => chapter.entries.truncate(kept),
                (Record::Rewind(_), None) => {}
                (Record::Series(next), _) => series = next,
                (Record::Name(next), _) => name = Some(next),
            }
        }
        if chapters.is_empty() {
            return Err(damaged(2, "it ends before the first turn".into()));
        }
        let setup = Setup { files: header.files, scenario, seats: Arc::unwrap_or_clone(seats), series };
        Ok(Self { path: path.into(), setup, seed: header.seed, name, opening, chapters })
    }

    /// The game at a chapter's checkpoint, taken on through so many of its entries.
    pub fn follow(&self, chapter: usize, entries: usize) -> Result<Followed, SaveError> {
        let Chapter { line, checkpoint, entries: recorded } = &self.chapters[chapter];
        let game = checkpoint.clone().restore(self.setup.scenario.clone(), &mut Journal::default());
        let game = game.map_err(|error| SaveError::Damaged {
            path: self.path.clone(),
            line: *line,
            cause: error.to_string(),
        })?;
        let mut table = Table::around(game, self.setup.clone(), self.seed);
        let earlier =
            self.chapters[..chapter].iter().flat_map(|chapter| &chapter.entries).map(|(entry, _)| entry);
        self.opening.iter().chain(earlier).for_each(|entry| table.note(entry));

        let past = |chapter: &Chapter| PastTurn {
            checkpoint: (*chapter.checkpoint).clone(),
            commands: chapter.entries.iter().map(|(entry, _)| entry.action.clone()).collect(),
        };
        table.past = self.chapters[..chapter].iter().map(past).collect();
        table.past.push(PastTurn { checkpoint: (**checkpoint).clone(), commands: Vec::new() });
        let mut next = None;
        for (agreed, (entry, seats)) in recorded[..entries].iter().enumerate() {
            table.seats.clone_from(seats);
            match Command::read(table.actor_view(), &entry.action)
                .and_then(|command| table.carry_out(&command))
            {
                Ok((again, checkpoint)) if again == *entry => {
                    table.remember(entry, checkpoint.as_ref());
                    next = checkpoint;
                }
                _ => return self.follow(chapter, agreed),
            }
        }
        table.seats.clone_from(&self.setup.seats);
        Ok(Followed { table, agreed: entries, next })
    }
}

fn read_header(path: &Path, line: &[u8]) -> Result<Header, SaveError> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let header: Json = serde_json::from_slice(line).unwrap_or_default();
    match header["version"].as_u64().filter(|_| header["format"] == FORMAT) {
        Some(version) if version > VERSION => Err(SaveError::Newer(path.into(), version)),
        // Version 2 only adds sorts of line.
        Some(1..=VERSION) => serde_json::from_value(header).map_err(|error| SaveError::Damaged {
            path: path.into(),
            line: 1,
            cause: error.to_string(),
        }),
        _ => Err(SaveError::NotASave(path.into())),
    }
}
