//! A bot in the seat of a shooter or a placer. A process at fault is dropped, which ends it, and
//! the next game starts another.

use std::sync::Arc;
use std::time::Instant;

use super::process::Process;
use super::{Kennel, Roles, protocol};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::{Cell, Layout, Placer, Rules, Ship, Shooter, View, read_ships};

pub(super) struct Conversation {
    kennel: Arc<Kennel>,
    /// The process that is shooting in the game under way.
    shooter: Option<(Process, Roles)>,
}

impl Conversation {
    pub fn new(kennel: Arc<Kennel>) -> Conversation {
        Conversation {
            kennel,
            shooter: None,
        }
    }

    fn dismiss(&self, mut process: Process, roles: Roles, last_lines: &str) {
        let deadline = Instant::now() + self.kennel.terms.time_for_a_move;
        if process
            .send(&format!("{last_lines}{}", protocol::END), deadline)
            .is_ok()
        {
            self.kennel.give_back(process, roles);
        }
    }
}

impl Shooter for Conversation {
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem> {
        let (mut process, roles) = self.shooter.take().map_or_else(|| self.kennel.take(), Ok)?;
        if !roles.shoots {
            self.kennel.give_back(process, roles);
            return Err(Problem::new("only places, and was asked to shoot"));
        }
        let news = match view.last_shot() {
            None => protocol::game(view.rules(), random),
            Some(shot) => protocol::result(shot, view.rules()),
        };
        let answer = process.ask(&(news + protocol::SHOOT), self.kennel.terms.time_for_a_move)?;
        let cell = answer.parse()?;
        if view.is_open(cell) {
            self.shooter = Some((process, roles));
        }
        Ok(cell)
    }

    fn game_over(&mut self, view: &View<'_>) {
        if let (Some((process, roles)), Some(shot)) = (self.shooter.take(), view.last_shot()) {
            self.dismiss(process, roles, &protocol::result(shot, view.rules()));
        }
    }
}

impl Placer for Conversation {
    fn place(&mut self, rules: &Rules, random: &mut Random) -> Result<Vec<Ship>, Problem> {
        let (mut process, roles) = self.kennel.take()?;
        if !roles.places {
            self.kennel.give_back(process, roles);
            return Err(Problem::new("only shoots, and was asked to place"));
        }
        let request = protocol::game(rules, random) + protocol::PLACE;
        let ships = read_ships(&process.ask(&request, self.kennel.terms.time_for_a_move)?)?;
        Layout::new(ships.clone(), rules)?;
        self.dismiss(process, roles, "");
        Ok(ships)
    }
}
