//! The offer to save a game somewhere else, on leaving one whose own save has failed.

use std::path::PathBuf;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Margin;

use super::canvas::Canvas;
use super::field::Field;
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{FLAME, Ink, Look};
use super::input::{Input, Key, Press, Typed};
use super::layout;
use super::question::Question;
use super::sheet::Sheet;
use crate::content::printable;

const WIDTH: u16 = 72;
const LONGEST_PATH: usize = 400;

pub enum Rescue {
    SaveAs(PathBuf),
    Lose,
    Stay,
}

pub struct RescueForm {
    /// Why the last attempt to save failed.
    pub trouble: String,
    path: Field,
    question: Option<Question<Rescue>>,
    spots: Hotspots<Key>,
}

impl RescueForm {
    pub fn new(trouble: String, suggestion: &str) -> Self {
        Self {
            trouble,
            path: Field::new(&printable(suggestion), LONGEST_PATH),
            question: None,
            spots: Hotspots::default(),
        }
    }

    pub fn handle(&mut self, typed: Typed) -> Option<Rescue> {
        let key = match typed {
            Typed::Press(press) if self.question.is_some() => {
                return Question::answer(&mut self.question, press);
            }
            Typed::Press(Press { input: Input::Key(key), .. }) => key,
            Typed::Press(Press { input: input @ Input::Click(_), .. }) => self.spots.under(input)?,
            Typed::Press(_) => return None,
            Typed::Paste(text) => {
                self.path.paste(&text);
                return None;
            }
        };
        match key {
            Key::Enter => return Some(Rescue::SaveAs(self.path.text().trim().into())),
            Key::Escape => return Some(Rescue::Stay),
            Key::Tab => {
                self.question =
                    Some(Question::new("Leave, and lose all the play that is not saved?", Rescue::Lose))
            }
            _ => self.path.edit(key),
        }
        None
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let (canvas, mut sheet) = (&mut Canvas::over(buffer, look), Sheet::new(WIDTH - 6));
        sheet.text(&printable(&self.trouble), Ink::ALARM);
        sheet.gap();
        sheet.text("Save it here instead, or type another place:", Ink::TEXT);
        sheet.text(&self.path.shown(), Ink::STRONG);
        let area = layout::centre(canvas.area(), WIDTH, sheet.len() as u16 + 4);
        canvas.frame(area, Ink::TEXT, true);
        canvas.centred(area, " This game is not saved ", Ink::HEADING);
        self.spots.clear();
        sheet.draw(canvas, area.inner(Margin::new(3, 2)), &mut self.spots);
        let hints = vec![
            Hint::new(Key::Enter, "save and leave"),
            Hint::new(Key::Escape, "play on"),
            Hint::new(Key::Tab, "leave without saving"),
        ];
        hints::draw(canvas, hints, &mut self.spots, |key| key);
        self.question.iter_mut().for_each(|question| question.draw(canvas));
    }
}

/// In the top left corner. Returns the column after it.
pub fn draw_not_saved(canvas: &mut Canvas) -> u16 {
    let corner = canvas.area();
    canvas.text(corner.x, corner.y, " NOT SAVED ", Ink::chip(FLAME))
}
