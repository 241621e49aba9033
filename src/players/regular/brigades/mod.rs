//! Weighing actions where brigades fight. Worth is counted in markers.

mod missions;

pub use missions::{Mission, Task};

use std::cell::OnceCell;

use super::Evaluator;
use crate::engine::scenario::{Contact, MeleeCard};
use crate::engine::{Action, Formation, Piece, PieceId, Preview, Purpose};
use crate::hex::Hex;

/// What a hex nearer to its goal is worth to a stack.
const HEX: f64 = 0.95;
/// What standing in an objective is worth, for each of its points.
const POINT: f64 = 2.0;
/// What keeps a garrison in its objective, until an enemy draws level with it. It is more than a target is worth.
const STEADFAST: f64 = 16.0;
const VICTORY: f64 = 1000.0;
/// Standing in its own headquarters, with the enemy within so many hexes of it.
const GUARDING: f64 = 27.0;
const NEAR: u16 = 3;
/// How much more a hex is worth to a brigade that is racing for the enemy's headquarters, and for its own.
const URGENCY: f64 = 8.4;
const RALLYING: f64 = 5.5;
/// A friend in the next hex, with the enemy near.
const SUPPORT: f64 = 0.34;
/// Being deployed with a target, for the stack and for each unit; and deployed with the enemy coming.
const FIRING: f64 = 14.0;
const SHOT: f64 = 0.68;
const READY: f64 = 3.8;
/// What coming under the enemy's fire costs.
const EXPOSURE: f64 = 0.5;
/// What a won melee is reckoned at, for each of the enemy's units.
const TRIUMPH: f64 = 2.5;
/// What each marker that the enemy's lead has more than its own adds to the promise of a melee.
const FRESHER: f64 = 0.071;
/// What a sally costs a garrison, against the promise of the melee. It is more than any melee can promise by its cards.
const SALLY: f64 = 0.93;
const BRIGADIER: f64 = 2.7;
/// What is at stake in a test of morale in a melee.
const IN_MELEE: f64 = 17.0;
/// The markers that a lost melee is reckoned at, for each unit in the hex.
const DEFEAT: f64 = 0.46;

/// The promise of a melee with equal hands, and what each card more adds.
const EVEN: f64 = 0.24;
const EACH_CARD: f64 = 0.15;
/// What cover or a hill is worth.
const COVER: f64 = 0.32;

/// Within so many hexes of the enemy a stack would rather be deployed.
const DEPLOYING: f64 = 12.0;
/// What fire at a worn unit is worth beyond its marker, and at one in an objective for each point.
const FINISHING: f64 = 0.37;
const SHAKING: f64 = 0.23;
/// What each point of an objective adds to a won melee.
const PRIZE: f64 = 5.5;

/// What is worked out once for a whole decision.
#[derive(Default)]
pub struct Survey {
    /// Where each brigade is wanted.
    missions: OnceCell<Vec<Mission>>,
    /// Whether the stack that is being ordered is, where it now stands.
    is_under_fire: OnceCell<bool>,
    /// What it is worth for it to stay.
    staying: OnceCell<f64>,
}

/// From 0 to 1, by the two hands. It is less than the chance of winning, so that even melees are avoided.
fn promise_of_melee([ours, theirs]: [u8; 2]) -> f64 {
    (EVEN + EACH_CARD * (f64::from(ours) - f64::from(theirs))).clamp(0.08, 0.9)
}

impl Evaluator<'_> {
    pub(super) fn worth_to_brigades(&self, action: Action) -> f64 {
        let view = self.view;
        let freshness = |id: PieceId| f64::from(view.piece(id).strength);
        match (action, view.subject(), self.preview(action)) {
            (Action::Play(card), ..) => self.worth_of_melee_card(view.scenario().deck.cards[card].melee),
            (Action::Aid(_), Some(id), Some(&Preview::Aid { purpose, chance, risk, .. })) => {
                let stakes = match purpose {
                    Purpose::Morale
                        if self.is_headquarters(view.piece(id).hex()) && view.melee().is_some() =>
                    {
                        VICTORY
                    }
                    _ if view.melee().is_some() => IN_MELEE,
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
                fire.hits() * (1.0 + SHAKING * self.points_at(at) + FINISHING / freshness(fire.targets[0]))
            }
            (Action::Battle(id, _), _, Some(&Preview::Hands(hands))) => {
                // A garrison that sallies out leaves its post open, whether it wins or loses.
                let sally = if view.scenario().terrain(view.piece(id).hex()).fortified { SALLY } else { 0.0 };
                promise_of_melee(hands) - sally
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
                        - EXPOSURE * exposure)
            }
            // Any stack is looked at, those in front first, so that they make way.
            (Action::Pick(id), None, _) => 1.0 / (1.0 + self.gap(view.piece(id).hex())),
            (Action::Pick(_), ..) if view.actions().contains(&Action::Stay) => -VICTORY,
            (Action::Pick(id) | Action::Target(id), ..) => freshness(id),
            _ => 0.0,
        }
    }

    /// With the longer hand, the low numbers are kept for the rounds that will be unopposed. With the
    /// shorter, a Fire card may end it before those come, and with a far longer one,
    /// before the enemy's Fire can.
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
            _ if lead > 0.0 && lead < 4.0 => 3.5,
            _ => VICTORY,
        }
    }

    fn stack(&self, id: PieceId) -> impl Iterator<Item = &Piece> {
        let piece = self.view.piece(id);
        let there = self.view.forces().at(piece.hex()).map(|other| self.view.piece(other));
        there.filter(move |unit| unit.kind == piece.kind)
    }

    /// Of this side.
    fn is_headquarters(&self, hex: Hex) -> bool {
        let scenario = self.view.scenario();
        scenario.board.zones_at[hex].iter().any(|zone| {
            scenario.rules.zones[zone].headquarters.is_some_and(|side| Some(side) == self.view.side())
        })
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
        let enemies: Vec<&Piece> =
            enemies.filter(|enemy| Some(enemy.side) != view.side() && !enemy.is_leader).collect();
        let lead = |strength: Option<u8>| f64::from(strength.unwrap_or(0));
        let edge = lead(self.stack(id).map(|unit| unit.strength).max())
            - lead(enemies.iter().map(|enemy| enemy.strength).max());
        let (units, points) = enemies.iter().fold((0.0, 0.0), |(units, points), enemy| {
            (units + 1.0, self.points_at(enemy.hex()).max(points))
        });
        // A beaten stack that is near its own edge of the table is lost.
        let is_cornered = view.scenario().board.depth(from, view.piece(id).side) < 4;
        let risk =
            DEFEAT * self.style.caution * self.stack(id).count() as f64 * if is_cornered { 4.0 } else { 1.0 };
        let chance = (promise_of_melee(cards) + FRESHER * edge).clamp(0.05, 0.95);
        chance * (TRIUMPH * f64::min(units, 4.0) + PRIZE * points) - (1.0 - chance) * risk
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

        let mission = self.mission(piece);
        if self.is_headquarters(hex) {
            let is_wanted = kind.contact != Contact::Avoids && (mission.hex == hex || gap <= f64::from(NEAR));
            return if is_wanted { GUARDING + if is_deployed { READY } else { 0.0 } } else { -GUARDING };
        }
        let units = self.stack(id).count() as f64;

        let is_garrison = mission.task == Task::Hold && mission.hex == hex && piece.hex() == hex;
        let depth = |hex| scenario.board.depth(hex, piece.side);
        let holding = match POINT * self.points_at(hex) {
            points if kind.contact == Contact::Avoids => 0.3 * points,
            points if is_garrison && self.enemies().iter().all(|&enemy| depth(enemy) > depth(hex)) => {
                points + STEADFAST
            }
            points => points,
        };

        let haste = match mission.task {
            Task::Raid => URGENCY,
            Task::Guard if hex.distance(mission.hex) > 1 || self.is_headquarters(mission.hex) => RALLYING,
            _ => self.style.dash,
        };

        let range = kind.weapon.and_then(|weapon| rules.weapons[weapon].range).map_or(0.0, f64::from);
        let has_target = || {
            self.enemies()
                .iter()
                .any(|&enemy| f64::from(enemy.distance(hex)) <= range && view.sees(hex, enemy))
        };

        // It takes a turn to deploy, so that is done well before the enemy is in range.
        let readiness = match is_deployed {
            false => 0.0,
            true if kind.brigade().formations.is_empty() => 0.0,
            true if has_target() => {
                (FIRING + units * SHOT * if has_moved { 0.6 } else { 1.0 })
                    * if kind.moves == 0 { 1.5 } else { 1.0 }
            }
            true if kind.moves == 0 => {
                if self.is_defending() {
                    1.0
                } else {
                    -1.5
                }
            }
            true => {
                if gap <= DEPLOYING {
                    READY
                } else {
                    -1.0
                }
            }
        };
        let cover = COVER * f64::from(scenario.terrain(hex).cover + u8::from(scenario.terrain(hex).high));
        // Guns keep their distance.
        let way = f64::from(hex.distance(mission.hex))
            - if kind.contact == Contact::Avoids { (range - 1.0).min(gap) * 1.5 } else { 0.0 };
        let is_friend = |next| {
            view.forces()
                .unit_at(next)
                .is_some_and(|other| view.piece(other).side == piece.side && next != piece.hex())
        };
        let support = if gap <= 4.0 && hex.neighbours().into_iter().any(is_friend) { SUPPORT } else { 0.0 };

        holding + readiness + cover + support - HEX * haste * way - 0.1 * f64::from(u8::from(has_moved))
    }

    /// Whether this side wins by keeping things as they began.
    fn is_defending(&self) -> bool {
        self.view
            .standing()
            .score
            .and_then(|score| score.goal)
            .is_some_and(|(side, _)| Some(side) != self.view.side())
    }

    /// What its brigade is for, as things stand.
    pub fn mission(&self, piece: &Piece) -> Mission {
        let all = self.brigades.missions.get_or_init(|| missions::share_out(self.view, self.style));
        let own = all.iter().find(|mission| mission.brigade == piece.brigade);
        own.copied().unwrap_or(Mission { brigade: piece.brigade, task: Task::Hold, hex: piece.hex() })
    }
}
