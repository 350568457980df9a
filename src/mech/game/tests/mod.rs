//! Single rules, each in a small scene whose orders go through the checks of a real game.

mod advanced_armour;
mod advanced_gear;
mod advanced_weapons;
mod core_rules;
mod damage;
mod equipment;
mod fire;
mod heat;
mod movement;
mod physical;
mod revisions;
mod stepping;
mod terrain;
mod vehicles;

use super::referee::Referee;
use super::{DecisionKind, Log, Order, State};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::agent::Agent;
use crate::mech::board::{Battlefield, Facing, Flank, Gait, Step};
use crate::mech::combat::Blow;
use crate::mech::design::{Design, slots_of};
use crate::mech::equipment::Harm;
use crate::mech::game::{Check, Event, Move, Shot, Status, Strike, Travel, View, Volley};
use crate::mech::rules::Location::{
    CentreTorso as CT, Head as HD, LeftArm as LA, LeftLeg as LL, LeftTorso as LT, RightArm as RA,
    RightLeg as RL, RightTorso as RT,
};
use crate::mech::rules::{Location, Roll, Rules, Skill, Table};
use crate::mech::tests::{PRIMER, STANDARD, built_in, custom_rig, hex, map_with, rig};
use crate::mech::unit::{Loss, Mech, Stance};

/// What each mech is told to do. One with no orders does nothing.
#[derive(Clone, Default)]
struct Orders {
    /// In turn, as long as the mech is asked.
    moves: Vec<Move>,
    stance: Stance,
    volley: Volley,
    strike: Option<Strike>,
}

#[derive(Clone)]
struct Script(Vec<Orders>);

impl Agent for Script {
    fn decide(&mut self, view: &View, _: &mut Random) -> Order {
        let orders = &mut self.0[usize::from(view.me.id)];
        match view.kind {
            DecisionKind::Movement if !orders.moves.is_empty() => {
                Order::Movement(orders.moves.remove(0))
            }
            DecisionKind::Stance => Order::Stance(orders.stance),
            DecisionKind::Fire => Order::Fire(orders.volley.clone()),
            DecisionKind::Strike => Order::Strike(orders.strike),
            _ => view.pass(),
        }
    }
}

/// Mech 0 is the one whose orders the test is about. It moves last.
#[derive(Clone)]
struct Scene {
    rules: Rules,
    terrain: String,
    mechs: Vec<Mech<'static>>,
    orders: Vec<Orders>,
}

struct Aftermath {
    mechs: Vec<Mech<'static>>,
    events: Vec<Event>,
}

type Stage<'a> = Referee<'a, Vec<Event>>;

impl Scene {
    /// Mech 0 at 0505 facing south, and an enemy Awesome that faces north.
    fn new(design: &Design, enemy_at: &str) -> Scene {
        let empty = Scene {
            rules: STANDARD,
            terrain: String::new(),
            mechs: Vec::new(),
            orders: Vec::new(),
        };
        empty.and(Side::A, design, "0505", Facing::South).and(
            Side::B,
            &built_in("Awesome"),
            enemy_at,
            Facing::North,
        )
    }

    fn and(mut self, side: Side, design: &Design, at: &str, facing: Facing) -> Scene {
        let rank = self.mechs.iter().filter(|mech| mech.side == side).count();
        let (design, id) = (Box::leak(Box::new(design.clone())), self.mechs.len());
        let mech = Mech::new(design, Skill::default(), side, id as u8, rank as u8);
        let hex = hex(at);
        self.mechs.push(Mech {
            hex,
            facing,
            ..mech
        });
        self.orders.push(Orders::default());
        self
    }

    /// With another design for mech 1.
    fn against(mut self, design: &Design) -> Scene {
        let enemy = self.mechs.remove(1);
        self.orders.pop();
        self.and(Side::B, design, &enemy.hex.to_string(), enemy.facing)
    }

    fn on(&self, terrain: &str) -> Scene {
        let terrain = terrain.to_owned();
        Scene {
            terrain,
            ..self.clone()
        }
    }

    fn primer(&self) -> Scene {
        Scene {
            rules: PRIMER,
            ..self.clone()
        }
    }

    fn with(&self, unit: usize, change: impl FnOnce(&mut Mech)) -> Scene {
        let mut scene = self.clone();
        change(&mut scene.mechs[unit]);
        scene.mechs[unit].design = scene.mechs[unit].design.interned(self.rules.set);
        scene.mechs[unit].reassess();
        scene
    }

    /// With one more slot of each of these parts of mech 0 already struck.
    fn broken(&self, parts: &[(Location, &str)]) -> Scene {
        self.with(0, |mech| {
            for &(location, name) in parts {
                let items = mech.design.items.iter();
                let named = items.filter(|item| item.part.to_string() == name);
                let slots = named.fold(0, |slots, item| slots | item.slots);
                let whole = slots & slots_of(location) & !mech.struck;
                assert_ne!(whole, 0, "{location} has no {name}");
                mech.struck |= 1 << whole.trailing_zeros();
            }
        })
    }

    fn ordered(&self, unit: usize, change: impl FnOnce(&mut Orders)) -> Scene {
        let mut scene = self.clone();
        change(&mut scene.orders[unit]);
        scene
    }

    /// Mech 0 takes steps: `F`orward, `B`ackward, `L`eft, `R`ight, `D`rop prone, `S`idestep left.
    fn going(&self, gait: Gait, letters: &str) -> Scene {
        let me = &self.mechs[0];
        let (mut to, mut facing) = (me.hex, me.facing);
        let step = |letter| {
            let step = match letter {
                'F' => Step::Forward,
                'B' => Step::Backward,
                'L' => Step::TurnLeft,
                'R' => Step::TurnRight,
                'S' => Step::ForwardLeft,
                _ => Step::DropProne,
            };
            facing = facing.turned(step.turn());
            let heading = step.heading().map(|heading| facing.turned(heading));
            to = heading.map_or(to, |way| to.moved(way.offset()).unwrap());
            step
        };
        let travel = Travel::Ground(me.facing, letters.chars().map(step).collect());
        self.ordered(0, |orders| {
            orders.moves.push(Move {
                gait,
                travel,
                to,
                facing,
                ..me.halt()
            });
        })
    }

    fn jumping(&self, to: &str) -> Scene {
        let order = Move {
            gait: Gait::Jump,
            travel: Travel::Air,
            to: hex(to),
            ..self.mechs[0].halt()
        };
        self.ordered(0, |orders| orders.moves.push(order))
    }

    /// Mech 0's move ends in a charge or death from above on mech 1.
    fn ramming(&self) -> Scene {
        self.ordered(0, |orders| orders.moves[0].ram = Some(1))
    }

    /// A mech fires one more weapon of this name, in its mode of this number.
    fn firing(&self, unit: usize, name: &str, mode: usize, target: u8) -> Scene {
        let design = self.mechs[unit].design;
        self.ordered(unit, |orders| {
            let shots = &mut orders.volley.shots;
            let mut named = design.mounts.iter().filter(|it| it.weapon.name == name);
            let is_idle = |modes: &std::ops::Range<usize>| {
                shots.iter().all(|shot| !modes.contains(&shot.mode.into()))
            };
            let mount = named.find(|mount| is_idle(&mount.modes)).unwrap();
            shots.push(Shot {
                mode: (mount.modes.start + mode) as u8,
                target,
                aim: None,
                least_roll: 0,
                heat: 0,
                damage: 0.0,
            });
        })
    }

    fn fires(&self, name: &str) -> Scene {
        self.firing(0, name, 0, 1)
    }

    fn striking(&self, blow: Blow, limbs: &[Location]) -> Scene {
        let strike = Strike {
            blow,
            target: 1,
            limbs: limbs.iter().copied().collect(),
            called: None,
        };
        self.ordered(0, |orders| orders.strike = Some(strike))
    }

    fn field(&self) -> Battlefield {
        Battlefield::new(vec![map_with(&self.terrain)]).unwrap()
    }

    /// In the only turn of a game, after initiative.
    fn state(&self, field: &Battlefield, seed: u64) -> State {
        let rules = Rules {
            max_turns: 1,
            ..self.rules
        };
        let dice = Seed(seed).stream(Stream::Dice);
        let under_the_rules = |&mech: &Mech<'static>| Mech {
            design: mech.design.interned(rules.set),
            ..mech
        };
        let mut state = State::before_the_first_turn(
            rules,
            &field.pool[0],
            self.mechs.iter().map(under_the_rules).collect(),
            dice,
        );
        state.clock.turn = 1;
        state
            .sequence
            .sides
            .extend(self.mechs.iter().map(|mech| mech.side));
        state.sequence.sides.sort_by_key(|&side| side == Side::A);
        state
    }

    /// Does one thing to the mechs, outside any phase.
    fn after(&self, seed: u64, act: impl FnOnce(&mut Stage)) -> Aftermath {
        let (mut state, mut events) = (self.state(&self.field(), seed), Vec::new());
        let (observer, record) = (&mut events, None);
        act(&mut state.referee(&mut Log { observer, record }).0);
        Aftermath {
            mechs: state.mechs,
            events,
        }
    }

    fn play_on(&self, field: &Battlefield, seed: u64) -> Result<Aftermath, Problem> {
        let (mut state, mut events) = (self.state(field, seed), Vec::new());
        let (observer, record) = (&mut events, None);
        let log = &mut Log { observer, record };
        let (mut referee, sequence) = state.referee(log);
        referee.begin_movement(sequence);
        referee.run_to_decision(sequence);
        let (mut script, mut random) =
            (Script(self.orders.clone()), Seed(seed).stream(Stream::Map));
        while let Some(decision) = state.pending() {
            let order = script.decide(&state.view(decision), &mut random);
            state.apply(&order, log)?;
        }
        Ok(Aftermath {
            mechs: state.mechs,
            events,
        })
    }

    fn try_to_play(&self) -> Result<Aftermath, Problem> {
        self.play_on(&self.field(), 0)
    }

    /// One whole turn.
    fn play(&self) -> Aftermath {
        self.try_to_play().unwrap()
    }

    /// The turn under many seeds.
    fn turns(&self) -> impl Iterator<Item = Aftermath> {
        let field = self.field();
        (0..600).map(move |seed| self.play_on(&field, seed).unwrap())
    }

    /// The first of many turns that goes a certain way.
    fn when(&self, wanted: impl Fn(&Aftermath) -> bool) -> Aftermath {
        self.turns().find(wanted).expect("no turn went that way")
    }

    fn when_it_hits(&self) -> Aftermath {
        self.when(|turn| turn.attacks()[0].success)
    }

    #[track_caller]
    fn is_refused(&self, reason: &str) {
        let refusal = self.try_to_play().err().expect("it is legal");
        assert!(refusal.message.contains(reason), "{refusal}");
    }

    /// The target number of the turn's first attack.
    #[track_caller]
    fn number(&self) -> i8 {
        self.play().attacks()[0].target_number
    }
}

/// A field of each event that fits a pattern.
macro_rules! told {
    ($aftermath:expr, $pattern:pat => $value:expr) => {{
        let mut values = Vec::new();
        for event in &$aftermath.events {
            if let $pattern = *event {
                values.push($value);
            }
        }
        values
    }};
}
use told;

impl Aftermath {
    fn attacks(&self) -> Vec<&Roll> {
        told!(self, Event::Fire { ref roll, .. } | Event::Strike { ref roll, .. } => roll)
    }

    /// The target numbers of one mech's rolls of one kind.
    fn checks(&self, of: usize, kind: Check) -> Vec<i8> {
        let all = told!(self, Event::Check { unit, check, ref roll, .. } => (unit, check, roll));
        let own = all.iter().filter(|it| (it.0, it.1) == (of, kind));
        own.map(|it| it.2.target_number).collect()
    }

    /// The damage of each hit on a mech.
    fn hits(&self, on: usize) -> Vec<u8> {
        let all = told!(self, Event::Hit { unit, damage, .. } => (unit, damage));
        all.iter().filter(|it| it.0 == on).map(|it| it.1).collect()
    }

    fn has(&self, wanted: Status) -> bool {
        told!(self, Event::Status { status, .. } => status).contains(&wanted)
    }

    fn nobody_fell(&self) -> bool {
        told!(self, Event::Fall { .. } => ()).is_empty()
    }

    fn places(&self) -> Vec<String> {
        self.mechs.iter().map(|mech| mech.hex.to_string()).collect()
    }

    /// Mech 0's heat from movement and from weapons, and what its sinks shed.
    fn heat(&self) -> [u16; 3] {
        told!(self, Event::Heat { unit: 0, movement, weapons, sinks, .. } => [movement, weapons, sinks])
            [0]
    }
}
