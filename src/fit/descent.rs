//! Moving weights down a slope, by Adam with weight decay.

use rayon::prelude::*;

use crate::engine::Dice;
use crate::players::chance::{Facts, Network};

/// How many positions make one step.
const STEP: usize = 256;
/// At first. It falls away over the course.
const RATE: f32 = 0.003;
const DECAY: f32 = 0.03;
/// How much of the mean slope, and of its mean square, is kept from one step to the next.
const MEMORY: [f32; 2] = [0.9, 0.995];

/// What a weight begins as.
pub fn any_weight(dice: &mut Dice) -> f32 {
    (dice.below(2001) as f32 / 1000.0 - 1.0) * 0.15
}

pub struct Adam {
    /// For each weight: its mean slope, and the mean square of that.
    slopes: Vec<[f32; 2]>,
    is_used: Vec<bool>,
    steps: i32,
}

impl Adam {
    pub fn new(weights: &[f32]) -> Self {
        Self { slopes: vec![[0.0; 2]; weights.len()], is_used: vec![false; weights.len()], steps: 0 }
    }

    /// `slope` is that of the weight in each place. `progress` is how much of the course has gone, from 0 to 1.
    pub fn step(&mut self, weights: &mut [f32], slope: impl Fn(usize) -> f32, progress: f32) {
        self.steps += 1;
        let (rate, [first, second]) = (RATE * (1.03 - progress), MEMORY.map(|it| 1.0 - it.powi(self.steps)));
        for (place, (weight, [mean, square])) in weights.iter_mut().zip(&mut self.slopes).enumerate() {
            let slope = slope(place);
            self.is_used[place] |= slope != 0.0;
            // The small sums keep a dead weight's numbers from growing so tiny that they are slow.
            *mean = MEMORY[0] * *mean + (1.0 - MEMORY[0]) * slope + 1e-20;
            *square = MEMORY[1] * *square + (1.0 - MEMORY[1]) * slope * slope + 1e-20;
            *weight -= rate * (*mean / first / ((*square / second).sqrt() + 1e-6) + DECAY * *weight);
        }
    }

    /// A weight that nothing has ever used would only be noise on a board that did use it.
    pub fn clear_unused(&self, weights: &mut [f32]) {
        for (weight, &is_used) in weights.iter_mut().zip(&self.is_used) {
            *weight *= f32::from(is_used);
        }
    }
}

/// The evaluation, as it is moved toward its targets.
pub struct Descent {
    network: Network,
    adam: Adam,
}

impl Descent {
    pub fn new(dice: &mut Dice) -> Self {
        let mut network = Network::default();
        network.weights_mut().fill_with(|| any_weight(dice));
        Self { adam: Adam::new(network.weights()), network }
    }

    pub const fn network(&self) -> &Network {
        &self.network
    }

    pub fn learn(&mut self, lessons: &[(&Facts, f32)], progress: f32) {
        for step in lessons.chunks(STEP) {
            let slope_of = |part: &[(&Facts, f32)]| {
                let mut slope = Network::default();
                for &(facts, target) in part {
                    self.network.add_slope(facts, target, &mut slope);
                }
                slope
            };
            let parts: Vec<Network> = step.par_chunks(STEP / 2).map(slope_of).collect();
            let slope =
                |place: usize| parts.iter().map(|part| part.weights()[place]).sum::<f32>() / STEP as f32;
            self.adam.step(self.network.weights_mut(), slope, progress);
        }
    }

    pub fn finish(mut self) -> Network {
        self.adam.clear_unused(self.network.weights_mut());
        self.network
    }
}
