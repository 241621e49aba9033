//! Doing what a screen asks, which is mostly to put up another.

use std::task::Poll;

use super::{Interruption, Session};
use crate::cli::archive::Archive;
use crate::cli::failure::Failure;
use crate::cli::screen::{GameToHost, Listening, Screen};
use crate::cli::watch::Watch;
use crate::cli::workshop::Workshop;
use crate::cli::{campaign, menu};
use crate::content::{Shelf, printable};
use crate::engine::Deadlock;
use crate::net::Presence;
use crate::table::{Setup, Table, TableRequest, fresh_seed};
use crate::tui::{Offer, Request, SetupScreen};

impl Session {
    pub(super) fn carry_out(&mut self, request: Request) -> Option<Interruption> {
        if let Some(workshop) = self.workshop.take_if(|_| matches!(request, Request::Quit | Request::Title)) {
            self.screen = Screen::Editor(workshop);
            return None;
        }
        if matches!(request, Request::Quit) {
            return Some(Interruption::Quit);
        }
        match self.next_screen(request) {
            Ok(None) => {}
            Ok(Some(screen)) => {
                let is_trial = screen.table().is_some();
                if let Screen::Editor(mut workshop) = std::mem::replace(&mut self.screen, screen)
                    && is_trial
                {
                    workshop.rest();
                    self.workshop = Some(workshop);
                }
            }
            Err(failure) => self.report(&failure),
        }
        None
    }

    /// `None` if the screen that is up stays up.
    fn next_screen(&mut self, request: Request) -> Result<Option<Screen>, Failure> {
        let (home, wake) = (&self.home, self.wake.clone());
        let begin = |setup: Setup, notice| {
            let seed = setup.seed();
            Ok::<_, Failure>(Screen::battle(home.new_table(setup, seed, None)?, notice))
        };
        Ok(Some(match (request, &mut self.screen) {
            (Request::Title, Screen::Setup(setup)) => {
                Screen::Title(menu::title(home).pointing_at(&setup.board()))
            }
            (Request::Title, screen) if !matches!(screen, Screen::Replay(_, Some(_))) => Screen::title(home),
            (Request::SavedGames, _) => Screen::Saves(Archive::new(&home.saves).into()),
            (Request::Saves(request), Screen::Saves(archive)) => {
                return Ok(archive.grant(&request).map(|()| None)?);
            }
            (Request::Campaign(reference), _) => campaign::muster(home, &reference)?,
            (Request::Replay(path, turn), _) => Screen::replay(&path, turn)?,
            (Request::Start(setup), Screen::Replay(screen, _)) => {
                let (replay, stop) = screen.position();
                Screen::battle(
                    replay.take_over(stop, setup.seats, home.saves.create(&setup.files.id()))?,
                    None,
                )
            }
            (Request::Start(setup), Screen::Editor(_)) => Screen::battle(
                Table::new(*setup, fresh_seed(), None),
                Some("A trial game, which is not saved. q goes back to the editor.".into()),
            ),
            (Request::Start(setup), _) => begin(*setup, None)?,
            (Request::Edit(board), _) => {
                Screen::Editor(Workshop::from_menu(&home.library, board.as_deref())?.into())
            }
            (Request::SetUp(offer), _) => {
                let other_decks = self.other_decks(&offer);
                Screen::Setup(SetupScreen::new(offer.setup, other_decks).into())
            }
            (Request::Host(setup), _) => {
                let game = GameToHost::New { setup, seed: fresh_seed(), save: None };
                Screen::Host(game.host(home, Listening::default(), Presence::Usual, wake)?.into())
            }
            (Request::Resume(path), _) => {
                let (table, notice) = home.resume(&path)?;
                Screen::resumed(home, table, notice, wake)?
            }
            (Request::Propose(motion), Screen::Battle(battle)) => {
                if let Some(command) = motion.command() {
                    return self.next_screen(Request::Table(TableRequest::Command(command)));
                }
                if let Some(series) = battle.1.go_back_to_war() {
                    return Screen::campaign(series).map(Some);
                }
                let what = if battle.1.is_between_games() { "The second game" } else { "A rematch" };
                begin(battle.1.rematch(), Some(format!("{what}: the sides have been changed.")))?
            }
            (Request::View(shelf, reference), _) => {
                Screen::Viewer(Watch::one_file(&home.library, shelf, reference).into())
            }
            (Request::BrowseCards, _) => Screen::Viewer(Watch::every_deck(&home.library).into()),
            (request, _) => {
                self.grant_in_place(request);
                return Ok(None);
            }
        }))
    }

    fn grant_in_place(&mut self, request: Request) {
        match (request, &mut self.screen) {
            (Request::Table(request), Screen::Battle(battle)) => {
                let (screen, table) = &mut **battle;
                if let Poll::Ready(verdict) = table.grant(request) {
                    screen.refresh(table, verdict.err());
                }
            }
            (Request::Editor(request), Screen::Editor(workshop)) => {
                workshop.grant(request, &self.home.library)
            }
            (Request::OtherDeck(by), Screen::Viewer(watch)) => watch.turn(by, &self.home.library),
            (Request::TakeOver, Screen::Replay(replay, seating)) => {
                *seating = Some(SetupScreen::taking_over(replay.table()).into())
            }
            (Request::Title, Screen::Replay(_, seating)) => *seating = None,
            (Request::Settings, _) => self.console.preferences.open(),
            (Request::Copy(text), _) => self.console.copy(&text),
            (Request::ShowPlain(text), _) => self.console.show_plain(&text),
            _ => {}
        }
    }

    fn report(&mut self, failure: &Failure) {
        let text = printable(failure.to_string().trim_start_matches("error: "));
        match &mut self.screen {
            Screen::Title(screen) => screen.report(text),
            Screen::Campaign(screen) => screen.report(text),
            Screen::Saves(archive) => archive.screen.notice = Some(text),
            Screen::Battle(battle) => battle.0.tell(text),
            Screen::Editor(workshop) => workshop.screen.tell(text),
            Screen::Setup(screen) | Screen::Replay(_, Some(screen)) => screen.report(text),
            Screen::Host(_) | Screen::Replay(..) | Screen::Viewer(_) => {}
        }
    }

    /// The battle with each deck, other than its own, that it could be fought to an end with.
    fn other_decks(&self, offer: &Offer) -> Vec<Setup> {
        let library = &self.home.library;
        let has_hands = offer.setup.scenario.deals_cards();
        let decks = library.list(Shelf::Decks).into_iter().filter(|_| has_hands);
        let others = decks.filter_map(|deck| {
            Setup::new(library.files(&offer.reference, Some(&deck.reference())).ok()?).ok()
        });
        others
            .filter(|other| other.files != offer.setup.files && Deadlock::of(&other.scenario).is_none())
            .collect()
    }
}
