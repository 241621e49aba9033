//! What cards are worth beyond the orders that they give: those that last, those that answer an attack, and those to keep.

use super::Field;
use crate::engine::scenario::{AttackRange, Reaction, StrikeFirst};
use crate::engine::{Action, CardId, Forecast, InForce, Outlook, PieceId, Preview, Step, View, WingId};

/// What it is worth to have an answer to an attack in hand.
const HOLDING: f64 = 0.12;
/// For each card to choose from, after the first.
const SCOUTING: f64 = 0.04;
/// The chance that each of the enemy's best attacks is made before a lasting card lapses.
const LIKELY: [f64; 4] = [0.8, 0.6, 0.4, 0.2];
/// The share of a retreat that is left for each flag that is ignored.
const UNSTEADY: f64 = 0.4;

/// A first strike that a wing may have in hand.
pub struct Ambush {
    pub against: AttackRange,
    pub strike: StrikeFirst,
    pub chance: f64,
}

/// Only the cards that this side has not seen can be in the wing's hand.
pub fn ambushes(view: View, wing: WingId) -> Vec<Ambush> {
    let ambush = |(card, reaction): (CardId, &Reaction)| {
        let (strike, unseen) = (reaction.strike_first?, view.unseen(wing));
        let others = unseen.iter().filter(|&&other| other != card).count();
        let misses = |dealt: usize| others.saturating_sub(dealt) as f64 / (unseen.len() - dealt) as f64;
        let chance = 1.0 - (0..view.hand_size(wing).min(unseen.len())).map(misses).product::<f64>();
        Some(Ambush { against: reaction.against, strike, chance })
    };
    view.scenario().reactions_of(wing).filter_map(ambush).collect()
}

impl Field<'_> {
    /// What playing a card in its own turn gains or gives up, apart from what it does on the board.
    pub(super) fn aside(&self, card: CardId) -> f64 {
        let (scenario, side) = (self.view().scenario(), self.view().side().unwrap_or_default());
        let reading = scenario.deck.reading(card, side);
        let looks = reading.alternatives[0]
            .iter()
            .map(|&effect| if let Step::Scout(scout) = &scenario.steps[effect] { scout.look - 1 } else { 0 });
        SCOUTING * f64::from(looks.max().unwrap_or(0))
            - if reading.reaction.is_some() { HOLDING } else { 0.0 }
    }

    /// By what it could do in a turn that began now.
    pub(super) fn worth_keeping(&self, now: View, card: CardId) -> f64 {
        let (trial, is_reaction) = (
            now.trial_of(card),
            now.scenario().deck.reading(card, now.side().unwrap_or_default()).reaction.is_some(),
        );
        let field = Field::new(trial.view(now.side()), self.style());
        field.worth_of_playing(card).max(if is_reaction { 2.0 * HOLDING } else { 0.0 })
    }

    /// Beyond letting the attack be rolled, and keeping the card.
    pub(super) fn worth_of_reacting(&self, now: View, action: Action) -> f64 {
        let harm = |Forecast { target, odds, .. }: &Forecast| {
            self.harm(
                now.piece(*target),
                Outlook {
                    losses: odds.expected_losses,
                    destroyed: odds.destroyed,
                    retreat: odds.driven_back,
                },
            )
        };
        let (Some(Preview::Attacks(without)), Some(Preview::Attacks(with))) =
            (now.preview(Action::Done), now.preview(action))
        else {
            return 0.0;
        };
        let ([before], [strike @ .., after]) = (&without[..], &with[..]) else { return 0.0 };
        let (dealt, stopped) = strike
            .first()
            .map_or((0.0, 0.0), |strike| (harm(strike), strike.odds.destroyed + strike.odds.driven_back));
        dealt + harm(before) - (1.0 - stopped) * harm(after) - HOLDING
    }

    /// The blows that this turn's lasting cards will spare this side. `then` is the board once they are played.
    pub(super) fn shelter(&self, then: View) -> f64 {
        let new: Vec<InForce> =
            then.in_force().iter().filter(|effect| effect.wing == self.view().turn()).cloned().collect();
        if new.is_empty() { 0.0 } else { self.blows_to_come(then, &[]) - self.blows_to_come(then, &new) }
    }

    fn blows_to_come(&self, then: View, effects: &[InForce]) -> f64 {
        let (scenario, forces) = (then.scenario(), then.forces());
        let units = |is_own: bool| {
            forces
                .iter()
                .filter(move |(_, piece)| !piece.is_leader && (Some(piece.side) == then.side()) == is_own)
                .map(|(id, _)| id)
        };
        let blow =
            |attacker: PieceId, target: PieceId| {
                let ([from, at], kind) = (
                    [attacker, target].map(|id| then.piece(id).hex()),
                    &scenario.rules.units[then.piece(attacker).kind],
                );
                let slowed = then.in_force_on(attacker).filter(|effect| effects.contains(effect));
                let moves = slowed
                    .fold(kind.moves, |moves, effect| moves.saturating_add_signed(effect.terms.extra_move));
                let range = from.distance(at).saturating_sub(moves.into()).max(1);
                let ((change, ignored), piece) =
                    (then.edge_from(effects, attacker, target, range), then.piece(target));
                let dice =
                    kind.dice_at(range)?.saturating_add_signed(change).saturating_sub(then.cover(from, at));
                let outlook = scenario
                    .outlook(piece.kind, piece.strength, then.room_to_retreat(target).saturating_add(ignored))
                    .of(dice);
                Some(self.harm(
                    piece,
                    Outlook { retreat: outlook.retreat * UNSTEADY.powi(ignored.into()), ..outlook },
                ))
            };
        let best = |attacker| units(true).filter_map(|target| blow(attacker, target)).fold(0.0, f64::max);
        let mut blows: Vec<f64> = units(false).map(best).collect();
        blows.sort_by(|one, other| other.total_cmp(one));
        blows.into_iter().zip(LIKELY).map(|(blow, chance)| blow * chance).sum()
    }
}
