//! Giving orders to units and leaders.

pub mod terms;
pub mod whom;
mod wording;

use smallvec::SmallVec;

use self::terms::Order;
use self::whom::{Area, Quota, Whereabouts};
use crate::engine::core::StepId;
use crate::engine::core::{
    Action, Decide, Faces, Orders, Perform, PieceId, Play, Position, Purpose, Refusal, Section, Sections,
    TextContext, words,
};
use crate::engine::lists::{Event, Preview};
use crate::engine::shared::contact::enemies_beside;

impl Perform for Order {
    fn perform(&self, play: &mut Play) {
        let turn = &mut play.state.turn;
        let more: SmallVec<[StepId; 4]> =
            self.again.iter().copied().filter(|step| !turn.again.contains(step)).collect();
        turn.again.extend(more);
        match self.area(play.position()) {
            Area::One => play.ask(ChoosingSection { order: self.clone() }),
            area => GiveOrders::new(self.clone(), area).begin(play),
        }
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        let to_all = Self { units: Quota::All, ..self.clone() };
        Some(GiveOrders::new(to_all, self.area(position)).candidates(position).collect())
    }

    fn describe(&self, context: TextContext) -> String {
        self.text(context)
    }

    fn is_by_wing(&self) -> bool {
        true
    }
}

impl Order {
    fn area(&self, position: Position) -> Area {
        self.section.seen(position.state.turn.repeating.is_some_and(|played| played.mirrored))
    }
}

pub fn give(play: &mut Play, id: PieceId, orders: Orders) {
    let piece = &mut play.state.forces[id];
    piece.orders = Some(orders);
    let event = Event::Order { piece: piece.badge(), hex: piece.hex() };
    // With no card, everybody has an order every turn, which is no news.
    if play.state.turn.card.is_some() {
        play.report(event);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChoosingSection {
    order: Order,
}

impl Decide for ChoosingSection {
    fn prompt(&self, _: Position) -> String {
        "Choose a section.".into()
    }

    fn actions(&self, _: Position, actions: &mut Vec<Action>) {
        actions.extend(Section::ALL.map(Action::Section));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Section(section) = action else { return };
        play.report(Event::Section { wing: play.wing(), section });
        GiveOrders::new(self.order, Area::Each(section.into())).begin(play);
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Action::Section(section) = action else { return None };
        let to_all = Order { units: Quota::All, ..self.order.clone() };
        let there = GiveOrders::new(to_all, Area::Each(section.into())).candidates(position).count();
        let (one, many) = position.scenario.sort().nouns();
        Some(format!(
            "{}: {} there",
            words::capital(section.name()),
            words::count_as(there as u32, one, many)
        ))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GiveOrders {
    order: Order,
    area: Area,
    /// Each piece that has been ordered, with the sections that it could count against.
    given: SmallVec<[(PieceId, Sections); 8]>,
    /// Where orders are rolled for, the dice that are not yet spent.
    dice: Faces,
}

#[derive(Clone, Copy)]
enum Barred {
    Ordered,
    WrongKind,
    WrongSection,
    WrongPlace,
    QuotaUsed,
    NoDie,
}

impl GiveOrders {
    fn new(order: Order, area: Area) -> Self {
        Self { order, area, given: SmallVec::new(), dice: Faces::new() }
    }

    fn begin(mut self, play: &mut Play) {
        match self.order.units {
            // A line has to be told where to start.
            Quota::All if self.order.whereabouts != Whereabouts::Linked => return self.give_to_all(play),
            Quota::All | Quota::UpTo(_) => {}
            Quota::Hand => self.order.units = Quota::UpTo(play.position().cards_held()),
            Quota::Roll(dice) => self.dice = play.roll(Purpose::Orders, dice.count(play.position())),
        }
        play.ask(self);
    }

    /// Each piece that joins a line may bring others within it.
    fn give_to_all(mut self, play: &mut Play) {
        let all: SmallVec<[PieceId; 16]> = self.candidates(play.position()).collect();
        for &id in &all {
            self.given.push((id, Sections::ALL));
            give(play, id, self.order.orders_for(play.position(), id));
        }
        if !all.is_empty() && self.order.whereabouts == Whereabouts::Linked {
            self.give_to_all(play);
        }
    }

    /// The pieces that the card speaks to, whether or not they can take the order.
    fn addressed(&self, position: Position) -> impl Iterator<Item = PieceId> {
        position.command().filter_map(move |(id, piece)| match (self.order.led, piece.is_leader) {
            (false, _) => Some(id),
            (true, true) => position.state.forces.foremost_at(piece.hex()),
            (true, false) => None,
        })
    }

    fn candidates(&self, position: Position) -> impl Iterator<Item = PieceId> {
        self.addressed(position).filter(move |&id| self.check(position, id).is_ok())
    }

    /// Whether no more orders can be given, wherever a piece stands.
    fn is_spent(&self) -> bool {
        let sections = if let Area::Each(named) = self.area { named.len() } else { 1 };
        matches!(self.order.units, Quota::UpTo(quota) if self.given.len() >= usize::from(quota) * sections)
    }

    /// The sections that ordering this piece could count against.
    fn check(&self, position: Position, id: PieceId) -> Result<Sections, Barred> {
        let (piece, forces) = (position.piece(id), &position.state.forces);
        let has_orders = |unit| forces[unit].orders.is_some();
        if piece.orders.is_some() || (piece.is_leader && forces.unit_at(piece.hex()).is_some_and(has_orders))
        {
            return Err(Barred::Ordered);
        }
        if !self.order.suits(piece.kind) {
            return Err(Barred::WrongKind);
        }
        let sections = match self.area {
            Area::Each(named) => position.scenario.board.sections(piece.hex(), piece.side).shared_with(named),
            Area::Anywhere | Area::One => Sections::ALL,
        };
        if sections.is_empty() {
            return Err(Barred::WrongSection);
        }
        if !self.is_well_placed(position, id) {
            return Err(Barred::WrongPlace);
        }
        if self.order.is_rolled() && position.scenario.rules.die_for(&self.dice, piece.kind).is_none() {
            return Err(Barred::NoDie);
        }
        if self.has_room(sections) { Ok(sections) } else { Err(Barred::QuotaUsed) }
    }

    fn is_well_placed(&self, position: Position, id: PieceId) -> bool {
        let piece = position.piece(id);
        let is_engaged = || enemies_beside(position, piece.side, piece.hex()).next().is_some();
        let touches =
            |&(other, _): &(PieceId, Sections)| position.piece(other).hex().distance(piece.hex()) <= 1;
        match self.order.whereabouts {
            Whereabouts::Anywhere => true,
            Whereabouts::NextToEnemy => is_engaged(),
            Whereabouts::ClearOfEnemy => !is_engaged(),
            Whereabouts::Linked => self.given.is_empty() || self.given.iter().any(touches),
        }
    }

    /// A unit on a section line may count for either section, so the player need not say which:
    /// orders fit so long as no group of sections is asked for more than it has between them.
    fn has_room(&self, next: Sections) -> bool {
        let Quota::UpTo(quota) = self.order.units else { return true };
        let has_room_in = |group: Sections| {
            self.given.iter().filter(|(_, given)| given.is_within(group)).count()
                < usize::from(quota) * group.len()
        };
        self.given.len() < quota.into()
            || !self.is_spent() && Sections::every().filter(|&group| next.is_within(group)).all(has_room_in)
    }
}

impl Decide for GiveOrders {
    fn prompt(&self, position: Position) -> String {
        let whom = self.order.whom(TextContext::new(position.scenario, position.side()), self.area);
        match self.given.len() {
            _ if self.order.is_rolled() => {
                format!("Order a unit for each die. Left: {}.", words::faces(position.scenario, &self.dice))
            }
            _ if self.order.units == Quota::All => {
                "Order any unit of a line, and the rest of it is ordered too.".into()
            }
            0 => format!("Order {whom}."),
            given => format!("Order {whom}: {given} ordered."),
        }
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        if !self.is_spent() {
            actions.extend(self.candidates(position).map(Action::Order));
        }
        actions.push(Action::Done);
    }

    fn apply(mut self, play: &mut Play, action: Action) {
        let Action::Order(id) = action else { return };
        let position = play.position();
        self.given.extend(self.check(position, id).map(|sections| (id, sections)));
        if let Some(die) = position.scenario.rules.die_for(&self.dice, position.piece(id).kind) {
            self.dice.remove(die);
        }
        let orders =
            Orders { by_himself: position.piece(id).is_leader, ..self.order.orders_for(position, id) };
        give(play, id, orders);
        if self.order.units == Quota::All { self.give_to_all(play) } else { play.ask(self) }
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        Some(Preview::Orders(self.order.orders_for(position, action.chosen()?)))
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Order(id) = action else { return None };
        let name = position.name(id);
        if !self.addressed(position).any(|other| other == id) {
            let wing = &position.scenario.board.wings[position.piece(id).wing].name;
            return Some(Refusal::new(if position.piece(id).wing == position.wing() {
                format!("This card orders leaders, each with his unit, and so not {name}.")
            } else {
                format!("This card cannot order {name}, which belongs to {wing}.")
            }));
        }
        Some(Refusal::new(match self.check(position, id).err()? {
            Barred::Ordered => format!("You have already ordered {name}."),
            Barred::WrongKind => format!("This card does not order {}.", position.kind(id).plural()),
            Barred::WrongSection => format!("This card does not reach the section of {name}."),
            Barred::WrongPlace => match self.order.whereabouts {
                Whereabouts::NextToEnemy => format!("No enemy is next to {name}."),
                Whereabouts::ClearOfEnemy => format!("An enemy is next to {name}."),
                Whereabouts::Linked | Whereabouts::Anywhere => {
                    format!("No unit that you have ordered touches {name}.")
                }
            },
            Barred::NoDie => format!("No die is left that shows the class of {name}."),
            Barred::QuotaUsed => format!("This card has no order left for the section of {name}."),
        }))
    }
}
