//! Sending a unit of either side back toward its own baseline.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::{SmallVec, smallvec};

use crate::engine::core::{
    Action, Decide, IdSet, KindId, Perform, PieceId, Play, Position, Refusal, TextContext, WingId,
};
use crate::engine::lists::Event;
use crate::engine::shared::movement;
use crate::hex::Hex;

/// Sends one unit back to its baseline.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Withdraw {
    /// Those that can be sent. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
}

impl Perform for Withdraw {
    fn perform(&self, play: &mut Play) {
        play.ask(self.clone());
    }

    fn describe(&self, context: TextContext) -> String {
        match context.kind_names(self.kinds, None, |kind| kind.name.clone(), "or") {
            Some(kinds) => format!("Send any one {kinds} unit back to its own baseline."),
            None => "Send any one unit, of either side, back to its own baseline.".into(),
        }
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        Some(position.pieces_that(|_, piece| !piece.is_leader && self.kinds.allows(piece.kind)))
    }
}

impl Decide for Withdraw {
    fn prompt(&self, _: Position) -> String {
        "Choose a unit of either side to send back to its baseline.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.subjects(position).into_iter().flatten().map(Action::Target));
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Target(unit) = action else { return };
        let withdrawing = Withdrawing { unit };
        match withdrawing.ends(play.position())[..] {
            [only] => withdrawing.apply(play, Action::Retreat(only)),
            _ => play.ask(withdrawing),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Withdrawing {
    unit: PieceId,
}

impl Withdrawing {
    /// The free hexes of its section that are nearest its baseline. Its own hex counts as free, so
    /// that it is never sent forward.
    fn ends(&self, position: Position) -> SmallVec<[Hex; 10]> {
        let Position { scenario, state } = position;
        let (board, unit) = (&scenario.board, position.piece(self.unit));
        let own = board.sections(unit.hex(), unit.side);
        let free = || {
            board.grid.hexes().filter(|&hex| {
                !board.sections(hex, unit.side).shared_with(own).is_empty()
                    && (hex == unit.hex() || scenario.admits(unit.kind, hex) && state.forces.is_vacant(hex))
            })
        };
        let nearest = free().map(|hex| board.depth(hex, unit.side)).min();
        free().filter(|&hex| Some(board.depth(hex, unit.side)) == nearest).collect()
    }
}

impl Decide for Withdrawing {
    fn prompt(&self, position: Position) -> String {
        format!("Choose where {} goes back to.", position.name(self.unit))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.ends(position).into_iter().map(Action::Retreat));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Retreat(to) = action else { return };
        movement::travel(
            play,
            self.unit,
            play.state.forces.leader_of(self.unit),
            smallvec![to],
            Event::Withdraw,
        );
    }

    fn decider(&self, position: Position) -> WingId {
        position.piece(self.unit).wing
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.unit)
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        let reason = "It must go to a free hex of its section, as near its baseline as there is one.";
        matches!(action, Action::Retreat(_)).then(|| Refusal::new(reason))
    }
}
