//! The rules engine. It does no I/O and reads no clock.
//!
//! A [`Scenario`] is what never changes. A [`Game`] says who must act and what they may do, applies
//! one [`Action`], and reports [`Event`]s. Everyone else looks at it through a [`View`].

// Each folder imports only from those above it here, and from `lists`.
mod core;

mod victory;

mod shared;

mod cards;

mod units;

mod figures;

mod siege;

mod brigades;

pub mod prose;

mod lists;

pub use self::brigades::keys::BrigadeKeys;
pub use self::cards::order::terms::Order;
pub use self::cards::order::whom::{Area, Quota};
pub use self::cards::view::CardReach;
pub use self::core::{
    Action, Asked, Badge, BandId, BrigadeId, By, CardId, Cause, Checkpoint, Dice, Die, Duty, Ending, FaceId,
    FeatureId, Formation, Game, GradeId, Id, IdSet, InForce, Journal, KindId, List, MOST_IN_SET, Nerve,
    ObjectiveId, Orders, Outcome, Party, Piece, PieceId, Purpose, Refusal, Roster, Scenario, SideId, StageId,
    Stance, StepId, TerrainId, TrackId, View, WingId, Work, Works, ZoneId,
};
pub use self::figures::enter::{Gate, Reserve};
pub use self::figures::keys::FigureKeys;
pub use self::lists::{Event, Preview, Sort, SortKeys, Step};
pub use self::shared::contact::Ring;
pub use self::shared::deadlock::Deadlock;
pub use self::shared::movement::Journey;
pub use self::shared::throw::Throw;
pub use self::siege::keys::SiegeKeys;
pub use self::siege::state::{Ruin, Siege};
pub use self::units::keys::UnitKeys;
pub use self::units::odds::Forecast;
pub use self::units::outlook::{Outlook, OutlookByDice};
pub use self::victory::standing::{Score, Standing};

/// The parts of a [`Scenario`].
pub mod scenario {
    #[cfg(test)]
    pub use super::core::Measure;
    pub use super::core::scenario::number;
    pub use super::core::{
        Army, Arrival, AttackRange, Band, Barrier, Baseline, Bearers, Board, Card, Colour, Contact, Cue,
        Date, Deck, Entering, Exit, Kind, Lasting, Limit, Look, Meaning, MeleeCard, Need, Objective, Paint,
        PileId, Place, Placement, Reaction, Reading, Role, Roll, Ruler, Rules, Script, Section, Sections,
        Sequence, Side, Sprite, Stage, Storey, StrikeFirst, Terrain, Turned, Wing, WingDeck,
    };
}

#[cfg(test)]
mod tests;
