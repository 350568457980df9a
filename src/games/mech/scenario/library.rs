//! Finds units: by file, or by name among the user's folders and zips and then the built-in ones.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::base::problem::Problem;
use crate::mech::{
    Design, Origin, Unit, built_in_units, foreign_by_name, read_mul, unit_names, unit_warnings,
};
use crate::scenario::search::{FoundFile, find_files};
use crate::scenario::{Given, files, is_scenario};

/// Ends a circle of designs that derive from each other, or of changes of name.
const MAX_CHAIN: usize = 8;
/// MegaMek's list of the units that it has renamed, in lines of `old|new`.
const NAME_CHANGES: &str = "name_changes.txt";

type Loaded = Result<Arc<Design>, Problem>;

#[derive(Default)]
pub struct Library {
    files: Vec<FoundFile>,
    /// For each of `files`, once it is needed.
    designs: Vec<OnceCell<Loaded>>,
    /// Under each name's key: that name as written, and the files that have it.
    names: BTreeMap<String, (String, Vec<usize>)>,
    /// The new name under each old one's key.
    name_changes: BTreeMap<String, String>,
    warnings: RefCell<Vec<String>>,
    /// Whether a unit that is played only in part is accepted, with a warning.
    pub approximate: bool,
    /// Whether a force plays on without the units that it cannot play.
    pub skips_unsupported: bool,
}

/// Where a name leads.
enum Entry<'a> {
    Files(&'a str, &'a [usize]),
    BuiltIn(&'static Arc<Design>),
}

fn name_key(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// A name's key, and the same without the `(Standard)` that once stood for an empty model.
fn keys(name: &str) -> [String; 2] {
    let key = name_key(name);
    let bare = key.trim_end_matches("(standard)").trim_end().to_owned();
    [key, bare]
}

impl Library {
    pub fn new(paths: &[Given]) -> Result<Library, Problem> {
        let mut library = Library::default();
        for given in paths {
            let found = given.read(|_| library.search(&given.path()))?;
            if found.iter().all(|file| is_toml(&file.path)) {
                library.warn(format!(
                    "`{}` holds only design files, which are not found by name: give their paths",
                    given.value
                ));
            }
            library.add(found);
        }
        Ok(library)
    }

    /// Every unit file of a folder, its subfolders and its zips, or of one zip, in order of name.
    /// The changes of name that lie among them, or beside the zip, apply from now on.
    pub fn search(&mut self, root: &Path) -> Result<Vec<FoundFile>, Problem> {
        let mut found = find_files(root, |path| is_unit_file(path) || is_name_changes(path))?;
        let beside = files::locate(root.parent().unwrap_or(root), NAME_CHANGES);
        if root.is_file() && beside.is_file() {
            self.read_name_changes(&files::read_text(&beside)?);
        }
        for file in found.extract_if(.., |file| is_name_changes(Path::new(&file.path))) {
            self.read_name_changes(&file.text?);
        }
        found.retain(|file| !(is_toml(&file.path) && file.text.as_deref().is_ok_and(is_scenario)));
        if found.is_empty() {
            let mut message = format!("`{}` holds no unit files", root.display());
            let is_foreign = |path: &Path| foreign_by_name(&path.to_string_lossy()).is_some();
            if let Some(file) = find_files(root, is_foreign)?.first() {
                let cause = foreign_by_name(&file.path).map(|it| it.in_file(&file.name));
                message.extend(cause.map(|cause| format!(" that can be read; {cause}")));
            }
            return Err(Problem::new(message));
        }
        Ok(found)
    }

    fn read_name_changes(&mut self, text: &str) {
        let lines = text
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'));
        for (old, new) in lines.filter_map(|line| line.split_once('|')) {
            (self.name_changes.entry(name_key(old))).or_insert_with(|| new.trim().to_owned());
        }
    }

    /// Makes the `.mtf` and `.blk` files among these findable by name.
    pub fn add(&mut self, files: Vec<FoundFile>) {
        for file in files.into_iter().filter(|file| !is_toml(&file.path)) {
            for name in file.text.as_deref().map(unit_names).unwrap_or_default() {
                let entry = self.names.entry(name_key(&name));
                entry.or_insert((name, Vec::new())).1.push(self.files.len());
            }
            self.files.push(file);
            self.designs.push(OnceCell::new());
        }
    }

    pub fn files(&self) -> &[FoundFile] {
        &self.files
    }

    /// What the user should know of the files that were read since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// The unit that a path or a name stands for, or the units of several joined by `+` or commas.
    pub fn find(&self, unit: &Given) -> Result<Vec<Arc<Design>>, Problem> {
        let found: Vec<Loaded> = (self.split(unit).iter())
            .map(|unit| {
                unit.read(|name| {
                    self.find_at(&unit.path(), name, 0)
                        .and_then(|it| self.admitted(it))
                })
            })
            .collect();
        Problem::all(found.iter().filter_map(|it| it.clone().err()))?;
        found.into_iter().collect()
    }

    /// Whether a path or a name stands for a unit, playable or not.
    pub fn knows(&self, unit: &Given) -> bool {
        unit.path().is_file() || self.entry(&unit.value).is_some()
    }

    /// A name may hold such a mark of its own, so each unit takes the longest run of pieces that is known.
    fn split(&self, joined: &Given) -> Vec<Given> {
        const MAX_PIECES_OF_A_NAME: usize = 4;
        let pieces: Vec<&str> = joined.value.split_inclusive(['+', ',']).collect();
        let (mut rest, mut units) = (&pieces[..], Vec::new());
        while !rest.is_empty() && !self.knows(joined) {
            let unit = |count: usize| {
                let name = rest[..count].concat();
                // Only the last piece of all has no mark after it.
                let mark = usize::from(count < rest.len());
                joined.with(name[..name.len() - mark].trim())
            };
            let mut counts = (1..=rest.len().min(MAX_PIECES_OF_A_NAME)).rev();
            let count = counts.find(|&count| self.knows(&unit(count))).unwrap_or(1);
            units.push(unit(count));
            rest = &rest[count..];
        }
        if units.len() < 2 || units.iter().any(|unit| unit.value.is_empty()) {
            return vec![joined.clone()];
        }
        units
    }

    fn find_at(&self, path: &Path, name: &str, depth: usize) -> Loaded {
        let shown = path.to_string_lossy();
        if let Some(problem) = foreign_by_name(&shown).filter(|_| path.is_file()) {
            Err(problem.in_file(shown))
        } else if path.is_file() || is_unit_file(path) {
            self.parse(&shown, &files::read_text(path)?, depth)
        } else {
            self.named(name)
        }
    }

    /// A name, and the names that it was changed to in turn.
    fn renamings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let next = |name: &&str| keys(name).iter().find_map(|key| self.name_changes.get(key));
        std::iter::successors(Some(name), move |name| next(name).map(String::as_str))
            .take(MAX_CHAIN)
    }

    fn entry(&self, name: &str) -> Option<Entry<'_>> {
        let keys: Vec<String> = self.renamings(name).flat_map(keys).collect();
        if let Some((name, files)) = keys.iter().find_map(|key| self.names.get(key)) {
            return Some(Entry::Files(name, files));
        }
        keys.iter().find_map(|key| {
            let is_named = |it: &&Arc<Design>| it.names().iter().any(|it| name_key(it) == *key);
            built_in_units().find(is_named).map(Entry::BuiltIn)
        })
    }

    pub fn named(&self, name: &str) -> Loaded {
        let (name, indices) = match self.entry(name).ok_or_else(|| self.unknown(name))? {
            Entry::BuiltIn(design) => return Ok(design.clone()),
            Entry::Files(name, indices) => (name, indices),
        };
        let first = &self.files[indices[0]];
        let mut others = indices.iter().map(|&index| &self.files[index]);
        match others.find(|other| other.text != first.text) {
            None => (self.designs[indices[0]].get_or_init(|| self.read(first))).clone(),
            Some(other) => Err(Problem::new(format!(
                "two different files are named `{name}`: `{}` and `{}`; give the path of one, or a narrower `--units`",
                first.path, other.path
            ))),
        }
    }

    /// The text of the file that a design was read from, if it is among the library's.
    pub fn file_of(&self, design: &Design) -> Option<String> {
        let namesakes = &self.names.get(&name_key(design.name()))?.1;
        let mut texts = namesakes
            .iter()
            .filter_map(|&it| self.files[it].text.as_ref().ok());
        texts
            .find(|text| Design::from_unit_file(text).is_ok_and(|it| it == *design))
            .cloned()
    }

    fn unknown(&self, name: &str) -> Problem {
        let own = self.names.values().map(|(name, _)| name.as_str());
        let built_in = built_in_units().map(|design| design.name());
        let mut problem = Problem::unknown("unit", name, own.chain(built_in));
        if let Some(new) = self.renamings(name).skip(1).last() {
            problem.message +=
                &format!(" ({NAME_CHANGES} calls it `{new}`, which is not here either)");
        } else if self.files.is_empty() {
            problem.message += " (`--units PATH` adds a folder or a zip of .mtf and .blk files)";
        }
        problem
    }

    pub fn design(&self, file: &FoundFile) -> Loaded {
        self.read(file)
            .and_then(|design| self.admitted(design).map_err(|it| it.in_file(&file.path)))
    }

    fn admitted(&self, design: Arc<Design>) -> Loaded {
        self.admit(&design).map(|()| design)
    }

    fn admit(&self, design: &Design) -> Result<(), Problem> {
        let (name, left_out) = (design.name(), design.approximations().join(", and "));
        match self.approximate {
            _ if left_out.is_empty() => {}
            true => self.warn(format!("{name} is played only in part: {left_out}")),
            false => {
                return Err(Problem::unsupported(format!(
                    "{name} is played only in part, with `--approximate`: {left_out}"
                )));
            }
        }
        Ok(())
    }

    /// Whether a force goes on without a unit that has this problem. If so, the user is told.
    pub fn skips(&self, name: &str, problem: &Problem) -> bool {
        let skips = self.skips_unsupported && problem.each().all(|it| it.is_unsupported());
        if skips {
            let causes: Vec<String> = problem.each().map(|it| it.message).collect();
            self.warn(format!("skipping {name}: {}", causes.join("; ")));
        }
        skips
    }

    fn read(&self, file: &FoundFile) -> Loaded {
        self.parse(&file.path, file.text.as_ref().map_err(Problem::clone)?, 0)
    }

    fn parse(&self, path: &str, text: &str, depth: usize) -> Loaded {
        let mut base = |name: &str| {
            if depth == MAX_CHAIN {
                return Err(Problem::new(format!(
                    "designs derive from each other in a circle, or more than {depth} deep"
                )));
            }
            let folder = Path::new(path).parent().unwrap_or(Path::new(""));
            let base = self.find_at(&files::locate(folder, name), name, depth + 1)?;
            Ok(Arc::unwrap_or_clone(base))
        };
        let design = if is_toml(path) {
            Design::from_toml(text, &mut base)
        } else {
            Design::from_unit_file(text).inspect(|design| {
                for warning in unit_warnings(text, design) {
                    self.warn(warning.in_file(path).to_string());
                }
            })
        };
        design
            .map(Arc::new)
            .map_err(|problem| problem.in_file(path))
    }

    /// The units of a `.mul` file, which lies at `path`.
    pub fn force(&self, path: &str, text: &str) -> Result<Vec<Unit>, Problem> {
        let units = self.force_with_origins(path, text)?;
        Ok(units.into_iter().map(|(unit, _)| unit).collect())
    }

    pub fn force_with_origins(
        &self,
        path: &str,
        text: &str,
    ) -> Result<Vec<(Unit, Origin)>, Problem> {
        let read = read_mul(text, &mut |name| self.named(name), &|design| {
            self.admit(design)
        });
        let mut force = read.map_err(|problem| problem.in_file(path))?;
        let can_skip = !force.units.is_empty()
            && force
                .refused
                .iter()
                .all(|it| it.1.each().all(|it| it.is_unsupported()));
        if !force.units.is_empty() {
            force
                .refused
                .retain(|(name, problem)| !self.skips(name, problem));
        }
        for warning in &force.warnings {
            self.warn(format!("{path}: {warning}"));
        }
        if let Some((_, last)) = force.refused.last_mut().filter(|_| can_skip) {
            last.message += " (`--skip-unsupported` plays the rest of the force)";
        }
        let origins = std::mem::take(&mut force.origins);
        let units = force.whole().map_err(|problem| problem.in_file(path))?;
        Ok(units.into_iter().zip(origins).collect())
    }

    fn warn(&self, warning: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

fn is_toml(path: &str) -> bool {
    files::has_extension(Path::new(path), "toml")
}

fn is_unit_file(path: &Path) -> bool {
    ["mtf", "blk", "toml"]
        .iter()
        .any(|it| files::has_extension(path, it))
}

fn is_name_changes(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.eq_ignore_ascii_case(NAME_CHANGES))
}
