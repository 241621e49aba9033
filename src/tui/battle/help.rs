//! The help pages: how to play, the keys, a key to the board, and the rules as loaded.

use super::marks::{HAS_TARGET, IN_THE_WAY, MAY_BATTLE, ORDERED};
use super::verbs::{VERBS, Verb};
use super::{BattleSpot, Vantage};
use crate::engine::scenario::Look;
use crate::engine::{Badge, Scenario, prose};
use crate::tui::board::{self, Sample, SortScreen};
use crate::tui::canvas::{Canvas, width};
use crate::tui::ink::Ink;
use crate::tui::sheet::{Sheet, Span};

const POINTING: [(&str, &str); 5] = [
    ("1 2 3", "Play a card."),
    ("a s d", "Take the choice that is lit with that letter. The likeliest comes first."),
    ("Arrows", "Point at a card, a choice or any hex, to learn about it. So do h j k l."),
    ("Enter", "Take what you point at, or select the unit there, or hear why not."),
    (
        "Mouse",
        "Point, and click to take. The hints along the bottom are buttons, and the right button is Esc.",
    ),
];

const REPLAYING: [(&str, &str); 9] = [
    ("← →", "One action back, or on."),
    ("↑ ↓", "One turn back, or on."),
    ("Space", "Play by itself, or pause."),
    ("0-9", "Type a round, and Enter goes to it. So does a click on the slider."),
    ("s e", "Go to the start, or the end."),
    ("p", "In a finished game, show what the veteran would do here."),
    ("t", "Take over from here, as a new game. This save is left as it is."),
    ("h j k l", "Point at any hex, to learn about it. So does the mouse."),
    ("v", "Read everything that has happened so far."),
];

/// The title of every page, and the text of one.
pub fn page(
    canvas: &Canvas,
    scenario: &Scenario,
    tab: usize,
    width: u16,
    vantage: &Vantage,
) -> (Vec<String>, Sheet<BattleSpot>) {
    let chapters = prose::reference(scenario);
    let mut sheet = Sheet::new(width);
    let primer = Some(&scenario.rules.primer)
        .filter(|primer| !primer.is_empty() && !matches!(vantage, Vantage::Replay { .. }));
    match tab.checked_sub(primer.is_some().into()) {
        None => sheet.text(&scenario.rules.primer, Ink::TEXT),
        Some(0) if matches!(vantage, Vantage::Replay { .. }) => {
            write_terms(&mut sheet, &REPLAYING.map(|(keys, text)| (keys.into(), text.into())))
        }
        Some(0) => {
            let is_shared = matches!(vantage, Vantage::Shared(_));
            let has_hands = scenario.deals_cards();
            let pointing = POINTING
                .into_iter()
                .skip((!has_hands).into())
                .map(|(keys, text)| (keys.to_owned(), text.to_owned()));
            let is_used = |verb| match verb {
                Verb::Swap => scenario.has_hands() && scenario.board.wings.len() > 2,
                Verb::Cards => is_shared && has_hands,
                Verb::Chat | Verb::Seats => is_shared,
                Verb::Replay => !is_shared,
                Verb::GoOn => false,
                _ => true,
            };
            let mut terms: Vec<(String, String)> = pointing.collect();
            for (_, key, _, text) in VERBS.into_iter().filter(|&(verb, ..)| is_used(verb)) {
                match terms.iter_mut().find(|(name, _)| *name == key.name()) {
                    Some((_, earlier)) => earlier.extend([" ", text]),
                    None => terms.push((key.name(), text.into())),
                }
            }
            write_terms(&mut sheet, &terms);
        }
        Some(1) => write_legend(&mut sheet, canvas, scenario),
        Some(tab) => {
            chapters.get(tab - 2).into_iter().for_each(|chapter| write_terms(&mut sheet, &chapter.entries))
        }
    }
    let titles = primer
        .map(|_| "Play")
        .into_iter()
        .chain(["Keys", "Board"])
        .map(String::from)
        .chain(chapters.into_iter().map(|chapter| chapter.title));
    (titles.collect(), sheet)
}

fn write_terms(sheet: &mut Sheet<BattleSpot>, entries: &[(String, String)]) {
    let column = entries.iter().map(|(term, _)| width(term)).max().unwrap_or(0).min(sheet.width() / 2) + 2;
    for (term, text) in entries {
        let padding = " ".repeat(column.saturating_sub(width(term)).max(1).into());
        sheet.hanging(vec![(format!("{term}{padding}"), Ink::HEADING)], text, Ink::TEXT);
    }
}

fn write_legend(sheet: &mut Sheet<BattleSpot>, canvas: &Canvas, scenario: &Scenario) {
    let rules = &scenario.rules;
    let sample = |sample| board::sample(canvas, scenario, sample);
    let sign = |text: &str| vec![(format!("{text:^3}"), Ink::STRONG)];

    let screen = SortScreen::of(scenario);
    let pieces =
        rules.units.iter().filter(|(_, unit)| (screen.has_counter)(unit)).filter_map(|(kind, unit)| {
            let wing = scenario.wings_of(unit.side).next()?;
            Some((sample(Sample::Piece(Badge::new(kind, wing))), unit.name.clone()))
        });
    let wings = scenario.board.wings.iter().map(|(id, wing)| (sample(Sample::Wing(id)), wing.name.clone()));
    write_samples(
        sheet,
        "A piece shows its strength and kind. An allied wing has one end of that marked out",
        pieces.chain(wings).chain([(sign(&board::STAR.to_string()), "with a leader".into())]),
    );

    let terrain =
        rules.terrain.iter().map(|(id, terrain)| (sample(Sample::Terrain(id)), terrain.name.clone()));
    let features = rules.features.iter().map(|(_, feature)| {
        let glyph = if feature.look == Look::Wall { '▄' } else { board::glyph_of(feature.look) };
        (
            sign(&glyph.to_string().repeat(if matches!(feature.look, Look::Door | Look::Gap) {
                1
            } else {
                3
            })),
            feature.name.clone(),
        )
    });
    write_samples(sheet, "Ground", terrain.chain(features).chain([(sign("┊"), "section line".into())]));

    let marks = [
        ("[ ]".to_owned(), "the cursor"),
        ("› ‹".to_owned(), "the unit acting"),
        (ORDERED.into(), "ordered"),
        (MAY_BATTLE.into(), "may battle there"),
        (HAS_TARGET.into(), "has a target"),
        (format!("a{}", board::RAISED_DIGITS[4]), "4 dice from there"),
        ("· ·".to_owned(), "the last moves"),
        ("• •".to_owned(), "and attacks, in red"),
        (board::FALLEN.into(), "where a piece fell"),
        (IN_THE_WAY.into(), "in the way"),
    ];
    let goals = [
        (scenario.board.objectives.len(), board::OPEN.into(), "an objective"),
        (scenario.board.objectives.len(), board::HELD.into(), "one that is scoring"),
        (scenario.board.exits.len(), board::EXIT.into(), "an exit"),
        (scenario.board.arrivals.len(), format!("{}3", board::ARRIVAL), "arrives in round 3"),
    ];
    let goals = goals.into_iter().filter(|&(count, ..)| count > 0).map(|(_, mark, meaning)| (mark, meaning));
    let own = screen.marks.iter().map(|&(mark, meaning)| (mark.into(), meaning)).chain(goals);
    write_samples(
        sheet,
        "Marks",
        marks.into_iter().chain(own).map(|(mark, meaning)| (sign(&mark), meaning.into())),
    );
    sheet.gap();
    sheet.text(&format!("{}\n\n{}", prose::aims(scenario), scenario.board.briefing), Ink::TEXT);
}

fn write_samples(
    sheet: &mut Sheet<BattleSpot>,
    heading: &str,
    samples: impl Iterator<Item = (Vec<Span>, String)>,
) {
    sheet.gap();
    sheet.text(heading, Ink::HEADING);
    sheet.samples(samples);
}
