//! `.mul` files: a force, as XML that names its units and gives their pilots.

use std::sync::Arc;

use roxmltree::{Document, Node};

use super::number;
use crate::base::problem::{Problem, excerpt};
use crate::mech::design::Design;
use crate::mech::equipment::{Part, spelling};
use crate::mech::rules::{Location, Skill};
use crate::mech::unit::Unit;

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

/// Reads a force. `find` gives the design of a name. Other kinds of round are loaded as the file
/// says; damage, wounds, spent ammunition and late arrival are refused.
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
    let read = entities.map(|entity| read_unit(entity, find).map_err(|p| placed(p, entity)));
    let units: Vec<Unit> = read.collect::<Result<_, _>>()?;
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
    let used: Vec<&str> = OPTIONS.into_iter().filter(is_used).collect();
    let warning = || format!("optional rules are not played: {}", used.join(", "));
    (!used.is_empty()).then(warning).into_iter().collect()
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

fn read_unit(
    entity: Node,
    find: &mut dyn FnMut(&str) -> Result<Arc<Design>, Problem>,
) -> Result<Unit, Problem> {
    let chassis =
        attribute(entity, "chassis").ok_or_else(|| Problem::new("a unit has no chassis"))?;
    let model = attribute(entity, "model").filter(|&model| model != "(Standard)");
    let name = format!("{chassis} {}", model.unwrap_or(""));
    let name = name.trim_end();
    let kind = attribute(entity, "type").unwrap_or("Biped");
    if !["biped", "quad"].contains(&kind.to_ascii_lowercase().as_str()) {
        let (name, kind) = (excerpt(name), excerpt(kind));
        return Err(refusal(
            entity,
            format!("{name} is a {kind} unit, not a biped or quad mech"),
        ));
    }
    let mut design = find(name)?;
    let mut skill = Skill::default();
    for node in entity.descendants() {
        let fault = match node.tag_name().name().to_ascii_lowercase().as_str() {
            "entity" if is_set(node, "deployment") => "arrives in a later turn",
            "entity" if is_set(node, "hidden") || is_set(node, "offboard") => {
                "is hidden or off the board"
            }
            "pilot" | "crew" | "crewmember" => {
                skill = read_skill(node, skill).map_err(|problem| placed(problem, node))?;
                match is_set(node, "hits") || is_set(node, "ejected") {
                    true => "has a wounded or missing pilot",
                    false => continue,
                }
            }
            "location" => {
                design = read_location(node, design)?;
                continue;
            }
            _ => continue,
        };
        return Err(refusal(node, format!("{} {fault}", design.name())));
    }
    Ok(Unit {
        design,
        skill,
        at: None,
        facing: None,
    })
}

fn read_skill(pilot: Node, so_far: Skill) -> Result<Skill, Problem> {
    let read = |name, old| attribute(pilot, name).map_or(Ok(old), |value| number("a skill", value));
    let gunnery = read("gunnery", so_far.gunnery)?;
    let piloting = read("piloting", so_far.piloting)?;
    Skill { gunnery, piloting }.checked()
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
    let mut listed = Vec::new();
    for child in node.descendants() {
        let marks = ["isDestroyed", "isHit", "isMissing", "isBreached"];
        let is_wreck = is(child, "breached") || is(child, "blownOff");
        if is_wreck || marks.iter().any(|mark| is_set(child, mark)) {
            return Err(refuse(child, "recorded damage"));
        }
        let kind = attribute(child, "type").unwrap_or("");
        if is(child, "armor") {
            let whole = match kind.to_ascii_lowercase().as_str() {
                "internal" => design.structure[location],
                side => design.blueprint.armour.at(location, side == "rear"),
            };
            if attribute(child, "points").and_then(|points| points.parse().ok()) != Some(whole) {
                return Err(refuse(child, "recorded damage"));
            }
        } else if let Some(shots) = attribute(child, "shots") {
            match spelling::find(kind, false) {
                Some(Part::Ammunition(bin)) if shots.parse() == Ok(bin.shots()) => {
                    listed.push((child, bin));
                }
                Some(Part::Ammunition(_)) => return Err(refuse(child, "a bin that is not full")),
                _ => return Err(refuse(child, &excerpt(kind))),
            }
        }
    }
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
