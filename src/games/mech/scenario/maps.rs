//! The map of a mech scenario: built in, from boards, joined from several, or a random pool.

use crate::arena::plan::Strategy;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::spec::{Catalogue, Entry, Param};
use crate::mech::{MAPS, Map, RandomMap, RuleSet};
use crate::scenario::{Given, files};

const DEFAULT_MAP: &str = "open";

/// The rules whose terrain a board may have, and whether any other is played as the nearest of that.
type Reading = (RuleSet, bool);

const fn share(name: &'static str, about: &'static str, default: f64) -> Param {
    Param::real(name, about, [0.0, default, 1.0])
}

pub static GENERATORS: Catalogue = Catalogue {
    noun: "map",
    entries: &[Entry {
        name: "random",
        aliases: &[],
        revision: 1,
        about: "a pool of seeded random maps, of which each game's seed picks one",
        params: &[
            share("woods", "the share of hexes that are wooded", 0.2),
            share("hills", "the share of hexes above level 0", 0.15),
            share("water", "the share of hexes under water", 0.05),
            Param::whole("width", "columns", [4, 16, 64]),
            Param::whole("height", "rows", [4, 17, 68]),
            Param::whole("pool", "how many maps", [1, 16, 256]),
            Param::whole(
                "seed",
                "the seed of the maps, apart from the run's",
                [0, 1, u32::MAX],
            ),
        ],
    }],
};

/// The name and the pool of maps that rows of sheets stand for.
pub fn resolve(
    rows: &[Vec<Given>],
    reading: Reading,
    warnings: &mut Vec<String>,
) -> Result<(String, Vec<Map>), Problem> {
    let sheets: Vec<&Given> = rows.iter().flatten().collect();
    match sheets[..] {
        [] => resolve(&[vec![Given::typed(DEFAULT_MAP)]], reading, warnings),
        [only] if is_random(&only.value) => only.read(|spec| random_pool(spec)),
        [first, ..] => {
            let mut names = Vec::new();
            let mut load = |given: &Given| {
                let (name, map) = given.read(|_| sheet(given, reading, warnings))?;
                names.push(name);
                Ok(map)
            };
            let rows: Vec<Vec<Result<Map, Problem>>> = rows
                .iter()
                .map(|row| row.iter().map(&mut load).collect())
                .collect();
            Problem::all(
                rows.iter()
                    .flatten()
                    .filter_map(|it| it.as_ref().err().cloned()),
            )?;
            let rows: Vec<Vec<Map>> = (rows
                .into_iter()
                .map(|row| row.into_iter().flatten().collect()))
            .collect();
            Ok((names.join(" + "), vec![first.read(|_| Map::join(&rows))?]))
        }
    }
}

fn is_random(text: &str) -> bool {
    let name = text.split([':', '@']).next().unwrap_or(text);
    name.trim().eq_ignore_ascii_case("random")
}

fn random_pool(spec: &str) -> Result<(String, Vec<Map>), Problem> {
    let spec = GENERATORS.parse(spec)?;
    let shares = RandomMap {
        width: spec.number("width") as u8,
        height: spec.number("height") as u8,
        woods: spec.number("woods"),
        hills: spec.number("hills"),
        water: spec.number("water"),
    };
    let seed = Seed::from(spec.number("seed") as u64);
    let maps =
        (0..spec.number("pool") as u64).map(|number| Map::random(&shares, seed.of_game(number)));
    Ok((spec.to_string(), maps.collect::<Result<_, _>>()?))
}

/// What follows `rotate:`, which turns a sheet half round.
pub fn strip_rotate(text: &str) -> Option<&str> {
    let (prefix, rest) = text.split_once(':')?;
    prefix
        .trim()
        .eq_ignore_ascii_case("rotate")
        .then(|| rest.trim())
}

fn sheet(
    given: &Given,
    reading: Reading,
    warnings: &mut Vec<String>,
) -> Result<(String, Map), Problem> {
    let unrotated = strip_rotate(&given.value);
    let written = unrotated.unwrap_or(&given.value);
    let (path, name) = (given.place.locate(written), written.trim().to_lowercase());
    let (name, map) = if let Some(map) = Map::built_in(&name) {
        (name, map)
    } else if is_random(written) {
        return Err(Problem::new(
            "random maps cannot be joined or turned: set `width` and `height`",
        ));
    } else if path.is_file() || path.extension().is_some() {
        let (map, notes) = files::parse(&path, |text| Map::from_board(text, reading.0, reading.1))?;
        for note in notes
            .iter()
            .map(|note| format!("{}: {note}", path.display()))
        {
            if !warnings.contains(&note) {
                warnings.push(note);
            }
        }
        (files::stem(&path), map)
    } else {
        let names = MAPS.iter().map(|map| map.0).chain(["random"]);
        return Err(Problem::unknown("map", written, names));
    };
    Ok(match unrotated {
        Some(_) => (format!("{name} (turned)"), map.rotated()),
        None => (name, map),
    })
}

/// The sheets of a row that is written with commas, unless the whole is one file .
pub fn split_row(row: Given) -> Vec<Given> {
    let whole = strip_rotate(&row.value).unwrap_or(&row.value);
    if row.place.locate(whole).is_file() {
        return vec![row];
    }
    row.split_list()
}

/// A sheet as a scenario in another folder, or for a later release, must name it.
pub fn portable_sheet(given: &Given) -> String {
    let unrotated = strip_rotate(&given.value);
    let sheet = given.with(unrotated.unwrap_or(&given.value));
    let written = match GENERATORS.parse(&sheet.value) {
        Ok(spec) => Strategy::from(&spec).with_revision(),
        Err(_) if Map::built_in(&sheet.value.trim().to_lowercase()).is_some() => sheet.value,
        Err(_) => sheet.absolute(),
    };
    format!("{}{written}", unrotated.map_or("", |_| "rotate:"))
}
