//! The boards that the evaluation is fitted on, and those that are kept back to test it.

use std::sync::Arc;

use serde::Deserialize;

use super::invention::Parts;
use super::scenery::Scenery;
use crate::content::{Library, Problem, Problems, Shelf};
use crate::engine::{Deadlock, Dice, Scenario, Sort};

/// Built-in boards, drawn again.
const REDRAWN: [&str; 4] = [
    include_str!("held_out/fugitives-drift.toml"),
    include_str!("held_out/myers-drift.toml"),
    include_str!("held_out/rorkes-drift.toml"),
    include_str!("held_out/combat-zones.toml"),
];

/// `boards.toml`.
#[derive(Deserialize)]
pub struct Syllabus {
    held_out: Vec<HeldOut>,
    pub invented: Parts,
    pub scenery: Scenery,
}

#[derive(Deserialize)]
struct HeldOut {
    board: String,
    deck: Option<String>,
}

impl Syllabus {
    pub fn read() -> Result<Self, Problems> {
        toml::from_str(include_str!("boards.toml")).map_err(|error| Problem::new(error.to_string()).into())
    }
}

pub struct Boards {
    pub shipped: Vec<(String, Arc<Scenario>)>,
    pub held_out: Vec<(String, Arc<Scenario>)>,
    invented: Vec<Arc<Scenario>>,
}

impl Boards {
    pub fn of(sort: Sort) -> Result<Self, Problems> {
        let (library, Syllabus { held_out, .. }) = (Library::new(None), Syllabus::read()?);
        let mut boards = Self { shipped: Vec::new(), held_out: Vec::new(), invented: Vec::new() };
        for id in library.list(Shelf::Boards).into_iter().map(|listing| listing.id) {
            let scenario = library.files(&id, None)?.scenario()?;
            let is_held_out = held_out.iter().any(|kept| kept.board == id && kept.deck.is_none());
            if scenario.rules.sort == sort && scenario.board.script.is_none() && !is_held_out {
                boards.shipped.push((id, scenario));
            }
        }
        for HeldOut { board, deck } in held_out {
            let scenario = library.files(&board, deck.as_deref())?.scenario()?;
            let name = deck.map_or_else(|| board.clone(), |deck| format!("{board} with {deck}"));
            boards.held_out.extend((scenario.rules.sort == sort).then_some((name, scenario)));
        }
        for text in REDRAWN {
            let scenario = library.files_of_text(text)?.scenario()?;
            boards
                .held_out
                .extend((scenario.rules.sort == sort).then(|| (scenario.board.name.clone(), scenario)));
        }
        Ok(boards)
    }

    /// With invented ones, less any that the rules refuse or that could not end.
    pub fn with_invented(mut self) -> Result<Self, Problems> {
        let (library, mut dice, mut texts) = (Library::new(None), Dice::new(1), Vec::new());
        let Syllabus { invented: parts, scenery, .. } = Syllabus::read()?;
        if self.shipped.iter().any(|(_, scenario)| scenario.rules.sort == Sort::Units) {
            texts.extend((0..parts.boards).map(|_| parts.invent(&mut dice)));
        } else {
            for (id, scenario) in &self.shipped {
                texts.extend((0..scenery.boards).map_while(|_| scenery.moved(id, scenario, &mut dice)));
            }
        }
        let load = |text: &String| library.files_of_text(text).ok()?.scenario().ok();
        self.invented =
            texts.iter().filter_map(load).filter(|scenario| Deadlock::of(scenario).is_none()).collect();
        Ok(self)
    }

    /// As often an invented one as not.
    pub fn pick(&self, dice: &mut Dice) -> Arc<Scenario> {
        match self.invented.get(dice.below(2 * self.invented.len())) {
            Some(invented) => invented.clone(),
            None => self.shipped[dice.below(self.shipped.len())].1.clone(),
        }
    }
}
