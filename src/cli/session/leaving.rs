//! What is asked before a game is left: whether to send its guests away, and where to save it if its own save has failed.

use ratatui_core::buffer::Buffer;

use super::{Interruption, Session};
use crate::cli::screen::{Screen, loss};
use crate::engine::prose;
use crate::table::Autosave;
use crate::tui::{Canvas, Look, Motion, Question, Request, Rescue, RescueForm, Typed};

pub enum Leaving {
    Guests(Question<Request>),
    Unsaved(Box<RescueForm>, Request),
}

impl Leaving {
    pub fn draw(&mut self, buffer: &mut Buffer, look: Look) {
        match self {
            Self::Guests(question) => question.draw(&mut Canvas::over(buffer, look)),
            Self::Unsaved(form, _) => form.draw(buffer, look),
        }
    }
}

impl Session {
    pub(super) fn grant(&mut self, request: Request) -> Option<Interruption> {
        match (&request, &self.screen) {
            (Request::Quit | Request::Title, Screen::Host(host)) if host.has_guests() => {
                let question =
                    Question::new("That closes the table, and sends your guests away. Go on?", request);
                self.leaving = Some(Leaving::Guests(question));
                None
            }
            (Request::Quit | Request::Title | Request::Replay(..) | Request::Propose(Motion::Rematch), _) => {
                self.leave_if_saved(request)
            }
            _ => self.carry_out(request),
        }
    }

    pub(super) fn leave_if_saved(&mut self, request: Request) -> Option<Interruption> {
        self.screen.sync();
        let path = self.screen.table().and_then(|table| table.save_path());
        let Some((trouble, path)) = self.screen.save_trouble().zip(path) else {
            return self.carry_out(request);
        };
        let form = RescueForm::new(
            prose::capital(&trouble),
            &self.home.saves.suggest_other_than(path).to_string_lossy(),
        );
        self.console.preferences.close();
        self.leaving = Some(Leaving::Unsaved(form.into(), request));
        None
    }

    pub(super) fn go_on_leaving(&mut self, typed: Typed) -> Option<Interruption> {
        match self.leaving.take()? {
            Leaving::Guests(question) => {
                let mut asked = Some(question);
                let request =
                    if let Typed::Press(press) = typed { Question::answer(&mut asked, press) } else { None };
                self.leaving = asked.map(Leaving::Guests);
                self.leave_if_saved(request?)
            }
            Leaving::Unsaved(mut form, request) => {
                match form.handle(typed) {
                    Some(Rescue::Stay) => return None,
                    Some(Rescue::Lose) => return self.abandon(request),
                    Some(Rescue::SaveAs(path)) => {
                        match Autosave::create(&path).and_then(|save| self.screen.save_in(save)) {
                            Ok(()) => {
                                self.home.saves.remember(&path);
                                return self.carry_out(if let Request::Replay(_, turn) = request {
                                    Request::Replay(path, turn)
                                } else {
                                    request
                                });
                            }
                            Err(error) => form.trouble = prose::capital(&error.to_string()),
                        }
                    }
                    None => {}
                }
                self.leaving = Some(Leaving::Unsaved(form, request));
                None
            }
        }
    }

    fn abandon(&mut self, request: Request) -> Option<Interruption> {
        self.loss = self.screen.save_trouble().as_deref().map(loss);
        if let Request::Quit = request {
            // With no game open, none is saved against the player's word on the way out.
            self.screen = Screen::title(&self.home);
        }
        self.carry_out(request)
    }
}
