//! Which ships took the wounds, when the layouts are too many to count.
//!
//! Spots of one length that cover the same wounds make one *cause*. An explanation gives every
//! wound to exactly one cause. All explanations are weighed or, if there are too many, a sample.

use super::beliefs::Beliefs;
use super::{ClassState, ROOM, WoundedSpot};
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Grid, Heading};
use crate::naval::game::Knowledge;
use crate::naval::rules::Rules;

/// The most steps for weighing all explanations, and then for a sample.
const MAX_STEPS: u32 = 1_000;
/// Where no sinking is announced, every hit of the game needs explaining.
const MAX_STEPS_UNANNOUNCED: u32 = 20_000;

struct Cause<const N: usize> {
    /// A class's index, or past those an ambiguous sinking's.
    source: usize,
    wounds: Bitboard<N>,
    weight: f64,
    /// The weight of the explanations that name it.
    support: f64,
}

/// One spot of a cause.
struct Member {
    cause: usize,
    heading: Heading,
    at: usize,
    weight: f32,
}

pub(super) struct Explanations<const N: usize> {
    list: Vec<Cause<N>>,
    members: Vec<Member>,
    /// For each source, the ships that the explanation under way has not used.
    spare: Vec<u16>,
    classes: usize,
    steps: u32,
    max_steps: u32,
    /// Where no sinking is announced, each class's length. Explanations that leave more wounds
    /// than the spare ships have cells are then given up at once.
    lengths: Vec<u32>,
    /// For each class, the expected number of its ships that are wounded.
    pub wounded_ships: Vec<f64>,
}

impl<const N: usize> Explanations<N> {
    pub fn new(rules: &Rules) -> Self {
        let classes = rules.classes().len();
        Explanations {
            list: Vec::with_capacity(ROOM),
            members: Vec::with_capacity(ROOM),
            spare: Vec::with_capacity(classes + rules.fleet().len()),
            classes,
            steps: 0,
            max_steps: if rules.announces_sinkings() {
                MAX_STEPS
            } else {
                MAX_STEPS_UNANNOUNCED
            },
            lengths: (rules.classes().iter())
                .filter(|_| !rules.announces_sinkings())
                .map(|it| it.length.into())
                .collect(),
            wounded_ships: vec![0.0; classes],
        }
    }

    /// Adds to `wounded` each cell's chance of holding a wounded ship.
    #[inline(always)]
    pub fn add_chances(
        &mut self,
        known: &Knowledge<N>,
        classes: &[ClassState<N>],
        beliefs: &Beliefs<N>,
        random: &mut Random,
        (wounded, spots): (&mut Grid<N>, &mut Vec<WoundedSpot>),
    ) {
        self.wounded_ships.fill(0.0);
        if known.wounded.is_empty() {
            return;
        }
        self.list_causes(known, classes, beliefs);
        self.steps = self.max_steps;
        let mut total = self.explain(known.wounded, self.classes, 1.0, None);
        if self.steps == 0 {
            self.list.iter_mut().for_each(|cause| cause.support = 0.0);
            (self.steps, total) = (self.max_steps, 0.0);
            while self.steps > 0 {
                total += self.explain(known.wounded, self.classes, 1.0, Some(random));
            }
        }
        if !total.is_normal() {
            // The sample explains nothing. A wound's neighbour is then the best guess.
            return wounded.add_on(known.wounded.sides() & known.open, 0.5);
        }
        for cause in self.list.iter_mut().filter(|it| it.source < self.classes) {
            self.wounded_ships[cause.source] += cause.support / total;
        }
        for member in &self.members {
            let cause = &self.list[member.cause];
            let chance = (cause.support / (total * cause.weight)) as f32 * member.weight;
            let length = classes[cause.source].length;
            wounded.add_along(member.at, member.heading, length, chance);
            spots.push(WoundedSpot {
                class: cause.source,
                heading: member.heading,
                at: member.at,
                chance,
            });
        }
    }

    #[inline(always)]
    fn list_causes(
        &mut self,
        known: &Knowledge<N>,
        classes: &[ClassState<N>],
        beliefs: &Beliefs<N>,
    ) {
        self.list.clear();
        self.members.clear();
        self.spare.clear();
        for (source, class) in classes.iter().enumerate() {
            self.spare.push(class.afloat);
            if class.afloat == 0 {
                continue;
            }
            let first = self.list.len();
            for heading in Heading::BOTH {
                let mut bows = class.wounding.along(heading);
                while !bows.is_empty() {
                    let at = bows.pop().first_index();
                    let wounds = class.spot_cells[heading as usize][at] & known.wounded;
                    let known = self.list[first..].iter().position(|it| it.wounds == wounds);
                    let cause = known.map_or(self.list.len(), |known| first + known);
                    if known.is_none() {
                        self.list.push(Cause {
                            source,
                            wounds,
                            weight: 0.0,
                            support: 0.0,
                        });
                    }
                    let weight = beliefs.odds(source, heading, at);
                    self.list[cause].weight += f64::from(weight);
                    self.members.push(Member {
                        cause,
                        heading,
                        at,
                        weight,
                    });
                }
            }
        }
        for sinking in known.sinkings.ambiguous() {
            let prior = &classes[ClassState::position(classes, sinking.candidates.length)].prior;
            self.list
                .extend(sinking.candidates.each().map(|candidate| Cause {
                    source: self.spare.len(),
                    wounds: candidate.covered() - sinking.certain,
                    weight: candidate.value_in(prior).into(),
                    support: 0.0,
                }));
            self.spare.push(1);
        }
    }

    /// Explains the sinkings from the source `sinking` on, then the other wounds: in every way
    /// or, given `random`, in one that is drawn and weighted to stand for all. Returns the explanations' weight.
    fn explain(
        &mut self,
        unexplained: Bitboard<N>,
        sinking: usize,
        weight: f64,
        mut random: Option<&mut Random>,
    ) -> f64 {
        let is_sinking = sinking < self.spare.len();
        if self.steps == 0 {
            return 0.0;
        }
        self.steps -= 1;
        if !is_sinking && unexplained.is_empty() {
            return weight;
        }
        let cells = self
            .lengths
            .iter()
            .zip(&self.spare)
            .map(|(length, &ships)| length * u32::from(ships));
        if !self.lengths.is_empty() && cells.sum::<u32>() < unexplained.len() {
            return 0.0;
        }
        let wound = { unexplained }.pop();
        // Any of a class's spare ships may be the one.
        let odds = |cause: &Cause<N>, spare: &[u16]| {
            let is_due = if is_sinking {
                cause.source == sinking
            } else {
                cause.wounds.meets(wound)
            };
            let fits = is_due && (cause.wounds - unexplained).is_empty();
            if fits {
                cause.weight * f64::from(spare[cause.source])
            } else {
                0.0
            }
        };
        let mut draw = random.as_mut().map(|random| {
            let all: f64 = self.list.iter().map(|it| odds(it, &self.spare)).sum();
            (all, all * f64::from(random.word()) / 4_294_967_296.0)
        });
        let mut total = 0.0;
        for index in 0..self.list.len() {
            let mut odds = odds(&self.list[index], &self.spare);
            if odds == 0.0 {
                continue;
            }
            if let Some((all, mark)) = &mut draw {
                *mark -= odds;
                if *mark >= 0.0 {
                    continue;
                }
                odds = *all;
            }
            let Cause { source, wounds, .. } = self.list[index];
            let next = sinking + usize::from(is_sinking);
            self.spare[source] -= 1;
            let found = self.explain(
                unexplained - wounds,
                next,
                weight * odds,
                random.as_deref_mut(),
            );
            self.spare[source] += 1;
            self.list[index].support += found;
            total += found;
            if draw.is_some() {
                break;
            }
        }
        total
    }
}
