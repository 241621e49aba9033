//! Searching a turn of command cards as far as its battles: the swap, the card, who is ordered and where each goes.
//! Each of `regular`'s plans is bettered by changing one piece's part at a time.

use super::search::{Candidate, Horizon, Search};
use crate::engine::{Action, Asked, Game, PieceId, Preview};
use crate::players::{Evaluator, Scheme, Style};

/// How many lines are searched in depth.
const FINALISTS: usize = 4;
/// A line that is farther behind the best than this is dropped.
const CLOSE: f32 = 0.03;
/// How many imagined games a card is tried in, if it rolls before it orders.
const GAMBLES: usize = 12;
/// How many other pieces are tried in the place of each that is ordered.
const STAND_INS: usize = 5;
/// What a swap must gain, since it takes a card from an ally.
const SWAPPING: f32 = 0.002;

#[derive(Clone)]
struct Line {
    /// As far as the orders.
    opening: Vec<Action>,
    orders: Vec<PieceId>,
    moves: Vec<Action>,
    value: f32,
}

pub fn best(search: &mut Search, budget: u64) -> Vec<Action> {
    let part = |share: f32| (budget as f32 * share) as u64;
    let mut lines = Vec::new();
    for opening in openings(search) {
        if search.work() > part(0.2) && !lines.is_empty() {
            break;
        }
        lines.extend(Line::usual(search, &opening, Style::EVEN));
    }
    // `regular`'s own is always raced, for a position that is unlike any that the evaluation has seen.
    let usual = lines.first().and_then(|line| line.play(search));
    sort(&mut lines);
    for line in &mut lines {
        if search.work() < part(0.35) {
            line.better_the_moves(search, part(0.5));
        }
    }
    sort(&mut lines);
    lines.truncate(FINALISTS);
    for line in &mut lines {
        line.better_it_all(search, part(0.7));
    }
    sort(&mut lines);
    let mut finalists: Vec<Vec<Action>> = Vec::new();
    let best = lines.first().map_or(0.0, |line| line.value);
    for line in lines.iter_mut().filter(|line| line.value > best - CLOSE) {
        line.better_the_swap(search);
        finalists.extend(line.play(search).map(|(_, actions)| actions));
    }

    let reinforced = lines.first().and_then(|line| line.reinforced(search));
    for actions in reinforced.into_iter().chain(usual.map(|(_, actions)| actions)) {
        if !finalists.contains(&actions) {
            finalists.push(actions);
        }
    }
    let mut winner =
        search.race(finalists.into_iter().map(Candidate::from).collect(), Horizon::Reply, part(0.3));
    winner.retain(|&action| action != Action::Accept);
    winner
}

fn sort(lines: &mut [Line]) {
    lines.sort_by(|one, other| other.value.total_cmp(&one.value));
}

/// Every way to begin, the likeliest first.
fn openings(search: &Search) -> Vec<Vec<Action>> {
    let evaluator = Evaluator::new(search.view);
    let Some(field) = evaluator.field().filter(|field| field.is_at_opening()) else {
        return vec![Vec::new()];
    };
    let with_answer =
        |action| [Some(action), matches!(action, Action::Swap { .. }).then_some(Action::Accept)];
    field
        .plans()
        .into_iter()
        .map(|plan| plan.opening.into_iter().flat_map(with_answer).flatten().collect())
        .collect()
}

impl Line {
    /// As `regular` would go on from an opening, in some style.
    fn usual(search: &mut Search, opening: &[Action], style: Style) -> Option<Self> {
        let mut line = Self { opening: opening.into(), orders: Vec::new(), moves: Vec::new(), value: 0.0 };
        let (mut game, mut scheme) = (line.opened(search)?, Scheme { style, ..Scheme::default() });
        if search.has_met_chance()
            || (search.is_own(&game)
                && !is_asked(search, &game, [Asked::Orders, Asked::Moves, Asked::Attacks]))
        {
            return Some(line.by_sampling(search));
        }
        for asked in [Asked::Orders, Asked::Moves] {
            let step = game.actor_view().step();
            while is_asked(search, &game, [asked])
                && game.actor_view().step() == step
                && let Some(action) = search.usual(&game, &mut scheme)
            {
                match action {
                    Action::Order(id) => line.orders.push(id),
                    Action::Done => {}
                    _ => line.moves.push(action),
                }
                search.apply(&mut game, action);
            }
        }
        line.value = search.value(game, Horizon::Battles);
        Some(line)
    }

    /// For a card that does something other than order. What follows it is searched when it comes.
    fn by_sampling(mut self, search: &mut Search) -> Self {
        for _ in 0..GAMBLES {
            let mut game = search.imagine();
            for &action in &self.opening {
                search.apply(&mut game, action);
            }
            self.value += search.value(game, Horizon::Battles) / GAMBLES as f32;
        }
        self
    }

    fn opened(&self, search: &mut Search) -> Option<Game> {
        let mut game = search.start.clone();
        search.has_met_chance();
        self.opening.iter().all(|&action| search.apply(&mut game, action)).then_some(game)
    }

    /// The game with the orders given, and the actions that lead to it. `None` if it is not to be planned so far.
    fn ordered(&self, search: &mut Search) -> Option<(Game, Vec<Action>)> {
        let (mut game, mut actions) = (self.opened(search)?, self.opening.clone());
        if search.has_met_chance() {
            return None;
        }
        for order in self.orders.iter().map(|&id| Action::Order(id)).chain([Action::Done]) {
            if is_asked(search, &game, [Asked::Orders]) && search.apply(&mut game, order) {
                actions.push(order);
            }
        }
        Some((game, actions))
    }

    /// The game with the moves made, and all the actions that lead to it.
    fn play(&self, search: &mut Search) -> Option<(Game, Vec<Action>)> {
        let Some((mut game, mut actions)) = self.ordered(search) else {
            return Some((self.opened(search)?, self.opening.clone()));
        };
        finish(search, &mut game, &mut self.moves.clone(), &mut actions);
        Some((game, actions))
    }

    /// The same attack, with `regular` moving the pieces that have no part in it. Once an attack looks likely
    /// to succeed the evaluation sees little in one more blow, but the dice of the race do.
    fn reinforced(&self, search: &mut Search) -> Option<Vec<Action>> {
        let (played, _) = self.play(search).filter(|(game, _)| is_asked(search, game, [Asked::Attacks]))?;
        let attacks = |id| played.actions().iter().any(|action| action.actor() == Some(id));
        let mut waiting =
            self.moves.iter().copied().filter(|action| action.actor().is_some_and(attacks)).collect();
        let ((mut game, mut actions), mut scheme) = (self.ordered(search)?, Scheme::default());
        make_moves(search, &mut game, &mut waiting, &mut actions);
        while is_asked(search, &game, [Asked::Moves])
            && !search.has_met_chance()
            && let Some(action) = search.usual(&game, &mut scheme)
            && search.apply(&mut game, action)
        {
            actions.push(action);
        }
        Some(actions)
    }

    /// Takes another line's place, if that is better.
    fn consider(&mut self, other: Self) -> bool {
        let is_better = other.value > self.value + 1e-5;
        if is_better {
            *self = other;
        }
        is_better
    }

    /// With the best of all that one piece could do, the others doing as before.
    fn with_best_move(&self, search: &mut Search, id: PieceId) -> Option<Self> {
        let (mut base, _) = self
            .ordered(search)
            .filter(|(game, _)| search.is_own(game) && game.actor_view().piece(id).orders.is_some())?;
        let (mut waiting, mut made) =
            (self.moves.iter().copied().filter(|action| action.actor() != Some(id)).collect(), Vec::new());
        // A leader who has an order of his own may go first, to be taken along.
        make_moves(search, &mut base, &mut waiting, &mut made);
        let own = base
            .actions()
            .iter()
            .copied()
            .filter(|action| action.actor() == Some(id) && is_asked(search, &base, [Asked::Moves]));
        let tries: Vec<Option<Action>> = std::iter::once(None).chain(own.map(Some)).collect();
        let lines = tries.into_iter().map(|own| {
            let (mut game, mut moves) = (base.clone(), made.clone());
            finish(
                search,
                &mut game,
                &mut own.into_iter().chain(waiting.iter().copied()).collect(),
                &mut moves,
            );
            moves.retain(|&action| action != Action::Done);
            (search.value(game, Horizon::Battles), moves)
        });
        let (value, moves) = lines.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        Some(Self { moves, value, ..self.clone() })
    }

    /// Whether it found anything better.
    fn better_the_moves(&mut self, search: &mut Search, until: u64) -> bool {
        let Some((game, _)) = self.ordered(search).filter(|(game, _)| is_asked(search, game, [Asked::Moves]))
        else {
            return false;
        };
        let mut movers: Vec<PieceId> = game.actions().iter().filter_map(|action| action.actor()).collect();
        movers.dedup();
        let mut is_better = false;
        for id in movers {
            if search.work() < until
                && let Some(line) = self.with_best_move(search, id)
            {
                is_better |= self.consider(line);
            }
        }
        is_better
    }

    /// Whether it found anything better.
    fn better_the_orders(&mut self, search: &mut Search, until: u64) -> bool {
        let Some(game) = self
            .opened(search)
            .filter(|game| !search.has_met_chance() && is_asked(search, game, [Asked::Orders]))
        else {
            return false;
        };
        let (now, mut is_better) = (game.actor_view(), false);
        let evaluator = Evaluator::new(now);
        let mut others: Vec<(PieceId, f64)> = now
            .actions()
            .iter()
            .filter(|&&action| matches!(now.preview(action), Some(Preview::Orders(_))))
            .filter_map(|&action| Some((action.chosen()?, evaluator.worth(action))))
            .collect();
        others.retain(|(id, _)| !self.orders.contains(id));
        others.sort_by(|one, other| other.1.total_cmp(&one.1));
        for (other, _) in others.into_iter().take(STAND_INS) {
            // It is tried beside the rest, and then in the place of each.
            let tries: Vec<Self> =
                (0..=self.orders.len()).rev().map(|place| self.with_order(place, other)).collect();
            let mut known: Option<Vec<Action>> = None;
            for mut line in tries {
                if search.work() > until {
                    return is_better;
                }
                let found = match &known {
                    None => line.with_best_move(search, other),
                    Some(own) => {
                        line.moves.extend(own);
                        line.play(search)
                            .filter(|(_, actions)| actions.contains(&Action::Order(other)))
                            .map(|(game, _)| Self { value: search.value(game, Horizon::Battles), ..line })
                    }
                };
                if let Some(line) = found {
                    known = Some(
                        line.moves.iter().copied().filter(|action| action.actor() == Some(other)).collect(),
                    );
                    is_better |= self.consider(line);
                }
            }
        }
        is_better
    }

    fn with_order(&self, place: usize, id: PieceId) -> Self {
        let mut line = self.clone();
        let dropped = line.orders.drain(place..(place + 1).min(self.orders.len())).next();
        line.orders.insert(place, id);
        line.moves.retain(|action| action.actor() != dropped);
        line
    }

    /// One piece at a time never finds a wave, or a general withdrawal, so it starts from `regular`'s other styles too.
    fn better_it_all(&mut self, search: &mut Search, until: u64) {
        for &style in &Style::ALL[1..] {
            if search.work() < until
                && !(self.orders.is_empty() && self.moves.is_empty())
                && let Some(mut line) = Self::usual(search, &self.opening, style)
                && line.moves != self.moves
                && line.value > self.value - CLOSE
            {
                line.better_the_moves(search, until);
                self.consider(line);
            }
        }
        while search.work() < until
            && (self.better_the_orders(search, until) | self.better_the_moves(search, until))
        {}
    }

    /// The same turn after another swap, or none, leaves other cards in the two hands.
    fn better_the_swap(&mut self, search: &mut Search) {
        if self.ordered(search).is_none_or(|(game, _)| {
            search.is_own(&game) && !is_asked(search, &game, [Asked::Moves, Asked::Attacks])
        }) {
            return;
        }
        let rest: Vec<Action> = self
            .opening
            .iter()
            .copied()
            .filter(|action| !matches!(action, Action::Swap { .. } | Action::Accept))
            .collect();
        self.value -= if rest.len() < self.opening.len() { SWAPPING } else { 0.0 };
        for &swap in search.view.actions().iter().filter(|action| matches!(action, Action::Swap { .. })) {
            let line = Self { opening: [&[swap, Action::Accept], &rest[..]].concat(), ..self.clone() };
            if let Some((game, _)) = line.play(search) {
                self.consider(Self { value: search.value(game, Horizon::Battles) - SWAPPING, ..line });
            }
        }
    }
}

fn is_asked<const N: usize>(search: &Search, game: &Game, any: [Asked; N]) -> bool {
    search.is_own(game) && game.actor_view().asked().is_some_and(|asked| any.contains(&asked))
}

/// Makes each move that can be made, one perhaps making way for another.
fn make_moves(search: &mut Search, game: &mut Game, waiting: &mut Vec<Action>, made: &mut Vec<Action>) {
    while is_asked(search, game, [Asked::Moves])
        && let Some(place) = waiting.iter().position(|action| game.actions().contains(action))
    {
        made.push(waiting.remove(place));
        search.apply(game, made[made.len() - 1]);
    }
}

/// Makes the moves, and ends them. A second round of moves is left to be planned when it comes.
fn finish(search: &mut Search, game: &mut Game, waiting: &mut Vec<Action>, made: &mut Vec<Action>) {
    make_moves(search, game, waiting, made);
    let is_forgotten =
        |action: &Action| matches!(*action, Action::Move(id, _) if !game.actor_view().piece(id).moved);
    if is_asked(search, game, [Asked::Moves])
        && !made.last().is_some_and(is_forgotten)
        && search.apply(game, Action::Done)
    {
        made.push(Action::Done);
    }
}
