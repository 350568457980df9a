//! `analyse`: the chances in a Battleship position, or the grade of each shot of a game.

use std::io;
use std::path::Path;

use clap::{Args, ValueEnum};

use crate::arena::plan::MAX_GAMES;
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::text::counted;
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{NavalRuleFlags, matchup_number};
use crate::cli::jobs::single_game;
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games;
use crate::games::naval::report::chances::Analysis;
use crate::games::naval::report::naval_rules_in_words;
use crate::games::naval::report::review::Review;
use crate::games::naval::scenario::NavalDraft;
use crate::games::naval::setting::{NAME, NavalSetting};
use crate::games::naval::transcript::{Transcript, games_in};
use crate::naval::{Effort, Rules};
use crate::report::ReplayedGame;
use crate::report::csv::write_json;
use crate::report::html::viewer::viewer;
use crate::scenario::{files, values};
use crate::store::{GameId, run_json};

/// Find the best shots in a Battleship position, or grade each shot of a game
#[derive(Args)]
#[command(
    alias = "analyze",
    after_help = "\
A position has a line for each shot, in order: `miss B4`, `hit B5`, `sunk B6 2`.
The command may also be spelt `analyze`.

Examples:
  cannonade analyse position.txt --rules hasbro
  cannonade analyse results/naval-1 --matchup 3 --game 0
  cannonade analyse my-games.txt --game 0 --format html > review.html"
)]
pub struct Analyse {
    /// A position, a file from `play --save`, a results folder, or - for standard input
    source: String,
    /// Grade each shot of the game with this number, from 0
    #[arg(long, value_name = "K", value_parser = |text: &str| values::whole::<u64>(text, 0..=MAX_GAMES))]
    game: Option<u64>,
    /// Of a results folder: grade the game that has this seed
    #[arg(long, conflicts_with = "game")]
    seed: Option<Seed>,
    /// Of a results folder: the matchup's number, from 1
    #[arg(long, value_name = "M", default_value_t = 1, value_parser = matchup_number)]
    matchup: usize,
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: NavalRuleFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// A row for each open cell, or for each graded shot
    Csv,
    /// The same rows, and how many layouts fit
    Json,
    /// With --game: one page that steps through the shots
    Html,
}

impl Analyse {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if run_json::path_in(Path::new(&self.source)).is_some() {
            return self.review_stored(context);
        }
        let reason = "it is for a results folder";
        context.call.refuse_named(&["seed", "matchup"], reason)?;
        context.call.refuse::<BotFlags>(reason)?;
        if self.format == Format::Html && self.game.is_none() {
            return Err(
                Problem::new("`--format html` steps through a game: add `--game 0`").into(),
            );
        }
        let (name, text) = match self.source.as_str() {
            "-" => {
                let (name, text) = ("standard input", files::read_text_from(io::stdin().lock()));
                (
                    name,
                    text.map_err(|error| files::cannot_read(Path::new(name), &error))?,
                )
            }
            path => (path, files::read_text(Path::new(path))?),
        };
        let in_file = |problem: Problem| problem.in_file(name);
        let mut draft = NavalDraft::default();
        self.rules.apply(&mut draft)?;
        let transcript = self.read(&text, draft).map_err(in_file)?;
        if let Some(game) = self.game {
            let review =
                Review::new(&transcript, BySide::from_fn(|_| "the player")).map_err(in_file)?;
            return self.print_review(
                &review,
                &format!("Game {game} of {name}"),
                transcript.rules(),
            );
        }
        let position = &transcript.positions.a;
        let chances = transcript
            .chances(Side::A, position.shots().len(), Effort::Thorough)
            .map_err(in_file)?;
        let analysis = Analysis::new(position, chances, transcript.next_shots)?;
        match self.format {
            Format::Text | Format::Html => console::print(&analysis.text()),
            Format::Csv => {
                console::note(analysis.layouts());
                console::stream(|out| analysis.cells().write_csv(out))
            }
            Format::Json => console::stream(|out| {
                write_json(
                    [
                        ("position", analysis.summary()),
                        ("cells", analysis.cells()),
                    ],
                    out,
                )
            }),
        }
    }

    /// The game that was asked for. `draft` has the flags' rules, which a `game` line stands in for.
    fn read(&self, text: &str, mut draft: NavalDraft) -> Result<Transcript, Problem> {
        let games = games_in(text)?;
        let count = counted(games.len() as u64, "game");
        let game = match self.game {
            None if games.len() > 1 => Err(format!("it holds {count}: choose one with `--game`")),
            number => games
                .get(number.unwrap_or(0) as usize)
                .ok_or(format!("it holds {count}, numbered from 0")),
        };
        let game = game.map_err(Problem::new)?;
        if game.has_rules() && self.rules.rules.is_none() {
            draft.rules = game.rules()?;
            self.rules.apply(&mut draft)?;
        }
        game.read(&draft.setting()?.1)
    }

    fn review_stored(&self, context: &Context) -> Result<(), Failure> {
        context
            .call
            .refuse::<NavalRuleFlags>("a results folder holds its own rules")?;
        let source = Path::new(&self.source);
        let stored = run_json::read(source, games::decode_setting)?;
        let plan = &stored.run.plan;
        if plan.setting.game() != NAME {
            return Err(Problem::unsupported(
                "only Battleship games can be analysed: `replay` shows any game",
            )
            .into());
        }
        context.bots.check_roles(plan)?;
        let game = match (self.seed, self.game) {
            (Some(seed), _) => GameId::new(plan, self.matchup, seed)?,
            (_, Some(number)) => GameId::numbered(plan, self.matchup, number)?,
            _ => {
                return Err(Problem::new(
                    "say which game of the results to grade, with `--game` or `--seed`",
                )
                .into());
            }
        };
        let replay = single_game::play(
            plan,
            Some((&stored, run_json::folder_of(source))),
            game,
            context,
        )?;
        let replayed = ReplayedGame::new(plan, game, &replay, games::presentation(plan));
        let rules = Rules::new(plan.setting::<NavalSetting>().rules.clone())?;
        let review = Review::new(
            &Transcript::of_events(&rules, replay.events())?,
            replayed.names(),
        )?;
        self.print_review(&review, &replayed.caption(), &rules)
    }

    fn print_review(&self, review: &Review, caption: &str, rules: &Rules) -> Result<(), Failure> {
        if [Format::Csv, Format::Json].contains(&self.format) {
            review.gap().into_iter().for_each(console::warn);
        }
        let setting = format!("Battleship, {}", naval_rules_in_words(rules.settings()));
        match self.format {
            Format::Text => console::print(&format!("{setting}\n{caption}\n\n{}", review.text())),
            Format::Html => console::print(&viewer(caption, &setting, review.frames())),
            Format::Csv => console::stream(|out| review.table().write_csv(out)),
            Format::Json => console::stream(|out| write_json([("shots", review.table())], out)),
        }
    }
}
