//! Short phrases that every game uses: for an action, a piece and a card.

use super::words::{capital, count};
use super::{Action, Badge, CardId, Perform, Position, Scenario, SideId, StepId};

pub fn caption(position: Position, action: Action) -> String {
    let scenario = position.scenario;
    let context = TextContext::new(scenario, position.side());
    match action {
        _ if let Some(own) = scenario.sort().caption(position, action) => own,
        Action::Swap { mine, theirs, .. } => {
            format!("Swap {} for {}", context.card_name(mine), context.card_name(theirs))
        }
        Action::Accept => "Accept the swap".into(),
        Action::Refuse => "Refuse it".into(),
        Action::Play(card) | Action::Keep(card) => context.card_name(card).into(),
        Action::React(card) => {
            scenario.deck.reading(card, scenario.rules.enemy_of(context.side)).name.clone()
        }
        Action::Choose(number) | Action::TakeLed(number) | Action::Take(number) | Action::Convert(number) => {
            number.to_string()
        }
        Action::Section(section) => capital(section.name()),
        Action::Order(piece)
        | Action::Search(piece)
        | Action::Target(piece)
        | Action::Pick(piece)
        | Action::Restore(piece) => bare(&position.name(piece)),
        Action::Move(_, hex) | Action::Retreat(hex) | Action::To(hex) => {
            format!("To {hex}, {}", scenario.place_name(hex).unwrap_or(&scenario.terrain(hex).name))
        }
        Action::Battle(_, hex) => bare(&position.name_of_hex(hex)),
        Action::Exit(_) => "Leave the field".into(),
        Action::Split(_) => "Split the fire".into(),
        Action::Build(side) => capital(&format!("{}, {}", side.name(), side.clockwise().name())),
        Action::Clear(hex) => format!("Clear {hex}"),
        Action::Bring(kind) => capital(&scenario.rules.units[kind].name),
        Action::Post(zone) => format!("To {}", scenario.rules.zones[zone].name),
        Action::Dig(side) => format!("Dig {}", side.name()),
        Action::Raise(zone) => {
            let zone = &scenario.rules.zones[zone];
            let terms = zone.site.map(|site| format!(": {} men, {}", site.men, count(site.turns, "turn")));
            format!("Build {}{}", zone.name, terms.unwrap_or_default())
        }
        Action::GiveUp(zone) => format!("Give up {}", scenario.rules.zones[zone].name),
        Action::Hold(zone) => format!("Hold {} after all", scenario.rules.zones[zone].name),
        Action::Stay => "Stay".into(),
        Action::Aid(aid) => format!("Aid {aid}"),
        Action::Form => "Change formation".into(),
        Action::Done => "Done".into(),
    }
}

/// A piece's brigade by name, or with none its kind.
pub fn whose(scenario: &Scenario, badge: Badge) -> String {
    badge.brigade.map_or_else(
        || scenario.sort().title(scenario, badge),
        |brigade| scenario.board.brigades[brigade].clone(),
    )
}

/// Whoever a text is for.
#[derive(Clone, Copy)]
pub struct TextContext<'a> {
    pub scenario: &'a Scenario,
    pub side: SideId,
    /// Left and right are swapped, as when a card is repeated.
    pub mirrored: bool,
}

impl<'a> TextContext<'a> {
    pub fn new(scenario: &'a Scenario, side: SideId) -> Self {
        Self { scenario, side, mirrored: false }
    }

    pub fn card_name(self, card: CardId) -> &'a str {
        &self.scenario.deck.reading(card, self.side).name
    }

    pub fn effects(self, effects: &[StepId]) -> String {
        if effects.is_empty() {
            return "No effect.".into();
        }
        let text = |(place, &effect): (usize, &StepId)| {
            let text = self.scenario.steps[effect].describe(self);
            text.strip_prefix("Order ")
                .filter(|_| place > 0)
                .map(|rest| format!("Also order {rest}"))
                .or(Some(text))
        };
        super::words::sentences(effects.iter().enumerate().map(text))
    }
}

/// A name as a menu has it, with a capital and no "the".
pub fn bare(name: &str) -> String {
    capital(name.strip_prefix("the ").unwrap_or(name))
}
