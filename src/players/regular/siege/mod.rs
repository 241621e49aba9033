//! Weighing actions in a siege. Worth is counted in the defenders' lives.

mod attack;
mod defence;
mod fire;

use std::cell::OnceCell;

use super::Evaluator;
use crate::engine::{Action, Asked, Preview, Sort};
use crate::hex::HexMap;

/// What is worked out once for a whole decision.
#[derive(Default)]
pub struct Survey {
    targets: OnceCell<Vec<(Action, f64)>>,
    post: OnceCell<defence::Post>,
    approaches: OnceCell<HexMap<u16>>,
}

impl Evaluator<'_> {
    /// A defender with one target fires first, and there is nothing to share out. Only an enemy inside may call for a volley.
    pub(super) fn only_shot(&self) -> Option<(Action, f64)> {
        let (scenario, actions) = (self.view.scenario(), self.view.actions());
        let is_outside = |action: &Action| action.hex().is_none_or(|hex| !scenario.is_inside(hex));
        let is_plain = scenario.rules.sort == Sort::Siege
            && self.view.is_asked(Asked::Attacks)
            && actions.iter().all(is_outside);
        let mut parties = actions.chunk_by(|one, other| one.actor() == other.actor()).filter(|_| is_plain);
        parties
            .find_map(|aims| if let [only @ Action::Battle(..)] = *aims { Some((only, 1.0)) } else { None })
    }

    pub(super) fn worth_in_siege(&self, action: Action) -> f64 {
        let view = self.view;
        let (rules, Some(side)) = (&view.scenario().rules, view.side()) else { return 0.0 };
        if rules.besieges(side) {
            return self.worth_to_attackers(action);
        }
        match action {
            Action::Battle(..) => {
                let targets = self.survey.targets.get_or_init(|| fire::share_out(view));
                let duel =
                    || f64::from(u8::from(matches!(view.preview(action), Some(Preview::Duels { .. }))));
                targets.iter().find(|(own, _)| *own == action).map_or_else(duel, |&(_, worth)| worth)
            }
            _ => self
                .survey
                .post
                .get_or_init(|| defence::Post::survey(view, side, self.style))
                .worth(view, action),
        }
    }
}
