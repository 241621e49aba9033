//! Building on the sides of a hex: a unit, then two adjoining sides.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::{
    Action, Decide, FeatureId, IdSet, KindId, Perform, PieceId, Play, Position, Refusal, TextContext, Work,
    words,
};
use crate::engine::lists::{Event, Preview};
use crate::hex::Direction;

/// Units put up a feature along the sides of their hexes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Build {
    /// How many build.
    units: u8,
    /// What they build.
    feature: FeatureId,
    /// Those that can build. With none named, any kind.
    #[serde(default)]
    kinds: IdSet<KindId>,
}

impl Perform for Build {
    fn perform(&self, play: &mut Play) {
        play.ask(PickingBuilder(*self));
    }

    fn describe(&self, context: TextContext) -> String {
        let feature = &context.scenario.rules.features[self.feature].name;
        let builders = context.so_many(self.units, self.kinds, context.side);
        match self.units {
            1 => format!("{builders} may build {feature} on two adjoining sides."),
            _ => format!("Up to {builders} each build {feature} on two adjoining sides."),
        }
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        Some(PickingBuilder(*self).builders(position).collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PickingBuilder(Build);

impl PickingBuilder {
    fn builders(&self, position: Position) -> impl Iterator<Item = PieceId> {
        position
            .command()
            .map(|(id, _)| id)
            .filter(move |&id| self.0.units > 0 && self.obstacle(position, id).is_none())
    }

    fn obstacle(&self, position: Position, builder: PieceId) -> Option<&'static str> {
        let piece = position.piece(builder);
        if piece.is_leader {
            Some("is not a unit")
        } else if !self.0.kinds.allows(piece.kind) {
            Some("is not of a kind that this card sets to build")
        } else if piece.moved {
            Some("has already built")
        } else if position.scenario.terrain(piece.hex()).no_building {
            Some("cannot build on that ground")
        } else if (Building { build: self.0, builder }).sides(position).next().is_none() {
            Some("has nothing left to build")
        } else {
            None
        }
    }
}

impl Decide for PickingBuilder {
    fn prompt(&self, position: Position) -> String {
        let feature = &position.scenario.rules.features[self.0.feature].name;
        format!("Choose up to {} to build {feature}.", words::count(self.0.units, "unit"))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.builders(position).map(Action::Pick));
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Pick(builder) = action else { return };
        play.ask(Self(Build { units: self.0.units - 1, ..self.0 }));
        play.ask(Building { build: self.0, builder });
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Pick(id) = action else { return None };
        let obstacle = self.obstacle(position, id).unwrap_or("is not yours to order");
        Some(Refusal::new(format!("{} {obstacle}.", words::capital(&position.name(id)))))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Building {
    build: Build,
    builder: PieceId,
}

impl Building {
    fn works(&self, position: Position, first: Direction) -> [Work; 2] {
        let hex = position.piece(self.builder).hex();
        [first, first.clockwise()].map(|side| Work::new(hex, side, self.build.feature))
    }

    /// The first side of each pair where there is something to add.
    fn sides(&self, position: Position) -> impl Iterator<Item = Direction> {
        let is_new = move |work: &Work| position.state.works.on(work.hex, work.side) != Some(work.kind);
        Direction::ALL.into_iter().filter(move |&first| self.works(position, first).iter().any(is_new))
    }
}

impl Decide for Building {
    fn prompt(&self, position: Position) -> String {
        format!("Choose the two sides on which {} builds.", position.name(self.builder))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.sides(position).map(Action::Build));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Build(first) = action else { return };
        let works = self.works(play.position(), first);
        for work in works {
            play.state.works.build(work);
        }
        let piece = &mut play.state.forces[self.builder];
        piece.moved = true;
        let (piece, hex, sides) = (piece.badge(), piece.hex(), works.map(|work| work.side));
        play.report(Event::Build { piece, hex, feature: self.build.feature, sides });
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.builder)
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Build(first) = action else { return None };
        Some(Preview::Works(self.works(position, first)))
    }
}
