//! Cards in words. A card's text is made from its effects, so that it cannot go stale.

use std::collections::BTreeSet;

use crate::engine::core::words::{self, Number, capital};
use crate::engine::core::{
    AttackRange, Badge, Bearers, CardId, Fate, IdSet, InForce, Kind, KindId, MeleeCard, Perform, PlayedCard,
    Purpose, Reaction, Scenario, SideId, StrikeFirst, TextContext, View, WingId,
};
use crate::engine::lists::{Event, Step};

impl TextContext<'_> {
    /// What a card says: its author's words, if it has any.
    pub fn card(self, card: CardId) -> String {
        self.scenario.deck.reading(card, self.side).text.clone().unwrap_or_else(|| self.what_it_does(card))
    }

    pub fn what_it_does(self, card: CardId) -> String {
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
        let reading = self.scenario.deck.reading(card, self.side);
        let alternatives: Vec<String> =
            reading.alternatives.iter().map(|effects| self.effects(effects)).collect();
        let own_turn =
            alternatives.join(" Or: ") + reading.fallback.map_or("", |_| " If you have none, order 1 unit.");
        match &reading.reaction {
            None => own_turn,
            Some(reaction) if reading.alternatives.iter().all(Vec::is_empty) => self.reaction(reaction),
            Some(reaction) => format!("{} Or, in your turn: {own_turn}", self.reaction(reaction)),
        }
    }

    fn reaction(self, reaction: &Reaction) -> String {
        let when = match reaction.against {
            AttackRange::Any => "attacked",
            AttackRange::Close => "attacked from the next hex",
            AttackRange::Ranged => "fired on from afar",
        };
        let strike = reaction.strike_first.map(|StrikeFirst { kinds, extra_dice }| {
            let with = if extra_dice == 0 {
                String::new()
            } else {
                format!(", with {}", words::more_dice(extra_dice))
            };
            format!(
                "Your {} strikes first{with}. An attacker who falls or retreats does not roll.",
                self.unit(kinds, self.side)
            )
        });
        let lasting = reaction.lasting.iter().map(|lasting| Some(lasting.describe(self)));
        words::sentences(
            [Some(format!("Play when {when}, and draw a card."))].into_iter().chain(lasting).chain([strike]),
        )
    }

    /// The names of those of some kinds that a side has, or of them all if it has none. `None` if no kind is named.
    pub(in crate::engine) fn kind_names(
        self,
        kinds: IdSet<KindId>,
        side: Option<SideId>,
        name: fn(&Kind) -> String,
        joiner: &str,
    ) -> Option<String> {
        let all = || kinds.iter().map(|kind| &self.scenario.rules.units[kind]);
        let has_none = all().all(|kind| Some(kind.side) != side);
        let mut names: Vec<String> =
            all().filter(|kind| has_none || Some(kind.side) == side).map(name).collect();
        names.dedup();
        (!names.is_empty()).then(|| words::list(names, joiner))
    }

    /// "unit", or "impi or rifles".
    pub(in crate::engine) fn unit(self, kinds: IdSet<KindId>, side: SideId) -> String {
        self.kind_names(kinds, Some(side), |kind| kind.name.clone(), "or")
            .unwrap_or_else(|| self.scenario.sort().nouns().0.into())
    }

    /// "units", or "impis and rifles".
    pub(super) fn units(self, kinds: IdSet<KindId>, side: SideId, joiner: &str) -> String {
        self.kind_names(kinds, Some(side), Kind::plural, joiner)
            .unwrap_or_else(|| self.scenario.sort().nouns().1.into())
    }

    /// "1 unit", or "2 impis or rifles".
    pub(super) fn so_many(self, count: u8, kinds: IdSet<KindId>, side: SideId) -> String {
        words::count_as(count, &self.unit(kinds, side), &self.units(kinds, side, "or"))
    }

    pub(super) fn leader(self, kinds: IdSet<KindId>, side: SideId) -> String {
        if kinds.is_empty() { "leader".into() } else { self.unit(kinds, side) }
    }

    /// " Cavalry only.", or nothing if no kind is named.
    pub(super) fn only(self, kinds: IdSet<KindId>) -> String {
        self.kind_names(kinds, Some(self.side), Kind::plural, "and")
            .map(|kinds| format!(" {} only.", capital(&kinds)))
            .unwrap_or_default()
    }

    pub fn wild_faces(self) -> String {
        let rules = &self.scenario.rules;
        words::list(
            rules.faces.iter().filter(|&(id, _)| rules.is_wild(id)).map(|(_, face)| face.name.clone()),
            "or",
        )
    }
}

/// A lasting effect as both sides read it: "Zulu units roll 1 die fewer."
pub fn in_force(view: View, effect: &InForce) -> String {
    let (scenario, terms) = (view.scenario(), effect.terms);
    let (side, wing) = (scenario.side_of(effect.wing), &scenario.board.wings[effect.wing].name);
    let (context, enemy) = (TextContext::new(scenario, side), scenario.rules.enemy_of(side));
    let hexes: Vec<String> = view
        .bearers(effect)
        .map(|id| view.piece(id).hex().to_string())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let (who, number) = match (terms.on, hexes.len()) {
        (Bearers::Own, _) => (format!("{wing} {}", context.units(terms.kinds, side, "and")), Number::Many),
        (Bearers::Enemy, _) => (
            format!("{} {}", scenario.rules.sides[enemy].name, context.units(terms.kinds, enemy, "and")),
            Number::Many,
        ),
        (_, 0) => return "It is on nobody.".into(),
        (_, count) => (words::list(hexes, "and"), if count == 1 { Number::One } else { Number::Many }),
    };
    format!("{who} {}, until the next turn of {wing}.", terms.what_they_do(number))
}

pub fn event(scenario: &Scenario, event: &Event) -> Option<String> {
    let name = |wing: WingId| &scenario.board.wings[wing].name;
    let context = |wing: WingId| TextContext::new(scenario, scenario.side_of(wing));
    let kind = |badge: Badge| &scenario.rules.units[badge.kind].name;
    let traded = |wing: WingId, cards: Option<[CardId; 2]>| match cards {
        Some([mine, theirs]) => {
            format!("{} for {}", context(wing).card_name(mine), context(wing).card_name(theirs))
        }
        None => "a card".into(),
    };
    Some(match *event {
        Event::Offer { wing, with, cards } => format!("Offers {} {}.", name(with), traded(wing, cards)),
        Event::Swap { wing, with, cards } => format!("Swaps {} with {}.", traded(wing, cards), name(with)),
        Event::Refuse { wing } => format!("{} refuses a swap.", name(wing)),
        Event::Play { wing, card } => format!("Plays {}.", context(wing).card_name(card)),
        Event::Choose { wing, card: PlayedCard { card, mirrored }, alternative } => {
            let alternatives = &scenario.deck.reading(card, scenario.side_of(wing)).alternatives;
            let effects = alternatives.get(usize::from(alternative).wrapping_sub(1));
            format!(
                "Chooses: {}",
                TextContext { mirrored, ..context(wing) }.effects(effects.map_or(&[], Vec::as_slice))
            )
        }
        Event::React { wing, card } => {
            format!("{} answers with {}.", name(wing), context(wing).card_name(card))
        }
        Event::Lapse { wing, card } => format!("{} is over.", context(wing).card_name(card)),
        Event::Look { cards, .. } => format!("Looks at {cards} cards."),
        Event::Repeat { wing, card } => format!("Repeats {}.", context(wing).card_name(card.card)),
        Event::Section { section, .. } => format!("Chooses the {}.", section.name()),
        Event::Order { piece, hex } => format!("Orders {} {hex}.", kind(piece)),
        Event::Roll { at: Some(at), .. } => format!("A barrage falls on {} {}:", kind(at.piece), at.hex),
        Event::Roll { purpose, .. } => match purpose {
            Purpose::Orders => "Rolls for orders:",
            Purpose::Snipe => "A shot at a leader:",
            Purpose::Revive => "Only a flesh wound?",
            Purpose::Rally => "Rolls to rally:",
            _ => "Rolls for reinforcements:",
        }
        .into(),
        Event::Build { piece, hex, feature, .. } => {
            format!("{} {hex} builds {}.", capital(kind(piece)), scenario.rules.features[feature].name)
        }
        Event::Clear { hex, .. } => format!("Tears down the works at {hex}."),
        Event::Card { card, purpose } => format!(
            "{}: {}.",
            capital(&purpose.name()),
            TextContext::new(scenario, SideId::default()).card_name(card)
        ),
        Event::Reshuffle { .. } => "The deck is reshuffled.".into(),
        Event::Draw { wing, card } => {
            format!("{} draws {}.", name(wing), card.map_or("a card", |card| context(wing).card_name(card)))
        }
        Event::ForgoDraw { .. } => "Draws no card.".into(),
        _ => return None,
    })
}
