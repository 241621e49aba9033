//! Weighing the attackers' moves: to the weakest wall, over it, and on to the nearest defenders.

use crate::engine::scenario::{Barrier, Role, Storey};
use crate::engine::{Action, Piece, PieceId, Preview, SideId, Stance, View};
use crate::hex::{Hex, HexMap};
use crate::players::{Evaluator, ways};

/// Each defender whom a unit would touch is worth a life, up to so many.
const MOST_TOUCHED: f64 = 4.8;
/// The rifles that make it an even chance whether a fresh unit stays to fight.
const STOPPING: f64 = 97.0;
/// What a turn at a building is worth, for each man who is in it or on it, up to so many.
const STORMING: f64 = 0.6;
const MOST_INDOORS: f64 = 3.3;
/// What it adds to be at the door of a room that has somebody in it.
const AT_DOOR: f64 = 1.6;
/// What it is worth to be over a wall, or at one that nobody holds.
const CROSSING: f64 = 0.25;
const UNDEFENDED: f64 = 0.39;
/// What each hex between a unit and the nearest defender costs.
const WAY: f64 = 0.4;
/// What it is worth to be at a wall, since a unit there need not stand up again.
const FOOTHOLD: f64 = 0.16;
/// What each friend alongside costs, since either one's rout may carry off the other.
const PANIC: f64 = 1.0;

impl Evaluator<'_> {
    pub(super) fn worth_to_attackers(&self, action: Action) -> f64 {
        let view = self.view;
        match (action, view.subject(), self.preview(action)) {
            // Those at the wall go first, and make room for those behind.
            (Action::Pick(id), ..) => {
                let piece = view.piece(id);
                f64::from(u8::from(piece.party.stance == Some(Stance::AtWall)))
                    + 1.0 / (1.0 + self.to_defenders(piece.hex()))
            }
            (Action::Stay, Some(id), _) => {
                let piece = view.piece(id);
                let defenders = view
                    .touched(id)
                    .map(|hex| view.men_at(hex, self.defenders()))
                    .fold(0, u8::saturating_add);
                self.worth_of_front(id, piece.hex(), piece.party.flank, defenders)
            }
            (Action::To(to), Some(id), Some(&Preview::Closing { flank, defenders, can_cross })) => {
                let (scenario, piece) = (view.scenario(), view.piece(id));
                let is_walled_off = |from: Hex| from.distance(to) == 1 && !view.opens(piece.kind, from, to);
                let crosses = scenario.is_inside(to)
                    && (!scenario.is_inside(piece.hex()) || piece.hexes().any(is_walled_off));
                let opening = if can_cross
                    && defenders == 0
                    && !scenario.is_inside(to)
                    && !scenario.is_inside(piece.hex())
                {
                    UNDEFENDED
                } else {
                    0.0
                };
                self.worth_of_front(id, to, flank, defenders) + opening + if crosses { CROSSING } else { 0.0 }
                    - 0.001 * f64::from(piece.hex().distance(to))
            }
            (Action::To(to), Some(id), Some(&Preview::Move { fights, ref path, .. })) => {
                self.to_defenders(view.piece(id).hex()) - self.to_defenders(to)
                    + if fights { 20.0 - path.len() as f64 } else { 0.1 }
            }
            (_, _, Some(Preview::Duels { odds, .. })) => odds.win,
            _ => 1.0,
        }
    }

    /// Whether a unit has yet to reach the post.
    pub fn is_in_the_open(&self, id: PieceId) -> bool {
        let piece = self.view.piece(id);
        piece.party.stance == Some(Stance::Charging) && !self.view.scenario().is_inside(piece.hex())
    }

    fn defenders(&self) -> SideId {
        self.view.scenario().rules.enemy_of(self.view.side().unwrap_or_default())
    }

    /// The harm that a unit could do from a hex, by the chance that it is still there after the defenders have fired.
    fn worth_of_front(&self, id: PieceId, hex: Hex, flank: Option<Hex>, defenders: u8) -> f64 {
        let (view, scenario) = (self.view, self.view.scenario());
        let way = -WAY * self.to_defenders(hex)
            - PANIC * self.style.caution * self.friends_beside(id, [hex, flank.unwrap_or(hex)]);
        if flank.is_none() && defenders == 0 {
            return way;
        }
        let inmates = |hex: Hex| {
            view.forces()
                .at(hex)
                .map(|other| view.piece(other))
                .filter(|other| other.side == self.defenders())
                .map(|other| f64::from(other.strength))
                .sum::<f64>()
        };
        let beside = || {
            flank
                .into_iter()
                .flat_map(|flank| [hex, flank])
                .flat_map(|from| from.neighbours().map(|next| (from, next)))
        };
        let building = beside().find_map(|(_, next)| scenario.zone_at(next, Role::Building));
        let indoors: f64 = building
            .into_iter()
            .flat_map(|building| &scenario.board.zones[building])
            .copied()
            .map(inmates)
            .sum();
        let is_doorway = |(from, room): (Hex, Hex)| {
            matches!(barrier(view, from, room), Some(Barrier::Door | Barrier::Gap)) && inmates(room) > 0.0
        };
        let harm = MOST_TOUCHED.min(defenders.into())
            + STORMING * indoors.min(MOST_INDOORS)
            + if beside().any(is_doorway) { AT_DOOR } else { 0.0 };
        let rifles = f64::from(view.rifles_on(hex, self.defenders())) * self.style.caution / STOPPING;
        let frailty = view.breaking(id, 4).map_or(0.0, |chances| chances[4]);
        way + (harm + FOOTHOLD) / (1.0 + rifles * (1.0 + frailty))
    }

    /// Those on their feet, and in their places for this turn, who would be next to a unit's front.
    fn friends_beside(&self, id: PieceId, front: [Hex; 2]) -> f64 {
        let is_beside = |&(other, piece): &(PieceId, &Piece)| {
            let is_placed = match piece.party.stance {
                None | Some(Stance::Lying) => false,
                Some(Stance::Charging) => piece.moved,
                Some(Stance::AtWall | Stance::Over) => true,
            };
            is_placed && other != id && piece.hexes().any(|at| front.iter().any(|hex| hex.distance(at) <= 1))
        };
        self.view.forces().of(self.view.piece(id).side).filter(is_beside).count() as f64
    }

    /// By the way that a lone man or a company would have to go, to those whom it can get at.
    fn to_defenders(&self, hex: Hex) -> f64 {
        self.survey.approaches.get_or_init(|| approaches(self.view))[hex].min(FARTHEST).into()
    }
}

/// What crossing a wall counts for, in hexes, and a door that must be broken.
const WALL: u16 = 2;
const DOOR: u16 = 5;
/// It stands for no way at all.
const FARTHEST: u16 = 30;

/// How far each hex is from the nearest defender: over walls, and through doors and holes, but never through masonry.
fn approaches(view: View) -> HexMap<u16> {
    let scenario = view.scenario();
    let defenders = view.forces().iter().filter(|(_, piece)| Some(piece.side) != view.side());
    let cost = |from, to| match (barrier(view, from, to), [scenario.storey(from), scenario.storey(to)]) {
        _ if !scenario.is_passable(to) => None,
        (_, [Storey::Roof, Storey::Room] | [Storey::Room, Storey::Roof]) => None,
        (_, [Storey::Roof, _] | [_, Storey::Roof]) | (None | Some(Barrier::Gap), _) => Some(1),
        (Some(Barrier::Wall), _) => Some(WALL),
        (Some(Barrier::Door), _) => Some(DOOR),
        (Some(Barrier::Solid), _) => None,
    };
    ways::cheapest(scenario.board.grid, defenders.map(|(_, piece)| piece.hex()), cost)
}

fn barrier(view: View, one: Hex, other: Hex) -> Option<Barrier> {
    view.scenario().rules.features[view.works().between(one, other)?.kind].barrier
}
