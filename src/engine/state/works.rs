//! The features that stand on hex sides.

use serde::{Deserialize, Serialize};

use crate::engine::FeatureId;
use crate::hex::{Direction, Hex};

/// A feature on one side of the hex that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    pub hex: Hex,
    pub side: Direction,
    pub kind: FeatureId,
}

/// Sorted by place. There are few enough that a list beats a map of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Works(Vec<Work>);

impl Works {
    pub fn iter(&self) -> impl Iterator<Item = Work> {
        self.0.iter().copied()
    }

    pub fn on(&self, hex: Hex, side: Direction) -> Option<FeatureId> {
        self.find(hex, side).ok().map(|index| self.0[index].kind)
    }

    /// Replaces whatever stood there.
    pub fn build(&mut self, work: Work) {
        match self.find(work.hex, work.side) {
            Ok(index) => self.0[index] = work,
            Err(index) => self.0.insert(index, work),
        }
    }

    pub fn clear(&mut self, hex: Hex) {
        self.0.retain(|work| work.hex != hex);
    }

    fn find(&self, hex: Hex, side: Direction) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(hex, side), |work| (work.hex, work.side))
    }
}

impl FromIterator<Work> for Works {
    fn from_iter<I: IntoIterator<Item = Work>>(all: I) -> Self {
        let mut works = Self::default();
        all.into_iter().for_each(|work| works.build(work));
        works
    }
}
