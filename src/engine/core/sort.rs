//! What the core asks of each sort of piece. `shared::SortRules` asks the rest.

use super::Badge;
use super::Barrier;
use super::{Action, Kind, Piece, PieceId, Position, Scenario, State, Terrain, Turn, WingId, words};
use crate::engine::lists::Event;

/// A sort's part in keeping the state.
pub trait SortUpkeep {
    /// Readies a piece as it comes onto the board.
    fn set_up(&self, _kind: &Kind, _piece: &mut Piece) {}

    /// Whether play could have left a piece where a save says that it is.
    fn could_stand(&self, _position: Position, _piece: &Piece) -> bool {
        true
    }

    fn open_phase(&self, _turn: &mut Turn) {}

    /// The state is already in the next turn.
    fn pass_turn(&self, _scenario: &Scenario, _state: &mut State) {}
}

/// A term of the rules pages, and what it means.
pub type Definition = (String, String);

/// A sort in words.
pub trait SortWording {
    /// What one piece is called, and several.
    fn nouns(&self) -> (&'static str, &'static str) {
        ("unit", "units")
    }

    /// "the infantry".
    fn name(&self, position: Position, id: PieceId) -> String {
        position.kind(id).the()
    }

    /// What the log calls a piece: its kind, or the body of men that it belongs to.
    fn title(&self, scenario: &Scenario, badge: Badge) -> String {
        scenario.rules.units[badge.kind].name.clone()
    }

    /// A piece of some strength as the log has it: "Impi", or "4 warriors".
    fn counted(&self, scenario: &Scenario, badge: Badge, _strength: u8) -> String {
        words::capital(&self.title(scenario, badge))
    }

    /// All there is to know of a piece: "Garrison infantry, 5/6".
    fn piece(&self, position: Position, id: PieceId) -> String;

    /// How a piece stands: "column".
    fn formation(&self, _position: Position, _id: PieceId) -> String {
        "column".into()
    }

    /// Whether forces and losses are counted in men, and not in units.
    fn counts_men(&self) -> bool {
        false
    }

    /// A side's losses, from how many of each kind have fallen.
    fn losses(&self, lost: &[(&Kind, u32)]) -> String {
        words::list(lost.iter().map(|&(kind, count)| kind.units(count)), "and")
    }

    /// `None` where the general caption will do.
    fn caption(&self, _position: Position, _action: Action) -> Option<String> {
        None
    }

    /// `None` where the general weight will do.
    fn weight(&self, _scenario: &Scenario, _event: &Event) -> Option<Weight> {
        None
    }

    /// Its own events, and any general one that it tells in its own way.
    fn event(&self, scenario: &Scenario, event: &Event) -> Option<String>;

    /// A kind's entry on the Units page.
    fn kind(&self, scenario: &Scenario, kind: &Kind) -> String;

    fn battle_page(&self, scenario: &Scenario) -> Vec<Definition>;

    /// What the `move` step does.
    fn move_step(&self, _scenario: &Scenario) -> String {
        "Move the ordered units. Nothing moves through another piece, and only a leader and a friendly unit \
         may share a hex. He goes with his unit if his own move reaches that far."
            .into()
    }

    fn barrier(&self, barrier: Barrier) -> &'static str {
        match barrier {
            Barrier::Wall | Barrier::Gap => "Nobody moves across it, but it is fought across.",
            Barrier::Solid | Barrier::Door => "Nobody moves across it, or fights across it hand to hand.",
        }
    }

    /// What a terrain's cover does.
    fn cover(&self, _terrain: &Terrain) -> String {
        "Cover.".into()
    }
}

/// How much an event matters to whoever reads the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Left out of the log.
    Silent,
    /// Left out of a recap.
    Detail,
    Plain,
    /// A piece destroyed, or the game decided.
    Grave,
    /// It opens a wing's turn.
    Heading(WingId),
}
