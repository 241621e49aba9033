//! A brigade's units in one hex.

use super::counters::{Stack, body_ink, cased, lettering, padded};
use super::scene::Counter;
use super::{BEAT, PLANNED, Picture, RAISED_DIGITS, STAR, SortScreen};
use crate::engine::{Event, Formation, Purpose, Scenario, prose};
use crate::tui::canvas::{Canvas, clipped, width};

const COLUMN: char = '║';
const LINE: char = '═';

pub const SCREEN: SortScreen = SortScreen {
    stack,
    draw: |picture, canvas, there| picture.draw_brigade(canvas, there),
    in_hex: prose::units,
    tally: |_, _, _| Vec::new(),
    marks: &[
        ('3', "so many units"),
        (RAISED_DIGITS[2], "the worst's markers"),
        (COLUMN, "column or limbered"),
        (LINE, "deployed"),
        (PLANNED, "a planned move"),
    ],
    keyed: &["number=units", "²=markers", "★=brigadier"],
    threats: "how many enemy units could fire on",
    beats: |event| match event {
        Event::Throw(throw) => {
            Some((1, if throw.purpose == Purpose::Duel { BEAT * 8 } else { BEAT * 3 / 2 }))
        }
        Event::Hit { left: 1.., .. } => Some((1, BEAT * 2)),
        _ => None,
    },
    ..super::units::SCREEN
};

/// It counts units. A line stands wider than a column.
fn stack(scenario: &Scenario, there: &[&Counter]) -> Option<Stack> {
    let kind = |counter: &Counter| &scenario.rules.units[counter.badge.kind];
    let units = there.iter().copied().filter(|counter| !kind(counter).is_leader());
    let Some(top) = units.clone().min_by_key(|counter| counter.badge.kind) else {
        return Stack::summed(scenario, there);
    };
    let markers = units
        .clone()
        .map(|counter| kind(counter).strength.saturating_sub(counter.strength))
        .max()
        .filter(|&markers| markers > 0);
    let (count, is_column) = (units.count().min(9) as u8, top.party.formation == Formation::Column);
    let formation = kind(top).formation(top.party.formation).map(|_| if is_column { COLUMN } else { LINE });
    let is_led = usize::from(count) < there.len();
    let signs = [
        markers.map(|markers| RAISED_DIGITS[usize::from(markers.min(9))]).or(is_led.then_some(STAR)),
        formation,
    ];
    let figures = if formation == Some(COLUMN) { count.min(3) } else { count + 3 };
    Some(Stack {
        badge: top.badge,
        count,
        figures,
        full: figures,
        signs,
        stance: None,
        flank: None,
        note: None,
    })
}

impl Picture<'_> {
    /// How many units, their kind and their markers; and below, the formation and the brigadier.
    pub(super) fn draw_brigade(self, canvas: &mut Canvas, there: &[&Counter]) {
        let Some(stack @ Stack { badge, signs: [sign, formation], .. }) = stack(self.scenario, there) else {
            return;
        };
        let (body, tip) = (self.geometry.body(there[0].hex), self.geometry.bottom(there[0].hex));
        let (room, number) = (body.width.min(7), stack.number());
        let markers = sign.filter(|&sign| sign != STAR && room > 2).map(String::from).unwrap_or_default();
        let name = cased(self.scenario, badge.wing, self.scenario.rules.units[badge.kind].short());
        let text = format!("{number}{}{markers}", padded(&name, room - width(&number) - width(&markers)));
        let (x, y) = (body.x + (body.width - room) / 2, body.y + (body.height - 1) / 2);
        lettering(self.scenario, &stack, &text)
            .iter()
            .fold(x, |x, (text, ink)| canvas.text(x, y, text, *ink));

        let is_led = there.iter().any(|counter| self.scenario.rules.units[counter.badge.kind].is_leader());
        let (signs, ink): (String, _) = (
            formation.into_iter().chain(is_led.then_some(STAR)).collect(),
            body_ink(self.scenario, badge.wing),
        );
        match body.height {
            _ if self.geometry.is_tiny() => {}
            1 => drop(canvas.text(
                tip.x - u16::from(room > 3 && width(&signs) > 1),
                tip.y,
                clipped(&signs, if room > 3 { 2 } else { 1 }),
                ink,
            )),
            _ => drop(canvas.text(x, y + 1, &format!("{signs:^0$}", usize::from(room)), ink)),
        }
    }
}
