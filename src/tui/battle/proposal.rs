//! What a commander of large forces reads before he decides: the dispatch on the last turn, and the plan for this phase.

use super::panel::lead;
use super::{BattleSpot, purposes};
use crate::engine::Asked;
use crate::engine::scenario::Role;
use crate::engine::{Action, Event, Preview, Purpose, Scenario, View, prose};
use crate::hex::Hex;
use crate::players::Intention;
use crate::table::Table;
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::sheet::Sheet;

/// It shows until the first shot of the next turn.
pub fn write_dispatch(sheet: &mut Sheet<BattleSpot>, table: &Table, room: usize) {
    let (scenario, is_turn) = (table.scenario(), |event: &Event| matches!(event, Event::Turn { .. }));
    let Some(clock) = scenario.rules.clock else { return };
    let mut log = table.log(0, None).rev();
    let is_shot = |event: &Event| matches!(event, Event::Throw(throw) if throw.purpose != Purpose::Rising);
    let has_fired = log.by_ref().take_while(|event| !is_turn(event)).filter(is_shot).count() > 0;
    let mut events: Vec<Event> = log.take_while(|event| !is_turn(event)).collect();
    events.reverse();
    if let Some(dispatch) = prose::dispatch(scenario, &events).filter(|_| !has_fired && !events.is_empty()) {
        let mut text = Sheet::<()>::new(sheet.width());
        text.text(&dispatch, Ink::TEXT);
        let more = if text.len() > room { "v more" } else { "" };
        sheet.row(
            Vec::new(),
            (format!("Dispatch, {}", clock.time(table.view(None).round())), Ink::HEADING),
            (more.into(), Ink::FAINT),
        );
        sheet.excerpt(&dispatch, Ink::TEXT, room.max(2));
        sheet.gap();
    }
}

pub fn write_plan(sheet: &mut Sheet<BattleSpot>, view: View, plan: &[Intention], room: usize) {
    sheet.spot(BattleSpot::Key(Key::Char('p')), |sheet| {
        sheet.hanging(lead(Some('p'), false), "Accept this plan:", Ink::STRONG)
    });
    sheet.spot(BattleSpot::Key(Key::Char('v')), |sheet| {
        if plan.len() > 1 && plan.iter().any(|intention| intention.mission.is_some()) {
            write_list(sheet, &purposes::of(view, plan), room)
        } else {
            write_lines(sheet, view, plan, room)
        }
    });
}

/// The computer's opinion on an order that no plan gives.
pub fn write_counsel(sheet: &mut Sheet<BattleSpot>, view: View, action: Action) {
    let text = match action.chosen().and_then(|id| view.scenario().zone_at(view.piece(id).hex(), Role::Area))
    {
        Some(area) => format!("Carry the sick out of {}", view.scenario().rules.zones[area].name),
        None => view.caption(action),
    };
    sheet.text(&format!("Yours to decide: {text}?"), Ink::ALARM);
}

pub fn write_lines(sheet: &mut Sheet<BattleSpot>, view: View, plan: &[Intention], room: usize) {
    let mut lines: Vec<Line> = Vec::new();
    for line in plan.iter().map(|intention| Line::of(view, plan, intention)) {
        match lines.iter_mut().find(|other| line.count > 0 && other.text == line.text) {
            Some(same) => same.count += line.count,
            None => lines.push(line),
        }
    }
    let tell = |Line { count, noun: [one, many], text }| {
        if count > 0 { format!("{} {text}", prose::count_as(count, one, many)) } else { text }
    };
    write_list(sheet, &lines.into_iter().map(tell).collect::<Vec<_>>(), room);
}

fn write_list(sheet: &mut Sheet<BattleSpot>, lines: &[String], room: usize) {
    let end = sheet.len() + room.max(2);
    for (told, text) in lines.iter().enumerate() {
        if sheet.len() + 1 >= end && told + 1 < lines.len() {
            return sheet.indented(1, &format!("and {} more: see v", lines.len() - told), Ink::FAINT);
        }
        sheet.hanging(vec![("·".into(), Ink::FAINT)], text, Ink::TEXT);
    }
}

/// Where there are many like orders, those with the same text are counted and told once.
struct Line {
    count: u32,
    noun: [&'static str; 2],
    text: String,
}

impl Line {
    fn of(
        view: View,
        plan: &[Intention],
        &Intention { action, ref caption, from, to, figures, piece, .. }: &Intention,
    ) -> Self {
        let (scenario, rules) = (view.scenario(), &view.scenario().rules);
        let (men, plain) = (
            |text| Self { count: figures.into(), noun: ["man", "men"], text },
            |text| Self { count: 0, noun: [""; 2], text },
        );
        let is_fire = || matches!(view.preview(action), Some(Preview::Fire(_)));
        let kind = piece.map(|piece| &rules.units[piece.kind]);
        match (action, from, to) {
            (Action::Battle(_, at), ..) if from.is_some_and(|from| scenario.is_inside(from)) && is_fire() => {
                let together = plan.iter().filter(|other| other.to == to).map(|other| other.action);
                men(format!(
                    "to fire on {at}{}",
                    prose::prospect(view, together)
                        .map(|prospect| format!(": {prospect}"))
                        .unwrap_or_default()
                ))
            }
            (Action::Battle(_, at), ..)
                if piece.is_some_and(|piece| piece.brigade.is_some()) && is_fire() =>
            {
                let target =
                    view.forces().foremost_at(at).map(|id| prose::whose(scenario, view.piece(id).badge()));
                Self {
                    count: 1,
                    noun: ["shot", "shots"],
                    text: format!("at {} {at}", target.unwrap_or_default()),
                }
            }
            (Action::Battle(_, at), Some(from), _)
                if let Some(piece) = piece.filter(|piece| piece.brigade.is_some()) =>
            {
                plain(format!("{} {from} attacks {at}", prose::whose(scenario, piece)))
            }
            (Action::Battle(..), Some(from), _) => plain(format!("{from} on {caption}")),
            (Action::To(_) | Action::Form, Some(from), _)
                if let Some(piece) = piece.filter(|piece| piece.brigade.is_some()) =>
            {
                let order = to.map_or_else(
                    || format!(": {}", caption.rsplit(' ').next().unwrap_or_default()),
                    |to| format!(" → {to}"),
                );
                plain(format!("{} {from}{order}", prose::whose(scenario, piece)))
            }
            (Action::To(_), Some(from), Some(to))
                if let Some(kind) = kind.filter(|kind| kind.figure().helpless) =>
            {
                plain(format!("{} {from} carried toward {}", prose::capital(&kind.name), place(scenario, to)))
            }
            (Action::To(_), Some(from), Some(to))
                if scenario.is_inside(from) && piece.is_some_and(|piece| rules.is_defender(piece.kind)) =>
            {
                let [start, goal] = [from, to].map(|hex| place(scenario, hex));
                men(if start == goal { format!("along {start}") } else { format!("from {start} to {goal}") })
            }
            (Action::Dig(side), Some(from), _) => plain(format!("{from} digs out to {}", from.step(side))),
            (Action::Play(_), ..) => plain(format!("Play {caption}")),
            (Action::Exit(_), Some(from), _) => plain(format!("{from} leaves the field")),
            (Action::Order(_), _, Some(hex)) => plain(format!("Order {hex}")),
            (Action::Move(..) | Action::To(_) | Action::Retreat(_), Some(from), Some(to)) => plain(format!(
                "{from} → {to}{}",
                if kind.is_some_and(|kind| kind.figure().splits) {
                    format!(" ({figures})")
                } else {
                    String::new()
                }
            )),
            (Action::Done, ..)
                if view.is_asked(Asked::Attacks)
                    && view.forces().iter().any(|(_, piece)| piece.party.ammunition.is_some()) =>
            {
                plain(format!("{caption}, to keep the ammunition for better targets"))
            }
            _ => plain(caption.clone()),
        }
    }
}

/// With no article, to save room.
fn place(scenario: &Scenario, hex: Hex) -> String {
    scenario
        .place_name(hex)
        .map_or_else(|| hex.to_string(), |name| name.strip_prefix("the ").unwrap_or(name).into())
}
