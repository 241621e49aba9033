//! Which modifiers apply to a party, each with its reason.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::engine::Position;
use crate::engine::scenario::{Condition, Modifier, Need};
use crate::engine::state::{Formation, PieceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Applied {
    /// `None` if it comes of the party's side alone.
    pub reason: Option<Condition>,
    pub by: i8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers(SmallVec<[Applied; 4]>);

impl Modifiers {
    /// `also` is a condition of the moment, which the party itself does not show.
    pub fn of(position: Position, id: PieceId, modifiers: &[Modifier], also: Option<Condition>) -> Self {
        let holds = |&condition: &Condition| Some(condition) == also || holds(position, id, condition);
        let applied = modifiers.iter().filter_map(|Modifier { by, when, unless, side }| {
            let reason = when.iter().copied().find(holds);
            let is_side = side.is_none_or(|side| side == position.piece(id).side);
            (is_side && (reason.is_some() || when.is_empty()) && !unless.iter().any(holds))
                .then_some(Applied { reason, by: *by })
        });
        Self(applied.collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = Applied> {
        self.0.iter().copied()
    }

    pub fn total(&self) -> i8 {
        self.iter().fold(0, |total, applied| total.saturating_add(applied.by))
    }

    pub fn ease(&self, need: Need) -> Need {
        need.eased(self.total())
    }
}

pub fn holds(position: Position, id: PieceId, condition: Condition) -> bool {
    let (scenario, piece) = (position.scenario, position.piece(id));
    match condition {
        Condition::Moved => piece.party.has_moved,
        Condition::InCover => scenario.terrain(piece.hex()).cover > 0,
        Condition::Led => piece.party.key.is_some(),
        Condition::Leaderless => piece.party.key.is_none(),
        Condition::Charging => piece.charging,
        Condition::InSquare => piece.party.formation == Formation::Square,
        Condition::Massed => scenario.rules.massed_at.is_some_and(|least| piece.strength >= least),
        Condition::LongRange | Condition::KeyFigure => false,
    }
}
