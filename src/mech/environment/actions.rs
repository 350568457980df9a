//! A fixed number for every choice that a battle can offer.

use std::ops::Range;

use crate::base::problem::Problem;
use crate::mech::agent::choices::Choice;
use crate::mech::board::{Gait, Map};
use crate::mech::combat::Blow;
use crate::mech::game::{Move, Strike, View};
use crate::mech::rules::{Location, Locations};
use crate::mech::unit::Mech;

/// Nearly every design has fewer ways to fire, so that one policy fits many matchups.
const USUAL_MODES: usize = 32;
/// A punch, a kick and a weapon for each location, both fists, and a push.
const STRIKES: usize = 3 * Location::ALL.len() + 2;

/// The sizes of a battle, and where each kind of action begins.
#[derive(Clone, Copy, PartialEq)]
pub struct Actions {
    /// Of the larger side.
    pub units: usize,
    pub modes: usize,
    pub width: usize,
    pub height: usize,
    /// Whether it has vehicles, or terrain beyond that of the introductory game.
    pub is_mixed: bool,
    starts: [usize; KINDS.len() + 1],
}

#[derive(Clone, Copy)]
enum Kind {
    Pass,
    Stealth,
    Mover,
    Stance,
    Gear,
    Shot,
    Strike,
    Ram,
    Stand,
    Drop,
    Move,
    Demolish,
    /// To a roof, a deck or a cruising height.
    MoveAbove,
}

const KINDS: [&str; 13] = [
    "pass",
    "stealth",
    "mover",
    "stance",
    "gear",
    "shot",
    "strike",
    "ram",
    "stand",
    "drop",
    "move",
    "demolish",
    "move_above",
];

impl Actions {
    pub fn of(mechs: &[Mech], map: &Map) -> Actions {
        let mut actions = Actions {
            units: mechs
                .iter()
                .map(|it| usize::from(it.rank) + 1)
                .fold(0, usize::max),
            modes: mechs
                .iter()
                .map(|it| it.design.modes.len())
                .fold(USUAL_MODES, usize::max),
            width: map.width().into(),
            height: map.height().into(),
            is_mixed: !map.is_basic() || mechs.iter().any(|it| it.design.is_vehicle()),
            starts: Default::default(),
        };
        for (kind, shape) in actions.shapes().iter().enumerate() {
            actions.starts[kind + 1] = actions.starts[kind] + shape.iter().product::<usize>();
        }
        actions
    }

    fn shapes(&self) -> [Vec<usize>; KINDS.len()] {
        [
            vec![1],
            vec![1],
            vec![self.units],
            vec![3, 2],
            vec![4],
            vec![self.units, self.modes],
            vec![self.units, STRIKES],
            vec![self.units, 2, 6],
            vec![3],
            vec![1],
            vec![3, self.height, self.width, 6],
            vec![self.height, self.width],
            vec![3 * usize::from(self.is_mixed), self.height, self.width, 6],
        ]
    }

    /// The name and the shape of each kind, in order.
    pub fn parts(&self) -> Vec<(&'static str, Vec<usize>)> {
        KINDS
            .into_iter()
            .zip(self.shapes())
            .filter(|(_, shape)| shape[0] > 0)
            .collect()
    }

    pub fn count(&self) -> usize {
        self.starts[KINDS.len()]
    }

    /// The shots, the strikes and the rams.
    pub fn attacks(&self) -> Range<usize> {
        self.starts[Kind::Shot as usize]..self.starts[Kind::Ram as usize + 1]
    }

    /// The place among `choices` of an action.
    pub fn find(&self, action: usize, choices: &[Choice], view: &View) -> Result<usize, Problem> {
        let place = (choices.iter()).position(|it| self.number(it, view) == action);
        let illegal = || format!("action {action} is not legal now: see the action mask");
        place.ok_or_else(|| Problem::new(illegal()))
    }

    #[inline]
    pub fn number(&self, choice: &Choice, view: &View) -> usize {
        let rank = |unit: usize| usize::from(view.mechs[unit].rank);
        let gait = |order: &Move| (order.gait as usize).saturating_sub(1);
        let (kind, place) = match choice {
            Choice::Pass => (Kind::Pass, 0),
            Choice::Stealth => (Kind::Stealth, 0),
            Choice::Mover(unit) => (Kind::Mover, rank(*unit)),
            Choice::Stance(it) => (
                Kind::Stance,
                2 * (it.twist + 1) as usize + usize::from(it.flipped),
            ),
            Choice::Gear(gear) => (Kind::Gear, *gear as usize),
            Choice::Shot(it) => (
                Kind::Shot,
                rank(it.target.into()) * self.modes + usize::from(it.mode),
            ),
            Choice::Strike(it, _) => (Kind::Strike, rank(it.target) * STRIKES + strike_place(it)),
            Choice::Ram(order, target, _) => {
                let is_jump = usize::from(order.gait == Gait::Jump);
                let way = 2 * rank(*target) + is_jump;
                (Kind::Ram, 6 * way + order.facing as usize)
            }
            Choice::Stand(order, _) => (Kind::Stand, gait(order)),
            Choice::Drop(_) => (Kind::Drop, 0),
            Choice::Move(order) => {
                let row = gait(order) * self.height + usize::from(order.to.y);
                let hex = row * self.width + usize::from(order.to.x);
                let ways = &view.ground.ways;
                let kind = if ways.is_upper(ways.index(order.place())) {
                    Kind::MoveAbove
                } else {
                    Kind::Move
                };
                (kind, 6 * hex + order.facing as usize)
            }
            Choice::Demolish(hex, _) => (Kind::Demolish, view.ground.map.index(*hex)),
        };
        self.starts[kind as usize] + place
    }
}

fn strike_place(strike: &Strike) -> usize {
    let limb = strike.limbs.iter().next().map_or(0, |limb| limb as usize);
    match strike.blow {
        Blow::Push => STRIKES - 1,
        Blow::Punch if strike.limbs == Locations::ARMS => STRIKES - 2,
        Blow::Punch => limb,
        Blow::Kick => Location::ALL.len() + limb,
        _ => 2 * Location::ALL.len() + limb,
    }
}
