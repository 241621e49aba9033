//! What wins besides blows: ground, a way out, and the clock. Worth is counted in flags.

use std::borrow::Cow;
use std::cell::OnceCell;

use crate::engine::scenario::Objective;
use crate::engine::{By, KindId, ObjectiveId, Piece, PieceId, Score, SideId, Standing, View};
use crate::hex::Hex;
use crate::players::ways::Ways;

/// What it is worth to win now. Short of that, no goal draws a unit more than `GREATEST` does.
const WIN: f64 = 10.0;
const GREATEST: f64 = 2.0;
/// A whole winning score.
const SCORE: f64 = 3.0;
/// The share of its flags that ground is worth early on, when it may yet be lost again.
const HOLDING: f64 = 0.5;
/// The share of what is at stake that goes to each unit that stands in the enemy's way.
const GUARDING: f64 = 0.5;
/// The share of some ground that goes to a unit that is not yet enough to take it, and to one more than is needed.
const TOWARD: f64 = 0.5;
const SPARE: f64 = 0.4;
/// How a threat to ground fades with each hex that the enemy has to come.
const FADING: f64 = 0.9;
/// The share of a goal that it is worth to be next to it, and how that fades with each further turn's march.
const NEARLY: f64 = 0.45;
const MARCHING: f64 = 0.7;
/// The share of an escape that a unit has made good at the exit, and what each turn's march from it takes off.
const AT_EXIT: f64 = 0.6;
const STRIDE: f64 = 0.35;
/// With no clock, ground that does not win counts for half by this round, so that two sides do not sit for ever.
const PATIENCE: f64 = 25.0;

/// An objective, a zone that is worth something, or a headquarters.
struct Ground<'a> {
    objective: Option<ObjectiveId>,
    terms: Cow<'a, Objective>,
    holder: Option<SideId>,
    /// What it is worth to hold it, and that the enemy should not.
    gain: f64,
    loss: f64,
    /// How many of its hexes the enemy stands in.
    theirs: usize,
    /// From 1 with the enemy upon it, down to 0.
    threat: f64,
    ways: By<KindId, OnceCell<Ways>>,
}

pub struct Goals<'a> {
    view: View<'a>,
    side: SideId,
    enemy: SideId,
    standing: Standing,
    /// What a flag of theirs is worth.
    flag: f64,
    grounds: Vec<Ground<'a>>,
    ways_out: By<KindId, OnceCell<Option<Ways>>>,
    /// What [`MARCHING`] comes to for one hex.
    fadings: By<KindId, OnceCell<f64>>,
}

impl<'a> Goals<'a> {
    /// `flags` are the worth of one of ours, and of one of theirs.
    pub fn new(view: View<'a>, flags: [f64; 2]) -> Self {
        let (scenario, side) = (view.scenario(), view.side().unwrap_or_default());
        let mut goals = Self {
            view,
            side,
            enemy: scenario.rules.enemy_of(side),
            standing: view.standing(),
            flag: flags[1],
            grounds: Vec::new(),
            ways_out: By::each(&scenario.rules.units, |_| OnceCell::new()),
            fadings: By::each(&scenario.rules.units, |_| OnceCell::new()),
        };
        goals.grounds = goals.objectives(flags).chain(goals.zones()).collect();
        goals
    }

    fn objectives(&self, flags: [f64; 2]) -> impl Iterator<Item = Ground<'a>> {
        let weight = match self.standing.last_round {
            Some(_) => HOLDING + (1.0 - HOLDING) * self.lateness(),
            None => HOLDING / (1.0 + (f64::from(self.view.round()) / PATIENCE).powi(4)),
        };
        self.view.scenario().board.objectives.iter().map(move |(id, terms)| {
            let holder = self.standing.held[id];
            let worth = |taker, loser, flag: f64| match () {
                () if !terms.is_open_to(taker) => 0.0,
                () if terms.wins || (holder != Some(taker) && self.would_beat(loser, terms.flags)) => WIN,
                () => weight * flag * f64::from(terms.flags),
            };
            let (gain, loss) =
                (worth(self.side, self.enemy, flags[1]), worth(self.enemy, self.side, flags[0]));
            Ground { objective: Some(id), ..self.ground(Cow::Borrowed(terms), holder, gain, loss) }
        })
    }

    fn zones(&self) -> impl Iterator<Item = Ground<'a>> {
        let scenario = self.view.scenario();
        scenario.rules.zones.iter().filter_map(move |(id, zone)| {
            let holder = self.standing.holders.iter().find(|(held, _)| *held == id).map(|&(_, side)| side);
            let (taker, worth) = match (zone.headquarters, self.standing.score) {
                (Some(owner), _) => (scenario.rules.enemy_of(owner), WIN),
                (None, Some(score @ Score { goal: Some((side, _)), .. })) if zone.worth > 0 => {
                    let held = if holder == Some(side) { zone.worth } else { 0 };
                    (
                        side,
                        share_of_score(
                            Score { value: score.value.saturating_sub(held), ..score },
                            zone.worth,
                        ),
                    )
                }
                _ => return None,
            };
            let hexes = scenario.board.zones[id].clone();
            let terms = Objective {
                name: String::new(),
                hexes,
                needs: 1,
                side: Some(taker),
                flags: 0,
                kept: true,
                wins: false,
            };
            let [gain, loss] = [self.side, self.enemy].map(|side| if side == taker { worth } else { 0.0 });
            Some(self.ground(Cow::Owned(terms), holder.filter(|&side| side == taker), gain, loss))
        })
    }

    fn ground(&self, terms: Cow<'a, Objective>, holder: Option<SideId>, gain: f64, loss: f64) -> Ground<'a> {
        let enemies = self
            .view
            .forces()
            .of(self.enemy)
            .filter(|(_, piece)| !piece.is_leader)
            .map(|(_, piece)| piece.hex());
        let coming =
            self.view.awaited().filter(|arrival| self.view.scenario().side_of(arrival.wing) == self.enemy);
        let gaps = enemies
            .chain(coming.flat_map(|arrival| arrival.pieces.iter().map(|piece| piece.hex)))
            .flat_map(|at| terms.hexes.iter().map(move |hex| hex.distance(at)));
        let threat = gaps.min().map_or(0.0, |gap| FADING.powi(gap.into()));
        Ground {
            objective: None,
            theirs: terms.men_in(self.view.forces(), self.enemy),
            terms,
            holder,
            gain,
            loss,
            threat,
            ways: By::each(&self.view.scenario().rules.units, |_| OnceCell::new()),
        }
    }

    fn would_beat(&self, side: SideId, more: u8) -> bool {
        let flags = self.standing.flags[side];
        flags.limit.is_some_and(|limit| flags.lost.saturating_add(more.into()) >= limit)
    }

    /// How much of the time has gone, from 0 to 1.
    fn lateness(&self) -> f64 {
        self.standing
            .last_round
            .map_or(0.0, |last| (f64::from(self.view.round()) / f64::from(last.max(1))).min(1.0))
    }

    /// How hard the clock drives this side on. One that wins by waiting hardly needs to move.
    pub fn urgency(&self) -> f64 {
        match self.standing.winner_on_time(self.view.scenario()) {
            Some(side) if side == self.side => 0.1,
            _ => 1.0 + 3.0 * self.lateness(),
        }
    }

    /// What a unit would add to some ground by standing in it, with so many others of ours already there.
    fn place_in(&self, ground: &Ground, others: usize) -> f64 {
        let Ground { ref terms, theirs, .. } = *ground;
        let holder = |ours| terms.holder([(self.side, ours), (self.enemy, theirs)], ground.holder);
        let worth = |ours| {
            holder(ours).map_or(0.0, |side| if side == self.side { ground.gain } else { -ground.loss })
        };
        let (swing, needs) = (worth(others + 1) - worth(others), f64::from(terms.needs));
        let share = match holder(others + 1) {
            // Each unit to spare is a safeguard against the next one's being driven out.
            Some(side) if side == self.side => {
                SPARE * ground.threat / (others as f64 + 1.0 - needs).max(1.0).sqrt()
            }
            _ => TOWARD / needs.sqrt(),
        };
        let progress = share * ground.gain.min(GREATEST);
        // Ground that only this side can score is safe from the enemy while it stands there.
        let at_stake =
            if terms.side == Some(self.side) { 0.3 * ground.gain } else { ground.loss + ground.gain / 2.0 };
        swing.max(progress)
            + GUARDING * ground.threat * at_stake.min(GREATEST) / (terms.hexes.len() as f64).sqrt()
    }

    /// What it is worth for a unit to stand in a hex, and how far it then has to go to a goal that wants it.
    pub fn at(&self, now: View, id: PieceId, hex: Hex) -> (f64, Option<u16>) {
        let piece = now.piece(id);
        let kind = &now.scenario().rules.units[piece.kind];
        let turns = |steps: u16| f64::from(steps) / f64::from(kind.moves.max(kind.march).max(1));
        let fading = self.fadings[piece.kind].get_or_init(|| MARCHING.powf(turns(1)));
        let draw = |worth: f64, steps: u16| match steps {
            0 => worth,
            _ => NEARLY * worth.min(GREATEST) * fading.powi((steps - 1).into()),
        };
        let (mut best, mut nearest) = (0.0_f64, None);
        for ground in self.grounds.iter().filter(|_| !piece.is_leader) {
            let hexes = &ground.terms.hexes;
            let others =
                ground.terms.men_in(now.forces(), self.side) - usize::from(hexes.contains(&piece.hex()));
            let ways = ground.ways[piece.kind].get_or_init(|| match ground.objective {
                Some(objective) => Ways::to_objective(self.view, piece.kind, objective),
                None => Ways::to(self.view, piece.kind, hexes.iter().copied()),
            });
            if let Some(steps) = ways.from(hex).filter(|_| others < hexes.len()) {
                best = best.max(draw(self.place_in(ground, others), steps));
                if ground.gain > 0.0 && ground.holder != Some(self.side) {
                    nearest = Some(nearest.map_or(steps, |other: u16| other.min(steps)));
                }
            }
        }
        if let Some(steps) = self.steps_out(piece, hex) {
            // At a haven it is gone already, but from an exit it needs another order.
            let is_gone = now.scenario().is_haven(piece.kind, hex);
            best += self.escape(piece).min(if is_gone { WIN } else { GREATEST })
                * if is_gone { 1.0 } else { AT_EXIT - STRIDE * turns(steps) };
        }
        (best, nearest)
    }

    /// How far a unit is from leaving the board, if leaving would score.
    pub fn steps_out(&self, piece: &Piece, hex: Hex) -> Option<u16> {
        let scenario = self.view.scenario();
        let ways = self.ways_out[piece.kind].get_or_init(|| {
            let is_way_out = |&hex: &Hex| {
                scenario.is_haven(piece.kind, hex)
                    || scenario.board.exit_at(hex, self.side).is_some_and(|exit| exit.flags > 0)
            };
            (self.escape(piece) > 0.0)
                .then(|| Ways::to(self.view, piece.kind, scenario.board.grid.hexes().filter(is_way_out)))
        });
        ways.as_ref()?.from(hex)
    }

    /// The most that a piece of either side could score by leaving.
    fn escape(&self, piece: &Piece) -> f64 {
        let scenario = self.view.scenario();
        let haven = scenario.rules.units[piece.kind].haven;
        let is_for = |score: &Score| {
            haven.is_some_and(|haven| haven.track == Some(score.track))
                && score.goal.is_some_and(|(side, _)| side == piece.side)
        };
        let by_haven = self
            .standing
            .score
            .filter(is_for)
            .map_or(0.0, |score| share_of_score(score, piece.strength.into()));
        let exits = scenario.board.exits.iter().filter(|exit| exit.side == piece.side && !piece.is_leader);
        exits.map(|exit| self.flag * f64::from(exit.flags)).fold(by_haven, f64::max)
    }

    /// What it is worth to move off by the exit that a piece is on.
    pub fn exit(&self, now: View, id: PieceId) -> f64 {
        let (piece, standing) = (now.piece(id), now.standing());
        let flags = now.scenario().flags_for_exit(piece.kind, piece.hex());
        let theirs = standing.flags[self.enemy].lost.saturating_add(flags.into());
        let is_last = now.forces().of(self.side).all(|(_, other)| other.hex() == piece.hex());
        match theirs.cmp(&standing.flags[self.side].lost) {
            _ if standing.flags[self.enemy].limit.is_some_and(|limit| theirs >= limit) => WIN,
            // The battle ends with the last to leave, and the flags decide it.
            lead if is_last => WIN * f64::from(lead as i8),
            _ => self.flag * f64::from(flags),
        }
    }

    /// What more it is worth to destroy an enemy unit, or to drive it from where it stands.
    pub fn stake_in(&self, enemy: &Piece) -> f64 {
        let of_ground = |ground: &Ground| {
            let gap =
                ground.terms.hexes.iter().map(|hex| hex.distance(enemy.hex())).min().unwrap_or(u16::MAX);
            match gap {
                0 => (ground.gain + ground.loss).min(GREATEST) / ground.theirs.max(1) as f64,
                1 | 2 if ground.loss >= WIN => NEARLY,
                _ => 0.0,
            }
        };
        if enemy.is_leader { 0.0 } else { self.grounds.iter().map(of_ground).sum() }
    }
}

/// What so many more points are worth to the side that needs them.
fn share_of_score(Score { value, goal, .. }: Score, points: u16) -> f64 {
    let least = goal.map_or(1, |(_, least)| least.max(1));
    if value < least && value.saturating_add(points) >= least {
        WIN
    } else {
        (SCORE * f64::from(points) / f64::from(least)).min(GREATEST)
    }
}
