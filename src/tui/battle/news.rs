//! What has happened since a player's last turn: left on the board, and told in a few sentences.

use super::{BattleScreen, BattleSpot, Stage};
use crate::engine::{Asked, Event, Purpose, prose};
use crate::table::Table;
use crate::tui::board::{Marks, Stroke, StrokeKind};
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::sheet::Sheet;

/// The turns of others, from the opening of the first.
pub struct News(Vec<Event>);

impl BattleScreen {
    /// It stands until the player's own pieces begin to act.
    pub(super) fn news(&self, table: &Table) -> Option<News> {
        let view = table.view(None);
        let wing =
            view.to_act().filter(|&wing| table.seats().same_person(table.scenario(), wing, view.turn()))?;
        let mut events: Vec<Event> = table.log(table.news_for(wing), self.revealed).collect();
        let own = events.split_off(events.iter().rposition(|event| matches!(event, Event::Turn { .. }))?);
        let has_acted = own.iter().any(|event| {
            matches!(event, Event::Move(_) | Event::Form { .. } | Event::Melee { .. })
                || blow(event).is_some()
        }) || (view.card_in_play().is_some()
            && matches!(view.asked()?, Asked::Moves | Asked::Attacks));
        (matches!(self.stage(table), Stage::Deciding | Stage::HandOver) && !has_acted && !events.is_empty())
            .then_some(News(events))
    }
}

fn blow(event: &Event) -> Option<Stroke> {
    let (from, to) = match event {
        &(Event::Battle { from, to, .. } | Event::Melee { from, to, .. }) => (from, to),
        Event::Throw(throw) if throw.purpose == Purpose::Fire => throw.from.zip(throw.to)?,
        _ => return None,
    };
    Some(Stroke { from, to, kind: StrokeKind::Attack })
}

impl News {
    /// Trails, who attacked whom, and where pieces fell.
    pub fn mark(&self, marks: &mut Marks) {
        for event in &self.0 {
            match *event {
                Event::Move(ref journey) | Event::Retreat(ref journey) => {
                    let steps = std::iter::once(&journey.from).chain(&journey.path).zip(&journey.path);
                    marks.strokes.extend(steps.map(|(&from, &to)| Stroke {
                        from,
                        to,
                        kind: StrokeKind::Trail,
                    }));
                }
                Event::Hit { piece, hex, left: 0, .. }
                | Event::Casualties { piece, hex, left: 0, .. }
                | Event::Rout { piece, hex } => marks.fallen.push((hex, piece)),
                _ => {}
            }
        }
        for stroke in self.0.iter().filter_map(blow) {
            if !marks.strokes.contains(&stroke) {
                marks.strokes.push(stroke);
            }
        }
    }

    /// The latest turns that fit.
    pub fn sheet(&self, table: &Table, width: u16, room: usize) -> Sheet<BattleSpot> {
        let (scenario, mut told) = (table.scenario(), Sheet::new(width));
        for turn in self.0.chunk_by(|_, next| !matches!(next, Event::Turn { .. })).rev() {
            let &[Event::Turn { wing, .. }, ref events @ ..] = turn else { continue };
            let text = prose::recap(scenario, wing, &table.seats().command_name(scenario, wing), events);
            let mut part = Sheet::new(width);
            part.paragraphs(
                0,
                &text,
                Ink::TEXT,
                room.saturating_sub(1 + told.len() + usize::from(told.len() > 0)),
            );
            if part.len() == 0 {
                break;
            }
            if told.len() > 0 {
                part.gap();
            }
            part.append(told);
            told = part;
        }
        let mut sheet = Sheet::new(width);
        sheet.spot(BattleSpot::Key(Key::Char('v')), |sheet| {
            sheet.row(Vec::new(), ("Since your turn".into(), Ink::HEADING), ("v more".into(), Ink::FAINT))
        });
        sheet.append(told);
        sheet
    }
}
