//! What a list of saves says of one.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::chronicle::Chronicle;
use super::{Table, autosave};
use crate::content::{one_line, printable};
use crate::engine::prose;

#[derive(Clone, Debug)]
pub struct Summary {
    pub path: PathBuf,
    /// The battle, or for a damaged save the name of the file.
    pub title: String,
    pub modified: SystemTime,
    /// `None` for a damaged save.
    pub game: Option<Progress>,
}

/// How a saved game stands.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// What its player has called it.
    pub name: Option<String>,
    pub seed: u64,
    pub round: u32,
    pub is_over: bool,
    /// "Ann v Computer".
    pub players: String,
    /// "British 3, Zulu 2".
    pub score: String,
    /// "Ann (Garrison) to play", or "Zulu victory".
    pub turn: String,
    pub series: Option<PlaceInSeries>,
}

#[derive(Clone, Debug)]
pub struct PlaceInSeries {
    pub id: u64,
    pub game: u16,
    pub title: String,
    /// The id of its campaign.
    pub campaign: Option<String>,
    /// Something comes after this game, and has not been begun.
    pub goes_on: bool,
}

impl Summary {
    /// Of the save that is at `file` now, and at `path` when it has not been deleted.
    pub(super) fn read(path: PathBuf, file: &Path, modified: SystemTime) -> Self {
        let read = || {
            let chronicle = Chronicle::read_last_turn(file, &autosave::read(file).ok()?).ok()?;
            let last = chronicle.chapters.len() - 1;
            let table = chronicle.follow(last, chronicle.chapters[last].entries.len()).ok()?.table;
            Some((table.scenario().board.name.clone(), Progress::of(&table, chronicle.name)))
        };
        let (title, game) = read().unzip();
        let title =
            title.unwrap_or_else(|| printable(&path.file_name().unwrap_or_default().to_string_lossy()));
        Self { path, title, modified, game }
    }

    pub fn series(&self) -> Option<&PlaceInSeries> {
        self.game.as_ref()?.series.as_ref()
    }

    /// A damaged save counts, so that opening it says what is wrong.
    pub fn is_unfinished(&self) -> bool {
        self.game.as_ref().is_none_or(|game| !game.is_over)
            || self.series().is_some_and(|series| series.goes_on)
    }

    /// Its own name, or else its battle's.
    pub fn label(&self) -> &str {
        self.game.as_ref().and_then(|game| game.name.as_deref()).unwrap_or(&self.title)
    }
}

impl Progress {
    fn of(table: &Table, name: Option<String>) -> Self {
        let (view, scenario, seats) = (table.view(None), table.scenario(), table.seats());
        let (rules, standing) = (&scenario.rules, view.standing());
        let flags = rules
            .sides
            .iter()
            .map(|(id, side)| format!("{} {}", side.name, standing.flags[rules.enemy_of(id)].lost));
        let score = match standing.score {
            Some(score) => format!("{} {}", rules.tracks[score.track].name, score.value),
            None => flags.collect::<Vec<_>>().join(", "),
        };
        let turn = match (view.to_act(), view.outcome().and_then(|outcome| outcome.winner)) {
            (Some(wing), _) => format!("{} to play", seats.title(scenario, wing)),
            (_, Some(side)) => format!("{} victory", rules.sides[side].name),
            _ => "a draw".into(),
        };
        let players: Vec<String> = rules.sides.indices().map(|side| seats.names(scenario, side)).collect();
        Self {
            name: name.map(|name| one_line(name.trim())).filter(|name| !name.is_empty()),
            seed: table.seed(),
            round: view.round(),
            is_over: view.outcome().is_some(),
            players: one_line(players.join(" v ").trim()),
            score,
            turn: one_line(prose::capital(&turn).trim()),
            series: table.series().map(|series| PlaceInSeries {
                id: series.id,
                game: series.game,
                title: series.title(),
                campaign: series.war().map(|war| war.campaign.id()),
                goes_on: series.goes_on(),
            }),
        }
    }
}
