//! Dice that no piece rolls, at any one enemy unit.

use schemars::JsonSchema;
use serde::Deserialize;

use super::odds::Forecast;
use super::pool::{Pool, Reason};
use super::strike::Strike;
use super::{hits, lasting};
use crate::engine::cards::handful::Handful;
use crate::engine::core::{
    Action, Decide, IdSet, KindId, Perform, PieceId, Play, Position, Purpose, Refusal, TextContext,
};
use crate::engine::lists::{Event, Preview, Victim};

/// Dice are rolled at any one enemy unit, seen or not. Its cover does not count, but cards on the table do, as against ranged fire.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Barrage {
    dice: Handful,
    /// Those that it can fall on. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
}

impl Barrage {
    /// The dice, and the flags that are ignored.
    fn against(&self, position: Position, target: PieceId) -> (Pool, u8) {
        let pool = Pool::default().plus(Reason::Card, self.dice.count(position));
        lasting::for_target(position, &position.state.cards.in_force, target, u16::MAX, (pool, 0))
    }
}

impl Perform for Barrage {
    fn perform(&self, play: &mut Play) {
        play.ask(self.clone());
    }

    fn describe(&self, context: TextContext) -> String {
        let unit = context.unit(self.kinds, context.scenario.rules.enemy_of(context.side));
        format!("Roll {} at any enemy {unit}, seen or not. Cover does not count.", self.dice)
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        let units = position.enemies().filter(|(_, piece)| !piece.is_leader && self.kinds.allows(piece.kind));
        Some(units.map(|(id, _)| id).filter(|&id| self.against(position, id).0.dice() > 0).collect())
    }
}

impl Decide for Barrage {
    fn prompt(&self, _: Position) -> String {
        "Choose the target of the barrage.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.subjects(position).into_iter().flatten().map(Action::Target));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Target(target) = action else { return };
        let (pool, ignored_flags) = self.against(play.position(), target);
        let dice = play.state.dice.roll(&play.scenario.rules, pool.dice());
        let (strike, piece) =
            (Strike::read(play.position(), target, &dice, ignored_flags), &play.state.forces[target]);
        let at = Some(Victim { piece: piece.badge(), hex: piece.hex() });
        play.report(Event::Roll { wing: play.wing(), purpose: Purpose::Barrage, dice, at });
        hits::suffer(play, target, strike);
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let target = action.chosen()?;
        let (pool, ignored_flags) = self.against(position, target);
        Some(Preview::Attacks(vec![Forecast::new(position, target, pool, ignored_flags)]))
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        matches!(action, Action::Target(_))
            .then(|| Refusal::new("That is not an enemy unit that this barrage can fall on."))
    }
}
