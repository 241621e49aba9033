//! The features that stand on hex sides.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::party::is_default;
use crate::engine::core::FeatureId;
use crate::hex::{Direction, Grid, Hex};

/// A feature on one side of the hex that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    pub hex: Hex,
    pub side: Direction,
    pub kind: FeatureId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u8,
}

impl Work {
    pub const fn new(hex: Hex, side: Direction, kind: FeatureId) -> Self {
        Self { hex, side, kind, damage: 0 }
    }

    /// The hex on its other side.
    pub fn beyond(self) -> Hex {
        self.hex.step(self.side)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Works {
    /// Sorted by place.
    all: Vec<Work>,
    /// For each hex as far as the last that has any, its first work and the sides that have one. Every move and shot asks.
    index: Arc<Vec<(u16, u8)>>,
}

impl Works {
    pub fn iter(&self) -> impl Iterator<Item = Work> {
        self.all.iter().copied()
    }

    #[inline]
    pub fn on(&self, hex: Hex, side: Direction) -> Option<FeatureId> {
        self.find(hex, side).map(|work| work.kind)
    }

    /// Those that belong to a hex.
    pub fn of(&self, hex: Hex) -> &[Work] {
        let (first, sides) =
            place_of(hex).and_then(|place| self.index.get(place)).copied().unwrap_or_default();
        &self.all[usize::from(first)..][..sides.count_ones() as usize]
    }

    /// What stands between two neighbours, whichever of them it belongs to.
    #[inline]
    pub fn between(&self, one: Hex, other: Hex) -> Option<Work> {
        let side = self.all.first().and_then(|_| one.side_toward(other))?;
        self.find(one, side).or_else(|| self.find(other, side.opposite())).copied()
    }

    /// Replaces whatever stood there.
    pub fn build(&mut self, work: Work) {
        if Self::put(&mut self.all, work) {
            self.reindex();
        }
    }

    /// Returns whether the place was empty.
    fn put(all: &mut Vec<Work>, work: Work) -> bool {
        let found = all.binary_search_by_key(&(work.hex, work.side), |work| (work.hex, work.side));
        match found {
            Ok(place) => all[place] = work,
            Err(place) => all.insert(place, work),
        }
        found.is_err()
    }

    pub fn remove(&mut self, hex: Hex, side: Direction) {
        self.all.retain(|work| (work.hex, work.side) != (hex, side));
        self.reindex();
    }

    pub fn clear(&mut self, hex: Hex) {
        self.all.retain(|work| work.hex != hex);
        self.reindex();
    }

    fn find(&self, hex: Hex, side: Direction) -> Option<&Work> {
        let &(first, sides) =
            self.index.get(place_of(hex)?).filter(|(_, sides)| sides >> side as u8 & 1 == 1)?;
        self.all.get(usize::from(first) + (sides & ((1 << side as u8) - 1)).count_ones() as usize)
    }

    fn reindex(&mut self) {
        let mut index = Vec::new();
        for (number, work) in (0..=u16::MAX).zip(&self.all) {
            if let Some(place) = place_of(work.hex) {
                index.resize(place + 1, (number, 0));
                index[place].1 |= 1 << work.side as u8;
            }
        }
        self.index = index.into();
    }
}

/// On the largest grid.
fn place_of(hex: Hex) -> Option<usize> {
    let [row, column] = [hex.row(), hex.column()].map(|number| number as u16 as usize);
    (row < Grid::MOST_ROWS && column < Grid::MOST_COLUMNS).then(|| row * Grid::MOST_COLUMNS + column)
}

impl FromIterator<Work> for Works {
    fn from_iter<I: IntoIterator<Item = Work>>(all: I) -> Self {
        let mut works = Self::default();
        for work in all {
            Self::put(&mut works.all, work);
        }
        works.reindex();
        works
    }
}
