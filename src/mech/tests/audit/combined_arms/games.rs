//! Games of random vehicles, mechs, terrain and tactics, each of which must pass the audit.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::super::forgery;
use super::super::random_agent::{RandomAgent, pick};
use crate::base::game::{BySide, Game};
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::agent::Agent;
use crate::mech::agent::choices::{Choice, Chooser};
use crate::mech::game::{Order, View};
use crate::mech::tests::*;
use crate::mech::*;

/// Picks blindly among a bot's choices, with a liking for fire at hexes.
#[derive(Clone)]
struct RandomPicker;

impl Agent for RandomPicker {
    fn decide(&mut self, view: &View, random: &mut Random) -> Order {
        let mut chooser = Chooser::default();
        loop {
            let order = chooser.open(view).or_else(|| {
                let mut places =
                    [0; 3].map(|_| random.below(chooser.choices().len() as u32) as usize);
                places.sort_by_key(|&it| !matches!(chooser.choices()[it], Choice::Demolish(..)));
                chooser.take(view, places[0])
            });
            if let Some(order) = order {
                return order;
            }
        }
    }
}

/// Everything side by side, on a map too small to keep away from it.
fn jumble(random: &mut Random) -> Map {
    let tiles = ". . . . . p p p p 1 1 2 -1 w W U r b ~1 ~2 =63 w=63 r+ultra w+jungle w+low_trees .+swamp .+quicksand .+mud .+sand \
        .+thin_snow .+deep_snow .+tundra .+ice .+ice+frozen:2 ~1+rapids .+fields .+magma_crust .+magma .+fire .+light_smoke \
        .+industrial:2 .+light:1:15:63 .+light:2:15:63:3 p+medium:2:40:9 1+medium:1:40 .+heavy:3:90:0:1 .+hardened:2:120:0:1:2 \
        .+medium:1:40:0:1:1 .+heavy:1:90:0:1:3:20 ~1+bridge:0:40:63 ~2+bridge:1:100:63 -1+bridge:2:60:63 .+fuel_tank:1:15:0:0:0:0:40";
    let tiles: Vec<Tile> = tiles
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect();
    let share = pick(&[0.3, 0.6, 1.0], random);
    let plain = pick(&[".", "p"], random).parse().unwrap();
    let mut tile = |place: usize| {
        if (9..81).contains(&place) && random.chance(share) {
            pick(&tiles, random)
        } else {
            plain
        }
    };
    Map::new(9, 10, (0..90).map(&mut tile).collect()).unwrap()
}

fn designs() -> Vec<Arc<Design>> {
    let variants = [
        "base = 'Manticore'\nmodel = 'W'\nmotive = 'wheeled'\nengine = 'ice'\n[add]\nbody = ['CASE']\nleft = ['Medium Laser (T)']\nrear = ['Flamer']",
        "base = 'Manticore'\nmodel = 'G'\narmour = { front_turret = 9 }\n[add]\nfront_turret = ['Gauss Rifle']\nright = ['Plasma Rifle']\n\
         body = ['Gauss Rifle ammo', 'Plasma Rifle ammo', 'SRM 6 inferno ammo', 'Supercharger', 'Armoured Motive System']",
        "base = 'Warrior'\nmodel = 'T'\nengine = 'standard'\narmour = { front = 20, left = 20, right = 20, rear = 20, turret = 9 }\n\
         [add]\nturret = ['LB 5-X AC']\nbody = ['LB 5-X AC cluster ammo', 'Supercharger']",
    ];
    let own = [
        "Manticore",
        "Pegasus",
        "Warrior",
        "Jenner",
        "Phoenix Hawk",
        "Hatchetman",
        "Atlas",
    ]
    .map(built_in);
    own.into_iter()
        .chain(variants.map(|it| Arc::new(designed(it).unwrap())))
        .collect()
}

fn play(designs: &[Arc<Design>], game: u64) -> (Vec<Arc<Design>>, Vec<Event>) {
    let random = &mut Seed(game).stream(Stream::Map);
    let agents = [
        agent("cadet"),
        agent("veteran"),
        agent("ace:breadth=2"),
        AgentFactory::of(RandomAgent),
        AgentFactory::of(RandomAgent),
        AgentFactory::of(RandomPicker),
    ];
    let rules = Rules {
        set: pick(
            &[
                RuleSet::PRIMER,
                RuleSet::STANDARD,
                RuleSet::STANDARD,
                RuleSet::CORE,
            ],
            random,
        ),
        victory: Victory::Destroyed,
        max_turns: 12,
    };
    let forces = BySide::from_fn(|_| {
        let units: Vec<_> = (0..1 + random.below(3))
            .map(|_| pick(designs, random))
            .collect();
        force(&units, pick(&agents, random))
    });
    let units = forces
        .a
        .units
        .iter()
        .chain(&forces.b.units)
        .map(|it| Arc::clone(&it.design))
        .collect();
    let fields =
        std::iter::repeat_with(|| Arc::new(Battlefield::new(vec![jumble(random)]).unwrap()));
    let battle = fields
        .filter_map(|it| Battle::new(rules, it, forces.clone()).ok())
        .next()
        .unwrap();
    let mut events = Vec::new();
    if let Err(problem) = battle.play(Seed(7).of_game(game), &mut events) {
        panic!("{}\ngame {game}: {problem}", narrate(&events));
    }
    (units, events)
}

fn verdict(units: &[Arc<Design>], events: &[Event]) -> super::Verdict {
    super::audit(&Vec::from_iter(units.iter().map(Arc::as_ref)), events)
}

/// `CANNONADE_AUDIT_GAMES` asks for more.
#[test]
fn random_games_with_vehicles_and_terrain_keep_every_rule() {
    let games = std::env::var("CANNONADE_AUDIT_GAMES")
        .ok()
        .and_then(|it| it.parse().ok());
    let (designs, mut seen) = (designs(), BTreeSet::new());
    for game in 0..games.unwrap_or(1200) {
        let (units, events) = play(&designs, game);
        if let Err(fault) = verdict(&units, &events) {
            panic!("{}\ngame {game}: {fault}", narrate(&events));
        }
        assert!(game % 20 > 0 || narrate(&events).ends_with(".\n"));
        seen.extend(events.iter().filter_map(|event| match event {
            Event::Check { check, .. } => Some(format!("{check:?}")),
            Event::Status { status, .. } => Some(format!("{status:?}")),
            Event::VehicleCritical { effect, .. } => effect.map(|it| format!("{it:?}")),
            Event::Ground { cause, .. } | Event::Struck { cause, .. } => Some((*cause).to_owned()),
            Event::FireAtHex { .. }
            | Event::Sheltered { .. }
            | Event::Scorched { .. }
            | Event::Basement { .. } => format!("{event:?}").split(' ').next().map(str::to_owned),
            _ => None,
        }));
    }
    let rare = "Driving,Wall,Bog,Crust,Fire,Stuck,Freed,Immobilised,Grounded,Unjammed,FireAtHex,Sheltered,Scorched,Basement,\
        Driver,Commander,CoPilot,CrewStunned,CrewKilled,WeaponJam,WeaponDestroyed,Stabiliser,Sensors,Engine,FuelTank,Ammunition,\
        TurretJam,TurretLock,TurretBlownOff,RotorDamage,FlightStabiliser,RotorDestroyed,it collapses,it explodes,its ice breaks,\
        its floor gives way,its crust breaks,its trees are cleared,the collapse,a fuel tank,the crash,the slope,the terrain,the wall,the magma";
    assert_eq!(
        Vec::from_iter(rare.split(',').filter(|&it| !seen.contains(it))),
        [""; 0]
    );
}

#[test]
fn the_audit_of_vehicles_and_terrain_notices_a_doctored_game() {
    let forgeries: [fn(&mut Event) -> bool; 5] = [
        forgery!(Event::HexDamage { left, .. } => *left += 1),
        forgery!(Event::MotiveDamage { modifier, roll: Some(_), .. } => *modifier += 3),
        forgery!(Event::Struck { damage, cause: "the collapse", .. } => *damage += 1),
        forgery!(Event::Hit { location: at @ Location::Rotor, .. } => *at = Location::Rear),
        forgery!(Event::Sheltered { damage, .. } => *damage += 20),
    ];
    let designs = designs();
    for (number, forge) in forgeries.into_iter().enumerate() {
        let doctored = |game| {
            let (units, mut events) = play(&designs, game);
            events
                .iter_mut()
                .any(forge)
                .then(|| verdict(&units, &events))
        };
        assert!(
            (0..300).find_map(doctored).unwrap().is_err(),
            "forgery {number}"
        );
    }
}
