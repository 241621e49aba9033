//! One sitting: the screen that is up, and the game that is open on it.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

use super::host::{self, Fixture};
use super::watch::Watch;
use super::{Failure, Home, menu};
use crate::content::printable;
use crate::net::{self, Host, Presence, Wake};
use crate::table::{Replay, Table};
use crate::tui::{BattleScreen, Input, Preferences, ReplayScreen, SetupScreen, TitleScreen};

pub enum Screen {
    Title(TitleScreen),
    Setup(Box<SetupScreen>),
    Battle(Box<(BattleScreen, Table)>),
    Host(Box<Host>),
    /// With the choice of who will play on from it, while that is being made.
    Replay(Box<ReplayScreen>, Option<Box<SetupScreen>>),
    Viewer(Box<Watch>),
}

impl Screen {
    pub fn title(home: &Home) -> Self {
        Self::Title(menu::title(home))
    }

    pub fn battle(mut table: Table, notice: Option<String>) -> Self {
        table.answer_unasked();
        Self::Battle((BattleScreen::new(&table, notice), table).into())
    }

    /// A game that was hosted is hosted again, since at one keyboard it would show the guests' hands.
    pub fn resumed(home: &Home, table: Table, notice: Option<String>, wake: Wake) -> Result<Self, Failure> {
        if !table.save_path().is_some_and(|path| net::was_hosted(path, table.seed())) {
            return Ok(Self::battle(table, notice));
        }
        let mut host = Fixture::Resumed(table.into()).host(home, None, Presence::Usual, wake)?;
        if let Some(notice) = notice {
            host.tell(notice);
        }
        Ok(Self::Host(host.into()))
    }

    pub fn replay(path: &Path) -> Result<Self, Failure> {
        Ok(Self::Replay(ReplayScreen::new(Replay::open(path)?)?.into(), None))
    }
}

/// What only the terminal can do.
#[derive(Clone, Copy)]
pub enum Interruption {
    Suspend,
    Quit,
}

pub struct Session {
    pub(super) home: Home,
    pub(super) screen: Screen,
    pub(super) preferences: Preferences,
    pub(super) wake: Wake,
    /// Control codes that are no part of a frame.
    pub(super) asides: String,
    /// When a host last asked to leave, and was told what that does to the guests.
    pub(super) warned_at: Option<Instant>,
}

impl Session {
    pub const fn new(home: Home, screen: Screen, preferences: Preferences, wake: Wake) -> Self {
        Self { home, screen, preferences, wake, asides: String::new(), warned_at: None }
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (look, pace) = (self.preferences.look(), self.preferences.now.animation);
        match &mut self.screen {
            Screen::Title(screen) => screen.draw(buffer, look),
            Screen::Setup(screen) | Screen::Replay(_, Some(screen)) => screen.draw(buffer, look),
            Screen::Viewer(watch) => watch.screen.draw(buffer, look),
            Screen::Battle(battle) => {
                battle.0.set_pace(pace);
                battle.0.draw(buffer, look, &battle.1);
            }
            Screen::Replay(screen, None) => {
                screen.set_pace(pace);
                screen.draw(buffer, look);
            }
            Screen::Host(host) => {
                host.set_pace(pace);
                host.draw(buffer, look);
                self.asides.extend((host.rings() && self.preferences.now.bell).then_some('\x07'));
            }
        }
        self.preferences.draw(buffer);
    }

    pub fn asides(&mut self) -> String {
        std::mem::take(&mut self.asides)
    }

    /// How long until the screen changes by itself, if it will. Only a hosted game goes on behind the settings.
    pub fn wake_in(&self) -> Option<Duration> {
        match &self.screen {
            Screen::Host(host) => host.wake_in(),
            _ if self.preferences.is_open() => None,
            Screen::Battle(battle) => battle.0.wake_in(&battle.1),
            Screen::Replay(screen, None) => screen.wake_in(),
            Screen::Viewer(watch) => Some(watch.wake_in()),
            Screen::Title(_) | Screen::Setup(_) | Screen::Replay(..) => None,
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        match &mut self.screen {
            Screen::Host(host) => host.tick(elapsed),
            _ if self.preferences.is_open() => {}
            Screen::Battle(battle) => {
                if let Some(request) = battle.0.tick(elapsed, &battle.1) {
                    self.grant(request);
                }
            }
            Screen::Replay(screen, None) => screen.tick(elapsed),
            Screen::Viewer(watch) => watch.tick(elapsed, &self.home.library),
            Screen::Title(_) | Screen::Setup(_) | Screen::Replay(..) => {}
        }
    }

    pub fn handle(&mut self, input: Input) -> Option<Interruption> {
        let request = match (input, &mut self.screen) {
            (Input::Interrupt, _) => return Some(Interruption::Quit),
            (Input::Suspend, Screen::Host(host)) => {
                host.tell("A host cannot step out: the game would stop for everybody.".into());
                None
            }
            (Input::Suspend, _) => return Some(Interruption::Suspend),
            _ if self.preferences.is_open() => {
                let kept =
                    self.preferences.handle(input).map(|settings| self.home.keep_settings(settings))?;
                self.preferences.trouble =
                    kept.err().map(|error| printable(&format!("They cannot be remembered: {error}")));
                None
            }
            (_, Screen::Title(screen)) => screen.handle(input),
            (_, Screen::Setup(screen) | Screen::Replay(_, Some(screen))) => screen.handle(input),
            (_, Screen::Viewer(watch)) => watch.screen.handle(input),
            (_, Screen::Battle(battle)) => battle.0.handle(input, &battle.1),
            (_, Screen::Replay(screen, None)) => screen.handle(input),
            (_, Screen::Host(host)) => host.handle(input),
        };

        self.grant(request?)
    }

    /// What can wait until this screen is up to date: the guests' screens, and the slow part of saving.
    pub fn sync(&mut self) {
        match &mut self.screen {
            Screen::Battle(battle) => battle.1.sync(),
            Screen::Host(host) => host.sync(),
            _ => {}
        }
    }

    /// What to say on the way out.
    pub fn farewell(&self) -> Option<String> {
        let (table, host) = match &self.screen {
            Screen::Battle(battle) => (&battle.1, None),
            Screen::Host(host) => (host.table(), Some(host)),
            _ => return None,
        };
        let path = table.save_path()?.display();
        Some(printable(&match (table.save_trouble(), table.view(None).outcome(), host) {
            (Some(trouble), ..) => format!("The game could not be saved to {path}: {trouble}"),
            (None, Some(_), _) => format!(
                "{}\nThe game is saved in {path}\nWatch it with: assegai replay",
                table.view(None).prompt()
            ),
            (None, None, Some(host)) => host::farewell(host),
            (None, None, None) => format!("The game is saved in {path}\nContinue it with: assegai resume"),
        }))
    }
}
