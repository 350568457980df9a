//! The bots of one command: greeting them, entering them, and reporting on them.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use crate::arena::ExternalPlayers;
use crate::arena::plan::{Plan, without_parameters};
use crate::arena::tally::BotRecord;
use crate::base::problem::Problem;
use crate::bot::{Bot, Roles};
use crate::cli::ui::{console, signals};
use crate::cli::{Failure, Status};
use crate::games::mech::BattleTech;
use crate::games::naval::scenario::{NavalDraft, OwnFleet};
use crate::games::naval::setting::NavalSetting;
use crate::report::Results;
use crate::scenario::{Given, Syntax};
use crate::store::{Folder, bot_logs};

const DEFAULT_MECH_GAMES: u64 = 200;

/// The bots of one command. Dropping it ends their processes.
#[derive(Default)]
pub struct Bots {
    pub entrants: Vec<Entrant>,
    /// The arguments that brought them, for commands that the user may paste.
    pub flags: Vec<String>,
    /// For each bot, its name and what tells it from another of that name.
    pub fingerprints: BTreeSet<String>,
}

pub struct Entrant {
    name: String,
    /// Its name in BattleTech, if it has one that no other tactic has.
    tactic: Option<String>,
    bot: Bot,
    /// Whether it came by `--bot`. One bad file of a folder must not stop a whole class.
    is_typed: bool,
    /// Unknown until it has answered the greeting.
    roles: Option<Roles>,
    is_reported: Cell<bool>,
}

impl Entrant {
    pub fn new(name: String, tactic: Option<String>, bot: Bot, is_typed: bool) -> Entrant {
        Entrant {
            name,
            tactic,
            bot,
            is_typed,
            roles: None,
            is_reported: Cell::new(false),
        }
    }

    fn name_in(&self, plan: &Plan) -> &str {
        let tactic = self.tactic.as_ref().filter(|_| is_battletech(plan));
        tactic.unwrap_or(&self.name)
    }

    fn check_naval_roles(&self, plan: &Plan) -> Result<(), &'static str> {
        let name = &self.name;
        let shoots = (plan.players.iter()).any(|it| without_parameters(&it.strategy.label) == name);
        let places = plan.players.iter().any(|it| it.placement_label() == name);
        match self.roles {
            Some(roles) if !roles.sails() && (shoots || places || self.is_typed) => {
                return Err("plays only BattleTech");
            }
            Some(roles) if shoots && !roles.shoots => {
                return Err("only places, so it cannot be an AI");
            }
            Some(roles) if places && !roles.places => {
                return Err("only shoots, so it cannot be a placement");
            }
            Some(roles) if shoots => roles.check_rules(&plan.setting::<NavalSetting>().rules)?,
            Some(roles) if !roles.sails() => self.warn_of_no_role("it plays only BattleTech"),
            _ if shoots || places => {}
            _ => self.warn_of_no_role("name it as an AI or a placement"),
        }
        Ok(())
    }

    fn check_mech_role(&self, plan: &Plan) -> Result<(), &'static str> {
        let fights = self.fights_in(plan);
        match self.roles {
            Some(roles) if !roles.fights() && (fights || self.is_typed) => {
                return Err("plays only Battleship: a BattleTech bot answers `ready mech`");
            }
            Some(roles) if !roles.fights() => self.warn_of_no_role("it plays only Battleship"),
            _ if self.tactic.is_none() => return Err("needs another name: a tactic has that one"),
            _ if fights => {}
            _ => self.warn_of_no_role("name it as a tactic"),
        }
        Ok(())
    }

    fn fights_in(&self, plan: &Plan) -> bool {
        let mut tactics = plan.players.iter().flat_map(|player| {
            let of_units = player.unit_strategies.iter().map(|(_, tactic)| tactic);
            of_units.chain([&player.strategy])
        });
        is_battletech(plan) && tactics.any(|it| Some(&it.label) == self.tactic.as_ref())
    }

    fn warn_of_no_role(&self, cause: &str) {
        console::warn(format_args!(
            "the bot `{}` does not play: {cause}",
            self.name
        ));
    }

    fn warn_if_disqualified(&self) {
        if let Some(reason) = self
            .bot
            .disqualification()
            .filter(|_| !self.is_reported.replace(true))
        {
            console::warn(format_args!(
                "the bot `{}` is disqualified, and forfeits its remaining games: {reason}",
                self.name
            ));
        }
    }

    fn greet_all(entrants: &[Entrant]) -> Result<Vec<Result<Roles, Problem>>, Failure> {
        let interrupted = signals::interruption();
        thread::scope(|scope| {
            let greetings: Vec<_> = entrants
                .iter()
                .map(|Entrant { bot, .. }| scope.spawn(|| bot.roles()))
                .collect();
            while !greetings.iter().all(|greeting| greeting.is_finished()) {
                if interrupted.load(Ordering::Relaxed) {
                    entrants.iter().for_each(|entrant| entrant.bot.stop());
                    return Err(Failure::Reported(Status::Interrupted));
                }
                thread::sleep(Duration::from_millis(1));
            }
            Ok(greetings
                .into_iter()
                .map(|it| it.join().expect("a greeting does not panic"))
                .collect())
        })
    }
}

impl Bots {
    /// Starts each bot and learns its roles, so that a slip is found before the first game. One
    /// that starts but does not answer is disqualified.
    pub fn greet(&mut self, external: &mut ExternalPlayers) -> Result<(), Failure> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        for entrants in self.entrants.chunks_mut(cores) {
            for (answer, entrant) in Entrant::greet_all(entrants)?.into_iter().zip(entrants) {
                let name = &entrant.name;
                match answer {
                    Ok(roles) => {
                        entrant.roles = Some(roles);
                        if roles.places && roles.shoots {
                            external.insert(name, OwnFleet);
                        }
                    }
                    Err(problem) if problem.is_unsupported() && entrant.is_typed => {
                        return Err(Problem::new(format!("the bot `{name}` {problem}")).into());
                    }
                    Err(_) => entrant.warn_if_disqualified(),
                }
            }
        }
        Ok(())
    }

    /// Ends the bots once their games are played, and puts how they behaved with the results.
    pub fn retire(&self, results: &mut Results, folder: &mut Folder) {
        for entrant in &self.entrants {
            let (name, bot) = (entrant.name_in(&results.plan), &entrant.bot);
            bot.stop();
            let times = bot.times();
            let record = BotRecord {
                moves: times.moves,
                microseconds: times.total.as_micros() as u64,
                slowest_microseconds: times.slowest.as_micros() as u64,
                disqualified: bot.disqualification(),
            };
            folder.notes.add_bot_record(name, &record);
            // The games matter more than a log.
            if folder.is_in_place()
                && let Err(problem) = bot_logs::append(folder.path(), name, &bot.standard_error())
            {
                console::warn(problem);
            }
        }
        results.bots.clone_from(&folder.notes.bot_records);
    }

    pub fn warn_of_disqualified(&self) {
        self.entrants.iter().for_each(Entrant::warn_if_disqualified);
    }

    /// Where the command line lists no AIs or no placements, enters there the bots that it does
    /// not name, beside the usual ones.
    pub fn join(&self, draft: &mut NavalDraft, against: Option<&str>) {
        let listed = draft.ais.iter().chain(&draft.placements);
        let named: Vec<&str> = (listed.map(|given| given.value.as_str()))
            .chain(against.into_iter().flat_map(|player| player.split('/')))
            .collect();
        let is_named = |name: &str| {
            named
                .iter()
                .any(|it| without_parameters(it).eq_ignore_ascii_case(name))
        };
        // One that does not say what it can do is left to forfeit as a shooter.
        let silent = Roles {
            shoots: true,
            ..Roles::default()
        };
        let unnamed = self.entrants.iter().filter(|it| !is_named(&it.name));
        let (shooters, placers): (Vec<_>, Vec<_>) = unnamed
            .map(|it| (Given::typed(&it.name), it.roles.unwrap_or(silent)))
            .filter(|(_, roles)| roles.sails())
            .partition(|(_, roles)| roles.shoots);
        if draft.placements.is_empty() && !placers.is_empty() {
            draft
                .placements
                .push(Given::typed(NavalDraft::DEFAULT_PLACEMENT));
            draft
                .placements
                .extend(placers.into_iter().map(|(name, _)| name));
        }
        if !draft.ais.is_empty() || shooters.is_empty() {
            return;
        }
        draft.ais.extend(shooters.into_iter().map(|(name, _)| name));
        draft.ais.extend(NavalDraft::DEFAULT_AIS.map(Given::typed));
    }

    /// The tactics of the bots that play BattleTech, or do not say what they play.
    pub fn tactics(&self) -> Vec<Given> {
        let fighters = (self.entrants.iter()).filter(|it| it.roles.is_none_or(Roles::fights));
        let names = fighters.filter_map(|it| it.tactic.as_ref());
        names.map(Given::typed).collect()
    }

    /// A game of a BattleTech bot takes a hundred times as long as the plan's default reckons.
    pub fn limit_default_games(&self, plan: &mut Plan) {
        if plan.precision.is_none() && self.entrants.iter().any(|it| it.fights_in(plan)) {
            plan.games =
                (plan.games).min(DEFAULT_MECH_GAMES.next_multiple_of(plan.series_length()));
        }
    }

    /// Refuses a role that a bot has said it cannot fill, and warns of a bot that has none.
    pub fn check_roles(&self, plan: &Plan) -> Result<(), Problem> {
        for entrant in &self.entrants {
            let checked = match is_battletech(plan) {
                true => entrant.check_mech_role(plan),
                false => entrant.check_naval_roles(plan),
            };
            checked.map_err(|fault| Problem::new(format!("the bot `{}` {fault}", entrant.name)))?;
        }
        Ok(())
    }
}

fn is_battletech(plan: &Plan) -> bool {
    plan.setting.game() == BattleTech.name()
}
