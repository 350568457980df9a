//! The keys that say how a unit starts: its damage, its heat and its ammunition.

use toml::{Table, Value};

use crate::base::problem::Problem;
use crate::mech::{Load, Location, Mark, Part, Slot, Wear, spelling};
use crate::scenario::{Given, Keys, Node, same_key, toml_table, values};

pub fn read(keys: &Keys) -> Vec<Given<Mark>> {
    let mut marks = Vec::new();
    let mut add = |node: Node, mark: Option<Mark>| {
        marks.extend(mark.map(|value| Given {
            value,
            place: node.place(),
        }))
    };
    type Reader = fn(&str) -> Result<Option<Mark>, Problem>;
    let singles: [(&str, Reader); 4] = [
        ("heat", |it| {
            Ok(Some(Mark::Heat(values::whole(
                it,
                0..=Wear::MAX_HEAT.into(),
            )?)))
        }),
        ("wounds", |it| {
            Ok(Some(Mark::Wounds(values::whole(
                it,
                0..=Wear::MAX_WOUNDS.into(),
            )?)))
        }),
        ("damage", |it| {
            Ok(Some(Mark::RandomDamage(values::whole(
                it,
                0..=Wear::MAX_RANDOM_DAMAGE.into(),
            )?)))
        }),
        ("prone", |it| Ok(values::truth(it)?.then_some(Mark::Prone))),
    ];
    for (key, read) in singles {
        if let Some(node) = keys.get(key) {
            add(node, node.read(read).flatten());
        }
    }
    for item in keys.each("flooded", Some) {
        add(item, item.read(str::parse).map(Mark::Flooded));
    }
    let entries = |key| {
        keys.get(key)
            .and_then(|node| node.entries())
            .unwrap_or_default()
    };
    for entry in entries("armour").into_iter().chain(entries("armor")) {
        let Some((at, is_rear)) = side_of(entry) else {
            continue;
        };
        for (place, item) in entry.items().into_iter().enumerate() {
            let points = match (place, is_rear) {
                (0, _) | (1, false) => item.read(points),
                _ => item.fault("armour is a number of points, or [front, rear] for a torso"),
            };
            add(
                item,
                points.map(|points| Mark::Armour {
                    at,
                    rear: is_rear || place == 1,
                    points,
                }),
            );
        }
    }
    for entry in entries("structure") {
        add(
            entry,
            location(entry)
                .zip(entry.read(points))
                .map(|(at, points)| Mark::Structure { at, points }),
        );
    }
    for entry in entries("hits") {
        let Some(at) = location(entry) else { continue };
        entry
            .items()
            .into_iter()
            .for_each(|item| add(item, item.read(slot).map(|slot| Mark::Hit(at, slot))));
    }
    for entry in entries("ammunition") {
        match entry.key().parse() {
            Ok(at) => entry
                .items()
                .into_iter()
                .for_each(|item| add(item, load(item).map(|load| Mark::Load(at, load)))),
            Err(_) => add(entry, entry.read(|text| supply(entry.key(), text))),
        }
    }
    marks
}

fn points(text: &str) -> Result<u8, Problem> {
    values::whole(text, 0..=255)
}

fn rounds(text: &str) -> Result<u16, Problem> {
    values::whole(text, 0..=9999)
}

fn slot_number(text: &str) -> Result<usize, Problem> {
    values::whole(text, 1..=12)
}

fn location(entry: Node) -> Option<Location> {
    entry
        .key()
        .parse()
        .map_or_else(|problem: Problem| entry.fault(problem.message), Some)
}

/// A location, and whether the key names its rear, as `CTR` does.
fn side_of(entry: Node) -> Option<(Location, bool)> {
    let rears = [
        ("CTR", Location::CentreTorso),
        ("LTR", Location::LeftTorso),
        ("RTR", Location::RightTorso),
    ];
    match rears.into_iter().find(|it| same_key(it.0, entry.key())) {
        Some((_, at)) => Some((at, true)),
        None => location(entry).map(|at| (at, false)),
    }
}

fn slot(text: &str) -> Result<Slot, Problem> {
    Ok(match text.bytes().all(|it| it.is_ascii_digit()) {
        true => Slot {
            number: Some(slot_number(text)?),
            part: None,
        },
        false => Slot {
            number: None,
            part: Some(spelling::find_or_suggest(text, false)?),
        },
    })
}

/// The word `ammo` may be left out.
pub fn bin(text: &str) -> Result<Load, Problem> {
    match spelling::find(text, false)
        .filter(|it| matches!(it, Part::Ammunition(_)))
        .or_else(|| spelling::find(&format!("{text} ammo"), false))
    {
        Some(Part::Ammunition(kind)) => Ok(Load {
            kind: Some(kind),
            ..Load::default()
        }),
        _ => Err(Problem::unsupported(
            values::not(
                text,
                "a location or a kind of ammunition that is played, such as `SRM 6 inferno`",
            )
            .message,
        )),
    }
}

fn supply(kind: &str, count: &str) -> Result<Mark, Problem> {
    Ok(Mark::Supply(
        bin(kind)?.kind.expect("a bin has its kind"),
        rounds(count)?,
    ))
}

/// A number of rounds, a kind, or a table of `slot`, `kind` and `rounds`.
fn load(item: Node) -> Option<Load> {
    if !item.is_table() {
        return item.read(|text| match text.bytes().all(|it| it.is_ascii_digit()) {
            true => Ok(Load {
                rounds: Some(rounds(text)?),
                ..Load::default()
            }),
            false => bin(text),
        });
    }
    let mut load = Load::default();
    for entry in item.entries()? {
        match entry.key().to_ascii_lowercase().as_str() {
            "slot" => load.slot = Some(entry.read(slot_number)?),
            "kind" => load.kind = entry.read(bin)?.kind,
            "rounds" | "shots" => load.rounds = Some(entry.read(rounds)?),
            key => {
                return entry
                    .fault(Problem::unknown("key", key, ["slot", "kind", "rounds"]).message);
            }
        }
    }
    Some(load)
}

/// Adds to a unit's table the keys that give these marks.
pub fn write<'a>(marks: impl IntoIterator<Item = &'a Mark>, unit: &mut Table) {
    fn within<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
        table
            .entry(key)
            .or_insert(Table::new().into())
            .as_table_mut()
            .expect("only tables go there")
    }
    fn push(table: &mut Table, key: &str, item: Value) {
        table
            .entry(key)
            .or_insert(Value::Array(Vec::new()))
            .as_array_mut()
            .expect("only lists go there")
            .push(item);
    }
    let set =
        |table: &mut Table, key: &str, value: Value| drop(table.insert(key.to_owned(), value));
    let whole = |number: usize| Value::Integer(number as i64);
    for &mark in marks {
        match mark {
            Mark::Heat(heat) => set(unit, "heat", heat.into()),
            Mark::Wounds(wounds) => set(unit, "wounds", wounds.into()),
            Mark::Prone => set(unit, "prone", true.into()),
            Mark::RandomDamage(points) => set(unit, "damage", whole(points.into())),
            Mark::Armour { at, rear, points } => set(
                within(unit, "armour"),
                &format!("{at}{}", if rear { "R" } else { "" }),
                points.into(),
            ),
            Mark::Structure { at, points } => {
                set(within(unit, "structure"), at.code(), points.into())
            }
            Mark::Flooded(at) => push(unit, "flooded", at.code().into()),
            Mark::Hit(at, Slot { number, part }) => {
                push(
                    within(unit, "hits"),
                    at.code(),
                    part.map_or(whole(number.unwrap_or(0)), |it| it.to_string().into()),
                );
            }
            Mark::Load(at, Load { slot, kind, rounds }) => {
                let kind = kind.map(|it| Part::Ammunition(it).to_string().into());
                let load = toml_table([
                    ("slot", slot.map(whole)),
                    ("kind", kind),
                    ("rounds", rounds.map(|it| whole(it.into()))),
                ]);
                push(within(unit, "ammunition"), at.code(), load.into());
            }
            Mark::Supply(kind, rounds) => set(
                within(unit, "ammunition"),
                &Part::Ammunition(kind).to_string(),
                whole(rounds.into()),
            ),
        }
    }
}
