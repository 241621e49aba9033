//! The lines of a save: a header, then one JSON object for each thing that happened.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::Series;
use super::seats::SavedSeats;
use crate::content::Files;
use crate::content::json::Codec;
use crate::engine::{Checkpoint, Event};

pub const FORMAT: &str = "assegai-save";
pub const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u64,
    /// The battle's name.
    pub title: String,
    pub seed: u64,
    pub seats: Json,
    pub files: Files,
}

pub enum Record {
    /// Opens a turn.
    Checkpoint(Box<Checkpoint>),
    SavedLine(SavedLine),
    /// The seats from here on.
    Seats(SavedSeats),
    /// Only this many of the entries since the last checkpoint stand.
    Rewind(usize),
    /// The match or campaign that the game is part of, from here on.
    Series(Option<Series>),
    /// What its player calls it.
    Name(String),
}

/// A command and what came of it. The first entry has no command: it is the opening of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedLine {
    pub action: String,
    /// How many earlier events it takes back.
    pub undone: usize,
    pub events: Vec<Event>,
}

impl Record {
    pub fn write(&self, codec: &Codec) -> Json {
        match self {
            Self::Checkpoint(checkpoint) => json!({ "checkpoint": codec.write(checkpoint) }),
            Self::SavedLine(SavedLine { action, undone: 0, events }) => {
                json!({ "action": action, "events": events.iter().map(|event| codec.write_event(event)).collect::<Json>() })
            }
            Self::SavedLine(SavedLine { action, undone, .. }) => {
                json!({ "action": action, "undone": undone, "events": [] })
            }
            Self::Seats(seats) => json!({ "seats": seats }),
            Self::Rewind(entries) => json!({ "rewind": entries }),
            Self::Series(Some(series)) => json!({ "series": series }),
            Self::Series(None) => json!({ "series": false }),
            Self::Name(name) => json!({ "name": name }),
        }
    }

    pub fn read(codec: &Codec, line: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Line {
            checkpoint: Option<Json>,
            action: Option<String>,
            #[serde(default)]
            undone: usize,
            events: Option<Vec<Json>>,
            seats: Option<Json>,
            rewind: Option<usize>,
            series: Option<Json>,
            name: Option<String>,
        }
        let record = match serde_json::from_slice(line).map_err(|_| "it is not a line of a save")? {
            Line { checkpoint: Some(checkpoint), .. } => codec.read(checkpoint).map(Self::Checkpoint),
            Line { action: Some(action), undone, events: Some(events), .. } => {
                let events =
                    events.into_iter().map(|event| codec.read_event(event)).collect::<Result<_, _>>();
                events.map(|events| Self::SavedLine(SavedLine { action, undone, events }))
            }
            Line { seats: Some(seats), .. } => codec.read(seats).map(Self::Seats),
            Line { rewind: Some(entries), .. } => Ok(Self::Rewind(entries)),
            Line { series: Some(Json::Bool(false)), .. } => Ok(Self::Series(None)),
            Line { series: Some(series), .. } => {
                return serde_json::from_value(series).map(Self::Series).map_err(|error| error.to_string());
            }
            Line { name: Some(name), .. } => Ok(Self::Name(name)),
            _ => return Err("it is not a line of a save".into()),
        };
        record.map_err(|problems| problems.summary())
    }
}
