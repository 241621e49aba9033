//! Files as a player writes them, and gets them wrong.

mod campaigns;
mod drafts;
mod examples;
mod extends;
mod extremes;
mod goals;
mod keys;
mod limits;
mod mistakes;
mod mutants;
mod packs;
mod reference;
mod schemas;
mod text;
mod typing;
mod warnings;
mod wars;

use std::fs;

use tempfile::TempDir;

use super::{Library, Problems};
use crate::engine::Scenario;
use crate::tests::fixture;

/// A player's own folder. It starts with the board `drill`.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("boards/drill.toml", fixture::BOARD);
        home
    }

    /// Returns the file's path.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().into()
    }

    fn library(&self) -> Library {
        Library::new(Some(self.0.path().into()))
    }

    #[track_caller]
    fn load(&self, board: &str, deck: Option<&str>) -> Scenario {
        match self.library().files(board, deck).and_then(|files| files.own_scenario()) {
            Ok(scenario) => scenario,
            Err(problems) => panic!("{problems}"),
        }
    }

    /// What `assegai check` would find.
    #[track_caller]
    fn problems(&self, path: &str) -> Problems {
        self.library().check_any(path, None).expect_err("the file passed")
    }
}

fn copies(scenario: &Scenario, card: &str) -> u8 {
    scenario.deck.cards[scenario.deck.cards.find(card).unwrap()].count
}
