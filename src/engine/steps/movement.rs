//! Moving the ordered pieces, one whole move at a time.

use serde::Deserialize;

use super::{Decide, Perform, Step};
use crate::engine::mechanics::attack::Attack;
use crate::engine::mechanics::{movement, stacking};
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::Entering;
use crate::engine::state::{Orders, PieceId, Task};
use crate::engine::{Action, Event, Play, Position, Preview, Refusal};
use crate::hex::{Hex, Path};

#[derive(Debug, Deserialize)]
pub struct Move {}

impl Perform for Move {
    fn perform(&self, play: &mut Play) {
        play.ask(Moving);
    }

    fn describe(&self, _: Reader) -> String {
        "Move the ordered units. Nothing moves through another piece, and only a leader and a friendly \
         unit may share a hex. He goes with his unit if his own move reaches that far."
            .into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moving;

fn route(position: Position, id: PieceId, to: Hex) -> Option<(Orders, Path, u8)> {
    let orders = position.piece(id).orders?;
    let (path, length) = movement::reach(position, id, orders.march).path_to(to)?;
    Some((orders, path, length))
}

fn battle_is_to_come(position: Position) -> bool {
    let is_battle = |task: &Task| matches!(task, Task::Step(step) if matches!(position.scenario.steps[*step], Step::Battle(_)));
    position.state.agenda.iter().any(is_battle)
}

impl Decide for Moving {
    fn prompt(&self, _: Position) -> String {
        "Move your ordered units.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for (id, piece) in position.state.forces.iter() {
            if let Some(Orders { march: march @ 1.., .. }) = piece.orders
                && !piece.moved
            {
                let reach = movement::reach(position, id, march);
                let ends = reach.iter().filter(|&(to, length)| movement::can_end(position, id, to, length));
                actions.extend(ends.map(|(to, _)| Action::Move(id, to)));
            }
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Move(id, to) = action else { return };
        let position = play.position();
        let Some((orders, path, length)) = route(position, id, to) else { return };
        let leader = movement::follower(position, id, length);
        play.state.forces[id].barred = movement::bars_battle(position, orders.moves, to, length);
        for traveller in std::iter::once(id).chain(leader) {
            play.state.forces[traveller].moved = true;
        }
        let journey = play.travel(id, leader, path);
        play.report(Event::Move(journey));
        play.ask(self);
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "End moves".into())
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Move(id, to) = action else { return None };
        let (orders, path, length) = route(position, id, to)?;
        let may_battle = orders.battles > 0
            && !position.kind(id).dice.is_empty()
            && battle_is_to_come(position)
            && movement::bars_battle(position, orders.moves, to, length).is_none();
        let best_dice = may_battle.then(|| {
            let state = &movement::supposing(position, id, to, length);
            Attack::all(Position { state, ..position }, id).map(|attack| attack.pool.dice()).max()
        });
        Some(Preview::Move { path, may_battle, best_dice: best_dice.flatten().unwrap_or(0) })
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Move(id, to) = action else { return None };
        let piece = position.piece(id);
        let name = prose::capital(&position.name(id));
        let distance = piece.hex().distance(to);
        let reason = match piece.orders {
            None => format!("{name} has no order."),
            Some(_) if piece.moved => format!("{name} has already moved."),
            Some(Orders { march: 0, .. }) => format!("{name} may not move on this order."),
            Some(_) if distance == 0 => format!("{name} is there already."),
            Some(Orders { march, .. }) if distance > march.into() => {
                format!("{to} is {distance} hexes away, and {} may move {march}.", position.name(id))
            }
            Some(Orders { march, .. }) => return Some(obstacle(position, id, to, march)),
        };
        Some(Refusal::new(reason))
    }
}

/// What bars a hex that is near enough.
fn obstacle(position: Position, id: PieceId, to: Hex, march: u8) -> Refusal {
    let Position { scenario, state } = position;
    if !scenario.is_passable(to) {
        return Refusal::new(format!("Nothing can enter {}.", position.name_of_hex(to))).blaming(to);
    }
    if !stacking::has_room(&state.forces, position.piece(id), to) {
        return Refusal::new(format!("There is no room beside {}.", position.name_of_hex(to))).blaming(to);
    }
    if route(position, id, to).is_some() {
        return Refusal::new("A hex holds only one leader.").blaming(to);
    }
    let from = position.piece(id).hex();
    let stops = |hex: Hex| {
        scenario.board.grid.contains(hex)
            && (!state.forces.is_vacant(hex) || scenario.terrain(hex).entering != Entering::Free)
    };
    match scenario.board.lines.between(from, to).blocker(stops) {
        Some(hex) => {
            Refusal::new(format!("The way to {to} is barred by {}.", position.name_of_hex(hex))).blaming(hex)
        }
        None => Refusal::new(format!("No clear way to {to} is within a move of {march}.")),
    }
}
