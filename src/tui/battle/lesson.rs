//! A tutorial on the screen: its words, the key to press, and holding the player to it.

use super::choices::{Deed, Place, Swap};
use super::{BattleScreen, BattleSpot, Pointer};
use crate::engine::Action;
use crate::table::{Command, Lesson, Table, TableRequest};
use crate::tui::Request;
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::sheet::Sheet;

fn deed(lesson: &Lesson) -> Deed {
    lesson.then.map_or(Deed::Act(lesson.action), |then| Deed::Both([lesson.action, then]))
}

impl BattleScreen {
    /// The lesson, if it is waiting on this screen.
    pub(super) fn lesson<'a>(&self, table: &'a Table) -> Option<Lesson<'a>> {
        table.lesson().filter(|_| self.is_to_act(table))
    }

    /// Whether the player is left to find the answer.
    fn is_unaided(&self, lesson: &Lesson) -> bool {
        lesson.hint.is_some() && !self.has_erred
    }

    /// Takes up the piece that the lesson is about, and shows the choice that it wants, unless that is a problem's answer.
    pub(super) fn point_at_lesson(&mut self, table: &Table) {
        let Some(lesson) = self.lesson(table).filter(|_| !self.needs_hand_over(table)) else { return };
        if let Some(piece) = lesson.action.actor() {
            self.choices.select(table.actor_view(), Some(piece));
        }
        if self.is_unaided(&lesson) {
            self.choices.label_in_reading_order();
            self.pointer = Pointer::List(None);
        } else if let Some(index) = self.choices.all.iter().position(|choice| choice.deed == deed(&lesson)) {
            self.point_at(index);
        }
    }

    /// The next key on the way to the lesson's action, and what could be clicked instead.
    fn next_key(&self, lesson: &Lesson) -> (Key, Option<String>) {
        let deed = match (lesson.action, self.choices.swap) {
            (Action::Done, _) => return (Key::Char(' '), None),
            (Action::Swap { .. }, Swap::Off) => return (Key::Char('x'), None),
            (Action::Swap { mine, .. }, Swap::Giving) => Deed::Give(mine),
            _ => deed(lesson),
        };
        match self.choices.all.iter().find(|choice| choice.deed == deed) {
            Some(choice) => {
                let target = match choice.place {
                    Place::Board(hex, _) => hex.to_string(),
                    Place::Card(..) => "the card".into(),
                    Place::List => "here".into(),
                };
                (choice.key.map_or(Key::Enter, Key::Char), Some(target))
            }
            None if self.choices.swap != Swap::Off => (Key::Escape, None),
            None => (Key::Tab, None),
        }
    }

    fn instruction(&self, lesson: &Lesson) -> String {
        let (key, target) = self.next_key(lesson);
        format!("Press {}, or click {}.", key.name(), target.as_deref().unwrap_or("here"))
    }

    pub(super) fn write_lesson(&self, sheet: &mut Sheet<BattleSpot>, table: &Table) {
        let Some(lesson @ Lesson { topic, progress: (number, all), words, hint, .. }) = &self.lesson(table)
        else {
            return;
        };
        sheet.row(Vec::new(), ((*topic).into(), Ink::HEADING), (format!("{number} of {all}"), Ink::FAINT));
        sheet.text(hint.filter(|_| self.has_erred).unwrap_or(words), Ink::STRONG);
        if self.is_unaided(lesson) {
            sheet.banner("Choose on the board.", Ink::LABEL);
        } else {
            sheet.spot(BattleSpot::Key(self.next_key(lesson).0), |sheet| {
                sheet.banner(&self.instruction(lesson), Ink::LABEL)
            });
        }
        sheet.gap();
    }

    /// Anything may be looked at, but only what the lesson wants may be done.
    pub(super) fn within_lesson(&mut self, request: Request, table: &Table) -> Option<Request> {
        let Some(lesson) = self.lesson(table) else { return Some(request) };
        let is_wanted = match request {
            Request::Table(TableRequest::Command(Command::Act(action))) => {
                action == lesson.action || lesson.also.contains(&action)
            }
            Request::Table(TableRequest::Acts(actions)) => Deed::Both(actions) == deed(&lesson),
            _ => return Some(request),
        };
        if !is_wanted {
            let verdict =
                if lesson.hint.is_some() { "There is a better way." } else { "Not in this lesson." };
            self.tell(format!("{verdict} {}", self.instruction(&lesson)));
        }
        self.has_erred = !is_wanted;
        is_wanted.then_some(request)
    }
}
