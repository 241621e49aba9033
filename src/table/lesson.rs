//! Keeping the place in a board's script.

use super::Table;
use crate::engine::Action;

/// What the script wants now, and what it has to say of it.
pub struct Lesson<'a> {
    pub action: Action,
    pub topic: &'a str,
    /// Which topic it is, from 1, and of how many.
    pub progress: (usize, usize),
    pub words: &'a str,
}

impl Table {
    /// `None` if there is no script, or it has run out, or somebody has departed from it.
    pub fn lesson(&self) -> Option<Lesson<'_>> {
        let (steps, view) = (&self.scenario().board.script.as_ref()?.steps, self.actor_view());
        let so_far = steps.get(..=self.cues_taken?)?;
        let action =
            view.read(&so_far.last()?.action).ok().filter(|action| view.actions().contains(action))?;
        let topics = so_far.iter().filter_map(|cue| cue.topic.as_deref());
        Some(Lesson {
            action,
            topic: topics.clone().next_back().unwrap_or_default(),
            progress: (topics.count(), steps.iter().filter(|cue| cue.topic.is_some()).count()),
            words: so_far.iter().rev().find_map(|cue| cue.say.as_deref()).unwrap_or_default(),
        })
    }

    /// The script's last word, if the game has come to it and no further.
    pub fn epilogue(&self) -> Option<&str> {
        let script = self.scenario().board.script.as_ref()?;
        (self.cues_taken == Some(script.steps.len())).then_some(&script.epilogue)
    }

    /// The opening of a game has no action.
    pub(super) fn take_cue(&mut self, action: &str) {
        if !action.is_empty() {
            let is_next = |&taken: &usize| {
                let cue = self.scenario().board.script.as_ref().and_then(|script| script.steps.get(taken));
                cue.is_some_and(|cue| cue.action == action)
            };
            self.cues_taken = self.cues_taken.filter(is_next).map(|taken| taken + 1);
        }
    }
}
