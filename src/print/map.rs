//! A board as a drawing, with the same scenery and figures as on screen.

use maud::{Markup, html};

use super::css;
use crate::engine::scenario::{Colour, Look, Placement, Ruler, Sprite};
use crate::engine::{Id, Scenario, WingId};
use crate::hex::{Direction, Hex, column_name};
use crate::tui::art::{self, Paints, Scale};
use crate::tui::lettering_on;

/// From a hex's centre to its corners, clockwise from where the north-west side starts. A hex is 26 wide, and a row 22.5 deep.
const CORNERS: [(f64, f64); 6] =
    [(-13.0, -7.5), (0.0, -15.0), (13.0, -7.5), (13.0, 7.5), (0.0, 15.0), (-13.0, 7.5)];
const STAKE: &str = "#682c96";

fn centre(hex: Hex) -> (f64, f64) {
    (13.0 * f64::from(hex.across()), 22.5 * f64::from(hex.row()))
}

fn at(hex: Hex) -> String {
    let (x, y) = centre(hex);
    format!("translate({x} {y})")
}

fn outline(scale: f64) -> String {
    CORNERS.map(|(x, y)| format!("{:.1},{:.1}", x * scale, y * scale)).join(" ")
}

/// A picture with its middle at the origin, in dots of some size.
fn picture(sprite: &Sprite, colour: Colour, dot: f64) -> Markup {
    let corner = [sprite.width(), sprite.height()].map(|dots| -f64::from(dots) / 2.0);
    html! {
        g transform={ "scale(" (dot) ") translate(" (corner[0]) " " (corner[1]) ")" } shape-rendering="crispEdges" {
            @for ((x, y), colour) in Paints::of_ground(colour).on(sprite) { rect x=(x) y=(y) width="1.03" height="1.03" fill=(css(colour)) {} }
        }
    }
}

/// The letter that a wing's pieces carry.
pub fn mark(scenario: &Scenario, wing: WingId) -> String {
    format!("({})", letter(scenario, wing))
}

fn letter(scenario: &Scenario, wing: WingId) -> char {
    ('a'..).nth(scenario.board.wings.indices().position(|other| other == wing).unwrap_or(0)).unwrap_or('a')
}

pub fn wall(look: Look, path: &str) -> Markup {
    let (colour, width, dashes) = match look {
        Look::Wall => ("#4a2a14", 2.6, "none"),
        Look::Rails => ("#4a2a14", 1.3, "2.2 1.2"),
        Look::Boxes => ("#b06822", 2.6, "2.4 0.6"),
        Look::Masonry => ("#33363f", 2.6, "none"),
        Look::Door => ("#e0a040", 2.6, "none"),
        Look::Gap => ("#33363f", 1.0, "1 2"),
    };
    html! { path d=(path) stroke=(colour) stroke-width=(width) stroke-dasharray=(dashes) {} }
}

pub fn draw(scenario: &Scenario) -> Markup {
    let (board, rules, grid) = (&scenario.board, &scenario.rules, scenario.board.grid);
    let (width, height) = (13.0 * f64::from(grid.span()), 22.5 * f64::from(grid.rows()) + 7.5);
    let side = |hex: Hex, side: Direction| {
        let ((x, y), [from, to]) =
            (centre(hex), [side, side.clockwise()].map(|corner| CORNERS[corner as usize]));
        format!("M{} {}L{} {}", x + 0.9 * from.0, y + 0.9 * from.1, x + 0.9 * to.0, y + 0.9 * to.1)
    };
    html! {
        svg.map viewBox={ "-26 -26 " (width + 16.0) " " (height + 14.0) } {
            defs { @for (id, terrain) in rules.terrain.iter() {
                g id={ "ground-" (id.index()) } {
                    polygon points=(outline(1.0)) fill=(css(terrain.colour)) stroke="#0004" stroke-width="0.4" {}
                    @if let Some(scenery) = art::scenery(terrain, Scale::Large) { (picture(&scenery, terrain.colour, 2.1)) }
                }
            } }
            @for column in 0..grid.columns() { text x=(26 * column) y="-18" font-size="7" { (column_name(column)) } }
            @for row in 0..grid.rows() { text x="-20" y=(22.5 * f64::from(row) + 2.5) font-size="7" { (row + 1) } }
            @for (hex, ground) in board.ground.iter() { use href={ "#ground-" (ground.index()) } transform=(at(hex)) {} }
            @if scenario.has_sections() { (section_lines(board.ruler(), width, height)) }
            @for work in board.works.iter() { (wall(rules.features[work.kind].look, &side(work.hex, work.side))) }
            (stakes(scenario))
            @for arrival in &board.arrivals { @for hex in hexes_of(&arrival.pieces) {
                text transform=(at(hex)) y="3" font-size="8" font-weight="bold" fill=(STAKE) stroke="white" stroke-width="1.5" paint-order="stroke" { "+" (arrival.round) }
            } }
            @for hex in hexes_of(&board.pieces) { (counter(scenario, hex)) }
            @for place in &board.places {
                text transform=(at(place.hex)) y="2" font-size="6" font-style="italic" stroke="white" stroke-width="1.4" paint-order="stroke" { (place.name) }
            }
        }
    }
}

fn hexes_of(pieces: &[Placement]) -> std::collections::BTreeSet<Hex> {
    pieces.iter().map(|piece| piece.hex).collect()
}

fn section_lines(ruler: Ruler, width: f64, height: f64) -> Markup {
    let lines = match ruler {
        Ruler::Columns(lines) => lines.map(|across| format!("M{} -15v{height}", 13 * across)),
        Ruler::Rows(lines) => lines.map(|row| format!("M-13 {}h{width}", 22.5 * (f64::from(row) - 0.5))),
    };
    html! { path d=(lines.concat()) stroke="#a01818" stroke-width="0.7" stroke-dasharray="3 2" {} }
}

/// Objectives and whatever else is fought for have a ring, and exits a broken one.
fn stakes(scenario: &Scenario) -> Markup {
    let (board, rules) = (&scenario.board, &scenario.rules);
    let is_haven = |zone| {
        rules
            .units
            .entries()
            .any(|kind| kind.haven.is_some_and(|haven| haven.zone == zone && haven.track.is_some()))
    };
    let zones = rules
        .zones
        .iter()
        .filter(|&(id, zone)| zone.worth > 0 || zone.headquarters.is_some() || is_haven(id));
    let held = board
        .objectives
        .entries()
        .flat_map(|own| &own.hexes)
        .chain(zones.flat_map(|(id, _)| &board.zones[id]));
    let rings = held
        .map(|hex| (hex, "none"))
        .chain(board.exits.iter().flat_map(|exit| &exit.hexes).map(|hex| (hex, "2 2")));
    html! { @for (&hex, dashes) in rings {
        polygon transform=(at(hex)) points=(outline(0.78)) fill="none" stroke=(STAKE) stroke-width="1.3" stroke-dasharray=(dashes) {}
    } }
}

/// One figure, and under it the strength or number of what is there, its kind and its wing.
fn counter(scenario: &Scenario, hex: Hex) -> Markup {
    let units = &scenario.rules.units;
    let (leaders, there): (Vec<&Placement>, Vec<_>) = scenario
        .board
        .pieces
        .iter()
        .filter(|piece| piece.hex == hex)
        .partition(|piece| units[piece.kind].is_leader());
    let Some(first) = there.first().or(leaders.first()) else { return html! {} };
    let (kind, colour) = (&units[first.kind], scenario.rules.sides[units[first.kind].side].colour);
    let count: u32 =
        there.iter().map(|piece| if piece.brigade.is_some() { 1 } else { u32::from(piece.strength) }).sum();
    let is_led = !leaders.is_empty() || there.iter().any(|piece| piece.key.is_some());
    html! {
        g transform=(at(hex)) {
            @if let Some(figure) = art::figure(scenario, kind, Scale::Large) { g transform="translate(0 -4)" { (picture(&figure, colour, 2.2)) } }
            rect x="-10" y="2" width="20" height="6.4" rx="1" fill=(css(colour)) {}
            text y="6.9" font-size="4.8" font-weight="bold" fill=(css(lettering_on(colour))) {
                @if count > 0 { (count) " " } (kind.short().chars().take(3).collect::<String>())
            }
            text x="-7.5" y="-1" font-size="5" font-weight="bold" { (letter(scenario, first.wing)) }
            @if is_led { text x="7.5" y="-1" font-size="6" fill="#ffd054" stroke="black" stroke-width="0.3" { "★" } }
        }
    }
}
