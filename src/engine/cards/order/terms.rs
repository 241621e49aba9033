//! An order as a file writes it.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::SmallVec;

use super::whom::{Area, Quota, Whereabouts};
use crate::engine::core::scenario::number;
use crate::engine::core::{AttackRange, IdSet, KindId, Orders, PieceId, Position, Repeats, StepId};
use crate::engine::lists::Step;

/// Orders units to move and battle.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Order {
    /// A number; `"all"`; or `"hand"`, for as many as the wing has cards, counting this one. With several sections, so
    /// many in each. Or `{ roll = 4 }` or `{ roll = "hand" }`, for a unit of each class that those dice show.
    #[schemars(schema_with = "Quota::schema")]
    pub units: Quota,
    /// `"left"`, `"centre"`, `"right"`, a list of those, or `"one"` to let the player choose. By default, anywhere.
    #[serde(default)]
    #[schemars(schema_with = "Area::schema")]
    pub section: Area,
    /// Where a unit must stand when the card is played.
    #[serde(default, rename = "where")]
    pub whereabouts: Whereabouts,
    /// With none named, any kind.
    #[serde(default)]
    pub kinds: IdSet<KindId>,
    /// It goes to leaders, each with his unit.
    #[serde(default)]
    pub led: bool,
    /// Replaces how far a unit may go and still battle. 0 holds it in place.
    #[serde(default, rename = "move", deserialize_with = "number::some_hexes")]
    pub(super) moves: Option<u8>,
    /// Replaces how far a unit may go if it does not battle.
    #[serde(default, deserialize_with = "number::some_hexes")]
    pub(super) march: Option<u8>,
    /// Added to both distances, in place of `move` and `march`. It may be less than 0.
    #[serde(default, deserialize_with = "number::change")]
    pub(super) extra_move: i8,
    /// No terrain that they can enter stops them. They still do not battle on ending in ground that forbids it.
    #[serde(default)]
    pub(super) ignores_terrain: bool,
    /// How many times each unit may battle.
    #[serde(default = "number::one")]
    pub(super) battles: u8,
    /// Added to each of their battles. It may be less than 0.
    #[serde(default, deserialize_with = "number::change")]
    pub(super) extra_dice: i8,
    /// The only ones that they may make.
    #[serde(default)]
    pub(super) attacks: AttackRange,
    /// Steps of the turn that the ordered units take a second time.
    #[serde(default)]
    pub again: SmallVec<[StepId; 4]>,
}

impl Order {
    /// To any one unit, with nothing more said.
    pub fn one_unit() -> Self {
        Self {
            units: Quota::UpTo(1),
            section: Area::Anywhere,
            whereabouts: Whereabouts::Anywhere,
            kinds: IdSet::default(),
            led: false,
            moves: None,
            march: None,
            extra_move: 0,
            ignores_terrain: false,
            battles: 1,
            extra_dice: 0,
            attacks: AttackRange::Any,
            again: SmallVec::new(),
        }
    }

    pub fn orders_for(&self, position: Position, id: PieceId) -> Orders {
        let (kind, again) =
            (position.kind(id), || self.again.iter().map(|&step| &position.scenario.steps[step]));
        let moves = self.moves.unwrap_or(kind.moves);
        let march = self.march.unwrap_or(if self.moves == Some(0) { 0 } else { kind.march });
        let orders = Orders {
            moves,
            march: march.max(moves),
            attacks: self.attacks,
            ignores_terrain: self.ignores_terrain,
            battles: self.battles,
            extra_dice: self.extra_dice,
            by_himself: false,
            again: Repeats {
                moves: again().any(|step| matches!(step, Step::Move(_))),
                battles: again().any(|step| matches!(step, Step::Battle(_))),
            },
        };
        orders.lengthened(
            position
                .in_force_on(id)
                .fold(self.extra_move, |by, effect| by.saturating_add(effect.terms.extra_move)),
        )
    }

    pub const fn is_rolled(&self) -> bool {
        matches!(self.units, Quota::Roll(_))
    }

    /// Whether it lets a unit go toward an enemy who is not yet near.
    pub fn closes(&self) -> bool {
        self.whereabouts != Whereabouts::NextToEnemy && (self.moves != Some(0) || self.march > Some(0))
    }

    pub const fn fights(&self) -> bool {
        self.battles > 0
    }

    /// Whether it both replaces a distance and changes it.
    pub fn has_two_distances(&self) -> bool {
        self.extra_move != 0 && self.moves.or(self.march).is_some()
    }

    /// Whether it can be given to a piece of this kind.
    pub fn suits(&self, kind: KindId) -> bool {
        self.kinds.allows(kind)
    }

    pub fn needs_a_leader(&self) -> bool {
        self.led
    }

    pub fn wastes_its_dice(&self) -> bool {
        self.extra_dice != 0 && self.battles == 0
    }

    pub fn names_sections(&self) -> bool {
        self.section != Area::Anywhere
    }

    pub fn again(&self) -> &[StepId] {
        &self.again
    }
}
