//! Units and leaders that roll battle dice: attacks, hits and retreats.

pub mod attack;
pub mod attacking;
pub mod barrage;
pub mod hits;
pub mod keys;
pub mod lasting;
pub mod odds;
pub mod outlook;
pub mod pool;
pub mod reacting;
pub mod retreat;
pub mod rules;
pub mod split;
pub mod state;
pub mod strike;
pub mod view;
pub mod wording;
