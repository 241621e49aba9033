//! Sharing out a side's brigades: who guards the headquarters, who raids the enemy's, and who goes for each objective.

use crate::engine::{BrigadeId, Piece, SideId, View};
use crate::hex::Hex;

/// An enemy brigade this near to the headquarters is always met, and one this near if a guard could only just get back first.
const THREATENING: u16 = 6;
const WATCHED: u16 = 7;
/// The hexes that the first guard wants in hand for that race, and that any other does.
const MARGIN: u16 = 5;
const SLACK: u16 = 2;
/// One guard is sent for every so many of the enemy.
const ENEMIES_A_GUARD: usize = 2;
/// How far out from the headquarters the third guard stands, and those after it.
const SCREEN: u16 = 3;
/// A brigade raids when it is no more than so many hexes farther from the enemy's headquarters than the enemy's own
/// second nearest is, and so many may.
const HEAD_START: f64 = 3.0;
const RAIDERS: usize = 3;
/// What draws a brigade to an objective, in hexes: for each point, for its being the enemy's, and for being its own side's.
const EACH_POINT: f64 = 0.7;
const TO_TAKE: f64 = 4.0;
const TO_KEEP: f64 = 1.6;
/// The last falls by so much for each hex to the nearest enemy, and rises by so much for each of his brigades that is near.
const QUIET: f64 = 0.4;
const PRESSED: f64 = 0.58;
/// What each enemy brigade near an objective takes from the wish to attack it.
const DEFENDED: f64 = 0.2;
/// What each brigade that is sent takes from the wish to send another, and what holds a brigade to one that it is in.
const CROWDING: f64 = 1.5;
const GARRISON: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Guard,
    Raid,
    Take,
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mission {
    pub brigade: Option<BrigadeId>,
    pub task: Task,
    pub hex: Hex,
}

pub fn share_out(view: View) -> Vec<Mission> {
    let (scenario, Some(side)) = (view.scenario(), view.side()) else { return Vec::new() };
    let enemy = scenario.rules.enemy_of(side);
    let headquarters = |side| {
        let (zone, _) = scenario.rules.zones.iter().find(|(_, zone)| zone.headquarters == Some(side))?;
        scenario.board.zones[zone].first().copied()
    };
    let mut staff =
        Staff { idle: brigades_of(view, side), enemies: brigades_of(view, enemy), missions: Vec::new() };
    if let Some(hex) = headquarters(side) {
        staff.post_guards(view, hex);
    }
    if let Some(hex) = headquarters(enemy) {
        staff.send_raiders(hex);
    }
    staff.share_objectives(view, side, headquarters(enemy));
    staff.missions
}

/// The first unit of each.
fn brigades_of(view: View<'_>, side: SideId) -> Vec<&Piece> {
    let mut brigades: Vec<&Piece> =
        view.forces().of(side).map(|(_, piece)| piece).filter(|piece| !piece.is_leader).collect();
    brigades.sort_by_key(|piece| piece.brigade);
    brigades.dedup_by_key(|piece| piece.brigade);
    brigades
}

struct Staff<'a> {
    /// Those that have no mission yet.
    idle: Vec<&'a Piece>,
    enemies: Vec<&'a Piece>,
    missions: Vec<Mission>,
}

impl Staff<'_> {
    fn sort_by_way_to(&mut self, hex: Hex) {
        for brigades in [&mut self.idle, &mut self.enemies] {
            brigades.sort_by_key(|piece| piece.hex().distance(hex));
        }
    }

    /// The nearest goes to the headquarters itself, and the rest get in the way of those who make for it.
    fn post_guards(&mut self, view: View, headquarters: Hex) {
        self.sort_by_way_to(headquarters);
        let way = |piece: &Piece| piece.hex().distance(headquarters);
        while let (Some(&own), Some(&enemy)) =
            (self.idle.first(), self.enemies.get(self.missions.len() * ENEMIES_A_GUARD))
        {
            let is_first = self.missions.is_empty();
            if way(enemy) > THREATENING
                && (way(enemy) > way(own) + if is_first { MARGIN } else { SLACK }
                    || (way(enemy) > WATCHED && !is_first))
            {
                break;
            }
            let between = |hex: &Hex| {
                (
                    hex.distance(headquarters).abs_diff(if self.missions.len() < 2 { 1 } else { SCREEN }),
                    hex.squared_distance(enemy.hex()),
                )
            };
            let hex = view
                .scenario()
                .board
                .grid
                .hexes()
                .filter(|_| !is_first)
                .min_by_key(between)
                .unwrap_or(headquarters);
            self.missions.push(Mission { brigade: self.idle.remove(0).brigade, task: Task::Guard, hex });
        }
    }

    /// An army that has left its headquarters behind loses it to whoever is past its flank.
    fn send_raiders(&mut self, headquarters: Hex) {
        self.sort_by_way_to(headquarters);
        let way = |piece: &Piece| f64::from(piece.hex().distance(headquarters));
        let theirs = self.enemies.get(1).or(self.enemies.first()).map_or(f64::MAX, |enemy| way(enemy));
        let raiders =
            self.idle.iter().take(RAIDERS).take_while(|own| way(own) <= theirs + HEAD_START).count();
        self.missions.extend(self.idle.drain(..raiders).map(|own| Mission {
            brigade: own.brigade,
            task: Task::Raid,
            hex: headquarters,
        }));
    }

    /// Each goes to the one that is nearest, and worth most, and has fewest going to it already.
    fn share_objectives(&mut self, view: View, side: SideId, last_resort: Option<Hex>) {
        let (scenario, holders) = (view.scenario(), view.standing().holders);
        let mut objectives: Vec<(Hex, Task, f64)> =
            last_resort.map(|hex| (hex, Task::Raid, -3.0)).into_iter().collect();
        for (id, zone) in scenario.rules.zones.iter().filter(|(_, zone)| zone.worth > 0) {
            let Some(&hex) = scenario.board.zones[id].first() else { continue };
            let gaps = || self.enemies.iter().map(|enemy| enemy.hex().distance(hex));
            let (gap, near) =
                (f64::from(gaps().min().unwrap_or(8).min(8)), gaps().filter(|&gap| gap <= 3).count() as f64);
            let (task, draw) = if holders.contains(&(id, side)) {
                (Task::Hold, TO_KEEP - QUIET * gap + PRESSED * near)
            } else {
                (Task::Take, TO_TAKE - DEFENDED * near)
            };
            objectives.push((hex, task, EACH_POINT * f64::from(zone.worth) + draw));
        }
        self.idle
            .sort_by_cached_key(|piece| objectives.iter().map(|(hex, ..)| hex.distance(piece.hex())).min());
        for piece in self.idle.drain(..) {
            let appeal = |&(hex, _, worth): &(Hex, Task, f64)| {
                worth - f64::from(hex.distance(piece.hex())) + if hex == piece.hex() { GARRISON } else { 0.0 }
            };
            if let Some((hex, task, worth)) =
                objectives.iter_mut().max_by(|one, other| appeal(one).total_cmp(&appeal(other)))
            {
                *worth -= CROWDING;
                self.missions.push(Mission { brigade: piece.brigade, task: *task, hex: *hex });
            }
        }
    }
}
