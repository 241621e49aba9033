//! The steps of a fight for a walled post.

mod assault;
mod burn;
mod clash;
mod harass;
mod labour;
mod notice;
mod redeploy;
mod route;
mod storm;
mod toll;

pub use assault::{Assault, Closing};
pub use burn::Burn;
pub use clash::Clash;
pub use harass::Harass;
pub use labour::Labour;
pub use notice::Notice;
pub use redeploy::{Detailing, Posting, Redeploy, Regroup, Sending};
pub use storm::Storm;
pub use toll::Toll;
