//! The player's saved games.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::autosave::{self, Autosave, EXTENSION, SaveError, codes_beside, deleted_beside, numbered};
use super::chronicle::Chronicle;
use super::record::Record;
use super::{Series, Summary};
use crate::content::json::Codec;

/// Lists the saves that were put in other folders, so that `resume` finds those too.
const ELSEWHERE: &str = "elsewhere.txt";

#[derive(Clone, Debug)]
pub struct Saves {
    folder: PathBuf,
}

impl Saves {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn create(&self, board: &str) -> Autosave {
        Autosave::create_in(&self.folder, board)
    }

    /// It makes no file unless somebody acts.
    pub fn create_when_played(&self, board: &str) -> Autosave {
        Autosave::waiting_in(&self.folder, board)
    }

    /// For a game whose own save has failed, with nobody to ask: offers `save_in` a new one in the folder, and then one among
    /// the system's temporary files. Returns whether either would do.
    pub fn rescue(&self, mut save_in: impl FnMut(Autosave) -> Result<(), SaveError>) -> bool {
        [self.folder.clone(), std::env::temp_dir()].iter().any(|folder| {
            let save = Autosave::create_in(folder, "rescued");
            let path = save.path().to_owned();
            save_in(save).inspect(|()| self.remember(&path)).is_ok()
        })
    }

    /// Where to suggest saving a game whose own save has failed: in another folder, if it was in this one.
    pub fn suggest_other_than(&self, failed: &Path) -> PathBuf {
        let folder = if failed.starts_with(&self.folder) {
            std::env::current_dir().unwrap_or_default()
        } else {
            self.folder.clone()
        };
        numbered(&folder, "rescued".into()).next().unwrap_or_default()
    }

    /// Notes a save that is kept somewhere else. If that fails, it can still be resumed by name.
    pub fn remember(&self, path: &Path) {
        if let Ok(path) = path.canonicalize()
            && !self.paths().contains(&path)
        {
            let list = || fs::File::options().create(true).append(true).open(self.folder.join(ELSEWHERE));
            let _ = fs::create_dir_all(&self.folder).and_then(|()| writeln!(list()?, "{}", path.display()));
        }
    }

    /// A path, or the name of a save in the folder, with or without its extension.
    pub fn find(&self, name: &Path) -> PathBuf {
        let in_folder = self.folder.join(name);
        let places = [name.into(), in_folder.with_added_extension(EXTENSION), in_folder];
        places.into_iter().find(|path| path.is_file()).unwrap_or_else(|| name.into())
    }

    /// The latest first. Each file is read only when it is reached.
    pub fn latest(&self) -> impl Iterator<Item = Summary> + use<> {
        let mut furthest = HashMap::new();
        self.summaries(Path::to_owned).map(move |mut save| {
            if let Some(series) = save.game.as_mut().and_then(|game| game.series.as_mut()) {
                let game = furthest.entry(series.id).or_insert(series.game);
                *game = series.game.max(*game);
                series.goes_on &= series.game == *game;
            }
            save
        })
    }

    /// Those that can be brought back.
    pub fn deleted(&self) -> impl Iterator<Item = Summary> + use<> {
        self.summaries(deleted_beside)
    }

    /// The save of the furthest game of a match or campaign, if that is beyond this one.
    pub fn beyond(&self, Series { id, game, .. }: &Series) -> Option<PathBuf> {
        let games = self
            .latest()
            .filter_map(|save| Some((save.series().filter(|series| series.id == *id)?.game, save.path)));
        games.max().filter(|(furthest, _)| furthest > game).map(|(_, path)| path)
    }

    /// It keeps its date, which is that of the last play.
    pub fn name(path: &Path, name: &str) -> Result<(), SaveError> {
        let mut save = Autosave::open(path)?;
        let codec = Codec::new(&Chronicle::read_last_turn(path, save.text())?.setup.scenario);
        let played = path.metadata().and_then(|file| file.modified());
        save.append([Record::Name(name.into()).write(&codec)]);
        if let Some(trouble) = save.trouble() {
            return Err(SaveError::Unwritable(path.into(), trouble.kind().into()));
        }
        drop(save);
        let _ = played.and_then(|played| fs::File::options().write(true).open(path)?.set_modified(played));
        Ok(())
    }

    /// None of them, if any is being played.
    pub fn delete(paths: &[PathBuf]) -> Result<(), SaveError> {
        paths.iter().try_for_each(|path| autosave::require_closed(path))?;
        paths.iter().try_for_each(|path| rename(path, &deleted_beside(path)))
    }

    pub fn restore(paths: &[PathBuf]) -> Result<(), SaveError> {
        paths.iter().try_for_each(|path| rename(&deleted_beside(path), path))
    }

    /// Saves that have been deleted, with their guests' codes unless another game has taken the name.
    pub fn erase(paths: &[PathBuf]) -> Result<(), SaveError> {
        paths.iter().try_for_each(|path| {
            if !path.exists() {
                let _ = fs::remove_file(codes_beside(path));
            }
            fs::remove_file(deleted_beside(path))
                .map_err(|error| SaveError::Immovable(deleted_beside(path), error))
        })
    }

    /// `file` is where to look for each.
    fn summaries(&self, file: fn(&Path) -> PathBuf) -> impl Iterator<Item = Summary> + use<> {
        let dated = |path: PathBuf| {
            Some((file(&path).metadata().ok().filter(|file| file.len() > 0)?.modified().ok()?, path))
        };
        let mut saves: Vec<_> = self.paths().into_iter().filter_map(dated).collect();
        saves.sort();
        saves.dedup();
        saves
            .into_iter()
            .rev()
            .map(move |(modified, path)| Summary::read(path.clone(), &file(&path), modified))
    }

    /// With those that have been deleted.
    fn paths(&self) -> Vec<PathBuf> {
        let files = self
            .folder
            .canonicalize()
            .and_then(fs::read_dir)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let own = files.flat_map(|path| [path.with_extension(""), path]);
        let own = own.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let elsewhere = fs::read_to_string(self.folder.join(ELSEWHERE)).unwrap_or_default();
        own.chain(elsewhere.lines().map(PathBuf::from)).collect()
    }
}

/// It never overwrites.
fn rename(from: &Path, to: &Path) -> Result<(), SaveError> {
    let taken = || io::Error::other(format!("{} is in the way", to.display()));
    if to.exists() { Err(taken()) } else { fs::rename(from, to) }
        .map_err(|error| SaveError::Immovable(from.into(), error))
}
