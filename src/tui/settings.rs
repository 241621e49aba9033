//! What a player has chosen about how the game looks and sounds.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ink::{Depth, Look, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Without it, what the terminal reports.
    #[serde(alias = "colors", skip_serializing_if = "Option::is_none")]
    pub colours: Option<Depth>,
    pub palette: Palette,
    pub ascii: bool,
    pub animation: Pace,
    pub bell: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            colours: None,
            palette: Palette::default(),
            ascii: false,
            animation: Pace::default(),
            bell: true,
        }
    }
}

impl Settings {
    pub fn look(self, reported: Depth) -> Look {
        Look { depth: self.colours.unwrap_or(reported), ascii: self.ascii, palette: self.palette }
    }
}

/// How quickly moves and dice are played out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Off,
}

impl Pace {
    /// How long something takes that would normally take so long.
    pub fn of(self, normal: Duration) -> Duration {
        match self {
            Self::Slow => normal * 7 / 4,
            Self::Normal => normal,
            Self::Fast => normal * 2 / 5,
            Self::Off => Duration::ZERO,
        }
    }
}
