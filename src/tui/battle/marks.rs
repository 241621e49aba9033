//! What a decision lights on the board.

use super::choices::{Choice, Place};
use super::{BattleScreen, Pointer};
use crate::engine::Asked;
use crate::engine::{Action, Preview, Refusal, Step, View};
use crate::players::Intention;
use crate::tui::board::{Label, Light, Marks, PLANNED, Sign, Slot, Stroke, StrokeKind};

/// From here it could still battle.
pub const MAY_BATTLE: char = '+';
/// From here it would have a target.
pub const HAS_TARGET: char = '!';
/// It has an order, or the card pointed at could give it one.
pub const ORDERED: char = '•';

pub const IN_THE_WAY: char = '×';

impl Choice {
    pub(super) fn label(&self) -> Option<Label> {
        let Place::Board(hex, slot) = self.place else { return None };
        let (light, sign) = match self.preview {
            Some(Preview::Move { best_dice: dice @ 1.., .. }) => (Light::Target, Some(Sign::Dice(dice))),
            Some(Preview::Orders(_)) if !self.armed.is_empty() => {
                (Light::Target, Some(Sign::Glyph(HAS_TARGET)))
            }
            Some(
                Preview::Move { fights: true, .. }
                | Preview::Closing { defenders: 1.., .. }
                | Preview::Manoeuvre { cards: Some(_), .. },
            ) => (Light::Target, Some(Sign::Glyph(HAS_TARGET))),
            Some(Preview::Move { may_battle: true, .. }) => (Light::Choice, Some(Sign::Glyph(MAY_BATTLE))),
            Some(
                Preview::Move { .. }
                | Preview::Closing { flank: None, .. }
                | Preview::Errand { roll: Some(_), .. },
            ) => (Light::March, None),
            Some(
                Preview::Attacks(_)
                | Preview::Fire(_)
                | Preview::Duels { .. }
                | Preview::Hands(_)
                | Preview::Chance(_),
            ) => (Light::Target, None),
            _ => (Light::Choice, None),
        };
        Some(Label { hex, slot, glyph: self.key.unwrap_or('·'), sign, light })
    }
}

/// For an onlooker: the units that a card has ordered.
pub fn mark_orders(view: View, marks: &mut Marks) {
    for (_, piece) in
        view.forces().iter().filter(|(_, piece)| piece.orders.is_some() && view.card_in_play().is_some())
    {
        marks.flag(piece.hex(), ORDERED, Light::Subject);
    }
}

/// An attack that waits to be answered.
pub fn mark_declared(view: View, marks: &mut Marks) {
    if let Some([attacker, target]) = view.declared() {
        marks.lights.insert(view.piece(attacker).hex(), Light::Subject);
        marks.flag(view.piece(target).hex(), HAS_TARGET, Light::Target);
    }
}

impl BattleScreen {
    /// The plan is on the board until the player takes up a piece, or has other choices to look at there.
    pub(super) fn shown_proposal(&self) -> &[Intention] {
        self.choices
            .proposal
            .as_deref()
            .filter(|_| {
                self.threats.is_none()
                    && self.choices.selected.is_none()
                    && (self.choices.all.len() < 12 || self.choices.is_posting())
            })
            .unwrap_or_default()
    }

    /// They are shaded all through the step in which they matter.
    pub(super) fn shows_bands(&self, view: View) -> bool {
        view.is_asked(Asked::Manoeuvre)
            || (self.choices.is_posting() && matches!(view.scenario().steps[view.step()], Step::Approach(_)))
    }

    /// Where every piece is to fire, lighting each would say nothing.
    pub(super) fn mark_proposal(&self, marks: &mut Marks, all_fire: bool) {
        for Intention { action, from, to, .. } in self.shown_proposal() {
            let is_attack = matches!(action, Action::Battle(..));
            marks.lights.extend(from.filter(|_| !(is_attack && all_fire)).map(|from| (from, Light::Subject)));
            match *to {
                Some(to) if is_attack => marks.flag(to, HAS_TARGET, Light::Target),
                Some(to) => marks.flag(to, PLANNED, Light::Choice),
                None => {}
            }
        }
    }

    pub(super) fn mark_decision(&self, view: View, marks: &mut Marks) {
        let is_open = |&hex: &_| {
            let there = view.forces().foremost_at(hex);
            view.scenario().is_passable(hex)
                && there.is_none_or(|piece| Some(view.piece(piece).side) == view.side())
        };
        for hex in view.scenario().board.grid.hexes().filter(is_open) {
            if let Some(dice @ 1..) = self.threats.as_ref().map(|threats| threats[hex]) {
                marks.flag(hex, char::from_digit(dice.into(), 10).unwrap_or('+'), Light::Threat(dice));
            }
        }

        // While orders are given, it is those with one; after that, those still to act.
        let is_ordering = view.is_asked(Asked::Orders);

        marks.shades = view
            .side()
            .filter(|_| self.shows_bands(view) && self.threats.is_none())
            .map(|side| view.bands(side));
        for (id, light) in
            view.melee().into_iter().flat_map(|melee| melee.leads).zip([Light::Subject, Light::Target])
        {
            marks.lights.insert(view.piece(id).hex(), light);
        }
        let is_all_waiting = view.scenario().rules.wings_share_turn && self.choices.selected.is_none();
        let is_waiting = |id| self.choices.actors.contains(&id) && self.choices.selected != Some(id);
        for (_, piece) in view.forces().iter().filter(|&(id, piece)| {
            self.threats.is_none()
                && !is_all_waiting
                && piece.orders.is_some()
                && (is_ordering || is_waiting(id))
        }) {
            marks.labels.push(Label {
                hex: piece.hex(),
                slot: Slot::Main,
                glyph: ORDERED,
                sign: None,
                light: Light::Subject,
            });
        }
        self.mark_proposal(marks, is_all_waiting);
        // The paler light is for telling a march from a move with a battle, where there are both.
        let labels =
            || self.choices.all.iter().filter(|_| !self.choices.hides_labels()).filter_map(Choice::label);
        let all_march = labels().all(|label| label.light == Light::March);
        for label in
            labels().map(|label| if all_march { Label { light: Light::Choice, ..label } } else { label })
        {
            if self.threats.is_none() && !self.choices.is_posting() && marks.shades.is_none() {
                marks.lights.entry(label.hex).or_insert(label.light);
            }
            marks.labels.push(label);
        }
        if let Some(subject) = self.choices.selected.or(view.subject()) {
            let (hex, dice) = (view.piece(subject).hex(), view.best_dice(subject));
            marks.lights.insert(hex, Light::Subject);
            if dice > 0 && view.is_asked(Asked::Moves) {
                marks.labels.push(Label {
                    hex,
                    slot: Slot::Main,
                    glyph: HAS_TARGET,
                    sign: Some(Sign::Dice(dice)),
                    light: Light::Subject,
                });
            }
        }

        self.mark_pointed(view, marks);
    }

    /// What the choice under the pointer would do, or what is in the way.
    fn mark_pointed(&self, view: View, marks: &mut Marks) {
        if let Some(pointed) = self.choices.under(self.pointer).map(|index| &self.choices.all[index]) {
            for &hex in &pointed.reach.hexes {
                let (glyph, light) = if pointed.armed.contains(&hex) {
                    (HAS_TARGET, Light::Target)
                } else {
                    (ORDERED, Light::Choice)
                };
                marks.flag(hex, glyph, light);
            }
            match &pointed.preview {
                Some(Preview::Works(works)) => marks.planned.extend(works),
                Some(Preview::Closing { flank, .. }) => {
                    marks.lights.extend(flank.map(|flank| (flank, Light::Target)))
                }
                Some(Preview::Errand { path, .. } | Preview::Manoeuvre { path, .. }) => {
                    marks.lights.extend(path.iter().map(|&hex| (hex, Light::Subject)))
                }
                Some(Preview::Attacks(attacks)) if pointed.is_attack() => {
                    marks.lights.extend(
                        attacks.iter().map(|attack| (view.piece(attack.target).hex(), Light::Target)),
                    );
                }
                _ => {}
            }
        }
        if let Some(culprit) =
            self.notice.clone().or_else(|| self.no_shot(view)).and_then(|refusal| refusal.culprit)
        {
            marks.lights.insert(culprit, Light::Culprit);
            if let (Some(piece), Pointer::Board(to)) =
                (self.choices.selected.or(view.subject()), self.pointer)
            {
                marks.strokes.push(Stroke { from: view.piece(piece).hex(), to, kind: StrokeKind::Blocked });
            }
            if marks.labels.iter().all(|label| label.hex != culprit || !label.glyph.is_alphabetic()) {
                marks.flag(culprit, IN_THE_WAY, Light::Culprit);
            }
        }
    }

    /// Why the enemy under the cursor cannot be attacked. It is shown without being asked for.
    pub(super) fn no_shot(&self, view: View) -> Option<Refusal> {
        let Pointer::Board(hex) = self.pointer else { return None };
        let is_enemy = Some(view.piece(view.forces().foremost_at(hex)?).side) != view.side();
        let is_aiming = self.choices.all.first()?.is_attack();
        self.refusal_at(view, hex).filter(|_| is_enemy && is_aiming)
    }
}
