//! A campaign in words: what has happened, what comes next, and the verdict.

use std::sync::Arc;

use crate::content::campaign::{CarryOver, Decision, Plan};
use crate::engine::{Scenario, prose};
use crate::table::{PastBattle, War};
use crate::tui::ink::{self, Ink, RAISED};
use crate::tui::sheet::Sheet;

const EFFECT: Ink = Ink::on_paper(ink::SKY);

#[derive(Clone, Copy)]
pub struct Story<'a> {
    pub war: &'a War,
    /// One for each battle.
    pub scenarios: &'a [Arc<Scenario>],
}

fn points(count: impl Into<u32>) -> String {
    prose::count(count.into(), "point")
}

/// For `show`: each battle, and what it is worth.
pub fn write_outline(sheet: &mut Sheet<()>, plan: &Plan) {
    sheet.paragraphs(0, plan.briefing.trim(), Ink::TEXT, usize::from(u16::MAX));
    for (number, (id, battle)) in (1..).zip(&plan.battles) {
        sheet.gap();
        sheet.text(&format!("{number}. {id}, for {}", points(battle.points)), Ink::HEADING);
        for (side, choices) in &battle.choices {
            let names = choices.iter().map(|choice| format!("\"{}\"", choice.name));
            sheet.indented(3, &format!("{side} chooses {}", prose::list(names, "or")), Ink::TEXT);
        }
        for (side, next) in battle.won.iter().filter_map(|(side, won)| Some((side, won.next.as_ref()?))) {
            sheet.indented(3, &format!("if {side} wins, {next} is next"), Ink::TEXT);
        }
    }
}

impl<'a> Story<'a> {
    pub fn name(self, side: &str) -> &'a str {
        let sides = &self.scenarios[0].rules.sides;
        sides.find(side).map_or("", |side| &sides[side].name)
    }

    /// A side's colours, or those of a draw.
    pub fn ink(self, side: Option<&str>) -> Ink {
        let first = &self.scenarios[0];
        let wing = side.and_then(|side| first.wings_of(first.rules.sides.find(side)?).next());
        wing.map_or(Ink::chip(RAISED), |wing| Ink::of_side(first, wing))
    }

    pub fn score(self) -> String {
        let sides = self.scenarios[0].rules.sides.ids();
        sides
            .map(|side| format!("{} {}", self.name(side), self.war.score(side)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Returns the line at which the latest battle begins.
    pub fn write<T: Copy>(self, sheet: &mut Sheet<T>) -> usize {
        let (plan, mut news) = (&self.war.campaign.plan, 0);
        write_prose(sheet, &plan.briefing, if self.war.past().is_empty() { Ink::TEXT } else { Ink::FAINT });
        for past in self.war.past() {
            news = sheet.len();
            self.write_past(sheet, past);
        }
        match self.war.next() {
            Some((index, battle)) => {
                let date =
                    self.scenarios[index].board.date.map(|date| format!("{date}. ")).unwrap_or_default();
                self.write_heading(sheet, index, Ink::LABEL, points(battle.points));
                write_prose(sheet, &(date + &battle.story), Ink::TEXT);
                for (side, &choice) in &self.war.choices {
                    let name = &battle.choices[side][choice].name;
                    sheet.text(&format!("The {} side has chosen: {name}.", self.name(side)), Ink::FAINT);
                }
                for effect in
                    self.war.carried().into_iter().flat_map(|carry| carry.effects(&self.scenarios[index]))
                {
                    sheet.hanging(vec![("• ".into(), EFFECT)], &effect, EFFECT);
                }
            }
            None => self.write_verdict(sheet),
        }
        news
    }

    fn write_heading<T: Copy>(self, sheet: &mut Sheet<T>, index: usize, ink: Ink, value: String) {
        let lead = vec![(format!(" {} ", index + 1), ink), (" ".into(), Ink::TEXT)];
        sheet.row(lead, (self.scenarios[index].board.name.clone(), Ink::STRONG), (value, Ink::HEADING));
    }

    fn write_past<T: Copy>(self, sheet: &mut Sheet<T>, past: PastBattle) {
        let result =
            past.winner.map_or("drawn".into(), |side| format!("{} +{}", self.name(side), past.points()));
        self.write_heading(sheet, past.index, self.ink(past.winner), result);
        write_prose(sheet, past.aftermath().map_or("", |won| &won.story), Ink::TEXT);
        sheet.gap();
    }

    fn write_verdict<T: Copy>(self, sheet: &mut Sheet<T>) {
        let (plan, winner) = (&self.war.campaign.plan, self.war.leader());
        let headline = winner.map_or("A draw".into(), |side| format!("{} victory", self.name(side)));
        sheet.banner(&headline.to_uppercase(), self.ink(winner));
        sheet.banner(&self.score(), self.ink(winner));
        sheet.gap();
        write_prose(
            sheet,
            plan.verdicts.get(winner.unwrap_or(Plan::DRAWN)).map_or("", String::as_str),
            Ink::STRONG,
        );
        write_prose(sheet, &plan.epilogue, Ink::TEXT);
    }

    pub fn write_decision<T: Copy>(self, sheet: &mut Sheet<T>, decision: &Decision) {
        if !decision.story.is_empty() {
            sheet.indented(2, &decision.story, Ink::TEXT);
        }
        let stake =
            (decision.points > 0).then(|| format!("{} more, if you win here", points(decision.points)));
        for effect in stake.into_iter().chain(decision.carry.iter().flat_map(|carry| self.effects(carry))) {
            sheet.hanging(vec![("  • ".into(), EFFECT)], &effect, EFFECT);
        }
    }

    fn effects(self, carry: &CarryOver) -> Vec<String> {
        let Some(index) = self.war.campaign.plan.find(&carry.battle) else { return Vec::new() };
        let (scenario, is_next) =
            (&self.scenarios[index], self.war.next().is_some_and(|(next, _)| next == index));
        let place = if is_next { "Here".into() } else { format!("At {}", scenario.board.name) };
        carry.effects(scenario).into_iter().map(|effect| format!("{place}, {effect}")).collect()
    }
}

fn write_prose<T: Copy>(sheet: &mut Sheet<T>, text: &str, ink: Ink) {
    for paragraph in text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty()) {
        sheet.text(paragraph, ink);
        sheet.gap();
    }
}
