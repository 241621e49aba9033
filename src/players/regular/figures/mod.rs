//! Weighing actions where single figures fight. A piece with a haven runs for it, and any other
//! hunts. Worth is counted in figures saved.

mod cards;
mod hunting;
mod running;

pub use hunting::Quarry;

use super::Evaluator;
use crate::engine::{Action, Asked, Journal, PieceId, Preview};
use crate::hex::Hex;

/// What a hunter's hit is worth. A place counts only for the duels that it may bring, and those cost lives.
const FREE_KILL: f64 = 4.0;
/// What it is worth to each figure of a hunter to have moved, under the rifles.
const DODGE: f64 = 0.014;

impl Evaluator<'_> {
    pub(super) fn worth_to_figures(&self, action: Action) -> f64 {
        let view = self.view;
        match (action, action.actor().or(view.subject())) {
            (Action::Move(_, to) | Action::To(to), Some(id)) => self.worth_of_move(id, to),
            (Action::Retreat(to), Some(id)) => self.place(id, to),
            (Action::To(hex), None) => self.worth_of_emerging(hex),
            (Action::Pick(id), _) => self.worth_of_picking(id),
            (Action::Take(figures) | Action::TakeLed(figures), Some(id)) if self.should_spread(id) => {
                -f64::from(figures)
            }
            (Action::Take(figures) | Action::TakeLed(figures), _) => figures.into(),
            (_, piece) => match (self.preview(action), piece) {
                (Some(Preview::Fire(fire)), Some(id)) => {
                    self.worth_of_shot(id, view.piece(id).hex(), fire.targets[0], fire.expected_hits())
                }
                (Some(Preview::Duels { figures: [ours, theirs], odds }), _) => {
                    let quarry = action.chosen().filter(|&id| Some(view.piece(id).side) != view.side());
                    1.0 + f64::from(*ours.min(theirs)) * odds.win * quarry.map_or(1.0, |id| self.prize(id))
                }
                (Some(&Preview::Gait { hexes, formation, .. }), Some(id)) => {
                    self.worth_of_gait(id, hexes, formation)
                }
                _ => 0.0,
            },
        }
    }

    fn worth_of_move(&self, id: PieceId, to: Hex) -> f64 {
        let worth = |hex| self.place(id, hex) + self.best_shot(id, hex);
        let staying = match self.staying.get() {
            Some((last, worth)) if last == id => worth,
            _ => worth(self.view.piece(id).hex()),
        };
        self.staying.set(Some((id, staying)));
        worth(to) - staying + self.worth_of_stirring(id)
    }

    /// A party in the open is harder to hit for having moved.
    fn worth_of_stirring(&self, id: PieceId) -> f64 {
        let (view, piece) = (self.view, self.view.piece(id));
        let is_easy = view.scenario().terrain(piece.hex()).cover == 0
            && piece.orders.is_some()
            && self.gap(piece.hex()) <= 3.0;
        if is_easy && !self.is_running(id) { f64::from(piece.strength) * DODGE } else { 0.0 }
    }

    /// What a party's fire in this turn would be worth, once it has gone to a hex.
    fn best_shot(&self, id: PieceId, from: Hex) -> f64 {
        let (view, piece) = (self.view, self.view.piece(id));
        let length = piece.hex().distance(from) as u8;
        if !(piece.is_loaded() && piece.orders.is_some_and(|orders| view.may_battle_at(orders, from, length)))
        {
            return 0.0;
        }
        let enemies = view.forces().iter().filter(|(_, enemy)| enemy.side != piece.side);
        let shots = enemies.map(|(target, enemy)| {
            self.worth_of_shot(id, from, target, view.hits_from(id, from, target).min(enemy.strength.into()))
        });
        shots.fold(0.0, f64::max)
    }

    fn worth_of_shot(&self, id: PieceId, from: Hex, target: PieceId, hits: f64) -> f64 {
        if self.is_running(id) {
            self.worth_of_covering_fire(id, from, target, hits)
        } else {
            FREE_KILL * hits * self.prize(target)
        }
    }

    /// A party is divided only to spread out. Otherwise picking is worth the best that can follow it.
    fn worth_of_picking(&self, id: PieceId) -> f64 {
        if self.view.is_asked(Asked::Moves)
            && self.view.actions().iter().any(|action| action.actor() == Some(id))
        {
            return if self.should_spread(id) { 100.0 } else { -100.0 };
        }
        let mut journal = Journal::default();
        let mut next = self.supposing(Action::Pick(id), &mut journal);
        while let Some(game) = &mut next
            && game.actor_view().subject() == Some(id)
            && journal.events.is_empty()
        {
            let evaluator = Evaluator {
                threats: self.threats.clone(),
                ..Evaluator::with_style(game.actor_view(), self.style)
            };
            match evaluator.best() {
                Some((Action::To(_), worth)) => return worth,
                Some((action, _)) if game.apply(action, &mut journal).is_ok() => {}
                _ => break,
            }
        }
        self.view.piece(id).strength.into()
    }

    fn is_running(&self, id: PieceId) -> bool {
        self.view.scenario().rules.units[self.view.piece(id).kind].haven.is_some()
    }

    /// What each figure of a piece counts for in the score.
    fn prize(&self, id: PieceId) -> f64 {
        let haven = self.view.scenario().rules.units[self.view.piece(id).kind].haven;
        if haven.is_some_and(|haven| haven.track.is_some()) { 1.0 } else { 0.02 }
    }

    /// In hexes, to its haven or to a ring that it can join.
    fn to_safety(&self, id: PieceId, hex: Hex) -> f64 {
        let (scenario, piece) = (self.view.scenario(), self.view.piece(id));
        let kind = &scenario.rules.units[piece.kind];
        let rings = self.rings().filter(|ring| kind.figure().joins_ring && ring.side == piece.side);
        let rings = rings.map(|ring| ring.centre.distance(hex).saturating_sub(ring.radius.into()));
        rings
            .chain(kind.haven.map(|haven| scenario.board.distance_to(haven.zone, hex)))
            .min()
            .unwrap_or(0)
            .into()
    }

    /// What it is worth for a piece to stand in a hex.
    fn place(&self, id: PieceId, hex: Hex) -> f64 {
        if self.is_running(id) {
            self.place_to_run(id, hex)
        } else {
            f64::from(self.view.piece(id).strength) * self.place_to_hunt(id, hex)
        }
    }
}
