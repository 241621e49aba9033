//! What the editor's keys and clicks do.

use ratatui_core::layout::Position;

use super::brush::Tool;
use super::settings::Setting;
use super::{Answer, EditorRequest, EditorScreen, EditorSpot, Focus};
use crate::content::draft::Draft;

use crate::hex::{Direction, Hex};
use crate::players::Level;
use crate::table::{Holder, Setup};
use crate::tui::field::Field;
use crate::tui::layout::{self, Zoom};
use crate::tui::{Input, Key, Press, Question, Request, Typed, cycle};

const LONGEST_NAME: usize = 60;
const LONGEST_BRIEFING: usize = 1500;

impl EditorScreen {
    pub fn handle(&mut self, typed: Typed) -> Option<Request> {
        let press @ Press { input, .. } = match (typed, &mut self.focus) {
            (Typed::Press(press), _) => press,
            (Typed::Paste(text), Focus::Typing(_, field)) => {
                field.paste(&text);
                return None;
            }
            (Typed::Paste(_), _) => return None,
        };
        if self.board.is_none() {
            return layout::handle_too_small(input).filter(|_| self.is_saved());
        }
        if self.question.is_some() {
            return match Question::answer(&mut self.question, press)? {
                Answer::File(request) => Some(Request::Editor(request)),
                Answer::Leave => {
                    self.mark_saved();
                    self.leave()
                }
            };
        }
        if matches!(input, Input::Key(_) | Input::Click(_)) {
            self.notice = None;
        }
        match (input, self.spots.under(input)) {
            (Input::Key(key), _) | (Input::Click(_), Some(EditorSpot::Key(key))) => return self.press(key),
            (Input::Click(_), Some(spot)) => self.click(spot, input),
            (Input::Click(at) | Input::Drag(at) | Input::Point(at), None) => drop(self.point(at, input)),
            (Input::Scroll(lines), _) => self.step(if lines < 0 { Key::Up } else { Key::Down }, 3),
            _ => {}
        }
        None
    }

    fn click(&mut self, spot: EditorSpot, input: Input) {
        self.finish_typing();
        match spot {
            EditorSpot::Swatch(place) => self.brush.choose(place, self.draft.scenario()),
            EditorSpot::Hex(hex) => self.cursor = hex,
            EditorSpot::Setting(setting) => {
                self.turn(setting, if self.spots.turning(input) == Key::Left { -1 } else { 1 });
                if self.brush.tool == Tool::Battle && matches!(self.focus, Focus::Panel(_)) {
                    self.focus = Focus::Panel(setting);
                }
            }
            EditorSpot::Key(_) => {}
        }
    }

    /// The mouse is on the map.
    fn point(&mut self, at: Position, input: Input) -> Option<()> {
        let (board, was) = (self.board?, (self.cursor, self.brush.side));
        self.cursor = board.hex_at(at)?;
        if self.brush.tool == Tool::Walls && self.brush.side.is_some() {
            let (x, y) = board.middle(self.cursor);
            let (right, down) =
                (i32::from(at.x + board.scroll.x) - x, 2 * i32::from(at.y + board.scroll.y) - y);
            let (width, height) = (i32::from(board.size.width), i32::from(board.size.height));
            let toward = |side: &Direction| {
                let next = Hex::ORIGIN.step(*side);
                i32::from(next.across()) * right * 2 * height + 3 * i32::from(next.row()) * down * width / 2
            };
            self.brush.side = Direction::ALL.into_iter().max_by_key(toward);
        }
        if matches!(input, Input::Click(_))
            || (matches!(input, Input::Drag(_)) && was != (self.cursor, self.brush.side))
        {
            self.finish_typing();
            self.take_up(self.brush.tool);
            self.put();
        }
        Some(())
    }

    fn put(&mut self) {
        if let Some(edit) = self.brush.put(self.draft.scenario(), self.cursor) {
            self.edit(&edit);
        }
    }

    fn press(&mut self, key: Key) -> Option<Request> {
        if let Focus::Typing(setting, field) = &mut self.focus {
            match key {
                Key::Enter | Key::Tab | Key::Up | Key::Down => self.finish_typing(),
                Key::Escape => self.focus = Focus::Panel(*setting),
                _ => field.edit(key),
            }
            return None;
        }
        let pointed = if let Focus::Panel(setting) = self.focus { Some(setting) } else { None };
        let settings = Setting::of(&self.brush, self.draft.scenario());
        match (key.command(), pointed) {
            (Key::Char(digit @ '1'..='6'), _) => {
                let tool = Tool::ALL[digit as usize - '1' as usize];
                if tool.suits(self.draft.scenario()) {
                    self.take_up(tool);
                }
            }
            (Key::Char('s'), _) => return Some(Request::Editor(EditorRequest::Save)),
            (Key::Char('p'), _) => return self.play(),
            (Key::Char('q'), _) => return self.leave(),
            (Key::Char('u'), _) if !self.change(Draft::undo) => self.tell("There is nothing to undo.".into()),
            (Key::Char('r'), _) if !self.change(Draft::redo) => self.tell("There is nothing to redo.".into()),
            (Key::Char('f'), _) => self.shows_fighting ^= true,
            (Key::Char('z'), _) => {
                self.zoom = if self.zoom == Zoom::Close { Zoom::Preview } else { Zoom::Close }
            }
            (Key::Char(key @ (',' | '.')), _) if settings[0] == Setting::Swatch => {
                self.turn(Setting::Swatch, if key == ',' { -1 } else { 1 })
            }
            (key, Some(setting)) => self.press_in_panel(key, setting, &settings),
            (Key::Tab | Key::BackTab, None) => self.focus = Focus::Panel(settings[0]),
            (key, None) => self.press_on_map(key),
        }
        None
    }

    fn press_in_panel(&mut self, key: Key, setting: Setting, settings: &[Setting]) {
        let place = settings.iter().position(|&other| other == setting).unwrap_or(0);
        let is_button = matches!(setting, Setting::NewWing(_))
            || setting.text(&self.brush, self.draft.scenario()).is_some();
        match key {
            Key::Up | Key::Down => {
                self.focus =
                    Focus::Panel(settings[cycle(place, if key == Key::Up { -1 } else { 1 }, settings.len())])
            }
            Key::Left | Key::Right if !is_button => self.turn(setting, if key == Key::Left { -1 } else { 1 }),
            Key::Enter if is_button => self.turn(setting, 1),
            Key::Tab | Key::BackTab | Key::Enter | Key::Escape if self.brush.tool != Tool::Battle => {
                self.take_up(self.brush.tool)
            }
            Key::Tab | Key::Escape => self.take_up(Tool::Ground),
            _ => {}
        }
    }

    fn press_on_map(&mut self, key: Key) {
        let is_pen_down = matches!(self.focus, Focus::Map { is_pen_down: true });
        match key {
            Key::Up | Key::Down | Key::Left | Key::Right => {
                self.step(key, 1);
                if is_pen_down {
                    self.put();
                }
            }
            Key::PageUp | Key::PageDown => self.step(if key == Key::PageUp { Key::Up } else { Key::Down }, 8),
            Key::Home | Key::End => self.step(if key == Key::Home { Key::Left } else { Key::Right }, 8),
            Key::Char(' ') | Key::Enter => self.put(),
            Key::Char('d') => {
                self.focus = Focus::Map { is_pen_down: !is_pen_down };
                if !is_pen_down {
                    self.put();
                }
            }
            Key::Escape if is_pen_down => self.focus = Focus::Map { is_pen_down: false },
            Key::Char('x') | Key::Delete | Key::Backspace => {
                self.brush.erase(self.draft.scenario(), self.cursor).iter().for_each(|edit| self.edit(edit))
            }
            Key::Char('o') if self.brush.tool == Tool::Walls => self.turn(Setting::WallSide, 1),
            Key::Char('w') if self.brush.tool == Tool::Units => self.turn(Setting::Command, 1),
            _ => {}
        }
    }

    fn step(&mut self, key: Key, hexes: i16) {
        let (grid, along) = (self.draft.scenario().board.grid, |forth, back| {
            hexes * (i16::from(key == forth) - i16::from(key == back))
        });
        let row = (self.cursor.row() + along(Key::Down, Key::Up)).clamp(0, grid.rows() - 1);
        self.cursor = Hex::at(
            (self.cursor.column() + along(Key::Right, Key::Left)).clamp(0, grid.row_length(row) - 1),
            row,
        );
    }

    fn turn(&mut self, setting: Setting, by: i32) {
        let scenario = self.draft.scenario().clone();
        if let Some(text) = setting.text(&self.brush, &scenario) {
            let longest = if setting == Setting::Briefing { LONGEST_BRIEFING } else { LONGEST_NAME };
            self.focus = Focus::Typing(setting, Field::new(&text, longest.max(text.chars().count())));
        } else if let Some(edit) = setting.turn(&mut self.brush, &scenario, by) {
            self.edit(&edit);
        }
    }

    fn finish_typing(&mut self) {
        let Focus::Typing(setting, ref field) = self.focus else { return };
        let edit = setting.typed(&self.brush, self.draft.scenario(), field.text());
        self.focus = Focus::Panel(setting);
        if let Some(edit) = &edit {
            self.edit(edit);
        }
    }

    /// The player has the side whose pieces he last chose to put down, and the computer the other.
    fn play(&mut self) -> Option<Request> {
        let mut setup =
            Setup::new(self.draft.files().clone()).inspect_err(|problems| self.refuse(problems)).ok()?;
        let side = setup.scenario.side_of(self.brush.command(&setup.scenario).wing);
        for (wing, seat) in setup.seats.wings.iter_mut() {
            let is_own = setup.scenario.side_of(wing) == side;
            seat.holder =
                if is_own { Holder::Person(String::new()) } else { Holder::Computer(Level::Regular) };
        }
        Some(Request::Start(setup.into()))
    }
}
