//! A bot as a BattleTech tactic. A process at fault is dropped, which ends it, and the next game
//! starts another.

use std::sync::Arc;

use super::faults::{Fault, Task};
use super::pool::ProcessPool;
use super::process::Process;
use super::{Roles, mech_protocol};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::mech::{Answer, Picker, Question, Record};

pub(super) struct MechPlayer {
    pool: Arc<ProcessPool>,
    series: Option<u64>,
    /// The process of the game, or of the series, that is under way.
    process: Option<(Process, Roles)>,
    /// Its side, from the first decision of a game to the end.
    side: Option<Side>,
    has_answered: bool,
    /// The lines that go out with the next request.
    unsent: String,
}

impl MechPlayer {
    pub fn new(pool: Arc<ProcessPool>) -> MechPlayer {
        MechPlayer {
            pool,
            series: None,
            process: None,
            side: None,
            has_answered: false,
            unsent: String::new(),
        }
    }

    fn take(&mut self) -> Result<(Process, Roles), Problem> {
        let (process, roles) = self.pool.take()?;
        if !roles.fights() {
            self.pool.give_back(process, roles);
            return Err(Problem::new(
                "plays only Battleship, and was asked to fight",
            ));
        }
        self.unsent = self.series.map(mech_protocol::series).unwrap_or_default();
        Ok((process, roles))
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<Answer, Fault> {
        let request = std::mem::take(&mut self.unsent) + &mech_protocol::decide(question);
        let answer = mech_protocol::read_answer(&self.pool.ask(process, &request)?)?;
        question.check(&answer)?;
        self.has_answered = true;
        Ok(answer)
    }
}

/// The series is over, and the bot may still have the last game's end to read.
impl Drop for MechPlayer {
    fn drop(&mut self) {
        if let Some((process, _)) = self.process.take() {
            process.dismiss();
        }
    }
}

impl Picker for MechPlayer {
    fn pick(&mut self, question: &Question, mut random: Random) -> Result<Answer, Problem> {
        let (mut process, roles) = self.process.take().map_or_else(|| self.take(), Ok)?;
        if self.side.replace(question.side()).is_none() {
            self.pool.faults.check()?;
            self.unsent += &mech_protocol::game(question, &mut random);
        }
        let answer = match roles.decides(question.kind()) {
            true => self.ask(&mut process, question),
            false => Ok(Answer::Veteran),
        };
        let answer = answer.map_err(|fault| self.pool.blame(Task::Fight, fault))?;
        self.process = Some((process, roles));
        Ok(answer)
    }

    fn begin_series(&mut self, games: u64) {
        self.series = Some(games);
    }

    fn end_game(&mut self, record: &Record) {
        let has_answered = std::mem::take(&mut self.has_answered);
        let Some(side) = self.side.take() else {
            return;
        };
        let Some((process, roles)) = self.process.take() else {
            return;
        };
        // A game that the enemy forfeits at once does not show that this bot works.
        if has_answered {
            self.pool.faults.record_success(Task::Fight);
        }
        let lines = std::mem::take(&mut self.unsent) + &mech_protocol::end(record, side);
        match (self.pool.tell(&lines, process), self.series) {
            (Some(process), None) => self.pool.give_back(process, roles),
            (Some(process), Some(_)) if !process.has_said_more() => {
                self.process = Some((process, roles));
            }
            _ => {}
        }
    }
}
