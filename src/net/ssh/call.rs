//! What passes between a guest's connection and the hosted game.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui_core::layout::Rect;
use tokio::sync::{mpsc, oneshot};

use crate::net::code::Code;
use crate::net::limits;
use crate::tui::{Depth, Typed};

/// Rouses the thread that runs the game.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// One screen at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClientId(pub u64);

impl ClientId {
    pub const HOST: Self = Self(0);
}

pub enum Call {
    /// Is this anybody's code?
    Knock(Code, oneshot::Sender<bool>),
    Arrive(ClientId, Arrival),
    /// This address has sent too many wrong codes.
    LockOut(IpAddr),
    Typed(ClientId, Typed),
    Resize(ClientId, Rect),

    Leave(ClientId),
}

pub struct Arrival {
    pub code: Code,
    pub window: Rect,
    pub depth: Depth,
    pub frames: mpsc::Sender<String>,
    /// What the guest is left with when the frames end.
    pub farewell: oneshot::Sender<Farewell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    Left,
    Displaced,
    Withdrawn,
    Full,
    Closed,
}

impl Farewell {
    pub const fn words(self) -> &'static str {
        match self {
            Self::Left => "You have left the table. The same command brings you back.",
            Self::Displaced => "Your seat has been taken up from another terminal.",
            Self::Withdrawn => "Your code no longer opens a seat. Ask the host for a new command.",
            Self::Full => "There is no room for another spectator.",
            Self::Closed => "The host has closed the table. Your command will work again when it reopens.",
        }
    }
}

pub fn channel(wake: Wake) -> (Caller, Calls) {
    let ((sender, receiver), is_roused) = (mpsc::channel(limits::CONNECTIONS), Arc::<AtomicBool>::default());
    (Caller { sender, wake, is_roused: is_roused.clone() }, Calls { receiver, is_roused })
}

#[derive(Clone)]
pub struct Caller {
    sender: mpsc::Sender<Call>,
    wake: Wake,
    is_roused: Arc<AtomicBool>,
}

impl Caller {
    /// It waits while the hosted is behind. If the hosted game has closed, so will the connection.
    pub async fn send(&self, call: Call) {
        if self.sender.send(call).await.is_ok() && !self.is_roused.swap(true, Ordering::SeqCst) {
            (self.wake)();
        }
    }
}

pub struct Calls {
    receiver: mpsc::Receiver<Call>,
    is_roused: Arc<AtomicBool>,
}

impl Calls {
    /// Only those that are waiting now, so that a flood cannot keep the screens from being drawn.
    pub fn take(&mut self) -> Vec<Call> {
        self.is_roused.store(false, Ordering::SeqCst);
        (0..self.receiver.len()).map_while(|_| self.receiver.try_recv().ok()).collect()
    }
}
