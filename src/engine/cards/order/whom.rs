//! Whom an order goes to: how many, in which sections, and standing where.

use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::engine::cards::handful::Handful;
use crate::engine::core::{Section, Sections};

/// Where a unit stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    #[default]
    Anywhere,
    NextToEnemy,
    /// Next to no enemy.
    ClearOfEnemy,
    /// The first is any, and each after it touches one that is already ordered.
    Linked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quota {
    All,
    /// In each section, if the order names several.
    UpTo(u8),
    /// One for each card that the wing holds.
    Hand,
    /// One for each die, of the class that it shows.
    Roll(Handful),
}

impl Quota {
    pub(super) fn schema(generator: &mut SchemaGenerator) -> Schema {
        let roll = json_schema!({ "type": "object", "properties": { "roll": generator.subschema_for::<Handful>() } });
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": 1 }, { "enum": ["all", "hand"] }, roll] })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Area {
    #[default]
    Anywhere,
    /// One section, of the player's choice.
    One,
    Each(Sections),
}

impl Area {
    pub(super) fn schema(_: &mut SchemaGenerator) -> Schema {
        let sections = json_schema!({ "enum": ["left", "centre", "center", "right"] });
        json_schema!({ "anyOf": [{ "type": "array", "items": sections }, { "enum": ["one", "any"] }] })
    }

    pub fn seen(self, mirrored: bool) -> Self {
        match self {
            Self::Each(sections) if mirrored => Self::Each(sections.mirrored()),
            _ => self,
        }
    }
}

impl<'de> Deserialize<'de> for Quota {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Units;
        impl<'de> Visitor<'de> for Units {
            type Value = Quota;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number from 1 to 255, \"all\", \"hand\", or dice such as { roll = 4 }")
            }

            fn visit_u64<E: de::Error>(self, units: u64) -> Result<Quota, E> {
                match u8::try_from(units) {
                    Ok(units @ 1..) => Ok(Quota::UpTo(units)),
                    _ => Err(E::invalid_value(de::Unexpected::Unsigned(units), &self)),
                }
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Quota, E> {
                match (word.trim().parse(), word.trim().to_lowercase().as_str()) {
                    (Ok(units), _) => self.visit_u64(units),
                    (_, "all") => Ok(Quota::All),
                    (_, "hand") => Ok(Quota::Hand),
                    _ => Err(E::unknown_variant(word, &["all", "hand", "a number"])),
                }
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Quota, A::Error> {
                #[derive(Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Dice {
                    roll: Handful,
                }
                Dice::deserialize(MapAccessDeserializer::new(table)).map(|dice| Quota::Roll(dice.roll))
            }
        }
        deserializer.deserialize_any(Units)
    }
}

impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Where;
        impl<'de> Visitor<'de> for Where {
            type Value = Area;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("\"left\", \"centre\", \"right\", a list of those, \"one\" or \"any\"")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Area, E> {
                match (Section::named(word.trim()), word.trim().to_lowercase().as_str()) {
                    (Some(section), _) => Ok(Area::Each(section.into())),
                    (_, "one") => Ok(Area::One),
                    (_, "any") => Ok(Area::Anywhere),
                    _ => Err(E::unknown_variant(word, &["left", "centre", "right", "one", "any"])),
                }
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Area, A::Error> {
                let sections = std::iter::from_fn(|| list.next_element::<Section>().transpose());
                match sections.collect::<Result<Sections, _>>()? {
                    none if none.is_empty() => Err(de::Error::invalid_length(0, &self)),
                    sections => Ok(Area::Each(sections)),
                }
            }
        }
        deserializer.deserialize_any(Where)
    }
}
