//! A first impression of an action, for putting the likeliest choices first.

use crate::engine::{Action, Preview, View};
use crate::hex::Hex;

/// Higher is likelier. It compares only the actions of one decision, and looks no further ahead.
pub fn appeal(view: View, action: Action, preview: Option<&Preview>) -> f64 {
    let hex = action.hex().or_else(|| action.chosen().map(|piece| view.piece(piece).hex()));
    let gap = hex.map_or(0.0, |hex| distance_to_enemy(view, hex));
    let cover = hex.map_or(0.0, |hex| f64::from(view.scenario().terrain(hex).cover));
    match (action, preview) {
        (_, Some(&Preview::Move { may_battle, best_dice, .. })) => {
            10.0 * f64::from(best_dice) + f64::from(may_battle) / 4.0 + cover / 2.0 - gap
        }
        (_, Some(Preview::Attacks(attacks))) => {
            attacks.iter().map(|attack| 2.0 * attack.odds.destroyed + attack.odds.expected_losses).sum()
        }
        (_, Some(Preview::Toll(toll))) => -f64::from(toll.losses),
        (_, Some(Preview::Works(works))) => {
            -works.iter().map(|work| distance_to_enemy(view, work.hex.step(work.side))).sum::<f64>()
        }
        (Action::Retreat(_), _) => gap + cover,
        (Action::Order(piece), _) if view.piece(piece).is_leader => -100.0 - gap,
        (Action::Split(_), _) => -100.0,
        _ => -gap,
    }
}

fn distance_to_enemy(view: View, hex: Hex) -> f64 {
    let enemies = view.forces().iter().filter(|(_, piece)| Some(piece.side) != view.side());
    enemies.map(|(_, piece)| hex.distance(piece.hex())).min().unwrap_or(0).into()
}
