//! A preview as rows of figures: what is rolled and why, then the chances.

use crate::engine::core::words::dice;
use crate::engine::core::words::{count_as, percent};
use crate::engine::core::{Action, Formation, Roll, View};
use crate::engine::lists::Preview;
use crate::engine::shared::modifiers::Modifiers;
use crate::engine::shared::shot::Fire;
use crate::engine::units::odds::Forecast;
use crate::engine::units::wording::reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Heading,
    Reason,
    Result,
}

pub struct ForecastRow {
    pub rank: Rank,
    pub name: String,
    pub value: String,
    /// Where the value is one.
    pub chance: Option<f64>,
}

fn row(rank: Rank, name: impl Into<String>, value: impl Into<String>) -> ForecastRow {
    ForecastRow { rank, name: name.into(), value: value.into(), chance: None }
}

fn result(name: &str, chance: f64) -> ForecastRow {
    ForecastRow { chance: Some(chance), ..row(Rank::Result, name, percent(chance)) }
}

/// The one figure that stands beside a choice in a list.
pub fn headline(preview: &Preview) -> Option<String> {
    match preview {
        Preview::Attacks(attacks) if attacks.len() == 1 => Some(dice(attacks[0].pool.dice())),
        Preview::Fire(fire) if fire.shots.iter().all(|shot| shot.roll.sides == Roll::MOST_SIDES) => {
            Some(percent(1.0 - fire.odds()[0]))
        }
        Preview::Fire(fire) => Some(dice(fire.dice())),
        Preview::Manoeuvre { chance, .. } => Some(format!("obeys {}", percent(*chance))),
        Preview::Errand { arrives, .. } => Some(format!("arrive {}", percent(*arrives))),
        Preview::Hands([ours, theirs]) => Some(format!("{ours} v {theirs}")),
        Preview::Duels { figures: [ours, theirs], .. } => Some(format!("{ours} v {theirs}")),
        _ => None,
    }
}

/// What fire would do: the figures hit, or the casualties and what they would mean.
fn toll(view: View, fire: &Fire) -> Vec<ForecastRow> {
    let (odds, target) = (fire.odds(), view.piece(fire.targets[0]));
    if let Some(morale) = view.morale(fire.targets[0], fire.shots[0].markers) {
        return vec![result("then it stands", morale)];
    }
    if !view.scenario().rules.units[target.kind].figure().tallies_hits {
        return vec![
            result("any hit", 1.0 - odds[0]),
            row(Rank::Result, "expected", format!("{:.1} of {}", fire.expected_hits(), fire.exposed)),
        ];
    }
    let breaks = view.breaking(fire.targets[0], fire.dice()).map(|breaks| {
        let after: f64 = breaks.iter().zip(&odds).map(|(breaks, chance)| breaks * chance).sum();
        row(Rank::Result, "breaks", format!("{} → {}", percent(breaks[0]), percent(after)))
    });
    let so_far =
        (target.casualties > 0).then(|| row(Rank::Reason, "hits so far", target.casualties.to_string()));
    let expected = row(Rank::Result, "hits expected", format!("{:.1}", fire.hits()));
    let pinned = view.pinning(fire.targets[0], fire.men).map(|chance| result("pinned", chance));
    so_far.into_iter().chain([expected]).chain(breaks).chain(pinned).collect()
}

/// What the fire of several parties at one unit is likely to do: "85% to break".
pub fn prospect(view: View, actions: impl Iterator<Item = Action>) -> Option<String> {
    let mut fires = actions.filter_map(|action| {
        if let Some(Preview::Fire(fire)) = view.preview(action) { Some(fire) } else { None }
    });
    let mut all = fires.next()?;
    for fire in fires {
        all.shots.extend(fire.shots);
        all.men = all.men.saturating_add(fire.men);
    }
    match (view.breaking(all.targets[0], all.dice()), view.pinning(all.targets[0], all.men)) {
        (Some(breaks), _) => Some(format!(
            "{} to break",
            percent(breaks.iter().zip(all.odds()).map(|(breaks, chance)| breaks * chance).sum())
        )),
        (_, Some(chance)) => Some(format!("{} to pin", percent(chance))),
        _ => (all.exposed == 1).then(|| format!("{} to kill", percent(1.0 - all.odds()[0]))),
    }
}

fn chances(results: &[(&str, f64)]) -> Vec<ForecastRow> {
    results.iter().filter(|(_, chance)| *chance > 0.0).map(|&(name, chance)| result(name, chance)).collect()
}

fn reasons(whose: &str, modifiers: &Modifiers) -> Vec<ForecastRow> {
    let name = |reason: Option<&str>| format!("{whose}{}", reason.unwrap_or("side"));
    modifiers
        .iter()
        .map(|applied| row(Rank::Reason, name(applied.name()), format!("{:+}", applied.by)))
        .collect()
}

fn battle_dice(view: View, Forecast { pool, odds, .. }: &Forecast) -> Vec<ForecastRow> {
    let terms = pool.terms().iter().enumerate().map(|(index, term)| {
        let value = match term.dice {
            0 => String::new(),
            dice if index == 0 => dice.to_string(),
            dice => format!("{dice:+}"),
        };
        row(Rank::Reason, reason(view.scenario(), term.reason), value)
    });
    let results = [
        ("destroyed", odds.destroyed),
        ("weakened", odds.damaged),
        ("driven back", odds.driven_back),
        ("unharmed", odds.unharmed),
    ];
    terms.chain(chances(&results)).collect()
}

pub fn forecast(view: View, preview: &Preview) -> Vec<ForecastRow> {
    let mut rows = Vec::new();
    match preview {
        Preview::Attacks(attacks) => {
            for attack @ Forecast { target, pool, .. } in attacks {
                let heading =
                    || row(Rank::Heading, format!("At {}", view.piece(*target).hex()), dice(pool.dice()));
                rows.extend((attacks.len() > 1).then(heading).into_iter().chain(battle_dice(view, attack)));
            }
        }
        Preview::Fire(fire) => {
            for shot in &fire.shots {
                let weapon = &view.scenario().rules.weapons[shot.weapon];
                rows.push(row(
                    Rank::Reason,
                    format!("{} {}", shot.roll, weapon.name),
                    weapon.needs.to_string(),
                ));
                rows.extend(reasons("", &shot.modifiers));
                rows.extend(shot.confirm.map(|confirm| row(Rank::Reason, "then again", confirm.to_string())));
                rows.extend(chances(&[("each die", shot.chance())]));
            }
            rows.extend((!fire.joined.is_empty()).then(|| row(Rank::Reason, "a volley", "")));
            rows.extend(toll(view, fire));
        }
        Preview::Duels { odds, .. } => {
            rows.extend(
                reasons("our ", &odds.modifiers[0]).into_iter().chain(reasons("their ", &odds.modifiers[1])),
            );
            rows.extend(chances(&[("win a duel", odds.win), ("tie", odds.tie), ("lose", odds.lose)]));
        }
        Preview::Gait { hexes, formation, charges } => {
            rows.push(row(Rank::Result, "on average", format!("{hexes:.1} hexes")));
            rows.extend(
                (*formation == Formation::Square).then(|| row(Rank::Reason, "ready for a charge", "")),
            );
            rows.extend(charges.then(|| row(Rank::Reason, "may reach the enemy", "")));
        }
        Preview::Move { may_battle, best_dice, fights, path } => {
            rows.push(match (may_battle, best_dice) {
                (true, 0) => row(Rank::Result, "no target from there", ""),
                (true, _) => row(Rank::Result, "best attack", dice(*best_dice)),
                _ if view.scenario().sort().counts_men() => {
                    row(Rank::Result, count_as(path.len() as u32, "hex", "hexes"), "")
                }
                _ => row(Rank::Result, "no battle after it", ""),
            });
            rows.extend(fights.then(|| row(Rank::Result, "next to the enemy", "")));
        }
        Preview::Closing { flank, defenders, .. } => {
            rows.extend(flank.map(|flank| row(Rank::Result, "its second hex", flank.to_string())));
            rows.extend((*defenders > 0).then(|| row(Rank::Result, "men to fight", defenders.to_string())));
        }
        Preview::Errand { roll, arrives, fights, .. } => {
            rows.push(roll.map_or(row(Rank::Reason, "no roll needed", ""), |roll| {
                row(Rank::Reason, "inches", roll.to_string())
            }));
            rows.extend(roll.map(|_| result("there this turn", *arrives)));
            rows.extend(fights.then(|| row(Rank::Result, "next to the enemy", "")));
        }
        Preview::Manoeuvre { chance, is_charge, is_under_fire, cards, .. } => {
            let facts = [
                (*chance >= 1.0, "no roll needed"),
                (*is_charge, "a charge"),
                (*is_under_fire, "under fire"),
            ];
            rows.extend(
                facts.into_iter().filter(|&(holds, _)| holds).map(|(_, fact)| row(Rank::Reason, fact, "")),
            );
            rows.extend(
                cards.map(|[ours, theirs]| row(Rank::Result, "melee cards", format!("{ours} v {theirs}"))),
            );
        }
        Preview::Hands([ours, theirs]) => {
            rows = vec![
                row(Rank::Result, "our cards", ours.to_string()),
                row(Rank::Result, "theirs", theirs.to_string()),
            ]
        }
        Preview::Aid { needs, modifiers, chance, risk, .. } => {
            rows.push(row(Rank::Reason, "needs", needs.to_string()));
            rows.extend(
                reasons("", modifiers)
                    .into_iter()
                    .chain(chances(&[("passes", *chance), ("he is killed", *risk)])),
            );
        }
        Preview::Chance(chance) => rows = chances(&[("chance", *chance)]),
        Preview::Orders(_) | Preview::Toll(_) | Preview::Works(_) => {}
    }
    rows
}
