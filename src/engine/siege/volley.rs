//! A volley in ranks, at an enemy inside the post.

use smallvec::SmallVec;

use crate::engine::core::{PieceId, Position};
use crate::engine::shared::shot::Volley;
use crate::engine::shared::walls::Touch;
use crate::hex::Hex;

/// The parties that would join a leader's in a volley, and the dice of all their men.
pub fn muster(
    position: Position,
    id: PieceId,
    at: Hex,
    ranks: Volley,
) -> Option<(SmallVec<[PieceId; 2]>, u8)> {
    let leader = position.piece(id);
    leader.party.key.filter(|_| position.scenario.is_inside(at))?;
    let ready = |hex: Hex| {
        let there = position.command().filter(move |&(other, piece)| {
            piece.hex() == hex
                && other != id
                && piece.kind == leader.kind
                && piece.is_loaded()
                && piece.battles_fought == 0
        });
        there.map(|(other, _)| other)
    };
    let men = |other: PieceId| u16::from(position.piece(other).figures().plain);
    // The second rank fires over the first, so only the leader's own sight matters.
    let beside = leader
        .hex()
        .neighbours()
        .into_iter()
        .filter(|&hex| position.touch(leader.hex(), hex) == Some(Touch::Open));
    let second = beside.max_by_key(|&hex| ready(hex).map(men).sum::<u16>());
    let joined: SmallVec<[PieceId; 2]> =
        ready(leader.hex()).chain(second.into_iter().flat_map(ready)).collect();
    let men = men(id) + joined.iter().copied().map(men).sum::<u16>();
    (men >= ranks.fewest_men.into())
        .then(|| (joined, (men / 2 * u16::from(ranks.dice_for_two) + men % 2).min(u8::MAX.into()) as u8))
}
