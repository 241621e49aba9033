//! The column letters, the row numbers, and the ruler that names sections or zones.

use ratatui_core::layout::{Position, Rect};

use super::Picture;
use crate::engine::scenario::{Role, Ruler, Section};
use crate::engine::{Gate, SideId, prose};
use crate::hex::{Hex, column_name};
use crate::tui::Key;
use crate::tui::canvas::{Canvas, width};
use crate::tui::ink::{Ink, RAISED};

/// A named stretch of the ruler, between two columns of the picture.
struct Stretch {
    ends: [u16; 2],
    /// The first that fits is shown.
    names: Vec<String>,
    ink: Ink,
}

impl Picture<'_> {
    pub(super) fn draw_margins(self, canvas: &mut Canvas) {
        let (board, geometry, cursor) = (&self.scenario.board, self.geometry, self.marks.cursor);
        let (window, visible) = (geometry.window, geometry.visible());
        let ink = |is_pointed: bool| if is_pointed { Ink::STRONG } else { Ink::FAINT };
        for column in (0..board.grid.columns()).step_by(if geometry.is_tiny() { 2 } else { 1 }) {
            let at = geometry.on_screen(Position::new(geometry.top(Hex::at(column, 0)).x, visible.y));
            if let Some(at) = at.filter(|at| at.x + width(&column_name(column)) <= window.right()) {
                canvas.text(
                    at.x,
                    window.y - 1,
                    &column_name(column),
                    ink(cursor.is_some_and(|hex| hex.column() == column)),
                );
            }
        }
        for row in 0..board.grid.rows() {
            if let Some(at) = geometry.on_screen(Position::new(visible.x, geometry.body(Hex::at(0, row)).y)) {
                canvas.text(
                    window.x - 2,
                    at.y,
                    &format!("{:>2}", row + 1),
                    ink(cursor.is_some_and(|hex| hex.row() == row)),
                );
            }
        }
        self.draw_ruler(canvas);
        self.name_rows(canvas);
        self.draw_signpost(canvas);

        for (at, key) in self.edge_arrows() {
            canvas.text(at.x, at.y, &key.name(), Ink::HEADING);
        }
    }

    /// Points to a haven that is out of sight, with the hexes that the nearest of those who make for it has to go.
    fn draw_signpost(self, canvas: &mut Canvas) -> Option<()> {
        let (scenario, geometry, visible) = (self.scenario, self.geometry, self.geometry.visible());
        let havens = self.scene.counters.iter().filter_map(|counter| {
            let haven =
                scenario.rules.units[counter.badge.kind].haven.filter(|haven| haven.track.is_some())?;
            Some((scenario.board.distance_to(haven.zone, counter.hex), haven.zone))
        });
        let (way, zone) = havens.min()?;
        let spots = || scenario.board.zones[zone].iter().map(|&hex| geometry.top(hex));
        // The tips of the hexes, where it hides no counter.
        let tips = (0..scenario.board.grid.rows()).map(|row| geometry.top(Hex::at(0, row)).y);
        let (name, y) = (&scenario.rules.zones[zone].name, tips.filter(|&y| y >= visible.y).min()?);
        let (text, x) = if spots().all(|at| at.x >= visible.right()) {
            let text = format!(" {way} to {name} → ");
            (text.clone(), visible.right().saturating_sub(width(&text)))
        } else {
            spots().all(|at| at.x < visible.x).then(|| (format!(" ← {way} to {name} "), visible.x))?
        };
        let at = geometry.on_screen(Position::new(x, y))?;
        canvas.text(at.x, at.y, &text, Ink::chip(RAISED));
        Some(())
    }

    /// One for each edge that the board runs on beyond.
    pub fn edge_arrows(self) -> impl Iterator<Item = (Position, Key)> {
        let (area, window, visible) = (self.geometry.area, self.geometry.window, self.geometry.visible());
        let arrows = [
            (visible.x > area.x, window.x, Key::Left),
            (visible.y > area.y, window.x - 2, Key::Up),
            (visible.bottom() < area.bottom(), window.x - 1, Key::Down),
            (visible.right() < area.right(), window.right() - 1, Key::Right),
        ];
        arrows
            .into_iter()
            .filter(|(runs_on, ..)| *runs_on)
            .map(move |(_, x, key)| (Position::new(x, window.bottom()), key))
    }

    /// Where the sections are rows, each line between two of them carries their names.
    fn name_rows(self, canvas: &mut Canvas) {
        let (board, geometry) = (&self.scenario.board, self.geometry);
        let (Ruler::Rows(lines), true) = (board.ruler(), self.scenario.has_sections() && !geometry.is_tiny())
        else {
            return;
        };
        let name =
            |row| board.sections(Hex::at(0, row), self.facing()).iter().next().map_or("", Section::name);
        for (row, text) in
            [(lines[0], format!("↑ {}", name(0))), (lines[1], format!("↓ {}", name(board.grid.rows() - 1)))]
        {
            if let Some(at) =
                geometry.on_screen(Position::new(geometry.visible().x, geometry.top(Hex::at(0, row)).y))
            {
                canvas.text(at.x - 2, at.y, &text, Ink::TEXT);
            }
        }
    }

    fn draw_ruler(self, canvas: &mut Canvas) {
        let (geometry, visible, y) = (self.geometry, self.geometry.visible(), self.geometry.window.bottom());
        for Stretch { mut ends, names, ink } in self.stretches() {
            ends.sort_unstable();
            let [from, to] = ends.map(|x| x.clamp(visible.x, visible.right() - 1) - geometry.scroll.x);
            if from < to {
                canvas.text(from, y, &"─".repeat((to - from).into()), Ink::FAINT);
                let span = Rect::new(from + 1, y, to - from - 1, 1);
                if let Some(name) = names.iter().find(|name| width(name) + 2 <= span.width) {
                    canvas.centred(span, &format!(" {name} "), ink);
                }
                for x in [from, to] {
                    canvas.glyph(x, y, '┴', Ink::FAINT);
                }
            }
        }
    }

    fn facing(self) -> SideId {
        self.marks.facing.unwrap_or_else(|| self.scenario.side_of(self.scene.turn))
    }

    fn stretches(self) -> Vec<Stretch> {
        let (scenario, geometry, board) = (self.scenario, self.geometry, &self.scenario.board);
        let side = self.facing();
        if let (Ruler::Columns([west, east]), true) = (board.ruler(), scenario.has_sections()) {
            let mut edges = [geometry.area.x, geometry.area.right() - 1];
            edges.rotate_left(geometry.is_turned.into());
            let posts = [edges[0], geometry.column(west), geometry.column(east), edges[1]];
            let stretch = |(ends, column): (&[u16], i16)| {
                let name = board.sections(Hex::at(column, 0), side).iter().next().map_or("", Section::name);
                let names = vec![format!("{} {name}", scenario.rules.sides[side].name), prose::capital(name)];
                Stretch { ends: [ends[0], ends[1]], names, ink: Ink::TEXT }
            };
            return posts
                .windows(2)
                .zip([0, (west + 1) / 2, board.grid.columns() - 1])
                .map(stretch)
                .collect();
        }
        let stretch = |(id, name): (_, &String)| {
            let columns = || board.zones[id].iter().map(|hex| hex.column());
            let ends = [columns().min()?, columns().max()? + 1].map(|column| geometry.column(2 * column - 1));
            if scenario.rules.zones[id].role == Role::Area {
                let name = prose::capital(name.strip_prefix("the ").unwrap_or(name));
                let is_held = !self.scene.siege.given_up.contains(id);
                let men: u32 = self
                    .scene
                    .counters
                    .iter()
                    .filter(|counter| {
                        board.zones_at[counter.hex].contains(id)
                            && scenario.rules.is_defender(counter.badge.kind)
                    })
                    .map(|counter| u32::from(counter.strength))
                    .sum();
                return Some(Stretch {
                    ends,
                    names: vec![format!("{name} {men}"), name],
                    ink: if is_held { Ink::TEXT } else { Ink::FAINT },
                });
            }
            let is_entered = self.scene.entered.contains(id);
            let open = if is_entered { " •" } else { "" };
            let mut names = vec![format!("{name}{open}"), name.clone()];
            if let Some(&Gate { needs, from, .. }) = scenario.gates().find(|gate| gate.zone == id) {
                let left = from.map(|from| self.scene.tracks[from]);
                let long = left.map(|left| format!(", {left} left")).unwrap_or_default();
                let short = left.map(|left| format!(" ×{left}")).unwrap_or_default();
                names = vec![
                    format!("{name}{open}: {needs} to enter{long}"),
                    format!("{name}{open}: {needs}{long}"),
                    format!("{needs}{long}"),
                    format!("{needs}{short}"),
                    needs.to_string(),
                ];
            }
            Some(Stretch { ends, names, ink: if is_entered { Ink::STRONG } else { Ink::FAINT } })
        };
        let shown = scenario.rules.zones.iter().filter(|(_, zone)| zone.shown);
        let mut stretches: Vec<Stretch> =
            shown.map(|(id, zone)| (id, &zone.name)).filter_map(stretch).collect();
        // Zones that interlock share the columns between them.
        for next in 1..stretches.len() {
            let ([start, end], [from, _]) = (stretches[next - 1].ends, stretches[next].ends);
            if (start..end).contains(&from) {
                (stretches[next - 1].ends[1], stretches[next].ends[0]) =
                    (end.midpoint(from), end.midpoint(from));
            }
        }
        stretches
    }
}
