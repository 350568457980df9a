//! BattleTech's flags.

use std::ops::RangeInclusive;

use clap::Args;

use super::any_game::FlagsOfGame;
use crate::base::problem::Problem;
use crate::cli::Context;
use crate::games::mech::scenario::{
    Filter, Library, MechDraft, Roster, SideDraft, maps, mech_values,
};
use crate::mech::{AgentFactory, Skill, TACTICS, TechBase, Victory};
use crate::scenario::{Draft, GameDraft, Given, find_strategy, values};

/// Who fights when a study names no sides.
const DEFAULT_UNIT: &str = "Phoenix Hawk PXH-1";

#[derive(Args, Default, PartialEq)]
pub struct UnitFlags {
    /// A folder or a zip of .mtf and .blk files to look names up in, ahead of the built-in units
    #[arg(long, value_name = "PATH")]
    pub units: Vec<String>,
}

/// All of BattleTech's flags but the rule set and the sides.
#[derive(Args)]
#[command(next_help_heading = "BattleTech")]
pub struct BattleFlags {
    /// One tactic for all, or a list with one for each side; a lone side meets itself under each
    /// (see `list tactics`) [default: veteran]
    #[arg(long, value_name = "SPEC")]
    tactic: Vec<String>,
    /// Gunnery/piloting for all, or a list with one for each side [default: 4/5]
    #[arg(long, value_name = "G/P", value_delimiter = ',', value_parser = mech_values::skill)]
    skill: Vec<Skill>,
    /// A built-in map, a .board file or random[:woods=0.2...]. Commas join sheets from west to
    /// east, and a further --map adds a row to the south [default: open]
    #[arg(long, value_name = "MAP")]
    map: Vec<String>,
    /// Play terrain that is not modelled as the nearest that is, and units that are played in part
    #[arg(long)]
    approximate: bool,
    /// Play a force without the units that cannot be played, and say which
    #[arg(long)]
    skip_unsupported: bool,
    /// When a unit is lost [default: destroyed]
    #[arg(long, value_name = "destroyed|crippled", value_parser = mech_values::victory)]
    victory: Option<Victory>,
    /// The turn after which a game is a draw [default: 40]
    #[arg(long, value_name = "N", value_parser = mech_values::max_turns)]
    max_turns: Option<u16>,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    filter: FilterFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Narrowing a folder of units")]
pub struct FilterFlags {
    /// Only these weights, such as 50..75
    #[arg(long, value_name = "RANGE", value_parser = values::bounds)]
    tons: Option<RangeInclusive<u32>>,
    /// Only these Battle Values, such as 1000..1500
    #[arg(long, value_name = "RANGE", value_parser = values::bounds)]
    bv: Option<RangeInclusive<u32>>,
    /// Only these years of introduction, such as ..3025
    #[arg(long, value_name = "RANGE", value_parser = values::bounds)]
    year: Option<RangeInclusive<u32>>,
    /// Only this tech base
    #[arg(long, value_name = "inner-sphere|clan|mixed", value_parser = mech_values::tech_base)]
    tech: Option<TechBase>,
    /// Only these kinds of unit, with commas between; `vehicle` is one that is no VTOL
    #[arg(long, value_name = "mech|vehicle|vtol", value_delimiter = ',', value_parser = mech_values::kind)]
    kind: Vec<&'static str>,
    /// Only units whose name holds this, in any letter case; give it again for more
    #[arg(long, value_name = "TEXT")]
    name: Vec<String>,
}

/// For commands that take either game.
#[derive(Args)]
#[command(next_help_heading = "BattleTech")]
pub struct MechFlags {
    /// A side, as `mech` takes it; give one for each, in place of the scenario's
    #[arg(long, value_name = "SIDE")]
    side: Vec<String>,
    #[command(flatten)]
    battle: BattleFlags,
}

impl UnitFlags {
    fn paths(&self) -> Vec<Given> {
        self.units.iter().map(Given::typed).collect()
    }

    pub fn library(&self) -> Result<Library, Problem> {
        Library::new(&self.paths())
    }

    /// Other games' scenarios are left as they are.
    pub fn apply(&self, draft: &mut Draft) {
        if let Some(mech) = draft.game_mut::<MechDraft>() {
            mech.unit_paths.extend(self.paths());
        }
    }
}

impl FilterFlags {
    pub fn filter(&self) -> Filter {
        self.over(Filter::default())
    }

    fn over(&self, own: Filter) -> Filter {
        Filter {
            tons: self.tons.clone().or(own.tons),
            battle_value: self.bv.clone().or(own.battle_value),
            year: self.year.clone().or(own.year),
            tech: self.tech.or(own.tech),
            kinds: if self.kind.is_empty() {
                own.kinds
            } else {
                self.kind.clone()
            },
            names: if self.name.is_empty() {
                own.names
            } else {
                self.name.clone()
            },
        }
    }
}

impl BattleFlags {
    pub fn apply(
        &self,
        rules: Option<&str>,
        sides: &[String],
        mech: &mut MechDraft,
    ) -> Result<(), Problem> {
        if !sides.is_empty() {
            mech.sides = sides
                .iter()
                .map(|word| SideDraft::of(Roster::from_word(Given::typed(word))))
                .collect();
        }
        if !self.map.is_empty() {
            mech.map = self
                .map
                .iter()
                .map(Given::typed)
                .map(maps::split_row)
                .collect();
        }
        mech.rules = rules.map(mech_values::rule_set).transpose()?.or(mech.rules);
        mech.approximate |= self.approximate;
        mech.skip_unsupported |= self.skip_unsupported;
        mech.victory = self.victory.or(mech.victory);
        mech.max_turns = self.max_turns.or(mech.max_turns);
        mech.unit_paths.extend(self.units.paths());
        mech.filter = self.filter.over(std::mem::take(&mut mech.filter));
        let tactics = Given::typed_list(&self.tactic);
        if tactics.len() > 1 {
            mech.mirror(&tactics);
        }
        share_out(
            "--tactic",
            &tactics,
            &mut mech.tactic,
            &mut mech.sides,
            SideDraft::set_tactic,
        )?;
        share_out(
            "--skill",
            &self.skill,
            &mut mech.skill,
            &mut mech.sides,
            SideDraft::set_skill,
        )
    }
}

/// Gives each side its value, or all sides and the default the only one.
fn share_out<T: Clone>(
    flag: &str,
    values: &[T],
    default: &mut Option<T>,
    sides: &mut [SideDraft],
    set: fn(&mut SideDraft, T),
) -> Result<(), Problem> {
    match values {
        [] => {}
        [only] => *default = Some(only.clone()),
        _ if values.len() == sides.len() => {}
        _ => {
            return Err(Problem::new(format!(
                "`{flag}` has {} values for {} sides: give one for all, or one for each",
                values.len(),
                sides.len()
            )));
        }
    }
    for (side, value) in sides.iter_mut().zip(values.iter().cycle()) {
        set(side, value.clone());
    }
    Ok(())
}

impl FlagsOfGame for MechFlags {
    fn title(&self) -> &'static str {
        "BattleTech"
    }

    fn first_given(&self, context: &Context) -> Option<String> {
        context.call.first_of::<MechFlags>()
    }

    fn apply(&self, rules: Option<&str>, draft: &mut Draft) -> Option<Result<(), Problem>> {
        Some(self.battle.apply(rules, &self.side, draft.game_mut()?))
    }

    /// Two sides of the opponent's units, so that only what is studied differs.
    fn stand_in(
        &self,
        rival: Option<&str>,
        against: &mut Option<Given>,
        context: &Context,
    ) -> Box<dyn GameDraft> {
        let default = Given::typed(DEFAULT_UNIT);
        let opponent = against
            .take_if(|_| self.side.is_empty())
            .unwrap_or(default.clone());
        let external = context.external.names::<AgentFactory>();
        // A single unit of a comparison takes the place of the first side's only one.
        let compares_units =
            rival.is_some_and(|it| find_strategy(it, &TACTICS, &external).is_err());
        let first = Roster::from_word(if compares_units {
            default
        } else {
            opponent.clone()
        });
        let sides = vec![
            SideDraft {
                name: Some("Challenger".to_owned()),
                ..SideDraft::of(first)
            },
            SideDraft::of(Roster::from_word(opponent)),
        ];
        Box::new(MechDraft {
            sides,
            ..MechDraft::default()
        })
    }
}
