//! The rules, each played out with queued dice.

mod field;
mod fight;
mod figures;

mod battle;
mod british_cards;
mod card_text;
mod counter_attack;
mod deck;
mod foresight;
mod fugitives;
mod leaders;
mod mission;
mod movement;
mod myers;
mod odds;
mod order_cards;
mod refusals;
mod renaming;
mod retreat;
mod rorkes;
mod sections;
mod shared_cards;
mod sight;
mod sniper;
mod split_fire;
mod terrain;
mod turn;
mod victory;
mod wings;
mod zones;
mod zulu_cards;
mod zulu_hits;
