//! Pages that cover the game and scroll: the help and the log.

use ratatui_core::layout::{Margin, Rect};

use super::{BattleSpot, Vantage, deck, help, log, proposal};
use crate::engine::SideId;
use crate::players::Intention;
use crate::table::Table;
use crate::tui::canvas::Canvas;
use crate::tui::hints::Hint;
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::Ink;
use crate::tui::input::{Input, Key, cycle};
use crate::tui::layout;

const WIDEST: u16 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Book {
    Help {
        tab: usize,
    },
    Log,
    Deck,
    /// The log from here on, for a player who has come back.
    Recap {
        start: usize,
    },
}

pub struct Pager {
    book: Book,
    /// The first line shown. Drawing brings it back within the page.
    top: usize,
    /// As last drawn.
    height: usize,
    tabs: usize,
}

impl Pager {
    pub fn help() -> Self {
        Self { book: Book::Help { tab: 0 }, top: 0, height: 0, tabs: 1 }
    }

    /// Open at its end.
    pub fn log() -> Self {
        Self { book: Book::Log, top: usize::MAX, ..Self::help() }
    }

    pub fn deck() -> Self {
        Self { book: Book::Deck, ..Self::help() }
    }

    pub fn recap(start: usize) -> Self {
        Self { book: Book::Recap { start }, ..Self::help() }
    }

    /// `None` once it is closed.
    pub fn handle(mut self, input: Input, spot: Option<BattleSpot>) -> Option<Self> {
        let page = self.height.saturating_sub(1) as isize;
        let key = input.key();
        match (input, key, spot, self.book) {
            (Input::Click(_), _, Some(BattleSpot::Tab(tab)), _) => self.turn_to(tab),
            (Input::Click(_), ..) => return None,
            (Input::Scroll(lines), ..) => self.scroll(lines as isize),
            (_, Some(Key::Up), ..) => self.scroll(-1),
            (_, Some(Key::Down), ..) => self.scroll(1),
            (_, Some(Key::PageUp), ..) => self.scroll(-page),
            (_, Some(Key::PageDown | Key::Char(' ')), ..) => self.scroll(page),
            (_, Some(Key::Left | Key::BackTab), _, Book::Help { tab }) => {
                self.turn_to(cycle(tab, -1, self.tabs))
            }
            (_, Some(Key::Right | Key::Tab), _, Book::Help { tab }) => self.turn_to(cycle(tab, 1, self.tabs)),
            (_, Some(Key::Escape | Key::Enter | Key::Char('q' | '?' | 'v' | '#')), ..) => return None,
            _ => {}
        }
        Some(self)
    }

    fn scroll(&mut self, lines: isize) {
        self.top = self.top.saturating_add_signed(lines);
    }

    fn turn_to(&mut self, tab: usize) {
        (self.book, self.top) = (Book::Help { tab }, 0);
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        table: &Table,
        side: Option<SideId>,
        vantage: &Vantage,
        plan: Option<&[Intention]>,
        spots: &mut Hotspots<BattleSpot>,
    ) -> Vec<Hint> {
        let screen = canvas.area();
        let area = layout::centre(
            Rect { y: screen.y + 1, height: screen.height - 2, ..screen },
            WIDEST,
            screen.height,
        );
        let inside = area.inner(Margin::new(2, 1));
        canvas.frame(area, Ink::FAINT, false);
        canvas.point(area.as_position());

        let (titles, open, sheet) = match self.book {
            Book::Log => {
                let mut sheet = log::page(table, 0, side, inside.width);
                if let Some(plan) = plan {
                    sheet.gap();
                    sheet.text("The plan that is proposed", Ink::HEADING);
                    proposal::write_lines(&mut sheet, table.actor_view(), plan, usize::from(u16::MAX));
                }
                (vec!["Log".into()], 0, sheet)
            }
            Book::Deck => (vec!["The cards".into()], 0, deck::page(table.view(side), inside.width.min(64))),
            Book::Recap { start } => {
                (vec!["Welcome back. Since your turn".into()], 0, log::page(table, start, side, inside.width))
            }
            Book::Help { tab } => {
                let (titles, sheet) = help::page(canvas, table.scenario(), tab, inside.width, vantage);
                (titles, tab, sheet)
            }
        };
        let mut x = area.x + 1;
        for (tab, title) in titles.iter().enumerate() {
            let end = canvas.text(
                x,
                area.y,
                &format!(" {title} "),
                if tab == open { Ink::LABEL } else { Ink::TEXT },
            );
            if matches!(self.book, Book::Help { .. }) {
                spots.add(Rect::new(x, area.y, end - x, 1), BattleSpot::Tab(tab));
            }
            x = end;
        }

        (self.height, self.tabs) = (inside.height.into(), titles.len());
        self.top = self.top.min(sheet.len().saturating_sub(self.height));
        let (is_more_above, is_more_below) = (self.top > 0, self.top + self.height < sheet.len());
        sheet.cut(self.top..self.top + self.height).draw(canvas, inside, spots);
        for (is_more, text, key, x) in
            [(is_more_above, " ↑ more ", Key::PageUp, 20), (is_more_below, " ↓ more ", Key::PageDown, 11)]
        {
            if is_more {
                canvas.text(area.right() - x, area.bottom() - 1, text, Ink::HEADING);
                spots.add(Rect::new(area.right() - x, area.bottom() - 1, 8, 1), BattleSpot::Key(key));
            }
        }
        let turn = (self.tabs > 1).then(|| Hint::group("←→", "page"));
        turn.into_iter().chain([Hint::group("↑↓", "scroll"), Hint::new(Key::Escape, "close")]).collect()
    }
}
