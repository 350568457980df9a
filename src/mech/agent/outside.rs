//! The public [`Tactic`], and the agent that plays one.

use std::rc::Rc;

use super::Agent;
use super::v1::{self, Veteran};
use crate::base::rng::Random;
use crate::mech::board::Hex;
use crate::mech::design::MAX_MOUNTS;
use crate::mech::game::{self, DecisionKind, Move, Order, Shot, Volley};
use crate::mech::unit::Mech;

/// A tactic written outside the crate. Whatever it leaves undecided, `veteran@1` decides: that
/// includes twists, physical attacks and which mech moves next.
///
/// It plays battles between mechs: one with a vehicle is refused before the first game.
///
/// An order that breaks the rules ends the run with an error. For a seed to mean the same game
/// every time, draw only on the [`Random`] that is handed in.
///
/// ```
/// use cannonade::mech::{Shot, Tactic, View};
/// use cannonade::{Cli, Random};
///
/// /// Leaves the moving to `veteran`, and fires only when the odds are even or better.
/// struct Frugal;
///
/// impl Tactic for Frugal {
///     fn fire(&mut self, view: &View, _: &mut Random) -> Vec<Shot> {
///         let weakest = view.enemies().min_by_key(|enemy| enemy.armour());
///         let mut shots = weakest.map_or(Vec::new(), |enemy| view.shots(enemy));
///         shots.retain(|shot| shot.chance() >= 0.5);
///         shots
///     }
/// }
///
/// let program = Cli::new().tactic("frugal", || Frugal);
/// ```
pub trait Tactic {
    /// Picks one of [`View::moves`].
    fn movement(&mut self, view: &View, random: &mut Random) -> Move {
        let _ = random;
        Veteran::usual().best_move(&view.0)
    }

    /// Picks from [`View::shots`], each weapon once at most.
    fn fire(&mut self, view: &View, random: &mut Random) -> Vec<Shot> {
        let _ = random;
        Veteran::usual().volley(&view.0).shots.to_vec()
    }
}

/// The game as it stands, from the seat of the mech whose order is wanted.
#[derive(Clone, Copy)]
pub struct View<'a>(v1::View<'a>);

impl<'a> View<'a> {
    /// The turn, from 1.
    pub fn turn(&self) -> u16 {
        self.0.turn
    }

    /// The mech whose order is wanted.
    pub fn me(&self) -> &'a Mech<'a> {
        self.0.me
    }

    /// The other mechs of its side that are still in play.
    pub fn friends(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        self.0.friends()
    }

    /// The mechs of the other side that are still in play.
    pub fn enemies(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        self.0.enemies()
    }

    /// What woods and partial cover add to fire between mechs that would stand in two hexes.
    /// `None` if there is no line of sight, or the range is more than any weapon's.
    pub fn cover(&self, from: Hex, to: Hex) -> Option<u8> {
        self.0.cover(from, to)
    }

    /// The heat that the mech will end the turn on if it does no more than it has done.
    /// Below 0, that much heat is free.
    pub fn heat_forecast(&self) -> i32 {
        self.0.heat_forecast()
    }

    /// Staying put, and then the cheapest move to each hex and facing that each gait reaches.
    /// A prone mech can try to stand, or turn where it lies; a standing one can drop prone.
    pub fn moves(&self) -> Vec<Move> {
        self.0.moves()
    }

    /// A shot at `enemy` for each weapon that can hit it, with its first kind of round and at its
    /// slowest rate. All of them can be fired together. The chances are those of a primary target.
    pub fn shots(&self, enemy: &Mech) -> Vec<Shot> {
        self.0.shots(enemy)
    }
}

/// A tactic with its own way to move and fire. All else is left to the first revision of
/// `veteran`, so that its recorded seeds keep their games.
pub(super) struct TacticAgent<T> {
    pub tactic: T,
    pub tables: Rc<v1::Tables>,
}

impl<T: Tactic> Agent for TacticAgent<T> {
    fn decide(&mut self, game: &game::View, random: &mut Random) -> Order {
        let view = View(v1::View::new(game, &self.tables));
        match game.kind {
            DecisionKind::Movement => {
                Order::Movement(game.planned(self.tactic.movement(&view, random)))
            }
            DecisionKind::Fire => {
                let shots = self.tactic.fire(&view, random);
                // So many shots must repeat a weapon. The rules are shown a repeat, and refuse it.
                let shots = match shots.len() > MAX_MOUNTS {
                    true => &[shots[0]; 2],
                    false => &shots[..],
                };
                Order::Fire(Volley {
                    shots: shots.iter().copied().collect(),
                    ..Volley::default()
                })
            }
            _ => Veteran::usual().decide(&view.0),
        }
    }
}
