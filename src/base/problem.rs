//! The crate's one error: what is wrong, and where.

use std::fmt;

/// A fault in some input, or a reason why a run could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    /// The input is well formed, but asks for a rule or an item that is not implemented.
    pub(crate) unsupported: bool,
}

impl Problem {
    /// A problem with no place yet.
    pub fn new(message: impl Into<String>) -> Self {
        Problem {
            file: None,
            line: None,
            message: message.into(),
            unsupported: false,
        }
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Problem {
            unsupported: true,
            ..Problem::new(message)
        }
    }

    /// "unknown `what` `name`", with the nearest known name, or all of them if they are few.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        const MOST_LISTED: usize = 16;
        let mut known: Vec<&str> = known.into_iter().collect();
        known.dedup();
        let advice = match nearest(name, &known) {
            Some(near) => format!("; did you mean `{near}`?"),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                format!("; choose from {}", known.join(", "))
            }
            None => String::new(),
        };
        Problem::new(format!("unknown {what} `{}`{advice}", excerpt(name)))
    }

    /// How `check` classes the input that has this problem.
    pub(crate) fn status(&self) -> &'static str {
        if self.unsupported {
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
        self.file.get_or_insert_with(|| file.to_string());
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
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 80;
    match text.char_indices().nth(MOST_CHARS) {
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
    fn the_innermost_place_is_kept() {
        let inner = Problem::new("bad").at_line(3).in_file("unit.mtf");
        let outer = inner.at_line(9).in_file("duel.toml");
        assert_eq!(outer.to_string(), "unit.mtf:3: bad");
    }
}
