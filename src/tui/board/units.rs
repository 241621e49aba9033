//! Units and leaders.

use super::counters::Stack;
use super::{Room, Scene, SortScreen};
use crate::engine::scenario::Side;
use crate::engine::{Scenario, View, prose};
use crate::hex::Hex;

const FLAG: char = '⚑';
const LONGEST_TRACK: u16 = 16;

pub const SCREEN: SortScreen = SortScreen {
    stack: Stack::summed,
    draw: |picture, canvas, there| picture.draw_together(canvas, there),
    in_hex,
    tally,
    has_counter: |_| true,
    marks: &[],
    keyed: &["★=leader"],
    threats: "the most dice that one enemy unit could roll at",
    charted: "Hits taken",
    beats: |_| None,
};

fn in_hex(view: View, hex: Hex) -> Vec<String> {
    let own_hex = view.forces().holder_of(hex).map_or(hex, |id| view.piece(id).hex());
    view.forces().at(own_hex).map(|id| prose::piece(view, id)).collect()
}

/// The flags that each side has won, as a track where there is room for one.
fn tally(scenario: &Scenario, scene: &Scene, room: Room) -> Vec<String> {
    let won = |(side, army): (_, &Side)| {
        let flags = scene.standing.flags[scenario.rules.enemy_of(side)];
        match flags.limit {
            Some(limit @ ..=LONGEST_TRACK) if room == Room::Ample => {
                let track: String =
                    (0..limit).map(|place| if place < flags.lost { FLAG } else { '·' }).collect();
                format!("{} {track} {} of {limit}", army.name, flags.lost)
            }
            Some(limit) => format!("{} {FLAG} {} of {limit}", army.name, flags.lost),
            None => format!("{} {FLAG} {}", army.name, flags.lost),
        }
    };
    let sides = scenario.rules.sides.iter().map(won).collect::<Vec<_>>().join("  ");
    vec![if room == Room::Ample { format!("Flags: {sides}") } else { sides }]
}
