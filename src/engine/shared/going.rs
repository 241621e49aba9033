//! Where one piece goes, once it is known how far it may. Every kind of move ends in this decision.

use super::contact;
use super::movement::{self, Bar, Ends, Mover};
use super::stacking::has_room;
use crate::engine::core::{Action, Decide, PieceId, Play, Position, Refusal, Task, ZoneId, words};
use crate::engine::lists::{Event, Preview, Step};
use crate::hex::Hex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Going {
    piece: PieceId,
    allowance: u8,
    bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bound {
    ToMove,
    /// It may stay where it is.
    None,
    /// It must get as near as it can.
    Toward(ZoneId),
}

impl Going {
    pub fn new(piece: PieceId, allowance: u8) -> Self {
        Self { piece, allowance, bound: Bound::ToMove }
    }

    pub fn if_it_likes(self) -> Self {
        Self { bound: Bound::None, ..self }
    }

    pub fn toward(self, zone: ZoneId) -> Self {
        Self { bound: Bound::Toward(zone), ..self }
    }

    pub fn ends(self, position: Position) -> Ends {
        let (piece, reach) =
            (position.piece(self.piece), movement::reach(position, self.piece, self.allowance));
        let mut ends = movement::ends(position, self.piece, piece.strength, &reach);
        if let Bound::Toward(zone) = self.bound {
            let gap = |hex| position.scenario.board.distance_to(zone, hex);
            let least = ends.iter().map(|&(to, _)| gap(to)).min().filter(|&least| least < gap(piece.hex()));
            ends.retain(|(to, _)| Some(gap(*to)) == least);
        }
        ends
    }

    /// What bars a hex that is near enough.
    fn obstacle(self, position: Position, to: Hex) -> Refusal {
        let (piece, scenario) = (position.piece(self.piece), position.scenario);
        let (mover, there) = (Mover::new(position, piece), position.name_of_hex(to));
        let is_reached = movement::path(position, self.piece, self.allowance, to).is_some();
        let reason = match mover.entry(to) {
            Err(Bar::Ground) if !scenario.is_passable(to) => format!("Nothing can enter {there}."),
            Err(Bar::Ground) => format!("{} may not enter {to}.", words::capital(&position.name(self.piece))),
            Err(Bar::Ring) => format!("{to} is inside the enemy's ring."),
            Err(Bar::NextToEnemy) => format!("{to} is next to the enemy."),
            _ if !has_room(position, piece, to) => format!("There is no room beside {there}."),
            _ if is_reached && matches!(self.bound, Bound::Toward(_)) => {
                "This move must be made in full.".into()
            }
            _ if is_reached && position.kind(self.piece).presses_on => {
                return pressing_on(position, self.piece);
            }
            _ if is_reached => "A hex holds only one leader.".into(),
            _ => {
                let stops = |hex| {
                    scenario.board.grid.contains(hex) && mover.entry(hex).map_or(true, |entry| entry.stops)
                };
                return match scenario.board.lines.between(piece.hex(), to).blocker(stops) {
                    Some(hex) => {
                        Refusal::new(format!("The way to {to} {}.", mover.hindrance(hex))).blaming(hex)
                    }
                    None => {
                        Refusal::new(format!("No clear way to {to} is within a move of {}.", self.allowance))
                    }
                };
            }
        };
        Refusal::new(reason).blaming(to)
    }
}

pub fn pressing_on(position: Position, id: PieceId) -> Refusal {
    let reason = format!("{} can gain ground, and so must.", words::capital(&position.name(id)));
    Refusal::new(reason).blaming(position.piece(id).hex())
}

/// The dice of a piece's best attack from where it stands.
pub fn best_dice(position: Position, id: PieceId) -> u8 {
    has_battle_to_come(position, id)
        .then(|| position.scenario.sort().best_dice(position, id))
        .flatten()
        .unwrap_or(0)
}

/// Whether a piece is armed, is not forbidden to battle, and has a step ahead in which to do it.
fn has_battle_to_come(position: Position, id: PieceId) -> bool {
    let piece = position.piece(id);
    let is_battle = |task: &Task| matches!(task, Task::Step(step) if matches!(position.scenario.steps[*step], Step::Battle(_)));
    position.scenario.sort().is_armed(position, id)
        && piece.orders.is_none_or(|orders| orders.battles > 0)
        && position.state.agenda.iter().any(is_battle)
}

impl Decide for Going {
    fn prompt(&self, position: Position) -> String {
        let (name, hexes) = (position.name(self.piece), words::hexes(self.allowance));
        match self.bound {
            Bound::Toward(zone) => format!(
                "{} must make for {}.",
                words::capital(&name),
                position.scenario.rules.zones[zone].name
            ),
            _ if position.piece(self.piece).charging => format!("Charge with {name}, up to {hexes}."),
            Bound::ToMove | Bound::None => format!("Move {name} up to {hexes}."),
        }
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.ends(position).into_iter().map(|(to, _)| Action::To(to)));
        actions.extend((self.bound == Bound::None).then_some(Action::Done));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let (id, position) = (self.piece, play.position());
        let Action::To(to) = action else { return };
        let Some((path, length)) = movement::path(position, id, self.allowance, to) else { return };
        let leader = movement::follower(position, id, length);
        let barred = position
            .piece(id)
            .orders
            .and_then(|orders| movement::bars_battle(position, orders.moves, to, length));
        for traveller in std::iter::once(id).chain(leader) {
            play.state.forces[traveller].moved = true;
        }
        let piece = &mut play.state.forces[id];
        (piece.barred, piece.party.has_moved) = (barred, true);
        movement::travel(play, id, leader, path, Event::Move);
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.piece)
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "Stay".into())
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        self.previews(position, &[action]).pop()?
    }

    fn previews(&self, position: Position, actions: &[Action]) -> Vec<Option<Preview>> {
        let (id, piece) = (self.piece, position.piece(self.piece));
        let (reach, has_battle) =
            (movement::reach(position, id, self.allowance), has_battle_to_come(position, id));
        let has_fights =
            position.scenario.steps.entries().any(|step| matches!(step, Step::Fight(_) | Step::Hunt(_)));
        let preview = |&action: &Action| {
            let Action::To(to) = action else { return None };
            let (path, length) = reach.path_to(to)?;
            let may_battle = has_battle
                && piece.orders.is_some_and(|orders| {
                    movement::bars_battle(position, orders.moves, to, length).is_none()
                });
            let best_dice = may_battle.then(|| {
                best_dice(Position { state: &movement::supposing(position, id, to, length), ..position }, id)
            });
            let fights = has_fights
                && contact::enemies_beside(position, piece.side, to).any(|enemy| !position.is_hidden(enemy));
            Some(Preview::Move { path, may_battle, best_dice: best_dice.unwrap_or(0), fights })
        };
        actions.iter().map(preview).collect()
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::To(to) = action else { return None };
        let name = position.name(self.piece);
        Some(match position.piece(self.piece).hex().distance(to) {
            0 => Refusal::new(format!("{} is there already.", words::capital(&name))),
            distance if distance > self.allowance.into() => Refusal::new(format!(
                "{to} is {distance} hexes away, and {name} may move {}.",
                self.allowance
            )),
            _ => self.obstacle(position, to),
        })
    }
}
