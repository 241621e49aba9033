//! The arithmetic that the evaluation and the policy share. `assegai fit` writes the weights in this folder.

use super::fact::Fact;

pub const WIDTH: usize = 32;

/// The weights of one fact, or the sums of one layer.
pub type Row = [f32; WIDTH];

pub fn add(sums: &mut Row, row: &Row, times: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * times;
    }
}

/// Each fact adds its own row, as many times as its value.
pub fn add_facts(mut sums: Row, rows: &[Row], facts: &[Fact]) -> Row {
    for fact in facts {
        add(&mut sums, &rows[fact.place()], fact.value());
    }
    sums
}

/// The way back from `add_facts`: a slope of the sums is passed on to each fact's row.
pub fn spread(slopes: &mut [Row], facts: &[Fact], of_sums: &Row) {
    for fact in facts {
        add(&mut slopes[fact.place()], of_sums, fact.value());
    }
}

pub fn dot(one: &Row, other: &Row) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// As JSON, to three places.
pub fn write(row: &Row) -> String {
    let numbers: Vec<String> =
        row.iter().map(|weight| ((weight * 1000.0).round() / 1000.0 + 0.0).to_string()).collect();
    format!("[{}]", numbers.join(","))
}
