//! Weighing the defenders' moves. Each hex has a worth for each man in it, and a move is worth the difference.

use crate::engine::scenario::{Role, Storey};
use crate::engine::{Action, Duty, PieceId, Ruin, SideId, Stance, View, ZoneId};
use crate::hex::{Hex, HexMap};
use crate::players::Style;

/// Each further man in a hex is worth this share of the one before.
const THINNER: f64 = 0.97;
/// What the first man is worth in each sort of place. Those whom a front rank cannot reach go on firing longest.
const ROOF: f64 = 2.7;
const ROOM: f64 = 1.5;
const REDOUBT: f64 = 1.4;
const EDGE: f64 = 0.19;
const YARD: f64 = 0.06;
const GIVEN_UP: f64 = -0.35;
const BURNING: f64 = -1.0;
/// What each unit that is charging adds to the hexes of the edge that lie ahead of it.
const PRESSURE: f64 = 0.15;
/// What it costs a man to be where a unit may strike: one that is charging, at the wall, or inside.
const CHARGED: f64 = 0.175;
const AT_WALL: f64 = 2.4;
const INSIDE: f64 = 1.0;
/// The men of one hex who bear that cost. A front rank kills only so many, however many it finds.
const VICTIMS: f64 = 1.7;
/// A move must gain this much to be worth the player's attention, and this much more for each man who leaves a wall.
const BOTHER: f64 = 0.065;
const NOTICED: f64 = 0.02;
/// With fewer men than this for each hex of its edge, the post is too long to hold.
const FEWEST_ON_EDGE: f64 = 4.1;
/// The helpless are moved by this round at the latest.
const ALARM: u32 = 3;
const RESCUE: f64 = 5.0;
/// The hexes that a party can count on, beyond its own area.
const STRIDE: u16 = 2;
/// What the first man of a rearguard is worth.
const REARGUARD: f64 = 0.045;

/// The post as it now stands.
pub struct Post {
    side: SideId,
    style: Style,
    /// The hexes of the post, each with a number that it shares with all that can be walked to from it.
    parts: HexMap<Option<u16>>,
    hexes: Vec<Hex>,
    /// What the first man in a hex is worth.
    weights: HexMap<f64>,
    /// What it costs to be in a hex, for the melee to come.
    perils: HexMap<f64>,
    helpless: HexMap<u8>,
    /// The men in each hex, the room that it has for more, and whether they fire over their friends.
    garrisons: HexMap<(u8, u8, bool)>,
    /// Where the helpless are taken.
    refuge: Hex,
    edge: usize,
}

impl Post {
    pub fn survey(view: View, side: SideId, style: Style) -> Self {
        let scenario = view.scenario();
        let (rules, grid) = (&scenario.rules, scenario.board.grid);
        let hexes: Vec<Hex> = grid.hexes().filter(|&hex| scenario.is_inside(hex)).collect();
        let keep = rules.zones_that_are(Role::Area).last();
        let is_site =
            |hex: Hex| scenario.board.zones_at[hex].iter().any(|zone| rules.zones[zone].site.is_some());
        let shelter = |&hex: &Hex| {
            let walled_in = hex.neighbours().into_iter().filter(|&next| scenario.is_inside(next)).count();
            (
                scenario.zone_at(hex, Role::Area) == keep,
                scenario.storey(hex) == Storey::Ground,
                is_site(hex),
                walled_in,
            )
        };
        let mut post = Self {
            side,
            style,
            parts: parts(view, side, &hexes),
            refuge: hexes.iter().copied().max_by_key(shelter).unwrap_or(Hex::ORIGIN),
            weights: HexMap::filled(grid, 0.0),
            perils: HexMap::filled(grid, 0.0),
            helpless: HexMap::filled(grid, 0),
            garrisons: HexMap::filled(grid, (0, 0, false)),
            edge: hexes.iter().filter(|&&hex| is_edge(view, hex)).count(),
            hexes,
        };
        for (_, piece) in
            view.forces().of(side).filter(|(_, piece)| rules.units[piece.kind].figure().helpless)
        {
            post.helpless[piece.hex()] = post.helpless[piece.hex()].saturating_add(piece.strength);
        }
        for &hex in &post.hexes {
            let area = scenario
                .zone_at(hex, Role::Area)
                .filter(|_| !is_held(view, hex) && scenario.zone_at(hex, Role::Line).is_some());
            // The wall of an area that is given up is still held while any of the helpless is behind it.
            let is_rearguard =
                area.is_some_and(|area| scenario.board.zones[area].iter().any(|&hex| post.helpless[hex] > 0));
            post.garrisons[hex] = (
                view.men_at(hex, side),
                view.room(hex),
                scenario.storey(hex) == Storey::Roof || is_redoubt(view, hex),
            );
            post.weights[hex] = if is_rearguard { REARGUARD } else { weight(view, hex) };
        }
        post.heed_attackers(view);
        post
    }

    /// Rifles are wanted where a charge is coming, and nobody where it has arrived.
    fn heed_attackers(&mut self, view: View) {
        let scenario = view.scenario();
        for (id, enemy) in view.forces().of(scenario.rules.enemy_of(self.side)) {
            let beside = || enemy.hexes().flat_map(Hex::neighbours).collect();
            let (hexes, pressure, peril) = match enemy.party.stance {
                None | Some(Stance::Lying) => continue,
                Some(Stance::Charging) if !scenario.is_inside(enemy.hex()) => {
                    (view.ahead(id), PRESSURE, CHARGED)
                }
                Some(Stance::AtWall) => (beside(), 0.0, AT_WALL),
                Some(Stance::Charging | Stance::Over) => (beside(), 0.0, INSIDE),
            };
            for hex in hexes
                .into_iter()
                .filter(|&hex| scenario.is_inside(hex) && scenario.storey(hex) == Storey::Ground)
            {
                self.weights[hex] += if is_edge(view, hex) { pressure * self.style.dash } else { 0.0 };
                self.perils[hex] = self.perils[hex].max(peril * self.style.caution);
            }
        }
    }

    pub fn worth(&self, view: View, action: Action) -> f64 {
        let is_helpless = |id: PieceId| view.scenario().rules.units[view.piece(id).kind].figure().helpless;
        match (action, view.subject()) {
            (Action::GiveUp(area), _) => {
                if self.is_too_long(view, area) {
                    2.0 * RESCUE
                } else {
                    -0.01
                }
            }
            (Action::Hold(_), _) => -0.01,
            (Action::Raise(site), _) => {
                let is_refuge = view.scenario().board.zones_at[self.refuge].contains(site);
                if is_refuge && Self::is_alarmed(view) { RESCUE - 1.0 } else { -0.01 }
            }
            (Action::Pick(id), _) if is_helpless(id) => self.worth_of_rescue(view, view.piece(id).hex()),
            (Action::Pick(id), _) => self.worth_of_picking(view, id),
            (Action::Take(bearers) | Action::TakeLed(bearers), Some(id)) if is_helpless(id) => {
                let (here, men) = (view.piece(id).hex(), view.men_at(view.piece(id).hex(), self.side));
                let needed =
                    if men >= 2 * self.helpless[here] && here.distance(self.refuge) > 1 { 2 } else { 1 };
                -f64::from(bearers.abs_diff(needed))
                    - 0.1 * f64::from(u8::from(action != Action::Take(bearers)))
            }
            (Action::Take(men), Some(id)) => self.best_move(view, view.piece(id).hex(), men),
            (Action::TakeLed(men), Some(id)) => self.best_move(view, view.piece(id).hex(), men) - 0.001,
            (Action::Dig(side), Some(id)) if self.must_dig(view, view.piece(id).hex()) => {
                let beyond = view.piece(id).hex().step(side);
                RESCUE + f64::from(u8::from(self.joins(beyond, self.refuge)))
                    - 0.01 * f64::from(beyond.distance(self.refuge))
            }
            (Action::To(to), Some(id)) if is_helpless(id) => {
                -f64::from(to.distance(self.refuge)) - f64::from(u8::from(is_edge(view, to))) / 2.0
            }
            (Action::To(to), Some(id)) => self.gain(view, view.piece(id).hex(), to, view.piece(id).strength),
            _ => -RESCUE,
        }
    }

    fn joins(&self, one: Hex, other: Hex) -> bool {
        self.parts[one].is_some() && self.parts[one] == self.parts[other]
    }

    fn is_alarmed(view: View) -> bool {
        view.round() >= ALARM
            || !view.siege().given_up.is_empty()
            || view.works().iter().any(|work| work.damage > 0)
    }

    /// The first area that is still held goes when the edge is too thin, and none of the helpless is left in it.
    fn is_too_long(&self, view: View, area: ZoneId) -> bool {
        let scenario = view.scenario();
        let first =
            scenario.rules.zones_that_are(Role::Area).find(|&area| !view.siege().given_up.contains(area));
        let men: f64 = self.hexes.iter().map(|&hex| f64::from(view.men_at(hex, self.side))).sum();
        let is_cleared = scenario.board.zones[area].iter().all(|&hex| self.helpless[hex] == 0);
        first == Some(area)
            && men
                < self.edge as f64
                    * (FEWEST_ON_EDGE * self.style.caution.sqrt() + f64::from(u8::from(is_cleared)))
    }

    fn worth_of_rescue(&self, view: View, from: Hex) -> f64 {
        let can_improve = from.distance(self.refuge) > u16::from(view.room(self.refuge) == 0);
        if can_improve && self.joins(from, self.refuge) && Self::is_alarmed(view) { RESCUE } else { -0.02 }
    }

    /// Whether a room is shut off, should be left, and has nobody yet digging out of it.
    fn must_dig(&self, view: View, hex: Hex) -> bool {
        let is_digging = |id: PieceId| matches!(view.piece(id).party.duty, Some(Duty::Digging(_)));
        let together = self.hexes.iter().copied().filter(|&other| self.joins(hex, other));
        view.scenario().storey(hex) == Storey::Room
            && Self::is_alarmed(view)
            && together.clone().all(|other| {
                view.scenario().storey(other) == Storey::Room && !view.forces().at(other).any(is_digging)
            })
    }

    fn worth_of_picking(&self, view: View, id: PieceId) -> f64 {
        let piece = view.piece(id);
        let can_dig_out = || {
            piece.hex().neighbours().into_iter().any(|next| {
                view.scenario().is_inside(next)
                    && view.scenario().storey(next) != Storey::Roof
                    && !self.joins(piece.hex(), next)
            })
        };
        match piece.party.duty {
            Some(Duty::Digging(_) | Duty::Building) => -1.0,
            _ if self.must_dig(view, piece.hex()) && can_dig_out() => RESCUE,
            _ => (1..=piece.strength).map(|men| self.best_move(view, piece.hex(), men)).fold(-1.0, f64::max),
        }
    }

    fn best_move(&self, view: View, from: Hex, men: u8) -> f64 {
        let open = self
            .hexes
            .iter()
            .filter(|&&to| to != from && self.joins(from, to) && self.garrisons[to].1 >= men);

        // Most hexes could not gain what this one would lose, which is quick to see.
        let least = self.worth_of_men(from, self.garrisons[from].0)
            - self.worth_of_men(from, self.garrisons[from].0.saturating_sub(men));
        let could_pay =
            |&&to: &&Hex| least <= 0.0 || self.helpless[to] > 0 || self.weights[to] * f64::from(men) > least;
        open.filter(could_pay).map(|&to| self.gain(view, from, to, men)).fold(-1.0, f64::max)
    }

    fn gain(&self, view: View, from: Hex, to: Hex, men: u8) -> f64 {
        let scenario = view.scenario();
        let [here, there] = [from, to].map(|hex| self.garrisons[hex].0);
        let is_noticed = scenario
            .zone_at(from, Role::Line)
            .is_some_and(|line| !scenario.board.zones_at[to].contains(line));
        let area =
            scenario.zone_at(from, Role::Area).filter(|&area| Some(area) != scenario.zone_at(to, Role::Area));
        // Those who will not get there this turn are no help there yet, and others may be on their way too.
        let arrival =
            if area.is_some_and(|area| scenario.board.distance_to(area, to) > STRIDE) { 0.3 } else { 1.0 };
        arrival * (self.worth_of_men(to, there.saturating_add(men)) - self.worth_of_men(to, there))
            + self.worth_of_men(from, here.saturating_sub(men))
            - self.worth_of_men(from, here)
            - BOTHER
            - NOTICED * f64::from(men * u8::from(is_noticed))
            - 0.005 * f64::from(from.distance(to))
    }

    fn worth_of_men(&self, hex: Hex, men: u8) -> f64 {
        let (weight, guards) =
            (self.weights[hex], men.min(if hex == self.refuge { 2 } else { 2 * self.helpless[hex].min(3) }));
        let guarding =
            if self.helpless[hex] > 0 { f64::from(guards.min(1)) + 0.7 * f64::from(guards) } else { 0.0 };
        // Those who fire over their friends lose nothing by being many.
        let (_, _, is_raised) = self.garrisons[hex];
        guarding - self.perils[hex] * VICTIMS.min(men.into())
            + weight
                * if weight < 0.0 || is_raised {
                    men.into()
                } else {
                    (1.0 - THINNER.powi(men.into())) / (1.0 - THINNER)
                }
    }
}

fn is_redoubt(view: View, hex: Hex) -> bool {
    view.siege().redoubt.is_some_and(|redoubt| {
        redoubt.turns_left == 0 && view.scenario().board.zones_at[hex].contains(redoubt.site)
    })
}

fn is_held(view: View, hex: Hex) -> bool {
    view.scenario().zone_at(hex, Role::Area).is_some_and(|area| !view.siege().given_up.contains(area))
}

/// Whether it is open ground that is held, next to open ground that is not.
fn is_edge(view: View, hex: Hex) -> bool {
    let is_ground = |hex| view.scenario().storey(hex) == Storey::Ground;
    is_held(view, hex)
        && is_ground(hex)
        && hex.neighbours().into_iter().any(|next| is_ground(next) && !is_held(view, next))
}

fn weight(view: View, hex: Hex) -> f64 {
    let blaze = view.scenario().zone_at(hex, Role::Building).map(|building| view.siege().blaze(building));
    match view.scenario().storey(hex) {
        _ if !is_held(view, hex) => GIVEN_UP,
        _ if blaze.is_some_and(|blaze| blaze.burning.is_some() && blaze.ruin > Ruin::None) => BURNING,
        Storey::Roof => ROOF,
        Storey::Room => ROOM,
        Storey::Ground if is_redoubt(view, hex) => REDOUBT,
        Storey::Ground if is_edge(view, hex) => EDGE,
        Storey::Ground => YARD,
    }
}

fn parts(view: View, side: SideId, hexes: &[Hex]) -> HexMap<Option<u16>> {
    let scenario = view.scenario();
    let mut parts = HexMap::filled(scenario.board.grid, None);
    let Some((_, walker)) =
        view.forces().of(side).find(|(_, piece)| !scenario.rules.units[piece.kind].figure().helpless)
    else {
        return parts;
    };
    let mut unvisited = HexMap::filled(scenario.board.grid, false);
    for &hex in hexes {
        unvisited[hex] = view.forces().holder_of(hex).is_none_or(|holder| view.piece(holder).side == side);
    }
    let mut frontier = Vec::new();
    for (part, &start) in (0..).zip(hexes) {
        frontier.extend((scenario.storey(start) != Storey::Roof).then_some(start));
        while let Some(hex) = frontier.pop() {
            if std::mem::take(&mut unvisited[hex]) {
                parts[hex] = Some(part);
                let onward = hex.neighbours().into_iter().filter(|&next| {
                    unvisited.get(next) == Some(&true)
                        && scenario.storey(hex) != Storey::Roof
                        && view.opens(walker.kind, hex, next)
                });
                frontier.extend(onward);
            }
        }
    }
    parts
}
