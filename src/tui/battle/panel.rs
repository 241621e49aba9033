//! The panel beside the board: the decision first, then the hex under the cursor, then the news.

use super::choices::{Choice, Place};
use super::marks::MAY_BATTLE;
use super::proposal::{write_counsel, write_dispatch, write_lines, write_plan};
use super::turn_dice::TurnDie;
use super::{BattleScreen, BattleSpot, Stage, log, tray};
use crate::engine::prose::{self, Rank};
use crate::engine::{Action, Preview, View};
use crate::hex::Hex;

use super::news::News;
use crate::engine::Asked;
use crate::players::plans_whole_turns;
use crate::table::Table;
use crate::tui::board::{self, SortScreen};
use crate::tui::canvas::{Canvas, width};
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{self, Ink};
use crate::tui::input::Key;
use crate::tui::layout::Layout;
use crate::tui::sheet::{Sheet, Span};
use ratatui_core::layout::Rect;

/// In no more lines than this, a card on the table is only named.
const SHORT_PANEL: usize = 24;

/// The lines that are kept for the news of the enemy's turn.
const NEWS: usize = 5;
const LONGEST_FEED: usize = 14;

/// A choice's key, and a mark if it is the one pointed at.
pub fn lead(key: Option<char>, is_pointed: bool) -> Vec<Span> {
    vec![(key.unwrap_or(' ').into(), Ink::LABEL), (if is_pointed { "▸" } else { " " }.into(), Ink::HEADING)]
}

impl BattleScreen {
    /// What wins stands at its foot, and the dice above that where there is no room for them under the board.
    pub(super) fn draw_panel(
        &self,
        canvas: &mut Canvas,
        table: &Table,
        layout: &Layout,
        news: Option<&News>,
        spots: &mut Hotspots<BattleSpot>,
    ) {
        let (scenario, mut area) = (table.scenario(), layout.panel);
        let (mut aims, mut key) = (Sheet::new(area.width), Sheet::new(area.width));
        aims.text(&prose::what_wins(scenario), Ink::FAINT);
        key.flow(
            0,
            board::key_to_pieces(table.view(None), layout.board.size.scale().filter(|_| canvas.look.fills())),
        );
        // A plan can be cut short, and a choice cannot.
        let is_planning = self.choices.proposal.is_some()
            && self.choices.selected.is_none()
            && self.tips.due(self.view(table)).is_none();
        let mut sheet = self.business(
            table,
            layout,
            usize::from(area.height).saturating_sub(if is_planning { aims.len() + key.len() + 1 } else { 0 }),
        );
        // The news comes first, on a screen that has not room for them all.
        let spoken_for =
            sheet.len() + if news.is_some() && scenario.rules.clock.is_none() { NEWS } else { 0 };
        for part in [aims, key] {
            if table.lesson().is_none() && spoken_for + part.len() <= area.height.into() {
                area.height -= part.len() as u16;
                part.draw(canvas, Rect { y: area.bottom(), height: part.len() as u16, ..area }, spots);
            }
        }
        area.height -= u16::from(area.height < layout.panel.height && area.height > SHORT_PANEL as u16);
        let has_tray = layout.strip.is_none()
            && usize::from(area.height) >= (sheet.len() + usize::from(tray::HEIGHT)).max(SHORT_PANEL);
        if let Some(roll) = self.latest_roll(table).filter(|_| has_tray) {
            area.height -= tray::HEIGHT;
            roll.draw(canvas, Rect { y: area.bottom(), height: tray::HEIGHT, ..area }, table.scenario());
        }
        let room = usize::from(area.height).saturating_sub(sheet.len());
        self.write_talk(&mut sheet, table.scenario(), room / 3);
        self.write_past(&mut sheet, table, news, area.height.into());
        sheet.draw(canvas, area, spots);
    }

    /// The news or the log, and at the start the briefing.
    fn write_past(&self, sheet: &mut Sheet<BattleSpot>, table: &Table, news: Option<&News>, height: usize) {
        let (view, room) = (self.view(table), height.saturating_sub(sheet.len()));
        let feed = log::Feed {
            end: self.playback.shown(),
            last_dice: self.playback.dice_shown(),
            side: self.revealed,
        };
        // A siege has its dispatch instead.
        sheet.append(match news.filter(|_| view.scenario().rules.clock.is_none()) {
            Some(news) => news.sheet(table, sheet.width(), room),
            None => feed.sheet(table, sheet.width(), room.min(LONGEST_FEED)),
        });
        let is_opening = (view.round() == 1 || self.playback.is_held())
            && view.outcome().is_none()
            && table.lesson().is_none();
        if is_opening && (view.is_asked(Asked::Card) || !plans_whole_turns(view.scenario())) {
            sheet.gap();
            sheet.paragraphs(
                0,
                &view.scenario().board.briefing,
                Ink::FAINT,
                height.saturating_sub(sheet.len()),
            );
        }
    }

    /// The decision, and the hex under the cursor.
    fn business(&self, table: &Table, layout: &Layout, height: usize) -> Sheet<BattleSpot> {
        let (stage, view, mut sheet) = (self.stage(table), self.view(table), Sheet::new(layout.panel.width));
        if let Some(trouble) = table.save_trouble() {
            sheet.text(&format!("Cannot save: {trouble}. Play goes on."), Ink::ALARM);
            sheet.gap();
        }
        sheet.flow(0, self.turn_dice(table).iter().map(TurnDie::span));
        write_in_force(&mut sheet, table.view(None), height > SHORT_PANEL);
        match stage {
            _ if self.is_replay()
                && let Some((plan, reason)) =
                    self.choices.proposal.as_ref().zip(self.choices.reason.as_ref()) =>
            {
                sheet.text("The veteran's move", Ink::HEADING);
                write_lines(&mut sheet, table.actor_view(), plan, height / 2);
                sheet.text(reason, Ink::TEXT);
            }
            _ if self.is_waiting(table) => self.write_wait(&mut sheet, table, layout),
            Stage::Watching | Stage::Waiting | Stage::Over => {}
            Stage::HandOver => {
                write_hand_over(&mut sheet, table);
                for line in prose::melee(table.view(None)) {
                    sheet.text(&line, Ink::FAINT);
                }
            }
            Stage::Deciding => {
                self.write_lesson(&mut sheet, table);
                self.write_guidance(&mut sheet, table);
                if self.choices.selected.is_none() {
                    write_dispatch(&mut sheet, table, height / 2);
                }
                let room = height.saturating_sub(sheet.len());
                sheet.append(self.decision(table, layout, room));
            }
        }
        if let Some(hex) = self.cursor(table) {
            sheet.gap();
            write_hex(&mut sheet, view, hex);
            if let Some(threat) = self.threats.as_ref().map(|threats| threats[hex]) {
                sheet.text(&format!("Threat here: {threat}."), Ink::ALARM);
            }
        }
        sheet.gap();
        sheet
    }

    /// What became of the last plan, and how to take a step that is new.
    fn write_guidance(&self, sheet: &mut Sheet<BattleSpot>, table: &Table) {
        let changes = self
            .accepted
            .as_ref()
            .and_then(|accepted| accepted.changes(table.scenario(), table.log(accepted.at, None)));
        if let Some(changes) = &changes {
            sheet.text(changes, Ink::ALARM);
        }
        if let Some(tip) = self.tips.due(self.view(table)).filter(|_| table.lesson().is_none()) {
            sheet.text(tip, Ink::on_paper(ink::SKY));
        }
        sheet.gap();
    }

    fn write_wait(&self, sheet: &mut Sheet<BattleSpot>, table: &Table, layout: &Layout) {
        for line in prose::melee(table.view(None)) {
            sheet.text(&line, Ink::TEXT);
        }
        sheet.gap();
        self.write_held_cards(sheet, table, layout);
    }

    /// The odds of the attack, as it stands or with the card that is pointed at.
    fn write_reaction(&self, sheet: &mut Sheet<BattleSpot>, view: View) {
        let pointed = self.choices.under(self.pointer).map(|index| &self.choices.all[index]);
        sheet.gap();
        if self.choices.all.is_empty() {
            sheet.text("None of your cards answers this attack, but he cannot know that.", Ink::TEXT);
            sheet.gap();
        }
        sheet.text(
            &pointed.map_or("With no card".into(), |choice| format!("With {}", choice.caption)),
            Ink::HEADING,
        );
        write_forecast(
            sheet,
            view,
            view.preview(pointed.and_then(Choice::action).unwrap_or(Action::Done)).as_ref(),
        );
    }

    fn decision(&self, table: &Table, layout: &Layout, room: usize) -> Sheet<BattleSpot> {
        let view = self.view(table);
        let mut sheet = Sheet::new(layout.panel.width);
        if self.threats.is_some() {
            let what = SortScreen::of(view.scenario()).threats;
            sheet.text(&format!("Threats: {what} each hex. + is 10 or more."), Ink::ALARM);
            sheet.gap();
        }
        for line in prose::melee(view) {
            sheet.text(&line, Ink::TEXT);
        }
        sheet.gap();
        if let Some(plan) = self.choices.proposal.as_ref().filter(|_| self.choices.selected.is_none()) {
            write_plan(
                &mut sheet,
                view,
                plan,
                if self.choices.listed().is_empty() || view.needs_cards() { room * 2 / 3 } else { room / 3 },
            );
            self.choices.reason.iter().for_each(|reason| sheet.indented(1, reason, Ink::FAINT));
            self.choices.counsel.into_iter().for_each(|action| write_counsel(&mut sheet, view, action));
            sheet.gap();
        }
        let listed = self.choices.all.iter().filter(|choice| choice.place == Place::List).count();
        sheet.append(self.hands(table, layout, room.saturating_sub(sheet.len() + listed)));
        if view.is_asked(Asked::Reaction) {
            self.write_reaction(&mut sheet, view);
        }
        if let Some(id) = self.choices.selected {
            let (rules, piece) = (&view.scenario().rules, view.piece(id));
            let name = if view.scenario().sort().counts_men() {
                prose::piece(view, id) + ","
            } else {
                prose::capital(&rules.units[piece.kind].name)
            };
            sheet.text(&format!("{name} at {}", piece.hex()), Ink::STRONG);
            if view.is_asked(Asked::Moves) && plans_whole_turns(view.scenario()) && !piece.is_leader {
                let dice = Some(view.best_dice(id))
                    .filter(|&dice| dice > 0)
                    .map(|dice| prose::count_as(dice, "die", "dice"));
                sheet.row(
                    vec![("  ".into(), Ink::TEXT)],
                    ("from here".into(), Ink::FAINT),
                    (dice.unwrap_or_else(|| "no target".into()), Ink::FAINT),
                );
            }
        }
        if let Some(refusal) = self.no_shot(view) {
            sheet.text(&refusal.reason, Ink::ALARM);
        }

        let (pointed, mut pointed_end) = (self.choices.under(self.pointer), 0);
        let is_crowd = self.choices.all.len() + 4 > room || view.is_asked(Asked::Destination);
        for (index, choice) in self.choices.all.iter().enumerate() {
            let is_pointed = pointed == Some(index);
            let is_listed = match (choice.place, &choice.preview) {
                (Place::Card(..), _) => false,
                (Place::List, _) => true,
                _ if choice.is_attack() => true,
                (_, Some(Preview::Move { .. } | Preview::Manoeuvre { .. })) => is_pointed,
                _ if self.choices.is_posting() => is_pointed,
                _ => is_pointed || !is_crowd,
            };
            if is_listed {
                let lines = sheet
                    .spot(BattleSpot::Choice(index), |sheet| write_choice(sheet, view, choice, is_pointed));
                pointed_end = if is_pointed { lines.end } else { pointed_end };
            }
        }
        if self
            .choices
            .all
            .iter()
            .any(|choice| matches!(choice.preview, Some(Preview::Move { may_battle: true, .. })))
        {
            sheet.gap();
            sheet.text(
                &format!(
                    "A hex shows the dice that it would have there. {MAY_BATTLE} means that it could \
                     battle, but at nobody."
                ),
                Ink::FAINT,
            );
        }
        if self.shows_bands(view) {
            sheet.gap();
            sheet.flow(
                0,
                view.scenario().rules.bands.entries().filter_map(|band| {
                    let chance = band.entry?.to_string().replace(" or less", "%");
                    Some((format!(" {} {chance} ", band.name.split(' ').next()?), Ink::chip(band.colour?)))
                }),
            );
        }
        let hidden = pointed_end.saturating_sub(room);
        sheet.cut(hidden..hidden + room)
    }
}

fn write_choice(sheet: &mut Sheet<BattleSpot>, view: View, choice: &Choice, is_pointed: bool) {
    let (lead, ink) = (lead(choice.key, is_pointed), if is_pointed { Ink::HEADING } else { Ink::TEXT });
    match choice.preview.as_ref().and_then(prose::headline) {
        Some(figure) if width(&choice.caption) + width(&figure) + 3 > sheet.width() => {
            sheet.hanging(lead, &format!("{}, {figure}", choice.caption), ink)
        }
        Some(figure) => sheet.row(lead, (choice.caption.clone(), ink), (figure, ink)),
        None => sheet.hanging(lead, &choice.caption, ink),
    }
    write_forecast(sheet, view, choice.preview.as_ref().filter(|_| is_pointed));
}

fn write_forecast(sheet: &mut Sheet<BattleSpot>, view: View, preview: Option<&Preview>) {
    let mut results = 0;
    for row in preview.into_iter().flat_map(|preview| prose::forecast(view, preview)) {
        results = if row.chance.is_some() { results + 1 } else { 0 };
        let ink = match row.rank {
            Rank::Heading => Ink::STRONG,
            Rank::Reason => Ink::FAINT,
            Rank::Result => Ink::TEXT,
        };
        if let Some(chance) = row.chance {
            write_odds(sheet, &row.name, chance, row.value, results);
        } else if row.value.is_empty() {
            sheet.indented(2, &row.name, ink);
        } else {
            sheet.row(vec![("  ".into(), Ink::TEXT)], (row.name, ink), (row.value, ink));
        }
    }
}

/// A chance as a bar. `nth` is its place among those that stand together, from 1.
fn write_odds(sheet: &mut Sheet<BattleSpot>, name: &str, chance: f64, percent: String, nth: usize) {
    const NAME: u16 = 12;
    let room = sheet.width().saturating_sub(2 + NAME.max(width(name) + 1) + 5);
    let bar = "■".repeat((chance * f64::from(room)).ceil() as usize);
    let colour = [ink::FLAME, ink::GOLD, ink::SKY, ink::FAINT][nth.saturating_sub(1).min(3)];
    let lead =
        vec![(format!("  {name}{}", " ".repeat(NAME.saturating_sub(width(name)).max(1).into())), Ink::TEXT)];
    sheet.row(lead, (bar, Ink::on_paper(colour)), (percent, Ink::TEXT));
}

/// The lasting cards, which both sides see.
fn write_in_force(sheet: &mut Sheet<BattleSpot>, view: View, in_full: bool) {
    let scenario = view.scenario();
    for alike in view.in_force().chunk_by(|one, other| (one.wing, one.card) == (other.wing, other.card)) {
        let (wing, card) = (alike[0].wing, alike[0].card);
        let name = prose::TextContext::new(scenario, scenario.side_of(wing)).card_name(card);
        sheet.hanging(
            vec![(" In force ".into(), Ink::of_side(scenario, wing)), (" ".into(), Ink::TEXT)],
            name,
            Ink::STRONG,
        );
        for effect in alike.iter().filter(|_| in_full) {
            sheet.indented(1, &prose::in_force(view, effect), Ink::FAINT);
        }
    }
    sheet.gap();
}

fn write_hex(sheet: &mut Sheet<BattleSpot>, view: View, hex: Hex) {
    let (scenario, terrain) = (view.scenario(), view.scenario().terrain(hex));
    sheet.text(&format!("{hex}, {}", scenario.place_name(hex).unwrap_or(&terrain.name)), Ink::STRONG);
    for zone in scenario.board.zones_at[hex].iter().map(|zone| &scenario.rules.zones[zone]) {
        match zone.worth {
            0 if zone.headquarters.is_none() => {}
            0 => sheet.text(&format!("{}.", prose::capital(&zone.name)), Ink::HEADING),
            worth => sheet.text(&format!("{}, worth {worth}.", prose::capital(&zone.name)), Ink::HEADING),
        }
    }
    for line in (SortScreen::of(scenario).in_hex)(view, hex) {
        sheet.text(&line, Ink::TEXT);
    }
    for effect in view.forces().foremost_at(hex).into_iter().flat_map(|id| view.in_force_on(id)) {
        let name = &scenario.deck.reading(effect.card, scenario.side_of(effect.wing)).name;
        sheet.text(&format!("{name}: it {}.", effect.terms.what_they_do(prose::Number::One)), Ink::HEADING);
    }
    for line in prose::stakes(view, hex) {
        sheet.text(&line, Ink::HEADING);
    }
    for effects in prose::terrain_effects(scenario, terrain).into_iter().chain(prose::haven(scenario, hex)) {
        sheet.text(&effects, Ink::FAINT);
    }
    for line in prose::works(view, hex) {
        sheet.text(&line, Ink::FAINT);
    }
}

fn write_hand_over(sheet: &mut Sheet<BattleSpot>, table: &Table) {
    let (scenario, Some(wing)) = (table.scenario(), table.view(None).to_act()) else { return };
    sheet.line(Vec::new());
    sheet.spot(BattleSpot::Key(Key::Enter), |sheet| {
        let side = &scenario.rules.sides[scenario.side_of(wing)].name;
        sheet.banner(
            &format!("Pass the keyboard to\n{}", table.seats().title(scenario, wing)),
            Ink::of_side(scenario, wing),
        );
        sheet.text(&format!("Enter shows the {side} cards. No peeking."), Ink::TEXT);
    });
    if table.view(None).declared().is_some() {
        sheet.gap();
        sheet.text(
            "To play no card, you need not look: Space lets this attack be rolled, and x all of this turn's.",
            Ink::TEXT,
        );
    }
}
