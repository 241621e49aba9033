//! What a screen knows of the others at a table that is shared over the network.

use std::sync::Arc;

use crate::engine::{IdSet, SideId, WingId};
use crate::table::Command;

/// In letters.
pub const LONGEST_REMARK: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Company {
    /// The wings played at this screen. A spectator has none.
    pub wings: IdSet<WingId>,
    /// Those whose player is not connected.
    pub away: IdSet<WingId>,
    /// The talk that this screen may hear, the latest last.
    pub remarks: Vec<Arc<Remark>>,
    /// What others have proposed, and this screen's player has yet to agree to.
    pub motions: Vec<Motion>,
    pub is_host: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// `None` for news of the table itself.
    pub speaker: Option<Speaker>,
    pub audience: Audience,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speaker {
    pub name: String,
    /// `None` for a spectator.
    pub wing: Option<WingId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// A spectator's allies are the other spectators.
    Allies,
    Everyone,
}

/// Something that takes the agreement of every player whom it binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Resign(SideId),
    Draw,
    Rematch,
}

impl Motion {
    /// What it does to the game. A rematch is another game.
    pub const fn command(self) -> Option<Command> {
        match self {
            Self::Resign(side) => Some(Command::Resign(side)),
            Self::Draw => Some(Command::AgreeDraw),
            Self::Rematch => None,
        }
    }
}
