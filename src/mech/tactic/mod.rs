//! Tactics: who decides for a side's mechs. A tactic proposes, and the rules check every order.

mod ace;
mod appraisal;
mod brawl;
mod catalogue;
mod compass;
mod drill;
mod firepower;
mod foe;
mod gunnery;
mod position;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod veteran;
mod weights;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::catalogue::TACTICS;
pub(super) use self::tables::Tables;
use self::veteran::Veteran;
use super::design::MOST_MOUNTS;
use super::order::{Move, Shot, Stance, Strike, Volley};
use super::view::View;
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::base::spec::Spec;

/// A tactic written outside the crate. Whatever it leaves undecided, `veteran` decides: that
/// includes twists, physical attacks and which mech moves next.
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
        Veteran::usual().clone().movement(view, random)
    }

    /// Picks from [`View::shots`], each weapon once at most.
    fn fire(&mut self, view: &View, random: &mut Random) -> Vec<Shot> {
        let mut volley = Volley::default();
        Veteran::usual().clone().fire(view, random, &mut volley);
        volley.shots.to_vec()
    }
}

/// Every decision of a game. The defaults do nothing.
pub(super) trait Doctrine {
    /// Whether stealth armour is on in the coming turn.
    fn stealth(&mut self, _: &View) -> bool {
        false
    }

    /// Of a side's mechs that have yet to move, the one with the least moves next.
    fn wish_to_wait(&mut self, _: &View) -> u16 {
        0
    }

    fn movement(&mut self, view: &View, _: &mut Random) -> Move {
        view.me.halt()
    }

    fn stance(&mut self, _: &View) -> Stance {
        Stance::default()
    }

    /// Fills an empty volley.
    fn fire(&mut self, _: &View, _: &mut Random, _: &mut Volley) {}

    fn strike(&mut self, _: &View) -> Option<Strike> {
        None
    }
}

/// A tactic with its own way to move and fire, and a veteran for all else.
struct Assisted<T>(T, Veteran);

impl<T: Tactic> Doctrine for Assisted<T> {
    fn stealth(&mut self, view: &View) -> bool {
        self.1.stealth(view)
    }

    fn wish_to_wait(&mut self, view: &View) -> u16 {
        self.1.wish_to_wait(view)
    }

    fn movement(&mut self, view: &View, random: &mut Random) -> Move {
        view.planned(self.0.movement(view, random))
    }

    fn stance(&mut self, view: &View) -> Stance {
        self.1.stance(view)
    }

    fn fire(&mut self, view: &View, random: &mut Random, volley: &mut Volley) {
        let shots = self.0.fire(view, random);
        // So many shots must repeat a weapon. The rules are shown a repeat, and refuse it.
        let shown = if shots.len() > MOST_MOUNTS {
            &[shots[0]; 2]
        } else {
            &shots[..]
        };
        volley.shots.extend(shown.iter().copied());
    }

    fn strike(&mut self, view: &View) -> Option<Strike> {
        self.1.strike(view)
    }
}

/// One side's tactic in one game.
pub(super) struct Mind {
    pub doctrine: Box<dyn Doctrine>,
    pub random: Random,
}

/// A tactic that is ready to lead a side, in any number of games at once.
#[derive(Clone)]
pub(crate) struct Commander(Arc<dyn Fn() -> Box<dyn Doctrine> + Send + Sync>);

impl Commander {
    /// A tactic of your own. `factory` makes a fresh one for every game.
    pub fn custom<T: Tactic + 'static>(
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Commander {
        Commander(Arc::new(move || {
            Box::new(Assisted(factory(), Veteran::usual().clone()))
        }))
    }

    pub(crate) fn new(spec: &Spec) -> Result<Commander, Problem> {
        Ok(TACTICS.constructor(spec)?(spec))
    }

    pub(super) fn of(doctrine: impl Doctrine + Clone + Send + Sync + 'static) -> Commander {
        Commander(Arc::new(move || Box::new(doctrine.clone())))
    }

    pub(super) fn mind(&self, random: Random) -> Mind {
        Mind {
            doctrine: self.0(),
            random,
        }
    }
}

impl fmt::Debug for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Commander")
    }
}
