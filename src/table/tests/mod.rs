//! Undo, seats and saves.

mod autosave;
mod endings;
mod fixtures;
mod replay;
mod report;
mod resume;
mod saves;
mod series;
mod standing_orders;
mod undo;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Autosave, Seats, Setup, Table};
use crate::engine::{Event, Game};
use crate::tests::fixture;

/// All that undoing or resuming must bring back.
#[derive(Debug)]
struct Moment {
    game: Game,
    logs: Vec<Event>,
    seats: Seats,
    can_undo: bool,
}

impl Moment {
    fn of(table: &Table) -> Self {
        let (game, seats) = (table.game().clone(), table.seats().clone());
        Self { game, logs: table.logs(), seats, can_undo: table.can_undo() }
    }

    #[track_caller]
    fn assert_is(&self, table: &Table) {
        assert_eq!(table.logs(), self.logs);
        assert!(table.game().state() == self.game.state(), "the state differs");
        assert_eq!(table.game().actions(), self.game.actions());
        assert_eq!((table.seats(), table.can_undo()), (&self.seats, self.can_undo));
    }
}

/// A place for a save, in a folder of its own.
struct Save {
    path: PathBuf,
    _folder: TempDir,
}

impl Save {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("saves").join("game.jsonl"), _folder: folder }
    }

    /// A closed save of some commands, and the moment that they led to.
    fn of(lines: &str) -> (Self, Moment) {
        let save = Self::new();
        let moment = Moment::of(save.begin(fixture::setup()).run(lines));
        (save, moment)
    }

    fn begin(&self, setup: Setup) -> Table {
        Table::new(setup, 1, Some(Autosave::create(&self.path).unwrap()))
    }

    /// There must be no notice.
    #[track_caller]
    fn resume(&self) -> Table {
        let (table, notice) = Table::resume(&self.path).unwrap();
        assert_eq!(notice, None);
        table
    }

    /// Why it cannot be resumed, with its path as `SAVE`. Trying must not change it.
    #[track_caller]
    fn refusal(&self) -> String {
        let before = fs::read(&self.path).unwrap();
        let error = Table::resume(&self.path).err().expect("the save was accepted");
        assert!(fs::read(&self.path).unwrap() == before, "a refused save was changed");
        error.to_string().replace(self.path.to_str().unwrap(), "SAVE")
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn write(&self, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path.parent().unwrap()).unwrap();
        fs::write(&self.path, bytes).unwrap();
    }

    /// Replaces the last occurrence of some text, and returns the number of its line.
    #[track_caller]
    fn edit(&self, old: &str, new: &str) -> usize {
        let text = self.text();
        let (before, after) = text.rsplit_once(old).unwrap();
        self.write([before, new, after].concat());
        before.matches('\n').count() + 1
    }
}

/// The moment that some commands lead to, from the start.
fn after(lines: &str) -> Moment {
    Moment::of(fixture::table().run(lines))
}
