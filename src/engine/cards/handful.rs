//! A number of dice that a card may leave to the size of the hand.

use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::engine::core::{MOST_DICE, Position, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handful {
    Dice(u8),
    /// One for each card that the wing holds.
    Hand,
}

/// Follows "1 die" or "1 unit" in a card's text.
pub const FOR_EACH_CARD: &str = "for each card you hold (counting this one)";

impl Position<'_> {
    /// By the acting wing, counting the one in play.
    pub fn cards_held(self) -> u8 {
        self.state.cards.hands[self.wing()].len() as u8 + u8::from(self.state.turn.card.is_some())
    }
}

impl Handful {
    pub const fn one() -> Self {
        Self::Dice(1)
    }

    pub fn count(self, position: Position) -> u8 {
        match self {
            Self::Dice(dice) => dice,
            Self::Hand => position.cards_held(),
        }
    }
}

impl fmt::Display for Handful {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dice(dice) => f.write_str(&words::dice(dice)),
            Self::Hand => write!(f, "1 die {FOR_EACH_CARD}"),
        }
    }
}

impl JsonSchema for Handful {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Handful".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
        "description": "A number of dice, or `\"hand\"` for as many as the wing has cards, counting this one.",
        "anyOf": [{ "type": "integer", "minimum": 0, "maximum": MOST_DICE }, { "enum": ["hand"] }],
        })
    }
}

impl<'de> Deserialize<'de> for Handful {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Dice;
        impl Visitor<'_> for Dice {
            type Value = Handful;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a number from 0 to {MOST_DICE}, or \"hand\"")
            }

            fn visit_u64<E: de::Error>(self, dice: u64) -> Result<Handful, E> {
                match u8::try_from(dice) {
                    Ok(dice @ ..=MOST_DICE) => Ok(Handful::Dice(dice)),
                    _ => {
                        Err(E::custom(format!("{dice} is out of range: this must be from 0 to {MOST_DICE}")))
                    }
                }
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Handful, E> {
                match word.trim().parse() {
                    Ok(dice) => self.visit_u64(dice),
                    Err(_) if word.trim().eq_ignore_ascii_case("hand") => Ok(Handful::Hand),
                    Err(_) => Err(E::unknown_variant(word, &["hand", "a number"])),
                }
            }
        }
        deserializer.deserialize_any(Dice)
    }
}
