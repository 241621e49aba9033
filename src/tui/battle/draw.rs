//! Putting a frame together.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::choices::Swap;
use super::{BattleScreen, Drawn, Overlay, Pointer, Spot, Stage};
use crate::engine::{Action, KindId, Scenario, prose};
use crate::hex::Hex;
use crate::table::Table;
use crate::tui::board::{Light, Marks, Picture, Scene};
use crate::tui::canvas::{Canvas, Hotspots, fitted, width};
use crate::tui::hints;
use crate::tui::ink::{FLAME, Ink, Look, RAISED};
use crate::tui::layout::{self, Layout};

impl BattleScreen {
    pub fn draw(&mut self, buffer: &mut Buffer, look: Look, table: &Table) {
        let canvas = &mut Canvas::new(buffer, look);
        let scenario = table.scenario();
        self.drawn = Drawn::default();
        let Some(mut layout) = Layout::new(canvas.area(), scenario.board.grid, self.camera.zoom) else {
            return layout::draw_too_small(canvas);
        };

        let stage = self.stage(table);
        let (scene, mut marks) = self.playback.frame();
        if stage == Stage::Deciding {
            self.mark_decision(self.view(table), &mut marks);
        }
        if let (Pointer::Board(hex), false) = (self.pointer, stage == Stage::Watching) {
            marks.cursor = Some(hex);
        }
        layout.board = self.camera.follow(
            layout.board,
            self.interest(table, &marks),
            scenario.rules.is_siege(),
            marks.cursor,
        );
        (self.drawn.board, self.drawn.has_strip) = (Some(layout.board), layout.strip.is_some());
        let mut spots = Hotspots::default();
        let picture = Picture { scenario, scene: &scene, marks: &marks, geometry: layout.board };
        picture.draw(canvas);
        for (index, choice) in self.choices.all.iter().enumerate().filter(|_| stage == Stage::Deciding) {
            if let Some(at) = choice.label().and_then(|label| layout.board.on_screen(picture.label_at(label)))
            {
                spots.add(Rect::new(at.x, at.y, 1, 1), Spot::Choice(index));
            }
        }

        draw_header(canvas, layout.header, table, &scene);
        if let Some(strip) = layout.strip {
            self.draw_strip(canvas, strip, table, &mut spots);
        }
        if !layout.panel.is_empty() {
            self.panel(table, &layout).draw(canvas, layout.panel, &mut spots);
        }
        self.draw_prompt(canvas, layout.prompt, table);

        if self.overlay.is_some() {
            spots.clear();
        }
        let hints = match &mut self.overlay {
            Some(Overlay::Menu(menu)) => menu.draw(canvas, table, &mut spots),
            Some(Overlay::Pager(pager)) => pager.draw(canvas, table, self.revealed, &mut spots),
            None => self.hints(table),
        };
        hints::draw(canvas, hints, &mut spots, Spot::Key);
        self.drawn.spots = spots;
    }

    /// The hexes to keep in view, the most important last.
    fn interest(&self, table: &Table, marks: &Marks) -> Vec<Hex> {
        if self.stage(table) == Stage::Deciding {
            let view = self.view(table);
            let planned = self.choices.proposal.iter().flatten().filter(|_| self.choices.selected.is_none());
            let planned = planned.flat_map(|intention| [intention.from, intention.to]).flatten();
            let subject = self.choices.selected.or(view.subject()).map(|piece| view.piece(piece).hex());
            // A siege is all about its post, and the picture should keep still.
            if table.scenario().rules.is_siege() {
                return post(table.scenario()).into_iter().chain(subject).collect();
            }
            let melee = view.melee().into_iter().flat_map(|melee| melee.leads).map(|id| view.piece(id).hex());
            return planned.rev().chain(subject).chain(melee).collect();
        }
        if table.scenario().rules.is_siege() {
            return post(table.scenario());
        }
        let lit = |wanted: Light| {
            marks.lights.iter().filter(move |(_, light)| **light == wanted).map(|(&hex, _)| hex)
        };
        [Light::Choice, Light::Subject, Light::Target, Light::Threat(9)].into_iter().flat_map(lit).collect()
    }

    /// Who must do what.
    fn draw_prompt(&self, canvas: &mut Canvas, row: Rect, table: &Table) {
        let (scenario, view) = (table.scenario(), self.view(table));
        let room = row.width - 2;
        if let Some(notice) = &self.notice {
            canvas.text(row.x + 1, row.y, &fitted(&notice.reason, room), Ink::ALARM);
            return;
        }
        let text = match (self.stage(table), self.playback.event()) {
            (Stage::Watching, Some(event)) => prose::narrate(scenario, event).text,
            (Stage::Watching, None) if table.computer_must_think() => "The computer is thinking…".into(),
            (Stage::HandOver, _) => "Take the keyboard, then press Enter to see your cards.".into(),
            _ => match self.choices.swap {
                Swap::Off
                    if self.choices.selected.is_none()
                        && (!self.choices.actors.is_empty() || self.choices.is_posting()) =>
                {
                    format!(
                        "{} Accept the plan, or pick a {}.",
                        view.prompt(),
                        scenario.rules.piece_nouns().0
                    )
                }
                Swap::Off => view.prompt(),
                Swap::Giving => "Swap: which of your own cards do you give?".into(),
                Swap::Taking(card) => {
                    format!(
                        "Swap: which of your ally's do you take for {}?",
                        view.caption(Action::Play(card))
                    )
                }
            },
        };
        let mut x = row.x + 1;
        if let Some(wing) = view.to_act().filter(|_| self.stage(table) != Stage::Watching) {
            // The player's name gives way before the instruction does.
            let names = [table.seats().title(scenario, wing), table.seats().command_name(scenario, wing)];
            let name = names.iter().find(|name| width(name) + width(&text) + 3 <= room).unwrap_or(&names[1]);
            x = canvas.text(x, row.y, &format!(" {} ", fitted(name, 30)), Ink::of_side(scenario, wing)) + 1;
        }
        canvas.text(x, row.y, &fitted(&text, row.right() - x), Ink::STRONG);
    }
}

/// The hex in the middle of a post.
fn post(scenario: &Scenario) -> Vec<Hex> {
    let inside: Vec<Hex> = scenario.board.grid.hexes().filter(|&hex| scenario.is_inside(hex)).collect();
    let middle = |of: fn(Hex) -> i16| {
        inside
            .iter()
            .map(|&hex| of(hex))
            .min()
            .unwrap_or(0)
            .midpoint(inside.iter().map(|&hex| of(hex)).max().unwrap_or(0))
    };
    vec![Hex::at(middle(Hex::across) / 2, middle(Hex::row) / 2 * 2)]
}

fn draw_header(canvas: &mut Canvas, row: Rect, table: &Table, scene: &Scene) {
    let scenario = table.scenario();
    let ink = if scenario.rules.stages[scene.stage].is_shared() {
        Ink::chip(RAISED)
    } else {
        Ink::of_side(scenario, scene.turn)
    };
    let flags = scene.flags_lost.iter().map(|(side, lost)| {
        let limit =
            scenario.board.armies[side].defeated_at.map(|limit| format!("/{limit}")).unwrap_or_default();
        format!("{} {lost}{limit}", scenario.rules.sides[side].name)
    });
    let rules = &scenario.rules;
    // A count that has not begun is left out.
    let tracks = scene.tracks.iter().filter(|&(id, &value)| value > 0 || Some(id) == scenario.score_track());
    let tracks = tracks.map(|(id, value)| {
        let goal =
            rules.winning_score().filter(|&(_, least)| least > 0 && Some(id) == scenario.score_track());
        format!(
            "{} {value}{}",
            rules.tracks[id].name,
            goal.map(|(_, least)| format!("/{least}")).unwrap_or_default()
        )
    });
    let men = |is_counted: &dyn Fn(KindId) -> bool| {
        scene
            .counters
            .iter()
            .filter(|counter| is_counted(counter.badge.kind))
            .map(|counter| u32::from(counter.strength))
            .sum::<u32>()
    };
    let strengths = rules.sides.iter().filter(|_| rules.is_siege()).map(|(id, side)| {
        format!("{} {}", side.name, men(&|kind| rules.units[kind].side == id && !rules.units[kind].helpless))
    });
    let score = if rules.has_battle_dice() {
        format!("Flags lost: {}", flags.collect::<Vec<_>>().join("  "))
    } else {
        strengths.chain(tracks).collect::<Vec<_>>().join("  ")
    };
    let stage = &rules.stages[scene.stage];
    let whose = if stage.is_shared() {
        stage.name.clone()
    } else if rules.wings_share_turn {
        rules.sides[scenario.side_of(scene.turn)].name.clone()
    } else {
        table.seats().title(scenario, scene.turn)
    };
    let round = format!(
        "Round {}{}",
        scene.round,
        scenario
            .last_round()
            .filter(|_| rules.wings_share_turn)
            .map(|last| format!(" of {last}"))
            .unwrap_or_default()
    );
    let turn = format!("{round} · {}", rules.clock.map_or(whose, |clock| clock.time(scene.round)));
    let score_x = row.right().saturating_sub(width(&score) + 1).max(row.x + row.width / 3);

    canvas.fill(row, ink);
    let warning = if table.save_trouble().is_some() { " NOT SAVED " } else { "" };
    let x = canvas.text(row.x, row.y, warning, Ink::chip(FLAME)) + 1;
    let after = canvas.text(x, row.y, &fitted(&turn, score_x - x - 1), ink);
    canvas.text(score_x, row.y, &score, ink);
    let middle = Rect::new(after, row.y, score_x - after, 1);
    if width(&scenario.board.name) + 6 <= middle.width {
        canvas.centred(middle, &scenario.board.name, ink);
    }
}
