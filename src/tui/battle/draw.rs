//! Putting a frame together.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Margin, Offset, Rect};

use super::choices::Swap;
use super::verbs::Verb;
use super::{BattleScreen, BattleSpot, Drawn, Overlay, Stage, Vantage, header, marks, report};
use crate::engine::scenario::{Baseline, Role};
use crate::engine::{Action, Event, Scenario, prose};
use crate::hex::Hex;
use crate::table::Table;
use crate::tui::board::{Light, Marks, Picture};
use crate::tui::canvas::{Canvas, fitted, width};
use crate::tui::hints;
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{Ink, Look};
use crate::tui::layout::{self, Layout};

const REPORT_WIDTH: u16 = 78;

impl BattleScreen {
    pub fn draw(&mut self, buffer: &mut Buffer, look: Look, table: &Table) {
        let canvas = &mut Canvas::new(buffer, look);
        let scenario = table.scenario();
        canvas.dress(scenario);
        self.drawn = Drawn::default();
        let Some(mut layout) = Layout::new(canvas.area(), scenario.board.grid, self.camera.zoom) else {
            return layout::draw_too_small(canvas);
        };

        let stage = self.stage(table);
        let (scene, mut marks) = self.playback.frame();
        if stage == Stage::Deciding {
            self.mark_decision(self.view(table), &mut marks);
        }
        if self.is_waiting(table) && self.playback.is_idle() {
            marks::mark_orders(table.view(None), &mut marks);
            self.mark_proposal(&mut marks, false);
        }
        if self.playback.is_idle() {
            marks::mark_declared(table.view(None), &mut marks);
        }
        let news = self.news(table);
        news.iter().filter(|_| self.threats.is_none()).for_each(|news| news.mark(&mut marks));
        marks.cursor = self.cursor(table);
        marks.facing = self.facing(table);
        layout.board.is_turned = self.is_turned(table);
        layout.board = self.camera.follow(
            layout.board,
            self.interest(table, &marks),
            post(scenario).is_some(),
            marks.cursor,
        );
        (self.drawn.board, self.drawn.has_strip) = (Some(layout.board), layout.strip.is_some());
        let mut spots = Hotspots::default();
        let picture = Picture { scenario, scene: &scene, marks: &marks, geometry: layout.board };
        picture.draw(canvas);
        picture
            .edge_arrows()
            .for_each(|(at, key)| spots.add(Rect::new(at.x, at.y, 1, 1), BattleSpot::Pan(key)));
        for (index, choice) in self.choices.all.iter().enumerate().filter(|_| stage == Stage::Deciding) {
            if let Some(at) = choice.label().and_then(|label| layout.board.on_screen(picture.label_at(label)))
            {
                spots.add(Rect::new(at.x, at.y, 1, 1), BattleSpot::Choice(index));
            }
        }

        let outcome = table.view(None).outcome().filter(|_| stage == Stage::Over);
        layout.panel = super::series::draw(canvas, layout.panel, table, &scene.standing, outcome);
        let after_warning = header::draw(canvas, layout.header, table, self.playback.scene());
        self.hearing.draw(canvas, after_warning, scenario, &mut spots);
        if let Some(strip) = layout.strip {
            self.draw_strip(canvas, strip, table, &mut spots);
        }
        let has_shown_report = stage == Stage::Over && self.draw_report(canvas, &layout, table, &mut spots);
        if !layout.panel.is_empty() && !has_shown_report {
            self.draw_panel(canvas, table, &layout, news.as_ref(), &mut spots);
        }
        self.draw_prompt(canvas, layout.prompt, table);
        let cursor = marks.cursor.and_then(|hex| {
            layout.board.on_screen(
                layout.board.body(hex).as_position()
                    + Offset::new((layout.board.size.width / 2 - 1).into(), 0),
            )
        });
        if let Some(at) = cursor.or((self.choices.under(self.pointer).is_none() && self.peeked.is_none())
            .then_some(layout.prompt.as_position()))
        {
            canvas.point(at);
        }

        if self.overlay.is_some() {
            spots.clear();
        }
        let company = if let Vantage::Shared(company) = &self.vantage { Some(company) } else { None };
        let hints = match &mut self.overlay {
            Some(Overlay::Menu(menu)) => menu.draw(canvas, table, &mut spots),
            Some(Overlay::Pager(pager)) => pager.draw(
                canvas,
                table,
                self.revealed,
                &self.vantage,
                self.choices.proposal.as_deref(),
                &mut spots,
            ),
            Some(Overlay::Chat(chat)) => {
                self.hearing.unread = 0;
                company.map(|company| chat.draw(canvas, scenario, company)).unwrap_or_default()
            }
            None => self.hints(table),
        };
        hints::draw(canvas, hints, &mut spots, BattleSpot::Key);
        self.question.iter_mut().for_each(|question| question.draw(canvas));
        self.drawn.spots = spots;
    }

    /// In the panel if it fits there, or else over the board. Returns whether it has taken the panel's place.
    fn draw_report(
        &mut self,
        canvas: &mut Canvas,
        layout: &Layout,
        table: &Table,
        spots: &mut Hotspots<BattleSpot>,
    ) -> bool {
        let screen = canvas.area();
        let room = Rect { y: screen.y + 1, height: screen.height - 3, ..screen };
        let panel = Rect { y: room.y + 1, height: room.height - 1, ..layout.panel };
        let can_replay = self.allows(Verb::Replay, table);
        let sheet = report::sheet(table, panel.width, panel.height.into(), can_replay);
        self.drawn.report_needs_box = panel.width < 28 || sheet.len() > panel.height.into();
        if !self.drawn.report_needs_box {
            sheet.draw(canvas, panel, spots);
        } else if !self.hides_report {
            let sheet = report::sheet(table, REPORT_WIDTH - 4, usize::from(room.height) - 2, can_replay);
            let area = layout::centre(room, REPORT_WIDTH, sheet.len() as u16 + 2);
            canvas.fill(
                if area.width + 8 < room.width { area.outer(Margin::new(1, 0)) } else { room },
                Ink::TEXT,
            );
            canvas.frame(area, Ink::FAINT, false);
            sheet.draw(canvas, area.inner(Margin::new(2, 1)), spots);
        }
        !(self.drawn.report_needs_box && self.hides_report)
    }

    /// Where one side has the screen, its baseline is at the bottom. A post that is besieged all round has none to speak of.
    fn is_turned(&self, table: &Table) -> bool {
        let scenario = table.scenario();
        matches!(self.sides(table)[..], [only] if scenario.board.armies[only].baseline == Baseline::North)
            && post(scenario).is_none()
    }

    /// Who is to act, and at a shared table whether they are there to.
    fn waiting_for(&self, table: &Table) -> String {
        let Some(wing) = table.view(None).to_act() else { return String::new() };
        let is_away = self.company().is_some_and(|company| company.away.contains(wing));
        let who = table.seats().title(table.scenario(), wing);
        let why = match table.log(0, None).next_back() {
            _ if self.is_out_of_turn => "It is not your turn. ",
            Some(Event::Offer { .. }) => "A swap is offered. ",
            Some(Event::Declare { .. }) => "A card may answer the attack. ",
            _ => "",
        };
        format!("{why}Waiting for {who}{}.", if is_away { ", who is not connected" } else { "" })
    }

    /// The hexes to keep in view, the most important last.
    fn interest(&self, table: &Table, marks: &Marks) -> Vec<Hex> {
        if self.stage(table) == Stage::Deciding {
            let view = self.view(table);
            let planned = self.choices.proposal.iter().flatten().filter(|_| self.choices.selected.is_none());
            let planned = planned.flat_map(|intention| [intention.from, intention.to]).flatten();
            let subject = self.choices.selected.or(view.subject()).map(|piece| view.piece(piece).hex());
            // A siege is all about its post, and the picture should keep still.
            if let Some(post) = post(table.scenario()) {
                return [post].into_iter().chain(subject).collect();
            }
            let melee = view.melee().into_iter().flat_map(|melee| melee.leads).map(|id| view.piece(id).hex());
            return planned.rev().chain(subject).chain(melee).collect();
        }
        if let Some(post) = post(table.scenario()) {
            return vec![post];
        }
        if self.playback.is_held() {
            return table.scenario().board.pieces.iter().rev().map(|placed| placed.hex).collect();
        }
        let lit = |wanted: Light| {
            marks.lights.iter().filter(move |(_, light)| **light == wanted).map(|(&hex, _)| hex)
        };
        [Light::Choice, Light::Subject, Light::Target, Light::Threat(9)].into_iter().flat_map(lit).collect()
    }

    /// Who must do what.
    fn draw_prompt(&self, canvas: &mut Canvas, row: Rect, table: &Table) {
        let (scenario, view) = (table.scenario(), self.view(table));
        let room = row.width - 2;
        if let Some(notice) = &self.notice {
            canvas.text(row.x + 1, row.y, &fitted(&notice.reason, room), Ink::ALARM);
            return;
        }
        let text = match (self.stage(table), self.playback.event()) {
            (Stage::Watching, Some(event @ Event::Throw(throw))) if throw.scores.is_none() => throw
                .dice
                .iter()
                .fold(prose::narrate(scenario, event).text, |text, die| format!("{text} {die}")),
            (Stage::Watching, Some(event)) => prose::narrate(scenario, event).text,
            (Stage::Watching, None) if self.playback.is_held() => {
                "Press Enter to throw the first dice.".into()
            }
            (Stage::Watching, None) if table.computer_must_think() => "The computer is thinking…".into(),
            (Stage::Waiting, _) if self.is_replay() => {
                let mut entries =
                    table.log(0, self.revealed).rev().map(|event| prose::narrate(scenario, &event));
                entries
                    .find(|entry| entry.weight > prose::Weight::Silent)
                    .map(|entry| entry.text)
                    .unwrap_or_default()
            }
            (Stage::Waiting, _) => self.waiting_for(table),
            (Stage::HandOver, _) if self.may_decline(table) => table.actor_view().prompt(),
            (Stage::HandOver, _) => "Take the keyboard, then press Enter to see your cards.".into(),
            _ => match self.choices.swap {
                Swap::Off
                    if self.choices.selected.is_none()
                        && (!self.choices.actors.is_empty() || self.choices.is_posting()) =>
                {
                    format!("{} Accept the plan, or pick a {}.", view.prompt(), scenario.sort().nouns().0)
                }
                Swap::Off => view.prompt(),
                Swap::Giving => "Swap: which of your own cards do you give?".into(),
                Swap::Taking(card) => {
                    format!(
                        "Swap: which of your ally's do you take for {}?",
                        view.caption(Action::Play(card))
                    )
                }
            },
        };
        let mut x = row.x + 1;
        if let Some(wing) =
            view.to_act().filter(|_| !matches!(self.stage(table), Stage::Watching | Stage::Waiting))
        {
            // The player's name gives way before the instruction does.
            let names = [table.seats().title(scenario, wing), table.seats().command_name(scenario, wing)];
            let name = names.iter().find(|name| width(name) + width(&text) + 3 <= room).unwrap_or(&names[1]);
            x = canvas.text(x, row.y, &format!(" {} ", fitted(name, 30)), Ink::of_side(scenario, wing)) + 1;
        }
        canvas.text(x, row.y, &fitted(&text, row.right() - x), Ink::STRONG);
    }
}

/// The hex in the middle of a post, if the board has one.
fn post(scenario: &Scenario) -> Option<Hex> {
    let inside =
        scenario.rules.zones_that_are(Role::Area).flat_map(|area| &scenario.board.zones[area]).copied();
    let middle =
        |of: fn(Hex) -> i16| Some(inside.clone().map(of).min()?.midpoint(inside.clone().map(of).max()?));
    Some(Hex::at(middle(Hex::across)? / 2, middle(Hex::row)? / 2 * 2))
}
