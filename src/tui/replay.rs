//! Stepping through a saved game, on the screen that it was played on.

use std::time::Duration;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::canvas::{Canvas, width};
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{GOLD, Ink, Look};
use super::input::{Input, Key};
use super::{BattleScreen, Pace, Request};
use crate::content::printable;
use crate::table::{Replay, SaveError, Stop, Table};

/// Between one action and the next, when it plays by itself.
const BREATH: Duration = Duration::from_millis(350);
/// Even with no animation.
const SHORTEST_BREATH: Duration = Duration::from_millis(60);

#[derive(Clone, Copy)]
enum ReplaySpot {
    Key(Key),
    Stop(usize),
}

pub struct ReplayScreen {
    replay: Replay,
    at: usize,
    table: Table,
    battle: BattleScreen,
    pace: Pace,
    /// Until the next step, if it is playing by itself.
    due_in: Option<Duration>,
    /// The number of a round to go to, as far as it has been typed.
    round: Option<u32>,
    spots: Hotspots<ReplaySpot>,
}

impl ReplayScreen {
    pub fn new(replay: Replay) -> Result<Self, SaveError> {
        let table = replay.table_at(replay.stops()[0])?;
        let battle = BattleScreen::replaying(&table, replay.is_finished());
        Ok(Self {
            replay,
            at: 0,
            table,
            battle,
            pace: Pace::default(),
            due_in: None,
            round: None,
            spots: Hotspots::default(),
        })
    }

    /// Goes to the start of a turn, and shows what the computer would have done with it.
    pub fn study(&mut self, turn: usize) {
        self.go(self.replay.stops().iter().position(|stop| stop.turn() == turn).unwrap_or(0));
        self.battle.skip();
        self.advise();
    }

    fn advise(&mut self) {
        self.due_in = None;
        self.replay
            .second_opinion(self.position().1)
            .into_iter()
            .for_each(|advice| self.battle.show_advice(advice));
    }

    pub const fn table(&self) -> &Table {
        &self.table
    }

    pub fn position(&self) -> (&Replay, Stop) {
        (&self.replay, self.replay.stops()[self.at])
    }

    pub const fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        self.battle.set_pace(pace);
    }

    pub fn wake_in(&self) -> Option<Duration> {
        self.battle.wake_in(&self.table).or(self.due_in.filter(|_| !self.battle.is_covered()))
    }

    pub fn tick(&mut self, elapsed: Duration) {
        let is_resting = !self.battle.is_playing_out() && !self.battle.is_covered();
        self.battle.tick(elapsed, &self.table);
        match self.due_in.filter(|_| is_resting).map(|due_in| due_in.saturating_sub(elapsed)) {
            Some(Duration::ZERO) => self.play(),
            Some(left) => self.due_in = Some(left),
            None => {}
        }
    }

    fn play(&mut self) {
        self.go(self.at + 1);
        self.due_in = (self.at < self.last()).then(|| self.pace.of(BREATH).max(SHORTEST_BREATH));
    }

    fn last(&self) -> usize {
        self.replay.stops().len() - 1
    }

    /// One step on is played out. Any other is a jump.
    fn go(&mut self, to: usize) {
        let to = to.min(self.last());
        self.due_in = None;
        match self.replay.table_at(self.replay.stops()[to]) {
            Ok(table) => {
                self.battle.jump(if to == self.at + 1 { &self.table } else { &table });
                self.battle.refresh(&table, None);
                (self.table, self.at) = (table, to);
            }
            Err(error) => self.battle.tell(printable(&error.to_string())),
        }
    }

    pub fn handle(&mut self, input: Input) -> Option<Request> {
        let key = match (input, self.spots.under(input)) {
            _ if self.battle.is_covered() => return self.battle.handle(input, &self.table),
            (Input::Key(key), _) | (Input::Click(_), Some(ReplaySpot::Key(key))) => key.caseless(),
            (Input::Click(_), Some(ReplaySpot::Stop(stop))) => {
                self.go(stop);
                return None;
            }
            (Input::Click(at), _) => return self.battle.handle(Input::Point(at), &self.table),
            _ => return self.battle.handle(input, &self.table),
        };
        let (stops, at) = (self.replay.stops(), self.at);
        let mut turns = (0..stops.len()).filter(|&stop| stops[stop].opens_turn());
        let to = match (key, self.round.take()) {
            (Key::Char(digit @ '0'..='9'), so_far) => {
                self.round = Some(so_far.unwrap_or(0) % 1000 * 10 + digit.to_digit(10)?);
                return None;
            }
            (Key::Enter, Some(round)) => {
                turns.find(|&stop| stops[stop].round >= round).unwrap_or(self.last())
            }
            (Key::Escape | Key::Backspace, Some(_)) => return None,
            (Key::Right, _) => at + 1,
            (Key::Left, _) => at.saturating_sub(1),
            (Key::Down | Key::PageDown, _) => turns.find(|&stop| stop > at).unwrap_or(self.last()),
            (Key::Up | Key::PageUp, _) => turns.rfind(|&stop| stop < at).unwrap_or(0),
            (Key::Char('s'), _) => 0,
            (Key::Char('e'), _) => self.last(),
            (Key::Char(' ') | Key::Enter, _) => {
                if self.due_in.take().is_none() {
                    self.play();
                }
                return None;
            }
            (Key::Char('p'), _) => {
                self.advise();
                return None;
            }
            (Key::Char('t'), _) => {
                return self.table.view(None).outcome().is_none().then_some(Request::TakeOver);
            }
            (Key::Escape, _) => return Some(Request::SavedGames),
            _ => return self.battle.handle(Input::Key(key), &self.table),
        };

        self.go(to);
        None
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        self.battle.draw(buffer, look, &self.table);
        self.spots.clear();
        if self.battle.is_covered() {
            return;
        }
        let canvas = &mut Canvas::over(buffer, look);
        let row = Rect { y: canvas.area().bottom() - 2, height: 1, ..canvas.area() };
        if let Some(round) = self.round {
            canvas.fill(row, Ink::TEXT);
            canvas.text(row.x + 1, row.y, &format!("Go to round {round}_ and press Enter."), Ink::HEADING);
        }
        self.draw_slider(
            canvas,
            Rect { x: row.right() - row.width * 3 / 8, width: row.width * 3 / 8, ..row },
        );

        let is_over = self.table.view(None).outcome().is_some();
        let hints = [
            Some(Hint::new(Key::Left, "back")),
            Some(Hint::new(Key::Right, "on")),
            (self.at < self.last())
                .then(|| Hint::new(Key::Char(' '), if self.due_in.is_some() { "stop" } else { "play" })),
            (!is_over).then(|| Hint::new(Key::Char('t'), "take over")),
            (!is_over && self.replay.is_finished()).then(|| Hint::new(Key::Char('p'), "best move")),
            self.battle.report_hint(&self.table),
            Some(Hint::new(Key::Up, "turn back")),
            Some(Hint::new(Key::Down, "turn on")),
            Some(Hint::group("0-9", "round")),
            Some(Hint::new(Key::Char('s'), "start")),
            Some(Hint::new(Key::Char('e'), "end")),
            Some(Hint::new(Key::Char('v'), "log")),
            Some(Hint::new(Key::Char('q'), "quit")),
            Some(Hint::new(Key::Char('?'), "help")),
            Some(Hint::new(Key::Escape, "exit")),
        ];
        hints::draw(canvas, hints.into_iter().flatten().collect(), &mut self.spots, ReplaySpot::Key);
    }

    /// How far through the game it is. A click goes there.
    fn draw_slider(&mut self, canvas: &mut Canvas, area: Rect) {
        let last = self.last();
        let label = format!(" {}/{}", self.replay.stops()[self.at].round, self.replay.stops()[last].round);
        canvas.fill(area, Ink::TEXT);
        canvas.text(area.right() - width(&label) - 1, area.y, &label, Ink::FAINT);
        let track = Rect { x: area.x + 1, width: area.width - 9, ..area };
        let end = usize::from(track.width - 1);
        for (place, at) in track.positions().enumerate() {
            let (glyph, ink) = match place.cmp(&(self.at * end / last.max(1))) {
                std::cmp::Ordering::Less => ('═', Ink::on_paper(GOLD)),
                std::cmp::Ordering::Equal => ('●', Ink::HEADING),
                std::cmp::Ordering::Greater => ('─', Ink::FAINT),
            };
            canvas.glyph(at.x, at.y, glyph, ink);
            self.spots.add(Rect::new(at.x, at.y, 1, 1), ReplaySpot::Stop((place * last).div_ceil(end)));
        }
    }
}
