//! Keeping the place in a board's script.

use super::Table;
use crate::engine::Action;
use crate::engine::scenario::Cue;

/// What the script wants now, and what it has to say of it.
pub struct Lesson<'a> {
    pub action: Action,
    /// The other orders that may be given first.
    pub also: Vec<Action>,
    /// The retreat that the script names next, which the screen offers in one pick with the hits that are turned.
    pub then: Option<Action>,
    pub topic: &'a str,
    /// Which topic it is, from 1, and of how many.
    pub progress: (usize, usize),
    pub words: &'a str,
    /// Where it is a problem for the player to solve.
    pub hint: Option<&'a str>,
}

impl Table {
    /// The steps that could be taken next, each with its place in the script.
    fn open_cues(&self) -> Vec<(usize, &Cue)> {
        let Some((script, taken)) = self.scenario().board.script.as_ref().zip(self.cues_taken.as_ref())
        else {
            return Vec::new();
        };
        let mut left = script.steps.iter().enumerate().filter(|(place, _)| !taken.contains(place));
        let first = left.next();
        first
            .into_iter()
            .chain(
                left.take_while(|(_, cue)| {
                    cue.is_order() && first.is_some_and(|(_, first)| first.is_order())
                }),
            )
            .collect()
    }

    /// `None` if there is no script, or it has run out, or somebody has departed from it.
    pub fn lesson(&self) -> Option<Lesson<'_>> {
        let (steps, view, open) =
            (&self.scenario().board.script.as_ref()?.steps, self.actor_view(), self.open_cues());
        let legal = |cue: &Cue| view.read(&cue.action).ok().filter(|action| view.actions().contains(action));
        let (&(place, cue), others) = open.split_first()?;
        let (so_far, action) = (&steps[..=place], legal(cue)?);
        let topics = so_far.iter().filter_map(|cue| cue.topic.as_deref());
        let next = steps.get(place + 1).and_then(|next| view.read(&next.action).ok());
        Some(Lesson {
            action,
            also: others.iter().filter_map(|(_, cue)| legal(cue)).collect(),
            then: next.filter(|next| matches!((action, next), (Action::Convert(_), Action::Retreat(_)))),
            topic: topics.clone().next_back().unwrap_or_default(),
            progress: (topics.count(), steps.iter().filter(|cue| cue.topic.is_some()).count()),
            words: so_far.iter().rev().find_map(|cue| cue.say.as_deref()).unwrap_or_default(),
            hint: cue.hint.as_deref(),
        })
    }

    /// The script's last word, if the game has come to it and no further.
    pub fn epilogue(&self) -> Option<&str> {
        let script = self.scenario().board.script.as_ref()?;
        (self.cues_taken.as_ref()?.len() == script.steps.len()).then_some(&script.epilogue)
    }

    /// The opening of a game has no action.
    pub(super) fn take_cue(&mut self, action: &str) {
        let place =
            self.open_cues().into_iter().find(|(_, cue)| cue.action == action).map(|(place, _)| place);
        match (place, &mut self.cues_taken) {
            (Some(place), Some(taken)) => taken.push(place),
            _ if action.is_empty() => {}
            _ => self.cues_taken = None,
        }
    }
}
