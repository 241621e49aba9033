//! Playing a board's script through, so that a slip in it is found when the file is read.

use std::sync::Arc;

use super::node::Node;
use super::problem::Problems;
use crate::engine::{Game, Journal, Scenario};

/// `board` is the file, for the places of its steps.
pub fn rehearse(scenario: &Arc<Scenario>, board: &Node) -> Result<(), Problems> {
    let Some(script) = &scenario.board.script else { return Ok(()) };
    let journal = &mut Journal::default();
    let mut game = Game::new(scenario.clone(), 0, journal);
    for (index, cue) in script.steps.iter().enumerate() {
        let (view, node) =
            (game.actor_view(), board.near("script").near("steps").near_item(index).near("do"));
        let legal: Vec<String> = view.actions().iter().map(|&action| view.write(action)).collect();
        let action = legal.iter().position(|line| *line == cue.action).map(|place| view.actions()[place]);
        if action.is_none_or(|action| game.apply(action, journal).is_err()) {
            let problem = node.problem(format!("`{}` is not possible at this step", cue.action));
            return Err(if legal.is_empty() {
                problem.advising("the battle is over by now")
            } else {
                problem.suggesting(&cue.action, &legal)
            }
            .into());
        }
    }
    Ok(())
}
