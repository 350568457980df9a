//! Plays one game again and prints it, for `replay` and for `--replay`.

use std::path::Path;

use clap::ValueEnum;

use crate::arena::Replay;
use crate::arena::plan::Plan;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::cli::flags::{BatchFlags, Format};
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games;
use crate::report::ReplayedGame;
use crate::store::GameId;
use crate::store::run_json::Stored;

#[derive(Clone, Copy, ValueEnum)]
pub enum GameFormat {
    /// For people
    Text,
    /// One JSON object for each event
    Jsonl,
    /// One page that steps through the game
    Html,
}

/// The game that `--replay` asks for.
pub fn of_flags(
    plan: &Plan,
    stored: Option<(&Stored, &Path)>,
    seed: Seed,
    flags: &BatchFlags,
    context: &Context,
) -> Result<(), Failure> {
    let format = match flags.play.format {
        Format::Text => GameFormat::Text,
        Format::Jsonl => GameFormat::Jsonl,
        Format::Html => GameFormat::Html,
        Format::Csv | Format::Json => {
            return Err(Problem::new("with `--replay`, `--format` is text, jsonl or html").into());
        }
    };
    let game = GameId::new(plan, flags.matchup.unwrap_or(1), seed)?;
    if flags
        .play
        .games
        .is_some_and(|games| game.number.is_none_or(|number| number >= games))
    {
        console::warn("this game is not one of those that the command plays without `--replay`");
    }
    show(plan, stored, game, format, context)
}

/// With a stored run and its folder, it is refused unless it may be the stored game.
pub fn play(
    plan: &Plan,
    stored: Option<(&Stored, &Path)>,
    game: GameId,
    context: &Context,
) -> Result<Replay, Failure> {
    let matchup = match stored {
        Some((stored, _)) => stored.matchup(game, &context.external)?,
        None => plan.matchup(game.pairing(plan), &context.external)?,
    };
    let replay = game.replay(plan, &*matchup).map_err(Failure::Running)?;
    if let Some((stored, folder)) = stored {
        let doubts = stored.check_replay(folder, game, &*matchup, &replay);
        doubts
            .map_err(Failure::Running)?
            .iter()
            .for_each(console::warn);
    }
    Ok(replay)
}

pub fn show(
    plan: &Plan,
    stored: Option<(&Stored, &Path)>,
    game: GameId,
    format: GameFormat,
    context: &Context,
) -> Result<(), Failure> {
    let replay = play(plan, stored, game, context)?;
    let replayed = ReplayedGame::new(plan, game, &replay, games::presentation(plan));
    console::print(&match format {
        GameFormat::Text => replayed.text(),
        GameFormat::Html => replayed.html(),
        GameFormat::Jsonl => replayed.json_lines(),
    })
}
