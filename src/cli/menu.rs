//! What the title screen offers.

use std::cmp::Reverse;
use std::time::SystemTime;

use super::Home;
use crate::content::{Library, Listing, Problems, Shelf};
use crate::table::Setup;
use crate::tui::{Entry, Offer, TitleScreen};

/// How many unfinished games it offers.
const CONTINUES: usize = 3;
/// How far back it looks for them.
const SAVES_READ: usize = 30;
/// The battle that the game is built round.
const FIRST: &str = "mission";

pub fn title(home: &Home) -> TitleScreen {
    let library = &home.library;
    let mut boards: Vec<_> =
        library.list(Shelf::Boards).into_iter().map(|listing| (battle(library, &listing), listing)).collect();
    // The player's own battles come next, then the one for a lone player, then those of units.
    boards.sort_by_key(|(entry, listing)| {
        let Entry::Battle(offer) = entry else { return Reverse(None) };
        let rules = &offer.setup.scenario.rules;
        let (is_own, wings) = (listing.path.is_some(), offer.setup.scenario.board.wings.len());
        Reverse(Some((
            listing.id == FIRST,
            is_own,
            rules.is_siege(),
            rules.has_battle_dice(),
            rules.has_figures(),
            wings,
        )))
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
    let saves = home.saves.latest().take(SAVES_READ).filter(|save| !save.is_over).take(CONTINUES);
    TitleScreen::new(saves.collect(), entries, SystemTime::now())
}

fn battle(library: &Library, listing: &Listing) -> Entry {
    let reference = listing.reference();
    match library.files(&reference, None).and_then(Setup::new) {
        Ok(setup) => Entry::Battle(Offer { reference, setup }.into()),
        Err(problems) => file(Shelf::Boards, listing, Err(problems)),
    }
}

fn file(shelf: Shelf, listing: &Listing, name: Result<String, Problems>) -> Entry {
    let problem = name.as_ref().err().map(Problems::summary);
    Entry::File {
        shelf,
        reference: listing.reference(),
        name: name.unwrap_or_else(|_| listing.id.clone()),
        problem,
    }
}
