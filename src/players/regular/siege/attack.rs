//! Weighing the attackers' moves: to the weakest wall, over it, and on to the nearest defenders.

use crate::engine::scenario::{Role, Storey};
use crate::engine::{Action, PieceId, Preview, Stance};
use crate::hex::Hex;
use crate::players::Evaluator;

const CROSSING: f64 = 50.0;
const FIGHTING_ON: f64 = 25.0;
const CONTACT: f64 = 20.0;
/// Staying at a building that has somebody in it or on it.
const STORMING: f64 = 10.0;

impl Evaluator<'_> {
    pub(super) fn worth_to_attackers(&self, action: Action) -> f64 {
        let view = self.view;
        match (action, view.subject(), self.preview(action)) {
            // Those at the wall go first, and make room for those behind.
            (Action::Pick(id), ..) => {
                let piece = view.piece(id);
                f64::from(u8::from(piece.party.stance == Some(Stance::AtWall)))
                    + 1.0 / (1.0 + self.to_defenders(piece.hex()))
            }
            (Action::Stay, Some(id), _) => self.worth_of_staying(id),
            (Action::To(to), Some(id), Some(&Preview::Closing { flank, defenders, can_cross })) => {
                let (scenario, piece) = (view.scenario(), view.piece(id));
                let distance = f64::from(piece.hex().distance(to));
                let is_walled = |from: Hex| from.distance(to) == 1 && !view.opens(piece.kind, from, to);
                if self.is_in_the_open(id) {
                    let wall = flank.map_or(-self.to_post(to), |_| CONTACT + f64::from(u8::from(can_cross)));
                    wall - 0.1 * distance - 0.05 * self.style.caution * f64::from(defenders)
                } else if piece.hexes().any(is_walled) && view.touched(id).next().is_some() {
                    CROSSING - 0.01 * f64::from(defenders)
                } else if defenders > 0 {
                    CONTACT - 0.5 * distance - 0.01 * f64::from(defenders)
                } else {
                    f64::from(u8::from(scenario.is_inside(to)) + u8::from(can_cross))
                        - 0.5 * self.to_defenders(to)
                }
            }
            (Action::To(to), Some(id), Some(&Preview::Move { fights, ref path, .. })) => {
                self.to_defenders(view.piece(id).hex()) - self.to_defenders(to)
                    + if fights { CONTACT - path.len() as f64 } else { 0.1 }
            }
            (_, _, Some(Preview::Duels { odds, .. })) => odds.win,
            _ => 1.0,
        }
    }

    /// Whether a unit has yet to reach the post.
    pub fn is_in_the_open(&self, id: PieceId) -> bool {
        let piece = self.view.piece(id);
        piece.party.stance == Some(Stance::Charging) && !self.view.scenario().is_inside(piece.hex())
    }

    fn worth_of_staying(&self, id: PieceId) -> f64 {
        let (view, piece) = (self.view, self.view.piece(id));
        let scenario = view.scenario();
        let buildings =
            piece.hexes().flat_map(Hex::neighbours).filter_map(|hex| scenario.zone_at(hex, Role::Building));
        let is_held = |&hex: &Hex| view.forces().at(hex).any(|other| view.piece(other).side != piece.side);
        if self.is_in_the_open(id) {
            -self.to_post(piece.hex())
        } else if view.touched(id).next().is_some() {
            FIGHTING_ON
        } else if buildings.flat_map(|building| &scenario.board.zones[building]).any(is_held) {
            STORMING
        } else {
            f64::from(u8::from(scenario.is_inside(piece.hex()))) - 0.5 * self.to_defenders(piece.hex())
        }
    }

    fn to_post(&self, hex: Hex) -> f64 {
        let scenario = self.view.scenario();
        scenario
            .rules
            .zones_that_are(Role::Area)
            .map(|area| scenario.board.distance_to(area, hex))
            .min()
            .unwrap_or(0)
            .into()
    }

    /// To the nearest who are in the open, or failing those anywhere.
    fn to_defenders(&self, hex: Hex) -> f64 {
        let view = self.view;

        let way =
            |at: Hex| hex.distance(at) + if view.scenario().storey(at) == Storey::Ground { 0 } else { 20 };
        self.enemies().iter().copied().map(way).min().unwrap_or(0).into()
    }
}
