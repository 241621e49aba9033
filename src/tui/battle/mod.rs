//! The screen that a game is played on.

mod camera;
mod choices;
mod controls;
mod draw;
mod hand;
mod help;
mod log;
mod marks;
mod menu;
mod pager;
mod panel;
mod playback;
mod proposal;
mod tray;
mod verbs;

use std::time::Duration;

use camera::Camera;
use choices::Choices;
use menu::Menu;
use pager::Pager;
use playback::Playback;

use super::board::Geometry;
use super::canvas::Hotspots;
use super::input::Key;
use super::{Request, TableRequest};
use crate::engine::{Action, Refusal, SideId, View, WingId};
use crate::hex::{Hex, HexMap};
use crate::table::Table;

/// What the arrow keys are moving, and what Enter would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pointer {
    Board(Hex),
    /// One of the choices that are not on the board, or none of them yet.
    List(Option<usize>),
}

/// What the screen is doing, by precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Events are being played out, or the computer is at work.
    Watching,
    /// The keyboard must change hands before any cards are drawn.
    HandOver,
    Deciding,
    Over,
}

enum Overlay {
    Menu(Menu),
    Pager(Pager),
}

/// What a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spot {
    Choice(usize),
    Key(Key),
    MenuItem(usize),
    Tab(usize),
}

/// How the last frame was laid out, which is what the mouse and the arrow keys go by.
#[derive(Default)]
struct Drawn {
    spots: Hotspots<Spot>,
    /// `None` if the window was too small.
    board: Option<Geometry>,
    has_strip: bool,
}

pub struct BattleScreen {
    /// The side whose cards may be drawn.
    revealed: Option<SideId>,
    playback: Playback,
    choices: Choices,
    pointer: Pointer,
    overlay: Option<Overlay>,
    threats: Option<HexMap<u8>>,
    /// Shown in place of the prompt until the next key.
    notice: Option<Refusal>,
    /// Wasteful actions that the player has been warned of, in this decision.
    warned: Vec<Action>,
    /// The wing that made the last decision here.
    last_decider: Option<WingId>,
    camera: Camera,
    drawn: Drawn,
}

impl BattleScreen {
    pub fn new(table: &Table, notice: Option<String>) -> Self {
        let mut screen = Self {
            revealed: None,
            playback: Playback::new(table),
            choices: Choices::default(),
            pointer: Pointer::List(None),
            overlay: None,
            threats: None,
            notice: None,
            warned: Vec::new(),
            last_decider: table.view(None).to_act(),
            camera: Camera::default(),
            drawn: Drawn::default(),
        };
        screen.refresh(table, notice.map(Refusal::new));
        screen
    }

    /// Catches up with a table that has changed, or has refused to.
    pub fn refresh(&mut self, table: &Table, refusal: Option<Refusal>) {
        let (scenario, seats) = (table.scenario(), table.seats());
        let people = seats.sides_with_people(scenario);
        let acting = table.actor_view().side().filter(|_| !table.computer_is_to_act());
        self.revealed = match people[..] {
            [only] => Some(only),
            _ if seats.open_hands => acting.or(self.revealed),
            _ => self.revealed.filter(|&side| acting.is_none_or(|acting| acting == side)),
        };
        self.playback.catch_up(table);
        self.notice = refusal.or(self.notice.take());
        self.warned.clear();
        self.renew_choices(table);
    }

    fn renew_choices(&mut self, table: &Table) {
        let is_deciding = !table.computer_is_to_act() && !self.needs_hand_over(table);
        let view = if is_deciding { table.actor_view() } else { table.view(None) };
        self.choices = Choices::new(view, &self.choices);
        self.pointer = self.choices.first_pointer();
        self.threats = self.threats.take().filter(|_| is_deciding).map(|_| view.threats());
    }

    pub fn wake_in(&self, table: &Table) -> Option<Duration> {
        let computer = || table.computer_is_to_act().then_some(Duration::ZERO);
        self.playback.wake_in().or_else(computer).filter(|_| self.overlay.is_none())
    }

    /// Play waits while a menu or a page is open.
    pub fn tick(&mut self, elapsed: Duration, table: &Table) -> Option<Request> {
        if self.overlay.is_some() {
            return None;
        }
        self.playback.advance(elapsed);
        (self.playback.is_idle() && table.computer_is_to_act())
            .then_some(Request::Table(TableRequest::Proceed))
    }

    fn stage(&self, table: &Table) -> Stage {
        if !self.playback.is_idle() || table.computer_is_to_act() {
            Stage::Watching
        } else if table.view(None).outcome().is_some() {
            Stage::Over
        } else if self.needs_hand_over(table) {
            Stage::HandOver
        } else {
            Stage::Deciding
        }
    }

    fn needs_hand_over(&self, table: &Table) -> bool {
        let view = table.actor_view();
        view.needs_cards() && !table.computer_is_to_act() && view.side() != self.revealed
    }

    /// The view that decisions are drawn from. It is a spectator's until there is one to make.
    fn view<'a>(&self, table: &'a Table) -> View<'a> {
        if self.stage(table) == Stage::Deciding { table.actor_view() } else { table.view(None) }
    }
}

#[cfg(test)]
impl BattleScreen {
    pub(super) fn scene(&self) -> super::board::Scene {
        self.playback.frame().0
    }

    pub(super) fn geometry(&self) -> Option<Geometry> {
        self.drawn.board
    }

    /// The key that takes an action, if it is among the choices shown.
    pub(super) fn key_for(&self, action: Action) -> Option<char> {
        self.choices.all.iter().find(|choice| choice.action() == Some(action))?.key
    }

    /// Every label, and the key of every command.
    pub(super) fn alphabets() -> (&'static str, Vec<Key>) {
        (choices::LABELS, verbs::VERBS.iter().map(|&(_, key, ..)| key).collect())
    }
}
