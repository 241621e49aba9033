//! Weighing the moves and the fire of those who make for a haven.

use super::Evaluator;
use crate::engine::{Formation, Piece, PieceId};
use crate::hex::Hex;
use crate::hex::HexMap;
use crate::players::ways;

/// What a hex nearer to safety is worth to each figure.
const HEX: f64 = 0.055;
/// What reaching safety is worth beyond that.
const SAFETY: f64 = 0.4;
/// What ending in cover is worth to each, and what ending in brush costs.
const SHELTER: f64 = 0.0055;
const TANGLED: f64 = 0.06;
/// What a lone man's chance is one step short of safety, and how much of it goes with each hex more.
const LAST_STEP: f64 = 0.8;
const EACH_HEX: f64 = 0.08;
/// How many hexes a party will go round, for each enemy figure that would be next to its way, or a hex farther off.
const DETOUR: f64 = 0.84;
const WIDE_DETOUR: f64 = 0.043;
/// The chance that one enemy who can come into contact kills somebody, and the most that a party can lose so.
const PERIL: f64 = 0.028;
const WORST: f64 = 0.29;
/// The same chance, for a duel that a party brings on itself by ending its move in contact.
const CLOSING: f64 = 0.021;
/// How much of his danger a man is in when he is hidden, and when he will move again before the enemy.
const HIDDEN: f64 = 0.15;
const AGAIN: f64 = 0.5;
/// What a lone man stands to lose to each group that could catch him, and by how much that falls with each hex.
const CAUGHT: f64 = 0.35;
const FADING: f64 = 0.6;
/// What an enemy who is shot at arm's length would have cost, and the range at which he would have cost half that.
const KILL: f64 = 0.7;
const HALF_RANGE: f64 = 4.1;

/// What a figure's turn of fire is worth keeping, while it has so many hexes to go for each turn that it has left.
const ROUND: f64 = 0.055;
const HEXES_A_ROUND: f64 = 7.1;
/// How many hexes of pace a square is worth giving up, when a charge can reach it from so far.
const SQUARE: f64 = 3.0;
const CHARGE: f64 = 12.0;
/// An enemy with fewer figures than this share of the party's is no cause to form one.
const FEW: f64 = 0.35;

impl Evaluator<'_> {
    pub(super) fn place_to_run(&self, id: PieceId, hex: Hex) -> f64 {
        let (scenario, piece) = (self.view.scenario(), self.view.piece(id));
        let (figures, distance, terrain) =
            (f64::from(piece.strength), self.to_safety(id, hex), scenario.terrain(hex));
        if scenario.rules.units[piece.kind].figure().hides {
            return self.prize(id) * figures * self.chance_alone(distance, hex);
        }
        let ground = match distance {
            0.0 => return figures * SAFETY,
            // A party that starts its move in brush is slowed by it.
            _ if terrain.conceals => -TANGLED,
            _ => SHELTER * f64::from(terrain.cover),
        };
        figures * (ground - HEX * self.way_round(id, hex)) - self.danger(piece, hex)
    }

    /// The chance that a lone man gets in, from a hex that is so far from safety. It is better to bring one in than to bring
    /// three half way.
    fn chance_alone(&self, distance: f64, hex: Hex) -> f64 {
        let (view, scenario) = (self.view, self.view.scenario());
        let hunters = view.forces().iter().filter(|(_, enemy)| {
            Some(enemy.side) != view.side() && scenario.rules.units[enemy.kind].pace > 0
        });
        let near: f64 =
            hunters.map(|(_, enemy)| FADING.powi(enemy.hex().distance(hex).saturating_sub(3).into())).sum();
        let exposure = if scenario.terrain(hex).conceals { HIDDEN } else { 1.0 }
            * if view.goes_again() { AGAIN } else { 1.0 };
        let caught = (self.style.caution * exposure * CAUGHT * near.min(1.5)).min(0.9);
        if distance == 0.0 {
            1.0
        } else {
            LAST_STEP * (1.0 - EACH_HEX).powi(distance as i32) * (1.0 - caught)
        }
    }

    /// How far a hex is from a party's haven, with the hexes near the enemy counted as longer.
    fn way_round(&self, id: PieceId, hex: Hex) -> f64 {
        let (view, piece) = (self.view, self.view.piece(id));
        let (scenario, haven) =
            (view.scenario(), view.scenario().rules.units[piece.kind].haven.map(|haven| haven.zone));
        let survey = || {
            let mut lengths = HexMap::filled(scenario.board.grid, 1.0);
            for (_, enemy) in view.forces().iter().filter(|(_, enemy)| enemy.side != piece.side) {
                for near in scenario.board.grid.hexes().filter(|near| near.distance(enemy.hex()) <= 2) {
                    lengths[near] += f64::from(enemy.strength.min(6))
                        * if near.distance(enemy.hex()) <= 1 { DETOUR } else { WIDE_DETOUR };
                }
            }
            let goals = haven.into_iter().flat_map(|zone| &scenario.board.zones[zone]).copied();
            (
                haven,
                ways::cheapest(scenario.board.grid, goals, |from, to| {
                    scenario.admits(piece.kind, to).then(|| {
                        if scenario.is_haven(piece.kind, from) { 10 } else { (10.0 * lengths[from]) as u16 }
                    })
                }),
            )
        };
        match self.detours.get_or_init(survey) {
            (known, tenths) if *known == haven => f64::from(tenths[hex]) / 10.0,
            _ => self.to_safety(id, hex),
        }
    }

    /// The figures that a party should lose by ending its move in a hex.
    fn danger(&self, piece: &Piece, hex: Hex) -> f64 {
        let (view, scenario, figures) = (self.view, self.view.scenario(), f64::from(piece.strength));
        let enemy = scenario.rules.enemy_of(piece.side);
        let beside: f64 = hex.neighbours().into_iter().map(|next| f64::from(view.men_at(next, enemy))).sum();
        (PERIL * self.threat_at(hex)).min(WORST * figures) + CLOSING * beside.min(figures)
    }

    /// A far target can wait, if the ammunition may be wanted before the end.
    pub(super) fn worth_of_covering_fire(&self, id: PieceId, from: Hex, target: PieceId, hits: f64) -> f64 {
        let (piece, at) = (self.view.piece(id), self.view.piece(target).hex());
        let way = self.to_safety(id, from);
        let menace = KILL * HALF_RANGE / (HALF_RANGE + f64::from(from.distance(at) - 1));
        let wanted = piece
            .party
            .ammunition
            .map_or(0.0, |turns| (way / HEXES_A_ROUND / f64::from(turns.max(1))).min(1.0));
        hits * menace - ROUND * wanted * f64::from(piece.strength)
    }

    /// A square is slow and fires little, so it is formed only against a charge that cannot be outrun.
    pub(super) fn worth_of_gait(&self, id: PieceId, hexes: f64, formation: Formation) -> f64 {
        let piece = self.view.piece(id);
        let could_charge = |(_, enemy): (PieceId, &Piece)| {
            enemy.side != piece.side
                && enemy.is_loaded()
                && f64::from(enemy.strength) >= FEW * f64::from(piece.strength)
                && f64::from(enemy.hex().distance(piece.hex())) <= CHARGE - hexes
        };
        let is_home = self.to_safety(id, piece.hex()) <= hexes + 1.0;
        hexes
            + if formation == Formation::Square && !is_home && self.view.forces().iter().any(could_charge) {
                SQUARE * self.style.caution
            } else {
                0.0
            }
    }

    /// A man who is coming on heads for his friends, and away from the enemy.
    pub(super) fn worth_of_emerging(&self, hex: Hex) -> f64 {
        let friends = self.rings().filter(|ring| Some(ring.side) == self.view.side());
        self.chance_alone(
            friends
                .map(|ring| ring.centre.distance(hex).saturating_sub(ring.radius.into()))
                .min()
                .unwrap_or(9)
                .into(),
            hex,
        )
    }
}
