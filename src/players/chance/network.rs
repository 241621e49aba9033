//! The evaluation's weights. Each piece's facts go through one small layer; the two sides' sums and the facts of the whole go through
//! another; and the chance is the logistic function of what comes out.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::facts::{Facts, Subject, Topic};
use crate::engine::Sort;
use crate::players::weights::{Row, WIDTH, add, add_facts, dot, spread, write};

/// What a piece counts for in its side's sum.
const POOLED: f32 = 0.15;

/// The rows, in order: for a piece's facts, for the facts of the whole, for each side's sum, and for the result.
const WHOLE: usize = Topic::PLACES;
const SUMS: usize = WHOLE + Subject::PLACES;
const RESULT: usize = SUMS + 2 * WIDTH;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network(Vec<Row>);

/// What each layer made of a position.
struct Pass {
    /// The enemy's, and the viewer's.
    sums: [Row; 2],
    hidden: Row,
    odds: f32,
}

impl Default for Network {
    fn default() -> Self {
        Self(vec![[0.0; WIDTH]; RESULT + 1])
    }
}

impl Network {
    /// `assegai fit` writes these files.
    pub fn fitted(sort: Sort) -> &'static Self {
        const FILES: [&str; 4] = [
            include_str!("../weights/units.json"),
            include_str!("../weights/figures.json"),
            include_str!("../weights/siege.json"),
            include_str!("../weights/brigades.json"),
        ];
        static READ: [OnceLock<Network>; 4] = [const { OnceLock::new() }; 4];
        READ[sort as usize].get_or_init(|| {
            let read = serde_json::from_str::<Self>(FILES[sort as usize]).ok();
            read.filter(|network| network.0.len() == RESULT + 1).unwrap_or_default()
        })
    }

    pub fn weights(&self) -> &[f32] {
        self.0.as_flattened()
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    /// A row to a line, so that a change can be read.
    pub fn to_json(&self) -> String {
        format!("[\n{}\n]\n", self.0.iter().map(write).collect::<Vec<_>>().join(",\n"))
    }

    pub fn chance(&self, facts: &Facts) -> f32 {
        logistic(self.pass(facts, |_| ()).odds)
    }

    fn pass(&self, facts: &Facts, mut keep: impl FnMut(Row)) -> Pass {
        let mut sums = [[0.0; WIDTH]; 2];
        for (is_own, facts) in facts.pieces() {
            let piece = add_facts([0.0; WIDTH], &self.0, facts).map(|sum| sum.max(0.0));
            add(&mut sums[usize::from(is_own)], &piece, POOLED);
            keep(piece);
        }
        let mut hidden = add_facts([0.0; WIDTH], &self.0[WHOLE..], facts.whole());
        for (row, &sum) in self.0[SUMS..RESULT].iter().zip(sums.as_flattened()) {
            add(&mut hidden, row, sum);
        }
        let hidden = hidden.map(|sum| sum.max(0.0));
        Pass { sums, hidden, odds: dot(&hidden, &self.0[RESULT]) }
    }

    /// Adds to `slope` how the log loss against a target would grow with each weight.
    pub fn add_slope(&self, facts: &Facts, target: f32, slope: &mut Self) {
        let mut pieces = Vec::new();
        let Pass { sums, hidden, odds } = self.pass(facts, |piece| pieces.push(piece));
        let error = logistic(odds) - target;
        add(&mut slope.0[RESULT], &hidden, error);
        let of_hidden = where_active(&hidden, &self.0[RESULT].map(|weight| weight * error));
        spread(&mut slope.0[WHOLE..], facts.whole(), &of_hidden);
        let mut of_sums = [[0.0; WIDTH]; 2];
        for (row, (&sum, of_sum)) in (SUMS..).zip(sums.as_flattened().iter().zip(of_sums.as_flattened_mut()))
        {
            add(&mut slope.0[row], &of_hidden, sum);
            *of_sum = POOLED * dot(&self.0[row], &of_hidden);
        }
        for ((is_own, facts), piece) in facts.pieces().zip(&pieces) {
            spread(&mut slope.0, facts, &where_active(piece, &of_sums[usize::from(is_own)]));
        }
    }
}

fn where_active(layer: &Row, values: &Row) -> Row {
    std::array::from_fn(|place| if layer[place] > 0.0 { values[place] } else { 0.0 })
}

/// By arithmetic alone, since `exp` differs between machines and a seed must not.
fn logistic(odds: f32) -> f32 {
    let power = (0..10).fold(1.0 - f64::from(odds.clamp(-12.0, 12.0)) / 1024.0, |power, _| power * power);
    (1.0 / (1.0 + power)) as f32
}
