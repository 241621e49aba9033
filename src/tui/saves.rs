//! Every saved game, to continue, watch, name or delete.

use std::path::{Path, PathBuf};

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::canvas::{Canvas, fitted};
use super::field::Field;
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Ink, Look, RAISED};
use super::input::{Input, Key, Press, Typed};
use super::question::Question;
use super::sheet::{Sheet, menu_mark};
use super::{Request, layout};
use crate::content::printable;
use crate::table::Summary;

const WIDEST: u16 = 110;
const LONGEST_NAME: usize = 40;
/// Two lines and a gap.
const ROWS_EACH: u16 = 3;

#[derive(Debug)]
pub enum SavesRequest {
    Name(PathBuf, String),
    Delete(PathBuf),
    Restore(PathBuf),
    /// One that has been deleted, for good.
    Erase(PathBuf),
}

pub struct ListedSave {
    pub summary: Summary,
    /// When it was last played, by the player's own clock.
    pub date: String,
    pub is_deleted: bool,
}

#[derive(Clone, Copy)]
enum SavesSpot {
    Save(usize),
    Key(Key),
}

#[derive(Default)]
pub struct SavesScreen {
    pub saves: Vec<ListedSave>,
    pub notice: Option<String>,
    pointed: usize,
    /// The first that is shown.
    top: usize,
    naming: Option<Field>,
    question: Option<Question<SavesRequest>>,
    spots: Hotspots<SavesSpot>,
    /// The window, as last drawn.
    is_too_small: bool,
}

impl SavesScreen {
    pub fn find(&mut self, path: &Path) -> Option<&mut ListedSave> {
        self.saves.iter_mut().find(|save| save.summary.path == path)
    }

    pub fn handle(&mut self, typed: Typed) -> Option<Request> {
        let press @ Press { input, .. } = match typed {
            Typed::Press(press) => press,
            Typed::Paste(text) => {
                self.naming.as_mut()?.paste(&text);
                return None;
            }
        };
        if self.is_too_small {
            return layout::handle_too_small(input);
        }
        if self.question.is_some() {
            return Question::answer(&mut self.question, press).map(Request::Saves);
        }
        let key = match (input, self.spots.under(input)) {
            (Input::Key(key), _) | (Input::Click(_), Some(SavesSpot::Key(key))) => key,
            _ if self.naming.is_some() => return None,
            (Input::Scroll(lines), _) => return self.step(lines.signum() as isize),
            // The first click points, so that the keys below can be clicked for it.
            (Input::Click(_), Some(SavesSpot::Save(index))) => {
                (std::mem::replace(&mut self.pointed, index) == index).then_some(Key::Enter)?
            }
            _ => return None,
        };
        self.notice = None;
        if let Some(name) = &mut self.naming {
            name.edit(key);
            let name = self.naming.take_if(|_| matches!(key, Key::Enter | Key::Escape))?;
            let path = self.saves.get(self.pointed).filter(|_| key == Key::Enter)?.summary.path.clone();
            return Some(Request::Saves(SavesRequest::Name(path, name.text().trim().into())));
        }
        match key.command() {
            Key::Up | Key::BackTab => self.step(-1),
            Key::Down | Key::Tab => self.step(1),
            Key::PageUp => self.step(-6),
            Key::PageDown => self.step(6),
            Key::Escape => Some(Request::Title),
            Key::Char('q') => Some(Request::Quit),
            key => self.act(key),
        }
    }

    fn act(&mut self, key: Key) -> Option<Request> {
        let ListedSave { summary, is_deleted, .. } = self.saves.get(self.pointed)?;
        let path = summary.path.clone();
        match (key, is_deleted) {
            (Key::Enter, false) if summary.is_unfinished() => return Some(Request::Resume(path)),
            (Key::Enter | Key::Char('w'), false) => return Some(Request::Replay(path, None)),
            (Key::Char('d') | Key::Delete, false) => return Some(Request::Saves(SavesRequest::Delete(path))),
            (Key::Char('u') | Key::Enter, true) => return Some(Request::Saves(SavesRequest::Restore(path))),
            (Key::Char('n'), false) => {
                let name = summary.game.as_ref()?.name.as_deref().unwrap_or_default();
                self.naming = Some(Field::new(name, LONGEST_NAME));
            }
            (Key::Char('x'), true) => {
                let question = "Erase it for good? There is no way back.";
                self.question = Some(Question::new(question, SavesRequest::Erase(path)));
            }
            _ => {}
        }
        None
    }

    fn step(&mut self, by: isize) -> Option<Request> {
        self.pointed = self.pointed.saturating_add_signed(by).min(self.saves.len().saturating_sub(1));
        None
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let canvas = &mut Canvas::new(buffer, look);
        let screen = canvas.area();
        self.spots.clear();
        self.is_too_small = layout::is_too_small(screen);
        if self.is_too_small {
            return layout::draw_too_small(canvas);
        }
        self.step(0);
        canvas.fill(Rect { height: 1, ..screen }, Ink::chip(RAISED));
        let place =
            self.saves.get(self.pointed).map(|_| format!(": {} of {}", self.pointed + 1, self.saves.len()));
        canvas.text(1, 0, &format!("Saved games{}", place.unwrap_or_default()), Ink::chip(RAISED));

        let body = Rect { y: 2, height: screen.height - 4, ..screen };
        let body = layout::centre(body, WIDEST.min(screen.width - 2), body.height);
        let shown = usize::from((body.height + 1) / ROWS_EACH);
        self.top = self.top.clamp((self.pointed + 1).saturating_sub(shown), self.pointed);
        let mut sheet = Sheet::new(body.width);
        for (index, save) in self.saves.iter().enumerate().skip(self.top).take(shown) {
            sheet.spot(SavesSpot::Save(index), |sheet| write_save(sheet, save, index == self.pointed));
            sheet.gap();
        }
        if self.saves.is_empty() {
            sheet.text("There are none yet. Every game is saved as it is played.", Ink::TEXT);
        }
        sheet.draw(canvas, body, &mut self.spots);

        let (prompt, ink) = match (&self.naming, &self.notice, self.saves.get(self.pointed)) {
            (Some(name), ..) => (format!("Name: {}", name.shown()), Ink::HEADING),
            (_, Some(notice), _) => (notice.clone(), Ink::ALARM),
            (.., Some(save)) => (printable(&save.summary.path.to_string_lossy()), Ink::FAINT),
            _ => (String::new(), Ink::FAINT),
        };
        canvas.text(1, screen.bottom() - 2, &fitted(&prompt, screen.width - 2), ink);
        hints::draw(canvas, self.hints(), &mut self.spots, SavesSpot::Key);
        self.question.iter_mut().for_each(|question| question.draw(canvas));
    }

    fn hints(&self) -> Vec<Hint> {
        if self.naming.is_some() {
            return vec![Hint::new(Key::Enter, "done"), Hint::new(Key::Escape, "cancel")];
        }
        let (name, delete) = ((Key::Char('n'), "name"), (Key::Char('d'), "delete"));
        let own = match self.saves.get(self.pointed) {
            None => vec![],
            Some(save) if save.is_deleted => {
                vec![(Key::Char('u'), "bring it back"), (Key::Char('x'), "erase")]
            }
            Some(save) if save.summary.is_unfinished() => {
                vec![(Key::Enter, "continue"), (Key::Char('w'), "watch"), name, delete]
            }
            Some(_) => vec![(Key::Enter, "watch"), name, delete],
        };
        let keys = own.into_iter().chain([(Key::Escape, "back"), (Key::Char('q'), "quit")]);
        [Hint::group("↑↓", "point")].into_iter().chain(keys.map(|(key, does)| Hint::new(key, does))).collect()
    }
}

fn write_save(
    sheet: &mut Sheet<SavesSpot>,
    ListedSave { summary, date, is_deleted }: &ListedSave,
    is_pointed: bool,
) {
    let (mark, ink) = menu_mark(is_pointed);
    let (ink, date) = if *is_deleted {
        (Ink::FAINT, ("deleted".into(), Ink::ALARM))
    } else {
        (ink, (date.clone(), Ink::FAINT))
    };
    let battle = (summary.label() != summary.title).then_some(&summary.title);
    let about = battle.into_iter().chain(summary.series().map(|series| &series.title));
    let title = about.fold(summary.label().to_owned(), |title, more| format!("{title} · {more}"));
    sheet.row(vec![(mark.into(), ink)], (title, ink), date);
    let indent = vec![("    ".into(), Ink::FAINT)];
    match &summary.game {
        Some(game) => {
            let turn = if game.is_over || *is_deleted { Ink::FAINT } else { Ink::TEXT };
            let facts = format!("{} · {} · round {}", game.players, game.score, game.round);
            sheet.row(indent, (facts, Ink::FAINT), (fitted(&game.turn, sheet.width() / 2), turn));
        }
        None => sheet.hanging(indent, "It cannot be read. Enter says why.", Ink::FAINT),
    }
}
