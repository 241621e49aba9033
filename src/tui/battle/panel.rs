//! The panel beside the board: the decision first, then the hex under the cursor, then the news.

use super::choices::{Choice, Place};
use super::marks::{HAS_TARGET, MAY_BATTLE};
use super::{BattleScreen, Pointer, Spot, Stage, log};
use crate::engine::{Forecast, Preview, Scenario, View, prose};
use crate::hex::{Direction, Hex};
use crate::table::Table;
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::layout::Layout;
use crate::tui::sheet::{Sheet, Span};

/// A choice's key, and a mark if it is the one pointed at.
pub fn lead(key: Option<char>, is_pointed: bool) -> Vec<Span> {
    vec![(key.unwrap_or(' ').into(), Ink::LABEL), (if is_pointed { "▸" } else { " " }.into(), Ink::HEADING)]
}

impl BattleScreen {
    pub(super) fn panel(&self, table: &Table, layout: &Layout) -> Sheet<Spot> {
        let (width, height) = (layout.panel.width, usize::from(layout.panel.height));
        let (stage, view) = (self.stage(table), self.view(table));
        let mut sheet = Sheet::new(width);
        if let Some(trouble) = table.save_trouble() {
            sheet.text(&format!("Cannot save: {trouble}. Play goes on."), Ink::ALARM);
            sheet.gap();
        }
        match stage {
            Stage::Watching => {}
            Stage::HandOver => write_hand_over(&mut sheet, table),
            Stage::Over => write_result(&mut sheet, view),
            Stage::Deciding => {
                let room = height.saturating_sub(sheet.len());
                sheet.append(self.decision(table, layout, room));
            }
        }
        if let (Pointer::Board(hex), false) = (self.pointer, stage == Stage::Watching) {
            sheet.gap();
            write_hex(&mut sheet, view, hex);
        }
        sheet.gap();

        let room = height.saturating_sub(sheet.len());
        let news = view.to_act().filter(|_| view.needs_cards() && stage != Stage::Watching);
        let start = news.map(|wing| table.news_for(wing));
        let feed = log::Feed {
            start,
            end: self.playback.shown(),
            last_dice: self.playback.dice_shown(),
            side: self.revealed,
        };
        let feed = feed.sheet(table, width, room);
        sheet.append(if feed.len() > 0 { feed } else { briefing(view.scenario(), width, room) });
        sheet
    }

    fn decision(&self, table: &Table, layout: &Layout, room: usize) -> Sheet<Spot> {
        let view = self.view(table);
        let mut sheet = Sheet::new(layout.panel.width);
        if self.threats.is_some() {
            sheet.text("Threats: the most dice that one enemy unit could roll at each hex.", Ink::ALARM);
            sheet.gap();
        }
        if layout.strip.is_none() {
            let mut cards = Sheet::new(sheet.width());
            self.write_cards(&mut cards, table, true);
            self.write_cards(&mut sheet, table, cards.len() + 2 <= room);
        }
        if view.needs_cards() {
            sheet.gap();
            self.write_other_hands(&mut sheet, table);
        }
        if let Some(piece) = self.choices.selected.map(|piece| view.piece(piece)) {
            let name = prose::capital(&view.scenario().rules.units[piece.kind].name);
            sheet.text(&format!("{name} at {}", piece.hex()), Ink::STRONG);
        }
        if let Some(refusal) = self.no_shot(view) {
            sheet.text(&refusal.reason, Ink::ALARM);
        }

        let (pointed, mut pointed_end) = (self.choices.under(self.pointer), 0);
        let is_crowd = self.choices.all.len() > 6;
        for (index, choice) in self.choices.all.iter().enumerate() {
            let is_pointed = pointed == Some(index);
            let is_listed = match (choice.place, &choice.preview) {
                (Place::Card(..), _) => false,
                (Place::List, _) | (_, Some(Preview::Attacks(_))) => true,
                (_, Some(Preview::Move { .. })) => is_pointed,
                _ => is_pointed || !is_crowd,
            };
            if is_listed {
                let lines =
                    sheet.spot(Spot::Choice(index), |sheet| write_choice(sheet, view, choice, is_pointed));
                pointed_end = if is_pointed { lines.end } else { pointed_end };
            }
        }
        if self
            .choices
            .all
            .iter()
            .any(|choice| matches!(choice.preview, Some(Preview::Move { may_battle: true, .. })))
        {
            sheet.text(&format!("{MAY_BATTLE} may still battle\n{HAS_TARGET} and has a target"), Ink::FAINT);
        }
        let hidden = pointed_end.saturating_sub(room);
        sheet.cut(hidden..hidden + room)
    }
}

fn write_choice(sheet: &mut Sheet<Spot>, view: View, choice: &Choice, is_pointed: bool) {
    let (lead, ink) = (lead(choice.key, is_pointed), if is_pointed { Ink::HEADING } else { Ink::TEXT });
    match &choice.preview {
        Some(Preview::Attacks(attacks)) if attacks.len() == 1 => {
            sheet.row(lead, (choice.caption.clone(), ink), (prose::dice(attacks[0].pool.dice()), ink));
        }
        _ => sheet.hanging(lead, &choice.caption, ink),
    }
    match choice.preview.as_ref().filter(|_| is_pointed) {
        Some(Preview::Attacks(attacks)) => {
            for attack in attacks {
                if attacks.len() > 1 {
                    write_figure(
                        sheet,
                        &format!("At {}", view.piece(attack.target).hex()),
                        prose::dice(attack.pool.dice()),
                        Ink::STRONG,
                    );
                }
                write_forecast(sheet, view, attack);
            }
        }
        Some(Preview::Chance(chance)) => write_figure(sheet, "chance", prose::percent(*chance), Ink::TEXT),
        Some(Preview::Move { best_dice: dice @ 1.., .. }) => {
            write_figure(sheet, "best attack", prose::dice(*dice), Ink::TEXT)
        }
        Some(Preview::Move { may_battle: true, .. }) => sheet.indented(2, "no target from there", Ink::TEXT),
        Some(Preview::Move { .. }) => sheet.indented(2, "no battle after it", Ink::TEXT),
        _ => {}
    }
}

fn write_figure(sheet: &mut Sheet<Spot>, name: &str, value: String, ink: Ink) {
    sheet.row(vec![("  ".into(), Ink::TEXT)], (name.into(), ink), (value, ink));
}

fn write_forecast(sheet: &mut Sheet<Spot>, view: View, Forecast { pool, odds, .. }: &Forecast) {
    for (index, term) in pool.terms().iter().enumerate() {
        let dice = if index == 0 { term.dice.to_string() } else { format!("{:+}", term.dice) };
        write_figure(sheet, &prose::reason(view.scenario(), term.reason), dice, Ink::FAINT);
    }
    let results = [
        ("destroyed", odds.destroyed),
        ("weakened", odds.damaged),
        ("driven back", odds.driven_back),
        ("unharmed", odds.unharmed),
    ];
    for (result, chance) in results.into_iter().filter(|(_, chance)| *chance > 0.0) {
        write_figure(sheet, result, prose::percent(chance), Ink::TEXT);
    }
}

fn write_hex(sheet: &mut Sheet<Spot>, view: View, hex: Hex) {
    let (scenario, terrain) = (view.scenario(), view.scenario().terrain(hex));
    sheet.text(&format!("{hex}, {}", terrain.name), Ink::STRONG);
    for piece in view.forces().at(hex).map(|piece| view.piece(piece)) {
        let (kind, wing) = (&scenario.rules.units[piece.kind], &scenario.board.wings[piece.wing].name);
        let strength =
            if piece.is_leader { String::new() } else { format!(", {}/{}", piece.strength, kind.strength) };
        sheet.text(&format!("{wing} {}{strength}", kind.name), Ink::TEXT);
    }
    if let Some(effects) = prose::terrain_effects(terrain) {
        sheet.text(&effects, Ink::FAINT);
    }
    for (id, feature) in scenario.rules.features.iter() {
        let sides = Direction::ALL.into_iter().filter(|&side| view.works().on(hex, side) == Some(id));
        let sides: Vec<String> = sides.map(|side| side.id().to_uppercase()).collect();
        if !sides.is_empty() {
            sheet.text(
                &format!("{} {}: cover {}.", prose::capital(&feature.name), sides.join(" "), feature.cover),
                Ink::FAINT,
            );
        }
    }
}

/// As many whole paragraphs as fit, for when nothing has happened yet.
fn briefing(scenario: &Scenario, width: u16, room: usize) -> Sheet<Spot> {
    let mut sheet = Sheet::new(width);
    let mut fitting = 0;
    for paragraph in
        prose::aims(scenario).iter().map(String::as_str).chain(scenario.board.briefing.split("\n\n"))
    {
        sheet.text(paragraph, Ink::FAINT);
        fitting = if sheet.len() <= room { sheet.len() } else { fitting };
        sheet.gap();
    }
    sheet.cut(0..fitting)
}

fn write_hand_over(sheet: &mut Sheet<Spot>, table: &Table) {
    let (scenario, Some(wing)) = (table.scenario(), table.view(None).to_act()) else { return };
    sheet.line(Vec::new());
    sheet.spot(Spot::Key(Key::Enter), |sheet| {
        let side = &scenario.rules.sides[scenario.side_of(wing)].name;
        sheet.banner(
            &format!("Pass the keyboard to\n{}", table.seats().title(scenario, wing)),
            Ink::of_side(scenario, wing),
        );
        sheet.text(&format!("Enter shows the {side} cards. No peeking."), Ink::TEXT);
    });
}

fn write_result(sheet: &mut Sheet<Spot>, view: View) {
    let (scenario, Some(outcome)) = (view.scenario(), view.outcome()) else { return };
    let headline = outcome.winner.map_or("A DRAW".into(), |side| {
        format!("{} victory", scenario.rules.sides[side].name).to_uppercase()
    });
    let winner = outcome.winner.and_then(|side| scenario.wings_of(side).next());
    sheet.banner(
        &format!("\n{headline}\nin round {}\n", view.round()),
        winner.map_or(Ink::LABEL, |wing| Ink::of_side(scenario, wing)),
    );
    for (id, side) in scenario.rules.sides.iter() {
        let lost =
            scenario.rules.units.iter().filter(|(_, kind)| kind.side == id).filter_map(|(kind_id, kind)| {
                let count = view.fallen().iter().filter(|badge| badge.kind == kind_id).count() as u32;
                (count > 0).then(|| prose::count_as(count, &kind.name, &kind.plural()))
            });
        let lost = prose::list(lost, "and");
        sheet.gap();
        sheet.text(&format!("{} losses", side.name), Ink::HEADING);
        sheet.text(if lost.is_empty() { "None" } else { &lost }, Ink::TEXT);
    }
}
