//! What keys and clicks do.

use ratatui_core::layout::Position;

use super::chat::Chat;
use super::choices::{Choice, Deed, Place, Swap};
use super::menu::Menu;
use super::pager::Pager;
use super::purposes::Accepted;
use super::review;
use super::verbs::Verb;
use super::{BattleScreen, BattleSpot, Overlay, Pointer, Stage};
use crate::engine::scenario::Sections;
use crate::engine::{Action, Asked, Piece, Refusal, View};
use crate::hex::Hex;
use crate::table::{Command, Table, TableRequest};
use crate::tui::input::{Input, Key, Press, cycle};
use crate::tui::{Motion, Question, Request, layout};

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Table(TableRequest::Command(command))
    }
}

impl BattleScreen {
    pub fn handle(&mut self, press: impl Into<Press>, table: &Table) -> Option<Request> {
        let press @ Press { input, .. } = press.into();
        let spot = self.drawn.spots.under(input);
        let input = match (input, spot) {
            (Input::Click(_), Some(BattleSpot::Key(key))) => Input::Key(key),
            _ => input,
        };
        if self.drawn.board.is_none() {
            return layout::handle_too_small(input);
        }
        if self.question.is_some() {
            return Question::answer(&mut self.question, press).map(|action| Command::Act(action).into());
        }
        if let Some(overlay) = self.overlay.take() {
            self.run = None;
            let (overlay, request) = match overlay {
                // The second of a double click would land on whatever the first has put there.
                Overlay::Menu(_) if press.is_repeat() && matches!(input, Input::Click(_)) => {
                    (Some(overlay), None)
                }
                Overlay::Menu(menu) if let Some(verb) = menu.chosen_verb(input, spot) => {
                    (None, self.obey(verb, table))
                }
                Overlay::Menu(menu) => menu.handle(input, spot, table),
                Overlay::Chat(chat) => chat.handle(input),
                Overlay::Pager(pager) => (pager.handle(input, spot).map(Overlay::Pager), None),
            };
            self.overlay = overlay.or(self.overlay.take());
            return request;
        }
        match input {
            Input::Point(at) => self.hover(at, spot),
            Input::Click(_) if let Some(BattleSpot::Pan(key)) = spot => self.pan(key, table),
            Input::Scroll(lines)
                if self.drawn.board.is_some_and(|board| board.area.height > board.window.height) =>
            {
                self.pan(if lines < 0 { Key::Up } else { Key::Down }, table)
            }
            Input::Scroll(..0) => self.overlay = Some(Overlay::Pager(Pager::log())),
            Input::Key(_) | Input::Click(_) => {
                self.note_press(press, table);
                let request = self.press(Press { input, ..press }, spot, table)?;
                return self
                    .within_lesson(request, table)
                    .and_then(|request| self.vet(request, press, table));
            }
            _ => {}
        }
        None
    }

    /// Scrolls a large board, by putting the cursor a little beyond its edge.
    fn pan(&mut self, key: Key, table: &Table) {
        let Some(board) = self.drawn.board else { return };
        let (seen, size) = (board.visible(), board.size);
        let (middle, reach) =
            (Position::new(seen.x + seen.width / 2, seen.y + seen.height / 2), 2 * size.width);
        let goal = match key {
            Key::Left => Position { x: seen.x.saturating_sub(reach), ..middle },
            Key::Right => Position { x: seen.right() + reach, ..middle },
            Key::Up => Position { y: seen.y.saturating_sub(size.height), ..middle },
            _ => Position { y: seen.bottom() + size.height, ..middle },
        };
        let distance =
            |&hex: &Hex| board.body(hex).x.abs_diff(goal.x) + 2 * board.body(hex).y.abs_diff(goal.y);
        self.pointer =
            table.scenario().board.grid.hexes().min_by_key(distance).map_or(self.pointer, Pointer::Board);
    }

    fn hover(&mut self, at: Position, spot: Option<BattleSpot>) {
        match (spot, self.drawn.board.and_then(|board| board.hex_at(at))) {
            (_, Some(hex)) => self.pointer = Pointer::Board(hex),
            (Some(BattleSpot::Held(card)), _) => self.peeked = Some(card),
            (Some(BattleSpot::Choice(index)), _) => self.point_at(index),
            _ => {}
        }
    }

    pub(super) fn point_at(&mut self, index: usize) {
        self.pointer = match self.choices.all.get(index).map(|choice| choice.place) {
            Some(Place::Board(hex, _)) if self.choices.under(Pointer::Board(hex)) == Some(index) => {
                Pointer::Board(hex)
            }
            _ => Pointer::List(Some(index)),
        };
    }

    /// A key or a click skips whatever is being played out, and still acts, unless another person is
    /// now to act or the game has ended. Enter only skips: it would take a choice that has not been seen.
    fn press(
        &mut self,
        press @ Press { input, .. }: Press,
        spot: Option<BattleSpot>,
        table: &Table,
    ) -> Option<Request> {
        if self.playback.is_held() {
            let aside = input
                .key()
                .into_iter()
                .flat_map(Verb::on)
                .find(|verb| matches!(verb, Verb::Help | Verb::Menu | Verb::Quit | Verb::Zoom));
            if aside.is_none() {
                self.playback.release();
            }
            return self.obey(aside?, table);
        }
        let was_watching = self.stage(table) == Stage::Watching;
        self.accepted.take_if(|_| !was_watching);
        let to_act = table.view(None).to_act();
        let is_unseen = was_watching
            && self.has_changed_hands(table)
            && !table.computer_is_to_act()
            && !self.is_waiting(table);
        self.last_decider = if table.computer_is_to_act() { self.last_decider } else { to_act };
        self.skip();
        (self.notice, self.is_out_of_turn) = (None, false);

        let key = input.key();
        let verb = key.into_iter().flat_map(Verb::on).find(|&verb| self.allows(verb, table));
        if is_unseen
            && verb.is_none_or(|verb| {
                matches!(
                    verb,
                    Verb::Accept
                        | Verb::Hint
                        | Verb::Done
                        | Verb::Waive
                        | Verb::GoOn
                        | Verb::Rematch
                        | Verb::Replay
                )
            })
        {
            return None;
        }
        if let Some(verb) = verb {
            return self.obey(verb, table);
        }
        match (self.stage(table), key, input) {
            (Stage::Watching, Some(Key::Enter), _) if self.is_waiting(table) => {
                (!self.sides(table).is_empty()).then_some(Request::Table(TableRequest::Hurry))
            }
            _ if self.is_waiting(table) => self.look_round(input, spot, was_watching, table),
            (Stage::Watching, ..) => Some(Request::Table(TableRequest::Hurry)),
            (_, Some(Key::Enter), _) if was_watching => None,
            (Stage::HandOver, Some(Key::Enter), _) => {
                self.pass_hand_over(press, table);
                None
            }
            (Stage::Over, Some(key), _)
                if self.allows(Verb::Replay, table)
                    && let Some(turn) = table.review().and_then(|review| review::turn_for(review, key)) =>
            {
                table.save_path().map(|path| Request::Replay(path.into(), Some(turn)))
            }
            (Stage::Over, Some(Key::Enter), _) if self.allows(Verb::GoOn, table) => {
                Some(Request::Propose(Motion::Rematch))
            }
            (Stage::Over, Some(Key::Enter), _) => self.company().is_none().then_some(Request::Title),
            (_, Some(key), _) => self.press_key(key, table),
            (Stage::Deciding, _, Input::Click(at)) => match spot {
                Some(BattleSpot::Choice(index)) => self.take(index, table),
                _ => self.take_hex(self.drawn.board?.hex_at(at)?, table),
            },
            _ => None,
        }
    }

    /// All that can be done out of turn.
    fn look_round(
        &mut self,
        input: Input,
        spot: Option<BattleSpot>,
        was_watching: bool,
        table: &Table,
    ) -> Option<Request> {
        match (input.key(), input) {
            (Some(key @ (Key::Up | Key::Down | Key::Left | Key::Right | Key::PageUp | Key::Escape)), _) => {
                return self.press_key(key, table);
            }
            (Some(Key::BackTab), _) => self.peek(-1, table),
            (_, Input::Click(at)) => self.hover(at, spot),
            _ if was_watching || self.is_replay() => {}
            _ => self.is_out_of_turn = true,
        }
        None
    }

    fn press_key(&mut self, key: Key, table: &Table) -> Option<Request> {
        match (key, self.pointer) {
            (Key::Up | Key::Down | Key::Left | Key::Right, _) => self.steer(key, table),
            (Key::Enter, Pointer::Board(hex)) => return self.take_hex(hex, table),
            (Key::Enter, Pointer::List(None))
                if self.allows(Verb::Accept, table) && !self.view(table).needs_cards() =>
            {
                return self.obey(Verb::Accept, table);
            }
            (Key::Enter, Pointer::List(None))
                if matches!(self.choices.all.first(), Some(Choice { place: Place::Card(..), .. })) =>
            {
                self.tell("Press a card's number, or point at it with Tab first.".into())
            }
            (Key::Enter, pointer) => return self.take(self.choices.under(pointer)?, table),
            (Key::BackTab, _) => self.next(-1, table),
            (Key::PageUp, _) => self.overlay = Some(Overlay::Pager(Pager::log())),
            (Key::Escape, _) if self.choices.swap != Swap::Off => self.set_swap(Swap::Off, table),
            (Key::Escape, _) if self.threats.is_some() => self.threats = None,
            (Key::Escape, _) if self.choices.proposal.is_some() && self.choices.selected.is_some() => {
                self.choices.select(self.view(table), None);
                self.pointer = Pointer::List(None);
            }
            // It backs out of a chain of choices about one piece.
            (Key::Escape, _) if self.view(table).subject().is_some() && self.allows(Verb::Undo, table) => {
                return self.obey(Verb::Undo, table);
            }
            (Key::Escape, _) => return self.obey(Verb::Menu, table),
            (Key::Char(' '), _) if self.stage(table) == Stage::Deciding => {
                self.notice = self.view(table).why_not(Action::Done)
            }
            (Key::Char('x'), _) if self.view(table).is_asked(Asked::Card) => {
                self.notice = why_no_swap(self.view(table))
            }
            (Key::Char('u'), _) if self.stage(table) == Stage::Deciding => return Some(Command::Undo.into()),
            (Key::Char(key), _) => {
                return self.take(self.choices.all.iter().position(|choice| choice.key == Some(key))?, table);
            }
            _ => {}
        }
        None
    }

    fn obey(&mut self, verb: Verb, table: &Table) -> Option<Request> {
        let view = self.view(table);
        match verb {
            Verb::Accept => {
                self.accepted =
                    self.choices.proposal.clone().map(|plan| Accepted { plan, at: table.log_len() });
                return Some(Request::Table(TableRequest::AcceptProposal));
            }
            Verb::Hint => {
                self.choices.propose(view);
                self.pointer = Pointer::List(None);
            }
            Verb::Zoom => self.camera.toggle_zoom(),
            Verb::Done => return Some(Command::Act(Action::Done).into()),
            Verb::Waive => return Some(Request::Table(TableRequest::Waive)),
            Verb::Deck => self.overlay = Some(Overlay::Pager(Pager::deck())),
            Verb::More => self.choices.move_labels(view),
            Verb::Cards => self.peek(1, table),
            Verb::Chat => self.overlay = Some(Overlay::Chat(Chat::new(self.has_distant_ally(table)))),
            Verb::Seats => return Some(Request::OpenLobby),
            Verb::Report => self.hides_report ^= true,
            Verb::Rematch | Verb::GoOn => return Some(Request::Propose(Motion::Rematch)),
            Verb::Replay => return table.save_path().map(|path| Request::Replay(path.into(), None)),
            Verb::Next => self.next(1, table),
            Verb::Swap => {
                self.set_swap(if self.choices.swap == Swap::Off { Swap::Giving } else { Swap::Off }, table)
            }
            Verb::Undo => return Some(Command::Undo.into()),
            Verb::Threats => self.threats = self.threats.is_none().then(|| view.threats()),
            Verb::Log => self.overlay = Some(Overlay::Pager(Pager::log())),
            Verb::Menu => self.overlay = Some(Overlay::Menu(Menu::new(self, table))),
            Verb::Help => self.overlay = Some(Overlay::Pager(Pager::help())),
            Verb::Quit => return Some(Request::Quit),
        }
        None
    }

    fn set_swap(&mut self, swap: Swap, table: &Table) {
        self.choices.set_swap(self.view(table), swap);
        self.pointer = Pointer::List(None);
    }

    fn next(&mut self, by: i32, table: &Table) {
        let view = self.view(table);
        if self.choices.has_other_actors() {
            self.choices.select_next(view, by);
            self.pointer = self.choices.first_pointer();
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
                let hand = if self.drawn.board.is_some_and(|board| board.is_turned) { -1 } else { 1 };
                let along = |forth, back| hand * (i16::from(key == forth) - i16::from(key == back));
                let row = hex.row() + along(Key::Down, Key::Up);
                let column = hex.column().min(grid.row_length(row) - 1) + along(Key::Right, Key::Left);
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
            Deed::Both(actions) => return Some(Request::Table(TableRequest::Acts(actions))),
            Deed::Give(card) => self.set_swap(Swap::Taking(card), table),
        }
        None
    }

    /// Takes the choice in a hex, or selects the piece there, or says why neither can be done.
    fn take_hex(&mut self, hex: Hex, table: &Table) -> Option<Request> {
        let view = self.view(table);
        // An enemy is the same target in either of its hexes.
        let enemy = view
            .forces()
            .holder_of(hex)
            .map(|id| view.piece(id))
            .filter(|piece| Some(piece.side) != view.side());
        let hex = enemy.map_or(hex, Piece::hex);
        self.pointer = Pointer::Board(hex);
        if let Some(index) = self.choices.under(self.pointer) {
            return self.take(index, table);
        }
        let sections = view.side().map(|side| view.scenario().board.sections(hex, side));
        let sections = sections.into_iter().flat_map(Sections::iter).map(Action::Section);
        match sections.filter(|section| view.actions().contains(section)).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Some(Command::Act(only).into()),
            _ => {
                self.tell(format!("{hex} is on the line between two sections. Point further in."));
                return None;
            }
        }
        let there: Vec<_> =
            self.choices.actors.iter().copied().filter(|&piece| view.piece(piece).hex() == hex).collect();
        let after_selected = there
            .iter()
            .position(|&piece| Some(piece) == self.choices.selected)
            .map_or(0, |now| cycle(now, 1, there.len()));
        let is_friend = view.forces().at(hex).any(|piece| Some(view.piece(piece).side) == view.side());
        let is_choosing_for_piece = view.subject().is_some() && view.scenario().rules.wings_share_turn;
        match there.get(after_selected) {
            Some(&piece) => self.choices.select(view, Some(piece)),
            // A friend who is no goal is another piece to take up, so the one in hand is put down.
            None if is_friend && is_choosing_for_piece && self.allows(Verb::Undo, table) => {
                return self.obey(Verb::Undo, table);
            }
            None => self.notice = self.refusal_at(view, hex),
        }
        None
    }

    /// Why the kind of thing on offer cannot be done at a hex, or by the friend who stands there.
    pub(super) fn refusal_at(&self, view: View, hex: Hex) -> Option<Refusal> {
        let on_board = self.choices.all.iter().find(|choice| matches!(choice.place, Place::Board(..)));
        let offered = on_board.or(self.choices.all.first())?.action()?;
        let there = view.forces().foremost_at(hex);
        let friend = there.filter(|&piece| Some(view.piece(piece).side) == view.side());
        let meant =
            friend.and_then(|friend| offered.done_by(friend)).or_else(|| offered.aimed_at(hex, there))?;
        view.why_not(meant)
    }
}

fn why_no_swap(view: View) -> Option<Refusal> {
    let wing = view.to_act()?;
    let with = view.scenario().partners_of(wing).chain(view.scenario().allies_of(wing)).next()?;
    let (&mine, &theirs) = view.hand(wing)?.first().zip(view.hand(with)?.first())?;
    view.why_not(Action::Swap { mine, theirs, with })
}
