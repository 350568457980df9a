//! Turns a draft into a plan.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, GameDraft, Given};
use super::library::Library;
use super::sweep::sweep;
use crate::arena::Guests;
use crate::arena::plan::{Plan, Player, Schedule, Strategy};
use crate::base::problem::Problem;
use crate::base::spec::Catalogue;

/// The work of a run that names no number of games, in games of a simple naval AI: some seconds.
const DEFAULT_WORK: u64 = 24_000_000;

/// Resolves one draft, and keeps what the user should be told of it.
pub struct Resolver<'a> {
    pub(super) guests: &'a Guests,
    pub(super) library: Library,
    pub warnings: Vec<String>,
    pub skipped: Vec<Skipped>,
}

/// A file of a folder of units that cannot be played.
pub struct Skipped {
    pub file: String,
    pub problem: Problem,
}

impl<'a> Resolver<'a> {
    pub fn new(guests: &'a Guests) -> Resolver<'a> {
        Resolver {
            guests,
            library: Library::default(),
            warnings: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// The whole plan, sweeps and all.
    pub fn plan(&mut self, draft: &Draft) -> Result<Plan, Problem> {
        let mut plan = self.players(draft)?;
        sweep(&mut plan, &draft.sweeps)?;
        plan.games = draft.games.unwrap_or_else(|| {
            // With a precision it is only a ceiling, and should seldom be met.
            let headroom = if plan.precision.is_some() { 20 } else { 1 };
            headroom * Resolver::default_games(&plan)
        });
        plan.check().map_err(|problem| draft.place.blame(problem))?;
        Ok(plan)
    }

    /// The plan with its players as they were named, before any sweep or check.
    pub fn players(&mut self, draft: &Draft) -> Result<Plan, Problem> {
        let (setting, mut players, mut schedule) = match &draft.game {
            GameDraft::Naval(naval) => self.naval(naval, draft.against.is_some())?,
            GameDraft::Mech(mech) => self.mech(mech, &draft.place)?,
        };
        name_twins(&mut players);
        let mut plan = Plan {
            seed: draft.seed.draw()?,
            games: 1,
            precision: draft.precision,
            per_game: draft.per_game,
            shard: draft.shard,
            schedule,
            players,
            setting,
        };
        if let Some(against) = &draft.against {
            schedule =
                Schedule::Against(against.read(|_| self.opponent(&mut plan, draft, against))?);
        }
        Ok(Plan { schedule, ..plan })
    }

    /// The largest round number of games, up to a million, that takes some seconds.
    pub fn default_games(plan: &Plan) -> u64 {
        let affordable = DEFAULT_WORK / plan.cost();
        let round_numbers = (1..=6).flat_map(|power| [1, 2, 5].map(|it| it * 10_u64.pow(power)));
        let fitting = round_numbers.filter(|&games| games <= affordable.min(1_000_000));
        fitting.max().unwrap_or(0).max(20)
    }

    /// The player that `against` names, entered now if need be.
    fn opponent(
        &mut self,
        plan: &mut Plan,
        draft: &Draft,
        against: &Given,
    ) -> Result<usize, Problem> {
        if plan.schedule == Schedule::Solo {
            return Err(Problem::new(
                "solo games have no opponent: `against` needs the mode `duel`",
            ));
        }
        let position = |name: &str| {
            let name = name.trim().to_lowercase();
            plan.players
                .iter()
                .position(|player| player.name.to_lowercase() == name)
        };
        if let Some(index) = position(&against.value) {
            return Ok(index);
        }
        let newcomer = match &draft.game {
            GameDraft::Naval(_) => self.naval_opponent(&mut plan.setting, against),
            GameDraft::Mech(mech) => self.mech_opponent(mech, against),
        };
        let newcomer = newcomer.map_err(|problem| {
            let names = plan.players.iter().map(|player| player.name.as_str());
            let as_player = Problem::unknown("player", &against.value, names);
            let is_slip =
                problem.message.starts_with("unknown") && as_player.message.ends_with('?');
            if is_slip { as_player } else { problem }
        })?;
        let is_same = |player: &Player| {
            Player {
                name: player.name.clone(),
                ..newcomer.clone()
            } == *player
        };
        if let Some(index) = plan.players.iter().position(is_same) {
            return Ok(index);
        }
        plan.players.push(newcomer);
        name_twins(&mut plan.players);
        Ok(plan.players.len() - 1)
    }
}

/// A guest of this name, or else a strategy of the catalogue.
pub(super) fn strategy<T>(
    text: &str,
    catalogue: &Catalogue,
    guests: &BTreeMap<String, T>,
) -> Result<Strategy, Problem> {
    match guests
        .keys()
        .find(|name| name.eq_ignore_ascii_case(text.trim()))
    {
        Some(name) => Ok(Strategy {
            label: name.clone(),
            spec: None,
        }),
        None => Ok(Strategy::from(&catalogue.parse(text)?)),
    }
}

/// Gives the second player of a name ` (2)`, the third ` (3)`, and so on.
pub(super) fn name_twins(players: &mut [Player]) {
    let mut taken: BTreeSet<String> = players.iter().map(|it| it.name.clone()).collect();
    let mut last_numbers = BTreeMap::new();
    for player in players {
        let number = last_numbers.entry(player.name.clone()).or_insert(0);
        *number += 1;
        if *number > 1 {
            while !taken.insert(format!("{} ({number})", player.name)) {
                *number += 1;
            }
            player.name = format!("{} ({number})", player.name);
        }
    }
}
