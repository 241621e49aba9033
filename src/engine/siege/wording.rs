//! A siege in words: its events and its walls.

use super::rules::SiegeSort;
use super::state::{Blaze, Redoubt, Ruin};
use crate::engine::core::words::{capital, count};
use crate::engine::core::{
    Action, Badge, Barrier, Definition, Kind, PieceId, Position, Purpose, Role, Scenario, SortWording,
    Stance, Storey, View, Weight, Work,
};
use crate::engine::figures::rules::FigureSort;
use crate::engine::figures::wording::entry_with;
use crate::engine::lists::Event;
use crate::engine::shared::wording::weapons;
use crate::hex::{Direction, Hex};

impl SortWording for SiegeSort {
    /// So many dice are thrown that only what comes of them is news.
    fn weight(&self, _: &Scenario, event: &Event) -> Option<Weight> {
        Some(match *event {
            Event::Stance { stance: Stance::Lying | Stance::Charging, .. }
            | Event::Arrive { .. }
            | Event::Gait { .. }
            | Event::Track { .. }
            | Event::Enter { .. } => Weight::Silent,
            Event::Blaze { now, was }
                if now.ruin == was.ruin && now.burning.is_some() == was.burning.is_some() =>
            {
                Weight::Detail
            }
            Event::Stance { stance: Stance::Over, .. }
            | Event::Blaze { .. }
            | Event::Damage { was: Some(_), .. } => Weight::Grave,

            Event::Throw(_) | Event::Casualties { by: Purpose::Toll, key: None, .. } => Weight::Detail,
            Event::Move(_) | Event::Retreat(_) => Weight::Detail,
            _ => return None,
        })
    }

    fn event(&self, scenario: &Scenario, event: &Event) -> Option<String> {
        let rules = &scenario.rules;
        let who = |badge: Badge, hex: Hex| format!("{} {hex}", capital(&self.title(scenario, badge)));
        Some(match *event {
            Event::Stance { piece, hex, stance, .. } => {
                match facing(scenario, hex).filter(|_| stance == Stance::AtWall) {
                    Some(place) => format!("{} reaches {place}.", who(piece, hex)),
                    None => format!("{} is {}.", who(piece, hex), stance.name()),
                }
            }
            Event::Toll { piece, hex, casualties } => {
                format!("{}: {} (not all kill).", who(piece, hex), count(casualties, "hit"))
            }
            Event::Break { piece, hex } => format!("{} breaks.", who(piece, hex)),
            Event::Climb { roof, .. } if scenario.storey(roof) == Storey::Room => {
                format!("A man breaks into {} at {roof}.", place_of(scenario, roof))
            }
            Event::Climb { roof, .. } => format!("A man climbs {}.", place_of(scenario, roof)),
            Event::Dig { hex, side, .. } => format!("A man at {hex} starts digging {}.", side.name()),
            Event::Thinned { zone } => format!("The enemy sees men leave {}.", rules.zones[zone].name),
            Event::Damage { work, was: Some(was) } => match rules.features[was].barrier {
                Some(Barrier::Door) => format!("The door of {} gives way.", work.hex),
                _ => format!("A hole is through from {} to {}.", work.hex, work.beyond()),
            },
            Event::Damage { work, was: None }
                if rules.features[work.kind].barrier == Some(Barrier::Solid) =>
            {
                format!("Digging at {}: {}.", work.hex, damage_taken(scenario, work))
            }
            Event::Damage { work, was: None } => {
                format!(
                    "{} {}: {}.",
                    capital(&rules.features[work.kind].name),
                    work.hex,
                    damage_taken(scenario, work)
                )
            }
            Event::Blaze { now, was } => blaze(scenario, now, was),
            Event::Redoubt(Redoubt { site, turns_left: 0 }) => {
                format!("{} is finished.", capital(&rules.zones[site].name))
            }
            Event::Redoubt(Redoubt { site, turns_left }) => {
                format!("{} needs {} of work.", capital(&rules.zones[site].name), count(turns_left, "turn"))
            }
            Event::GiveUp { zone } => format!("The order goes round to give up {}.", rules.zones[zone].name),
            Event::Hold { zone } => format!("The order goes round to hold {}.", rules.zones[zone].name),
            _ => return FigureSort.event(scenario, event),
        })
    }

    fn kind(&self, scenario: &Scenario, kind: &Kind) -> String {
        entry_with(
            scenario,
            kind,
            kind.siege()
                .front_rank
                .map(|rank| format!("Has a front rank of {rank}, and takes up two hexes at a wall.")),
        )
    }

    fn barrier(&self, barrier: Barrier) -> &'static str {
        match barrier {
            Barrier::Wall => "It is fought across, and a unit can climb it.",
            Barrier::Solid => "Nobody fights across it. It can be dug through from a room.",
            Barrier::Door => "Nobody fights through it. A unit can batter it.",
            Barrier::Gap => "Single men fight through it.",
        }
    }

    fn battle_page(&self, scenario: &Scenario) -> Vec<Definition> {
        let yard = if scenario.rules.walls_block_fire { "only at those inside" } else { "all round" };
        let arc = format!(
            "Men at a wall or loophole fire within 45 degrees of the way that it faces, and at a wall \
             also on an enemy inside. From a roof or a redoubt they fire all round, and from the yard {yard}. \
             A unit that is lying down outside the walls is no target."
        );
        weapons(scenario, "figure", Some(("Arc", arc)))
    }

    fn nouns(&self) -> (&'static str, &'static str) {
        FigureSort.nouns()
    }

    fn name(&self, position: Position, id: PieceId) -> String {
        match position.piece(id) {
            piece if piece.is_body() => format!("the {}", self.title(position.scenario, piece.badge())),
            _ => FigureSort.name(position, id),
        }
    }

    /// A unit goes by its regiment's name wherever it is.
    fn title(&self, scenario: &Scenario, badge: Badge) -> String {
        let kind = &scenario.rules.units[badge.kind];
        if kind.siege().front_rank.is_some() { &scenario.board.wings[badge.wing].name } else { &kind.name }
            .clone()
    }

    fn counted(&self, scenario: &Scenario, badge: Badge, strength: u8) -> String {
        FigureSort.counted(scenario, badge, strength)
    }

    fn piece(&self, position: Position, id: PieceId) -> String {
        FigureSort.piece(position, id)
    }

    fn counts_men(&self) -> bool {
        true
    }

    fn losses(&self, lost: &[(&Kind, u32)]) -> String {
        FigureSort.losses(lost)
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        FigureSort.caption(position, action)
    }

    fn move_step(&self, scenario: &Scenario) -> String {
        FigureSort.move_step(scenario)
    }
}

fn blaze(scenario: &Scenario, now: Blaze, was: Blaze) -> String {
    let building = &scenario.rules.zones[now.building].name;
    capital(&match (now.ruin, now.burning, was.burning) {
        (Ruin::Gutted, ..) => format!("{building} has burnt out."),
        (Ruin::Roofless, ..) if was.ruin == Ruin::None => format!("the roof of {building} falls in."),
        (_, None, _) => format!("the fire in {building} is put out."),
        (_, _, None) => format!("{building} is set alight."),
        _ => format!("{building} burns on."),
    })
}

pub fn place_of(scenario: &Scenario, hex: Hex) -> String {
    scenario.place_name(hex).map_or_else(|| hex.to_string(), String::from)
}

/// What a unit at a wall is up against.
fn facing(scenario: &Scenario, hex: Hex) -> Option<&str> {
    hex.neighbours()
        .into_iter()
        .filter(|_| !scenario.is_inside(hex))
        .find_map(|next| scenario.place_name(next))
}

/// "12 of 25".
pub fn damage_taken(scenario: &Scenario, work: Work) -> String {
    format!("{} of {}", work.damage, scenario.rules.features[work.kind].breaks.map_or(0, |breaks| breaks.at))
}

/// What stands on a hex's sides, a line for each sort, and any fire.
pub fn works(view: View, hex: Hex) -> Vec<String> {
    let scenario = view.scenario();
    let on = |side: Direction| {
        let is_own = |work: &Work| work.hex == hex || scenario.rules.features[work.kind].barrier.is_some();
        view.works().between(hex, hex.step(side)).filter(is_own)
    };
    let lines = scenario.rules.features.iter().filter_map(|(id, feature)| {
        let side = |side: Direction| {
            let work = on(side).filter(|work| work.kind == id)?;
            Some(
                side.id().to_uppercase()
                    + &if work.damage > 0 {
                        format!(" ({})", damage_taken(scenario, work))
                    } else {
                        String::new()
                    },
            )
        };
        let sides: Vec<String> = Direction::ALL.into_iter().filter_map(side).collect();
        let cover =
            if feature.barrier.is_none() { format!(": cover {}", feature.cover) } else { String::new() };
        (!sides.is_empty()).then(|| format!("{} {}{cover}.", capital(&feature.name), sides.join(" ")))
    });
    let blaze = scenario.zone_at(hex, Role::Building).map(|building| view.siege().blaze(building));
    let fire = blaze.and_then(|blaze| match (blaze.burning, blaze.ruin) {
        (Some(_), _) => Some("On fire."),
        (_, Ruin::Gutted) => Some("Burnt out."),
        (_, Ruin::Roofless) => (scenario.storey(hex) == Storey::Roof).then_some("Fallen in."),
        (_, Ruin::None) => None,
    });
    lines.chain(fire.map(String::from)).collect()
}
