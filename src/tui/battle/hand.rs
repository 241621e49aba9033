//! The cards: side by side under the board where there is room, or else listed in the panel.

use ratatui::layout::{Margin, Rect};

use super::choices::{Choice, Place};
use super::{BattleScreen, BattleSpot, Stage, tray};
use crate::engine::prose::{self, TextContext};
use crate::engine::{CardId, Scenario, WingId};
use crate::table::Table;
use crate::tui::canvas::{Canvas, fitted};
use crate::tui::hotspots::Hotspots;
use crate::tui::ink::{self, Ink};
use crate::tui::input::{Key, cycle};
use crate::tui::layout::{self, Layout};
use crate::tui::sheet::{Sheet, menu_mark};

const WIDEST_CARD: u16 = 36;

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
        let (scenario, mut cards) = (table.scenario(), self.cards(table));
        let mut strip = strip;
        if let Some(roll) = self
            .latest_roll(table)
            .filter(|_| !self.view(table).needs_cards() || self.stage(table) == Stage::Watching)
            .filter(|_| self.peeked.is_none())
        {
            cards.retain(|shown| shown.role == Role::InPlay);
            let width = if cards.is_empty() { 0 } else { (strip.width / 3).min(WIDEST_CARD) };
            tray::draw(
                canvas,
                Rect { x: strip.x + width + 2, width: strip.width - width - 2, ..strip },
                &roll,
            );
            strip.width = width;
        }
        for (shown, area) in cards.iter().zip(places(strip, cards.len())) {
            let (border, title, text) = match shown.role {
                _ if self.is_pointed(shown) => (Ink::HEADING, Ink::HEADING, Ink::TEXT),
                Role::Choice(_) => (Ink::TEXT, Ink::STRONG, Ink::TEXT),
                Role::InPlay => (Ink::on_paper(ink::GOLD), Ink::HEADING, Ink::TEXT),
                Role::Held(_) if self.is_waiting(table) => (Ink::FAINT, Ink::TEXT, Ink::TEXT),
                Role::Held(_) => (Ink::FAINT, Ink::FAINT, Ink::FAINT),
            };
            canvas.frame(area, border, self.is_pointed(shown));
            let mut x = area.x + 1;
            if let Some(key) = self.key_of(shown) {
                x = canvas.text(x, area.y, &format!(" {key} "), Ink::LABEL);
            }
            let reading = scenario.deck.reading(shown.card, scenario.side_of(shown.wing));
            canvas.text(
                x,
                area.y,
                &format!(" {} ", fitted(&reading.name, area.right().saturating_sub(x + 3))),
                title,
            );
            if shown.role == Role::InPlay {
                canvas.centred(Rect { y: area.bottom() - 1, ..area }, " in play ", border);
            }

            let inside = area.inner(Margin::new(2, 1));
            let mut sheet = Sheet::new(inside.width);
            sheet.text(&shown.context(scenario).card(shown.card), text);
            let mut foot = Sheet::new(inside.width);
            let note =
                if let Role::Choice(index) = shown.role { reach(&self.choices.all[index]) } else { None };
            foot.text(&note.map_or(reading.flavour.clone(), |note| prose::capital(&note) + "."), Ink::FAINT);
            if let Some(spare) = usize::from(inside.height).checked_sub(sheet.len() + foot.len()) {
                (0..spare).for_each(|_| sheet.line(Vec::new()));
                sheet.append(foot);
            }
            sheet.draw(canvas, inside, spots);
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
                    sheet.hanging(super::panel::lead(self.key_of(&shown), is_pointed), name, ink);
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
                    detail == Detail::Spacious && !table.seats().open_hands,
                );
            }
            sheet
        };
        // The news of the enemy's turn is worth more than spacious hands.
        let sheets = [(Detail::Spacious, 6), (Detail::AllTexts, 0), (Detail::PointedText, 0)].into_iter();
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
        (count, _) => Some(format!("can order {count}")),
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
    let colour = Ink::of_side(scenario, wing).bg;
    for area in places(strip, view.hand_size(wing)) {
        canvas.frame(area, Ink::FAINT, false);
        for at in area.inner(Margin::new(2, 1)).positions() {
            canvas.glyph(
                at.x,
                at.y,
                if (at.x - area.x + at.y) % 2 == 0 { '╱' } else { '╲' },
                Ink::on_paper(ink::mix(colour, ink::FAINT, 0.2)),
            );
        }
        spots.add(area, BattleSpot::Key(Key::Enter));
    }
}
