//! The ways to place a fleet.

mod alias;
mod biased;
mod catalogue;
mod file;
mod perelman;
mod sequential;
mod uniform;

use std::sync::Arc;

use biased::{Bias, Landmark};
pub(crate) use catalogue::PLACEMENTS;
pub(crate) use file::read_ships;
use perelman::Perelman;
use sequential::Indifferent;
pub(super) use uniform::Uniform;

use super::bitboard::{Bitboard, LARGE, SMALL};
use super::layout::Layout;
use super::rules::Rules;
use super::ship::Ship;
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::base::spec::Spec;

/// A way of placing a fleet, written outside the crate.
///
/// One value serves many games. For a seed to give the same game every time, take all luck from
/// `random` and carry nothing over from one game to the next.
pub trait Placer {
    /// Gives a ship for each length in [`Rules::fleet`], in any order.
    ///
    /// # Errors
    /// An error, like an illegal fleet, forfeits the game.
    fn place(&mut self, rules: &Rules, random: &mut Random) -> Result<Vec<Ship>, Problem>;
}

/// A placement with its parameters, ready for any number of games on any thread.
#[derive(Clone)]
pub(crate) struct Placement(Method);

#[derive(Clone)]
enum Method {
    Random,
    Uniform(Arc<Uniform>),
    Biased(Bias),
    Perelman(Perelman),
    Listed(Arc<[Layout]>),
    Custom(Arc<dyn Fn() -> Box<dyn Placer> + Send + Sync>),
}

impl Placement {
    /// `spec` comes from [`PLACEMENTS`]. For `file`, see [`Placement::from_layouts`].
    pub fn new(spec: &Spec, rules: &Rules) -> Result<Placement, Problem> {
        let strength = || spec.number("strength");
        Ok(Placement(match spec.name() {
            "random" => Method::Random,
            "uniform" => Method::Uniform(uniform_table(rules)?),
            "edge" => Method::Biased(Bias::towards(Landmark::Rim, strength())),
            "centre" => Method::Biased(Bias::towards(Landmark::Rim, -strength())),
            "cluster" => Method::Biased(Bias::towards(Landmark::Ships, strength())),
            "spread" => Method::Biased(Bias::towards(Landmark::Ships, -strength())),
            "perelman" => Method::Perelman(Perelman::new(strength(), spec.number("tries") as u32)),
            other => return Err(Problem::new(format!("`{other}` needs its layouts"))),
        }))
    }

    /// One of the layouts in a file's text, at random.
    pub fn from_layouts(text: &str, rules: &Rules) -> Result<Placement, Problem> {
        Ok(Placement(Method::Listed(file::read(text, rules)?.into())))
    }

    /// `factory` makes one placer for each batch of games.
    pub fn custom<P: Placer + 'static>(factory: impl Fn() -> P + Send + Sync + 'static) -> Self {
        Placement(Method::Custom(Arc::new(move || Box::new(factory()))))
    }

    pub(super) fn is_random(&self) -> bool {
        matches!(self.0, Method::Random)
    }

    pub(super) fn is_custom(&self) -> bool {
        matches!(self.0, Method::Custom(_))
    }

    /// The fleet that side `b` has in the game of this seed.
    pub fn layout(&self, rules: &Rules, seed: Seed) -> Result<Layout, Problem> {
        let mut layout = Layout::default();
        if rules.is_small() {
            Deployer::<SMALL>::new(self, rules).deploy(seed, Side::B, &mut layout)?;
        } else {
            Deployer::<LARGE>::new(self, rules).deploy(seed, Side::B, &mut layout)?;
        }
        Ok(layout)
    }
}

fn uniform_table(rules: &Rules) -> Result<Arc<Uniform>, Problem> {
    let build = || match rules.is_small() {
        true => Uniform::new::<SMALL>(rules).map(Arc::new),
        false => Uniform::new::<LARGE>(rules).map(Arc::new),
    };
    rules.tables().uniform.get_or_init(build).clone()
}

/// A placement at work, with the buffers that it needs.
pub(super) struct Deployer<'a, const N: usize> {
    method: &'a Method,
    rules: &'a Rules,
    board: Bitboard<N>,
    spare: Layout,
    placer: Option<Box<dyn Placer>>,
}

impl<'a, const N: usize> Deployer<'a, N> {
    pub fn new(placement: &'a Placement, rules: &'a Rules) -> Self {
        Deployer {
            method: &placement.0,
            rules,
            board: rules.board(),
            spare: rules.witness().clone(),
            placer: None,
        }
    }

    pub fn is_custom(&self) -> bool {
        matches!(self.method, Method::Custom(_))
    }

    /// Draws `side`'s fleet for the game of this seed into `layout`.
    pub fn deploy(&mut self, seed: Seed, side: Side, layout: &mut Layout) -> Result<(), Problem> {
        let random = &mut seed.stream(Stream::Placement(side));
        let (rules, board) = (self.rules, self.board);
        super::cpu::accelerated(
            #[inline(always)]
            || {
                match self.method {
                    Method::Random => sequential::place(rules, board, &Indifferent, random, layout),
                    Method::Uniform(table) => table.place::<N>(rules, random, layout)?,
                    Method::Biased(bias) => {
                        sequential::place(rules, board, &bias.on(board), random, layout);
                    }
                    Method::Perelman(perelman) => {
                        perelman.place(rules, board, random, [layout, &mut self.spare]);
                    }
                    Method::Listed(layouts) => {
                        let chosen = &layouts[random.below(layouts.len() as u32) as usize];
                        layout.ships.clone_from(&chosen.ships);
                    }
                    Method::Custom(factory) => {
                        let placer = self.placer.get_or_insert_with(|| factory());
                        *layout = Layout::new(placer.place(rules, random)?, rules)?;
                    }
                }
                Ok(())
            },
        )
    }
}
