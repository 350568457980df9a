//! Plays the games that a study asks for. Progress, interruption and resuming are handled here,
//! once for all studies.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::difference::Difference;
use super::journal::{Journal, Step, Totals, fingerprint};
use crate::arena::plan::Plan;
use crate::arena::stats::rating::Points;
use crate::arena::tally::Tally;
use crate::arena::{Ending, ExternalPlayers, Lineup, PerGame, Pool, Quota, Run, Watcher};
use crate::base::problem::Problem;
use crate::base::rng::Seed;

/// Follows a study on the thread that conducts it.
pub trait StudyWatcher {
    /// `games` more are done or no longer needed. `journal` gives a state to resume from.
    fn advanced(&mut self, games: u64, journal: &dyn Fn() -> Journal) -> Result<(), Problem>;
}

pub struct Evaluator<'a> {
    pool: &'a Pool,
    external: &'a ExternalPlayers,
    watcher: &'a mut dyn StudyWatcher,
    journal: Journal,
    /// How many questions the study has asked. The journal may hold answers to more.
    asked: usize,
    ending: Ending,
    games_played: u64,
}

/// Passes on the progress of one question to the study's watcher.
struct StepWatcher<'a> {
    watcher: &'a mut dyn StudyWatcher,
    journal: &'a Journal,
    step: usize,
}

impl<'a> Evaluator<'a> {
    /// Goes on from what `journal` holds.
    pub fn new(
        pool: &'a Pool,
        external: &'a ExternalPlayers,
        journal: Journal,
        watcher: &'a mut dyn StudyWatcher,
    ) -> Evaluator<'a> {
        Evaluator {
            pool,
            external,
            watcher,
            journal,
            asked: 0,
            ending: Ending::Finished,
            games_played: 0,
        }
    }

    /// Plays `plan`, and gives what `answer` makes of the results; `None` once interrupted. Only
    /// the answer is kept, so a study may ask thousands of questions.
    pub fn ask<A: Serialize + DeserializeOwned>(
        &mut self,
        plan: Plan,
        answer: impl FnOnce(&Run) -> Result<A, Problem>,
    ) -> Result<Option<A>, Problem> {
        let Some(step) = self.next_step(&plan)? else {
            return Ok(None);
        };
        if let Step::Answered(answer) = &self.journal.steps[step].1 {
            let games = plan.games * plan.pairings().len() as u64;
            self.watcher.advanced(games, &|| self.journal.clone())?;
            return A::deserialize(answer)
                .map(Some)
                .map_err(|_| changed_study());
        }
        let run = self.play(plan, step)?;
        if self.ending == Ending::Interrupted {
            return Ok(None);
        }
        let answer = answer(&run)?;
        let stored = serde_json::to_value(&answer).expect("an answer is plain data");
        self.journal.steps[step].1 = Step::Answered(stored);
        Ok(Some(answer))
    }

    /// Side `a`'s results in each matchup of `plan`; `None` once interrupted.
    pub fn points(&mut self, plan: Plan) -> Result<Option<Vec<Points>>, Problem> {
        self.ask(plan, |run| {
            Ok(run.tallies.iter().map(Tally::points).collect())
        })
    }

    /// Plays `plan`, and keeps its tallies. Once interrupted, it gives what there is.
    pub fn run(&mut self, plan: Plan) -> Result<Run, Problem> {
        match self.next_step(&plan)? {
            Some(step) => self.play(plan, step),
            None => Ok(Run::new(plan)),
        }
    }

    fn play(&mut self, plan: Plan, step: usize) -> Result<Run, Problem> {
        let Step::Played(mut totals) = self.journal.steps[step].1.clone() else {
            return Err(changed_study());
        };
        let lineup = Lineup::new(&plan, self.external)?;
        let before = self.skip(&totals)?;
        let mut watcher = StepWatcher {
            watcher: self.watcher,
            journal: &self.journal,
            step,
        };
        self.ending = plan.play(&mut totals.tallies, lineup, self.pool, None, &mut watcher)?;
        self.games_played += games_in(&totals) - before;
        self.journal.steps[step].1 = Step::Played(totals.clone());
        Ok(Run {
            plan,
            tallies: totals.tallies,
        })
    }

    /// Plays the first half of `plan`'s matchups and the second half seed by seed, until their
    /// difference is `settled` or the plan's games are played. Once interrupted, it gives what
    /// there is.
    pub fn paired(
        &mut self,
        mut plan: Plan,
        settled: &dyn Fn(&Difference) -> bool,
    ) -> Result<(Run, Difference), Problem> {
        let Some(step) = self.next_step(&plan)? else {
            return Ok((Run::new(plan), Difference::default()));
        };
        let Step::Played(totals) = self.journal.steps[step].1.clone() else {
            return Err(changed_study());
        };
        let (lineup, seed) = (Lineup::new(&plan, self.external)?, plan.seed);
        let play = Arc::new(move |_, games| Ok((play_paired(&lineup, seed, games)?, Vec::new())));
        let quota = Quota {
            games: plan.game_numbers(),
            settled: Some(&|totals: &Totals| settled(&totals.difference)),
        };
        let before = self.skip(&totals)?;
        let mut watcher = StepWatcher {
            watcher: self.watcher,
            journal: &self.journal,
            step,
        };
        let mut jobs = [totals];
        self.ending = self.pool.play(&mut jobs, &quota, play, &mut watcher)?;
        let [totals] = jobs;
        self.games_played += games_in(&totals) - before;
        self.journal.steps[step].1 = Step::Played(totals.clone());
        if self.ending == Ending::Finished {
            plan.games = totals.difference.games;
        }
        Ok((
            Run {
                plan,
                tallies: totals.tallies,
            },
            totals.difference,
        ))
    }

    /// The journal, how the study ended, and the games that this evaluator played.
    pub fn close(self) -> (Journal, Ending, u64) {
        (self.journal, self.ending, self.games_played)
    }

    /// The journal's step for this question; `None` once interrupted.
    fn next_step(&mut self, plan: &Plan) -> Result<Option<usize>, Problem> {
        if self.ending == Ending::Interrupted {
            return Ok(None);
        }
        let question = fingerprint(&(plan.seed, plan.schedule, &plan.players));
        match self.journal.steps.get(self.asked) {
            Some((stored, _)) if *stored != question => return Err(changed_study()),
            Some(_) => {}
            None => {
                let tallies = vec![Tally::default(); plan.pairings().len()];
                let totals = Totals {
                    tallies,
                    ..Totals::default()
                };
                self.journal.steps.push((question, Step::Played(totals)));
            }
        }
        self.asked += 1;
        Ok(Some(self.asked - 1))
    }

    /// Reports the games that were played before, and gives their number.
    fn skip(&mut self, totals: &Totals) -> Result<u64, Problem> {
        self.watcher
            .advanced(games_in(totals), &|| self.journal.clone())?;
        Ok(games_in(totals))
    }
}

fn changed_study() -> Problem {
    Problem::new(
        "the stored study asked for other games than this version does: start it again with `--force`",
    )
}

fn games_in(totals: &Totals) -> u64 {
    totals.tallies.iter().map(|tally| tally.games).sum()
}

impl StepWatcher<'_> {
    fn pass_on(&mut self, games: u64, totals: impl Fn() -> Totals) -> Result<(), Problem> {
        self.watcher.advanced(games, &|| {
            let mut journal = self.journal.clone();
            journal.steps[self.step].1 = Step::Played(totals());
            journal
        })
    }
}

impl Watcher<Tally> for StepWatcher<'_> {
    fn advanced(&mut self, games: u64, _: &[u8], tallies: &[Tally]) -> Result<(), Problem> {
        self.pass_on(games, || Totals {
            tallies: tallies.to_vec(),
            ..Totals::default()
        })
    }
}

impl Watcher<Totals> for StepWatcher<'_> {
    fn advanced(&mut self, seeds: u64, _: &[u8], totals: &[Totals]) -> Result<(), Problem> {
        self.pass_on(seeds * totals[0].tallies.len() as u64, || totals[0].clone())
    }
}

fn play_paired(lineup: &Lineup, seed: Seed, games: Range<u64>) -> Result<Totals, Problem> {
    let opponents = lineup.matchups().len() / 2;
    let mut differences = vec![0_i64; (games.end - games.start) as usize];
    let mut tallies = Vec::new();
    for (index, matchup) in lineup.matchups().iter().enumerate() {
        let mut figures = Vec::with_capacity(differences.len());
        tallies.push(matchup.tally(seed, games.clone(), PerGame::Figures(&mut figures))?);
        let sign = if index < opponents { 1 } else { -1 };
        for (difference, figure) in differences.iter_mut().zip(figures) {
            *difference += sign * i64::from(figure);
        }
    }
    let mut difference = Difference::new(opponents as u64);
    games
        .zip(differences)
        .for_each(|(game, by)| difference.add(game, by));
    Ok(Totals {
        tallies,
        difference,
    })
}
