//! The `location` elements of a `.mul` file: what is left of a unit, and what its bins hold.

use roxmltree::Node;

use super::item_names::plain_name;
use super::mul::{attribute, is, is_set, placed, refusal};
use super::number;
use crate::base::problem::{Problem, excerpt};
use crate::mech::design::Design;
use crate::mech::equipment::{Ammunition, Part, spelling};
use crate::mech::rules::{Location, RuleSet};
use crate::mech::unit::{Load, Mark, Slot};

/// More elements than one location can need.
const MAX_ELEMENTS: usize = 40;

/// The location that MegaMek numbers so. MekBay goes on with a quad's legs.
pub(crate) fn numbered_location(text: &str) -> Result<Location, Problem> {
    use Location::*;
    Ok(match number::<u8>("a location", text)? {
        0 => Head,
        1 => CentreTorso,
        2 => RightTorso,
        3 => LeftTorso,
        4 | 10 => RightArm,
        5 | 9 => LeftArm,
        6 | 12 => RightLeg,
        7 | 11 => LeftLeg,
        other => return Err(Problem::new(format!("a mech has no location {other}"))),
    })
}

/// The location that MegaMek numbers so in a vehicle, whose body comes first.
fn vehicle_location(text: &str, design: &Design) -> Result<Location, Problem> {
    let number = number::<usize>("a location", text)?;
    let found = [&[Location::Body], design.blueprint.locations()]
        .concat()
        .get(number)
        .copied();
    found.ok_or_else(|| Problem::new(format!("{} has no location {number}", design.name())))
}

/// Refuses an element that gives a vehicle damage of a kind that cannot be brought to a game.
pub(super) fn vehicle_damage(node: Node, name: &str) -> Option<Problem> {
    let is_any_set = || {
        node.attributes()
            .any(|it| is_set(node, it.name()) && it.value() != "none")
    };
    let what = match node.tag_name().name().to_ascii_lowercase().as_str() {
        "motive" if is_any_set() => "motive damage",
        "tankcrits" if is_any_set() => "critical hits",
        "stabilizer" if is_any_set() => "a hit stabiliser",
        "turretlock" | "turret2lock" => "a locked turret",
        _ => return None,
    };
    Some(refusal(node, format!("{name} starts with {what}")))
}

/// Adds each mark with the element that gives it.
pub(super) fn read_location<'a, 'b>(
    node: Node<'a, 'b>,
    design: &Design,
    marks: &mut Vec<(Node<'a, 'b>, Mark)>,
) -> Result<(), Problem> {
    let index = attribute(node, "index").unwrap_or("");
    let at = if design.is_vehicle() {
        vehicle_location(index, design)
    } else {
        numbered_location(index)
    }
    .map_err(|problem| placed(problem, node))?;
    let children: Vec<Node> = node
        .children()
        .filter(Node::is_element)
        .take(MAX_ELEMENTS + 1)
        .collect();
    if children.len() > MAX_ELEMENTS {
        return Err(placed(
            Problem::new(format!("a location has at most {MAX_ELEMENTS} entries")),
            node,
        ));
    }
    if is_set(node, "isDestroyed") || children.iter().any(|&it| is(it, "blownOff")) {
        marks.push((node, Mark::Structure { at, points: 0 }));
        return Ok(());
    }
    // Some old files list a vehicle's bins twice: by their slots, and again without a number.
    let bins = |is_numbered: bool| {
        children.iter().filter(move |&&it| {
            attribute(it, "shots").is_some()
                && (attribute(it, "index") != Some("N/A")) == is_numbered
        })
    };
    let kinds = |is_numbered| bins(is_numbered).map(|&it| attribute(it, "type"));
    let is_listed_twice = kinds(true).eq(kinds(false));
    let is_a_repeat = |child: &Node| is_listed_twice && bins(false).any(|it| it == child);
    let mut faults = Vec::new();
    for &child in children.iter().filter(|it| !is_a_repeat(it)) {
        let found = match child.tag_name().name().to_ascii_lowercase().as_str() {
            "breached" => Ok(vec![Mark::Flooded(at)]),
            "armor" if at == Location::Body => Ok(Vec::new()),
            "armor" => read_points(child, at).map(|mark| vec![mark]),
            "slot" => read_slot(child, design, at),
            _ => Ok(Vec::new()),
        };
        match found {
            Ok(found) => marks.extend(found.into_iter().map(|mark| (child, mark))),
            Err(problem) => faults.push(placed(problem, child)),
        }
    }
    Problem::all(faults)
}

/// Whether the mark only says that a bin is full, of a kind of round that the design has anyway.
pub(super) fn is_usual_load(mark: Mark, design: &Design) -> bool {
    let Mark::Load(
        _,
        Load {
            kind: Some(kind),
            rounds,
            ..
        },
    ) = mark
    else {
        return false;
    };
    let is_alike = |own: Ammunition| {
        own.feeds(kind.weapon) && (own.round, own.guidance) == (kind.round, kind.guidance)
    };
    rounds.is_none_or(|it| it == u16::from(kind.shots(RuleSet::STANDARD)))
        && design.bins.iter().any(|it| is_alike(it.ammunition))
}

fn read_points(node: Node, at: Location) -> Result<Mark, Problem> {
    let points = match attribute(node, "points").unwrap_or("") {
        word if word.eq_ignore_ascii_case("destroyed") => 0,
        points => number("points of armour", points)?,
    };
    Ok(
        match attribute(node, "type")
            .unwrap_or("")
            .to_ascii_lowercase()
            .as_str()
        {
            "internal" => Mark::Structure { at, points },
            side => Mark::Armour {
                at,
                rear: side == "rear",
                points,
            },
        },
    )
}

fn read_slot(node: Node, design: &Design, at: Location) -> Result<Vec<Mark>, Problem> {
    let (kind, number_given) = (
        attribute(node, "type").unwrap_or(""),
        attribute(node, "index").and_then(|it| it.parse().ok()),
    );
    let is_hit = ["isHit", "isDestroyed", "isMissing"]
        .iter()
        .any(|mark| is_set(node, mark));
    let (shots, part) = (attribute(node, "shots"), spelling::find(kind, false));
    let unplayed = |kind: &str| {
        let (name, label) = (design.name(), at.label(design.is_quad()));
        refusal(
            node,
            format!("{name} has {} in its {label}", plain_name(&excerpt(kind))),
        )
    };
    // A one-shot launcher says here what it is loaded with.
    if let Some(munition) = attribute(node, "munition")
        && !matches!(spelling::find(munition, false), Some(Part::Ammunition(bin)) if bin.round.suffix().is_empty())
    {
        return Err(unplayed(munition));
    }
    let mut marks = Vec::new();
    match part {
        Some(Part::Ammunition(bin)) => {
            let rounds = shots
                .filter(|it| *it != "N/A")
                .map(|it| number("a count of rounds", it))
                .transpose()?;
            marks.push(Mark::Load(
                at,
                Load {
                    slot: number_given,
                    kind: Some(bin),
                    rounds,
                },
            ));
        }
        None if shots.is_some()
            || is_hit && !["system", "empty"].contains(&&*spelling::key(kind)) =>
        {
            return Err(unplayed(kind));
        }
        _ => {}
    }
    if is_hit && part.is_none_or(Part::is_hittable) && spelling::key(kind) != "empty" {
        marks.push(Mark::Hit(
            at,
            Slot {
                number: number_given,
                part,
            },
        ));
    }
    Ok(marks)
}
