//! Fire on numbered dice: a die for each weapon, against a number.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::SmallVec;

use super::modifiers::Modifiers;
use super::{chances, contact};
use crate::engine::core::scenario::number;
use crate::engine::core::{Condition, IdSet, Need, PieceId, Position, Refusal, Roll, SideId, WeaponId};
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
    /// For each hit, on a unit that takes markers.
    pub markers: u8,
}

impl Shot {
    fn hits(&self) -> f64 {
        f64::from(self.roll.count) * self.chance()
    }

    /// Of each die.
    pub fn chance(&self) -> f64 {
        let one = |need: Need| Roll { count: 1, ..self.roll }.chance_of(need);
        one(self.needs) * self.confirm.map_or(1.0, one)
    }
}

/// What one phase of fire allows beyond a die for each man.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drill {
    /// These weapons fire twice.
    pub twice: IdSet<WeaponId>,
    pub ranks: Option<Volley>,
}

/// A volley: a leader and enough men, in his hex and one next to it, at an enemy inside the post.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Volley {
    /// The least that can fire one.
    pub fewest_men: u8,
    /// The dice that each two men roll.
    #[serde(deserialize_with = "number::dice")]
    pub dice_for_two: u8,
}

/// One party's fire at a hex.
#[derive(Clone, Debug, PartialEq)]
pub struct Fire {
    pub shots: SmallVec<[Shot; 2]>,
    /// The parties there that are easiest to hit. Hits fall on these alone.
    pub targets: SmallVec<[PieceId; 2]>,
    /// How many figures they have.
    pub exposed: u16,
    /// The other parties that fire with it, in a volley.
    pub joined: SmallVec<[PieceId; 2]>,
    /// How many men they all have.
    pub men: u8,
}

impl Fire {
    pub fn aim(position: Position, id: PieceId, at: Hex, drill: Drill) -> Result<Self, NoShot> {
        let mut fire = Self::if_seen(position, id, at, drill)?;
        let hardest = fire.shots.first().ok_or(NoShot::NoWeapon)?.clone();
        fire.shots.retain(|shot| shot.chance() > 0.0);
        line_of_fire(position, position.piece(id).hex(), fire.targets[0])?;
        if fire.shots.is_empty() { Err(NoShot::Hopeless(hardest.needs, hardest.modifiers)) } else { Ok(fire) }
    }

    /// At the easiest to hit in a hex, whether or not they can be seen, and with any hopeless shots left in.
    pub fn if_seen(position: Position, id: PieceId, at: Hex, drill: Drill) -> Result<Self, NoShot> {
        let piece = position.piece(id);
        let mut enemies: SmallVec<[PieceId; 4]> =
            position.state.forces.at(at).filter(|&other| position.piece(other).side != piece.side).collect();
        position.scenario.sort().keep_exposed(position, &mut enemies);
        let mut best: Option<Self> = None;
        for target in enemies {
            if contact::lies_low(position, target) {
                return Err(NoShot::Lying);
            }
            let fire = Self::at(position, id, target, drill);
            match &mut best {
                Some(best) if best.terms().eq(fire.terms()) => {
                    best.targets.push(target);
                    best.exposed += fire.exposed;
                }
                Some(best) if best.hits() >= fire.hits() => {}
                _ => best = Some(fire),
            }
        }
        best.ok_or(NoShot::NoEnemy)
    }

    fn at(position: Position, id: PieceId, target: PieceId, drill: Drill) -> Self {
        let volley = drill.ranks.and_then(|ranks| {
            position.scenario.sort().volley(position, id, position.piece(target).hex(), ranks)
        });
        let (joined, dice) = volley.map_or((SmallVec::new(), None), |(joined, dice)| (joined, Some(dice)));
        Self {
            shots: shots(position, (id, position.piece(id).hex()), target, dice, drill.twice),
            targets: [target][..].into(),
            exposed: position.piece(target).strength.into(),
            men: joined
                .iter()
                .chain([&id])
                .fold(0, |men, &party| men.saturating_add(position.piece(party).strength)),
            joined,
        }
    }

    /// Every hex that a party could fire at from where it stands.
    pub fn all(position: Position, id: PieceId, drill: Drill) -> impl Iterator<Item = (Hex, Self)> {
        Self::among(position, id, targets_for(position, position.piece(id).side), drill)
    }

    /// The same, where the side's targets are already known.
    pub fn among(
        position: Position,
        id: PieceId,
        targets: impl Iterator<Item = PieceId>,
        drill: Drill,
    ) -> impl Iterator<Item = (Hex, Self)> {
        let aim = move |target: PieceId| {
            let at = position.piece(target).hex();
            Some((at, Self::if_seen(position, id, at, drill).ok().filter(|fire| fire.hits() > 0.0)?))
        };
        targets.filter(move |&target| is_in_sight(position, id, target)).filter_map(aim)
    }

    pub fn dice(&self) -> u8 {
        self.shots
            .iter()
            .filter(|shot| shot.chance() > 0.0)
            .fold(0, |dice, shot| dice.saturating_add(shot.roll.count))
    }

    /// What is rolled and what is needed, whatever the reasons.
    fn terms(&self) -> impl Iterator<Item = (Roll, Need, Option<Need>)> {
        self.shots.iter().map(|shot| (shot.roll, shot.needs, shot.confirm))
    }

    /// On average, were the target never to run out of figures.
    pub fn hits(&self) -> f64 {
        self.shots.iter().map(Shot::hits).sum()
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

/// One enemy of a side from each hex that gives a target.
pub fn targets_for(position: Position<'_>, side: SideId) -> impl Iterator<Item = PieceId> {
    let forces = &position.state.forces;
    let is_first =
        move |id: PieceId| forces.at(forces[id].hex()).find(|&first| forces[first].side != side) == Some(id);
    forces
        .iter()
        .filter(move |&(id, piece)| piece.side != side && is_first(id) && !contact::lies_low(position, id))
        .map(|(id, _)| id)
}

/// Whether a party has a target in range and sight. Most have not, which is quicker to find out than what a hit would take.
fn is_in_sight(position: Position, id: PieceId, target: PieceId) -> bool {
    let (piece, weapon) = (position.piece(id), position.kind(id).weapon);
    let reaches = |weapon| {
        position.scenario.rules.weapons[weapon]
            .range
            .is_none_or(|range: u8| piece.hex().distance(position.piece(target).hex()) <= range.into())
    };
    (piece.party.key.is_some() || weapon.is_some_and(reaches))
        && line_of_fire(position, piece.hex(), target).is_ok()
}

/// A unit that takes up two hexes can be hit in either.
fn line_of_fire(position: Position, from: Hex, target: PieceId) -> Result<(), NoShot> {
    let to = |hex: Hex| {
        position.scenario.sort().bears(position, from, hex)?;
        position.blocker(from, hex).map_or(Ok(()), |blocker| Err(NoShot::Blocked(blocker)))
    };
    let piece = position.piece(target);
    to(piece.hex()).or_else(|fault| piece.party.flank.map_or(Err(fault), to))
}

/// The hits that a party could expect on a target from some hex, were nothing in the way.
pub fn hits_from(position: Position, id: PieceId, from: Hex, target: PieceId) -> f64 {
    shots(position, (id, from), target, None, IdSet::default()).iter().map(Shot::hits).sum()
}

/// One for each weapon that bears, hopeless or not. `volley` is the dice that stand for the men's.
fn shots(
    position: Position,
    (id, from): (PieceId, Hex),
    target: PieceId,
    volley: Option<u8>,
    twice: IdSet<WeaponId>,
) -> SmallVec<[Shot; 2]> {
    let (rules, piece) = (&position.scenario.rules, position.piece(id));
    let range = from.distance(position.piece(target).hex());

    let firing = position.scenario.sort().firers(position, id);
    let key = piece.party.key.filter(|_| firing > 0);
    let arms = [(piece.kind, volley.unwrap_or(firing - u8::from(key.is_some())))]
        .into_iter()
        .chain(key.map(|key| (key, 1)));

    let mut shots: SmallVec<[Shot; 2]> = SmallVec::new();
    for (weapon_id, figures) in arms.filter_map(|(kind, figures)| Some((rules.units[kind].weapon?, figures)))
    {
        let weapon = &rules.weapons[weapon_id];
        let count = figures.saturating_mul(weapon.roll.count << u8::from(twice.contains(weapon_id)));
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
        let modifiers = Modifiers::of(
            position,
            target,
            &weapon.modifiers,
            is_long.then_some(Condition::LongRange).as_slice(),
        )
        .and(Modifiers::of(position, id, &weapon.own_modifiers, &[]));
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
            markers: if is_long { 1 } else { weapon.close_hits },
        });
    }
    shots
}

/// Why a piece cannot fire at a hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoShot {
    NoEnemy,
    Blocked(Hex),
    Lying,
    OutOfArc,
    /// They are back from the wall, and cannot see over it.
    BehindWall,
    /// No figure has a weapon that reaches.
    NoWeapon,
    /// It needs what the die does not have.
    Hopeless(Need, Modifiers),
}

impl NoShot {
    pub fn explain(&self, position: Position, at: Hex) -> Refusal {
        match *self {
            Self::NoEnemy => Refusal::new(format!("There is no enemy at {at}.")),
            Self::Blocked(hex) => {
                let what = position.name_of_hex(hex);
                Refusal::new(format!("The line of sight to {at} is blocked by {what}.")).blaming(hex)
            }
            Self::Lying => Refusal::new(format!("Those at {at} are lying down, and give no target.")),
            Self::OutOfArc => {
                Refusal::new(format!("{at} is not within 45 degrees of the way that their wall faces."))
            }
            Self::BehindWall => {
                Refusal::new(format!("{at} is outside, and only men at a wall can fire over it."))
            }
            Self::NoWeapon => Refusal::new(format!("Nobody there has a weapon that he can use on {at}.")),
            Self::Hopeless(need, ref modifiers) => {
                Refusal::new(format!("A shot at {at} would need {need}: {}.", chances::modifiers(modifiers)))
                    .blaming(at)
            }
        }
    }
}
