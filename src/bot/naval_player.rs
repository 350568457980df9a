//! A bot as a shooter or a placer. A process at fault is dropped, which ends it, and the next game
//! starts another.

use std::sync::Arc;

use super::faults::{Fault, Task};
use super::pool::{Kept, ProcessPool};
use super::process::Process;
use super::{Roles, protocol};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::{
    Cell, Debrief, Layout, Placer, Rules, Seat, Ship, Shooter, Shot, View, blunder_shot,
    fill_salvo, read_cells, read_ships,
};

pub(super) struct NavalPlayer {
    pool: Arc<ProcessPool>,
    /// The chance that a shot is at random, without asking the bot.
    blunder: f64,
    seat: Option<Seat>,
    /// The process that is shooting in the game under way.
    shooter: Option<(Process, Roles)>,
    /// The lines that go out with the next request.
    unsent: String,
    has_just_blundered: bool,
    /// This game's shots at random, less those that the bot has since chosen itself.
    blunders: Vec<Shot>,
}

impl NavalPlayer {
    pub fn new(pool: Arc<ProcessPool>, blunder: f64) -> NavalPlayer {
        NavalPlayer {
            pool,
            blunder,
            seat: None,
            shooter: None,
            unsent: String::new(),
            has_just_blundered: false,
            blunders: Vec::new(),
        }
    }

    /// A process that has claimed this task.
    fn take(&mut self, task: Task) -> Result<(Process, Roles), Problem> {
        self.pool.faults.check()?;
        self.unsent.clear();
        let (process, roles) = match self.seat.and_then(|seat| self.pool.take_kept(seat.side)) {
            Some(kept) => (kept.process, kept.roles),
            None => {
                self.unsent.extend(self.series().map(protocol::series));
                self.pool.take()?
            }
        };
        let refusal = match task {
            _ if !roles.places && !roles.shoots => "plays only BattleTech",
            Task::Shoot if !roles.shoots => "only places, and was asked to shoot",
            Task::Place if !roles.places => "only shoots, and was asked to place",
            _ => return Ok((process, roles)),
        };
        self.put_aside(process, roles, true);
        Err(Problem::new(refusal))
    }

    fn series(&self) -> Option<u64> {
        self.seat?.series
    }

    /// The side keeps the process through a series, and until it has been told what it asked for.
    fn put_aside(&self, process: Process, roles: Roles, is_debriefed: bool) {
        let is_kept = self.series().is_some() || roles.listens() && !is_debriefed;
        match self.seat.filter(|_| is_kept) {
            Some(seat) => self.pool.keep(
                seat.side,
                Kept {
                    process,
                    roles,
                    is_debriefed,
                },
            ),
            None => self.pool.give_back(process, roles),
        }
    }

    fn debrief(&self, game: &Debrief<'_>) {
        let Some(kept) = self.seat.and_then(|seat| self.pool.take_kept(seat.side)) else {
            return;
        };
        let lines = match kept.is_debriefed {
            true => String::new(),
            false => protocol::debrief(game, kept.roles),
        };
        if let Some(process) = self.pool.tell(&lines, kept.process) {
            self.put_aside(process, kept.roles, true);
        }
    }

    fn ask_for_shot(&mut self, process: &mut Process, view: &View<'_>) -> Result<Cell, Fault> {
        loop {
            let request = std::mem::take(&mut self.unsent) + protocol::SHOOT;
            let cell: Cell = self.pool.ask(process, &request)?.parse()?;
            // A bot may keep track of only its own shots, so choosing a blunder's cell is no fault.
            let Some(index) = self.blunders.iter().position(|shot| shot.cell == cell) else {
                return Ok(view.check_shot(cell).map(|()| cell)?);
            };
            self.unsent = protocol::hit_or_miss(self.blunders.swap_remove(index));
        }
    }

    fn ask_for_salvo(
        &mut self,
        process: &mut Process,
        view: &View<'_>,
        shots: usize,
    ) -> Result<Vec<Cell>, Fault> {
        let request = std::mem::take(&mut self.unsent) + &protocol::salvo(shots);
        let cells = read_cells(&self.pool.ask(process, &request)?)?;
        view.check_salvo(&cells, shots)?;
        Ok(cells)
    }

    /// The process that shoots in this game. It will be told of the new game, or of its last turn.
    fn take_shooter(
        &mut self,
        view: &View<'_>,
        random: &mut Random,
    ) -> Result<(Process, Roles), Problem> {
        let (process, roles) = (self.shooter.take()).map_or_else(|| self.take(Task::Shoot), Ok)?;
        if view.last_shot().is_none() {
            if let Err(refusal) = roles.check_rules(view.rules().settings()) {
                self.put_aside(process, roles, true);
                return Err(Problem::new(refusal));
            }
            self.unsent += &protocol::game(view.rules(), random);
            self.blunders.clear();
        }
        self.add_results(view);
        Ok((process, roles))
    }

    fn add_results(&mut self, view: &View<'_>) {
        let results = view.last_turn().iter();
        self.unsent
            .extend(results.map(|&shot| protocol::result(shot, view.rules())));
    }

    fn ask_for_fleet(&mut self, process: &mut Process, rules: &Rules) -> Result<Vec<Ship>, Fault> {
        let request = std::mem::take(&mut self.unsent) + protocol::PLACE;
        let ships = read_ships(&self.pool.ask(process, &request)?)?;
        Layout::new(ships.clone(), rules)?;
        Ok(ships)
    }

    fn end_game(&mut self, task: Task, process: Process, roles: Roles) {
        self.pool.faults.record_success(task);
        let lines = std::mem::take(&mut self.unsent) + protocol::END;
        if let Some(process) = self.pool.tell(&lines, process) {
            self.put_aside(process, roles, false);
        }
    }
}

/// The series is over, and what the process remembers ends with it.
impl Drop for NavalPlayer {
    fn drop(&mut self) {
        if let Some(kept) = self.seat.and_then(|seat| self.pool.take_kept(seat.side)) {
            kept.process.dismiss();
        }
    }
}

impl Shooter for NavalPlayer {
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem> {
        let (mut process, roles) = self.take_shooter(view, random)?;
        self.blunders
            .extend(view.last_shot().filter(|_| self.has_just_blundered));
        let blunder = blunder_shot(self.blunder, view, random);
        self.has_just_blundered = blunder.is_some();
        let cell = blunder.map_or_else(|| self.ask_for_shot(&mut process, view), Ok);
        let cell = cell.map_err(|fault| self.pool.blame(Task::Shoot, fault))?;
        self.shooter = Some((process, roles));
        Ok(cell)
    }

    /// The bot's own word on the rules is heard in its greeting.
    fn plays(&self, _: &Rules) -> bool {
        true
    }

    fn salvo(
        &mut self,
        view: &View<'_>,
        shots: usize,
        random: &mut Random,
    ) -> Result<Vec<Cell>, Problem> {
        let (mut process, roles) = self.take_shooter(view, random)?;
        let is_blunder = |_: &usize| self.blunder > 0.0 && random.chance(self.blunder);
        let asked = shots - (0..shots).filter(is_blunder).count();
        let cells = match asked {
            0 => Ok(Vec::new()),
            _ => self.ask_for_salvo(&mut process, view, asked),
        };
        let mut cells = cells.map_err(|fault| self.pool.blame(Task::Shoot, fault))?;
        fill_salvo(&mut cells, shots, view, random);
        self.shooter = Some((process, roles));
        Ok(cells)
    }

    fn game_over(&mut self, view: &View<'_>) {
        if let (Some((process, roles)), Some(_)) = (self.shooter.take(), view.last_shot()) {
            self.add_results(view);
            self.end_game(Task::Shoot, process, roles);
        }
    }

    fn take_seat(&mut self, seat: Seat) {
        self.seat = Some(seat);
    }

    fn learn(&mut self, game: &Debrief<'_>) {
        self.debrief(game);
    }
}

impl Placer for NavalPlayer {
    fn place(&mut self, rules: &Rules, random: &mut Random) -> Result<Vec<Ship>, Problem> {
        let (mut process, roles) = self.take(Task::Place)?;
        self.unsent += &protocol::game(rules, random);
        let ships = self.ask_for_fleet(&mut process, rules);
        let ships = ships.map_err(|fault| self.pool.blame(Task::Place, fault))?;
        self.end_game(Task::Place, process, roles);
        Ok(ships)
    }

    fn take_seat(&mut self, seat: Seat) {
        self.seat = Some(seat);
    }

    fn learn(&mut self, game: &Debrief<'_>) {
        self.debrief(game);
    }
}
