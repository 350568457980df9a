//! The crate's one error: what is wrong, and where.

use std::fmt;

/// A fault in some input, or a reason why a run could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    pub(crate) kind: ProblemKind,
    /// Further faults that were found in the same input.
    others: Box<[Problem]>,
}

/// What code may need to know of a problem. It never looks at the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    Invalid,
    /// The input is well formed, but asks for a rule or an item that is not implemented.
    Unsupported,
    /// A name that is like none of the known ones.
    UnknownName,
    /// A name that is close to a known one, which the message suggests.
    MisspeltName,
}

impl Problem {
    /// A problem with no place yet.
    pub fn new(message: impl Into<String>) -> Self {
        Problem {
            file: None,
            line: None,
            message: message.into(),
            kind: ProblemKind::Invalid,
            others: Box::default(),
        }
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Problem::new(message).of_kind(ProblemKind::Unsupported)
    }

    #[must_use]
    pub(crate) fn of_kind(self, kind: ProblemKind) -> Self {
        Problem { kind, ..self }
    }

    /// The most faults that one problem lists. A reader may stop once it has found more.
    pub(crate) const MAX_TOLD: usize = 200;

    /// All these problems as one, each told once; `Ok` if there are none.
    pub(crate) fn all(problems: impl IntoIterator<Item = Problem>) -> Result<(), Problem> {
        let mut distinct: Vec<Problem> = Vec::new();
        for mut first in problems {
            let others = std::mem::take(&mut first.others);
            for problem in [first].into_iter().chain(others) {
                if distinct.len() <= Self::MAX_TOLD && !distinct.contains(&problem) {
                    distinct.push(problem);
                }
            }
        }
        if let Some(last) = distinct.get_mut(Self::MAX_TOLD) {
            last.message += " (any further faults are not listed)";
        }
        let mut distinct = distinct.into_iter();
        distinct.next().map_or(Ok(()), |first| {
            Err(Problem {
                others: distinct.collect(),
                ..first
            })
        })
    }

    /// Each fault that this problem stands for, on its own.
    pub(crate) fn each(&self) -> impl Iterator<Item = Problem> {
        let first = Problem {
            others: Box::default(),
            ..self.clone()
        };
        [first].into_iter().chain(self.others.iter().cloned())
    }

    pub(crate) fn is_unsupported(&self) -> bool {
        self.kind == ProblemKind::Unsupported
    }

    /// Whether it is about a name that was not found.
    pub(crate) fn is_about_a_name(&self) -> bool {
        matches!(
            self.kind,
            ProblemKind::UnknownName | ProblemKind::MisspeltName
        )
    }

    /// Says what the problem is about, ahead of its message.
    #[must_use]
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    /// "unknown `what` `name`", with the nearest known name, or all of them if they are few.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        const MAX_LISTED: usize = 16;
        let mut known: Vec<&str> = known.into_iter().collect();
        known.dedup();
        let near = nearest(name, &known);
        let kind = near.map_or(ProblemKind::UnknownName, |_| ProblemKind::MisspeltName);
        let advice = match near {
            Some(near) => format!("; did you mean `{near}`?"),
            None if (1..=MAX_LISTED).contains(&known.len()) => {
                format!("; choose from {}", known.join(", "))
            }
            None => String::new(),
        };
        Problem::new(format!("unknown {what} `{}`{advice}", excerpt(name))).of_kind(kind)
    }

    /// How `check` classes the input that has this problem.
    pub(crate) fn status(&self) -> &'static str {
        if self.is_unsupported() {
            "unsupported"
        } else {
            "invalid"
        }
    }

    /// Sets the line (from 1), unless the problem already has a place.
    #[must_use]
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        if self.file.is_none() {
            self.line.get_or_insert(line);
        }
        self.others = self.others.into_iter().map(|it| it.at_line(line)).collect();
        self
    }

    /// Sets the line to the one that holds byte `offset` of `text`.
    #[must_use]
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = text.bytes().take(offset);
        self.at_line(1 + before.filter(|&byte| byte == b'\n').count())
    }

    /// Sets the file, unless the problem already names one.
    #[must_use]
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        let file = file.to_string();
        self.others = self
            .others
            .into_iter()
            .map(|it| it.in_file(file.as_str()))
            .collect();
        self.file.get_or_insert(file);
        self
    }

    /// A TOML error in our own form: one line, and a suggestion for a misspelt key.
    pub(crate) fn from_toml(error: &toml::de::Error, text: &str) -> Self {
        let message = error.message().trim();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let problem = match (message.split(' ').take(2).collect::<Vec<_>>()[..]).as_ref() {
            ["unknown", "field"] => Problem::unknown("key", quoted.next().unwrap_or(""), quoted),
            ["unknown", "variant"] => {
                Problem::unknown("value", quoted.next().unwrap_or(""), quoted)
            }
            ["missing", "field"] => Problem::new(message.replacen("field", "key", 1)),
            _ => Problem::new(message.replace('\n', "; ")),
        };
        match error.span() {
            Some(span) => problem.at_offset(text, span.start),
            None => problem,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)?;
        self.others
            .iter()
            .try_for_each(|other| write!(f, "\n{other}"))
    }
}

impl std::error::Error for Problem {}

/// Gathers the faults of one input, so that they are all reported together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faults(Vec<Problem>);

impl Faults {
    pub fn add(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// The value, or `None` after noting the problem.
    pub fn take<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All the faults so far, in the order of their lines.
    pub fn check(&self) -> Result<(), Problem> {
        let mut faults: Vec<Problem> = self.0.iter().flat_map(Problem::each).collect();
        faults.sort_by_key(|fault| (fault.file.clone(), fault.line));
        Problem::all(faults)
    }

    /// `value`, which may only be absent because of a fault, if there was no fault.
    pub fn finish<T>(&self, value: Option<T>) -> Result<T, Problem> {
        self.check()?;
        Ok(value.expect("a value is only missing after a fault"))
    }
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The known name that `name` is most likely a slip for, or the start of.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = excerpt(name).to_lowercase();
    let length = name.chars().count();
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    let closest = known.iter().copied().min_by_key(|known| distance(known))?;
    if distance(closest) <= length.div_ceil(3) {
        return Some(closest);
    }
    let holds_name = |known: &&str| length >= 3 && known.to_lowercase().contains(&name);
    known.iter().copied().find(holds_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_name_gets_the_nearest_or_the_choices() {
        let message = |name| Problem::unknown("AI", name, ["sailor", "admiral"]).to_string();
        assert_eq!(
            message("admrial"),
            "unknown AI `admrial`; did you mean `admiral`?"
        );
        assert_eq!(
            message("zzz"),
            "unknown AI `zzz`; choose from sailor, admiral"
        );
    }

    #[test]
    fn several_faults_are_told_once_each_with_their_places() {
        let faults = [
            Problem::new("one").at_line(2),
            Problem::new("two"),
            Problem::new("two"),
        ];
        let all = Problem::all(faults)
            .unwrap_err()
            .at_line(7)
            .in_file("a.toml");
        assert_eq!(all.to_string(), "a.toml:2: one\na.toml:7: two");
    }

    #[test]
    fn the_innermost_place_is_kept() {
        let inner = Problem::new("bad").at_line(3).in_file("unit.mtf");
        let outer = inner.at_line(9).in_file("duel.toml");
        assert_eq!(outer.to_string(), "unit.mtf:3: bad");
    }
}
