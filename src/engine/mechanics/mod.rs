//! What steps are made of. Each mechanic is written once, and serves listing, previewing and
//! resolving alike, so the three cannot disagree.

pub mod attack;
pub mod movement;
pub mod odds;
pub mod pool;
pub mod retreat;
pub mod sight;
pub mod stacking;
pub mod strike;
