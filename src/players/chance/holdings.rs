//! The facts about a battle for zones: who is likely to have enough of them at the end, and who is near a headquarters.

use super::blows::Fighter;
use crate::engine::{Score, SideId, Standing, View, ZoneId};
use crate::players::fact::{FAST, Fading, SLOW, flag, joined};

/// What being in a zone, or having been the last there, counts for beside the strength that is near it.
const POSSESSION: f32 = 4.0;
const TITLE: f32 = 1.5;

pub type Holdings = [f32; 15];

/// The units of one side about one zone.
struct Presence {
    nearest: u16,
    /// Their strength, fading fast and slowly with their distance.
    near: [f32; 2],
}

impl Presence {
    fn of(view: View, all: &[Fighter], zone: ZoneId, side: SideId) -> Self {
        let units = all.iter().filter(|unit| unit.piece.side == side && !unit.piece.is_leader);
        units.fold(Self { nearest: u16::MAX, near: [0.0; 2] }, |Self { nearest, near }, unit| {
            let gap = view.scenario().board.distance_to(zone, unit.piece.hex());
            let add = |sum: f32, fading: &Fading| sum + fading.at(gap) * unit.strength.sqrt();
            Self { nearest: nearest.min(gap), near: [add(near[0], &FAST), add(near[1], &SLOW)] }
        })
    }
}

/// All are nought in a battle that has no such zones.
pub fn describe(view: View, all: &[Fighter], standing: &Standing) -> Holdings {
    let side = view.side().unwrap_or_default();
    let threats =
        [side, view.scenario().rules.enemy_of(side)].map(|owner| threat_to_headquarters(view, all, owner));
    joined(&race_for_points(view, all, standing).unwrap_or_default(), threats.as_flattened())
}

/// The more, the better for the viewer.
fn race_for_points(view: View, all: &[Fighter], standing: &Standing) -> Option<[f32; 7]> {
    let Score { goal: Some((taker, least)), .. } = standing.score? else { return None };
    let rules = &view.scenario().rules;
    let mut zones = rules.zones.iter().filter(|(_, zone)| zone.worth > 0).peekable();
    zones.peek()?;
    // The chance of each total short of enough, by each fading.
    let mut totals = [(); 2].map(|()| (0..least).map(|total| flag(total == 0)).collect::<Vec<f32>>());
    let (mut now, mut expected) = (0.0, [0.0; 2]);
    for (id, zone) in zones {
        let [ours, theirs] = [taker, rules.enemy_of(taker)].map(|side| Presence::of(view, all, id, side));
        let is_held = ours.nearest == 0 || (theirs.nearest > 0 && standing.holders.contains(&(id, taker)));
        now += f32::from(zone.worth) * flag(is_held);
        for (fading, (totals, expected)) in totals.iter_mut().zip(&mut expected).enumerate() {
            let claim = |side: &Presence, holds: bool| {
                (side.near[fading] + POSSESSION * flag(side.nearest == 0) + TITLE * flag(holds)).powi(2)
            };
            let chance = claim(&ours, is_held) / (claim(&ours, is_held) + claim(&theirs, !is_held));
            *expected += chance * f32::from(zone.worth);
            for total in (0..totals.len()).rev() {
                let below = total.checked_sub(zone.worth.into()).map_or(0.0, |below| totals[below]);
                totals[total] = (1.0 - chance) * totals[total] + chance * below;
            }
        }
    }
    let lead = |points: f32| 2.0 * (points + 0.5) / f32::from(least.max(1)) - 2.0;
    let [near, far] = totals.map(|short| 1.0 - 2.0 * short.iter().sum::<f32>());
    let lateness =
        standing.last_round.map_or(0.0, |last| 2.0 / (1 + last.saturating_sub(view.round())) as f32);
    let facts = [
        lead(now),
        lateness * lead(now).signum(),
        lead(expected[0]),
        lead(expected[1]),
        near,
        far,
        lateness * near,
    ];
    Some(facts.map(|fact| if Some(taker) == view.side() { fact } else { -fact }))
}

fn threat_to_headquarters(view: View, all: &[Fighter], owner: SideId) -> [f32; 4] {
    let rules = &view.scenario().rules;
    let Some((zone, _)) = rules.zones.iter().find(|(_, zone)| zone.headquarters == Some(owner)) else {
        return [0.0; 4];
    };
    let [guards, raiders] = [owner, rules.enemy_of(owner)].map(|side| Presence::of(view, all, zone, side));
    let nearness = SLOW.at(raiders.nearest);
    [
        2.0 * raiders.near[0] / (1.0 + raiders.near[0] + guards.near[0]),
        2.0 * nearness * raiders.near[1] / (1.0 + raiders.near[1] + guards.near[1]),
        2.0 * nearness * flag(guards.nearest > 0),
        2.0 * nearness * flag(raiders.nearest <= guards.nearest.saturating_add(1)),
    ]
}
