//! A card's text, made from its effects so that it cannot go stale.

use crate::engine::scenario::MeleeCard;
use crate::engine::state::Fate;
use crate::engine::steps::Perform;
use crate::engine::{CardId, Scenario, SideId, Step, StepId};

/// Whoever a text is for.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub scenario: &'a Scenario,
    pub side: SideId,
    /// Left and right are swapped, as when a card is repeated.
    pub mirrored: bool,
}

impl<'a> Reader<'a> {
    pub fn new(scenario: &'a Scenario, side: SideId) -> Self {
        Self { scenario, side, mirrored: false }
    }

    pub fn card_name(self, card: CardId) -> &'a str {
        &self.scenario.deck.reading(card, self.side).name
    }

    pub fn card(self, card: CardId) -> String {
        match self.scenario.deck.cards[card].melee {
            Some(MeleeCard::Number(number)) => {
                let roll = self
                    .scenario
                    .steps
                    .entries()
                    .find_map(|step| if let Step::CardMelee(melee) = step { melee.roll } else { None });
                return format!(
                    "Counts {number}{}.",
                    roll.map(|roll| format!(" + {roll}")).unwrap_or_default()
                );
            }
            Some(MeleeCard::Fire) => return "Hits them. They win the round if they stand.".into(),
            None => {}
        }
        if let Some(turned) = self.scenario.deck.cards[card].turned {
            let who = if turned.strikes_leader { "the leader" } else { "a man" };
            let fate = if turned.hit == Fate::Killed { "kills" } else { "wounds" };
            let side = &self.scenario.rules.sides[turned.acts].name;
            return format!("One {side} unit acts. Turned for a hit, it {fate} {who}.");
        }
        let alternatives = &self.scenario.deck.reading(card, self.side).alternatives;
        alternatives.iter().map(|effects| self.effects(effects)).collect::<Vec<_>>().join(" Or: ")
    }

    pub fn effects(self, effects: &[StepId]) -> String {
        if effects.is_empty() {
            return "No effect.".into();
        }
        let texts: Vec<String> =
            effects.iter().map(|&effect| self.scenario.steps[effect].describe(self)).collect();
        texts.join(" ").replace(". Order ", ". Also order ")
    }

    pub fn wild_faces(self) -> String {
        let rules = &self.scenario.rules;
        super::list(
            rules.faces.iter().filter(|&(id, _)| rules.is_wild(id)).map(|(_, face)| face.name.clone()),
            "or",
        )
    }
}
