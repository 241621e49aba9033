//! Counting and listing things in English.

use super::{FaceId, Scenario};

/// A Zulu name such as uThulwana has its capital already.
pub fn capital(text: &str) -> String {
    if text.chars().nth(1).is_some_and(char::is_uppercase) {
        return text.into();
    }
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

/// Whom a verb agrees with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    One,
    Many,
}

impl Number {
    pub fn verb(self, plain: &str) -> String {
        match (self, plain) {
            (Self::One, "are") => "is".into(),
            (Self::One, _) => format!("{plain}s"),
            (Self::Many, _) => plain.into(),
        }
    }
}

/// "1 die more", "2 dice fewer".
pub fn more_dice(change: i8) -> String {
    format!("{} {}", dice(change.unsigned_abs()), if change < 0 { "fewer" } else { "more" })
}

/// "1 hex farther", "2 hexes less".
pub fn farther(change: i8) -> String {
    format!("{} {}", hexes(change.unsigned_abs()), if change < 0 { "less" } else { "farther" })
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

/// Never rounds a doubtful thing to a certain one.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() as u8 {
        0 if chance > 0.0 => "<1%".into(),
        100 if chance < 1.0 - 1e-9 => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

/// The sentences that apply, as one paragraph.
pub fn sentences(all: impl IntoIterator<Item = Option<String>>) -> String {
    all.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
