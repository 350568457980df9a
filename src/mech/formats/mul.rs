//! `.mul` files: a force, as XML that names or holds its units, and gives their pilots.

use std::sync::Arc;

use roxmltree::{Document, Node};

use super::embedded::Unpacker;
use super::item_names::plain_name;
use super::mtf_warnings;
use super::number;
use crate::base::problem::{Problem, excerpt};
use crate::mech::design::Design;
use crate::mech::equipment::Ammunition;
use crate::mech::equipment::{Part, spelling};
use crate::mech::rules::{Location, Skill};
use crate::mech::unit::Unit;

/// The element that holds a unit's own file.
const EMBEDDED: &str = "construction_data";
/// A pilot's gunnery with energy, missile and ballistic weapons, under an optional rule.
const GUNNERIES: [&str; 3] = ["gunneryL", "gunneryM", "gunneryB"];

/// In the order of a `location`'s `index`.
const LOCATIONS: [Location; 8] = [
    Location::Head,
    Location::CentreTorso,
    Location::RightTorso,
    Location::LeftTorso,
    Location::RightArm,
    Location::LeftArm,
    Location::RightLeg,
    Location::LeftLeg,
];

/// Reads a force. `find` gives the design of a name, for a unit that does not bring its own file.
/// Other kinds of round are loaded as the file says; damage, wounds, spent ammunition and late
/// arrival are refused, all in one message.
pub(crate) fn read_mul(
    text: &str,
    find: &mut dyn FnMut(&str) -> Result<Arc<Design>, Problem>,
) -> Result<Vec<Unit>, Problem> {
    let text = text.trim_start_matches('\u{feff}');
    let document = Document::parse(text).map_err(|error| {
        Problem::new(format!("the force is not well-formed XML: {error}"))
            .at_line(error.pos().row as usize)
    })?;
    let root = document.root_element();
    if is(root, "record") {
        return Err(Problem::unsupported(
            "not supported: the record of a finished battle; save the units as a list",
        ));
    }
    let entities = root.descendants().filter(|&node| is(node, "entity"));
    let (mut units, mut faults, mut unpacker) = (Vec::new(), Vec::new(), Unpacker::new());
    for entity in entities {
        match read_unit(entity, find, &mut unpacker, &mut faults) {
            Ok(unit) => units.push(unit),
            Err(problem) => faults.push(placed(problem, entity)),
        }
        if faults.len() > Problem::MAX_TOLD {
            break;
        }
    }
    Problem::all(faults)?;
    match units.is_empty() {
        true => Err(Problem::new("the force has no units")),
        false => Ok(units),
    }
}

/// The optional rules that a force uses, which are not played: MegaMek too leaves them aside
/// unless a game turns them on.
pub(crate) fn mul_warnings(text: &str) -> Vec<String> {
    const OPTIONS: [&str; 7] = [
        "advantages",
        "edge",
        "implants",
        "toughness",
        "initB",
        "commandB",
        "quirks",
    ];
    let Ok(document) = Document::parse(text.trim_start_matches('\u{feff}')) else {
        return Vec::new();
    };
    let is_used = |option: &&str| document.descendants().any(|node| is_set(node, option));
    let mut used: Vec<&str> = OPTIONS.into_iter().filter(is_used).collect();
    if document.descendants().any(has_uneven_gunnery) {
        used.push("a gunnery for each kind of weapon");
    }
    if (document.descendants()).any(|node| is_set(node, "c3MasterIs") || is(node, "c3i_link")) {
        used.push("C3 networks");
    }
    let mut warnings = Vec::new();
    if !used.is_empty() {
        warnings.push(format!(
            "optional rules are not played: {}",
            used.join(", ")
        ));
    }
    let mut unpacker = Unpacker::new();
    for node in document.descendants().filter(|&node| is(node, EMBEDDED)) {
        if let Ok((text, design)) = read_embedded(node, &mut unpacker) {
            let about = |warning: Problem| format!("{}: {}", design.name(), warning.message);
            warnings.extend(mtf_warnings(&text, &design).into_iter().map(about));
        }
    }
    warnings
}

fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut attributes = node.attributes();
    let found = attributes.find(|attribute| attribute.name().eq_ignore_ascii_case(name));
    found.map(|attribute| attribute.value().trim())
}

fn is_set(node: Node, name: &str) -> bool {
    let is_off =
        |value: &str| value.is_empty() || value == "0" || value.eq_ignore_ascii_case("false");
    attribute(node, name).is_some_and(|value| !is_off(value))
}

fn placed(problem: Problem, node: Node) -> Problem {
    problem.at_offset(node.document().input_text(), node.range().start)
}

fn refusal(node: Node, what: String) -> Problem {
    placed(Problem::unsupported(format!("not supported: {what}")), node)
}

fn read_embedded(node: Node, unpacker: &mut Unpacker) -> Result<(String, Design), Problem> {
    let encoded: String = node.children().filter_map(|child| child.text()).collect();
    let text = unpacker.unpack(&encoded)?;
    Design::from_mtf(&text).map(|design| (text, design))
}

/// Adds to `faults` those that do not keep it from reading the rest of the unit.
fn read_unit(
    entity: Node,
    find: &mut dyn FnMut(&str) -> Result<Arc<Design>, Problem>,
    unpacker: &mut Unpacker,
    faults: &mut Vec<Problem>,
) -> Result<Unit, Problem> {
    let chassis =
        attribute(entity, "chassis").ok_or_else(|| Problem::new("a unit has no chassis"))?;
    let model = attribute(entity, "model").filter(|&model| model != "(Standard)");
    let name = format!("{chassis} {}", model.unwrap_or(""));
    let name = name.trim_end();
    let kind = attribute(entity, "type").unwrap_or("Biped");
    if !["biped", "quad"].contains(&kind.to_ascii_lowercase().as_str()) {
        let (name, kind) = (excerpt(name), excerpt(kind));
        let article = if kind.starts_with(['A', 'E', 'I', 'O', 'U']) {
            "an"
        } else {
            "a"
        };
        return Err(refusal(
            entity,
            format!("{name} is {article} {kind} unit, not a biped or quad mech"),
        ));
    }
    let found = match entity.children().find(|&node| is(node, EMBEDDED)) {
        Some(node) => read_embedded(node, unpacker)
            .map(|(_, design)| Arc::new(design))
            .map_err(|problem| problem.in_file("its file inside the force")),
        None => find(name),
    };
    let mut skill = Skill::default();
    for node in entity.descendants() {
        let is_pilot = ["pilot", "crew", "crewMember"]
            .iter()
            .any(|it| is(node, it));
        if is_pilot {
            match read_skill(node, skill) {
                Ok(read) => skill = read,
                Err(problem) => faults.push(placed(problem, node)),
            }
        }
        let has = |names: &[&str]| names.iter().any(|name| is_set(node, name));
        for (applies, fault) in [
            (
                node == entity && has(&["deployment"]),
                "arrives in a later turn",
            ),
            (
                node == entity && has(&["hidden", "offboard"]),
                "is hidden or off the board",
            ),
            (
                is_pilot && has(&["hits", "ejected"]),
                "has a wounded or missing pilot",
            ),
        ] {
            if applies {
                faults.push(refusal(node, format!("{} {fault}", excerpt(name))));
            }
        }
        if faults.len() > Problem::MAX_TOLD {
            break;
        }
    }
    let mut design = found.map_err(|problem| match problem.file {
        Some(_) => Problem::new(format!("{}: {problem}", excerpt(name))).of_kind(problem.kind),
        None => problem,
    })?;
    for node in entity.descendants().filter(|&node| is(node, "location")) {
        match read_location(node, design.clone()) {
            Ok(loaded) => design = loaded,
            Err(problem) => faults.push(placed(problem, node)),
        }
        if faults.len() > Problem::MAX_TOLD {
            break;
        }
    }
    Ok(Unit {
        design,
        skill,
        at: None,
        facing: None,
    })
}

fn has_uneven_gunnery(pilot: Node) -> bool {
    let names = GUNNERIES.into_iter().chain(["gunnery"]);
    let mut values = names.filter_map(|name| attribute(pilot, name));
    values
        .next()
        .is_some_and(|first| values.any(|it| it != first))
}

/// Without `gunnery`, MegaMek takes the mean of the gunneries by weapon, rounded down.
fn read_skill(pilot: Node, so_far: Skill) -> Result<Skill, Problem> {
    let read = |name| {
        let value = attribute(pilot, name).filter(|value| !value.is_empty());
        value
            .map(|value| number::<u8>("a skill", value))
            .transpose()
    };
    let by_weapon = GUNNERIES
        .into_iter()
        .filter_map(|name| read(name).transpose());
    let by_weapon: Vec<u8> = by_weapon.collect::<Result<_, _>>()?;
    let sum: usize = by_weapon.iter().map(|&it| usize::from(it)).sum();
    let mean = sum.checked_div(by_weapon.len()).map(|mean| mean as u8);
    let gunnery = read("gunnery")?.or(mean).unwrap_or(so_far.gunnery);
    let piloting = read("piloting")?.unwrap_or(so_far.piloting);
    Skill { gunnery, piloting }.checked()
}

/// The bin that an element of a location lists, if it lists one; or else what is not played in it.
fn read_part(
    node: Node,
    design: &Design,
    location: Location,
) -> Result<Option<Ammunition>, String> {
    let kind = attribute(node, "type").unwrap_or("");
    let whole_armour = match kind.to_ascii_lowercase().as_str() {
        "internal" => design.structure[location],
        side => design.blueprint.armour.at(location, side == "rear"),
    };
    let points = attribute(node, "points").and_then(|points| points.parse().ok());
    let marks = ["isDestroyed", "isHit", "isMissing", "isBreached"];
    if is(node, "breached")
        || is(node, "blownOff")
        || is(node, "armor") && points != Some(whole_armour)
        || marks.iter().any(|mark| is_set(node, mark))
    {
        return Err("recorded damage".to_owned());
    }
    let Some(shots) = attribute(node, "shots") else {
        return Ok(None);
    };
    match spelling::find(kind, false) {
        Some(Part::Ammunition(bin)) if shots.parse() == Ok(bin.shots()) => Ok(Some(bin)),
        Some(Part::Ammunition(_)) => Err("a bin that is not full".to_owned()),
        _ => Err(plain_name(&excerpt(kind))),
    }
}

/// The design as this location's entry changes it.
fn read_location(node: Node, design: Arc<Design>) -> Result<Arc<Design>, Problem> {
    let index: usize = number("a location", attribute(node, "index").unwrap_or(""))?;
    let &location = LOCATIONS.get(index).ok_or_else(|| {
        placed(
            Problem::new(format!("a mech has no location {index}")),
            node,
        )
    })?;
    let refuse = |node, what: &str| {
        let label = location.label(design.is_quad());
        refusal(node, format!("{} has {what} in its {label}", design.name()))
    };
    let (mut listed, mut obstacles) = (Vec::new(), Vec::<(Node, String)>::new());
    for child in node.descendants() {
        match read_part(child, &design, location) {
            Ok(bin) => listed.extend(bin.map(|bin| (child, bin))),
            Err(what) if obstacles.iter().any(|known| known.1 == what) => {}
            Err(what) => obstacles.push((child, what)),
        }
        if obstacles.len() > Problem::MAX_TOLD {
            break;
        }
    }
    Problem::all(obstacles.iter().map(|(child, what)| refuse(*child, what)))?;
    // Slot numbers go stale as unit files are corrected, so bins are matched by what they hold.
    let mut plan = design.blueprint.clone();
    let mut unlisted = std::mem::take(&mut plan.slots.0[location]);
    listed.sort_by_key(|&(_, bin)| !unlisted.contains(&Part::Ammunition(bin)));
    for (child, bin) in listed {
        let loaded = Part::Ammunition(bin);
        let holds = |part: &Part| matches!(part, Part::Ammunition(old) if old.feeds(bin.weapon) && old.half == bin.half);
        let same = unlisted.iter().position(|&part| part == loaded);
        let Some(place) = same.or_else(|| unlisted.iter().position(holds)) else {
            return Err(refuse(child, &format!("no bin for the listed {loaded}")));
        };
        unlisted.remove(place);
        plan.slots.0[location].push(loaded);
    }
    plan.slots.0[location].append(&mut unlisted);
    let loaded = Design::try_from(plan)?;
    Ok(if loaded == *design {
        design
    } else {
        Arc::new(loaded)
    })
}
