//! The steps of a fight for a walled post.

mod assault;
mod burn;
mod clash;
mod labour;
mod notice;
mod redeploy;
mod route;
mod storm;

pub use assault::{Assault, Closing};
pub use clash::Clash;
pub use labour::Labour;
pub use redeploy::{Detailing, Posting, Redeploy, Regroup, Sending};
pub use storm::Storm;
