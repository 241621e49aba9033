//! Colours: the palette, and what becomes of it on a poorer terminal.

use std::cell::RefCell;
use std::collections::HashMap;

use ratatui_core::style::{Color, Modifier, Style};
use serde::{Deserialize, Serialize};

pub use crate::engine::scenario::Colour;
use crate::engine::{Scenario, WingId};

pub const PAPER: Colour = Colour(24, 22, 20);
pub const RAISED: Colour = Colour(48, 44, 40);
pub const TEXT: Colour = Colour(226, 219, 200);
pub const FAINT: Colour = Colour(150, 142, 126);
pub const WHITE: Colour = Colour(255, 255, 255);
pub const BLACK: Colour = Colour(0, 0, 0);
pub const GOLD: Colour = Colour(255, 208, 84);
pub const FLAME: Colour = Colour(255, 122, 69);
pub const SKY: Colour = Colour(150, 205, 245);
pub const VIOLET: Colour = Colour(215, 110, 235);
pub const TIMBER: Colour = Colour(74, 42, 20);
const HIDE: Colour = Colour(170, 125, 85);
/// These tell a side's wings apart, as facings did regiments.
const FACINGS: [Colour; 4] = [WHITE, Colour(255, 226, 90), SKY, Colour(150, 235, 150)];

/// Parts of a `TERM` that mean full colour. A stock `ssh` sends that, and not `COLORTERM`.
const FULL_COLOUR_TERMINALS: [&str; 8] =
    ["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot", "contour", "rio"];

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub depth: Depth,
    pub ascii: bool,
    pub palette: Palette,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    /// Each side in the colour that its rule set gives it.
    #[default]
    Uniforms,
    /// Blue against black. To many eyes a red coat is as dark as a black shield, and as brown as a wood.
    #[serde(alias = "color-blind")]
    ColourBlind,
}

impl Palette {
    /// The colours that it changes, each with what it becomes.
    pub fn dyes(self, scenario: &Scenario) -> Vec<(Colour, Colour)> {
        let sides = scenario.rules.sides.entries().zip([Colour(20, 110, 225), Colour(32, 28, 26)]);
        let sides = sides.filter(|_| self == Self::ColourBlind);
        sides.flat_map(|(side, dye)| [(side.colour, dye), (lifted(side.colour), lifted(dye))]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    None,
    #[serde(rename = "16")]
    Few,
    #[serde(rename = "256")]
    Many,
    Full,
}

impl Depth {
    /// As a terminal's environment reports it, whether that is the host's own or one that a guest has sent.
    pub fn reported(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() || term == "dumb" {
            Self::None
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str())
            || FULL_COLOUR_TERMINALS.iter().any(|name| term.split('-').any(|part| part == *name))
        {
            Self::Full
        } else if term.contains("256") {
            Self::Many
        } else {
            Self::Few
        }
    }
}

impl Look {
    /// Whether there are the colours and the glyphs to fill areas with. If not, pictures are drawn in line.
    pub fn fills(self) -> bool {
        self.depth >= Depth::Many && !self.ascii
    }
}

/// Foreground and background are always set together, so that a light theme works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub fg: Colour,
    pub bg: Colour,
    emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Emphasis {
    /// Dim where there is no colour.
    Soft,
    Plain,
    Bold,
    /// Bold, and in reverse where there is no colour.
    Solid,
}

impl Ink {
    pub const TEXT: Self = Self::on_paper(TEXT);
    pub const FAINT: Self = Self::on_paper(FAINT);
    pub const HEADING: Self = Self::on_paper(GOLD).bold();
    pub const STRONG: Self = Self::on_paper(WHITE).bold();
    pub const ALARM: Self = Self::on_paper(FLAME).bold();
    pub const LABEL: Self = Self::chip(GOLD);

    pub const fn new(fg: Colour, bg: Colour) -> Self {
        Self { fg, bg, emphasis: Emphasis::Plain }
    }

    pub const fn on_paper(fg: Colour) -> Self {
        Self::new(fg, PAPER)
    }

    /// A block of colour, lettered in black or white as reads better.
    pub const fn chip(bg: Colour) -> Self {
        Self { fg: lettering_on(bg), bg, emphasis: Emphasis::Solid }
    }

    pub const fn bold(self) -> Self {
        Self { emphasis: Emphasis::Bold, ..self }
    }

    pub const fn soft(self) -> Self {
        Self { emphasis: Emphasis::Soft, ..self }
    }

    pub const fn lettered(self, fg: Colour) -> Self {
        Self { fg, ..self }
    }

    /// A side's colour, for a bar or a name.
    pub fn of_side(scenario: &Scenario, wing: WingId) -> Self {
        Self::chip(lifted(scenario.rules.sides[scenario.side_of(wing)].colour))
    }

    /// Every dye is dark, so dark lettering turns white on it.
    pub fn dyed(self, dyes: &[(Colour, Colour)]) -> Self {
        let dye = |colour| dyes.iter().find(|(old, _)| *old == colour).map(|&(_, new)| new);
        match (dye(self.fg), dye(self.bg)) {
            (None, Some(bg)) if lightness(self.fg) < 100 => Self { fg: WHITE, bg, ..self },
            (fg, bg) => Self { fg: fg.unwrap_or(self.fg), bg: bg.unwrap_or(self.bg), ..self },
        }
    }

    pub fn style(self, depth: Depth) -> Style {
        let style = match depth {
            Depth::Full => {
                let rgb = |Colour(red, green, blue)| Color::Rgb(red, green, blue);
                Style::new().fg(rgb(self.fg)).bg(rgb(self.bg))
            }
            Depth::Many => {
                Style::new().fg(Color::Indexed(of_256(self.fg))).bg(Color::Indexed(of_256(self.bg)))
            }
            Depth::Few => {
                // A bright background is not to be had everywhere.
                let (fg, bg) = (of_16(self.fg), of_16(self.bg) % 8);
                Style::new().fg(Color::Indexed(if fg == bg { bg ^ 7 } else { fg })).bg(Color::Indexed(bg))
            }
            Depth::None => Style::new(),
        };
        style.add_modifier(match (self.emphasis, depth) {
            (Emphasis::Soft, Depth::None) => Modifier::DIM,
            (Emphasis::Plain | Emphasis::Soft, _) => Modifier::empty(),
            (Emphasis::Solid, Depth::None) => Modifier::REVERSED,
            // Bold black comes out grey on many terminals.
            (_, Depth::Few) if of_16(self.fg) == 0 => Modifier::empty(),
            _ => Modifier::BOLD,
        })
    }
}

/// A dark colour is lifted clear of the paper.
fn lifted(colour: Colour) -> Colour {
    if lightness(colour) < 45 { mix(colour, HIDE, 0.45) } else { colour }
}

/// A wing's place among those of its side, from 0.
pub fn rank_of(scenario: &Scenario, wing: WingId) -> usize {
    scenario.wings_of(scenario.side_of(wing)).take_while(|&other| other != wing).count()
}

pub fn facing(scenario: &Scenario, wing: WingId) -> Colour {
    FACINGS[rank_of(scenario, wing) % FACINGS.len()]
}

/// `share` of the way from one colour to another.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let part = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
    Colour(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

pub const fn lightness(Colour(red, green, blue): Colour) -> u32 {
    (3 * red as u32 + 6 * green as u32 + blue as u32) / 10
}

/// By hue and not by distance, which would turn every muted colour grey.
fn of_16(Colour(red, green, blue): Colour) -> u8 {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    if most - least < 45 {
        return match most {
            0..60 => 0,
            60..130 => 8,
            130..240 => 7,
            _ => 15,
        };
    }
    let is_on = |part: u8| u8::from(part - least > (most - least) / 2);
    is_on(red) + 2 * is_on(green) + 4 * is_on(blue) + if most > 220 { 8 } else { 0 }
}

pub fn of_256(colour @ Colour(red, green, blue): Colour) -> u8 {
    thread_local! {
        /// The nearest is slow to find, and every frame asks for the same few.
        static NEAREST: RefCell<HashMap<Colour, u8>> = RefCell::default();
    }
    let find = || anstyle_lossy::rgb_to_xterm((red, green, blue).into()).0;
    NEAREST.with_borrow_mut(|nearest| *nearest.entry(colour).or_insert_with(find))
}

/// Black or white, as reads better on a colour.
pub const fn lettering_on(colour: Colour) -> Colour {
    if lightness(colour) > 130 { BLACK } else { WHITE }
}
