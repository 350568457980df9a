//! `balance`: the smallest changes that make a fight even.
//!
//! Each of a few routes, such as better pilots for the weaker side, is searched for the variants
//! that a forecast takes to be even. Those are played, which corrects the forecast for all routes,
//! and later rounds give more games to fewer variants. Each route's best is confirmed on fresh seeds.

mod search;

use self::search::Search;
use std::cell::RefCell;

use super::pool_term;
use super::steps::Means;
use crate::arena::plan::{Plan, Schedule};
use crate::arena::stats::rating::Points;
use crate::arena::tally::{Merge, Tally};
use crate::arena::{ExternalPlayers, Run};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::games::mech::scenario::{Change, Newcomer, UnitPool};
use crate::scenario::Given;
use crate::study::{Balancing, Evaluator, Factor, Findings, Study};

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
