//! One sitting at this terminal: input and time go to the screen that is up, and its requests are granted.

mod leaving;
mod requests;

use std::time::Duration;

use leaving::Leaving;
use ratatui_core::buffer::Buffer;

use super::home::Home;
use super::screen::Screen;
use super::workshop::Workshop;
use crate::content::printable;
use crate::net::Wake;
use crate::tui::console::Console;
use crate::tui::{Input, Press, Request, Typed};

/// What only the terminal can do.
#[derive(Clone, Copy)]
pub enum Interruption {
    Suspend,
    Quit,
}

pub struct Session {
    home: Home,
    screen: Screen,
    pub console: Console,
    wake: Wake,
    leaving: Option<Leaving>,
    /// The editor, while its board is being played.
    workshop: Option<Box<Workshop>>,
    /// The player has left a game that could not be saved.
    loss: Option<String>,
}

impl Session {
    pub const fn new(home: Home, screen: Screen, console: Console, wake: Wake) -> Self {
        Self { home, screen, console, wake, leaving: None, workshop: None, loss: None }
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (look, pace) = (self.console.preferences.look(), self.console.preferences.now.animation);
        match &mut self.screen {
            Screen::Title(screen) => screen.draw(buffer, look),
            Screen::Setup(screen) | Screen::Replay(_, Some(screen)) => screen.draw(buffer, look),
            Screen::Viewer(watch) => watch.screen.draw(buffer, look),
            Screen::Campaign(screen) => screen.draw(buffer, look),
            Screen::Saves(archive) => archive.screen.draw(buffer, look),
            Screen::Editor(workshop) => workshop.screen.draw(buffer, look),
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
                if host.rings() {
                    self.console.ring();
                }
            }
        }
        self.leaving.iter_mut().for_each(|leaving| leaving.draw(buffer, look));
    }

    /// Only a hosted game goes on behind a form.
    fn is_covered(&self) -> bool {
        self.console.preferences.is_open() || self.leaving.is_some()
    }

    /// How long until the screen changes by itself, if it will.
    pub fn wake_in(&self) -> Option<Duration> {
        match &self.screen {
            Screen::Host(host) => host.wake_in(),
            _ if self.is_covered() => None,
            Screen::Battle(battle) => battle.0.wake_in(&battle.1),
            Screen::Replay(screen, None) => screen.wake_in(),
            Screen::Viewer(watch) => Some(watch.wake_in()),
            Screen::Editor(workshop) => Some(workshop.wake_in()),
            Screen::Saves(archive) => archive.wake_in(),
            Screen::Title(_) | Screen::Setup(_) | Screen::Campaign(_) | Screen::Replay(..) => None,
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        let is_covered = self.is_covered();
        match &mut self.screen {
            Screen::Host(host) => host.tick(elapsed),
            _ if is_covered => {}
            Screen::Battle(battle) => {
                if let Some(request) = battle.0.tick(elapsed, &battle.1) {
                    self.grant(request);
                }
            }
            Screen::Replay(screen, None) => screen.tick(elapsed),
            Screen::Viewer(watch) => watch.tick(elapsed, &self.home.library),
            Screen::Editor(workshop) => workshop.tick(elapsed, &self.home.library),
            Screen::Saves(archive) => archive.read_on(),
            Screen::Title(_) | Screen::Setup(_) | Screen::Campaign(_) | Screen::Replay(..) => {}
        }
    }

    pub fn handle(&mut self, typed: Typed) -> Option<Interruption> {
        let typed = self.console.receive(typed)?;
        let input = if let Typed::Press(Press { input, .. }) = typed { Some(input) } else { None };
        let preferences = &mut self.console.preferences;
        let request = match (input, &mut self.screen) {
            (Some(Input::Interrupt), _) if self.leaving.is_some() => return Some(Interruption::Quit),
            (Some(Input::Interrupt), Screen::Editor(workshop)) => workshop.screen.interrupt(),
            (Some(Input::Interrupt), _) => return self.leave_if_saved(Request::Quit),
            (Some(Input::Suspend), Screen::Host(host)) => {
                host.tell("A host cannot step out: the game would stop for everybody.".into());
                None
            }
            (Some(Input::Suspend), _) => return Some(Interruption::Suspend),
            _ if self.leaving.is_some() => return self.go_on_leaving(typed),
            _ if preferences.is_open() => {
                let kept = self.home.keep_settings(preferences.handle(input?)?);
                preferences.trouble =
                    kept.err().map(|error| printable(&format!("They cannot be remembered: {error}")));
                None
            }
            (_, screen) => pass_on(typed, screen),
        };
        self.grant(request?)
    }

    /// Does what can wait until this screen is up to date. Returns whether the screen must then be drawn again.
    pub fn sync(&mut self) -> bool {
        let before = self.screen.save_trouble();
        self.screen.sync();
        before.is_some() != self.screen.save_trouble().is_some()
    }

    /// What to say on the way out, or else what has been lost.
    pub fn close(mut self) -> Result<Option<String>, String> {
        let farewell =
            self.workshop.map_or_else(|| self.screen.close(&self.home), |workshop| workshop.close());
        self.loss.map_or(farewell, Err)
    }
}

fn pass_on(typed: Typed, screen: &mut Screen) -> Option<Request> {
    match (typed, screen) {
        (typed, Screen::Host(host)) => return host.handle(typed),
        (typed, Screen::Saves(archive)) => return archive.screen.handle(typed),
        (Typed::Press(press), Screen::Campaign(screen)) => return screen.handle(press),
        (typed, Screen::Editor(workshop)) => return workshop.screen.handle(typed),
        (Typed::Press(press), Screen::Battle(battle)) => return battle.0.handle(press, &battle.1),
        (Typed::Press(press), Screen::Title(screen)) => return screen.handle(press.input),
        (Typed::Press(press), Screen::Setup(screen) | Screen::Replay(_, Some(screen))) => {
            return screen.handle(press.input);
        }
        (Typed::Press(press), Screen::Viewer(watch)) => return watch.screen.handle(press.input),
        (Typed::Press(press), Screen::Replay(screen, None)) => return screen.handle(press.input),
        (Typed::Paste(text), Screen::Setup(screen) | Screen::Replay(_, Some(screen))) => screen.paste(&text),
        (Typed::Paste(_), _) => {}
    }
    None
}
