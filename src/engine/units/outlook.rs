//! What so many battle dice are likely to do, worked out once for each kind of target. It is exact
//! but for the retreat, which it takes to be free for so many hexes and then blocked.

use std::sync::OnceLock;

use super::odds::strikes;
use super::strike::Strike;
use crate::engine::core::{KindId, Meaning, Rules, Scenario};

/// More dice than this are reckoned as this many.
const MOST_DICE: u8 = 10;
/// With this much room behind it, a unit is reckoned never to run out.
pub const ROOMY: u8 = 5;

/// Against a target that loses as little as it can.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    pub losses: f64,
    pub destroyed: f64,
    /// In hexes, counting none if it is destroyed.
    pub retreat: f64,
}

/// Against one kind, for each strength and each room to retreat.
pub type Outlooks = OnceLock<Vec<OutlookByDice>>;

/// For each number of dice.
#[derive(Debug)]
pub struct OutlookByDice([Outlook; MOST_DICE as usize + 1]);

impl OutlookByDice {
    pub fn of(&self, dice: u8) -> Outlook {
        self.0[usize::from(dice.min(MOST_DICE))]
    }
}

impl Scenario {
    /// What battle dice are likely to do to a unit that has so many hexes to retreat through.
    pub fn outlook(&self, kind: KindId, strength: u8, room: u8) -> &OutlookByDice {
        let rows = self.rules.units[kind].unit().outlooks.get_or_init(|| {
            let shares = shares(&self.rules, kind);
            let rolls: [Vec<_>; MOST_DICE as usize + 1] =
                std::array::from_fn(|dice| strikes(dice as u8, shares));
            let cases =
                (0..=MOST_DICE + 1).flat_map(|strength| (0..=ROOMY).map(move |room| (strength, room)));
            let row = |(strength, room)| {
                OutlookByDice(rolls.each_ref().map(|rolls| work_out(rolls, strength, room)))
            };
            cases.map(row).collect()
        });
        &rows[usize::from(strength.min(MOST_DICE + 1) * (ROOMY + 1) + room.min(ROOMY))]
    }
}

/// The chance that one die is a hit, a hit that may be turned, a retreat, or a miss.
fn shares(rules: &Rules, kind: KindId) -> [f64; 4] {
    let turns = rules.sides[rules.units[kind].side].turns_hits;
    let mut shares = [0.0; 4];
    for face in rules.die() {
        let sort = match rules.matches(face, kind) {
            _ if rules.faces[face].means == Meaning::Retreat => 2,
            true => usize::from(turns.contains(face)),
            false => 3,
        };
        shares[sort] += 1.0 / rules.die().count() as f64;
    }
    shares
}

fn work_out(rolls: &[(Strike, f64)], strength: u8, room: u8) -> Outlook {
    let mut outlook = Outlook::default();
    for &(Strike { hits, turnable, flags }, chance) in rolls {
        let paid = (turnable + flags).min(if room == ROOMY { u8::MAX } else { room });
        let losses = (hits + turnable + flags - paid).min(strength);
        outlook.losses += chance * f64::from(losses);
        outlook.destroyed += chance * f64::from(u8::from(losses == strength));
        outlook.retreat += chance * f64::from(paid * u8::from(losses < strength));
    }
    outlook
}
