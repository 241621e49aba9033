//! Whole plans for a turn: any swap, the card and how it is used, the orders, the moves and the battles.

use smallvec::SmallVec;

use super::Field;
use crate::engine::Asked;
use crate::engine::View;
use crate::engine::{Action, CardId, Dice, Event, Game, Journal};

/// How many of the likeliest plans are played through move by move.
const REHEARSED: usize = 2;
/// A card that can order many is worth keeping for when many need it.
const KEEPING: f64 = 0.01;
/// It takes a card from an ally, who may have had a use for it.
const SWAPPING: f64 = 0.04;
const SMALLER_HAND: f64 = 1.0;
/// How many choices within one card are looked into.
const DEEPEST: usize = 7;

#[derive(Clone)]
pub struct Plan {
    /// Its actions as far as the orders, or once it has been played through, as far as the first roll.
    pub opening: SmallVec<[Action; 4]>,
    pub worth: f64,
    /// What the opening itself is worth, and the imagined game after it.
    so_far: f64,
    game: Game,
    /// No die has been rolled, or card turned, so the real game will be the same.
    is_sure: bool,
}

fn is_opening(view: View) -> bool {
    view.is_asked(Asked::Card) || view.is_asked(Asked::CardUse)
}

impl Field<'_> {
    pub fn is_at_opening(&self) -> bool {
        is_opening(self.view())
    }

    fn start(&self) -> Plan {
        let game = self.view().imagine(&mut Dice::new(self.view().round().into()));
        Plan { opening: SmallVec::new(), worth: 0.0, so_far: 0.0, game, is_sure: true }
    }

    pub(super) fn worth_of_playing(&self, card: CardId) -> f64 {
        let mut plans = Vec::new();
        self.branch(&self.start(), Action::Play(card), &mut plans);
        plans.iter().map(|plan| plan.worth).fold(0.0, f64::max)
    }

    /// Every way to begin, the likeliest first. Each is reckoned as if its units could not get in each other's way.
    pub fn plans(&self) -> Vec<Plan> {
        let (view, start) = (self.view(), self.start());
        let mut plans = Vec::new();
        for &action in view.actions().iter().filter(|action| !matches!(action, Action::Swap { .. })) {
            self.branch(&start, action, &mut plans);
        }
        // It gives away the card that it has least use for.
        let use_of = |card| {
            plans
                .iter()
                .filter(|plan| plan.opening[0] == Action::Play(card))
                .map(|plan| plan.worth)
                .fold(f64::MIN, f64::max)
        };
        let spare = view.to_act().and_then(|wing| {
            view.hand(wing)?.iter().copied().min_by(|&one, &other| use_of(one).total_cmp(&use_of(other)))
        });
        for &action in view.actions() {
            if let Action::Swap { mine, theirs, .. } = action
                && Some(mine) == spare
                && !view.actions().contains(&Action::Play(theirs))
            {
                let mut swapped = Plan { opening: [action][..].into(), so_far: -SWAPPING, ..start.clone() };
                if [action, Action::Accept]
                    .into_iter()
                    .all(|action| swapped.game.apply(action, &mut Journal::default()).is_ok())
                {
                    self.branch(&swapped, Action::Play(theirs), &mut plans);
                }
            }
        }
        plans.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        plans
    }

    /// The best of the likeliest few, once each has been played through.
    pub fn best_plan(&self) -> Option<Plan> {
        let mut plans = self.plans();
        plans.truncate(if self.style().is_hasty { 1 } else { REHEARSED });
        if plans.len() > 1 {
            for plan in &mut plans {
                plan.worth = self.follow(plan, Depth::Moves);
            }
        }
        plans.into_iter().reduce(|best, next| if next.worth > best.worth { next } else { best })
    }

    fn branch(&self, from: &Plan, action: Action, plans: &mut Vec<Plan>) {
        let (mut plan, mut journal) = (from.clone(), Journal::default());
        if plan.game.apply(action, &mut journal).is_err() {
            return;
        }
        plan.opening.push(action);
        plan.is_sure &= !journal.events.iter().any(Event::is_chance);
        plan.so_far += action.card().map_or(0.0, |card| self.aside(card));
        let own = journal.events.iter().take_while(|event| !matches!(event, Event::Turn { .. }));
        plan.so_far -=
            SMALLER_HAND * own.filter(|event| matches!(event, Event::ForgoDraw { .. })).count() as f64;
        plan.so_far -= SMALLER_HAND
            * f64::from(u8::from(
                self.is_own_turn(&plan.game)
                    && plan.game.actor_view().forgoes_draw()
                    && !from.game.actor_view().forgoes_draw(),
            ));
        if self.is_own_turn(&plan.game) && is_opening(plan.game.actor_view()) && plan.opening.len() < DEEPEST
        {
            plan.game.actions().iter().for_each(|&next| self.branch(&plan, next, plans));
        } else {
            plan.worth = self.follow(&mut plan, Depth::Orders);
            plans.push(plan);
        }
    }

    fn is_own_turn(&self, game: &Game) -> bool {
        let (then, now) = (self.view(), game.actor_view());
        (now.round(), now.turn(), now.to_act()) == (then.round(), then.turn(), then.to_act())
    }

    /// What a plan is worth with the rest of the turn, and any card that lasts beyond it.
    fn follow(&self, plan: &mut Plan, depth: Depth) -> f64 {
        let (mut game, mut sure) = (plan.game.clone(), Vec::new());
        let rest = self.play_on(&mut game, depth, &mut sure) + self.shelter(game.view(self.view().side()));
        if depth == Depth::Moves && plan.is_sure {
            plan.opening.extend(sure);
        }
        plan.so_far + rest
    }

    /// As far as the first battle. `sure` gets the actions that come before any roll.
    fn play_on(&self, game: &mut Game, depth: Depth, sure: &mut Vec<Action>) -> f64 {
        let (mut journal, mut worth) = (Journal::default(), 0.0);
        while self.is_own_turn(game) && !game.actor_view().is_asked(Asked::Draw) {
            let now = game.actor_view();
            let ordered = || now.forces().iter().filter_map(|(id, piece)| Some((id, piece, piece.orders?)));
            match (now.asked(), depth) {
                (Some(Asked::Moves), Depth::Orders) => {
                    return worth
                        + ordered().map(|(id, _, orders)| self.gain(now, id, orders) - KEEPING).sum::<f64>();
                }
                (Some(Asked::Attacks), _) => {
                    let blows = ordered().map(|(id, piece, orders)| {
                        if piece.barred.is_none() { self.strike(now, id, piece.hex(), orders) } else { 0.0 }
                    });
                    let keeping = if depth == Depth::Orders { KEEPING } else { 0.0 };
                    return worth + blows.map(|blow| blow - keeping).sum::<f64>();
                }
                _ => {}
            }
            let Some((action, own)) = self.best(now) else { break };
            worth += match action {
                Action::Order(_) => {
                    if depth == Depth::Moves {
                        -KEEPING
                    } else {
                        0.0
                    }
                }
                // Its blow is counted when all have moved, since another may yet stand in the way.
                Action::Move(id, to) => {
                    self.standing(now, id, to) - self.standing(now, id, now.piece(id).hex())
                }
                Action::Retreat(_) => 0.0,
                _ => own,
            };
            sure.extend((!journal.events.iter().any(Event::is_chance)).then_some(action));
            if game.apply(action, &mut journal).is_err() {
                break;
            }
        }
        worth
    }
}

/// How far a plan is played through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Orders,
    Moves,
}
