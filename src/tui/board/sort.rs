//! How each sort of piece is shown.

use std::time::Duration;

use super::counters::Stack;
use super::scene::Counter;
use super::{Picture, Scene, brigades, figures, siege, units};
use crate::engine::scenario::Kind;
use crate::engine::{Event, Scenario, Sort, View};
use crate::hex::Hex;
use crate::tui::canvas::Canvas;

/// The unit of time in which events are played out.
pub const BEAT: Duration = Duration::from_millis(90);

/// So many beats of one length.
type Beats = (usize, Duration);

/// How much of it the header has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Ample,
    Tight,
}

pub struct SortScreen {
    /// All that stands in one hex, as one counter.
    pub(super) stack: fn(&Scenario, &[&Counter]) -> Option<Stack>,
    /// Draws it in letters.
    pub(super) draw: fn(Picture, &mut Canvas, &[&Counter]),
    /// The same in words, a line for each piece or each lot of like ones.
    pub in_hex: fn(View, Hex) -> Vec<String>,
    /// What the header counts, besides the score.
    pub tally: fn(&Scenario, &Scene, Room) -> Vec<String>,
    /// Whether a kind has a counter of its own, for the key to the board.
    pub has_counter: fn(&Kind) -> bool,
    /// The marks that only this sort uses, each with its meaning.
    pub marks: &'static [(char, &'static str)],
    /// Those that a stranger must be told, to know what the lettered pieces are.
    pub keyed: &'static [&'static str],
    /// What the figure on a threatened hex counts.
    pub threats: &'static str,
    /// What the report's chart of losses counts.
    pub charted: &'static str,
    /// How long an event is shown for, where that is not the usual.
    pub beats: fn(&Event) -> Option<Beats>,
}

impl SortScreen {
    pub fn of(scenario: &Scenario) -> &'static Self {
        match scenario.rules.sort {
            Sort::Units => &units::SCREEN,
            Sort::Figures => &figures::SCREEN,
            Sort::Siege => &siege::SCREEN,
            Sort::Brigades => &brigades::SCREEN,
        }
    }
}
