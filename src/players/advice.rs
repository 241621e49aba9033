//! A plan for a person to look at, with a sentence on why.

use super::Veteran;
use super::chance::{Judge, Moment, Topic};
use super::plan::{Intention, proposed, rehearse};
use crate::engine::{Action, Asked, Dice, Game, Preview, View, prose};

/// A gain in the chance that is too small to be a reason.
const SLIGHT: f32 = 0.002;

pub struct Advice {
    pub plan: Vec<Intention>,
    pub reason: String,
    /// Of winning, once the plan is made and before any of its dice.
    pub chance: f32,
}

/// What a plan can be for.
#[derive(Clone, Copy)]
enum Aim {
    Attack,
    Safety,
    Ground,
    Cover,
    Support,
}

impl Aim {
    const ALL: [Self; 5] = [Self::Attack, Self::Safety, Self::Ground, Self::Cover, Self::Support];

    /// Each with whether it is about this side's pieces.
    const fn topics(self) -> &'static [(Topic, bool)] {
        match self {
            Self::Attack => &[(Topic::Blows, true), (Topic::Danger, false)],
            Self::Safety => &[(Topic::Danger, true), (Topic::Blows, false)],
            Self::Ground => &[(Topic::Goals, true), (Topic::Goals, false)],
            Self::Cover => &[(Topic::Condition, true)],
            Self::Support => &[(Topic::Company, true)],
        }
    }

    const fn reason(self) -> &'static str {
        match self {
            Self::Attack => "It leaves you better placed to attack",
            Self::Safety => "It leaves the enemy less to strike at",
            Self::Ground => "It strengthens your claim to the ground that scores",
            Self::Cover => "It finds better ground, with cover or room behind",
            Self::Support => "It brings your units where they support each other",
        }
    }
}

impl Advice {
    /// `regular`'s, which is at once.
    pub fn hint(view: View) -> Self {
        Self::of(view, rehearse(view, proposed))
    }

    /// `veteran`'s, which takes a moment.
    pub fn considered(view: View) -> Self {
        let (mut veteran, mut dice) = (Veteran::default(), Dice::new(0));
        Self::of(view, rehearse(view, |view| veteran.choose(view, &mut dice)))
    }

    fn of(view: View, (plan, game): (Vec<Intention>, Game)) -> Self {
        let (judge, then) = (Judge::new(view.scenario()), game.view(view.side()));
        let facts = [view, then].map(|view| judge.facts(view, Moment::Before));
        let gain = |aim: Aim| {
            aim.topics()
                .iter()
                .map(|&(topic, of_own)| judge.gain_from(facts.each_ref(), topic, of_own))
                .sum::<f32>()
        };
        let best = Aim::ALL
            .into_iter()
            .map(|aim| (aim, gain(aim)))
            .filter(|&(_, gain)| gain > SLIGHT)
            .max_by(|one, other| one.1.total_cmp(&other.1));
        let chance = judge.chance(then, Moment::Before);
        let reason = match (best, main_attack(then, &plan)) {
            _ if Judge::result(then) == Some(1.0) => return Self { plan, reason: "It wins.".into(), chance },
            (Some((Aim::Attack, _)) | None, Some(attack)) => attack,
            (Some((aim, _)), _) => aim.reason().into(),
            _ if view.is_asked(Asked::Card) => {
                "No card gains much now, so it spends one that you can spare".into()
            }
            _ => "It is the choice that costs least".into(),
        };
        Self { plan, reason: format!("{reason}, for about a {} chance of winning.", percent(chance)), chance }
    }
}

/// To the nearest point, and never a certainty.
pub fn percent(chance: f32) -> String {
    format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}

/// The target that a plan throws most dice at.
fn main_attack(view: View, plan: &[Intention]) -> Option<String> {
    let attack = |action: Action| match view.preview(action)? {
        Preview::Attacks(attacks) => {
            attacks.first().map(|attack| (attack.target, u32::from(attack.pool.dice())))
        }
        _ => None,
    };
    let attacks: Vec<_> = plan.iter().filter_map(|intention| attack(intention.action)).collect();
    let dice_at =
        |target| attacks.iter().filter(|attack| attack.0 == target).map(|attack| attack.1).sum::<u32>();
    let (target, _) = *attacks.iter().max_by_key(|attack| dice_at(attack.0))?;
    let (piece, dice) = (view.piece(target), prose::count_as(dice_at(target), "die", "dice"));
    Some(format!("It puts {dice} on {} at {}", view.scenario().rules.units[piece.kind].the(), piece.hex()))
}
