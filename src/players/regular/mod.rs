//! The `regular` player. It works from the view and the rules data alone. Where a turn is a card and its orders it
//! weighs whole plans, and elsewhere each action. The screen borrows its weights to put the likeliest choice first.

mod brigades;
mod figures;
mod siege;
mod units;

use std::cell::{Cell, OnceCell};

pub use brigades::{Mission, Task};
pub use units::{Field, Plan};

use super::Style;
use crate::engine::PieceId;
use crate::engine::ZoneId;
use crate::engine::{Action, Dice, Game, Journal, Preview, View};
use crate::engine::{Ring, Scenario, Sort};
use crate::hex::{Hex, HexMap};

/// Weighs the actions of one decision. `Done` is worth 0, so anything less is better left undone.
pub struct Evaluator<'a> {
    view: View<'a>,
    style: Style,
    previews: OnceCell<Vec<Option<Preview>>>,
    last_previewed: Cell<usize>,
    rings: OnceCell<Vec<Ring>>,
    /// A haven, and how far each hex is from it by the safest way, in tenths of a hex.
    detours: OnceCell<(Option<ZoneId>, HexMap<u16>)>,
    /// The party whose move was last weighed, and what staying is worth to it.
    staying: Cell<Option<(PieceId, f64)>>,
    /// The hexes that the enemy is in.
    enemies: OnceCell<Vec<Hex>>,
    quarries: OnceCell<Vec<figures::Quarry>>,
    threats: OnceCell<HexMap<u8>>,
    field: OnceCell<Field<'a>>,
    plans: OnceCell<Vec<Plan>>,
    survey: siege::Survey,
    brigades: brigades::Survey,
    /// How many choices ahead of the real game this one is.
    depth: u8,
}

impl<'a> Evaluator<'a> {
    pub fn new(view: View<'a>) -> Self {
        Self::with_style(view, Style::EVEN)
    }

    pub fn with_style(view: View<'a>, style: Style) -> Self {
        Self {
            view,
            style,
            previews: OnceCell::new(),
            last_previewed: Cell::new(0),
            rings: OnceCell::new(),
            detours: OnceCell::new(),
            staying: Cell::new(None),
            enemies: OnceCell::new(),
            quarries: OnceCell::new(),
            threats: OnceCell::new(),
            field: OnceCell::new(),
            plans: OnceCell::new(),
            survey: siege::Survey::default(),
            brigades: brigades::Survey::default(),
            depth: 0,
        }
    }

    /// `None` where the game is not fought with battle dice.
    pub fn field(&self) -> Option<&Field<'a>> {
        plans_whole_turns(self.view.scenario())
            .then(|| self.field.get_or_init(|| Field::new(self.view, self.style)))
    }

    /// The first of the best, with its worth.
    pub fn best(&self) -> Option<(Action, f64)> {
        match self.field() {
            Some(field) if field.is_at_opening() => {
                field.best_plan().map(|plan| (plan.opening[0], plan.worth))
            }
            Some(field) => field.best(self.view),
            None => self.only_shot().or_else(|| self.best_of(self.view.actions().iter().copied())),
        }
    }

    pub fn best_of(&self, actions: impl Iterator<Item = Action>) -> Option<(Action, f64)> {
        let weighed = actions.map(|action| (action, self.worth(action)));
        weighed.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// Some actions, each with its worth, the best first.
    pub fn ranked(&self, actions: impl Iterator<Item = Action>) -> Vec<(Action, f64)> {
        let mut weighed: Vec<_> = actions.map(|action| (action, self.worth(action))).collect();
        weighed.sort_by(|one, other| other.1.total_cmp(&one.1));
        weighed
    }

    pub fn worth(&self, action: Action) -> f64 {
        match (self.field(), self.view.scenario().rules.sort) {
            (Some(field), _) if field.is_at_opening() => {
                let plans = self.plans.get_or_init(|| field.plans());
                plans.iter().find(|plan| plan.opening[0] == action).map_or(-1.0, |plan| plan.worth)
            }
            (Some(field), _) => field.worth(self.view, action),
            _ if matches!(action, Action::Done | Action::Refuse) => 0.0,
            (_, Sort::Brigades) => self.worth_to_brigades(action),
            _ if let Some(worth) = self.worth_of_cards(action) => worth,
            (_, Sort::Siege) => self.worth_in_siege(action),
            _ => self.worth_to_figures(action),
        }
    }

    fn threat_at(&self, hex: Hex) -> f64 {
        self.style.caution * f64::from(self.threats.get_or_init(|| self.view.threats())[hex])
    }

    /// How far a hex is from the nearest enemy. With none on the board, it is a long way.
    pub fn gap(&self, hex: Hex) -> f64 {
        self.enemies().iter().map(|&enemy| hex.distance(enemy)).min().unwrap_or(99).into()
    }

    fn rings(&self) -> impl Iterator<Item = Ring> {
        self.rings.get_or_init(|| self.view.rings().collect()).iter().copied()
    }

    fn enemies(&self) -> &[Hex] {
        self.enemies.get_or_init(|| {
            let enemies = self.view.forces().iter().filter(|(_, piece)| Some(piece.side) != self.view.side());
            let mut hexes: Vec<Hex> = enemies.map(|(_, piece)| piece.hex()).collect();
            hexes.dedup();
            hexes
        })
    }

    pub fn preview(&self, action: Action) -> Option<&Preview> {
        // They are nearly always asked for in order.
        let (actions, last) = (self.view.actions(), self.last_previewed.get());
        let place = (last..actions.len()).chain(0..last).find(|&place| actions[place] == action)?;
        self.last_previewed.set(place);
        self.previews.get_or_init(|| self.view.previews())[place].as_ref()
    }

    /// A game in which the action has been taken. Its unseen cards and its dice are not the real ones.
    fn supposing(&self, action: Action, journal: &mut Journal) -> Option<Game> {
        let mut game = self.view.imagine(&mut Dice::new(0));
        game.apply(action, journal).ok().map(|()| game)
    }
}

/// Whether a turn is one card and its few orders, to be planned as a whole. In other games each phase has many
/// like decisions, and is planned by itself.
pub fn plans_whole_turns(scenario: &Scenario) -> bool {
    scenario.rules.sort == Sort::Units
}
