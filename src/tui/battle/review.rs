//! The part of the report that charts each side's chance, and names the turns that mattered most.

use super::BattleSpot;
use super::panel::lead;
use super::report::{BARS, SCALE, bar_ink};
use crate::engine::{Scenario, SideId};
use crate::players::percent;
use crate::table::{Review, TurningPoint};
use crate::tui::ink::Ink;
use crate::tui::input::Key;
use crate::tui::sheet::Sheet;

/// The key that opens the replay at each turning point.
const KEYS: [char; 3] = ['1', '2', '3'];

pub fn turn_for(review: &Review, key: Key) -> Option<usize> {
    let mut points = KEYS.iter().zip(&review.turning_points);
    points.find(|&(&own, _)| key == Key::Char(own)).map(|(_, point)| point.turn)
}

/// The first side's share rises from the bottom, and the other's hangs from the top.
pub fn write(
    sheet: &mut Sheet<BattleSpot>,
    scenario: &Scenario,
    review: &Review,
    height: u32,
    can_replay: bool,
) {
    let (columns, turns) =
        (usize::from(sheet.width().saturating_sub(SCALE + 1)).max(1), review.chances.len());
    let sides = [SideId::default(), scenario.rules.enemy_of(SideId::default())];
    let [lower, upper] = sides.map(|side| bar_ink(scenario, side).fg);
    let scale = |text: &str| (format!("{text:>width$} ", width = SCALE.into()), Ink::FAINT);
    sheet.text(&format!("{} chance, turn by turn", scenario.rules.sides[sides[0]].name), Ink::HEADING);
    for row in (0..height).rev() {
        let bar = |column: usize| {
            let eighths = (review.chances[column * turns / columns] * (8 * height) as f32).round() as u32;
            (BARS[eighths.saturating_sub(8 * row).min(8) as usize].into(), Ink::new(lower, upper))
        };
        let label = if row == height - 1 {
            "100%"
        } else if row == 0 {
            "0"
        } else {
            ""
        };
        sheet.line([scale(label)].into_iter().chain((0..columns).map(bar)).collect());
    }
    let mut marks = vec![' '; columns];
    for (point, key) in review.turning_points.iter().zip(KEYS) {
        // Under the first column that shows what came of it, or the next that is free.
        let column = ((point.turn + 1) * columns).div_ceil(turns).min(columns - 1);
        if let Some(mark) = marks[column..].iter_mut().find(|mark| **mark == ' ') {
            *mark = key;
        }
    }
    sheet.line(vec![scale(""), (marks.into_iter().collect(), Ink::HEADING)]);
    for (point, key) in review.turning_points.iter().zip(KEYS) {
        let start = if can_replay { lead(Some(key), false) } else { vec![(format!("{key} "), Ink::HEADING)] };
        sheet.spot(BattleSpot::Key(Key::Char(key)), |sheet| {
            sheet.hanging(start, &tell(scenario, point), Ink::TEXT)
        });
    }
    sheet.gap();
}

fn tell(scenario: &Scenario, point: &TurningPoint) -> String {
    let [choices, dice] = [point.choices, point.dice].map(|part| part / point.swing());
    let cause = match () {
        () if choices.min(dice) > 0.33 => "choices and dice",
        () if choices > dice => "by choices",
        () => "by the dice",
    };
    let chance = |chance: f32| {
        if chance > 0.9999 {
            "won".into()
        } else if chance < 0.0001 {
            "lost".into()
        } else {
            percent(chance)
        }
    };
    format!(
        "Round {}, {}: {} to {}, {cause}",
        point.round,
        scenario.board.wings[point.wing].name,
        chance(point.before),
        chance(point.before + point.swing())
    )
}
