//! What a hex is worth to a unit: the blow that it can strike from there, those that it must expect,
//! and how well it then stands for the next turn. Worth is counted in flags.

use std::cell::{OnceCell, RefCell};

use smallvec::SmallVec;

use super::cards::{self, Ambush};
use super::goals::Goals;
use crate::engine::scenario::Kind;
use crate::engine::{By, KindId, Orders, Outlook, OutlookByDice, Piece, PieceId, SideId, View, WingId};
use crate::hex::Hex;
use crate::players::ways::Ways;
use crate::players::{LAST_HIT, Style};

/// What the worst blow that a unit could expect counts for. It is little, since an order that is spent on safety
/// strikes no blow: at 0.3 it lost to this in play.
const THREAT: f64 = 0.07;
/// The share of the other blows that is added to the worst. Only a few of those who could strike will be ordered to.
const OTHERS: f64 = 0.4;
/// The chance, near enough, that a unit is ordered in its next turn.
const PROMISE: f64 = 0.3;
/// For each hex nearer the enemy, to a unit that has to close. It grows as the battle drags on.
const ADVANCE: f64 = 0.03;
const HASTE: f64 = 0.04;
/// For each hex that a unit is driven back.
const GROUND: f64 = 0.03;
/// The share of its ground that an enemy gives up by retreating, since he may come back.
const SHIFTED: f64 = 0.4;
/// The chance that a unit retreats at all, for each hex that it is expected to.
const STOPPED: f64 = 0.5;
/// A leader's worth to the unit that he is with.
const LEADING: f64 = 0.15;

struct Enemy<'a> {
    id: PieceId,
    piece: &'a Piece,
    hex: Hex,
    kind: &'a Kind,
    /// It is the one that an attack on its hex would strike.
    is_foremost: bool,
    is_led: bool,
    reach: u16,
    /// What more it is worth to shift it, for the ground that it holds.
    stake: f64,
    outlook: OnceCell<&'a OutlookByDice>,
}

/// It holds good while only this side's pieces move.
pub struct Field<'a> {
    view: View<'a>,
    style: Style,
    enemies: Vec<Enemy<'a>>,
    /// What a flag of ours is worth, and one of theirs. The fewer a side can spare, the more.
    flags: [f64; 2],
    pub(super) goals: Goals<'a>,
    urgency: f64,
    /// To the nearest enemy.
    ways: By<KindId, OnceCell<Ways>>,
    ambushes: By<WingId, OnceCell<Vec<Ambush>>>,
    gains: RefCell<Vec<(PieceId, Orders, f64)>>,
}

impl<'a> Field<'a> {
    pub fn new(view: View<'a>, style: Style) -> Self {
        let (scenario, forces) = (view.scenario(), view.forces());
        let side = view.side().unwrap_or_default();

        let standing = view.standing();
        let spare = |side: SideId| match standing.flags[side].limit {
            Some(limit) => f64::from(limit.saturating_sub(standing.flags[side].lost).max(1)),
            None => forces.of(side).count().max(1) as f64,
        };
        let [ours, theirs] = [side, scenario.rules.enemy_of(side)].map(spare);
        let flags = [theirs, ours].map(|other| 2.0 * other / (ours + theirs));
        let goals = Goals::new(view, flags);
        let enemy = |(id, piece): (PieceId, &'a Piece)| Enemy {
            id,
            piece,
            hex: piece.hex(),
            kind: &scenario.rules.units[piece.kind],
            is_foremost: forces.foremost_at(piece.hex()) == Some(id),
            is_led: forces.leader_of(id).is_some(),
            reach: reach_of(&scenario.rules.units[piece.kind]),
            stake: goals.stake_in(piece),
            outlook: OnceCell::new(),
        };
        Self {
            view,
            style,
            enemies: forces.iter().filter(|(_, piece)| piece.side != side).map(enemy).collect(),
            flags,
            urgency: goals.urgency(),
            goals,
            ways: By::each(&scenario.rules.units, |_| OnceCell::new()),
            ambushes: By::each(&scenario.board.wings, |_| OnceCell::new()),
            gains: RefCell::default(),
        }
    }

    pub fn view(&self) -> View<'a> {
        self.view
    }

    pub fn style(&self) -> Style {
        self.style
    }

    fn flag_of(&self, piece: &Piece) -> f64 {
        self.flags[usize::from(Some(piece.side) != self.view.side())]
    }

    /// What a piece stands to lose by something.
    pub fn harm(&self, piece: &Piece, Outlook { losses, destroyed, retreat }: Outlook) -> f64 {
        let full = f64::from(self.view.scenario().rules.units[piece.kind].strength);
        self.flag_of(piece) * ((1.0 - LAST_HIT) * losses / full + LAST_HIT * destroyed) + GROUND * retreat
    }

    fn blow(&self, enemy: &Enemy<'a>, dice: u8) -> f64 {
        let row = || {
            self.view.scenario().outlook(
                enemy.piece.kind,
                enemy.piece.strength,
                self.view.room_to_retreat(enemy.id),
            )
        };
        if dice == 0 {
            return 0.0;
        }
        let outlook = enemy.outlook.get_or_init(row).of(dice);
        self.harm(enemy.piece, outlook)
            + enemy.stake * (outlook.destroyed + SHIFTED * outlook.retreat.min(1.0))
    }

    /// As [`blow`](Self::blow), allowing for a card that would let the enemy strike first.
    fn blow_by(&self, now: View, id: PieceId, from: Hex, enemy: &Enemy<'a>, dice: u8) -> f64 {
        let (piece, at, wing) = (now.piece(id), enemy.hex, enemy.piece.wing);
        let ambushes = self.ambushes[wing].get_or_init(|| cards::ambushes(self.view, wing)).iter();
        let feared = ambushes.filter(|ambush| {
            dice > 0
                && ambush.against.includes(from.distance(at))
                && ambush.strike.kinds.allows(enemy.piece.kind)
        });
        feared.fold(self.blow(enemy, dice), |worth, Ambush { strike, chance, .. }| {
            let dice = enemy
                .kind
                .dice_at(from.distance(at))
                .map_or(0, |dice| (dice + u8::from(enemy.is_led)).saturating_add_signed(strike.extra_dice));
            let room = now.scenario().board.depth(from, piece.side).clamp(0, u8::MAX.into()) as u8;
            let struck = now
                .scenario()
                .outlook(piece.kind, piece.strength, room)
                .of(dice.saturating_sub(now.cover(at, from)));
            worth
                - chance
                    * (self.harm(piece, struck)
                        + worth * (struck.destroyed + STOPPED * struck.retreat).min(1.0))
        })
    }

    pub(super) fn barrage(&self, target: PieceId, dice: u8) -> f64 {
        self.enemies.iter().find(|enemy| enemy.id == target).map_or(0.0, |enemy| self.blow(enemy, dice))
    }

    /// `now` is the board as this side's moves have left it.
    pub fn attack(&self, now: View, id: PieceId, at: Hex) -> f64 {
        let (enemy, from) =
            (self.enemies.iter().find(|enemy| enemy.is_foremost && enemy.hex == at), now.piece(id).hex());
        enemy.map_or(0.0, |enemy| self.blow_by(now, id, from, enemy, now.dice_from(id, from, at)))
    }

    /// The enemies who could strike a piece, or be struck by it, once it is within `march` of a hex.
    /// They are found once for all the ends of a move, so that a large army costs little more than a small one.
    fn near(&self, piece: &Piece, hex: Hex, march: u8) -> SmallVec<[&Enemy<'a>; 32]> {
        let reach = reach_of(&self.view.scenario().rules.units[piece.kind]);
        let is_near = |enemy: &&Enemy| hex.distance(enemy.hex) <= enemy.reach.max(reach) + u16::from(march);
        self.enemies.iter().filter(is_near).collect()
    }

    fn distance_to_enemy(&self, hex: Hex) -> Option<u16> {
        self.enemies.iter().map(|enemy| hex.distance(enemy.hex)).min()
    }

    /// The best that a piece can do from a hex on its orders.
    pub fn strike(&self, now: View, id: PieceId, from: Hex, orders: Orders) -> f64 {
        self.strike_among(&self.near(now.piece(id), from, 0), now, id, from, orders)
    }

    fn strike_among(&self, near: &[&Enemy<'a>], now: View, id: PieceId, from: Hex, orders: Orders) -> f64 {
        let piece = now.piece(id);
        let range = now.scenario().rules.units[piece.kind].unit().dice.len() as u16;
        let more = if piece.orders.is_none() { orders.extra_dice } else { 0 };
        let in_range =
            near.iter().copied().filter(|enemy| enemy.is_foremost && from.distance(enemy.hex) <= range);
        let blow = |enemy: &Enemy<'a>| {
            let dice = now.dice_from(id, from, enemy.hex);
            let may = dice > 0 && orders.attacks.includes(from.distance(enemy.hex));
            self.blow_by(now, id, from, enemy, if may { dice.saturating_add_signed(more) } else { 0 })
        };
        f64::from(orders.battles) * in_range.map(blow).fold(0.0, f64::max)
    }

    /// What it is worth for a piece to end the turn in a hex.
    pub fn standing(&self, now: View, id: PieceId, hex: Hex) -> f64 {
        self.standing_among(&self.near(now.piece(id), hex, 0), now, id, hex)
    }

    fn standing_among(&self, near: &[&Enemy<'a>], now: View, id: PieceId, hex: Hex) -> f64 {
        let (scenario, piece) = (now.scenario(), now.piece(id));
        let kind = &scenario.rules.units[piece.kind];
        if piece.is_leader
            && let Some(unit) = now.forces().unit_at(hex)
        {
            let nearest = self.distance_to_enemy(hex).unwrap_or(0);
            return LEADING * (1.0 + f64::from(now.piece(unit).strength) / 20.0 - f64::from(nearest) / 30.0);
        }
        let row = scenario.outlook(
            piece.kind,
            piece.strength,
            scenario.board.depth(hex, piece.side).clamp(0, u8::MAX.into()) as u8,
        );
        let ways = self.ways[piece.kind]
            .get_or_init(|| Ways::to(self.view, piece.kind, self.enemies.iter().map(|enemy| enemy.hex)));
        let reach = reach_of(kind);
        let (walk, stand_off) = (ways.from(hex), (kind.unit().dice.len() as u16).min(3));
        let (mut danger, mut worst, mut promise, mut has_shot) = (Outlook::default(), 0.0, 0.0, false);
        for enemy in near {
            let (at, straight) = (enemy.hex, hex.distance(enemy.hex));
            if straight > enemy.reach.max(reach) {
                continue;
            }
            has_shot =
                has_shot || (straight <= stand_off && !piece.is_leader && now.dice_from(id, hex, at) > 0);
            // An enemy behind a ridge is as far off as the way round it.
            let round_about = walk.unwrap_or(u16::MAX);
            let gap = if straight < round_about && !(straight > 1 && now.sees(hex, at)) && !has_shot {
                round_about
            } else {
                straight
            };
            if let Some(dice) = enemy.kind.dice_at(gap.saturating_sub(enemy.kind.moves.into()).max(1)) {
                let blow = row.of((dice + u8::from(enemy.is_led)).saturating_sub(now.cover(at, hex)));
                danger = Outlook {
                    losses: danger.losses + blow.losses,
                    destroyed: danger.destroyed + blow.destroyed,
                    retreat: danger.retreat + blow.retreat,
                };
                worst = self.harm(piece, blow).max(worst);
            }
            if let Some(dice) =
                kind.dice_at(gap.saturating_sub(kind.moves.into()).max(1)).filter(|_| enemy.is_foremost)
            {
                promise = self.blow(enemy, dice.saturating_sub(scenario.terrain(at).cover)).max(promise);
            }
        }

        let danger = worst + OTHERS * (self.harm(piece, danger) - worst).min(3.0 * worst);
        let (ground, to_ground) = self.goals.at(now, id, hex);
        let goal: f64 = if piece.is_leader {
            let units = now.forces().of(piece.side).filter(|(_, other)| !other.is_leader);
            units.map(|(_, unit)| hex.distance(unit.hex())).min().unwrap_or(0).into()
        } else if self.goals.steps_out(piece, hex).is_some() {
            0.0
        } else {
            let walk = walk.unwrap_or_else(|| self.distance_to_enemy(hex).map_or(100, |gap| gap.min(100)));
            // With no shot it keeps on closing, however near it is.
            let to_enemy = if has_shot {
                0.0
            } else {
                f64::from(walk.saturating_sub(stand_off)).max(f64::from(walk) / f64::from(stand_off + 1))
            };
            to_ground.map_or(to_enemy, |steps| to_enemy.min(steps.into()))
        };
        let haste = ADVANCE * (1.0 + HASTE * f64::from(now.round())) * self.urgency;
        ground + PROMISE * promise - THREAT * self.style.caution * danger - haste * self.style.dash * goal
    }

    /// What a piece would gain by going to a hex, and striking from there if it may.
    fn worth_at(
        &self,
        near: &[&Enemy<'a>],
        now: View,
        id: PieceId,
        orders: Orders,
        (to, length): (Hex, u8),
    ) -> f64 {
        let may_battle =
            if length == 0 { now.piece(id).barred.is_none() } else { now.may_battle_at(orders, to, length) };
        self.standing_among(near, now, id, to)
            + if may_battle { self.strike_among(near, now, id, to, orders) } else { 0.0 }
    }

    /// What some orders are worth to a piece, were it the only one to have any.
    pub fn gain(&self, now: View, id: PieceId, orders: Orders) -> f64 {
        let orders = Orders { by_himself: false, ..orders };
        // A card that has just been put in force changes the dice.
        let is_as_before = now.in_force().len() == self.view.in_force().len();
        let known = self
            .gains
            .borrow()
            .iter()
            .find(|known| is_as_before && (known.0, known.1) == (id, orders))
            .map(|known| known.2);
        known.unwrap_or_else(|| {
            let here = now.piece(id).hex();
            let ends: SmallVec<[(Hex, u8); 41]> =
                now.ends(id, orders).into_iter().chain([(here, 0)]).collect();
            let near = self.near(now.piece(id), here, orders.march);
            let best = ends
                .into_iter()
                .map(|end| self.worth_at(&near, now, id, orders, end))
                .fold(f64::MIN, f64::max);
            let may_exit =
                orders.march > 0 && now.scenario().board.exit_at(here, now.piece(id).side).is_some();
            let gain = if may_exit { best.max(self.goals.exit(now, id)) } else { best }
                - self.standing_among(&near, now, id, here);
            self.gains.borrow_mut().extend(is_as_before.then_some((id, orders, gain)));
            gain
        })
    }

    /// What a move is worth beyond staying. The blow that follows it is counted in.
    pub fn move_worth(&self, now: View, id: PieceId, ends: &[(Hex, u8)]) -> impl Iterator<Item = (Hex, f64)> {
        let (piece, orders) = (now.piece(id), now.piece(id).orders);
        let near = self.near(piece, piece.hex(), orders.map_or(0, |orders| orders.march));
        let here = orders.map_or(0.0, |orders| self.worth_at(&near, now, id, orders, (piece.hex(), 0)));
        ends.iter()
            .filter_map(move |&end| Some((end.0, self.worth_at(&near, now, id, orders?, end) - here - 1e-3)))
    }

    /// What leaving by an exit is worth beyond staying.
    pub fn exit_worth(&self, now: View, id: PieceId) -> f64 {
        self.goals.exit(now, id) - self.standing(now, id, now.piece(id).hex())
    }
}

/// How far off a kind can strike, after its move.
fn reach_of(kind: &Kind) -> u16 {
    u16::from(kind.moves) + kind.unit().dice.len().max(1) as u16
}
