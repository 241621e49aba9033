//! What has become of a post under siege.

use serde::{Deserialize, Serialize};

use crate::engine::{IdSet, ZoneId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Siege {
    /// The areas that the defenders mean to leave. It binds nobody, but guides what is proposed.
    pub given_up: IdSet<ZoneId>,
    /// The buildings that have ever been alight.
    blazes: Vec<Blaze>,
    pub redoubt: Option<Redoubt>,
}

impl Siege {
    pub fn blaze(&self, building: ZoneId) -> Blaze {
        let known = self.blazes.iter().find(|blaze| blaze.building == building);
        known.copied().unwrap_or(Blaze { building, burning: None, ruin: Ruin::None })
    }

    pub fn set_blaze(&mut self, blaze: Blaze) {
        self.blazes.retain(|other| other.building != blaze.building);
        self.blazes.push(blaze);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blaze {
    pub building: ZoneId,
    /// For how many turns, counting from 0 in the turn that it was lit.
    pub burning: Option<u8>,
    pub ruin: Ruin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruin {
    None,
    Roofless,
    Gutted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Redoubt {
    pub site: ZoneId,
    pub turns_left: u8,
}
