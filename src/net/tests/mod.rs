//! The hosted game, with guests who need no sockets. `tests/binary/hosting.rs` has real ones.

mod absence;
mod addresses;
mod playing;
mod seats;
mod secrecy;
mod talk;

use std::time::Duration;

use ratatui_core::layout::Rect;
use russh::keys::ssh_key::Fingerprint;
use tempfile::TempDir;
use tokio::sync::{mpsc, oneshot};

use crate::net::code::Code;
use crate::net::game::HostedGame;
use crate::net::game::invitations::Invitations;
use crate::net::ssh::call::{Arrival, Call, ClientId, Farewell};

use super::{ListenAddress, Presence, limits};
use crate::table::{Saves, Setup, Table};
use crate::tests::fixture;
use crate::tui::Depth;
use crate::tui::tests::typed;

const SMALL: Rect = Rect::new(0, 0, 80, 24);
const LARGE: Rect = Rect::new(0, 0, 140, 40);
const KEY: Fingerprint = Fingerprint::Sha256([0xab; 32]);

struct Guest {
    frames: mpsc::Receiver<String>,
    farewell: oneshot::Receiver<Farewell>,
    terminal: vt100::Parser,
    /// Every byte so far.
    received: String,
    is_reading: bool,
}

struct Party {
    hosted: HostedGame,
    guests: Vec<Guest>,
    folder: TempDir,
}

/// An index into the guests.
#[derive(Clone, Copy)]
struct Who(usize);

impl Who {
    const fn id(self) -> ClientId {
        ClientId(self.0 as u64 + 1)
    }
}

impl Party {
    fn new() -> Self {
        Self::of(fixture::setup(), Presence::Headless)
    }

    fn of(mut setup: Setup, presence: Presence) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path().into());
        setup.seats.part_wings(&setup.scenario);
        let table = Table::new(setup, 1, Some(saves.create("game")));
        Self::around(table, presence, folder)
    }

    fn around(mut table: Table, presence: Presence, folder: TempDir) -> Self {
        let listen_address = ListenAddress::new(([127, 0, 0, 1], 1879).into(), None, KEY);
        let invitations = Invitations::for_table(&mut table, presence, &listen_address).unwrap();
        let hosted =
            HostedGame::new(table, invitations, listen_address, presence, Saves::new(folder.path().into()));
        Self { hosted, guests: Vec::new(), folder }
    }

    /// The host has stopped, and started again from the save.
    fn restarted(self) -> Self {
        let path = self.hosted.table.save_path().unwrap().to_owned();
        drop(self.hosted);
        Self::around(Table::resume(&path).unwrap().0, Presence::Headless, self.folder)
    }

    /// A wing's, or with `"spectators"` theirs.
    fn code(&self, seat: &str) -> Code {
        let wing = self.hosted.table.scenario().board.wings.find(seat);
        wing.map_or(self.hosted.invitations.spectators, |wing| self.hosted.invitations.places[wing].code)
    }

    fn admits(&mut self, code: Code) -> bool {
        let (reply, mut answer) = oneshot::channel();
        self.hosted.answer(Call::Knock(code, reply));
        answer.try_recv().unwrap()
    }

    fn arrive(&mut self, code: Code, window: Rect) -> Who {
        let (who, frames, farewell) =
            (Who(self.guests.len()), mpsc::channel(limits::FRAMES), oneshot::channel());
        let terminal =
            vt100::Parser::new(window.height.try_into().unwrap(), window.width.try_into().unwrap(), 0);
        self.guests.push(Guest {
            frames: frames.1,
            farewell: farewell.1,
            terminal,
            received: String::new(),
            is_reading: true,
        });
        self.call(Call::Arrive(
            who.id(),
            Arrival { code, window, depth: Depth::Full, frames: frames.0, farewell: farewell.0 },
        ));
        who
    }

    /// A first visit, past the lobby.
    fn join(&mut self, seat: &str, window: Rect) -> Who {
        let who = self.arrive(self.code(seat), window);
        while self.hosted.clients[&who.id()].lobby.is_some() {
            self.keys(who, "\r");
        }
        who
    }

    fn call(&mut self, call: Call) {
        self.hosted.answer(call);
        self.deliver();
    }

    fn deliver(&mut self) {
        self.hosted.paint();
        for guest in self.guests.iter_mut().filter(|guest| guest.is_reading) {
            while let Ok(frame) = guest.frames.try_recv() {
                guest.terminal.process(frame.as_bytes());
                guest.received += &frame;
            }
        }
    }

    fn keys(&mut self, who: Who, keys: &str) -> &mut Self {
        for typed in typed(keys) {
            self.call(Call::Typed(who.id(), typed));
        }
        self
    }

    /// At the host's own keyboard. Returns the screen afterwards.
    fn host_keys(&mut self, keys: &str) -> String {
        let mut frame = ratatui_core::buffer::Buffer::empty(SMALL);
        let look = crate::tui::Settings::default().look(Depth::Full);
        for typed in typed(keys) {
            self.hosted.draw(ClientId::HOST, &mut frame, look);
            self.hosted.handle(ClientId::HOST, typed);
        }
        self.hosted.draw(ClientId::HOST, &mut frame, look);
        self.deliver();
        crate::tui::tests::text_of(&frame)
    }

    /// Commands, as if each had come from its own screen.
    fn run(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            self.hosted.table.run(line);
            self.hosted.refresh();
            self.deliver();
        }
        self
    }

    /// Lets time pass until no screen will change by itself.
    fn settle(&mut self) -> &mut Self {
        for _ in 0..10_000 {
            let Some(wait) = self.hosted.wake_in() else {
                self.deliver();
                return self;
            };
            self.hosted.tick(wait.max(Duration::from_secs(1)));
        }
        panic!("the hosted never comes to rest");
    }

    fn text(&self, who: Who) -> String {
        self.guests[who.0].terminal.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn assert_shows(&mut self, who: Who, words: &str) -> &mut Self {
        assert!(self.text(who).contains(words), "\"{words}\" is not on the screen:\n{}", self.text(who));
        self
    }

    /// Not now, nor in any frame before.
    #[track_caller]
    fn assert_never_sent(&mut self, who: Who, words: &str) -> &mut Self {
        assert!(
            !self.guests[who.0].received.contains(words) && !self.text(who).contains(words),
            "\"{words}\" was sent"
        );
        self
    }

    fn farewell(&mut self, who: Who) -> &'static str {
        self.guests[who.0].farewell.try_recv().map_or("", Farewell::words)
    }
}
