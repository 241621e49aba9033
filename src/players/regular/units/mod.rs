//! Weighing actions where units fight with battle dice.

mod cards;
mod field;
mod goals;
mod turn;

pub use field::Field;
pub use turn::Plan;

use crate::engine::{Action, Outlook, PieceId, Preview, View};
use crate::hex::Hex;

/// For each hex of a retreat that is chosen in place of a hit.
const TEMPO: f64 = 0.03;
/// The share of its full worth that a unit brings when it is new to the board.
const RECRUIT: f64 = 0.25;

impl Field<'_> {
    /// Of any action but a card or a way of using one. `now` is the board as this side's moves have left it.
    pub fn worth(&self, now: View, action: Action) -> f64 {
        let harm = |id: PieceId, losses: u8, retreat: f64| {
            let destroyed = f64::from(u8::from(losses >= now.piece(id).strength));
            self.harm(now.piece(id), Outlook { losses: losses.into(), destroyed, retreat })
        };
        let is_own = |id: PieceId| Some(now.piece(id).side) == now.side();
        match (action, now.subject()) {
            (Action::Done | Action::Refuse, _) => 0.0,
            (Action::Move(id, to), _) => {
                let ends = now.piece(id).orders.map(|orders| now.ends(id, orders)).unwrap_or_default();
                let end: Vec<(Hex, u8)> = ends.into_iter().filter(|&(hex, _)| hex == to).collect();
                self.move_worth(now, id, &end).map(|(_, worth)| worth).sum()
            }
            (Action::React(_), _) => self.worth_of_reacting(now, action),
            (Action::Keep(card), _) => self.worth_keeping(now, card),
            (Action::Exit(id), _) => self.exit_worth(now, id),
            (Action::Battle(id, at), _) => self.attack(now, id, at) + 1e-3,
            (Action::Retreat(to), Some(id)) => self.standing(now, id, to),
            (Action::Split(_), _) => -1.0,
            (Action::Restore(id), _) => harm(id, 1, 0.0) + 0.1 * self.attack_now(now, id),
            (Action::Bring(_), _) => RECRUIT,
            (Action::To(hex), _) => RECRUIT / (1.0 + 0.05 * f64::from(nearest(now, hex, false))),
            (Action::Clear(hex), _) => {
                0.02 + 0.1 * f64::from(u8::from(now.forces().foremost_at(hex).is_some_and(|id| !is_own(id))))
            }
            _ => match (now.preview(action), action.chosen().or(now.subject())) {
                (Some(Preview::Orders(orders)), Some(id)) => {
                    self.gain(now, id, orders) + 1e-4 * if now.piece(id).is_leader { -1.0 } else { 1.0 }
                }
                (Some(Preview::Toll(toll)), Some(id)) => {
                    let here = self.goals.at(now, id, now.piece(id).hex()).0;
                    let ground = if toll.retreats > 0 || toll.destroyed { here / 2.0 } else { 0.0 };
                    -harm(id, toll.losses, 0.0)
                        - ground
                        - TEMPO * self.style().dash * f64::from(toll.retreats)
                }
                (Some(Preview::Chance(chance)), Some(id)) => chance * harm(id, 1, 0.0),
                (Some(Preview::Attacks(attacks)), Some(id)) if !is_own(id) => {
                    self.barrage(id, attacks[0].pool.dice())
                }
                (Some(Preview::Attacks(attacks)), _) => {
                    attacks.iter().map(|attack| attack.odds.expected_losses).sum()
                }
                (Some(Preview::Works(works)), _) => {
                    let bare = works.iter().filter(|work| now.works().on(work.hex, work.side).is_none());
                    bare.map(|work| 0.1 / (1.0 + f64::from(nearest(now, work.beyond(), false)))).sum()
                }
                // A unit that is sent back loses the ground that it had made.
                (None, Some(id)) if matches!(action, Action::Target(_)) && now.subject().is_none() => {
                    let made = f64::from(now.scenario().board.depth(now.piece(id).hex(), now.piece(id).side));
                    if is_own(id) {
                        -1.0
                    } else {
                        harm(id, 0, made)
                            * (1.0 + 2.0 / f64::from(nearest(now, now.piece(id).hex(), true).max(1)))
                    }
                }
                (None, Some(id)) => 0.01 / (1.0 + f64::from(nearest(now, now.piece(id).hex(), false))),
                _ => 0.01,
            },
        }
    }

    fn attack_now(&self, now: View, id: PieceId) -> f64 {
        let enemies = now.forces().iter().filter(|(_, piece)| Some(piece.side) != now.side());
        enemies.map(|(_, enemy)| self.attack(now, id, enemy.hex())).fold(0.0, f64::max)
    }

    /// The first of the best of a decision's actions.
    pub fn best(&self, now: View) -> Option<(Action, f64)> {
        let mut best: Option<(Action, f64)> = None;
        let mut consider =
            |action, worth| best = best.filter(|best| best.1 >= worth).or(Some((action, worth)));
        for alike in now.actions().chunk_by(|one, other| one.actor() == other.actor()) {
            match alike[0] {
                // One reach serves all of a piece's moves.
                Action::Move(id, _) if let Some(orders) = now.piece(id).orders => {
                    self.move_worth(now, id, &now.ends(id, orders))
                        .for_each(|(to, worth)| consider(Action::Move(id, to), worth));
                    if alike.contains(&Action::Exit(id)) {
                        consider(Action::Exit(id), self.exit_worth(now, id));
                    }
                }
                _ => alike.iter().for_each(|&action| consider(action, self.worth(now, action))),
            }
        }
        best
    }
}

/// How far a hex is from the nearest of this side's pieces, or of the other's.
fn nearest(view: View, hex: Hex, is_own: bool) -> u16 {
    let pieces = view.forces().iter().filter(|(_, piece)| (Some(piece.side) == view.side()) == is_own);
    pieces.map(|(_, piece)| hex.distance(piece.hex())).min().unwrap_or(0)
}
