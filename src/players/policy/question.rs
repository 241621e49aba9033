//! A decision, or one piece's share of it, as the policy reads it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::survey::Survey;
use super::{actions, places};
use crate::engine::{Action, Asked, PieceId, Sort, Step, View};
use crate::players::Evaluator;
use crate::players::chance::Ground;
use crate::players::fact::{Fact, flag};

/// The first place of each run of facts.
const BATTLE: usize = 0;
const PIECE: usize = 28;
const FROM: usize = 56;
const TO: usize = FROM + places::COUNT;
const ACTION: usize = TO + places::COUNT;
const OPINION: usize = ACTION + actions::COUNT;

/// Only so many of `regular`'s best are considered, besides those that name no hex.
const MOST_ANSWERS: usize = 32;
/// What being `regular`'s own choice adds to an answer, in log odds.
const USUAL: f32 = 0.5;

/// Questions under one heading share their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Heading {
    pub pacing: Pacing,
    pub matter: Matter,
    /// The side is the one that a high score favours.
    pub scores: bool,
}

/// How a stage lets the pieces act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pacing {
    Together,
    /// One for each throw of the dice.
    ByThrow,
    /// One for each card that is turned.
    ByCards,
    /// Those that a command card orders.
    ByOrders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Matter {
    /// Which piece acts, or whether one does.
    Piece,
    /// Where the chosen piece goes.
    Place,
    /// Anything else about it: its pace, or how many of it go.
    Manner,
    Attack,
    Aid,
    MeleeCard,
    /// What is about no piece, such as giving up an area.
    Ground,
    Card,
    Orders,
}

impl Heading {
    pub fn of(view: View) -> Self {
        let scenario = view.scenario();
        let sequence = &scenario.rules.stages[view.stage()].sequence[scenario.side_of(view.turn())];
        let pacing = sequence.iter().find_map(|&step| match scenario.steps[step] {
            Step::Throw(_) => Some(Pacing::ByThrow),
            Step::ByCards(_) => Some(Pacing::ByCards),
            Step::PlayCard(_) => Some(Pacing::ByOrders),
            _ => None,
        });
        let matter = match view.asked() {
            Some(Asked::Destination | Asked::Manoeuvre | Asked::Retreat) => Matter::Place,
            Some(Asked::Attacks) => Matter::Attack,
            Some(Asked::Aid) => Matter::Aid,
            Some(Asked::MeleeCard) => Matter::MeleeCard,
            Some(Asked::Card | Asked::CardUse | Asked::Swap | Asked::Draw) => Matter::Card,
            Some(Asked::Orders) => Matter::Orders,
            _ if view.subject().is_some() => Matter::Manner,
            _ => Matter::Piece,
        };
        let scorer = scenario.rules.winning_score().map(|(side, _)| side);
        Self { pacing: pacing.unwrap_or(Pacing::Together), matter, scores: scorer == view.side() }
    }
}

pub struct Answer {
    /// `None` leaves things as they are, and goes on to the next piece.
    pub action: Option<Action>,
    /// `regular`'s opinion, in log odds.
    pub(super) prior: f32,
    /// Which of the question's pieces it is about.
    pub(super) piece: usize,
    facts: Range<usize>,
}

pub struct Question {
    pub heading: Heading,
    /// `regular`'s best first.
    pub answers: Vec<Answer>,
    facts: Vec<Fact>,
    battle: Range<usize>,
    pieces: Vec<(Option<PieceId>, Range<usize>)>,
}

impl Question {
    /// All of a decision at once.
    pub fn of(view: View, ground: &Ground) -> Self {
        Self::whole(&Survey::new(view, ground, &Evaluator::new(view)))
    }

    pub(super) fn whole(survey: &Survey) -> Self {
        let ranked = survey.evaluator.ranked(survey.view.actions().iter().copied());
        let answers = ranked.into_iter().map(|(action, worth)| (Some(action), worth));
        Self::new(survey, Heading::of(survey.view), None, answers)
    }

    /// `weighed` are the answers with their worth to `regular`, the best first. `about` is the piece, if they are all one's.
    pub(super) fn new(
        survey: &Survey,
        heading: Heading,
        about: Option<PieceId>,
        weighed: impl Iterator<Item = (Option<Action>, f64)>,
    ) -> Self {
        let (facts, answers, pieces) = (Vec::with_capacity(1024), Vec::new(), Vec::new());
        let (mut question, mut best) = (Self { heading, answers, facts, battle: 0..0, pieces }, None);
        question.battle = question.note(Fact::list(BATTLE, survey.battle()));
        for (rank, (action, worth)) in weighed.enumerate() {
            if rank < MOST_ANSWERS || action.is_none_or(|action| action.hex().is_none()) {
                let actor = action.and_then(Action::actor).or(survey.view.subject());
                let id = actor.or(action.and_then(Action::chosen)).or(about);
                question.add(survey, action, id, *best.get_or_insert(worth) - worth);
            }
        }
        question
    }

    fn add(&mut self, survey: &Survey, action: Option<Action>, id: Option<PieceId>, shortfall: f64) {
        let piece = self.pieces.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            let describe = |id| {
                let place = places::describe(survey, id, survey.view.piece(id).hex());
                Fact::list(PIECE, survey.piece(id)).chain(Fact::list(FROM, place))
            };
            let facts = self.note(id.into_iter().flat_map(describe));
            self.pieces.push((id, facts));
            self.pieces.len() - 1
        });
        let (slight, firmness) = opinion(survey.view.scenario().rules.sort);
        let (dislike, is_usual) =
            (libm::logf(1.0 + (shortfall / slight) as f32), flag(self.answers.is_empty()));
        let (deed, place) = actions::describe(survey, action.unwrap_or(Action::Done), id);
        let place = place.into_iter().flat_map(|(id, hex)| Fact::list(TO, places::describe(survey, id, hex)));
        let opinion = Fact::list(OPINION, [dislike.min(5.0) / 2.0, is_usual]);
        let facts = self.note(place.chain(Fact::list(ACTION, deed)).chain(opinion));
        self.answers.push(Answer {
            action,
            prior: USUAL * is_usual - firmness * dislike.min(4.0),
            piece,
            facts,
        });
    }

    fn note(&mut self, facts: impl Iterator<Item = Fact>) -> Range<usize> {
        let start = self.facts.len();
        facts.for_each(|fact| self.facts.push(fact));
        start..self.facts.len()
    }

    pub(super) fn battle(&self) -> &[Fact] {
        &self.facts[self.battle.clone()]
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = &[Fact]> {
        self.pieces.iter().map(|(_, facts)| &self.facts[facts.clone()])
    }

    pub(super) fn facts(&self, answer: &Answer) -> &[Fact] {
        &self.facts[answer.facts.clone()]
    }
}

/// A difference in worth that is slight to `regular`, and how firmly a fitting begins by following it.
const fn opinion(sort: Sort) -> (f64, f32) {
    match sort {
        Sort::Units | Sort::Figures => (0.03, 1.1),
        Sort::Siege => (0.15, 2.0),
        Sort::Brigades => (0.7, 2.5),
    }
}
