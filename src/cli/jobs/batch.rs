//! What `run`, `naval` and `mech` have in common: check, claim a folder, play, save and report.

use super::closing::Closing;
use super::{folders, single_game};
use crate::arena::Lineup;
use crate::arena::Run;
use crate::arena::plan::Plan;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::text::{arguments, counted, path_argument, thousands};
use crate::cli::flags::BatchFlags;
use crate::cli::ui::console;
use crate::cli::ui::progress::Progress;
use crate::cli::{Context, Failure, Status};
use crate::games;
use crate::report::csv::SUMMARY;
use crate::scenario::{Draft, Remarks, RunSeed};
use crate::store::games_csv::KeptRows;
use crate::store::{Checkpointer, Resumed, resume_run};
use crate::study::Findings;

/// The flags that say how many games to play and where to put them, but not what one game is.
const BATCH_ONLY: [&str; 11] = [
    "games",
    "seed",
    "threads",
    "out",
    "force",
    "resume",
    "format",
    "quiet",
    "precision",
    "per-game",
    "shard",
];

/// A plan, and what of it the user left open.
pub struct Job {
    pub name: String,
    pub plan: Plan,
    pub remarks: Remarks,
    /// A resumed run keeps its own number of games, or its own seed.
    pub games_are_open: bool,
    pub seed_is_open: bool,
    /// The command that gives this plan without any results folder, if there is one.
    pub command: Option<String>,
}

pub fn play_draft(mut draft: Draft, flags: &BatchFlags, context: &Context) -> Result<(), Failure> {
    flags.apply(&mut draft);
    if draft.seed == RunSeed::Random && draft.shard.is_some() {
        return Err(Problem::new("shards must share one seed, so it cannot be `random`").into());
    }
    let (mut plan, remarks) = draft.resolve(&context.external)?;
    context.bots.check_roles(&plan)?;
    if draft.games.is_none() {
        context.bots.limit_default_games(&mut plan);
    }
    if let Some(seed) = flags.replay {
        remarks.warnings.iter().for_each(console::warn);
        return single_game::of_flags(&plan, None, seed, flags, context);
    }
    let lineup = Lineup::new(&plan, &context.external).map_err(|it| draft.place.blame(it))?;
    if flags.play.seed == Some(RunSeed::Fixed(plan.seed)) && is_meant_for_one_game(&plan) {
        console::warn(format_args!(
            "`--seed` is the seed of a whole run, from which each game gets another; to see the game whose seed is {0}, give `--replay {0}`",
            plan.seed
        ));
    }
    let job = Job {
        plan,
        remarks,
        games_are_open: draft.games.is_none(),
        seed_is_open: draft.seed == RunSeed::Random,
        name: draft.name,
        command: Some(context.call.without(&BATCH_ONLY)),
    };
    play(job, lineup, flags, context)
}

/// Whether the run's seed looks like that of a game: those fill all 64 bits.
fn is_meant_for_one_game(plan: &Plan) -> bool {
    let is_of_the_default_run = Seed::from(1)
        .game_of(plan.seed)
        .is_some_and(|game| game < 1 << 32);
    plan.seed.0 > u32::MAX.into() && (plan.games == 1 || is_of_the_default_run)
}

pub fn play(
    job: Job,
    lineup: Lineup,
    flags: &BatchFlags,
    context: &Context,
) -> Result<(), Failure> {
    let (mut plan, pool) = (job.plan, flags.play.pool()?);
    flags.play.check_table_format()?;
    let footprint = folders::footprint(&plan, &job.remarks, &[]);
    let (mut folder, mut run, rows) = match flags.play.resumed()? {
        Some((mut folder, stored)) => {
            if job.games_are_open {
                plan.games = stored.run.plan.games;
            }
            if job.seed_is_open {
                plan.seed = stored.run.plan.seed;
            }
            let Resumed { run, notes, rows } = resume_run(folder.path(), stored, plan)?;
            folders::take_over(&mut folder, notes, &footprint, context)?;
            (folder, run, rows)
        }
        None => (
            folders::new_folder(&flags.play, &job.name, &footprint, context)?,
            Run::new(plan),
            KeptRows::default(),
        ),
    };
    folders::warn_of(&job.remarks);

    let games = run.plan.games_left(&run.tallies);
    let progress = Progress::start(
        flags.play.quiet,
        games,
        &announcement(&run.plan, games, run.games_played(), pool.threads()),
    );
    let mut advance = |games| progress.advance(games);
    let played = Checkpointer::new(&mut folder, &run.plan, &mut advance).play(
        &mut run.tallies,
        rows,
        lineup,
        &pool,
    );
    drop(progress);
    let seed = flags
        .play
        .seed
        .map(|_| format!(" --seed {}", run.plan.seed));
    let command = job
        .command
        .map(|command| command + &seed.unwrap_or_default());
    let mut results = games::results(run, Findings::default());
    context.bots.retire(&mut results, &mut folder);
    let ended = played.map_err(Failure::Running).and_then(|throughput| {
        folders::write_skipped(&mut folder, &job.remarks)
            .and_then(|()| results.write(&mut folder, None))
            .map_err(Failure::Running)?;
        let closing = Closing {
            results: &results,
            folder: &folder,
            throughput: Some(throughput),
            command,
        };
        closing.print(&flags.play, SUMMARY, context)?;
        results
            .complete
            .then_some(())
            .ok_or(Failure::Reported(Status::Interrupted))
    });
    if ended.is_err() && folder.is_in_place() {
        let (program, folder) = (context.call.program(), path_argument(folder.path()));
        console::note(format_args!(
            "To go on: {program} run {folder} --resume{}",
            arguments(&context.bots.flags)
        ));
    }
    ended
}

fn announcement(plan: &Plan, games: u64, played_before: u64, threads: usize) -> String {
    let at_most = if plan.precision.is_some() {
        "up to "
    } else {
        ""
    };
    let matchups = counted(plan.pairings().len() as u64, "matchup");
    let threads = counted(threads as u64, "thread");
    let after = match played_before {
        0 => String::new(),
        saved => format!(", after the {} that were saved", thousands(saved)),
    };
    format!(
        "Playing {at_most}{} in {matchups} on {threads}{after}",
        counted(games, "game")
    )
}
