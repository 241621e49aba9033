//! The harm that each piece could do and suffer: in this turn, and in its side's next.

use smallvec::SmallVec;

use super::sides::Queue;
use crate::engine::scenario::{Kind, Roll};
use crate::engine::{Asked, Orders, OutlookByDice, Piece, PieceId, Sort, View};
use crate::hex::Hex;
use crate::players::LAST_HIT;
use crate::players::ways::stride;

/// A unit with so many hexes behind it has all the room that it needs.
const ROOM: u8 = 4;
/// The chance, near enough, that a man who reaches an enemy kills him.
const DUEL: f32 = 0.2;

/// What one attack should do.
#[derive(Clone, Copy, Default)]
pub struct Blow {
    /// Of the target's full strength.
    pub share: f32,
    pub kills: f32,
    pub dice: u8,
}

impl Blow {
    pub fn worth(self) -> f32 {
        (1.0 - LAST_HIT) as f32 * self.share + LAST_HIT as f32 * self.kills
    }

    fn or_better(self, other: Self) -> Self {
        if other.worth() > self.worth() { other } else { self }
    }
}

/// The attacks that could be made on one piece.
#[derive(Clone, Copy, Default)]
pub struct Peril {
    pub worst: Blow,
    pub worth: f32,
    pub count: f32,
    pub dice: u8,
}

impl Peril {
    fn add(&mut self, blow: Blow) {
        *self = Self {
            worst: self.worst.or_better(blow),
            worth: self.worth + blow.worth(),
            count: self.count + 1.0,
            dice: self.dice.saturating_add(blow.dice),
        };
    }
}

/// A piece, or a stack of a brigade's units, with its blows.
pub struct Fighter<'a> {
    pub id: PieceId,
    pub piece: &'a Piece,
    pub kind: &'a Kind,
    pub units: u8,
    pub strength: f32,
    pub is_led: bool,
    /// How far it goes in a turn.
    pub stride: u16,
    pub room: u8,
    /// How many turns come before its own.
    pub wait: u8,
    /// Whether its wing is the next of its side to move.
    pub is_next: bool,
    /// Its best attack: on the orders that it has now, from where it stands, and after a move.
    pub due: Blow,
    pub standing: Blow,
    pub moving: Blow,
    pub targets: f32,
    /// The attacks on it: those whose best it is in this turn, all that could be made in this turn, and those of the
    /// enemy's next wing and of his others.
    pub aimed: Peril,
    pub open_to: Peril,
    pub soon: Peril,
    pub later: Peril,
}

impl<'a> Fighter<'a> {
    pub fn all(view: View<'a>, queue: &Queue) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::with_capacity(32);
        for (id, piece) in view.forces().iter() {
            let stack =
                |other: &&mut Self| (other.piece.hex(), other.piece.kind) == (piece.hex(), piece.kind);
            match piece.brigade.and_then(|_| all.iter_mut().rfind(stack)) {
                Some(stack) => {
                    (stack.units, stack.strength) =
                        (stack.units.saturating_add(1), stack.strength + f32::from(piece.strength))
                }
                None => all.push(Self::new(view, queue, id)),
            }
        }
        let mut blows = Vec::new();
        for attacker in 0..all.len() {
            blows.clear();
            match view.scenario().rules.sort {
                Sort::Units => all[attacker].with_battle_dice(view, &all, &mut blows),
                _ => all[attacker].with_weapons(view, &all, &mut blows),
            }
            Self::note(view, &mut all, attacker, &blows);
        }
        all
    }

    fn new(view: View<'a>, queue: &Queue, id: PieceId) -> Self {
        let (rules, piece) = (&view.scenario().rules, view.piece(id));
        let kind = &rules.units[piece.kind];
        Self {
            id,
            piece,
            kind,
            units: 1,
            strength: piece.strength.into(),
            is_led: piece.party.key.is_some() || view.forces().leader_of(id).is_some(),
            stride: stride(rules, kind),
            room: room(view, piece, piece.hex(), ROOM),
            wait: queue.wait(view, piece.wing),
            is_next: queue.is_next(view, piece.wing),
            due: Blow::default(),
            standing: Blow::default(),
            moving: Blow::default(),
            targets: 0.0,
            aimed: Peril::default(),
            open_to: Peril::default(),
            soon: Peril::default(),
            later: Peril::default(),
        }
    }

    /// `blows` are by target: from where the attacker stands, and at best.
    fn note(view: View, all: &mut [Self], attacker: usize, blows: &[(usize, Blow, Blow)]) {
        let Self { piece, is_next, .. } = all[attacker];
        let has_battle = |orders: Orders| piece.barred.is_none() && piece.battles_fought < orders.battles;
        let is_due = piece.orders.is_some_and(has_battle) && view.asked() != Some(Asked::Draw);
        let mut aim = None;
        for &(target, standing, moving) in blows {
            let own = &mut all[attacker];
            if is_due && standing.worth() > own.due.worth() {
                (own.due, aim) = (standing, Some(target));
            }
            (own.standing, own.moving) = (own.standing.or_better(standing), own.moving.or_better(moving));
            own.targets += 1.0;
            let target = &mut all[target];
            if is_due && standing.dice > 0 {
                target.open_to.add(standing);
            }
            (if is_next { &mut target.soon } else { &mut target.later }).add(moving);
        }
        if let Some(target) = aim {
            let due = all[attacker].due;
            all[target].aimed.add(due);
        }
    }

    fn outlook(&self, view: View<'a>) -> &'a OutlookByDice {
        view.scenario().outlook(
            self.piece.kind,
            self.piece.strength,
            if self.room < ROOM { self.room } else { u8::MAX },
        )
    }

    /// What so many dice should do to it.
    pub fn suffering(&self, view: View<'a>, dice: u8) -> Blow {
        if dice == 0 || view.scenario().rules.sort != Sort::Units {
            return Blow::default();
        }
        let outlook = self.outlook(view).of(dice);
        Blow {
            share: outlook.losses as f32 / f32::from(self.kind.strength),
            kills: outlook.destroyed as f32,
            dice,
        }
    }

    fn with_battle_dice(&self, view: View<'a>, all: &[Self], blows: &mut Vec<(usize, Blow, Blow)>) {
        let (here, range, moves) = (self.piece.hex(), self.kind.unit().dice.len() as u16, self.kind.moves);
        let mut stands: Option<SmallVec<[Hex; 40]>> = None;
        for (place, target) in
            all.iter().enumerate().filter(|(_, other)| range > 0 && other.piece.side != self.piece.side)
        {
            let (at, gap) = (target.piece.hex(), here.distance(target.piece.hex()));
            if gap > range + u16::from(moves)
                || (target.piece.is_leader && view.forces().unit_at(at).is_some())
            {
                continue;
            }
            let standing = if gap <= range { view.dice_from(self.id, here, at) } else { 0 };
            let mut best = standing;
            if moves > 0 {
                let stands = stands.get_or_insert_with(|| {
                    let orders = Orders { moves, march: moves, ..Orders::STAND };
                    let ends = view.ends(self.id, orders).into_iter();
                    ends.filter(|&(to, length)| view.may_battle_at(orders, to, length))
                        .map(|(to, _)| to)
                        .collect()
                });
                for &from in stands.iter() {
                    // Most could do no better, which is quicker to see than their cover and their sight.
                    let most =
                        self.kind.dice_at(from.distance(at)).map_or(0, |dice| dice + u8::from(self.is_led));
                    if most > best {
                        best = best.max(view.dice_from(self.id, from, at));
                    }
                }
            }
            if best > 0 {
                blows.push((place, target.suffering(view, standing), target.suffering(view, best)));
            }
        }
    }

    fn with_weapons(&self, view: View, all: &[Self], blows: &mut Vec<(usize, Blow, Blow)>) {
        let (scenario, here) = (view.scenario(), self.piece.hex());
        if self.piece.is_leader || self.kind.figure().helpless {
            return;
        }
        let men = if self.piece.brigade.is_some() { self.units.into() } else { self.strength };

        let weapon =
            self.kind.weapon.filter(|_| self.piece.is_loaded()).map(|weapon| &scenario.rules.weapons[weapon]);
        let (range, hits) = weapon.map_or((0, 0.0), |weapon| {
            let each = Roll { count: 1, ..weapon.roll }.chance_of(weapon.needs) as f32;
            (weapon.range.map_or(u16::MAX, u16::from), men * each * f32::from(weapon.roll.count))
        });
        for (place, target) in all
            .iter()
            .enumerate()
            .filter(|(_, other)| other.piece.side != self.piece.side && !other.piece.is_leader)
        {
            let (at, gap) = (target.piece.hex(), here.distance(target.piece.hex()));
            let fire = if gap <= range && view.sees(here, at) {
                hits / (1.0 + 0.5 * f32::from(scenario.terrain(at).cover) + 0.05 * f32::from(gap))
            } else {
                0.0
            };
            let blow = |reach: u16| {
                let hits = fire + if gap <= reach { DUEL * men } else { 0.0 };
                Blow {
                    share: (hits / 6.0).min(2.0),
                    kills: (hits / target.strength).min(1.0),
                    dice: u8::from(hits > 0.0),
                }
            };
            if fire > 0.0 || gap <= self.stride + 1 {
                blows.push((place, blow(1), blow(self.stride + 1)));
            }
        }
    }
}

/// How many hexes a piece could fall back from one, up to `most`. It passes friends, and they do not count.
fn room(view: View, piece: &Piece, from: Hex, most: u8) -> u8 {
    let (scenario, forces) = (view.scenario(), view.forces());
    let mut best = 0;
    for &way in scenario.board.armies[piece.side].baseline.homeward() {
        let hex = from.step(way);
        if best < most && scenario.admits(piece.kind, hex) {
            best = best.max(match forces.at(hex).next() {
                Some(other) if forces[other].side != piece.side => 0,
                Some(_) => room(view, piece, hex, most - 1),
                None => 1 + room(view, piece, hex, most - 1),
            });
        }
    }
    best
}
