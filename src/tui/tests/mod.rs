//! The screens, driven as a player drives them and judged by what they draw.

mod drawing;
mod gallery;

mod brigades;
mod editor;
mod figures;
mod keyboard;
mod monkey;
mod mouse;
mod painting;
mod pictures;
mod playing;
mod reactions;
mod replay;
mod report;
mod secrecy;
mod settings;
mod siege;
mod slips;
mod time;
mod title;
mod tutorial;
mod wording;

use std::task::Poll;
use std::time::{Duration, Instant};

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::{Position, Rect};

use super::board::Scene;
use super::{BattleScreen, Depth, Input, Key, Keyboard, Look, Palette, Press, Request, Typed};
use crate::table::{Setup, Table, TableRequest};
use crate::tests::fixture;

type Size = (u16, u16);

const SMALL: Size = (80, 24);
const LARGE: Size = (140, 40);
const FULL: Look = Look { depth: Depth::Full, ascii: false, palette: Palette::Uniforms };
const PLAIN: Look = Look { depth: Depth::None, ascii: false, palette: Palette::Uniforms };

fn looks() -> Vec<Look> {
    let depths = [Depth::None, Depth::Few, Depth::Many, Depth::Full];
    depths
        .into_iter()
        .flat_map(|depth| [false, true].map(|ascii| Look { depth, ascii, palette: Palette::Uniforms }))
        .collect()
}

fn blank((width, height): Size) -> Buffer {
    Buffer::empty(Rect::new(0, 0, width, height))
}

/// As a person would type it, with a pause after each key.
pub fn typed(keys: &str) -> Vec<Typed> {
    let (mut keyboard, mut now, mut typed) = (Keyboard::default(), Instant::now(), Vec::new());
    for letter in keys.chars() {
        typed.extend(keyboard.read(letter.to_string().as_bytes(), now));
        now += Duration::from_secs(if letter == '\x1b' { 0 } else { 2 });
    }
    [typed, keyboard.read(&[], now + Duration::from_secs(1))].concat()
}

pub fn text_of(frame: &Buffer) -> String {
    let rows = frame.content.chunks(frame.area.width.max(1).into());
    rows.map(|row| row.iter().map(Cell::symbol).collect::<String>().trim_end().to_owned() + "\n").collect()
}

/// Where some words first stand in a frame.
#[track_caller]
fn find(frame: &Buffer, words: &str) -> Position {
    let text = text_of(frame);
    let found = (0..)
        .zip(text.lines())
        .find_map(|(y, line)| Some(Position::new(line[..line.find(words)?].chars().count() as u16, y)));
    found.unwrap_or_else(|| panic!("\"{words}\" is not on the screen:\n{text}"))
}

/// A battle screen at its table. As in a terminal, a frame follows every input.
struct Sitting {
    screen: BattleScreen,
    table: Table,
    frame: Buffer,
    look: Look,
    /// The keys and clicks so far.
    presses: usize,
}

impl Sitting {
    fn at(table: Table, size: Size) -> Self {
        let screen = BattleScreen::new(&table, None);
        let mut sitting = Self { screen, table, frame: blank(size), look: FULL, presses: 0 };
        sitting.draw();
        sitting
    }

    fn new(setup: Setup, size: Size) -> Self {
        Self::at(Table::new(setup, 1, None), size)
    }

    /// The usual battle, with the garrison's cards picked up.
    fn begun(size: Size) -> Self {
        let mut sitting = Self::new(fixture::setup(), size);
        sitting.press(Key::Enter).presses = 0;
        sitting
    }

    fn draw(&mut self) -> &mut Self {
        self.frame.reset();
        self.screen.draw(&mut self.frame, self.look, &self.table);
        self
    }

    /// Returns a request that is not for the table.
    fn grant(&mut self, request: Option<Request>) -> Option<Request> {
        let request = match request? {
            Request::Table(request) => request,
            Request::Propose(motion) if let Some(command) = motion.command() => {
                TableRequest::Command(command)
            }
            other => return Some(other),
        };
        if let Poll::Ready(verdict) = self.table.grant(request) {
            self.screen.refresh(&self.table, verdict.err());
        }
        None
    }

    fn send(&mut self, press: impl Into<Press>) -> Option<Request> {
        let press @ Press { input, .. } = press.into();
        self.presses += usize::from(matches!(input, Input::Key(_) | Input::Click(_)));
        let request = self.screen.handle(press, &self.table);
        let request = self.grant(request);
        self.draw();
        request
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.send(Input::Key(key));
        self
    }

    fn keys(&mut self, letters: &str) -> &mut Self {
        letters.chars().fold(self, |sitting, letter| sitting.press(Key::Char(letter)))
    }

    fn click(&mut self, at: Position) -> &mut Self {
        self.send(Input::Click(at));
        self
    }

    #[track_caller]
    fn click_on(&mut self, words: &str) -> &mut Self {
        self.click(find(&self.frame, words))
    }

    fn click_hex(&mut self, hex: &str) -> &mut Self {
        self.click(self.middle(hex))
    }

    /// Commands, as if they had been given at this screen.
    #[track_caller]
    fn run(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            self.screen.refresh(self.table.run(line), None);
        }
        self.draw()
    }

    fn tick(&mut self, elapsed: Duration) {
        let request = self.screen.tick(elapsed, &self.table);
        self.grant(request);
    }

    /// Lets time pass until the screen next changes by itself. Returns whether it ever would.
    fn wake(&mut self) -> bool {
        self.screen.wake_in(&self.table).map(|wait| self.tick(wait)).is_some()
    }

    fn settle(&mut self) -> &mut Self {
        assert!((0..1_000_000).any(|_| !self.wake()), "the screen never comes to rest");
        self.draw()
    }

    fn text(&self) -> String {
        text_of(&self.frame)
    }

    #[track_caller]
    fn assert_shows(&mut self, words: &str) -> &mut Self {
        find(&self.frame, words);
        self
    }

    #[track_caller]
    fn assert_lacks(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "\"{words}\" is on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    fn assert_scene_is_current(&self) {
        assert_eq!(self.screen.scene(), Scene::of(self.table.view(None)));
    }

    fn middle(&self, hex: &str) -> Position {
        let board = self.screen.geometry().unwrap();
        let body = board.body(hex.parse().unwrap());
        board.on_screen(Position::new(body.x + body.width / 2, body.y + (body.height - 1) / 2)).unwrap()
    }

    /// What is drawn down the middle of a hex, from tip to tip.
    fn spine(&self, hex: &str) -> String {
        let (board, hex) = (self.screen.geometry().unwrap(), hex.parse().unwrap());
        (board.top(hex).y..=board.bottom(hex).y).map(|y| self.frame[(board.top(hex).x, y)].symbol()).collect()
    }
}
