//! The rule sets and their revisions, in one table of differences, and what wins a game.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::problem::{Problem, excerpt};

/// All that differs between rule sets. The referee asks for a rule, never for a name or a
/// revision. A released row never changes: a corrected rule is a new field and a new row.
#[derive(Debug)]
pub(crate) struct Differences {
    pub name: &'static str,
    pub revision: u8,
    /// An attack hits only on more than its target number.
    pub must_beat_target_number: bool,
    pub minimum_range: bool,
    pub secondary_targets: bool,
    pub aimed_shots: bool,
    /// Torsos twist in a phase of their own, before anyone declares fire.
    pub reaction_phase: bool,
    /// Any arms with weapons can flip, even while the torso is twisted.
    pub any_arms_flip: bool,
    /// The larger side moves its whole surplus first.
    pub surplus_moves_first: bool,
    /// Physical attacks go by piloting skill, and include blades, pushes, charges and death from
    /// above. Otherwise there are only punches and kicks, at a fixed number.
    pub all_physical_attacks: bool,
    pub least_jump_heat: u8,
    /// A jump that ends in rubble calls for a piloting roll.
    pub rolls_for_landing_in_rubble: bool,
    /// A blow with a limb that is under water does half damage, rounded up.
    pub water_halves_blows: bool,
    /// A flooded leg counts as destroyed. Otherwise its actuators count as hit.
    pub flooded_leg_is_lost: bool,
    /// The first hit on a heavy-duty gyro calls for a piloting roll.
    pub rolls_for_any_gyro_hit: bool,
    /// A mech's own stealth armour, while it is on, jams its Artemis and its ATMs.
    pub stealth_jams_own_guidance: bool,
    /// Triple strength doubles a blow before damaged actuators halve it, so it is rounded once.
    pub doubles_before_halving: bool,
    /// A hatchet or sword can strike a prone mech on the same level.
    pub blades_reach_prone: bool,
    /// Sides start on their own edges if they can meet from there, by jumping too. Otherwise both
    /// start in the largest area that can be walked about in.
    pub starts_on_cut_off_edges: bool,
}

const STANDARD_1: Differences = Differences {
    name: "standard",
    revision: 1,
    must_beat_target_number: false,
    minimum_range: true,
    secondary_targets: true,
    aimed_shots: true,
    reaction_phase: false,
    any_arms_flip: false,
    surplus_moves_first: false,
    all_physical_attacks: true,
    least_jump_heat: 3,
    rolls_for_landing_in_rubble: false,
    water_halves_blows: false,
    flooded_leg_is_lost: true,
    rolls_for_any_gyro_hit: true,
    stealth_jams_own_guidance: false,
    doubles_before_halving: false,
    blades_reach_prone: true,
    starts_on_cut_off_edges: false,
};

const STANDARD_2: Differences = Differences {
    revision: 2,
    rolls_for_landing_in_rubble: true,
    water_halves_blows: true,
    flooded_leg_is_lost: false,
    rolls_for_any_gyro_hit: false,
    stealth_jams_own_guidance: true,
    doubles_before_halving: true,
    blades_reach_prone: false,
    starts_on_cut_off_edges: true,
    ..STANDARD_1
};

/// The primer is a short summary of the game, with the standard rules wherever it is silent.
const fn primer(standard: Differences) -> Differences {
    Differences {
        name: "primer",
        must_beat_target_number: true,
        minimum_range: false,
        secondary_targets: false,
        aimed_shots: false,
        reaction_phase: true,
        any_arms_flip: true,
        surplus_moves_first: true,
        all_physical_attacks: false,
        least_jump_heat: 0,
        ..standard
    }
}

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
    /// Each rule set's revisions in rising order.
    pub const ALL: [RuleSet; 4] = [
        RuleSet::PRIMER_1,
        RuleSet::PRIMER,
        RuleSet::STANDARD_1,
        RuleSet::STANDARD,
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
