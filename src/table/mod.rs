//! One game in progress: its seats, its log, undo and the autosave.

mod autosave;
mod chronicle;
mod command;
mod computer;
mod lesson;
mod record;
mod replay;
mod report;
mod request;
mod resume;
mod review;
mod saves;
mod seats;
mod series;
mod summary;
mod war;

use std::path::Path;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};

pub use autosave::{Autosave, SaveError, codes_beside};
pub use command::Command;
use computer::Answer;
pub use lesson::Lesson;
use record::{Header, Record, SavedLine};
pub use replay::{Replay, Stop};
pub use report::{Luck, Report, Struck};
pub use request::TableRequest;
use review::PastTurn;
pub use review::{Review, TurningPoint};
pub use saves::Saves;
pub use seats::{Holder, Seats, is_spare_name, spare_name};
use seats::{SavedSeats, Seat};
pub use series::{Contest, Series};
#[cfg(test)]
pub use summary::Progress;
pub use summary::Summary;
pub use war::{PastBattle, War};

use crate::content::json::Codec;
use crate::content::{Files, Problems};
use crate::engine::{
    Action, By, Checkpoint, Event, Game, IdSet, Journal, Refusal, Scenario, SideId, View, WingId,
};
use crate::players::{AidOrder, Player, StandingOrder, Waiver, only_answer};

const NO_UNDO: &str = "There is nothing that can be undone.";

/// What a game starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub files: Files,
    pub scenario: Arc<Scenario>,
    pub seats: Seats,
    /// The match or campaign that it is part of.
    pub series: Option<Series>,
}

impl Setup {
    /// With one person for each side, but for a side that the rules play by themselves.
    pub fn new(files: Files) -> Result<Self, Problems> {
        let scenario = files.scenario()?;
        Ok(Self { seats: Seats::usual(&scenario), files, scenario, series: None })
    }
}

/// Short enough to type again, and for any reader of JSON to keep exact.
pub fn fresh_seed() -> u64 {
    rand::random::<u64>() >> 12
}

/// It gives out views and filtered events, and never the game itself.
pub struct Table {
    game: Game,
    files: Files,
    seats: Seats,
    /// The wings whose players are not connected, in a hosted game.
    away: IdSet<WingId>,
    series: Option<Series>,
    players: By<WingId, Player>,
    /// A computer is making up its mind, on a thread of its own.
    thinking: Option<Receiver<Answer>>,
    seed: u64,
    log: Vec<Event>,
    past: Vec<PastTurn>,
    review: OnceLock<Review>,
    /// How many events at the end of the log are only on record, in a replay: the game has not been through them.
    unreplayed_events: usize,
    /// The questions that a wing is not to be asked again in this turn.
    waived: Vec<(WingId, Waiver)>,
    /// Which steps of the board's script have been taken, until somebody departs from it.
    cues_taken: Option<Vec<usize>>,
    /// Earlier states that undo can go back to, each with the length of the log then.
    snapshots: Vec<(Game, usize)>,
    codec: Codec,
    save: Option<Autosave>,
    is_resumed: bool,
}

impl Table {
    pub fn new(setup: Setup, seed: u64, save: Option<Autosave>) -> Self {
        let mut journal = Journal::with_checkpoints();
        let together = |one, other| setup.seats.holder(one) == setup.seats.holder(other);
        let mut table =
            Self::around(Game::shared(setup.scenario.clone(), seed, together, &mut journal), setup, seed);
        let opening = SavedLine { events: journal.events, ..SavedLine::default() };
        table.note(&opening);
        if let Some(save) = save {
            table.begin_save(save);
        }
        table.record(opening, journal.checkpoint);
        table
    }

    fn around(game: Game, Setup { files, scenario, seats, series }: Setup, seed: u64) -> Self {
        Self {
            game,
            files,
            players: By::each(&scenario.board.wings, |_| Player::default()),
            seats,
            away: IdSet::default(),
            series,
            thinking: None,
            seed,
            log: Vec::new(),
            past: Vec::new(),
            review: OnceLock::new(),
            unreplayed_events: 0,
            waived: Vec::new(),
            cues_taken: scenario.board.script.as_ref().map(|_| Vec::new()),
            snapshots: Vec::new(),
            codec: Codec::new(&scenario),
            save: None,
            is_resumed: false,
        }
    }

    fn begin_save(&mut self, mut save: Autosave) {
        // It is written with the first turn, since a save that lacks one is no use.
        save.hold(&self.codec.write(&Header {
            format: record::FORMAT.into(),
            version: record::VERSION,
            title: self.scenario().board.name.clone(),
            seed: self.seed,
            seats: self.codec.write(&SavedSeats::of(self.scenario(), &self.seats)),
            files: self.files.clone(),
        }));
        if self.series.is_some() {
            save.hold(&Record::Series(self.series.clone()).write(&self.codec));
        }
        self.save = Some(save);
    }

    /// The same battle from its start, with the seats as they are now.
    pub fn setup(&self) -> Setup {
        Setup {
            files: self.files.clone(),
            scenario: self.shared_scenario(),
            seats: self.seats.clone(),
            series: self.series.clone(),
        }
    }

    /// It gives away every card and roll, so no screen shows it before the end.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    pub fn scenario(&self) -> &Scenario {
        self.game.scenario()
    }

    pub fn shared_scenario(&self) -> Arc<Scenario> {
        self.game.scenario().clone()
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn codec(&self) -> &Codec {
        &self.codec
    }

    pub fn view(&self, side: Option<SideId>) -> View<'_> {
        self.game.view(side)
    }

    /// The view of whoever must act, or a spectator's at the end.
    pub fn actor_view(&self) -> View<'_> {
        self.game.actor_view()
    }

    pub fn log_len(&self) -> usize {
        self.log.len()
    }

    /// The events from the `start`th on, as a side may see them.
    pub fn log(
        &self,
        start: usize,
        side: Option<SideId>,
    ) -> impl DoubleEndedIterator<Item = Event> + ExactSizeIterator {
        self.log
            .get(start..)
            .unwrap_or_default()
            .iter()
            .map(move |event| event.seen_by(self.scenario(), side))
    }

    /// The events that the views do not yet reflect. There are none but in a replay that the rules disagree with.
    pub fn unreplayed_events(&self) -> impl ExactSizeIterator<Item = Event> {
        self.log(self.log.len() - self.unreplayed_events, None)
    }

    /// Where the log's news begins for whoever holds a wing: after their last whole turn.
    pub fn news_for(&self, wing: WingId) -> usize {
        let turns = self.log.iter().enumerate().rev().filter_map(|(index, event)| match event {
            Event::Turn { wing, .. } => Some((index, *wing)),
            _ => None,
        });
        let others = turns.enumerate().take_while(|&(ago, (_, other))| {
            ago == 0 || !self.seats.same_person(self.scenario(), wing, other)
        });
        others.last().map_or(0, |(_, (index, _))| index)
    }

    /// Not in a lesson, nor back only to questions that would at once be answered again.
    pub fn can_undo(&self) -> bool {
        self.lesson().is_none() && self.snapshots.iter().any(|(game, _)| self.standing_answer(game).is_none())
    }

    /// A person's. A refused command changes nothing.
    pub fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        self.obey(command)?;
        self.save.iter_mut().for_each(Autosave::begin);
        Ok(())
    }

    /// An action that no person had to choose. It makes a game worth saving only if it has no people in it, or ends it.
    fn act_unasked(&mut self, action: Action) -> bool {
        let has_acted = self.obey(&Command::Act(action)).is_ok();
        if self.game.outcome().is_some() || self.seats.wings.iter().all(|(_, seat)| !seat.holder.is_person())
        {
            self.save.iter_mut().for_each(Autosave::begin);
        }
        has_acted
    }

    fn obey(&mut self, command: &Command) -> Result<(), Refusal> {
        // Not in `carry_out`: a save may hold an undo from before the standing order was given.
        if *command == Command::Undo && !self.can_undo() && self.game.outcome().is_none() {
            return Err(Refusal::new(NO_UNDO));
        }
        loop {
            let (entry, checkpoint) = self.carry_out(command)?;
            self.record(entry, checkpoint);
            if *command != Command::Undo || self.standing_answer(&self.game).is_none() {
                return Ok(());
            }
        }
    }

    /// Answers whatever nobody needs to be asked: a swap between one person's two wings, or a
    /// question that has one answer or that a standing order covers.
    pub fn answer_unasked(&mut self) {
        while let Some(action) = self.unasked()
            && self.act_unasked(action)
        {}
    }

    /// Their standing orders then answer for them.
    pub fn set_away(&mut self, wings: IdSet<WingId>) {
        if std::mem::replace(&mut self.away, wings) != wings {
            self.answer_unasked();
        }
    }

    /// Whoever must act is not asked this sort of question again, now or for the rest of the turn.
    pub fn waive(&mut self) {
        if let Some((wing, waiver)) = self.game.to_act().zip(Waiver::of(self.actor_view())) {
            self.waived
                .extend(self.seats.wings_with(self.scenario(), wing).iter().map(|wing| (wing, waiver)));
        }
    }

    /// It holds for every wing that the same person has.
    pub fn set_standing_order(&mut self, wing: WingId, order: StandingOrder) {
        self.change_seats(wing, |seat| seat.standing_order = order);
    }

    pub fn set_aid_order(&mut self, wing: WingId, order: AidOrder) {
        self.change_seats(wing, |seat| seat.aid = order);
    }

    fn change_seats(&mut self, wing: WingId, change: impl Fn(&mut Seat)) {
        let mut seats = self.seats.clone();
        for other in self.seats.wings_with(self.scenario(), wing).iter() {
            change(&mut seats.wings[other]);
        }
        self.reseat(seats);
    }

    pub fn reseat(&mut self, seats: Seats) {
        if seats != self.seats {
            (self.seats, self.thinking) = (seats, None);
            self.write([Record::Seats(SavedSeats::of(self.scenario(), &self.seats))]);
        }
    }

    /// Whether nobody has acted yet.
    pub fn is_untouched(&self) -> bool {
        !self.is_resumed && self.past.iter().all(|turn| turn.commands.is_empty())
    }

    pub const fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// `None` too while the save waits for somebody to act.
    pub fn save_path(&self) -> Option<&Path> {
        self.save.as_ref().filter(|save| !save.is_waiting()).map(Autosave::path)
    }

    /// Why the game is not being saved, if it should be and is not.
    pub fn save_trouble(&self) -> Option<&std::io::Error> {
        self.save.as_ref()?.trouble()
    }

    /// Carries on in another save, if that can be written.
    pub fn save_in(&mut self, other: Autosave) -> Result<(), SaveError> {
        self.save.as_mut().map_or(Ok(()), |save| save.move_to(other))
    }

    /// Writes whatever the save lacks, and waits for the latest checkpoint to reach the disk. It is
    /// apart from `command` so that the screen can be drawn first.
    pub fn sync(&mut self) {
        self.save.iter_mut().for_each(Autosave::sync);
    }

    fn unasked(&self) -> Option<Action> {
        self.own_swap().or_else(|| self.standing_answer(&self.game).filter(|_| self.lesson().is_none()))
    }

    fn standing_answer(&self, game: &Game) -> Option<Action> {
        let (seat, view) = (&self.seats.wings[game.to_act()?], game.actor_view());
        if let Some(waiver) = Waiver::of(view)
            && self.waived.contains(&(game.to_act()?, waiver))
        {
            return waiver.answer(view);
        }
        let is_away = self.away.contains(game.to_act()?);
        let unattended = || is_away.then(|| seat.standing_order.answer_unattended(view))?;
        let for_a_person = || seat.aid.answer(view).or_else(|| only_answer(view)).or_else(unattended);
        seat.standing_order.answer(view).or_else(|| seat.holder.is_person().then(for_a_person)?)
    }

    fn own_swap(&self) -> Option<Action> {
        let view = self.actor_view();
        let is_own = self.seats.same_person(self.scenario(), view.turn(), view.to_act()?);
        (is_own && view.actions().contains(&Action::Accept)).then_some(Action::Accept)
    }

    fn carry_out(&mut self, command: &Command) -> Result<(SavedLine, Option<Checkpoint>), Refusal> {
        let Some(actor) = self.game.to_act() else { return Err(Refusal::new("The game is over.")) };
        let mut entry = SavedLine { action: command.write(self.actor_view()), ..SavedLine::default() };
        let mut journal = Journal::with_checkpoints();
        match command {
            Command::Act(action) => {
                // A swap with oneself is undone as a whole.
                let before = self.own_swap().is_none().then(|| (self.game.clone(), self.log.len()));
                self.game.apply(*action, &mut journal)?;
                self.snapshots.extend(before);
            }
            Command::Undo => {
                let (game, length) = self.snapshots.pop().ok_or_else(|| Refusal::new(NO_UNDO))?;
                (self.game, entry.undone) = (game, self.log.len() - length);
            }
            Command::Resign(side) => self.game.resign(*side, &mut journal),
            Command::AgreeDraw => self.game.agree_draw(&mut journal),
            Command::Dice(faces) => self.game.queue_dice(faces),
        }

        let same_person =
            self.game.to_act().is_some_and(|next| self.seats.same_person(self.scenario(), actor, next));
        if !same_person || journal.events.iter().any(Event::blocks_undo) {
            self.snapshots.clear();
        }
        entry.events = journal.events;
        self.note(&entry);
        Ok((entry, journal.checkpoint))
    }

    fn note(&mut self, entry: &SavedLine) {
        self.log.truncate(self.log.len().saturating_sub(entry.undone));
        self.log.extend_from_slice(&entry.events);
        self.take_cue(&entry.action);
        if entry.events.iter().any(|event| matches!(event, Event::Turn { .. })) {
            self.waived.clear();
        }
    }

    fn record(&mut self, entry: SavedLine, checkpoint: Option<Checkpoint>) {
        self.remember(&entry, checkpoint.as_ref());
        let checkpoint = checkpoint.map(|checkpoint| Record::Checkpoint(checkpoint.into()));
        self.write(std::iter::once(Record::SavedLine(entry)).chain(checkpoint));
    }

    /// For the review at the end. `next` is the turn that the entry began.
    fn remember(&mut self, entry: &SavedLine, next: Option<&Checkpoint>) {
        if let Some(turn) = self.past.last_mut() {
            turn.commands.push(entry.action.clone());
        }
        self.past
            .extend(next.map(|checkpoint| PastTurn { checkpoint: checkpoint.clone(), commands: Vec::new() }));
    }

    fn write(&mut self, records: impl IntoIterator<Item = Record>) {
        let Some(save) = &mut self.save else { return };
        let records: Vec<Record> = records.into_iter().collect();
        save.append(records.iter().map(|record| record.write(&self.codec)));
        if records.iter().any(|record| matches!(record, Record::Checkpoint(_))) {
            save.mark_checkpoint();
        }
    }
}

#[cfg(test)]
impl Table {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same table, unsaved, with another game on it.
    pub fn with_game(&self, game: Game) -> Self {
        let (log, snapshots) = (self.log.clone(), self.snapshots.clone());
        Self {
            log,
            snapshots,
            cues_taken: self.cues_taken.clone(),
            is_resumed: !self.is_untouched(),
            ..Self::around(game, self.setup(), self.seed)
        }
    }
}

#[cfg(test)]
mod tests;
