//! What every search uses: imagined games, a count of the work done, and a race between options on shared dice.

use crate::engine::{Action, Asked, Dice, Event, Game, Journal, View};
use crate::players::chance::{Judge, Moment};
use crate::players::{Phase, Scheme, Style, is_follow_up};

/// No turn that is played on in the imagination takes more actions than this.
const MOST_ACTIONS: usize = 300;
/// Fewer than this cannot show that an option is clearly better, if dice come into it.
const FEWEST_SAMPLES: usize = 10;
const MOST_SAMPLES: usize = 128;
/// By how many standard errors an option must beat the usual one.
const SURENESS: f32 = 0.7;
/// And by how much besides, in log odds.
const MARGIN: f32 = 0.004;

/// How far a game is played on before it is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Horizon {
    /// Until all that one piece has begun is settled.
    Piece,
    /// Until the battles of the turn.
    Battles,
    Turn,
    /// To the end of the next turn.
    Reply,
}

pub struct Search<'a> {
    pub view: View<'a>,
    /// One game that the view could be of.
    pub start: Game,
    pub judge: &'a Judge<'a>,
    dice: &'a mut Dice,
    journal: Journal,
    work: u64,
    pieces: u64,
}

/// Something that could be done, as far as the next roll.
#[derive(Clone, Default)]
pub struct Candidate {
    pub actions: Vec<Action>,
    /// What it must gain on the usual thing, in log odds, because the policy thinks less of it.
    pub doubt: f32,
}

impl From<Vec<Action>> for Candidate {
    fn from(actions: Vec<Action>) -> Self {
        Self { actions, doubt: 0.0 }
    }
}

/// An option, with what it came to in each imagined game.
struct Runner {
    option: Candidate,
    values: Vec<f32>,
    /// It met no chance, so one game stands for all.
    is_certain: bool,
}

impl Runner {
    fn mean(&self) -> f32 {
        self.values.iter().sum::<f32>() / self.values.len().max(1) as f32
    }

    /// Its mean, less its doubt.
    fn merit(&self) -> f32 {
        let mean = self.mean();
        mean - self.option.doubt * mean * (1.0 - mean)
    }

    /// Whether it beats another by more than the dice and the evaluation's own error can explain.
    fn clearly_beats(&self, other: &Self) -> bool {
        let games = self.values.len().max(other.values.len());
        let value = |runner: &Self, game: usize| runner.values[game.min(runner.values.len() - 1)];
        let gain = self.mean() - other.mean();
        let spread: f32 =
            (0..games).map(|game| value(self, game) - value(other, game) - gain).map(|off| off * off).sum();
        let error = (spread / (games * games.saturating_sub(1)).max(1) as f32).sqrt();
        self.merit() - other.merit() > SURENESS * error + MARGIN * other.mean() * (1.0 - other.mean())
    }
}

impl<'a> Search<'a> {
    pub fn new(view: View<'a>, judge: &'a Judge<'a>, dice: &'a mut Dice) -> Self {
        Self {
            view,
            start: view.imagine(dice),
            judge,
            dice,
            journal: Journal::default(),
            work: 0,
            pieces: view.forces().iter().count() as u64,
        }
    }

    /// Another game that the view could be of.
    pub fn imagine(&mut self) -> Game {
        self.view.imagine(self.dice)
    }

    pub const fn work(&self) -> u64 {
        self.work
    }

    /// Whether the action was legal.
    pub fn apply(&mut self, game: &mut Game, action: Action) -> bool {
        self.work += 1 + self.pieces / 8;
        game.actions().contains(&action) && game.apply(action, &mut self.journal).is_ok()
    }

    /// Whether a die has been rolled, or a card turned, since this was last asked.
    pub fn has_met_chance(&mut self) -> bool {
        let has_met = self.journal.events.iter().any(Event::is_chance);
        self.journal.events.clear();
        has_met
    }

    pub fn is_same_turn(&self, game: &Game) -> bool {
        let now = game.actor_view();
        game.outcome().is_none() && (now.round(), now.turn()) == (self.view.round(), self.view.turn())
    }

    /// Whether this side is still to act, in the same turn.
    pub fn is_own(&self, game: &Game) -> bool {
        self.is_same_turn(game) && game.to_act() == self.view.to_act()
    }

    /// What `regular` would do.
    pub fn usual(&mut self, game: &Game, scheme: &mut Scheme) -> Option<Action> {
        self.work += (4 + self.pieces / 2) * if game.actor_view().is_asked(Asked::Card) { 10 } else { 1 }
            + game.actions().len() as u64 / 2;
        scheme.choose(game.actor_view())
    }

    /// Has `regular` play on for both sides, and judges the position that it comes to.
    pub fn value(&mut self, mut game: Game, horizon: Horizon) -> f32 {
        let (mut scheme, mut next_turn) = (Scheme { style: Style::HASTY, ..Scheme::default() }, None);
        for _ in 0..MOST_ACTIONS {
            let now = game.actor_view();
            let turn = (now.round(), now.turn());
            let goes_on = match horizon {
                Horizon::Piece => is_follow_up(now),
                Horizon::Battles => self.is_same_turn(&game) && now.asked() != Some(Asked::Attacks),
                Horizon::Turn => self.is_same_turn(&game),
                Horizon::Reply => self.is_same_turn(&game) || *next_turn.get_or_insert(turn) == turn,
            };
            if !goes_on || self.usual(&game, &mut scheme).is_none_or(|action| !self.apply(&mut game, action))
            {
                break;
            }
        }
        let now = game.view(self.view.side());
        let has_moved = horizon == Horizon::Piece
            && Phase::of(now) == Phase::of(self.view)
            && now.asked() != Some(Asked::Attacks);
        self.work += 5 + self.pieces + self.pieces * self.pieces / 400;
        self.judge.chance(now, if has_moved { Moment::After } else { Moment::Before })
    }

    /// Plays each option in the same imagined games, and keeps dropping the worse half. The first is the usual thing to
    /// do, and wins unless another is clearly better.
    pub fn race(&mut self, options: Vec<Candidate>, horizon: Horizon, budget: u64) -> Vec<Action> {
        let heats = u64::from(options.len().next_power_of_two().ilog2()).max(1);
        let mut field: Vec<Runner> = options
            .into_iter()
            .map(|option| Runner { option, values: Vec::new(), is_certain: false })
            .collect();
        while field.len() > 1 {
            let (end, mut games) = (self.work + budget / heats, 0);
            let is_short = |field: &[Runner]| {
                field.len() == 2
                    && field.iter().any(|runner| !runner.is_certain && runner.values.len() < FEWEST_SAMPLES)
            };
            while (self.work < end || games == 0 || is_short(&field))
                && games < MOST_SAMPLES
                && field.iter().any(|runner| !runner.is_certain)
            {
                let imagined = self.imagine();
                for runner in field.iter_mut().filter(|runner| !runner.is_certain) {
                    let mut game = imagined.clone();
                    self.has_met_chance();
                    for &action in &runner.option.actions {
                        self.apply(&mut game, action);
                    }
                    runner.values.push(self.value(game, horizon));
                    runner.is_certain =
                        !self.has_met_chance() && horizon != Horizon::Reply && runner.values.len() == 1;
                }
                games += 1;
            }
            field[1..].sort_by(|one, other| other.merit().total_cmp(&one.merit()));
            if let [usual, best] = &field[..] {
                field.remove(usize::from(!best.clearly_beats(usual)));
            } else {
                field.truncate(1 + (field.len() - 1).div_ceil(2));
            }
        }
        field.pop().map(|winner| winner.option.actions).unwrap_or_default()
    }
}
