//! An order as a card reads.

use super::terms::Order;
use super::whom::{Area, Quota, Whereabouts};
use crate::engine::cards::emblem::Emblem;
use crate::engine::cards::handful::FOR_EACH_CARD;
use crate::engine::core::{AttackRange, Kind, Section, TextContext, words};

impl Order {
    /// "2 units on the left".
    pub(super) fn whom(&self, context: TextContext, area: Area) -> String {
        let count = match self.units {
            Quota::All => None,
            Quota::UpTo(count) => Some(count),
            Quota::Hand | Quota::Roll(_) => Some(1),
        };
        let place = match self.whereabouts {
            Whereabouts::Anywhere => "",
            Whereabouts::NextToEnemy => " next to the enemy",
            Whereabouts::ClearOfEnemy => " not next to the enemy",
            Whereabouts::Linked if self.units == Quota::UpTo(1) => "",
            Whereabouts::Linked => " in one unbroken line",
        };
        let each = match self.units {
            Quota::Hand => format!(" {FOR_EACH_CARD}"),
            Quota::Roll(_) => format!(" of each class shown ({}: any)", context.wild_faces()),
            Quota::All | Quota::UpTo(_) => String::new(),
        };
        let sections = sections(area, count, self.is_rolled());
        if self.is_rolled() {
            format!("{}{each}{place}{sections}", self.pieces(context, count))
        } else {
            format!("{}{place}{sections}{each}", self.pieces(context, count))
        }
    }

    pub(in crate::engine) fn emblem(&self, context: TextContext) -> Emblem {
        let count = match self.units {
            Quota::All => "all".into(),
            Quota::UpTo(count) => count.to_string(),
            Quota::Hand => "hand".into(),
            Quota::Roll(_) => "roll".into(),
        };
        let mut kinds = context.scenario.rules.units.iter().filter(|(_, kind)| kind.side == context.side);
        let kind = kinds
            .find(|&(id, kind)| self.kinds.contains(id) || (self.led && kind.is_leader()))
            .map(|(id, _)| id);
        let words = match (self.section.seen(context.mirrored), self.whereabouts) {
            (Area::Each(sections), _) => return Emblem::Sections { sections, count, kind },
            (Area::One, _) => format!("{count} in one section"),
            (_, Whereabouts::NextToEnemy) => format!("{count} in contact"),
            (_, Whereabouts::Linked) => format!("{count} in line"),
            _ if matches!(self.units, Quota::UpTo(_)) => format!("any {count}"),
            _ => count,
        };
        Emblem::Field { words, kind }
    }

    /// With no `count`, all of them.
    fn pieces(&self, context: TextContext, count: Option<u8>) -> String {
        let all = |kind: &Kind| {
            if kind.unique { format!("the {}", kind.name) } else { format!("all {}", kind.plural()) }
        };
        let pieces = match (count, context.kind_names(self.kinds, Some(context.side), all, "and")) {
            (None, None) if self.led => return "every leader, with his unit".into(),
            (Some(1), None) if self.led => return "1 leader, with his unit".into(),
            (Some(count), None) if self.led => return format!("{count} leaders, each with his unit"),
            (None, None) => format!("every {}", context.scenario.sort().nouns().0),
            (None, Some(all)) => all,
            (Some(count), _) => context.so_many(count, self.kinds, context.side),
        };
        if self.led { pieces + " with a leader" } else { pieces }
    }

    /// " to battle without moving". Nothing, for an ordinary order.
    fn task(&self) -> String {
        let verb = match self.attacks {
            AttackRange::Any => "battle",
            AttackRange::Close => "fight hand to hand",
            AttackRange::Ranged => "fire at range",
        };
        let battle = match self.battles {
            1 => verb.to_owned(),
            2 => format!("{verb} twice"),
            times => format!("{verb} {times} times"),
        };
        let task = match (self.moves, self.battles) {
            (moves, 0) => Some(match self.march.max(moves) {
                Some(hexes) => format!("move up to {hexes}, but not battle"),
                None => "move, but not battle".to_owned(),
            }),
            (Some(0), _) => Some(format!("{battle} without moving")),
            (Some(hexes), _) => Some(format!("move up to {hexes} and {battle}")),
            (None, 1) if self.attacks == AttackRange::Any => None,
            (None, 1) => Some(format!("move and {battle}")),
            (None, _) => Some(battle),
        };
        let march =
            self.march.filter(|&march| self.battles > 0 && march > self.moves.unwrap_or(0)).map(|hexes| {
                match self.moves {
                    Some(_) => format!("to move up to {hexes} and not battle"),
                    None => format!("move as usual, or up to {hexes} at the cost of their battle"),
                }
            });
        let tasks: Vec<String> = task.into_iter().chain(march).collect();
        if tasks.is_empty() { String::new() } else { format!(" to {}", tasks.join(", or ")) }
    }

    pub(super) fn text(&self, context: TextContext) -> String {
        let (they, them) = if self.units == Quota::UpTo(1) { ("It", "it") } else { ("They", "them") };
        let again = self.again.iter().map(|&step| context.scenario.steps.id(step).replace('-', " "));
        let sign = if self.extra_dice < 0 { '-' } else { '+' };
        words::sentences([
            if let Quota::Roll(dice) = self.units { Some(format!("Roll {dice}.")) } else { None },
            Some(format!(
                "Order {}{}.",
                self.whom(context, self.section.seen(context.mirrored)),
                self.task()
            )),
            (self.extra_move != 0).then(|| format!("{they} may move {}.", words::farther(self.extra_move))),
            self.ignores_terrain.then(|| format!("Terrain does not stop {them}.")),
            (self.extra_dice != 0)
                .then(|| format!("{sign}{} in battle.", words::dice(self.extra_dice.unsigned_abs()))),
            (self.march == Some(0) && self.moves.is_none() && self.battles > 0)
                .then(|| "No marching.".into()),
            (!self.again.is_empty() && context.scenario.has_second_round())
                .then(|| format!("After battle, {} again.", words::list(again, "and"))),
        ])
    }
}

/// " on the left". `count` is for each section, unless they all share one roll.
fn sections(area: Area, count: Option<u8>, is_shared: bool) -> String {
    let sections = match area {
        Area::Anywhere => return String::new(),
        Area::One => return " in one section".into(),
        Area::Each(sections) => sections,
    };
    let phrase = |section: Section| {
        format!("{} the {}", if section == Section::Centre { "in" } else { "on" }, section.name())
    };
    let listed = |joiner: &str| format!(" {}", words::list(sections.iter().map(phrase), joiner));
    match (sections.len(), sections.contains(Section::Centre), count) {
        _ if is_shared => listed("or"),
        (3, ..) => " in each section".into(),
        (2, false, _) => " on each flank".into(),
        (.., Some(count)) => listed(&format!("and {count}")),
        (.., None) => listed("and"),
    }
}
