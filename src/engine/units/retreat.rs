//! Where a retreat can end, and what it costs.

use smallvec::{SmallVec, smallvec};

use crate::engine::core::{Piece, PieceId, Position};
use crate::engine::shared::stacking::has_room;
use crate::engine::shared::stacking::is_clear_of_enemies;
use crate::hex::{Hex, Path};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RetreatEnd {
    pub hex: Hex,
    /// Empty if the piece stays where it began.
    pub path: Path,
    /// Each of these is a hit.
    pub unpaid: u8,
}

pub type RetreatEnds = SmallVec<[RetreatEnd; 4]>;

/// A retreat under way.
#[derive(Clone)]
struct Run {
    path: Path,
    /// How many steps in it last stood on a vacant hex.
    rested: usize,
}

/// Whether a piece could retreat from one hex into the next, were no friend in the way.
fn opening(position: Position, piece: &Piece) -> impl Fn(Hex, Hex) -> bool {
    let is_walled = position.scenario.has_barriers();
    move |from, hex| {
        position.scenario.admits(piece.kind, hex)
            && (!is_walled || position.opens(piece.kind, from, hex))
            && is_clear_of_enemies(&position.state.forces, piece.side, hex)
    }
}

/// How many of so many retreats a piece could make without loss.
pub fn room(position: Position, id: PieceId, retreats: u8) -> u8 {
    let (piece, board) = (position.piece(id), &position.scenario.board);
    let (homeward, is_open) = (board.armies[piece.side].baseline.homeward(), opening(position, piece));
    let step = |&from: &Hex| {
        let mut behind = homeward.iter().map(|&way| from.step(way));
        behind.find(|&hex| position.state.forces.is_vacant(hex) && is_open(from, hex))
    };
    // The first way that it tries is usually clear, which is far quicker to see than all the ways.
    let most = board.depth(piece.hex(), piece.side).clamp(0, retreats.into()) as u8;
    match std::iter::successors(Some(piece.hex()), step).nth(most.into()) {
        Some(_) => most,
        None => retreats - best(position, id, retreats).first().map_or(0, |end| end.unpaid),
    }
}

/// The ends that cost the fewest hits. There is always at least one.
pub fn best(position: Position, id: PieceId, retreats: u8) -> RetreatEnds {
    let Position { scenario, state } = position;
    let (piece, forces) = (position.piece(id), &state.forces);
    let homeward = scenario.board.armies[piece.side].baseline.homeward();
    let may_join_leader = !piece.is_leader && forces.leader_of(id).is_none();
    let is_open = opening(position, piece);
    let is_vacant = |hex: Hex| forces.is_vacant(hex) || (may_join_leader && has_room(position, piece, hex));
    let place = |path: &[Hex]| path.last().copied().unwrap_or(piece.hex());

    let mut ends = RetreatEnds::new();
    let mut runs: SmallVec<[Run; 4]> = smallvec![Run { path: Path::new(), rested: 0 }];
    while !runs.is_empty() {
        for run in std::mem::take(&mut runs) {
            let mut steps: SmallVec<[Hex; 2]> = SmallVec::new();
            if run.rested < retreats.into() {
                steps.extend(
                    homeward
                        .iter()
                        .map(|&way| place(&run.path).step(way))
                        .filter(|&hex| is_open(place(&run.path), hex)),
                );
            }
            if steps.is_empty() {
                let path = Path::from_slice(&run.path[..run.rested]);
                ends.push(RetreatEnd {
                    hex: place(&path),
                    unpaid: retreats.saturating_sub(run.rested as u8),
                    path,
                });
            }
            let must_rest = steps.iter().any(|&hex| is_vacant(hex));
            for hex in steps.into_iter().filter(|&hex| is_vacant(hex) == must_rest) {
                let mut next = run.clone();
                next.path.push(hex);
                if must_rest {
                    next.rested = next.path.len();
                }
                // Runs that meet, having rested in the same hex, go on alike.
                let key = |run: &Run| (place(&run.path), place(&run.path[..run.rested]));
                if !runs.iter().any(|other| key(other) == key(&next)) {
                    runs.push(next);
                }
            }
        }
    }

    let fewest = ends.iter().map(|end| end.unpaid).min();
    ends.retain(|end| Some(end.unpaid) == fewest);
    ends.sort_by_key(|end| end.hex);
    ends.dedup_by_key(|end| end.hex);
    ends
}
