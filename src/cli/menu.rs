//! What the title screen offers.

use std::time::SystemTime;

use super::home::Home;
use crate::content::{Library, Listing, Problems, Shelf};

use crate::net;
use crate::table::{Setup, Summary};
use crate::tui::{Offer, SavedGame, TitleEntry, TitleScreen};

/// How many unfinished games it offers.
const CONTINUES: usize = 4;
/// How far back it looks for them.
const SAVES_READ: usize = 30;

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
    let campaigns = library.list(Shelf::Campaigns).into_iter().map(|listing| campaign(library, &listing));
    let mut entries: Vec<TitleEntry> = boards.into_iter().map(|(entry, _)| entry).collect();
    // Campaigns follow the first battle.
    let is_battle = |entry: &TitleEntry| matches!(entry, TitleEntry::Battle(offer) if offer.setup.scenario.board.script.is_none());
    let place = entries.iter().position(is_battle).map_or(0, |first| first + 1);
    entries.splice(place..place, campaigns);
    entries.extend(own);

    let mut saves = home.saves.latest().take(SAVES_READ).peekable();
    let is_newcomer = saves.peek().is_none();
    let unfinished = saves.filter(Summary::is_unfinished).take(CONTINUES).map(|summary| SavedGame {
        was_hosted: summary.game.as_ref().is_some_and(|game| net::was_hosted(&summary.path, game.seed)),
        summary,
    });
    TitleScreen::new(unfinished.collect(), entries, is_newcomer, SystemTime::now())
}

fn campaign(library: &Library, listing: &Listing) -> TitleEntry {
    let reference = listing.reference();
    match library.campaign(&reference) {
        Ok(campaign) => {
            TitleEntry::Campaign { reference, name: campaign.plan.name, briefing: campaign.plan.briefing }
        }
        Err(problems) => file(Shelf::Campaigns, listing, Err(problems)),
    }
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
