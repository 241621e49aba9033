//! The game's one source of chance.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{FaceId, Id, Roll, Rules, StepId};

/// A handful of battle dice, as they fell.
pub type Faces = SmallVec<[FaceId; 8]>;

/// One result, of either sort of die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Face(FaceId),
    Number(u8),
}

/// Rolls and shuffles are our own, on a named generator, so that a seed means the same game on
/// every machine and with every version of `rand`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stream", into = "Stream")]
pub struct Dice {
    seed: u64,
    generator: ChaCha8Rng,
    queued: VecDeque<FaceId>,
    queued_numbers: VecDeque<u8>,
    /// How often each step has begun, where each has a run of dice to itself.
    runs: Option<SmallVec<[u16; 32]>>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            generator: ChaCha8Rng::seed_from_u64(seed),
            queued: VecDeque::new(),
            queued_numbers: VecDeque::new(),
            runs: None,
        }
    }

    /// Each step begins a run of its own, so two games from one seed meet the same luck even after one has rolled more
    /// than the other. That lets a search tell two moves apart in far fewer games. They are never saved.
    pub fn by_step(seed: u64) -> Self {
        Self { runs: Some(SmallVec::new()), ..Self::new(seed) }
    }

    pub fn begin_step(&mut self, step: StepId) {
        let Some(runs) = &mut self.runs else { return };
        runs.resize(runs.len().max(step.index() + 1), 0);
        runs[step.index()] = runs[step.index()].wrapping_add(1);
        self.generator.set_stream((step.index() as u64) << 16 | u64::from(runs[step.index()]));
        self.generator.set_word_pos(0);
    }

    /// These results come up next, before any random one.
    pub fn queue(&mut self, dice: impl IntoIterator<Item = Die>) {
        for die in dice {
            match die {
                Die::Face(face) => self.queued.push_back(face),
                Die::Number(number) => self.queued_numbers.push_back(number),
            }
        }
    }

    /// A queued number that the die does not have counts as its nearest.
    pub fn throw(&mut self, Roll { count, sides }: Roll) -> Pips {
        let mut one = || {
            self.queued_numbers
                .pop_front()
                .unwrap_or_else(|| self.below(sides.into()) as u8 + 1)
                .clamp(1, sides)
        };
        (0..count).map(|_| one()).collect()
    }

    /// A number from 0 up to, but not including, `bound`. With a bound of 0 it is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        // The bias is under one part in 2^48 for any bound that a game uses.
        ((u128::from(self.generator.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u64 {
        self.generator.next_u64()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn roll(&mut self, rules: &Rules, count: u8) -> Faces {
        let die: Faces = rules.die().collect();
        (0..count)
            .filter_map(|_| self.queued.pop_front().or_else(|| die.get(self.below(die.len())).copied()))
            .collect()
    }
}

/// A generator as a save holds it: its seed, and how far it has run.
#[derive(Serialize, Deserialize)]
struct Stream {
    seed: u64,
    used: u64,
    queued: VecDeque<FaceId>,
    queued_numbers: VecDeque<u8>,
}

impl From<Dice> for Stream {
    fn from(dice: Dice) -> Self {
        Self {
            seed: dice.seed,
            used: dice.generator.get_word_pos() as u64,
            queued: dice.queued,
            queued_numbers: dice.queued_numbers,
        }
    }
}

impl From<Stream> for Dice {
    fn from(stream: Stream) -> Self {
        let mut dice =
            Self { queued: stream.queued, queued_numbers: stream.queued_numbers, ..Self::new(stream.seed) };
        dice.generator.set_word_pos(stream.used.into());
        dice
    }
}

pub type Pips = SmallVec<[u8; 8]>;
