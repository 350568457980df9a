//! Strategies by name, such as `veteran@1:heat_limit=8`, and the catalogues that define them.

use std::fmt::{self, Write};

use crate::base::problem::{Problem, ProblemKind, excerpt};
use crate::base::text::{number_advice, without_thousands};

/// The AIs, the placements or the tactics of a game.
#[derive(Debug)]
pub(crate) struct Catalogue {
    /// What one entry is called in messages.
    pub noun: &'static str,
    pub entries: &'static [Entry],
}

/// A catalogue with the constructor of each entry. Write one with [`strategies`].
pub(crate) struct Strategies<C: 'static> {
    pub catalogue: Catalogue,
    /// In the order of the catalogue's entries.
    pub constructors: &'static [C],
}

/// `strategies!("noun"; entry => constructor, ...)`: each row is one revision of one strategy.
macro_rules! strategies {
    ($noun:literal; $($entry:expr => $constructor:expr),+ $(,)?) => {
        $crate::base::spec::Strategies {
            catalogue: $crate::base::spec::Catalogue {
                noun: $noun,
                entries: &[$($entry),+],
            },
            constructors: &[$($constructor),+],
        }
    };
}
pub(crate) use strategies;

impl<C> Strategies<C> {
    /// The constructor of the revision that `spec` names.
    pub fn constructor(&self, spec: &Spec) -> Result<&'static C, Problem> {
        let mut rows = self.entries.iter().zip(self.constructors);
        let row = rows.find(|(entry, _)| *entry == spec.entry);
        let names = self.entries.iter().map(|entry| entry.name);
        row.map(|(_, constructor)| constructor)
            .ok_or_else(|| Problem::unknown(self.noun, spec.name(), names))
    }
}

impl<C> std::ops::Deref for Strategies<C> {
    type Target = Catalogue;

    fn deref(&self) -> &Catalogue {
        &self.catalogue
    }
}

/// One revision of a strategy. A released revision never changes, nor do its defaults: a stronger
/// one is a further entry of the same name.
#[derive(Debug, PartialEq)]
pub(crate) struct Entry {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub revision: u32,
    pub about: &'static str,
    pub params: &'static [Param],
}

#[derive(Debug, PartialEq)]
pub(crate) struct Param {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: Kind,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Kind {
    Real {
        min: f64,
        max: f64,
        default: f64,
    },
    Whole {
        min: u32,
        max: u32,
        default: u32,
    },
    /// One of a few words; the first is the default.
    Choice(&'static [&'static str]),
    /// A file's path, which must be given.
    Path,
    /// One that may be left out. It is then no part of the pinned form.
    OptionalPath,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Number(f64),
    Text(String),
}

/// A strategy with checked parameters. It displays as the user's label for it: the main name and
/// whatever they set.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spec {
    pub entry: &'static Entry,
    revision_given: bool,
    /// What the user set, in the order of `entry.params`.
    given: Vec<Option<Value>>,
}

impl Entry {
    /// This entry with the parameters that `parameter=value[:parameter=value]...` sets.
    pub fn with_settings(&'static self, settings: &str) -> Result<Spec, Problem> {
        let mut spec = Spec {
            entry: self,
            revision_given: false,
            given: vec![None; self.params.len()],
        };
        for (key, value) in split_settings(settings)? {
            if spec.given[spec.position(key)?].is_some() {
                return Err(Problem::new(format!("`{key}` is given twice")));
            }
            spec.set(key, &value)?;
        }
        let mut params = self.params.iter().zip(&spec.given);
        match params.find(|(param, given)| param.kind == Kind::Path && given.is_none()) {
            Some((param, _)) => Err(Problem::new(format!(
                "`{0}` needs a file: write `{0}:{1}=FILE`",
                self.name, param.name
            ))),
            None => Ok(spec),
        }
    }

    /// The first revision of a strategy that has no other name.
    pub const fn new(name: &'static str, about: &'static str, params: &'static [Param]) -> Entry {
        Entry {
            name,
            aliases: &[],
            revision: 1,
            about,
            params,
        }
    }
}

impl Param {
    pub const fn real(
        name: &'static str,
        about: &'static str,
        [min, default, max]: [f64; 3],
    ) -> Param {
        Param {
            name,
            about,
            kind: Kind::Real { min, max, default },
        }
    }

    pub const fn whole(
        name: &'static str,
        about: &'static str,
        [min, default, max]: [u32; 3],
    ) -> Param {
        Param {
            name,
            about,
            kind: Kind::Whole { min, max, default },
        }
    }
}

impl Catalogue {
    /// Reads `name[@revision][:parameter=value]...`, in any letter case.
    pub fn parse(&self, text: &str) -> Result<Spec, Problem> {
        let (head, settings) = text.split_once(':').unwrap_or((text, ""));
        let (name, revision) = match head.split_once('@') {
            Some((name, revision)) => (name.trim(), Some(revision.trim())),
            None => (head.trim(), None),
        };
        Ok(Spec {
            revision_given: revision.is_some(),
            ..self.find(name, revision)?.with_settings(settings)?
        })
    }

    fn find(&self, name: &str, revision: Option<&str>) -> Result<&'static Entry, Problem> {
        let is_named = |entry: &&Entry| {
            let mut names = entry.aliases.iter().chain([&entry.name]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        };
        let mut named = self.entries.iter().filter(is_named);
        let Some(newest) = named.clone().max_by_key(|entry| entry.revision) else {
            let names = self.entries.iter().map(|entry| entry.name);
            if name.contains('=') {
                return Err(Problem::new(format!(
                    "`{}` is no {}: write a parameter after a name and a colon, as in NAME:PARAMETER=VALUE",
                    excerpt(name),
                    self.noun
                )));
            }
            return Err(Problem::unknown(self.noun, name, names));
        };
        let Some(revision) = revision else {
            return Ok(newest);
        };
        let wanted = named.find(|entry| revision.parse() == Ok(entry.revision));
        wanted.ok_or_else(|| {
            Problem::new(format!(
                "`{0}` has no revision `{1}`; the newest is `{0}@{2}`",
                newest.name,
                excerpt(revision),
                newest.revision
            ))
        })
    }
}

/// Splits `a=1:b=2`. A piece with no `=` after a path belongs to it, as in `path=C:\fleets.txt`.
fn split_settings(text: &str) -> Result<Vec<(&str, String)>, Problem> {
    let mut settings: Vec<(&str, String)> = Vec::new();
    for piece in text.split(':').filter(|piece| !piece.trim().is_empty()) {
        match (piece.split_once('='), settings.last_mut()) {
            (Some((key, value)), _) => settings.push((key.trim(), value.to_owned())),
            (None, Some((_, value))) => *value = format!("{value}:{piece}"),
            (None, None) => {
                let piece = excerpt(piece.trim());
                return Err(Problem::new(format!(
                    "`{piece}` is not a parameter setting: write `name=value`"
                )));
            }
        }
    }
    Ok(settings)
}

impl Spec {
    pub fn name(&self) -> &'static str {
        self.entry.name
    }

    /// Sets one parameter from a user's text.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        let position = self.position(key)?;
        let param = &self.entry.params[position];
        let value = param.kind.read(value.trim()).ok_or_else(|| {
            Problem::new(format!(
                "`{}` of `{}` must be {}, not `{}`{}",
                param.name,
                self.entry.name,
                param.kind,
                excerpt(value.trim()),
                number_advice(value)
            ))
        })?;
        self.given[position] = Some(value);
        Ok(())
    }

    /// The value of a `Real` or `Whole` parameter that the entry declares.
    pub fn number(&self, key: &str) -> f64 {
        match self.value(key) {
            Value::Number(number) => number,
            Value::Text(_) => unreachable!("`{key}` is declared as text"),
        }
    }

    /// The value of any parameter that the entry declares, as text.
    pub fn text(&self, key: &str) -> String {
        self.value(key).to_string()
    }

    /// The parameter that names a file and that file's path, if one is given.
    pub fn path(&self) -> Option<(&'static str, String)> {
        let name = self.entry.params.iter().find(|it| it.kind.is_path())?.name;
        Some((name, self.text(name))).filter(|(_, path)| !path.is_empty())
    }

    pub fn revision(&self) -> u32 {
        self.entry.revision
    }

    /// The revision and every parameter: a form that means the same in every later release.
    pub fn pinned(&self) -> String {
        let mut text = format!("{}@{}", self.entry.name, self.entry.revision);
        for param in self
            .entry
            .params
            .iter()
            .filter(|it| !self.text(it.name).is_empty())
        {
            let _ = write!(text, ":{}={}", param.name, self.value(param.name));
        }
        text
    }

    fn value(&self, key: &str) -> Value {
        let position = self.position(key).expect("code asks for declared names");
        let default = || self.entry.params[position].kind.default();
        self.given[position].clone().unwrap_or_else(default)
    }

    fn position(&self, key: &str) -> Result<usize, Problem> {
        let names = || self.entry.params.iter().map(|param| param.name);
        let name = self.entry.name;
        let position = names().position(|known| known.eq_ignore_ascii_case(key));
        position.ok_or_else(|| match self.entry.params {
            [] => Problem::new(format!("`{name}` has no parameters")),
            // The strategy itself was found, which is what callers need to know.
            _ => Problem::unknown(&format!("`{name}` parameter"), key, names())
                .of_kind(ProblemKind::Invalid),
        })
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.entry.name)?;
        if self.revision_given {
            write!(f, "@{}", self.entry.revision)?;
        }
        for (param, given) in self.entry.params.iter().zip(&self.given) {
            if let Some(value) = given {
                write!(f, ":{}={value}", param.name)?;
            }
        }
        Ok(())
    }
}

impl Kind {
    pub fn is_path(&self) -> bool {
        matches!(self, Kind::Path | Kind::OptionalPath)
    }

    fn read(&self, text: &str) -> Option<Value> {
        // Adding zero turns -0 into 0, so that equal settings get equal labels.
        let number = || Some(text.replace('_', "").parse::<f64>().ok()? + 0.0);
        match *self {
            Kind::Real { min, max, .. } => number()
                .filter(|number| (min..=max).contains(number))
                .map(Value::Number),
            Kind::Whole { min, max, .. } => without_thousands(text)
                .replace('_', "")
                .parse::<f64>()
                .ok()
                .map(|number| number + 0.0)
                .filter(|number| number.fract() == 0.0)
                .filter(|number| (f64::from(min)..=f64::from(max)).contains(number))
                .map(Value::Number),
            Kind::Choice(words) => words
                .iter()
                .find(|word| word.eq_ignore_ascii_case(text))
                .map(|&word| Value::Text(word.to_owned())),
            Kind::Path | Kind::OptionalPath => {
                (!text.is_empty()).then(|| Value::Text(text.to_owned()))
            }
        }
    }

    fn default(&self) -> Value {
        match *self {
            Kind::Real { default, .. } => Value::Number(default),
            Kind::Whole { default, .. } => Value::Number(f64::from(default)),
            Kind::Choice(words) => Value::Text(words[0].to_owned()),
            Kind::Path | Kind::OptionalPath => Value::Text(String::new()),
        }
    }

    /// The default as a user would write it; empty if there is none.
    pub fn default_text(&self) -> String {
        self.default().to_string()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Real { min, max, .. } => write!(f, "a number from {min} to {max}"),
            Kind::Whole { min, max, .. } => write!(f, "a whole number from {min} to {max}"),
            Kind::Choice(words) => write!(f, "one of {}", words.join(", ")),
            Kind::Path | Kind::OptionalPath => f.write_str("a file's path"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Text(text) => text.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn hunter(revision: u32, params: &'static [Param]) -> Entry {
        Entry {
            name: "hunter",
            aliases: &["hard"],
            revision,
            about: "",
            params,
        }
    }

    const fn focus(default: f64) -> Param {
        let (min, max) = (0.0, 1.0);
        Param {
            name: "focus",
            about: "",
            kind: Kind::Real { min, max, default },
        }
    }

    static AIS: Catalogue = Catalogue {
        noun: "AI",
        entries: &[hunter(1, &[focus(0.25)]), hunter(2, &[focus(0.5)])],
    };

    #[test]
    fn the_bare_name_is_the_newest_revision_and_old_ones_keep_their_defaults() {
        assert_eq!(AIS.parse("hunter").unwrap().pinned(), "hunter@2:focus=0.5");
        assert_eq!(AIS.parse("hunter@1").unwrap().number("focus"), 0.25);
    }

    #[test]
    fn labels_use_the_main_name_and_only_what_was_set() {
        let label = |text| AIS.parse(text).unwrap().to_string();
        assert_eq!(label(" HARD "), "hunter");
        assert_eq!(label("Hunter@1 : Focus = .40"), "hunter@1:focus=0.4");
    }

    #[test]
    fn faults_are_named() {
        for (text, expected) in [
            ("huntr", "did you mean `hunter`?"),
            ("hunter@3", "the newest is `hunter@2`"),
            ("hunter:focus=2", "from 0 to 1, not `2`"),
            ("hunter:focus=nan", "not `nan`"),
            ("hunter:focus=0,4", "write decimals with a point"),
            ("hunter:focus=0.3,blunder=0.2", "join parameters with `:`"),
            ("hunter,focus=0.3", "after a name and a colon"),
            ("hunter:fokus=1", "did you mean `focus`?"),
            ("hunter:focus", "write `name=value`"),
            ("hunter:focus=1:focus=0", "given twice"),
        ] {
            let message = AIS.parse(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
