//! Writes a BattleTech draft as scenario keys.

use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::change::Change;
use super::draft::{Filter, MechDraft, Roster, SideDraft, UnitDraft, Withdrawal};
use super::sides::DEFAULT_TACTIC;
use super::{maps, unit_state};
use crate::arena::plan::{Plan, Player, Strategy};
use crate::base::problem::Problem;
use crate::games::mech::setting::MechSetting;
use crate::mech::{Skill, TACTICS, Zone};
use crate::scenario::{Draft, Given, toml_table, toml_value};

/// The keys of `mech`, with the rules of `plan` and the tactic and skills of its first player, or
/// of each rung of a ladder.
pub fn write_mech(mech: &MechDraft, draft: &Draft, plan: &Plan) -> Result<Table, Problem> {
    if matches!(mech.sides[0].roster, Roster::Each(_)) {
        let message = "the side to tune comes first and must be one side, not an `each`";
        return Err(draft.place.blame(Problem::new(message)));
    }
    let rungs = plan
        .players
        .iter()
        .skip(1)
        .take_while(|it| !it.swept.is_empty())
        .count()
        + 1;
    let tuned = plan.players[..rungs].iter().map(|player| SideDraft {
        name: (rungs > 1)
            .then(|| player.name.clone())
            .or(mech.sides[0].name.clone()),
        ..tuned_side(mech.sides[0].clone(), player)
    });
    let sides = tuned.chain(mech.sides[1..].iter().cloned()).collect();
    Ok(scenario_keys(
        &MechDraft {
            sides,
            ..mech.clone()
        },
        draft,
        plan,
    ))
}

fn tuned_side(mut side: SideDraft, tuned: &Player) -> SideDraft {
    let level = |name: &str| {
        tuned
            .swept
            .iter()
            .find(|it| it.0 == name)
            .and_then(|it| it.1.parse().ok())
    };
    let (gunnery, piloting) = (level("gunnery"), level("piloting"));
    side.tactic = Some(Given::typed(tuned.strategy.with_revision()));
    if gunnery.or(piloting).is_some() {
        side.changes.push(Given::typed(Change::Pilot {
            place: None,
            gunnery,
            piloting,
        }));
    }
    side
}

/// The keys of `mech`, with the rules of `plan`.
pub fn scenario_keys(mech: &MechDraft, draft: &Draft, plan: &Plan) -> Table {
    let rules = plan.setting::<MechSetting>().rules;
    let row = |row: &Vec<Given>| row.iter().map(maps::portable_sheet).collect::<Vec<_>>();
    let default_tactic = Given::typed(DEFAULT_TACTIC);
    toml_table([
        ("rules", Some(rules.set.to_string().into())),
        ("victory", toml_value(rules.victory)),
        ("max_turns", toml_value(rules.max_turns)),
        ("map", list(mech.map.iter().map(row))),
        ("approximate", mech.approximate.then_some(true.into())),
        (
            "skip_unsupported",
            mech.skip_unsupported.then_some(true.into()),
        ),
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
        ("side", list(mech.sides.iter().map(side))),
    ])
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
        kinds,
        names,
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
        ("kind", list(kinds.iter().copied())),
        ("name", list(names.iter().cloned())),
    ])
}

fn side(
    SideDraft {
        name,
        tactic: own_tactic,
        skill: own_skill,
        roster,
        deploy,
        withdraw,
        changes,
    }: &SideDraft,
) -> Table {
    toml_table([
        ("name", name.as_deref().map(Value::from)),
        ("tactic", own_tactic.as_ref().map(tactic)),
        ("skill", own_skill.map(skill)),
        ("deploy", deploy.as_ref().map(zone)),
        ("withdraw", withdraw.map(withdrawal)),
        match roster {
            Roster::Units(units) => ("units", list(units.iter().map(unit))),
            Roster::Force(file) => ("force", Some(file.absolute().into())),
            Roster::Each(source) => ("each", Some(source.absolute().into())),
        },
        ("change", list(changes.iter().map(|it| it.value.keys()))),
    ])
}

pub fn zone(zone: &Zone) -> Value {
    match *zone {
        Zone::Edge {
            edge,
            depth: 1,
            offset: 0,
        } => edge.to_string().into(),
        Zone::Edge {
            edge,
            depth,
            offset,
        } => toml_table([
            ("edge", Some(edge.to_string().into())),
            ("depth", Some(depth.into())),
            ("offset", (offset > 0).then_some(offset.into())),
        ])
        .into(),
        Zone::Centre => "centre".into(),
        Zone::Anywhere => "anywhere".into(),
        Zone::Hexes(ref hexes) => hexes
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .into(),
    }
}

pub fn withdrawal(withdrawal: Withdrawal) -> Value {
    match withdrawal {
        Withdrawal::To(edge) => edge.to_string().into(),
        other => (other == Withdrawal::ToOwnEdge).into(),
    }
}

pub fn unit(
    UnitDraft {
        unit,
        tactic: own_tactic,
        gunnery,
        piloting,
        at,
        facing,
        deploy,
        withdraw,
        arrives,
        network,
        marks,
    }: &UnitDraft,
) -> Table {
    let mut table = toml_table([
        ("unit", Some(unit.absolute().into())),
        ("tactic", own_tactic.as_ref().map(tactic)),
        ("gunnery", gunnery.map(Value::from)),
        ("piloting", piloting.map(Value::from)),
        ("at", at.map(|hex| hex.to_string().into())),
        ("facing", facing.map(|facing| facing.to_string().into())),
        ("deploy", deploy.as_ref().map(zone)),
        ("withdraw", withdraw.map(withdrawal)),
        ("arrives", arrives.map(|it| i64::from(it).into())),
        (
            "network",
            network.as_ref().map(|it| it.value.as_str().into()),
        ),
    ]);
    unit_state::write(marks.iter().map(|it| &it.value), &mut table);
    table
}
