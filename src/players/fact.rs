//! The numbers that fitted weights are applied to, and the usual ways to scale them.

use crate::engine::{Standing, View};

/// A fact is kept in so many parts of one, so that a fitting can hold many positions.
const PARTS: f32 = 1024.0;

/// One that is not nought. Most are.
#[derive(Clone, Copy)]
pub struct Fact {
    place: u8,
    parts: i16,
}

impl Fact {
    /// Those of some values that are not nought, in the places from `first` on.
    pub fn list<const N: usize>(first: usize, values: [f32; N]) -> impl Iterator<Item = Self> {
        let facts = (first..).zip(values).filter(|&(_, value)| value != 0.0);
        facts
            .map(|(place, value)| Self { place: place as u8, parts: (value.clamp(-4.0, 4.0) * PARTS) as i16 })
    }

    pub fn place(self) -> usize {
        self.place.into()
    }

    pub fn value(self) -> f32 {
        f32::from(self.parts) / PARTS
    }
}

/// A yes or a no, as a fact.
pub fn flag(is_so: bool) -> f32 {
    is_so.into()
}

/// A count, as a share of what is usual at most.
pub fn share(count: impl Into<f32>, usual: f32) -> f32 {
    count.into() / usual
}

/// The first two tracks that do not score. Each is a share of what it starts at, or of `least` if that is more.
pub fn other_tracks(view: View, standing: &Standing, least: u16) -> [f32; 2] {
    let tracks = view.scenario().rules.tracks.iter();
    let mut others = tracks.filter(|&(id, _)| standing.score.is_none_or(|score| score.track != id));
    [(); 2].map(|()| {
        others.next().map_or(0.0, |(id, track)| share(view.track(id), track.start.max(least).into()))
    })
}

/// Two lists of facts as one.
pub fn joined<const N: usize>(first: &[f32], second: &[f32]) -> [f32; N] {
    std::array::from_fn(|place| first.get(place).copied().unwrap_or_else(|| second[place - first.len()]))
}

/// How fast something fades with each hex. Beyond the table it is nothing.
pub struct Fading([f32; 32]);

pub const FAST: Fading = Fading::by(0.55);
pub const SLOW: Fading = Fading::by(0.85);

impl Fading {
    const fn by(rate: f32) -> Self {
        let (mut table, mut hexes) = ([1.0; 32], 1);
        while hexes < table.len() {
            table[hexes] = table[hexes - 1] * rate;
            hexes += 1;
        }
        Self(table)
    }

    pub fn at(&self, hexes: u16) -> f32 {
        self.0.get(usize::from(hexes)).copied().unwrap_or(0.0)
    }
}
