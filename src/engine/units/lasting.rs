//! What the cards on the table do to a roll.

use super::pool::{Pool, Reason};
use crate::engine::core::{InForce, PieceId, Position};

fn bearing<'a>(
    position: Position<'a>,
    effects: &'a [InForce],
    id: PieceId,
    range: u16,
) -> impl Iterator<Item = &'a InForce> {
    effects.iter().filter(move |effect| effect.terms.attacks.includes(range) && effect.is_on(position, id))
}

pub fn for_attacker(
    position: Position,
    effects: &[InForce],
    attacker: PieceId,
    range: u16,
    pool: Pool,
) -> Pool {
    bearing(position, effects, attacker, range).fold(pool, |pool, &InForce { wing, card, terms, .. }| {
        pool.with(Reason::Lasting { card, side: position.scenario.side_of(wing) }, terms.extra_dice)
    })
}

/// The dice, and the flags that are ignored.
pub fn for_target(
    position: Position,
    effects: &[InForce],
    target: PieceId,
    range: u16,
    so_far: (Pool, u8),
) -> (Pool, u8) {
    bearing(position, effects, target, range).fold(
        so_far,
        |(pool, ignored), &InForce { wing, card, terms, .. }| {
            let (side, flags) = (position.scenario.side_of(wing), terms.ignores_flags);
            let pool = pool.with(Reason::Lasting { card, side }, terms.dice_against);
            (pool.with(Reason::Steadied { card, side, flags }, 0), ignored.saturating_add(flags))
        },
    )
}
