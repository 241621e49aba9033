//! The pages that draw on every folder's wording: the log, the rules and the odds. All of it is generated from
//! the loaded files, so it is right for a house rule too.

mod forecast;
mod log;
mod recap;
mod reference;

pub use self::forecast::{Rank, forecast, headline, prospect};
pub use self::log::{LogEntry, narrate};
pub use self::recap::recap;
pub use self::reference::{reference, terrain_effects};
pub use crate::engine::brigades::wording::{melee, units};
pub use crate::engine::cards::emblem::Emblem;
pub use crate::engine::cards::wording::in_force;
pub use crate::engine::core::captions::{TextContext, whose};
pub use crate::engine::core::sort::Weight;
pub use crate::engine::core::words::{Number, capital, count, count_as, list};
pub use crate::engine::shared::chances::Effect;
pub use crate::engine::shared::wording::{haven, losses, piece};
pub use crate::engine::siege::dispatch::dispatch;
pub use crate::engine::siege::wording::works;
pub use crate::engine::victory::wording::{aims, stakes, what_wins};
