//! What passes between a guest's connection and the hall.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{mpsc, oneshot};

use super::code::Code;
use super::limits;
use crate::tui::{Depth, Input};

/// Rouses the thread that runs the game.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// One screen at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SitterId(pub u64);

impl SitterId {
    pub const HOST: Self = Self(0);
}

pub enum Call {
    /// Is this anybody's code?
    Knock(Code, oneshot::Sender<bool>),
    Arrive(SitterId, Arrival),
    Input(SitterId, Input),
    Resize(SitterId, Window),

    Leave(SitterId),
}

pub struct Arrival {
    pub code: Code,
    pub window: Window,
    pub depth: Depth,
    pub frames: mpsc::Sender<String>,
    /// What the guest is left with when the frames end.
    pub farewell: oneshot::Sender<&'static str>,
}

/// Within the limit, whatever a guest has claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub columns: u16,
    pub rows: u16,
}

impl Window {
    /// A client that does not know its size says 0.
    pub fn new(columns: u32, rows: u32) -> Self {
        let within = |claimed: u32, usual, most: u16| {
            if claimed == 0 { usual } else { claimed.min(most.into()) as u16 }
        };
        Self { columns: within(columns, 80, limits::WINDOW.0), rows: within(rows, 24, limits::WINDOW.1) }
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
    /// It waits while the hall is behind. If the hall has closed, so will the connection.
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
