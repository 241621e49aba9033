//! The rules, each played out with queued dice.

mod field;
mod fight;

mod battle;
mod british_cards;
mod card_text;
mod counter_attack;
mod deck;
mod foresight;
mod leaders;
mod mission;
mod movement;
mod odds;
mod order_cards;
mod refusals;
mod retreat;
mod sections;
mod shared_cards;
mod sight;
mod sniper;
mod split_fire;
mod terrain;
mod turn;
mod victory;
mod wings;
mod zulu_cards;
mod zulu_hits;
