//! One game of self-play, and what it has to teach.

use std::sync::Arc;

use crate::engine::{Action, Asked, By, Dice, Game, Id, Journal, Scenario, SideId, View};
use crate::players::chance::{Facts, Judge, Moment, Network};
use crate::players::{Effort, Phase, Scheme, Style, Veteran, is_follow_up, plans_whole_turns, ranked};

const MOST_ACTIONS: usize = 8000;
/// A long game is thinned to so many positions.
const MOST_POSITIONS: usize = 80;
/// Out of a thousand actions, how many are not the best, in each of four sorts of game. Without those, the evaluation would
/// never see what another move leads to. Most are among the next best few, and the rest are anything at all.
const SLIPS: [usize; 4] = [0, 20, 80, 240];
const NEXT_BEST: usize = 8;
/// How many brigades a side sends at the enemy's headquarters, in each of eight games. Left to itself `regular`
/// hardly ever loses one, and the evaluation would not learn to fear it.
const RAIDERS: [usize; 8] = [0, 0, 0, 0, 0, 0, 3, usize::MAX];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Players {
    /// In any of its styles, and with some blunders.
    Regular,
    /// A quick one, against itself or `regular`.
    Veteran,
    /// `regular` as it is shipped.
    Plain,
}

enum Hand {
    Regular(Scheme),
    Veteran(Veteran),
}

/// A game as one side saw it.
pub struct Played {
    pub positions: Vec<Facts>,
    pub result: f32,
}

impl Played {
    /// As each side saw it, or where hands make that slow to judge, as one did. `None` if it did not end.
    pub fn between(
        players: Players,
        scenario: &Arc<Scenario>,
        network: &Network,
        dice: &mut Dice,
    ) -> Option<Vec<Self>> {
        let (mut journal, judge) = (Journal::default(), Judge::with(scenario, network));
        let (mut game, side) =
            (Game::new(scenario.clone(), dice.seed(), &mut journal), SideId::from_index(dice.below(2)));
        let slips = SLIPS[dice.below(SLIPS.len())]
            / match players {
                Players::Regular if plans_whole_turns(scenario) => 2,
                Players::Regular => 1,
                Players::Veteran => 4,
                Players::Plain => usize::MAX,
            };
        let mut hands = By::each(&scenario.rules.sides, |_| match players {
            Players::Veteran if dice.below(4) > 0 => Hand::Veteran(Veteran::default()),
            Players::Regular => {
                Hand::Regular(Scheme { style: some_style(scenario, dice), ..Scheme::default() })
            }
            _ => Hand::Regular(Scheme::default()),
        });
        let sides =
            scenario.rules.sides.indices().filter(|&other| other == side || !plans_whole_turns(scenario));
        let mut records: Vec<(SideId, Vec<Facts>)> = sides.map(|side| (side, Vec::new())).collect();
        let mut record = |game: &Game, moment| {
            for (side, positions) in &mut records {
                positions.push(judge.facts(game.view(Some(*side)), moment));
            }
        };
        let (mut phase, mut last) = (None, None::<Game>);
        for _ in 0..MOST_ACTIONS {
            let view = game.actor_view();
            let Some(acting) = view.side().filter(|_| view.outcome().is_none()) else { break };
            if !is_follow_up(view) {
                let is_new = phase.replace(Phase::of(view)) != Some(Phase::of(view));
                if is_new && let Some(last) = last.take() {
                    record(&last, Moment::After);
                }
                if is_judged(view, is_new) {
                    record(&game, Moment::Before);
                }
                if !plans_whole_turns(scenario)
                    && view.asked() != Some(Asked::Attacks)
                    && (!is_new || view.actions().contains(&Action::Done))
                {
                    last = Some(game.clone());
                }
            }
            let action = match &mut hands[acting] {
                _ if dice.below(1000) < slips
                    && (plans_whole_turns(scenario) || view.asked() != Some(Asked::Attacks)) =>
                {
                    let most = if dice.below(8) == 0 { usize::MAX } else { NEXT_BEST };
                    ranked(view).get(dice.below(view.actions().len().min(most))).map(|&(action, _)| action)
                }
                Hand::Regular(scheme) => scheme.choose(view),
                Hand::Veteran(veteran) => veteran.choose(view, network, Effort::QUICK, dice),
            };
            game.apply(action?, &mut journal).ok()?;
            journal.events.clear();
        }
        let close = |(side, mut positions): (SideId, Vec<Facts>)| {
            while positions.len() > MOST_POSITIONS {
                positions.remove(dice.below(positions.len()));
            }
            // The copies have no room to spare, and a fitting holds many.
            Some(Self { positions: positions.clone(), result: Judge::result(game.view(Some(side)))? })
        };
        records.into_iter().map(close).collect()
    }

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

fn some_style(scenario: &Scenario, dice: &mut Dice) -> Style {
    let style = Style::ALL[dice.below(2 * Style::ALL.len()) % 5 % 4];
    let raiders = if scenario.rules.has_headquarters() { RAIDERS[dice.below(RAIDERS.len())] } else { 0 };
    Style { is_hasty: true, raiders, ..style }
}

/// Whether it is a position of the sort that a search stops at.
fn is_judged(view: View, opens_phase: bool) -> bool {
    opens_phase
        && (!plans_whole_turns(view.scenario()) || matches!(view.asked(), Some(Asked::Card | Asked::Attacks)))
}
