//! The rules in `engine/cards`.

mod british_cards;
mod card_text;
mod counter_attack;
mod deck;
mod known_cards;
mod lasting;
mod order_cards;
mod reactions;
mod sections;
mod shared_cards;
mod sniper;
mod vocabulary;
mod wings;
mod zulu_cards;
