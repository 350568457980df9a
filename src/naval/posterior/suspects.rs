//! Which ships took the wounds, when the layouts are too many to count.
//!
//! Spots of one length that cover the same wounds make one *suspect*. An explanation gives every
//! wound to exactly one suspect. All explanations are weighed or, if there are too many, a sample.

use super::Squadron;
use super::beliefs::Beliefs;
use crate::base::rng::Random;
use crate::naval::bitboard::Bitboard;
use crate::naval::chart::Chart;
use crate::naval::field::Field;
use crate::naval::rules::Rules;
use crate::naval::ship::Heading;

/// The most steps for weighing all explanations, and then for a sample.
const MOST_STEPS: u32 = 1_000;

struct Suspect<const N: usize> {
    /// A squadron's index, or past those a doubtful wreck's.
    source: usize,
    wounds: Bitboard<N>,
    weight: f64,
    /// The weight of the explanations that name it.
    blame: f64,
}

/// One spot of a suspect.
struct Member {
    suspect: usize,
    heading: Heading,
    place: usize,
    weight: f32,
}

pub(super) struct Suspects<const N: usize> {
    list: Vec<Suspect<N>>,
    members: Vec<Member>,
    /// For each source, the ships that the explanation under way has not used.
    spare: Vec<u16>,
    squadrons: usize,
    steps: u32,
    /// For each squadron, the expected number of its ships that are wounded.
    pub casualties: Vec<f64>,
}

impl<const N: usize> Suspects<N> {
    pub fn new(rules: &Rules) -> Self {
        // Room for the wounds of any usual game, so that none allocates.
        const ROOM: usize = 256;
        let squadrons = rules.classes().len();
        Suspects {
            list: Vec::with_capacity(ROOM),
            members: Vec::with_capacity(ROOM),
            spare: Vec::with_capacity(squadrons + rules.fleet().len()),
            squadrons,
            steps: 0,
            casualties: vec![0.0; squadrons],
        }
    }

    /// Adds to `wounded` each cell's chance of holding a wounded ship.
    #[inline(always)]
    pub fn blame(
        &mut self,
        chart: &Chart<N>,
        squadrons: &[Squadron<N>],
        beliefs: &Beliefs<N>,
        random: &mut Random,
        wounded: &mut Field<N>,
    ) {
        self.casualties.fill(0.0);
        if chart.wounded.is_empty() {
            return;
        }
        self.round_up(chart, squadrons, beliefs);
        self.steps = MOST_STEPS;
        let mut total = self.explain(chart.wounded, self.squadrons, 1.0, None);
        if self.steps == 0 {
            self.list.iter_mut().for_each(|suspect| suspect.blame = 0.0);
            (self.steps, total) = (MOST_STEPS, 0.0);
            while self.steps > 0 {
                total += self.explain(chart.wounded, self.squadrons, 1.0, Some(random));
            }
        }
        if !total.is_normal() {
            // The sample explains nothing. A wound's neighbour is then the best guess.
            return wounded.add_on(chart.wounded.sides() & chart.open, 0.5);
        }
        for suspect in self.list.iter_mut().filter(|it| it.source < self.squadrons) {
            self.casualties[suspect.source] += suspect.blame / total;
        }
        for member in &self.members {
            let suspect = &self.list[member.suspect];
            let chance = (suspect.blame / (total * suspect.weight)) as f32 * member.weight;
            let length = squadrons[suspect.source].length;
            wounded.add_along(member.place, member.heading, length, chance);
        }
    }

    #[inline(always)]
    fn round_up(&mut self, chart: &Chart<N>, squadrons: &[Squadron<N>], beliefs: &Beliefs<N>) {
        self.list.clear();
        self.members.clear();
        self.spare.clear();
        for (source, squadron) in squadrons.iter().enumerate() {
            self.spare.push(squadron.afloat);
            if squadron.afloat == 0 {
                continue;
            }
            let first = self.list.len();
            for heading in Heading::BOTH {
                let mut bows = squadron.wounding.along(heading);
                while !bows.is_empty() {
                    let place = bows.pop().first_place();
                    let wounds = squadron.hulls[heading as usize][place] & chart.wounded;
                    let known = self.list[first..].iter().position(|it| it.wounds == wounds);
                    let suspect = known.map_or(self.list.len(), |known| first + known);
                    if known.is_none() {
                        self.list.push(Suspect {
                            source,
                            wounds,
                            weight: 0.0,
                            blame: 0.0,
                        });
                    }
                    let weight = beliefs.odds(source, heading, place);
                    self.list[suspect].weight += f64::from(weight);
                    self.members.push(Member {
                        suspect,
                        heading,
                        place,
                        weight,
                    });
                }
            }
        }
        for wreck in chart.wrecks.doubtful() {
            let favour = &squadrons[Squadron::position(squadrons, wreck.readings.length)].favour;
            self.list
                .extend(wreck.readings.each().map(|reading| Suspect {
                    source: self.spare.len(),
                    wounds: reading.covered() - wreck.certain,
                    weight: reading.value_in(favour).into(),
                    blame: 0.0,
                }));
            self.spare.push(1);
        }
    }

    /// Reads the wrecks from the source `wreck` on, then explains the other wounds: in every way
    /// or, given `random`, in one that stands for them all. Returns the explanations' weight.
    fn explain(
        &mut self,
        unexplained: Bitboard<N>,
        wreck: usize,
        weight: f64,
        mut random: Option<&mut Random>,
    ) -> f64 {
        let is_reading = wreck < self.spare.len();
        if self.steps == 0 {
            return 0.0;
        }
        self.steps -= 1;
        if !is_reading && unexplained.is_empty() {
            return weight;
        }
        let wound = { unexplained }.pop();
        // Any of a squadron's spare ships may be the one.
        let odds = |suspect: &Suspect<N>, spare: &[u16]| {
            let is_due = if is_reading {
                suspect.source == wreck
            } else {
                suspect.wounds.meets(wound)
            };
            let fits = is_due && (suspect.wounds - unexplained).is_empty();
            if fits {
                suspect.weight * f64::from(spare[suspect.source])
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
            let Suspect { source, wounds, .. } = self.list[index];
            let next = wreck + usize::from(is_reading);
            self.spare[source] -= 1;
            let found = self.explain(
                unexplained - wounds,
                next,
                weight * odds,
                random.as_deref_mut(),
            );
            self.spare[source] += 1;
            self.list[index].blame += found;
            total += found;
            if draw.is_some() {
                break;
            }
        }
        total
    }
}
