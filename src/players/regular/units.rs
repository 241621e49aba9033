//! Weighing actions where units fight with battle dice.

use super::Judge;
use crate::engine::{Action, Forecast, PieceId, Preview};
use crate::hex::Hex;

impl Judge<'_> {
    pub(super) fn worth_to_units(&self, action: Action, preview: Option<&Preview>) -> f64 {
        let view = self.view;
        match (action, preview) {
            (Action::Move(id, to), Some(&Preview::Move { best_dice, .. })) => {
                self.standing(id, to, best_dice) - self.standing(id, view.piece(id).hex(), view.best_dice(id))
            }
            (_, Some(Preview::Attacks(attacks))) => {
                let worth = |attack: &Forecast| {
                    let (odds, near) =
                        (attack.odds, 1.0 / self.nearest_friend(view.piece(attack.target).hex()));
                    2.0 * odds.destroyed + odds.expected_losses + 0.5 * odds.driven_back * near + 0.1 * near
                };
                attacks.iter().map(worth).sum()
            }
            (_, Some(Preview::Toll(toll))) => -f64::from(toll.losses),
            (_, Some(Preview::Works(works))) => {
                1.0 / works.iter().map(|work| 1.0 + self.gap(work.hex.step(work.side))).sum::<f64>()
            }
            (Action::Retreat(to), _) => self.gap(to) + self.shelter(to),
            (Action::Split(_), _) => -1.0,
            // Whatever else there is to do, it is done nearest the fighting.
            (Action::Target(id), _) if Some(view.piece(id).side) == view.side() => -1.0,
            (Action::Target(id), _) => 1.0 / self.nearest_friend(view.piece(id).hex()),
            _ => {
                1.0 / (1.0
                    + action
                        .hex()
                        .or(action.chosen().map(|id| view.piece(id).hex()))
                        .map_or(0.0, |hex| self.gap(hex)))
            }
        }
    }

    /// What it is worth to end the move in a hex, with so many dice to attack with.
    fn standing(&self, id: PieceId, hex: Hex, dice: u8) -> f64 {
        let (piece, gap) = (self.view.piece(id), self.gap(hex));
        if piece.is_leader {
            return if self.view.forces().unit_at(hex).is_some() {
                3.0 - 0.01 * gap
            } else {
                -0.1 * self.nearest_friend(hex)
            };
        }
        // A unit that can shoot has no wish to come closer than it need.
        let range = self.view.scenario().rules.units[piece.kind].dice.len() as f64;
        let shelter = self.shelter(hex) * if gap <= 5.0 && range > 1.0 { 1.2 } else { 0.2 };
        f64::from(dice) + shelter - 0.4 * (gap - (range - 1.0)).max(0.0)
    }

    fn shelter(&self, hex: Hex) -> f64 {
        let scenario = self.view.scenario();
        let works = self
            .view
            .works()
            .iter()
            .filter(|work| work.hex == hex)
            .map(|work| scenario.rules.features[work.kind].cover);
        works.fold(scenario.terrain(hex).cover, u8::max).into()
    }

    fn nearest_friend(&self, hex: Hex) -> f64 {
        let friends = self
            .view
            .forces()
            .iter()
            .filter(|(_, piece)| Some(piece.side) == self.view.side() && !piece.is_leader);
        friends.map(|(_, piece)| hex.distance(piece.hex())).min().unwrap_or(1).max(1).into()
    }
}
