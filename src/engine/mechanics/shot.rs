//! Fire by single figures: a die each, against a number.

use smallvec::SmallVec;

use super::attack::NoAttack;
use super::modifiers::Modifiers;
use super::sight;
use crate::engine::scenario::{Condition, Need, Roll};
use crate::engine::state::{Formation, PieceId};
use crate::engine::{Position, WeaponId};
use crate::hex::Hex;

/// The dice of all the figures that have one weapon.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub weapon: WeaponId,
    pub roll: Roll,
    pub modifiers: Modifiers,
    pub needs: Need,
    /// Where more is needed than the die has, its top number hits if a second roll makes this.
    pub confirm: Option<Need>,
}

impl Shot {
    /// Of each die.
    pub fn chance(&self) -> f64 {
        let one = |need: Need| Roll { count: 1, ..self.roll }.chance(|pips| need.is_met(pips));
        one(self.needs) * self.confirm.map_or(1.0, one)
    }
}

/// One party's fire at a hex.
#[derive(Clone, Debug, PartialEq)]
pub struct Fire {
    pub shots: SmallVec<[Shot; 2]>,
    /// The parties there that are easiest to hit. Hits fall on these alone.
    pub targets: SmallVec<[PieceId; 2]>,
    /// How many figures they have.
    pub exposed: u16,
}

impl Fire {
    pub fn aim(position: Position, id: PieceId, at: Hex) -> Result<Self, NoAttack> {
        let piece = position.piece(id);
        let enemies = position.state.forces.at(at).filter(|&other| position.piece(other).side != piece.side);
        let mut best: Option<Self> = None;
        for target in enemies {
            let fire = Self {
                shots: shots(position, id, target),
                targets: [target][..].into(),
                exposed: position.piece(target).strength.into(),
            };
            match &mut best {
                Some(best) if best.terms().eq(fire.terms()) => {
                    best.targets.push(target);
                    best.exposed += fire.exposed;
                }
                Some(best) if best.hits() >= fire.hits() => {}
                _ => best = Some(fire),
            }
        }

        let mut fire = best.ok_or(NoAttack::NoEnemy)?;
        let hardest = fire.shots.first().ok_or(NoAttack::NoWeapon)?.clone();
        fire.shots.retain(|shot| shot.chance() > 0.0);
        match sight::blocker(position, piece.hex(), at) {
            Some(hex) => Err(NoAttack::Blocked(hex)),
            None if fire.shots.is_empty() => Err(NoAttack::Hopeless(hardest.needs, hardest.modifiers)),
            None => Ok(fire),
        }
    }

    /// Every hex that a party could fire at from where it stands.
    pub fn all(position: Position, id: PieceId) -> impl Iterator<Item = (Hex, Self)> {
        let (forces, side) = (&position.state.forces, position.piece(id).side);
        let hexes = forces.iter().filter(move |(other, piece)| {
            piece.side != side && forces.at(piece.hex()).next() == Some(*other)
        });
        hexes.filter_map(move |(_, piece)| Some((piece.hex(), Self::aim(position, id, piece.hex()).ok()?)))
    }

    pub fn dice(&self) -> u8 {
        self.shots.iter().fold(0, |dice, shot| dice.saturating_add(shot.roll.count))
    }

    /// What is rolled and what is needed, whatever the reasons.
    fn terms(&self) -> impl Iterator<Item = (Roll, Need, Option<Need>)> {
        self.shots.iter().map(|shot| (shot.roll, shot.needs, shot.confirm))
    }

    fn hits(&self) -> f64 {
        self.shots.iter().map(|shot| f64::from(shot.roll.count) * shot.chance()).sum()
    }

    pub fn expected_hits(&self) -> f64 {
        (0..).zip(self.odds()).map(|(hits, chance)| f64::from(hits) * chance).sum()
    }

    /// The chance of each number of figures hit, from none to all that are exposed.
    pub fn odds(&self) -> Vec<f64> {
        let mut odds = vec![0.0; usize::from(self.exposed) + 1];
        odds[0] = 1.0;
        for shot in &self.shots {
            let chance = shot.chance();
            for _ in 0..shot.roll.count {
                for hits in (0..odds.len() - 1).rev() {
                    odds[hits + 1] += odds[hits] * chance;
                    odds[hits] *= 1.0 - chance;
                }
            }
        }
        odds
    }
}

/// One for each weapon that bears, hopeless or not.
fn shots(position: Position, id: PieceId, target: PieceId) -> SmallVec<[Shot; 2]> {
    let (rules, piece) = (&position.scenario.rules, position.piece(id));
    let range = piece.hex().distance(position.piece(target).hex());

    // A carrier does not fire, and of the rest a square brings only some to bear.
    let mut firing = piece
        .strength
        .saturating_sub(piece.party.wounded.saturating_mul(position.kind(id).carriers.unwrap_or(0)));
    if piece.party.formation == Formation::Square {
        firing = (u16::from(firing) * u16::from(rules.square_fires_percent)).div_ceil(100) as u8;
    }
    let key = piece.party.key.filter(|_| firing > 0);
    let arms = [(piece.kind, firing - u8::from(key.is_some()))].into_iter().chain(key.map(|key| (key, 1)));

    let mut shots: SmallVec<[Shot; 2]> = SmallVec::new();
    for (weapon_id, figures) in arms.filter_map(|(kind, figures)| Some((rules.units[kind].weapon?, figures)))
    {
        let weapon = &rules.weapons[weapon_id];
        let count = figures.saturating_mul(weapon.roll.count);
        if count == 0
            || weapon.range.is_some_and(|most| range > most.into())
            || (weapon.only_charging && !piece.charging)
        {
            continue;
        }
        if let Some(same) = shots.iter_mut().find(|shot| shot.weapon == weapon_id) {
            same.roll.count = same.roll.count.saturating_add(count);
            continue;
        }
        let is_long = weapon.close_range.is_some_and(|close| range > close.into());
        let modifiers =
            Modifiers::of(position, target, &weapon.modifiers, is_long.then_some(Condition::LongRange));
        let top = i16::from(weapon.roll.sides);
        let (needs, confirm) = match (modifiers.ease(weapon.needs), weapon.long_shot) {
            (Need::AtLeast(least), Some(confirm)) if least > top => (Need::AtLeast(top), Some(confirm)),
            (needs, _) => (needs, None),
        };
        shots.push(Shot {
            weapon: weapon_id,
            roll: Roll { count, ..weapon.roll },
            modifiers,
            needs,
            confirm,
        });
    }
    shots
}
