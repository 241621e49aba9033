//! The page that shows which cards have gone, and which may still come.

use super::BattleSpot;
use crate::engine::prose::TextContext;
use crate::engine::{CardId, View, WingId};
use crate::tui::ink::Ink;
use crate::tui::sheet::Sheet;

/// "Deck 41 · Discards 7".
pub fn counts(view: View) -> String {
    format!("Deck {} · Discards {}", view.pile_size(), view.discards(view.turn()).len())
}

/// One table for each deck in the battle.
pub fn page(view: View, width: u16) -> Sheet<BattleSpot> {
    let (scenario, mut sheet) = (view.scenario(), Sheet::new(width));
    sheet.text(
        &format!(
            "{}. A card that may come is in the deck, or in a hand that you have not seen.",
            counts(view)
        ),
        Ink::TEXT,
    );
    for pile in scenario.deck.piles() {
        let wings = || scenario.wings_at(pile);
        if let Some(wing) =
            wings().find(|&wing| Some(scenario.side_of(wing)) == view.side()).or(wings().next())
        {
            sheet.gap();
            write_deck(&mut sheet, view, wing);
        }
    }
    sheet
}

fn write_deck(sheet: &mut Sheet<BattleSpot>, view: View, wing: WingId) {
    let (scenario, unseen) = (view.scenario(), view.unseen(wing));
    let (pile, context) = (scenario.deck.pile_of(wing), TextContext::new(scenario, scenario.side_of(wing)));
    let columns = |gone: &str, to_come: &str| format!("{gone:<12}{to_come:<24}");
    sheet.row(
        Vec::new(),
        (scenario.deck.name_of(pile).into(), Ink::HEADING),
        (columns("Gone", "May come"), Ink::HEADING),
    );
    for copies in scenario.deck.copies_in(pile).chunk_by(PartialEq::eq) {
        let among = |cards: &[CardId]| cards.iter().filter(|&&card| card == copies[0]).count();
        let tally = |count: usize, mark: &str| {
            if count == 0 { "-".into() } else { format!("{count} {}", mark.repeat(count.min(8))) }
        };
        let ink = if among(&unseen) == 0 { Ink::FAINT } else { Ink::TEXT };
        let figures = columns(&tally(among(view.discards(wing)), "○"), &tally(among(&unseen), "●"));
        sheet.row(Vec::new(), (context.card_name(copies[0]).into(), ink), (figures, ink));
    }
}
