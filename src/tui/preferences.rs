//! One terminal's settings, and the form that changes them. It lies over any screen, which shows each change at once.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Margin;

use super::canvas::Canvas;
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Depth, Ink, Look, Palette};
use super::input::{Input, Key, cycle};
use super::layout;
use super::settings::{Pace, Settings};
use super::sheet::{Sheet, menu_mark};

const WIDTH: u16 = 52;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SettingRow {
    Colours,
    Palette,
    Glyphs,
    Animation,
    Bell,
}

const ROWS: [(SettingRow, &str, &str); 5] = [
    (SettingRow::Colours, "Colours", "If the board looks garish or blank, try fewer colours."),
    (SettingRow::Palette, "Palette", "For red-green colour blindness, the sides are blue and black."),
    (SettingRow::Glyphs, "Characters", "ASCII suits a font with few symbols."),
    (SettingRow::Animation, "Animation", "How quickly moves and dice are played out."),
    (SettingRow::Bell, "Bell", "It rings when your turn comes, in a game over the network."),
];
const COLOURS: [(Option<Depth>, &str); 5] = [
    (None, "as the terminal says"),
    (Some(Depth::Full), "full"),
    (Some(Depth::Many), "256"),
    (Some(Depth::Few), "16"),
    (Some(Depth::None), "none"),
];
const PALETTES: [(Palette, &str); 2] =
    [(Palette::Uniforms, "uniforms"), (Palette::ColourBlind, "colour-blind")];
const PACES: [(Pace, &str); 4] =
    [(Pace::Slow, "slow"), (Pace::Normal, "normal"), (Pace::Fast, "fast"), (Pace::Off, "off")];

impl SettingRow {
    /// Moves its setting so many along, and names what it then is.
    fn turn(self, settings: &mut Settings, by: i32) -> &'static str {
        fn turn<T: Copy + PartialEq>(value: &mut T, all: &[(T, &'static str)], by: i32) -> &'static str {
            let name;
            (*value, name) =
                all[cycle(all.iter().position(|(one, _)| one == value).unwrap_or(0), by, all.len())];
            name
        }
        match self {
            Self::Colours => turn(&mut settings.colours, &COLOURS, by),
            Self::Palette => turn(&mut settings.palette, &PALETTES, by),
            Self::Glyphs => turn(&mut settings.ascii, &[(false, "Unicode"), (true, "ASCII")], by),
            Self::Animation => turn(&mut settings.animation, &PACES, by),
            Self::Bell => turn(&mut settings.bell, &[(true, "on"), (false, "off")], by),
        }
    }
}

#[derive(Clone, Copy)]
enum SettingSpot {
    Row(usize),
    Key(Key),
}

pub struct Preferences {
    /// With any options of this run.
    pub now: Settings,
    /// What is to be remembered.
    kept: Settings,
    reported: Depth,
    /// The row pointed at, while the form is open.
    pointed: Option<usize>,
    /// Why they are not being remembered.
    pub trouble: Option<String>,
    spots: Hotspots<SettingSpot>,
}

impl Preferences {
    pub fn new(kept: Settings, reported: Depth) -> Self {
        Self { now: kept, kept, reported, pointed: None, trouble: None, spots: Hotspots::default() }
    }

    pub fn look(&self) -> Look {
        self.now.look(self.reported)
    }

    pub const fn open(&mut self) {
        self.pointed = Some(0);
    }

    pub const fn close(&mut self) {
        self.pointed = None;
    }

    pub const fn is_open(&self) -> bool {
        self.pointed.is_some()
    }

    /// Returns what to remember, if that has changed.
    pub fn handle(&mut self, input: Input) -> Option<Settings> {
        let key = match (input, self.spots.under(input)) {
            (Input::Key(key), _) | (Input::Click(_), Some(SettingSpot::Key(key))) => key.command(),
            (_, Some(SettingSpot::Row(row))) => {
                self.pointed = Some(row);
                matches!(input, Input::Click(_)).then(|| self.spots.turning(input))?
            }
            (Input::Click(_), None) => Key::Escape,
            _ => return None,
        };
        let pointed = self.pointed?;
        match key {
            Key::Up | Key::BackTab => self.pointed = Some(cycle(pointed, -1, ROWS.len())),
            Key::Down | Key::Tab => self.pointed = Some(cycle(pointed, 1, ROWS.len())),
            Key::Escape | Key::Char('q') => self.close(),
            Key::Left => return Some(self.change(ROWS[pointed].0, -1)),
            Key::Right | Key::Enter | Key::Char(' ') => return Some(self.change(ROWS[pointed].0, 1)),
            _ => {}
        }
        None
    }

    /// An option of this run is remembered only if it is the one changed.
    fn change(&mut self, row: SettingRow, by: i32) -> Settings {
        row.turn(&mut self.now, by);
        self.kept = Settings {
            colours: if row == SettingRow::Colours { self.now.colours } else { self.kept.colours },
            ascii: if row == SettingRow::Glyphs { self.now.ascii } else { self.kept.ascii },
            ..self.now
        };
        self.kept
    }

    /// Draws nothing unless the form is open.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let Some(pointed) = self.pointed else { return };
        let (canvas, mut sheet) = (&mut Canvas::over(buffer, self.look()), Sheet::new(WIDTH - 6));
        for (index, (row, name, _)) in ROWS.into_iter().enumerate() {
            let ((mark, ink), value) = (menu_mark(index == pointed), row.turn(&mut self.now, 0));
            sheet.spot(SettingSpot::Row(index), |sheet| {
                sheet.row(vec![(mark.into(), ink)], (name.into(), ink), (format!("‹ {value} ›"), ink))
            });
        }
        sheet.gap();
        match &self.trouble {
            Some(trouble) => sheet.text(trouble, Ink::ALARM),
            None => sheet.text(ROWS[pointed].2, Ink::FAINT),
        }
        let area = layout::centre(canvas.area(), WIDTH, sheet.len().max(ROWS.len() + 3) as u16 + 4);
        canvas.frame(area, Ink::TEXT, true);
        canvas.centred(area, " Settings ", Ink::HEADING);
        self.spots.clear();
        sheet.draw(canvas, area.inner(Margin::new(3, 2)), &mut self.spots);
        let hints =
            vec![Hint::group("↑↓", "point"), Hint::group("←→", "change"), Hint::new(Key::Escape, "close")];
        hints::draw(canvas, hints, &mut self.spots, SettingSpot::Key);
    }
}
