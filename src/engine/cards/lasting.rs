//! Cards that stay in force until their wing's next turn.

use crate::engine::core::words::Number;
use crate::engine::core::{
    AttackRange, Bearers, CardId, InForce, Lasting, Perform, PieceId, Play, Position, Sequel, TextContext,
    words,
};
use crate::engine::lists::Event;

impl Perform for Lasting {
    fn perform(&self, play: &mut Play) {
        let turn = &mut play.state.turn;
        let Some(card) = turn.repeating.map(|played| played.card).or(turn.card) else { return };
        turn.card_lasts = true;
        let pieces =
            play.position().pieces_that(|_, piece| self.on == Bearers::Ordered && piece.orders.is_some());
        put_in_force(play, InForce { wing: play.wing(), card, terms: *self, pieces });
    }

    fn describe(&self, context: TextContext) -> String {
        let enemy = context.scenario.rules.enemy_of(context.side);
        let (who, number) = match self.on {
            Bearers::Ordered if self.kinds.is_empty() => ("they".into(), Number::Many),
            Bearers::Ordered => {
                (format!("the ordered {}", context.units(self.kinds, context.side, "and")), Number::Many)
            }
            Bearers::Own => {
                (format!("your {}", context.units(self.kinds, context.side, "and")), Number::Many)
            }
            Bearers::Enemy => (format!("enemy {}", context.units(self.kinds, enemy, "and")), Number::Many),
            Bearers::Defender => (format!("your {}", context.unit(self.kinds, context.side)), Number::One),
            Bearers::Attacker => (format!("the attacking {}", context.unit(self.kinds, enemy)), Number::One),
        };
        format!("Until your next turn, {who} {}.", self.what_they_do(number))
    }

    fn subjects(&self, position: Position) -> Option<Vec<PieceId>> {
        let effect =
            InForce { wing: position.wing(), card: CardId::default(), terms: *self, pieces: Vec::new() };
        matches!(self.on, Bearers::Own | Bearers::Enemy)
            .then(|| position.pieces_that(|id, _| effect.is_on(position, id)))
    }
}

impl Lasting {
    /// "roll 1 die fewer".
    pub fn what_they_do(self, number: Number) -> String {
        let term = |applies: bool, verb: &str, rest: String| {
            applies.then(|| format!("{} {rest}", number.verb(verb)))
        };
        let mut terms = [
            term(self.extra_move != 0, "move", words::farther(self.extra_move)),
            term(self.extra_dice != 0, "roll", words::more_dice(self.extra_dice)),
            term(
                self.dice_against != 0,
                "are",
                format!("attacked with {}", words::more_dice(self.dice_against)),
            ),
            term(self.ignores_flags > 0, "ignore", words::count(self.ignores_flags, "retreat")),
        ];
        if let Some(last) = terms[1..].iter_mut().flatten().next_back() {
            *last += match self.attacks {
                AttackRange::Any => "",
                AttackRange::Close => " in close combat",
                AttackRange::Ranged => " at range",
            };
        }
        words::list(terms.into_iter().flatten(), "and")
    }

    pub const fn does_nothing(self) -> bool {
        matches!(self, Self { extra_dice: 0, dice_against: 0, extra_move: 0, ignores_flags: 0, .. })
    }
}

/// It changes the orders that have been given already, as it will those to come.
pub fn put_in_force(play: &mut Play, effect: InForce) {
    for id in play.position().pieces_that(|id, _| effect.is_on(play.position(), id)) {
        let orders = &mut play.state.forces[id].orders;
        *orders = orders.map(|orders| orders.lengthened(effect.terms.extra_move));
    }
    play.state.cards.in_force.push(effect);
}

impl InForce {
    pub(in crate::engine) fn is_on(&self, position: Position, id: PieceId) -> bool {
        let piece = position.piece(id);
        self.terms.kinds.allows(piece.kind)
            && match self.terms.on {
                Bearers::Own => piece.wing == self.wing,
                Bearers::Enemy => piece.side != position.scenario.side_of(self.wing),
                Bearers::Ordered | Bearers::Defender | Bearers::Attacker => self.pieces.contains(&id),
            }
    }
}

impl<'a> Position<'a> {
    pub fn in_force_on(self, id: PieceId) -> impl Iterator<Item = &'a InForce> {
        self.state.cards.in_force.iter().filter(move |effect| effect.is_on(self, id))
    }
}

/// As a wing's turn opens, its lasting cards are discarded.
#[derive(Clone, Debug, PartialEq)]
pub struct Lapse;

impl Sequel for Lapse {
    fn run(self, play: &mut Play) {
        let (wing, cards) = (play.wing(), &mut play.state.cards);
        let taken_up = cards.on_table.extract_if(.., |(owner, _)| *owner == wing).map(|(_, card)| card);
        cards.piles[play.scenario.deck.pile_of(wing)].discards.extend(taken_up);
        let mut lapsed: Vec<CardId> =
            cards.in_force.extract_if(.., |effect| effect.wing == wing).map(|effect| effect.card).collect();
        lapsed.dedup();
        play.events.extend(lapsed.into_iter().map(|card| Event::Lapse { wing, card }));
    }
}
