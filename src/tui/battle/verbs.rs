//! The one table of commands, from which come the keys, the hint bar and the help.

use super::choices::Swap;
use super::{BattleScreen, Stage};
use crate::engine::{Action, Asked, Sort};
use crate::players::Waiver;
use crate::table::Table;
use crate::tui::board::Geometry;
use crate::tui::hints::Hint;
use crate::tui::input::Key;
use crate::tui::layout::Zoom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Accept,
    Hint,
    Zoom,
    Done,
    Waive,
    Next,
    More,
    Cards,
    Rematch,
    GoOn,
    Replay,
    Report,
    Chat,
    Seats,
    Swap,
    Undo,
    Threats,
    Deck,
    Log,
    Menu,
    Help,
    Quit,
}

/// Each verb with its key, its hint and its help, in the order of the hint bar.
pub const VERBS: [(Verb, Key, &str, &str); 22] = [
    (
        Verb::Accept,
        Key::Char('p'),
        "accept plan",
        "Where a plan is proposed, do all of it. To change a part, do that part first.",
    ),
    (Verb::Done, Key::Char(' '), "done", "End your orders, your moves or your battles."),
    (
        Verb::Waive,
        Key::Char('x'),
        "none this turn",
        "In the enemy's turn, be asked no more in it: play no card, or retreat as the computer would.",
    ),
    (Verb::Next, Key::Tab, "next", "Go to the next unit that can act, or point at the next choice."),
    (
        Verb::More,
        Key::Char('.'),
        "more",
        "Where there are more choices than letters, give the letters to the next lot.",
    ),
    (Verb::Cards, Key::Tab, "my cards", "While you wait, read each of your cards."),
    (
        Verb::Rematch,
        Key::Char('r'),
        "rematch",
        "At the end, play again with the sides changed, or go on with a match or a campaign.",
    ),
    (Verb::GoOn, Key::Char('r'), "go on", "In a match or a campaign, go on to the next game."),
    (Verb::Replay, Key::Char('w'), "watch again", "At the end, step through the whole game."),
    (Verb::Report, Key::Char('b'), "board", "At the end, put the report aside, or bring it back."),
    (Verb::Chat, Key::Char('/'), "chat", "Talk to your allies, or to everyone."),
    (Verb::Swap, Key::Char('x'), "swap", "Swap a card with an allied wing, before you play one."),
    (
        Verb::Hint,
        Key::Char('p'),
        "hint",
        "Where none is, see what the computer would do. Press it again to do that.",
    ),
    (Verb::Zoom, Key::Char('z'), "zoom", "See the whole of a large board, or come back close."),
    (
        Verb::Undo,
        Key::Char('u'),
        "undo",
        "Take back your last action, if no die has been rolled and no card drawn since.",
    ),
    (
        Verb::Threats,
        Key::Char('t'),
        "threats",
        "Show what the enemy could bring against each hex in his next turn.",
    ),
    (Verb::Deck, Key::Char('#'), "deck", "See which cards have gone, and which may still come."),
    (Verb::Seats, Key::Char('@'), "seats", "See who is at the table."),
    (Verb::Log, Key::Char('v'), "log", "Read everything that has happened."),
    (Verb::Quit, Key::Char('q'), "quit", "Leave. The game is saved after every action."),
    (
        Verb::Menu,
        Key::Char('m'),
        "menu",
        "Standing orders, resigning, agreeing a draw, and settings. Esc opens it too.",
    ),
    (Verb::Help, Key::Char('?'), "help", "These pages."),
];

impl Verb {
    pub fn hint(self) -> &'static str {
        VERBS.into_iter().find(|entry| entry.0 == self).map_or("", |(_, _, hint, _)| hint)
    }

    pub fn on(key: Key) -> impl Iterator<Item = Self> {
        VERBS.into_iter().filter(move |entry| entry.1 == key).map(|(verb, ..)| verb)
    }
}

impl BattleScreen {
    pub(super) fn allows(&self, verb: Verb, table: &Table) -> bool {
        let (view, is_deciding) = (self.view(table), self.stage(table) == Stage::Deciding);
        let (is_over, is_free) = (self.stage(table) == Stage::Over, is_deciding && table.lesson().is_none());

        match verb {
            Verb::Accept => is_free && self.choices.proposal.is_some(),
            Verb::Hint => is_free && self.choices.proposal.is_none() && self.choices.swap == Swap::Off,
            Verb::Cards => self.is_waiting(table) && !self.held_cards(table).is_empty(),
            Verb::GoOn if table.is_at_war() => is_over && self.company().is_none(),
            Verb::GoOn => {
                is_over
                    && table.is_between_games()
                    && (self.company().is_none() || !self.sides(table).is_empty())
            }
            Verb::Rematch => {
                is_over
                    && !table.is_at_war()
                    && !table.is_between_games()
                    && !self.sides(table).is_empty()
                    && table.scenario().board.script.is_none()
            }
            Verb::Replay => is_over && self.company().is_none() && table.save_path().is_some(),
            Verb::Report => is_over && self.drawn.report_needs_box,
            Verb::Chat | Verb::Seats => self.company().is_some(),
            Verb::Zoom => self.camera.zoom == Zoom::Whole || self.drawn.board.is_some_and(Geometry::scrolls),
            Verb::Done => view.actions().contains(&Action::Done) || self.may_decline(table),
            Verb::Waive => self.may_decline(table) || (is_free && Waiver::of(view).is_some()),
            Verb::Deck => {
                table.scenario().deck.cards.len() > 0 && table.scenario().rules.sort != Sort::Brigades
            }
            Verb::Next => {
                is_deciding
                    && (self.choices.has_other_actors()
                        || self.choices.all.len() > usize::from(self.choices.under(self.pointer).is_some()))
            }
            Verb::More => is_deciding && self.choices.lacks_labels(),
            Verb::Swap => view.actions().iter().any(|action| matches!(action, Action::Swap { .. })),
            Verb::Undo => is_deciding && table.can_undo(),
            Verb::Threats => is_deciding,
            Verb::Log | Verb::Menu | Verb::Help | Verb::Quit => true,
        }
    }

    /// A player need not look at his cards to say that he plays none.
    pub(super) fn may_decline(&self, table: &Table) -> bool {
        matches!(self.stage(table), Stage::Deciding | Stage::HandOver)
            && table.view(None).declared().is_some()
    }

    pub(in crate::tui) fn report_hint(&self, table: &Table) -> Option<Hint> {
        let does = if self.hides_report { "report" } else { "board" };
        self.allows(Verb::Report, table).then(|| Hint::new(Key::Char('b'), does))
    }

    pub(super) fn hints(&self, table: &Table) -> Vec<Hint> {
        let keys: Vec<char> = self.choices.all.iter().filter_map(|choice| choice.key).collect();
        let lead = match (self.stage(table), &keys[..]) {
            (Stage::Watching, _) if self.playback.is_held() => Some(Hint::new(Key::Enter, "begin")),
            (Stage::Watching, _) => self.pause.is_zero().then(|| Hint::new(Key::Enter, "skip")),
            (Stage::HandOver, _) => Some(Hint::new(Key::Enter, "show my cards")),
            (Stage::Over, _) if self.allows(Verb::GoOn, table) => None,
            (Stage::Over, _) => self.company().is_none().then(|| Hint::new(Key::Enter, "title screen")),
            (Stage::Waiting, _) => Some(Hint::group("arrows", "look")),
            (_, [_, ..]) if self.view(table).is_asked(Asked::MeleeCard) => {
                Some(Hint::group("its key", "play a card"))
            }
            (_, ['1', .., last]) if last.is_ascii_digit() && self.view(table).needs_cards() => {
                Some(Hint::group(
                    format!("1-{last}"),
                    if self.view(table).is_asked(Asked::Draw) {
                        "keep"
                    } else if self.choices.swap == Swap::Off {
                        "play"
                    } else {
                        "pick"
                    },
                ))
            }
            (_, [_, _, _, _, ..]) => Some(Hint::group("letter", "pick")),
            (_, []) => None,
            (_, few) => {
                Some(Hint::group(few.iter().map(char::to_string).collect::<Vec<_>>().join(" "), "pick"))
            }
        };
        let verbs =
            VERBS.into_iter().filter(|&(verb, ..)| self.allows(verb, table)).map(|(verb, key, hint, _)| {
                Hint::new(
                    key,
                    match verb {
                        Verb::Done => table.actor_view().caption(Action::Done).to_lowercase(),
                        Verb::Next if self.choices.has_other_actors() => {
                            format!("next {}", table.scenario().sort().nouns().0)
                        }
                        Verb::Next => "point".into(),
                        Verb::More if self.choices.hides_labels() => "letters".into(),
                        Verb::Waive if !self.may_decline(table) => "auto this turn".into(),
                        Verb::Report if self.hides_report => "report".into(),
                        Verb::Chat if self.hearing.unread > 0 => format!("chat ({})", self.hearing.unread),
                        Verb::Swap if self.choices.swap != Swap::Off => "cancel".into(),
                        _ => hint.into(),
                    },
                )
            });
        lead.into_iter().chain(verbs).collect()
    }
}
