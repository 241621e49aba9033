//! The screen on which a board is drawn.

mod brush;
mod controls;
mod draw;
mod settings;

use brush::{Brush, Tool};
use ratatui_core::layout::Position;
use settings::Setting;

use super::board::Geometry;
use super::field::Field;
use super::hotspots::Hotspots;
use super::layout::Zoom;
use super::{Key, Question, Request};
use crate::content::Problems;
use crate::content::draft::{Draft, Edit};
use crate::hex::Hex;
use crate::sim::Tally;

/// What it asks about its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorRequest {
    Save,
    /// Though another program has changed it.
    Overwrite,
    Reload,
}

/// How the player came to it, which is where leaving goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    Command,
    Title,
}

/// What a yes would do.
#[derive(Clone, Copy)]
enum Answer {
    File(EditorRequest),
    Leave,
}

#[derive(Clone, Copy)]
enum EditorSpot {
    Key(Key),
    Setting(Setting),
    /// An entry of the tool's palette.
    Swatch(usize),
    /// The hex of a problem.
    Hex(Hex),
}

/// What the arrow keys are moving.
enum Focus {
    /// With the pen down, each hex that the cursor comes to is drawn on.
    Map {
        is_pen_down: bool,
    },
    Panel(Setting),
    Typing(Setting, Field),
}

pub struct EditorScreen {
    draft: Draft,
    /// The file's.
    name: String,
    entrance: Entrance,
    /// What would be written, when it was last opened or saved.
    saved: Vec<u8>,
    brush: Brush,
    focus: Focus,
    cursor: Hex,
    /// The games that have tried the board as it is now, and whether more are to come.
    games: Option<(Tally, bool)>,
    shows_fighting: bool,
    notice: Option<String>,
    question: Option<Question<Answer>>,
    zoom: Zoom,
    scroll: Position,
    /// As last drawn. `None` if the window was too small.
    board: Option<Geometry>,
    spots: Hotspots<EditorSpot>,
}

impl EditorScreen {
    pub fn new(draft: Draft, name: String, entrance: Entrance) -> Self {
        let grid = draft.scenario().board.grid;
        Self {
            saved: draft.bytes(),
            brush: Brush::new(draft.scenario()),
            cursor: Hex::at(grid.columns() / 2, grid.rows() / 2),
            draft,
            name,
            entrance,
            focus: Focus::Map { is_pen_down: false },
            games: None,
            shows_fighting: false,
            notice: None,
            question: None,
            zoom: Zoom::Close,
            scroll: Position::ORIGIN,
            board: None,
            spots: Hotspots::default(),
        }
    }

    pub const fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Whether leaving would lose nothing.
    pub fn is_saved(&self) -> bool {
        self.draft.bytes() == self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.draft.bytes();
    }

    /// In place of the prompt, until the next key.
    pub fn tell(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    pub fn ask(&mut self, text: &str, request: EditorRequest) {
        self.question = Some(Question::new(text, Answer::File(request)));
    }

    pub fn show_games(&mut self, tally: Tally, is_running: bool) {
        self.games = Some((tally, is_running));
    }

    /// Ctrl-C asks as `q` does. A second leaves, and the work is then put by.
    pub fn interrupt(&mut self) -> Option<Request> {
        if self.question.is_some() || self.is_saved() { Some(Request::Quit) } else { self.leave() }
    }

    fn leave(&mut self) -> Option<Request> {
        if !self.is_saved() {
            self.question =
                Some(Question::new("Your changes are not saved. Leave, and lose them?", Answer::Leave));
            return None;
        }
        Some(if self.entrance == Entrance::Title { Request::Title } else { Request::Quit })
    }

    /// Whatever changes the board goes through here, so that nothing is left pointing at what has gone.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let before = self.draft.scenario().clone();
        let result = change(&mut self.draft);
        let (scenario, grid) = (self.draft.scenario(), self.draft.scenario().board.grid);
        if !std::sync::Arc::ptr_eq(&before, scenario) {
            let row = self.cursor.row().min(grid.rows() - 1);
            (self.cursor, self.games) =
                (Hex::at(self.cursor.column().min(grid.row_length(row) - 1), row), None);
            self.brush.suit(scenario);
            let settings = Setting::of(&self.brush, scenario);
            if matches!(self.focus, Focus::Panel(setting) | Focus::Typing(setting, _) if !settings.contains(&setting))
            {
                self.take_up(self.brush.tool);
            }
        }
        result
    }

    fn edit(&mut self, edit: &Edit) {
        if let Err(problems) = self.change(|draft| draft.edit(edit)) {
            self.refuse(&problems);
        }
    }

    fn refuse(&mut self, problems: &Problems) {
        self.tell(format!("That cannot be done: {}", problems.summary()));
    }

    fn take_up(&mut self, tool: Tool) {
        self.brush.tool = tool;
        self.brush.suit(self.draft.scenario());
        self.focus = if tool == Tool::Battle {
            Focus::Panel(Setting::Name)
        } else {
            Focus::Map { is_pen_down: false }
        };
    }
}
