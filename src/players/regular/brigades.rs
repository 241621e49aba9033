//! Weighing actions where brigades fight. Worth is counted in markers.

use std::cell::OnceCell;

use super::Evaluator;
use crate::engine::scenario::{Contact, MeleeCard};
use crate::engine::{Action, BrigadeId, Formation, Piece, PieceId, Preview, Purpose, SideId};
use crate::hex::Hex;

/// What a hex nearer to its goal is worth to a stack.
const HEX: f64 = 0.6;
/// What standing in an objective is worth, for each of its points.
const POINT: f64 = 1.5;
const VICTORY: f64 = 1000.0;
/// Standing in its own headquarters, with the enemy within so many hexes of it.
const GUARDING: f64 = 15.0;
const ALARM: u16 = 5;
const BRIGADIER: f64 = 3.0;
/// The markers that a lost melee is reckoned at, for each unit in the hex.
const DEFEAT: f64 = 1.2;
/// With so few markers left to take, on average, a stack would rather rest.
const SPENT: f64 = 2.6;

/// What is worked out once for a whole decision.
#[derive(Default)]
pub struct Survey {
    /// Where each brigade is wanted.
    goals: OnceCell<Vec<(Option<BrigadeId>, Hex)>>,
    /// Whether the stack that is being ordered is, where it now stands.
    is_under_fire: OnceCell<bool>,
    /// What it is worth for it to stay.
    staying: OnceCell<f64>,
}

/// Of winning a melee, from the two hands. It is rough, since Fire cards and morale come into it.
fn melee_chance([ours, theirs]: [u8; 2]) -> f64 {
    (0.44 + 0.17 * (f64::from(ours) - f64::from(theirs))).clamp(0.08, 0.9)
}

impl Evaluator<'_> {
    pub(super) fn worth_to_brigades(&self, action: Action) -> f64 {
        let view = self.view;
        let freshness = |id: PieceId| f64::from(view.piece(id).strength);
        match (action, view.subject(), self.preview(action)) {
            (Action::Play(card), ..) => self.worth_of_melee_card(view.scenario().deck.cards[card].melee),
            (Action::Aid(_), Some(id), Some(&Preview::Aid { purpose, chance, risk, .. })) => {
                let stakes = match purpose {
                    _ if view.melee().is_some() => 2.0 * BRIGADIER,
                    Purpose::Morale
                        if self.points_at(view.piece(id).hex()) > 0.0 && self.stack(id).count() == 1 =>
                    {
                        3.0 * BRIGADIER
                    }
                    _ => 1.0,
                };
                // Near the end there is little left for him to do.
                let rounds_left =
                    view.standing().last_round.map_or(9, |last| last.saturating_sub(view.round()));
                stakes * chance - risk * BRIGADIER * f64::from(rounds_left.min(9) + 1) / 6.0
            }
            (Action::Battle(_, at), _, Some(Preview::Fire(fire))) => {
                fire.hits() * (1.0 + 0.1 * self.points_at(at) + 1.0 / freshness(fire.targets[0]))
            }
            (Action::Battle(id, _), _, Some(&Preview::Hands(hands))) => {
                melee_chance(hands)
                    + 0.2 * view.morale(id, 1).unwrap_or(0.0)
                    + 0.02 * f64::from(u8::from(view.piece(id).charging))
            }
            (
                Action::To(_) | Action::Form,
                Some(id),
                Some(&Preview::Manoeuvre { ref path, chance, is_under_fire, cards, .. }),
            ) => {
                let piece = view.piece(id);
                let is_deployed = (piece.party.formation == Formation::Column) == path.is_empty();
                let to = path.last().copied().unwrap_or(piece.hex());
                let melee = cards.map_or(0.0, |cards| self.worth_of_melee(id, to, cards));
                let exposure = f64::from(u8::from(is_under_fire))
                    - f64::from(u8::from(
                        *self.brigades.is_under_fire.get_or_init(|| view.is_under_fire(id)),
                    ));
                chance
                    * (self.post(id, to, is_deployed, true)
                        - self.brigades.staying.get_or_init(|| {
                            self.post(id, piece.hex(), piece.party.formation != Formation::Column, false)
                        })
                        + melee
                        - 0.5 * exposure)
            }
            // Any stack is looked at, those in front first, so that they make way.
            (Action::Pick(id), None, _) => 1.0 / (1.0 + self.gap(view.piece(id).hex())),
            (Action::Pick(_), ..) if view.actions().contains(&Action::Stay) => -VICTORY,
            (Action::Pick(id) | Action::Target(id), ..) => freshness(id),
            _ => 0.0,
        }
    }

    /// With the longer hand, the low numbers are kept for the rounds that will be unopposed. With the
    /// shorter, a Fire card may end it before those come.
    fn worth_of_melee_card(&self, card: Option<MeleeCard>) -> f64 {
        let view = self.view;
        let hands = view.melee().into_iter().flat_map(|melee| melee.leads).map(|id| view.piece(id));
        let lead: f64 = hands
            .map(|piece| {
                view.hand_size(view.commander(piece.wing)) as f64
                    * if Some(piece.side) == view.side() { 1.0 } else { -1.0 }
            })
            .sum();
        match card {
            Some(MeleeCard::Number(number)) => 1.0 + f64::from(number),
            _ if lead > 0.0 => 3.5,
            _ => VICTORY,
        }
    }

    fn stack(&self, id: PieceId) -> impl Iterator<Item = &Piece> {
        let piece = self.view.piece(id);
        let there = self.view.forces().at(piece.hex()).map(|other| self.view.piece(other));
        there.filter(move |unit| unit.kind == piece.kind)
    }

    fn points_at(&self, hex: Hex) -> f64 {
        let scenario = self.view.scenario();
        scenario.board.zones_at[hex].iter().map(|zone| f64::from(scenario.rules.zones[zone].worth)).sum()
    }

    fn worth_of_melee(&self, id: PieceId, from: Hex, cards: [u8; 2]) -> f64 {
        let view = self.view;
        let enemies = from
            .neighbours()
            .into_iter()
            .flat_map(|hex| view.forces().at(hex))
            .map(|other| view.piece(other));
        let enemies = enemies.filter(|enemy| Some(enemy.side) != view.side() && !enemy.is_leader);
        let (units, points) = enemies.fold((0.0, 0.0), |(units, points), enemy| {
            (units + 1.0, self.points_at(enemy.hex()).max(points))
        });
        // A beaten stack that is near its own edge of the table is lost.
        let is_cornered = view.scenario().board.depth(from, view.piece(id).side) < 4;
        let risk =
            DEFEAT * self.style.caution * self.stack(id).count() as f64 * if is_cornered { 4.0 } else { 1.0 };
        let chance = melee_chance(cards);
        chance * (2.0 * DEFEAT * f64::min(units, 4.0) + 2.0 * POINT * points) - (1.0 - chance) * risk
    }

    /// What it is worth for a stack to end its move in a hex.
    fn post(&self, id: PieceId, hex: Hex, is_deployed: bool, has_moved: bool) -> f64 {
        let (view, piece) = (self.view, self.view.piece(id));
        let (scenario, gap) = (view.scenario(), self.gap(hex));
        let (rules, kind) = (&scenario.rules, &scenario.rules.units[piece.kind]);
        let zones = scenario.board.zones_at[hex];
        if zones.iter().any(|zone| rules.zones[zone].headquarters.is_some_and(|side| side != piece.side)) {
            return VICTORY;
        }
        let is_headquarters = |hex| {
            scenario.board.zones_at[hex].iter().any(|zone| rules.zones[zone].headquarters == Some(piece.side))
        };
        if is_headquarters(hex) && gap <= f64::from(ALARM) {
            return GUARDING;
        }
        let units = self.stack(id).count() as f64;
        let is_spent = self.stack(id).map(|unit| f64::from(unit.strength)).sum::<f64>() < SPENT * units;
        let holding = POINT * self.points_at(hex) * if kind.contact == Contact::Avoids { 0.3 } else { 1.0 };
        let is_guard = is_headquarters(self.goal(piece));
        if is_spent && !is_guard && self.points_at(hex) == 0.0 {
            let is_resting = rules.bands[rules.band_at(gap as u16)].restful;
            return if is_resting { 9.0 - f64::from(u8::from(has_moved)) } else { 1.5 * gap };
        }
        let range = kind.weapon.and_then(|weapon| rules.weapons[weapon].range).map_or(0.0, f64::from);
        let has_target = || {
            self.enemies()
                .iter()
                .any(|&enemy| f64::from(enemy.distance(hex)) <= range && view.sees(hex, enemy))
        };
        // It takes a turn to deploy, so that is done a move or two before the enemy is in range.
        let readiness = match is_deployed {
            false => 0.0,
            true if kind.brigade().formations.is_empty() => 0.0,
            true if has_target() => {
                (1.5 + units * if has_moved { 0.5 } else { 0.8 }) * if kind.moves == 0 { 1.5 } else { 1.0 }
            }
            true if kind.moves == 0 => {
                if self.is_defending() {
                    1.0
                } else {
                    -1.5
                }
            }
            true => {
                if gap <= 6.0 {
                    1.5
                } else {
                    -1.0
                }
            }
        };
        let cover = 0.4 * f64::from(scenario.terrain(hex).cover + u8::from(scenario.terrain(hex).high));
        // Guns keep their distance.
        let way = f64::from(hex.distance(self.goal(piece)))
            - if kind.contact == Contact::Avoids { (range - 1.0).min(gap) * 1.5 } else { 0.0 };
        holding + readiness + cover
            - HEX * if is_guard { 3.0 } else { self.style.dash } * way
            - 0.1 * f64::from(u8::from(has_moved))
    }

    /// Whether this side wins by keeping things as they began.
    fn is_defending(&self) -> bool {
        self.view
            .standing()
            .score
            .and_then(|score| score.goal)
            .is_some_and(|(side, _)| Some(side) != self.view.side())
    }

    fn goal(&self, piece: &Piece) -> Hex {
        let goals = self.brigades.goals.get_or_init(|| self.share_goals());
        goals.iter().find(|(brigade, _)| *brigade == piece.brigade).map_or(piece.hex(), |&(_, goal)| goal)
    }

    /// Each brigade goes to the objective that is nearest, and worth most, and has fewest going to it already.
    /// The enemy's headquarters is one too.
    fn share_goals(&self) -> Vec<(Option<BrigadeId>, Hex)> {
        let view = self.view;
        let (scenario, Some(side)) = (view.scenario(), view.side()) else { return Vec::new() };
        let (mut objectives, holders) = (Vec::<(Hex, f64)>::new(), view.standing().holders);
        let mut guards = Vec::new();
        for (id, zone) in scenario.rules.zones.iter() {
            let Some(&hex) = scenario.board.zones[id].first() else { continue };
            let (gap, is_ours) = (self.gap(hex), holders.contains(&(id, side)));
            objectives.extend(match zone.headquarters {
                Some(own) if own == side => {
                    guards = self.guards_for(hex);
                    None
                }
                Some(_) => Some((hex, if gap > 2.0 { 0.0 } else { -3.0 })),
                None => (zone.worth > 0).then(|| {
                    (
                        hex,
                        f64::from(zone.worth)
                            .mul_add(0.7, if is_ours { 2.0 - 0.4 * gap.min(8.0) } else { 4.0 }),
                    )
                }),
            });
        }
        let mut brigades = self.brigades_of(side);
        brigades.retain(|piece| guards.iter().all(|(brigade, _)| *brigade != piece.brigade));
        brigades
            .sort_by_cached_key(|piece| objectives.iter().map(|(hex, _)| hex.distance(piece.hex())).min());

        let mut goal = |piece: &Piece| {
            let appeal = |&(hex, worth): &(Hex, f64)| {
                worth - f64::from(hex.distance(piece.hex())) + if hex == piece.hex() { 9.0 } else { 0.0 }
            };
            let best = objectives.iter_mut().max_by(|one, other| appeal(one).total_cmp(&appeal(other)))?;
            best.1 -= 0.8;
            Some((piece.brigade, best.0))
        };
        guards.into_iter().chain(brigades.into_iter().filter_map(&mut goal)).collect()
    }

    /// The first unit of each.
    fn brigades_of(&self, side: SideId) -> Vec<&Piece> {
        let mut brigades: Vec<&Piece> =
            self.view.forces().of(side).map(|(_, piece)| piece).filter(|piece| !piece.is_leader).collect();
        brigades.dedup_by_key(|piece| piece.brigade);
        brigades.sort_by_key(|piece| piece.brigade);
        brigades.dedup_by_key(|piece| piece.brigade);
        brigades
    }

    /// One brigade turns back to the headquarters for each that makes for it, and soon enough to get there first.
    fn guards_for(&self, headquarters: Hex) -> Vec<(Option<BrigadeId>, Hex)> {
        let (side, rules) = (self.view.side().unwrap_or_default(), &self.view.scenario().rules);
        let [ours, theirs] = [side, rules.enemy_of(side)].map(|side| {
            let mut brigades: Vec<_> = self
                .brigades_of(side)
                .iter()
                .map(|piece| (piece.hex().distance(headquarters), piece.brigade))
                .collect();
            brigades.sort_unstable();
            brigades
        });

        let is_wanted = |(rank, ((own, _), (enemy, _))): &(usize, (&(u16, _), &(u16, _)))| {
            *enemy <= ALARM || (*rank == 0 && *enemy <= own + 1)
        };
        let pairs = ours.iter().zip(&theirs).enumerate().filter(is_wanted);
        pairs.map(|(_, (&(_, brigade), _))| (brigade, headquarters)).collect()
    }
}
