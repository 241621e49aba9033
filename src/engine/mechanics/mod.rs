//! What steps are made of. Each mechanic is written once, and serves listing, previewing and
//! resolving alike, so the three cannot disagree.

pub mod attack;
pub mod brigade;
pub mod casualties;
pub mod contact;
pub mod duel;
pub mod front;
pub mod modifiers;
pub mod movement;
pub mod odds;
pub mod outlook;
pub mod pool;
pub mod retreat;
pub mod shot;
pub mod sight;
pub mod stacking;
pub mod strike;
pub mod threat;
pub mod throw;
pub mod volley;
pub mod walls;
