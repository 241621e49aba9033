//! The lists that must name everything. Any folder may import them, and they import from every folder.

pub mod decision;
pub mod event;
pub mod preview;
pub mod sort;
pub mod step;

pub use self::decision::{Decision, Pending};
pub use self::event::{Event, Victim};
pub use self::preview::Preview;
pub use self::sort::{Sort, SortKeys, SortState, SortTurn};
pub use self::step::{Again, Harass, Step};
