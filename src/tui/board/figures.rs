//! Parties of figures, and the ring round one.

use super::counters::{Note, SQUARE, STACK, Stack, UNSTEADY};
use super::ground::RING;
use super::scene::Counter;
use super::{PLANNED, Picture, SortScreen, units};
use crate::engine::Scenario;
use crate::hex::Hex;

pub const SCREEN: SortScreen = SortScreen {
    stack,
    tally: |_, _, _| Vec::new(),
    // A kind that neither moves nor numbers more than one is only ever a key figure.
    has_counter: |kind| kind.strength > 1 || kind.pace > 0 || kind.march > 0,
    marks: &[
        (PLANNED, "a planned move"),
        ('+', "two parties"),
        (STACK, "more than two"),
        (SQUARE, "in square"),
        (UNSTEADY, "shaken or pinned"),
        (RING, "inside a ring"),
    ],
    keyed: &["number=men", "★=leader"],
    threats: "how many of the enemy could come next to",
    charted: "Killed and wounded",
    ..units::SCREEN
};

/// One party shows its ammunition, and two show that they are two.
fn stack(scenario: &Scenario, there: &[&Counter]) -> Option<Stack> {
    let stack = Stack::summed(scenario, there)?;
    Some(match there {
        [only] => Stack { note: only.party.ammunition.map(Note::Ammunition), ..stack },
        [one, other] if one.strength.max(other.strength) < 10 => {
            let signs = stack.signs.map(|sign| sign.filter(|&sign| sign != STACK));
            Stack { note: Some(Note::Divided(one.strength)), signs, ..stack }
        }
        _ => stack,
    })
}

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
