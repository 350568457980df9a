//! `balance`: the smallest changes that make a fight even.
//!
//! Each of a few routes, such as better pilots for the weaker side, is searched for the variants
//! that a forecast takes to be even. Those are played, which corrects the forecast for all routes,
//! and later rounds give more games to fewer variants. Each route's best is confirmed on fresh seeds.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::pool_term;
use super::steps::{Action, Means, Step, Steps, Variant};
use crate::arena::plan::{Plan, Player, Schedule};
use crate::arena::stats::rating::Points;
use crate::arena::tally::{Merge, Tally};
use crate::arena::{ExternalPlayers, Lineup, Run};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::games::mech::scenario::{Change, Newcomer, UnitPool};
use crate::scenario::Given;
use crate::study::{Balancing, Evaluator, Factor, Findings, Forecast, Study, Terms};

/// For each round, the variants of each route, and their games for every hundred of a confirmation.
const ROUNDS: [(usize, u64); 8] = [
    (4, 4),
    (4, 6),
    (3, 8),
    (3, 10),
    (2, 16),
    (2, 20),
    (1, 30),
    (1, 40),
];
/// If no way is confirmed, but one came this near to a half, the later rounds are played once more.
const WORTH_A_SECOND_TRY: f64 = 0.15;
const FIRST_ROUND_OF_SECOND_TRY: usize = 3;
const MAX_DEFAULT_GAMES: u64 = 4000;
const MAX_STEPS: usize = 48;
/// How many variants of each length are taken a step further.
const BEAM: usize = 6;
/// Each point of size weighs as much as this share of the chance to be even.
const PRICE_OF_SIZE: f64 = 0.16;
/// How far the log-odds of a variant may be from the sum of its steps, before it is played.
const OWN_DOUBT: f64 = 0.12;

pub struct BalanceRequest {
    /// `None` for both.
    pub means: Option<Means>,
    /// Unless only skills may change.
    pub pool: Option<UnitPool>,
    pub margin: f64,
    /// For the confirmation of each way.
    pub games: Option<u64>,
}

pub struct BalanceStudy {
    fight: Plan,
    request: BalanceRequest,
    external: ExternalPlayers,
    /// What makes each matchup of the last confirmation from the fight as it was given.
    confirmed: RefCell<Vec<BySide<Vec<Change<usize>>>>>,
}

/// One kind of way to an even fight. It begins with a step of its kind.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    BetterPilots,
    WorsePilots,
    /// On the weaker side, on the stronger, or on either.
    Swap(Option<bool>),
    AddOrDrop,
}

/// A variant that has been played.
struct Tried {
    route: Route,
    factor: Factor,
    games: u64,
    is_ruled_out: bool,
}

struct Search<'a> {
    study: &'a BalanceStudy,
    steps: Steps<'a>,
    forecast: Forecast,
    /// The weaker side's log-odds in the fight as it was given.
    start: Factor,
    tried: BTreeMap<Variant, Tried>,
    rounds_played: u64,
}

impl BalanceStudy {
    pub fn new(
        mut fight: Plan,
        request: BalanceRequest,
        external: &ExternalPlayers,
    ) -> Result<BalanceStudy, Problem> {
        if fight.players.len() != 2 {
            return Err(Problem::new(format!(
                "`balance` takes two sides, not {}",
                fight.players.len()
            )));
        }
        fight.schedule = Schedule::Pairs;
        // Enough that the interval of a score is about as wide as the margin.
        let needed =
            ((0.9 / (request.margin * request.margin)).round() as u64).next_multiple_of(100);
        let affordable = (fight.default_games() / 2).min(MAX_DEFAULT_GAMES);
        fight.games = request.games.unwrap_or(needed.max(affordable));
        Ok(BalanceStudy {
            fight,
            request,
            external: external.clone(),
            confirmed: RefCell::default(),
        })
    }

    /// Once it has been conducted: what makes this matchup of its run, counted from 0.
    pub fn changes(&self, matchup: usize, side: Side) -> Result<Vec<Change>, Problem> {
        let newcomer = |&stock: &usize| {
            let pool = self
                .request
                .pool
                .as_ref()
                .expect("only a pool brings units");
            Ok(Newcomer {
                unit: Given::typed(&pool.stock[stock].label),
                from: Some(pool.source.clone()),
            })
        };
        self.confirmed.borrow()[matchup][side]
            .iter()
            .map(|it| it.with_unit(newcomer))
            .collect()
    }

    fn routes(&self) -> &'static [Route] {
        match self.request.means {
            Some(Means::Skill) => &[Route::BetterPilots, Route::WorsePilots],
            Some(Means::Unit) => &[
                Route::Swap(Some(true)),
                Route::Swap(Some(false)),
                Route::AddOrDrop,
            ],
            None => &[
                Route::BetterPilots,
                Route::WorsePilots,
                Route::Swap(None),
                Route::AddOrDrop,
            ],
        }
    }

    /// So many for every hundred of a confirmation. Both sides start on each edge equally often.
    fn games(&self, per_cent: u64) -> u64 {
        (self.fight.games * per_cent)
            .div_ceil(100)
            .next_multiple_of(2)
    }

    fn balancing(&self, changes: Vec<Vec<String>>, tried: usize) -> Balancing {
        Balancing {
            margin: self.request.margin,
            changes,
            tried: tried as u64,
        }
    }

    /// Plays the fight as it was given, and keeps it if that is even.
    fn measure(&self, evaluator: &mut Evaluator) -> Result<(Points, Option<Run>), Problem> {
        let first_look = Plan {
            seed: self.fight.seed.of_round(0),
            games: self.games(50),
            ..self.fight.clone()
        };
        let Some(&[mut points]) = evaluator.points(first_look)?.as_deref() else {
            return Ok((Points::default(), Some(Run::new(self.fight.clone()))));
        };
        if distance(points) > self.request.margin {
            return Ok((points, None));
        }
        let run = evaluator.run(self.fight.clone())?;
        points.merge(&run.tallies[0].points());
        let is_even = self.balancing(Vec::new(), 0).is_even(&run.tallies[0]);
        Ok((points, (is_even || !run.is_complete()).then_some(run)))
    }
}

/// Of a score from a half.
fn distance(points: Points) -> f64 {
    (points.halves as f64 / 2.0 / points.games.max(1) as f64 - 0.5).abs()
}

impl Study for BalanceStudy {
    fn opening(&self) -> &Plan {
        &self.fight
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let BalanceRequest {
            means,
            pool,
            margin,
            ..
        } = &self.request;
        vec![
            ("`--by`", format!("{means:?}")),
            ("`--margin`", margin.to_string()),
            pool_term(pool.as_ref()),
        ]
    }

    fn max_games(&self) -> u64 {
        let searched: u64 = ROUNDS
            .iter()
            .map(|&(variants, games)| variants as u64 * self.games(games))
            .sum();
        self.games(150) + self.routes().len() as u64 * (searched + self.fight.games)
    }

    fn announcement(&self) -> String {
        format!(
            "Looking for an even fight, with about {}",
            counted(self.max_games(), "game")
        )
    }

    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem> {
        let (run, balancing) = match self.measure(evaluator)? {
            (_, Some(run)) => {
                self.confirmed.replace(vec![BySide::default()]);
                (run, self.balancing(vec![Vec::new()], 0))
            }
            (points, None) => {
                let mut search = Search::new(self, points);
                let (run, balancing) = search.attempt(&ROUNDS, evaluator)?;
                let is_near = |tally: &Tally| distance(tally.points()) <= WORTH_A_SECOND_TRY;
                match run.is_complete()
                    && balancing.best(&run).is_none()
                    && run.tallies[1..].iter().any(is_near)
                {
                    true => search.attempt(&ROUNDS[FIRST_ROUND_OF_SECOND_TRY..], evaluator)?,
                    false => (run, balancing),
                }
            }
        };
        Ok((
            run,
            Findings {
                balancing: Some(balancing),
                ..Findings::default()
            },
        ))
    }
}

impl<'a> Search<'a> {
    fn new(study: &'a BalanceStudy, as_given: Points) -> Search<'a> {
        let weaker = if as_given.halves < as_given.games {
            Side::A
        } else {
            Side::B
        };
        let mut forecast = Forecast::default();
        let mut search = Search {
            steps: Steps::new(
                &study.fight,
                study.request.pool.as_ref(),
                weaker,
                &mut forecast,
            ),
            start: forecast.factor(0.0, 4.0),
            study,
            forecast,
            tried: BTreeMap::new(),
            rounds_played: 0,
        };
        search.observe(&[], as_given);
        search.forecast.fit();
        search
    }

    /// Searches, and confirms each route's best way beside the fight as it was given.
    fn attempt(
        &mut self,
        rounds: &[(usize, u64)],
        evaluator: &mut Evaluator,
    ) -> Result<(Run, Balancing), Problem> {
        for &(variants, games) in rounds {
            if !self.play_round(variants, self.study.games(games), evaluator)? {
                break;
            }
        }
        let mut ways = vec![Variant::new()];
        for &route in self.study.routes() {
            ways.extend(
                self.by_promise(self.tried_on(route).collect())
                    .into_iter()
                    .next(),
            );
        }
        // Their seeds are no longer fresh, so a second try must find others.
        self.tried
            .iter_mut()
            .for_each(|(variant, it)| it.is_ruled_out |= ways.contains(variant));
        let mut run = evaluator.run(self.plan(&ways)?)?;

        let even = self.study.balancing(Vec::new(), 0);
        let mut results: Vec<(Variant, Tally)> = ways.into_iter().zip(run.tallies).collect();
        let order = |(way, tally): &(Variant, Tally)| {
            let size = if even.is_even(tally) {
                self.steps.size(way)
            } else {
                usize::MAX
            };
            (size, tally.points().halves.abs_diff(tally.games))
        };
        results[1..].sort_by_key(order);
        (ways, run.tallies) = results.into_iter().unzip();
        run.plan = self.plan(&ways)?;
        for (index, player) in run.plan.players.iter_mut().enumerate().skip(2) {
            player.name += &format!(", way {}", index / 2);
        }
        let changes = |way: &Variant| BySide::from_fn(|side| self.steps.changes(way, side));
        self.study
            .confirmed
            .replace(ways.iter().map(changes).collect());
        let words = ways.iter().map(|way| self.steps.in_words(way)).collect();
        Ok((
            run,
            self.study
                .balancing(words, self.tried.values().filter(|it| it.games > 0).count()),
        ))
    }

    /// False once interrupted.
    fn play_round(
        &mut self,
        each: usize,
        games: u64,
        evaluator: &mut Evaluator,
    ) -> Result<bool, Problem> {
        let mut variants: Vec<Variant> = Vec::new();
        for &route in self.study.routes() {
            let candidates = self
                .reachable(route)
                .into_iter()
                .chain(self.tried_on(route))
                .collect();
            let candidates = self.by_promise(candidates);
            // A map or a zone may have no room for another unit.
            let fits = |it: &Variant| {
                self.plan(std::slice::from_ref(it))
                    .and_then(|it| Lineup::new(&it, &self.study.external))
                    .is_ok()
            };
            let chosen: Vec<Variant> = candidates
                .into_iter()
                .take(16 * each)
                .filter(fits)
                .take(each)
                .collect();
            for variant in &chosen {
                let first_time = || Tried {
                    route,
                    factor: self.forecast.factor(0.0, OWN_DOUBT),
                    games: 0,
                    is_ruled_out: false,
                };
                self.tried.entry(variant.clone()).or_insert_with(first_time);
            }
            variants.extend(chosen);
        }
        if variants.is_empty() {
            return Ok(true);
        }
        self.rounds_played += 1;
        let plan = Plan {
            seed: self.study.fight.seed.of_round(self.rounds_played),
            games,
            ..self.plan(&variants)?
        };
        let Some(results) = evaluator.points(plan)? else {
            return Ok(false);
        };
        variants
            .iter()
            .zip(results)
            .for_each(|(variant, points)| self.observe(variant, points));
        self.forecast.fit();
        Ok(true)
    }

    fn plan(&self, variants: &[Variant]) -> Result<Plan, Problem> {
        let mut players: Vec<Player> = Vec::new();
        for variant in variants {
            let BySide { a, b } = self.steps.players(variant)?;
            players.extend([a, b]);
        }
        Ok(Plan {
            players,
            ..self.study.fight.clone()
        })
    }

    /// Takes in side `a`'s points.
    fn observe(&mut self, variant: &[usize], mut points: Points) {
        if self.steps.weaker == Side::B {
            points.halves = 2 * points.games - points.halves;
        }
        self.forecast.observe(&self.terms(variant), points);
        if let Some(tried) = self.tried.get_mut(variant) {
            tried.games += points.games;
        }
    }

    fn terms(&self, variant: &[usize]) -> Terms {
        let own = self.tried.get(variant).map(|it| (it.factor, 1.0));
        let of_steps = variant.iter().flat_map(|&step| &self.steps.all[step].terms);
        of_steps
            .copied()
            .chain([(self.start, 1.0)])
            .chain(own)
            .collect()
    }

    fn tried_on(&self, route: Route) -> impl Iterator<Item = Variant> {
        let open = self
            .tried
            .iter()
            .filter(move |(_, it)| it.route == route && !it.is_ruled_out);
        open.map(|(variant, _)| variant.clone())
    }

    fn begins(&self, route: Route, step: &Step) -> bool {
        let is_weaker = step.side == self.steps.weaker;
        match (route, step.action) {
            (Route::BetterPilots, action) => action.means() == Means::Skill && is_weaker,
            (Route::WorsePilots, action) => action.means() == Means::Skill && !is_weaker,
            (Route::Swap(on_weaker), Action::Swap(..)) => {
                on_weaker.is_none_or(|it| it == is_weaker)
            }
            (Route::AddOrDrop, Action::Add(_) | Action::Drop(_)) => true,
            (Route::Swap(_) | Route::AddOrDrop, _) => false,
        }
    }

    fn continues(&self, route: Route, step: &Step) -> bool {
        let may_trim =
            step.action.means() == Means::Skill && self.study.request.means != Some(Means::Unit);
        self.begins(route, step)
            || match route {
                Route::BetterPilots => false,
                Route::WorsePilots | Route::Swap(_) => may_trim,
                Route::AddOrDrop => {
                    may_trim
                        || self.study.request.means.is_some()
                            && matches!(step.action, Action::Swap(..))
                }
            }
    }

    /// The variants that a route passes on its way to what the forecast takes to be even, and one
    /// step beyond.
    fn reachable(&self, route: Route) -> BTreeSet<Variant> {
        let (mut found, mut frontier, mut has_arrived) =
            (BTreeSet::new(), vec![Variant::new()], false);
        for _ in 0..MAX_STEPS {
            let mut longer = BTreeSet::new();
            for variant in &frontier {
                for (number, step) in self.steps.all.iter().enumerate() {
                    let is_of_the_route = if variant.is_empty() {
                        self.begins(route, step)
                    } else {
                        self.continues(route, step)
                    };
                    if is_of_the_route && self.steps.allows(variant, step) {
                        let mut next = variant.clone();
                        next.insert(next.partition_point(|&it| it < number), number);
                        longer.insert(next);
                    }
                }
            }
            let mut longer: Vec<(f64, Variant)> = longer
                .into_iter()
                .map(|it| (self.forecast.log_odds(&self.terms(&it)), it))
                .collect();
            longer.sort_by(|x, y| x.0.abs().total_cmp(&y.0.abs()));
            frontier = longer
                .iter()
                .filter(|it| it.0 < 0.0)
                .take(BEAM)
                .map(|it| it.1.clone())
                .collect();
            let is_last = has_arrived;
            has_arrived = longer.first().is_some_and(|it| it.0.abs() < self.band());
            found.extend(longer.into_iter().take(4 * BEAM).map(|it| it.1));
            if is_last {
                break;
            }
        }
        found.retain(|it| !self.tried.contains_key(it));
        found
    }

    /// The log-odds that the search aims within: less than the margin, so that confirmation is likely.
    fn band(&self) -> f64 {
        // Near a half, log-odds move four times as fast as the score.
        0.6 * 4.0 * self.study.request.margin
    }

    /// Best first, by the logarithm of the chance to be even, less a price for size.
    fn by_promise(&self, variants: Vec<Variant>) -> Vec<Variant> {
        let promise = |variant: &Variant| {
            let terms = self.terms(variant);
            let doubts = terms
                .iter()
                .map(|&(factor, amount)| amount * self.forecast.doubt(factor));
            let unplayed = OWN_DOUBT * OWN_DOUBT + doubts.map(|it| it * it).sum::<f64>();
            let games = self.tried.get(variant).map_or(0, |it| it.games);
            let variance =
                1.0 / (1.0 / unplayed + games as f64 / 4.0) + self.band() * self.band() / 3.0;
            let miss = self.forecast.log_odds(&terms);
            -(miss * miss / variance + libm::log(variance)) / 2.0
                - PRICE_OF_SIZE * self.steps.size(variant) as f64
        };
        let mut ranked: Vec<(f64, Variant)> =
            variants.into_iter().map(|it| (promise(&it), it)).collect();
        ranked.sort_by(|x, y| y.0.total_cmp(&x.0));
        ranked.into_iter().map(|it| it.1).collect()
    }
}
