//! What the evaluation makes of a finished game: each side's chance by turn, and the turns that mattered most.

use std::sync::Arc;

use super::replay::without_undos;
use super::{Command, Table};
use crate::engine::{Asked, Checkpoint, Event, Game, Journal, Scenario, SideId, WingId};
use crate::players::chance::{Judge, Moment};
use crate::players::is_follow_up;

const TURNING_POINTS: usize = 3;

/// One turn: how it began, and the commands in it.
#[derive(Clone)]
pub struct PastTurn {
    pub checkpoint: Checkpoint,
    pub commands: Vec<String>,
}

/// All chances are the first side's.
pub struct Review {
    /// As each turn began, and then at the end.
    pub chances: Vec<f32>,
    /// In the order of play.
    pub turning_points: Vec<TurningPoint>,
}

pub struct TurningPoint {
    /// Counting every turn from 0.
    pub turn: usize,
    pub round: u32,
    pub wing: WingId,
    pub before: f32,
    /// What the players' choices did to the chance, and what the dice did.
    pub choices: f32,
    pub dice: f32,
}

impl TurningPoint {
    pub fn swing(&self) -> f32 {
        self.choices + self.dice
    }
}

impl Table {
    /// `None` until the end, since it is judged with both hands known.
    pub fn review(&self) -> Option<&Review> {
        self.game.outcome()?;
        Some(self.review.get_or_init(|| Review::of(&self.past, &self.game)))
    }
}

impl Review {
    fn of(past: &[PastTurn], end: &Game) -> Self {
        let (scenario, judge) = (end.scenario(), Judge::new(end.scenario()));
        let starts =
            past.iter().map_while(|turn| Some(chance(&judge, &turn.start(scenario)?, Moment::Before)));
        let chances: Vec<f32> = starts.chain([chance(&judge, end, Moment::Before)]).collect();
        let mut turns: Vec<usize> = (0..chances.len() - 1).collect();
        let change = |turn: &usize| (chances[turn + 1] - chances[*turn]).abs();
        turns.sort_by(|one, other| change(other).total_cmp(&change(one)));
        // One more is looked into than is kept, since a resignation is a great change that no play made.
        let mut points: Vec<TurningPoint> = turns
            .into_iter()
            .take(TURNING_POINTS + 1)
            .filter_map(|turn| past[turn].weigh(turn, scenario, &judge))
            .collect();
        points.retain(|point| point.swing().abs() >= 0.01);
        points.sort_by(|one, other| other.swing().abs().total_cmp(&one.swing().abs()));
        points.truncate(TURNING_POINTS);
        points.sort_by_key(|point| point.turn);
        Self { chances, turning_points: points }
    }
}

/// The mean of what each side would make of it.
fn chance(judge: &Judge, game: &Game, moment: Moment) -> f32 {
    let [first, second] = [SideId::default(), game.scenario().rules.enemy_of(SideId::default())]
        .map(|side| judge.chance(game.view(Some(side)), moment));
    f32::midpoint(first, 1.0 - second)
}

impl PastTurn {
    fn start(&self, scenario: &Arc<Scenario>) -> Option<Game> {
        self.checkpoint.clone().restore(scenario.clone(), &mut Journal::default()).ok()
    }

    /// Plays it again. What changes between one roll and the next is choice, and what changes across a roll is luck.
    fn weigh(&self, turn: usize, scenario: &Arc<Scenario>, judge: &Judge) -> Option<TurningPoint> {
        let mut game = self.start(scenario)?;
        let (view, before) = (game.view(None), chance(judge, &game, Moment::Before));
        let mut point =
            TurningPoint { turn, round: view.round(), wing: view.turn(), before, choices: 0.0, dice: 0.0 };
        let mut has_rolled = false;
        for line in without_undos(self.commands.iter(), |line| line) {
            let (mut next, mut journal) = (game.clone(), Journal::default());
            match Command::read(game.actor_view(), line) {
                Ok(Command::Act(action)) if next.apply(action, &mut journal).is_ok() => {}
                Ok(Command::Dice(dice)) => next.queue_dice(&dice),
                _ => break,
            }
            if journal.events.iter().any(Event::is_chance) && !std::mem::replace(&mut has_rolled, true) {
                let moment = if game.actor_view().asked() == Some(Asked::Attacks) || scenario.deals_cards() {
                    Moment::Before
                } else {
                    Moment::After
                };
                point.choices = chance(judge, &game, moment) - before - point.dice;
            }
            game = next;
            if !is_follow_up(game.actor_view()) && std::mem::take(&mut has_rolled) {
                point.dice = chance(judge, &game, Moment::Before) - before - point.choices;
            }
        }
        point.choices = chance(judge, &game, Moment::Before) - before - point.dice;
        Some(point)
    }
}
