//! The screen that shows a file: the card browser, and `show --watch`.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::canvas::{Canvas, fitted};
use super::exhibit::{self, Exhibit, Page};
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Ink, Look, RAISED};
use super::input::{Input, Key};
use super::{Request, layout};

/// How the player came to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    /// There is nothing to go back to.
    Watching,
    OneFile,
    EveryDeck,
}

pub struct ViewerScreen {
    exhibit: Exhibit,
    /// The exhibit laid out, for this width and look.
    page: Option<(u16, Look, Page)>,
    visit: Visit,
    /// The first line shown. It is kept while the file is broken, so that the mended one opens where it was.
    top: usize,
    top_of_errors: usize,
    /// As last drawn.
    height: usize,
    spots: Hotspots<Key>,
}

impl ViewerScreen {
    pub fn new(exhibit: Exhibit, visit: Visit) -> Self {
        Self { exhibit, page: None, visit, top: 0, top_of_errors: 0, height: 0, spots: Hotspots::default() }
    }

    /// The same file, read again.
    pub fn update(&mut self, exhibit: Exhibit) {
        (self.exhibit, self.page) = (exhibit, None);
    }

    fn top(&mut self) -> &mut usize {
        if self.exhibit.is_ok() { &mut self.top } else { &mut self.top_of_errors }
    }

    pub fn handle(&mut self, input: Input) -> Option<Request> {
        let page = self.height.saturating_sub(1) as isize;
        let key = match input {
            Input::Key(key) => key.command(),
            Input::Click(_) => self.spots.under(input)?,
            Input::Scroll(lines) => return self.scroll(lines as isize),
            _ => return None,
        };
        match (key, self.visit) {
            (Key::Up, _) => self.scroll(-1),
            (Key::Down, _) => self.scroll(1),
            (Key::PageUp, _) => self.scroll(-page),
            (Key::PageDown | Key::Char(' '), _) => self.scroll(page),
            (Key::Left | Key::BackTab, Visit::EveryDeck) => Some(Request::OtherDeck(-1)),
            (Key::Right | Key::Tab, Visit::EveryDeck) => Some(Request::OtherDeck(1)),
            (Key::Char('q'), _) | (Key::Escape, Visit::Watching) => Some(Request::Quit),
            (Key::Escape, _) => Some(Request::Title),
            _ => None,
        }
    }

    fn scroll(&mut self, lines: isize) -> Option<Request> {
        *self.top() = self.top().saturating_add_signed(lines);
        None
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let canvas = &mut Canvas::new(buffer, look);
        let screen = canvas.area();
        self.spots.clear();
        // It is often a narrow pane beside an editor, so it asks for less than the other screens.
        if screen.width < 30 || screen.height < 5 {
            return layout::draw_too_small(canvas);
        }
        let page = self.page.take().filter(|page| (page.0, page.1) == (screen.width, look)).map_or_else(
            || match (Page::new(&self.exhibit, screen.width - 2, look), &self.exhibit) {
                (page, Ok(file)) if !file.warnings.is_empty() => page.warning(&file.warnings),
                (page, _) => page,
            },
            |(.., page)| page,
        );
        let (title, ink) = match &self.exhibit {
            Ok(file) if file.warnings.is_empty() => (exhibit::heading(file), Ink::chip(RAISED)),
            Ok(file) => (format!("{}, with warnings", exhibit::heading(file)), Ink::chip(RAISED)),
            Err(_) => ("Mend the file and save it. This page will follow.".into(), Ink::LABEL),
        };
        canvas.fill(Rect { height: 1, ..screen }, ink);
        canvas.text(screen.x + 1, screen.y, &fitted(&title, screen.width - 2), ink);

        let body = Rect { y: screen.y + 2, height: screen.height - 3, ..screen };
        self.height = body.height.into();
        let last = page.height().saturating_sub(self.height);
        *self.top() = last.min(*self.top());
        page.draw(canvas, layout::centre(body, page.width(), body.height), *self.top());
        self.page = Some((screen.width, look, page));

        let hints = [
            (last > 0).then(|| Hint::group("↑↓", "scroll")),
            (*self.top() < last).then(|| Hint::new(Key::Char(' '), "more")),
            (self.visit == Visit::EveryDeck).then(|| Hint::new(Key::Tab, "next deck")),
            (self.visit != Visit::Watching).then(|| Hint::new(Key::Escape, "back")),
            Some(Hint::new(Key::Char('q'), "quit")),
        ];
        hints::draw(canvas, hints.into_iter().flatten().collect(), &mut self.spots, |key| key);
    }
}
