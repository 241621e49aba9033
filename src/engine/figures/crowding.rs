//! How many figures a hex will take.

use crate::engine::core::{By, Counted, Figures, Forces, KindId, Party, PieceId, Position, Scenario, WingId};
use crate::hex::Hex;

/// How many more figures a hex will take. `limit` stands in for the rule set's own.
pub fn room(position: Position, hex: Hex, limit: Option<u8>) -> u8 {
    let Position { scenario, state } = position;
    let limit = scenario.terrain(hex).holds.or(limit).or(scenario.rules.figures_per_hex);
    state.forces.at(hex).fold(limit.unwrap_or(0), |room, id| {
        room.saturating_sub(bulk(position, id, position.piece(id).figures(), hex))
    })
}

/// The room that some of a party would take in a hex.
pub fn bulk(position: Position, id: PieceId, figures: Figures, hex: Hex) -> u8 {
    let (scenario, piece) = (position.scenario, position.piece(id));

    let counts_all = || {
        let terrain = scenario.terrain(hex);
        terrain.holds.is_some() && terrain.counts == Counted::Everyone
    };
    let counts = |kind: KindId| !scenario.rules.units[kind].figure().takes_no_room || counts_all();
    figures.plain * u8::from(counts(piece.kind))
        + u8::from(figures.key && piece.party.key.is_some_and(counts))
}

impl Forces {
    /// Parties in one hex that differ in nothing but their numbers and a key figure become one, if one wing commands them.
    pub fn merge_like_parties(&mut self, scenario: &Scenario, commanders: &By<WingId, WingId>) {
        for id in self.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let (piece, kind) = (&self[id], &scenario.rules.units[self[id].kind]);
            let is_like = |&other: &PieceId| {
                let (other, plain) = (&self[other], |party| Party { key: None, ..party });
                other.kind == piece.kind
                    && commanders[other.wing] == commanders[piece.wing]
                    && plain(other.party) == plain(piece.party)
                    && (other.party.key.is_none() || piece.party.key.is_none())
                    && other.strength + piece.strength <= kind.strength
            };
            let first = self.at(piece.hex()).take_while(|&other| other < id).find(is_like);
            if let Some(first) = first.filter(|_| kind.figure().splits && piece.strength > 0) {
                self.merge(first, id);
            }
        }
    }
}
