//! The policy's weights for one heading. An answer's facts, its piece's and the battle's go through one small layer, and
//! what comes out is added to `regular`'s opinion.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Question;
use crate::players::weights::{Row, WIDTH, add, add_facts, dot, spread, write};

/// There is a row for each place that a fact can have, and then this one.
const RESULT: usize = 256;
/// How much of a sum below nought gets through. With none, a third of the layer soon stops learning.
const LEAK: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<usize, Row>")]
pub struct Layer(Vec<Row>);

impl Default for Layer {
    fn default() -> Self {
        Self(vec![[0.0; WIDTH]; RESULT + 1])
    }
}

impl From<BTreeMap<usize, Row>> for Layer {
    fn from(rows: BTreeMap<usize, Row>) -> Self {
        Self((0..=RESULT).map(|place| rows.get(&place).copied().unwrap_or_default()).collect())
    }
}

impl Layer {
    /// It has no opinion of its own until it has learnt one.
    pub fn untaught(weight: impl FnMut() -> f32) -> Self {
        let mut layer = Self::default();
        layer.0[..RESULT].as_flattened_mut().fill_with(weight);
        layer
    }

    pub fn weights(&self) -> &[f32] {
        self.0.as_flattened()
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    /// A row to a line, leaving out those that are never used.
    pub fn to_json(&self) -> String {
        let used = self.0.iter().enumerate().filter(|(_, row)| row.iter().any(|&weight| weight != 0.0));
        let rows: Vec<String> = used.map(|(place, row)| format!("\"{place}\":{}", write(row))).collect();
        format!("{{\n{}\n}}", rows.join(",\n"))
    }

    pub fn likings(&self, question: &Question) -> Vec<f32> {
        self.likings_from(question, &self.hidden(question))
    }

    /// The layer, for each answer.
    fn hidden(&self, question: &Question) -> Vec<Row> {
        let battle = add_facts([0.0; WIDTH], &self.0, question.battle());
        let pieces: Vec<Row> = question.pieces().map(|facts| add_facts(battle, &self.0, facts)).collect();
        let sums = question.answers.iter().map(|it| add_facts(pieces[it.piece], &self.0, question.facts(it)));
        sums.map(|sums| sums.map(|sum| sum.max(LEAK * sum))).collect()
    }

    fn likings_from(&self, question: &Question, hidden: &[Row]) -> Vec<f32> {
        question
            .answers
            .iter()
            .zip(hidden)
            .map(|(it, hidden)| it.prior + dot(hidden, &self.0[RESULT]))
            .collect()
    }

    /// Adds to `slope` how a loss would grow with each weight. `errors` is given the likings, and says how it grows
    /// with each of those.
    pub fn add_slope(&self, question: &Question, errors: impl FnOnce(&[f32]) -> Vec<f32>, slope: &mut Self) {
        let hidden = self.hidden(question);
        let errors = errors(&self.likings_from(question, &hidden));
        let (mut of_pieces, mut of_battle) = (vec![[0.0; WIDTH]; question.pieces().count()], [0.0; WIDTH]);
        for ((answer, hidden), error) in question.answers.iter().zip(&hidden).zip(errors) {
            add(&mut slope.0[RESULT], hidden, error);
            let through = hidden.map(|sum| if sum > 0.0 { error } else { LEAK * error });
            let of_hidden = std::array::from_fn(|place| through[place] * self.0[RESULT][place]);
            spread(&mut slope.0, question.facts(answer), &of_hidden);
            add(&mut of_pieces[answer.piece], &of_hidden, 1.0);
        }
        for (facts, of_piece) in question.pieces().zip(&of_pieces) {
            spread(&mut slope.0, facts, of_piece);
            add(&mut of_battle, of_piece, 1.0);
        }
        spread(&mut slope.0, question.battle(), &of_battle);
    }
}
