//! Weighing actions where single figures fight. A piece with a haven runs for it, and any other
//! hunts. Worth is counted in figures saved.

mod cards;

use super::Evaluator;
use crate::engine::{Action, Formation, Journal, Piece, PieceId, Preview};
use crate::hex::Hex;

/// What a hex nearer to safety is worth to each figure.
const HEX: f64 = 0.05;
/// What reaching safety is worth beyond that.
const SAFETY: f64 = 0.4;
/// The chance that one enemy who can come into contact kills somebody.
const PERIL: f64 = 0.07;
/// What a die of fire is worth to those who are running.
const DIE: f64 = 0.07;
/// How many hexes of pace a square is worth giving up, when a charge is coming.
const SQUARE: f64 = 3.0;

/// How far from where the quarry comes out a hunter waits.
const LURK: f64 = 3.0;

impl Evaluator<'_> {
    pub(super) fn worth_to_figures(&self, action: Action, preview: Option<&Preview>) -> f64 {
        let view = self.view;
        match (action, preview, action.actor().or(view.subject())) {
            (_, Some(&Preview::Move { best_dice, .. }), Some(id)) => {
                let gain =
                    action.hex().map_or(0.0, |to| self.place(id, to) - self.place(id, view.piece(id).hex()));
                gain + DIE * (f64::from(best_dice) - f64::from(view.best_dice(id)))
            }
            (Action::Battle(id, at), Some(Preview::Fire(fire)), _) => {
                let (shooter, hits) = (view.piece(id), fire.expected_hits());
                // With few rounds left, a far target can wait.
                let thrift = shooter
                    .party
                    .ammunition
                    .map_or(0.0, |turns| 0.25 * f64::from(shooter.strength) / (f64::from(turns) + 1.0));
                hits * 3.0 / (2.0 + f64::from(shooter.hex().distance(at))) - thrift
            }
            (_, Some(Preview::Duels { figures: [ours, theirs], odds }), _) => {
                let quarry = action.chosen().filter(|&id| Some(view.piece(id).side) != view.side());
                1.0 + f64::from(*ours.min(theirs)) * odds.win * quarry.map_or(1.0, |id| self.prize(id))
            }
            (_, Some(&Preview::Gait { hexes, formation, .. }), Some(id)) => {
                // A charge from behind is better outrun, and one from ahead met in square.
                let here = view.piece(id).hex();
                let bars_the_way = |(_, enemy): (PieceId, &Piece)| {
                    Some(enemy.side) != view.side()
                        && f64::from(enemy.hex().distance(here)) <= 2.0 * hexes
                        && self.to_safety(id, enemy.hex()) < self.to_safety(id, here)
                };
                hexes
                    + if formation == Formation::Square && view.forces().iter().any(bars_the_way) {
                        SQUARE
                    } else {
                        0.0
                    }
            }
            (Action::Pick(id), ..) => self.worth_of_picking(id),
            (Action::Take(figures) | Action::TakeLed(figures), ..) => figures.into(),
            (Action::Retreat(to), _, Some(id)) => self.place(id, to),
            // A man who is coming on heads for his friends, and away from the enemy.
            (Action::To(hex), ..) => {
                let friends = self
                    .rings()
                    .filter(|ring| Some(ring.side) == view.side())
                    .map(|ring| ring.centre.distance(hex));
                -HEX * f64::from(friends.min().unwrap_or(0)) - PERIL * self.threat_at(hex).min(1.0)
            }
            _ => 0.0,
        }
    }

    /// A party is not divided. Otherwise picking is worth the best that can follow it.
    fn worth_of_picking(&self, id: PieceId) -> f64 {
        if self.view.actions().iter().any(|action| action.actor() == Some(id)) {
            return -100.0;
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
        let (scenario, piece) = (self.view.scenario(), self.view.piece(id));
        let (kind, figures) = (&scenario.rules.units[piece.kind], f64::from(piece.strength));
        let cover = 0.01 * f64::from(scenario.terrain(hex).cover);
        if kind.haven.is_none() {
            return figures * (self.prospect(hex) + cover);
        }
        let distance = self.to_safety(id, hex);
        if distance == 0.0 {
            return self.prize(id) * figures * SAFETY;
        }
        let exposure = if kind.figure().hides && scenario.terrain(hex).conceals { 0.25 } else { 1.0 };
        let danger = exposure * (PERIL * self.threat_at(hex)).min(0.15 * figures);
        self.prize(id) * (figures * (cover - HEX * distance) - danger)
    }

    /// What a hex promises to each figure of a hunter: a fight now, or a good place to wait for one.
    fn prospect(&self, hex: Hex) -> f64 {
        let view = self.view;
        let quarry = view.forces().iter().filter(|(_, piece)| Some(piece.side) != view.side());
        let promise = |(id, piece): (PieceId, &Piece)| {
            let distance = f64::from(hex.distance(piece.hex()));
            let is_ringed = self.rings().any(|ring| ring.keeper == id);
            let is_caught = distance <= 1.0 && !view.is_hidden(id);
            let shares_cover = view.is_hidden(id) && distance <= 2.0 && view.scenario().terrain(hex).conceals;
            let is_ahead = self.to_safety(id, hex) < self.to_safety(id, piece.hex());
            match (is_ringed, is_caught) {
                // It cannot be attacked, but whoever is still to escape will make for it.
                (true, _) => {
                    let from_source = view
                        .scenario()
                        .sources()
                        .map(|zone| view.scenario().board.distance_to(zone, hex))
                        .min();
                    -0.5 - 0.01 * distance - 0.03 * (f64::from(from_source.unwrap_or(0)) - LURK).abs()
                }
                (_, true) => self.prize(id) + if is_ahead { 0.1 } else { 0.0 },
                _ => {
                    (self.prize(id) - 1.0) - 0.02 * self.style.dash * distance
                        + 0.05 * f64::from(u8::from(is_ahead) + u8::from(shares_cover))
                }
            }
        };
        quarry.map(promise).reduce(f64::max).unwrap_or(0.0)
    }
}
