//! Turns a draft into a plan.

use super::draft::{Draft, Given};
use super::sweep::check_sweep;
use super::sweep::sweep;
use super::syntax::{Entrants, Remarks, Resolver};
use crate::arena::ExternalPlayers;
use crate::arena::plan::{Plan, Player, Schedule, number_twins};
use crate::base::problem::{Problem, ProblemKind};

/// Fewer series than this give no useful interval.
const MIN_DEFAULT_SERIES: u64 = 10;

/// A draft's plan with its players as they were named, before any sweep.
pub struct Resolved<'a> {
    pub plan: Plan,
    pub resolver: Box<dyn Resolver + 'a>,
}

impl Draft {
    /// The whole plan, sweeps and all.
    pub fn resolve(&self, external: &ExternalPlayers) -> Result<(Plan, Remarks), Problem> {
        let Resolved { mut plan, resolver } = self.resolve_players(external)?;
        let mut remarks = resolver.remarks();
        if let Some(count) = self.opponents {
            let limited = self.limit_opponents(&mut plan, count, &mut remarks);
            limited.map_err(|problem| self.place.blame(problem))?;
        }
        sweep(&mut plan, &self.sweeps)?;
        plan.series = self.series;
        plan.games = self.games.unwrap_or_else(|| {
            // With a precision it is only a ceiling, and should seldom be met.
            let headroom = if plan.precision.is_some() { 20 } else { 1 };
            let series = (headroom * plan.default_games()).div_ceil(plan.series_length());
            series.max(MIN_DEFAULT_SERIES) * plan.series_length()
        });
        let precision = plan
            .main_figure()
            .check_distance("precision", plan.precision);
        precision
            .and(plan.check())
            .map_err(|problem| self.place.blame(problem))?;
        plan.fresh_seeds = (self.fresh_seeds)
            .unwrap_or_else(|| plan.series.is_some() && plan.has_external_in_several_matchups());
        Ok((plan, remarks))
    }

    fn limit_opponents(
        &self,
        plan: &mut Plan,
        count: usize,
        remarks: &mut Remarks,
    ) -> Result<(), Problem> {
        let others = plan.players.len().saturating_sub(1);
        let fault = if plan.is_solo() {
            "solo games have none: it needs the mode `duel`"
        } else if self.against.is_some() || !self.sweeps.is_empty() {
            "it chooses who meets whom, so it cannot go with `against` or `sweep`"
        } else if others < 2 {
            "it rates a field, so it needs at least three players"
        } else {
            if count > others {
                remarks.warnings.push(format!(
                    "each player has only {others} others to meet, not {count}"
                ));
            }
            plan.schedule = Schedule::Opponents(count.min(others));
            plan.players
                .sort_by_cached_key(|it| plan.setting.likely_strength(it));
            return Ok(());
        };
        Err(Problem::new(format!("`opponents`: {fault}")))
    }

    pub fn resolve_players<'a>(
        &'a self,
        external: &'a ExternalPlayers,
    ) -> Result<Resolved<'a>, Problem> {
        let mut faults = self.faults.clone();
        let Some(Entrants {
            mut players,
            schedule,
            resolver,
        }) = faults.take(self.game.resolve(self, external))
        else {
            return faults.finish(None);
        };
        number_twins(&mut players);
        let plan = Plan {
            seed: self.seed.draw()?,
            games: 1,
            precision: self.precision,
            per_game: self.per_game,
            shard: self.shard,
            series: None,
            fresh_seeds: false,
            schedule,
            players,
            setting: resolver.setting(),
        };
        let mut resolved = Resolved { plan, resolver };
        if let Some(against) = &self.against
            && let Some(opponent) = faults.take(against.read(|_| resolved.opponent(against)))
        {
            resolved.plan.schedule = Schedule::Against(opponent);
            resolved.plan.setting = resolved.resolver.setting();
        }
        for given in self
            .sweeps
            .iter()
            .filter(|_| !resolved.plan.players.is_empty())
        {
            faults.take(given.read(|it| check_sweep(&resolved.plan, it)));
        }
        faults.finish(Some(resolved))
    }
}

impl Resolved<'_> {
    /// The player that `against` names, entered now if need be.
    fn opponent(&mut self, against: &Given) -> Result<usize, Problem> {
        if self.plan.is_solo() {
            return Err(Problem::new(
                "solo games have no opponent: `against` needs the mode `duel`",
            ));
        }
        let (players, name) = (&mut self.plan.players, against.value.trim().to_lowercase());
        if let Some(index) = players.iter().position(|it| it.name.to_lowercase() == name) {
            return Ok(index);
        }
        let newcomer = self.resolver.newcomer(against).map_err(|problem| {
            let names = players.iter().map(|player| player.name.as_str());
            let as_player = Problem::unknown("player", &against.value, names);
            let is_slip = problem.is_about_a_name() && as_player.kind == ProblemKind::MisspeltName;
            if is_slip { as_player } else { problem }
        })?;
        let is_same = |player: &Player| {
            Player {
                name: player.name.clone(),
                ..newcomer.clone()
            } == *player
        };
        // The last of several, since a sweep or a study needs the first player for itself.
        if let Some(index) = players.iter().rposition(is_same) {
            return Ok(index);
        }
        players.push(newcomer);
        number_twins(players);
        Ok(players.len() - 1)
    }
}
