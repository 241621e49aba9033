//! Parties of figures, and the ring round one.

use super::counters::{SQUARE, STACK, UNSTEADY};
use super::ground::RING;
use super::scene::Counter;
use super::{PLANNED, Picture, SortScreen, units};
use crate::hex::Hex;

pub const SCREEN: SortScreen = SortScreen {
    tally: |_, _, _| Vec::new(),
    // A kind that neither moves nor numbers more than one is only ever a key figure.
    has_counter: |kind| kind.strength > 1 || kind.pace > 0 || kind.march > 0,
    marks: &[
        (PLANNED, "a planned move"),
        (STACK, "several parties"),
        (SQUARE, "in square"),
        (UNSTEADY, "shaken or pinned"),
        (RING, "inside a ring"),
    ],
    keyed: &["number=men", "★=leader"],
    threats: "how many of the enemy could come next to",
    charted: "Killed and wounded",
    ..units::SCREEN
};

impl Picture<'_> {
    pub(super) fn is_ringed(self, hex: Hex) -> bool {
        self.scenario.rules.units.entries().any(|kind| kind.figure().ring.is_some())
            && self.scene.counters.iter().any(|Counter { badge, hex: centre, .. }| {
                self.scenario.rules.units[badge.kind]
                    .figure()
                    .ring
                    .is_some_and(|ring| centre.distance(hex) <= ring.into())
            })
    }
}
