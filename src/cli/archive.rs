//! Filling the list of saved games, and doing what it asks.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, Local};

use crate::table::{SaveError, Saves, Summary};
use crate::tui::{ListedSave, SavesRequest, SavesScreen};

/// So many are read between one frame and the next, so that a long list opens at once.
const AT_A_TIME: usize = 16;

pub struct Archive {
    pub screen: SavesScreen,
    /// `None` once all have been read.
    unread: Option<Box<dyn Iterator<Item = ListedSave>>>,
}

fn listed(summary: Summary, is_deleted: bool) -> ListedSave {
    let date = DateTime::<Local>::from(summary.modified).format("%-d %b %Y, %H:%M").to_string();
    ListedSave { summary, date, is_deleted }
}

impl Archive {
    pub fn new(saves: &Saves) -> Self {
        let kept = saves.latest().map(|summary| listed(summary, false));
        let all = kept.chain(saves.deleted().map(|summary| listed(summary, true)));
        let mut archive = Self { screen: SavesScreen::default(), unread: Some(Box::new(all)) };
        archive.read_on();
        archive
    }

    pub fn wake_in(&self) -> Option<Duration> {
        self.unread.as_ref().map(|_| Duration::ZERO)
    }

    pub fn read_on(&mut self) {
        let before = self.screen.saves.len();
        self.screen.saves.extend(self.unread.iter_mut().flatten().take(AT_A_TIME));
        self.unread.take_if(|_| self.screen.saves.len() < before + AT_A_TIME);
    }

    pub fn grant(&mut self, request: &SavesRequest) -> Result<(), SaveError> {
        match request {
            SavesRequest::Name(path, name) => {
                Saves::name(path, name)?;
                if let Some(game) = self.screen.find(path).and_then(|save| save.summary.game.as_mut()) {
                    game.name = Some(name.clone()).filter(|name| !name.is_empty());
                }
            }
            SavesRequest::Delete(path) => {
                let paths = self.with_its_series(path);
                Saves::delete(&paths)?;
                self.mark_deleted(&paths, true);
                let others = if paths.len() > 1 { ", with the rest of its series" } else { "" };
                self.screen.notice = Some(format!("Deleted{others}. u brings it back, even another day."));
            }
            SavesRequest::Restore(path) => {
                let paths = self.with_its_series(path);
                Saves::restore(&paths)?;
                self.mark_deleted(&paths, false);
            }
            SavesRequest::Erase(path) => {
                let paths = self.with_its_series(path);
                Saves::erase(&paths)?;
                self.screen.saves.retain(|save| !(save.is_deleted && paths.contains(&save.summary.path)));
            }
        }
        Ok(())
    }

    /// The games of a series go together, or an earlier one would seem to be waiting for its sequel.
    fn with_its_series(&mut self, path: &Path) -> Vec<PathBuf> {
        self.screen.saves.extend(self.unread.take().into_iter().flatten());
        let series_of = |save: &ListedSave| save.summary.series().map(|series| series.id);
        let Some((series, is_deleted)) =
            self.screen.find(path).map(|save| (series_of(save), save.is_deleted))
        else {
            return Vec::new();
        };
        let goes_with_it = |save: &&ListedSave| {
            save.is_deleted == is_deleted
                && (save.summary.path == path || (series.is_some() && series_of(save) == series))
        };
        self.screen.saves.iter().filter(goes_with_it).map(|save| save.summary.path.clone()).collect()
    }

    fn mark_deleted(&mut self, paths: &[PathBuf], is_deleted: bool) {
        for save in self.screen.saves.iter_mut().filter(|save| paths.contains(&save.summary.path)) {
            save.is_deleted = is_deleted;
        }
    }
}
