//! `pick`: the best forces for a budget.
//!
//! A survey gives a few games each to many forces, and so learns what each unit and pilot adds to a
//! force. Each force is the best buy under a random draw of what is still in doubt, so the games go
//! more and more to units that may be among the best. The most promising forces then race, half of
//! them dropping out at each stage, and the last few are played on fresh seeds.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::forces::{Force, Market, Offer, Purchase};
use super::{guessed_slope, pool_term};
use crate::arena::Run;
use crate::arena::plan::{Plan, Player, Schedule, Strategy};
use crate::arena::tally::{GameData, Tally};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Stream};
use crate::base::text::counted;
use crate::games::mech::scenario::UnitPool;
use crate::games::mech::setting::MechSetting;
use crate::mech::{Origin, Unit};
use crate::study::{Evaluator, Factor, Findings, Forecast, Picking, Study, Terms};

const SURVEY_ROUNDS: u64 = 8;
/// For each force of the survey. A round has as many games in all as a confirmation.
const SURVEY_GAMES: u64 = 8;
const MAX_SURVEYED: u64 = 2000;
/// How many forces run in each stage. A stage has the games of this many confirmations.
const RACE: [usize; 3] = [32, 16, 8];
const CONFIRMATIONS_A_STAGE: u64 = 3;
const FINALISTS: usize = 5;
/// The opponents of a round.
const FIELD: usize = 8;
const MAX_OPPONENTS: usize = 5000;

pub struct PickRequest {
    pub pool: UnitPool,
    pub purchase: Purchase,
    pub tactic: Strategy,
    /// If there are none, the search keeps a field of its own.
    pub opponents: Vec<Player>,
    /// For the confirmation of each force.
    pub games: Option<u64>,
}

pub struct PickStudy {
    /// The cheapest of the largest forces, against the opponents or itself.
    opening: Plan,
    market: Market,
    purchase: Purchase,
    opponents: Vec<Player>,
    best: RefCell<Force>,
}

#[derive(Clone)]
enum Opponent {
    Given(usize),
    Picked(Force),
}

struct Search<'a> {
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
    known: BTreeMap<Force, Factor>,
    random: Random,
    rounds_played: u64,
}

impl PickStudy {
    /// `base` gives the rules, the map and the seed.
    pub fn new(base: &Plan, request: PickRequest) -> Result<PickStudy, Problem> {
        let PickRequest {
            pool,
            purchase,
            tactic,
            opponents,
            games,
        } = request;
        if opponents.len() > MAX_OPPONENTS {
            return Err(Problem::new(format!(
                "`--against` takes up to {MAX_OPPONENTS} sides, not {}",
                opponents.len()
            )));
        }
        let market = Market::new(pool, &purchase, base.setting::<MechSetting>().rules.set)?;
        let largest = market.cheapest.last().expect("the budget allows a force");
        let player = Player {
            units: GameData::new(market.units(largest)),
            ..Player::new("A picked force".to_owned(), tactic)
        };
        let rival = opponents.first().unwrap_or(&player).clone();
        let mut opening = Plan {
            schedule: Schedule::Challengers(1),
            players: vec![player, rival],
            ..base.clone()
        };
        opening.games = games.unwrap_or(opening.default_games().clamp(400, 5000));
        opening.players.extend(opponents.iter().skip(1).cloned());
        Ok(PickStudy {
            opening,
            market,
            purchase,
            opponents,
            best: RefCell::default(),
        })
    }

    /// Once it has been conducted: the units of the best force.
    pub fn best(&self) -> Vec<(Unit, Origin)> {
        let (best, market) = (self.best.borrow(), &self.market);
        let origins = best
            .iter()
            .map(|&offer| market.pool.origin(market.offers[offer].stock));
        market.units(&best).into_iter().zip(origins).collect()
    }

    fn player(&self, name: String, force: &[usize]) -> Player {
        Player {
            name,
            units: GameData::new(self.market.units(force)),
            ..self.opening.players[0].clone()
        }
    }

    fn opponent(&self, number: usize, opponent: &Opponent) -> Player {
        match opponent {
            Opponent::Given(index) => self.opponents[*index].clone(),
            Opponent::Picked(force) => self.player(format!("Field {number}"), force),
        }
    }

    /// The forces of a round of the survey, and the games of each.
    fn survey_size(&self) -> (u64, u64) {
        let forces = (self.opening.games / SURVEY_GAMES).clamp(2, MAX_SURVEYED);
        (forces, shared_out(self.opening.games, forces as usize))
    }
}

/// Each one's part of the games. Both sides start on each edge equally often.
fn shared_out(games: u64, among: usize) -> u64 {
    games.div_ceil(among as u64).next_multiple_of(2)
}

impl Study for PickStudy {
    fn opening(&self) -> &Plan {
        &self.opening
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let Purchase {
            budget,
            sizes,
            skill,
        } = &self.purchase;
        vec![
            ("`--bv`", budget.to_string()),
            ("`--size`", format!("{sizes:?}")),
            ("`--skill`", format!("{skill:?}")),
            ("`--against`", self.opponents.len().to_string()),
            pool_term(Some(&self.market.pool)),
        ]
    }

    fn max_games(&self) -> u64 {
        let (forces, games) = self.survey_size();
        let confirmations = RACE.len() as u64 * CONFIRMATIONS_A_STAGE + FINALISTS as u64;
        SURVEY_ROUNDS * forces * games + confirmations * self.opening.games
    }

    fn announcement(&self) -> String {
        let units = counted(self.market.pool.stock.len() as u64, "unit");
        format!(
            "Picking from {units}, with about {}",
            counted(self.max_games(), "game")
        )
    }

    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem> {
        let mut search = Search::new(self);
        search.survey(evaluator)?;
        let finalists = search.race(evaluator)?;
        let field = search.field(&finalists, usize::MAX);
        let plan = |forces: &[Force]| {
            let picks = (1..)
                .zip(forces)
                .map(|(rank, force)| self.player(format!("Pick {rank}"), force));
            let opponents = (1..)
                .zip(&field)
                .map(|(number, it)| self.opponent(number, it));
            Plan {
                games: shared_out(self.opening.games, field.len()),
                schedule: Schedule::Challengers(forces.len()),
                players: picks.chain(opponents).collect(),
                ..self.opening.clone()
            }
        };
        let run = evaluator.run(plan(&finalists))?;
        let mut results: Vec<(Force, &[Tally])> = finalists
            .into_iter()
            .zip(run.tallies.chunks(field.len()))
            .collect();
        if run.is_complete() {
            results.sort_by_key(|(_, tallies)| Reverse(Tally::pooled(tallies).points().halves));
        }
        let (ranked, tallies): (Vec<Force>, Vec<&[Tally]>) = results.into_iter().unzip();
        self.best.replace(ranked[0].clone());
        let picking = Picking {
            budget: self.market.budget,
            has_own_field: self.opponents.is_empty(),
            tried: search.known.len() as u64,
        };
        Ok((
            Run {
                plan: plan(&ranked),
                tallies: tallies.concat(),
            },
            Findings {
                picking: Some(picking),
                ..Findings::default()
            },
        ))
    }
}

impl<'a> Search<'a> {
    fn new(study: &'a PickStudy) -> Search<'a> {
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

    fn survey(&mut self, evaluator: &mut Evaluator) -> Result<(), Problem> {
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
    fn race(&mut self, evaluator: &mut Evaluator) -> Result<Vec<Force>, Problem> {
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
    fn field(&mut self, racers: &[Force], most: usize) -> Vec<Opponent> {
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
