//! Tests of whole designs and whole games, and what the tests of single rules share.

mod audit;
mod boards;
mod caches;
mod census;
mod designs;
mod forces;
mod golden;
mod maps;
mod matchups;
mod pinned;
mod units;
mod vehicles;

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

/// The Battle Value that MegaMek gives each sample unit, by the name of its file.
pub fn published_values() -> Option<BTreeMap<String, String>> {
    let rows = table("samples/battle-values.csv")?.into_iter();
    Some(
        rows.map(|row| (row["file"].clone(), row["bv"].clone()))
            .collect(),
    )
}

/// The names and the texts of the files of one kind in a zip of real files, if it is there.
pub fn zipped(zip: &str, ending: &str) -> Option<Vec<(String, String)>> {
    let path = shared("mech/samples")?.join(zip);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let files = (0..zip.len()).map(|index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        std::io::Read::read_to_end(&mut file, &mut bytes).unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        (text(file.name_raw()), text(&bytes))
    });
    Some(
        files
            .filter(|it| it.0.to_lowercase().ends_with(ending))
            .collect(),
    )
}

/// The steps of a mech out of each hex.
pub fn crossings(map: &Map) -> Vec<[Option<board::Crossing>; 6]> {
    let field = Battlefield::new(vec![map.clone()]).unwrap();
    field.pool[0].ways.crossings.clone()
}

pub fn sample(path: &str) -> Option<String> {
    Some(samples(path)?.swap_remove(0).1)
}

/// A force whose units must all be playable.
pub fn read_force(
    text: &str,
    find: &mut dyn FnMut(&str) -> Result<Arc<Design>, crate::Problem>,
) -> Result<Vec<Unit>, crate::Problem> {
    read_mul(text, find, &|_| Ok(()))?.whole()
}

pub fn force_warnings(text: &str) -> Vec<String> {
    read_mul(text, &mut |_| Ok(built_in("Atlas")), &|_| Ok(()))
        .unwrap()
        .warnings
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
    Map::new(16, 17, map.tiles().to_vec()).unwrap()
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
    let mut designs = built_in_units();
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
    custom_rig(tons, walk, equipment, |_| {})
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

/// The same on another chassis.
pub fn custom_rig(
    tons: u8,
    walk: u8,
    equipment: &str,
    change: impl FnOnce(&mut design::Blueprint),
) -> Design {
    let mut plan = chassis(tons, walk, false);
    change(&mut plan);
    plan.slots.0 = design::frame(&plan);
    refitted(
        plan,
        &format!("LA: Lower Arm, Hand; RA: Lower Arm, Hand; {equipment}"),
    )
}

/// Mechs that carry the gear of the advanced rules between them.
pub fn advanced_gadgets() -> [Arc<Design>; 11] {
    use design::{Cockpit, Engine};
    use equipment::{Frame, Plating};
    let plated = |plating, frame| {
        move |it: &mut design::Blueprint| (it.plating, it.frame) = ([plating; 8], frame)
    };
    let gyro = spelling::find("Gyro", false).unwrap();
    [
custom_rig(70, 4, "RT: C3 Master, LRM 15, LRM 15 ammo, LRM 15 semi-guided ammo; LT: MASC, Supercharger, ER PPC, PPC Capacitor; RA: Mace", plated(Plating::Hardened, Frame::Standard)),
custom_rig(45, 6, "RT: C3 Slave, TAG, Thunderbolt 10, Thunderbolt 10 ammo, Partial Wing, Jump Jet; LT: Partial Wing, Jump Jet, Jump Jet, Medium VSP Laser, Laser AMS; RA: Lance", plated(Plating::Reflective, Frame::Composite)),
custom_rig(60, 5, "RT: C3 Slave, AC/10, AC/10 precision ammo, AC/10 armour-piercing ammo, Reactive Armour; LT: SRM 6, SRM 6 inferno ammo, SRM 6 tandem-charge ammo, Reactive Armour, Reactive Armour, CASE; LA: Medium Shield, Medium Laser", plated(Plating::Reactive, Frame::Reinforced)),
custom_rig(55, 5, "RT: C3 Slave, LRM 20, LRM 20 swarm ammo, Machine Gun, Machine Gun, Machine Gun, Machine Gun Array, Machine Gun ammo; LT: Coolant Pod, Radical Heat Sink System, Large X-Pulse Laser, M-Pod; RA: Large Vibroblade", plated(Plating::FerroLamellor, Frame::Standard)),
custom_rig(65, 4, "RT: C3 Slave, Extended LRM 15, Extended LRM 15 ammo, Angel ECM Suite; LT: TSEMP Cannon, Medium Re-engineered Laser, Prototype Medium Pulse Laser; RA: Claw, AES", plated(Plating::BallisticReinforced, Frame::Standard)),
custom_rig(50, 4, "RT: Industrial TSM, AC/5, AC/5 flak ammo; LT: Heavy Flamer, Heavy Flamer ammo, SRM 4 (OS); RA: Chainsaw; LA: Wrecking Ball", |it| { plated(Plating::Commercial, Frame::Industrial)(it); (it.engine, it.cockpit) = (Engine::Ice, Cockpit::Industrial); }),
custom_rig(40, 7, "RT: Null Signature System, Clan Streak LRM 10, Clan Streak LRM 10 ammo; LA: Chameleon Shield, Clan ER Medium Pulse Laser; LL: Jump Jet, AES; RL: Jump Jet, AES", |it| it.engine = Engine::ClanXxl),
custom_rig(75, 4, "RT: iNarc, iNarc ammo, iNarc explosive ammo, LRM 10, LRM 10 Narc ammo; LT: Silver Bullet Gauss Rifle, Silver Bullet Gauss Rifle ammo; RA: TAG", |it| it.cockpit = Cockpit::TorsoMounted),
custom_rig(80, 3, "RT: Clan Arrow IV; LT: Clan Arrow IV ammo, Clan Arrow IV homing ammo, C3 Master, Medium Laser", |it| { it.cockpit = Cockpit::CommandConsole; it.armoured.0[Location::CentreTorso] = vec![gyro; 4]; }),
custom_rig(60, 5, "RT: Clan LRM 15, Artemis V, Clan LRM 15 Artemis V ammo, Void Signature System, ECM Suite; LT: MRM 20, Apollo, MRM 20 ammo, Clan Improved ATM 3, Clan Improved ATM 3 ammo; LL: SRT 4, SRT 4 ammo", |it| it.engine = Engine::FuelCell),
quad_rig(60, 5, "RT: Quad Turret, Large Laser (T), C3 Slave; LT: Chainsaw, Clan LRM 10, Clan LRM 10 ammo"),
].map(Arc::new)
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
    let unit = |design: &Arc<Design>| Unit::new(Arc::clone(design), Skill::default());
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
