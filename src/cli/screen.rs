//! The screen that is up, and the game that is open on it.

use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::failure::{Failure, quoted};
use super::home::Home;
use super::menu;
use super::watch::Watch;
use super::workshop::Workshop;
use crate::content::printable;
use crate::net::{self, Host, Listener, Presence, PublicName, Wake};
use crate::table::{Autosave, Replay, SaveError, Series, Setup, Table};
use crate::tui::{BattleScreen, CampaignScreen, ReplayScreen, SetupScreen, TitleScreen};

pub enum Screen {
    Title(TitleScreen),
    Setup(Box<SetupScreen>),
    Battle(Box<(BattleScreen, Table)>),
    Host(Box<Host>),
    /// With the choice of who will play on from it, while that is being made.
    Replay(Box<ReplayScreen>, Option<Box<SetupScreen>>),
    Viewer(Box<Watch>),
    Editor(Box<Workshop>),
    Campaign(Box<CampaignScreen>),
    Saves(Box<Archive>),
}

impl Screen {
    pub fn title(home: &Home) -> Self {
        Self::Title(menu::title(home))
    }

    pub fn battle(mut table: Table, notice: Option<String>) -> Self {
        table.answer_unasked();
        Self::Battle((BattleScreen::new(&table, notice), table).into())
    }

    /// Between its battles.
    pub fn campaign(series: Series) -> Result<Self, Failure> {
        let war = series.war().cloned().ok_or_else(|| Failure::Other("that is not a campaign".into()))?;
        Ok(Self::Campaign(CampaignScreen::new(series, war)?.into()))
    }

    /// A game that was hosted is hosted again, since at one keyboard it would show the guests' hands.
    pub fn resumed(
        home: &Home,
        mut table: Table,
        notice: Option<String>,
        wake: Wake,
    ) -> Result<Self, Failure> {
        if let Some(series) = table.go_back_to_war() {
            return Self::campaign(series);
        }
        if !table.save_path().is_some_and(|path| net::was_hosted(path, table.seed())) {
            return Ok(Self::battle(table, notice));
        }
        let game = GameToHost::Resumed(table.into(), notice);
        Ok(Self::Host(game.host(home, Listening::default(), Presence::Usual, wake)?.into()))
    }

    pub fn replay(path: &Path, turn: Option<usize>) -> Result<Self, Failure> {
        let mut screen = ReplayScreen::new(Replay::open(path)?)?;
        if let Some(turn) = turn {
            screen.study(turn);
        }
        Ok(Self::Replay(screen.into(), None))
    }

    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Battle(battle) => Some(&battle.1),
            Self::Host(host) => Some(host.table()),
            _ => None,
        }
    }

    /// The guests' screens, and the slow part of saving.
    pub fn sync(&mut self) {
        match self {
            Self::Battle(battle) => battle.1.sync(),
            Self::Host(host) => host.sync(),
            _ => {}
        }
    }

    /// Why the game is not saved, if it is not.
    pub fn save_trouble(&self) -> Option<String> {
        let table = self.table()?;
        Some(printable(&format!(
            "cannot save to {}: {}",
            table.save_path()?.display(),
            table.save_trouble()?
        )))
    }

    pub fn save_in(&mut self, other: Autosave) -> Result<(), SaveError> {
        match self {
            Self::Battle(battle) => battle.1.save_in(other),
            Self::Host(host) => host.save_in(other),
            _ => Ok(()),
        }
    }

    /// For when there is nobody to ask. Returns what to say on the way out, or else what has been lost.
    pub fn close(&mut self, home: &Home) -> Result<Option<String>, String> {
        if let Self::Editor(workshop) = self {
            return workshop.close();
        }
        self.sync();
        match self.save_trouble() {
            Some(trouble) if !home.saves.rescue(|other| self.save_in(other)) => Err(loss(&trouble)),
            Some(trouble) => Ok(self.farewell().map(|farewell| format!("warning: {trouble}\n{farewell}"))),
            None => Ok(self.farewell()),
        }
    }

    pub fn farewell(&self) -> Option<String> {
        let (view, path) = (self.table()?.view(None), self.table()?.save_path()?);
        let saved = format!("The game is saved in {}", path.display());
        Some(printable(&match self {
            Self::Host(_) => format!(
                "The game is saved. To carry it on with the same commands: assegai host {}",
                quoted(path)
            ),
            _ if view.outcome().is_some() && !self.table()?.is_between_games() => {
                format!("{}\n{saved}\nWatch it with: assegai replay", view.prompt())
            }
            _ => format!("{saved}\nContinue it with: assegai resume"),
        }))
    }
}

pub fn loss(trouble: &str) -> String {
    format!("the latest play is lost: {trouble}")
}

/// A new one is not begun until there is a port to serve it on.
pub enum GameToHost {
    New {
        setup: Box<Setup>,
        seed: u64,
        save: Option<PathBuf>,
    },
    /// With anything that resuming has to say.
    Resumed(Box<Table>, Option<String>),
}

/// What is not given is as the game was last hosted.
#[derive(Default)]
pub struct Listening {
    pub address: Option<std::net::SocketAddr>,
    pub public: Option<PublicName>,
    /// The program that tells an absent player of their turn. It is never remembered.
    pub notify: Option<PathBuf>,
}

impl GameToHost {
    pub fn host(
        self,
        home: &Home,
        listening: Listening,
        presence: Presence,
        wake: Wake,
    ) -> Result<Host, Failure> {
        let earlier = if let Self::Resumed(table, _) = &self { Some(&**table) } else { None };
        let listener = Listener::open(&home.folder, listening.address, listening.public, earlier, wake)?;
        let (table, notice) = match self {
            Self::Resumed(table, notice) => (*table, notice),
            Self::New { mut setup, seed, save } => {
                save.as_deref().map_or(Ok(()), net::require_room_for_codes)?;
                setup.seats.part_wings(&setup.scenario);
                let table = if let Some(path) = save {
                    home.new_table(*setup, seed, Some(&path))?
                } else {
                    // Its commands may be sent out before anybody acts, so it is saved from the start.
                    let save = home.saves.create(&setup.files.id());
                    Table::new(*setup, seed, Some(save))
                };
                (table, None)
            }
        };
        let mut host = Host::new(listener, table, presence, home.saves.clone())?;
        if let Some(program) = listening.notify {
            host.notify_with(program);
        }
        if let Some(notice) = notice {
            host.tell(notice);
        }
        Ok(host)
    }
}
