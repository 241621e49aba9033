//! Every step that a rule set or a card can list.

use enum_dispatch::enum_dispatch;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Sort;
use crate::engine::brigades::approach::Approach;
use crate::engine::brigades::exposure::ContinuousFire;
use crate::engine::brigades::melee::CardMelee;
use crate::engine::cards::build::Build;
use crate::engine::cards::demolish::Demolish;
use crate::engine::cards::draw::{Draw, ForgoDraw, Reshuffle, Scout};
use crate::engine::cards::order::terms::Order;
use crate::engine::cards::play_card::PlayCard;
use crate::engine::cards::rally::Rally;
use crate::engine::cards::reinforce::{Reinforce, Revive};
use crate::engine::cards::repeat::Repeat;
use crate::engine::cards::second_round::SecondRound;
use crate::engine::cards::snipe::Snipe;
use crate::engine::cards::withdraw::Withdraw;
use crate::engine::core::SideId;
use crate::engine::core::{Lasting, Need, Perform, Rules};
use crate::engine::core::{PieceId, Play, Position, Purpose, TextContext};
use crate::engine::figures::by_cards::ByCards;
use crate::engine::figures::charge::Charge;
use crate::engine::figures::dash::Dash;
use crate::engine::figures::enter::Enter;
use crate::engine::figures::fight::Fight;
use crate::engine::figures::hunt::Hunt;
use crate::engine::figures::march::March;
use crate::engine::shared::battle::Battle;
use crate::engine::shared::moves::Move;
use crate::engine::shared::test_step::TestStep;
use crate::engine::shared::turn_dice::{AnotherTurn, ThrowDice};
use crate::engine::siege::assault::Assault;
use crate::engine::siege::clash::Clash;
use crate::engine::siege::labour::Labour;
use crate::engine::siege::redeploy::Redeploy;
use crate::engine::siege::snipers::Snipers;
use crate::engine::siege::storm::Storm;
use crate::engine::units::barrage::Barrage;
use crate::engine::victory::count::Count;
use crate::engine::victory::ending::Victory;

/// The variant's name, in kebab case, is the step's name in a file.
#[enum_dispatch(Perform)]
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    // Victory.
    Count,
    Victory,
    // Shared.
    Move,
    Battle,
    Test(TestStep),
    Throw(ThrowDice),
    Again,
    // Cards.
    PlayCard,
    Draw,
    Order,
    ForgoDraw,
    Scout,
    Reshuffle,
    Lasting,
    Build,
    Demolish,
    Snipe,
    Revive,
    Rally,
    Repeat,
    Reinforce,
    Withdraw,
    // Units.
    Barrage,
    // Figures.
    Enter,
    March,
    Fight,
    Dash,
    Hunt,
    ByCards,
    Charge,
    // A siege.
    Redeploy,
    Assault,
    Storm,
    Labour,
    Clash,
    Harass,
    // Brigades.
    Approach,
    CardMelee,
}

impl Step {
    /// No card may have these as effects. They would break the turn that it is played in.
    pub const OF_THE_TURN: [&str; 6] = ["play-card", "draw", "again", "count", "victory", "by-cards"];

    /// What a rule set would need for it to do anything, if this one does not have that.
    pub fn wants(&self, rules: &Rules) -> Option<&'static str> {
        match self {
            Self::Rally(_) | Self::Reinforce(_) | Self::Revive(_) | Self::Snipe(_)
                if rules.faces.len() == 0 =>
            {
                Some("a battle die, in [faces]")
            }
            Self::Order(order) if order.is_rolled() && rules.faces.len() == 0 => {
                Some("a battle die, in [faces]")
            }
            Self::Harass(Harass::ContinuousFire(_)) if rules.units_per_hex.is_none() => Some("`snipers`"),
            Self::Demolish(_) if rules.features.len() == 0 => Some("[features]"),
            _ => None,
        }
    }

    /// The key that a rule set must have for it to be read at all, if this one lacks it.
    pub fn lacks(&self, rules: &Rules) -> Option<&'static str> {
        match (self, rules.sort) {
            (Self::Approach(_) | Self::CardMelee(_) | Self::Harass(_), Sort::Brigades) => None,
            (Self::Approach(_) | Self::CardMelee(_), _) => Some("units_per_hex"),
            (
                Self::Enter(_)
                | Self::Fight(_)
                | Self::Hunt(_)
                | Self::Charge(_)
                | Self::Redeploy(_)
                | Self::Assault(_)
                | Self::Harass(_)
                | Self::Storm(_)
                | Self::Labour(_)
                | Self::Clash(_),
                Sort::Units | Sort::Brigades,
            ) => Some("figures_per_hex"),
            _ => None,
        }
    }
}

/// The two steps that a file calls `again`.
#[enum_dispatch(Perform)]
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "AgainKeys")]
#[schemars(with = "AgainKeys")]
pub enum Again {
    SecondRound,
    AnotherTurn,
}

/// Takes the steps that a card calls for a second time, or gives another turn on the Go die.
#[derive(Deserialize, JsonSchema)]
struct AgainKeys {
    /// On the Go die, for another turn.
    needs: Option<Need>,
}

impl From<AgainKeys> for Again {
    fn from(keys: AgainKeys) -> Self {
        keys.needs.map_or(SecondRound.into(), |needs| AnotherTurn { needs }.into())
    }
}

/// The two steps that a file calls `harass`.
#[enum_dispatch(Perform)]
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "HarassKeys")]
#[schemars(with = "HarassKeys")]
pub enum Harass {
    Snipers,
    ContinuousFire,
}

/// Fire that nobody aims.
#[derive(Deserialize, JsonSchema)]
struct HarassKeys {
    /// With none, every enemy who can fire does so, and each brigade that is within reach of any takes one marker.
    snipers: Option<Snipers>,
}

impl From<HarassKeys> for Harass {
    fn from(keys: HarassKeys) -> Self {
        keys.snipers.map_or(ContinuousFire.into(), Self::from)
    }
}
