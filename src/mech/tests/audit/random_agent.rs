//! Tactics that do anything the rules allow, to reach what sensible ones never do.

use crate::base::rng::Random;
use crate::mech::agent::{Agent, Tactic};
use crate::mech::board::{Facing, Gait};
use crate::mech::combat::{Blow, MeleePair};
use crate::mech::game::{DecisionKind, Move, Order, Shot, Strike, View, Volley};
use crate::mech::rules::{Location, Locations, Table, members};
use crate::mech::unit::Stance;

pub fn pick<T: Clone>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len() as u32) as usize].clone()
}

/// Stands in for a draw in some decisions. The pinned games depend on which those are.
fn state_hash(view: &View) -> usize {
    let me = view.me;
    let state = [view.turn, me.armour(), me.hex.x.into(), me.hex.y.into()];
    let word = state
        .into_iter()
        .fold(0, |word, part| word << 16 | u64::from(part));
    (crate::base::rng::mix(word) >> 32) as usize
}

/// Picks blindly among what the public view offers.
pub struct RandomTactic;

impl Tactic for RandomTactic {
    fn movement(&mut self, view: &crate::mech::View, random: &mut Random) -> Move {
        pick(&view.moves(), random)
    }

    fn fire(&mut self, view: &crate::mech::View, random: &mut Random) -> Vec<Shot> {
        let enemies: Vec<_> = view.enemies().collect();
        match enemies[..] {
            [] => Vec::new(),
            _ => view.shots(pick(&enemies, random)),
        }
    }
}

/// Reckless, and drawn to the enemy.
#[derive(Clone)]
pub struct RandomAgent;

impl Agent for RandomAgent {
    fn decide(&mut self, view: &View, random: &mut Random) -> Order {
        match view.kind {
            DecisionKind::Stealth => Order::Stealth(state_hash(view) & 1 == 0),
            DecisionKind::NextMover => view.pass(),
            DecisionKind::Movement => Order::Movement(self.movement(view, random)),
            DecisionKind::Stance => Order::Stance(self.stance(view)),
            DecisionKind::Fire => {
                let mut volley = Volley::default();
                self.fire(view, random, &mut volley);
                Order::Fire(volley)
            }
            DecisionKind::Strike => Order::Strike(self.strike(view)),
        }
    }
}

impl RandomAgent {
    fn movement(&mut self, view: &View, random: &mut Random) -> Move {
        let me = view.me;
        let gait = pick(&[Gait::Walk, Gait::Run, Gait::Run, Gait::Jump], random);
        let (Some(mut from), Some(enemy)) = (view.departure(gait), view.nearest_enemy()) else {
            return view.planned(pick(&view.moves(), random));
        };
        if gait == Gait::Run && me.can_engage_masc() {
            from.mp = me
                .boosted_mp(me.boosters())
                .saturating_sub(me.turn.mp_spent);
        }
        if view.may_ram(from, enemy) {
            let destinations = view.ground.destinations(from);
            let ram = |facing| Some(view.ram(from, &destinations, enemy, facing)?.0);
            let orders: Vec<Move> = Facing::ALL.into_iter().filter_map(ram).collect();
            if !orders.is_empty() && random.chance(0.7) {
                return pick(&orders, random);
            }
        }
        let destinations = view.destinations_past_enemies(from);
        let ends = (0..4).filter(|_| !destinations.is_empty()).map(|_| {
            let destination = pick(&destinations, random);
            let end = pick(&destination.facings().collect::<Vec<_>>(), random);
            (view.ground.ways.places[destination.index()], end)
        });
        let free = ends.filter(|&(hex, _)| view.is_free(hex.hex));
        match free.min_by_key(|(hex, _)| hex.hex.distance(enemy.hex)) {
            Some((hex, facing)) => view.route(&destinations, from, hex, facing),
            None => me.halt(),
        }
    }

    fn stance(&mut self, view: &View) -> Stance {
        let stance = Stance {
            twist: (state_hash(view) % 3) as i8 - 1,
            flipped: state_hash(view) % 5 == 1,
        };
        Some(stance)
            .filter(|&it| view.me.can_take(it))
            .unwrap_or(view.me.resting_stance())
    }

    fn fire(&mut self, view: &View, random: &mut Random, volley: &mut Volley) {
        let me = view.me;
        volley.unjams = me.may_unjam();
        let (mut idle, mut reserved) = (view.me.without_propping_arm(me.usable()), [0; 32]);
        // With no stealthy mech among them, any of the targets can be the primary one.
        for enemy in view
            .enemies()
            .filter(|enemy| !enemy.stealth_on && (!volley.unjams || me.fires_while_unjamming()))
        {
            let seen = view.sight(enemy);
            let is_first = seen.clear == 0 && volley.shots.is_empty();
            let seen = view
                .indirect_sight(enemy)
                .filter(|_| is_first)
                .unwrap_or(seen);
            for mount in members(idle & seen.weapons(me.turn.stance)) {
                let place = pick(
                    &me.design.mounts[mount].modes.clone().collect::<Vec<_>>(),
                    random,
                );
                let mode = &me.design.modes[place];
                if let Some(solution) = seen.solve(mode)
                    && random.chance(0.8)
                    && view.reserve(mode, &mut reserved)
                {
                    let mut shot = view.shot(place, &seen, &solution);
                    let at = pick(&Location::ALL, random);
                    shot.aim = seen.aiming(mode, &solution, at).map(|_| at);
                    volley.shots.push(shot);
                    idle &= !(1 << mount);
                }
            }
        }
        volley.charges = me.chargeable() & idle;
        volley.uses_coolant_pod = me.coolant_pod().is_some() && state_hash(view).is_multiple_of(3);
        volley.uses_radical_sinks =
            me.radical_number().is_some() && state_hash(view).is_multiple_of(2);
    }

    fn strike(&mut self, view: &View) -> Option<Strike> {
        let enemy = view.adjacent_enemies().next()?;
        let melee = MeleePair::new(&view.ground.map, view.set, view.me, enemy).ok()?;
        let strike = |blow, limbs, called| Strike {
            blow,
            target: enemy.id.into(),
            limbs,
            called,
        };
        let mut strikes = Vec::from_iter(
            melee
                .push()
                .map(|_| strike(Blow::Push, Locations::ARMS, None)),
        );
        for blow in [
            Blow::Punch,
            Blow::Kick,
            Blow::Hatchet,
            Blow::Sword,
            Blow::Club,
        ] {
            for called in [None, Some(Table::Kick)] {
                let limbs = Locations::ALL
                    .iter()
                    .filter(|&it| melee.swing(blow, it, called).is_ok());
                strikes.extend(limbs.map(|limb| strike(blow, limb.into(), called)));
            }
        }
        strikes
            .get(state_hash(view) % strikes.len().max(1))
            .copied()
    }
}
