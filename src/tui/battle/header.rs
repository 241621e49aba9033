//! The top row: the round, whose turn it is, and the score.

use ratatui_core::layout::Rect;

use crate::engine::scenario::Stage;
use crate::engine::{Scenario, Score, StageId, TrackId};
use crate::table::Table;
use crate::tui::board::{HELD, OPEN, Room, Scene, SortScreen};
use crate::tui::canvas::{Canvas, clipped, fitted, width};
use crate::tui::ink::{Ink, RAISED};
use crate::tui::rescue::draw_not_saved;

/// Returns the part of the row that a notice may cover.
pub fn draw(canvas: &mut Canvas, row: Rect, table: &Table, scene: &Scene) -> Rect {
    let scenario = table.scenario();
    let ink = if scenario.rules.stages[scene.stage].is_shared() {
        Ink::chip(RAISED)
    } else {
        Ink::of_side(scenario, scene.turn)
    };
    let (rules, score) = (&scenario.rules, scene.standing.score);
    let tracks =
        scene.tracks.iter().filter_map(|(id, &value)| match score.filter(|score| score.track == id) {
            Some(Score { goal: Some((_, least @ 1..)), .. }) => {
                Some(format!("{} {value} of {least}", rules.tracks[id].name))
            }
            // A count that has not begun is left out, and a gate's is on the ruler.
            None if value == 0 || scenario.gates().any(|gate| gate.from == Some(id)) => None,
            None if let Some((stage, least)) = countdown(scenario, id) => {
                (scene.stage < stage).then(|| format!("{} {value} of {least}", rules.tracks[id].name))
            }
            _ => Some(format!("{} {value}", rules.tracks[id].name)),
        });
    let tracks: Vec<String> = tracks.collect();
    let score =
        |room| [(SortScreen::of(scenario).tally)(scenario, scene, room), tracks.clone()].concat().join("  ");
    let stage = &rules.stages[scene.stage];
    let whose = if stage.is_shared() {
        stage.name.clone()
    } else if rules.wings_share_turn {
        rules.sides[scenario.side_of(scene.turn)].name.clone()
    } else {
        table.seats().title(scenario, scene.turn)
    };
    let round = format!(
        "Round {}{}",
        scene.round,
        scene.standing.last_round.map(|last| format!(" of {last}")).unwrap_or_default()
    );
    let turn = format!("{round} · {}", rules.clock.map_or(whose, |clock| clock.time(scene.round)));
    let score = Some(score(Room::Ample))
        .filter(|score| width(&turn) + width(score) + 4 <= row.width)
        .unwrap_or_else(|| score(Room::Tight));
    let room = row.width.saturating_sub(width(&turn) + width(&score) + 4);
    let score = objectives(scenario, scene, room) + &score;
    let score_x =
        row.right().saturating_sub(width(&score) + 1).max(row.x + (width(&turn) + 2).min(row.width / 3));

    canvas.fill(row, ink);
    let start = if table.save_trouble().is_some() { draw_not_saved(canvas) } else { row.x };
    let x = start + 1;
    let after = canvas.text(x, row.y, &fitted(&turn, score_x - x - 1), ink);
    canvas.text(score_x, row.y, &score, ink);
    let middle = Rect::new(after, row.y, score_x - after, 1);
    if width(&scenario.board.name) + 6 <= middle.width {
        canvas.centred(middle, &scenario.board.name, ink);
    }
    Rect { x: start, width: row.right() - start, ..row }
}

/// Who holds each objective, as fully as there is room for.
fn objectives(scenario: &Scenario, scene: &Scene, room: u16) -> String {
    let held = || {
        scenario.board.objectives.iter().map(|(id, objective)| {
            (&objective.name, scene.standing.held[id].map(|side| &scenario.rules.sides[side].name))
        })
    };
    let named = held().map(|(name, side)| {
        side.map_or_else(|| format!("{OPEN} {name}  "), |side| format!("{HELD} {name}: {side}  "))
    });
    let brief =
        held().map(|(_, side)| side.map(|side| format!("{HELD}{} ", clipped(side, 1))).unwrap_or_default());
    [named.collect::<String>(), brief.collect()]
        .into_iter()
        .find(|text| width(text) <= room)
        .unwrap_or_default()
}

/// The stage that a track brings on, and at what count.
fn countdown(scenario: &Scenario, track: TrackId) -> Option<(StageId, u16)> {
    let least = |stage: &Stage| stage.begins.iter().find_map(|clause| clause.least_of(track));
    scenario.rules.stages.iter().find_map(|(id, stage)| Some((id, least(stage)?)))
}
