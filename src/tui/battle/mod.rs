//! The screen that a game is played on.

mod camera;
mod chat;
mod choices;
mod controls;
mod deck;
mod draw;
mod face;
mod hand;
mod header;
mod help;
mod lesson;
mod log;
mod marks;
mod menu;
mod news;
mod pager;
mod panel;
mod playback;
mod proposal;
mod purposes;
mod report;
mod review;
mod series;
mod slips;
mod tips;
mod tray;
mod turn_dice;
mod verbs;

use std::time::Duration;

use camera::Camera;
use chat::{Chat, Hearing};
use choices::Choices;
use menu::Menu;
use pager::Pager;
use playback::{Frames, Playback};
use purposes::Accepted;
use slips::{CHANGE_OF_HANDS, Run};
use tips::Tips;

use super::board::Geometry;
use super::hotspots::Hotspots;
use super::input::Key;
use super::{Company, Pace, Question, Request};
use crate::engine::{Action, Event, Purpose, Refusal, SideId, View, WingId};
use crate::hex::{Hex, HexMap};
use crate::players::Advice;
use crate::table::{Table, TableRequest};

/// How often it looks to see whether a computer has made up its mind.
const THINKING_POLL: Duration = Duration::from_millis(5);

/// Whose screen it is.
enum Vantage {
    /// Every player's.
    Hotseat,
    /// One of several, at a table that is shared over the network.
    Shared(Company),
    /// Nobody's. Hands are shown only if the game is known to be over.
    Replay { shows_hands: bool },
}

/// What the arrow keys are moving, and what Enter would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pointer {
    Board(Hex),
    /// One of the choices that are not on the board, or none of them yet.
    List(Option<usize>),
}

/// What the screen is doing, by precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Events are being played out, or the computer is at work.
    Watching,
    /// The keyboard must change hands before any cards are drawn.
    HandOver,
    Deciding,
    /// The decision is not this screen's.
    Waiting,
    Over,
}

enum Overlay {
    Menu(Menu),
    Pager(Pager),
    Chat(Chat),
}

/// What a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BattleSpot {
    Choice(usize),
    Key(Key),
    MenuItem(usize),
    Tab(usize),
    /// A card in the hand of a player who is waiting.
    Held(usize),
    /// An arrow that shows where a large board runs on.
    Pan(Key),
}

/// How the last frame was laid out, which is what the mouse and the arrow keys go by.
#[derive(Default)]
struct Drawn {
    spots: Hotspots<BattleSpot>,
    /// `None` if the window was too small.
    board: Option<Geometry>,
    has_strip: bool,
    /// The panel had no room for the report on the battle.
    report_needs_box: bool,
}

pub struct BattleScreen {
    vantage: Vantage,
    /// The side whose cards may be drawn.
    revealed: Option<SideId>,
    playback: Playback,
    choices: Choices,
    pointer: Pointer,
    overlay: Option<Overlay>,
    threats: Option<HexMap<u8>>,
    /// Shown in place of the prompt until the next key.
    notice: Option<Refusal>,
    question: Option<Question<Action>>,
    run: Option<Run>,
    /// What is left of the pause before the keyboard changes hands.
    pause: Duration,
    /// How long the hand-over has been showing.
    hand_over_age: Duration,
    /// The wing that made the last decision here.
    last_decider: Option<WingId>,
    /// The last key was out of turn.
    is_out_of_turn: bool,
    /// In a lesson, the last choice was a wrong one.
    has_erred: bool,
    /// The card that a waiting player is reading.
    peeked: Option<usize>,
    /// At the end, the report has been put aside to see the board.
    hides_report: bool,
    /// Until the next key.
    accepted: Option<Accepted>,
    tips: Tips,
    hearing: Hearing,
    camera: Camera,
    drawn: Drawn,
}

impl BattleScreen {
    pub fn new(table: &Table, notice: Option<String>) -> Self {
        let mut screen = Self::from(Vantage::Hotseat, table, notice);
        // Where dice alone can carry a game some way, its start would never be seen.
        if table.is_untouched()
            && table
                .log(0, None)
                .any(|event| matches!(event, Event::Throw(throw) if throw.purpose == Purpose::Go))
        {
            screen.playback.hold_at_set_up(table);
        }
        screen
    }

    pub fn shared(table: &Table, company: Company) -> Self {
        let frames = if company.is_host { Frames::All } else { Frames::Few };
        let mut screen = Self::from(Vantage::Shared(company), table, None);
        screen.playback.frames = frames;
        screen
    }

    pub(super) fn replaying(table: &Table, shows_hands: bool) -> Self {
        Self::from(Vantage::Replay { shows_hands }, table, None)
    }

    fn from(vantage: Vantage, table: &Table, notice: Option<String>) -> Self {
        let mut screen = Self {
            vantage,
            revealed: None,
            playback: Playback::new(table, Pace::default()),
            choices: Choices::default(),
            pointer: Pointer::List(None),
            overlay: None,
            threats: None,
            notice: None,
            question: None,
            run: None,
            pause: Duration::ZERO,
            hand_over_age: Duration::ZERO,
            last_decider: table.view(None).to_act(),
            is_out_of_turn: false,
            has_erred: false,
            peeked: None,
            hides_report: false,
            accepted: None,
            tips: Tips::default(),
            hearing: Hearing::default(),
            camera: Camera::default(),
            drawn: Drawn::default(),
        };
        screen.refresh(table, notice.map(Refusal::new));
        screen
    }

    /// Catches up with a table that has changed, or has refused to.
    pub fn refresh(&mut self, table: &Table, refusal: Option<Refusal>) {
        let (scenario, to_act) = (table.scenario(), table.view(None).to_act());
        let acting = table.actor_view().side().filter(|_| self.is_to_act(table));
        self.revealed = match (&self.vantage, &self.sides(table)[..]) {
            (Vantage::Replay { shows_hands }, _) => {
                Some(scenario.side_of(table.view(None).turn())).filter(|_| *shows_hands)
            }
            (_, []) => None,
            (_, &[only]) => Some(only),
            _ if table.seats().open_hands => acting.or(self.revealed),
            _ => self.revealed.filter(|&side| acting.is_none_or(|acting| acting == side)),
        };
        if self.is_waiting(table) {
            self.last_decider = to_act;
        }
        self.playback.catch_up(table);
        self.notice = refusal.or_else(|| self.refused_swap(table)).or(self.notice.take());
        (self.question, self.hand_over_age) = (None, Duration::ZERO);
        self.is_out_of_turn = false;
        self.renew_choices(table);
    }

    /// The hand is just as it was, so nothing else would tell its player.
    fn refused_swap(&self, table: &Table) -> Option<Refusal> {
        let Some(Event::Refuse { wing }) = table.log(0, None).next_back() else { return None };
        let who = table.seats().title(table.scenario(), wing);
        self.is_to_act(table)
            .then(|| Refusal::new(format!("{who} refuses the swap. {}", table.actor_view().prompt())))
    }

    /// Only the chat takes one.
    pub fn paste(&mut self, text: &str) {
        if let Some(Overlay::Chat(chat)) = &mut self.overlay {
            chat.draft.paste(text);
        }
    }

    /// Takes in who is at a shared table, and what they have said.
    pub fn keep_company(&mut self, table: &Table, company: Company) {
        let has_moved = self.company().is_none_or(|old| old.wings != company.wings);
        let last = self.company().and_then(|old| old.remarks.last().cloned());
        self.hearing.hear(last.as_ref(), &company);
        self.vantage = Vantage::Shared(company);
        if has_moved {
            self.refresh(table, None);
        }
    }

    pub const fn mark_talk_read(&mut self) {
        self.hearing.unread = 0;
    }

    /// Opens a page of what has happened since this screen's player last had a turn.
    pub fn recap(&mut self, table: &Table) {
        let wing = table.scenario().board.wings.indices().find(|&wing| self.holds(table, wing));
        let start = wing.map(|wing| table.news_for(wing)).filter(|start| start + 1 < table.log_len());
        self.overlay = start.map(|start| Overlay::Pager(Pager::recap(start)));
    }

    /// Says something in place of the prompt, until the next key.
    pub fn tell(&mut self, notice: String) {
        self.notice = Some(Refusal::new(notice));
    }

    pub const fn set_pace(&mut self, pace: Pace) {
        self.playback.pace = pace;
    }

    /// Gives up whatever is still to be played out.
    pub fn skip(&mut self) {
        self.playback.skip();
        self.pause = Duration::ZERO;
    }

    /// Shows a table as it stands, whatever was shown before.
    pub fn jump(&mut self, table: &Table) {
        (self.choices, self.notice) = (Choices::default(), None);
        self.playback.restart(table);
        self.refresh(table, None);
    }

    /// In a replay, until the next step.
    pub(super) fn show_advice(&mut self, advice: Advice) {
        self.choices.show(advice);
    }

    pub(super) fn is_playing_out(&self) -> bool {
        !self.playback.is_idle()
    }

    pub(super) const fn is_covered(&self) -> bool {
        self.overlay.is_some() || self.drawn.board.is_none()
    }

    fn renew_choices(&mut self, table: &Table) {
        let is_deciding = self.is_to_act(table) && !self.needs_hand_over(table);
        let view = table.actor_view();
        self.choices = if is_deciding { Choices::new(view, &self.choices) } else { Choices::default() };
        if is_deciding {
            self.tips.meet(view);
        }
        // Whoever is only looking on is left to look where they like.
        if !self.is_waiting(table) {
            (self.pointer, self.peeked) = (self.choices.first_pointer(), None);
        }
        self.threats = self.threats.take().filter(|_| is_deciding).map(|_| view.threats());
        self.point_at_lesson(table);
    }

    pub fn wake_in(&self, table: &Table) -> Option<Duration> {
        let thought = if table.is_thinking() { THINKING_POLL } else { Duration::ZERO };
        let computer = || self.is_computer_due(table).then_some(thought);
        let pause = Some(self.pause).filter(|pause| !pause.is_zero());
        let play = self.playback.wake_in().or(pause).or_else(computer).filter(|_| !self.is_paused());
        play.into_iter().chain(self.hearing.wake_in()).min()
    }

    pub fn tick(&mut self, elapsed: Duration, table: &Table) -> Option<Request> {
        self.hearing.tick(elapsed);
        if self.is_paused() {
            return None;
        }
        if self.stage(table) == Stage::HandOver {
            self.hand_over_age = self.hand_over_age.saturating_add(elapsed);
        }
        let was_playing = !self.playback.is_idle();
        self.playback.advance(elapsed);
        let changes_hands =
            self.needs_hand_over(table) || (self.is_to_act(table) && self.has_changed_hands(table));
        self.pause = if was_playing && self.playback.is_idle() && changes_hands {
            CHANGE_OF_HANDS
        } else {
            self.pause.saturating_sub(elapsed)
        };
        (self.playback.is_idle() && self.is_computer_due(table))
            .then_some(Request::Table(TableRequest::Proceed))
    }

    /// Play waits while a menu or a page is open.
    const fn is_paused(&self) -> bool {
        self.playback.is_held() || matches!(self.overlay, Some(Overlay::Menu(_) | Overlay::Pager(_)))
    }

    fn is_computer_due(&self, table: &Table) -> bool {
        table.computer_is_to_act() && !self.is_replay()
    }

    const fn is_replay(&self) -> bool {
        matches!(self.vantage, Vantage::Replay { .. })
    }

    const fn company(&self) -> Option<&Company> {
        if let Vantage::Shared(company) = &self.vantage { Some(company) } else { None }
    }

    /// Whether a person at this screen plays a wing.
    fn holds(&self, table: &Table, wing: WingId) -> bool {
        let is_here = self.company().map_or(!self.is_replay(), |company| company.wings.contains(wing));
        is_here && table.seats().holder(wing).is_person()
    }

    /// The sides that are played at this screen.
    fn sides(&self, table: &Table) -> Vec<SideId> {
        let scenario = table.scenario();
        let is_here = |&side: &SideId| scenario.wings_of(side).any(|wing| self.holds(table, wing));
        scenario.rules.sides.indices().filter(is_here).collect()
    }

    /// Whether the decision is for a person at this screen.
    pub fn is_to_act(&self, table: &Table) -> bool {
        table.view(None).to_act().is_some_and(|wing| self.holds(table, wing))
    }

    /// Whether the game goes on without this screen.
    fn is_waiting(&self, table: &Table) -> bool {
        !matches!(self.vantage, Vantage::Hotseat)
            && table.view(None).outcome().is_none()
            && !self.is_to_act(table)
    }

    fn stage(&self, table: &Table) -> Stage {
        if !self.playback.is_idle() || !self.pause.is_zero() || self.is_computer_due(table) {
            Stage::Watching
        } else if table.view(None).outcome().is_some() {
            Stage::Over
        } else if !self.is_to_act(table) {
            Stage::Waiting
        } else if self.needs_hand_over(table) {
            Stage::HandOver
        } else {
            Stage::Deciding
        }
    }

    /// Whether somebody other than the last person to decide here is now to act.
    fn has_changed_hands(&self, table: &Table) -> bool {
        let is_same_person = |(last, now)| table.seats().same_person(table.scenario(), last, now);
        !self.last_decider.zip(table.view(None).to_act()).is_some_and(is_same_person)
    }

    /// The side whose left and right the board names: this screen's own, or at one keyboard that of whoever has it.
    fn facing(&self, table: &Table) -> Option<SideId> {
        match self.sides(table)[..] {
            [only] => Some(only),
            _ => self.view(table).side(),
        }
    }

    fn needs_hand_over(&self, table: &Table) -> bool {
        let view = table.actor_view();
        view.needs_cards() && self.is_to_act(table) && view.side() != self.revealed
    }

    /// The view that decisions are drawn from. It is a spectator's until there is one to make.
    fn view<'a>(&self, table: &'a Table) -> View<'a> {
        if self.stage(table) == Stage::Deciding { table.actor_view() } else { table.view(None) }
    }

    /// The hex under the cursor. It is put away while a player's own action is played out.
    fn cursor(&self, table: &Table) -> Option<Hex> {
        let is_shown = self.stage(table) != Stage::Watching || self.is_waiting(table);
        if let (Pointer::Board(hex), true) = (self.pointer, is_shown) { Some(hex) } else { None }
    }
}

#[cfg(test)]
impl BattleScreen {
    pub(super) fn scene(&self) -> super::board::Scene {
        self.playback.frame().0
    }

    pub(super) fn revealed(&self) -> Option<SideId> {
        self.revealed
    }

    pub(super) fn geometry(&self) -> Option<Geometry> {
        self.drawn.board
    }

    /// The key that takes an action, if it is among the choices shown.
    pub(super) fn key_for(&self, action: Action) -> Option<char> {
        self.choices.all.iter().find(|choice| choice.action() == Some(action))?.key
    }

    /// Every label, and the key of every command that works while there are labels.
    pub(super) fn alphabets() -> (&'static str, Vec<Key>) {
        use verbs::Verb::{GoOn, Rematch, Replay, Report};
        (
            choices::LABELS,
            verbs::VERBS
                .iter()
                .filter(|entry| !matches!(entry.0, GoOn | Rematch | Replay | Report))
                .map(|entry| entry.1)
                .collect(),
        )
    }
}
