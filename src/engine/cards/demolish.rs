//! Tearing down what stands on the sides of a hex.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{
    Action, Decide, IdSet, KindId, Perform, PieceId, Play, Position, Refusal, TextContext, words,
};
use crate::engine::lists::Event;

/// Takes the features away from hexes.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Demolish {
    /// How many are cleared.
    hexes: u8,
    /// Those that the hexes must be next to. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
}

impl Perform for Demolish {
    fn perform(&self, play: &mut Play) {
        play.ask(self.clone());
    }

    fn describe(&self, context: TextContext) -> String {
        let rules = &context.scenario.rules;
        let features = words::list(rules.features.iter().map(|(_, feature)| feature.name.clone()), "or");
        let hexes = words::hexes(self.hexes);
        let units = context.units(self.kinds, context.side, "or");
        format!(
            "Remove any {features} from up to {hexes} next to {} {units}.",
            rules.sides[context.side].name
        )
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        let is_by_works = |&id: &PieceId| {
            position.state.works.iter().any(|work| position.piece(id).hex().distance(work.hex) == 1)
        };
        Some(self.wreckers(position).filter(is_by_works).collect())
    }
}

impl Demolish {
    fn wreckers(&self, position: Position) -> impl Iterator<Item = PieceId> {
        let units = position.state.forces.of(position.side());
        units.filter(|(_, piece)| !piece.is_leader && self.kinds.allows(piece.kind)).map(|(id, _)| id)
    }
}

impl Decide for Demolish {
    fn prompt(&self, _: Position) -> String {
        format!("Choose up to {} to clear of works.", words::hexes(self.hexes))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for work in position.state.works.iter().filter(|_| self.hexes > 0) {
            let action = Action::Clear(work.hex);
            if !actions.contains(&action)
                && self.wreckers(position).any(|id| position.piece(id).hex().distance(work.hex) == 1)
            {
                actions.push(action);
            }
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Clear(hex) = action else { return };
        play.state.works.clear(hex);
        play.report(Event::Clear { wing: play.wing(), hex });
        play.ask(Self { hexes: self.hexes - 1, ..self });
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Clear(hex) = action else { return None };
        Some(Refusal::new(if position.state.works.iter().any(|work| work.hex == hex) {
            format!(
                "None of your side's {} is next to {hex}.",
                TextContext::new(position.scenario, position.side()).units(self.kinds, position.side(), "or")
            )
        } else {
            format!("{hex} has nothing to tear down.")
        }))
    }
}
