//! What is said at a shared table, and who hears it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::HostedGame;
use crate::content::one_line;
use crate::engine::{By, IdSet, Scenario, WingId};
use crate::net::limits;
use crate::net::ssh::call::ClientId;
use crate::tui::{Audience, Remark, Speaker};

#[derive(Default)]
pub struct Talk(VecDeque<Arc<Remark>>);

/// A remark as it is kept beside the save.
#[derive(Serialize, Deserialize)]
pub struct KeptRemark {
    /// News of the table has none.
    name: Option<String>,
    wing: Option<String>,
    to_allies: bool,
    text: String,
}

impl Talk {
    pub fn restore(scenario: &Scenario, kept: Vec<KeptRemark>) -> Self {
        let mut talk = Self::default();
        for KeptRemark { name, wing, to_allies, text } in kept {
            let wing = wing.and_then(|id| scenario.board.wings.find(&id));
            let speaker = name.map(|name| Speaker { name: one_line(&name), wing });
            talk.add(Remark {
                speaker,
                audience: if to_allies { Audience::Allies } else { Audience::Everyone },
                text: one_line(&text),
            });
        }
        talk
    }

    pub fn kept(&self, scenario: &Scenario) -> Vec<KeptRemark> {
        let kept = |remark: &Arc<Remark>| KeptRemark {
            name: remark.speaker.as_ref().map(|speaker| speaker.name.clone()),
            wing: remark
                .speaker
                .as_ref()
                .and_then(|speaker| Some(scenario.board.wings.id(speaker.wing?).into())),
            to_allies: remark.audience == Audience::Allies,
            text: remark.text.clone(),
        };
        self.0.iter().map(kept).collect()
    }

    /// What was said to allies must not cross the table with them.
    pub fn change_sides(&mut self, from: &By<WingId, WingId>) {
        self.0.retain(|remark| remark.audience == Audience::Everyone);
        for speaker in self.0.iter_mut().filter_map(|remark| Arc::make_mut(remark).speaker.as_mut()) {
            speaker.wing =
                from.iter().find(|&(_, &old)| Some(old) == speaker.wing).map(|(new, _)| new).or(speaker.wing);
        }
    }

    fn add(&mut self, remark: Remark) {
        self.0.push_back(remark.into());
        let mut news = self.0.iter().enumerate().filter(|(_, remark)| remark.speaker.is_none());
        if let Some((oldest, _)) = news.next().filter(|_| news.count() >= limits::NEWS_KEPT) {
            self.0.remove(oldest);
        } else if self.0.len() > limits::REMARKS_KEPT {
            self.0.pop_front();
        }
    }

    pub fn heard_by(&self, scenario: &Scenario, wings: IdSet<WingId>) -> Vec<Arc<Remark>> {
        let hears = |remark: &&Arc<Remark>| match (
            remark.audience,
            remark.speaker.as_ref().and_then(|speaker| speaker.wing),
        ) {
            (Audience::Everyone, _) => true,
            (Audience::Allies, Some(speaker)) => {
                wings.iter().any(|wing| scenario.side_of(wing) == scenario.side_of(speaker))
            }
            (Audience::Allies, None) => wings.is_empty(),
        };
        self.0.iter().filter(hears).cloned().collect()
    }
}

impl HostedGame {
    pub fn say(&mut self, id: ClientId, audience: Audience, text: &str) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        if client.talk_debt + limits::REMARK_GAP > limits::REMARK_GAP * limits::REMARKS {
            return client.tell("That was not sent. Give the others a moment to read.".into());
        }
        client.talk_debt += limits::REMARK_GAP;
        self.speak(id, audience, text);
    }

    pub fn speak(&mut self, id: ClientId, audience: Audience, text: &str) {
        // A host who holds several seats speaks from the one whose turn it is.
        let wings = self.wings(id);
        let wing =
            self.table.view(None).to_act().filter(|&wing| wings.contains(wing)).or(wings.iter().next());
        let alias = || self.clients.get(&id).map(|client| client.alias.clone()).unwrap_or_default();
        let name = wing.map_or_else(alias, |wing| self.invitations.places[wing].name.clone());
        self.invitations.talk.add(Remark {
            speaker: Some(Speaker { name, wing }),
            audience,
            text: text.trim().into(),
        });
        self.keep_invitations();
        self.update_company();
        self.clients.get_mut(&id).into_iter().for_each(|client| client.battle.mark_talk_read());
    }

    /// News of the table itself.
    pub fn announce(&mut self, text: String) {
        if !self.clients.contains_key(&ClientId::HOST) {
            self.news.push(text.clone());
        }
        self.invitations.talk.add(Remark { speaker: None, audience: Audience::Everyone, text });
    }
}
