//! The ground that wins or scores, the ways off the board, and how far each is by a real path.

use std::cell::OnceCell;

use crate::engine::scenario::Objective;
use crate::engine::{By, KindId, ObjectiveId, Piece, Scenario, SideId, Standing, View, ZoneId};
use crate::hex::Hex;
use crate::players::ways::Ways;

#[derive(Clone, Copy)]
enum Site {
    Objective(ObjectiveId),
    Zone(ZoneId),
}

/// An objective, a zone that is worth something, or a headquarters.
struct Place {
    site: Site,
    needs: u8,
    /// Who can score it, if not both.
    taker: Option<SideId>,
    points: u16,
    wins: bool,
    ways: By<KindId, OnceCell<Ways>>,
}

pub struct Ground {
    places: Vec<Place>,
    ways_out: By<KindId, OnceCell<Option<Ways>>>,
}

/// How one place now stands.
pub struct Stake {
    pub taker: Option<SideId>,
    pub holder: Option<SideId>,
    /// By side: its share of what that side needs, and whether taking it would win.
    pub worth: By<SideId, (f32, bool)>,
    /// By side: the share of the units needed that are there, and how far the nearest is.
    pub hold: By<SideId, (f32, u16)>,
}

impl Ground {
    pub fn of(scenario: &Scenario) -> Self {
        let unknown = || By::each(&scenario.rules.units, |_| OnceCell::new());
        let objective =
            |(id, &Objective { needs, side, flags, wins, .. }): (ObjectiveId, &Objective)| Place {
                site: Site::Objective(id),
                needs,
                taker: side,
                points: flags.into(),
                wins,
                ways: unknown(),
            };
        let zones =
            scenario.rules.zones.iter().filter(|(_, zone)| zone.worth > 0 || zone.headquarters.is_some());
        let zones = zones.map(|(id, zone)| Place {
            site: Site::Zone(id),
            needs: 1,
            taker: zone.headquarters.map(|owner| scenario.rules.enemy_of(owner)),
            points: zone.worth,
            wins: zone.headquarters.is_some(),
            ways: unknown(),
        });
        Self {
            places: scenario.board.objectives.iter().map(objective).chain(zones).collect(),
            ways_out: By::each(&scenario.rules.units, |_| OnceCell::new()),
        }
    }

    pub fn stakes(&self, view: View, standing: &Standing) -> Vec<Stake> {
        let rules = &view.scenario().rules;
        let stake = |place: &Place| {
            let holder = match place.site {
                Site::Zone(zone) => {
                    standing.holders.iter().find(|(held, _)| *held == zone).map(|&(_, side)| side)
                }
                Site::Objective(id) => standing.held[id],
            };
            let worth = |side| {
                let flags = standing.flags[rules.enemy_of(side)];
                let (needed, is_enough) =
                    match (place.site, standing.score.and_then(|score| score.goal), flags.limit) {
                        (Site::Zone(_), Some((_, least)), _) => (least, false),
                        (Site::Objective(_), _, Some(limit)) => {
                            (limit, holder != Some(side) && flags.lost.saturating_add(place.points) >= limit)
                        }
                        _ => (8, false),
                    };
                (3.0 * f32::from(place.points) / f32::from(needed.max(1)), place.wins || is_enough)
            };
            let hold = |side| {
                let units = view.forces().of(side).filter(|(_, piece)| !piece.is_leader);
                let (there, nearest) = units.fold((0.0, u16::MAX), |(there, nearest), (_, piece)| {
                    let steps = place.steps(view, piece);
                    (there + f32::from(steps == 0), nearest.min(steps))
                });
                (f32::min(there / f32::from(place.needs), 2.0), nearest)
            };
            Stake {
                taker: place.taker,
                holder,
                worth: By::each(&rules.sides, worth),
                hold: By::each(&rules.sides, hold),
            }
        };
        self.places.iter().map(stake).collect()
    }

    /// To each place, in the order of the stakes.
    pub fn steps(&self, view: View, piece: &Piece) -> impl Iterator<Item = u16> {
        self.places.iter().map(move |place| place.steps(view, piece))
    }

    /// To where a piece leaves the board, if it can.
    pub fn way_out(&self, view: View, piece: &Piece) -> Option<&Ways> {
        let scenario = view.scenario();
        let find = || {
            let is_way_out = |&hex: &Hex| {
                scenario.is_haven(piece.kind, hex) || scenario.board.exit_at(hex, piece.side).is_some()
            };
            let mut hexes = scenario.board.grid.hexes().filter(is_way_out).peekable();
            hexes.peek().is_some().then(|| Ways::to(view, piece.kind, hexes))
        };
        self.ways_out[piece.kind].get_or_init(find).as_ref()
    }
}

impl Place {
    fn steps(&self, view: View, piece: &Piece) -> u16 {
        let ways = self.ways[piece.kind].get_or_init(|| match self.site {
            Site::Objective(id) => Ways::to_objective(view, piece.kind, id),
            Site::Zone(id) => Ways::to(view, piece.kind, view.scenario().board.zones[id].iter().copied()),
        });
        ways.from(piece.hex()).unwrap_or(u16::MAX)
    }
}
