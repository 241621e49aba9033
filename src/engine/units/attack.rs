//! Whether one piece can attack a hex, and with how many dice.

use super::lasting;
use super::pool::{Pool, Reason};
use super::wording::sum;
use crate::engine::core::{AttackRange, PieceId, Position, Refusal};
use crate::engine::shared::shot::NoShot;
use crate::hex::Hex;

/// An attack that is ready to roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub attacker: PieceId,
    pub target: PieceId,
    pub pool: Pool,
    pub ignored_flags: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoAttack {
    NoEnemy,
    OutOfRange,
    /// Its order allows only these.
    Forbidden(AttackRange),
    Blocked(Hex),
    /// It is next to its target, with a solid barrier between.
    Walled,
    NoDice(Pool),
}

impl Attack {
    /// A leader can be attacked only when he is alone.
    pub fn aim(position: Position, attacker: PieceId, at: Hex) -> Result<Self, NoAttack> {
        let target = position.state.forces.foremost_at(at);
        let target = target.filter(|&id| position.piece(id).side != position.piece(attacker).side);
        let target = target.ok_or(NoAttack::NoEnemy)?;
        let (pool, ignored_flags) = dice_against(position, attacker, at)?;
        Ok(Self { attacker, target, pool, ignored_flags })
    }

    /// Every attack that a piece could make from where it stands.
    pub fn all(position: Position, attacker: PieceId) -> impl Iterator<Item = Self> {
        let (piece, forces) = (position.piece(attacker), &position.state.forces);
        let range = position.kind(attacker).unit().dice.len();
        forces
            .iter()
            .filter(move |(id, other)| {
                other.side != piece.side
                    && usize::from(piece.hex().distance(other.hex())) <= range
                    && forces.foremost_at(other.hex()) == Some(*id)
            })
            .filter_map(move |(_, other)| Self::aim(position, attacker, other.hex()).ok())
    }

    /// The dice to be shared between two targets: those for the farther.
    pub fn shared_dice(position: Position, attacker: PieceId, targets: [PieceId; 2]) -> Option<Pool> {
        let range = |target| position.piece(attacker).hex().distance(position.piece(target).hex());
        firepower(
            position,
            attacker,
            position.piece(attacker).hex(),
            range(targets[0]).max(range(targets[1])),
        )
    }

    /// Shares the dice between two attacks, `first` of them to the first.
    /// Each share must still have a die once its target's cover is off.
    pub fn split(
        position: Position,
        attacker: PieceId,
        targets: [PieceId; 2],
        first: u8,
    ) -> Option<[Self; 2]> {
        let from = position.piece(attacker).hex();
        let whole = Self::shared_dice(position, attacker, targets)?;
        let second = whole.dice().checked_sub(first)?;
        let share = |target: PieceId, given_away: u8| {
            let share = whole.clone().less(Reason::Shared, given_away);
            let (pool, ignored_flags) = defended(position, share, from, position.piece(target).hex());
            (pool.dice() > 0).then_some(Self { attacker, target, pool, ignored_flags })
        };
        Some([share(targets[0], second)?, share(targets[1], first)?])
    }
}

/// The dice that a piece would roll against whoever stood in a hex, and the flags they could ignore.
pub fn dice_against(position: Position, attacker: PieceId, at: Hex) -> Result<(Pool, u8), NoAttack> {
    dice_from(position, attacker, position.piece(attacker).hex(), at)
}

/// As [`dice_against`], were the piece and its leader somewhere else.
pub fn dice_from(position: Position, attacker: PieceId, from: Hex, at: Hex) -> Result<(Pool, u8), NoAttack> {
    dice_with(position, attacker, from, at, 0)
}

/// As [`dice_from`], with some dice from a card besides any that its orders give it.
pub fn dice_with(
    position: Position,
    attacker: PieceId,
    from: Hex,
    at: Hex,
    extra: i8,
) -> Result<(Pool, u8), NoAttack> {
    let pool = firepower(position, attacker, from, from.distance(at))
        .ok_or(NoAttack::OutOfRange)?
        .with(Reason::Card, extra);
    if let Some(orders) =
        position.piece(attacker).orders.filter(|orders| !orders.attacks.includes(from.distance(at)))
    {
        return Err(NoAttack::Forbidden(orders.attacks));
    }
    if let Some(hex) = position.blocker(from, at) {
        return Err(NoAttack::Blocked(hex));
    }
    if from.distance(at) == 1 && position.scenario.has_barriers() && position.touch(from, at).is_none() {
        return Err(NoAttack::Walled);
    }
    let (pool, ignored_flags) = defended(position, pool, from, at);
    if pool.dice() == 0 { Err(NoAttack::NoDice(pool)) } else { Ok((pool, ignored_flags)) }
}

/// Dice after all that depends on the target, and the flags that it can ignore.
fn defended(position: Position, pool: Pool, from: Hex, at: Hex) -> (Pool, u8) {
    let (cover, in_force) = (Cover::of(position, from, at), &position.state.cards.in_force);
    let mut defended = (pool.less(cover.reason, cover.dice), cover.ignored_flags);
    if !in_force.is_empty()
        && let Some(target) = position.state.forces.foremost_at(at)
    {
        defended = lasting::for_target(position, in_force, target, from.distance(at), defended);
    }
    defended
}

/// The dice for a range, with everything that does not depend on the target.
fn firepower(position: Position, attacker: PieceId, from: Hex, range: u16) -> Option<Pool> {
    let (piece, kind) = (position.piece(attacker), position.kind(attacker));
    let base = kind.dice_at(range)?;
    let leads =
        position.state.forces.leader_of(attacker).and_then(|leader| position.kind(leader).leads.as_ref());
    let leads = leads.filter(|leads| kind.class.is_some_and(|class| leads.classes.contains(class)));
    let ground = position.scenario.board.ground[from];
    let pool = Pool::default()
        .plus(Reason::Range(range), base)
        .plus(Reason::Leader, leads.map_or(0, |leads| leads.dice))
        .with(Reason::Card, piece.orders.map_or(0, |orders| orders.extra_dice))
        .less(Reason::Hampered(ground), position.scenario.rules.terrain[ground].hampers);
    Some(lasting::for_attacker(position, &position.state.cards.in_force, attacker, range, pool))
}

/// The dice that an attack from one hex on another would lose.
pub fn cover(position: Position, from: Hex, at: Hex) -> u8 {
    Cover::of(position, from, at).dice
}

struct Cover {
    reason: Reason,
    dice: u8,
    ignored_flags: u8,
}

impl Cover {
    /// Covers do not add: the greatest applies.
    fn of(position: Position, from: Hex, at: Hex) -> Self {
        let Position { scenario, state } = position;
        let terrain = scenario.terrain(at);
        let mut best = Self { reason: Reason::Terrain(scenario.board.ground[at]), dice: 0, ignored_flags: 0 };
        if !(terrain.high && scenario.terrain(from).high) {
            (best.dice, best.ignored_flags) = (terrain.cover, terrain.ignores_flags);
        }
        if state.works.of(at).is_empty() {
            return best;
        }
        let entries = scenario.board.lines.between(from, at).entries();
        for id in entries.into_iter().filter_map(|side| state.works.on(at, side)) {
            let feature = &scenario.rules.features[id];
            if feature.cover > best.dice {
                (best.reason, best.dice) = (Reason::Feature(id), feature.cover);
            }
            best.ignored_flags = best.ignored_flags.max(feature.ignores_flags);
        }
        best
    }
}

impl NoAttack {
    pub fn explain(&self, position: Position, attacker: PieceId, at: Hex) -> Refusal {
        let kind = position.kind(attacker);
        match *self {
            Self::NoEnemy => NoShot::NoEnemy.explain(position, at),
            Self::OutOfRange => Refusal::new(format!(
                "{at} is {} hexes away, and the range of the {} is {}.",
                position.piece(attacker).hex().distance(at),
                kind.name,
                kind.unit().dice.len()
            )),
            Self::Forbidden(AttackRange::Close) => {
                Refusal::new("This order allows attacks only on the next hex.")
            }
            Self::Forbidden(_) => {
                Refusal::new("This order allows only fire at range, and not on the next hex.")
            }
            Self::Blocked(hex) => NoShot::Blocked(hex).explain(position, at),
            Self::Walled => {
                Refusal::new(format!("Nobody can fight across what stands before {at}.")).blaming(at)
            }
            Self::NoDice(ref pool) => {
                Refusal::new(format!("No dice are left: {}.", sum(position.scenario, pool))).blaming(at)
            }
        }
    }
}
