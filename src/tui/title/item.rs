//! The lines of the title screen's menu, and what each says of itself.

use std::time::SystemTime;

use crate::content::{Shelf, printable};
use crate::engine::{Scenario, prose};
use crate::table::{Setup, Summary};
use crate::tui::Request;

/// A battle that can be played.
#[derive(Clone, Debug)]
pub struct Offer {
    /// What the library knows it by.
    pub reference: String,
    pub setup: Setup,
}

/// A file on the menu.
pub enum TitleEntry {
    Battle(Box<Offer>),
    Campaign {
        reference: String,
        name: String,
        briefing: String,
    },
    /// A deck or a rule set of the player's own, or any file that does not load.
    File {
        shelf: Shelf,
        reference: String,
        name: String,
        problem: Option<String>,
    },
}

pub struct SavedGame {
    pub summary: Summary,
    /// Taking it up opens its table to guests again.
    pub was_hosted: bool,
}

pub enum Item {
    Continue(SavedGame),

    TitleEntry(TitleEntry),
    /// The first battle, over ssh.
    Host(Box<Offer>),
    SavedGames,
    Draw,
    Cards,
    Settings,
    Quit,
}

impl Item {
    pub fn offer(&self) -> Option<&Offer> {
        if let Self::TitleEntry(TitleEntry::Battle(offer)) = self { Some(offer) } else { None }
    }

    /// What the library knows it by, if it is a board that could be drawn on.
    pub fn board(&self) -> Option<&str> {
        match self {
            Self::TitleEntry(TitleEntry::Battle(offer)) if !self.is_tutorial() => Some(&offer.reference),
            Self::TitleEntry(TitleEntry::File { shelf: Shelf::Boards, reference, .. }) => Some(reference),
            _ => None,
        }
    }

    pub fn is_tutorial(&self) -> bool {
        self.offer().is_some_and(|offer| offer.setup.scenario.board.script.is_some())
    }

    pub fn request(&self) -> Request {
        match self {
            Self::Continue(game) => Request::Resume(game.summary.path.clone()),
            Self::TitleEntry(TitleEntry::Campaign { reference, .. }) => Request::Campaign(reference.clone()),
            Self::TitleEntry(TitleEntry::Battle(offer)) if self.is_tutorial() => {
                Request::Start(offer.setup.clone().into())
            }
            Self::TitleEntry(TitleEntry::Battle(offer)) => Request::SetUp(offer.clone()),
            Self::TitleEntry(TitleEntry::File { shelf, reference, .. }) => {
                Request::View(*shelf, reference.clone())
            }
            Self::Host(offer) => Request::Host(offer.setup.clone().into()),
            Self::SavedGames => Request::SavedGames,
            Self::Draw => Request::Edit(None),
            Self::Cards => Request::BrowseCards,
            Self::Settings => Request::Settings,

            Self::Quit => Request::Quit,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Continue(SavedGame { summary, was_hosted: true }) => {
                format!("Host again: {}", summary.label())
            }
            Self::Continue(game) => format!("Continue: {}", game.summary.label()),
            Self::TitleEntry(TitleEntry::Campaign { name, .. }) => format!("New campaign: {name}"),
            Self::TitleEntry(TitleEntry::Battle(offer)) => {
                let verb = if self.is_tutorial() { "Learn to play" } else { "New game" };
                format!("{verb}: {}", offer.setup.scenario.board.name)
            }
            Self::TitleEntry(TitleEntry::File { shelf, name, .. }) => {
                format!("Your {}: {name}", shelf.noun())
            }
            Self::Host(_) => "Host a game for friends, over ssh".into(),
            Self::SavedGames => "Saved games".into(),
            Self::Draw => "Draw a battle of your own".into(),
            Self::Cards => "Browse the cards".into(),
            Self::Settings => "Settings".into(),

            Self::Quit => "Quit".into(),
        }
    }

    /// What tells one save from another on its line.
    pub fn note(&self, now: SystemTime) -> String {
        match self {
            Self::Continue(SavedGame { summary: save, .. }) => {
                let state = save.game.as_ref().map(|game| match &game.series {
                    Some(series) if series.campaign.is_some() => "campaign".into(),
                    Some(series) => format!("game {} of 2", series.game),
                    None => format!("round {}", game.round),
                });
                state.into_iter().chain([age(now, save.modified)]).collect::<Vec<_>>().join(", ")
            }
            Self::TitleEntry(TitleEntry::File { problem: Some(_), .. }) => "cannot be loaded".into(),
            Self::TitleEntry(TitleEntry::Battle(offer)) => {
                offer.setup.scenario.board.date.map(|date| date.to_string()).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// What is said under the menu.
    pub fn description(&self) -> String {
        match self {
            Self::Continue(SavedGame { summary: save, .. }) => {
let series = save.series().map(|series| format!("{}. ", series.title)).unwrap_or_default();
let state = save.game.as_ref().map(|game| format!("{series}{}. {}. {}.\n", game.players, game.score, game.turn));
printable(&format!("{}Saved in {}", state.unwrap_or_default(), save.path.display())) }
Self::TitleEntry(TitleEntry::Campaign { briefing, .. }) => briefing.clone(),
            Self::TitleEntry(TitleEntry::Battle(offer)) => offer.setup.scenario.board.briefing.clone(),
            Self::TitleEntry(TitleEntry::File { problem: Some(problem), .. }) => problem.clone(),
            Self::TitleEntry(TitleEntry::File { reference, .. }) => printable(reference),
            Self::Host(offer) => format!(
                "Friends join {} from their own terminals, with nothing to install. To host another battle, \
                 point at it and press n.",
                offer.setup.scenario.board.name
            ),
            Self::SavedGames => "Continue, name or delete any game, or watch it again and take over from any point.".into(),
            Self::Draw => "Paint the ground, set out the armies, and see how fair it is as you go. To start from a battle above, point at it and press e.".into(),
Self::Cards => "Every card of every deck, as each side reads it.".into(),
            Self::Settings => "Colours, a colour-blind palette, the speed of animation, and the bell.".into(),

            Self::Quit => "An unofficial implementation of a variant of Richard Borg's Battle Cry.".into(),
        }
    }
}

/// Who can play a battle, for how long, and with which rules.
pub fn facts(scenario: &Scenario) -> String {
    let players = match scenario.board.wings.len() {
        _ if scenario.board.script.is_some() => "1 player".into(),
        2 => "1 or 2 players".into(),
        most => format!("1 to {most} players"),
    };
    let length = scenario.board.minutes.map(|minutes| match (minutes / 60, minutes % 60) {
        (hours @ 1.., 0) => format!("about {}", prose::count(hours, "hour")),
        _ => format!("about {}", prose::count(minutes, "minute")),
    });
    [Some(players), length, Some(scenario.rules.name.clone())]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ")
}

fn age(now: SystemTime, then: SystemTime) -> String {
    let minutes = (now.duration_since(then).unwrap_or_default().as_secs() / 60) as u32;
    match minutes {
        0 => "just now".into(),
        1..60 => prose::count(minutes, "minute") + " ago",
        60..1440 => prose::count(minutes / 60, "hour") + " ago",
        _ => prose::count(minutes / 1440, "day") + " ago",
    }
}
