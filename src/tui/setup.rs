//! The set-up screen: who holds which wing, beside the board as it will start.

use ratatui_core::buffer::Buffer;

use super::Request;
use super::board::{self, Marks, Picture, Sample, Scene};
use super::canvas::{Canvas, fitted};
use super::field::Field;
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Ink, Look, RAISED};
use super::input::{Input, Key, cycle};
use super::layout::{self, Layout, Zoom};
use super::sheet::{Sheet, menu_mark};

use crate::engine::{By, SideId, WingId, prose};
use crate::players::Level;
use crate::table::{Holder, Seats, Setup, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
enum SetupRow {
    Players,
    Wing(WingId),
    Hands,
    Deck,
    Match,
    Start,
    Host,
}

/// Who is at the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Party {
    /// Against the computer.
    Alone(SideId),
    Of(usize),
}

#[derive(Clone, Copy)]
enum SetupSpot {
    Row(SetupRow),
    Key(Key),
}

pub struct SetupScreen {
    /// The battle with each deck that suits it, its own first.
    decks: Vec<Setup>,
    deck: usize,
    is_match: bool,
    seats: Seats,
    row: SetupRow,
    /// A name that is being typed, and the wings of its person.
    renaming: Option<(Vec<WingId>, Field)>,
    trouble: Option<String>,
    scene: Scene,
    /// In a game that is being taken over, the wing that decides for each.
    commanders: Option<By<WingId, WingId>>,
    spots: Hotspots<SetupSpot>,
    /// The window, as last drawn.
    is_too_small: bool,
}

impl SetupScreen {
    pub fn new(setup: Setup, other_decks: Vec<Setup>) -> Self {
        let scene = Scene::opening(&setup.scenario);
        let seats = setup.seats.clone();
        let decks = std::iter::once(setup).chain(other_decks).collect();
        let mut screen = Self {
            decks,
            deck: 0,
            is_match: false,
            seats,
            row: SetupRow::Start,
            renaming: None,
            scene,
            commanders: None,
            trouble: None,
            spots: Hotspots::default(),
            is_too_small: false,
        };
        let alone = screen
            .sides()
            .filter(|&side| screen.setup().scenario.rules.sides[side].solo)
            .map(|side| screen.setup().scenario.rules.enemy_of(side))
            .next();
        screen.seat(alone.map_or(Party::Of(2), Party::Alone));
        screen
    }

    /// For a game that is under way. If no person held a wing in it, one is given the side that is to act.
    pub fn taking_over(table: &Table) -> Self {
        let (scenario, view, mut seats) = (table.scenario(), table.view(None), table.seats().clone());
        if seats.people(scenario).is_empty() {
            for wing in scenario.wings_of(scenario.side_of(view.to_act().unwrap_or(view.turn()))) {
                seats.wings[wing].holder = Holder::Person(String::new());
            }
        }
        seats.name_people(scenario);
        let commanders = Some(By::each(&scenario.board.wings, |wing| view.commander(wing)));
        Self { seats, scene: Scene::of(view), commanders, ..Self::new(table.setup(), Vec::new()) }
    }

    /// Says why the game could not be begun.
    pub fn report(&mut self, trouble: String) {
        self.trouble = Some(trouble);
    }

    pub fn board(&self) -> String {
        self.setup().files.id()
    }

    fn chosen(&self) -> Setup {
        let mut seats = self.seats.clone();
        for (wing, &commander) in self.commanders.iter().flat_map(By::iter) {
            seats.wings[wing] = self.seats.wings[commander].clone();
        }
        let setup = Setup { seats, series: None, ..self.setup().clone() };
        if self.is_match { setup.into_match(None) } else { setup }
    }

    pub fn handle(&mut self, input: Input) -> Option<Request> {
        if self.is_too_small {
            return layout::handle_too_small(input);
        }
        let key = match input {
            Input::Key(key) if matches!(self.row, SetupRow::Wing(_)) => key,
            Input::Key(key) => key.command(),
            Input::Click(_) => match self.spots.under(input)? {
                SetupSpot::Row(row) => {
                    (self.row, self.renaming) = (row, None);
                    if matches!(row, SetupRow::Start | SetupRow::Host) {
                        Key::Enter
                    } else {
                        self.spots.turning(input)
                    }
                }
                SetupSpot::Key(key) => key,
            },
            _ => return None,
        };
        self.trouble = None;
        let renaming = self.renaming.take();
        match (key, self.row) {
            (
                Key::Char(_) | Key::Backspace | Key::Left | Key::Right | Key::Home | Key::End | Key::Delete,
                _,
            ) if let Some(renaming) = renaming => self.rename(renaming, |name| name.edit(key)),
            (Key::Escape, _) => return Some(Request::Title),
            (Key::Up | Key::BackTab, _) => self.step(-1),
            (Key::Down | Key::Tab, _) => self.step(1),
            (Key::Enter, _) if renaming.is_some() => self.step(1),
            (Key::Enter, SetupRow::Host) => {
                // A table for one would have nobody to invite.
                if matches!(self.party(), Party::Alone(_)) {
                    self.seats = Seats::usual(&self.setup().scenario);
                }
                return Some(Request::Host(self.chosen().into()));
            }
            (Key::Enter, _) => return Some(Request::Start(self.chosen().into())),
            (Key::Left, _) => self.change(-1),
            (Key::Right, _) => self.change(1),
            (Key::Char(_) | Key::Backspace, SetupRow::Wing(wing)) => {
                let old = self.seats.holder(wing).name().filter(|_| key == Key::Backspace);
                self.rename(self.begin_name(wing, old.unwrap_or_default()), |name| name.edit(key))
            }
            (Key::Char('q'), _) => return Some(Request::Quit),
            (Key::Char(' '), _) => self.change(1),
            _ => {}
        }
        None
    }

    fn setup(&self) -> &Setup {
        &self.decks[self.deck]
    }

    fn wings(&self) -> Vec<WingId> {
        self.setup().scenario.board.wings.indices().collect()
    }

    fn rows(&self) -> Vec<SetupRow> {
        let is_new = self.commanders.is_none();
        let players = is_new.then_some(SetupRow::Players);
        let decides =
            |&wing: &WingId| self.commanders.as_ref().is_none_or(|commanders| commanders[wing] == wing);
        players
            .into_iter()
            .chain(self.wings().into_iter().filter(decides).map(SetupRow::Wing))
            .chain(self.setup().scenario.deals_cards().then_some(SetupRow::Hands))
            .chain((self.decks.len() > 1).then_some(SetupRow::Deck))
            .chain(is_new.then_some([SetupRow::Match, SetupRow::Host]).into_iter().flatten())
            .chain([SetupRow::Start])
            .collect()
    }

    fn step(&mut self, by: i32) {
        let rows = self.rows();
        self.row = rows[cycle(rows.iter().position(|&row| row == self.row).unwrap_or(0), by, rows.len())];
    }

    fn sides(&self) -> impl Iterator<Item = SideId> + use<> {
        self.setup().scenario.rules.sides.indices()
    }

    fn party(&self) -> Party {
        match self.seats.people(&self.setup().scenario)[..] {
            [only] => Party::Alone(self.setup().scenario.side_of(only)),
            ref people => Party::Of(people.len()),
        }
    }

    /// Each side gets one person, and any more take over further wings in turn order.
    fn seat(&mut self, party: Party) {
        let scenario = self.setup().scenario.clone();
        let (mut seated, mut spare) =
            (0, if let Party::Of(count) = party { count.saturating_sub(2) } else { 0 });
        for wing in self.wings() {
            let first = scenario.wings_of(scenario.side_of(wing)).next().unwrap_or(wing);
            self.seats.wings[wing].holder = if matches!(party, Party::Alone(side) if side != scenario.side_of(wing))
            {
                Holder::Computer(if Level::Solo.suits(&scenario, wing) {
                    Level::Solo
                } else {
                    Level::Regular
                })
            } else if first == wing || spare > 0 {
                spare -= usize::from(first != wing);
                seated += 1;
                Holder::Person(format!("Player {seated}"))
            } else {
                self.seats.holder(first).clone()
            };
        }
    }

    fn change(&mut self, by: i32) {
        match self.row {
            SetupRow::Players | SetupRow::Start if self.commanders.is_none() => {
                let mut parties: Vec<Party> = self.sides().map(Party::Alone).collect();
                parties.reverse();
                parties.extend((2..=self.wings().len()).map(Party::Of));
                let now = parties.iter().position(|&party| party == self.party()).unwrap_or(0);
                self.seat(parties[cycle(now, by, parties.len())]);
            }
            SetupRow::Wing(wing) => {
                let holders = self.holders_for(wing);
                let now = holders.iter().position(|holder| holder == self.seats.holder(wing)).unwrap_or(0);
                self.seats.wings[wing].holder = holders[cycle(now, by, holders.len())].clone();
            }
            SetupRow::Hands => self.seats.open_hands ^= true,
            SetupRow::Match => self.is_match ^= true,
            SetupRow::Deck => self.deck = cycle(self.deck, by, self.decks.len()),
            SetupRow::Players | SetupRow::Start | SetupRow::Host => {}
        }
    }

    /// Any ally's player, a player of its own, or the computer.
    fn holders_for(&self, wing: WingId) -> Vec<Holder> {
        let is_elsewhere = |holder: &Holder| {
            self.seats.wings.iter().any(|(other, seat)| other != wing && seat.holder == *holder)
        };
        let present = Some(self.seats.holder(wing).clone()).filter(Holder::is_person);
        let fresh = (1..=self.wings().len()).map(|number| Holder::Person(format!("Player {number}")));
        let own = present.into_iter().chain(fresh).find(|holder| !is_elsewhere(holder));
        let allies = self.setup().scenario.allies_of(wing).map(|ally| self.seats.holder(ally).clone());
        let mut holders = Vec::new();
        let levels = Level::ALL.into_iter().filter(|level| level.suits(&self.setup().scenario, wing));
        for holder in allies.filter(Holder::is_person).chain(own).chain(levels.map(Holder::Computer)) {
            if !holders.contains(&holder) {
                holders.push(holder);
            }
        }
        holders
    }

    pub fn paste(&mut self, text: &str) {
        let SetupRow::Wing(wing) = self.row else { return };
        let (wings, mut name) = self.renaming.take().unwrap_or_else(|| self.begin_name(wing, ""));
        name.paste(text);
        if !name.text().is_empty() {
            self.rename((wings, name), |_| {});
        }
    }

    /// A person's name changes on every wing that they hold.
    fn begin_name(&self, wing: WingId, name: &str) -> (Vec<WingId>, Field) {
        let is_theirs =
            |&other: &WingId| other == wing || self.seats.same_person(&self.setup().scenario, wing, other);
        (self.wings().into_iter().filter(is_theirs).collect(), Field::name(name))
    }

    fn rename(&mut self, (wings, mut name): (Vec<WingId>, Field), edit: impl FnOnce(&mut Field)) {
        edit(&mut name);
        for &wing in &wings {
            self.seats.wings[wing].holder = Holder::Person(name.text().into());
        }
        self.renaming = Some((wings, name));
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        let canvas = &mut Canvas::new(buffer, look);
        self.spots.clear();
        let scenario = self.setup().scenario.clone();
        canvas.dress(&scenario);
        let layout = Layout::new(canvas.area(), scenario.board.grid, Zoom::Preview);
        self.is_too_small = layout.is_none();
        let Some(layout) = layout else { return layout::draw_too_small(canvas) };
        canvas.fill(layout.header, Ink::chip(RAISED));
        canvas.text(1, layout.header.y, &scenario.board.name, Ink::chip(RAISED));
        Picture { scenario: &scenario, scene: &self.scene, marks: &Marks::default(), geometry: layout.board }
            .draw(canvas);
        if let Some(strip) = layout.strip {
            let mut briefing = Sheet::new(strip.width);
            briefing.line(Vec::new());
            briefing.paragraphs(0, &scenario.board.briefing, Ink::TEXT, usize::from(strip.height) - 1);
            briefing.draw(canvas, strip, &mut self.spots);
        }

        let (mut form, mut last_line) = (Sheet::new(layout.panel.width), 0);
        for row in self.rows() {
            let lines = form.spot(SetupSpot::Row(row), |form| self.write_row(canvas, form, row));
            last_line = if row == self.row { lines.end } else { last_line };
        }
        form.gap();
        for stand_in in self.setup().files.stand_ins() {
            form.text(&stand_in, Ink::HEADING);
            form.gap();
        }
        let (aims, room) =
            (prose::aims(&scenario), usize::from(layout.panel.height).saturating_sub(form.len()));
        let mut whole = Sheet::<SetupSpot>::new(layout.panel.width);
        whole.text(&aims, Ink::FAINT);
        let brief = Some(prose::what_wins(&scenario)).filter(|_| whole.len() > room);
        form.paragraphs(0, &brief.unwrap_or(aims), Ink::FAINT, room);
        let hidden = last_line.saturating_sub(layout.panel.height.into());
        form.cut(hidden..usize::MAX).draw(canvas, layout.panel, &mut self.spots);

        let (prompt, ink) =
            self.trouble.as_deref().map_or((self.advice(), Ink::STRONG), |trouble| (trouble, Ink::ALARM));
        canvas.text(1, layout.prompt.y, &fitted(prompt, layout.prompt.width - 2), ink);
        let hints = vec![
            Hint::group("↑↓", "point"),
            Hint::group("←→", "change"),
            Hint::new(Key::Enter, if self.renaming.is_none() { "start" } else { "keep the name" }),
            Hint::new(Key::Escape, "back"),
        ];
        hints::draw(canvas, hints, &mut self.spots, SetupSpot::Key);
    }

    fn write_row(&self, canvas: &Canvas, form: &mut Sheet<SetupSpot>, row: SetupRow) {
        let scenario = &self.setup().scenario;
        let (mark, ink) = menu_mark(row == self.row);
        let (mark, room) = (vec![(mark.to_owned(), ink)], form.width() - 5);
        let value = |text: &str| (format!("‹ {} ›", fitted(text, room)), ink);
        match row {
            SetupRow::Players => {
                let (name, party) = match self.party() {
                    Party::Alone(side) => ("Alone", scenario.rules.sides[side].name.clone()),
                    Party::Of(count) => ("Players", count.to_string()),
                };
                form.row(mark, (name.into(), ink), value(&party));
                form.gap();
            }
            SetupRow::Wing(wing) => {
                let name = format!(
                    " {}, {}",
                    scenario.board.wings[wing].name,
                    scenario.rules.sides[scenario.side_of(wing)].name
                );
                form.row(
                    [mark, board::sample(canvas, scenario, Sample::Wing(wing))].concat(),
                    (name, ink),
                    (String::new(), ink),
                );
                let holder = match self.seats.holder(wing) {
                    _ if let Some((wings, name)) = &self.renaming
                        && wings.contains(&wing) =>
                    {
                        name.shown()
                    }
                    Holder::Person(name) => name.clone(),
                    Holder::Computer(level) => format!("Computer, {}", level.id()),
                };
                form.row(Vec::new(), (String::new(), ink), value(&holder));
            }
            SetupRow::Hands => {
                form.gap();
                form.row(
                    mark,
                    ("Hands".into(), ink),
                    value(if self.seats.open_hands { "open" } else { "hidden" }),
                );
            }
            SetupRow::Match => form.row(
                mark,
                ("Play".into(), ink),
                value(if self.is_match { "a match" } else { "one game" }),
            ),
            SetupRow::Deck => form.row(mark, (String::new(), ink), value(&scenario.deck.name)),
            SetupRow::Start | SetupRow::Host => {
                let label = match (row, &self.commanders) {
                    (SetupRow::Host, _) => " Host it over ssh ",
                    (_, None) => " Start the battle ",
                    (_, Some(_)) => " Play on from here ",
                };
                if row == SetupRow::Host || self.commanders.is_some() {
                    form.gap();
                }
                let button = (label.into(), if row == self.row { Ink::LABEL } else { Ink::chip(RAISED) });
                form.line([mark, vec![button]].concat());
            }
        }
    }

    fn advice(&self) -> &'static str {
        match self.row {
            SetupRow::Players => "Alone against the computer, or several here with a side or a wing each?",
            SetupRow::Wing(_) => "Who holds it? Type a name of up to 16 letters, or change to the computer.",
            SetupRow::Hands => "Hidden hands are shown only after the keyboard has been passed.",
            SetupRow::Deck => "Which deck will you play with?",
            SetupRow::Match => "A match is two games with the sides changed, and one score.",
            SetupRow::Host => "Friends join from their own terminals, with nothing to install.",
            SetupRow::Start if self.commanders.is_some() => {
                "Enter plays on. Choose above who holds each wing."
            }
            SetupRow::Start if matches!(self.party(), Party::Alone(_)) => {
                "Enter starts a game against the computer. Choose its level above."
            }
            SetupRow::Start => {
                "Enter starts a game between people. To play the computer, press ← or click ‹."
            }
        }
    }
}
