//! Every decision, and every sequel that can wait behind one.

use enum_dispatch::enum_dispatch;

use super::Preview;
use crate::engine::brigades::aid::Aiding;
use crate::engine::brigades::approach::{Directing, Exploitation};
use crate::engine::brigades::exposure::Exposure;
use crate::engine::brigades::manoeuvre::{Manoeuvring, Obeying};
use crate::engine::brigades::melee::{Engaging, Leading};
use crate::engine::brigades::rounds::{Committing, Round};
use crate::engine::cards::build::{Building, PickingBuilder};
use crate::engine::cards::demolish::Demolish;
use crate::engine::cards::draw::Keeping;
use crate::engine::cards::lasting::Lapse;
use crate::engine::cards::order::{ChoosingSection, GiveOrders};
use crate::engine::cards::play_card::{Answering, Choosing, Playing};
use crate::engine::cards::rally::{PickingPatient, Rallying};
use crate::engine::cards::reinforce::{Mustering, Placing};
use crate::engine::cards::repeat::Repeating;
use crate::engine::cards::snipe::Snipe;
use crate::engine::cards::withdraw::{Withdraw, Withdrawing};
use crate::engine::core::{Action, PieceId, Play, Position, Refusal, WingId};
use crate::engine::core::{Asked, Decide, Sequel};
use crate::engine::figures::by_cards::Activation;
use crate::engine::figures::dash::Dashing;
use crate::engine::figures::dividing::{Dividing, MovingParties};
use crate::engine::figures::escape::Emerging;
use crate::engine::figures::fight::Fight;
use crate::engine::figures::hunt::{Chase, Fleeing, Hunt};
use crate::engine::figures::march::Marching;
use crate::engine::figures::ring::KeepRings;
use crate::engine::shared::arriving::Arrivals;
use crate::engine::shared::battle::Firing;
use crate::engine::shared::going::Going;
use crate::engine::shared::moves::Moving;
use crate::engine::shared::stage::EndOfTurn;
use crate::engine::shared::test_step::TestResult;
use crate::engine::siege::assault::{Assault, Closing};
use crate::engine::siege::redeploy::Regroup;
use crate::engine::siege::redeploy::detailing::Detailing;
use crate::engine::siege::redeploy::posting::Posting;
use crate::engine::siege::redeploy::sending::Sending;
use crate::engine::units::attack::Attack;
use crate::engine::units::attacking::Attacking;
use crate::engine::units::barrage::Barrage;
use crate::engine::units::hits::{Converting, Retreating};
use crate::engine::units::reacting::{Declared, Reacting};
use crate::engine::units::split::{Aiming, Sharing};
use crate::engine::victory::ground::CountObjectives;

#[enum_dispatch(Decide)]
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    // Shared.
    Moving,
    Going,
    Firing,
    // Cards.
    Playing,
    Answering,
    Choosing,
    Repeating,
    ChoosingSection,
    GiveOrders,
    PickingBuilder,
    Building,
    Demolish,
    Snipe,
    PickingPatient,
    Rallying,
    Mustering,
    Placing,
    Withdraw,
    Withdrawing,
    Keeping,
    // Units.
    Attacking,
    Reacting,
    Barrage,
    Aiming,
    Sharing,
    Converting,
    Retreating,
    // Figures.
    MovingParties,
    Dividing,
    Fight,
    Emerging,
    Dashing,
    Hunt,
    Fleeing,
    Activation,
    Marching,
    // A siege.
    Posting,
    Detailing,
    Sending,
    Assault,
    Closing,
    // Brigades.
    Aiding,
    Directing,
    Manoeuvring,
    Exposure,
    Engaging,
    Leading,
    Committing,
}

impl Decision {
    pub const fn asked(&self) -> Asked {
        match self {
            Self::Playing(_) => Asked::Card,
            Self::Answering(_) => Asked::Swap,
            Self::Choosing(_) | Self::Repeating(_) | Self::ChoosingSection(_) => Asked::CardUse,
            Self::Reacting(_) => Asked::Reaction,
            Self::Keeping(_) => Asked::Draw,
            Self::GiveOrders(_) => Asked::Orders,
            Self::Moving(_) | Self::MovingParties(_) => Asked::Moves,
            Self::Going(_) | Self::Placing(_) | Self::Emerging(_) | Self::Sending(_) | Self::Closing(_) => {
                Asked::Destination
            }
            Self::Manoeuvring(_) => Asked::Manoeuvre,
            Self::Firing(_) | Self::Attacking(_) | Self::Fight(_) | Self::Engaging(_) => Asked::Attacks,
            Self::Converting(_) => Asked::HitsTurned,
            Self::Retreating(_) | Self::Withdrawing(_) | Self::Fleeing(_) => Asked::Retreat,
            Self::Aiding(_) => Asked::Aid,
            Self::Committing(_) => Asked::MeleeCard,
            _ => Asked::Choice,
        }
    }
}

#[enum_dispatch(Sequel)]
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    Arrivals,
    CountObjectives,
    EndOfTurn,
    TestResult,
    Lapse,
    Attack,
    Declared,
    Chase,
    Activation,
    KeepRings,
    Regroup,
    Obeying,
    Exploitation,
    Round,
}

impl Pending {
    pub const ARRIVALS: Self = Self::Arrivals(Arrivals);
    pub const COUNT_OBJECTIVES: Self = Self::CountObjectives(CountObjectives);
    pub const LAPSE: Self = Self::Lapse(Lapse);
    pub const END_OF_TURN: Self = Self::EndOfTurn(EndOfTurn);
}
