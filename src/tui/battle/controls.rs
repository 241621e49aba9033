//! What keys and clicks do.

use ratatui::layout::Position;

use super::choices::{Choice, Deed, Place, Swap};
use super::menu::Menu;
use super::pager::Pager;
use super::verbs::Verb;
use super::{BattleScreen, Overlay, Pointer, Spot, Stage};
use crate::engine::{Action, Preview, Refusal, View};
use crate::hex::Hex;
use crate::table::{Command, Table};
use crate::tui::input::{Input, Key, cycle};
use crate::tui::{Request, TableRequest, layout};

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Table(TableRequest::Command(command))
    }
}

impl BattleScreen {
    pub fn handle(&mut self, input: Input, table: &Table) -> Option<Request> {
        let spot = match input {
            Input::Click(at) | Input::Point(at) => self.drawn.spots.at(at),
            _ => None,
        };
        let input = match (input, spot) {
            (Input::Click(_), Some(Spot::Key(key))) => Input::Key(key),
            _ => input,
        };
        if self.drawn.board.is_none() {
            return layout::handle_too_small(input);
        }
        if let Some(overlay) = self.overlay.take() {
            let request;
            (self.overlay, request) = match overlay {
                Overlay::Menu(menu) => menu.handle(input, spot, table),
                Overlay::Pager(pager) => (pager.handle(input, spot).map(Overlay::Pager), None),
            };
            return request;
        }
        match input {
            Input::Point(at) => self.hover(at, spot),
            Input::Scroll(..0) => self.overlay = Some(Overlay::Pager(Pager::log())),
            Input::Key(_) | Input::Click(_) => return self.press(input, spot, table),
            _ => {}
        }
        None
    }

    fn hover(&mut self, at: Position, spot: Option<Spot>) {
        match (spot, self.drawn.board.and_then(|board| board.hex_at(at))) {
            (_, Some(hex)) => self.pointer = Pointer::Board(hex),
            (Some(Spot::Choice(index)), _) => self.point_at(index),
            _ => {}
        }
    }

    fn point_at(&mut self, index: usize) {
        self.pointer = match self.choices.all.get(index).map(|choice| choice.place) {
            Some(Place::Board(hex, _)) if self.choices.under(Pointer::Board(hex)) == Some(index) => {
                Pointer::Board(hex)
            }
            _ => Pointer::List(Some(index)),
        };
    }

    /// A key or a click skips whatever is being played out, and still acts, except across a hand-over
    /// or the end. Enter only skips, since it would take a choice that has not been seen.
    fn press(&mut self, input: Input, spot: Option<Spot>, table: &Table) -> Option<Request> {
        let was_watching = self.stage(table) == Stage::Watching;
        let was_confirming = std::mem::take(&mut self.is_confirming);
        self.playback.skip();
        self.notice = None;

        let key = if let Input::Key(key) = input { Some(key.or_arrow()) } else { None };
        if let Some(verb) = key.and_then(Verb::on).filter(|&verb| self.allows(verb, table)) {
            return self.obey(verb, was_confirming, table);
        }
        match (self.stage(table), key, input) {
            (Stage::Watching, ..) => Some(Request::Table(TableRequest::Hurry)),
            (_, Some(Key::Enter), _) if was_watching => None,
            (Stage::HandOver, Some(Key::Enter), _) => {
                self.revealed = table.actor_view().side();
                self.renew_choices(table);
                None
            }
            (Stage::Over, Some(Key::Enter), _) => Some(Request::Title),
            (_, Some(key), _) => self.press_key(key, table),
            (Stage::Deciding, _, Input::Click(at)) => match spot {
                Some(Spot::Choice(index)) => self.take(index, table),
                _ => self.take_hex(self.drawn.board?.hex_at(at)?, table),
            },
            _ => None,
        }
    }

    fn press_key(&mut self, key: Key, table: &Table) -> Option<Request> {
        match (key, self.pointer) {
            (Key::Up | Key::Down | Key::Left | Key::Right, _) => self.steer(key, table),
            (Key::Enter, Pointer::Board(hex)) => return self.take_hex(hex, table),
            (Key::Enter, pointer) => return self.take(self.choices.under(pointer)?, table),
            (Key::BackTab, _) => self.next(-1, table),
            (Key::PageUp, _) => self.overlay = Some(Overlay::Pager(Pager::log())),
            (Key::Escape, _) if self.choices.swap != Swap::Off => self.set_swap(Swap::Off, table),
            (Key::Escape, _) if self.threats.is_some() => self.threats = None,
            (Key::Escape, _) => return self.obey(Verb::Menu, false, table),
            (Key::Char('u'), _) if self.stage(table) == Stage::Deciding => return Some(Command::Undo.into()),
            (Key::Char(key), _) => {
                return self.take(self.choices.all.iter().position(|choice| choice.key == Some(key))?, table);
            }
            _ => {}
        }
        None
    }

    fn obey(&mut self, verb: Verb, was_confirming: bool, table: &Table) -> Option<Request> {
        let view = self.view(table);
        match verb {
            Verb::Done => match self.waste(view).filter(|_| !was_confirming) {
                Some(waste) => {
                    self.notice = Some(Refusal::new(format!("{waste} Press Space again to go on anyway.")));
                    self.is_confirming = true;
                }
                None => return Some(Command::Act(Action::Done).into()),
            },
            Verb::Next => self.next(1, table),
            Verb::Swap => {
                self.set_swap(if self.choices.swap == Swap::Off { Swap::Giving } else { Swap::Off }, table)
            }
            Verb::Undo => return Some(Command::Undo.into()),
            Verb::Threats => self.threats = self.threats.is_none().then(|| view.threats()),
            Verb::Log => self.overlay = Some(Overlay::Pager(Pager::log())),
            Verb::Menu => self.overlay = Some(Overlay::Menu(Menu::new(table))),
            Verb::Help => self.overlay = Some(Overlay::Pager(Pager::help())),
            Verb::Quit => return Some(Request::Quit),
        }
        None
    }

    /// What `Done` would throw away, where that is likelier a slip than a plan.
    fn waste(&self, view: View) -> Option<&'static str> {
        let first = self.choices.all.first()?;
        let nobody_is_ordered = view.forces().iter().all(|(_, piece)| piece.orders.is_none());
        match (first.action()?, &first.preview) {
            (_, Some(Preview::Attacks(_))) => Some("You can still battle."),
            (Action::Order(_), _) if nobody_is_ordered => Some("You have ordered nobody."),
            _ => None,
        }
    }

    fn set_swap(&mut self, swap: Swap, table: &Table) {
        self.choices.set_swap(self.view(table), swap);
        self.pointer = Pointer::List(None);
    }

    fn next(&mut self, by: i32, table: &Table) {
        let view = self.view(table);
        if self.choices.actors.len() > 1 {
            self.choices.select_next(view, by);
            self.pointer = self.choices.first_pointer(view);
        } else if !self.choices.all.is_empty() {
            let count = self.choices.all.len();
            self.point_at(
                self.choices
                    .under(self.pointer)
                    .map_or(if by > 0 { 0 } else { count - 1 }, |now| cycle(now, by, count)),
            );
        }
    }

    /// Arrows run along the list, cross from it to the board, and come back over the board's edge.
    fn steer(&mut self, key: Key, table: &Table) {
        let (grid, listed) = (table.scenario().board.grid, self.choices.listed());
        let is_across = self.drawn.has_strip
            && matches!(self.choices.all.first(), Some(Choice { place: Place::Card(..), .. }));
        let (back, forth, out, home) = if is_across {
            (Key::Left, Key::Right, Key::Up, Key::Down)
        } else {
            (Key::Up, Key::Down, Key::Left, Key::Right)
        };
        self.pointer = match self.pointer {
            Pointer::List(now) if !listed.is_empty() && key != out => {
                let now = listed.iter().position(|&index| Some(index) == now);
                let by = i32::from(key == forth) - i32::from(key == back);
                Pointer::List(Some(listed[now.map_or(0, |now| cycle(now, by, listed.len()))]))
            }
            Pointer::List(_) => {
                let view = table.view(None);
                let own = view.forces().iter().find(|(_, piece)| Some(piece.wing) == view.to_act());
                Pointer::Board(own.map_or(Hex::at(0, 0), |(_, piece)| piece.hex()))
            }
            Pointer::Board(hex) => {
                let row = hex.row() + i16::from(key == Key::Down) - i16::from(key == Key::Up);
                let column = hex.column().min(grid.row_length(row) - 1) + i16::from(key == Key::Right)
                    - i16::from(key == Key::Left);
                match (Hex::at(column, row), listed.first()) {
                    (next, _) if grid.contains(next) => Pointer::Board(next),
                    (_, Some(&first)) if key == home => Pointer::List(Some(first)),
                    _ => Pointer::Board(hex),
                }
            }
        };
    }

    fn take(&mut self, index: usize, table: &Table) -> Option<Request> {
        match self.choices.all.get(index)?.deed {
            Deed::Act(action) => return Some(Command::Act(action).into()),
            Deed::Give(card) => self.set_swap(Swap::Taking(card), table),
        }
        None
    }

    /// Takes the choice in a hex, or selects the piece there, or says why neither can be done.
    fn take_hex(&mut self, hex: Hex, table: &Table) -> Option<Request> {
        let view = self.view(table);
        self.pointer = Pointer::Board(hex);
        if let Some(index) = self.choices.under(self.pointer) {
            return self.take(index, table);
        }
        let there = self.choices.actors.iter().copied().filter(|&piece| view.piece(piece).hex() == hex);
        match there.min_by_key(|&piece| Some(piece) == self.choices.selected) {
            Some(piece) => self.choices.select(view, piece),
            None => self.notice = self.refusal_at(view, hex),
        }
        None
    }

    /// Why the kind of thing on offer cannot be done at a hex, or by the friend who stands there.
    pub(super) fn refusal_at(&self, view: View, hex: Hex) -> Option<Refusal> {
        let offered = self.choices.all.first()?.action()?;
        let there = view.forces().foremost_at(hex);
        let friend = there.filter(|&piece| Some(view.piece(piece).side) == view.side());
        let meant =
            friend.and_then(|friend| offered.done_by(friend)).or_else(|| offered.aimed_at(hex, there))?;
        view.why_not(meant)
    }
}
