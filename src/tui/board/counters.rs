//! The pieces. Side, kind, strength and leader never depend on colour alone.

use indexmap::IndexMap;

use super::marks::{RAISED_DIGITS, Stir};
use super::scene::Counter;
use super::{Picture, SortScreen};
use crate::engine::scenario::Kind;
use crate::engine::{Badge, Formation, Id, KindId, Nerve, Party, Scenario, Stance, TerrainId, View, WingId};
use crate::hex::Hex;
use crate::tui::art::Scale;
use crate::tui::canvas::{Canvas, clipped, width};
use crate::tui::ink::{self, Ink};
use crate::tui::sheet::Span;

pub const STAR: char = '★';
pub const STACK: char = '≡';
pub const SQUARE: char = '□';
pub const UNSTEADY: char = '?';

pub const fn stance_sign(stance: Stance) -> char {
    ['_', '»', '#', '▼'][stance as usize]
}

/// All that stands in one hex, as one counter.
#[derive(Clone, Copy)]
pub struct Stack {
    pub badge: Badge,
    /// Its strength, men or units: whichever its sort counts. A leader who is alone has none.
    pub count: u8,
    /// How many figures it shows, out of how many it would at its strongest.
    pub figures: u8,
    pub full: u8,
    /// What there is to tell of it beyond its kind and number, the most telling first.
    pub signs: [Option<char>; 2],
    pub stance: Option<Stance>,
    /// The second hex of its front.
    pub flank: Option<Hex>,
    pub note: Option<Note>,
}

/// What its number tells, besides how many.
#[derive(Clone, Copy)]
pub enum Note {
    /// Its turns of fire.
    Ammunition(u8),
    /// It is two parties, and the first has so many.
    Divided(u8),
}

impl Stack {
    pub fn of(scenario: &Scenario, counters: &[&Counter]) -> Option<Self> {
        (SortScreen::of(scenario).stack)(scenario, counters)
    }

    /// As most sorts have it: the strongest unit stands for them all, with the strength of all.
    pub fn summed(scenario: &Scenario, counters: &[&Counter]) -> Option<Self> {
        let (counters, kind) =
            (counters.iter().copied(), |counter: &Counter| &scenario.rules.units[counter.badge.kind]);
        let units = counters.clone().filter(|counter| !kind(counter).is_leader());
        let top = units.clone().max_by_key(|counter| counter.strength).or(counters.clone().next())?;
        let signs = [
            (top.party.nerve != Nerve::Steady, UNSTEADY),
            (top.party.formation == Formation::Square, SQUARE),
            (counters.clone().any(|counter| kind(counter).is_leader() || counter.party.key.is_some()), STAR),
            (units.clone().count() > 1, STACK),
        ];
        let count = units.fold(0_u8, |sum, counter| sum.saturating_add(counter.strength)).min(99);
        let signs = [
            top.party.stance.map(stance_sign),
            signs.into_iter().find_map(|(holds, sign)| holds.then_some(sign)),
        ];
        let full = if scenario.sort().counts_men() { count } else { kind(top).strength };
        Some(Self {
            badge: top.badge,
            count,
            figures: count,
            full,
            signs,
            stance: top.party.stance,
            flank: top.party.flank,
            note: None,
        })
    }

    pub fn number(&self) -> String {
        match self.note {
            _ if self.count == 0 => String::new(),
            Some(Note::Ammunition(turns)) => {
                format!("{}{}", self.count, RAISED_DIGITS[usize::from(turns.min(9))])
            }
            Some(Note::Divided(first)) => format!("{first}+{}", self.count - first),
            None => self.count.to_string(),
        }
    }

    pub fn signs(&self) -> impl Iterator<Item = char> {
        self.signs.into_iter().flatten()
    }

    /// Those who are lying down are paler, so that those who are coming stand out.
    fn ink(self, scenario: &Scenario) -> Ink {
        let ink = body_ink(scenario, self.badge.wing);
        match self.stance {
            Some(Stance::Lying) => {
                Ink::new(ink::mix(ink.fg, ink.bg, 0.15), ink::mix(ink.bg, ink::Colour(150, 145, 105), 0.55))
            }
            Some(Stance::Over) => ink.lettered(ink::FLAME),
            _ => ink,
        }
    }
}

impl Picture<'_> {
    pub(super) fn draw_counters(self, canvas: &mut Canvas) {
        let sliding = match &self.marks.stir {
            Some(Stir::Slide { counters, to, .. }) => {
                counters.iter().map(|&counter| Counter { hex: *to, ..counter }).collect()
            }
            _ => Vec::new(),
        };
        let mut counters: Vec<&Counter> = self.scene.counters.iter().chain(&sliding).collect();
        counters.sort_by_key(|counter| counter.hex);
        for there in counters.chunk_by(|one, other| one.hex == other.hex) {
            (SortScreen::of(self.scenario).draw)(self, canvas, there);
        }
    }

    /// All that stands in a hex, as one counter.
    pub(super) fn draw_together(self, canvas: &mut Canvas, there: &[&Counter]) {
        if let Some(stack) = Stack::of(self.scenario, there) {
            self.draw_stack(canvas, there[0].hex, stack);
            stack.flank.into_iter().for_each(|flank| self.draw_flank(canvas, flank, stack));
        }
    }

    /// The rest of a unit's front, with nothing on it but its state.
    fn draw_flank(self, canvas: &mut Canvas, hex: Hex, stack: Stack) {
        let body = self.geometry.body(hex);
        let room = if body.width > 5 { body.width - 2 } else { body.width };
        let signs: String = stack.stance.map(stance_sign).into_iter().cycle().take(room.into()).collect();
        for y in (body.y + (body.height - 1) / 2..).take(body.height.min(2).into()) {
            canvas.text(body.x + (body.width - room) / 2, y, &signs, stack.ink(self.scenario));
        }
    }

    fn draw_stack(self, canvas: &mut Canvas, hex: Hex, stack: Stack) {
        let body = self.geometry.body(hex);
        let room = if body.width > 5 { body.width - 2 } else { body.width };
        let rows = match body.height {
            1 => vec![one_row(self.scenario, stack, room)],
            _ => two_rows(self.scenario, stack, room).into(),
        };
        for (y, spans) in (body.y + (body.height - 1) / 2..).zip(rows) {
            spans
                .iter()
                .fold(body.x + (body.width - room) / 2, |x, (text, ink)| canvas.text(x, y, text, *ink));
        }
        if let Some(sign) = stack.signs[1]
            .filter(|&sign| room == 3 && stack.count > 0 && (stack.stance.is_none() || sign != STAR))
        {
            let tip = self.geometry.bottom(hex);
            canvas.glyph(tip.x, tip.y, sign, body_ink(self.scenario, stack.badge.wing).lettered(ink::GOLD));
        }
    }
}

/// Without colour, the first side is in reverse and the second is not.
fn inked(scenario: &Scenario, wing: WingId, colour: ink::Colour) -> Ink {
    if scenario.side_of(wing).index() == 0 { Ink::chip(colour) } else { Ink::chip(colour).bold() }
}

pub(super) fn body_ink(scenario: &Scenario, wing: WingId) -> Ink {
    inked(scenario, wing, scenario.rules.sides[scenario.side_of(wing)].colour)
}

fn facing_ink(scenario: &Scenario, wing: WingId) -> Ink {
    inked(scenario, wing, ink::facing(scenario, wing))
}

/// The first side is lettered in capitals, and the second in lower case.
pub(super) fn cased(scenario: &Scenario, wing: WingId, text: &str) -> String {
    if scenario.side_of(wing).index() == 0 { text.to_uppercase() } else { text.to_lowercase() }
}

pub(super) fn padded(text: &str, room: u16) -> String {
    let text = clipped(text, room);
    format!("{text}{}", " ".repeat((room - width(text)).into()))
}

/// A label in its side's colours. Allied wings differ by which end of it is marked out: none, the first, the last, or both.
pub fn lettering(scenario: &Scenario, stack: &Stack, text: &str) -> Vec<Span> {
    let (wing, last) = (stack.badge.wing, text.chars().count().saturating_sub(1));
    let (rank, ink) = (ink::rank_of(scenario, wing), stack.ink(scenario));
    // Marking one figure of two would split the number, and marking both would hide the side.
    let ends = if stack.count > 9 { [false, rank > 0] } else { [rank % 2 == 1, rank % 4 > 1] };
    let facing = Ink::chip(ink::facing(scenario, wing));
    let marked = if scenario.side_of(wing).index() == 0 { facing.bold() } else { facing };
    let ink = |place: usize, letter: char| match letter {
        _ if (place == 0 && ends[0]) || (place == last && ends[1]) => marked,
        STAR => ink.lettered(ink::GOLD),
        _ => ink,
    };
    text.chars().enumerate().map(|(place, letter)| (letter.to_string(), ink(place, letter))).collect()
}

/// `6IN`: the number first, so that it never reads as the name of a hex. A leader who is alone has a star for it.
fn one_row(scenario: &Scenario, stack: Stack, room: u16) -> Vec<Span> {
    let Stack { badge, count, signs: [_, sign], stance, .. } = stack;
    let name = stance.map_or_else(
        || cased(scenario, badge.wing, scenario.rules.units[badge.kind].short()),
        |stance| stance_sign(stance).to_string().repeat(2),
    );
    let number = [stack.number(), count.to_string()]
        .into_iter()
        .find(|number| count > 0 && width(number) <= room)
        .unwrap_or_else(|| STAR.into());
    let sign = sign.filter(|_| room > 3 && count > 0).map(String::from).unwrap_or_default();
    let name = padded(&name, room.saturating_sub(width(&number) + width(&sign)));
    lettering(scenario, &stack, &(number + &name + &sign))
}

/// The kind and its sign; then the wing's initial and the strength.
fn two_rows(scenario: &Scenario, stack: Stack, room: u16) -> [Vec<Span>; 2] {
    let Stack { badge, count: strength, signs: [_, sign], stance, .. } = stack;
    let (rules, ink) = (&scenario.rules, stack.ink(scenario));
    let kind = &rules.units[badge.kind];
    let name = stance.map_or_else(
        || format!("{}{}", if room > 5 { " " } else { "" }, kind.short()),
        |stance| stance_sign(stance).to_string().repeat(room.into()),
    );
    let name = padded(&name, room - 1);
    let all_have_pips = rules.units.entries().all(|kind| u16::from(kind.strength) < room);
    let figures = match kind.strength {
        _ if strength == 0 => String::new(),
        full if scenario.sort().counts_men() || full > 9 => format!("{} ", stack.number()),
        full if all_have_pips => {
            "●".repeat(strength.into()) + &"○".repeat(full.saturating_sub(strength).into())
        }
        full => format!("{strength}/{full}"),
    };
    let figures = format!("{figures:>0$}", usize::from(room - 1));
    let wing = if scenario.allies_of(badge.wing).next().is_some() && stance != Some(Stance::Lying) {
        (initial(scenario, badge.wing), facing_ink(scenario, badge.wing))
    } else {
        (" ".into(), ink)
    };
    [vec![(name, ink), (sign.unwrap_or(' ').into(), ink.lettered(ink::GOLD))], vec![wing, (figures, ink)]]
}

/// A wing's first letter, or its number if an ally's name starts alike.
fn initial(scenario: &Scenario, wing: WingId) -> String {
    let first =
        |wing: WingId| clipped(&cased(scenario, wing, &scenario.board.wings[wing].name), 1).to_owned();
    if first(wing).is_empty() || scenario.allies_of(wing).any(|ally| first(ally) == first(wing)) {
        ((ink::rank_of(scenario, wing) + 1) % 10).to_string()
    } else {
        first(wing)
    }
}

/// Something from the board, for a key to it.
#[derive(Clone, Copy)]
pub enum Sample {
    Piece(Badge),
    Wing(WingId),
    Terrain(TerrainId),
}

pub fn sample(canvas: &Canvas, scenario: &Scenario, sample: Sample) -> Vec<Span> {
    match sample {
        Sample::Piece(badge) => {
            let counter = Counter {
                badge,
                hex: Hex::ORIGIN,
                strength: scenario.rules.units[badge.kind].strength.min(9),
                party: Party::default(),
            };
            Stack::of(scenario, &[&counter]).map(|stack| one_row(scenario, stack, 3)).unwrap_or_default()
        }
        Sample::Wing(wing) if scenario.allies_of(wing).next().is_none() => {
            vec![("   ".into(), Ink::of_side(scenario, wing))]
        }
        Sample::Wing(wing) => {
            let text = format!(" {} ", initial(scenario, wing));
            let stack = Stack {
                badge: Badge::new(KindId::default(), wing),
                count: 0,
                figures: 0,
                full: 0,
                signs: [None; 2],
                stance: None,
                flank: None,
                note: None,
            };
            lettering(scenario, &stack, &text)
        }
        Sample::Terrain(terrain) => {
            let terrain = &scenario.rules.terrain[terrain];
            let symbol = super::ground::symbol(canvas, terrain);
            let filled = Ink::new(ink::mix(terrain.colour, ink::BLACK, 0.6), terrain.colour);
            vec![(
                format!("{symbol} {symbol}"),
                if canvas.look.fills() { filled } else { Ink::on_paper(terrain.colour) },
            )]
        }
    }
}

/// What the letters on the counters stand for, where there is no room to spell it out: "IN=infantry".
pub fn key_to_pieces(view: View, scale: Option<Scale>) -> Vec<Span> {
    let scenario = view.scenario();
    let entry = |(id, kind): (KindId, &Kind)| {
        let (_, piece) = view.forces().iter().find(|(_, piece)| piece.kind == id && !piece.is_leader)?;
        let letters = match scale {
            None => cased(scenario, piece.wing, clipped(kind.short(), 2)),
            Some(Scale::Small) if !scenario.sort().counts_men() => clipped(kind.short(), 3).into(),
            Some(_) => return None,
        };
        (piece.party.stance.is_none() && (SortScreen::of(scenario).has_counter)(kind)).then(|| {
            (
                format!("{letters}={}", kind.name),
                Ink::on_paper(ink::mix(ink::TEXT, Ink::of_side(scenario, piece.wing).bg, 0.3)),
            )
        })
    };
    let marks = SortScreen::of(scenario).keyed.iter().map(|&mark| (mark.into(), Ink::TEXT));
    let kinds: IndexMap<String, Ink> = scenario.rules.units.iter().filter_map(entry).collect();
    let has_ammunition = view.forces().iter().any(|(_, piece)| piece.party.ammunition.is_some());
    let ammunition = has_ammunition.then(|| (format!("{}=turns of fire", RAISED_DIGITS[3]), Ink::TEXT));
    kinds.into_iter().chain(marks.filter(|_| scale != Some(Scale::Large))).chain(ammunition).collect()
}
