//! The log: its tail in the panel, and the whole of it on a page.

use super::{BattleSpot, tray};
use crate::engine::prose::{self, Effect, LogEntry, Weight};
use crate::engine::{Event, Scenario, SideId};
use crate::table::Table;
use crate::tui::canvas::width;
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::sheet::{Sheet, Span};

/// The latest events, for the panel.
pub struct Feed {
    pub end: usize,
    /// How many of the last event's dice have come to rest.
    pub last_dice: usize,
    pub side: Option<SideId>,
}

impl Feed {
    /// As many of the latest entries as fit.
    pub fn sheet(&self, table: &Table, width: u16, room: usize) -> Sheet<BattleSpot> {
        let (mut told, mut entries) = (Sheet::new(width), self.entries(table));
        let is_cut = entries.any(|entry| {
            let mut part = Sheet::new(width);
            write_entry(&mut part, table.scenario(), &entry);
            let fits = part.len() + told.len() < room;
            if fits {
                let later = std::mem::replace(&mut told, part);
                told.append(later);
            }
            !fits
        });
        let mut sheet = Sheet::new(width);
        if told.len() > 0 {
            let more = if is_cut { "v more" } else { "" };
            sheet.spot(BattleSpot::Key(Key::Char('v')), |sheet| {
                sheet.row(Vec::new(), ("Latest".into(), Ink::HEADING), (more.into(), Ink::FAINT))
            });
        }
        sheet.append(told);
        sheet
    }

    /// The latest first.
    fn entries(&self, table: &Table) -> impl Iterator<Item = LogEntry> {
        let (scenario, events) = (table.scenario(), table.log(0, self.side).take(self.end).rev());
        let told = events.enumerate().filter_map(move |(age, event)| {
            let entry = prose::narrate(scenario, &event);
            // What the player has just rolled or done is always worth seeing.
            let is_fresh = age < 3
                && scenario.rules.wings_share_turn
                && matches!(event, Event::Throw(_) | Event::Move(_));
            // Nothing on the board would show these to an onlooker.
            let is_unmarked = age == 0
                && matches!(event, Event::Choose { .. } | Event::Section { .. } | Event::Convert { .. });
            (entry.weight > Weight::Detail || is_fresh || is_unmarked).then_some(entry)
        });
        told.enumerate().map(move |(age, mut entry)| {
            entry.dice.truncate(if age == 0 { self.last_dice } else { usize::MAX });
            LogEntry { working: entry.working.filter(|_| age < 3), ..entry }
        })
    }
}

/// Only the latest of a very long log, so that a page is quick to draw.
pub fn page(table: &Table, start: usize, side: Option<SideId>, width: u16) -> Sheet<BattleSpot> {
    const MOST_EVENTS: usize = 3000;
    let mut sheet = Sheet::new(width);
    let events: Vec<Event> =
        table.log(table.log_len().saturating_sub(MOST_EVENTS).max(start), side).collect();
    let mut opened = None;
    for (index, event) in events.iter().enumerate() {
        let entry = prose::narrate(table.scenario(), event);
        if matches!(event, Event::Turn { .. })
            && let Some(start) = opened.replace(index)
            && let Some(dispatch) = prose::dispatch(table.scenario(), &events[start..index])
        {
            sheet.text(&format!("Dispatch: {dispatch}"), Ink::HEADING);
        }
        if matches!(entry.weight, Weight::Heading(_)) {
            sheet.gap();
        }
        write_entry(&mut sheet, table.scenario(), &entry);
    }
    sheet
}

fn write_entry(sheet: &mut Sheet<BattleSpot>, scenario: &Scenario, entry: &LogEntry) {
    let dice: Vec<Span> = entry.dice.iter().map(|(face, effect)| small_die(face, *effect)).collect();
    let in_one_line = width(&entry.text) + 1 + dice.iter().take(4).map(|(face, _)| width(face)).sum::<u16>();
    if !dice.is_empty() && dice.len() < 4 && entry.working.is_none() && in_one_line <= sheet.width() {
        let ink = if entry.weight == Weight::Detail { Ink::FAINT } else { Ink::TEXT };
        return sheet.line([vec![(format!("{} ", entry.text), ink)], dice].concat());
    }
    match entry.weight {
        Weight::Heading(wing) => {
            sheet.line(vec![(format!(" {} ", entry.text), Ink::of_side(scenario, wing))])
        }
        Weight::Silent => return,
        Weight::Grave => sheet.text(&entry.text, Ink::ALARM),
        Weight::Plain => sheet.text(&entry.text, Ink::TEXT),
        Weight::Detail => sheet.text(&entry.text, Ink::FAINT),
    }
    if let Some(working) = &entry.working {
        sheet.indented(1, working, Ink::FAINT);
    }
    sheet.flow(1, dice);
}

/// Without colour, a hit shows by its capitals and a number that missed by its round brackets.
pub fn small_die(face: &str, effect: Effect) -> Span {
    let text = match effect {
        Effect::Hit => format!("[{}]", face.to_uppercase()),
        Effect::Miss if face.parse::<u8>().is_ok() => format!("({face})"),
        Effect::Miss => format!("[{}]", face.to_lowercase()),
        Effect::Retreat | Effect::Open => format!("[{face}]"),
    };
    (text, tray::die_ink(effect))
}
