//! What the title screen offers.

use std::time::SystemTime;

use super::home::Home;
use crate::content::{Library, Listing, Problems, Shelf};

use crate::net;
use crate::table::Setup;
use crate::tui::{Offer, SavedGame, TitleEntry, TitleScreen};

/// How many unfinished games it offers.
const CONTINUES: usize = 4;
/// How far back it looks for them.
const SAVES_READ: usize = 30;
/// How many games it offers to replay.
const REPLAYS: usize = 100;

pub fn title(home: &Home) -> TitleScreen {
    let library = &home.library;
    let mut boards: Vec<_> =
        library.list(Shelf::Boards).into_iter().map(|listing| (battle(library, &listing), listing)).collect();
    // After any that is featured come the player's own battles, then the others as they were fought, and last those with no date.
    boards.sort_by_key(|(entry, listing)| {
        let TitleEntry::Battle(offer) = entry else { return Err(()) };
        let board = &offer.setup.scenario.board;
        Ok((!board.is_featured, listing.path.is_none(), board.date.ok_or(()), listing.id.clone()))
    });
    let own = [Shelf::Decks, Shelf::Rules].into_iter().flat_map(|shelf| {
        library.list(shelf).into_iter().filter(|listing| listing.path.is_some()).map(move |listing| {
            file(
                shelf,
                &listing,
                library.check(shelf, &listing.reference(), None).map(|file| file.name().into()),
            )
        })
    });
    let entries = boards.into_iter().map(|(entry, _)| entry).chain(own).collect();
    let saves: Vec<_> = home.saves.latest().take(SAVES_READ).collect();
    let is_newcomer = saves.is_empty();
    let unfinished =
        saves.into_iter().filter(|save| !save.is_over).take(CONTINUES).map(|summary| SavedGame {
            was_hosted: summary.seed.is_some_and(|seed| net::was_hosted(&summary.path, seed)),
            summary,
        });
    TitleScreen::new(unfinished.collect(), entries, is_newcomer, SystemTime::now())
}

pub fn replays(home: &Home) -> TitleScreen {
    TitleScreen::replays(home.saves.latest().take(REPLAYS).collect(), SystemTime::now())
}

fn battle(library: &Library, listing: &Listing) -> TitleEntry {
    let reference = listing.reference();
    match library.files(&reference, None).and_then(Setup::new) {
        Ok(setup) => TitleEntry::Battle(Offer { reference, setup }.into()),
        Err(problems) => file(Shelf::Boards, listing, Err(problems)),
    }
}

fn file(shelf: Shelf, listing: &Listing, name: Result<String, Problems>) -> TitleEntry {
    let problem = name.as_ref().err().map(Problems::summary);
    TitleEntry::File {
        shelf,
        reference: listing.reference(),
        name: name.unwrap_or_else(|_| listing.id.clone()),
        problem,
    }
}
