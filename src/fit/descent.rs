//! Moving the weights toward their targets, by Adam with weight decay.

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

pub struct Descent {
    network: Network,
    /// For each weight: its mean slope, and the mean square of that.
    slopes: Vec<[f32; 2]>,
    steps: i32,
}

impl Descent {
    pub fn new(dice: &mut Dice) -> Self {
        let mut network = Network::default();
        network.weights_mut().fill_with(|| (dice.below(2001) as f32 / 1000.0 - 1.0) * 0.15);
        Self { slopes: vec![[0.0; 2]; network.weights().len()], network, steps: 0 }
    }

    pub const fn network(&self) -> &Network {
        &self.network
    }

    /// `progress` is how much of the course has gone, from 0 to 1.
    pub fn learn(&mut self, lessons: &[(&Facts, f32)], progress: f32) {
        let rate = RATE * (1.03 - progress);
        for step in lessons.chunks(STEP) {
            let slope_of = |part: &[(&Facts, f32)]| {
                let mut slope = Network::default();
                for &(facts, target) in part {
                    self.network.add_slope(facts, target, &mut slope);
                }
                slope
            };
            let parts: Vec<Network> = step.par_chunks(STEP / 2).map(slope_of).collect();
            self.steps += 1;
            let [first, second] = MEMORY.map(|memory| 1.0 - memory.powi(self.steps));
            for (place, (weight, [mean, square])) in
                self.network.weights_mut().iter_mut().zip(&mut self.slopes).enumerate()
            {
                let slope = parts.iter().map(|part| part.weights()[place]).sum::<f32>() / STEP as f32;
                // The small sums keep a dead weight's numbers from growing so tiny that they are slow.
                *mean = MEMORY[0] * *mean + (1.0 - MEMORY[0]) * slope + 1e-20;
                *square = MEMORY[1] * *square + (1.0 - MEMORY[1]) * slope * slope + 1e-20;
                *weight -= rate * (*mean / first / ((*square / second).sqrt() + 1e-6) + DECAY * *weight);
            }
        }
    }

    /// A weight that no position has ever used would only be noise on a board that did use it.
    pub fn finish(mut self) -> Network {
        for (weight, [_, square]) in self.network.weights_mut().iter_mut().zip(self.slopes) {
            *weight *= f32::from(square > 1e-16);
        }
        self.network
    }
}
