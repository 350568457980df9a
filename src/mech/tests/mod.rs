//! Tests of whole designs and whole games, and what the tests of single rules share.

mod files;
mod matchups;

use std::path::PathBuf;
use std::sync::Arc;

use super::*;
use crate::game::{BySide, Game};
use crate::rng::Seed;
use crate::shared_files::shared;

pub fn hex(label: &str) -> Hex {
    label.parse().unwrap()
}

pub fn hexes(labels: &str) -> Vec<Hex> {
    labels.split_whitespace().map(hex).collect()
}

/// The open map with some tiles changed, as in `0505:2W 0506:~1`.
pub fn map_with(tiles: &str) -> Map {
    let mut map = Map::built_in("open").unwrap();
    for (label, tile) in tiles.split_whitespace().filter_map(|it| it.split_once(':')) {
        *map.tile_mut(hex(label)) = tile.parse().unwrap();
    }
    map
}

/// The built-in design whose name starts like this.
pub fn built_in(name: &str) -> Arc<Design> {
    let mut designs = built_in_designs().iter();
    Arc::clone(
        designs
            .find(|design| design.name().starts_with(name))
            .unwrap(),
    )
}

/// A design file, which may derive from a built-in design.
pub fn designed(text: &str) -> Result<Design, crate::Problem> {
    Design::from_toml(text, &mut |name| Ok((*built_in(name)).clone()))
}

/// The path and text of every file below a folder of the MegaMek samples, if they are there.
pub fn samples(folder: &str) -> Option<Vec<(PathBuf, String)>> {
    let (mut files, mut pending) = (Vec::new(), vec![shared("mech/megamek")?.join(folder)]);
    while let Some(path) = pending.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
                files.push((path, text));
            }
        }
    }
    files.sort();
    Some(files)
}

pub fn sample_designs(folders: &[&str]) -> Option<Vec<Arc<Design>>> {
    let mut designs = Vec::new();
    for folder in folders {
        for (path, text) in samples(&format!("units/{folder}"))? {
            let design =
                Design::from_mtf(&text).unwrap_or_else(|problem| panic!("{path:?}: {problem}"));
            designs.push(Arc::new(design));
        }
    }
    Some(designs)
}

pub const STANDARD: Rules = Rules {
    set: RuleSet::Standard,
    victory: Victory::Destroyed,
    max_turns: 40,
};
pub const PRIMER: Rules = Rules {
    set: RuleSet::Primer,
    ..STANDARD
};

pub fn field(name: &str) -> Arc<Battlefield> {
    Arc::new(Battlefield::new(vec![Map::built_in(name).unwrap()]).unwrap())
}

pub fn commander(tactic: &str) -> Commander {
    Commander::new(&TACTICS.parse(tactic).unwrap()).unwrap()
}

pub fn force(designs: &[Arc<Design>], commander: Commander) -> Force {
    let unit = |design: &Arc<Design>| Unit {
        design: Arc::clone(design),
        skill: Skill::default(),
        at: None,
        facing: None,
    };
    Force {
        units: designs.iter().map(unit).collect(),
        commander,
    }
}

pub fn solo(design: &Arc<Design>, tactic: &str) -> Force {
    force(std::slice::from_ref(design), commander(tactic))
}

pub fn battle(rules: Rules, field: &Arc<Battlefield>, a: Force, b: Force) -> Battle {
    Battle::new(rules, Arc::clone(field), BySide { a, b }).unwrap()
}

pub fn seeds(run: u64, games: u64) -> Vec<Seed> {
    (0..games).map(|game| Seed(run).of_game(game)).collect()
}

/// Wins of `a`, wins of `b`, draws, and of those the timeouts.
pub fn results(battle: &Battle, seeds: &[Seed]) -> [f64; 4] {
    let mut counts = [0.0; 4];
    let count = |record: &Record| {
        counts[record.winner.map_or(2, |side| side as usize)] += 1.0;
        counts[3] += f64::from(u8::from(record.timeout));
    };
    battle.play_each(seeds, count).unwrap();
    counts
}
