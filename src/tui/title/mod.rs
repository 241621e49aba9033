//! The title screen: a menu, and a preview of the battle that is pointed at.

pub(super) mod banner;
mod item;

use std::time::SystemTime;

use item::Item;
pub use item::{Offer, SavedGame, TitleEntry};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::board::{Scene, Sketch};
use super::canvas::{Canvas, fitted};
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Ink, Look};
use super::input::{Input, Key, cycle};
use super::sheet::{Sheet, menu_mark};
use super::{Request, layout};
use crate::engine::prose;

const WIDEST: u16 = 116;
/// Beside a map.
const MENU_WIDTH: u16 = 48;
const FEWEST_ROWS: u16 = 9;

#[derive(Clone, Copy)]
enum TitleSpot {
    Item(usize),
    /// So many lines of the menu up or down.
    Scroll(i32),
    Key(Key),
}

pub struct TitleScreen {
    items: Vec<Item>,
    pointed: usize,
    /// The first line of the menu that is shown.
    top: usize,
    now: SystemTime,
    trouble: Option<String>,
    spots: Hotspots<TitleSpot>,
    /// The window, as last drawn.
    is_too_small: bool,
}

impl TitleScreen {
    /// A newcomer is offered the tutorial first. For others it follows the battles.
    pub fn new(saves: Vec<SavedGame>, entries: Vec<TitleEntry>, is_newcomer: bool, now: SystemTime) -> Self {
        let mut entries: Vec<Item> = entries.into_iter().map(Item::TitleEntry).collect();
        entries.sort_by_key(|item| item.is_tutorial() != is_newcomer);
        if let Some((place, offer)) = entries
            .iter()
            .enumerate()
            .find_map(|(place, item)| Some((place, item.offer().filter(|_| !item.is_tutorial())?.clone())))
        {
            entries.insert(place + 1, Item::Host(offer.into()));
        }
        let rest = [Item::SavedGames, Item::Draw, Item::Cards, Item::Settings, Item::Quit];
        let items = saves.into_iter().map(Item::Continue).chain(entries).chain(rest).collect();
        Self {
            items,
            pointed: 0,
            top: 0,
            now,
            trouble: None,
            spots: Hotspots::default(),
            is_too_small: false,
        }
    }

    /// Back at the battle that was being set up.
    pub fn pointing_at(mut self, board: &str) -> Self {
        let is_it = |item: &Item| item.offer().is_some_and(|offer| offer.setup.files.id() == board);
        self.pointed = self.items.iter().position(is_it).unwrap_or(0);
        self
    }

    /// Says why the last choice could not be carried out.
    pub fn report(&mut self, trouble: String) {
        self.trouble = Some(trouble);
    }

    pub fn handle(&mut self, input: Input) -> Option<Request> {
        if self.is_too_small {
            return layout::handle_too_small(input);
        }
        let key = match (input, self.spots.under(input)) {
            (Input::Key(key), _) | (Input::Click(_), Some(TitleSpot::Key(key))) => key.command(),
            (Input::Scroll(lines), _) => return self.scroll(lines.signum()),
            (Input::Click(_), Some(TitleSpot::Scroll(lines))) => return self.scroll(lines),
            (_, Some(TitleSpot::Item(index))) => {
                self.point(index);
                matches!(input, Input::Click(_)).then_some(Key::Enter)?
            }
            _ => return None,
        };
        let item = &self.items[self.pointed];
        match key {
            Key::Up | Key::BackTab => self.point(cycle(self.pointed, -1, self.items.len())),
            Key::Down | Key::Tab => self.point(cycle(self.pointed, 1, self.items.len())),
            Key::PageUp => self.scroll(-i32::from(FEWEST_ROWS)),
            Key::PageDown => self.scroll(FEWEST_ROWS.into()),
            Key::Enter => Some(item.request()),
            Key::Char('q') => Some(Request::Quit),

            Key::Char('n') => item
                .offer()
                .filter(|_| !item.is_tutorial())
                .map(|offer| Request::Host(offer.setup.clone().into())),
            Key::Char('e') => Some(Request::Edit(item.board().map(String::from))),
            Key::Char('r') => Some(Request::SavedGames),
            Key::Char('c') => Some(Request::BrowseCards),
            Key::Char('s') => Some(Request::Settings),
            _ => None,
        }
    }

    fn scroll(&mut self, lines: i32) -> Option<Request> {
        self.point(self.pointed.saturating_add_signed(lines as isize).min(self.items.len() - 1))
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
        self.is_too_small = layout::is_too_small(area);
        if self.is_too_small {
            return layout::draw_too_small(canvas);
        }
        let picture = Rect { height: banner::height(area), ..area };
        banner::draw(canvas, picture);
        let mut below = Rect { y: picture.bottom(), height: area.height - picture.height - 1, ..area };
        if below.height > 14 {
            canvas.centred(below, "A hex-and-card wargame of the Zulu War", Ink::FAINT);
            below = Rect { y: below.y + 2, height: below.height - 2, ..below };
        }
        let below = layout::centre(below, WIDEST.min(area.width - 2), below.height);

        // Where there is room the preview stands beside the menu. Where there is not, its words go under both.
        let is_wide = below.width >= 100;
        let menu = Rect {
            height: if is_wide { below.height - 1 } else { FEWEST_ROWS.max(below.height * 3 / 5) },
            ..below
        };
        let beside = Rect { x: menu.x + MENU_WIDTH + 2, width: menu.width - MENU_WIDTH - 2, ..menu };
        let has_sketch = self.items[self.pointed].offer().is_some();
        let menu_width = if is_wide {
            MENU_WIDTH + 8
        } else if has_sketch {
            MENU_WIDTH
        } else {
            menu.width.min(78)
        };
        self.draw_menu(canvas, Rect { width: menu_width, ..menu });

        let item = &self.items[self.pointed];
        let beside = if is_wide {
            Rect { x: menu.x + menu_width + 3, width: menu.width - menu_width - 3, ..beside }
        } else {
            beside
        };
        let mut words = if is_wide {
            beside
        } else {
            Rect {
                x: below.x + 2,
                y: menu.bottom(),
                width: below.width - 2,
                height: below.height - menu.height,
            }
        };
        if let Some(offer) = item.offer() {
            let scenario = &offer.setup.scenario;
            canvas.dress(scenario);
            let room = if is_wide {
                Rect { height: FEWEST_ROWS.max(beside.height.saturating_sub(FEWEST_ROWS)), ..beside }
            } else {
                beside
            };
            let map = Sketch { scenario, scene: &Scene::opening(scenario) }.draw(canvas, room);
            if is_wide {
                words = Rect { y: map.bottom() + 1, height: below.bottom() - map.bottom() - 1, ..words };
            }
            canvas.text(words.x, words.y, &fitted(&item::facts(scenario), words.width), Ink::HEADING);
            words = Rect { y: words.y + 1, height: words.height - 1, ..words };
        }
        let mut sheet = Sheet::new(words.width);
        match (&self.trouble, item) {
            (Some(problem), _) | (_, Item::TitleEntry(TitleEntry::File { problem: Some(problem), .. })) => {
                sheet.text(problem, Ink::ALARM)
            }
            _ => {
                if let Some(offer) = item.offer().filter(|_| !item.is_tutorial()) {
                    sheet.excerpt(
                        &prose::what_wins(&offer.setup.scenario),
                        Ink::STRONG,
                        usize::from(words.height) / 2,
                    );
                    if is_wide {
                        sheet.gap();
                    }
                }
                sheet.excerpt(
                    &item.description(),
                    Ink::TEXT,
                    usize::from(words.height).saturating_sub(sheet.len()),
                );
            }
        }
        sheet.draw(canvas, words, &mut self.spots);
        hints::draw(canvas, self.hints(), &mut self.spots, TitleSpot::Key);
    }

    fn draw_menu(&mut self, canvas: &mut Canvas, area: Rect) {
        let (all, height) = (self.items.len(), usize::from(area.height));
        let rows = if all > height { height - 1 } else { all };
        self.top = self.top.clamp((self.pointed + 1).saturating_sub(rows), self.pointed).min(all - rows);
        let mut sheet = Sheet::new(area.width);
        for (index, item) in self.items.iter().enumerate().skip(self.top).take(rows) {
            let (mark, ink) = menu_mark(index == self.pointed);
            let note = Some(item.note(self.now)).filter(|_| area.width > MENU_WIDTH).unwrap_or_default();
            sheet.spot(TitleSpot::Item(index), |sheet| {
                sheet.row(vec![(mark.into(), ink)], (item.name(), ink), (note, Ink::FAINT))
            });
        }
        let (more, lines) = match all - self.top - rows {
            0 => (format!("↑ {} more", self.top), -(all as i32)),
            more => (format!("↓ {more} more"), (self.top + rows + more.min(rows) - 1 - self.pointed) as i32),
        };
        if all > rows {
            sheet.spot(TitleSpot::Scroll(lines), |sheet| sheet.indented(2, &more, Ink::FAINT));
        }
        sheet.draw(canvas, area, &mut self.spots);
    }

    fn hints(&self) -> Vec<Hint> {
        let item = &self.items[self.pointed];
        let mut hints = vec![Hint::group("↑↓", "point"), Hint::new(Key::Enter, "choose")];
        hints.extend(item.offer().filter(|_| !item.is_tutorial()).map(|_| Hint::new(Key::Char('n'), "host")));
        hints.extend(item.board().map(|_| Hint::new(Key::Char('e'), "edit")));
        hints.extend(
            [('r', "saved games"), ('c', "cards"), ('s', "settings")]
                .map(|(key, does)| Hint::new(Key::Char(key), does)),
        );
        hints.push(Hint::new(Key::Char('q'), "quit"));
        hints
    }
}
