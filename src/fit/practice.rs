//! Fitting the policy. It answers by its own chances, and then likes an answer more or less by how the game went on.
//! That is a policy gradient, with the clipped steps of PPO and the evaluation as its critic.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::descent::{Adam, any_weight};
use crate::engine::Dice;
use crate::players::policy::{Heading, Layer, Policy, Question, chances};

/// How many times a batch of choices is gone over, and in how many steps.
const PASSES: usize = 2;
const STEPS: usize = 4;
/// About how many choices a step has.
const STEP: f32 = 1024.0;
/// An answer's chance is moved no further in one batch, once it has changed by this factor.
const CLIP: f32 = 1.25;
/// What it is worth at first to keep trying other answers.
const CURIOSITY: f32 = 0.0002;

/// An answer that the policy gave, and what came of it.
pub struct Choice {
    pub question: Question,
    pub answer: usize,
    /// The chance that it then had.
    pub chance: f32,
    /// By how much the game went better for its side than the evaluation had foretold.
    pub gain: f32,
}

impl Choice {
    /// By the policy's chances. What came of it is yet to be known.
    pub fn draw(question: Question, policy: &Policy, dice: &mut Dice) -> Self {
        const PARTS: usize = 1 << 20;
        let (chances, mut left) =
            (chances(&policy.likings(&question)), dice.below(PARTS) as f32 / PARTS as f32);
        let has_come = |chance: &f32| {
            left -= chance;
            left < 0.0
        };
        let answer = chances.iter().position(has_come).unwrap_or(0);
        Self { question, answer, chance: chances[answer], gain: 0.0 }
    }

    /// How the loss grows with each liking. They add up to nought, or all the likings would drift together.
    fn errors(&self, likings: &[f32], curiosity: f32) -> Vec<f32> {
        let chances = chances(likings);
        let change = chances[self.answer] / self.chance;
        let has_gone_far = if self.gain > 0.0 { change > CLIP } else { change < 1.0 / CLIP };
        let gain = if has_gone_far { 0.0 } else { self.gain * change.min(3.0) };
        let mean: f32 = chances.iter().zip(likings).map(|(chance, liking)| chance * liking).sum();
        let error = |(place, (&chance, liking)): (usize, (&f32, &f32))| {
            gain * (chance - f32::from(place == self.answer)) + curiosity * chance * (liking - mean)
        };
        chances.iter().zip(likings).enumerate().map(error).collect()
    }
}

#[derive(Default)]
pub struct Practice {
    policy: Policy,
    adams: BTreeMap<Heading, Adam>,
}

impl Practice {
    pub const fn policy(&self) -> &Policy {
        &self.policy
    }

    /// `progress` is how much of the course has gone, from 0 to 1.
    pub fn learn(&mut self, mut choices: Vec<Choice>, progress: f32, dice: &mut Dice) {
        dice.shuffle(&mut choices);
        let mut lessons: BTreeMap<Heading, Vec<Choice>> = BTreeMap::new();
        for choice in choices {
            let heading = choice.question.heading;
            let layer = self.policy.0.entry(heading).or_insert_with(|| Layer::untaught(|| any_weight(dice)));
            self.adams.entry(heading).or_insert_with(|| Adam::new(layer.weights()));
            lessons.entry(heading).or_default().push(choice);
        }
        let layers: Vec<_> = self.policy.0.iter_mut().zip(self.adams.values_mut()).collect();
        layers.into_par_iter().with_max_len(1).for_each(|((heading, layer), adam)| {
            let Some(choices) = lessons.get(heading) else { return };
            for step in (0..PASSES).flat_map(|_| choices.chunks(choices.len().div_ceil(STEPS))) {
                let mut slope = Layer::default();
                for choice in step {
                    let errors = |likings: &[f32]| choice.errors(likings, CURIOSITY * (1.0 - progress));
                    layer.add_slope(&choice.question, errors, &mut slope);
                }
                adam.step(layer.weights_mut(), |place| slope.weights()[place] / STEP, progress);
            }
        });
    }

    pub fn finish(mut self) -> Policy {
        for (layer, adam) in self.policy.0.values_mut().zip(self.adams.values()) {
            adam.clear_unused(layer.weights_mut());
        }
        self.policy
    }
}
