//! A BattleTech scenario as a user gave it.

use std::ops::RangeInclusive;

use super::change::Change;
use crate::mech::{Design, Edge, Facing, Hex, Mark, RuleSet, Skill, TechBase, Victory, Zone};
use crate::scenario::{Given, files};

#[derive(Clone, Debug, Default)]
pub struct MechDraft {
    pub rules: Option<RuleSet>,
    pub victory: Option<Victory>,
    pub max_turns: Option<u16>,
    /// Rows of sheets, from the north-west.
    pub map: Vec<Vec<Given>>,
    /// Whether terrain that is not modelled may be played as the nearest that is, and units in part.
    pub approximate: bool,
    pub skip_unsupported: bool,
    pub unit_paths: Vec<Given>,
    pub filter: Filter,
    /// For sides that name none.
    pub tactic: Option<Given>,
    pub skill: Option<Skill>,
    pub sides: Vec<SideDraft>,
}

#[derive(Clone, Debug)]
pub struct SideDraft {
    pub name: Option<String>,
    pub tactic: Option<Given>,
    pub skill: Option<Skill>,
    pub roster: Roster,
    pub deploy: Option<Zone>,
    pub withdraw: Option<Withdrawal>,
    /// Made in turn, once its units are read.
    pub changes: Vec<Given<Change>>,
}

/// The value of `withdraw`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Withdrawal {
    Never,
    ToOwnEdge,
    To(Edge),
}

#[derive(Clone, Debug)]
pub enum Roster {
    Units(Vec<UnitDraft>),
    /// A `.mul` file.
    Force(Given),
    /// A side for each unit of a folder or a zip, or for each built-in one.
    Each(Given),
}

#[derive(Clone, Debug)]
pub struct UnitDraft {
    pub unit: Given,
    pub tactic: Option<Given>,
    pub gunnery: Option<u8>,
    pub piloting: Option<u8>,
    pub at: Option<Hex>,
    pub facing: Option<Facing>,
    /// In place of its side's.
    pub deploy: Option<Zone>,
    pub withdraw: Option<Withdrawal>,
    pub arrives: Option<u16>,
    pub network: Option<Given>,
    pub marks: Vec<Given<Mark>>,
}

/// Narrows the units of a [`Roster::Each`], or of a pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub tons: Option<RangeInclusive<u32>>,
    pub battle_value: Option<RangeInclusive<u32>>,
    pub year: Option<RangeInclusive<u32>>,
    pub tech: Option<TechBase>,
    /// Each as [`Design::kind`] gives it. None means any.
    pub kinds: Vec<&'static str>,
    /// A unit's name must hold one of these, in any letter case.
    pub names: Vec<String>,
}

impl UnitDraft {
    pub fn named(unit: Given) -> UnitDraft {
        UnitDraft {
            unit,
            tactic: None,
            gunnery: None,
            piloting: None,
            at: None,
            facing: None,
            deploy: None,
            withdraw: None,
            arrives: None,
            network: None,
            marks: Vec::new(),
        }
    }
}

impl MechDraft {
    /// Enters a lone side once under each tactic, and names it after that. A folder stays as it is.
    pub fn mirror(&mut self, tactics: &[Given]) {
        if let [side] = &self.sides[..]
            && !matches!(side.roster, Roster::Each(_))
        {
            let led_by = |tactic: &Given| {
                let mut side = side.clone();
                side.name = Some(tactic.value.clone());
                side.set_tactic(tactic.clone());
                side
            };
            self.sides = tactics.iter().map(led_by).collect();
        }
    }
}

impl SideDraft {
    /// For every pilot of the side, whatever its units say.
    pub fn set_skill(&mut self, skill: Skill) {
        self.skill = Some(skill);
        if let Roster::Units(units) = &mut self.roster {
            units
                .iter_mut()
                .for_each(|unit| (unit.gunnery, unit.piloting) = (None, None));
        }
        self.changes
            .retain(|it| !matches!(it.value, Change::Pilot { .. }));
    }

    /// For every unit of the side, whatever its units say.
    pub fn set_tactic(&mut self, tactic: Given) {
        self.tactic = Some(tactic);
        if let Roster::Units(units) = &mut self.roster {
            units.iter_mut().for_each(|unit| unit.tactic = None);
        }
    }

    pub fn of(roster: Roster) -> SideDraft {
        SideDraft {
            name: None,
            tactic: None,
            skill: None,
            roster,
            deploy: None,
            withdraw: None,
            changes: Vec::new(),
        }
    }
}

impl Roster {
    /// The word that stands for all the built-in mechs.
    pub const BUILT_IN: &str = "built-in";

    /// What one word means as a side: a force, a collection, or units joined by ` + `.
    pub fn from_word(word: Given) -> Roster {
        let path = word.path();
        if files::has_extension(&path, "mul") {
            Roster::Force(word)
        } else if path.is_dir()
            || files::has_extension(&path, "zip")
            || word.value.eq_ignore_ascii_case(Roster::BUILT_IN)
        {
            Roster::Each(word)
        } else if path.is_file() {
            Roster::Units(vec![UnitDraft::named(word)])
        } else {
            let unit = |name| UnitDraft::named(word.with(name));
            Roster::Units(word.value.split(" + ").map(unit).collect())
        }
    }
}

impl Filter {
    pub const KINDS: [&'static str; 3] = ["mech", "vehicle", "vtol"];

    pub fn admits(&self, design: &Design) -> bool {
        let within = |bounds: &Option<RangeInclusive<u32>>, value: Option<u32>| {
            bounds
                .as_ref()
                .is_none_or(|bounds| value.is_some_and(|it| bounds.contains(&it)))
        };
        within(&self.tons, Some(design.tons().into()))
            && within(
                &self.battle_value,
                Some(design.battle_value(Skill::default())),
            )
            && within(&self.year, design.year().map(u32::from))
            && (self.kinds.is_empty() || self.kinds.contains(&design.kind()))
            && self.tech.is_none_or(|tech| tech == design.tech_base())
            && (self.names.is_empty()
                || design.names().iter().any(|name| {
                    self.names
                        .iter()
                        .any(|part| name.to_lowercase().contains(&part.trim().to_lowercase()))
                }))
    }
}
