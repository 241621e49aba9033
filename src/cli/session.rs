//! One sitting: the screen that is up, the game that is open, and what the screens ask for.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::args::fresh_seed;
use super::watch::Watch;
use super::{Failure, Home, menu};
use crate::content::{Shelf, printable};
use crate::table::{Answer, Autosave, Setup, Table};
use crate::tui::{BattleScreen, Input, Look, Offer, Request, SetupScreen, TableRequest, TitleScreen};

/// How often it looks to see whether a computer has made up its mind.
const THINKING_POLL: Duration = Duration::from_millis(15);

enum Screen {
    Title(TitleScreen),
    Setup(Box<SetupScreen>),
    Battle(Box<(BattleScreen, Table)>),
    Viewer(Box<Watch>),
}

/// What only the terminal can do.
#[derive(Clone, Copy)]
pub enum Interruption {
    Suspend,
    Quit,
}

pub struct Session {
    home: Home,
    screen: Screen,
    /// A computer is thinking, on a thread of its own.
    thinking: Option<Receiver<Answer>>,
}

impl Session {
    pub fn at_title(home: Home) -> Self {
        Self { screen: title(&home), home, thinking: None }
    }

    pub fn watching(home: Home, watch: Watch) -> Self {
        Self { screen: Screen::Viewer(watch.into()), home, thinking: None }
    }

    pub fn playing(home: Home, setup: Setup, seed: u64, save: Option<&Path>) -> Result<Self, Failure> {
        let autosave = save.map_or_else(|| Ok(home.saves.create(&setup.files.id())), Autosave::create)?;
        let table = Table::new(setup, seed, Some(autosave));
        if let Some(path) = save {
            home.saves.remember(path);
        }
        Ok(Self { screen: battle(table, None), home, thinking: None })
    }

    pub fn resuming(home: Home, save: Option<&Path>) -> Result<Self, Failure> {
        let unfinished = || home.saves.latest().find(|save| !save.is_over);
        let latest = || unfinished().or_else(|| home.saves.latest().next()).map(|save| save.path);
        let path = save.map(|name| home.saves.find(name)).or_else(latest);
        let path = path.ok_or_else(|| Failure::Other("there is no saved game to resume".into()))?;
        let (table, notice) = Table::resume(&path)?;
        home.saves.remember(&path);
        Ok(Self { screen: battle(table, notice), home, thinking: None })
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        match &mut self.screen {
            Screen::Title(screen) => screen.draw(buffer, look),
            Screen::Setup(screen) => screen.draw(buffer, look),
            Screen::Viewer(watch) => watch.screen.draw(buffer, look),
            Screen::Battle(battle) => battle.0.draw(buffer, look, &battle.1),
        }
    }

    /// How long until the screen changes by itself, if it will.
    pub fn wake_in(&self) -> Option<Duration> {
        let battle = match &self.screen {
            Screen::Battle(battle) => battle,
            Screen::Viewer(watch) => return Some(watch.wake_in()),
            _ => return None,
        };
        let wait = battle.0.wake_in(&battle.1)?;
        Some(if self.thinking.is_some() { wait.max(THINKING_POLL) } else { wait })
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Screen::Viewer(watch) = &mut self.screen {
            watch.tick(elapsed, &self.home.library);
        }
        if let Screen::Battle(battle) = &mut self.screen
            && let Some(request) = battle.0.tick(elapsed, &battle.1)
        {
            self.grant(request);
        }
    }

    pub fn handle(&mut self, input: Input) -> Option<Interruption> {
        let request = match (input, &mut self.screen) {
            (Input::Interrupt, _) => return Some(Interruption::Quit),
            (Input::Suspend, _) => return Some(Interruption::Suspend),
            (_, Screen::Title(screen)) => screen.handle(input),
            (_, Screen::Setup(screen)) => screen.handle(input),
            (_, Screen::Viewer(watch)) => watch.screen.handle(input),
            (_, Screen::Battle(battle)) => battle.0.handle(input, &battle.1),
        };
        self.grant(request?)
    }

    /// The slow part of saving, to be done once the screen is up to date.
    pub fn sync(&mut self) {
        if let Screen::Battle(battle) = &mut self.screen {
            battle.1.sync();
        }
    }

    /// What to say on the way out.
    pub fn farewell(&self) -> Option<String> {
        let Screen::Battle(battle) = &self.screen else { return None };
        let (table, path) = (&battle.1, battle.1.save_path()?.display());
        Some(printable(&match (table.save_trouble(), table.view(None).outcome()) {
            (Some(trouble), _) => format!("The game could not be saved to {path}: {trouble}"),
            (None, Some(_)) => format!("{}\nThe game is saved in {path}", table.view(None).prompt()),
            (None, None) => format!("The game is saved in {path}\nContinue it with: assegai resume"),
        }))
    }

    fn grant(&mut self, request: Request) -> Option<Interruption> {
        match (request, &mut self.screen) {
            (Request::Quit, _) => return Some(Interruption::Quit),
            (Request::Title, _) => (self.screen, self.thinking) = (title(&self.home), None),
            (Request::Table(TableRequest::Proceed | TableRequest::Hurry), Screen::Battle(battle))
                if battle.1.computer_must_think() =>
            {
                let (screen, table) = &mut **battle;
                match self.thinking.get_or_insert_with(|| think(table)).try_recv() {
                    Err(TryRecvError::Empty) => return None,
                    Ok(answer) => drop(table.accept(answer)),
                    // No thread could be had.
                    Err(TryRecvError::Disconnected) => drop(table.let_computer_act()),
                }
                self.thinking = None;
                table.answer_unasked();
                screen.refresh(table, None);
            }
            (Request::SetUp(offer), _) => {
                let other_decks = self.other_decks(&offer);
                self.screen = Screen::Setup(SetupScreen::new(offer.setup, other_decks).into());
            }
            (Request::Start(setup), _) => {
                let save = self.home.saves.create(&setup.files.id());
                self.screen = battle(Table::new(*setup, fresh_seed(), Some(save)), None);
            }
            (Request::Resume(path), Screen::Title(screen)) => match Table::resume(&path) {
                Ok((table, notice)) => self.screen = battle(table, notice),
                Err(error) => screen.report(printable(&error.to_string())),
            },
            (Request::Table(order), Screen::Battle(battle)) => {
                let (screen, table) = &mut **battle;
                let verdict = order.carry_out(table);
                self.thinking.take_if(|_| !table.computer_must_think());
                screen.refresh(table, verdict.err());
            }
            (Request::View(shelf, reference), _) => {
                self.screen = Screen::Viewer(Watch::one_file(&self.home.library, shelf, reference).into())
            }
            (Request::BrowseCards, _) => {
                self.screen = Screen::Viewer(Watch::every_deck(&self.home.library).into())
            }
            (Request::OtherDeck(by), Screen::Viewer(watch)) => watch.turn(by, &self.home.library),
            (Request::Resume(_) | Request::Table(_) | Request::OtherDeck(_), _) => {}
        }
        None
    }

    /// The battle with each deck, other than its own, that suits it.
    fn other_decks(&self, offer: &Offer) -> Vec<Setup> {
        let library = &self.home.library;
        let has_hands = offer.setup.scenario.deals_cards();
        let decks = library.list(Shelf::Decks).into_iter().filter(|_| has_hands);
        let others = decks.filter_map(|deck| {
            Setup::new(library.files(&offer.reference, Some(&deck.reference())).ok()?).ok()
        });
        others.filter(|other| other.files != offer.setup.files).collect()
    }
}

fn think(table: &Table) -> Receiver<Answer> {
    let (sender, receiver) = mpsc::channel();
    if let Some(question) = table.question() {
        // If it cannot start, the sender is dropped, and the receiver says so.
        let _ = thread::Builder::new().spawn(move || drop(sender.send(question.answer())));
    }
    receiver
}

fn battle(mut table: Table, notice: Option<String>) -> Screen {
    table.answer_unasked();
    Screen::Battle((BattleScreen::new(&table, notice), table).into())
}

fn title(home: &Home) -> Screen {
    Screen::Title(menu::title(home))
}
