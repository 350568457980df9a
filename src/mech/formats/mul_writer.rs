//! Writes a force as a `.mul` file.

use std::fmt::Write;

use roxmltree::Node;

use super::embedded;
use super::mul::{EMBEDDED, is};
use crate::mech::rules::Skill;
use crate::mech::unit::Unit;

/// The release of MegaMek whose format this follows.
const VERSION: &str = "0.50.11";

/// What a force file can say of a unit beyond its name and its pilot.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Name,
    /// The text of its own file, which goes inside the force.
    File(String),
    /// Its entry in another force, as XML, with its damage and its ammunition.
    Entity {
        attributes: String,
        crew: (Skill, String),
        parts: String,
    },
}

impl Origin {
    /// Without its C3 links, which lead to units that may be left behind.
    pub(super) fn of_entity(entity: Node, skill: Skill) -> Origin {
        let is_link = |name: &str| name.to_ascii_lowercase().contains("c3");
        let kept = entity.attributes().filter(|it| !is_link(it.name()));
        let children = entity
            .children()
            .filter(|it| it.is_element() && !is_link(it.tag_name().name()));
        let (crew, parts) = children.partition(|&it| is(it, "pilot") || is(it, "crew"));
        let text = |nodes: Vec<Node>| -> String {
            nodes
                .iter()
                .map(|it| format!("    {}\n", &it.document().input_text()[it.range()]))
                .collect()
        };
        Origin::Entity {
            attributes: kept.map(|it| attribute(it.name(), it.value())).collect(),
            crew: (skill, text(crew)),
            parts: text(parts),
        }
    }
}

fn attribute(name: &str, value: &str) -> String {
    let escaped = |it: char| match it {
        '&' | '<' | '>' | '"' => format!("&#{};", u32::from(it)),
        // XML has no way to write these.
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => " ".to_owned(),
        _ => it.to_string(),
    };
    format!(
        " {name}=\"{}\"",
        value.chars().map(escaped).collect::<String>()
    )
}

/// `heading` is a comment of our own.
pub(crate) fn write_mul(heading: &str, units: &[(Unit, Origin)]) -> String {
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {heading} -->\n<unit version=\"{VERSION}\">\n"
    );
    for (
        number,
        (
            Unit {
                design,
                skill,
                wear,
                ..
            },
            origin,
        ),
    ) in (1..).zip(units)
    {
        let Skill { gunnery, piloting } = skill;
        let wounds = match wear.wounds {
            0 => String::new(),
            wounds => attribute("hits", &wounds.to_string()),
        };
        let pilot = format!(
            "    <pilot size=\"1\" name=\"Pilot {number}\" gunnery=\"{gunnery}\" piloting=\"{piloting}\"{wounds}/>\n"
        );
        let named = [
            attribute("chassis", &design.blueprint.chassis),
            attribute("model", &design.blueprint.model),
            attribute(
                "type",
                if design.is_quad() {
                    "Quad"
                } else {
                    ["Biped", "Tracked", "Wheeled", "Hover", "VTOL"][design.motive() as usize]
                },
            ),
        ]
        .concat();
        let (attributes, contents) = match origin {
            Origin::Name => (&named, pilot),
            Origin::File(unit_file) => {
                let file = attribute(
                    "filename",
                    &format!("{}.{}", design.name(), design.file_ending()),
                );
                (
                    &named,
                    format!(
                        "{pilot}    <{EMBEDDED}{file}>{}</{EMBEDDED}>\n",
                        embedded::pack(unit_file)
                    ),
                )
            }
            Origin::Entity {
                attributes,
                crew,
                parts,
            } => {
                let is_unchanged = crew.0 == *skill && !crew.1.is_empty();
                (
                    attributes,
                    format!("{}{parts}", if is_unchanged { &crew.1 } else { &pilot }),
                )
            }
        };
        let _ = write!(text, "  <entity{attributes}>\n{contents}  </entity>\n");
    }
    text + "</unit>\n"
}
