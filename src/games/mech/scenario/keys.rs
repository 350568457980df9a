//! The keys of a BattleTech scenario.

use super::change::Change;
use super::draft::{Filter, MechDraft, Roster, SideDraft, UnitDraft};
use super::{maps, mech_values, unit_state};
use crate::mech::{Hex, Zone};
use crate::scenario::{Given, Keys, Node, Vocabulary, values};

pub const MECH_KEYS: Vocabulary = &[
    (
        "",
        &[
            "rules",
            "map",
            "approximate",
            "skip_unsupported",
            "max_turns",
            "victory",
            "unit_paths",
            "filter",
            "tactic",
            "skill",
            "side",
        ],
    ),
    ("filter", &["tons", "bv", "year", "tech", "name"]),
    (
        "side",
        &[
            "name", "tactic", "skill", "units", "force", "each", "deploy", "withdraw", "change",
        ],
    ),
    (
        "change",
        &["number", "gunnery", "piloting", "unit", "from", "drop"],
    ),
    ("deploy", &["edge", "depth", "offset"]),
    (
        "units",
        &[
            "unit",
            "tactic",
            "gunnery",
            "piloting",
            "at",
            "facing",
            "deploy",
            "withdraw",
            "arrives",
            "network",
            "heat",
            "wounds",
            "prone",
            "damage",
            "armour",
            "armor",
            "structure",
            "flooded",
            "hits",
            "ammunition",
        ],
    ),
];

pub fn read_mech(keys: &Keys) -> MechDraft {
    MechDraft {
        rules: keys.read("rules", mech_values::rule_set),
        victory: keys.read("victory", mech_values::victory),
        max_turns: keys.read("max_turns", mech_values::max_turns),
        map: keys.get("map").map(read_map).unwrap_or_default(),
        approximate: keys.read("approximate", values::truth).unwrap_or(false),
        skip_unsupported: keys
            .read("skip_unsupported", values::truth)
            .unwrap_or(false),
        unit_paths: keys.each("unit_paths", |node| node.text()),
        filter: keys.get("filter").and_then(read_filter).unwrap_or_default(),
        tactic: keys.text("tactic"),
        skill: keys.read("skill", mech_values::skill),
        sides: keys.each("side", read_side),
    }
}

/// One sheet, a list of sheets from west to east, or a list of such rows from north to south.
fn read_map(node: Node) -> Vec<Vec<Given>> {
    let sheets = |row: &Node| -> Vec<Given> {
        row.items()
            .iter()
            .filter_map(Node::text)
            .flat_map(maps::split_row)
            .collect()
    };
    let items = node.items();
    let rows: Vec<Vec<Given>> = items.iter().map(sheets).collect();
    if items.iter().any(Node::is_list) {
        rows
    } else {
        vec![rows.concat()]
    }
}

fn read_filter(node: Node) -> Option<Filter> {
    let keys = node.keys()?;
    Some(Filter {
        tons: keys.read("tons", values::bounds),
        battle_value: keys.read("bv", values::bounds),
        year: keys.read("year", values::bounds),
        tech: keys.read("tech", mech_values::tech_base),
        kinds: keys.each("kind", |node| node.read(mech_values::kind)),
        names: keys.each("name", |node| Some(node.text()?.value)),
    })
}

fn read_side(node: Node) -> Option<SideDraft> {
    let keys = node.keys()?;
    let (name, tactic, skill) = (
        keys.name(),
        keys.text("tactic"),
        keys.read("skill", mech_values::skill),
    );
    let rule = "a side needs exactly one of `units`, `force` and `each`";
    let roster = match (keys.get("units"), keys.get("force"), keys.get("each")) {
        (Some(_), None, None) => Roster::Units(keys.each("units", read_unit)),
        (None, Some(force), None) => Roster::Force(force.text()?),
        (None, None, Some(each)) if name.is_none() => Roster::Each(each.text()?),
        (None, None, Some(_)) => {
            node.fault("the sides of `each` take their units' names: remove `name`")?
        }
        (None, None, None) => keys.lack(rule)?,
        _ => node.fault(rule)?,
    };
    Some(SideDraft {
        name,
        tactic,
        skill,
        roster,
        deploy: keys.get("deploy").and_then(read_zone),
        withdraw: keys.read("withdraw", mech_values::withdrawal),
        changes: keys.each("change", Change::read),
    })
}

fn read_unit(node: Node) -> Option<UnitDraft> {
    if !node.is_table() {
        return node.text().map(UnitDraft::named);
    }
    let keys = node.keys()?;
    Some(UnitDraft {
        tactic: keys.text("tactic"),
        gunnery: keys.read("gunnery", mech_values::skill_level),
        piloting: keys.read("piloting", mech_values::skill_level),
        at: keys.read("at", str::parse),
        facing: keys.read("facing", str::parse),
        deploy: keys.get("deploy").and_then(read_zone),
        withdraw: keys.read("withdraw", mech_values::withdrawal),
        arrives: keys.read("arrives", mech_values::max_turns),
        network: keys.text("network"),
        marks: unit_state::read(&keys),
        unit: keys.require("unit")?.text()?,
    })
}

/// A word, an edge with its depth, or a list of hexes.
fn read_zone(node: Node) -> Option<Zone> {
    if node.is_list() {
        let hexes: Vec<Option<Hex>> = node.items().iter().map(|it| it.read(str::parse)).collect();
        return hexes.into_iter().collect::<Option<_>>().map(Zone::Hexes);
    }
    if !node.is_table() {
        return node.read(str::parse);
    }
    let keys = node.keys()?;
    let (depth, offset) = (
        keys.read("depth", |it| values::whole(it, 1..=99)),
        keys.read("offset", |it| values::whole(it, 0..=98)),
    );
    Some(Zone::Edge {
        edge: keys.require("edge")?.read(str::parse)?,
        depth: depth.unwrap_or(1),
        offset: offset.unwrap_or(0),
    })
}
