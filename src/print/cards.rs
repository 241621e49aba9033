//! A deck's cards, nine to a sheet.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::{css, page};
use crate::engine::prose::{Emblem, TextContext};
use crate::engine::scenario::{Colour, Section};
use crate::engine::{CardId, Scenario, SideId};
use crate::tui::lettering_on;

/// In millimetres, as for playing cards.
const CARD: (u32, u32) = (63, 88);
const MARGIN: u32 = 6;
/// The colour of a card that both sides read alike.
const NEUTRAL: Colour = Colour(92, 68, 40);

/// What a card says to one side.
#[derive(PartialEq)]
struct Reading<'a> {
    name: &'a str,
    text: String,
    flavour: &'a str,
    emblem: Option<Emblem>,
}

/// Every copy, of the common deck and of any wing's own.
pub fn cards(scenario: &Scenario) -> String {
    let deck = &scenario.deck;
    let copies = deck.piles().flat_map(|pile| {
        // A wing's own deck is read by its side alone.
        let holders: Vec<SideId> = scenario.wings_at(pile).map(|wing| scenario.side_of(wing)).collect();
        let is_reader = move |side: &SideId| scenario.board.wings.len() == 0 || holders.contains(side);
        let sides: Vec<SideId> = scenario.rules.sides.indices().filter(is_reader).collect();
        let copies = if sides.is_empty() { Vec::new() } else { deck.copies_in(pile) };
        copies.into_iter().map(move |id| card(scenario, id, &sides, deck.name_of(pile)))
    });
    let copies: Vec<Markup> = copies.collect();
    let body = html! { @for sheet in copies.chunks(9) { section.sheet { (cut_marks()) @for card in sheet { (card) } } } };
    page(
        if deck.name.is_empty() { &scenario.board.name } else { &deck.name },
        include_str!("cards.css"),
        &body,
    )
}

/// In the margins, in line with every cut.
fn cut_marks() -> Markup {
    let (width, height) = (3 * CARD.0 + 2 * MARGIN, 3 * CARD.1 + 2 * MARGIN);
    let mark = |cut| {
        let (x, y) = (MARGIN + cut * CARD.0, MARGIN + cut * CARD.1);
        format!("M{x} 0v5M{x} {height}v-5M0 {y}h5M{width} {y}h-5")
    };
    html! { svg.marks viewBox={ "0 0 " (width) " " (height) } { path d=((0..=3).map(mark).collect::<Vec<_>>().concat()) {} } }
}

fn card(scenario: &Scenario, id: CardId, sides: &[SideId], deck: &str) -> Markup {
    let read = |&side: &SideId| {
        let (context, own) = (TextContext::new(scenario, side), scenario.deck.reading(id, side));
        let emblem = context.emblem(id).map(|emblem| match emblem {
            Emblem::Sections { sections, count, .. } => Emblem::Sections { sections, count, kind: None },
            Emblem::Field { words, .. } | Emblem::Other(words) => Emblem::Other(words),
        });
        (Some(side), Reading { name: &own.name, text: context.card(id), flavour: &own.flavour, emblem })
    };
    let mut readings: Vec<(Option<SideId>, Reading)> = sides.iter().map(read).collect();
    readings.dedup_by(|one, other| one.1 == other.1);
    if readings.len() < sides.len() {
        readings[0].0 = None;
    }
    html! {
        article.card style={ "font-size:" (format!("{:.2}", type_size(&readings))) "mm" } {
            @for (side, reading) in &readings { (half(scenario, *side, reading)) }
            footer dir="auto" { (deck) }
        }
    }
}

/// The largest, in millimetres, at which all the words should fit. No font is known, so letters are taken to be wide.
fn type_size(readings: &[(Option<SideId>, Reading)]) -> f64 {
    let height = |size: f64| {
        let lines =
            |text: &str, scale: f64| scale * (text.width() as f64 * 0.64 * scale * size / 52.0).ceil();
        let each = readings
            .iter()
            .map(|(_, own)| lines(own.name, 1.35) + lines(&own.text, 1.0) + lines(own.flavour, 0.85) + 4.6);
        1.2 * size * each.sum::<f64>()
    };
    std::iter::successors(Some(4.0), |size| Some(size * 0.95))
        .take(60)
        .find(|&size| height(size) <= 78.0)
        .unwrap_or(0.2)
}

fn half(
    scenario: &Scenario,
    side: Option<SideId>,
    Reading { name, text, flavour, emblem }: &Reading,
) -> Markup {
    let side = side.map(|side| &scenario.rules.sides[side]);
    let colour = side.map_or(NEUTRAL, |side| side.colour);
    html! {
        div.reading style={ "--side:" (css(colour)) ";--lettering:" (css(lettering_on(colour))) } {
            h2 dir="auto" { @if let Some(side) = side { small { (side.name) } } (name) }
            @match emblem {
                Some(Emblem::Sections { sections, count, .. }) => div.diagram {
                    @for section in Section::ALL { @if sections.contains(section) { div.on { (count) } } @else { div {} } }
                },
                Some(Emblem::Field { words, .. } | Emblem::Other(words)) => div.diagram { div.on { (words) } },
                None => {},
            }
            p dir="auto" { (text) }
            @if !flavour.is_empty() { p.flavour dir="auto" { (flavour) } }
        }
    }
}
