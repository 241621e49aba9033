//! The ssh host: one screen for each guest, around one table.
//!
//! The [`HostedGame`] holds the game and every screen, and runs on the caller's thread. The [`Server`] has a thread of its
//! own, and only carries calls in and frames out. Neither ever waits for a guest.

mod code;
mod game;
mod ssh;

mod limits;
mod notifier;
mod private;

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::game::HostedGame;
use self::game::invitations::Invitations;
pub use self::game::invitations::was_hosted;
use self::notifier::Notifier;
pub use self::ssh::address::{ListenAddress, PublicName};
pub use self::ssh::call::Wake;
use self::ssh::call::{Calls, ClientId};
use self::ssh::server::Server;
use ratatui_core::buffer::Buffer;

use crate::engine::{IdSet, WingId};
use crate::table::{Autosave, SaveError, Saves, Table, codes_beside};
use crate::tui::{LobbyRequest, Look, Pace, Request, Typed};

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot keep {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0} is damaged: {1}. It has been left as it is; move it away, and a new one is made")]
    Damaged(PathBuf, String),
    #[error(
        "this game's codes would go in {0}, which holds something else. It has been left as it is; move it \
         away, or use another save"
    )]
    InTheWay(PathBuf),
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
pub struct Listener {
    server: Server,
    calls: Calls,
    listen_address: ListenAddress,
}

impl Listener {
    /// What is not given is as it was when the `earlier` save was last hosted. Failing that, it listens on loopback.
    pub fn open(
        home: &Path,
        listen: Option<SocketAddr>,
        public: Option<PublicName>,
        earlier: Option<&Table>,
        wake: Wake,
    ) -> Result<Self, HostError> {
        let (key, (caller, calls)) = (private::host_key(home)?, ssh::call::channel(wake));
        let fingerprint = key.fingerprint(russh::keys::HashAlg::Sha256);
        let (address, name) = earlier.map(game::invitations::address).transpose()?.flatten().unzip();
        let server = Server::start(ssh::address::bind(listen.or(address))?, key, caller)?;
        let public = public.or(name.flatten());
        Ok(Self { listen_address: ListenAddress::new(server.address(), public, fingerprint), server, calls })
    }
}

/// For a save that is about to be made.
pub fn require_room_for_codes(save: &Path) -> Result<(), HostError> {
    let codes = codes_beside(save);
    // If the save is there too, that is the better thing to be told.
    if codes.exists() && !save.exists() { Err(HostError::InTheWay(codes)) } else { Ok(()) }
}

/// A game that is being served. Its fields are dropped in this order, so the guests are told before the server stops.
pub struct Host {
    hosted: HostedGame,
    notifier: Option<Notifier>,
    calls: Calls,
    server: Server,
}

impl Host {
    pub fn new(
        listener: Listener,
        mut table: Table,
        presence: Presence,
        saves: Saves,
    ) -> Result<Self, HostError> {
        let Listener { server, calls, listen_address } = listener;
        let invitations = Invitations::for_table(&mut table, presence, &listen_address)?;
        Ok(Self {
            hosted: HostedGame::new(table, invitations, listen_address, presence, saves),
            notifier: None,
            calls,
            server,
        })
    }

    /// From now on, it is run whenever a seat with nobody in it comes to act.
    pub fn notify_with(&mut self, program: PathBuf) {
        self.notifier = Some(Notifier::new(program));
    }

    pub const fn table(&self) -> &Table {
        &self.hosted.table
    }

    pub fn has_guests(&self) -> bool {
        !self.hosted.remotes.is_empty()
    }

    pub const fn listen_address(&self) -> &ListenAddress {
        &self.hosted.listen_address
    }

    /// Each open seat's wing or side with its `ssh` command, and last the spectators'.
    pub fn commands(&self) -> Vec<(String, String)> {
        self.hosted.commands()
    }

    /// What has happened at the table since this was last called, for a host with no screen.
    pub fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.hosted.news)
    }

    pub fn wake_in(&self) -> Option<Duration> {
        self.hosted.wake_in().into_iter().chain(self.notifier.as_ref().and_then(Notifier::wake_in)).min()
    }

    /// Lets time pass, and attends to whatever the guests have sent.
    pub fn tick(&mut self, elapsed: Duration) {
        self.hosted.tick(elapsed);
        self.calls.take().into_iter().for_each(|call| self.hosted.answer(call));
    }

    /// Brings the guests' screens up to date, waits for the disk, and then tells the next player if they are away.
    pub fn sync(&mut self) {
        self.hosted.paint();
        self.hosted.table.sync();
        let summons = self.hosted.call_next_player();
        let Some(notifier) = &mut self.notifier else { return };
        for warning in
            summons.and_then(|summons| notifier.tell(summons)).into_iter().chain(notifier.failures())
        {
            self.tell(crate::content::printable(&warning));
        }
    }

    /// At the host's own keyboard. What is not the table's business is passed back.
    pub fn handle(&mut self, typed: Typed) -> Option<Request> {
        match self.hosted.handle(ClientId::HOST, typed)? {
            Request::Lobby(LobbyRequest::ToggleNetwork) => {
                if let Err(error) = self.server.move_to(self.hosted.listen_address.other_address()) {
                    self.tell(error.to_string());
                }
                self.hosted.listen_address.move_to(self.server.address());
                self.hosted.keep_invitations();
                None
            }
            request => Some(request),
        }
    }

    /// Carries on in another save, with the codes beside it.
    pub fn save_in(&mut self, other: Autosave) -> Result<(), SaveError> {
        self.hosted.table.save_in(other)?;
        self.hosted.keep_invitations();
        Ok(())
    }

    pub fn tell(&mut self, notice: String) {
        self.hosted.tell(ClientId::HOST, notice);
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.hosted.set_pace(ClientId::HOST, pace);
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        self.hosted.draw(ClientId::HOST, buffer, look);
    }

    /// Whether the host's turn has come since this was last called.
    pub fn rings(&mut self) -> bool {
        self.hosted.rings(ClientId::HOST)
    }
}

#[cfg(test)]
mod tests;
