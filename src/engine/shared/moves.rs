//! Moving the ordered pieces, one move at a time.

use schemars::JsonSchema;
use serde::Deserialize;

use super::going::{self, Going};
use super::movement;
use crate::engine::core::{
    Action, Decide, Orders, Perform, PieceId, Play, Position, Refusal, TextContext, words,
};
use crate::engine::lists::Preview;

/// Pieces move their own distances.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Move {}

impl Perform for Move {
    fn perform(&self, play: &mut Play) {
        play.scenario.sort().begin_moves(play);
    }

    fn describe(&self, context: TextContext) -> String {
        context.scenario.sort().move_step(context.scenario)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moving;

/// The move that a piece has been ordered to make, and has not yet made.
pub fn due(position: Position, piece: PieceId) -> Option<Going> {
    let orders =
        position.piece(piece).orders.filter(|orders| orders.march > 0 && !position.piece(piece).moved)?;
    Some(Going::new(piece, orders.march))
}

/// A party that must gain ground before the moves can end.
pub fn laggard(position: Position) -> Option<PieceId> {
    let bound = position.state.forces.iter().map(|(id, _)| id).filter(|&id| position.kind(id).presses_on);
    bound.into_iter().find(|&id| {
        due(position, id).is_some_and(|going| movement::must_press_on(position, id, &going.ends(position)))
    })
}

impl Decide for Moving {
    fn prompt(&self, _: Position) -> String {
        "Move your ordered units.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let mut has_laggard = false;
        for (id, piece) in position.state.forces.iter().filter(|(_, piece)| piece.orders.is_some()) {
            let Some(going) = due(position, id) else { continue };
            let ends = going.ends(position);
            has_laggard |= movement::must_press_on(position, id, &ends);
            actions.extend(ends.iter().map(|&(to, _)| Action::Move(id, to)));
            actions
                .extend(position.scenario.board.exit_at(piece.hex(), piece.side).map(|_| Action::Exit(id)));
        }
        actions.extend((!has_laggard).then_some(Action::Done));
    }

    fn apply(self, play: &mut Play, action: Action) {
        play.ask(self);
        make(play, action);
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "End moves".into())
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Move(id, to) = action else { return None };
        due(position, id)?.preview(position, Action::To(to))
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let (id, to) = match action {
            Action::Move(id, to) => (id, Some(to)),
            Action::Exit(id) => (id, None),
            Action::Done => return laggard(position).map(|id| going::pressing_on(position, id)),
            _ => return None,
        };
        let (piece, name) = (position.piece(id), words::capital(&position.name(id)));
        Some(Refusal::new(match piece.orders {
            None => format!("{name} has no order."),
            Some(_) if piece.moved => format!("{name} has already moved."),
            Some(Orders { march: 0, .. }) => format!("{name} may not move on this order."),
            Some(_) if let Some(to) = to => return due(position, id)?.why_not(position, Action::To(to)),
            Some(_) => format!("{name} is not on an exit of its side."),
        }))
    }
}

/// Carries out a listed move.
pub fn make(play: &mut Play, action: Action) {
    if let Action::Move(piece, to) = action
        && let Some(going) = due(play.position(), piece)
    {
        going.apply(play, Action::To(to));
    } else if let Action::Exit(piece) = action {
        play.exit(piece, movement::follower(play.position(), piece, 1));
    }
}
