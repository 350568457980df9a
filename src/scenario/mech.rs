//! Resolves the map and the sides of a BattleTech scenario.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::draft::{Filter, Given, MechDraft, Place, Roster, SideDraft, UnitDraft};
use super::library::{Library, unit_files};
use super::resolve::{Resolver, Skipped, strategy};
use super::{files, maps};
use crate::arena::plan::{MechSetting, Player, Schedule, Setting, Strategy};
use crate::base::problem::Problem;
use crate::mech::{
    Design, RuleSet, Rules, Skill, TACTICS, Unit, Victory, built_in_designs, mul_warnings, read_mul,
};

const DEFAULT_TACTIC: &str = "veteran";
const DEFAULT_MAX_TURNS: u16 = 40;

impl Resolver<'_> {
    pub(super) fn mech(
        &mut self,
        draft: &MechDraft,
        place: &Place,
    ) -> Result<(Setting, Vec<Player>, Schedule), Problem> {
        let (map_name, maps) = maps::resolve(&draft.map, draft.approximate, &mut self.warnings)?;
        self.library = Library::new(&draft.unit_paths)?;
        let has_collection = draft
            .sides
            .iter()
            .any(|it| matches!(it.roster, Roster::Each(_)));
        if draft.filter != Filter::default() && !has_collection {
            let message = "a filter narrows a folder of units, but no side is a folder";
            return Err(place.blame(Problem::new(message)));
        }
        let mut players = Vec::new();
        for side in &draft.sides {
            players.extend(self.side(draft, side)?);
        }
        if players.is_empty() {
            return Err(place.blame(Problem::new(
                "there are no sides: add two `[[side]]` tables",
            )));
        }
        let rules = Rules {
            set: draft.rules.unwrap_or(RuleSet::PRIMER),
            victory: draft.victory.unwrap_or(Victory::Destroyed),
            max_turns: draft.max_turns.unwrap_or(DEFAULT_MAX_TURNS),
        };
        let setting = Setting::Mech(MechSetting {
            rules,
            map_name,
            maps,
        });
        Ok((setting, players, Schedule::RoundRobin))
    }

    pub(super) fn mech_opponent(
        &mut self,
        draft: &MechDraft,
        given: &Given,
    ) -> Result<Player, Problem> {
        let players = self.side(draft, &SideDraft::of(Roster::from_word(given.clone())))?;
        let one = <[Player; 1]>::try_from(players).map(|[player]| player);
        one.map_err(|_| Problem::new("this must be one side, not a folder of them"))
    }

    pub(super) fn tactic(&self, given: &Given) -> Result<Strategy, Problem> {
        given.read(|text| strategy(text, &TACTICS, &self.guests.tactics))
    }

    fn side(&mut self, draft: &MechDraft, side: &SideDraft) -> Result<Vec<Player>, Problem> {
        let default_tactic = Given::typed(DEFAULT_TACTIC);
        let tactic = side.tactic.as_ref().or(draft.tactic.as_ref());
        let tactic = self.tactic(tactic.unwrap_or(&default_tactic))?;
        let given_skill = side.skill.or(draft.skill);
        let skill = given_skill.unwrap_or_default();
        let player = |name: String, units: Vec<Unit>| Player {
            name: side.name.clone().unwrap_or(name),
            strategy: tactic.clone(),
            placement: None,
            units,
            swept: Vec::new(),
        };
        Ok(match &side.roster {
            Roster::Units(units) => {
                let units = units.iter().map(|unit| self.unit(unit, skill));
                let units: Vec<Unit> = units.collect::<Result<_, _>>()?;
                vec![player(force_name(&units), units)]
            }
            Roster::Force(file) => {
                let (mut units, warnings) = self.library.force(file)?;
                self.warnings.extend(warnings);
                for unit in &mut units {
                    unit.skill = given_skill.unwrap_or(unit.skill);
                }
                vec![player(files::stem(&file.path()), units)]
            }
            Roster::Each(source) => {
                let designs = source.read(|_| self.collection(source, &draft.filter))?;
                let alone = |design: Arc<Design>| {
                    let name = design.name().to_owned();
                    player(
                        name,
                        vec![Unit {
                            design,
                            skill,
                            at: None,
                            facing: None,
                        }],
                    )
                };
                designs.into_iter().map(alone).collect()
            }
        })
    }

    fn unit(&self, draft: &UnitDraft, skill: Skill) -> Result<Unit, Problem> {
        Ok(Unit {
            design: self.library.find(&draft.unit)?,
            skill: Skill {
                gunnery: draft.gunnery.unwrap_or(skill.gunnery),
                piloting: draft.piloting.unwrap_or(skill.piloting),
            },
            at: draft.at,
            facing: draft.facing,
        })
    }

    /// The playable units of a folder or a zip that pass the filter.
    fn collection(&mut self, source: &Given, filter: &Filter) -> Result<Vec<Arc<Design>>, Problem> {
        let mut designs = Vec::new();
        if source.value.eq_ignore_ascii_case(Roster::BUILT_IN) {
            designs.extend_from_slice(built_in_designs());
        } else {
            let found = unit_files(&source.path())?;
            for file in &found {
                match self.library.design(file) {
                    Ok(design) => designs.push(design),
                    Err(mut problem) => {
                        // It goes into a CSV file, which must not depend on where the folder lies.
                        problem.message = problem.message.replace(&file.path, &file.name);
                        self.skipped.push(Skipped {
                            file: file.name.clone(),
                            problem,
                        });
                    }
                }
            }
            // So that `against` can name a unit of the folder that the filter leaves out.
            self.library.add(found);
        }
        let name = &source.value;
        if let ([], [first, ..]) = (&designs[..], &self.skipped[..]) {
            let problem = &first.problem;
            return Err(Problem::new(format!(
                "no unit of `{name}` can be played; the first: {problem}"
            )));
        }
        designs.retain(|design| filter.admits(design));
        if designs.is_empty() {
            return Err(Problem::new(format!(
                "no unit of `{name}` passes the filter"
            )));
        }
        Ok(designs)
    }
}

impl Library {
    /// The units of a `.mul` file, and warnings of what in it is not played.
    pub fn force(&self, file: &Given) -> Result<(Vec<Unit>, Vec<String>), Problem> {
        let read = |text: &str| {
            let units = read_mul(text, &mut |name| self.named(name))?;
            let placed = |warning| format!("{}: {warning}", file.path().display());
            Ok((units, mul_warnings(text).into_iter().map(placed).collect()))
        };
        file.read(|_| files::parse(&file.path(), read))
    }
}

impl Filter {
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
            && self.tech.is_none_or(|tech| tech == design.tech_base())
    }
}

pub(super) fn force_name(units: &[Unit]) -> String {
    let names: Vec<&str> = units.iter().map(|unit| unit.design.name()).collect();
    match names[..] {
        [first, _, _, ..] => format!("{first} + {} more", names.len() - 1),
        _ => names.join(" + "),
    }
}
