//! The course of an attack: it is declared, its target's wing may answer with a card, and then it is rolled.

use smallvec::SmallVec;

use super::attack::{self, Attack};
use super::lasting;
use crate::engine::cards::lasting::put_in_force;
use crate::engine::cards::play_card::distinct;
use crate::engine::core::{
    Action, Bearers, CardId, Decide, InForce, Lasting, PieceId, Play, Position, Reaction, Refusal, Sequel,
    WingId, words,
};
use crate::engine::lists::{Event, Preview};
use crate::hex::Hex;

/// Begins one attack, or the two halves of a split. Every answer comes before any roll.
pub fn declare(play: &mut Play, attacks: impl IntoIterator<Item = Attack>) {
    let attacks: SmallVec<[Attack; 2]> = attacks.into_iter().collect();
    let Some(from) = attacks.first().map(|attack| play.state.forces[attack.attacker].hex()) else { return };
    let questions = attacks.iter().map(|attack| Reacting { attack: attack.clone(), from });
    let questions: SmallVec<[Reacting; 2]> =
        questions.filter(|question| question.could_be_answered(play.position())).collect();
    if questions.is_empty() {
        return attacks.into_iter().rev().for_each(|attack| play.follow_with(attack));
    }
    for attack in &attacks {
        let [piece, target] = [attack.attacker, attack.target].map(|id| &play.state.forces[id]);
        play.report(Event::Declare { piece: piece.badge(), from, target: target.badge(), to: target.hex() });
    }
    play.follow_with(Declared {
        attacks: attacks.into_vec(),
        from,
        allowed_for: play.state.cards.in_force.len(),
    });
    questions.into_iter().rev().for_each(|question| play.ask(question));
}

/// Whether an attacker is still where he declared his attack.
fn stands(position: Position, attacker: PieceId, from: Hex) -> bool {
    position.piece(attacker).strength > 0 && position.piece(attacker).hex() == from
}

impl Attack {
    /// With some effects that have been put in force since it was declared.
    fn under(self, position: Position, effects: &[InForce]) -> Self {
        let range = position.piece(self.attacker).hex().distance(position.piece(self.target).hex());
        let pool = lasting::for_attacker(position, effects, self.attacker, range, self.pool);
        let (pool, ignored_flags) =
            lasting::for_target(position, effects, self.target, range, (pool, self.ignored_flags));
        Self { pool, ignored_flags, ..self }
    }
}

/// Attacks that wait for the answers to them.
#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    attacks: Vec<Attack>,
    from: Hex,
    /// How many of the effects in force their dice already allow for.
    allowed_for: usize,
}

impl Sequel for Declared {
    fn run(self, play: &mut Play) {
        let (position, attacker) = (play.position(), self.attacks[0].attacker);
        let answers = &position.state.cards.in_force[self.allowed_for..];
        let attacks = self.attacks.into_iter().map(|attack| attack.under(position, answers));
        let attacks: Vec<Attack> = attacks
            .filter(|attack| stands(position, attacker, self.from) && attack.pool.dice() > 0)
            .collect();
        if attacks.is_empty() {
            play.report(Event::Foil { piece: play.state.forces[attacker].badge(), hex: self.from });
        }
        attacks.into_iter().rev().for_each(|attack| play.follow_with(attack));
    }
}

/// Whether the wing that is attacked plays a card.
#[derive(Clone, Debug, PartialEq)]
pub struct Reacting {
    pub(super) attack: Attack,
    from: Hex,
}

impl Reacting {
    fn reaction<'a>(&self, position: Position<'a>, card: CardId) -> Option<&'a Reaction> {
        position.scenario.deck.reading(card, position.piece(self.attack.target).side).reaction.as_ref()
    }

    /// It goes by the wing's deck and not by its hand, which being asked would otherwise give away.
    fn could_be_answered(&self, position: Position) -> bool {
        position
            .scenario
            .reactions_of(self.decider(position))
            .any(|(card, _)| self.is_answered_by(position, card))
    }

    fn is_answered_by(&self, position: Position, card: CardId) -> bool {
        let range = self.from.distance(position.piece(self.attack.target).hex());
        let bears = |effect: &InForce| position.state.forces.iter().any(|(id, _)| effect.is_on(position, id));
        stands(position, self.attack.attacker, self.from)
            && self.reaction(position, card).is_some_and(|reaction| reaction.against.includes(range))
            && (self.first_strike(position, card).is_some() || self.effects(position, card).iter().any(bears))
    }

    /// What a card would put in force.
    fn effects(&self, position: Position, card: CardId) -> Vec<InForce> {
        let effect = |&terms: &Lasting| {
            let piece = match terms.on {
                Bearers::Defender => Some(self.attack.target),
                Bearers::Attacker => Some(self.attack.attacker),
                Bearers::Ordered | Bearers::Own | Bearers::Enemy => None,
            };
            InForce { wing: self.decider(position), card, terms, pieces: piece.into_iter().collect() }
        };
        self.reaction(position, card).iter().flat_map(|reaction| &reaction.lasting).map(effect).collect()
    }

    /// The blow that a card would let the target strike, with the card's own lasting effects allowed for.
    fn first_strike(&self, position: Position, card: CardId) -> Option<Attack> {
        let (terms, striker) = (self.reaction(position, card)?.strike_first?, self.attack.target);
        let (pool, ignored_flags) =
            attack::dice_with(position, striker, position.piece(striker).hex(), self.from, terms.extra_dice)
                .ok()?;
        let strike = Attack { attacker: striker, target: self.attack.attacker, pool, ignored_flags };
        Some(strike.under(position, &self.effects(position, card)))
            .filter(|strike| terms.kinds.allows(position.piece(striker).kind) && strike.pool.dice() > 0)
    }
}

impl Decide for Reacting {
    fn prompt(&self, position: Position) -> String {
        let Attack { attacker, target, ref pool, .. } = self.attack;
        let name = |id| format!("{} {}", position.kind(id).name, position.piece(id).hex());
        format!(
            "{} attacks your {} with {}. Answer it?",
            words::capital(&name(attacker)),
            name(target),
            words::dice(pool.dice())
        )
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        // An answer to the other half of a split may have ended the attack.
        if self.could_be_answered(position) {
            let hand = distinct(&position.state.cards.hands[self.decider(position)]);
            actions.extend(hand.filter(|&card| self.is_answered_by(position, card)).map(Action::React));
            actions.push(Action::Done);
        }
    }

    fn apply(self, play: &mut Play, action: Action) {
        let (Action::React(card), position) = (action, play.position()) else { return };
        let (wing, strike, effects) =
            (self.decider(position), self.first_strike(position, card), self.effects(position, card));
        let cards = &mut play.state.cards;
        let Some(place) = cards.hands[wing].iter().position(|&held| held == card) else { return };
        cards.hands[wing].remove(place);
        cards.put_away(play.scenario, wing, card, !effects.is_empty());
        play.report(Event::React { wing, card });
        let drawn = play.take_top_card(wing);
        play.add_to_hand(wing, drawn);
        for effect in effects {
            put_in_force(play, effect);
        }
        if let Some(strike) = strike {
            strike.run(play);
        }
    }

    fn decider(&self, position: Position) -> WingId {
        position.piece(self.attack.target).wing
    }

    fn is_always_asked(&self) -> bool {
        true
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.attack.target)
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "No card".into())
    }

    /// Any first strike, and then the attack as it would be rolled.
    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let (strike, effects) = action
            .card()
            .map(|card| (self.first_strike(position, card), self.effects(position, card)))
            .unwrap_or_default();
        Some(Preview::of_attacks(
            position,
            strike.into_iter().chain([self.attack.clone().under(position, &effects)]),
        ))
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::React(card) = action else { return None };
        let is_held = position.state.cards.hands[self.decider(position)].contains(&card);
        Some(Refusal::new(if is_held {
            "That card is no answer to this attack."
        } else {
            "That card is not in your hand."
        }))
    }
}
