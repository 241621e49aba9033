//! The title screen: continue a game, or choose a battle.

use std::time::SystemTime;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::canvas::{Canvas, Hotspots};
use super::hints::{self, Hint};
use super::ink::{Ink, Look};
use super::input::{Input, Key, cycle};
use super::sheet::{Sheet, menu_mark};
use super::{Request, banner, layout};
use crate::content::{Shelf, printable};
use crate::engine::prose;
use crate::table::{Setup, Summary};

const WIDEST: u16 = 76;
const FEWEST_ROWS: usize = 7;
/// The lines that a taller menu leaves for the text around it.
const FOR_BRIEFING: u16 = 13;

/// A battle that can be played.
#[derive(Clone, Debug)]
pub struct Offer {
    /// What the library knows it by.
    pub reference: String,
    pub setup: Setup,
}

/// A file on the menu.
pub enum Entry {
    Battle(Box<Offer>),
    /// A deck or a rule set of the player's own, or any file that does not load.
    File {
        shelf: Shelf,
        reference: String,
        name: String,
        problem: Option<String>,
    },
}

enum Item {
    Continue(Summary),
    Entry(Entry),
    Cards,
    Quit,
}

#[derive(Clone, Copy)]
enum Spot {
    Item(usize),
    Key(Key),
}

pub struct TitleScreen {
    items: Vec<Item>,
    pointed: usize,
    now: SystemTime,
    trouble: Option<String>,
    spots: Hotspots<Spot>,
    /// The window, as last drawn.
    is_too_small: bool,
}

impl TitleScreen {
    pub fn new(saves: Vec<Summary>, entries: Vec<Entry>, now: SystemTime) -> Self {
        let entries = entries.into_iter().map(Item::Entry);
        let items =
            saves.into_iter().map(Item::Continue).chain(entries).chain([Item::Cards, Item::Quit]).collect();
        Self { items, pointed: 0, now, trouble: None, spots: Hotspots::default(), is_too_small: false }
    }

    /// Says why the last choice could not be carried out.
    pub fn report(&mut self, trouble: String) {
        self.trouble = Some(trouble);
    }

    pub fn handle(&mut self, input: Input) -> Option<Request> {
        if self.is_too_small {
            return layout::handle_too_small(input);
        }
        let key = match input {
            Input::Key(key) => key.or_arrow(),
            Input::Scroll(lines) => {
                if lines < 0 {
                    Key::Up
                } else {
                    Key::Down
                }
            }
            Input::Click(at) | Input::Point(at) => match (self.spots.at(at)?, input) {
                (Spot::Item(index), Input::Click(_)) => {
                    self.point(index);
                    Key::Enter
                }
                (Spot::Key(key), Input::Click(_)) => key,
                (Spot::Item(index), _) => return self.point(index),
                _ => return None,
            },
            Input::Interrupt | Input::Suspend => return None,
        };
        match (key, &self.items[self.pointed]) {
            (Key::Up | Key::BackTab, _) => self.point(cycle(self.pointed, -1, self.items.len())),
            (Key::Down | Key::Tab, _) => self.point(cycle(self.pointed, 1, self.items.len())),
            (Key::Char('q'), _) | (Key::Enter, Item::Quit) => Some(Request::Quit),
            (Key::Enter, Item::Continue(save)) => Some(Request::Resume(save.path.clone())),
            (Key::Enter, Item::Entry(Entry::Battle(offer))) => Some(Request::SetUp(offer.clone())),
            (Key::Enter, Item::Entry(Entry::File { shelf, reference, .. })) => {
                Some(Request::View(*shelf, reference.clone()))
            }
            (Key::Char('c'), _) | (Key::Enter, Item::Cards) => Some(Request::BrowseCards),
            _ => None,
        }
    }

    fn point(&mut self, index: usize) -> Option<Request> {
        if std::mem::replace(&mut self.pointed, index) != index {
            self.trouble = None;
        }
        None
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let canvas = &mut Canvas::new(buffer, look);
        let area = canvas.area();
        self.spots.clear();
        self.is_too_small = area.width < layout::SMALLEST.0 || area.height < layout::SMALLEST.1;
        if self.is_too_small {
            return layout::draw_too_small(canvas);
        }
        let picture = Rect { height: banner::height(area), ..area };
        banner::draw(canvas, picture);
        let below = Rect { y: picture.bottom(), height: area.height - picture.height - 1, ..area };
        canvas.centred(below, "A hex-and-card wargame of the Zulu War", Ink::FAINT);

        let (mut sheet, gap) = (Sheet::new(WIDEST), if below.height > 14 { 2 } else { 1 });
        let rows = usize::from(below.height.saturating_sub(FOR_BRIEFING)).max(FEWEST_ROWS);
        let first = (self.pointed + 1).saturating_sub(rows);
        for (index, item) in self.items.iter().enumerate().skip(first).take(rows) {
            let (name, note) = self.describe(item);
            let (mark, ink) = menu_mark(index == self.pointed);
            sheet.spot(Spot::Item(index), |sheet| {
                sheet.row(vec![(mark.into(), ink)], (name, ink), (note, Ink::FAINT))
            });
        }
        let more = self.items.len().saturating_sub(first + rows);
        if more > 0 {
            sheet
                .spot(Spot::Key(Key::Down), |sheet| sheet.indented(2, &format!("↓ {more} more"), Ink::FAINT));
        }
        if more == 0 || gap > 1 {
            sheet.gap();
        }
        match (&self.trouble, &self.items[self.pointed]) {
            (Some(problem), _) | (_, Item::Entry(Entry::File { problem: Some(problem), .. })) => {
                sheet.indented(2, problem, Ink::ALARM)
            }
            (_, Item::Entry(Entry::File { reference, .. })) => {
                sheet.indented(2, &printable(reference), Ink::FAINT)
            }
            (_, Item::Cards) => {
                sheet.indented(2, "Every card of every deck, as each side reads it.", Ink::TEXT)
            }
            (_, Item::Entry(Entry::Battle(offer))) => {
                let room = usize::from(below.height - gap).saturating_sub(sheet.len());
                sheet.paragraphs(2, &offer.setup.scenario.board.briefing, Ink::TEXT, room);
            }
            (_, Item::Continue(save)) => {
                sheet.indented(2, &printable(&save.path.to_string_lossy()), Ink::FAINT)
            }
            (_, Item::Quit) => sheet.indented(2, CREDIT, Ink::FAINT),
        }
        let column = layout::centre(below, WIDEST, below.height);

        sheet.draw(
            canvas,
            Rect { y: column.y + gap, height: column.height - gap, ..column },
            &mut self.spots,
        );

        let hints = vec![
            Hint::group("↑↓", "point"),
            Hint::new(Key::Enter, "choose"),
            Hint::new(Key::Char('c'), "cards"),
            Hint::new(Key::Char('q'), "quit"),
        ];
        hints::draw(canvas, hints, &mut self.spots, Spot::Key);
    }

    fn describe(&self, item: &Item) -> (String, String) {
        match item {
            Item::Continue(save) => {
                let round = save.round.map(|round| format!("round {round}, ")).unwrap_or_default();
                (
                    format!("Continue: {}", save.title),
                    format!(
                        "{round}{}, save {}",
                        self.age(save.modified),
                        save.path
                            .file_stem()
                            .unwrap_or_default()
                            .to_string_lossy()
                            .rsplit('-')
                            .next()
                            .map(printable)
                            .unwrap_or_default()
                    ),
                )
            }
            Item::Entry(Entry::Battle(offer)) => {
                let board = &offer.setup.scenario.board;
                let most = board.wings.len();
                (
                    format!("New game: {}", board.name),
                    if most > 2 { format!("1 to {most} players") } else { "1 or 2 players".into() },
                )
            }
            Item::Entry(Entry::File { shelf, name, problem, .. }) => (
                format!("Your {}: {name}", shelf.noun()),
                if problem.is_some() { "cannot be loaded".into() } else { String::new() },
            ),
            Item::Cards => ("Browse the cards".into(), String::new()),
            Item::Quit => ("Quit".into(), String::new()),
        }
    }

    fn age(&self, then: SystemTime) -> String {
        let minutes = (self.now.duration_since(then).unwrap_or_default().as_secs() / 60) as u32;
        match minutes {
            0 => "just now".into(),
            1..60 => prose::count(minutes, "minute") + " ago",
            60..1440 => prose::count(minutes / 60, "hour") + " ago",
            _ => prose::count(minutes / 1440, "day") + " ago",
        }
    }
}

const CREDIT: &str = "An unofficial implementation of a variant of Richard Borg's Battle Cry.";
