//! The cards: side by side under the board where there is room, or else listed in the panel.

use ratatui_core::layout::Rect;

use super::choices::{Choice, Place};
use super::face::{self, Face, Standing};
use super::{BattleScreen, BattleSpot, Stage, deck};
use crate::engine::prose::{self, TextContext};
use crate::engine::{CardId, Scenario, WingId};
use crate::table::Table;
use crate::tui::canvas::{Canvas, width};
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{self, Ink};
use crate::tui::input::{Key, cycle};
use crate::tui::layout::{self, Layout};
use crate::tui::sheet::{Sheet, menu_mark};

const WIDEST_CARD: u16 = 32;
/// The room beside the hand for the deck.
const PILE: u16 = 14;

/// How much the panel says of the cards. Names come first, so that every hand is whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Names,
    PointedText,
    AllTexts,
    /// And the other hands have a line for each card.
    Spacious,
}

/// A card as it is shown.
struct Shown {
    wing: WingId,
    card: CardId,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Choice(usize),
    InPlay,
    /// With its place in the hand.
    Held(usize),
}

impl Shown {
    fn context<'a>(&self, scenario: &'a Scenario) -> TextContext<'a> {
        TextContext::new(scenario, scenario.side_of(self.wing))
    }
}

impl BattleScreen {
    /// The cards to choose from; or else the card in play, and whatever of the hand may be seen.
    fn cards(&self, table: &Table) -> Vec<Shown> {
        let (stage, view) = (self.stage(table), table.view(self.revealed));
        let choices = self.choices.all.iter().enumerate().filter_map(|(index, choice)| match choice.place {
            Place::Card(wing, card) if stage == Stage::Deciding => {
                Some(Shown { wing, card, role: Role::Choice(index) })
            }
            _ => None,
        });
        let choices: Vec<Shown> = choices.collect();
        let is_current = self.playback.turn() == view.turn();
        if !choices.is_empty() || !(is_current || self.is_waiting(table)) {
            return choices;
        }
        let in_play = view.card_in_play().filter(|_| is_current).map(|card| Shown {
            wing: view.turn(),
            card,
            role: Role::InPlay,
        });
        let held = self.held_cards(table).into_iter().enumerate();
        in_play
            .into_iter()
            .chain(held.map(|(place, (wing, card))| Shown { wing, card, role: Role::Held(place) }))
            .collect()
    }

    /// The hand that is in front of this screen's player. If they are waiting, it is the one that they will play from next.
    pub(super) fn held_cards(&self, table: &Table) -> Vec<(WingId, CardId)> {
        let (view, wings) = (table.view(self.revealed), table.scenario().board.wings.indices());
        let wing = if self.company().is_some() && self.is_waiting(table) {
            let own = wings.filter(|&wing| {
                self.holds(table, wing) && view.hand(wing).is_some_and(|hand| !hand.is_empty())
            });
            own.min_by_key(|&wing| (wing < view.turn(), wing))
        } else {
            view.to_act().filter(|_| view.needs_cards()).or(Some(view.turn()))
        };
        wing.into_iter()
            .flat_map(|wing| view.hand(wing).unwrap_or_default().iter().map(move |&card| (wing, card)))
            .collect()
    }

    /// On to another card, or after the last to none.
    pub(super) fn peek(&mut self, by: i32, table: &Table) {
        let count = self.held_cards(table).len();
        self.peeked = Some(cycle(self.peeked.unwrap_or(count), by, count + 1)).filter(|&place| place < count);
    }

    fn is_pointed(&self, shown: &Shown) -> bool {
        self.choices.under(self.pointer).map(Role::Choice).or(self.peeked.map(Role::Held)) == Some(shown.role)
    }

    fn key_of(&self, shown: &Shown) -> Option<char> {
        if let Role::Choice(index) = shown.role { self.choices.all[index].key } else { None }
    }

    pub(super) fn draw_strip(
        &self,
        canvas: &mut Canvas,
        strip: Rect,
        table: &Table,
        spots: &mut Hotspots<BattleSpot>,
    ) {
        if self.stage(table) == Stage::HandOver {
            return draw_backs(canvas, strip, table, spots);
        }
        let (scenario, mut cards, mut strip) = (table.scenario(), self.cards(table), strip);
        if let Some(roll) = self.latest_roll(table) {
            cards.retain(|shown| shown.role == Role::InPlay);
            let width = if cards.is_empty() { 0 } else { (strip.width / 3).min(WIDEST_CARD) };
            let area = Rect {
                x: strip.x + width + 2,
                y: strip.y + 1,
                width: strip.width - width - 2,
                height: strip.height - 1,
            };
            roll.draw(canvas, area, scenario);
            strip.width = width;
        } else if scenario.has_hands() && strip.width >= WIDEST_CARD * 3 / 4 * cards.len() as u16 + PILE {
            strip.width -= PILE;
            draw_pile(canvas, Rect { x: strip.right() + 1, width: PILE - 1, ..strip }, table, spots);
        }
        for (shown, area) in cards.iter().zip(places(strip, cards.len())) {
            let (standing, note) = match shown.role {
                Role::Choice(index) if self.choices.all[index].is_dead() => {
                    (Standing::Idle, reach(&self.choices.all[index]))
                }
                Role::Choice(index) => (Standing::Ready, reach(&self.choices.all[index])),
                Role::InPlay => (Standing::Ready, Some("in play".into())),
                Role::Held(_) => {
                    (if self.is_waiting(table) { Standing::Ready } else { Standing::Idle }, None)
                }
            };
            let standing = if self.is_pointed(shown) { Standing::Pointed } else { standing };
            let note = note.map(|note| prose::capital(&note) + ".");
            Face { scenario, wing: shown.wing, card: shown.card, key: self.key_of(shown), standing, note }
                .draw(canvas, area);
            match shown.role {
                Role::Choice(index) => spots.add(area, BattleSpot::Choice(index)),
                Role::Held(place) if self.is_waiting(table) => spots.add(area, BattleSpot::Held(place)),
                _ => {}
            }
        }
    }

    fn write_cards(&self, sheet: &mut Sheet<BattleSpot>, table: &Table, detail: Detail) {
        let scenario = table.scenario();
        for shown in self.cards(table) {
            let (context, is_pointed) = (shown.context(scenario), self.is_pointed(&shown));
            let name = context.card_name(shown.card);
            match shown.role {
                Role::Choice(index) => drop(sheet.spot(BattleSpot::Choice(index), |sheet| {
                    let choice = &self.choices.all[index];
                    let ink = if is_pointed {
                        Ink::HEADING
                    } else if choice.is_dead() {
                        Ink::FAINT
                    } else {
                        Ink::STRONG
                    };
                    let lead = super::panel::lead(self.key_of(&shown), is_pointed);
                    match face::small_diagram(scenario, shown.wing, shown.card)
                        .filter(|_| width(name) + 6 <= sheet.width())
                    {
                        Some(diagram) => sheet.row(lead, (name.into(), ink), diagram),
                        None => sheet.hanging(lead, name, ink),
                    }
                    if detail >= Detail::AllTexts || (is_pointed && detail == Detail::PointedText) {
                        let (text, ink) =
                            (context.card(shown.card), if choice.is_dead() { Ink::FAINT } else { Ink::TEXT });
                        sheet.indented(
                            2,
                            &format!(
                                "{text} {}",
                                reach(choice).map(|reach| format!("({reach})")).unwrap_or_default()
                            ),
                            ink,
                        );
                    }
                })),
                Role::InPlay => sheet.text(&format!("In play: {name}"), Ink::on_paper(ink::GOLD)),
                Role::Held(_) => {}
            }
        }
    }

    /// A waiting player's cards by name, and in full the one that they point at, unless it is under the board.
    pub(super) fn write_held_cards(&self, sheet: &mut Sheet<BattleSpot>, table: &Table, layout: &Layout) {
        let scenario = table.scenario();
        if layout.strip.is_none() {
            self.write_cards(sheet, table, Detail::Names);
        }
        for (place, (wing, card)) in self.held_cards(table).into_iter().enumerate() {
            let (context, is_pointed) =
                (TextContext::new(scenario, scenario.side_of(wing)), self.peeked == Some(place));
            if place == 0 {
                sheet.text(&format!("{} holds", scenario.board.wings[wing].name), Ink::HEADING);
            }
            sheet.spot(BattleSpot::Held(place), |sheet| {
                let (mark, ink) = menu_mark(is_pointed);
                sheet.hanging(vec![(mark.into(), ink)], context.card_name(card), ink);
                if is_pointed && layout.strip.is_none() {
                    sheet.indented(2, &context.card(card), Ink::TEXT);
                }
            });
        }
        self.write_other_hands(sheet, table, false);
    }

    /// Every hand that may be seen at a decision, in as much detail as fits in so many lines.
    pub(super) fn hands(&self, table: &Table, layout: &Layout, room: usize) -> Sheet<BattleSpot> {
        let build = |detail| {
            let mut sheet = Sheet::new(layout.panel.width);
            if layout.strip.is_none() {
                self.write_cards(&mut sheet, table, detail);
            }
            if self.view(table).needs_cards() && self.view(table).declared().is_none() {
                sheet.gap();
                self.write_other_hands(
                    &mut sheet,
                    table,
                    detail == Detail::Spacious && !table.seats().open_hands && layout.strip.is_some(),
                );
                if layout.strip.is_none() && detail == Detail::Spacious && table.scenario().has_hands() {
                    sheet.spot(BattleSpot::Key(Key::Char('#')), |sheet| {
                        sheet.text(&deck::counts(table.view(None)), Ink::FAINT)
                    });
                }
            }
            sheet
        };
        // The news of the enemy's turn, and what wins, are worth more than every card's text.
        let news = if self.news(table).is_some() { 11 } else { 0 };
        let sheets = [(Detail::Spacious, 12), (Detail::AllTexts, news), (Detail::PointedText, 0)].into_iter();
        let fitting = sheets
            .map(|(detail, spare)| (build(detail), spare))
            .find(|(sheet, spare)| sheet.len() + spare <= room);
        fitting.map_or_else(|| build(Detail::Names), |(sheet, _)| sheet)
    }

    /// The other hands that may be seen, by name.
    fn write_other_hands(&self, sheet: &mut Sheet<BattleSpot>, table: &Table, one_a_line: bool) {
        let (scenario, cards) = (table.scenario(), self.cards(table));
        for (wing, held) in scenario.board.wings.iter() {
            let viewer = if table.seats().open_hands { Some(held.side) } else { self.revealed };
            let is_up = cards.iter().any(|shown| {
                shown.wing == wing
                    && shown.role != Role::InPlay
                    && (self.is_waiting(table) || !matches!(shown.role, Role::Held(_)))
            });
            if let Some(hand) = table.view(viewer).hand(wing).filter(|hand| !is_up && !hand.is_empty()) {
                let names: Vec<&str> =
                    hand.iter().map(|&card| TextContext::new(scenario, held.side).card_name(card)).collect();
                let joint = if one_a_line { "\n  " } else { " " };
                sheet.text(
                    &format!(
                        "{} holds:{joint}{}",
                        held.name,
                        names.join(if one_a_line { joint } else { ", " })
                    ),
                    Ink::FAINT,
                );
            }
        }
    }
}

/// What a card could act on now, where that can be told.
fn reach(choice: &Choice) -> Option<String> {
    match (choice.reach.orders, choice.reach.hexes.len()) {
        _ if choice.is_dead() => Some("no use now".into()),
        (_, 0) => None,
        (0, count) => Some(format!("{count} in reach")),
        (count, _) if choice.armed.is_empty() => Some(format!("can order {count}")),
        (count, _) => Some(format!("can order {count}; {} can attack", choice.armed.len().min(count))),
    }
}

fn places(strip: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let width = (strip.width / count.max(1) as u16).min(WIDEST_CARD);
    let all = layout::centre(strip, width * count as u16, strip.height);
    (0..count as u16).map(move |place| Rect {
        x: all.x + place * width,
        width: width.saturating_sub(1),
        ..all
    })
}

/// The hand face down, waiting to be picked up.
fn draw_backs(canvas: &mut Canvas, strip: Rect, table: &Table, spots: &mut Hotspots<BattleSpot>) {
    let (scenario, view) = (table.scenario(), table.view(None));
    let Some(wing) = view.to_act() else { return };
    for area in places(strip, view.hand_size(wing)) {
        face::draw_back(canvas, area, Ink::of_side(scenario, wing).bg);
        spots.add(area, BattleSpot::Key(Key::Enter));
    }
}

/// The deck face down, with how many are in it and in the discards.
fn draw_pile(canvas: &mut Canvas, area: Rect, table: &Table, spots: &mut Hotspots<BattleSpot>) {
    let view = table.view(None);
    face::draw_back(
        canvas,
        Rect { x: area.x + 1, width: area.width - 2, height: area.height - 2, ..area },
        ink::TIMBER,
    );
    for (y, line) in (area.bottom() - 2..).zip(deck::counts(view).split(" · ")) {
        canvas.centred(Rect { y, ..area }, line, Ink::FAINT);
    }
    spots.add(area, BattleSpot::Key(Key::Char('#')));
}
