//! What `run`, `naval` and `mech` have in common: check, claim a folder, play, save and report.

use std::path::Path;

use super::flags::{BatchFlags, PlayFlags};
use super::keeper::Keeper;
use super::progress::Progress;
use super::resume::resume;
use super::{Context, Failure, Status, console, report};
use crate::arena::plan::Plan;
use crate::arena::{Ending, Lineup, Run};
use crate::base::problem::Problem;
use crate::report::text::{arguments, counted, path_argument, thousands};
use crate::report::{Folder, Row, SKIPPED, Table, store, write_row};
use crate::scenario::{Draft, Resolver, RunSeed, Skipped};

const DEFAULT_PARENT: &str = "results";
const MOST_SKIPPED_SHOWN: usize = 12;

/// A plan, and what of it the user left open.
pub struct Job {
    pub name: String,
    pub plan: Plan,
    pub skipped: Vec<Skipped>,
    /// A resumed run keeps its own number of games, or its own seed.
    pub games_are_open: bool,
    pub seed_is_open: bool,
}

pub fn play_draft(mut draft: Draft, flags: &BatchFlags, context: &Context) -> Result<(), Failure> {
    flags.apply(&mut draft);
    if draft.seed == RunSeed::Random && draft.shard.is_some() {
        return Err(Problem::new("shards must share one seed, so it cannot be `random`").into());
    }
    let mut resolver = Resolver::new(&context.guests);
    let plan = resolver.plan(&draft)?;
    context.bots.check_seated(&plan)?;
    let lineup = Lineup::new(&plan, &context.guests).map_err(|it| draft.place.blame(it))?;
    warn_of(&resolver);
    let job = Job {
        plan,
        skipped: resolver.skipped,
        games_are_open: draft.games.is_none(),
        seed_is_open: draft.seed == RunSeed::Random,
        name: draft.name,
    };
    play(job, lineup, flags, context)
}

pub fn warn_of(resolver: &Resolver) {
    resolver.warnings.iter().for_each(console::warn);
    for skipped in resolver.skipped.iter().take(MOST_SKIPPED_SHOWN) {
        console::warn(format_args!("skipped {}", skipped.problem));
    }
    if let Some(more @ 1..) = resolver.skipped.len().checked_sub(MOST_SKIPPED_SHOWN) {
        console::warn(format_args!("skipped {more} more: see skipped.csv"));
    }
}

pub fn play(
    job: Job,
    lineup: Lineup,
    flags: &BatchFlags,
    context: &Context,
) -> Result<(), Failure> {
    let pool = flags.play.pool()?;
    let (mut folder, mut run) = match (&flags.play.out, flags.resume) {
        (None, true) => {
            return Err(Problem::new("`--resume` needs `--out DIR`, the run to go on with").into());
        }
        (Some(out), true) if out.join(store::FILE).exists() => resume(out, &job)?,
        _ => (
            new_folder(&flags.play, &job.name, context)?,
            Run::new(job.plan),
        ),
    };
    if folder.notes.bot_flags != context.bots.flags {
        let before = arguments(&folder.notes.bot_flags);
        console::warn(format_args!(
            "the stored games were played with{before}; if the bots differ now, the results mix them"
        ));
    }
    // `run.json` comes first, so that a run killed at any later moment can be resumed.
    folder.checkpoint((&run).into())?;
    if run.plan.per_game {
        folder.open_rows(run.plan.kind())?;
    }
    if !job.skipped.is_empty() {
        folder.write_table(Table::never_empty(
            SKIPPED,
            job.skipped.iter().map(skipped_row),
        ))?;
    }
    let (plan, played_before) = (&run.plan, run.games_played());
    let games = plan.games_left(&run.tallies);
    let announcement = announcement(plan, games, played_before, pool.threads());
    let progress = Progress::start(&flags.play, games, &announcement);
    let mut keeper = Keeper::new(progress, &mut folder, plan);
    let row_writer = plan.per_game.then_some(write_row as _);
    let ending = plan.play(&mut run.tallies, lineup, &pool, row_writer, &mut keeper);
    let sitting = report::Sitting {
        time: keeper.close(),
        games: run.games_played() - played_before,
    };
    let finished = ending.and_then(|ending| {
        if ending == Ending::Interrupted {
            // The games are safe first, in case whoever stopped us will not wait for the tables.
            folder.checkpoint((&run).into())?;
        }
        report::finish(&run, &mut folder, Some(sitting), context)
    });
    let printed = finished
        .map_err(Failure::Running)
        .and_then(|text| console::print(&text));
    if printed.is_ok() && run.is_complete() {
        return Ok(());
    }
    let (program, folder) = (context.program(), path_argument(folder.path()));
    let bots = arguments(&context.bots.flags);
    console::note(format_args!(
        "To go on: {program} run {folder} --resume{bots}"
    ));
    printed.and(end(Ending::Interrupted))
}

pub fn end(ending: Ending) -> Result<(), Failure> {
    match ending {
        Ending::Finished => Ok(()),
        Ending::Interrupted => Err(Failure::Reported(Status::Interrupted)),
    }
}

/// The folder of a new run, cleared of earlier results if the user said so.
pub fn new_folder(flags: &PlayFlags, name: &str, context: &Context) -> Result<Folder, Problem> {
    let mut folder = match &flags.out {
        Some(out) => Folder::claim(out)?,
        None => Folder::claim_new(Path::new(DEFAULT_PARENT), name)?,
    };
    folder.make_way(flags.force)?;
    folder.notes.command = context.command[1..].to_vec();
    folder.notes.bot_flags.clone_from(&context.bots.flags);
    Ok(folder)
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

fn skipped_row(Skipped { file, problem }: &Skipped) -> Row {
    Row::default()
        .name("file", file)
        .literal("status", problem.status())
        .count("line", problem.line.map(|line| line as u64))
        .name("message", &problem.message)
}
