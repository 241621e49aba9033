//! Pieces that come on at the baseline: reinforcements, and a leader who was not dead after all.

use schemars::JsonSchema;
use serde::Deserialize;

use super::handful::Handful;
use crate::engine::core::scenario::number::within;
use crate::engine::core::{
    Action, Badge, Decide, IdSet, KindId, Perform, Piece, Play, Position, Purpose, Refusal, TextContext,
};
use crate::engine::shared::stacking::has_room;
use crate::hex::Hex;

/// A die is rolled, and a unit of the class that it shows comes on.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Reinforce {
    /// Of the kind's full strength, rounded up.
    #[serde(deserialize_with = "within::<1, 100, _>")]
    strength_percent: u8,
    /// Those that can come. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
}

impl Perform for Reinforce {
    fn perform(&self, play: &mut Play) {
        let dice = play.roll(Purpose::Reinforce, 1);
        let (rules, side) = (&play.scenario.rules, play.position().side());
        let kinds = rules.units.iter().filter(|&(id, kind)| {
            kind.side == side
                && self.kinds.allows(id)
                && !kind.unique
                && !kind.is_leader()
                && dice.iter().any(|&face| rules.matches(face, id))
        });
        muster(play, kinds.map(|(id, _)| id), Arrival::Fresh(*self));
    }

    fn describe(&self, context: TextContext) -> String {
        let strength = match self.strength_percent {
            50 => "half".into(),
            100 => "full".into(),
            percent => format!("{percent}%"),
        };
        let (wild, only) = (context.wild_faces(), context.only(self.kinds));
        format!(
            "Roll 1 die. A unit of that class ({wild}: any) may arrive on your baseline at {strength} \
             strength.{only}"
        )
    }
}

/// Dice are rolled to bring back a fallen leader.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Revive {
    /// By default 1.
    #[serde(default = "Handful::one")]
    dice: Handful,
    /// The leaders who can return. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
    /// The flag that was lost with him is given back.
    #[serde(default)]
    returns_flag: bool,
}

impl Perform for Revive {
    fn perform(&self, play: &mut Play) {
        let (rules, side) = (&play.scenario.rules, play.position().side());
        let is_own_leader = |&kind: &KindId| {
            self.kinds.allows(kind) && rules.units[kind].is_leader() && rules.units[kind].side == side
        };
        let dead: IdSet<KindId> =
            play.state.fallen.iter().map(|badge| badge.kind).filter(is_own_leader).collect();
        if !dead.is_empty()
            && play
                .roll(Purpose::Revive, self.dice.count(play.position()))
                .iter()
                .any(|&face| rules.is_wild(face))
        {
            muster(play, dead.iter(), Arrival::Revived(*self));
        }
    }

    fn describe(&self, context: TextContext) -> String {
        let flag = if self.returns_flag { ", and so does his flag" } else { "" };
        format!(
            "Roll {} for a dead {}: on {} he returns{flag}.",
            self.dice,
            context.leader(self.kinds, context.side),
            context.wild_faces()
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Arrival {
    Fresh(Reinforce),
    Revived(Revive),
}

impl Arrival {
    /// Reinforcements may be turned down.
    fn refusal(self) -> Option<Action> {
        matches!(self, Self::Fresh(_)).then_some(Action::Done)
    }
}

fn muster(play: &mut Play, kinds: impl Iterator<Item = KindId>, arrival: Arrival) {
    let has_place = |&kind: &KindId| Placing { kind, arrival }.hexes(play.position()).next().is_some();
    let kinds: Vec<KindId> = kinds.filter(has_place).collect();
    match kinds[..] {
        [kind] => play.ask(Placing { kind, arrival }),
        _ => play.ask(Mustering { kinds: kinds.into_iter().collect(), arrival }),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mustering {
    kinds: IdSet<KindId>,
    arrival: Arrival,
}

impl Decide for Mustering {
    fn prompt(&self, _: Position) -> String {
        "Choose who arrives.".into()
    }

    fn actions(&self, _: Position, actions: &mut Vec<Action>) {
        actions.extend(self.kinds.iter().map(Action::Bring).chain(self.arrival.refusal()));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Bring(kind) = action else { return };
        play.ask(Placing { kind, arrival: self.arrival });
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    kind: KindId,
    arrival: Arrival,
}

impl Placing {
    fn hexes<'a>(&self, position: Position<'a>) -> impl Iterator<Item = Hex> + use<'a> {
        let scenario = position.scenario;
        let piece = Piece::new(scenario, Badge::new(self.kind, position.wing()), Hex::ORIGIN, 1);
        let baseline = scenario.board.baseline(position.side());
        baseline.filter(move |&hex| scenario.admits(piece.kind, hex) && has_room(position, &piece, hex))
    }
}

impl Decide for Placing {
    fn prompt(&self, position: Position) -> String {
        format!("Place the {} on your baseline.", position.scenario.rules.units[self.kind].name)
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.hexes(position).map(Action::To).chain(self.arrival.refusal()));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::To(hex) = action else { return };
        let badge = Badge::new(self.kind, play.wing());
        let full = play.scenario.rules.units[self.kind].strength;
        match self.arrival {
            Arrival::Fresh(Reinforce { strength_percent, .. }) => {
                let strength = (u16::from(full) * u16::from(strength_percent)).div_ceil(100) as u8;
                play.arrive(Piece::new(play.scenario, badge, hex, strength));
            }
            Arrival::Revived(Revive { returns_flag, .. }) => {
                play.arrive(Piece::new(play.scenario, badge, hex, full));
                if let Some(grave) = play.state.fallen.iter().position(|dead| dead.kind == self.kind) {
                    play.state.fallen.remove(grave);
                }
                if returns_flag {
                    let side = play.position().side();
                    play.set_flags_lost(side, play.state.flags_lost[side].saturating_sub(1));
                }
            }
        }
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        let Action::To(hex) = action else { return None };
        Some(Refusal::new(format!("{hex} is not a free hex of your baseline.")))
    }
}
