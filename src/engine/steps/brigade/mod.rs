//! The steps of a battle between brigades.

mod aid;
mod approach;
mod exposure;
mod manoeuvre;
mod melee;
mod rounds;

pub use aid::Aiding;
pub use approach::{Approach, Directing, Exploitation};
pub use exposure::Exposure;
pub use manoeuvre::{Manoeuvring, Obeying};
pub use melee::{CardMelee, Leading};
pub use rounds::{Committing, Round};
