//! Writes a BattleTech draft as scenario keys.

use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::draft::{Filter, MechDraft, Roster, SideDraft, UnitDraft};
use super::maps;
use super::sides::DEFAULT_TACTIC;
use crate::arena::plan::{Plan, Strategy};
use crate::base::problem::Problem;
use crate::games::mech::setting::MechSetting;
use crate::mech::{Skill, TACTICS};
use crate::scenario::{Draft, Given, toml_table, toml_value};

/// The keys of `mech`, with the rules of `plan` and the tactic of its first player.
pub fn write_mech(mech: &MechDraft, draft: &Draft, plan: &Plan) -> Result<Table, Problem> {
    if matches!(mech.sides[0].roster, Roster::Each(_)) {
        let message = "the side to tune comes first and must be one side, not an `each`";
        return Err(draft.place.blame(Problem::new(message)));
    }
    let mut sides: Vec<Table> = mech.sides.iter().map(side).collect();
    sides[0].insert(
        "tactic".to_owned(),
        plan.players[0].strategy.with_revision().into(),
    );
    let rules = plan.setting::<MechSetting>().rules;
    let row = |row: &Vec<Given>| row.iter().map(maps::portable_sheet).collect::<Vec<_>>();
    let default_tactic = Given::typed(DEFAULT_TACTIC);
    Ok(toml_table([
        ("rules", Some(rules.set.to_string().into())),
        ("victory", toml_value(rules.victory)),
        ("max_turns", toml_value(rules.max_turns)),
        ("map", list(mech.map.iter().map(row))),
        ("approximate", mech.approximate.then_some(true.into())),
        (
            "unit_paths",
            list(mech.unit_paths.iter().map(Given::absolute)),
        ),
        (
            "filter",
            (mech.filter != Filter::default()).then(|| filter(&mech.filter).into()),
        ),
        (
            "tactic",
            Some(tactic(mech.tactic.as_ref().unwrap_or(&default_tactic))),
        ),
        ("skill", mech.skill.map(skill)),
        (
            "against",
            draft.against.as_ref().map(|it| it.absolute().into()),
        ),
        ("side", list(sides)),
    ]))
}

fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Option<Value> {
    let items: Vec<Value> = items.into_iter().map(Into::into).collect();
    (!items.is_empty()).then_some(Value::Array(items))
}

fn tactic(given: &Given) -> Value {
    let built_in = TACTICS
        .parse(&given.value)
        .map(|spec| Strategy::from(&spec).with_revision());
    built_in.unwrap_or(given.value.clone()).into()
}

fn skill(skill: Skill) -> Value {
    format!("{}/{}", skill.gunnery, skill.piloting).into()
}

fn filter(
    Filter {
        tons,
        battle_value,
        year,
        tech,
    }: &Filter,
) -> Table {
    let bounds = |it: &Option<RangeInclusive<u32>>| {
        it.as_ref()
            .map(|it| format!("{}..{}", it.start(), it.end()).into())
    };
    toml_table([
        ("tons", bounds(tons)),
        ("bv", bounds(battle_value)),
        ("year", bounds(year)),
        ("tech", tech.and_then(toml_value)),
    ])
}

fn side(
    SideDraft {
        name,
        tactic: own_tactic,
        skill: own_skill,
        roster,
    }: &SideDraft,
) -> Table {
    toml_table([
        ("name", name.as_deref().map(Value::from)),
        ("tactic", own_tactic.as_ref().map(tactic)),
        ("skill", own_skill.map(skill)),
        match roster {
            Roster::Units(units) => ("units", list(units.iter().map(unit))),
            Roster::Force(file) => ("force", Some(file.absolute().into())),
            Roster::Each(source) => ("each", Some(source.absolute().into())),
        },
    ])
}

fn unit(
    UnitDraft {
        unit,
        tactic: own_tactic,
        gunnery,
        piloting,
        at,
        facing,
    }: &UnitDraft,
) -> Table {
    toml_table([
        ("unit", Some(unit.absolute().into())),
        ("tactic", own_tactic.as_ref().map(tactic)),
        ("gunnery", gunnery.map(Value::from)),
        ("piloting", piloting.map(Value::from)),
        ("at", at.map(|hex| hex.to_string().into())),
        ("facing", facing.map(|facing| facing.to_string().into())),
    ])
}
