//! The game in words. All of it is generated from the loaded files, so it is right for a house rule too.

mod brigades;
mod captions;
mod cards;
mod chances;
mod dispatch;
mod events;
mod forecast;
mod reference;
mod siege;

pub use brigades::{melee, units, whose};
pub(super) use captions::{caption, part};
pub use captions::{haven, losses, outcome, percent, piece, reason, sum};
pub use cards::Reader;
pub use chances::{any_of, duel, modifiers, test};
pub use dispatch::dispatch;
pub use events::{Effect, Entry, Weight, narrate};
pub use forecast::{Rank, forecast, headline, prospect};
pub use reference::{aims, reference, terrain_effects};
pub use siege::works;

use super::{FaceId, Scenario};

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 hit", "2 hits".
pub fn count(number: impl Into<u32>, noun: &str) -> String {
    count_as(number, noun, &format!("{noun}s"))
}

pub fn count_as(number: impl Into<u32>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn hexes(number: u8) -> String {
    count_as(number, "hex", "hexes")
}

pub fn dice(number: u8) -> String {
    count_as(number, "die", "dice")
}

/// "a, b and c".
pub fn list(items: impl IntoIterator<Item = String>, joiner: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {joiner} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

pub fn faces(scenario: &Scenario, dice: &[FaceId]) -> String {
    dice.iter().map(|&face| scenario.rules.faces[face].short.as_str()).collect::<Vec<_>>().join(" ")
}
