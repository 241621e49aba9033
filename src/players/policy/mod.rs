//! The policy: which answers to a question are worth a search, where a turn is many pieces' parts. It is a correction
//! to `regular`'s opinion, fitted by self-play. A move there changes the chance by less than the evaluation's own
//! error, so the evaluation cannot pick one unaided.

mod actions;
mod layer;
mod places;
mod progress;
mod question;
mod survey;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use layer::Layer;
pub use progress::Progress;
pub use question::{Heading, Question};

use crate::engine::Sort;

/// A question under a heading that no fitting met is left to `regular`.
#[derive(Default)]
pub struct Policy(pub BTreeMap<Heading, Layer>);

impl Policy {
    /// `assegai fit` writes these files.
    pub fn fitted(sort: Sort) -> &'static Self {
        static READ: [OnceLock<Policy>; 4] = [const { OnceLock::new() }; 4];
        let file = match sort {
            Sort::Units => "[]",
            Sort::Figures => include_str!("../weights/figures-policy.json"),
            Sort::Siege => include_str!("../weights/siege-policy.json"),
            Sort::Brigades => include_str!("../weights/brigades-policy.json"),
        };
        READ[sort as usize].get_or_init(|| Self::from_json(file).unwrap_or_default())
    }

    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        Ok(Self(serde_json::from_str::<Vec<(Heading, Layer)>>(json)?.into_iter().collect()))
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let write = |(heading, layer): (&Heading, &Layer)| {
            Ok(format!("[{},{}]", serde_json::to_string(heading)?, layer.to_json()))
        };
        let layers: Vec<String> = self.0.iter().map(write).collect::<serde_json::Result<_>>()?;
        Ok(format!("[\n{}\n]\n", layers.join(",\n")))
    }

    /// Of each answer, in log odds.
    pub fn likings(&self, question: &Question) -> Vec<f32> {
        match self.0.get(&question.heading) {
            Some(layer) => layer.likings(question),
            None => question.answers.iter().map(|answer| answer.prior).collect(),
        }
    }
}

/// Likings, as chances that add up to one. `libm` gives the same on every machine.
pub fn chances(likings: &[f32]) -> Vec<f32> {
    let most = likings.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = likings.iter().map(|liking| libm::expf((liking - most).max(-16.0))).collect();
    let all: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / all).collect()
}
