//! The log: its tail in the panel, and the whole of it on a page.

use super::{Spot, tray};
use crate::engine::prose::{self, Effect, Entry, Weight};
use crate::engine::{Scenario, SideId};
use crate::table::Table;
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::sheet::Sheet;

/// The latest events, for the panel.
pub struct Feed {
    /// Where the news for a player begins, if this is their recap.
    pub start: Option<usize>,
    pub end: usize,
    /// How many of the last event's dice have come to rest.
    pub last_dice: usize,
    pub side: Option<SideId>,
}

impl Feed {
    /// As many whole entries as fit, and among the latest.
    pub fn sheet(&self, table: &Table, width: u16, room: usize) -> Sheet<Spot> {
        let (scenario, start) = (table.scenario(), self.start.unwrap_or(0));
        // A recap leaves out the turn that it opens.
        let is_news = |entry: &Entry| self.start.is_some() && matches!(entry.weight, Weight::Heading(_));
        let events = table.log(start, self.side).take(self.end.saturating_sub(start)).rev();
        let entries = events
            .map(|event| prose::narrate(scenario, &event))
            .filter(|entry| entry.weight != Weight::Detail);

        let (mut parts, mut used, mut is_cut) = (Vec::new(), 1, false);
        for (age, mut entry) in entries.enumerate().filter(|(age, entry)| *age > 0 || !is_news(entry)) {
            entry.dice.truncate(if age == 0 { self.last_dice } else { usize::MAX });
            entry.working = entry.working.filter(|_| age < 3 && self.start.is_none());
            let mut part = Sheet::new(width);
            write_entry(&mut part, scenario, &entry);
            used += part.len();
            is_cut = used > room;
            if is_cut {
                break;
            }
            parts.push(part);
        }

        let mut sheet = Sheet::new(width);
        if room > 0 && (is_cut || !parts.is_empty()) {
            let heading = if self.start.is_some() { "Since your turn" } else { "Latest" };
            let more = if is_cut { "v: more" } else { "" };
            sheet.spot(Spot::Key(Key::Char('v')), |sheet| {
                sheet.row(Vec::new(), (heading.into(), Ink::HEADING), (more.into(), Ink::FAINT))
            });
        }
        parts.into_iter().rev().for_each(|part| sheet.append(part));
        sheet
    }
}

/// Only the latest of a very long log, so that a page is quick to draw.
pub fn page(table: &Table, side: Option<SideId>, width: u16) -> Sheet<Spot> {
    const MOST_EVENTS: usize = 3000;
    let mut sheet = Sheet::new(width);
    for event in table.log(table.log_len().saturating_sub(MOST_EVENTS), side) {
        let entry = prose::narrate(table.scenario(), &event);
        if matches!(entry.weight, Weight::Heading(_)) {
            sheet.gap();
        }
        write_entry(&mut sheet, table.scenario(), &entry);
    }
    sheet
}

fn write_entry(sheet: &mut Sheet<Spot>, scenario: &Scenario, entry: &Entry) {
    match entry.weight {
        Weight::Heading(wing) => {
            sheet.line(vec![(format!(" {} ", entry.text), Ink::of_side(scenario, wing))])
        }
        Weight::Grave => sheet.text(&entry.text, Ink::ALARM),
        Weight::Plain => sheet.text(&entry.text, Ink::TEXT),
        Weight::Detail => sheet.text(&entry.text, Ink::FAINT),
    }
    if let Some(working) = &entry.working {
        sheet.indented(1, working, Ink::FAINT);
    }
    sheet.flow(
        1,
        entry.dice.iter().map(|&(face, effect)| {
            let short = &scenario.rules.faces[face].short;
            let face = match effect {
                Effect::Hit => short.to_uppercase(),
                Effect::Miss => short.to_lowercase(),
                Effect::Retreat | Effect::Open => short.clone(),
            };
            (format!("[{face}]"), tray::die_ink(effect))
        }),
    );
}
