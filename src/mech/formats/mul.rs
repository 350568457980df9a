//! `.mul` files: a force, as XML that names or holds its units, and gives their pilots and state.

use std::sync::Arc;

use roxmltree::{Document, Node};

use super::embedded::Unpacker;
use super::mul_damage::{is_usual_load, read_location, vehicle_damage};
use super::mul_writer::Origin;
use super::{number, unit_warnings};
use crate::base::problem::{Problem, excerpt};
use crate::mech::design::Design;
use crate::mech::rules::Skill;
use crate::mech::unit::{MAX_UNITS, Mark, Unit, Wear, link_network};

/// The element that holds a unit's own file.
pub(super) const EMBEDDED: &str = "construction_data";
/// A pilot's gunnery with energy, missile and ballistic weapons, under an optional rule.
const GUNNERIES: [&str; 3] = ["gunneryL", "gunneryM", "gunneryB"];

#[derive(Debug)]
pub(crate) struct MulForce {
    pub units: Vec<Unit>,
    /// One for each of the units.
    pub origins: Vec<Origin>,
    /// The faults of each unit that cannot be played, under its name.
    pub refused: Vec<(String, Problem)>,
    pub warnings: Vec<String>,
}

type Finder<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<Design>, Problem>;

/// Reads a force, or the survivors of a battle's record. `find` gives the design of a name, for a unit
/// that does not bring its own file, and `admit` may refuse any design.
pub(crate) fn read_mul(
    text: &str,
    find: Finder,
    admit: &dyn Fn(&Design) -> Result<(), Problem>,
) -> Result<MulForce, Problem> {
    const MAX_ENTITIES: usize = 30 * MAX_UNITS;
    let text = text.trim_start_matches('\u{feff}');
    let document = Document::parse(text).map_err(|error| {
        Problem::new(format!("the force is not well-formed XML: {error}"))
            .at_line(error.pos().row as usize)
    })?;
    let root = document.root_element();
    let mut force = MulForce {
        units: Vec::new(),
        origins: Vec::new(),
        refused: Vec::new(),
        warnings: unplayed_options(&document),
    };
    let list = match is(root, "record") {
        true => root
            .children()
            .find(|&node| is(node, "survivors"))
            .ok_or_else(|| Problem::new("the record of this battle has no survivors"))?,
        false => root,
    };
    let is_entity = |&node: &Node| is(node, "entity");
    if root.descendants().filter(is_entity).count() > list.descendants().filter(is_entity).count() {
        force.warnings.push(
            "only the survivors of the battle are played, not its allies or its salvage".to_owned(),
        );
    }
    let is_on_foot = |&entity: &Node| {
        list != root
            && attribute(entity, "chassis")
                .is_some_and(|it| ["Pilot", "MechWarrior", "MekWarrior"].contains(&it))
    };
    let (mut unpacker, mut entities) = (Unpacker::new(), Vec::new());
    for (count, entity) in list
        .descendants()
        .filter(is_entity)
        .filter(|it| !is_on_foot(it))
        .enumerate()
    {
        if count == MAX_ENTITIES {
            return Err(Problem::new(format!(
                "the force has more than {MAX_ENTITIES} units"
            )));
        }
        match read_unit(entity, find, admit, &mut unpacker, &mut force.warnings) {
            Ok(unit) => {
                force.origins.push(Origin::of_entity(entity, unit.skill));
                force.units.push(unit);
                entities.push(entity);
            }
            Err(problem) => force.refused.push((excerpt(&name_of(entity)), problem)),
        }
    }
    if force.units.len() <= MAX_UNITS {
        link_networks(&entities, &mut force.units)?;
    }
    match force.units.is_empty() && force.refused.is_empty() {
        true => Err(Problem::new("the force has no units")),
        false => Ok(force),
    }
}

impl MulForce {
    /// Its units, unless any is refused.
    pub fn whole(self) -> Result<Vec<Unit>, Problem> {
        Problem::all(self.refused.into_iter().map(|(_, problem)| problem)).map(|()| self.units)
    }
}

/// The optional rules that a force uses, which are not played: MegaMek too leaves them aside
/// unless a game turns them on.
fn unplayed_options(document: &Document) -> Vec<String> {
    const OPTIONS: [&str; 7] = [
        "advantages",
        "edge",
        "implants",
        "toughness",
        "initB",
        "commandB",
        "quirks",
    ];
    let is_used = |option: &&str| document.descendants().any(|node| is_set(node, option));
    let mut used: Vec<&str> = OPTIONS.into_iter().filter(is_used).collect();
    if document.descendants().any(has_uneven_gunnery) {
        used.push("a gunnery for each kind of weapon");
    }
    let has_zone = |node: Node| {
        attribute(node, "deploymentZone").is_some_and(|it| it.parse::<u8>().is_ok_and(|it| it > 0))
    };
    let warnings = [
        (!used.is_empty()).then(|| format!("optional rules are not played: {}", used.join(", "))),
        document.descendants().any(has_zone).then(|| {
            "its deployment zones are not read: a scenario's `deploy` gives one".to_owned()
        }),
    ];
    warnings.into_iter().flatten().collect()
}

/// A slave names its master, and a peer names the others of its network.
fn link_networks(entities: &[Node], units: &mut [Unit]) -> Result<(), Problem> {
    let own_id =
        |entity: Node| ["c3UUID", "NC3UUID"].map(|name| attribute(entity, name).map(str::to_owned));
    let place_of = |id: &str| {
        entities
            .iter()
            .position(|&it| own_id(it).iter().flatten().any(|own| own == id))
    };
    let mut networks: Vec<usize> = (0..units.len()).collect();
    for (place, &entity) in entities.iter().enumerate() {
        let master = attribute(entity, "c3MasterIs")
            .and_then(place_of)
            .filter(|&it| it != place);
        let peers = entity
            .descendants()
            .filter(|&it| is(it, "c3i_link") || is(it, "NC3_link"));
        units[place].posting.master = master.map(|it| it as u8);
        for other in peers
            .filter_map(|it| place_of(attribute(it, "link")?))
            .chain(master)
        {
            let (old, new) = (networks[other], networks[place]);
            networks
                .iter_mut()
                .filter(|it| **it == old)
                .for_each(|it| *it = new);
        }
    }
    for network in 0..units.len() {
        let members: Vec<usize> = (0..units.len())
            .filter(|&it| networks[it] == network)
            .collect();
        if members.len() > 1 {
            link_network(units, &members)
                .map_err(|problem| placed(problem, entities[members[0]]))?;
        }
    }
    Ok(())
}

pub(super) fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut attributes = node.attributes();
    let found = attributes.find(|attribute| attribute.name().eq_ignore_ascii_case(name));
    found.map(|attribute| attribute.value().trim())
}

pub(super) fn is_set(node: Node, name: &str) -> bool {
    let is_off =
        |value: &str| value.is_empty() || value == "0" || value.eq_ignore_ascii_case("false");
    attribute(node, name).is_some_and(|value| !is_off(value))
}

pub(super) fn placed(problem: Problem, node: Node) -> Problem {
    problem.at_offset(node.document().input_text(), node.range().start)
}

pub(super) fn refusal(node: Node, what: String) -> Problem {
    placed(Problem::unsupported(format!("not supported: {what}")), node)
}

fn name_of(entity: Node) -> String {
    let model = attribute(entity, "model").filter(|&model| model != "(Standard)");
    format!(
        "{} {}",
        attribute(entity, "chassis").unwrap_or(""),
        model.unwrap_or("")
    )
    .trim()
    .to_owned()
}

fn read_embedded(
    node: Node,
    unpacker: &mut Unpacker,
    warnings: &mut Vec<String>,
) -> Result<Arc<Design>, Problem> {
    let encoded: String = node.children().filter_map(|child| child.text()).collect();
    let text = unpacker.unpack(&encoded)?;
    let design = Design::from_unit_file(&text)?;
    warnings.extend(
        unit_warnings(&text, &design)
            .iter()
            .map(|it| format!("{}: {}", design.name(), it.message)),
    );
    Ok(Arc::new(design))
}

fn read_unit(
    entity: Node,
    find: Finder,
    admit: &dyn Fn(&Design) -> Result<(), Problem>,
    unpacker: &mut Unpacker,
    warnings: &mut Vec<String>,
) -> Result<Unit, Problem> {
    let (name, kind) = (
        name_of(entity),
        attribute(entity, "type").unwrap_or("Biped"),
    );
    let shown = excerpt(&name);
    if attribute(entity, "chassis").is_none() {
        return Err(placed(Problem::new("a unit has no chassis"), entity));
    }
    if !["biped", "quad", "tracked", "wheeled", "hover", "vtol"]
        .contains(&kind.to_ascii_lowercase().as_str())
    {
        let article = if kind.starts_with(['A', 'E', 'I', 'O', 'U']) {
            "an"
        } else {
            "a"
        };
        return Err(refusal(
            entity,
            format!(
                "{shown} is {article} {} unit, not a mech or a combat vehicle",
                excerpt(kind)
            ),
        ));
    }
    let found = match entity.children().find(|&node| is(node, EMBEDDED)) {
        Some(node) => read_embedded(node, unpacker, warnings)
            .map_err(|problem| problem.in_file("its file inside the force")),
        None => find(&name),
    };
    let found = found
        .and_then(|design| admit(&design).map(|()| design))
        .map_err(|problem| match problem.file {
            Some(_) => Problem::new(format!("{shown}: {problem}")).of_kind(problem.kind),
            None => problem,
        });
    let (mut faults, mut marks, mut skill) = (Vec::new(), Vec::new(), Skill::default());
    if ["hidden", "offboard"].iter().any(|it| is_set(entity, it)) {
        faults.push(refusal(
            entity,
            format!("{shown} is hidden or off the board"),
        ));
    }
    let round = attribute(entity, "deployment")
        .filter(|it| !it.is_empty())
        .map(|it| number::<i16>("a turn", it));
    let arrives = round
        .transpose()
        .map_err(|problem| placed(problem, entity))?
        .filter(|&it| it > 1)
        .unwrap_or(0) as u16;
    // Of a crew of two, the first is at the controls.
    let members = || {
        entity
            .descendants()
            .filter(|&it| is(it, "crewMember"))
            .take(1)
    };
    for node in entity
        .descendants()
        .filter(|&it| is(it, "pilot") || is(it, "crew"))
        .chain(members())
        .take(3)
    {
        let wounds = attribute(node, "hits")
            .filter(|it| !it.is_empty())
            .map_or(Ok(0), str::parse::<u8>);
        match (read_skill(node, skill), wounds) {
            (Err(problem), _) => faults.push(placed(problem, node)),
            (Ok(read), Ok(wounds @ ..=Wear::MAX_WOUNDS)) if !is_set(node, "ejected") => {
                skill = read;
                marks.extend((wounds > 0).then_some((node, Mark::Wounds(wounds))));
            }
            _ => faults.push(refusal(
                node,
                format!("the pilot of {shown} is dead or has ejected"),
            )),
        }
    }
    let mut unit = match found {
        Ok(design) => Unit::new(design, skill),
        Err(problem) => {
            return Err(
                Problem::all([placed(problem, entity)].into_iter().chain(faults))
                    .expect_err("there is a fault"),
            );
        }
    };
    unit.posting.arrives = arrives;
    faults.extend(
        entity
            .descendants()
            .find_map(|node| vehicle_damage(node, &shown)),
    );
    for node in entity
        .descendants()
        .filter(|&node| is(node, "location"))
        .take(Problem::MAX_TOLD)
    {
        faults.extend(read_location(node, &unit.design, &mut marks).err());
    }
    let (nodes, marks): (Vec<Node>, Vec<Mark>) = marks.into_iter().unzip();
    let built = Arc::clone(&unit.design);
    for (mark, problem) in unit.mark(&marks).into_iter().take(Problem::MAX_TOLD) {
        // Unit files get corrected, and a bin may have moved or gone since the force was saved.
        if mark.is_some_and(|it| is_usual_load(marks[it], &built)) {
            let warning = format!(
                "{shown} has other bins than the force lists: those of its unit file are used"
            );
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        } else {
            faults.push(placed(problem, mark.map_or(entity, |it| nodes[it])));
        }
    }
    Problem::all(faults).map(|()| unit)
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
