//! The search for changes that make a fight even.

use super::{BEAM, BalanceStudy, MAX_STEPS, OWN_DOUBT, PRICE_OF_SIZE, Route, Tried};
use crate::arena::plan::{Plan, Player};
use crate::arena::stats::rating::Points;
use crate::arena::tally::Tally;
use crate::arena::{Lineup, Run};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::games::mech::study::steps::{Action, Means, Step, Steps, Variant};
use crate::study::{Balancing, Evaluator, Factor, Forecast, Terms};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Search<'a> {
    study: &'a BalanceStudy,
    steps: Steps<'a>,
    forecast: Forecast,
    /// The weaker side's log-odds in the fight as it was given.
    start: Factor,
    tried: BTreeMap<Variant, Tried>,
    rounds_played: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(study: &'a BalanceStudy, as_given: Points) -> Search<'a> {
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
    pub(super) fn attempt(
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
