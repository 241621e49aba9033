//! What every game is made of: ids, dice, the scenario, the state, the agenda, actions and the view.

pub mod action;
pub mod agenda;
pub mod captions;
pub mod checkpoint;
pub mod dice;
pub mod game;
pub mod id;
pub mod notation;
pub mod position;
pub mod purpose;
pub mod scenario;
pub mod sort;
pub mod state;
pub mod view;
pub mod words;

pub use self::action::{Action, Refusal};
pub use self::agenda::{Asked, Decide, Perform, Sequel, Task};
pub use self::captions::TextContext;
pub use self::checkpoint::Checkpoint;
pub use self::dice::{Dice, Die, Faces, Pips};
pub use self::game::{Game, Journal};
pub use self::id::{
    BandId, BrigadeId, By, CardId, FaceId, FeatureId, GradeId, Id, IdSet, KindId, List, MOST_IN_SET,
    ObjectiveId, Roster, SideId, StageId, StepId, TerrainId, TrackId, WeaponId, WingId, ZoneId,
};
pub use self::position::{Play, Position};
pub use self::purpose::{Cause, Purpose};
pub use self::scenario::Scenario;
pub use self::scenario::board::{Army, Baseline, Board, Placement, Ruler, Wing};
pub use self::scenario::chance::{Condition, Duel, Measure, Modifier, Need, Roll, Test};
pub use self::scenario::clause::Clause;
pub use self::scenario::course::{Band, Clock, Grade, Reform, Role, Sequence, Stage, Track, Zone};
pub use self::scenario::date::Date;
pub use self::scenario::deck::{Card, Deck, MeleeCard, PileId, Reading, Turned, WingDeck};
pub use self::scenario::goal::{Arrival, Exit, Limit, Objective, Place};
pub use self::scenario::kind::{Aid, Contact, Haven, Kind, Weapon};
pub use self::scenario::number::{MOST_DICE, MOST_PIECES};
pub use self::scenario::rules::{
    Barrier, Colour, Counted, Entering, Feature, Look, Meaning, Rules, Side, Storey, Terrain,
};
pub use self::scenario::script::{Cue, Script};
pub use self::scenario::section::{Section, Sections};
pub use self::scenario::sprite::{Paint, Sprite};
pub use self::scenario::tactics::{AttackRange, Bearers, Lasting, Reaction, StrikeFirst};
pub use self::sort::{Definition, SortUpkeep, SortWording, Weight};
pub use self::state::Unsaved;
pub use self::state::cards::{Cards, Hand, InForce, Pile, PlayedCard};
pub use self::state::forces::{Forces, NoBattle, Orders, Piece, PieceId, Repeats};
pub use self::state::outcome::{Ending, Outcome};
pub use self::state::party::{Duty, Fate, Figures, Formation, Nerve, Party, Stance};
pub use self::state::turn::{Rolled, Turn};
pub use self::state::works::{Work, Works};
pub use self::state::{Badge, State};
pub use self::view::View;
