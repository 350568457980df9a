//! Where an opponent puts its ships, guessed from the ships that it has been seen to place.
//!
//! A few fleets say little of any one spot, so each guess starts from a built-in placement and
//! gives the spots that were seen more or less weight beside it. The guesses are mixed by how well
//! each foretold the ships so far.

use std::sync::Arc;

use super::v1::placement_frequencies;
use super::v1::posterior::Prior;
use crate::base::problem::Problem;
use crate::naval::board::{Grid, LARGE, SMALL, Ship, SpotGrid, Spots};
use crate::naval::placement::read_layouts;
use crate::naval::rules::{Layout, Rules, Symmetry};

/// The placements that guesses start from, beside `uniform`, each with its strength.
const PLACEMENTS: [(&str, f64); 9] = [
    ("random", 0.0),
    ("edge", 1.0),
    ("edge", 2.0),
    ("edge", 5.0),
    ("centre", 1.0),
    ("centre", 3.0),
    ("spread", 0.0),
    ("cluster", 0.0),
    ("perelman", 0.0),
];
/// What a guess's placement counts for, in fleets, and whether a ship that is seen also counts on
/// its mirror images.
const LEANINGS: [(f32, bool); 5] = [
    (1e9, false),
    (20.0, true),
    (20.0, false),
    (2.0, true),
    (2.0, false),
];
/// The chance, before any game, that the opponent has no habit.
const NO_HABIT: f64 = 0.8;
/// Of a prior from a file: the share of the file's own spots, and the fleets that the rest is guessed from.
const OWN_SHARE: f32 = 0.75;
const MAX_GUESSED_FLEETS: usize = 1000;

/// How often each of those placements uses each spot. The first stands for no habit.
#[derive(Clone)]
pub(crate) struct KnownHabits(Vec<Arc<Prior>>);

impl KnownHabits {
    pub fn of(rules: &Rules) -> Result<KnownHabits, Problem> {
        // `uniform` refuses a very crowded fleet.
        let none = placement_frequencies("uniform", 0.0, rules)
            .or_else(|_| placement_frequencies("random", 0.0, rules));
        let others =
            PLACEMENTS.map(|(name, strength)| placement_frequencies(name, strength, rules));
        [none]
            .into_iter()
            .chain(others)
            .collect::<Result<_, _>>()
            .map(KnownHabits)
    }
}

/// What is known of the ships of one length.
struct Class<const N: usize> {
    length: u8,
    /// In a fleet.
    ships: f32,
    spots: f32,
    /// By placement.
    frequencies: Vec<SpotGrid<N>>,
    seen: f32,
    /// The ships seen on each spot: as they lay, and shared out over their mirror images.
    counts: [SpotGrid<N>; 2],
}

struct Guess {
    placement: usize,
    fleets: f32,
    is_mirrored: bool,
    /// They add up to 1.
    chance: f64,
}

pub(super) struct Habits<const N: usize> {
    rules: Rules,
    classes: Vec<Class<N>>,
    guesses: Vec<Guess>,
}

impl<const N: usize> Class<N> {
    /// The chance that a guess gives to a ship's lying on a spot.
    fn chance(&self, guess: &Guess, way: usize, at: usize) -> f32 {
        let weight = guess.fleets * self.ships;
        let expected = self.frequencies[guess.placement][way].values()[at] / self.spots;
        let count = self.counts[usize::from(guess.is_mirrored)][way].values()[at];
        (weight * expected + count) / (weight + self.seen)
    }
}

impl<const N: usize> Habits<N> {
    pub fn new(rules: &Rules, known: &KnownHabits) -> Self {
        let classes = rules
            .classes()
            .iter()
            .enumerate()
            .map(|(index, class)| Class {
                length: class.length,
                ships: class.ships.into(),
                spots: Spots::within(rules.board::<N>(), class.length).len() as f32,
                frequencies: known.0.iter().map(|it| it.of_class(index)).collect(),
                seen: 0.0,
                counts: [Grid::pair(0.0), Grid::pair(0.0)],
            });
        let chance = (1.0 - NO_HABIT) / (known.0.len() * LEANINGS.len() - 1) as f64;
        let of_placement = |placement| {
            LEANINGS.map(|(fleets, is_mirrored)| Guess {
                placement,
                fleets,
                is_mirrored,
                chance,
            })
        };
        let mut guesses: Vec<Guess> = (0..known.0.len()).flat_map(of_placement).collect();
        guesses[0].chance = NO_HABIT;
        Habits {
            rules: rules.clone(),
            classes: classes.collect(),
            guesses,
        }
    }

    pub fn add(&mut self, ship: Ship) {
        let class = self.classes.iter_mut().find(|it| it.length == ship.length);
        let class = class.expect("the ship is of the fleet");
        let (way, at) = (ship.heading as usize, Grid::<N>::index(ship.bow));
        for guess in &mut self.guesses {
            // The floor lets a guess come back if the opponent changes its ways.
            guess.chance = guess.chance.max(1e-12) * f64::from(class.chance(guess, way, at));
        }
        let total: f64 = self.guesses.iter().map(|it| it.chance).sum();
        self.guesses.iter_mut().for_each(|it| it.chance /= total);
        class.seen += 1.0;
        count(&mut class.counts[0], ship, 1.0);
        let share = 1.0 / Symmetry::all(&self.rules).count() as f32;
        for symmetry in Symmetry::all(&self.rules) {
            count(
                &mut class.counts[1],
                symmetry.apply(ship, &self.rules),
                share,
            );
        }
    }

    /// How often the opponent is expected to use each spot; `None` while it likely has no habit.
    pub fn frequencies(&self) -> Option<Prior> {
        (self.guesses[0].chance < 0.5).then(|| Prior::new(self.chances(), &self.rules))
    }

    fn chances(&self) -> Vec<SpotGrid<N>> {
        let of_class = |class: &Class<N>| {
            let mut chances = Grid::pair(0.0);
            for guess in self.guesses.iter().filter(|it| it.chance > 1e-3) {
                for (way, grid) in chances.iter_mut().enumerate() {
                    for (at, chance) in grid.values_mut().iter_mut().enumerate() {
                        *chance += guess.chance as f32 * class.chance(guess, way, at);
                    }
                }
            }
            chances
        };
        self.classes.iter().map(of_class).collect()
    }
}

fn count<const N: usize>(counts: &mut SpotGrid<N>, ship: Ship, amount: f32) {
    counts[ship.heading as usize].values_mut()[Grid::<N>::index(ship.bow)] += amount;
}

/// How often fleets like those of a layouts file use each spot.
pub(super) fn of_file(text: &str, rules: &Rules) -> Result<Prior, Problem> {
    let (layouts, known) = (read_layouts(text, rules)?, KnownHabits::of(rules)?);
    Ok(match rules.is_small() {
        true => of_layouts(&layouts, Habits::<SMALL>::new(rules, &known)),
        false => of_layouts(&layouts, Habits::<LARGE>::new(rules, &known)),
    })
}

fn of_layouts<const N: usize>(layouts: &[Layout], mut habits: Habits<N>) -> Prior {
    let guessed_from = layouts
        .iter()
        .step_by(layouts.len().div_ceil(MAX_GUESSED_FLEETS));
    guessed_from
        .flat_map(Layout::ships)
        .for_each(|&ship| habits.add(ship));
    let mut chances = habits.chances();
    for (class, chances) in habits.classes.iter().zip(&mut chances) {
        let share = OWN_SHARE / (1.0 - OWN_SHARE) / (class.ships * layouts.len() as f32);
        for &ship in layouts
            .iter()
            .flat_map(Layout::ships)
            .filter(|it| it.length == class.length)
        {
            count(chances, ship, share);
        }
    }
    Prior::new(chances, &habits.rules)
}
