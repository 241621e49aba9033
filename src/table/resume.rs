//! Taking up a saved game: from its last checkpoint, action by action.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value as Json;

use super::autosave::{Autosave, SaveError};
use super::record::{Entry, FORMAT, Header, Record, VERSION};
use super::seats::SavedSeats;
use super::{Command, Table};
use crate::content::json::Codec;
use crate::engine::{Journal, prose};

impl Table {
    /// With the table comes a notice, if the save could not be followed to its end. Nothing is
    /// written until the table is played on or synced, so a notice that is never shown is not lost.
    pub fn resume(path: &Path) -> Result<(Self, Option<String>), SaveError> {
        let (mut save, bytes) = Autosave::open(path)?;
        let damaged = |line: usize, cause: String| SaveError::Damaged { path: path.into(), line, cause };
        let mut lines =
            (1..).zip(bytes.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.trim_ascii().is_empty());

        let header = read_header(path, lines.next().map(|(_, line)| line).unwrap_or_default())?;
        let scenario = Arc::new(header.files.scenario().map_err(|problems| damaged(1, problems.summary()))?);
        let codec = Codec::new(&scenario);
        let mut seats =
            (1, codec.read::<SavedSeats>(header.seats).map_err(|problems| damaged(1, problems.summary()))?);

        let (mut log, mut checkpoint, mut entries) = (Vec::new(), None, Vec::<Entry>::new());
        for (number, line) in lines {
            match Record::read(&codec, line).map_err(|cause| damaged(number, cause))? {
                Record::Checkpoint(next) => {
                    entries.drain(..).for_each(|entry| entry.add_to(&mut log));
                    checkpoint = Some((number, next));
                }
                Record::Entry(entry) => entries.push(entry),
                Record::Seats(next) => seats = (number, next),
                Record::Rewind(kept) => entries.truncate(kept),
            }
        }

        let (number, checkpoint) =
            checkpoint.ok_or_else(|| damaged(2, "it ends before the first turn".into()))?;
        let game = checkpoint
            .restore(scenario.clone(), &mut Journal::default())
            .map_err(|error| damaged(number, error.to_string()))?;
        let seats =
            seats.1.restore(&scenario).ok_or_else(|| damaged(seats.0, "a wing has no seat".into()))?;
        let mut table = Self {
            players: super::players(&seats),
            game,
            seats,
            seed: header.seed,
            log,
            snapshots: Vec::new(),
            codec,
            save: None,
        };

        let (mut agreed, mut unwritten) = (0, None);
        for entry in &entries {
            let before = (table.game.clone(), table.log.clone(), table.snapshots.clone());
            let command = Command::read(table.game.actor_view(), &entry.action);
            match command.and_then(|command| table.carry_out(&command)) {
                // A checkpoint here is one that was torn off the end.
                Ok((again, checkpoint)) if again == *entry => (agreed, unwritten) = (agreed + 1, checkpoint),
                _ => {
                    (table.game, table.log, table.snapshots) = before;
                    break;
                }
            }
        }

        let dropped = entries.len() - agreed;
        if dropped > 0 {
            save.hold(&Record::Rewind(agreed).write(&table.codec));
        }
        if let Some(checkpoint) = unwritten {
            save.hold(&Record::Checkpoint(checkpoint.into()).write(&table.codec));
            save.mark_checkpoint();
        }
        table.save = Some(save);
        let notice = (dropped > 0).then(|| {
            let dropped = prose::count(dropped as u32, "action");
            format!("The rules disagree with the end of this save: gone back {dropped}.")
        });
        Ok((table, notice))
    }
}

fn read_header(path: &Path, line: &[u8]) -> Result<Header, SaveError> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let header: Json = serde_json::from_slice(line).unwrap_or_default();
    match header["version"].as_u64().filter(|_| header["format"] == FORMAT) {
        Some(version) if version > VERSION => Err(SaveError::Newer(path.into(), version)),
        Some(VERSION) => serde_json::from_value(header).map_err(|error| SaveError::Damaged {
            path: path.into(),
            line: 1,
            cause: error.to_string(),
        }),
        _ => Err(SaveError::NotASave(path.into())),
    }
}
