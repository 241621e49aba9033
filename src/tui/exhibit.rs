//! A file laid out to be looked at: a deck's cards, a board's map and forces, or what is wrong with it.

use std::fmt::Display;
use std::slice;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};

use super::board::{self, Geometry, HexSize, Marks, Picture, Sample, Scene};
use super::canvas::{Canvas, width};
use super::hotspots::Hotspots;
use super::ink::{Ink, Look};
use super::painter;
use super::sheet::Sheet;
use crate::content::{Checked, Origin, Problems, Shelf};
use crate::engine::scenario::PileId;
use crate::engine::{CardId, Scenario, SideId, prose};

/// Of text. A map may be wider.
const WIDEST: u16 = 100;
/// Taller hexes would push the forces off most screens.
const TALLEST_HEX: u16 = 2;

pub type Exhibit = Result<Checked, Problems>;

/// A picture, and text under it.
pub struct Page {
    picture: Buffer,
    text: Sheet<()>,
}

impl Page {
    pub fn new(exhibit: &Exhibit, room: u16, look: Look) -> Self {
        let mut page = Self { picture: Buffer::default(), text: Sheet::new(room.min(WIDEST)) };
        match exhibit {
            Ok(Checked { campaign: Some(campaign), .. }) => {
                super::campaign::write_outline(&mut page.text, &campaign.plan)
            }
            Ok(file) if file.shelf == Shelf::Boards => page.add_board(file, room, look),
            Ok(file) if file.shelf == Shelf::Decks => page.add_cards(file),
            Ok(file) => page.add_kinds(&file.scenario),
            Err(problems) => page.text = report(problems, page.text.width()),
        }
        page
    }

    /// Puts a report of problems before the text.
    pub fn warning(mut self, warnings: &impl Display) -> Self {
        let mut text = report(warnings, self.text.width());
        text.gap();
        text.append(self.text);
        self.text = text;
        self
    }

    pub fn height(&self) -> usize {
        usize::from(self.picture.area.height) + self.text.len()
    }

    pub fn width(&self) -> u16 {
        self.picture.area.width.max(self.text.width())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, top: usize) {
        let rows = usize::from(self.picture.area.height);
        let shown = (rows.saturating_sub(top) as u16).min(area.height);
        canvas.paste(
            &self.picture,
            Rect::new(0, top.min(rows) as u16, area.width, shown),
            area.as_position(),
        );
        let below = Rect { y: area.y + shown, height: area.height - shown, ..area };
        self.text.draw_from(top.saturating_sub(rows), canvas, below, &mut Hotspots::default());
    }

    /// All of it, to print.
    pub fn lines(&self, look: Look) -> String {
        let line = |top| {
            let mut buffer = Buffer::empty(Rect::new(0, 0, self.width(), 1));
            let canvas = &mut Canvas::new(&mut buffer, look);
            self.draw(canvas, canvas.area(), top);
            painter::lines(&buffer, look.depth)
        };
        (0..self.height()).map(line).collect()
    }

    fn add_board(&mut self, file: &Checked, room: u16, look: Look) {
        let (scenario, grid) = (&file.scenario, file.scenario.board.grid);
        let fits = |size: &HexSize| size.height <= TALLEST_HEX && size.extent(grid).0 <= room;
        let size = HexSize::ALL.into_iter().rev().find(fits).unwrap_or(HexSize::TINY);
        let area = Rect::from((Position::ORIGIN, size.extent(grid).into()));
        self.picture = Buffer::empty(area);
        let canvas = &mut Canvas::new(&mut self.picture, look);
        let scene = Scene::opening(scenario);
        let geometry = Geometry::new(grid, size, area);
        Picture { scenario, scene: &scene, marks: &Marks::default(), geometry }.draw(canvas);

        let (board, rules, text) = (&scenario.board, &scenario.rules, &mut self.text);
        let used = rules.terrain.iter().filter(|&(id, _)| grid.hexes().any(|hex| board.ground[hex] == id));
        let samples = used.map(|(id, terrain)| {
            (board::sample(canvas, scenario, Sample::Terrain(id)), terrain.name.clone())
        });
        text.samples(samples);
        for (id, wing) in board.wings.iter() {
            text.gap();
            let pile = Some(scenario.deck.pile_of(id)).filter(|&pile| pile != PileId::COMMON);
            let deck = pile
                .map(|pile| format!(" from its own \"{}\"", scenario.deck.name_of(pile)))
                .unwrap_or_default();
            let hand = if wing.hand > 0 {
                format!(", {}{deck}", prose::count(wing.hand, "card"))
            } else {
                String::new()
            };
            let heading =
                format!(" {} ({}), {}{hand}", wing.name, board.wings.id(id), rules.sides[wing.side].name);
            text.hanging(board::sample(canvas, scenario, Sample::Wing(id)), &heading, Ink::HEADING);
            for (kind, unit) in rules.units.iter() {
                let pieces = || board.pieces.iter().filter(|piece| (piece.wing, piece.kind) == (id, kind));
                let hexes: Vec<String> = pieces().map(|piece| piece.hex.to_string()).collect();
                let number = pieces()
                    .map(|piece| if scenario.sort().counts_men() { piece.strength.into() } else { 1 })
                    .sum::<u32>();
                if number > 0 {
                    let who = format!("{} x{number}", prose::capital(&unit.name));
                    text.hanging(vec![(format!("    {who}: "), Ink::TEXT)], &hexes.join(" "), Ink::FAINT);
                }
            }
            for arrival in board.arrivals.iter().filter(|arrival| arrival.wing == id) {
                let pieces: Vec<String> = arrival
                    .pieces
                    .iter()
                    .map(|piece| format!("{} {}", rules.units[piece.kind].name, piece.hex))
                    .collect();
                text.hanging(
                    vec![(format!("    In round {}: ", arrival.round), Ink::TEXT)],
                    &pieces.join(", "),
                    Ink::FAINT,
                );
            }
        }
        text.gap();
        text.text(format!("{}\n\n{}", prose::aims(scenario), board.briefing).trim_end(), Ink::TEXT);
    }

    /// The file's own cards come first, since they are the ones being worked on.
    fn add_cards(&mut self, file: &Checked) {
        let is_all_new = file.origins.iter().all(|(_, &origin)| origin == Origin::New);
        for (origin, heading) in
            [(Origin::New, " New "), (Origin::Changed, " Changed "), (Origin::Inherited, " Inherited ")]
        {
            for (place, (card, _)) in file.origins.iter().filter(|&(_, &own)| own == origin).enumerate() {
                if place == 0 && !is_all_new {
                    self.text.gap();
                    self.text.line(vec![(heading.into(), Ink::LABEL)]);
                }
                self.add_card(&file.scenario, card);
            }
        }
    }

    fn add_card(&mut self, scenario: &Scenario, card: CardId) {
        let (deck, sides, text) = (&scenario.deck, &scenario.rules.sides, &mut self.text);
        let all: Vec<SideId> = sides.indices().collect();
        let first = deck.reading(card, SideId::default());
        let count = deck.cards[card].count;
        let title = if count == 0 {
            format!("{}, taken out", first.name)
        } else {
            format!("{} x{count}", first.name)
        };
        text.gap();
        text.row(Vec::new(), (title, Ink::HEADING), (deck.cards.id(card).into(), Ink::FAINT));

        let says = |side| {
            let (reading, effects) =
                (deck.reading(card, side), prose::TextContext::new(scenario, side).what_it_does(card));
            // Its author should see whether his words still say what it does.
            let effects = reading.text.as_ref().map(|text| format!("{text} [{effects}]")).unwrap_or(effects);
            (
                if reading.name == first.name { effects } else { format!("{}: {effects}", reading.name) },
                &reading.flavour,
            )
        };
        let is_shared = all.iter().all(|&side| says(side) == says(SideId::default()));
        let groups: Vec<&[SideId]> =
            if is_shared { vec![&all] } else { all.iter().map(slice::from_ref).collect() };
        let column = sides.entries().map(|side| width(&side.name)).max().unwrap_or(0).clamp(4, 20);
        for group in groups.into_iter().filter(|_| count > 0) {
            let (who, (effects, flavour)) =
                (if is_shared { "Both" } else { &sides[group[0]].name }, says(group[0]));
            let padding = " ".repeat(usize::from(column.saturating_sub(width(who))) + 2);
            text.hanging(vec![(format!("  {who}{padding}"), Ink::STRONG)], &effects, Ink::TEXT);
            // One that both sides share comes last.
            let is_repeated =
                all.iter().any(|&side| side > group[0] && !is_shared && says(side).1 == flavour);
            if !flavour.is_empty() && !is_repeated {
                text.indented(usize::from(column) + 4, flavour, Ink::FAINT);
            }
        }
    }

    /// The ids that a board can use.
    fn add_kinds(&mut self, scenario: &Scenario) {
        let rules = &scenario.rules;
        let units = |side| {
            rules.units.iter().filter(move |(_, kind)| kind.side == side).map(|(id, _)| rules.units.id(id))
        };
        let of_sides =
            rules.sides.iter().map(|(id, side)| (format!("{} units", side.name), units(id).collect()));
        let ground = [
            ("Terrain".to_owned(), rules.terrain.ids().collect::<Vec<_>>()),
            ("Features".into(), rules.features.ids().collect()),
        ];
        for (heading, ids) in of_sides.chain(ground).filter(|(_, ids)| !ids.is_empty()) {
            self.text.gap();
            self.text.text(&heading, Ink::HEADING);
            self.text.indented(2, &ids.join(", "), Ink::TEXT);
        }
    }
}

/// The lines of a file are not wrapped, so that what points at them stays under them.
fn report(problems: &impl Display, width: u16) -> Sheet<()> {
    let mut sheet = Sheet::new(width);
    for line in format!("{problems:0$}", width.into()).lines() {
        match line.trim_start().split_once(' ') {
            Some(("error:" | "warning:", _)) => sheet.text(line, Ink::ALARM),
            Some(("=", advice)) => sheet.indented(3, advice, Ink::HEADING),
            Some(("-->", place)) => sheet.indented(3, place, Ink::FAINT),
            _ => sheet.line(vec![(line.into(), Ink::TEXT)]),
        }
    }
    sheet
}

/// One line on what a file is.
pub fn heading(file: &Checked) -> String {
    match file.shelf {
        Shelf::Decks => {
            format!("{}: {}", file.name(), prose::count(file.scenario.deck.copies().count() as u32, "card"))
        }
        _ => file.name().into(),
    }
}
