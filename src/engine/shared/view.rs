//! What a player can work out by looking at the board: reach, threats, odds and room.

use super::contact::{self, Ring};
use super::shot;
use super::test_step::TestStep;
use super::{going, movement, sight, threat};
use crate::engine::core::{Dice, KindId, Orders, PieceId, SideId, View};
use crate::engine::lists::Step;
use crate::hex::{Direction, Hex, HexMap};

impl<'a> View<'a> {
    /// Whether a piece would have less cover in another hex, against attacks from all round.
    pub fn gives_up_cover(self, id: PieceId, to: Hex) -> bool {
        let (scenario, works) = (self.scenario(), self.works());
        let cover = |hex: Hex| {
            let ground = scenario.terrain(hex);
            let wall = |side| works.on(hex, side).map_or(0, |feature| scenario.rules.features[feature].cover);
            let dice = Direction::ALL.map(|side| wall(side).max(ground.cover));
            (dice.into_iter().max(), ground.conceals || ground.fortified)
        };
        let ((dice, shelters), (dice_there, shelters_there)) = (cover(self.piece(id).hex()), cover(to));
        dice_there < dice || (shelters && !shelters_there)
    }

    /// For each hex, the most dice that one enemy unit could roll at it on an ordinary order; or
    /// where figures fight, how many of the enemy's could come next to it.
    pub fn threats(self) -> HexMap<u8> {
        threat::against(self.scenario(), self.imagine(&mut Dice::new(0)).state, self.side())
    }

    /// The dice of a piece's best attack this turn, if it stays where it is.
    pub fn best_dice(self, id: PieceId) -> u8 {
        going::best_dice(self.position(), id)
    }

    /// The hits that a party could expect on a target from some hex, if the ground lets it see him.
    pub fn hits_from(self, id: PieceId, from: Hex, target: PieceId) -> f64 {
        if self.sees(from, self.piece(target).hex()) {
            shot::hits_from(self.position(), id, from, target)
        } else {
            0.0
        }
    }

    /// Whether the wing whose turn it is will have another at once.
    pub fn goes_again(self) -> bool {
        self.position().state.turn.goes_again
    }

    /// Whether the ground lets one hex see another.
    pub fn sees(self, from: Hex, to: Hex) -> bool {
        sight::ground_blocker(self.scenario(), from, to).is_none()
    }

    pub fn is_under_fire(self, id: PieceId) -> bool {
        threat::is_under_fire(self.position(), self.piece(id).side, self.piece(id).hex())
    }

    /// The chance that a unit passes a test of its morale, unaided, with so many more markers.
    pub fn morale(self, id: PieceId, markers: u8) -> Option<f64> {
        self.tests().find_map(|test| test.morale(self.position(), id, markers))
    }

    /// The chance that a unit breaks in this phase, with each number of further casualties up to `most`.
    /// `None` if casualties never test it.
    pub fn breaking(self, id: PieceId, most: u8) -> Option<Vec<f64>> {
        self.tests().find_map(|test| test.breaking(self.position(), id, most))
    }

    fn tests(self) -> impl Iterator<Item = &'a TestStep> {
        self.scenario()
            .steps
            .entries()
            .filter_map(|step| if let Step::Test(test) = step { Some(test) } else { None })
    }

    /// How many of a side's figures in a hex can fight.
    pub fn men_at(self, hex: Hex, side: SideId) -> u8 {
        self.position().men_at(hex, side)
    }

    /// Whether a kind of piece could walk from a hex to its neighbour, for all that walls and fire care.
    pub fn opens(self, kind: KindId, from: Hex, to: Hex) -> bool {
        self.position().opens(kind, from, to)
    }

    /// The hexes where the enemy stands within a piece's reach.
    pub fn touched(self, id: PieceId) -> impl Iterator<Item = Hex> {
        contact::touched(self.position(), id).into_iter().map(|(hex, _)| hex)
    }

    pub fn rings(self) -> impl Iterator<Item = Ring> {
        self.scenario().sort().rings(self.position()).into_iter()
    }

    pub fn is_hidden(self, id: PieceId) -> bool {
        self.position().is_hidden(id)
    }

    /// Where a piece could go on some orders, each with how far that is.
    pub fn ends(self, id: PieceId, orders: Orders) -> movement::Ends {
        let (position, piece) = (self.position(), self.piece(id));
        let reach = movement::Mover::new(position, piece).under(orders).reach(piece.hex(), orders.march);
        movement::ends(position, id, piece.strength, &reach)
    }

    /// Whether a piece could still battle, after a move of this length on some orders.
    pub fn may_battle_at(self, orders: Orders, to: Hex, length: u8) -> bool {
        orders.battles > 0 && movement::bars_battle(self.position(), orders.moves, to, length).is_none()
    }
}
