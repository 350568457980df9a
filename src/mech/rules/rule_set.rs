//! A rule set by its name and revision, and what wins a game.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::differences::{CORE_1, Differences, STANDARD_1, STANDARD_2, primer};
use crate::base::problem::{Problem, excerpt};

/// One revision of a rule set. It displays as `standard@1`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct RuleSet(&'static Differences);

impl RuleSet {
    pub const PRIMER_1: RuleSet = RuleSet(&primer(STANDARD_1));
    pub const STANDARD_1: RuleSet = RuleSet(&STANDARD_1);
    /// The newest revisions, which the bare names stand for.
    pub const PRIMER: RuleSet = RuleSet(&primer(STANDARD_2));
    pub const STANDARD: RuleSet = RuleSet(&STANDARD_2);
    pub const CORE: RuleSet = RuleSet(&CORE_1);
    /// Each rule set's revisions in rising order.
    pub const ALL: [RuleSet; 5] = [
        RuleSet::PRIMER_1,
        RuleSet::PRIMER,
        RuleSet::STANDARD_1,
        RuleSet::STANDARD,
        RuleSet::CORE,
    ];

    /// The least roll with which an attack hits.
    #[inline]
    pub fn to_hit(self, target_number: i8) -> i8 {
        target_number + i8::from(self.must_beat_target_number)
    }

    /// The bare name if this is the newest revision, as a user would write it.
    pub fn label(self) -> String {
        match self.name.parse() == Ok(self) {
            true => self.name.to_owned(),
            false => self.to_string(),
        }
    }
}

impl Default for RuleSet {
    fn default() -> RuleSet {
        RuleSet::PRIMER
    }
}

impl Deref for RuleSet {
    type Target = Differences;

    #[inline]
    fn deref(&self) -> &Differences {
        self.0
    }
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &RuleSet) -> bool {
        (self.name, self.revision) == (other.name, other.revision)
    }
}

impl Eq for RuleSet {}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.revision)
    }
}

/// Reads what a user wrote: the bare name is the newest revision.
impl FromStr for RuleSet {
    type Err = Problem;

    fn from_str(text: &str) -> Result<RuleSet, Problem> {
        let (name, revision) = match text.split_once('@') {
            Some((name, revision)) => (name.trim(), Some(revision.trim())),
            None => (text.trim(), None),
        };
        let is_named = |set: &RuleSet| set.name.eq_ignore_ascii_case(name);
        let mut revisions = RuleSet::ALL.into_iter().filter(is_named);
        let Some(newest) = revisions.clone().next_back() else {
            let names = RuleSet::ALL.map(|set| set.name);
            return Err(Problem::unknown("rule set", name, names));
        };
        let Some(revision) = revision else {
            return Ok(newest);
        };
        let wanted = revisions.find(|set| revision.parse() == Ok(set.revision));
        wanted.ok_or_else(|| {
            Problem::new(format!(
                "`{}` has no revision `{}`; the newest is `{newest}`",
                newest.name,
                excerpt(revision)
            ))
        })
    }
}

/// In stored runs and in events the bare name is the first revision, which was written before
/// there were others.
impl From<RuleSet> for String {
    fn from(set: RuleSet) -> String {
        match set.revision {
            1 => set.name.to_owned(),
            _ => set.to_string(),
        }
    }
}

impl TryFrom<String> for RuleSet {
    type Error = Problem;

    fn try_from(text: String) -> Result<RuleSet, Problem> {
        match text.contains('@') {
            true => text.parse(),
            false => format!("{text}@1").parse(),
        }
    }
}

/// When a mech counts as lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Victory {
    #[default]
    Destroyed,
    Crippled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub set: RuleSet,
    pub victory: Victory,
    pub max_turns: u16,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_name_is_the_newest_revision_when_typed_and_the_first_when_stored() {
        assert_eq!(" Standard ".parse(), Ok(RuleSet::STANDARD));
        assert_eq!("primer@1".parse(), Ok(RuleSet::PRIMER_1));
        assert_eq!(
            RuleSet::try_from("standard".to_owned()),
            Ok(RuleSet::STANDARD_1)
        );
        for set in RuleSet::ALL {
            assert_eq!(RuleSet::try_from(String::from(set)), Ok(set));
            assert_eq!(set.label().parse(), Ok(set));
        }
        let refusal = "standard@3".parse::<RuleSet>().unwrap_err().to_string();
        assert!(refusal.ends_with("the newest is `standard@2`"), "{refusal}");
    }
}
