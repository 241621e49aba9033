//! The after-action report: who won, the course of the battle, and how the dice treated each side.

use super::{BattleSpot, review};
use crate::engine::{Scenario, SideId, prose};
use crate::table::{Luck, Report, Struck, Table};
use crate::tui::board::SortScreen;
use crate::tui::ink::{self, Ink};
use crate::tui::sheet::Sheet;

pub const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const FLAG: char = '▼';
/// The columns left of a chart, for its scale.
pub const SCALE: u16 = 4;
/// Below this width, a heading has a line to itself.
const NARROW: u16 = 50;
const TALLEST_CHART: u32 = 6;

/// With the tallest charts that leave it within so many lines, or else with only the chart of the chances.
pub fn sheet(table: &Table, width: u16, room: usize, can_replay: bool) -> Sheet<BattleSpot> {
    let report = Report::of(table);
    let build = |height: u32| {
        let mut sheet = Sheet::new(width);
        write_result(&mut sheet, table);
        if let Some(review) = table.review() {
            review::write(
                &mut sheet,
                table.scenario(),
                review,
                (height + 2).clamp(3, TALLEST_CHART),
                can_replay,
            );
        }
        write_course(&mut sheet, table, &report, height);
        write_luck(&mut sheet, table.scenario(), &report);
        sheet.text(&format!("Seed {}", table.seed()), Ink::FAINT);
        sheet
    };
    (1..=TALLEST_CHART).rev().map(build).find(|sheet| sheet.len() <= room).unwrap_or_else(|| build(0))
}

fn write_result(sheet: &mut Sheet<BattleSpot>, table: &Table) {
    let view = table.view(None);
    let (scenario, Some(outcome)) = (view.scenario(), view.outcome()) else { return };
    let headline =
        outcome.winner.map_or("A draw".into(), |side| format!("{} victory", scenario.rules.sides[side].name));
    let grade = outcome.grade.map(|grade| &scenario.rules.grades[grade]);
    let headline = grade.map_or(headline, |grade| grade.name.clone()).to_uppercase();
    let winners = || outcome.winner.into_iter().flat_map(|side| scenario.wings_of(side));
    let ink = winners().next().map_or(Ink::LABEL, |wing| Ink::of_side(scenario, wing));
    sheet.banner(&format!("{headline} in round {}", view.round()), ink);

    let mut names: Vec<&str> = winners().filter_map(|wing| table.seats().holder(wing).name()).collect();
    names.dedup();
    let praise = (!names.is_empty())
        .then(|| format!("Well fought, {}.", prose::list(names.into_iter().map(String::from), "and")));
    let epilogue = table.epilogue().or(table.view(None).epilogue());
    let words: Vec<&str> = praise.as_deref().into_iter().chain(epilogue).collect();
    if !words.is_empty() {
        sheet.text(&words.join(" "), Ink::TEXT);
    }
    if let Some(result) = table.match_result() {
        sheet.text(&result, Ink::HEADING);
    }
    sheet.gap();
}

/// One chart for each side, on the same scale: all that it had suffered by each turn.
fn write_course(sheet: &mut Sheet<BattleSpot>, table: &Table, report: &Report, height: u32) {
    let (scenario, Some(last)) = (table.scenario(), report.course.last()) else { return };
    let columns = usize::from(sheet.width().saturating_sub(SCALE + 1)).max(1);
    let moments: Vec<_> =
        (1..=columns).map(|column| &report.course[(column * report.course.len() - 1) / columns]).collect();
    let most = last.losses.iter().map(|(_, &lost)| lost).max().unwrap_or(0).max(1);
    let is_for_flags = table.view(None).standing().score.is_none();
    let scale = |text: String| (format!("{text:>width$} ", width = SCALE.into()), Ink::FAINT);

    for (side, army) in scenario.rules.sides.iter() {
        let (lost, losses) = (last.losses[side], prose::losses(table.view(None), side));
        let hits = if scenario.sort().counts_men() || lost == 0 {
            String::new()
        } else {
            format!(", from {}", prose::count(lost, "hit"))
        };
        let Struck { turned, spare, cornered } = report.struck[side];
        let others = [
            (cornered, format!(" ({cornered} with no retreat)")),
            (turned, format!("; {turned} more turned into retreats")),
            (spare, format!("; {spare} overkill")),
        ];
        let others = others.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words);
        write_fact(
            sheet,
            &format!("{} losses", army.name),
            &[losses, hits].into_iter().chain(others).collect::<String>(),
        );
        let ink = bar_ink(scenario, side);
        let peak = (lost * height).div_ceil(most).saturating_sub(1);
        for row in (0..=peak).rev().filter(|_| height > 0) {
            let mut flags = 0;
            let bars = moments.iter().map(|moment| {
                let eighths =
                    (moment.losses[side] * 8 * height).div_ceil(most).saturating_sub(8 * row).min(8);
                let has_lost_flag =
                    moment.flags_lost[side] > std::mem::replace(&mut flags, moment.flags_lost[side]);
                match (has_lost_flag && row == 0 && is_for_flags, eighths) {
                    (true, 8) => (FLAG.into(), Ink::new(ink::GOLD, ink.fg)),
                    (true, _) => (FLAG.into(), Ink::HEADING),
                    (_, 0) if row == 0 => (BARS[1].into(), Ink::on_paper(ink::RAISED)),
                    _ => (BARS[eighths as usize].into(), ink),
                }
            });

            sheet.line(
                [scale(if row == peak { lost.to_string() } else { String::new() })]
                    .into_iter()
                    .chain(bars)
                    .collect(),
            );
        }
    }
    if height == 0 {
        return;
    }
    let charted = SortScreen::of(scenario).charted;
    let what = if is_for_flags { format!("{charted}, {FLAG} a flag") } else { charted.into() };
    let (start, end) = (
        if sheet.width() < NARROW { "round 1".into() } else { what.clone() },
        format!("→ round {}", last.round),
    );
    sheet.row(vec![scale(String::new())], (start, Ink::FAINT), (end, Ink::FAINT));
    if sheet.width() < NARROW {
        sheet.indented(usize::from(SCALE) + 1, &what, Ink::FAINT);
    }
    sheet.gap();
}

pub fn bar_ink(scenario: &Scenario, side: SideId) -> Ink {
    scenario.wings_of(side).next().map_or(Ink::TEXT, |wing| Ink::on_paper(Ink::of_side(scenario, wing).bg))
}

fn write_luck(sheet: &mut Sheet<BattleSpot>, scenario: &Scenario, report: &Report) {
    for (side, army) in scenario.rules.sides.iter() {
        for (luck, deed, [one, many]) in [
            (report.hits[side], "hits", ["die", "dice"]),
            (report.duels[side], "duels won", ["throw", "throws"]),
        ] {
            if luck.tries > 0 {
                let Luck { successes, expected, .. } = luck;
                let text = format!(
                    "{successes} in {}, against {expected:.1} expected: {}",
                    prose::count_as(luck.tries, one, many),
                    verdict(luck)
                );
                write_fact(sheet, &format!("{} {deed}", army.name), &text);
            }
        }
    }
}

fn write_fact(sheet: &mut Sheet<BattleSpot>, heading: &str, text: &str) {
    if sheet.width() < NARROW {
        sheet.text(heading, Ink::HEADING);
        sheet.text(text, Ink::TEXT);
    } else {
        sheet.hanging(vec![(format!("{heading}: "), Ink::HEADING)], text, Ink::TEXT);
    }
}

fn verdict(luck: Luck) -> &'static str {
    match luck.deviations() {
        2.0.. => "very lucky",
        1.0.. => "lucky",
        ..=-2.0 => "very unlucky",
        ..=-1.0 => "unlucky",
        _ => "about par",
    }
}
