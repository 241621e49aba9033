//! One game in progress: its seats, its log, undo and the autosave.

mod autosave;
mod command;
mod computer;
mod record;
mod resume;
mod saves;
mod seats;

use std::path::Path;
use std::sync::Arc;

pub use autosave::{Autosave, SaveError};
pub use command::Command;
pub use computer::Answer;
use record::{Entry, Header, Record};
pub use saves::{Saves, Summary};
pub use seats::{Holder, Seats};
use seats::{SavedSeats, Seat};

use crate::content::json::Codec;
use crate::content::{Files, Problems};
use crate::engine::{Action, By, Checkpoint, Event, Game, Journal, Refusal, Scenario, SideId, View, WingId};
use crate::players::{AidOrder, Player, StandingOrder};

const NO_UNDO: &str = "There is nothing that can be undone.";

/// What a game starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub files: Files,
    pub scenario: Arc<Scenario>,
    pub seats: Seats,
}

impl Setup {
    /// With one person for each side, but for a side that the rules play by themselves.
    pub fn new(files: Files) -> Result<Self, Problems> {
        let scenario = Arc::new(files.scenario()?);
        Ok(Self { seats: Seats::usual(&scenario), files, scenario })
    }
}

/// It gives out views and filtered events, and never the game itself.
pub struct Table {
    game: Game,
    seats: Seats,
    players: By<WingId, Player>,
    seed: u64,
    log: Vec<Event>,
    /// Earlier states that undo can go back to, each with the length of the log then.
    snapshots: Vec<(Game, usize)>,
    codec: Codec,
    save: Option<Autosave>,
}

impl Table {
    pub fn new(Setup { files, scenario, seats }: Setup, seed: u64, mut save: Option<Autosave>) -> Self {
        let codec = Codec::new(&scenario);
        let header = Header {
            format: record::FORMAT.into(),
            version: record::VERSION,
            title: scenario.board.name.clone(),
            seed,
            seats: codec.write(&SavedSeats::of(&scenario, &seats)),
            files,
        };
        if let Some(save) = &mut save {
            save.append([codec.write(&header)]);
        }

        let mut journal = Journal::with_checkpoints();
        let game =
            Game::shared(scenario, seed, |one, other| seats.holder(one) == seats.holder(other), &mut journal);
        let mut table = Self {
            players: players(&seats),
            game,
            seats,
            seed,
            log: journal.events.clone(),
            snapshots: Vec::new(),
            codec,
            save,
        };
        table.record(Entry { events: journal.events, ..Entry::default() }, journal.checkpoint);
        table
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

    /// Not back to a question that a standing order would at once answer again.
    pub fn can_undo(&self) -> bool {
        self.snapshots.last().is_some_and(|(game, _)| self.standing_answer(game).is_none())
    }

    /// A refused command changes nothing.
    pub fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        // Not in `carry_out`: a save may hold an undo from before the standing order was given.
        if *command == Command::Undo && !self.can_undo() && self.game.outcome().is_none() {
            return Err(Refusal::new(NO_UNDO));
        }
        let (entry, checkpoint) = self.carry_out(command)?;
        self.record(entry, checkpoint);
        Ok(())
    }

    /// Answers whatever nobody needs to be asked: a swap between one person's two wings, or a
    /// question that a standing order covers.
    pub fn answer_unasked(&mut self) {
        while let Some(action) = self.unasked()
            && self.command(&Command::Act(action)).is_ok()
        {}
    }

    /// It holds for every wing that the same person has.
    pub fn set_standing_order(&mut self, wing: WingId, order: StandingOrder) {
        self.change_seats(wing, |seat| seat.standing_order = order);
    }

    pub fn set_aid_order(&mut self, wing: WingId, order: AidOrder) {
        self.change_seats(wing, |seat| seat.aid = order);
    }

    fn change_seats(&mut self, wing: WingId, change: impl Fn(&mut Seat)) {
        let scenario = self.game.scenario().clone();
        for other in scenario.board.wings.indices() {
            if self.seats.same_person(&scenario, wing, other) {
                change(&mut self.seats.wings[other]);
            }
        }
        self.write([Record::Seats(SavedSeats::of(&scenario, &self.seats))]);
    }

    pub fn save_path(&self) -> Option<&Path> {
        self.save.as_ref().map(Autosave::path)
    }

    /// Why the game is not being saved, if it should be and is not.
    pub fn save_trouble(&self) -> Option<&std::io::Error> {
        self.save.as_ref()?.trouble()
    }

    /// Writes whatever the save lacks, and waits for the latest checkpoint to reach the disk. It is
    /// apart from `command` so that the screen can be drawn first.
    pub fn sync(&mut self) {
        self.save.iter_mut().for_each(Autosave::sync);
    }

    fn unasked(&self) -> Option<Action> {
        self.own_swap().or_else(|| self.standing_answer(&self.game))
    }

    fn standing_answer(&self, game: &Game) -> Option<Action> {
        let (seat, view) = (&self.seats.wings[game.to_act()?], game.actor_view());
        seat.standing_order.answer(view).or_else(|| seat.holder.is_person().then(|| seat.aid.answer(view))?)
    }

    fn own_swap(&self) -> Option<Action> {
        let view = self.actor_view();
        let is_own = self.seats.same_person(self.scenario(), view.turn(), view.to_act()?);
        (is_own && view.actions().contains(&Action::Accept)).then_some(Action::Accept)
    }

    fn carry_out(&mut self, command: &Command) -> Result<(Entry, Option<Checkpoint>), Refusal> {
        let Some(actor) = self.game.to_act() else { return Err(Refusal::new("The game is over.")) };
        let mut entry = Entry { action: command.write(self.actor_view()), ..Entry::default() };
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
        if !same_person || journal.events.iter().any(Event::is_final) {
            self.snapshots.clear();
        }
        entry.events = journal.events;
        entry.add_to(&mut self.log);
        Ok((entry, journal.checkpoint))
    }

    fn record(&mut self, entry: Entry, checkpoint: Option<Checkpoint>) {
        let checkpoint = checkpoint.map(|checkpoint| Record::Checkpoint(checkpoint.into()));
        self.write(std::iter::once(Record::Entry(entry)).chain(checkpoint));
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

fn players(seats: &Seats) -> By<WingId, Player> {
    seats.wings.iter().map(|_| Player::default()).collect()
}

#[cfg(test)]
impl Table {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same table, unsaved, with another game on it.
    pub fn with_game(&self, game: Game) -> Self {
        let (seats, log, snapshots) = (self.seats.clone(), self.log.clone(), self.snapshots.clone());
        Self {
            players: players(&seats),
            codec: Codec::new(game.scenario()),
            game,
            seats,
            seed: self.seed,
            log,
            snapshots,
            save: None,
        }
    }
}

#[cfg(test)]
mod tests;
