//! When a battle was fought.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::value::Datetime;

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// A year, month and day in quotes, with or without the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Date(#[schemars(with = "String")] Datetime);

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let date = text.trim().parse::<Datetime>().ok().filter(|parsed| parsed.date.is_some());
        date.map(Self).ok_or_else(|| format!("`{text}` is not a date: write one such as \"1879-01-22\""))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.date.map_or(Ok(()), |date| {
            write!(f, "{} {} {}", date.day, MONTHS[usize::from(date.month) - 1], date.year)
        })
    }
}
