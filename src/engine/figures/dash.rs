//! Moving one piece by the dice that were thrown: a piece of the player's choice, or one that the
//! number claims.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ring::KeepRings;
use crate::engine::core::{
    Action, Decide, KindId, Need, Perform, PieceId, Play, Position, Purpose, Refusal, Rules, TextContext,
    ZoneId, words,
};
use crate::engine::lists::Event;
use crate::engine::shared::going::Going;
use crate::engine::shared::throw::total;
use crate::engine::shared::{movement, stacking};
use crate::hex::Path;

/// One piece moves on the movement dice.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Dash {
    /// Anything else moves nobody.
    needs: Option<Need>,
    claim: Option<Claim>,
}

/// While this piece is on the board one number is its own, and it must use it to make for a zone.
#[derive(Debug, Deserialize, JsonSchema)]
struct Claim {
    /// The number.
    on: u16,
    /// The kind of piece.
    unit: KindId,
    /// The zone.
    toward: ZoneId,
    /// With this it goes straight, just so far, whatever the ground and whoever is in the way.
    hexes: Option<u8>,
}

/// How far a roll takes a piece. A kind with no pace does not move by dice.
pub fn allowance(position: Position, id: PieceId, pips: u16) -> u8 {
    position.scenario.rules.hexes(u32::from(pips) * u32::from(position.kind(id).pace))
}

impl Perform for Dash {
    fn perform(&self, play: &mut Play) {
        play.follow_with(KeepRings);
        if let Some(claim) = &self.claim {
            return claim.press(play);
        }
        let pips = play.state.turn.spend(Purpose::Movement).map(|dice| total(&dice));
        if let Some(pips) = pips.filter(|&pips| self.needs.is_none_or(|need| need.is_met(pips))) {
            let mut actions = Vec::new();
            let dashing = Dashing { pips };
            dashing.actions(play.position(), &mut actions);
            match actions[..] {
                [Action::Pick(only), Action::Done] => {
                    play.ask(dashing.going(play.position(), only).if_it_likes())
                }
                _ => play.ask(dashing),
            }
        }
    }

    fn describe(&self, context: TextContext) -> String {
        if let Some(claim) = &self.claim {
            return claim.describe(&context.scenario.rules);
        }
        let needs = self.needs.map(|need| format!(" The roll must be {need}.")).unwrap_or_default();
        format!("One of your pieces may use the movement roll, or part of it.{needs}")
    }

    fn die(&self) -> Option<Purpose> {
        Some(Purpose::Movement)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dashing {
    pips: u16,
}

impl Dashing {
    fn going(&self, position: Position, id: PieceId) -> Going {
        Going::new(id, allowance(position, id, self.pips))
    }
}

impl Decide for Dashing {
    fn prompt(&self, _: Position) -> String {
        format!("You threw {} for movement. Choose who moves.", self.pips)
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        // Nearly everybody can take one step, which is far quicker to see than all that he could do.
        let can_go = |id, most: u8| {
            !Going::new(id, allowance(position, id, self.pips).min(most)).ends(position).is_empty()
        };
        let movers = position.command().filter(|&(id, _)| can_go(id, 1) || can_go(id, u8::MAX));
        actions.extend(movers.map(|(id, _)| Action::Pick(id)));
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Pick(id) = action else { return };
        play.ask(self.going(play.position(), id));
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "Nobody".into())
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Pick(id) = action else { return None };
        Some(Refusal::new(format!("{} cannot use this roll.", words::capital(&position.name(id)))))
    }
}

impl Claim {
    fn press(&self, play: &mut Play) {
        let piece = play.position().command().find(|(_, piece)| piece.kind == self.unit).map(|(id, _)| id);
        let Some(id) = piece
            .filter(|_| play.state.turn.thrown(Purpose::Movement).is_some_and(|dice| total(dice) == self.on))
        else {
            return;
        };
        play.state.turn.spend(Purpose::Movement);
        if let Some(hexes) = self.hexes {
            return self.go_straight(play, id, hexes);
        }
        let going = Going::new(id, allowance(play.position(), id, self.on)).toward(self.toward);
        match going.ends(play.position())[..] {
            [(only, _)] => going.apply(play, Action::To(only)),
            _ => play.ask(going),
        }
    }

    fn go_straight(&self, play: &mut Play, id: PieceId, hexes: u8) {
        let (scenario, start) = (play.scenario, play.state.forces[id].hex());
        let Some(&goal) =
            scenario.board.zones[self.toward].iter().min_by_key(|hex| hex.squared_distance(start))
        else {
            return;
        };
        let straight = std::iter::successors(Some(start), |&here| {
            let nearer = here
                .neighbours()
                .into_iter()
                .filter(|&hex| scenario.admits(self.unit, hex) && hex.distance(goal) < here.distance(goal));
            nearer.min_by_key(|hex| hex.squared_distance(goal))
        });
        let mut path: Path = straight.skip(1).take(hexes.into()).collect();
        // Only a ring can move the enemy aside.
        let (position, side) = (play.position(), play.state.forces[id].side);
        let is_held = |hex| !stacking::is_clear_of_enemies(&position.state.forces, side, hex);
        while position.kind(id).figure().ring.is_none() && path.last().is_some_and(|&hex| is_held(hex)) {
            path.pop();
        }
        movement::travel(play, id, None, path, Event::Move);
    }

    fn describe(&self, rules: &Rules) -> String {
        let (who, goal) = (rules.units[self.unit].the(), &rules.zones[self.toward].name);
        match self.hexes {
            Some(hexes) => format!(
                "On a movement roll of {}, {who} must go {} straight for {goal}, whatever the ground.",
                self.on,
                words::hexes(hexes)
            ),
            None => format!("On a movement roll of {}, {who} must use it all to make for {goal}.", self.on),
        }
    }
}
