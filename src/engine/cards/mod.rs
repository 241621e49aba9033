//! Command cards: playing and drawing, orders, and a file for each effect.

pub mod build;
pub mod demolish;
pub mod draw;
pub mod emblem;
pub mod handful;
pub mod lasting;
pub mod order;
pub mod pile;
pub mod play_card;
pub mod rally;
pub mod reinforce;
pub mod repeat;
pub mod second_round;
pub mod snipe;
pub mod view;
pub mod withdraw;
pub mod wording;
