//! The lobby of a hosted game: each seat, who is in it, and for the host its `ssh` command.

use std::net::SocketAddr;
use std::ops::RangeInclusive;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::board::{self, Sample};
use super::canvas::{Canvas, fitted, width};
use super::field::{Field, LONGEST_NAME};
use super::hints::{self, Hint};
use super::hotspots::Hotspots;
use super::ink::{Colour, Ink, Look, RAISED};
use super::input::{Input, Key, Press, cycle};
use super::question::Question;
use super::rescue::draw_not_saved;
use super::sheet::{Sheet, Span, menu_mark};
use super::{Request, layout};
use crate::engine::{Scenario, WingId};
use crate::players::Level;

const WIDEST: u16 = 96;
const PRESENT: Ink = Ink::on_paper(Colour(130, 215, 120));

/// The table as one screen may know it.
pub struct Lobby {
    pub seats: Vec<LobbySeat>,
    pub spectators: usize,
    /// The first wing played at this screen.
    pub own: Option<WingId>,
    /// Only the host is told.
    pub network: Option<Network>,
    /// "Match, game 1".
    pub series: Option<String>,
    pub is_saved: bool,
}

impl Lobby {
    fn seat(&self, wing: WingId) -> Option<&LobbySeat> {
        self.seats.iter().find(|seat| seat.wing == wing)
    }

    /// The name of the guest who is connected and holds a wing, as its first or with another.
    fn guest_at(&self, wing: WingId) -> Option<&str> {
        let seat = self.seat(wing)?;
        match seat.occupant {
            Occupant::With(lead) => self.guest_at(lead),
            occupant => (occupant == Occupant::Guest { is_present: true }).then_some(&seat.name),
        }
    }

    fn players(&self) -> usize {
        self.seats
            .iter()
            .filter(|seat| matches!(seat.occupant, Occupant::Guest { .. } | Occupant::Host))
            .count()
    }

    /// Every command, each on a line of its own under whom it is for.
    fn invitations(&self) -> String {
        let seats = self.seats.iter().filter_map(|seat| Some((seat.name.as_str(), seat.command.as_ref()?)));
        let all = seats.chain(self.network.iter().map(|network| ("Spectators", &network.spectators_command)));
        let lines = all.flat_map(|(name, command)| [name, "\n", command, "\n\n"]);
        lines.chain(["Select a line with the mouse, and copy it as usual. Any key goes back."]).collect()
    }
}

pub struct LobbySeat {
    pub wing: WingId,
    pub name: String,
    pub occupant: Occupant,
    /// Only the host is told.
    pub command: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Guest {
        is_present: bool,
    },
    /// At the host's keyboard.
    Host,
    /// The same player as this allied wing.
    With(WingId),
    Computer(Level),
}

pub struct Network {
    pub address: SocketAddr,
    pub is_loopback: bool,
    /// How many people could play.
    pub players: RangeInclusive<usize>,
    pub fingerprint: String,
    pub spectators_command: String,
}

#[derive(Debug)]
pub enum LobbyRequest {
    /// Shares the wings among so many people.
    Players(usize),
    /// So many along, among those who could hold a wing.
    Occupant(WingId, i32),
    /// With no wing, a spectator's own name.
    Rename(Option<WingId>, String),
    /// With no wing, the spectators'.
    NewCode(Option<WingId>),
    ToggleNetwork,
    ToggleMatch,
    Leave,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LobbyRow {
    Players,
    Seat(WingId),
    Spectators,
    Network,
    Match,
    Battle,
}

#[derive(Clone, Copy)]
enum LobbySpot {
    Row(LobbyRow),
    /// Its command.
    Copy(LobbyRow),
    Key(Key),
}

pub struct LobbyScreen {
    row: LobbyRow,
    /// A name that is being typed.
    naming: Option<Field>,
    question: Option<Question<LobbyRequest>>,
    pub notice: Option<String>,
    spots: Hotspots<LobbySpot>,
}

impl LobbyScreen {
    pub fn new() -> Self {
        Self { row: LobbyRow::Battle, naming: None, question: None, notice: None, spots: Hotspots::default() }
    }

    /// For a guest's first visit.
    pub fn asking_name() -> Self {
        Self { naming: Some(Field::name("")), ..Self::new() }
    }

    /// For the host of a new game.
    pub fn asking_how_many() -> Self {
        Self { row: LobbyRow::Players, ..Self::new() }
    }

    pub fn paste(&mut self, text: &str) {
        self.naming.iter_mut().for_each(|name| name.paste(text));
    }

    pub fn handle(&mut self, press @ Press { input, .. }: Press, lobby: &Lobby) -> Option<Request> {
        if self.question.is_some() {
            return Question::answer(&mut self.question, press).map(Request::Lobby);
        }
        let key = match (input, self.spots.under(input)) {
            (Input::Key(key), _) | (Input::Click(_), Some(LobbySpot::Key(key))) => key,
            (Input::Click(_), Some(spot @ (LobbySpot::Row(row) | LobbySpot::Copy(row)))) => {
                self.naming.take_if(|_| row != self.row);
                self.row = row;
                match spot {
                    LobbySpot::Copy(_) => Key::Char('c'),
                    LobbySpot::Row(LobbyRow::Battle) => Key::Enter,
                    _ => self.spots.turning(input),
                }
            }
            (Input::Scroll(lines), _) => {
                if lines < 0 {
                    Key::Up
                } else {
                    Key::Down
                }
            }
            _ => return None,
        };
        self.notice = None;
        let wing = if let LobbyRow::Seat(wing) = self.row { Some(wing) } else { None };
        let ask = |request| Some(Request::Lobby(request));
        if let Some(name) = &mut self.naming {
            name.edit(key);
            let name = self.naming.take_if(|_| matches!(key, Key::Enter | Key::Escape))?;
            return ask(LobbyRequest::Rename(wing.or(lobby.own), name.text().into()))
                .filter(|_| key == Key::Enter);
        }
        let is_host = lobby.network.is_some();
        match (key.command(), self.row) {
            (Key::Escape | Key::Char('@'), _) | (Key::Enter, LobbyRow::Battle | LobbyRow::Players) => {
                return ask(LobbyRequest::Leave);
            }
            (Key::Char('q'), _) => return Some(Request::Quit),
            (Key::Char('r'), _) if !is_host || wing.or(lobby.own).is_some() => {
                self.naming = Some(Field::name(""))
            }
            _ if !is_host => {}
            (Key::Up | Key::BackTab, _) => self.step(-1, lobby),
            (Key::Down | Key::Tab, _) => self.step(1, lobby),
            (Key::Left, LobbyRow::Players) => {
                return self.request(LobbyRequest::Players(lobby.players().saturating_sub(1)), lobby);
            }
            (Key::Right, LobbyRow::Players) => {
                return self.request(LobbyRequest::Players(lobby.players() + 1), lobby);
            }
            (Key::Char(digit @ '1'..='9'), _) => {
                return self.request(LobbyRequest::Players(digit.to_digit(10)? as usize), lobby);
            }
            (Key::Left, LobbyRow::Seat(wing)) => {
                return self.request(LobbyRequest::Occupant(wing, -1), lobby);
            }
            (Key::Right, LobbyRow::Seat(wing)) => {
                return self.request(LobbyRequest::Occupant(wing, 1), lobby);
            }
            (Key::Left | Key::Right, LobbyRow::Network) => return ask(LobbyRequest::ToggleNetwork),
            (Key::Left | Key::Right, LobbyRow::Match) => return ask(LobbyRequest::ToggleMatch),
            (Key::Char('n'), _) if self.command(lobby).is_some() => {
                return self.request(LobbyRequest::NewCode(wing), lobby);
            }
            (Key::Char('t'), _) => return Some(Request::ShowPlain(lobby.invitations())),
            (Key::Char('c'), _) => {
                let command = self.command(lobby)?.to_owned();
                self.notice =
                    Some("Copied, if your terminal allows it. If not, t shows it as text to select.".into());
                return Some(Request::Copy(command));
            }
            _ => {}
        }
        None
    }

    /// Whatever would take something from a guest, or spoil a command that may have been sent, is asked about first.
    fn request(&mut self, request: LobbyRequest, lobby: &Lobby) -> Option<Request> {
        let shares =
            |wing| matches!(lobby.seat(wing)?.occupant, Occupant::With(_)).then(|| lobby.guest_at(wing))?;
        let question = match request {
            LobbyRequest::Occupant(wing, _) => shares(wing)
                .map(|name| format!("{name} is connected, and holds that wing. Take it from them?")),
            LobbyRequest::Players(count) if !lobby.network.as_ref()?.players.contains(&count) => return None,
            LobbyRequest::Players(count) if count > lobby.players() => {
                let name = lobby.seats.iter().find_map(|seat| shares(seat.wing));
                name.map(|name| format!("{name} is connected, and may have to give up a wing. Go on?"))
            }
            LobbyRequest::NewCode(wing) => Some(match wing.and_then(|wing| lobby.guest_at(wing)) {
                Some(name) => {
                    format!("That sends {name} away, and their command stops working. Make a new one?")
                }
                None => "The old command will stop working. Make a new one?".into(),
            }),
            _ => None,
        };
        let Some(question) = question else { return Some(Request::Lobby(request)) };
        self.question = Some(Question::new(question, request));
        None
    }

    fn step(&mut self, by: i32, lobby: &Lobby) {
        let seats = lobby.seats.iter().map(|seat| LobbyRow::Seat(seat.wing));
        let rows: Vec<LobbyRow> = [LobbyRow::Players]
            .into_iter()
            .chain(seats)
            .chain([LobbyRow::Spectators, LobbyRow::Network, LobbyRow::Match, LobbyRow::Battle])
            .collect();
        self.row = rows[cycle(rows.iter().position(|&row| row == self.row).unwrap_or(0), by, rows.len())];
    }

    fn command<'a>(&self, lobby: &'a Lobby) -> Option<&'a str> {
        match self.row {
            LobbyRow::Seat(wing) => lobby.seat(wing)?.command.as_deref(),
            LobbyRow::Spectators => Some(&lobby.network.as_ref()?.spectators_command),
            LobbyRow::Players | LobbyRow::Network | LobbyRow::Match | LobbyRow::Battle => None,
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, look: Look, scenario: &Scenario, lobby: &Lobby) {
        let canvas = &mut Canvas::new(buffer, look);
        let screen = canvas.area();
        canvas.dress(scenario);
        self.spots.clear();
        if layout::is_too_small(screen) {
            return layout::draw_too_small(canvas);
        }
        canvas.fill(Rect { height: 1, ..screen }, Ink::chip(RAISED));
        let x = if lobby.is_saved { 0 } else { draw_not_saved(canvas) };
        let series = lobby.series.as_ref().map(|series| format!(" · {series}")).unwrap_or_default();
        canvas.text(x + 1, 0, &format!("At the table: {}{series}", scenario.board.name), Ink::chip(RAISED));

        let body = Rect { y: 2, height: screen.height - 5, ..screen };
        let body = layout::centre(body, WIDEST.min(screen.width - 2), body.height);
        let (mut sheet, mut pointed_end) = (Sheet::new(body.width), 0);
        if lobby.network.is_some() {
            let ink = menu_mark(self.row == LobbyRow::Players).1;
            self.write_row(
                &mut sheet,
                LobbyRow::Players,
                vec![("Players".into(), ink)],
                (format!("‹ {} ›", lobby.players()), ink),
                None,
            );
            pointed_end = usize::from(self.row == LobbyRow::Players);
            sheet.gap();
        }
        for seat in &lobby.seats {
            let wing = &scenario.board.wings[seat.wing];
            let title = format!(" {}, {}", wing.name, scenario.rules.sides[wing.side].name);
            let lead =
                [board::sample(canvas, scenario, Sample::Wing(seat.wing)), vec![(title, Ink::TEXT)]].concat();
            self.write_row(
                &mut sheet,
                LobbyRow::Seat(seat.wing),
                lead,
                describe(scenario, seat, lobby),
                seat.command.as_deref(),
            );
            pointed_end = if self.row == LobbyRow::Seat(seat.wing) { sheet.len() } else { pointed_end };
            if body.height > 24 {
                sheet.gap();
            }
        }
        let command = lobby.network.as_ref().map(|network| network.spectators_command.as_str());
        let watching = (
            format!("{} watching", lobby.spectators),
            if lobby.spectators > 0 { PRESENT } else { Ink::FAINT },
        );
        self.write_row(
            &mut sheet,
            LobbyRow::Spectators,
            vec![("    Spectators".into(), Ink::TEXT)],
            watching,
            command,
        );
        sheet.gap();
        if let Some(network) = &lobby.network {
            self.write_network(&mut sheet, network);
            let ink = menu_mark(self.row == LobbyRow::Match).1;
            let play = lobby.series.as_deref().unwrap_or("one game");
            self.write_row(
                &mut sheet,
                LobbyRow::Match,
                vec![("Play".into(), ink)],
                (format!("‹ {play} ›"), ink),
                None,
            );
        }
        let ink = if self.row == LobbyRow::Battle { Ink::LABEL } else { Ink::chip(RAISED) };
        let (mark, mark_ink) = menu_mark(self.row == LobbyRow::Battle);
        sheet.spot(LobbySpot::Row(LobbyRow::Battle), |sheet| {
            sheet.line(vec![(mark.into(), mark_ink), (" To the battle ".into(), ink)])
        });
        let hidden =
            if pointed_end == 0 { sheet.len() } else { pointed_end }.saturating_sub(body.height.into());
        sheet.gap();
        sheet.paragraphs(
            2,
            &scenario.board.briefing,
            Ink::FAINT,
            usize::from(body.height).saturating_sub(sheet.len()),
        );
        sheet.draw_from(hidden, canvas, body, &mut self.spots);

        let (prompt, ink) = self.prompt(lobby);
        canvas.text(1, screen.bottom() - 2, &fitted(&prompt, screen.width - 2), ink);
        hints::draw(canvas, self.hints(lobby), &mut self.spots, LobbySpot::Key);
        self.question.iter_mut().for_each(|question| question.draw(canvas));
    }

    fn write_row(
        &self,
        sheet: &mut Sheet<LobbySpot>,
        row: LobbyRow,
        lead: Vec<Span>,
        value: Span,
        command: Option<&str>,
    ) {
        let (mark, ink) = menu_mark(self.row == row);
        let lead = [vec![(mark.to_owned(), ink)], lead].concat();
        sheet.spot(LobbySpot::Row(row), |sheet| sheet.row(lead, (String::new(), ink), value));
        if let Some(command) = command {
            // A command that is broken or cut short is no use, so the indent gives way to it.
            let indent = sheet.width().saturating_sub(width(command)).min(6).into();
            sheet.spot(LobbySpot::Copy(row), |sheet| sheet.indented(indent, command, Ink::STRONG));
        }
    }

    fn write_network(&self, sheet: &mut Sheet<LobbySpot>, network: &Network) {
        let (reach, advice) = if network.is_loopback {
            ("this machine only", "Friends elsewhere cannot get in yet. Change this to let in your network.")
        } else {
            ("the network", "Friends on the internet need this port forwarded, or a VPN that you share.")
        };
        let ink = menu_mark(self.row == LobbyRow::Network).1;
        self.write_row(
            sheet,
            LobbyRow::Network,
            vec![(format!("Listening on {}, open to", network.address), ink)],
            (format!("‹ {reach} ›"), ink),
            None,
        );
        sheet.indented(
            2,
            advice,
            if network.is_loopback { Ink::on_paper(super::ink::FLAME) } else { Ink::FAINT },
        );
        sheet.indented(2, &format!("Host key {}", network.fingerprint), Ink::FAINT);
    }

    fn prompt(&self, lobby: &Lobby) -> Span {
        let advice = match (&self.naming, &self.notice, self.row) {
            (Some(name), _, LobbyRow::Seat(_)) => return (format!("Name: {}", name.shown()), Ink::HEADING),
            (Some(name), ..) => {
                return (format!("Type your name, then press Enter: {}", name.shown()), Ink::HEADING);
            }
            (_, Some(notice), _) => return (notice.clone(), Ink::ALARM),
            _ if lobby.network.is_none() => {
                "Press Enter for the battle. If you drop out, the same command brings you back."
            }
            (.., LobbyRow::Players) => {
                "How many are playing? Press the number, then send each friend one command."
            }
            (.., LobbyRow::Seat(_)) => "Who holds it: a guest, you, an ally's player or the computer?",
            (.., LobbyRow::Spectators) => "Spectators share one command, and see no hands.",
            (.., LobbyRow::Match) => "A match is two games with the sides changed, and one score.",
            (.., LobbyRow::Network) => "Whoever can reach you still needs a command to get in.",
            (.., LobbyRow::Battle) => {
                "Send each friend one command. You need not wait for them, and @ comes back."
            }
        };
        (advice.into(), Ink::STRONG)
    }

    fn hints(&self, lobby: &Lobby) -> Vec<Hint> {
        if self.naming.is_some() {
            return vec![Hint::new(Key::Enter, "done"), Hint::new(Key::Escape, "cancel")];
        }
        let (is_seat, has_command) = (matches!(self.row, LobbyRow::Seat(_)), self.command(lobby).is_some());
        let hints = [
            lobby.network.is_some().then(|| Hint::group("↑↓", "point")),
            (is_seat || matches!(self.row, LobbyRow::Players | LobbyRow::Network | LobbyRow::Match))
                .then(|| Hint::group("←→", "change")),
            has_command.then(|| Hint::new(Key::Char('c'), "copy")),
            lobby.network.is_some().then(|| Hint::new(Key::Char('t'), "as text")),
            has_command.then(|| Hint::new(Key::Char('n'), "new code")),
            (is_seat || lobby.own.is_some() || lobby.network.is_none())
                .then(|| Hint::new(Key::Char('r'), "name")),
            Some(Hint::new(
                if matches!(self.row, LobbyRow::Battle | LobbyRow::Players) {
                    Key::Enter
                } else {
                    Key::Escape
                },
                "battle",
            )),
            Some(Hint::new(Key::Char('q'), "quit")),
        ];
        hints.into_iter().flatten().collect()
    }
}

fn describe(scenario: &Scenario, seat: &LobbySeat, lobby: &Lobby) -> Span {
    let name = fitted(&seat.name, 2 * LONGEST_NAME);
    let (text, ink) = match seat.occupant {
        Occupant::Guest { .. } if lobby.own == Some(seat.wing) => (format!("{name}: you"), Ink::HEADING),
        Occupant::Host if lobby.network.is_some() => (format!("{name}, at this keyboard"), Ink::HEADING),
        Occupant::Host => (format!("{name}, the host"), PRESENT),
        Occupant::Guest { is_present: true } => (format!("{name}, connected"), PRESENT),
        Occupant::Guest { is_present: false } => (format!("{name}, not connected"), Ink::FAINT),
        Occupant::With(ally) => (format!("{name}, with {}", scenario.board.wings[ally].name), Ink::TEXT),
        Occupant::Computer(level) => (format!("Computer, {}", level.id()), Ink::TEXT),
    };
    (if lobby.network.is_some() { format!("‹ {text} ›") } else { text }, ink)
}
