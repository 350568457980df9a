//! What the Python package builds on: commands that run within another program, and the
//! environments of a scenario's matchup.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::arena::ExternalPlayers;
use crate::arena::plan::Plan;
pub use crate::base::policy::{Observation, Policy};
use crate::base::rng::Seed;
use crate::cli::Host;
use crate::games::mech::setting::MechSetting;
use crate::games::naval::setting::NavalSetting;
pub use crate::mech::environment::{MechEnvironment, MechOutcome, UNIT_FIELDS};
use crate::naval::environment::PolicyShooter;
pub use crate::naval::environment::{NavalEnvironments, Steps};
use crate::scenario::Source;
use crate::{Cli, Problem, games, mech, naval};

/// How a command ended, and what it printed.
pub struct Ended {
    pub status: u8,
    pub output: Vec<u8>,
    pub notes: Vec<String>,
}

/// The program itself, on the process's own terminal. Gives its exit status.
pub fn program(arguments: Vec<OsString>) -> u8 {
    Cli::new().status_of(arguments)
}

/// Runs a command, in which each policy is an AI and a tactic, until it ends or is `interrupted`.
pub fn command(
    arguments: Vec<OsString>,
    policies: Vec<(String, Policy)>,
    interrupted: Arc<AtomicBool>,
) -> Ended {
    let mut program = Cli::new();
    for (name, policy) in policies {
        program = program
            .agent(&name, mech::environment::policy_agent(policy.clone()))
            .ai(&name, move || PolicyShooter::new(policy.clone()));
    }
    let host = Host {
        interrupted,
        ..Host::default()
    };
    let (status, host) = host.run(|| program.status_of(arguments));
    Ended {
        status,
        output: host.output,
        notes: host.notes,
    }
}

/// Reads a seed as the program does.
pub fn seed(text: &str) -> Result<u64, Problem> {
    Ok(text.parse::<Seed>()?.0)
}

/// The seed of a game of a run.
pub fn seed_of_game(run: u64, game: u64) -> u64 {
    Seed(run).of_game(game).0
}

/// `count` solo games under the rules and the placement of a scenario's text.
pub fn naval_environments(scenario: &str, count: usize) -> Result<NavalEnvironments, Problem> {
    let (plan, _) = one_matchup(scenario, games::naval::setting::NAME)?;
    let setting = plan.setting::<NavalSetting>();
    let rules = naval::Rules::new(setting.rules.clone())?;
    let spec = plan.players[0]
        .placement
        .as_ref()
        .and_then(|it| it.spec.as_deref());
    let placement = setting.placement(spec.unwrap_or_default(), &rules)?;
    NavalEnvironments::new(&rules, placement, count)
}

/// The battle of a scenario's text, and the warnings of its files. A side that `is_outside` is
/// played through the environment, and any other by its tactic.
pub fn mech_environment(
    scenario: &str,
    is_outside: [bool; 2],
    narrates: bool,
) -> Result<(MechEnvironment, Vec<String>), Problem> {
    let (plan, warnings) = one_matchup(scenario, games::mech::setting::NAME)?;
    let setting = plan.setting::<MechSetting>();
    let mut battles = setting.battles(&plan, &plan.pairings(), &ExternalPlayers::default())?;
    Ok((
        MechEnvironment::new(battles.remove(0), is_outside, narrates)?,
        warnings,
    ))
}

fn one_matchup(scenario: &str, game: &str) -> Result<(Plan, Vec<String>), Problem> {
    let source = Source::new(PathBuf::from("scenario"), scenario.to_owned());
    let draft = source.draft(&games::syntaxes())?;
    let (plan, remarks) = draft.resolve(&ExternalPlayers::default())?;
    match plan.pairings().len() {
        1 if plan.setting.game() == game => Ok((plan, remarks.warnings)),
        1 => Err(Problem::new(format!("this environment plays `{game}`"))),
        count => Err(Problem::new(format!(
            "an environment plays one matchup, and these settings make {count}"
        ))),
    }
}
