//! A game in play: it says who must act, applies an action, and runs on to the next decision.

use std::sync::Arc;

use super::state::commanders;
use super::{
    Action, Checkpoint, Decide, Die, Ending, Outcome, Perform, Play, Position, Refusal, Scenario, Sequel,
    SideId, State, StepId, Task, Turn, View, WingId,
};
use crate::engine::lists::{Decision, Event, Pending};

/// After this many turns in a row with no decision, none is coming.
const IDLE_TURNS: u32 = 1000;

/// Where the engine reports what happens.
#[derive(Debug, Default)]
pub struct Journal {
    pub events: Vec<Event>,
    /// The start of the latest turn, if this journal keeps checkpoints and a turn has begun.
    pub checkpoint: Option<Checkpoint>,
    keeps_checkpoints: bool,
    #[cfg(test)]
    pub performed: Vec<StepId>,
}

impl Journal {
    pub fn with_checkpoints() -> Self {
        Self { keeps_checkpoints: true, ..Self::default() }
    }
}

/// Always stands at a decision, or at its end.
#[derive(Clone, Debug)]
pub struct Game {
    pub(in crate::engine) scenario: Arc<Scenario>,
    pub(in crate::engine) state: State,
    legal: Vec<Action>,
}

impl Game {
    /// With one player for each side.
    pub fn new(scenario: Arc<Scenario>, seed: u64, journal: &mut Journal) -> Self {
        Self::shared(scenario, seed, |_, _| true, journal)
    }

    /// `together` says whether two allied wings are held by one player.
    pub fn shared(
        scenario: Arc<Scenario>,
        seed: u64,
        together: impl Fn(WingId, WingId) -> bool,
        journal: &mut Journal,
    ) -> Self {
        let state = State { commanders: commanders(&scenario, together), ..State::new(&scenario, seed) };
        Self::from_turn(scenario, state, journal)
    }

    /// Takes up a game at the start of the turn that `state` is in.
    pub(in crate::engine) fn from_turn(scenario: Arc<Scenario>, state: State, journal: &mut Journal) -> Self {
        let mut game = Self { scenario, state, legal: Vec::new() };
        game.begin_turn(journal);
        game.advance(journal);
        game
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    pub fn to_act(&self) -> Option<WingId> {
        self.decision().map(|decision| decision.decider(self.position()))
    }

    pub fn actions(&self) -> &[Action] {
        &self.legal
    }

    /// What a side may know, or with `None` a spectator.
    pub fn view(&self, side: Option<SideId>) -> View<'_> {
        View::new(self, side)
    }

    /// The view of whoever must act.
    pub fn actor_view(&self) -> View<'_> {
        self.view(self.to_act().map(|wing| self.scenario.side_of(wing)))
    }

    /// A refused action changes nothing.
    pub fn apply(&mut self, action: Action, journal: &mut Journal) -> Result<(), Refusal> {
        if let Some(refusal) = self.why_not(action) {
            return Err(refusal);
        }
        let before = journal.events.len();
        if let Some(Task::Decision(decision)) = self.state.agenda.pop()
            && action != Action::Done
        {
            decision.apply(&mut self.play(journal), action);
        }
        self.advance_from(journal, before);
        Ok(())
    }

    pub fn resign(&mut self, side: SideId, journal: &mut Journal) {
        self.play(journal).defeat(side, Ending::Resignation);
        self.advance(journal);
    }

    pub fn agree_draw(&mut self, journal: &mut Journal) {
        self.play(journal).end(Outcome::new(None, Ending::Agreement));
        self.advance(journal);
    }

    pub fn queue_dice(&mut self, dice: &[Die]) {
        self.state.dice.queue(dice.iter().copied());
    }

    pub(in crate::engine) fn why_not(&self, action: Action) -> Option<Refusal> {
        if self.legal.contains(&action) {
            return None;
        }
        let Some(decision) = self.decision() else {
            return Some(Refusal::new("The game is over."));
        };
        let position = self.position();
        let general = || Refusal::new(format!("That is not possible now. {}", decision.prompt(position)));
        Some(decision.why_not(position, action).unwrap_or_else(general))
    }

    pub(in crate::engine) fn position(&self) -> Position<'_> {
        Position { scenario: &self.scenario, state: &self.state }
    }

    pub(in crate::engine) fn decision(&self) -> Option<&Decision> {
        match self.state.agenda.last()? {
            Task::Decision(decision) => Some(decision),
            Task::Step(_) | Task::Part(..) | Task::Pending(_) => None,
        }
    }

    pub(in crate::engine) fn play<'a>(&'a mut self, journal: &'a mut Journal) -> Play<'a> {
        Play { scenario: &self.scenario, state: &mut self.state, events: &mut journal.events }
    }

    /// Works through the agenda until somebody has something to decide.
    pub(in crate::engine) fn advance(&mut self, journal: &mut Journal) {
        self.advance_from(journal, 0);
    }

    fn advance_from(&mut self, journal: &mut Journal, mut counted: usize) {
        let mut idle_turns = 0;
        while self.goes_on(journal, &mut counted) {
            match self.state.agenda.last() {
                Some(Task::Decision(decision)) => {
                    self.legal.clear();
                    decision
                        .actions(Position { scenario: &self.scenario, state: &self.state }, &mut self.legal);
                    if !self.legal.is_empty() && (self.legal != [Action::Done] || decision.is_always_asked())
                    {
                        return;
                    }
                    self.state.agenda.pop();
                }
                Some(&Task::Step(step)) => {
                    self.state.agenda.pop();
                    self.begin_step(step, journal);
                }
                Some(&Task::Part(step, wing)) => {
                    self.state.agenda.pop();
                    self.state.turn.acting = wing;
                    self.perform(step, journal);
                }
                Some(Task::Pending(_)) => {
                    if let Some(Task::Pending(sequel)) = self.state.agenda.pop() {
                        sequel.run(&mut self.play(journal));
                    }
                }
                None if idle_turns == IDLE_TURNS => {
                    self.play(journal).end(Outcome::new(None, Ending::Stalemate));
                }
                None => {
                    idle_turns += 1;
                    self.pass_turn();
                    self.begin_turn(journal);
                }
            }
        }
        self.state.agenda.clear();
        self.legal.clear();
    }

    /// Objectives are counted between one thing and the next, and so never in the middle of a move or a retreat.
    /// `counted` is how many of the events have been allowed for.
    fn goes_on(&mut self, journal: &mut Journal, counted: &mut usize) -> bool {
        let news = &journal.events[std::mem::replace(counted, journal.events.len())..];
        if self.state.outcome.is_none() && news.iter().any(Event::may_change_ground) {
            Pending::COUNT_OBJECTIVES.run(&mut self.play(journal));
        }
        self.state.outcome.is_none()
    }

    fn begin_step(&mut self, step: StepId, journal: &mut Journal) {
        let Play { scenario, state, .. } = self.play(journal);
        if scenario.steps[step].opens_phase() {
            state.forces.open_phase(scenario.rules.wings_share_turn);
            scenario.sort().open_phase(&mut state.turn);
        }
        if !scenario.rules.wings_share_turn {
            return self.perform(step, journal);
        }
        let performer = scenario.rules.performers.iter().find(|(own, _)| *own == step);
        let side = performer.map_or(scenario.side_of(state.turn.wing), |&(_, side)| side);
        let wings = scenario.wings_of(side).filter(|&wing| state.commanders[wing] == wing);
        let first = state.agenda.len();
        state.agenda.extend(
            wings
                .take(if scenario.steps[step].is_by_wing() { usize::MAX } else { 1 })
                .map(|wing| Task::Part(step, wing)),
        );
        state.agenda[first..].reverse();
    }

    fn perform(&mut self, step: StepId, journal: &mut Journal) {
        self.state.turn.step = step;
        self.state.dice.begin_step(step);
        #[cfg(test)]
        journal.performed.push(step);
        let play = &mut self.play(journal);
        play.scenario.steps[step].perform(play);
    }

    fn pass_turn(&mut self) {
        let state = &mut self.state;
        state.put_away_card(&self.scenario);
        // The id of a piece that has gone may be given to a new one.
        for effect in &mut state.cards.in_force {
            effect.pieces.retain(|&id| state.forces[id].strength > 0);
        }
        state.turn = state.turn.successor(&self.scenario);
        self.scenario.sort().pass_turn(&self.scenario, state);
        state.forces.stand_down();
    }

    fn begin_turn(&mut self, journal: &mut Journal) {
        if journal.keeps_checkpoints {
            journal.checkpoint = Some(Checkpoint::of(&self.state));
        }
        let Turn { stage, round, wing, .. } = self.state.turn;
        let play = &mut self.play(journal);
        play.report(Event::Turn { stage, round, wing });
        play.follow_with(Pending::END_OF_TURN);
        play.schedule(&play.scenario.rules.stages[stage].sequence[play.scenario.side_of(wing)]);
        Pending::LAPSE.run(play);
        Pending::ARRIVALS.run(play);
    }
}

#[cfg(test)]
impl Game {
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn with_dice_of(mut self, other: &Self) -> Self {
        self.state.dice = other.state.dice.clone();
        self
    }
}
