//! The text of a scenario, and the keys that all games share.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::built_in::EXAMPLES;
use super::draft::{Draft, Given, Place};
use super::files;
use super::keys::{Home, Node, Reader, same_key};
use super::syntax::Syntax;
use super::values::{self, Sweep};
use crate::base::problem::{Problem, excerpt};

/// The keys that the scenarios of every game have.
pub const COMMON_KEYS: &[&str] = &[
    "game",
    "games",
    "seed",
    "precision",
    "per_game",
    "series",
    "fresh_seeds",
    "against",
    "opponents",
    "sweep",
    "root",
];

/// The text of a scenario, and where it came from.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// For converted text, the line of the original that each line came from.
    pub original_lines: Option<Vec<usize>>,
    pub warnings: Vec<String>,
}

/// Whether a TOML file is a scenario rather than a mech design.
pub fn is_scenario(text: &str) -> bool {
    let (table, _) = DeTable::parse_recoverable(text);
    let is_telling = |key: &str| {
        ["game", "games", "ais", "player", "side"]
            .iter()
            .any(|it| same_key(it, key))
    };
    table.get_ref().keys().any(|key| is_telling(key.get_ref()))
}

impl Source {
    /// Opens a scenario file, another program's, or a built-in example by its name.
    pub fn open(written: &str, games: &[&dyn Syntax]) -> Result<Source, Problem> {
        let path = Place::CommandLine.locate(written);
        if let Some(converted) = games.iter().find_map(|game| game.convert(&path)) {
            return converted;
        }
        let text = if path.is_file() || path.extension().is_some() || written.contains(['/', '\\'])
        {
            files::read_text(&path)?
        } else {
            let examples: Vec<_> = EXAMPLES.iter().map(|it| (it.name, it.text)).collect();
            values::word("file or example scenario", written, &examples)?.to_owned()
        };
        Ok(Source::new(path, text))
    }

    pub fn new(path: PathBuf, text: String) -> Source {
        Source {
            path,
            text,
            original_lines: None,
            warnings: Vec::new(),
        }
    }

    /// Faults in single values do not stop this: they are left in [`Draft::faults`].
    pub fn draft(&self, games: &[&dyn Syntax]) -> Result<Draft, Problem> {
        let name: Arc<str> = self.path.display().to_string().into();
        let document = DeTable::parse(&self.text);
        let document = document.map_err(|error| self.syntax_fault(&error).in_file(&name))?;
        let root = Spanned::new(document.span(), DeValue::Table(document.into_inner()));
        let line_ends: Vec<usize> = self.text.match_indices('\n').map(|it| it.0).collect();
        let places_in = |folder: Arc<Path>| {
            let (name, line_ends) = (&name, &line_ends);
            move |offset: usize| {
                let index = line_ends.partition_point(|&end| end < offset);
                let original = self
                    .original_lines
                    .as_ref()
                    .and_then(|lines| lines.get(index));
                let line = original.copied().unwrap_or(index + 1);
                Place::File {
                    name: name.clone(),
                    line,
                    folder: folder.clone(),
                }
            }
        };
        let own_folder = places_in(self.path.parent().unwrap_or(Path::new("")).into());
        let reader = |place, game| Reader {
            text: &self.text,
            place,
            homes: homes(game, games),
            faults: RefCell::default(),
        };

        // The game and the folder decide how the rest is read.
        let first_look = reader(&own_folder, None);
        let top = Node::root(&root, &first_look);
        let (game, folder) = (find(top, "game"), find(top, "root"));
        let Some(game) = game else {
            top.keys();
            let choices: Vec<String> = games
                .iter()
                .map(|it| format!("`game = \"{}\"`", it.name()))
                .collect();
            top.fault::<()>(format!("a scenario begins with {}", choices.join(" or ")));
            return first_look.faults.borrow().finish(None);
        };
        let named: Vec<_> = games.iter().map(|&it| (it.name(), it)).collect();
        let syntax = game.read(|name| values::word("game", name, &named))?;
        let other_folder = folder.map(|folder| places_in(folder.path().into()));
        let reader = reader(other_folder.as_ref().unwrap_or(&own_folder), Some(syntax));
        let keys = Node::root(&root, &reader)
            .keys()
            .expect("a document is a table");
        let sweeps = keys.get("sweep").and_then(|node| node.entries());
        let mut draft = Draft {
            games: keys.read("games", values::games),
            seed: keys.read("seed", values::run_seed).unwrap_or_default(),
            precision: keys.read("precision", values::distance),
            per_game: keys.read("per_game", values::truth).unwrap_or(false),
            series: keys.read("series", values::series),
            fresh_seeds: keys.read("fresh_seeds", values::truth),
            against: keys.text("against"),
            opponents: keys.read("opponents", values::opponents),
            sweeps: sweeps
                .into_iter()
                .flatten()
                .filter_map(read_sweep)
                .collect(),
            ..Draft::new(&files::stem(&self.path), game.place, syntax.read(&keys))
        };
        draft.faults = reader.faults.take();
        first_look.faults.take().check().map(|()| draft)
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> Problem {
        let mut problem = Problem::from_toml(error, &self.text);
        let line = problem
            .line
            .and_then(|line| self.text.lines().nth(line - 1))
            .unwrap_or("");
        if !line.trim().is_empty() {
            problem.message += &format!(", in `{}`", excerpt(line.trim()));
        }
        if line.contains(['“', '”', '‘', '’']) {
            problem.message += " (use straight quotes, not curly ones)";
        } else if line.contains('\\') {
            problem.message += " (write a Windows path in 'single quotes', or with /)";
        }
        problem
    }
}

/// One top-level value, before it is known which keys are allowed.
fn find(root: Node, key: &str) -> Option<Given> {
    root.entries()?
        .into_iter()
        .find(|entry| same_key(entry.key(), key))?
        .text()
}

/// Where each key belongs in a scenario of `game`, or of an unknown game.
fn homes(game: Option<&dyn Syntax>, games: &[&dyn Syntax]) -> Vec<(&'static str, Home)> {
    let mut homes: Vec<_> = COMMON_KEYS
        .iter()
        .map(|&key| (key, Home::Table("")))
        .collect();
    for other in games {
        let is_own = game.is_none_or(|game| game.name() == other.name());
        for &(table, keys) in other.vocabulary() {
            let home = if is_own {
                Home::Table(table)
            } else {
                Home::Game(other.name())
            };
            homes.extend(keys.iter().map(|&key| (key, home)));
        }
    }
    homes.sort_by_key(|(_, home)| (matches!(home, Home::Game(_)), *home != Home::Table("")));
    homes
}

fn read_sweep(node: Node) -> Option<Given<Sweep>> {
    if COMMON_KEYS.iter().any(|key| same_key(key, node.key())) {
        return node.fault(node.misplaced("sweep")?.message);
    }
    let values: Option<Vec<Vec<String>>> = node
        .items()
        .iter()
        .map(|item| item.read(values::sweep_values))
        .collect();
    let sweep = Sweep {
        name: node.key().to_owned(),
        values: values?.concat(),
    };
    (!sweep.values.is_empty()).then(|| Given {
        value: sweep,
        place: node.place(),
    })
}
