//! Reads each kind of file as a run would, and says what it holds.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;

use super::Check;
use crate::arena::plan::Lineup;
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::cli::Context;
use crate::games;
use crate::games::mech::scenario::{Library, MechDraft, mms};
use crate::games::naval::report::naval_rules_in_words;
use crate::games::naval::scenario::NavalDraft;
use crate::mech::{
    Design, Map, RuleSet, Unit, battle_values, foreign_by_content, foreign_by_name, unit_names,
};
use crate::naval::Placement;
use crate::scenario::search::FoundFile;
use crate::scenario::{EXAMPLES, Given, Source, files, is_scenario};
use crate::store::run_json;

/// The endings of the files that are looked for in a folder.
pub const ENDINGS: [&str; 6] = ["mtf", "blk", "toml", "mul", "board", "mms"];

pub struct Verdict {
    pub file: String,
    /// Known for most files even if they are refused.
    pub name: String,
    pub contents: Result<Contents, Problem>,
}

#[derive(Default)]
pub struct Contents {
    /// Of a unit; other files go by their own names.
    name: Option<String>,
    pub tons: Option<u64>,
    pub battle_value: Option<u64>,
    pub description: String,
}

/// The flags that only some kinds of file have a use for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flag {
    Skill,
    Approximate,
    SkipUnsupported,
    Units,
    NavalRules,
    Bots,
}

pub struct Reader<'a> {
    flags: &'a Check,
    context: &'a Context,
    library: Library,
    used: RefCell<BTreeSet<Flag>>,
}

fn described(description: String) -> Contents {
    Contents {
        description,
        ..Contents::default()
    }
}

impl<'a> Reader<'a> {
    pub fn new(flags: &'a Check, context: &'a Context) -> Result<Self, Problem> {
        let mut library = flags.units.library()?;
        (library.approximate, library.skips_unsupported) =
            (flags.approximate, flags.skip_unsupported);
        Ok(Reader {
            flags,
            context,
            library,
            used: RefCell::default(),
        })
    }

    pub fn has_used(&self, flag: Flag) -> bool {
        self.used.borrow().contains(&flag)
    }

    fn uses(&self, flags: &[Flag]) {
        self.used.borrow_mut().extend(flags);
    }

    /// A word of the command line that is no collection of files.
    pub fn word(&self, word: &str) -> Verdict {
        let (given, path) = (Given::typed(word), Given::typed(word).path());
        let is_name = path.extension().is_none() || self.library.knows(&given);
        let contents = if run_json::path_in(&path).is_some() {
            results_folder(&path)
        } else if !path.exists() && EXAMPLES.iter().any(|it| it.name == word) {
            Source::open(word, &games::syntaxes()).and_then(|source| self.scenario(source))
        } else if !path.exists() && is_name {
            self.named_units(&given)
        } else {
            let mut verdict = self.file(&FoundFile {
                name: String::new(),
                path: path.display().to_string(),
                text: files::read_text(&path),
            });
            verdict.file = word.to_owned();
            return verdict;
        };
        self.verdict(word, files::stem(&path), contents)
    }

    pub fn file(&self, file: &FoundFile) -> Verdict {
        let path = Path::new(&file.path);
        let unit_name = (file.text.as_deref().ok())
            .filter(|_| {
                ["mtf", "blk"]
                    .iter()
                    .any(|it| files::has_extension(path, it))
            })
            .and_then(|text| unit_names(text).into_iter().next());
        let name = unit_name.unwrap_or_else(|| files::stem(path));
        self.verdict(&file.path, name, self.contents(file))
    }

    fn verdict(
        &self,
        file: &str,
        name: String,
        mut contents: Result<Contents, Problem>,
    ) -> Verdict {
        let warnings = self.library.take_warnings();
        let mut unit_name = None;
        if let Ok(contents) = &mut contents {
            unit_name = contents.name.take();
            contents
                .description
                .extend(warnings.iter().map(|it| format!("; {it}")));
        }
        Verdict {
            file: file.to_owned(),
            name: unit_name.unwrap_or(name),
            contents,
        }
    }

    fn contents(&self, file: &FoundFile) -> Result<Contents, Problem> {
        let path = Path::new(&file.path);
        let placed = |problem: Problem| problem.in_file(&file.path);
        if let Some(problem) =
            foreign_by_name(&file.path).filter(|_| path.exists() || file.text.is_ok())
        {
            return Err(placed(problem));
        }
        let text = file.text.as_ref().map_err(Problem::clone)?;
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str().unwrap_or_default() {
            "mms" => self.scenario(mms::convert(path, text, &mms::Options::default())?),
            "toml" if is_scenario(text) => {
                self.scenario(Source::new(path.to_owned(), text.clone()))
            }
            "mtf" | "blk" | "toml" => Ok(self.design(&*self.library.design(file)?)),
            "mul" => Ok(self.force(self.library.force(&file.path, text)?)),
            "board" => {
                self.uses(&[Flag::Approximate]);
                let (map, warnings) =
                    Map::from_board(text, RuleSet::STANDARD, self.flags.approximate)
                        .map_err(placed)?;
                Ok(described(
                    [vec![map.describe()], warnings].concat().join("; "),
                ))
            }
            _ if !unit_names(text).is_empty() => Ok(self.design(&*self.library.design(file)?)),
            _ => foreign_by_content(text)
                .map_or_else(|| self.layouts(text), Err)
                .map_err(placed),
        }
    }

    fn layouts(&self, text: &str) -> Result<Contents, Problem> {
        self.uses(&[Flag::NavalRules]);
        let (_, rules) = self.flags.rules.draft()?.setting()?;
        Placement::from_layouts(text, &rules)?;
        let rules = naval_rules_in_words(rules.settings());
        Ok(described(format!("layouts, all legal under {rules}")))
    }

    fn scenario(&self, source: Source) -> Result<Contents, Problem> {
        let mut draft = source.draft(&games::syntaxes())?;
        self.flags.units.apply(&mut draft);
        if let Some(naval) = draft.game_mut::<NavalDraft>() {
            self.uses(&[Flag::NavalRules, Flag::Bots]);
            self.flags.rules.apply(naval)?;
        }
        if let Some(mech) = draft.game_mut::<MechDraft>() {
            self.uses(&[Flag::Approximate, Flag::SkipUnsupported, Flag::Units]);
            mech.approximate |= self.flags.approximate;
            mech.skip_unsupported |= self.flags.skip_unsupported;
        }
        let external = &self.context.external;
        let (plan, remarks) = draft.resolve(external)?;
        self.context.bots.check_roles(&plan)?;
        let lineup = Lineup::new(&plan, external).map_err(|it| draft.place.blame(it))?;
        let matchups = counted(lineup.matchups().len() as u64, "matchup");
        let games = counted(plan.games, "game");
        let summary = format!(
            "{}; {matchups} of {games}",
            games::presentation(&plan).describe(&plan)
        );
        let skipped = remarks
            .skipped
            .iter()
            .map(|it| format!("skips {}", it.file));
        let parts = [
            vec![summary],
            source.warnings,
            remarks.warnings,
            skipped.collect(),
        ];
        Ok(described(parts.concat().join("; ")))
    }

    fn named_units(&self, names: &Given) -> Result<Contents, Problem> {
        let designs = self.library.find(names)?;
        if let [design] = &designs[..] {
            return Ok(self.design(design));
        }
        let unit = |design| Unit::new(design, Default::default());
        Ok(self.force(designs.into_iter().map(unit).collect()))
    }

    fn design(&self, design: &Design) -> Contents {
        self.uses(&[Flag::Skill, Flag::Units, Flag::Approximate]);
        let mut parts = vec![design.describe()];
        let (idle, free) = (design.idle_gear(), design.free_tons().unwrap_or(0.0));
        if !idle.is_empty() {
            parts.push(format!("no effect in play: {}", idle.join(", ")));
        }
        if free != 0.0 {
            let tons = if free.abs() == 1.0 { "ton" } else { "tons" };
            let state = if free > 0.0 { "free" } else { "overweight" };
            parts.push(format!("{} {tons} {state}", free.abs() as f32));
        }
        Contents {
            name: Some(design.name().to_owned()),
            tons: Some(design.tons().into()),
            battle_value: Some(
                design
                    .battle_value(self.flags.skill.unwrap_or_default())
                    .into(),
            ),
            description: parts.join("; "),
        }
    }

    fn force(&self, mut units: Vec<Unit>) -> Contents {
        self.uses(&[
            Flag::Skill,
            Flag::Units,
            Flag::Approximate,
            Flag::SkipUnsupported,
        ]);
        for unit in &mut units {
            unit.skill = self.flags.skill.unwrap_or(unit.skill);
        }
        let member = |unit: &Unit| {
            let (remarks, name) = (unit.remarks().join(", "), unit.design.name());
            match remarks.is_empty() {
                true => format!("{name} {}", unit.skill),
                false => format!("{name} {} ({remarks})", unit.skill),
            }
        };
        Contents {
            name: None,
            tons: Some(units.iter().map(|it| u64::from(it.design.tons())).sum()),
            battle_value: Some(
                battle_values(&units, RuleSet::STANDARD)
                    .into_iter()
                    .map(u64::from)
                    .sum(),
            ),
            description: units.iter().map(member).collect::<Vec<_>>().join(", "),
        }
    }
}

fn results_folder(path: &Path) -> Result<Contents, Problem> {
    let stored = run_json::read(path, games::decode_setting)?;
    let state = if stored.complete {
        "a finished run"
    } else {
        "an unfinished run"
    };
    let games = counted(stored.run.games_played(), "game");
    let setting = games::presentation(&stored.run.plan).describe(&stored.run.plan);
    Ok(described(format!("{state} of {games}: {setting}")))
}
