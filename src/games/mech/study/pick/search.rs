//! The search for the best forces: a survey of the units, and then races between forces.

use super::{
    CONFIRMATIONS_A_STAGE, FIELD, FINALISTS, Opponent, PickStudy, RACE, SURVEY_ROUNDS, shared_out,
};
use crate::arena::plan::{Plan, Schedule};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Stream};
use crate::games::mech::study::forces::{Force, Market, Offer};
use crate::games::mech::study::guessed_slope;
use crate::study::{Evaluator, Factor, Forecast, Terms};
use std::collections::BTreeMap;

pub(super) struct Search<'a> {
    study: &'a PickStudy,
    forecast: Forecast,
    slope: f64,
    /// What each offer adds to a force.
    offers: Vec<Terms>,
    /// How far each unit of the pool is from what its price says.
    units: Vec<Factor>,
    /// By number of units.
    sizes: BTreeMap<usize, Factor>,
    opponents: Vec<Factor>,
    /// How far each force that has played is from the sum of its parts.
    pub(super) known: BTreeMap<Force, Factor>,
    random: Random,
    rounds_played: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(study: &'a PickStudy) -> Search<'a> {
        let (market, mut forecast) = (&study.market, Forecast::default());
        let slope = guessed_slope(market.cheapest[market.cheapest.len() / 2].len());
        let (price, unevenness) = (
            forecast.factor(slope, slope / 2.0),
            forecast.factor(0.0, slope / 2.0),
        );
        let weight = forecast.factor(0.0, 0.7);
        let units: Vec<Factor> = market
            .pool
            .stock
            .iter()
            .map(|_| forecast.factor(0.0, slope / 4.0))
            .collect();
        let mut gunneries = BTreeMap::new();
        let terms = |offer: &Offer| {
            let share = share(market, offer);
            let pilot = *gunneries
                .entry(offer.skill.gunnery)
                .or_insert_with(|| forecast.factor(0.0, slope / 10.0));
            let tons = f64::from(market.pool.stock[offer.stock].unit.design.tons());
            vec![
                (price, share),
                (unevenness, share * share),
                (weight, tons / 100.0),
                (units[offer.stock], share),
                (pilot, share),
            ]
        };
        Search {
            offers: market.offers.iter().map(terms).collect(),
            sizes: market
                .cheapest
                .iter()
                .map(|it| (it.len(), forecast.factor(0.0, 0.7)))
                .collect(),
            opponents: study
                .opponents
                .iter()
                .map(|_| forecast.factor(slope, slope))
                .collect(),
            random: study.opening.seed.stream(Stream::Dice),
            known: BTreeMap::new(),
            rounds_played: 0,
            study,
            forecast,
            slope,
            units,
        }
    }

    pub(super) fn survey(&mut self, evaluator: &mut Evaluator) -> Result<(), Problem> {
        let (count, games) = self.study.survey_size();
        for round in 0..SURVEY_ROUNDS {
            let forces: Vec<Force> = (0..count)
                .map(|_| self.propose(1.0 / (1.0 + round as f64 / 3.0)))
                .collect();
            // Until there is a field, they meet each other.
            let field = match self.field(&[], FIELD) {
                field if field.is_empty() => {
                    forces.iter().rev().cloned().map(Opponent::Picked).collect()
                }
                field => field,
            };
            if !self.play(
                forces.into_iter().zip(field.into_iter().cycle()).collect(),
                games,
                evaluator,
            )? {
                break;
            }
        }
        Ok(())
    }

    /// Gives the finalists.
    pub(super) fn race(&mut self, evaluator: &mut Evaluator) -> Result<Vec<Force>, Problem> {
        let mut racers: Vec<Force> = self.known.keys().cloned().collect();
        racers.extend((0..2 * RACE[0]).map(|_| self.propose(0.0)));
        let games = CONFIRMATIONS_A_STAGE * self.study.opening.games;
        for count in RACE {
            // A very short study has too few games for a full race.
            let count = count.min(games as usize / (2 * FIELD)).max(FINALISTS);
            racers = self.leaders(racers, count, |shared, size| shared < size);
            if racers.len() <= FINALISTS {
                break;
            }
            let field = self.field(&[], FIELD);
            if field.is_empty() {
                // It was interrupted before any force had played.
                break;
            }
            let meetings: Vec<_> = racers
                .iter()
                .flat_map(|force| field.iter().map(|it| (force.clone(), it.clone())))
                .collect();
            let each = shared_out(games, meetings.len());
            if !self.play(meetings, each, evaluator)? {
                break;
            }
        }
        Ok(self.leaders(racers, FINALISTS, |shared, size| shared < size))
    }

    /// The best buy under a random draw of what is in doubt. `restlessness`, from 0 to 1, adds doubt.
    fn propose(&mut self, restlessness: f64) -> Force {
        let (market, forecast, random) = (&self.study.market, &self.forecast, &mut self.random);
        // Near enough to a standard normal.
        let mut noise = || {
            (0..3)
                .map(|_| f64::from(random.word()) / 2_147_483_648.0 - 1.0)
                .sum::<f64>()
        };
        let added = self.slope * (0.02 + 0.1 * restlessness);
        let by_unit: Vec<f64> = self
            .units
            .iter()
            .map(|&it| noise() * (restlessness.sqrt() * forecast.doubt(it) + added))
            .collect();
        let by_gunnery: [f64; 9] = std::array::from_fn(|_| noise() * added / 2.0);
        let by_size: Vec<f64> = self
            .sizes
            .values()
            .map(|&it| forecast.weight(it) + noise() * (forecast.doubt(it) + restlessness))
            .collect();
        let value = |(offer, terms): (&Offer, &Terms)| {
            let drawn = by_unit[offer.stock] + by_gunnery[usize::from(offer.skill.gunnery).min(8)];
            forecast.log_odds(terms) + drawn * share(market, offer)
        };
        let values: Vec<f64> = market.offers.iter().zip(&self.offers).map(value).collect();
        // Left alone, the best buy is often one mech several times over, which tells of no other.
        let once = market.pool.is_collection || random.chance(0.5);
        let of_size = |(cheapest, bonus): (&Force, f64)| {
            let mut best = |once| market.best(&values, cheapest.len(), once, random);
            let best = best(once).or_else(|| best(market.pool.is_collection));
            let force = best.unwrap_or_else(|| cheapest.clone());
            (
                bonus + force.iter().map(|&it| values[it]).sum::<f64>(),
                force,
            )
        };
        let forces = market.cheapest.iter().zip(by_size).map(of_size);
        forces
            .max_by(|x, y| x.0.total_cmp(&y.0))
            .expect("the budget allows a force")
            .1
    }

    /// At most so many of the given opponents; or else strong forces unlike each other, other than
    /// `racers` if there are any others.
    pub(super) fn field(&mut self, racers: &[Force], most: usize) -> Vec<Opponent> {
        let mut given: Vec<usize> = (0..self.opponents.len()).collect();
        while given.len() > most {
            given.swap_remove(self.random.below(given.len() as u32) as usize);
        }
        if !given.is_empty() {
            return given.into_iter().map(Opponent::Given).collect();
        }
        let market = &self.study.market;
        let taken: Vec<Vec<&str>> = racers.iter().map(|it| market.names(it)).collect();
        let others: Vec<Force> = self
            .known
            .keys()
            .filter(|it| !taken.contains(&market.names(it)))
            .cloned()
            .collect();
        let others = if others.is_empty() {
            racers.to_vec()
        } else {
            others
        };
        let field = self.leaders(others, FIELD, |shared, size| 2 * shared <= size);
        field.into_iter().map(Opponent::Picked).collect()
    }

    /// The strongest forces that each differ from all stronger ones. `differs` is given the number
    /// of mechs that two share, and the size of the larger.
    fn leaders(
        &self,
        forces: Vec<Force>,
        count: usize,
        differs: fn(usize, usize) -> bool,
    ) -> Vec<Force> {
        let mut ranked: Vec<(f64, Force)> = forces
            .into_iter()
            .map(|it| (self.forecast.log_odds(&self.terms(&it)), it))
            .collect();
        ranked.sort_by(|x, y| y.0.total_cmp(&x.0));
        let mut leaders: Vec<(Vec<&str>, Force)> = Vec::new();
        for (_, force) in ranked {
            let names = self.study.market.names(&force);
            let is_new = |(other, _): &(Vec<&str>, Force)| {
                differs(shared(&names, other), names.len().max(other.len()))
            };
            if leaders.len() < count && leaders.iter().all(is_new) {
                leaders.push((names, force));
            }
        }
        leaders.into_iter().map(|it| it.1).collect()
    }

    fn terms(&self, force: &Force) -> Terms {
        let whole = [self.sizes.get(&force.len()), self.known.get(force)];
        let of_units = force
            .iter()
            .flat_map(|&offer| self.offers[offer].iter().copied());
        of_units
            .chain(whole.into_iter().flatten().map(|&it| (it, 1.0)))
            .collect()
    }

    /// Plays each force against its opponent, and learns from it. False once interrupted.
    fn play(
        &mut self,
        meetings: Vec<(Force, Opponent)>,
        games: u64,
        evaluator: &mut Evaluator,
    ) -> Result<bool, Problem> {
        let study = self.study;
        let players = |(force, opponent): &(Force, Opponent)| {
            [
                study.player(study.opening.players[0].name.clone(), force),
                study.opponent(1, opponent),
            ]
        };
        self.rounds_played += 1;
        let plan = Plan {
            seed: study.opening.seed.of_round(self.rounds_played),
            games,
            schedule: Schedule::Pairs,
            players: meetings.iter().flat_map(players).collect(),
            ..study.opening.clone()
        };
        let Some(results) = evaluator.points(plan)? else {
            return Ok(false);
        };
        for (force, _) in &meetings {
            self.known
                .entry(force.clone())
                .or_insert_with(|| self.forecast.factor(0.0, 0.25));
        }
        for ((force, opponent), points) in meetings.iter().zip(results) {
            let theirs = match opponent {
                Opponent::Given(index) => vec![(self.opponents[*index], 1.0)],
                Opponent::Picked(force) => self.terms(force),
            };
            let mut terms = self.terms(force);
            terms.extend(theirs.into_iter().map(|(factor, amount)| (factor, -amount)));
            self.forecast.observe(&terms, points);
        }
        self.forecast.fit();
        Ok(true)
    }
}

/// An offer's part of the budget, or of all that could be spent if that is less.
fn share(market: &Market, offer: &Offer) -> f64 {
    let largest = market.cheapest.last().map_or(1, Vec::len) as u32;
    let dearest = market.offers.last().map_or(1, |it| it.price);
    f64::from(offer.price) / f64::from(market.budget.min(largest * dearest).max(1))
}

/// How many names two sorted lists have in common.
fn shared(one: &[&str], other: &[&str]) -> usize {
    let count = |names: &[&str], name: &str| names.iter().filter(|&&it| it == name).count();
    one.chunk_by(PartialEq::eq)
        .map(|same| same.len().min(count(other, same[0])))
        .sum()
}
