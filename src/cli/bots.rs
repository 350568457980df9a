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
use crate::games::naval::Battleship;
use crate::games::naval::scenario::{NavalDraft, OwnFleet};
use crate::report::Results;
use crate::scenario::{Given, Syntax};
use crate::store::{Folder, bot_logs};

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
    bot: Bot,
    /// Whether it came by `--bot`. One bad file of a folder must not stop a whole class.
    is_typed: bool,
    /// Unknown until it has answered the greeting.
    roles: Option<Roles>,
    is_reported: Cell<bool>,
}

impl Entrant {
    pub fn new(name: String, bot: Bot, is_typed: bool) -> Entrant {
        Entrant {
            name,
            bot,
            is_typed,
            roles: None,
            is_reported: Cell::new(false),
        }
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
        for Entrant { name, bot, .. } in &self.entrants {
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

    /// Refuses a role that a bot has said it cannot fill, and warns of a bot that has none.
    pub fn check_roles(&self, plan: &Plan) -> Result<(), Problem> {
        for Entrant { name, roles, .. } in &self.entrants {
            let shoots = plan
                .players
                .iter()
                .any(|it| without_parameters(&it.strategy.label) == name);
            let places = plan.players.iter().any(|it| it.placement_label() == name);
            let fault = match roles {
                _ if plan.setting.game() != Battleship.name() => {
                    "cannot play here: bots play only Battleship"
                }
                Some(roles) if shoots && !roles.shoots => "only places, so it cannot be an AI",
                Some(roles) if places && !roles.places => {
                    "only shoots, so it cannot be a placement"
                }
                _ if shoots || places => continue,
                _ => {
                    console::warn(format_args!(
                        "the bot `{name}` does not play: name it as an AI or a placement"
                    ));
                    continue;
                }
            };
            return Err(Problem::new(format!("the bot `{name}` {fault}")));
        }
        Ok(())
    }
}
