//! The ways to place a fleet.

mod catalogue;
mod file;
mod v1;

use std::sync::Arc;

pub(crate) use catalogue::PLACEMENTS;
pub(crate) use file::{read_layouts, read_ships};

use self::v1::sequential::{self, NoPreference, Preference};
use self::v1::{Adaptive, Bias, Perelman, Tries, Uniform};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::base::spec::Spec;
use crate::naval::board::{Bitboard, LARGE, SMALL, Ship, Spots};
use crate::naval::game::{Debrief, Seat};
use crate::naval::rules::{Layout, Rules};
use crate::naval::simd::cpu;

/// A way of placing a fleet, written outside the crate.
///
/// One value serves many games. For a seed to give the same game every time, take all luck from
/// `random` and carry nothing over from one game to the next, except within a
/// [series](Seat::series).
pub trait Placer {
    /// Gives a ship for each length in [`Rules::fleet`], in any order.
    ///
    /// # Errors
    /// An error, like an illegal fleet, forfeits the game.
    fn place(&mut self, rules: &Rules, random: &mut Random) -> Result<Vec<Ship>, Problem>;

    /// Is told, before its first game, whether it plays a series. Each series has a new value.
    fn take_seat(&mut self, _seat: Seat) {}

    /// Is told how a game went, and so where the enemy shot.
    fn learn(&mut self, _game: &Debrief<'_>) {}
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
    /// With the fleets that it draws for each game.
    Adaptive(u32),
    Custom(Arc<dyn Fn() -> Box<dyn Placer> + Send + Sync>),
}

impl Placement {
    /// `spec` comes from [`PLACEMENTS`]. For `file`, see [`Placement::from_layouts`].
    pub fn new(spec: &Spec, rules: &Rules) -> Result<Placement, Problem> {
        PLACEMENTS.constructor(spec)?(spec, rules)
    }

    /// One of the layouts in a file's text, at random.
    pub fn from_layouts(text: &str, rules: &Rules) -> Result<Placement, Problem> {
        Ok(Placement(Method::Listed(read_layouts(text, rules)?.into())))
    }

    /// `factory` makes one placer for each batch of games.
    pub fn custom<P: Placer + 'static>(factory: impl Fn() -> P + Send + Sync + 'static) -> Self {
        Placement(Method::Custom(Arc::new(move || Box::new(factory()))))
    }

    /// Whether it is `random@1`, which the lanes draw themselves.
    pub(crate) fn is_random(&self) -> bool {
        matches!(self.0, Method::Random)
    }

    pub(crate) fn is_custom(&self) -> bool {
        matches!(self.0, Method::Custom(_))
    }

    /// `layout` with one ship moved, to any legal spot or to one that touches its old place.
    pub fn with_a_ship_moved(layout: &Layout, rules: &Rules, random: &mut Random) -> Layout {
        let mut moved = layout.clone();
        let index = random.below(moved.ships.len() as u32) as usize;
        let old = Bitboard::<LARGE>::of_ship(moved.ships[index]);
        let others = (Bitboard::of_ships(&moved.ships) - old).exclusion_zone(rules.touching());
        let mut spots = Spots::within(rules.board() - others, moved.ships[index].length);
        if random.chance(0.5) {
            spots = spots.through(old.halo());
        }
        moved.ships[index] = NoPreference.choose(spots, others, random).ship();
        moved
    }

    /// The fleet that side `b` has in the game of this seed.
    pub fn layout(&self, rules: &Rules, seed: Seed) -> Result<Layout, Problem> {
        let mut layout = Layout::default();
        let random = &mut seed.stream(Stream::Placement(Side::B));
        if rules.is_small() {
            RunningPlacement::<SMALL>::new(self, rules).place(random, &mut layout)?;
        } else {
            RunningPlacement::<LARGE>::new(self, rules).place(random, &mut layout)?;
        }
        Ok(layout)
    }
}

/// A placement at work, with the buffers that it needs.
pub(crate) struct RunningPlacement<'a, const N: usize> {
    method: &'a Method,
    rules: &'a Rules,
    board: Bitboard<N>,
    spare: Layout,
    tries: Tries<N>,
    placer: Option<Box<dyn Placer>>,
    /// What `adaptive` has learnt, in a series.
    adaptive: Option<Box<Adaptive<N>>>,
}

impl<'a, const N: usize> RunningPlacement<'a, N> {
    pub fn new(placement: &'a Placement, rules: &'a Rules) -> Self {
        RunningPlacement {
            method: &placement.0,
            rules,
            board: rules.board(),
            spare: rules.example_layout().clone(),
            tries: Tries::default(),
            placer: None,
            adaptive: None,
        }
    }

    pub fn is_custom(&self) -> bool {
        matches!(self.method, Method::Custom(_))
    }

    pub fn take_seat(&mut self, seat: Seat) {
        if let Method::Custom(factory) = self.method {
            self.placer.insert(factory()).take_seat(seat);
        }
        if let (&Method::Adaptive(tries), Some(_)) = (self.method, seat.series) {
            self.adaptive = Some(Box::new(Adaptive::new(tries)));
        }
    }

    #[inline(always)]
    pub fn learn(&mut self, game: &Debrief<'_>) {
        if let Some(placer) = &mut self.placer {
            placer.learn(game);
        }
        if let Some(adaptive) = &mut self.adaptive {
            adaptive.learn(game.enemy_shots, self.board);
        }
    }

    /// Draws a fleet from each of `randoms`. `each` is given its number and the fleet, in any order.
    pub fn place_each(
        &mut self,
        randoms: &mut [Random],
        layout: &mut Layout,
        each: &mut dyn FnMut(usize, &Layout),
    ) -> Result<(), Problem> {
        if let Method::Uniform(table) = self.method {
            return table.place(self.rules, &mut self.tries, randoms, layout, each);
        }
        for (number, random) in randoms.iter_mut().enumerate() {
            self.place(random, layout)?;
            each(number, layout);
        }
        Ok(())
    }

    /// Draws a fleet into `layout`.
    pub fn place(&mut self, random: &mut Random, layout: &mut Layout) -> Result<(), Problem> {
        let (rules, board) = (self.rules, self.board);
        cpu::accelerated(
            #[inline(always)]
            || {
                if let Some(adaptive) = &mut self.adaptive {
                    adaptive.place(rules, board, random, [layout, &mut self.spare]);
                    return Ok(());
                }
                match self.method {
                    Method::Random | Method::Adaptive(_) => {
                        sequential::place(rules, board, &NoPreference, random, layout)
                    }
                    Method::Uniform(table) => {
                        let randoms = std::slice::from_mut(random);
                        table.place(rules, &mut self.tries, randoms, layout, &mut |_, _| {})?;
                    }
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
