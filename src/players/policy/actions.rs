//! The policy's facts about an action itself: what it is, and what its preview promises.

use super::survey::Survey;
use crate::engine::scenario::{MeleeCard, Role};
use crate::engine::{Action, Formation, Nerve, PieceId, Preview, Purpose, Sort, Stance, View};
use crate::hex::Hex;
use crate::players::fact::{flag, share};

/// Each has a fact of its own, in this order.
#[derive(Clone, Copy)]
enum About {
    Moving,
    Staying,
    Forming,
    Picking,
    Searching,
    Digging,
    Posting,
    Attacking,
    Range,
    TargetSize,
    TargetLed,
    TargetCharging,
    TargetHalted,
    TargetCasualties,
    Men,
    OneMan,
    AllMen,
    WithLeader,
    Aid,
    NoAid,
    CardNumber,
    FireCard,
    GivingUp,
    WhichArea,
    Holding,
    Raising,
    RedoubtSize,
    Hits,
    Accuracy,
    Success,
    Risk,
    ForMorale,
    Opponents,
    Fights,
    CardsInHand,
    Pace,
    Square,
    Charges,
    UnderFire,
    AtWall,
    CanCross,
}

pub const COUNT: usize = About::CanCross as usize + 1;

struct Deed([f32; COUNT]);

/// With the piece and the hex that tell most about it: where its own piece would be, or where its target is.
pub fn describe(
    survey: &Survey,
    action: Action,
    id: Option<PieceId>,
) -> ([f32; COUNT], Option<(PieceId, Hex)>) {
    let (view, mut deed) = (survey.view, Deed([0.0; COUNT]));
    // A party's moves are many and slow to preview, and its facts at the hex say as much.
    let is_plain = matches!(action, Action::Done | Action::Pick(_) | Action::Order(_) | Action::Play(_))
        || (view.scenario().rules.sort == Sort::Figures
            && matches!(action, Action::Move(..) | Action::To(_)));
    let preview = if is_plain { None } else { survey.evaluator.preview(action) };
    deed.note_action(view, action, id);
    if let Some(preview) = preview {
        deed.note_preview(preview);
    }
    let place = match (action, preview) {
        (Action::Battle(attacker, at), _) => {
            let target = match preview {
                Some(Preview::Fire(fire)) => fire.targets.first().copied(),
                _ => view.forces().at(at).next(),
            };
            deed.set([(About::Range, share(view.piece(attacker).hex().distance(at), 4.0))]);
            target.inspect(|&target| deed.note_target(view, target)).map(|target| (target, at))
        }
        (Action::Done | Action::Stay | Action::Form, _) => id.map(|id| (id, view.piece(id).hex())),
        _ => id.zip(action.hex()),
    };
    (deed.0, place)
}

impl Deed {
    fn set<const N: usize>(&mut self, facts: [(About, f32); N]) {
        for (about, value) in facts {
            self.0[about as usize] = value;
        }
    }

    fn note_action(&mut self, view: View, action: Action, id: Option<PieceId>) {
        let (scenario, rules) = (view.scenario(), &view.scenario().rules);
        match action {
            Action::Move(..) | Action::To(_) | Action::Retreat(_) => self.set([(About::Moving, 1.0)]),
            Action::Done | Action::Stay => self.set([(About::Staying, 1.0)]),
            Action::Form => self.set([(About::Forming, 1.0)]),
            Action::Search(_) => self.set([(About::Searching, 1.0)]),
            Action::Dig(_) => self.set([(About::Digging, 1.0)]),
            Action::Post(_) => self.set([(About::Posting, 1.0)]),
            Action::Battle(..) => self.set([(About::Attacking, 1.0)]),
            Action::Pick(chosen) | Action::Target(chosen) | Action::Order(chosen) => {
                self.set([(About::Picking, 1.0)]);
                if id != Some(chosen) {
                    self.note_target(view, chosen);
                }
            }
            Action::Take(men) | Action::TakeLed(men) => self.set([
                (About::Men, share(men, 3.0)),
                (About::OneMan, flag(men == 1)),
                (About::AllMen, flag(id.is_some_and(|id| view.piece(id).strength == men))),
                (About::WithLeader, flag(action == Action::TakeLed(men))),
            ]),
            Action::Aid(aid) => self.set([(About::Aid, share(aid, 15.0)), (About::NoAid, flag(aid == 0))]),
            Action::Play(card) => match scenario.deck.cards[card].melee {
                Some(MeleeCard::Number(number)) => self.set([(About::CardNumber, share(number, 1.5) - 2.0)]),
                melee => self.set([(About::FireCard, 2.0 * flag(melee.is_some()))]),
            },
            Action::GiveUp(area) => {
                let place = rules.zones_that_are(Role::Area).position(|other| other == area);
                self.set([(About::GivingUp, 2.0), (About::WhichArea, place.unwrap_or(0) as f32)]);
            }
            Action::Hold(_) => self.set([(About::Holding, 2.0)]),
            Action::Raise(zone) => {
                let size = rules.zones[zone].site.as_ref().map_or(0.0, |site| share(site.holds, 5.0));
                self.set([(About::Raising, 2.0), (About::RedoubtSize, size)]);
            }
            _ => {}
        }
    }

    fn note_target(&mut self, view: View, id: PieceId) {
        let (target, party) = (view.piece(id), view.piece(id).party);
        self.set([
            (About::TargetSize, share(target.strength, 6.0).sqrt()),
            (About::TargetLed, flag(party.key.is_some())),
            (About::TargetCharging, flag(target.charging || party.stance == Some(Stance::Charging))),
            (About::TargetHalted, flag(party.nerve != Nerve::Steady)),
            (About::TargetCasualties, share(target.casualties, 4.0)),
        ]);
    }

    fn note_preview(&mut self, preview: &Preview) {
        match *preview {
            Preview::Move { fights, .. } => self.set([(About::Fights, flag(fights))]),
            Preview::Fire(ref fire) => self.set([
                (About::Hits, fire.hits() as f32),
                (About::Accuracy, 2.0 * fire.hits() as f32 / f32::from(fire.men.max(1))),
            ]),
            Preview::Duels { figures: [_, theirs], ref odds } => self.set([
                (About::Fights, 1.0),
                (About::Success, 2.0 * odds.win as f32),
                (About::Opponents, share(theirs, 3.0)),
            ]),
            Preview::Gait { hexes, formation, charges } => self.set([
                (About::Pace, hexes as f32 / 4.0),
                (About::Square, 2.0 * flag(formation == Formation::Square)),
                (About::Charges, 2.0 * flag(charges)),
            ]),
            Preview::Closing { flank, defenders, can_cross } => self.set([
                (About::AtWall, flag(flank.is_some())),
                (About::Opponents, share(defenders, 5.0)),
                (About::Fights, flag(defenders > 0)),
                (About::CanCross, flag(can_cross)),
            ]),
            Preview::Errand { arrives, fights, .. } => {
                self.set([(About::Success, arrives as f32), (About::Fights, flag(fights))]);
            }
            Preview::Manoeuvre { chance, is_charge, is_under_fire, cards, .. } => {
                self.set([
                    (About::Risk, 3.0 * (1.0 - chance as f32)),
                    (About::Charges, flag(is_charge)),
                    (About::UnderFire, flag(is_under_fire)),
                ]);
                if let Some(cards) = cards {
                    self.note_preview(&Preview::Hands(cards));
                }
            }
            Preview::Hands([ours, theirs]) => {
                self.set([(About::Fights, 1.0), (About::CardsInHand, share(ours, 2.0) - share(theirs, 2.0))]);
            }
            Preview::Aid { purpose, chance, risk, .. } => self.set([
                (About::Success, 2.0 * chance as f32),
                (About::Risk, 2.0 * risk as f32),
                (About::ForMorale, flag(purpose == Purpose::Morale)),
            ]),
            _ => {}
        }
    }
}
