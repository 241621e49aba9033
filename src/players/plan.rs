//! What `regular` means to do for the rest of a phase, for a person to accept or to change.

use super::{Evaluator, Mission};
use crate::engine::Asked;
use crate::engine::scenario::Role;
use crate::engine::{Action, Badge, Dice, Die, Event, Game, Journal, Piece, Preview, Purpose, Sort, View};
use crate::hex::Hex;

/// One thing that a plan does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intention {
    pub action: Action,
    pub caption: String,
    /// Where the piece that acts now stands.
    pub from: Option<Hex>,
    pub to: Option<Hex>,
    /// The strength of the piece that acts.
    pub figures: u8,
    pub piece: Option<Badge>,
    /// What a brigade moves for.
    pub mission: Option<Mission>,
    /// Accepting the plan stops short of it.
    pub is_asked: bool,
}

impl Intention {
    fn new(view: View, action: Action) -> Self {
        let piece = action.actor().or(view.subject()).map(|piece| view.piece(piece));
        let (from, figures) = (piece.map(Piece::hex), piece.map_or(0, |piece| piece.strength));
        let to = action.hex().or(action.chosen().map(|piece| view.piece(piece).hex()));
        let mission = piece
            .filter(|_| view.is_asked(Asked::Manoeuvre))
            .map(|piece| Evaluator::new(view).mission(piece));
        Self {
            action,
            caption: view.caption(action),
            from,
            to,
            figures,
            piece: piece.map(Piece::badge),
            mission,
            is_asked: is_asked(view, action),
        }
    }
}

/// The orders on which a siege turns. They are never part of a plan.
fn is_reserved(view: View, action: Action) -> bool {
    match action {
        Action::GiveUp(_) | Action::Hold(_) | Action::Raise(_) => true,
        // The helpless are moved for him once he has given their ground up.
        Action::Pick(id) => {
            let (scenario, piece) = (view.scenario(), view.piece(id));
            let area = scenario.zone_at(piece.hex(), Role::Area);
            scenario.rules.units[piece.kind].figure().helpless
                && area.is_some_and(|area| {
                    scenario.rules.zones_that_are(Role::Area).next() == Some(area)
                        && !view.siege().given_up.contains(area)
                })
        }
        _ => false,
    }
}

/// Whether a plan stops to ask before an action: a brigade is not sent into a melee unasked.
pub fn is_asked(view: View, action: Action) -> bool {
    view.is_asked(Asked::Manoeuvre)
        && matches!(view.preview(action), Some(Preview::Manoeuvre { cards: Some(_), ref path, .. }) if !path.is_empty())
}

/// The next step of the plan.
pub fn proposed(view: View) -> Option<Action> {
    let evaluator = Evaluator::new(view);
    let best = evaluator.best().filter(|&(action, _)| !is_reserved(view, action));
    let chores = view.actions().iter().copied().filter(|&action| !is_reserved(view, action));
    best.or_else(|| evaluator.best_of(chores)).map(|(action, _)| action)
}

/// What `regular` would now do, of the things that are left to the player.
pub fn counsel(view: View) -> Option<Action> {
    let reserved = view.actions().iter().copied().filter(|&action| is_reserved(view, action));
    Evaluator::new(view).best_of(reserved).filter(|&(_, worth)| worth > 0.0).map(|(action, _)| action)
}

/// Where a move's goal is named before its roll, the plan can go on past that.
fn is_errand(view: View, event: &Event) -> bool {
    let Event::Throw(throw) = event else { return false };
    matches!(throw.purpose, Purpose::Advance | Purpose::Leader)
        || (throw.purpose == Purpose::Movement
            && throw.from.is_some_and(|hex| view.scenario().is_inside(hex)))
}

/// Moves are planned one upon another. Nothing can be planned past a roll, so each party's attack
/// is simply its best as things stand.
pub fn plan(view: View) -> Vec<Intention> {
    rehearse(view, proposed).0
}

/// What some player would do, and an imagined game in which he has done it, but for the attacks.
pub(super) fn rehearse(view: View, mut choose: impl FnMut(View) -> Option<Action>) -> (Vec<Intention>, Game) {
    let (mut game, mut journal, mut plan) = (view.imagine(&mut Dice::new(0)), Journal::default(), Vec::new());
    let is_whole_turn = super::plans_whole_turns(view.scenario());
    while game.to_act() == view.to_act()
        && (is_whole_turn || game.actor_view().step() == view.step())
        && !journal.events.iter().any(|event| event.blocks_undo() && !is_errand(view, event))
    {
        let Some(action) = choose(game.actor_view()) else { break };
        // Every errand is taken to succeed, or a plan would send others to fill a place that is spoken for.
        let action =
            if matches!(action, Action::Aid(_)) && !plan.is_empty() { Action::Aid(0) } else { action };
        match view.scenario().rules.sort {
            Sort::Siege => game.queue_dice(&[Die::Number(u8::MAX); 4]),
            Sort::Brigades => game.queue_dice(&[Die::Number(1)]),
            Sort::Units | Sort::Figures => {}
        }
        if matches!(action, Action::Battle(..))
            && !matches!(game.actor_view().preview(action), Some(Preview::Hands(_)))
        {
            let evaluator = Evaluator::new(game.actor_view());
            let by_actor = game.actions().chunk_by(|one, other| one.actor() == other.actor());
            let best = by_actor
                .filter_map(|attacks| evaluator.best_of(attacks.iter().copied()))
                .filter(|&(_, worth)| worth > 0.0);
            plan.extend(best.map(|(action, _)| Intention::new(game.actor_view(), action)));
            break;
        }
        plan.push(Intention::new(game.actor_view(), action));
        // An ally is taken to agree, and what an enemy will choose in secret cannot be planned for.
        let answer = matches!(action, Action::Swap { .. }).then_some(Action::Accept);
        if [action].into_iter().chain(answer).any(|action| game.apply(action, &mut journal).is_err())
            || view.melee().is_some()
        {
            break;
        }
    }
    // Picking a piece is told by where it then goes, and stopping needs telling only if it is all.
    let is_told = |index: usize| match plan[index].action {
        Action::Pick(_) | Action::Take(_) | Action::TakeLed(_) => index + 1 == plan.len(),
        Action::Done => index == 0,
        Action::Order(_) => !is_whole_turn || view.is_asked(Asked::Orders),
        Action::Stay | Action::Aid(_) => index == 0,
        _ => true,
    };
    let told: Vec<Intention> =
        (0..plan.len()).filter(|&index| is_told(index)).map(|index| plan[index].clone()).collect();
    (if told.is_empty() { plan.pop().into_iter().collect() } else { told }, game)
}
