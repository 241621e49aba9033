//! The player's own folder, and what is kept in it.

use std::path::{Path, PathBuf};
use std::{env, io};

use super::failure::Failure;
use crate::content::{self, Library};
use crate::disk::{self, Readers};
use crate::table::{Autosave, Saves, Setup, Summary, Table};
use crate::tui::Settings;

const SETTINGS: &str = "settings.toml";

pub struct Home {
    pub folder: PathBuf,
    pub library: Library,
    pub saves: Saves,
}

impl Home {
    pub fn locate() -> Self {
        let chosen = env::var_os("ASSEGAI_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "assegai").map(|dirs| dirs.data_dir().into());
        let folder = chosen.or_else(usual).unwrap_or_else(|| ".assegai".into());
        Self { library: Library::new(Some(folder.clone())), saves: Saves::new(folder.join("saves")), folder }
    }

    /// Saved at a path, or else in the folder once somebody has acted. In a series that is under way, somebody has.
    pub fn new_table(&self, setup: Setup, seed: u64, path: Option<&Path>) -> Result<Table, Failure> {
        let is_under_way =
            setup.series.as_ref().is_some_and(|series| series.game > 1 || series.war().is_some());
        let save = match path {
            Some(path) => Autosave::create(path)?,
            None if is_under_way => self.saves.create(&setup.files.id()),
            None => self.saves.create_when_played(&setup.files.id()),
        };
        let table = Table::new(setup, seed, Some(save));
        if let Some(path) = path {
            self.saves.remember(path);
        }
        Ok(table)
    }

    /// The save that is named, or else the latest that is `preferred`, or else the latest.
    pub fn find_save(
        &self,
        name: Option<&Path>,
        preferred: fn(&Summary) -> bool,
    ) -> Result<PathBuf, Failure> {
        let latest = || {
            self.saves.latest().find(preferred).or_else(|| self.saves.latest().next()).map(|save| save.path)
        };
        name.map(|name| self.saves.find(name))
            .or_else(latest)
            .ok_or_else(|| Failure::Other("there is no saved game".into()))
    }

    /// A game of a series that has been left behind leads to the latest.
    pub fn resume(&self, path: &Path) -> Result<(Table, Option<String>), Failure> {
        let resumed = Table::resume(path)?;
        self.saves.remember(path);
        let sequel = resumed
            .0
            .series()
            .filter(|_| resumed.0.is_between_games())
            .and_then(|series| self.saves.beyond(series));
        Ok(sequel.map_or(Ok(resumed), |path| Table::resume(&path))?)
    }

    pub fn settings(&self) -> Result<Settings, Failure> {
        let path = self.folder.join(SETTINGS);
        Ok(if path.is_file() { content::read_plain(&path)? } else { Settings::default() })
    }

    pub fn keep_settings(&self, settings: Settings) -> io::Result<()> {
        let text = toml::to_string(&settings).map_err(io::Error::other)?;
        disk::replace(&self.folder.join(SETTINGS), text.as_bytes(), Readers::Usual)
    }
}
