//! BattleTech's rules, maps and units in a plan, and the matchups that they make.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::tally::ForceTally;
use crate::arena::Outcome;
use crate::arena::plan::{
    MainFigure, Part, Plan, Player, Schedule, Setting, Strategy, StrategyCache,
};
use crate::arena::tally::{Details, Forfeited, GameData};
use crate::arena::{ExternalPlayers, Matchup};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::spec::{Catalogue, Entry, Param, Spec};
use crate::mech;

pub const NAME: &str = "mech";

/// What a sweep or a tuning may set for all the pilots of a side.
pub static PILOTS: Entry = Entry::new(
    "pilots",
    "",
    &[
        Param::whole("gunnery", "", [0, 4, mech::Skill::WORST as u32]),
        Param::whole("piloting", "", [0, 5, mech::Skill::WORST as u32]),
    ],
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MechSetting {
    pub rules: mech::Rules,
    pub map_name: String,
    /// Each game's seed picks one.
    maps: Vec<mech::Map>,
    #[serde(skip)]
    field: KeptField,
}

/// The maps' tables, which a run's games, its report and the rounds of a study all share. They
/// follow from the maps, so they take no part in a comparison.
#[derive(Clone, Default)]
struct KeptField(OnceLock<Result<Arc<mech::Battlefield>, Problem>>);

impl PartialEq for KeptField {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for KeptField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl MechSetting {
    pub fn new(rules: mech::Rules, map_name: String, maps: Vec<mech::Map>) -> MechSetting {
        MechSetting {
            rules,
            map_name,
            maps,
            field: KeptField::default(),
        }
    }

    pub fn maps(&self) -> &[mech::Map] {
        &self.maps
    }

    pub(crate) fn field(&self) -> Result<Arc<mech::Battlefield>, Problem> {
        let new = || mech::Battlefield::new(self.maps.clone()).map(Arc::new);
        self.field.0.get_or_init(new).clone()
    }

    pub(crate) fn battles(
        &self,
        plan: &Plan,
        pairings: &[BySide<usize>],
        external: &ExternalPlayers,
    ) -> Result<Vec<mech::Battle>, Problem> {
        let mut agents = StrategyCache::new(external, built_in_tactic);
        self.battles_of(plan, pairings, |_, tactic| agents.get(tactic))
    }

    /// `agent` is asked for a side's own tactic, and then for those of its units.
    fn battles_of<'a>(
        &self,
        plan: &'a Plan,
        pairings: &[BySide<usize>],
        mut agent: impl FnMut(Side, &'a Strategy) -> Result<mech::AgentFactory, Problem>,
    ) -> Result<Vec<mech::Battle>, Problem> {
        let field = self.field()?;
        let mut force = |side: Side, player: &'a Player| -> Result<mech::Force, Problem> {
            let (leader, mut own) = (agent(side, &player.strategy)?, Vec::new());
            for (rank, tactic) in &player.unit_strategies {
                own.push((*rank, agent(side, tactic)?));
            }
            Ok(mech::Force {
                units: units_of(player).to_vec(),
                agent: leader.with_unit_tactics(own),
            })
        };
        let matchup = |&pairing: &BySide<usize>| -> Result<mech::Battle, Problem> {
            let a = force(Side::A, &plan.players[pairing.a])?;
            let b = force(Side::B, &plan.players[pairing.b])?;
            let battle = mech::Battle::new(self.rules, field.clone(), BySide { a, b });
            battle.map_err(|problem| problem.about(plan.title(pairing)))
        };
        pairings.iter().map(matchup).collect()
    }
}

fn built_in_tactic(spec: &str) -> Result<mech::AgentFactory, Problem> {
    mech::AgentFactory::new(&mech::TACTICS.parse(spec)?)
}

impl Setting for MechSetting {
    fn game(&self) -> &'static str {
        NAME
    }

    fn main_figure(&self, _: Schedule) -> MainFigure {
        MainFigure::Score
    }

    fn game_columns(&self, _: Schedule) -> &'static [&'static str] {
        mech::Record::COLUMNS
    }

    fn matchups(
        &self,
        plan: &Plan,
        pairings: &[BySide<usize>],
        external: &ExternalPlayers,
    ) -> Result<Vec<Box<dyn Matchup>>, Problem> {
        let battles = self.battles(plan, pairings, external)?.into_iter();
        Ok(battles.map(|battle| Box::new(battle) as _).collect())
    }

    fn forfeited_matchup(
        &self,
        plan: &Plan,
        pairing: BySide<usize>,
        stored: &Forfeited,
    ) -> Option<Box<dyn Matchup>> {
        let mut answers = BySide::<VecDeque<String>>::deserialize(&stored.moves).ok()?;
        let agent = |side: Side, tactic: &Strategy| match &tactic.spec {
            Some(spec) => built_in_tactic(spec),
            None => (answers[side].pop_front())
                .map(|answers| mech::AgentFactory::repeating(&answers, &stored.reason))
                .ok_or_else(|| Problem::new("only the answers of bots are stored")),
        };
        let battle = self.battles_of(plan, &[pairing], agent).ok()?.pop()?;
        Some(Box::new(battle))
    }

    fn has_series(&self) -> bool {
        true
    }

    fn cost(&self, player: &Player) -> u64 {
        let units = units_of(player).len() as u64;
        let cost = |place: u64| {
            let tactic = player
                .unit_strategy(place as usize)
                .unwrap_or(&player.strategy);
            let spec = tactic
                .spec
                .as_deref()
                .and_then(|it| mech::TACTICS.parse(it).ok());
            let is_first = spec.is_some_and(|it| it.revision() == 1);
            match (tactic.built_in_name(), is_first) {
                (Some("ace"), true) => 8_000,
                (Some("ace"), false) => 8_000 * units,
                (_, true) | (None, _) => 200,
                (_, false) => 600,
            }
        };
        units.div_ceil(2) * (0..units).map(cost).sum::<u64>()
    }

    fn catalogue(&self, part: Part) -> Option<&'static Catalogue> {
        match part {
            Part::Strategy => Some(&mech::TACTICS),
            Part::Placement | Part::Units => None,
        }
    }

    fn likely_strength(&self, player: &Player) -> u32 {
        mech::battle_values(units_of(player), self.rules.set)
            .iter()
            .sum()
    }

    fn units_spec(&self, player: &Player) -> Option<Spec> {
        let mech::Skill { gunnery, piloting } = units_of(player).first()?.skill;
        PILOTS
            .with_settings(&format!("gunnery={gunnery}:piloting={piloting}"))
            .ok()
    }

    fn set_for_units(&self, player: &mut Player, spec: &Spec, parameter: &str) {
        let (mut units, level) = (units_of(player).to_vec(), spec.number(parameter) as u8);
        for mech::Unit { skill, .. } in &mut units {
            match parameter {
                "gunnery" => skill.gunnery = level,
                _ => skill.piloting = level,
            }
        }
        player.units = GameData::new(units);
    }

    fn decode_units(&self, units: &mut GameData) -> serde_json::Result<()> {
        units.decode::<Vec<mech::Unit>>()
    }

    fn decode_details(&self, details: &mut Details) -> serde_json::Result<()> {
        details.decode::<ForceTally>()
    }
}

pub fn units_of(player: &Player) -> &[mech::Unit] {
    player
        .units
        .get::<Vec<mech::Unit>>()
        .map_or(&[], Vec::as_slice)
}

/// Of each of the player's units, with its pilot and its part in the force.
pub fn battle_values_of(plan: &Plan, player: &Player) -> Vec<u32> {
    mech::battle_values(units_of(player), plan.setting::<MechSetting>().rules.set)
}

pub fn battle_value_of(plan: &Plan, player: &Player) -> u32 {
    battle_values_of(plan, player).iter().sum()
}

pub fn tons_of(player: &Player) -> u32 {
    units_of(player)
        .iter()
        .map(|unit| u32::from(unit.design.tons()))
        .sum()
}

/// The name of a side that was given none.
pub fn force_name(units: &[mech::Unit]) -> String {
    let names: Vec<&str> = units.iter().map(|unit| unit.design.name()).collect();
    match names[..] {
        [first, _, _, ..] => format!("{first} + {} more", names.len() - 1),
        _ => names.join(" + "),
    }
}
