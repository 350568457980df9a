//! Tests of whole designs and whole games, and what the tests of single rules share.

mod audit;
mod caches;
mod designs;
mod forces;
mod golden;
mod maps;
mod matchups;
mod pinned;
mod units;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use self::audit::RandomAgent;
use super::*;
use crate::base::game::{BySide, Game};
use crate::base::rng::Seed;
use crate::mech::equipment::spelling;
use crate::shared_files::shared;

pub type Row = BTreeMap<String, String>;

pub fn table(name: &str) -> Option<Vec<Row>> {
    let mut reader = csv::Reader::from_path(shared("mech")?.join(name)).unwrap();
    Some(reader.deserialize().map(Result::unwrap).collect())
}

pub fn sample(path: &str) -> Option<String> {
    Some(samples(path)?.swap_remove(0).1)
}

pub fn message<T>(result: Result<T, crate::Problem>) -> String {
    result.err().expect("it is refused").to_string()
}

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

/// Cliffs, deep water, pavement and rubble side by side, with no room to keep away.
pub fn pit() -> Map {
    let rows = [
        ". p p p 2 4 2w .",
        "p p p p ~1 ~2 3 1W",
        "b p 1p -2p ~3 ~1 # .",
        "w =9 b p ~1 2~1 2 r",
        ". =9 3 1 W . 5 1",
        ". 1=9 . b . p p .",
    ];
    Map::try_from(rows.map(str::to_owned).to_vec()).unwrap()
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

/// A chassis with parts added as in `RT: PPC, Flamer; LA: Sword`, whatever they weigh.
pub(super) fn refitted(mut plan: design::Blueprint, equipment: &str) -> Design {
    for (location, names) in equipment.split(';').filter_map(|it| it.split_once(':')) {
        let slots = &mut plan.slots.0[location.trim().parse().unwrap()];
        for name in names.split(',').filter(|name| !name.trim().is_empty()) {
            let part = spelling::find_or_suggest(name, false).unwrap();
            slots.extend(vec![part; part.slots().unwrap_or(1).into()]);
        }
    }
    Design::try_from(plan).unwrap()
}

fn chassis(tons: u8, walk: u8, quad: bool) -> design::Blueprint {
    let mut plan = design::Blueprint {
        chassis: "Rig".to_owned(),
        tons,
        walk,
        quad,
        heat_sinks: 10,
        ..Default::default()
    };
    plan.slots.0 = design::frame(&plan);
    for location in Location::ALL {
        let structure = location.structure(tons, quad);
        *plan.armour.at_mut(location, true) = structure / 2;
        *plan.armour.at_mut(location, false) = structure + structure / 2;
    }
    *plan.armour.at_mut(Location::Head, false) = 9;
    plan
}

/// A well armoured biped that has hands, ten heat sinks in its engine, and only this equipment.
pub fn rig(tons: u8, walk: u8, equipment: &str) -> Design {
    let arms = "LA: Lower Arm, Hand; RA: Lower Arm, Hand";
    refitted(chassis(tons, walk, false), &format!("{arms}; {equipment}"))
}

pub fn quad_rig(tons: u8, walk: u8, equipment: &str) -> Design {
    refitted(chassis(tons, walk, true), equipment)
}

/// Mechs that carry every kind of gear between them.
pub fn gadgets() -> [Arc<Design>; 6] {
    [
        rig(70, 5, "RT: Rotary AC/5, Rotary AC/5 ammo, CASE II; LT: Ultra AC/10, Ultra AC/10 ammo, CASE; RA: MASC, Sword"),
        rig(55, 6, "RT: Narc, Narc ammo, LRM 10, LRM 10 Narc ammo; LT: MML 7, MML 7 ammo, MML 7 SRM ammo; LL: Improved Jump Jet; RL: Improved Jump Jet; LA: Streak SRM 4, Streak SRM 4 ammo"),
        rig(85, 4, "RT: Heavy Gauss Rifle, Heavy Gauss Rifle ammo; LT: TSM, Targeting Computer, ER PPC, Plasma Rifle, Plasma Rifle ammo; LA: Hatchet, Flamer"),
        rig(45, 7, "RT: Stealth Armour, ECM Suite, Anti-Missile System, Anti-Missile System ammo; LT: SRM 6, Artemis IV, SRM 6 Artemis ammo, Rocket Launcher 15; LL: Medium Pulse Laser"),
        rig(65, 5, "RT: Clan ATM 6, Clan ATM 6 ER ammo, Clan ATM 6 HE ammo; LT: LB 10-X AC, LB 10-X AC ammo, LB 10-X AC cluster ammo; RA: Clan Plasma Cannon, Clan Plasma Cannon ammo"),
        quad_rig(60, 5, "RT: Clan HAG/20, Clan HAG/20 ammo, Jump Jet; LT: Jump Jet, Jump Jet, Medium Laser (R); LA: Small Laser"),
    ]
    .map(Arc::new)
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

/// The folders of sample units that play.
pub const PLAYABLE: [&str; 3] = ["introductory", "standard", "quads"];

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
    set: RuleSet::STANDARD,
    victory: Victory::Destroyed,
    max_turns: 40,
};
pub const CORE: Rules = Rules {
    set: RuleSet::CORE,
    ..STANDARD
};
pub const PRIMER: Rules = Rules {
    set: RuleSet::PRIMER,
    ..STANDARD
};

pub const STANDARD_1: Rules = Rules {
    set: RuleSet::STANDARD_1,
    ..STANDARD
};
pub const PRIMER_1: Rules = Rules {
    set: RuleSet::PRIMER_1,
    ..STANDARD
};

pub fn field(name: &str) -> Arc<Battlefield> {
    Arc::new(Battlefield::new(vec![Map::built_in(name).unwrap()]).unwrap())
}

pub fn agent(tactic: &str) -> AgentFactory {
    AgentFactory::new(&TACTICS.parse(tactic).unwrap()).unwrap()
}

pub fn force(designs: &[Arc<Design>], agent: AgentFactory) -> Force {
    let unit = |design: &Arc<Design>| Unit {
        design: Arc::clone(design),
        skill: Skill::default(),
        at: None,
        facing: None,
    };
    Force {
        units: designs.iter().map(unit).collect(),
        agent,
    }
}

pub fn solo(design: &Arc<Design>, tactic: &str) -> Force {
    force(std::slice::from_ref(design), agent(tactic))
}

pub fn battle(rules: Rules, field: &Arc<Battlefield>, a: Force, b: Force) -> Battle {
    Battle::new(rules, Arc::clone(field), BySide { a, b }).unwrap()
}

pub fn seeds(run: u64, games: u64) -> Vec<Seed> {
    (0..games).map(|game| Seed(run).of_game(game)).collect()
}

pub fn events(battle: &Battle, seed: Seed) -> Vec<Event> {
    let mut events = Vec::new();
    battle.play(seed, &mut events).unwrap();
    events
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
