//! The editor's dealings with the world: its file, changes made to that outside, and the games that try the board.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::failure::{Failure, quoted};
use crate::content::draft::Draft;
use crate::content::{Library, Shelf, printable, starter};
use crate::disk::{self, Readers};
use crate::engine::Scenario;
use crate::sim::Trial;
use crate::tui::{EditorRequest, EditorScreen, Entrance};

/// How often it looks at the file and the games. A board is tried once it has stood unchanged from one look to the next.
const PAUSE: Duration = Duration::from_millis(300);

pub struct Workshop {
    pub screen: EditorScreen,
    path: PathBuf,
    /// The file as it was last read or written here. `None` if there was none.
    known: Option<Vec<u8>>,
    /// As it was at the last look.
    seen: Option<Vec<u8>>,
    /// The board at the last look, and its games once they have begun.
    trial: (Arc<Scenario>, Option<Trial>),
    due_in: Duration,
}

/// A path that is free, with a number after its name if need be.
pub fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let names =
        std::iter::once(name.to_owned()).chain((2..u16::MAX).map(|number| format!("{name}-{number}")));
    names.map(|name| folder.join(format!("{name}.toml"))).find(|path| !path.exists()).unwrap_or_default()
}

impl Workshop {
    /// A file that is not there is not written until it is saved.
    pub fn open(
        library: &Library,
        mut path: PathBuf,
        from: Option<&str>,
        entrance: Entrance,
    ) -> Result<Self, Failure> {
        let name = path.to_string_lossy().to_lowercase();
        if let Some(listed) =
            library.list(Shelf::Boards).into_iter().find(|listed| listed.id == name && !path.exists())
        {
            let advice = || {
                Failure::Other(format!(
                    "`{name}` is built in. Draw on a copy: assegai edit my-{name}.toml --from {name}"
                ))
            };
            path = listed.path.ok_or_else(advice)?;
        }
        let known = path.exists().then(|| Draft::bytes_at(&path)).transpose()?;
        let bytes = match (&known, from) {
            (Some(_), Some(_)) => {
                return Err(Failure::Other(format!("{} already exists: leave out --from", path.display())));
            }
            (Some(bytes), None) => bytes.clone(),
            (None, from) => starter::board(library, &path, from)?.into(),
        };
        let draft = Draft::open(library, &path, &bytes)?;
        let (trial, name) = (
            (draft.scenario().clone(), None),
            printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        );
        Ok(Self {
            screen: EditorScreen::new(draft, name, entrance),
            path,
            seen: known.clone(),
            known,
            trial,
            due_in: Duration::ZERO,
        })
    }

    /// From the title screen: the player's own board itself, or else a new file in his folder.
    pub fn from_menu(library: &Library, board: Option<&str>) -> Result<Self, Failure> {
        let folder = library.folder(Shelf::Boards).unwrap_or_default();
        match board {
            Some(own) if Path::new(own).is_file() => Self::open(library, own.into(), None, Entrance::Title),
            from => Self::open(
                library,
                unused_path(&folder, &format!("my-{}", from.unwrap_or("battle"))),
                from,
                Entrance::Title,
            ),
        }
    }

    pub const fn wake_in(&self) -> Duration {
        self.due_in
    }

    pub fn tick(&mut self, elapsed: Duration, library: &Library) {
        self.due_in = self.due_in.saturating_sub(elapsed);
        if self.due_in.is_zero() {
            self.due_in = PAUSE;
            self.look_at_file(library);
            self.look_at_games();
        }
    }

    fn on_disk(&self) -> Option<Vec<u8>> {
        Draft::bytes_at(&self.path).ok()
    }

    fn look_at_file(&mut self, library: &Library) {
        let now = self.on_disk();
        if std::mem::replace(&mut self.seen, now.clone()) == now || now == self.known || now.is_none() {
            return;
        }
        if self.screen.is_saved() {
            self.grant(EditorRequest::Reload, library);
        } else {
            self.screen.ask(
                "The file was changed outside. Load it? Undo will bring your own back.",
                EditorRequest::Reload,
            );
        }
    }

    fn look_at_games(&mut self) {
        let (draft, (tried, trial)) = (self.screen.draft(), &mut self.trial);
        if !Arc::ptr_eq(tried, draft.scenario()) {
            self.trial = (draft.scenario().clone(), None);
        } else if draft.is_sound() {
            let trial = trial.get_or_insert_with(|| Trial::start(tried.clone()));
            let tally = trial.tally().clone();
            self.screen.show_games(tally, trial.is_running());
        }
    }

    /// Gives its core back, while a person plays.
    pub fn rest(&mut self) {
        self.trial.1.take_if(|trial| trial.is_running());
    }

    pub fn grant(&mut self, request: EditorRequest, library: &Library) {
        let done = match request {
            EditorRequest::Save if self.on_disk().is_some_and(|now| Some(now) != self.known) => {
                return self
                    .screen
                    .ask("The file was changed outside. Write over that change?", EditorRequest::Overwrite);
            }
            EditorRequest::Save | EditorRequest::Overwrite => self.save(),
            EditorRequest::Reload => self.reload(library),
        };
        self.screen.tell(printable(&done.unwrap_or_else(|trouble| trouble)));
    }

    fn save(&mut self) -> Result<String, String> {
        if self.path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(format!("Not saved: {} is read-only.", self.path.display()));
        }
        let bytes = self.screen.draft().bytes();
        disk::replace(&self.path, &bytes, Readers::Usual).map_err(|error| format!("Not saved: {error}."))?;
        self.known = Some(bytes);
        self.screen.mark_saved();
        Ok(format!("Saved in {}", self.path.display()))
    }

    fn reload(&mut self, library: &Library) -> Result<String, String> {
        let unread = |problems: crate::content::Problems| {
            format!("Changed outside, and not loaded: {}", problems.summary())
        };
        let bytes = Draft::bytes_at(&self.path).map_err(unread)?;
        self.screen.change(|draft| draft.reopen(library, &self.path, &bytes)).map_err(unread)?;
        self.known = Some(bytes);
        self.screen.mark_saved();
        Ok("The file was changed outside, and has been loaded again.".into())
    }

    /// For when there is nobody to ask: work that is not saved goes into a file of its own.
    pub fn close(&self) -> Result<Option<String>, String> {
        if self.screen.is_saved() {
            return Ok(None);
        }
        let name = format!("{}-unsaved", self.path.file_stem().unwrap_or_default().to_string_lossy());
        let path = unused_path(self.path.parent().unwrap_or(Path::new("")), &name);
        disk::create(&path, &self.screen.draft().bytes(), Readers::Usual)
            .map_err(|error| format!("the latest drawing is lost: {error}"))?;
        Ok(Some(format!("What you had not saved is in {}", quoted(&path))))
    }
}
