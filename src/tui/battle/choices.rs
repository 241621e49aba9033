//! The legal actions, arranged as things to point at.

use super::Pointer;
use crate::engine::Asked;
use crate::engine::scenario::{MeleeCard, Role};
use crate::engine::{Action, CardId, CardReach, Orders, PieceId, Preview, Sort, View, WingId, ZoneId};
use crate::hex::Hex;
use crate::players::plans_whole_turns;
use crate::players::{self, Advice, Evaluator, Intention};
use crate::tui::board::Slot;
use crate::tui::input::cycle;

/// From the home row outward. None is a command's key, or the `y` that answers a question.
pub const LABELS: &str = "asdfgwercbnio";

/// Where a retreat ends only sorts the choices that turn the same hits.
const LESSER: f64 = 1e-3;
const AID_STEP: u8 = 5;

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
    /// Hits are turned, and the retreat named.
    Both([Action; 2]),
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
    pub reach: CardReach,
    /// The hexes of those that it would order who could then attack.
    pub armed: Vec<Hex>,
    /// To `regular`.
    worth: f64,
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
    /// The pieces that can act: the front rank first, so that it makes way, and leaders last.
    pub actors: Vec<PieceId>,
    pub selected: Option<PieceId>,
    pub swap: Swap,
    /// Where there are many like decisions, a plan that one key accepts.
    pub proposal: Option<Vec<Intention>>,
    /// What the computer would do, of what no plan does.
    pub counsel: Option<Action>,
    /// Why, if it was asked for.
    pub reason: Option<String>,
    is_picking: bool,
    /// Letters for all who can be picked would hide the walls.
    is_crowded: bool,
    /// Which lot of the choices has the labels, where there are too few for all.
    lot: usize,
}

impl Choices {
    /// `before` are the choices last shown. A piece that has finished gives way to the next, and one
    /// that can act again, as after an undo, is taken up. A label stays where it was, so that several
    /// can be typed in a run.
    pub fn new(view: View, before: &Self) -> Self {
        let mut actors: Vec<PieceId> =
            view.actions().iter().filter_map(|&action| actor_of(view, action)).collect();
        actors.dedup();
        let evaluator = Evaluator::new(view);
        actors.sort_by_key(|&piece| {
            (view.piece(piece).is_leader, evaluator.gap(view.piece(piece).hex()) as u16, piece)
        });
        let returned = actors.iter().find(|piece| !before.actors.contains(piece));
        let mut later = before.actors.iter().skip_while(|&&piece| Some(piece) != before.selected);
        let next = later.find(|&&piece| actors.contains(&piece) && !view.piece(piece).is_leader);

        let is_proposing =
            !plans_whole_turns(view.scenario()) && !view.actions().is_empty() && !view.needs_cards();
        let selected = returned.or(next).or(actors.first()).copied().filter(|_| !is_proposing);
        // Among so many pieces, a chain that the player has begun is his own affair.
        let is_own_chain = view.scenario().rules.wings_share_turn
            && view.subject().is_some()
            && !view.actions().iter().any(|action| matches!(action, Action::Done | Action::Target(_)));
        let is_charge = || players::proposed(view).is_some_and(|action| players::is_asked(view, action));
        let proposal = (is_proposing && (!is_own_chain || is_charge())).then(|| players::plan(view));
        let is_picking = view.scenario().rules.wings_share_turn
            && view.actions().contains(&Action::Done)
            && view.is_asked(Asked::Choice);
        let mut choices = Self {
            all: Vec::new(),
            actors,
            selected,
            swap: Swap::Off,
            counsel: players::counsel(view),
            proposal,
            reason: None,
            lot: 0,
            is_picking,
            is_crowded: is_picking
                && view.scenario().rules.sort == Sort::Siege
                && view.actions().len() > LABELS.len(),
        };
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

    /// Shows a plan where none is proposed unasked.
    pub fn propose(&mut self, view: View) {
        self.show(Advice::hint(view));
        self.select(view, None);
    }

    pub fn show(&mut self, advice: Advice) {
        (self.proposal, self.reason) = (Some(advice.plan), Some(advice.reason));
    }

    /// With none selected, the proposal is shown.
    pub fn select(&mut self, view: View, piece: Option<PieceId>) {
        (self.selected, self.lot) = (piece, 0);
        self.arrange(view);
    }

    /// The board has no letters until they are asked for.
    pub const fn hides_labels(&self) -> bool {
        self.is_crowded && self.lot == 0
    }

    pub fn lacks_labels(&self) -> bool {
        self.all.iter().any(|choice| choice.key.is_none() && !matches!(choice.place, Place::Card(..)))
    }

    /// So that the first letter is not the likeliest choice, where that would answer a problem.
    pub fn label_in_reading_order(&mut self) {
        self.all.sort_by_key(|choice| if let Place::Board(hex, _) = choice.place { Some(hex) } else { None });
        let labels = LABELS.chars().map(Some).chain(std::iter::repeat(None));
        self.all.iter_mut().zip(labels).for_each(|(choice, label)| choice.key = label);
    }

    pub fn move_labels(&mut self, view: View) {
        self.lot += 1;
        self.arrange(view);
    }

    pub fn select_next(&mut self, view: View, by: i32) {
        let now = self.actors.iter().position(|&piece| Some(piece) == self.selected);
        let next = now.map_or(if by > 0 { 0 } else { self.actors.len().saturating_sub(1) }, |now| {
            cycle(now, by, self.actors.len())
        });
        self.select(view, self.actors.get(next).copied());
    }

    /// Whether any of many parties may be picked, with a plan for them all.
    pub fn is_posting(&self) -> bool {
        self.proposal.is_some() && self.is_picking
    }

    /// Whether Tab goes from piece to piece, and not from choice to choice.
    pub fn has_other_actors(&self) -> bool {
        self.actors.iter().any(|&piece| Some(piece) != self.selected)
    }

    pub fn set_swap(&mut self, view: View, swap: Swap) {
        self.swap = swap;
        self.arrange(view);
    }

    /// A card is never pointed at to begin with, lest the Enter of a hand-over play it.
    pub fn first_pointer(&self) -> Pointer {
        if self.is_posting() {
            return Pointer::List(None);
        }
        match self.all.first().map(|choice| choice.place) {
            Some(Place::Board(hex, _)) => Pointer::Board(hex),
            // The likeliest of the list, unless there is a likelier choice on the board.
            Some(Place::List) => {
                let best = self
                    .all
                    .iter()
                    .enumerate()
                    .rev()
                    .max_by(|one, other| one.1.worth.total_cmp(&other.1.worth));
                match best.map(|(index, choice)| (index, choice.place)) {
                    Some((_, Place::Board(hex, _))) => Pointer::Board(hex),
                    best => Pointer::List(best.map(|(index, _)| index)),
                }
            }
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

    fn arrange(&mut self, view: View) {
        self.all = self.cards(view);
        if !self.all.is_empty() {
            for (choice, (digit, label)) in self.all.iter_mut().zip(('1'..='9').zip(LABELS.chars().rev())) {
                let card = choice
                    .action()
                    .and_then(Action::card)
                    .and_then(|card| view.scenario().deck.cards[card].melee);
                choice.key = match card {
                    Some(MeleeCard::Number(number)) => char::from_digit(number.into(), 10).or(Some(label)),
                    Some(MeleeCard::Fire) => Some('f'),
                    None => Some(digit),
                };
            }
            return;
        }
        let evaluator = Evaluator::new(view);
        let offered = view
            .actions()
            .iter()
            .filter(|&&action| action != Action::Done && actor_of(view, action) == self.selected);
        // Any amount of aid can be given, but a few round ones are choice enough, and none past certainty.
        let is_sure = |aid| matches!(view.preview(Action::Aid(aid)), Some(Preview::Aid { chance, .. }) if chance >= 1.0);
        let offered = offered.filter(|action| !matches!(action, Action::Aid(aid) if aid % AID_STEP != 0 || (*aid > 0 && is_sure(aid - AID_STEP))));
        let mut all: Vec<Choice> = offered
            .flat_map(|&action| Choice::new(view, &evaluator, action).with_retreats(view, &evaluator))
            .collect();
        if !view.is_asked(Asked::Aid) {
            all.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        }
        // Orders by name come before hexes, so that they are sure of a label.

        all.sort_by_key(|choice| {
            (choice.place != Place::List || !view.scenario().rules.wings_share_turn, choice.zone())
        });
        for mut choice in all {
            let is_about_selected =
                self.selected.is_some() && choice.action().and_then(Action::chosen) == self.selected;
            // A hex has room for one label, so the rest of a stack is listed.
            if self.all.iter().any(|other| other.place == choice.place) || is_about_selected {
                choice.place = Place::List;
            }
            if !self.all.iter().any(|other| other.is_same_as(&choice, view)) {
                self.all.push(choice);
            }
        }
        let hides_labels = self.hides_labels();
        let (grave, mut rest): (Vec<_>, Vec<_>) =
            self.all.iter_mut().partition(|choice| choice.zone().is_some());
        // An order to the whole post has a digit of its own, which never comes to mean anything else.
        let (rules, keep) = (&view.scenario().rules, view.scenario().rules.zones_that_are(Role::Area).last());
        let zones = rules
            .zones
            .iter()
            .filter(|&(id, zone)| (zone.role == Role::Area && Some(id) != keep) || zone.site.is_some());
        for choice in grave {
            choice.key = zones
                .clone()
                .zip('1'..='9')
                .find(|((zone, _), _)| Some(*zone) == choice.zone())
                .map(|(_, digit)| digit);
        }
        rest.retain(|choice| !hides_labels || choice.place == Place::List);
        let first = self.lot.saturating_sub(self.is_crowded.into())
            % rest.len().div_ceil(LABELS.len()).max(1)
            * LABELS.len();
        rest.into_iter().skip(first).zip(LABELS.chars()).for_each(|(choice, label)| choice.key = Some(label));
    }

    /// One choice for each card that can be played, given or taken, in the order of its hand.
    fn cards(&self, view: View) -> Vec<Choice> {
        let Some(wing) = view.to_act() else { return Vec::new() };
        if view.is_asked(Asked::Reaction) || view.is_asked(Asked::Draw) {
            let evaluator = Evaluator::new(view);
            let choice = |&action: &Action| {
                Some(Choice {
                    place: Place::Card(wing, action.card()?),
                    ..Choice::new(view, &evaluator, action)
                })
            };
            return view.actions().iter().filter_map(choice).collect();
        }
        let wings: Vec<WingId> = match self.swap {
            Swap::Taking(_) => view.scenario().partners_of(wing).collect(),
            Swap::Off | Swap::Giving => vec![wing],
        };
        let held = wings
            .into_iter()
            .flat_map(|wing| view.hand(wing).unwrap_or_default().iter().map(move |&card| (wing, card)));
        let is_playing = view.actions().iter().any(|action| matches!(action, Action::Play(_)));
        let evaluator = Evaluator::new(view);
        let choice = |(with, card): (WingId, CardId)| {
            let reach = view.reach_of(card);
            Choice {
                armed: armed(view, &reach.ordered),
                deed: match self.swap {
                    Swap::Off => Deed::Act(Action::Play(card)),
                    Swap::Giving => Deed::Give(card),
                    Swap::Taking(mine) => Deed::Act(Action::Swap { mine, theirs: card, with }),
                },
                place: Place::Card(with, card),
                key: None,
                caption: view.caption(Action::Play(card)),
                preview: None,
                reach,
                worth: evaluator.worth(Action::Play(card)),
            }
        };
        held.filter(|&(_, card)| is_playing && self.swap != Swap::Taking(card)).map(choice).collect()
    }
}

impl Choice {
    fn new(view: View, evaluator: &Evaluator, action: Action) -> Self {
        let preview = view.preview(action);
        let place = match (action.hex(), action.chosen().map(|piece| view.piece(piece))) {
            (Some(hex), _) => Place::Board(hex, Slot::Main),
            (_, Some(piece)) if view.scenario().rules.units[piece.kind].figure().helpless => Place::List,
            (_, Some(piece)) if piece.brigade.is_some() && view.subject().is_some() => Place::List,
            (_, Some(piece)) if piece.is_leader && view.forces().unit_at(piece.hex()).is_some() => {
                Place::Board(piece.hex(), Slot::Leader)
            }
            (_, Some(piece)) => Place::Board(piece.hex(), Slot::Main),
            _ => Place::List,
        };
        let ordered = if let Some((id, Preview::Orders(orders))) = action.chosen().zip(preview.as_ref()) {
            vec![(id, *orders)]
        } else {
            Vec::new()
        };
        Self {
            armed: armed(view, &ordered),
            deed: Deed::Act(action),
            place,
            key: None,
            caption: view.caption(action),
            worth: evaluator.worth(action),
            preview,
            reach: CardReach::default(),
        }
    }

    /// Hits are turned on the board: there is a choice for each hex that the unit could then end in.
    fn with_retreats(self, view: View, evaluator: &Evaluator) -> Vec<Self> {
        let (Deed::Act(turning @ Action::Convert(_)), Some(Preview::Toll(toll))) = (self.deed, &self.preview)
        else {
            return vec![self];
        };
        let cost = match toll.losses {
            _ if toll.destroyed => "be destroyed".into(),
            0 => "no loss".into(),
            losses => format!("lose {losses}"),
        };
        let choice = |(hex, retreat): (Hex, Option<Action>)| {
            let is_still = view.subject().is_some_and(|id| view.piece(id).hex() == hex);
            Self {
                deed: retreat.map_or(self.deed, |retreat| Deed::Both([turning, retreat])),
                place: Place::Board(hex, Slot::Main),
                caption: if is_still { format!("Stand: {cost}") } else { format!("Back to {hex}: {cost}") },
                worth: self.worth + LESSER * evaluator.worth(Action::Retreat(hex)),
                ..self.clone()
            }
        };
        view.ends_of_turning(turning).into_iter().map(choice).collect()
    }

    /// The first, if it has two.
    pub fn action(&self) -> Option<Action> {
        if let Deed::Act(action) | Deed::Both([action, _]) = self.deed { Some(action) } else { None }
    }

    /// What an order to the whole post is about.
    fn zone(&self) -> Option<ZoneId> {
        if let Action::GiveUp(zone) | Action::Hold(zone) | Action::Raise(zone) = self.action()? {
            Some(zone)
        } else {
            None
        }
    }

    /// A card that would do nothing if it were played now.
    pub fn is_dead(&self) -> bool {
        matches!(self.action(), Some(Action::Play(_)))
            && self.reach.hexes.is_empty()
            && !self.reach.is_gamble
            && self.worth <= 0.0
    }

    /// Answers that come to the same thing are one choice, and so are like pieces in one hex.
    fn is_same_as(&self, other: &Self, view: View) -> bool {
        let piece = |choice: &Self| {
            choice.action()?.chosen().map(|id| (view.piece(id).strength, view.piece(id).party))
        };
        self.caption == other.caption
            && (matches!(self.preview, Some(Preview::Toll(_)))
                || piece(self).is_some_and(|own| Some(own) == piece(other)))
    }

    pub fn is_attack(&self) -> bool {
        !matches!(self.place, Place::Card(..))
            && matches!(
                self.preview,
                Some(Preview::Attacks(_) | Preview::Fire(_) | Preview::Duels { .. } | Preview::Hands(_))
            )
    }
}

fn armed(view: View, ordered: &[(PieceId, Orders)]) -> Vec<Hex> {
    let mut hexes: Vec<Hex> = ordered
        .iter()
        .filter(|&&(id, orders)| view.has_target(id, orders))
        .map(|&(id, _)| view.piece(id).hex())
        .collect();
    hexes.sort();
    hexes.dedup();
    hexes
}

/// The piece to point at first. Among whole moves, picking a party is one more way to move it.
fn actor_of(view: View, action: Action) -> Option<PieceId> {
    action.actor().or(action.chosen().filter(|_| view.is_asked(Asked::Moves)))
}
