//! Myer's Drift. In the first stage the British throw "escape, movement, Go", and the Zulus two
//! movement dice and Go. In a duel the British die is written first.

mod board;
mod charge;
mod escape;
mod fire;
mod house_rules;
mod hunt;
mod march;
mod stages;

use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::Ground;

/// With twenty still in the camp.
fn drift(parties: &str) -> Ground {
    Ground::new("myers-drift", parties)
}

fn emptied(parties: &str) -> Ground {
    drift(parties).track("in-the-camp", 0)
}

/// The game just before the first turn of the second stage.
fn retreat(ground: Ground) -> Fight {
    ground.in_stage(Some("the-retreat"))
}

fn second_stage(parties: &str) -> Fight {
    retreat(drift(parties))
}

/// Of each iviyo but the camp's: its strength, and how far it is from a hex.
fn iviyos_from(fight: &Fight, from: &str) -> Vec<(u8, u16)> {
    let (from, iviyo) =
        (crate::engine::tests::field::hex(from), fight.game.scenario.rules.units.find("iviyo"));
    let all = fight.game.state.forces.iter().map(|(_, piece)| piece);
    let behind = all.filter(|piece| {
        Some(piece.kind) == iviyo
            && piece.strength < 20
            && piece.party.key.is_some()
            && piece.hex().across() < from.across()
    });
    behind.map(|piece| (piece.party.mustered, piece.hex().distance(from))).collect()
}
