//! What walls, doors and roofs do to moving, fighting and firing.

use crate::engine::scenario::{Barrier, Role, Storey};
use crate::engine::state::{Ruin, Work};
use crate::engine::{Event, KindId, Play, Position};
use crate::hex::{Direction, Hex};

pub fn barrier(position: Position, from: Hex, to: Hex) -> Option<Barrier> {
    position.feature(position.state.works.between(from, to)?).barrier
}

/// Whether a kind of piece can walk from a hex to its neighbour. A roof is reached from the yard.
pub fn opens(position: Position, kind: KindId, from: Hex, to: Hex) -> bool {
    let scenario = position.scenario;
    match [from, to].map(|hex| scenario.storey(hex)) {
        _ if is_ruined(position, to) => false,
        [Storey::Roof, Storey::Ground] | [Storey::Ground, Storey::Roof] => {
            scenario.is_inside(from) && scenario.is_inside(to) && !scenario.rules.units[kind].helpless
        }
        [Storey::Roof, _] | [_, Storey::Roof] => false,
        _ => position
            .state
            .works
            .between(from, to)
            .map(|work| position.feature(work))
            .is_none_or(|feature| feature.barrier.is_none() || feature.lets_through.contains(kind)),
    }
}

/// What lies between two who can fight hand to hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Open,
    Wall,
    Gap,
}

/// `None` if two neighbours cannot come to blows. A door that has only just given way still parts them.
pub fn touch(position: Position, from: Hex, to: Hex) -> Option<Touch> {
    let is_fresh =
        || position.state.turn.breached.iter().any(|pair| pair.contains(&from) && pair.contains(&to));
    match barrier(position, from, to) {
        _ if [from, to].iter().any(|&hex| position.scenario.storey(hex) == Storey::Roof) => None,
        None => Some(Touch::Open),
        Some(Barrier::Wall) => Some(Touch::Wall),
        Some(Barrier::Gap) => (!is_fresh()).then_some(Touch::Gap),
        Some(Barrier::Solid | Barrier::Door) => None,
    }
}

/// Whether fire has taken a roof or a room.
pub fn is_ruined(position: Position, hex: Hex) -> bool {
    let least = match position.scenario.storey(hex) {
        Storey::Ground => return false,
        Storey::Roof => Ruin::Roofless,
        Storey::Room => Ruin::Gutted,
    };
    let building = position.scenario.zone_at(hex, Role::Building);
    building.is_some_and(|building| position.state.siege.blaze(building).ruin >= least)
}

pub fn is_redoubt(position: Position, hex: Hex) -> bool {
    let mut walls = Direction::ALL.into_iter().filter_map(|side| position.state.works.on(hex, side));
    walls.any(|kind| position.scenario.rules.features[kind].commands)
}

/// Whether those in a hex fire all round, and over their friends.
pub fn overlooks(position: Position, hex: Hex) -> bool {
    position.scenario.storey(hex) == Storey::Roof || is_redoubt(position, hex)
}

/// Men at a wall or a loophole fire within 45 degrees of the way that it faces. At a wall they can
/// also turn on an enemy who is inside the post.
pub fn bears(position: Position, from: Hex, to: Hex) -> bool {
    let Position { scenario, state } = position;
    let is_room = scenario.storey(from) == Storey::Room;
    let faces = |&side: &Direction| {
        state.works.on(from, side).is_some_and(|kind| scenario.rules.features[kind].barrier.is_some())
            && scenario.storey(from.step(side)) == Storey::Ground
    };
    // A wall that zigzags along a row of hexes faces squarely north or south.
    let ahead = |side: Direction| {
        let twin = side.mirrored();
        if faces(&twin) && twin != side.opposite() { from.step(side).step(twin) } else { from.step(side) }
    };
    let mut facings = Direction::ALL.into_iter().filter(faces).peekable();
    overlooks(position, from)
        || (!is_room && (scenario.is_inside(to) || facings.peek().is_none()))
        || facings.any(|side| from.has_in_arc(ahead(side), to))
}

/// Adds to a work's damage. Returns whether it gave way.
pub fn damage(play: &mut Play, work: Work, points: u16) -> bool {
    let Some(breaks) = play.position().feature(work).breaks else { return false };
    let damage = points.saturating_add(work.damage.into()).min(breaks.at.into()) as u8;
    let was = (damage == breaks.at).then_some(work.kind);
    let work =
        if was.is_some() { Work::new(work.hex, work.side, breaks.into) } else { Work { damage, ..work } };
    play.state.works.build(work);
    play.report(Event::Damage { work, was });
    was.is_some()
}
