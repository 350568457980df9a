//! The areas in which a faction of a version 2 scenario may deploy.

use super::yaml::Yaml;
use super::{hex, unsupported};
use crate::base::problem::{Problem, excerpt};
use crate::mech::{Edge, Hex, Map};
use crate::scenario::values;

/// No real area is made of more shapes.
const MAX_SHAPES: usize = 64;

/// `[column, row]`, or a map with `x` and `y`.
pub fn read_hex(node: &Yaml) -> Result<Hex, Problem> {
    let pair = match node.items() {
        [column, row] => [column, row],
        _ => [node.require("x")?, node.require("y")?],
    };
    hex(
        pair[0].as_text().unwrap_or(""),
        pair[1].as_text().unwrap_or(""),
    )
    .map_err(|problem| problem.at_line(node.line))
}

pub fn hexes(area: &Yaml, map: &Map) -> Result<Vec<Hex>, Problem> {
    let inside = contents(area, map, &mut { MAX_SHAPES })?;
    Ok(map
        .hexes()
        .zip(inside)
        .filter(|it| it.1)
        .map(|it| it.0)
        .collect())
}

/// For each hex of the map, whether it is in the area.
fn contents(area: &Yaml, map: &Map, shapes_left: &mut usize) -> Result<Vec<bool>, Problem> {
    let [(shape, it)] = area.entries()[..] else {
        return Err(Problem::new("an area is one shape, such as `circle`").at_line(area.line));
    };
    *shapes_left = shapes_left.checked_sub(1).ok_or_else(|| {
        Problem::new(format!("an area has at most {MAX_SHAPES} shapes")).at_line(area.line)
    })?;
    let all = |holds: &dyn Fn(Hex) -> bool| Ok(map.hexes().map(holds).collect());
    let number = |key| it.optional(key, |text| values::whole::<u8>(text, 0..=255));
    match shape.to_ascii_lowercase().as_str() {
        "circle" => {
            let (centre, radius) = (
                read_hex(it.require("center")?)?,
                number("radius")?.unwrap_or(0),
            );
            all(&|hex| hex.distance(centre) <= radius)
        }
        "rectangle" if it.items().len() == 2 => {
            let (one, other) = (read_hex(&it.items()[0])?, read_hex(&it.items()[1])?);
            let between = |at: u8, a: u8, b: u8| (a.min(b)..=a.max(b)).contains(&at);
            all(&|hex| between(hex.x, one.x, other.x) && between(hex.y, one.y, other.y))
        }
        "list" => {
            let mut inside = vec![false; map.tiles().len()];
            for hex in it.items().iter().map(read_hex) {
                Some(hex?)
                    .into_iter()
                    .filter(|&hex| map.contains(hex))
                    .for_each(|hex| inside[map.index(hex)] = true);
            }
            Ok(inside)
        }
        "border" => {
            let edges = it
                .get("edges")
                .or(it.get("edge"))
                .unwrap_or(it)
                .items()
                .iter()
                .take(8)
                .map(|edge| edge.read("border", str::parse));
            let edges: Vec<Edge> = edges.collect::<Result<_, _>>()?;
            let nearest = number("mindistance")?.unwrap_or(0);
            let band = nearest..=number("maxdistance")?.unwrap_or(nearest);
            all(&|hex| {
                edges
                    .iter()
                    .any(|edge| band.contains(&edge.distance(map, hex)))
            })
        }
        "halfplane" if it.get("coordinate").is_some() => {
            let line = number("coordinate")?.unwrap_or(0);
            let sides = [("above", 0), ("below", 1), ("left", 2), ("right", 3)];
            let side = it
                .require("extends")?
                .read("extends", |text| values::word("side", text, &sides))?;
            all(&|hex| {
                [
                    hex.y < line,
                    hex.y + 1 >= line,
                    hex.x < line,
                    hex.x + 1 >= line,
                ][side]
            })
        }
        kind @ ("union" | "difference" | "intersection") => {
            let parts = if it.is_list() {
                it.items().iter().collect()
            } else {
                vec![it.require("first")?, it.require("second")?]
            };
            let parts: Vec<Vec<bool>> = parts
                .into_iter()
                .map(|part| contents(part, map, shapes_left))
                .collect::<Result<_, _>>()?;
            let join = |a: bool, b: bool| match kind {
                "union" => a || b,
                "difference" => a && !b,
                _ => a && b,
            };
            Ok(parts
                .into_iter()
                .reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| join(a, b)).collect())
                .unwrap_or_default())
        }
        _ => Err(unsupported(
            format!("this area of `{}`", excerpt(shape)),
            area.line,
        )),
    }
}
