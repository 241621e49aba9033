//! Playing events out briefly, so that they are seen to happen.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Event, Purpose, Scenario, Stance, WingId, Work};
use crate::table::Table;
use crate::tui::Pace;
use crate::tui::board::{BEAT, Light, Marks, Scene, SortScreen, Stir};

const DIE: Duration = Duration::from_millis(100);
/// How many beats pass before the first die comes to rest.
const TUMBLING: usize = 1;
/// How many more beats the dice lie there to be read.
const READING: usize = 6;

pub struct Playback {
    scenario: Arc<Scenario>,
    /// The board before the first event of the queue.
    scene: Scene,
    /// Each event, and whether it was the computer's doing.
    queue: VecDeque<(Event, bool)>,
    /// How much of the log has been queued.
    taken: usize,
    /// Parties split and merge with no event to say so, so their scene is put right at the end.
    ending: Option<Scene>,
    /// How long the first event has been showing.
    clock: Duration,
    /// It waits for a key, before the first event of the game.
    is_held: bool,
    pub pace: Pace,
    pub frames: Frames,
}

/// How finely events are played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frames {
    All,
    /// A hex or a die at a time, for a screen that is sent over the network.
    Few,
}

/// An event lasts a number of beats of one length.
fn beats(scenario: &Scenario, (event, by_computer): &(Event, bool)) -> (usize, Duration) {
    match event {
        _ if let Some(own) = (SortScreen::of(scenario).beats)(event) => own,
        Event::Casualties { by: Purpose::Toll, .. } => (0, BEAT),
        Event::Form { .. } => (1, BEAT * 2),
        Event::Melee { .. }
        | Event::Reveal { .. }
        | Event::Prevail { .. }
        | Event::Seize { .. }
        | Event::Objective { .. } => (1, BEAT * 10),
        Event::Round { .. } => (1, BEAT * 5),
        Event::Stance { stance: Stance::Lying | Stance::Charging, .. } => (1, BEAT / 2),
        Event::Stance { .. } | Event::Break { .. } | Event::Damage { .. } | Event::Climb { .. } => {
            (1, BEAT * 3)
        }
        Event::Blaze { .. } | Event::Redoubt(_) => (1, BEAT * 6),
        Event::Move(journey) => (journey.path.len() + usize::from(*by_computer), BEAT * 4 / 3),
        Event::Retreat(journey) | Event::Withdraw(journey) => (journey.path.len() + 1, BEAT * 3 / 2),
        Event::Battle { dice, .. } | Event::Roll { dice, .. } => (TUMBLING + dice.len() + READING, DIE),
        Event::Throw(throw) if throw.purpose == Purpose::Fire => (READING + 2, DIE),
        Event::Throw(throw) if throw.purpose == Purpose::Duel => (1, BEAT * 2),
        Event::Throw(throw) if throw.purpose == Purpose::Entry => (1, BEAT),
        Event::Throw(_)
        | Event::Arrive { .. }
        | Event::Leave { .. }
        | Event::Exit { .. }
        | Event::Join { .. } => (1, BEAT * 3),
        Event::Casualties { .. } | Event::Search { .. } => (1, BEAT * 5),
        Event::Stage { .. } | Event::Rout { .. } => (1, BEAT * 14),
        Event::Hit { left: 0, .. } => (1, BEAT * 7),
        Event::Hit { .. } => (1, BEAT * 4),
        Event::Play { .. } | Event::Repeat { .. } if *by_computer => (1, BEAT * 9),
        Event::React { .. } | Event::Foil { .. } => (1, BEAT * 12),
        Event::Declare { .. } => (1, BEAT * 2),
        Event::Order { .. } | Event::Restore { .. } if *by_computer => (1, BEAT * 2),
        _ => (0, BEAT),
    }
}

impl Playback {
    pub fn new(table: &Table, pace: Pace) -> Self {
        Self {
            scenario: table.shared_scenario(),
            scene: scene_of(table),
            queue: VecDeque::new(),
            taken: table.log_len(),
            ending: None,
            is_held: false,
            clock: Duration::ZERO,
            pace,
            frames: Frames::All,
        }
    }

    /// From the table as it stands, with nothing to play out.
    pub fn restart(&mut self, table: &Table) {
        *self = Self { frames: self.frames, ..Self::new(table, self.pace) };
    }

    pub fn hold_at_set_up(&mut self, table: &Table) {
        (self.scene, self.taken, self.is_held) = (Scene::set_up(&self.scenario), 0, true);
        self.catch_up(table);
    }

    pub const fn is_held(&self) -> bool {
        self.is_held
    }

    pub const fn release(&mut self) {
        self.is_held = false;
    }

    /// Queues what is new. After an undo there is nothing to play, and the board just goes back.
    pub fn catch_up(&mut self, table: &Table) {
        if table.log_len() < self.taken {
            self.restart(table);
        }
        let mut turn =
            self.queue.iter().rev().find_map(|(event, _)| turn_of(event)).unwrap_or(self.scene.turn);
        for event in table.log(self.taken, None) {
            turn = turn_of(&event).unwrap_or(turn);
            self.queue.push_back((event, !table.seats().holder(turn).is_person()));
        }
        self.taken = table.log_len();
        self.ending = Some(scene_of(table));
        self.advance(Duration::ZERO);
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if self.is_held {
            return;
        }
        self.clock = self.clock.saturating_add(elapsed);
        while let Some(first) = self.queue.front() {
            let (count, beat) = self.beats(first);
            let Some(left) = self.clock.checked_sub(beat * count as u32) else { return };
            self.scene.apply(&self.scenario, &first.0);
            self.queue.pop_front();
            self.clock = left;
        }
        self.clock = Duration::ZERO;
        if let Some(ending) = self.ending.take() {
            self.scene = ending;
        }
    }

    pub fn skip(&mut self) {
        self.release();
        self.advance(Duration::MAX);
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn wake_in(&self) -> Option<Duration> {
        let (_, beat) = self.beats(self.queue.front()?);
        Some((beat * (self.beat() as u32 + 1)).saturating_sub(self.clock))
    }

    /// The board before the event that is showing. Unlike a frame, it still counts those who are on the move.
    pub const fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The wing whose turn is showing.
    pub fn turn(&self) -> WingId {
        self.scene.turn
    }

    /// The event that is showing.
    pub fn event(&self) -> Option<&Event> {
        self.queue.front().filter(|_| !self.is_held).map(|(event, _)| event)
    }

    /// How much of the log has been shown, counting the event that is showing.
    pub fn shown(&self) -> usize {
        self.taken - self.queue.len().saturating_sub(1)
    }

    /// How many of the latest dice have come to rest.
    pub fn dice_shown(&self) -> usize {
        if self.event().and_then(Event::dice).is_some() {
            self.beat().saturating_sub(TUMBLING)
        } else {
            usize::MAX
        }
    }

    /// How long the dice that are not yet at rest have tumbled for, if that is shown.
    pub fn tumble(&self) -> Option<usize> {
        (self.frames == Frames::All).then(|| self.beat())
    }

    fn beat(&self) -> usize {
        self.queue.front().map_or(0, |first| {
            self.clock.as_nanos().checked_div(self.beats(first).1.as_nanos()).unwrap_or(0) as usize
        })
    }

    fn beats(&self, queued: &(Event, bool)) -> (usize, Duration) {
        let (count, beat) = beats(&self.scenario, queued);
        let strides = if matches!(queued.0, Event::Move(_) | Event::Retreat(_) | Event::Withdraw(_)) {
            self.strides()
        } else {
            1
        };
        (count * strides, self.pace.of(beat) / strides as u32)
    }

    /// The frames in which a piece slides one hex.
    const fn strides(&self) -> usize {
        match self.frames {
            Frames::All => 4,
            Frames::Few => 1,
        }
    }

    /// The board at this moment, and what to light on it.
    pub fn frame(&self) -> (Scene, Marks) {
        let (mut scene, mut marks) = (self.scene.clone(), Marks::default());
        match self.event() {
            Some(Event::Move(journey) | Event::Retreat(journey) | Event::Withdraw(journey)) => {
                let (step, stride) = (self.beat() / self.strides(), self.beat() % self.strides() + 1);
                let hex = |step: usize| {
                    std::iter::once(&journey.from)
                        .chain(&journey.path)
                        .nth(step)
                        .copied()
                        .unwrap_or(journey.to)
                };
                let share = stride as f32 / self.strides() as f32;
                marks.stir = Some(Stir::Slide {
                    counters: scene.lift(journey),
                    from: hex(step),
                    to: hex(step + 1),
                    share,
                });
            }
            Some(Event::Roll { at: Some(victim), .. }) => marks.flag(victim.hex, '!', Light::Target),
            Some(
                &(Event::Battle { from, to, .. }
                | Event::Declare { from, to, .. }
                | Event::Melee { from, to, .. }),
            ) => {
                marks.lights.insert(from, Light::Subject);
                marks.flag(to, '!', Light::Target);
                let is_struck = !matches!(self.event(), Some(Event::Declare { .. }));
                marks.stir = (is_struck && self.frames == Frames::All).then(|| Stir::Blow {
                    from,
                    to,
                    beat: self.beat(),
                });
            }
            Some(&Event::Break { hex, .. }) => marks.flag(hex, '!', Light::Culprit),
            Some(Event::Throw(throw)) => {
                marks.lights.extend(throw.from.map(|from| (from, Light::Subject)));
                let shot = throw
                    .from
                    .zip(throw.to)
                    .filter(|_| throw.purpose == Purpose::Fire && self.frames == Frames::All);
                marks.stir = shot.map(|(from, to)| Stir::Blow { from, to, beat: self.beat().max(1) });
                marks.lights.extend(
                    throw.to.map(|to| (to, if throw.from.is_some() { Light::Target } else { Light::Choice })),
                );
            }
            Some(
                &(Event::Leave { hex, .. }
                | Event::Exit { hex, .. }
                | Event::Search { hex, .. }
                | Event::Rout { hex, .. }
                | Event::Stance { hex, .. }
                | Event::Climb { hex, .. }
                | Event::Form { hex, .. }
                | Event::Prevail { hex, .. }
                | Event::Damage { work: Work { hex, .. }, .. }
                | Event::Join { from: hex, .. }),
            ) => {
                marks.lights.insert(hex, Light::Subject);
            }
            Some(
                event @ &(Event::Hit { piece, hex, hits, .. }
                | Event::Casualties { piece, hex, killed: hits, .. }),
            ) => {
                scene.apply(&self.scenario, event);
                marks.stir = Some(Stir::Fall { hex, badge: piece });
                marks.flag(hex, char::from_digit(hits.into(), 10).unwrap_or('!'), Light::Threat(9));
            }
            Some(
                event @ (Event::Order { hex, .. } | Event::Restore { hex, .. } | Event::Arrive { hex, .. }),
            ) => {
                scene.apply(&self.scenario, event);
                marks.lights.insert(*hex, Light::Subject);
            }
            _ => {}
        }
        (scene, marks)
    }
}

fn scene_of(table: &Table) -> Scene {
    let mut scene = Scene::of(table.view(None));
    table.unreplayed_events().for_each(|event| scene.apply(table.scenario(), &event));
    scene
}

fn turn_of(event: &Event) -> Option<WingId> {
    if let Event::Turn { wing, .. } = event { Some(*wing) } else { None }
}
