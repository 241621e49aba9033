//! One game of self-play.

use std::sync::Arc;

use super::practice::Choice;
use super::record::{Played, Record};
use crate::engine::{Action, Asked, By, Dice, Event, Game, Id, IdSet, Journal, Scenario, SideId, View};
use crate::players::chance::{Judge, Network};
use crate::players::policy::{Policy, Progress};
use crate::players::{Evaluator, Scheme, Style, plans_whole_turns};

const MOST_ACTIONS: usize = 8000;
/// Out of a thousand actions, how many are not the best, in each of four sorts of game. Without those, the evaluation would
/// never see what another move leads to. Most are among the next best few, and the rest are anything at all.
const SLIPS: [usize; 4] = [0, 20, 80, 240];
const NEXT_BEST: usize = 8;
/// How many brigades a side sends at the enemy's headquarters, in each of eight games. Left to itself `regular`
/// hardly ever loses one, and the evaluation would not learn to fear it.
const RAIDERS: [usize; 8] = [0, 0, 0, 0, 0, 0, 3, usize::MAX];
/// How many sides the policy is known to hold, in each of eight games. Those with none keep the evaluation true to plainer play.
const KNOWN_SEATS: [usize; 8] = [0, 1, 1, 1, 1, 1, 2, 2];

/// Whether the evaluation is told which sides the policy holds. A chase is learnt better if so, and the other games if not.
#[derive(Clone, Copy)]
pub enum Seating {
    Known,
    /// It takes three seats in five.
    Secret,
}

#[derive(Clone, Copy)]
pub enum Players<'a> {
    /// In any of its styles, and with some blunders.
    Regular,
    /// The policy, against itself or against `regular` in any style.
    Learning(&'a Policy, Seating),
    /// `regular` as it is shipped.
    Plain,
}

enum Hand<'a> {
    Regular(Scheme),
    Learner(&'a Policy, Progress),
}

impl<'a> Hand<'a> {
    fn learner(policy: &'a Policy) -> Self {
        Self::Learner(policy, Progress::default())
    }
}

impl Players<'_> {
    /// The game as each side saw it, or where that would be slow, as one did. `None` if it did not end.
    pub fn play(self, scenario: &Arc<Scenario>, network: &Network, dice: &mut Dice) -> Option<Vec<Played>> {
        let mut journal = Journal::default();
        let (mut game, side) =
            (Game::new(scenario.clone(), dice.seed(), &mut journal), SideId::from_index(dice.below(2)));
        let slips = match (self, SLIPS[dice.below(SLIPS.len())]) {
            (Self::Regular, slips) if plans_whole_turns(scenario) => slips / 2,
            (Self::Regular, slips) => slips,
            (Self::Learning(..) | Self::Plain, _) => 0,
        };
        let seats = match self {
            Self::Learning(_, Seating::Known) => KNOWN_SEATS[dice.below(KNOWN_SEATS.len())],
            _ => 0,
        };
        let known: IdSet<SideId> = [side, scenario.rules.enemy_of(side)].into_iter().take(seats).collect();
        let judge = Judge::with(scenario, network).with_policy_for(known);
        let mut hands = By::each(&scenario.rules.sides, |side| match self {
            Self::Learning(policy, Seating::Known) if known.contains(side) => Hand::learner(policy),
            Self::Learning(policy, Seating::Secret) if dice.below(5) < 3 => Hand::learner(policy),
            Self::Regular | Self::Learning(..) => {
                Hand::Regular(Scheme { style: some_style(scenario, dice), ..Scheme::default() })
            }
            Self::Plain => Hand::Regular(Scheme::default()),
        });
        let has_both = !plans_whole_turns(scenario)
            && known.is_empty()
            && !matches!(self, Self::Learning(_, Seating::Secret));
        let sides = scenario.rules.sides.indices().filter(|&other| other == side || has_both);
        let mut records: Vec<Record> = sides.map(|side| Record::new(&judge, side)).collect();
        for _ in 0..MOST_ACTIONS {
            let view = game.actor_view();
            let Some(acting) = view.side().filter(|_| view.outcome().is_none()) else { break };
            let is_new_turn = journal.events.drain(..).any(|event| matches!(event, Event::Turn { .. }));
            for record in &mut records {
                record.see(&game, is_new_turn);
            }
            let action = match &mut hands[acting] {
                _ if dice.below(1000) < slips
                    && (plans_whole_turns(scenario) || !view.is_asked(Asked::Attacks)) =>
                {
                    slip(view, dice)
                }
                Hand::Regular(scheme) => scheme.choose(view),
                Hand::Learner(policy, progress) => progress.next(view, judge.ground(), |question| {
                    let choice = Choice::draw(question, policy, dice);
                    let action = choice.question.answers[choice.answer].action;
                    records[0].note(view, choice);
                    action
                }),
            };
            game.apply(action?, &mut journal).ok()?;
        }
        records.into_iter().map(|record| record.close(&game, network, dice)).collect()
    }
}

fn slip(view: View, dice: &mut Dice) -> Option<Action> {
    let most = if dice.below(8) == 0 { usize::MAX } else { NEXT_BEST };
    let ranked = Evaluator::new(view).ranked(view.actions().iter().copied());
    ranked.get(dice.below(ranked.len().min(most))).map(|&(action, _)| action)
}

fn some_style(scenario: &Scenario, dice: &mut Dice) -> Style {
    let style = Style::ALL[dice.below(2 * Style::ALL.len()) % 5 % 4];
    let raiders = if scenario.rules.has_headquarters() { RAIDERS[dice.below(RAIDERS.len())] } else { 0 };
    Style { is_hasty: true, raiders, ..style }
}
