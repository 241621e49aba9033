//! What is noted of a game as it is played, and what that has to teach.

use super::practice::Choice;
use crate::engine::{Action, Asked, Dice, Game, SideId, View};
use crate::players::chance::{Facts, Judge, Moment, Network};
use crate::players::{Phase, is_follow_up, plans_whole_turns};

/// A long game is thinned to so many positions.
const MOST_POSITIONS: usize = 80;
/// How much a choice answers for each later phase, as a share of the one before. Beyond a few it is nearly all luck.
const ANSWERABLE: f32 = 0.45;
/// A choice that was as good as certain teaches nothing.
const CERTAIN: f32 = 0.995;

/// A game as one side saw it.
pub struct Played {
    pub positions: Vec<Facts>,
    pub result: f32,
    /// The policy's, for either side.
    pub choices: Vec<Choice>,
}

impl Played {
    pub fn size(&self) -> usize {
        self.positions.iter().map(Facts::count).sum()
    }

    /// Each position with its target: a mean of the chances in those that follow and of the result, the nearer counting more.
    /// That is TD(λ), which takes most of the later luck out of what is learnt.
    pub fn lessons(&self, network: &Network) -> Vec<(&Facts, f32)> {
        let (mut target, fading) =
            (self.result, if self.positions.len() < MOST_POSITIONS { 0.8 } else { 0.88 });
        let lesson = |facts| {
            let lesson = (facts, target);
            target = fading * target + (1.0 - fading) * network.chance(facts);
            lesson
        };
        self.positions.iter().rev().map(lesson).collect()
    }
}

/// One side's notes.
pub struct Record<'a> {
    judge: &'a Judge<'a>,
    side: SideId,
    positions: Vec<Facts>,
    /// Which of them began a phase.
    openings: Vec<usize>,
    /// Each with how many phases had begun, and whether it was this side's.
    choices: Vec<(Choice, usize, bool)>,
    phase: Option<Phase>,
    /// The latest position of this phase, in which its pieces have done all or nearly all that they will.
    latest: Option<Game>,
}

impl<'a> Record<'a> {
    pub fn new(judge: &'a Judge<'a>, side: SideId) -> Self {
        let (positions, openings, choices) = (Vec::new(), Vec::new(), Vec::new());
        Self { judge, side, positions, openings, choices, phase: None, latest: None }
    }

    /// Keeps the positions of the sort that a search stops at. `is_new_turn` tells one throw of a side's from its next.
    pub fn see(&mut self, game: &Game, is_new_turn: bool) {
        let (view, is_whole_turn) = (game.actor_view(), plans_whole_turns(game.scenario()));
        if is_new_turn && !is_whole_turn {
            self.phase = None;
        }
        if is_follow_up(view) && (is_whole_turn || view.melee().is_some() || view.is_asked(Asked::Aid)) {
            return;
        }
        let is_new = self.phase.replace(Phase::of(view)) != Some(Phase::of(view));
        if is_new && let Some(latest) = self.latest.take() {
            self.keep(&latest, Moment::After);
        }
        if is_new && (!is_whole_turn || matches!(view.asked(), Some(Asked::Card | Asked::Attacks))) {
            self.openings.push(self.positions.len());
            self.keep(game, Moment::Before);
        }
        let could_end = !is_follow_up(view) && (!is_new || view.actions().contains(&Action::Done));
        if !is_whole_turn && !view.is_asked(Asked::Attacks) && could_end {
            self.latest = Some(game.clone());
        }
    }

    fn keep(&mut self, game: &Game, moment: Moment) {
        self.positions.push(self.judge.facts(game.view(Some(self.side)), moment));
    }

    pub fn note(&mut self, view: View, choice: Choice) {
        if choice.chance < CERTAIN {
            self.choices.push((choice, self.openings.len(), view.side() == Some(self.side)));
        }
    }

    /// `None` if the game has not ended.
    pub fn close(mut self, game: &Game, network: &Network, dice: &mut Dice) -> Option<Played> {
        let result = Judge::result(game.view(Some(self.side)))?;
        let gains = if self.choices.is_empty() { Vec::new() } else { self.gains(result, network) };
        let credit = |(choice, phases, is_own): (Choice, usize, bool)| {
            let gain: f32 = *gains.get(phases.checked_sub(1)?)?;
            Some(Choice { gain: if is_own { gain } else { -gain }, ..choice })
        };
        while self.positions.len() > MOST_POSITIONS {
            self.positions.remove(dice.below(self.positions.len()));
        }
        // The copies have no room to spare, and a fitting holds many.
        let positions = self.positions.clone();
        Some(Played { positions, result, choices: self.choices.into_iter().filter_map(credit).collect() })
    }

    /// For each phase, how far what followed bettered the chance that it began with.
    fn gains(&self, result: f32, network: &Network) -> Vec<f32> {
        let (mut gains, mut later) = (vec![0.0; self.openings.len()], result);
        for (gain, &opening) in gains.iter_mut().zip(&self.openings).rev() {
            let chance = network.chance(&self.positions[opening]);
            *gain = later - chance;
            later = ANSWERABLE * later + (1.0 - ANSWERABLE) * chance;
        }
        gains
    }
}
