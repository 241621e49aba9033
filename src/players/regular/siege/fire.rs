//! Sharing the defenders' fire among its targets, so as to break those that matter most.

use crate::engine::{Action, PieceId, Preview, Stance, View};

/// What each casualty is worth in itself, for the figures that it removes in time.
const ATTRITION: f64 = 0.023;
/// The same, against those who shoot back every turn.
const SILENCING: f64 = 0.043;
const PINNING: f64 = 0.8;
const LONE_MAN: f64 = 1.2;
/// No test is failed by more than this.
const MOST_CASUALTIES: u8 = 16;

struct Aim {
    action: Action,
    target: usize,
    hits: f64,
    men: u8,
    is_volley: bool,
}

struct Target {
    id: PieceId,
    /// What so many more casualties would be worth, from none up.
    worth: Vec<f64>,
    /// What so many more men firing would be worth, by pinning it.
    pinning: Vec<f64>,
    hits: f64,
    men: u8,
}

impl Target {
    fn new(view: View, id: PieceId) -> Self {
        let piece = view.piece(id);
        let each = |rate: f64| (0..=MOST_CASUALTIES).map(move |hits| rate * f64::from(hits));
        let worth = match view.breaking(id, MOST_CASUALTIES) {
            Some(breaks) => {
                let menace = menace(view, id);
                breaks.iter().zip(each(ATTRITION)).map(|(chance, toll)| chance * menace + toll).collect()
            }
            None if view.scenario().rules.units[piece.kind].figure().tallies_hits => {
                each(SILENCING).collect()
            }
            None => each(1.0).map(|hits| LONE_MAN * (1.0 - (-1.5 * hits).exp())).collect(),
        };
        let pinning = (0..=MOST_CASUALTIES).map_while(|men| Some(PINNING * view.pinning(id, men)?)).collect();
        Self { id, worth, pinning, hits: 0.0, men: 0 }
    }

    /// The dice spread the hits about their average.
    fn worth_of(&self, hits: f64, men: u8) -> f64 {
        let at = |hits: f64| {
            let hits = hits.clamp(0.0, f64::from(MOST_CASUALTIES) - 1e-9);
            self.worth[hits as usize] * (1.0 - hits.fract()) + self.worth[hits as usize + 1] * hits.fract()
        };
        let spread = (hits / 3.0).max(0.0).sqrt();
        let pinned = self.pinning.get(usize::from(men.min(MOST_CASUALTIES))).unwrap_or(&0.0);
        f64::midpoint(at(hits - spread), at(hits + spread)) + pinned + 1e-3 * hits
    }

    fn gain(&self, aim: &Aim) -> f64 {
        self.worth_of(self.hits + aim.hits, self.men.saturating_add(aim.men))
            - self.worth_of(self.hits, self.men)
    }
}

/// The lives that breaking a unit now would save.
fn menace(view: View, id: PieceId) -> f64 {
    let piece = view.piece(id);
    match piece.party.stance {
        _ if view.touched(id).next().is_some() => 6.0,
        Some(Stance::Over) => 3.4,
        _ if view.scenario().is_inside(piece.hex()) && !piece.moved => 3.0,
        Some(Stance::Charging) if !piece.moved => 1.15,
        Some(Stance::AtWall) => 1.05,
        _ => 0.55,
    }
}

/// Every action that fires, with its worth. Each party's share of the best plan found outranks all else,
/// and those with least choice fire first, so that the rest can answer to how the dice fall.
pub fn share_out(view: View) -> Vec<(Action, f64)> {
    let mut targets: Vec<Target> = Vec::new();
    let mut aim = |(&action, preview): (&Action, Option<Preview>)| {
        let Some(Preview::Fire(fire)) = preview else { return None };
        let target = targets.iter().position(|target| target.id == fire.targets[0]).unwrap_or_else(|| {
            targets.push(Target::new(view, fire.targets[0]));
            targets.len() - 1
        });
        Some(Aim { action, target, hits: fire.hits(), men: fire.men, is_volley: !fire.joined.is_empty() })
    };
    let aims: Vec<Aim> = view.actions().iter().zip(view.previews()).filter_map(&mut aim).collect();
    let mut parties: Vec<(&[Aim], Option<&Aim>)> = aims
        .chunk_by(|one, other| one.action.actor() == other.action.actor())
        .map(|aims| (aims, None))
        .collect();
    parties.sort_by_key(|(aims, _)| aims.len());
    for _ in 0..3 {
        for (aims, chosen) in &mut parties {
            if let Some(old) = chosen {
                targets[old.target].hits -= old.hits;
                targets[old.target].men = targets[old.target].men.saturating_sub(old.men);
            }
            let gains = aims
                .iter()
                .map(|aim| (aim, if aims.len() > 1 { targets[aim.target].gain(aim) } else { 0.0 }));
            *chosen = gains.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(aim, _)| aim);
            if let Some(new) = chosen {
                targets[new.target].hits += new.hits;
                targets[new.target].men = targets[new.target].men.saturating_add(new.men);
            }
        }
    }
    let worths = |&(aims, chosen): &(&[Aim], Option<&Aim>)| {
        let worth = |aim: &Aim| match chosen {
            Some(chosen) if chosen.action == aim.action => {
                10.0 + 1.0 / aims.len() as f64 + f64::from(u8::from(aim.is_volley))
            }
            _ => targets[aim.target].gain(aim),
        };
        aims.iter().map(|aim| (aim.action, worth(aim))).collect::<Vec<_>>()
    };
    parties.iter().flat_map(worths).collect()
}
