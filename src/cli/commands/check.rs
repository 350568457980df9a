//! `check`: whether files load, and what they hold.

use std::fmt::Write;
use std::path::Path;

use clap::Args;

use crate::arena::plan::Lineup;
use crate::base::problem::Problem;
use crate::base::text::{counted, thousands};
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{NavalRuleFlags, UnitFlags};
use crate::cli::ui::console;
use crate::cli::{Context, Failure, Status};
use crate::games;
use crate::games::mech::scenario::{Library, mech_values, unit_files};
use crate::games::naval::report::naval_rules_in_words;
use crate::mech::{Design, Map, Skill, Unit};
use crate::naval::Placement;
use crate::report::csv::{Row, Table};
use crate::scenario::{EXAMPLES, Given, Source, files, is_scenario};
use crate::store::run_json;

/// Say whether scenarios, units, maps, forces and layouts load, and what they hold
#[derive(Args)]
#[command(after_help = "\
The exit status is 2 if any file does not load.

Examples:
  cannonade check duel.toml \"Atlas AS7-D.mtf\" valley.board
  cannonade check unit_files.zip --csv > units.csv")]
pub struct Check {
    /// Files, folders or zips of units, results folders, or names of units
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// Print CSV: file, status, name, tons, bv, message
    #[arg(long)]
    csv: bool,
    /// The gunnery/piloting for Battle Values
    #[arg(long, value_name = "G/P", default_value = "4/5", value_parser = mech_values::skill)]
    skill: Skill,
    /// Accept terrain that is not modelled, and say how it would be played
    #[arg(long)]
    approximate: bool,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    rules: NavalRuleFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

/// What a file holds.
#[derive(Default)]
struct Contents {
    name: String,
    tons: Option<u64>,
    battle_value: Option<u64>,
    description: String,
}

type Verdict = (String, Result<Contents, Problem>);

impl Check {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let library = self.units.library()?;
        let mut verdicts: Vec<Verdict> = Vec::new();
        for file in &self.files {
            let given = Given::typed(file);
            let path = given.path();
            let is_collection = path.is_dir() && !path.join(run_json::FILE).exists()
                || files::has_extension(&path, "zip");
            match is_collection.then(|| unit_files(&path)) {
                None => verdicts.push((file.clone(), self.contents(&given, &library, context))),
                Some(Err(problem)) => verdicts.push((file.clone(), Err(problem))),
                Some(Ok(units)) => verdicts.extend(units.iter().map(|unit| {
                    (
                        unit.path.clone(),
                        library.design(unit).map(|design| self.design(&design)),
                    )
                })),
            }
        }
        if self.csv {
            console::stream(|out| Table::never_empty(verdicts.iter().map(row)).write_csv(out))?;
        } else {
            console::print(&listing(&verdicts))?;
        }
        if verdicts.iter().all(|(_, contents)| contents.is_ok()) {
            return Ok(());
        }
        Err(Failure::Reported(Status::BadInput))
    }

    fn contents(
        &self,
        given: &Given,
        library: &Library,
        context: &Context,
    ) -> Result<Contents, Problem> {
        let path = given.path();
        let described = |description: String| Contents {
            name: files::stem(&path),
            description,
            ..Contents::default()
        };
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_example = !path.exists() && EXAMPLES.iter().any(|it| it.name == given.value);
        if run_json::path_in(&path).is_some() {
            let stored = run_json::read(&path, games::decode_setting)?;
            let state = if stored.complete {
                "a finished run"
            } else {
                "an unfinished run"
            };
            let games = counted(stored.run.games_played(), "game");
            return Ok(described(format!(
                "{state} of {games}: {}",
                games::presentation(&stored.run.plan).describe(&stored.run.plan)
            )));
        }
        match extension.as_str() {
            "mms" => self.scenario(given, context).map(described),
            "toml" if is_scenario(&files::read_text(&path)?) => {
                self.scenario(given, context).map(described)
            }
            "mul" => Ok(force(&path, library.force(given)?)),
            "board" => {
                let (map, warnings) =
                    files::parse(&path, |text| Map::from_board(text, self.approximate))?;
                Ok(described(
                    [vec![map.describe()], warnings].concat().join("; "),
                ))
            }
            "mtf" | "toml" => Ok(self.design(&*library.find(given)?)),
            _ if is_example => self.scenario(given, context).map(described),
            "" if !path.exists() => Ok(self.design(&*library.find(given)?)),
            _ => {
                let (_, rules) = self.rules.draft()?.setting()?;
                files::parse(&path, |text| Placement::from_layouts(text, &rules))?;
                Ok(described(format!(
                    "layouts, all legal under {}",
                    naval_rules_in_words(rules.settings())
                )))
            }
        }
    }

    fn scenario(&self, given: &Given, context: &Context) -> Result<String, Problem> {
        let source = Source::open(&given.value, &games::syntaxes())?;
        let mut draft = source.draft(&games::syntaxes())?;
        self.units.apply(&mut draft);
        let (plan, remarks) = draft.resolve(&context.external)?;
        let lineup = Lineup::new(&plan, &context.external).map_err(|it| draft.place.blame(it))?;
        let (matchups, games) = (
            counted(lineup.matchups().len() as u64, "matchup"),
            counted(plan.games, "game"),
        );
        let summary = format!(
            "{}; {matchups} of {games}",
            games::presentation(&plan).describe(&plan)
        );
        let skipped = remarks
            .skipped
            .iter()
            .map(|it| format!("skips {}", it.file))
            .collect();
        Ok([vec![summary], source.warnings, remarks.warnings, skipped]
            .concat()
            .join("; "))
    }

    fn design(&self, design: &Design) -> Contents {
        let mut description = design.describe();
        let idle = design.idle_gear();
        if !idle.is_empty() {
            let _ = write!(description, "; no effect in play: {}", idle.join(", "));
        }
        Contents {
            name: design.name().to_owned(),
            tons: Some(design.tons().into()),
            battle_value: Some(design.battle_value(self.skill).into()),
            description,
        }
    }
}

fn force(path: &Path, (units, warnings): (Vec<Unit>, Vec<String>)) -> Contents {
    let member = |Unit { design, skill, .. }: &Unit| {
        format!("{} {}/{}", design.name(), skill.gunnery, skill.piloting)
    };
    let members: Vec<String> = units.iter().map(member).collect();
    Contents {
        name: files::stem(path),
        tons: Some(units.iter().map(|unit| u64::from(unit.design.tons())).sum()),
        battle_value: Some(
            units
                .iter()
                .map(|unit| u64::from(unit.design.battle_value(unit.skill)))
                .sum(),
        ),
        description: [vec![members.join(", ")], warnings].concat().join("; "),
    }
}

fn row((file, contents): &Verdict) -> Row {
    let nothing = Contents::default();
    let (status, found, message) = match contents {
        Ok(found) => ("ok", found, found.description.clone()),
        Err(problem) => (problem.status(), &nothing, problem.to_string()),
    };
    Row::default()
        .name("file", file)
        .literal("status", status)
        .name("name", &found.name)
        .count("tons", found.tons)
        .count("bv", found.battle_value)
        .name("message", &message)
}

fn listing(verdicts: &[Verdict]) -> String {
    let mut text = String::new();
    for (file, contents) in verdicts {
        let _ = match contents {
            Ok(Contents {
                name,
                tons: Some(tons),
                battle_value: Some(value),
                description,
            }) => {
                writeln!(
                    text,
                    "ok: {file}: {name}, {tons} tons, BV {}: {description}",
                    thousands(*value)
                )
            }
            Ok(contents) => writeln!(text, "ok: {file}: {}", contents.description),
            Err(problem) if problem.file.as_ref() == Some(file) => {
                writeln!(text, "{}: {problem}", problem.status())
            }
            Err(problem) => writeln!(text, "{}: {file}: {problem}", problem.status()),
        };
    }
    if verdicts.len() > 1 {
        let loaded = verdicts
            .iter()
            .filter(|(_, contents)| contents.is_ok())
            .count();
        let _ = writeln!(text, "{loaded} of {} load.", verdicts.len());
    }
    text
}
