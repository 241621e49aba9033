//! The editor's frame: the map with its problems, the panel of tools, and how the games are going.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::brush::Tool;
use super::settings::Setting;
use super::{EditorScreen, EditorSpot, Focus};
use crate::engine::{Badge, FeatureId, Id, Scenario, TerrainId, Work, prose};
use crate::sim::{Tally, wilson};
use crate::tui::board::{self, Light, Marks, Picture, Sample, Scene};
use crate::tui::canvas::{Canvas, fitted, width};
use crate::tui::hints::{self, Hint};
use crate::tui::ink::{self, Ink, Look, RAISED};
use crate::tui::layout::{self, Layout};
use crate::tui::sheet::{Sheet, Span, menu_mark};
use crate::tui::{Key, Question};

/// The lines of the panel that are kept for problems.
const PROBLEMS: usize = 5;

impl EditorScreen {
    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let (canvas, scenario) = (&mut Canvas::new(buffer, look), self.draft.scenario().clone());
        canvas.dress(&scenario);
        self.spots.clear();
        self.board = None;
        let Some(layout) = Layout::new(canvas.area(), scenario.board.grid, self.zoom) else {
            return layout::draw_too_small(canvas);
        };
        let geometry =
            layout.board.scrolled(self.scroll.x.into(), self.scroll.y.into()).showing(self.cursor, 0);
        (self.board, self.scroll) = (Some(geometry), geometry.scroll);
        Picture {
            scenario: &scenario,
            scene: &Scene::set_up(&scenario),
            marks: &self.marks(&scenario),
            geometry,
        }
        .draw(canvas);
        self.draw_header(canvas, layout.header, &scenario);
        let panel = self.panel(canvas, &scenario, layout.panel);
        panel.draw(canvas, layout.panel, &mut self.spots);
        if let Some(strip) = layout.strip {
            let mut aims = Sheet::new(strip.width);
            aims.line(Vec::new());
            aims.paragraphs(0, &prose::aims(&scenario), Ink::FAINT, usize::from(strip.height) - 1);
            aims.draw(canvas, strip, &mut self.spots);
        }
        let (prompt, ink) = self.notice.clone().map_or_else(
            || (self.prompt(&scenario, layout.prompt.width - 2), Ink::STRONG),
            |notice| (notice, Ink::ALARM),
        );
        canvas.text(1, layout.prompt.y, &fitted(&prompt, layout.prompt.width - 2), ink);
        hints::draw(canvas, self.hints(geometry.scrolls()), &mut self.spots, EditorSpot::Key);
        self.question.iter_mut().for_each(|question: &mut Question<_>| question.draw(canvas));
    }

    fn marks(&self, scenario: &Scenario) -> Marks {
        let (mut marks, grid) = (Marks::default(), scenario.board.grid);
        marks.cursor = (self.brush.tool != Tool::Battle).then_some(self.cursor);
        if let Some((tally, _)) = self.games.as_ref().filter(|_| self.shows_fighting) {
            let most = tally.fighting.iter().map(|(_, &hits)| hits).max().unwrap_or(0).max(1);
            // A digit would be read as the round of an arrival.
            let has_arrival = |hex| {
                scenario
                    .board
                    .arrivals
                    .iter()
                    .flat_map(|arrival| &arrival.pieces)
                    .any(|piece| piece.hex == hex)
            };
            for (hex, &hits) in tally.fighting.iter().filter(|&(hex, _)| !has_arrival(hex)) {
                if let heat @ 1.. = ((9 * hits + most / 2) / most) as u8 {
                    marks.flag(hex, char::from(b'0' + heat), Light::Threat(heat));
                }
            }
        }
        match self.brush.tool {
            Tool::Walls => {
                let kind = FeatureId::from_index(self.brush.chosen());
                marks.planned =
                    self.brush.sides().into_iter().map(|side| Work::new(self.cursor, side, kind)).collect();
            }
            Tool::Goals => {
                let hexes = scenario
                    .board
                    .objectives
                    .entries()
                    .nth(self.brush.chosen())
                    .into_iter()
                    .flat_map(|own| &own.hexes);
                marks
                    .lights
                    .extend(hexes.filter(|&&hex| grid.contains(hex)).map(|&hex| (hex, Light::Choice)));
            }
            _ => {}
        }
        for hex in self.draft.faults().iter().filter_map(|fault| fault.hex).filter(|&hex| grid.contains(hex))
        {
            marks.flag(hex, '!', Light::Culprit);
        }
        marks
    }

    fn draw_header(&self, canvas: &mut Canvas, row: Rect, scenario: &Scenario) {
        let games = match &self.games {
            _ if !self.draft.is_sound() => vec!["It cannot be played yet".into()],
            Some((tally, is_running)) if tally.games > 0 => verdicts(scenario, tally, *is_running),
            _ => vec!["Trying it…".into()],
        };
        let name = format!("{}{}", fitted(&self.name, 24), if self.is_saved() { "" } else { ", not saved" });
        let games = games.iter().find(|text| width(text) + width(&name) + 4 <= row.width).or(games.last());
        let (games, ink) = (games.map_or("", String::as_str), Ink::chip(RAISED));
        canvas.fill(row, ink);
        canvas.text(1, row.y, &name, ink);
        canvas.text(row.right().saturating_sub(width(games) + 1), row.y, games, ink.lettered(ink::GOLD));
    }

    fn panel(&self, canvas: &Canvas, scenario: &Scenario, area: Rect) -> Sheet<EditorSpot> {
        let (mut sheet, mut faults) = (Sheet::new(area.width), Sheet::new(area.width));
        for (tool, digit) in Tool::ALL.into_iter().zip('1'..).filter(|(tool, _)| tool.suits(scenario)) {
            let ink = if tool == self.brush.tool { Ink::LABEL } else { Ink::TEXT };
            sheet.button((format!("{digit} {:7}", tool.name()), ink), EditorSpot::Key(Key::Char(digit)));
        }
        sheet.gap();
        for fault in self.draft.faults().iter().take(area.height.into()) {
            let write = |sheet: &mut Sheet<EditorSpot>| {
                sheet.hanging(
                    vec![("!".into(), Ink::chip(ink::VIOLET))],
                    &prose::capital(&fault.message),
                    if fault.is_error { Ink::ALARM } else { Ink::FAINT },
                )
            };
            match fault.hex.filter(|&hex| scenario.board.grid.contains(hex)) {
                Some(hex) => drop(faults.spot(EditorSpot::Hex(hex), write)),
                None => write(&mut faults),
            }
        }
        let room = usize::from(area.height)
            .saturating_sub(sheet.len() + faults.len().min(PROBLEMS) + usize::from(faults.len() > 0));
        let (mut rows, mut pointed) = (Sheet::new(area.width), 0);
        for setting in Setting::of(&self.brush, scenario) {
            let is_pointed =
                matches!(self.focus, Focus::Panel(own) | Focus::Typing(own, _) if own == setting);
            let lines = rows.spot(EditorSpot::Setting(setting), |rows| {
                self.write_setting(rows, scenario, setting, is_pointed)
            });
            pointed = if is_pointed { lines.end } else { pointed };
        }
        rows.gap();
        self.write_palette(&mut rows, canvas, scenario, room);
        let hidden = pointed.saturating_sub(room);
        sheet.append(rows.cut(hidden..hidden + room));
        sheet.gap();
        sheet.append(faults);
        sheet
    }

    fn write_setting(
        &self,
        sheet: &mut Sheet<EditorSpot>,
        scenario: &Scenario,
        setting: Setting,
        is_pointed: bool,
    ) {
        let ((name, value), (mark, ink)) = (setting.shown(&self.brush, scenario), menu_mark(is_pointed));
        let room = sheet.width().saturating_sub(width(&name) + 3);
        let value = match setting {
            Setting::NewWing(_) => value,
            _ if setting.text(&self.brush, scenario).is_some() => fitted(&value, room),
            _ => format!("‹ {} ›", fitted(&value, room.saturating_sub(4).max(5))),
        };
        sheet.row(vec![(mark.into(), ink)], (name, ink), (value, ink));
    }

    /// As much of it as there is room for, round the entry that is chosen.
    fn write_palette(
        &self,
        sheet: &mut Sheet<EditorSpot>,
        canvas: &Canvas,
        scenario: &Scenario,
        room: usize,
    ) {
        let (palette, room) = (self.brush.palette(scenario), room.saturating_sub(sheet.len()));
        let first = (self.brush.chosen() + 1).saturating_sub(room);
        for (place, name) in palette.into_iter().enumerate().skip(first).take(room) {
            let sample: Vec<Span> = match self.brush.tool {
                Tool::Ground => {
                    board::sample(canvas, scenario, Sample::Terrain(TerrainId::from_index(place)))
                }
                Tool::Units => {
                    let badge =
                        Badge::new(self.brush.kinds(scenario)[place], self.brush.command(scenario).wing);
                    board::sample(canvas, scenario, Sample::Piece(badge))
                }
                _ => Vec::new(),
            };
            let (mark, ink) =
                if place == self.brush.chosen() { ("•", Ink::HEADING) } else { (" ", Ink::TEXT) };
            let lead = [vec![(mark.into(), ink)], sample, vec![(" ".into(), ink)]].concat();
            sheet.spot(EditorSpot::Swatch(place), |sheet| sheet.row(lead, (name, ink), (String::new(), ink)));
        }
    }

    fn prompt(&self, scenario: &Scenario, room: u16) -> String {
        let (hex, board) = (self.cursor, &scenario.board);
        match &self.focus {
            // The end of a long text is what is being typed.
            Focus::Typing(_, field) => {
                let shown = field.shown();
                let cursor = shown.find('│').unwrap_or(shown.len());
                let fits = |&(start, _): &(usize, char)| width(&shown[start..cursor.max(start)]) + 2 <= room;
                shown[shown.char_indices().find(fits).map_or(0, |(start, _)| start)..].into()
            }
            Focus::Panel(setting) => setting.advice().into(),
            Focus::Map { .. } => {
                let name = |piece: &crate::engine::scenario::Placement| {
                    format!("{} of {}", scenario.rules.units[piece.kind].name, board.wings[piece.wing].name)
                };
                let pieces = board.pieces.iter().filter(|piece| piece.hex == hex).map(name);
                let later = board.arrivals.iter().flat_map(|arrival| {
                    arrival
                        .pieces
                        .iter()
                        .filter(|piece| piece.hex == hex)
                        .map(|piece| format!("{} in round {}", name(piece), arrival.round))
                });
                let goals = board
                    .objectives
                    .entries()
                    .filter(|own| own.hexes.contains(&hex))
                    .map(|own| own.name.clone());
                let faults = self
                    .draft
                    .faults()
                    .iter()
                    .filter(|fault| fault.hex == Some(hex))
                    .map(|fault| fault.message.clone());
                let all = std::iter::once(format!("{hex}, {}", scenario.terrain(hex).name))
                    .chain(faults)
                    .chain(pieces)
                    .chain(later)
                    .chain(goals);
                all.collect::<Vec<_>>().join(" · ")
            }
        }
    }

    fn hints(&self, scrolls: bool) -> Vec<Hint> {
        let key = |key, does: &str| Some(Hint::new(Key::Char(key), does));
        let own = match self.focus {
            Focus::Typing(..) => {
                return vec![Hint::new(Key::Enter, "keep it"), Hint::new(Key::Escape, "leave it as it was")];
            }
            Focus::Panel(_) => vec![
                Some(Hint::group("↑↓", "point")),
                Some(Hint::group("←→", "change")),
                Some(Hint::new(Key::Tab, "map")),
            ],
            Focus::Map { is_pen_down: true } => vec![Some(Hint::group("arrows", "draw")), key('d', "pen up")],
            Focus::Map { .. } => vec![
                key(' ', "put"),
                key('x', "erase"),
                key('.', "next"),
                key('o', "side").filter(|_| self.brush.tool == Tool::Walls),
                key('w', "wing").filter(|_| self.brush.tool == Tool::Units),
                Some(Hint::new(Key::Tab, "panel")),
            ],
        };
        let common = [
            key('u', "undo"),
            key('p', "play"),
            key('f', "fighting"),
            key('r', "redo"),
            key('d', "pen down").filter(|_| matches!(self.focus, Focus::Map { is_pen_down: false })),
            key('z', "zoom").filter(|_| scrolls || self.zoom != layout::Zoom::Close),
            key('s', "save"),
            key('q', "leave"),
        ];
        own.into_iter().chain(common).flatten().collect()
    }
}

/// How the games have gone, from the fullest telling to the shortest.
fn verdicts(scenario: &Scenario, tally: &Tally, is_running: bool) -> Vec<String> {
    if tally.has_no_end() {
        return vec!["No game comes to an end".into()];
    }
    let share = |games: u64| 100.0 * games as f64 / tally.games as f64;
    let wins = tally
        .wins
        .iter()
        .map(|(side, &wins)| format!("{} {:.0}%", scenario.rules.sides[side].name, share(wins)));
    let draws = (tally.draws > 0).then(|| format!("drawn {:.0}%", share(tally.draws)));
    let [least, most] = wilson(tally.wins[crate::engine::SideId::default()], tally.games);
    let brief = format!(
        "{} (give or take {:.0}) · {:.1} rounds",
        wins.chain(draws).collect::<Vec<_>>().join(", "),
        50.0 * (most - least),
        tally.rounds.mean()
    );
    let count =
        format!("{}{}", prose::count(tally.games as u32, "game"), if is_running { " so far" } else { "" });
    vec![format!("{brief} · {count}"), brief.clone(), brief.replace("(give or take ", "(±")]
}
