//! Table talk: the box that it is typed in, and where it is seen meanwhile.

use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::{Margin, Rect};

use super::{BattleScreen, BattleSpot, Overlay};
use crate::engine::Scenario;
use crate::table::Table;
use crate::tui::canvas::{Canvas, fitted, width};
use crate::tui::field::Field;
use crate::tui::hints::Hint;
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{self, Ink};
use crate::tui::input::{Input, Key};
use crate::tui::sheet::{Sheet, Span};
use crate::tui::{Audience, Company, LONGEST_REMARK, Remark, Request, layout};

/// How long a new remark stands in the header.
const AIRING: Duration = Duration::from_secs(6);
/// The columns that the score takes, in most games.
const SCORE: u16 = 35;
const BOX: (u16, u16) = (76, 12);

/// What has been said that the player may not have seen.
#[derive(Default)]
pub struct Hearing {
    pub unread: usize,
    latest: Option<(Arc<Remark>, Duration)>,
}

impl Hearing {
    pub fn hear(&mut self, last: Option<&Arc<Remark>>, now: &Company) {
        let fresh =
            now.remarks.iter().rev().take_while(|remark| !last.is_some_and(|last| Arc::ptr_eq(last, remark)));
        self.unread += fresh.clone().filter(|remark| remark.speaker.is_some()).count();
        self.latest = fresh.map(|remark| (remark.clone(), AIRING)).next().or(self.latest.take());
    }

    pub fn wake_in(&self) -> Option<Duration> {
        self.latest.as_ref().map(|&(_, left)| left)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.latest.take_if(|(_, left)| {
            *left = left.saturating_sub(elapsed);
            left.is_zero()
        });
    }

    /// Over the header, which is the one row that can be spared.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        row: Rect,
        scenario: &Scenario,
        spots: &mut Hotspots<BattleSpot>,
    ) {
        let Some((remark, _)) = &self.latest else { return };
        let ink = Ink::chip(ink::TEXT);
        // It takes the place of the round, and of the score only if it must.
        canvas.fill(Rect { width: row.width.saturating_sub(SCORE), ..row }, ink);
        let x = speaker(scenario, remark)
            .iter()
            .take(1)
            .fold(row.x, |x, (text, ink)| canvas.text(x, row.y, text, *ink));
        let end = canvas.text(
            x,
            row.y,
            &fitted(&format!(" {}  ", remark.text), row.right().saturating_sub(x)),
            ink,
        );
        spots.add(Rect { width: end.saturating_sub(row.x), ..row }, BattleSpot::Key(Key::Char('/')));
    }
}

pub struct Chat {
    audience: Audience,
    pub(super) draft: Field,
    /// How many lines it has been scrolled up by.
    back: usize,
}

impl Chat {
    pub fn new(has_allies: bool) -> Self {
        Self {
            audience: if has_allies { Audience::Allies } else { Audience::Everyone },
            draft: Field::new("", LONGEST_REMARK),
            back: 0,
        }
    }

    /// What is open afterwards, and what is asked for.
    pub fn handle(mut self, input: Input) -> (Option<Overlay>, Option<Request>) {
        match input {
            Input::Key(Key::Escape) => return (None, None),
            Input::Key(Key::Enter) => {
                return (
                    None,
                    (!self.draft.text().trim().is_empty())
                        .then(|| Request::Say(self.audience, self.draft.text().into())),
                );
            }
            Input::Key(Key::Tab | Key::BackTab) => {
                self.audience =
                    if self.audience == Audience::Allies { Audience::Everyone } else { Audience::Allies }
            }
            Input::Key(Key::Up | Key::PageUp) | Input::Scroll(..0) => self.back += 3,
            Input::Key(Key::Down | Key::PageDown) | Input::Scroll(_) => {
                self.back = self.back.saturating_sub(3)
            }
            Input::Key(key) => self.draft.edit(key),
            _ => {}
        }
        (Some(Overlay::Chat(self)), None)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scenario: &Scenario, company: &Company) -> Vec<Hint> {
        let screen = canvas.area();
        let area =
            layout::centre(Rect { y: screen.bottom() - 2 - BOX.1, height: BOX.1, ..screen }, BOX.0, BOX.1);
        let inside = area.inner(Margin::new(2, 1));
        canvas.frame(area, Ink::TEXT, true);
        canvas.centred(area, " Chat ", Ink::HEADING);

        let allies = if company.wings.is_empty() { "spectators" } else { "allies" };
        let (whom, other) =
            if self.audience == Audience::Allies { (allies, "everyone") } else { ("everyone", allies) };
        let mut draft = Sheet::new(inside.width);
        let lead = vec![(format!(" To {whom} "), Ink::LABEL), (" ".into(), Ink::TEXT)];
        draft.hanging(lead, &self.draft.shown(), Ink::STRONG);

        let room = usize::from(inside.height).saturating_sub(draft.len() + 1);
        let talk = transcript(scenario, company.remarks.iter(), inside.width);
        self.back = self.back.min(talk.len().saturating_sub(room));
        let end = talk.len() - self.back;
        let spots = &mut Hotspots::default();
        talk.cut(end.saturating_sub(room)..end).draw(canvas, inside, spots);
        let height = (draft.len() as u16).min(inside.height);
        draft.draw(canvas, Rect { y: inside.bottom() - height, height, ..inside }, spots);
        vec![
            Hint::new(Key::Enter, "send"),
            Hint::new(Key::Tab, format!("to {other}")),
            Hint::new(Key::Escape, "close"),
        ]
    }
}

impl BattleScreen {
    pub(super) fn has_distant_ally(&self, table: &Table) -> bool {
        let wings = self.sides(table).into_iter().flat_map(|side| table.scenario().wings_of(side));
        wings.into_iter().any(|wing| table.seats().holder(wing).is_person() && !self.holds(table, wing))
    }

    /// The last few things that people have said, for a panel with room to spare.
    pub(super) fn write_talk(&self, sheet: &mut Sheet<BattleSpot>, scenario: &Scenario, room: usize) {
        let remarks = self.company().into_iter().flat_map(|company| &company.remarks);
        let said: Vec<_> = remarks.filter(|remark| remark.speaker.is_some()).collect();
        let fitting = (1..=said.len().min(4))
            .rev()
            .map(|count| transcript(scenario, said[said.len() - count..].iter().copied(), sheet.width()))
            .find(|talk| talk.len() + 2 <= room);
        if let Some(talk) = fitting {
            sheet.spot(BattleSpot::Key(Key::Char('/')), |sheet| {
                sheet.text("Chat", Ink::HEADING);
                sheet.append(talk);
            });
            sheet.gap();
        }
    }
}

fn transcript<'a>(
    scenario: &Scenario,
    remarks: impl Iterator<Item = &'a Arc<Remark>>,
    room: u16,
) -> Sheet<BattleSpot> {
    let mut sheet = Sheet::new(room);
    for remark in remarks {
        let (lead, ink) =
            (speaker(scenario, remark), if remark.speaker.is_some() { Ink::TEXT } else { Ink::FAINT });
        if lead.iter().map(|(text, _)| width(text)).sum::<u16>() > room / 2 {
            sheet.line(lead);
            sheet.indented(1, &remark.text, ink);
        } else {
            sheet.hanging(lead, &remark.text, ink);
        }
    }
    sheet
}

/// A spectator is always marked as one, so that none can pass for a player.
fn speaker(scenario: &Scenario, remark: &Remark) -> Vec<Span> {
    let Some(speaker) = &remark.speaker else { return Vec::new() };
    let (name, ink) = match speaker.wing {
        Some(wing) => (speaker.name.clone(), Ink::of_side(scenario, wing)),
        None => (format!("Spectator {}", speaker.name).trim_end().into(), Ink::chip(ink::RAISED)),
    };
    let aside = match (remark.audience, speaker.wing) {
        (Audience::Everyone, _) => "",
        (Audience::Allies, Some(_)) => ", to allies",
        (Audience::Allies, None) => ", aside",
    };
    vec![(format!(" {name}{aside}: "), ink), (" ".into(), Ink::TEXT)]
}
