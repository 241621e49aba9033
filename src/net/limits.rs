//! All that is limited, as `docs/network.md` states it. A remark's length is the screen's affair.

use std::time::Duration;

/// At once, logged in or not.
pub const CONNECTIONS: usize = 64;
/// From one address at once, that have not yet reached a screen.
pub const ARRIVALS: usize = 16;
pub const SPECTATORS: usize = 16;
/// From connecting to asking for a screen. It includes reading `ssh`'s question about the host key.
pub const TIME_TO_LOG_IN: Duration = Duration::from_mins(2);
/// After so many, an address is turned away until it has sent none for [`LOCK_OUT`].
pub const WRONG_CODES: u32 = 10;
pub const LOCK_OUT: Duration = Duration::from_mins(1);
/// A connection that answers none of [`KEEPALIVES`] this far apart is dropped.
pub const KEEPALIVE: Duration = Duration::from_secs(30);
pub const KEEPALIVES: usize = 3;
/// A larger window is drawn in its top left.
pub const WINDOW: (u16, u16) = (300, 100);
/// The least time between one guest's keys, clicks and resizings. Faster ones wait their turn.
pub const INPUT_GAP: Duration = Duration::from_millis(2);
/// Waiting to be sent to one guest. After that they get none until they catch up, and then a whole screen.
pub const FRAMES: usize = 8;
/// So many in a burst, and then one for each [`REMARK_GAP`].
pub const REMARKS: u32 = 5;
pub const REMARK_GAP: Duration = Duration::from_secs(2);
pub const REMARKS_KEPT: usize = 200;
/// Of those, so many may be news of the table, so that comings and goings do not crowd out the talk.
pub const NEWS_KEPT: usize = 40;
/// After this, the program that tells a player of their turn is stopped.
pub const TIME_TO_NOTIFY: Duration = Duration::from_mins(5);
