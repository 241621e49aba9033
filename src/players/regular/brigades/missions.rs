//! Sharing out a side's brigades: who guards the headquarters, who raids the enemy's, and who goes for each objective.

use crate::engine::{BrigadeId, Piece, Scenario, SideId, View, ZoneId};
use crate::hex::Hex;
use crate::players::Style;

/// A guard is sent to meet each enemy brigade that is past the objectives, and so near to the headquarters.
const ALARM: u16 = 6;
/// A brigade that is more than so many hexes behind the foremost of them would come too late, and is left to its work.
const TOO_LATE: u16 = 3;
/// The hexes that the garrison wants in hand, in a race to the headquarters.
const MARGIN: u16 = 10;
/// Cavalry cannot fire, and a small brigade is soon shot away. Each counts as so many hexes farther off, as a garrison.
const UNARMED: f64 = 1.9;
const EACH_UNIT: f64 = 1.2;
/// A brigade raids when it is so many hexes nearer to the enemy's headquarters than the enemy's own second nearest
/// is, and so many may.
const HEAD_START: u16 = 4;
const RAIDERS: usize = 3;
/// What draws a brigade to an objective, in hexes: for each point, for its being the enemy's, and for being its own side's.
const EACH_POINT: f64 = 1.4;
const TO_TAKE: f64 = 9.0;
const TO_KEEP: f64 = 2.3;
/// The last falls by so much for each hex to the nearest enemy, and rises by so much for each of his brigades that is near.
const QUIET: f64 = 0.31;
const PRESSED: f64 = 0.98;
/// What each enemy brigade near an objective takes from the wish to attack it.
const DEFENDED: f64 = 0.24;
/// What each brigade that is sent takes from the wish to send another, and what holds a brigade to one that it is in.
const CROWDING: f64 = 1.0;
const GARRISON: f64 = 21.0;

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

pub fn share_out(view: View, style: Style) -> Vec<Mission> {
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
        staff.send_raiders(hex, style.raiders);
    }
    staff.share_objectives(view, side, headquarters(enemy));
    staff.missions
}

/// The zones that are worth something, each with its first hex.
fn objectives(scenario: &Scenario) -> impl Iterator<Item = (ZoneId, Hex)> {
    let zones = scenario.rules.zones.iter().filter(|(_, zone)| zone.worth > 0);
    zones.filter_map(|(id, _)| Some((id, *scenario.board.zones[id].first()?)))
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

    /// One goes into the headquarters, and others get in the way of those who make for it.
    fn post_guards(&mut self, view: View, headquarters: Hex) {
        self.sort_by_way_to(headquarters);
        let (scenario, way) = (view.scenario(), |piece: &Piece| piece.hex().distance(headquarters));
        let unfitness = |piece: &Piece| {
            let units = view.forces().at(piece.hex()).count() as f64;
            f64::from(way(piece)) - EACH_UNIT * units
                + if scenario.rules.units[piece.kind].weapon.is_some() { 0.0 } else { UNARMED }
        };
        let garrison =
            self.idle.iter().enumerate().min_by(|one, other| unfitness(one.1).total_cmp(&unfitness(other.1)));
        let Some(((place, own), enemy)) = garrison.zip(self.enemies.first()) else { return };
        if way(enemy) > way(own) + MARGIN {
            return;
        }
        self.missions.push(Mission {
            brigade: self.idle.remove(place).brigade,
            task: Task::Guard,
            hex: headquarters,
        });

        let line = objectives(scenario).map(|(_, hex)| hex.distance(headquarters)).min().unwrap_or(MARGIN);
        let coming = self.enemies.iter().take_while(|enemy| way(enemy) < line && way(enemy) <= ALARM).count();
        let guards =
            self.idle.iter().take(coming).take_while(|own| way(own) <= way(enemy) + TOO_LATE).count();
        for (own, enemy) in self.idle.drain(..guards).zip(&self.enemies) {
            let nearer = |hex: &Hex| {
                hex.neighbours()
                    .into_iter()
                    .filter(|&next| scenario.is_passable(next))
                    .min_by_key(|next| next.squared_distance(enemy.hex()))
            };
            let hex = std::iter::successors(Some(headquarters), nearer).nth((way(enemy).max(2) - 1).into());
            self.missions.push(Mission {
                brigade: own.brigade,
                task: Task::Guard,
                hex: hex.unwrap_or(headquarters),
            });
        }
    }

    /// An army that has left its headquarters behind loses it to whoever is past its flank.
    fn send_raiders(&mut self, headquarters: Hex, least: usize) {
        self.sort_by_way_to(headquarters);
        let way = |piece: &Piece| piece.hex().distance(headquarters);
        let theirs = self.enemies.get(1).or(self.enemies.first()).map_or(u16::MAX, |enemy| way(enemy));
        let raiders =
            self.idle.iter().take(RAIDERS).take_while(|own| way(own) + HEAD_START <= theirs).count();
        let raiders = raiders.max(least.min(self.idle.len()));
        self.missions.extend(self.idle.drain(..raiders).map(|own| Mission {
            brigade: own.brigade,
            task: Task::Raid,
            hex: headquarters,
        }));
    }

    /// Each goes to the one that is nearest, and worth most, and has fewest going to it already.
    fn share_objectives(&mut self, view: View, side: SideId, last_resort: Option<Hex>) {
        let (scenario, holders) = (view.scenario(), view.standing().holders);
        let mut goals: Vec<(Hex, Task, f64)> =
            last_resort.map(|hex| (hex, Task::Raid, -3.0)).into_iter().collect();
        for (id, hex) in objectives(scenario) {
            let gaps = || self.enemies.iter().map(|enemy| enemy.hex().distance(hex));
            let (gap, near) =
                (f64::from(gaps().min().unwrap_or(8).min(8)), gaps().filter(|&gap| gap <= 3).count() as f64);
            let (task, draw) = if holders.contains(&(id, side)) {
                (Task::Hold, TO_KEEP - QUIET * gap + PRESSED * near)
            } else {
                (Task::Take, TO_TAKE - DEFENDED * near)
            };
            goals.push((hex, task, EACH_POINT * f64::from(scenario.rules.zones[id].worth) + draw));
        }
        self.idle.sort_by_cached_key(|piece| goals.iter().map(|(hex, ..)| hex.distance(piece.hex())).min());
        for piece in self.idle.drain(..) {
            let appeal = |&(hex, _, worth): &(Hex, Task, f64)| {
                worth - f64::from(hex.distance(piece.hex())) + if hex == piece.hex() { GARRISON } else { 0.0 }
            };
            if let Some((hex, task, worth)) =
                goals.iter_mut().max_by(|one, other| appeal(one).total_cmp(&appeal(other)))
            {
                *worth -= CROWDING;
                self.missions.push(Mission { brigade: piece.brigade, task: *task, hex: *hex });
            }
        }
    }
}
