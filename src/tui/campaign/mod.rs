//! Between the battles of a campaign: the map, the story so far, and each side's choice.

mod map;
mod story;

use std::sync::Arc;

use map::{Map, Pin};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use story::Story;
pub(super) use story::write_outline;

use super::canvas::{Canvas, fitted, width};
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Ink, Look, RAISED};
use super::input::{Input, Key, Press, cycle};
use super::sheet::{Sheet, menu_mark};
use super::{Request, layout};
use crate::content::Problems;
use crate::content::campaign::Decision;
use crate::engine::Scenario;
use crate::players::Level;
use crate::table::{Holder, Series, War};

const NARROWEST_TEXT: u16 = 37;
const WIDEST_TEXT: u16 = 66;
const LEVELS: [Level; 3] = [Level::Recruit, Level::Regular, Level::Veteran];

#[derive(Clone, PartialEq, Eq)]
enum Page {
    /// Who plays which side.
    Muster,
    Story,
    /// This side's.
    Choice(String),
}

#[derive(Clone, Copy)]
enum CampaignSpot {
    Option(usize),
    Key(Key),
}

pub struct CampaignScreen {
    series: Series,
    war: War,
    /// One for each battle.
    scenarios: Vec<Arc<Scenario>>,
    page: Page,
    pointed: usize,
    /// Which of [`LEVELS`] the computer will be.
    level: usize,
    /// The first line shown. Until it is drawn, that is wherever the news begins.
    top: Option<usize>,
    /// How many lines are out of sight below, as last drawn.
    lines_below: usize,
    trouble: Option<String>,
    spots: Hotspots<CampaignSpot>,
    is_too_small: bool,
}

impl CampaignScreen {
    /// A war with no players yet begins by asking for them.
    pub fn new(series: Series, mut war: War) -> Result<Self, Problems> {
        war.choose_for_computers(series.choice_seed());
        Ok(Self {
            scenarios: war.campaign.scenarios()?,
            page: if war.holders.is_empty() { Page::Muster } else { Page::Story },
            series,
            war,
            pointed: 0,
            level: 1,
            top: None,
            lines_below: 0,
            trouble: None,
            spots: Hotspots::default(),
            is_too_small: false,
        })
    }

    /// Says why the battle could not be begun.
    pub fn report(&mut self, trouble: String) {
        self.trouble = Some(trouble);
    }

    fn story(&self) -> Story<'_> {
        Story { war: &self.war, scenarios: &self.scenarios }
    }

    fn sides(&self) -> Vec<&str> {
        self.scenarios[0].rules.sides.ids().collect()
    }

    fn decisions(&self, side: &str) -> &[Decision] {
        self.war.next().and_then(|(_, battle)| battle.choices.get(side)).map_or(&[], Vec::as_slice)
    }

    fn options(&self) -> usize {
        match &self.page {
            Page::Muster => self.sides().len() + 1,
            Page::Story => 0,
            Page::Choice(side) => self.decisions(side).len(),
        }
    }

    pub fn handle(&mut self, press @ Press { input, .. }: Press) -> Option<Request> {
        if self.is_too_small {
            return layout::handle_too_small(input);
        }
        let key = match (input, self.spots.under(input)) {
            (Input::Key(key), _) | (Input::Click(_), Some(CampaignSpot::Key(key))) => key.command(),
            (Input::Scroll(lines), _) => {
                if lines < 0 {
                    Key::Up
                } else {
                    Key::Down
                }
            }
            (_, Some(CampaignSpot::Option(index))) => {
                self.pointed = index;
                matches!(input, Input::Click(_)).then_some(Key::Enter)?
            }
            _ => return None,
        };
        self.trouble = None;
        let by = if matches!(key, Key::Up | Key::BackTab | Key::Left | Key::PageUp) { -1 } else { 1 };
        match (key, &self.page) {
            (Key::Char('q'), _) => return Some(Request::Quit),
            (Key::Escape, Page::Choice(_)) => {
                self.war.choose_for_computers(self.series.choice_seed());
                self.turn_to(Page::Story);
            }
            (Key::Escape, _) => return Some(Request::Title),
            // A key that is held down must not choose for the player.
            (Key::Enter, Page::Choice(_)) if press.is_repeat() => {}
            (Key::Enter | Key::Char(' ') | Key::PageDown, Page::Story) if self.lines_below > 0 => {
                self.scroll(15)
            }
            (Key::Enter, _) => return self.go_on(),
            (Key::Up | Key::Down, Page::Story) => self.scroll(by),
            (Key::PageUp, Page::Story) => self.scroll(-15),
            (Key::Left | Key::Right, Page::Muster) => self.level = cycle(self.level, by, LEVELS.len()),
            (Key::Up | Key::Down | Key::Tab | Key::BackTab, Page::Muster | Page::Choice(_)) => {
                self.pointed = cycle(self.pointed, by, self.options());
            }
            _ => {}
        }
        None
    }

    fn scroll(&mut self, lines: i32) {
        self.top = self.top.map(|top| top.saturating_add_signed(lines as isize));
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.pointed, self.top) = (page, 0, None);
    }

    fn go_on(&mut self) -> Option<Request> {
        match self.page.clone() {
            Page::Muster => {
                let sides = self.sides();
                let holder = |index| match self.pointed {
                    alone if alone < sides.len() && alone != index => Holder::Computer(LEVELS[self.level]),
                    _ => Holder::Person(String::new()),
                };
                self.war.holders =
                    sides.iter().enumerate().map(|(index, &side)| (side.into(), holder(index))).collect();
                self.war.choose_for_computers(self.series.choice_seed());
                self.turn_to(Page::Story);
                return None;
            }
            Page::Choice(side) => drop(self.war.choices.insert(side, self.pointed)),
            Page::Story => {}
        }
        let Some((_, battle)) = self.war.next() else { return Some(Request::Title) };
        if let Some(side) = battle.choices.keys().find(|&side| !self.war.choices.contains_key(side)) {
            self.turn_to(Page::Choice(side.clone()));
            return None;
        }
        let setup = self.series.battle(self.war.clone())?;
        setup
            .map_err(|problems| self.report(problems.summary()))
            .ok()
            .map(|setup| Request::Start(setup.into()))
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let canvas = &mut Canvas::new(buffer, look);
        let screen = canvas.area();
        canvas.dress(&self.scenarios[0]);
        self.spots.clear();
        self.is_too_small = layout::is_too_small(screen);
        if self.is_too_small {
            return layout::draw_too_small(canvas);
        }
        let (plan, score) = (&self.war.campaign.plan, fitted(&self.story().score(), screen.width / 2));
        canvas.fill(Rect { height: 1, ..screen }, Ink::chip(RAISED));
        canvas.text(1, 0, &fitted(&plan.name, screen.width - width(&score) - 4), Ink::chip(RAISED));
        canvas.text(screen.width - width(&score) - 1, 0, &score, Ink::chip(RAISED));

        let map = Map::of(plan);
        let body = Rect { y: 1, height: screen.height - 3, ..screen };
        let picture = map.fit(Rect { width: body.width - NARROWEST_TEXT - 3, ..body });
        let text_width = (body.width - picture.width - 3).min(WIDEST_TEXT);
        let whole = layout::centre(body, picture.width + text_width + 3, body.height);
        let picture = Rect { x: whole.x, y: body.y + (body.height - picture.height) / 2, ..picture };
        map.draw(canvas, picture, plan, &self.pins());

        let text = Rect::new(picture.right() + 2, body.y + 1, text_width, body.height - 1);
        let (sheet, wanted) = self.write(text_width);
        let last = sheet.len().saturating_sub(text.height.into());
        let top = match self.page {
            Page::Story => self.top.unwrap_or(wanted),
            _ => wanted.saturating_sub(text.height.into()),
        }
        .min(last);
        (self.top, self.lines_below) = (Some(top), last - top);
        sheet.draw_from(top, canvas, text, &mut self.spots);

        let (prompt, ink) = self
            .trouble
            .clone()
            .map_or_else(|| (self.prompt(), Ink::STRONG), |trouble| (trouble, Ink::ALARM));
        canvas.text(1, screen.bottom() - 2, &fitted(&prompt, screen.width - 2), ink);
        hints::draw(canvas, self.hints(last > 0), &mut self.spots, CampaignSpot::Key);
    }

    fn pins(&self) -> Vec<Pin> {
        let (past, next) = (self.war.past(), self.war.next().map(|(index, _)| index));
        let pin = |(index, at)| {
            let ink = match past.iter().find(|past| past.index == index) {
                Some(past) => self.story().ink(past.winner),
                None if next == Some(index) => Ink::LABEL,
                // It has been passed over.
                None if next.is_none_or(|next| next > index) => return None,
                None => Ink::new(super::ink::FAINT, RAISED),
            };
            let name = (next == Some(index)).then(|| self.scenarios[index].board.name.clone());
            Some(Pin { at, number: index + 1, ink, name })
        };
        let battles = self.war.campaign.plan.battles.values().enumerate();
        battles.filter_map(|(index, battle)| pin((index, battle.at?))).collect()
    }

    /// With the line where the story's news begins, or where the option that is pointed at ends.
    fn write(&self, width: u16) -> (Sheet<CampaignSpot>, usize) {
        let (mut sheet, story) = (Sheet::new(width), self.story());
        let options: Vec<(String, Option<&Decision>)> = match &self.page {
            Page::Story => {
                let news = story.write(&mut sheet);
                return (sheet, news);
            }
            Page::Muster => {
                sheet.text("Who is playing?", Ink::STRONG);
                sheet.text(&format!("The computer is ‹ {} ›", LEVELS[self.level].id()), Ink::FAINT);
                let alone = self
                    .sides()
                    .into_iter()
                    .map(|side| format!("The {} side, against the computer", story.name(side)));
                alone.chain(["Two players, at this keyboard".into()]).map(|name| (name, None)).collect()
            }
            Page::Choice(side) => {
                sheet.text(&format!("What will the {} side do?", story.name(side)), Ink::STRONG);
                self.decisions(side).iter().map(|choice| (choice.name.clone(), Some(choice))).collect()
            }
        };
        let mut end = 0;
        for (index, (name, decision)) in options.into_iter().enumerate() {
            let (mark, ink) = menu_mark(index == self.pointed);
            sheet.gap();
            let lines = sheet.spot(CampaignSpot::Option(index), |sheet| {
                sheet.hanging(vec![(mark.into(), ink)], &name, ink.bold());
                if let Some(decision) = decision {
                    story.write_decision(sheet, decision);
                }
            });
            end = if index == self.pointed { lines.end } else { end };
        }
        (sheet, end)
    }

    fn prompt(&self) -> String {
        let next = self.war.next().map(|(index, _)| &self.scenarios[index].board.name);
        match (&self.page, next) {
            (Page::Muster, _) => {
                format!("Up to {} battles, each saved as it is played.", self.scenarios.len())
            }
            (Page::Choice(_), _) => "Each has its price. Enter decides, and there is no going back.".into(),
            (Page::Story, Some(next)) => format!("Next: {next}. You may stop here, and come back to it."),
            (Page::Story, None) => {
                "The campaign is over. Its battles can be watched again from Saved games.".into()
            }
        }
    }

    fn hints(&self, scrolls: bool) -> Vec<Hint> {
        let (arrows, enter) = match self.page {
            Page::Story if self.lines_below > 0 => (Some("scroll"), "read on"),
            Page::Story => (scrolls.then_some("scroll"), "go on"),
            _ => (Some("point"), "choose"),
        };
        let hints = [
            arrows.map(|does| Hint::group("↑↓", does)),
            (self.page == Page::Muster).then(|| Hint::new(Key::Right, "the computer's level")),
            Some(Hint::new(Key::Enter, enter)),
            Some(Hint::new(Key::Escape, "back")),
            Some(Hint::new(Key::Char('q'), "quit")),
        ];
        hints.into_iter().flatten().collect()
    }
}
