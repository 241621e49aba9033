//! The game menu: standing orders, resigning, agreeing a draw, and leaving.

use ratatui_core::layout::Margin;

use super::verbs::Verb;
use super::{BattleScreen, BattleSpot, Overlay};
use crate::engine::scenario::Kind;
use crate::engine::{SideId, WingId, prose};
use crate::players::StandingOrder;
use crate::table::{Table, TableRequest};
use crate::tui::canvas::Canvas;
use crate::tui::hints::Hint;
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::Ink;
use crate::tui::input::{Input, Key, cycle};
use crate::tui::sheet::{Sheet, menu_mark};
use crate::tui::{Motion, Request, layout};

const WIDTH: u16 = 68;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Back,
    StandingOrder(WingId),
    /// For a side that turns no hits, its standing order is only about where it retreats to.
    RetreatsWhileAway(WingId),
    AidOrder(WingId),
    OfferResignation(SideId),
    Resign(SideId),
    /// By this side.
    OfferDraw(SideId),
    AgreeDraw(SideId),
    /// To players at other screens.
    ProposeDraw,
    Second(Motion),
    Seats,
    /// The hint bar may have no room for it.
    Verb(Verb),
    Settings,
    Title,
    Quit,
}

pub struct Menu {
    items: Vec<Item>,
    pointed: usize,
}

impl Menu {
    pub fn new(screen: &BattleScreen, table: &Table) -> Self {
        let (scenario, seats, company) = (table.scenario(), table.seats(), screen.company());
        let (sides, acting) = (screen.sides(table), table.actor_view().side());
        let mut items = vec![Item::Back];
        items.extend(company.iter().flat_map(|company| &company.motions).copied().map(Item::Second));
        if let Some(&side) =
            sides.iter().find(|&&side| Some(side) == acting).or(sides.first()).filter(|_| acting.is_some())
        {
            let people = seats.people(scenario).into_iter().filter(|&wing| screen.holds(table, wing));
            let gives_aid = |kind: &Kind| kind.leads.as_ref().is_some_and(|leads| leads.aid.is_some());
            let turns_hits = |&wing: &_| !scenario.rules.sides[scenario.side_of(wing)].turns_hits.is_empty();
            items.extend(people.clone().filter(turns_hits).map(Item::StandingOrder));
            items.extend(
                people.clone().filter(|_| scenario.rules.units.entries().any(gives_aid)).map(Item::AidOrder),
            );
            items.push(Item::OfferResignation(side));
            if sides.len() > 1 {
                items.push(Item::OfferDraw(side));
            } else if seats.sides_with_people(scenario).len() > 1
                && !items.contains(&Item::Second(Motion::Draw))
            {
                items.push(Item::ProposeDraw);
            }
            let may_be_away = company.is_some() && scenario.deals_cards();
            items.extend(people.filter(|wing| may_be_away && !turns_hits(wing)).map(Item::RetreatsWhileAway));
        }
        let verbs = [Verb::Undo, Verb::Threats, Verb::Zoom, Verb::Deck, Verb::Log, Verb::Chat];
        items.extend(verbs.into_iter().filter(|&verb| screen.allows(verb, table)).map(Item::Verb));
        items.extend(company.map(|_| Item::Seats));
        items.push(Item::Settings);
        items.extend(company.is_none_or(|company| company.is_host).then_some(Item::Title));
        items.push(Item::Quit);
        Self { items, pointed: 0 }
    }

    /// The command that an input chooses, if it chooses one.
    pub fn chosen_verb(&self, input: Input, spot: Option<BattleSpot>) -> Option<Verb> {
        let index = match (input, spot) {
            (Input::Key(Key::Enter), _) => self.pointed,
            (Input::Click(_), Some(BattleSpot::MenuItem(index))) => index,
            _ => return None,
        };
        if let Item::Verb(verb) = *self.items.get(index)? { Some(verb) } else { None }
    }

    /// What is open afterwards, and what is asked for.
    pub fn handle(
        mut self,
        input: Input,
        spot: Option<BattleSpot>,
        table: &Table,
    ) -> (Option<Overlay>, Option<Request>) {
        match spot {
            // The spot is from the last frame, which showed a longer menu.
            Some(BattleSpot::MenuItem(index)) if index >= self.items.len() => {
                return (Some(Overlay::Menu(self)), None);
            }
            Some(BattleSpot::MenuItem(index)) => self.pointed = index,
            _ => {}
        }
        let key = match (input, spot) {
            (Input::Key(key), _) => Some(key.command()),
            (Input::Click(_), Some(_)) => Some(Key::Enter),
            (Input::Click(_), None) => Some(Key::Escape),
            _ => None,
        };
        let mut request = None;
        match (key, self.items[self.pointed]) {
            (Some(Key::Escape | Key::Char('m')), _) | (Some(Key::Enter), Item::Back) => return (None, None),
            (Some(Key::Char('q')), _) | (Some(Key::Enter), Item::Quit) => return (None, Some(Request::Quit)),
            (Some(Key::Enter), Item::Title) => return (None, Some(Request::Title)),
            (Some(Key::Enter), Item::Resign(side)) => {
                return (None, Some(Request::Propose(Motion::Resign(side))));
            }
            (Some(Key::Enter), Item::AgreeDraw(_) | Item::ProposeDraw) => {
                return (None, Some(Request::Propose(Motion::Draw)));
            }
            (Some(Key::Enter), Item::Second(motion)) => return (None, Some(Request::Propose(motion))),
            (Some(Key::Enter), Item::Seats) => return (None, Some(Request::OpenLobby)),
            (Some(Key::Enter), Item::Settings) => return (None, Some(Request::Settings)),
            (Some(Key::Enter), Item::OfferResignation(side)) => self = Self::confirming(Item::Resign(side)),
            (Some(Key::Enter), Item::OfferDraw(side)) => {
                self = Self::confirming(Item::AgreeDraw(table.scenario().rules.enemy_of(side)))
            }
            (Some(Key::Enter | Key::Left | Key::Right), Item::StandingOrder(wing)) => {
                let next = table.seats().wings[wing].standing_order.next();
                request = Some(Request::Table(TableRequest::StandingOrder(wing, next)));
            }
            (Some(Key::Enter | Key::Left | Key::Right), Item::RetreatsWhileAway(wing)) => {
                let is_asked = table.seats().wings[wing].standing_order == StandingOrder::Ask;
                let next = if is_asked { StandingOrder::FewestLosses } else { StandingOrder::Ask };
                request = Some(Request::Table(TableRequest::StandingOrder(wing, next)));
            }
            (Some(Key::Enter | Key::Left | Key::Right), Item::AidOrder(wing)) => {
                request =
                    Some(Request::Table(TableRequest::AidOrder(wing, table.seats().wings[wing].aid.next())));
            }
            (Some(Key::Up | Key::BackTab), _) => self.pointed = cycle(self.pointed, -1, self.items.len()),
            (Some(Key::Down | Key::Tab), _) => self.pointed = cycle(self.pointed, 1, self.items.len()),
            _ => {}
        }
        (Some(Overlay::Menu(self)), request)
    }

    fn confirming(item: Item) -> Self {
        Self { items: vec![Item::Back, item], pointed: 0 }
    }

    pub fn draw(&self, canvas: &mut Canvas, table: &Table, spots: &mut Hotspots<BattleSpot>) -> Vec<Hint> {
        let (scenario, seats) = (table.scenario(), table.seats());
        let name = |side: SideId| &scenario.rules.sides[side].name;
        let mut sheet = Sheet::new(WIDTH - 6);
        for (index, &item) in self.items.iter().enumerate() {
            let (text, value) = match item {
                Item::Back => ("Back to the battle".into(), None),
                Item::StandingOrder(wing) => {
                    let is_whole_side =
                        scenario.allies_of(wing).all(|ally| seats.same_person(scenario, wing, ally));
                    let who = if is_whole_side {
                        name(scenario.side_of(wing))
                    } else {
                        &scenario.board.wings[wing].name
                    };
                    (
                        format!("When {who} units are hit, retreat"),
                        Some(seats.wings[wing].standing_order.name()),
                    )
                }
                Item::RetreatsWhileAway(wing) => {
                    let is_asked = seats.wings[wing].standing_order == StandingOrder::Ask;
                    (
                        "While I am away, my retreats".into(),
                        Some(if is_asked { "wait for me" } else { "are made for me" }),
                    )
                }
                Item::AidOrder(wing) => (
                    format!("{}: a brigadier's aid", seats.command_name(scenario, wing)),
                    Some(seats.wings[wing].aid.name()),
                ),
                Item::OfferResignation(side) => (format!("Resign for the {} side…", name(side)), None),
                Item::Resign(side) => (format!("Yes: the {} side resigns", name(side)), None),
                Item::OfferDraw(_) => ("Offer a draw…".into(), None),
                Item::AgreeDraw(side) => (format!("The {} side agrees to a draw", name(side)), None),
                Item::ProposeDraw => ("Offer a draw".into(), None),
                Item::Second(Motion::Resign(_)) => ("Agree to resign".into(), None),
                Item::Second(Motion::Draw) => ("Agree to a draw".into(), None),
                Item::Second(Motion::Rematch) => ("Agree to a rematch".into(), None),
                Item::Verb(verb) => (prose::capital(verb.hint()), None),
                Item::Seats => ("Who is at the table".into(), None),
                Item::Settings => ("Settings".into(), None),
                Item::Title => ("Title screen".into(), None),
                Item::Quit => ("Quit".into(), None),
            };
            let (mark, ink) = menu_mark(index == self.pointed);
            let value = value.map(|value| format!("‹ {value} ›")).unwrap_or_default();
            sheet.spot(BattleSpot::MenuItem(index), |sheet| {
                sheet.row(vec![(mark.into(), ink)], (text, ink), (value, ink))
            });
        }
        let area = layout::centre(canvas.area(), WIDTH, sheet.len() as u16 + 4);
        canvas.frame(area, Ink::TEXT, true);
        if matches!(self.items.last(), Some(Item::Resign(_) | Item::AgreeDraw(_))) {
            canvas.centred(area, " This ends the game. Are you sure? ", Ink::HEADING);
        }
        sheet.draw(canvas, area.inner(Margin::new(3, 2)), spots);
        vec![Hint::group("↑↓", "point"), Hint::new(Key::Enter, "choose"), Hint::new(Key::Escape, "close")]
    }
}
