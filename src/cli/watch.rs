//! Keeping the viewer up to date with a file that is being edited.
//!
//! The file is simply read again and again. That follows whatever it extends, and any editor's way of saving.

use std::time::{Duration, Instant};

use crate::content::{Checked, Library, Listing, Problems, Shelf};
use crate::tui::{ViewerScreen, Visit, cycle};

pub const PAUSE: Duration = Duration::from_millis(250);

/// A file to read: an id or a path, and its shelf if that is known.
pub struct Subject {
    pub shelf: Option<Shelf>,
    pub reference: String,
    /// For a board, in place of its own.
    pub deck: Option<String>,
}

impl Subject {
    fn on(shelf: Shelf, reference: String) -> Self {
        Self { shelf: Some(shelf), reference, deck: None }
    }

    pub fn read(&self, library: &Library) -> Result<Checked, Problems> {
        match self.shelf {
            Some(shelf) => library.check(shelf, &self.reference, self.deck.as_deref()),
            None => library.check_any(&self.reference, self.deck.as_deref()),
        }
    }
}

pub struct Watch {
    pub screen: ViewerScreen,
    subject: Subject,
    due_in: Duration,
}

impl Watch {
    pub fn new(library: &Library, subject: Subject, visit: Visit) -> Self {
        Self { screen: ViewerScreen::new(subject.read(library), visit), subject, due_in: PAUSE }
    }

    pub fn one_file(library: &Library, shelf: Shelf, reference: String) -> Self {
        Self::new(library, Subject::on(shelf, reference), Visit::OneFile)
    }

    pub fn every_deck(library: &Library) -> Self {
        Self::deck(library, |_| 0)
    }

    /// To the deck that is so many along.
    pub fn turn(&mut self, by: i32, library: &Library) {
        *self = Self::deck(library, |decks| {
            cycle(decks.iter().position(|deck| *deck == self.subject.reference).unwrap_or(0), by, decks.len())
        });
    }

    fn deck(library: &Library, which: impl FnOnce(&[String]) -> usize) -> Self {
        let decks: Vec<String> = library.list(Shelf::Decks).iter().map(Listing::reference).collect();
        let reference = decks.get(which(&decks)).cloned().unwrap_or_default();
        Self::new(library, Subject::on(Shelf::Decks, reference), Visit::EveryDeck)
    }

    pub fn wake_in(&self) -> Duration {
        self.due_in
    }

    pub fn tick(&mut self, elapsed: Duration, library: &Library) {
        self.due_in = self.due_in.saturating_sub(elapsed);
        if self.due_in.is_zero() {
            let start = Instant::now();
            self.screen.update(self.subject.read(library));
            // A huge board must not keep a core busy.
            self.due_in = PAUSE.max(5 * start.elapsed());
        }
    }
}
