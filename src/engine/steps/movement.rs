//! Moving the ordered pieces, one move at a time. Part of a party goes by a chain: the party, how
//! many of it, and where to.

use schemars::JsonSchema;
use serde::Deserialize;

use super::going::{self, Going};
use super::{Decide, Perform};
use crate::engine::mechanics::movement;
use crate::engine::prose::{self, Reader};
use crate::engine::state::{Figures, Orders, PieceId};
use crate::engine::{Action, Play, Position, Preview, Refusal};

/// Past this many actions, further parties are offered only by `pick`, so that the list stays short.
const LONGEST_LIST: usize = 360;

/// Pieces move their own distances.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Move {}

impl Perform for Move {
    fn perform(&self, play: &mut Play) {
        play.ask(Moving);
    }

    fn describe(&self, reader: Reader) -> String {
        match reader.scenario.rules.figures_per_hex {
            Some(limit) => format!("Move your parties, whole or in part, and never through an enemy. A hex holds {limit} figures."),
            None => "Move the ordered units. Nothing moves through another piece, and only a leader and a friendly \
                     unit may share a hex. He goes with his unit if his own move reaches that far."
                .into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moving;

/// The move that a piece has been ordered to make, and has not yet made.
fn due(position: Position, piece: PieceId) -> Option<Going> {
    let orders =
        position.piece(piece).orders.filter(|orders| orders.march > 0 && !position.piece(piece).moved)?;
    Some(Going::new(piece, orders.march))
}

/// A party that must gain ground before the moves can end.
fn laggard(position: Position) -> Option<PieceId> {
    let bound = position.state.forces.iter().map(|(id, _)| id).filter(|&id| position.kind(id).presses_on);
    bound.into_iter().find(|&id| {
        due(position, id).is_some_and(|going| movement::must_press_on(position, id, &going.ends(position)))
    })
}

impl Decide for Moving {
    fn prompt(&self, position: Position) -> String {
        if position.scenario.rules.has_figures() { "Move your parties." } else { "Move your ordered units." }
            .into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for (id, piece) in position.state.forces.iter() {
            let Some(going) = due(position, id) else { continue };
            let is_crowded = position.scenario.rules.has_figures() && actions.len() > LONGEST_LIST;
            if !is_crowded {
                actions.extend(going.ends(position).into_iter().map(|(to, _)| Action::Move(id, to)));
            }
            let splits = position.kind(id).splits && piece.strength > 1;
            if (is_crowded || splits) && (Dividing { piece: id }).parts(position).next().is_some() {
                actions.push(Action::Pick(id));
            }
        }
        actions.extend(laggard(position).is_none().then_some(Action::Done));
    }

    fn apply(self, play: &mut Play, action: Action) {
        play.ask(self);
        match action {
            Action::Pick(piece) => play.ask(Dividing { piece }),
            Action::Move(piece, to) => {
                if let Some(going) = due(play.position(), piece) {
                    going.apply(play, Action::To(to));
                }
            }
            _ => {}
        }
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        match action {
            Action::Done => Some("End moves".into()),
            Action::Pick(_) => Some("Move some of them".into()),
            _ => None,
        }
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Move(id, to) = action else { return None };
        due(position, id)?.preview(position, Action::To(to))
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let (id, to) = match action {
            Action::Move(id, to) => (id, to),
            Action::Done => return laggard(position).map(|id| going::pressing_on(position, id)),
            _ => return None,
        };
        let (piece, name) = (position.piece(id), prose::capital(&position.name(id)));
        Some(Refusal::new(match piece.orders {
            None => format!("{name} has no order."),
            Some(_) if piece.moved => format!("{name} has already moved."),
            Some(Orders { march: 0, .. }) => format!("{name} may not move on this order."),
            Some(_) => return due(position, id)?.why_not(position, Action::To(to)),
        }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dividing {
    piece: PieceId,
}

impl Dividing {
    /// The parts of the party that have somewhere to go, the whole among them.
    fn parts(&self, position: Position) -> impl Iterator<Item = Figures> {
        let (id, whole) = (self.piece, position.piece(self.piece).figures());
        let reach = movement::reach(position, id, position.piece(id).orders.map_or(0, |orders| orders.march));
        let parts = [false, true]
            .into_iter()
            .flat_map(move |key| (0..=whole.plain).map(move |plain| Figures { plain, key }));
        let may_divide = position.kind(id).splits && !position.state.forces.is_full();
        parts.filter(move |&part| {
            let is_part = part.count() > 0 && (whole.key || !part.key) && (may_divide || part == whole);
            is_part && !movement::ends(position, id, part.count(), &reach).is_empty()
        })
    }
}

impl Decide for Dividing {
    fn prompt(&self, position: Position) -> String {
        format!("How many of {} go?", position.name(self.piece))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(
            self.parts(position).map(|part| {
                if part.key { Action::TakeLed(part.count()) } else { Action::Take(part.count()) }
            }),
        );
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some(part) = Figures::taken(action) else { return };
        let piece = play.state.forces.detach(self.piece, part);
        if let Some(going) = due(play.position(), piece) {
            play.ask(going);
        }
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.piece)
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        Some(prose::part(position, self.piece, Figures::taken(action)?))
    }
}
