//! A scenario sheet: all that is needed to set a battle out on a table.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{css, map, page};
use crate::engine::scenario::Placement;
use crate::engine::{Scenario, WingId, prose};

pub fn scenario_sheet(scenario: &Scenario) -> String {
    let (board, rules) = (&scenario.board, &scenario.rules);
    let paragraphs =
        |text: &str| html! { @for paragraph in text.split("\n\n") { p dir="auto" { (paragraph) } } };
    let terrain = rules.terrain.iter().filter(|&(id, _)| board.ground.iter().any(|(_, &own)| own == id));
    let features = rules.features.iter().filter(|&(id, _)| board.works.iter().any(|work| work.kind == id));
    let chapters = prose::reference(scenario);
    let meaning = |name: &str| {
        let mut entries = chapters.iter().flat_map(|chapter| &chapter.entries);
        entries.find(|(term, _)| term.to_lowercase() == name.to_lowercase()).map(|(_, text)| text.clone())
    };
    let facts = [
        board.date.map(|date| date.to_string()),
        Some(rules.name.clone()),
        Some(scenario.deck.name.clone()).filter(|name| !name.is_empty()),
    ];
    let body = html! {
        header { h1 dir="auto" { (board.name) } p.faint { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) } }
        (map::draw(scenario))
        div.columns {
            @if !board.briefing.is_empty() { h2 { "Briefing" } (paragraphs(&board.briefing)) }
            h2 { "What wins" }
            (paragraphs(&prose::aims(scenario)))
            h2 { "Forces, in turn order" }
            @for wing in board.wings.indices() { (forces(scenario, wing)) }
            h2 { "Ground" }
            @for (_, own) in terrain {
                p { span.swatch style={ "background:" (css(own.colour)) } {} b { (prose::capital(&own.name)) ". " } (prose::terrain_effects(scenario, own).unwrap_or_default()) }
            }
            @for (_, own) in features {
                p { svg.swatch viewBox="0 0 8 6" { (map::wall(own.look, "M0 3h8")) } b { (prose::capital(&own.name)) ". " } (meaning(&own.name).unwrap_or_default()) }
            }
        }
    };
    page(&board.name, include_str!("sheet.css"), &body)
}

fn forces(scenario: &Scenario, id: WingId) -> Markup {
    let (board, wing) = (&scenario.board, &scenario.board.wings[id]);
    let (side, pile) = (&scenario.rules.sides[wing.side], scenario.deck.pile_of(id));
    let own: Vec<Placement> = board.pieces.iter().copied().filter(|piece| piece.wing == id).collect();
    html! {
        div.wing style={ "--side:" (css(side.colour)) } {
            b dir="auto" { (wing.name) }
            span.faint {
                " " (map::mark(scenario, id)) " · " (side.name) ", from the " (board.armies[wing.side].baseline.name())
                @if wing.hand > 0 { " · " (prose::count(wing.hand, "card")) " of " (scenario.deck.name_of(pile)) }
            }
            div { (muster(scenario, &own)) }
            @for arrival in board.arrivals.iter().filter(|arrival| arrival.wing == id) {
                div { i { "Round " (arrival.round) ": " } (muster(scenario, &arrival.pieces)) }
            }
        }
    }
}

/// "Impis: C2, D2 (1). Rifles: J2." A strength is given where it is not the kind's own.
fn muster(scenario: &Scenario, pieces: &[Placement]) -> String {
    let mut kinds: IndexMap<String, Vec<String>> = IndexMap::new();
    for piece in pieces {
        let kind = &scenario.rules.units[piece.kind];
        let brigade =
            piece.brigade.map(|brigade| format!("{} ", scenario.board.brigades[brigade])).unwrap_or_default();
        let strength =
            if piece.strength == kind.strength { String::new() } else { format!(" ({})", piece.strength) };
        let key =
            piece.key.map(|key| format!(" with {}", scenario.rules.units[key].the())).unwrap_or_default();
        kinds
            .entry(prose::capital(&format!("{brigade}{}", kind.plural())))
            .or_default()
            .push(format!("{}{strength}{key}", piece.hex));
    }
    kinds.iter().map(|(kind, hexes)| format!("{kind}: {}.", hexes.join(", "))).collect::<Vec<_>>().join(" ")
}
