//! The legal actions, arranged as things to point at.

use super::Pointer;
use crate::engine::{Action, CardId, PieceId, Preview, View, WingId};
use crate::hex::Hex;
use crate::players;
use crate::tui::board::Slot;
use crate::tui::input::cycle;

/// From the home row outward. None is a command's key, and the capitals of those come last.
pub const LABELS: &str = "asdfgwerczbnyiopASDFGWERCZBNYPIOHJKLUTVXMQ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Board(Hex, Slot),
    Card(WingId, CardId),
    List,
}

/// What taking a choice does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Act(Action),
    /// Names the card to give in a swap.
    Give(CardId),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub deed: Deed,
    pub place: Place,
    pub key: Option<char>,
    pub caption: String,
    pub preview: Option<Preview>,
    /// The hexes that a card could act on.
    pub reach: Vec<Hex>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Swap {
    #[default]
    Off,
    Giving,
    Taking(CardId),
}

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// The likeliest first. Where pieces act, these are the selected one's.
    pub all: Vec<Choice>,
    /// The pieces that can act, units before leaders.
    pub actors: Vec<PieceId>,
    pub selected: Option<PieceId>,
    pub swap: Swap,
}

impl Choices {
    /// `before` are the choices last shown. A piece that has finished gives way to the next, and one
    /// that can act again, as after an undo, is taken up. A label stays where it was, so that several
    /// can be typed in a run.
    pub fn new(view: View, before: &Self) -> Self {
        let mut actors: Vec<PieceId> = view.actions().iter().filter_map(|action| action.actor()).collect();
        actors.dedup();
        actors.sort_by_key(|&piece| (view.piece(piece).is_leader, piece));
        let is_next = |&&piece: &&PieceId| !view.piece(piece).is_leader && Some(piece) >= before.selected;
        let returned = actors.iter().find(|piece| !before.actors.contains(piece));
        let selected = returned.or(actors.iter().find(is_next)).or(actors.first()).copied();
        let mut choices = Self { all: Vec::new(), actors, selected, swap: Swap::Off };
        choices.arrange(view);

        let old_key = |choice: &Choice| {
            before
                .all
                .iter()
                .find(|old| old.deed == choice.deed && old.place == choice.place)
                .map(|old| old.key)
        };
        let is_labelled =
            |choice: &Choice| matches!(choice.deed, Deed::Act(action) if action.chosen().is_some());
        if let Some(keys) = choices
            .all
            .iter()
            .map(|choice| old_key(choice).filter(|_| is_labelled(choice)))
            .collect::<Option<Vec<_>>>()
        {
            choices.all.iter_mut().zip(keys).for_each(|(choice, key)| choice.key = key);
        }
        choices
    }

    pub fn select(&mut self, view: View, piece: PieceId) {
        self.selected = Some(piece);
        self.arrange(view);
    }

    pub fn select_next(&mut self, view: View, by: i32) {
        if let Some(now) = self.actors.iter().position(|&piece| Some(piece) == self.selected) {
            self.select(view, self.actors[cycle(now, by, self.actors.len())]);
        }
    }

    pub fn set_swap(&mut self, view: View, swap: Swap) {
        self.swap = swap;
        self.arrange(view);
    }

    /// A card is never pointed at to begin with, lest the Enter of a hand-over play it.
    pub fn first_pointer(&self, view: View) -> Pointer {
        match self.all.first().map(|choice| choice.place) {
            Some(Place::Board(hex, _)) => Pointer::Board(hex),
            Some(Place::List) => Pointer::List(Some(self.likeliest(view))),
            Some(Place::Card(..)) | None => Pointer::List(None),
        }
    }

    /// The choice that a pointer is on.
    pub fn under(&self, pointer: Pointer) -> Option<usize> {
        match pointer {
            Pointer::Board(hex) => {
                self.all.iter().position(|choice| matches!(choice.place, Place::Board(at, _) if at == hex))
            }
            Pointer::List(index) => index.filter(|&index| index < self.all.len()),
        }
    }

    /// The choices that are not on the board.
    pub fn listed(&self) -> Vec<usize> {
        (0..self.all.len()).filter(|&index| !matches!(self.all[index].place, Place::Board(..))).collect()
    }

    fn likeliest(&self, view: View) -> usize {
        let appeals: Vec<f64> = self.all.iter().map(|choice| choice.appeal(view)).collect();
        (0..appeals.len()).rev().max_by(|&one, &other| appeals[one].total_cmp(&appeals[other])).unwrap_or(0)
    }

    fn arrange(&mut self, view: View) {
        self.all = self.cards(view);
        if !self.all.is_empty() {
            self.all.iter_mut().zip('1'..='9').for_each(|(choice, digit)| choice.key = Some(digit));
            return;
        }
        let offered = view
            .actions()
            .iter()
            .filter(|action| **action != Action::Done && action.actor() == self.selected);
        let mut scored: Vec<(f64, Choice)> = offered
            .map(|&action| Choice::new(view, action))
            .map(|choice| (choice.appeal(view), choice))
            .collect();
        // A list keeps its natural order.
        if scored.iter().any(|(_, choice)| choice.place != Place::List) {
            scored.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        }
        self.all = scored.into_iter().map(|(_, choice)| choice).collect();
        self.all.iter_mut().zip(LABELS.chars()).for_each(|(choice, label)| choice.key = Some(label));
    }

    /// One choice for each card that can be played, given or taken, in the order of its hand.
    fn cards(&self, view: View) -> Vec<Choice> {
        let Some(wing) = view.to_act() else { return Vec::new() };
        let wings: Vec<WingId> = match self.swap {
            Swap::Taking(_) => view.scenario().allies_of(wing).collect(),
            Swap::Off | Swap::Giving => vec![wing],
        };
        let held = wings
            .into_iter()
            .flat_map(|wing| view.hand(wing).unwrap_or_default().iter().map(move |&card| (wing, card)));
        let is_playing = view.actions().iter().any(|action| matches!(action, Action::Play(_)));
        let choice = |(with, card): (WingId, CardId)| Choice {
            deed: match self.swap {
                Swap::Off => Deed::Act(Action::Play(card)),
                Swap::Giving => Deed::Give(card),
                Swap::Taking(mine) => Deed::Act(Action::Swap { mine, theirs: card, with }),
            },
            place: Place::Card(with, card),
            key: None,
            caption: view.caption(Action::Play(card)),
            preview: None,
            reach: view.reach_of(card),
        };
        held.filter(|_| is_playing).map(choice).collect()
    }
}

impl Choice {
    fn new(view: View, action: Action) -> Self {
        let place = match (action.hex(), action.chosen().map(|piece| view.piece(piece))) {
            (Some(hex), _) => Place::Board(hex, Slot::Main),
            (_, Some(piece)) if piece.is_leader && view.forces().unit_at(piece.hex()).is_some() => {
                Place::Board(piece.hex(), Slot::Leader)
            }
            (_, Some(piece)) => Place::Board(piece.hex(), Slot::Main),
            _ => Place::List,
        };
        Self {
            deed: Deed::Act(action),
            place,
            key: None,
            caption: view.caption(action),
            preview: view.preview(action),
            reach: Vec::new(),
        }
    }

    pub fn action(&self) -> Option<Action> {
        if let Deed::Act(action) = self.deed { Some(action) } else { None }
    }

    fn appeal(&self, view: View) -> f64 {
        self.action().map_or(0.0, |action| players::appeal(view, action, self.preview.as_ref()))
    }
}
