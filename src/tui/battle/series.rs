//! The score of a match or a campaign, over the panel.

use ratatui_core::layout::Rect;

use crate::engine::{Outcome, SideId, Standing};
use crate::table::Table;
use crate::tui::canvas::{Canvas, fitted, width};
use crate::tui::ink::{Ink, RAISED};

/// Returns what is left of the panel.
pub fn draw(
    canvas: &mut Canvas,
    panel: Rect,
    table: &Table,
    standing: &Standing,
    outcome: Option<Outcome>,
) -> Rect {
    let Some((series, score)) =
        table.series().zip(table.series_score(standing, outcome)).filter(|_| !panel.is_empty())
    else {
        return panel;
    };
    let (scenario, noun) = (table.scenario(), if series.war().is_some() { "War" } else { "Match" });
    let line = |lead: &str, name: &dyn Fn(SideId) -> String, between: &str| {
        let each: Vec<String> =
            score.iter().map(|(side, showing)| format!("{} {}", name(side), showing.points())).collect();
        format!("{lead}{}", each.join(between))
    };
    let army = |side: SideId| scenario.rules.sides[side].name.clone();
    // Only in a match does the score follow the players.
    let players =
        |side| if series.war().is_some() { army(side) } else { table.seats().names(scenario, side) };
    let (long, short) = (format!("{}: ", series.title()), format!("{noun}: "));
    let ways = [
        line(&long, &players, ", "),
        line(&short, &players, ", "),
        line(&short, &army, ", "),
        line(&format!("{noun} "), &army, " "),
    ];
    let text =
        ways.into_iter().find(|text| width(text) <= panel.width).unwrap_or_else(|| line("", &army, " "));
    let row = Rect { height: 1, ..panel };
    canvas.fill(row, Ink::chip(RAISED));
    canvas.centred(row, &fitted(&text, row.width), Ink::chip(RAISED));
    Rect { y: panel.y + 1, height: panel.height - 1, ..panel }
}
