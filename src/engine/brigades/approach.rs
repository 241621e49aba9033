//! Giving orders to brigades, a hex at a time: in the ordinary way, or to follow up a victory.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::bands::Bands;
use super::brigade;
use super::manoeuvre::Manoeuvring;
use super::melee::Engaging;
use crate::engine::core::StepId;
use crate::engine::core::scenario::number;
use crate::engine::core::{
    Action, Decide, Formation, IdSet, KindId, Perform, PieceId, Play, Position, Purpose, Refusal, Roll,
    Sequel, TextContext, WingId, words,
};
use crate::engine::lists::Step;
use crate::engine::shared::throw::Throw;

/// Brigades move, on a roll that is harder the nearer they are to the enemy.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Terms")]
pub struct Approach(Arc<Terms>);

impl From<Terms> for Approach {
    fn from(terms: Terms) -> Self {
        Self(terms.into())
    }
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Terms {
    /// Against the band's number, or a commander's grade.
    pub roll: Roll,
    /// The longest move, outside the last band.
    #[serde(deserialize_with = "number::hexes")]
    pub hexes: u8,
    pub charge: Option<CavalryCharge>,
    /// With this, only a wing that has just won a melee moves: one brigade, with no roll and no cost for the ground.
    pub exploits: Option<Exploits>,
}

/// These kinds can go straight to contact from so far away.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct CavalryCharge {
    /// The kinds that can.
    pub units: IdSet<KindId>,
    /// In hexes.
    #[serde(deserialize_with = "number::hexes")]
    pub from: u8,
}

/// Following up a victory.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Exploits {
    /// It cannot end next to the enemy.
    #[serde(default)]
    pub short_of_contact: bool,
    /// No brigade does it twice in a turn.
    #[serde(default)]
    once_a_brigade: bool,
    /// The melee that it fights at once, if it ends next to the enemy. A win there is followed up too.
    melee: Option<StepId>,
}

impl Approach {
    /// The step that a brigade fights by, when it follows up a victory into contact.
    pub fn melee(&self) -> Option<StepId> {
        self.0.exploits.as_ref()?.melee
    }
}

impl Perform for Approach {
    fn perform(&self, play: &mut Play) {
        if self.0.exploits.is_some() {
            Exploitation { terms: self.0.clone(), moment: Moment::Won }.run(play);
        } else {
            for id in play.position().command().map(|(id, _)| id).collect::<Vec<_>>() {
                play.state.forces[id].party.has_moved = false;
            }
            play.ask(Directing { terms: self.0.clone(), victor: None, since: 0 });
        }
    }

    fn describe(&self, context: TextContext) -> String {
        let (rules, Terms { roll, hexes, charge, exploits }) = (&context.scenario.rules, &*self.0);
        let hexes = words::hexes(*hexes);
        if let Some(limits) = exploits {
            let limits = [
                (limits.short_of_contact, " It stops short of contact."),
                (limits.once_a_brigade, " No brigade does so twice in a turn."),
                (
                    limits.melee.is_some(),
                    " If it ends next to the enemy it fights at once, and may win and advance again.",
                ),
            ];
            return format!(
                "For each melee won, roll {roll} against the grade of the winner's commander. If he passes, \
                 one of his brigades moves {hexes} with no roll and no cost for the ground.{}",
                limits.map(|(holds, text)| if holds { text } else { "" }).concat()
            );
        }
        let bands = rules
            .bands
            .entries()
            .filter_map(|band| Some(format!("{} (within {}) {}", band.name, band.within?, band.entry?)));
        let charge = charge.as_ref().map(|charge| {
            format!(
                " Cavalry can charge to contact from {}, on the one roll, for one marker.",
                words::hexes(charge.from)
            )
        });
        format!(
            "A brigade moves up to {hexes} and one zone nearer the enemy, on one roll of {roll}: {}. Moving \
             sideways or changing formation needs the number of the zone that it is in. Falling back one \
             zone is free. Beyond them all it moves its full allowance.{}",
            words::list(bands, "and"),
            charge.unwrap_or_default()
        )
    }

    fn is_by_wing(&self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exploitation {
    terms: Arc<Terms>,
    moment: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Moment {
    /// Some melees are over.
    Won,
    /// This wing has won one of them.
    Rolling(WingId),
    /// Its brigade has moved. So many such moves had been made before in this turn.
    Moved(WingId, usize),
}

impl Sequel for Exploitation {
    fn run(self, play: &mut Play) {
        let then = |moment| Self { terms: self.terms.clone(), moment };
        match self.moment {
            Moment::Won => {
                for wing in std::mem::take(&mut play.state.turn.brigades_mut().victors).into_iter().rev() {
                    play.follow_with(then(Moment::Rolling(wing)));
                }
            }
            Moment::Rolling(wing) => {
                let Some(grade) = play.scenario.board.wings[wing].grade else { return };
                if (Throw { wing, ..Throw::new(play, Purpose::Exploitation, self.terms.roll) })
                    .needing(grade)
                    .report(play)
                    .passes()
                {
                    for id in play.position().pieces_that(|_, piece| piece.wing == wing) {
                        play.state.forces[id].moved = false;
                    }
                    let since = play.state.turn.brigades().exploited.len();
                    play.follow_with(then(Moment::Moved(wing, since)));
                    play.ask(Directing { terms: self.terms, victor: Some(wing), since });
                }
            }
            Moment::Moved(wing, since) => {
                let step = self.terms.exploits.as_ref().and_then(|exploits| exploits.melee);
                if let Some(&Step::CardMelee(melee)) = step.map(|step| &play.scenario.steps[step])
                    && let Some(&brigade) = play.state.turn.brigades().exploited.get(since)
                {
                    for id in play.position().pieces_that(|_, piece| piece.brigade == brigade) {
                        play.state.forces[id].bouts = 0;
                    }
                    play.follow_with(then(Moment::Won));
                    play.ask(Engaging { melee, exploiting: Some((wing, brigade)) });
                }
            }
        }
    }
}

/// Which hex of which brigade is given its orders next.
#[derive(Clone, Debug, PartialEq)]
pub struct Directing {
    terms: Arc<Terms>,
    /// The wing that is following up a victory, and how many such moves had been made this turn when it began.
    victor: Option<WingId>,
    since: usize,
}

impl Directing {
    fn may_move(&self, position: Position, id: PieceId) -> bool {
        let (state, piece) = (position.state, position.piece(id));
        let is_own = match (self.victor, state.turn.brigades().exploited.get(self.since)) {
            (None, _) => state.commanders[piece.wing] == position.wing(),
            _ if position.kind(id).moves == 0 && piece.party.formation != Formation::Column => false,
            (_, Some(&brigade)) => piece.brigade == brigade,
            (Some(wing), None) => {
                piece.wing == wing
                    && !(state.turn.brigades().exploited.contains(&piece.brigade)
                        && self.terms.exploits.as_ref().is_some_and(|limits| limits.once_a_brigade))
            }
        };
        is_own && !piece.moved && !piece.is_leader
    }

    /// The units that take an order together with this one: those like it in its hex.
    fn with(&self, position: Position, id: PieceId) -> brigade::Units {
        let piece = position.piece(id);
        let is_like = |other: PieceId| {
            (position.piece(other).kind, position.piece(other).party.formation)
                == (piece.kind, piece.party.formation)
        };
        brigade::units_at(position, piece.hex())
            .filter(|&other| is_like(other) && self.may_move(position, other))
            .collect()
    }
}

impl Decide for Directing {
    fn prompt(&self, position: Position) -> String {
        match self.victor {
            Some(wing) => format!(
                "{} may follow up the victory with one brigade.",
                position.scenario.board.wings[wing].name
            ),
            None => "Give your brigades their orders.".into(),
        }
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let first =
            |&id: &PieceId| self.may_move(position, id) && self.with(position, id).first() == Some(&id);
        actions.extend(
            position
                .state
                .forces
                .iter()
                .map(|(id, _)| id)
                .filter(first)
                .map(Action::Pick)
                .chain([Action::Done]),
        );
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Pick(id) = action else { return };
        let (position, piece) = (play.position(), &play.state.forces[id]);
        let (manoeuvring, brigade) =
            (Manoeuvring { terms: self.terms.clone(), units: self.with(position, id) }, piece.brigade);
        if self.victor.is_none()
            && position.state.turn.brigades().entries.iter().all(|entry| entry.0 != brigade)
        {
            let band = Bands::of(position, piece.side).of_brigade(id);
            play.state.turn.brigades_mut().entries.push((brigade, band, None));
        }
        play.ask(self);
        play.ask(manoeuvring);
    }

    fn decider(&self, position: Position) -> WingId {
        self.victor.map_or(position.wing(), |wing| position.state.commanders[wing])
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "End moves".into())
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Pick(id) = action else { return None };
        let reason = match position.piece(id) {
            _ if self.may_move(position, id) => "takes its orders with the first unit in its hex",
            piece if piece.moved && piece.side == position.scenario.side_of(self.decider(position)) => {
                "has had its orders"
            }
            _ => "cannot be given orders now",
        };
        Some(Refusal::new(format!("{} {reason}.", words::capital(&position.name(id)))))
    }
}
