//! The ssh host: one screen for each guest, around one table.
//!
//! The [`Hall`] holds the game and every screen, and runs on the caller's thread. The [`Server`] has a thread of its
//! own, and only carries calls in and frames out. Neither ever waits for a guest.

mod call;
mod code;
mod connection;
mod doorway;
mod gate;
mod hall;
mod invitations;
mod keyboard;
mod limits;
mod motions;
mod private;
mod remote;
mod seating;
mod server;
mod sitter;
mod talk;

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use call::Wake;
use call::{Calls, SitterId};
pub use doorway::Doorway;
use hall::Hall;
use invitations::Invitations;
pub use invitations::was_hosted;
use ratatui::buffer::Buffer;
use server::Server;

use crate::engine::{IdSet, WingId};
use crate::table::{Saves, Table};
use crate::tui::{Input, LobbyRequest, Look, Pace, Request};

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot keep {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0} is damaged: {1}. It has been left as it is; move it away, and a new one is made")]
    Damaged(PathBuf, String),
    #[error("a hosted game must be saved, and {0}")]
    Unsaved(String),
    #[error("the system gives no random numbers: {0}")]
    Random(#[from] rand::rngs::SysError),
}

/// Who is at the host's own keyboard.
#[derive(Clone, Copy)]
pub enum Presence {
    /// Nobody, and there is no screen. Every person's seat is a guest's.
    Headless,
    /// Whoever was last time, or else the holder of the first seat.
    Usual,
    Holding(IdSet<WingId>),
}

/// A port that is listened on and a key to show, before there is a game to let anybody into.
pub struct Venue {
    server: Server,
    calls: Calls,
    doorway: Doorway,
}

impl Venue {
    /// With no address it listens on loopback: at the port of the `earlier` save's commands, or at the first free one.
    pub fn open(
        home: &Path,
        listen: Option<SocketAddr>,
        public: Option<String>,
        earlier: Option<&Table>,
        wake: Wake,
    ) -> Result<Self, HostError> {
        let (key, (caller, calls)) = (private::host_key(home)?, call::channel(wake));
        let fingerprint = key.fingerprint(russh::keys::HashAlg::Sha256).to_string();
        let port = earlier.map(invitations::port).transpose()?.flatten();
        let server = Server::start(doorway::bind(listen, port)?, key, caller)?;
        Ok(Self { doorway: Doorway::new(server.address(), public, fingerprint), server, calls })
    }
}

/// A game that is being served. Its fields are dropped in this order, so the guests are told before the server stops.
pub struct Host {
    hall: Hall,
    calls: Calls,
    server: Server,
}

impl Host {
    pub fn new(venue: Venue, mut table: Table, presence: Presence, saves: Saves) -> Result<Self, HostError> {
        let Venue { server, calls, doorway } = venue;
        let invitations = Invitations::for_table(&mut table, presence, doorway.port())?;
        Ok(Self { hall: Hall::new(table, invitations, doorway, presence, saves), calls, server })
    }

    pub const fn table(&self) -> &Table {
        &self.hall.table
    }

    pub fn has_guests(&self) -> bool {
        !self.hall.remotes.is_empty()
    }

    pub const fn doorway(&self) -> &Doorway {
        &self.hall.doorway
    }

    /// Each open seat's wing or side with its `ssh` command, and last the spectators'.
    pub fn commands(&self) -> Vec<(String, String)> {
        self.hall.commands()
    }

    /// What has happened at the table since this was last called, for a host with no screen.
    pub fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.hall.news)
    }

    pub fn wake_in(&self) -> Option<Duration> {
        self.hall.wake_in()
    }

    /// Lets time pass, and attends to whatever the guests have sent.
    pub fn tick(&mut self, elapsed: Duration) {
        self.hall.tick(elapsed);
        self.calls.take().into_iter().for_each(|call| self.hall.answer(call));
    }

    /// Brings the guests' screens up to date, and then waits for the disk.
    pub fn sync(&mut self) {
        self.hall.paint();
        self.hall.table.sync();
    }

    /// At the host's own keyboard. What is not the table's business is passed back.
    pub fn handle(&mut self, input: Input) -> Option<Request> {
        match self.hall.handle(SitterId::HOST, input)? {
            Request::Lobby(LobbyRequest::ToggleDoor) => {
                if let Err(error) = self.server.move_to(self.hall.doorway.other_address()) {
                    self.tell(error.to_string());
                }
                self.hall.doorway.move_to(self.server.address());
                None
            }
            request => Some(request),
        }
    }

    pub fn tell(&mut self, notice: String) {
        self.hall.tell(SitterId::HOST, notice);
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.hall.set_pace(SitterId::HOST, pace);
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        self.hall.draw(SitterId::HOST, buffer, look);
    }

    /// Whether the host's turn has come since this was last called.
    pub fn rings(&mut self) -> bool {
        self.hall.rings(SitterId::HOST)
    }
}

#[cfg(test)]
mod tests;
