//! `pick`: the best forces for a budget.
//!
//! A survey gives a few games each to many forces, and so learns what each unit and pilot adds to a
//! force. Each force is the best buy under a random draw of what is still in doubt, so the games go
//! more and more to units that may be among the best. The most promising forces then race, half of
//! them dropping out at each stage, and the last few are played on fresh seeds.

mod search;

use self::search::Search;
use std::cell::RefCell;
use std::cmp::Reverse;

use super::forces::{Force, Market, Purchase};
use super::pool_term;
use crate::arena::Run;
use crate::arena::plan::{Plan, Player, Schedule, Strategy};
use crate::arena::tally::{GameData, Tally};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::games::mech::scenario::UnitPool;
use crate::games::mech::setting::MechSetting;
use crate::mech::{Origin, Unit};
use crate::study::{Evaluator, Findings, Picking, Study};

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
